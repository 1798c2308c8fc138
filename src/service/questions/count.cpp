#include "grundy/count.hpp"

#include <algorithm>
#include <numeric>

#include "base/text.hpp"
#include "laws/prover/setting.hpp"
#include "laws/xor_counts.hpp"
#include "service/questions/law_source.hpp"
#include "service/questions/misere_counts.hpp"
#include "service/questions/misere_values.hpp"
#include "service/questions/proof_task.hpp"
#include "service/questions/tabulate.hpp"
#include "solve/heap_values.hpp"
#include "solve/law_planner.hpp"
#include "solve/token_game.hpp"

namespace grundy {
namespace {

// A cell in the first whole period stands for all those that repeat it.
std::vector<Integer> histogram(const Table& cells, const Integer& max, Budget& budget) {
  const Integer values = max + 1;
  budget.expect_memory(values * (10 * sizeof(Integer)), translatable("the count"));
  std::vector<Integer> counts(values.clamped());
  const std::optional<Period> period =
      cells.period && cells.period->saltus == 0 ? cells.period : std::nullopt;
  const Integer start = period ? std::max(Integer(0), period->start - cells.from[0]) : cells.size();
  const Integer end = period ? std::min(cells.size(), start + period->period) : cells.size();
  for (Integer cell = 0; cell < end; ++cell) {
    budget.charge(15);
    if (cells.wins_at_once(cell)) continue;
    counts[cells.nimber(cell).clamped()] +=
        cell < start ? 1 : ((cells.size() - 1 - cell) / period->period) + 1;
  }
  return counts;
}

// The work that a table would take, where a law might spare it. A short range far out is left to
// the table, which turns to a law by itself.
Integer work_a_law_might_save(const Game& game, const Range& range, Values values,
                              Workspace& workspace) {
  constexpr std::uint64_t few_cells = 100'000;
  constexpr std::uint64_t work_per_cell = 50;
  if (!has_rule(game) || range.max_length || range.keep || range.to.size() != game.arity().least)
    return 0;
  const Integer cells = box_volume(range.from, range.to);
  if (cells <= few_cells) return 0;
  Solver& solver = source_of_values(workspace.solver(game));
  if (solver.offers().trials != nullptr) return work_up_to(solver, range.to, values);
  const TableMethod method = plan_table(solver, values, range.to);
  const bool by_period =
      method == TableMethod::heap_table || method == TableMethod::repeated_period;
  return by_period && range.is_box() && traits_of(game).sudden_wins == nullptr
             ? 0
             : cells * work_per_cell;
}

// Nothing if no law is worth seeking, or none is found. It sets the answer's method.
std::optional<laws::LawInUse::Census> census_by_law(CountAnswer& answer, Workspace& workspace) {
  const GameChoice& game = answer.game;
  const Range& range = answer.options.range;
  const Values values = values_for(game.convention, /*outcomes=*/answer.options.heaps == 1);
  const Integer saved = work_a_law_might_save(*game.game, range, values, workspace);
  if (saved < work_worth_a_law) return std::nullopt;
  std::optional<laws::LawInUse::Census> census;
  const Allowance allowance(workspace.budget(), (saved / provers_share).clamped());
  const std::optional<Stop> stop = attempt([&] {
    try {
      const laws::ProofTask task = proof_task(game, std::nullopt, "", range, workspace);
      const rules::Expr test =
          proof::flattened(laws::all_tests(task.start), range.to.size(), workspace.budget());
      const std::optional<rules::Expr> sound = proof::has_value(test);
      if (sound && laws::Logics(workspace.budget())
                       .is_satisfiable(proof::negation(proof::holds(*sound)), range.to.size()))
        return;
      const auto law = law_between(*game.game, values, range.from, range.to, workspace);
      if (!law) return;
      census = law->count(test, values == Values::nimbers);
      answer.method = law->method();
    } catch (const proof::OutOfReach& refusal) {
      throw LimitReached(Limit::size, refusal.text());
    }
  });
  if (stop && !is_local(*stop)) throw LimitReached(stop->limit, stop->reason);
  return census;
}

// Fills in the answer, from the count of all positions and that of each value. Only the losses
// matter unless it counts sums.
void count_from(laws::LawInUse::Census census, const Integer& drawn, CountAnswer& answer,
                Budget& budget) {
  const CountOptions& options = answer.options;
  const auto sums_of = [&](std::vector<Integer> by_nimber) {
    return count_sums(std::move(by_nimber), options.heaps, options.unordered, options.modulus,
                      budget);
  };
  SumCounts counts{.zero = census.by_value[0], .all = census.all};
  if (options.heaps > 1) {
    const Integer valued =
        std::accumulate(census.by_value.begin(), census.by_value.end(), Integer());
    counts = sums_of(std::move(census.by_value));
    // A sum is won if any part has the move `win`, so such parts add only to the total.
    if (valued < census.all) counts.all = sums_of({census.all}).all;
  }
  const auto reduced = [&](const Integer& n) {
    return options.modulus ? (n + *options.modulus) % *options.modulus : n;
  };
  answer.winning = reduced(counts.all - counts.zero - drawn);
  if (is_cyclic(*answer.game.game)) answer.drawn = reduced(drawn);
  answer.losing = reduced(counts.zero);
}

void count_by_table(CountAnswer& answer, Workspace& workspace) {
  const bool sums = answer.options.heaps > 1;
  const Table cells =
      tabulate(answer.game, table_options(answer.options.range, {.outcomes = !sums}), workspace);
  if (cells.stop) throw LimitReached(cells.stop->limit, cells.stop->reason);
  const Summary summary = cells.summary();
  if (summary.infinite > 0) {
    throw Error(
        tr("{} has values that are infinite through a cycle, so nimbers cannot count its sums; "
           "give a length in place of heaps, to try each sum",
           answer.game.game->name()));
  }
  answer.method = cells.method;
  count_from({.all = cells.size(),
              .by_value = sums ? histogram(cells, summary.max, workspace.budget())
                               : std::vector{summary.losing}},
             summary.drawn, answer, workspace.budget());
}

}  // namespace

CountAnswer count(const GameChoice& game, const CountOptions& options, Context& context) {
  if (options.heaps < 1) throw Error(tr("a sum has at least 1 heap, not {}", options.heaps));
  if (options.modulus && *options.modulus < 1)
    throw Error(tr("a modulus is at least 1, not {}", *options.modulus));
  const bool sums = options.heaps > 1;
  const Range range = settle_range(game, options.range);
  const bool misere_sums = sums && game.convention == Convention::misere;
  if (misere_sums) require_misere_play(*game.game);
  if (options.unordered && !sums && (range.max_length || range.to.size() > 1)) {
    throw Error(
        tr("only a sum of heaps can be counted unordered; the numbers of one position keep their "
           "order"));
  }
  const Question question(context, /*bounded=*/!misere_sums);
  Workspace& workspace = question.workspace();
  CountAnswer answer{.game = game, .options = options, .losing = {}, .winning = {}, .stop = {}};
  answer.options.range = range;
  answer.stop = attempt([&] {
    if (misere_sums) return count_misere_sums(answer, workspace);
    std::optional<laws::LawInUse::Census> census = census_by_law(answer, workspace);
    census ? count_from(std::move(*census), 0, answer, workspace.budget())
           : count_by_table(answer, workspace);
  });
  return answer;
}

}  // namespace grundy
