// Lasker's Nim: a heap's nimber is its size, except that 4k + 3 and 4k + 4 trade places (Sprague).
#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "games/catalog.hpp"
#include "model/referee.hpp"
#include "solve/solver.hpp"

namespace grundy {
namespace {

// For a positive heap with this remainder modulo 4: its nimber less its size.
constexpr std::array<int, 4> excess{-1, 0, 0, 1};

// This is its own inverse.
Integer lasker_nimber(const Integer& heap) {
  return heap == 0 ? heap : heap + excess[heap.word(0) % 4];
}

bool add_split(const Game& game, const Integer& heap, const Integer& piece, OptionSink& sink) {
  const Integer rest = heap - piece;
  return sink.add(
      std::array{Part{.game = &game, .key = {&piece, 1}}, Part{.game = &game, .key = {&rest, 1}}});
}

// The pieces with one remainder modulo 4 that split a heap to a given value, in rising order.
// The remainder fixes the sum of the two nimbers. With their xor, that fixes the bits they share,
// and each bit of the xor may go to either.
class Pieces {
 public:
  Pieces(const Integer& heap, const Integer& value, unsigned remainder) {
    const Integer twice_shared =
        heap + excess[remainder] + excess[(heap.word(0) - remainder) % 4] - value;
    if (twice_shared < 0 || twice_shared.bit(0)) return;
    const Integer shared = twice_shared / 2;
    const auto low = static_cast<unsigned>(static_cast<int>(remainder) + excess[remainder]) % 4;
    if ((shared ^ value) != shared + value || (low & ~value.word(0)) != shared.word(0) % 4) return;
    least_ = shared + (low & value.word(0)) - excess[remainder];
    for (std::size_t bit = 2; bit < value.bit_length(); ++bit) {
      if (value.bit(bit)) free_bits_.push_back(bit);
    }
    current_ = least_;
    if (overshoots()) advance();
  }

  /// Whether the first piece is -1, which the formula gives the nimber 0. It is counted but not
  /// listed.
  [[nodiscard]] bool overshoots() const { return least_ && *least_ < 0; }
  [[nodiscard]] Integer count() const { return least_ ? Integer(1) << free_bits_.size() : 0; }
  [[nodiscard]] const std::optional<Integer>& current() const { return current_; }

  void advance() {
    current_ = ++choice_ < count() ? least_ : std::nullopt;
    for (std::size_t i = 0; current_ && i < choice_.bit_length(); ++i) {
      if (choice_.bit(i)) *current_ += Integer(1) << free_bits_[i];
    }
  }

 private:
  std::optional<Integer> least_;
  std::optional<Integer> current_;
  std::vector<std::size_t> free_bits_;
  Integer choice_;
};

class LaskerSolver final : public Solver, public PeriodTheorem, public SearchAids {
 public:
  using Solver::Solver;

  Message method(Key /*key*/) override { return tr("Sprague's theorem for Lasker's Nim"); }
  void explain(Key key, Steps& steps) override {
    steps.push_back({tr(
        "In Lasker's Nim a heap's nimber is its size, except that 4k+3 and 4k+4 trade places: "
        "splitting 4k+3 into 1 and 4k+2 reaches the nimber 4k+3, and no move from 4k+4 does.")});
    steps.push_back({tr("So a heap of {} has nimber {}.", key[0], nimber(key))});
  }

  Integer nimber(Key key) override { return lasker_nimber(key[0]); }

  void moves_to(Key key, const Goal& goal, OptionSink& sink) override {
    for (std::vector<Pieces> all = pieces(key[0], goal.nimber);;) {
      Pieces& next = *std::ranges::min_element(
          all, {}, [&](const Pieces& p) { return p.current().value_or(key[0] + 1); });
      if (!next.current() || 2 * *next.current() > key[0]) break;
      if (!add_split(game(), key[0], *next.current(), sink)) return;
      next.advance();
    }
    if (const Integer left = lasker_nimber(goal.nimber); left < key[0]) sink.add_heap(game(), left);
  }

  std::optional<Integer> count_moves_to(Key key, const Goal& goal) override {
    // Each split is counted from both ends, except an even one.
    Integer ends = 1;
    for (const Pieces& some : pieces(key[0], goal.nimber))
      ends += some.count() - (some.overshoots() ? 2 : 0);
    return (ends / 2) + (lasker_nimber(goal.nimber) < key[0]);
  }

  [[nodiscard]] Integer breadth(Key key) const override { return key[0]; }
  [[nodiscard]] std::optional<Period> period_by_theorem(Values values) const override {
    if (values == Values::misere_outcomes) return std::nullopt;
    if (values == Values::outcomes) return Period{.period = 1, .start = 1, .saltus = 0};
    return Period{.period = 4, .start = 1, .saltus = 4};
  }

 private:
  static std::vector<Pieces> pieces(const Integer& heap, const Integer& value) {
    return {{heap, value, 0}, {heap, value, 1}, {heap, value, 2}, {heap, value, 3}};
  }
};

class Lasker final : public SolvedGame, public Referee, public StatedRule {
 public:
  Lasker() : SolvedGame("lasker", KeyShape::heap) {}

  void options(Key key, OptionSink& sink) const override {
    for (Integer piece = 1; piece + piece <= key[0]; ++piece) {
      if (!add_split(*this, key[0], piece, sink)) return;
    }
    for (Integer left = key[0] - 1; left >= 0 && sink.add_heap(*this, left);) left -= 1;
  }

  void judge(Key from, Key left, OptionSink& sink) const override {
    if (left.size() > 2) throw Error(tr("a heap splits in two at most"));
    if (left.size() < 2) {
      sink.add_heap(*this, from[0] - amount_taken(from[0], left));
    } else if (left[0] + left[1] == from[0]) {
      add_split(*this, from[0], left[0], sink);
    } else {
      throw Error(tr("a split takes no stones, so its heaps add up to {}, not {}", from[0],
                     left[0] + left[1]));
    }
  }

  // Not translated: it is written in the rule language.
  [[nodiscard]] std::string rule() const override {
    return "g(n) -> g(k) + g(n - k) for k in 1..n // 2; g(n) -> g(n - k) for k in 1..n";
  }

 private:
  [[nodiscard]] GameTraits stated_traits() const override {
    return {.referee = this, .stated_rule = this};
  }
  std::unique_ptr<Solver> solver(Workspace& workspace) const override {
    return make_solver<LaskerSolver>(*this, workspace);
  }
};

std::shared_ptr<const Game> make_lasker(GameRequest& /*request*/) {
  return std::make_shared<Lasker>();
}

}  // namespace

extern constexpr GameEntry lasker_entry{
    .info = {.name = "lasker",
             .aliases = "lasker-nim",
             .usage = "lasker HEAP...",
             .rules = translatable("Take any amount from one heap, or split a heap in two."),
             .theorem = translatable(
                 "A heap's nimber is its size, except that 4k+3 and 4k+4 trade places (Sprague)."),
             .limits = translatable("Any size. Misere play is by search."),
             .example = "lasker 2 5 7"},
    .make = make_lasker};

}  // namespace grundy
