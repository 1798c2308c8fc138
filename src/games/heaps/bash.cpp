// Take L to R stones; Bash's game has L = 1. The nimbers run L zeros, L ones, L twos, ..., and
// start again after L + R heaps.
#include "games/heaps/bash.hpp"

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "games/catalog.hpp"
#include "games/heaps/subtraction_set.hpp"
#include "model/referee.hpp"
#include "solve/solver.hpp"

namespace grundy {
namespace {

struct Amounts {
  Integer least;
  Integer most;
};

class RangeSolver final : public NimLikeSolver,
                          public PeriodTheorem,
                          public SearchAids,
                          public BoundedMoves {
 public:
  RangeSolver(const Game& game, Workspace& workspace, Amounts takes)
      : NimLikeSolver(game, workspace),
        takes_(std::move(takes)),
        period_(takes_.least + takes_.most) {}

  [[nodiscard]] std::optional<Reach> reach() const override {
    return Reach{.most_taken = takes_.most.clamped(), .most_heaps = 1};
  }

  Message method(Key /*key*/) override {
    return takes_.least == 1 ? tr("Bash's theorem") : tr("Bash's theorem for a range");
  }

  void explain(Key key, Steps& steps) override {
    steps.push_back(
        {tr("Whatever one player takes from {} to {}, the other can make it up to {}. So only the "
            "remainder modulo {} matters.",
            takes_.least, takes_.most, period_, period_)});
    steps.push_back(
        {tr("{} = {} * {} + {}, so this heap's nimber is {}{}.", key[0], key[0] / period_, period_,
            key[0] % period_,
            takes_.least == 1 ? "" : concat(key[0] % period_, " // ", takes_.least, " = "),
            nimber(key))});
  }

  Integer nimber(Key key) override { return range_nimber(key[0], takes_.least, takes_.most); }

  void moves_to(Key key, const Goal& goal, OptionSink& sink) override {
    for (const Amounts& heaps : heaps_with(key[0], goal.in_normal_play())) {
      for (Integer left = heaps.most; left >= heaps.least; left -= 1) {
        if (!sink.add_heap(game(), left)) return;
      }
    }
  }

  std::optional<Integer> count_moves_to(Key key, const Goal& goal) override {
    Integer count;
    for (const Amounts& heaps : heaps_with(key[0], goal.in_normal_play())) {
      count += heaps.most - heaps.least + 1;
    }
    return count;
  }

  [[nodiscard]] Integer breadth(Key key) const override {
    return std::max(Integer(0), std::min(key[0], takes_.most) - takes_.least + 1);
  }
  [[nodiscard]] std::optional<Period> period_by_theorem(Values /*values*/) const override {
    return Period{.period = period_, .start = 0, .saltus = 0};
  }

 private:
  // The options of this nimber, largest first. They span less than a period, so two laps at most.
  [[nodiscard]] std::vector<Amounts> heaps_with(const Integer& heap, const Integer& value) const {
    std::vector<Amounts> found;
    if (heap < takes_.least) return found;
    const Integer top = heap - takes_.least;
    const Integer bottom = std::max(Integer(0), heap - takes_.most);
    const Integer first = value * takes_.least;
    const Integer last = std::min(first + takes_.least, period_) - 1;
    const Integer lap = top - (top % period_);
    for (const Integer& start : {lap, lap - period_}) {
      Amounts heaps{.least = std::max(bottom, start + first), .most = std::min(top, start + last)};
      if (heaps.least <= heaps.most) found.push_back(std::move(heaps));
    }
    return found;
  }

  Amounts takes_;
  Integer period_;
};

class RangeGame final : public SolvedGame, public Referee, public StatedRule {
 public:
  RangeGame(std::string name, Amounts takes)
      : SolvedGame(std::move(name), KeyShape::heap), takes_(std::move(takes)) {}

  void options(Key key, OptionSink& sink) const override {
    const Integer most = std::min(key[0], takes_.most);
    for (Integer take = takes_.least; take <= most && sink.add_heap(*this, key[0] - take);) ++take;
  }

  void judge(Key from, Key left, OptionSink& sink) const override {
    const Integer taken = amount_taken(from[0], left);
    if (taken < takes_.least || taken > takes_.most)
      throw Error(tr("a move takes {} to {} stones, not {}", takes_.least, takes_.most, taken));
    sink.add_heap(*this, from[0] - taken);
  }

  // Not translated: it is written in the rule language.
  [[nodiscard]] std::string rule() const override {
    return subtraction_rule(std::array{AmountRange{.first = takes_.least, .last = takes_.most}});
  }

 private:
  [[nodiscard]] GameTraits stated_traits() const override {
    return {.referee = this, .stated_rule = this};
  }
  std::unique_ptr<Solver> solver(Workspace& workspace) const override {
    return make_solver<RangeSolver>(*this, workspace, takes_);
  }

  Amounts takes_;
};

std::shared_ptr<const Game> make_bash(GameRequest& request) {
  const Integer most = positive_parameter(request, tr("the largest take"));
  return make_range_game("bash:" + most.to_string(), 1, most);
}

}  // namespace

std::shared_ptr<const Game> make_range_game(std::string name, Integer least, Integer most) {
  return std::make_shared<RangeGame>(std::move(name),
                                     Amounts{.least = std::move(least), .most = std::move(most)});
}

extern constexpr GameEntry bash_entry{
    .info = {.name = "bash",
             .aliases = "巴什 bachet",
             .usage = "bash:M HEAP...",
             .rules = translatable("Take 1 to M from one heap."),
             .theorem =
                 translatable("A heap's nimber is its remainder modulo M+1, so it is lost when M+1 "
                              "divides it."),
             .limits = translatable("Any size."),
             .example = "bash:3 10"},
    .parameter = Parameter::required,
    .make = make_bash,
    .samples = "bash:1 bash:2 bash:7 bash:1e30"};

}  // namespace grundy
