#include "service/questions/misere_counts.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "laws/monoid_counts.hpp"
#include "service/questions/positions_in_range.hpp"
#include "solve/quotient_planner.hpp"
#include "solve/sinks.hpp"

namespace grundy {
namespace {

template <class Visit>
void for_each_start(const CountAnswer& answer, Workspace& workspace, Visit visit) {
  for (PositionsInRange positions(answer.game, answer.options.range, workspace.budget());
       positions.next();) {
    workspace.budget().charge(300);
    const Position position(answer.game.game, positions.key());
    visit(parts_of(position, workspace));
  }
}

// Such sums are lost as in normal play, but for those of fickle parts alone, which are reversed.
SumCounts count_tame_sums(CountAnswer& answer, Tameness& tameness, Workspace& workspace) {
  std::vector<Integer> all(2);
  std::vector<Integer> fickle(2);
  Reservation memory(workspace.budget(), translatable("the count"));
  for_each_start(answer, workspace, [&](Option parts) {
    const Integer nimber = nim_sum(parts, workspace);
    if (nimber >= all.size()) {
      memory.resize((nimber + 1) * (10 * sizeof(Integer)));
      all.resize(nimber.clamped() + 1);
    }
    ++all[nimber.clamped()];
    if (std::ranges::all_of(parts, [&](const Part& part) { return tameness.fickle(part.key); }))
      ++fickle.at(nimber.clamped());
  });
  const CountOptions& options = answer.options;
  const auto sums_of = [&](std::vector<Integer>& counts) {
    return count_sums(std::move(counts), options.heaps, options.unordered, options.modulus,
                      workspace.budget());
  };
  const SumCounts normal = sums_of(all);
  const SumCounts reversed = sums_of(fickle);
  answer.method = tr("misere rule for tame games");
  return {.zero = normal.zero + reversed.all - (reversed.zero * 2), .all = normal.all};
}

// A heap in the first whole period stands for all those that repeat it.
std::vector<Integer> heaps_by_class(const Game& game, const Range& range, JointQuotient& quotient) {
  quotient.cover_heaps(game, range.to[0]);
  const std::optional<Period>& period = quotient.period_of(game);
  const Integer start = period ? std::max(range.from[0], period->start) : range.to[0] + 1;
  const Integer last = period ? std::min(range.to[0], start + period->period - 1) : range.to[0];
  std::vector<Integer> counts(quotient.monoid().order());
  for (Integer heap = range.from[0]; heap <= last; ++heap)
    counts[quotient.class_of(game, heap)] +=
        heap < start ? 1 : ((range.to[0] - heap) / period->period) + 1;
  return counts;
}

SumCounts count_by_quotient(CountAnswer& answer, bool of_heaps, Workspace& workspace) {
  const CountOptions& options = answer.options;
  JointQuotient quotient(workspace);
  std::vector<Integer> counts;
  if (of_heaps) {
    counts = heaps_by_class(*answer.game.game, options.range, quotient);
  } else {
    for_each_start(answer, workspace, [&](Option parts) { quotient.cover(parts); });
    counts.resize(quotient.monoid().order());
    for_each_start(answer, workspace, [&](Option parts) { ++counts[quotient.class_of(parts)]; });
  }
  answer.method = tr("misere quotient of order {}", quotient.monoid().order());
  return count_products(quotient.monoid(), counts, options.heaps, options.unordered,
                        options.modulus, workspace.budget());
}

}  // namespace

void count_misere_sums(CountAnswer& answer, Workspace& workspace) {
  constexpr std::uint64_t few_heaps = 100'000;
  const Game& game = *answer.game.game;
  const Range& range = answer.options.range;
  const Capabilities& offers = workspace.solver(game).offers();
  const bool of_heaps = game.key_shape() == KeyShape::heap && range.is_box() &&
                        range.to.size() == 1 && range.from[0] >= 0;
  const bool needs_period = of_heaps && has_bounded_moves(workspace.solver(game)) &&
                            range.to[0] - range.from[0] > few_heaps;
  const SumCounts counts = offers.tame != nullptr && !needs_period
                               ? count_tame_sums(answer, *offers.tame, workspace)
                               : count_by_quotient(answer, of_heaps, workspace);
  const std::optional<Integer>& modulus = answer.options.modulus;
  const auto reduced = [&](const Integer& n) {
    return modulus ? (n + (*modulus * 3)) % *modulus : n;
  };
  answer.losing = reduced(counts.zero);
  answer.winning = reduced(counts.all - counts.zero);
}

}  // namespace grundy
