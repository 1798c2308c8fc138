#include "solve/nimber_search.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "solve/explain.hpp"
#include "solve/key_table.hpp"
#include "solve/sinks.hpp"

namespace grundy {
namespace {

// What the memo holds for a part. From `valued` on, it is that plus the nimber.
constexpr std::uint32_t unvisited = 1;
constexpr std::uint32_t on_stack = 2;
constexpr std::uint32_t won = 3;
constexpr std::uint32_t valued = 4;

// Searched nimbers stay below this, so an option that reaches it can never affect a mex.
constexpr std::uint32_t too_large = std::uint32_t{1} << 30;

// This many options are packed before any is looked up, so that their cache misses overlap.
constexpr std::size_t options_per_batch = 16;

}  // namespace

// One call's stack. Another game's solver may start a search of its own in the middle of it.
class NimberSearch::Walk {
 public:
  explicit Walk(NimberSearch& search)
      : search_(search),
        memo_(search.memo_),
        budget_(search.workspace_.budget()),
        memory_(budget_, translatable("the search stack")) {
    ++search_.walks_;
  }
  Walk(const Walk&) = delete;
  Walk& operator=(const Walk&) = delete;
  // NOLINTNEXTLINE(bugprone-exception-escape): these parts have their places in the memo already.
  ~Walk() {
    --search_.walks_;
    for (const Frame& frame : frames_) memo_.set(packed_at(frame.part), unvisited);
  }

  std::uint32_t run(Part root, bool needs_nimber) {
    root_game_ = root.game;
    push_part(root);
    enter(0, needs_nimber);
    while (!frames_.empty()) {
      Frame& frame = frames_.back();
      if (frame.wins || frame.next == top_) {
        leave();
      } else if (const Look look = look_at(frame, frame.next); look.waits_for == 0) {
        frame.next = look.end;
      } else if (memo_.find(packed_at(look.waits_for)) == on_stack) {
        refuse_cycle(packed_at(look.waits_for));
      } else {
        enter(look.waits_for, look.needs_nimber);
      }
    }
    return memo_.find(packed_at(0));
  }

 private:
  using Word = PartMemo::Word;

  // On the stack, a part is its length and then its words. An option is one word, which counts its
  // parts in the upper half and holds the xor of any that are settled in the lower, and then the
  // other parts. A frame keeps only the options that had to wait.
  struct Frame {
    std::size_t part;
    std::size_t begin;
    std::size_t next;
    std::size_t first_value;
    bool needs_nimber;
    bool wins = false;  // Set only where the nimber is not needed.
  };

  struct Look {
    std::size_t end = 0;
    std::size_t waits_for = 0;  // A part that is not known well enough yet, or 0.
    bool needs_nimber = true;
  };

  [[nodiscard]] PartMemo::Packed packed_at(std::size_t at) const {
    return {&words_[at + 1], static_cast<std::size_t>(words_[at])};
  }

  Word* push(std::size_t count) {
    if (top_ + count > words_.size()) {
      memory_.grow(words_, count);
      words_.resize(words_.capacity());
    }
    return &words_[std::exchange(top_, top_ + count)];
  }

  void push_part(Part part) {
    const PartMemo::Packed packed = memo_.pack(part);
    memo_.prefetch(packed);
    Word* out = push(1 + packed.size());
    *out = packed.size();
    for (const Word word : packed) *++out = word;
  }

  // Takes the option's value into the frame, if it is known. Where only the outcome is asked, so is
  // only the outcome of an option that is one part.
  Look look_at(Frame& frame, std::size_t at) {
    const std::size_t parts = words_[at] >> 32U;
    auto sum = static_cast<std::uint32_t>(words_[at]);
    Look look{.end = at + 1, .needs_nimber = frame.needs_nimber || parts > 1 || sum != 0};
    for (std::size_t i = 0; i < parts; ++i, look.end += 1 + packed_at(look.end).size()) {
      if (look.waits_for != 0) continue;
      const std::uint32_t known = memo_.find(packed_at(look.end));
      if (known < (look.needs_nimber ? valued : won)) look.waits_for = look.end;
      sum ^= known - valued;
    }
    if (look.waits_for != 0) return look;
    if (frame.needs_nimber) memory_.push(values_, sum);
    frame.wins = frame.wins || (!frame.needs_nimber && sum == 0);
    return look;
  }

  // Drops the options from `at` on whose values are known.
  void sift(Frame& frame, std::size_t at) {
    std::size_t kept = at;
    while (at < top_) {
      const Look look = look_at(frame, at);
      for (; look.waits_for != 0 && at < look.end; ++at) words_[kept++] = words_[at];
      at = look.end;
    }
    top_ = kept;
  }

  void enter(std::size_t part, bool needs_nimber) {
    memory_.grow(frames_);
    memo_.set(packed_at(part), on_stack);
    Frame& frame = frames_.emplace_back(Frame{.part = part,
                                              .begin = top_,
                                              .next = top_,
                                              .first_value = values_.size(),
                                              .needs_nimber = needs_nimber});
    search_.deepest_ = std::max(search_.deepest_, frames_.size());
    budget_.report({.unit = translatable("positions"), .done = memo_.size()});
    std::size_t options = 0;
    std::size_t batch = top_;
    for_each_option(memo_.load(packed_at(part), key_), search_.workspace_, [&](Option option) {
      search_.widest_ = std::max(search_.widest_, ++options);
      record(option);
      if (options % options_per_batch != 0) return true;
      sift(frame, batch);
      batch = top_;
      return !frame.wins;
    });
    sift(frame, batch);
  }

  void record(Option option) {
    const std::size_t head = top_;
    push(1);
    Word parts = 0;
    Integer solved;
    for (const Part& part : option) {
      if (part.game != root_game_ && memo_.solver(*part.game).offers().trials == nullptr) {
        solved ^= memo_.solver(*part.game).nimber(part.key);
      } else {
        push_part(part);
        ++parts;
      }
    }
    words_[head] = parts << 32U | std::min<std::uint64_t>(solved.clamped(), too_large);
  }

  void leave() {
    const Frame frame = frames_.back();
    const std::size_t count = values_.size() - frame.first_value;
    if (count >= too_large) throw LimitReached(Limit::size, tr("a position has over 2^30 options"));
    seen_.assign(count + 1, 0);
    for (const std::uint32_t value : std::span(values_).last(count)) {
      if (value < count) seen_[value] = 1;
    }
    const auto mex = static_cast<std::uint32_t>(std::ranges::find(seen_, 0) - seen_.begin());
    memo_.set(packed_at(frame.part), frame.wins ? won : valued + mex);
    search_.largest_ = std::max(search_.largest_, mex);
    values_.resize(frame.first_value);
    top_ = frame.begin;
    frames_.pop_back();
  }

  [[noreturn]] void refuse_cycle(PartMemo::Packed repeated) {
    auto frame = std::ranges::find_if(frames_, [&](const Frame& each) {
      return std::ranges::equal(packed_at(each.part), repeated);
    });
    const auto length = static_cast<std::size_t>(frames_.end() - frame);
    std::vector<std::string> cycle;
    for (; frame != frames_.end() && cycle.size() < most_cycle_steps_shown; ++frame)
      cycle.push_back(describe(memo_.load(packed_at(frame->part), key_)));
    if (cycle.empty()) cycle.push_back(describe(memo_.load(repeated, key_)));
    throw cycle_error(cycle, std::max<std::size_t>(length, 1));
  }

  NimberSearch& search_;
  PartMemo& memo_;
  const Game* root_game_ = nullptr;
  Budget& budget_;
  Reservation memory_;
  std::vector<Frame> frames_;
  std::vector<Word> words_;
  std::size_t top_ = 0;
  std::vector<std::uint32_t> values_;
  std::vector<Integer> key_;
  std::vector<std::uint8_t> seen_;
};

NimberSearch::NimberSearch(Workspace& workspace) : workspace_(workspace), memo_(workspace) {}

std::uint32_t NimberSearch::nimber(Part root) {
  const std::uint32_t known = memo_.find(memo_.pack(root));
  return (known >= valued ? known : Walk(*this).run(root, /*needs_nimber=*/true)) - valued;
}

bool NimberSearch::wins(Part root) {
  const std::uint32_t known = memo_.find(memo_.pack(root));
  return (known >= won ? known : Walk(*this).run(root, /*needs_nimber=*/false)) != valued;
}

}  // namespace grundy
