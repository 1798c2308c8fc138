// Subtraction games, by table. Every one is tame, since a heap has nimber 1 just when the least
// amount takes it to nimber 0 (Ferguson, 1974).
#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "engines/tables/subtraction_engine.hpp"
#include "games/catalog.hpp"
#include "games/heaps/bash.hpp"
#include "games/heaps/subtraction_set.hpp"
#include "model/referee.hpp"
#include "solve/explain.hpp"
#include "solve/solver.hpp"

namespace grundy {
namespace {

// No table gets this far, so larger amounts are left out of it, and it is used only below them.
constexpr std::uint64_t largest_tabled_amount = std::uint64_t{1} << 36;

class SubtractionSolver final : public NimLikeSolver, public HeapTables, public BoundedMoves {
 public:
  SubtractionSolver(const Game& game, Workspace& workspace, const SubtractionSet& set)
      : NimLikeSolver(game, workspace), set_(set) {
    const auto far = std::ranges::find_if(
        set.ranges, [](const AmountRange& range) { return range.last > largest_tabled_amount; });
    near_ranges_ = static_cast<std::size_t>(far - set.ranges.begin());
    if (far != set.ranges.end()) far_amount_ = far->first;
  }

  [[nodiscard]] std::optional<Reach> reach() const override {
    if (set_.named != nullptr) return std::nullopt;
    return Reach{.most_taken = set_.ranges.back().last.clamped(), .most_heaps = 1};
  }

  Message method(Key key) override {
    const HeapTable& used =
        table(tabled(Values::nimbers, key[0]) ? Values::nimbers : Values::outcomes, key[0]);
    const bool ends = far_amount_ && used.period_used(key[0]);
    return ends ? tr("{}, below heap {}", used.method(key[0]), *far_amount_) : used.method(key[0]);
  }

  void explain(Key key, Steps& steps) override {
    if (!tabled(Values::nimbers, key[0])) {
      steps.push_back({tr("A heap is lost when no move reaches a lost heap. {}",
                          *wins(key) ? tr("Going up from 0, {} is won.", key[0])
                                     : tr("Going up from 0, {} is lost.", key[0]))});
      return;
    }
    if (const std::optional<Period> period = table(Values::nimbers, key[0]).period_used(key[0])) {
      if (far_amount_) {
        steps.push_back(
            {tr("Amounts from {} on are too large to take here, so they are left out. What follows "
                "holds only below that heap.",
                *far_amount_)});
      }
      explain_period(
          *period, key[0],
          tr("a stretch as long as the largest amount recurs, and it fixes all that follows"),
          steps);
    }
    NimLikeSolver::explain(key, steps);
  }

  Integer nimber(Key key) override {
    if (nimber_is_slow(key[0]) && has_nimber(key, 0)) return 0;
    if (nimber_is_slow(key[0]) && tabled(Values::misere_outcomes, key[0]) && has_nimber(key, 1))
      return 1;
    return table(Values::nimbers, key[0]).at(key[0]);
  }

  std::optional<bool> wins(Key key) override {
    if (!nimber_is_slow(key[0])) return std::nullopt;
    return table(Values::outcomes, key[0]).at(key[0]) != 0;
  }

  // Alone, a heap is lost in misere play just when its nimber is 1.
  bool has_nimber(Key key, const Integer& value) override {
    const Integer& heap = key[0];
    if (value <= 1 && set_.named != nullptr) {
      const Values values = value == 0 ? Values::outcomes : Values::misere_outcomes;
      if (tabled(values, heap) || nimber_is_slow(heap)) return table(values, heap).at(heap) == 0;
    }
    return table(Values::nimbers, heap).at(heap) == value;
  }

  // A whole table must not claim the period of the near amounts alone.
  HeapTable* heap_table(Values values) override { return &table(values, far_amount_.value_or(0)); }

  [[nodiscard]] std::optional<Stop> beyond_proof() const override {
    if (!far_amount_) return std::nullopt;
    return Stop{.limit = Limit::size,
                .reason = tr("a proof needs more heaps than the largest amount, {}",
                             set_.ranges.back().last)};
  }

 private:
  [[nodiscard]] bool tabled(Values values, const Integer& heap) const {
    const auto& table = tables_[slot(values, heap)];
    return table && table->covers(heap);
  }

  // Who wins costs a small fraction of the nimber's time, and an eighth of its memory.
  [[nodiscard]] bool nimber_is_slow(const Integer& heap) const {
    // Round estimates of where a table of nimbers stops being instant, and where it takes seconds.
    constexpr std::uint64_t quick_heaps = 1'000'000;
    constexpr std::uint64_t slow_heaps = 10'000'000;
    constexpr std::uint64_t slow_options = 1'000'000'000'000;
    if (set_.named == nullptr || heap <= quick_heaps || tabled(Values::nimbers, heap)) return false;
    const Integer amounts = set_.named->count_below(heap);
    return !budget().fits(heap) || heap * amounts > slow_options ||
           (amounts > 1 && heap > slow_heaps);
  }

  [[nodiscard]] std::size_t slot(Values values, const Integer& heap) const {
    return (2 * static_cast<std::size_t>(values)) + (far_amount_ && heap >= *far_amount_ ? 1 : 0);
  }

  HeapTable& table(Values values, const Integer& heap) {
    const std::size_t index = slot(values, heap);
    if (!tables_[index]) {
      auto engine = std::make_unique<SubtractionEngine>(rule(index % 2 == 1), values, budget());
      tables_[index] = std::make_unique<HeapTable>(std::move(engine), values, budget());
    }
    return *tables_[index];
  }

  [[nodiscard]] SubtractionRule rule(bool with_far_amounts) const {
    if (const NamedSet* const named = set_.named) {
      const auto runs = [named](const std::function<bool(Run)>& sink) {
        named->list([&](const Integer& take) { return sink({take.clamped(), take.clamped()}); });
      };
      return {.identity = game().name(),
              .runs = runs,
              .largest = std::nullopt,
              .runs_below = named->count_below};
    }
    const auto ranges =
        std::span(set_.ranges).first(with_far_amounts ? set_.ranges.size() : near_ranges_);
    const auto runs = [ranges](const std::function<bool(Run)>& sink) {
      for (const auto& [first, last] : ranges) {
        if (!sink({first.clamped(), std::min<std::uint64_t>(last.clamped(), INT64_MAX)})) return;
      }
    };
    const auto runs_below = [ranges](const Integer& heap) -> Integer {
      return std::ranges::lower_bound(ranges, heap, {}, &AmountRange::first) - ranges.begin();
    };
    const std::uint64_t largest = ranges.empty() ? 1 : ranges.back().last.clamped();
    // The name will not do, as it may be that of a file.
    return {.identity = "subtract:" + print_ranges(ranges, /*use_dots=*/true),
            .runs = runs,
            .largest = with_far_amounts ? std::nullopt : std::optional(largest),
            .runs_below = runs_below};
  }

  const SubtractionSet& set_;
  std::size_t near_ranges_ = 0;
  std::optional<Integer> far_amount_;
  // By the values held, and by whether the far amounts are in play.
  std::array<std::unique_ptr<HeapTable>, 6> tables_;
};

// No power of two is a multiple of 3, and 1 and 2 are among them.
class PowersOfTwoSolver final : public NimLikeSolver, public PeriodTheorem {
 public:
  using NimLikeSolver::NimLikeSolver;

  Message method(Key /*key*/) override { return tr("remainder modulo 3"); }
  void explain(Key key, Steps& steps) override {
    steps.push_back(
        {tr("No power of two is a multiple of 3, while 1 and 2 can reach either smaller "
            "remainder. So a heap's nimber is its remainder modulo 3.")});
    steps.push_back({tr("{} has remainder {}.", key[0], nimber(key))});
  }

  Integer nimber(Key key) override { return key[0] % 3; }
  void moves_to(Key key, const Goal& goal, OptionSink& sink) override {
    for (Integer take = least_take(key, goal); take != 0 && take <= key[0]; take *= 4) {
      if (!sink.add_heap(game(), key[0] - take)) return;
    }
  }
  std::optional<Integer> count_moves_to(Key key, const Goal& goal) override {
    const Integer take = least_take(key, goal);
    return take == 0 ? 0 : (key[0].bit_length() + 2 - take.bit_length()) / 2;
  }

  [[nodiscard]] std::optional<Period> period_by_theorem(Values /*values*/) const override {
    return Period{.period = 3, .start = 0, .saltus = 0};
  }

 private:
  // 0 if no take meets the goal.
  Integer least_take(Key key, const Goal& goal) {
    const Integer value = goal.in_normal_play();
    return value > 2 ? 0 : (nimber(key) + 3 - value) % 3;
  }
};

class SubtractionGame final : public SolvedGame, public Referee, public StatedRule {
 public:
  explicit SubtractionGame(SubtractionSet set)
      : SolvedGame("subtract:" + set.text, KeyShape::heap), set_(std::move(set)) {}

  void options(Key key, OptionSink& sink) const override {
    set_.list(
        [&](const Integer& take) { return take <= key[0] && sink.add_heap(*this, key[0] - take); });
  }

  void judge(Key from, Key left, OptionSink& sink) const override {
    const Integer taken = amount_taken(from[0], left);
    if (!set_.contains(taken, sink))
      throw Error(tr("that takes {}, which is not in the set {}", taken, quote(set_.text)));
    sink.add_heap(*this, from[0] - taken);
  }

  // Not translated: it is written in the rule language.
  [[nodiscard]] std::string rule() const override {
    return set_.named != nullptr ? std::string(set_.named->rule) : subtraction_rule(set_.ranges);
  }

 private:
  [[nodiscard]] GameTraits stated_traits() const override {
    return {.referee = this,
            .stated_rule = this,
            .bytes = set_.ranges.capacity() * sizeof(AmountRange)};
  }
  std::unique_ptr<Solver> solver(Workspace& workspace) const override {
    if (set_.text == "powers-of-2") return make_solver<PowersOfTwoSolver>(*this, workspace);
    return make_solver<SubtractionSolver>(*this, workspace, set_);
  }

  SubtractionSet set_;
};

std::shared_ptr<const Game> make_subtract(GameRequest& request) {
  SubtractionSet set = parse_subtraction_set(request);
  if (set.ranges.size() == 1) {
    return make_range_game("subtract:" + set.text, set.ranges[0].first, set.ranges[0].last);
  }
  return std::make_shared<SubtractionGame>(std::move(set));
}

}  // namespace

extern constexpr GameEntry subtract_entry{
    .info = {.name = "subtract",
             .aliases = "subtraction 减法",
             .usage = "subtract:SET HEAP...",
             .rules = translatable(
                 "Take an amount in SET from one heap. SET is a list such as 1,3,4 or 1,5..9; "
                 "@FILE; or squares, cubes, primes, fibonacci, powers-of-2 or factorials."),
             .theorem = translatable(
                 "Nimbers come from a table. A finite set always has a period, which is "
                 "proved and then used. Misere play follows the anti-Nim rule (Ferguson)."),
             .limits = translatable(
                 "Any size for one range, for powers-of-2, and once a period is proved. "
                 "Otherwise as far as the table fits."),
             .example = "subtract:1,3,4 10"},
    .parameter = Parameter::required,
    .make = make_subtract,
    // Not translated: it is written in the notation.
    .samples =
        "subtract:2,5,7 subtract:3 subtract:2..4 subtract:3..4 subtract:2,5..9 "
        "subtract:2,3,1e30 subtract:2,6..1e30 subtract:1e20,1e30 subtract:squares "
        "subtract:cubes subtract:primes subtract:fibonacci subtract:powers-of-2 "
        "subtract:factorials"};

}  // namespace grundy
