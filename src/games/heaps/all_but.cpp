// All-but games: take any amount that is not in a finite set. They are subtraction games, and so
// tame. Their nimbers always have a period with a saltus (Angela Siegel).
#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "engines/tables/all_but_engine.hpp"
#include "games/catalog.hpp"
#include "games/heaps/subtraction_set.hpp"
#include "lang/recognise.hpp"
#include "model/referee.hpp"
#include "solve/explain.hpp"
#include "solve/solver.hpp"

namespace grundy {
namespace {

class AllButSolver final : public NimLikeSolver, public HeapTables, public SearchAids {
 public:
  AllButSolver(const Game& game, Workspace& workspace, std::span<const std::uint64_t> barred,
               const std::string& identity)
      : NimLikeSolver(game, workspace),
        barred_(barred),
        life_(barred.back() + 1),
        nimbers_(std::make_unique<AllButEngine>(identity, barred, budget()), Values::nimbers,
                 budget()),
        outcomes_(std::make_unique<AllButOutcomes>(identity, barred.back(), nimbers_, 0),
                  Values::outcomes, budget()),
        misere_(std::make_unique<AllButOutcomes>(identity, barred.back(), nimbers_, 1),
                Values::misere_outcomes, budget()) {}

  Message method(Key key) override {
    return nimbers_.covers(key[0]) ? nimbers_.method(key[0])
                                   : tr("a large heap has a move to each small nimber");
  }

  void explain(Key key, Steps& steps) override {
    if (!nimbers_.covers(key[0]) && key[0] >= life_) {
      steps.push_back({tr("Heap {} can be taken whole, so its nimber is not 0.", key[0])});
      return;
    }
    if (const std::optional<Period> period = nimbers_.period_used(key[0])) {
      explain_period(*period, key[0],
                     tr("a stretch that fixes all later nimbers recurs, raised by the saltus"),
                     steps);
    }
    NimLikeSolver::explain(key, steps);
  }

  Integer nimber(Key key) override { return nimbers_.at(key[0]); }

  std::optional<bool> wins(Key key) override {
    constexpr std::uint64_t quick_heaps = 1'000'000;
    if (key[0] <= quick_heaps || key[0] < life_ || nimbers_.covers(key[0])) return std::nullopt;
    return true;
  }

  bool has_nimber(Key key, const Integer& value) override {
    return value <= key[0] && key[0] < (value + 1) * life_ && nimber(key) == value;
  }

  void moves_to(Key key, const Goal& goal, OptionSink& sink) override {
    const Integer value = goal.in_normal_play();
    const Integer near = heap_near(value, key[0]);
    const Integer first = std::max(Integer(0), near - life_);
    for (Integer left = std::min(key[0], near + life_) - 1; left >= first; left -= 1) {
      budget().charge(30 + work_to_read(left));
      if (nimbers_.at(left) == value &&
          !std::ranges::binary_search(barred_, (key[0] - left).clamped()) &&
          !sink.add_heap(game(), left))
        return;
    }
  }

  HeapTable* heap_table(Values values) override {
    if (values == Values::nimbers) return &nimbers_;
    return values == Values::outcomes ? &outcomes_ : &misere_;
  }

  [[nodiscard]] Integer breadth(Key key) const override {
    return std::max(Integer(0), key[0] - barred_.size());
  }

 private:
  // A heap within one life of all those below `end` that have this value. Nimbers are smaller
  // before the value's life and larger after it, so bisection ends within it, or at `end`.
  Integer heap_near(const Integer& value, const Integer& end) {
    Integer low = 0;
    Integer high = std::min(end, value * life_);
    nimbers_.at(high);
    if (const std::optional<Period> law = nimbers_.values().period()) {
      const Integer laps = std::max(Integer(0), value - nimbers_.at(law->start)) / law->saltus;
      high = std::min(high, law->start + ((laps + 1) * law->period));
      if (laps > 0) low = std::min(high, law->start + ((laps - 1) * law->period));
    }
    while (low < high) {
      const Integer middle = (low + high) / 2;
      if (nimbers_.at(middle) < value) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return high;
  }

  std::span<const std::uint64_t> barred_;
  std::uint64_t life_;  // The heaps of one nimber lie within this many in a row.
  HeapTable nimbers_;
  HeapTable outcomes_;
  HeapTable misere_;
};

class AllButGame final : public SolvedGame, public Referee, public StatedRule {
 public:
  explicit AllButGame(const SubtractionSet& set)
      : SolvedGame("all-but:" + set.text, KeyShape::heap),
        identity_("all-but:" + print_ranges(set.ranges, /*use_dots=*/true)) {
    set.list([this](const Integer& amount) {
      barred_.push_back(amount.clamped());
      return true;
    });
  }

  void options(Key key, OptionSink& sink) const override {
    for (Integer take = 1; take <= key[0]; ++take) {
      sink.charge(5);
      if (!bars(take) && !sink.add_heap(*this, key[0] - take)) return;
    }
  }

  void judge(Key from, Key left, OptionSink& sink) const override {
    const Integer taken = amount_taken(from[0], left);
    if (bars(taken)) throw Error(tr("that takes {}, which {} does not allow", taken, name()));
    sink.add_heap(*this, from[0] - taken);
  }

  // Not translated: it is written in the rule language.
  [[nodiscard]] std::string rule() const override {
    return barred_.size() > most_amounts_in_a_rule
               ? ""
               : concat("g(n) -> g(n - k) for k in 1..n if k not in [", join(barred_, ", "), ']');
  }

 private:
  [[nodiscard]] bool bars(const Integer& take) const {
    return std::ranges::binary_search(barred_, take.clamped());
  }
  [[nodiscard]] GameTraits stated_traits() const override {
    return {
        .referee = this, .stated_rule = this, .bytes = barred_.capacity() * sizeof(std::uint64_t)};
  }
  std::unique_ptr<Solver> solver(Workspace& workspace) const override {
    return make_solver<AllButSolver>(*this, workspace, barred_, identity_);
  }

  std::string identity_;
  std::vector<std::uint64_t> barred_;
};

std::shared_ptr<const Game> make_all_but(GameRequest& request) {
  if (!request.file && is_letter(request.text[0])) {
    throw Error(
        tr("all-but needs a finite set, such as 2,3,5 or 1,5..9, and not {}", quote(request.text)));
  }
  const SubtractionSet set = parse_subtraction_set(request);
  if (set.ranges.back().last > rules::largest_barred_amount) {
    throw Error(tr("the amount {} is past the limit of {} for an all-but game",
                   set.ranges.back().last, rules::largest_barred_amount));
  }
  return std::make_shared<AllButGame>(set);
}

}  // namespace

extern constexpr GameEntry all_but_entry{
    .info = {.name = "all-but",
             .aliases = "allbut 禁取",
             .usage = "all-but:SET HEAP...",
             .rules = translatable("Take any amount that is not in SET from one heap. SET is a "
                                   "list such as 2,3,5 or 1,5..9, or @FILE."),
             .theorem = translatable(
                 "The nimbers always have a period with a saltus (Angela Siegel), which is proved "
                 "and then used. Misere play follows the anti-Nim rule (Ferguson)."),
             .limits = translatable("Amounts in SET up to 10^6. One heap at any size, and sums at "
                                    "any size once the period is proved."),
             .example = "all-but:2,3,5 10"},
    .parameter = Parameter::required,
    .make = make_all_but,
    // Not translated: it is written in the notation.
    .samples = "all-but:1 all-but:2 all-but:1..3 all-but:1,8,9 all-but:2,3,5,7 all-but:3,1000"};

}  // namespace grundy
