#include "grundy/count.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "laws/xor_counts.hpp"
#include "service/questions/tabulate.hpp"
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

}  // namespace

CountAnswer count(const GameChoice& game, const CountOptions& options, Context& context) {
  if (options.heaps < 1) throw Error(tr("a sum has at least 1 heap, not {}", options.heaps));
  if (options.modulus && *options.modulus < 1)
    throw Error(tr("a modulus is at least 1, not {}", *options.modulus));
  const bool sums = options.heaps > 1;
  if (sums && game.convention == Convention::misere) {
    throw Error(tr(
        "nimbers do not add in misere play, so they cannot count its sums; give a length in place "
        "of heaps, to try each sum"));
  }
  const Range range = settle_range(game, options.range);
  if (options.unordered && !sums && (range.max_length || range.to.size() > 1)) {
    throw Error(
        tr("only a sum of heaps can be counted unordered; the numbers of one position keep their "
           "order"));
  }
  const Question question(context, /*bounded=*/true);
  Budget& budget = question.workspace().budget();
  const Table cells =
      tabulate(game, table_options(range, {.outcomes = !sums}), question.workspace());
  CountAnswer answer{
      .game = game, .options = options, .losing = {}, .winning = {}, .stop = cells.stop};
  answer.options.range = range;
  if (answer.stop) return answer;
  const bool cyclic = is_cyclic(*game.game);
  const Summary summary = cells.summary();
  if (summary.infinite > 0) {
    throw Error(
        tr("{} has values that are infinite through a cycle, so nimbers cannot count its sums; "
           "give a length in place of heaps, to try each sum",
           game.game->name()));
  }
  answer.stop = attempt([&] {
    const auto sums_of = [&](std::vector<Integer> by_nimber) {
      return count_sums(std::move(by_nimber), options.heaps, options.unordered, options.modulus,
                        budget);
    };
    SumCounts counts = sums ? sums_of(histogram(cells, summary.max, budget))
                            : SumCounts{.zero = summary.losing, .all = cells.size()};
    // A sum is won if any part has the move `win`, so such parts add only to the total.
    if (sums && summary.sudden_wins > 0) counts.all = sums_of({cells.size()}).all;
    const auto reduced = [&](const Integer& n) {
      return options.modulus ? (n + *options.modulus) % *options.modulus : n;
    };
    answer.winning = reduced(counts.all - counts.zero - summary.drawn);
    if (cyclic) answer.drawn = reduced(summary.drawn);
    answer.losing = reduced(counts.zero);
  });
  return answer;
}

}  // namespace grundy
