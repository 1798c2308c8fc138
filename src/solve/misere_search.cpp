#include "solve/misere_search.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "solve/sinks.hpp"

namespace grundy {
namespace {

constexpr std::uint64_t work_per_state = 60;

}  // namespace

class MisereSearch::Walk {
 public:
  explicit Walk(MisereSearch& search)
      : search_(search),
        budget_(search.workspace_.budget()),
        memory_(budget_, translatable("the search stack")) {}
  Walk(const Walk&) = delete;
  Walk& operator=(const Walk&) = delete;
  ~Walk() {
    for (const Frame& frame : frames_) search_.results_[frame.state] = Result::unvisited;
  }

  void run(std::uint32_t root) {
    enter(root);
    while (!frames_.empty()) {
      Frame& frame = frames_.back();
      search_.graph_.load_sum(frame.state, state_);
      const std::optional<std::uint32_t> child = first_child_not_won(frame);
      if (!child || search_.results_[*child] == Result::loss) {
        search_.results_[frame.state] = child ? Result::win : Result::loss;
        frames_.pop_back();
      } else if (search_.results_[*child] == Result::on_stack) {
        refuse_cycle(*child);
      } else {
        enter(*child);
      }
    }
  }

 private:
  struct Frame {
    std::uint32_t state = 0;
    std::uint32_t part = 0;       // Its place in the state.
    std::size_t next = SIZE_MAX;  // Its current option, once begun.
  };

  void enter(std::uint32_t id) {
    search_.graph_.load_sum(id, state_);
    if (const std::optional<bool> wins = search_.wins_by_theorem(state_)) {
      search_.results_[id] = *wins ? Result::win : Result::loss;
      return;
    }
    memory_.push(frames_, Frame{.state = id});
    search_.results_[id] = Result::on_stack;
    budget_.report({.unit = translatable("positions"), .done = search_.graph_.sum_count()});
  }

  // Leaves the frame at that child's option.
  std::optional<std::uint32_t> first_child_not_won(Frame& frame) {
    const std::vector<std::uint32_t>& options = search_.graph_.words();
    for (; frame.part < state_.size(); ++frame.part, frame.next = SIZE_MAX) {
      if (frame.part > 0 && state_[frame.part] == state_[frame.part - 1]) continue;
      if (frame.next == SIZE_MAX) frame.next = search_.graph_.options_of(state_[frame.part]);
      for (; options[frame.next] != PartGraph::end_of_options;
           frame.next += 1 + options[frame.next]) {
        budget_.charge(work_per_state + (4 * state_.size()));
        child_ = state_;
        child_.erase(child_.begin() + frame.part);
        for (std::size_t i = 1; i <= options[frame.next]; ++i) {
          const std::uint32_t part = options[frame.next + i];
          if (search_.has_moves(part)) child_.insert(std::ranges::upper_bound(child_, part), part);
        }
        const std::uint32_t id = search_.intern_state(child_);
        if (search_.results_[id] != Result::win) return id;
      }
    }
    return std::nullopt;
  }

  [[noreturn]] void refuse_cycle(std::uint32_t id) {
    std::vector<std::uint32_t> path(frames_.size());
    std::ranges::transform(frames_, path.begin(), &Frame::state);
    search_.graph_.refuse_cycle(path, id);
  }

  MisereSearch& search_;
  Budget& budget_;
  Reservation memory_;
  std::vector<Frame> frames_;
  State state_;
  State child_;
};

MisereSearch::MisereSearch(Workspace& workspace)
    : workspace_(workspace),
      graph_(workspace),
      memory_(workspace.budget(), translatable("misere search")) {}

bool MisereSearch::wins(Option parts) {
  State state;
  for (const Part& part : parts) {
    workspace_.budget().charge(work_per_state);
    graph_.intern(part, state);
  }
  std::erase_if(state, [this](std::uint32_t piece) { return !has_moves(piece); });
  std::ranges::sort(state);
  const std::uint32_t id = intern_state(state);
  if (results_[id] == Result::unvisited) Walk(*this).run(id);
  return results_[id] == Result::win;
}

std::uint32_t MisereSearch::intern_state(const State& state) {
  memory_.grow(results_);
  const std::uint32_t id = graph_.intern_sum(state);
  if (id == results_.size()) results_.push_back(Result::unvisited);
  return id;
}

bool MisereSearch::has_moves(std::uint32_t part) {
  while (info_.size() <= part) memory_.push(info_, PartInfo());
  if (info_[part].kind == Kind::unseen) {
    const Part loaded = graph_.load(part);
    Kind kind = Kind::ended;
    for_each_option(loaded, workspace_, [&](Option /*option*/) {
      kind = graph_.solver(*loaded.game).offers().tame != nullptr ? Kind::tame : Kind::wild;
      return false;
    });
    info_[part].kind = kind;
  }
  return info_[part].kind != Kind::ended;
}

std::optional<bool> MisereSearch::wins_by_theorem(const State& state) {
  if (std::ranges::any_of(state, [&](std::uint32_t id) { return info_[id].kind == Kind::wild; })) {
    return std::nullopt;
  }
  Integer sum;
  bool all_fickle = true;
  for (const std::uint32_t id : state) {
    PartInfo& info = info_[id];
    if (info.kind == Kind::tame) {
      const Part part = graph_.load(id);
      Solver& solver = graph_.solver(*part.game);
      // Alone, a part needs only its outcome, which may be far cheaper than its nimber.
      if (const std::optional<bool> wins =
              state.size() == 1 ? solver.wins(part.key) : std::nullopt) {
        return *wins != solver.offers().tame->fickle(part.key);
      }
      info.nimber = solver.nimber(part.key);
      info.kind = solver.offers().tame->fickle(part.key) ? Kind::fickle : Kind::firm;
    }
    sum ^= info.nimber;
    all_fickle = all_fickle && info.kind == Kind::fickle;
  }
  return tame_sum_wins(all_fickle, sum);
}

}  // namespace grundy
