// Nim: a heap's nimber is its size (Bouton, 1901).
#include "base/text.hpp"
#include "games/catalog.hpp"
#include "model/referee.hpp"
#include "solve/solver.hpp"

namespace grundy {
namespace {

class NimSolver final : public NimLikeSolver, public PeriodTheorem, public SearchAids {
 public:
  using NimLikeSolver::NimLikeSolver;

  Message method(Key /*key*/) override { return tr("Bouton's theorem"); }
  void explain(Key /*key*/, Steps& steps) override {
    steps.push_back(
        {tr("A Nim heap of n can become any of 0 to n-1, and the mex of those, the least number "
            "missing, is n. So a heap's nimber is its size.")});
  }

  Integer nimber(Key key) override { return key[0]; }
  void moves_to(Key key, const Goal& goal, OptionSink& sink) override {
    const Integer heap = goal.in_normal_play();
    if (heap < key[0]) sink.add_heap(game(), heap);
  }
  std::optional<Integer> count_moves_to(Key key, const Goal& goal) override {
    return goal.in_normal_play() < key[0] ? 1 : 0;
  }

  [[nodiscard]] Integer breadth(Key key) const override { return key[0]; }

  [[nodiscard]] std::optional<Period> period_by_theorem(Values values) const override {
    if (values == Values::nimbers) return Period{.period = 1, .start = 0, .saltus = 1};
    return Period{.period = 1, .start = values == Values::outcomes ? 1 : 2, .saltus = 0};
  }
};

class Nim final : public SolvedGame, public Referee, public StatedRule {
 public:
  Nim() : SolvedGame("nim", KeyShape::heap) {}

  void options(Key key, OptionSink& sink) const override {
    for (Integer left = key[0] - 1; left >= 0 && sink.add_heap(*this, left);) left -= 1;
  }

  void judge(Key from, Key left, OptionSink& sink) const override {
    sink.add_heap(*this, from[0] - amount_taken(from[0], left));
  }

  // Not translated: it is written in the rule language.
  [[nodiscard]] std::string rule() const override { return "g(n) -> g(n - k) for k in 1..n"; }

 private:
  [[nodiscard]] GameTraits stated_traits() const override {
    return {.referee = this, .stated_rule = this};
  }
  std::unique_ptr<Solver> solver(Workspace& workspace) const override {
    return make_solver<NimSolver>(*this, workspace);
  }
};

std::shared_ptr<const Game> make_nim(GameRequest& /*request*/) { return std::make_shared<Nim>(); }

}  // namespace

extern constexpr GameEntry nim_entry{
    .info = {.name = "nim",
             .aliases = "尼姆",
             .usage = "nim HEAP...",
             .rules = translatable("Take any amount from one heap."),
             .theorem = translatable("Lost when the xor of the heaps is 0 (Bouton)."),
             .limits = translatable("Any size."),
             .example = "nim 3 4 5"},
    .make = make_nim};

extern constexpr GameEntry anti_nim_entry{
    .info = {.name = "anti-nim",
             .aliases = "反nim 反尼姆 antinim",
             .usage = "anti-nim HEAP...",
             .rules = translatable(
                 "Nim in which whoever takes the last stone loses. Short for `misere nim`."),
             .theorem = translatable(
                 "Won with an even number of ones and nothing larger, or with a larger heap "
                 "and a non-zero xor (Bouton)."),
             .limits = translatable("Any size. It cannot be added to a normal-play term."),
             .example = "anti-nim 1 1 2"},
    .make = make_nim,
    .convention = Convention::misere};

}  // namespace grundy
