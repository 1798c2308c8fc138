// Take-and-break games, by table. Past a proved period the winning splits repeat too, so they are
// listed and counted at any size.
#include "games/heaps/take_and_break.hpp"

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "engines/tables/break_engine.hpp"
#include "engines/tables/rising_splits.hpp"
#include "model/referee.hpp"
#include "solve/explain.hpp"
#include "solve/solver.hpp"

namespace grundy {
namespace {

template <std::size_t count>
bool add_heaps(const Game& game, const std::array<Integer, count>& heaps, OptionSink& sink) {
  std::array<Part, count> parts;
  for (std::size_t i = 0; i < count; ++i) parts[i] = {.game = &game, .key = {&heaps[i], 1}};
  return sink.add(parts);
}

// The moves whose heaps pass a test. If that test repeats with a period, it is given small heaps in
// the place of large ones, and a search for splits ends once a whole period has shown none.
template <class Test>
class MoveFinder {
 public:
  MoveFinder(const BreakRule& rule, const std::optional<Period>& period, Test test, Budget& budget)
      : rule_(rule), test_(std::move(test)), budget_(budget) {
    if (!period || period->saltus != 0) return;
    start_ = std::max<std::uint64_t>(1, period->start.clamped());
    period_ = period->period.clamped();
  }

  // Lists those that take so much and split the rest. False once the sink has declined.
  bool add_splits(const Game& game, std::uint64_t take, const Integer& rest, OptionSink& sink) {
    const auto pair = [&](const Integer& a) { return add_heaps<2>(game, {a, rest - a}, sink); };
    const auto triple = [&](const Integer& a, const Integer& b) {
      return add_heaps<3>(game, {a, b, rest - a - b}, sink);
    };
    return (!rule_.allows(take, 2) || pairs(rest, 1, pair)) &&
           (!rule_.allows(take, 3) || triples(rest, triple));
  }

  // Counts all the moves. `alone` tests one that leaves a single heap, which may be 0.
  template <class Alone>
  std::optional<Integer> count(const Integer& heap, Alone alone) {
    if (!rule_.triples.empty()) return std::nullopt;
    Integer total;
    for (std::uint64_t take = 0; take <= rule_.largest_take && take <= heap; ++take) {
      total += rule_.allows(take, heap == take ? 0 : 1) && alone(heap - take);
      if (rule_.allows(take, 2)) total += count_pairs(heap - take);
    }
    return total;
  }

 private:
  // Offers the smaller heap of each, from `least` up, until `found` declines.
  template <class Found, class... Others>
  bool pairs(const Integer& total, const Integer& least, Found found, Others... others) {
    const Integer last = rule_.unequal ? (total - 1) / 2 : total / 2;
    if (least > last) return true;
    // A large enough total keeps the larger heap within the periodic part.
    const bool wraps = period_ > 0 && total >= 2 * (start_ + period_);
    std::uint64_t small = wraps ? place(least) : least.clamped();
    std::uint64_t large = wraps ? place(total - least) : (total - least).clamped();
    const std::uint64_t steps = (last - least + 1).clamped();
    std::uint64_t misses = 0;
    for (std::uint64_t step = 0; step < steps && !(wraps && misses == period_); ++step) {
      budget_.charge(3);
      if (test_(others..., small, large)) {
        if (!found(least + step)) return false;
        misses = 0;
      } else if (small >= start_) {
        ++misses;
      }
      if (++small == start_ + period_ && wraps) small = start_;
      if (large-- == start_ && wraps) large = start_ + period_ - 1;
    }
    return true;
  }

  Integer count_pairs(const Integer& total) {
    Integer count;
    pairs(total, 1, [&](const Integer& piece) {
      if (period_ > 0 && piece >= start_ + period_) return false;
      count += period_ > 0 && piece >= start_ ? (((total / 2) - piece) / period_) + 1 : 1;
      return true;
    });
    return count;
  }

  // Offers the two smaller heaps of each.
  template <class Found>
  bool triples(const Integer& total, Found found) {
    std::uint64_t misses = 0;
    for (Integer least = 1; 3 * least <= total && (period_ == 0 || misses < period_); ++least) {
      budget_.charge(50);
      if (least >= start_) ++misses;
      const bool more = pairs(
          total - least, least,
          [&](const Integer& middle) {
            misses = 0;
            return found(least, middle);
          },
          place(least));
      if (!more) return false;
    }
    return true;
  }

  [[nodiscard]] std::uint64_t place(const Integer& heap) const {
    return heap < start_ || period_ == 0 ? heap.clamped()
                                         : start_ + ((heap - start_) % period_).clamped();
  }

  const BreakRule& rule_;
  Test test_;
  Budget& budget_;
  std::uint64_t start_ = 0;
  std::uint64_t period_ = 0;
};

struct HasNimber {
  const Sequence& table;
  std::uint64_t value;

  bool operator()(auto... heaps) const {
    return ((heaps < table.stored() ? table.get(heaps) : table.at(heaps).clamped()) ^ ...) == value;
  }
};

struct Kept {
  const BoundedMoves::HeapTest& keep;

  bool operator()(const auto&... heaps) const { return keep({Integer(heaps)...}); }
};

class BreakSolver final : public Solver, public HeapTables, public SearchAids, public BoundedMoves {
 public:
  BreakSolver(const Game& game, Workspace& workspace, const BreakRule& rule)
      : Solver(game, workspace),
        rule_(rule),
        table_(std::make_unique<BreakEngine>(rule, budget()), Values::nimbers, budget()) {}

  Message method(Key key) override { return table_.method(key[0]); }

  void explain(Key key, Steps& steps) override {
    if (const std::optional<Period> period = table_.period_used(key[0])) {
      explain_period(
          *period, key[0],
          period->saltus != 0
              ? tr("that law passes Austin's test")
              : tr("that holds for so long that the Guy-Smith theorem carries it on for ever"),
          steps);
    }
    steps.push_back({tr(
        "The heaps that a move leaves are played side by side, so an option's nimber is the xor "
        "of theirs.")});
    Solver::explain(key, steps);
  }

  Integer nimber(Key key) override { return table_.at(key[0]); }

  void moves_to(Key key, const Goal& goal, OptionSink& sink) override {
    auto finder = finder_for(key, goal);
    for (std::uint64_t take = 0; take <= rule_.largest_take && take <= key[0]; ++take) {
      const Integer rest = key[0] - take;
      if (rule_.allows(take, rest == 0 ? 0 : 1) && table_.at(rest) == goal.nimber &&
          !sink.add_heap(game(), rest))
        return;
      if (rises_by_law(rest) ? !add_rising_splits(take, rest, goal.nimber, sink)
                             : !finder.add_splits(game(), take, rest, sink))
        return;
    }
  }

  std::optional<Integer> count_moves_to(Key key, const Goal& goal) override {
    return finder_for(key, goal).count(
        key[0], [&](const Integer& rest) { return table_.at(rest) == goal.nimber; });
  }

  [[nodiscard]] std::optional<Reach> reach() const override {
    if (rule_.unequal || rule_.largest_take >= endless_amount) return std::nullopt;
    const bool splits =
        !rule_.splits.empty() || std::ranges::count(rule_.ranges, 2U, &BreakRange::heaps) > 0;
    return Reach{.most_taken = rule_.largest_take,
                 .most_heaps = !rule_.triples.empty() ? 3U
                               : splits               ? 2U
                                                      : 1U};
  }

  bool moves_by_period(Key key, const Period& period, const HeapTest& keep,
                       OptionSink& sink) override {
    MoveFinder finder(rule_, period, Kept{keep}, budget());
    for (std::uint64_t take = 0; take <= rule_.largest_take && take <= key[0]; ++take) {
      const Integer rest = key[0] - take;
      if (rule_.allows(take, rest == 0 ? 0 : 1) && keep({rest}) && !sink.add_heap(game(), rest))
        break;
      if (!finder.add_splits(game(), take, rest, sink)) break;
    }
    return true;
  }

  std::optional<Integer> count_by_period(Key key, const Period& period,
                                         const HeapTest& keep) override {
    return MoveFinder(rule_, period, Kept{keep}, budget()).count(key[0], Kept{keep});
  }

  [[nodiscard]] Integer breadth(Key key) const override {
    const bool splits = !rule_.splits.empty() || !rule_.triples.empty();
    return splits && key[0] > rule_.largest_take + 3 ? (key[0] - rule_.largest_take - 3) / 2 : 0;
  }

  HeapTable* heap_table(Values values) override {
    return values == Values::misere_outcomes ? nullptr : &table_;
  }

 private:
  MoveFinder<HasNimber> finder_for(Key key, const Goal& goal) {
    table_.at(key[0]);
    return {rule_,
            table_.values().period(),
            {.table = table_.values(), .value = goal.nimber.clamped()},
            budget()};
  }

  // Up to some thousands, trying every split is quick, and lists the moves in the rules' order.
  [[nodiscard]] bool rises_by_law(const Integer& total) const {
    constexpr std::uint64_t most_tried = 2000;
    const std::optional<Period>& law = table_.values().period();
    return law && law->saltus != 0 && total > most_tried && total > 3 * law->start;
  }

  bool add_rising_splits(std::uint64_t take, const Integer& total, const Integer& value,
                         OptionSink& sink) {
    const auto add = [&](const SplitHeaps& heaps) {
      return heaps[0] == 0 ? add_heaps<2>(game(), {heaps[1], heaps[2]}, sink)
                           : add_heaps<3>(game(), heaps, sink);
    };
    return std::ranges::all_of(std::array<std::size_t, 2>{2, 3}, [&](std::size_t pieces) {
      return !rule_.allows(take, pieces) ||
             rising_splits(table_.values(), total, pieces, value, budget(), add);
    });
  }

  const BreakRule& rule_;
  HeapTable table_;
};

class BreakGame final : public SolvedGame, public Referee, public StatedRule {
 public:
  BreakGame(std::string name, BreakRule rule)
      : SolvedGame(std::move(name), KeyShape::heap), rule_(std::move(rule)) {}

  void options(Key key, OptionSink& sink) const override {
    for (std::uint64_t take = 0; take <= rule_.largest_take && take <= key[0]; ++take) {
      const Integer rest = key[0] - take;
      sink.charge(1);
      if (rule_.allows(take, rest == 0 ? 0 : 1) && !sink.add_heap(*this, rest)) return;
      // No list of 2^64 options is ever read to its end.
      const std::uint64_t splits =
          rule_.allows(take, 2) ? ((rest - rule_.unequal) / 2).clamped() : 0;
      for (std::uint64_t a = 1; a <= splits; ++a) {
        if (!add_heaps<2>(*this, {a, rest - a}, sink)) return;
      }
      for (Integer a = 1; rule_.allows(take, 3) && 3 * a <= rest; ++a) {
        for (Integer b = a; a + b + b <= rest; ++b) {
          if (!add_heaps<3>(*this, {a, b, rest - a - b}, sink)) return;
        }
      }
    }
  }

  void judge(Key from, Key left, OptionSink& sink) const override {
    constexpr std::array<std::string_view, 4> results{
        translatable("nothing"), translatable("one heap"), translatable("two heaps"),
        translatable("three heaps")};
    const std::array allowed{&rule_.clears, &rule_.leaves, &rule_.splits, &rule_.triples};
    Integer total;
    for (const Integer& heap : left) total += heap;
    const Integer taken = amount_lost(from[0], total);
    if (left.size() >= allowed.size() || allowed.at(left.size())->empty()) {
      throw Error(tr("no move in {} leaves {}", name(),
                     left.size() < results.size() ? tr(results.at(left.size()))
                                                  : counted(left.size(), "{} heap", "{} heaps")));
    }
    const std::vector<std::uint64_t>& takes = *allowed.at(left.size());
    if (!rule_.allows(taken.clamped(), left.size())) {
      throw Error(tr("a move that leaves {} takes {}, not {}", tr(results.at(left.size())),
                     join(takes, tr(" or ")), taken));
    }
    if (left.size() == 2 && rule_.unequal && left[0] == left[1])
      throw Error(tr("the two heaps must be unequal"));
    if (left.empty()) {
      sink.add_heap(*this, 0);
      return;
    }
    std::vector<Part> heaps;
    for (const Integer& heap : left) heaps.push_back({.game = this, .key = {&heap, 1}});
    sink.add(heaps);
  }

  // Not translated: it is written in the rule language.
  [[nodiscard]] std::string rule() const override {
    if (!rule_.ranges.empty()) return "";
    std::vector<std::string> lines;
    const auto add = [&](const std::vector<std::uint64_t>& takes, std::string_view move,
                         std::string_view clauses) {
      if (!takes.empty())
        lines.push_back(concat("g(n) -> ", move, " for k in [", join(takes, ", "), "] ", clauses));
    };
    add(rule_.clears, "g(0)", "if n == k");
    add(rule_.leaves, "g(n - k)", "if n > k");
    add(rule_.splits, "g(a) + g(n - k - a)",
        rule_.unequal ? "for a in 1..(n - k - 1) // 2" : "for a in 1..(n - k) // 2");
    add(rule_.triples, "g(a) + g(b) + g(n - k - a - b)",
        "for a in 1..n // 3 for b in a..(n - k - a) // 2");
    return join(lines, "\n");
  }

 private:
  [[nodiscard]] GameTraits stated_traits() const override {
    return {.referee = this, .stated_rule = this};
  }
  std::unique_ptr<Solver> solver(Workspace& workspace) const override {
    return make_solver<BreakSolver>(*this, workspace, rule_);
  }

  BreakRule rule_;
};

}  // namespace

std::shared_ptr<const Game> make_break_game(std::string name, BreakRule rule) {
  return std::make_shared<BreakGame>(std::move(name), std::move(rule));
}

}  // namespace grundy
