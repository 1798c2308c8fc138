// Nobody can tell beforehand whether a quotient is finite, nor how long a search will take. Both
// keep what they have done, so they take turns of growing length until one of them has the answer.
#include "solve/quotient_planner.hpp"

#include <algorithm>

#include "solve/misere_search.hpp"
#include "solve/planner.hpp"
#include "solve/sinks.hpp"

namespace grundy {
namespace {

constexpr std::uint64_t first_turn = quick_work / 100;
// Nearly every quotient that is found at all is found within this. Later, search gets most of the
// time.
constexpr std::uint64_t equal_turns = 5 * quick_work;
constexpr std::uint64_t later_share = 8;
constexpr std::uint64_t endless_turn = std::uint64_t{1} << 60;

// A lone heap that never splits is left to a table of outcomes.
bool may_gain_by_quotient(Option parts, Workspace& workspace) {
  Trials* const trials =
      parts.size() == 1 ? workspace.solver(*parts[0].game).offers().trials : nullptr;
  if (trials != nullptr && trials->box(Values::misere_outcomes).table != nullptr) return false;
  return std::ranges::any_of(parts, [&](const Part& part) {
    return part.game->key_shape() == KeyShape::heap &&
           workspace.solver(*part.game).offers().tame == nullptr;
  });
}

struct Turn {
  std::optional<Stop> stop;
  bool may_go_on = false;
};

template <class Work>
Turn take_turn(Budget& budget, std::uint64_t allowed, Work work) {
  const Allowance allowance(budget, allowed);
  const std::optional<Stop> stop = attempt(work);
  if (stop && !is_local(*stop)) throw LimitReached(stop->limit, stop->reason);
  return {.stop = stop, .may_go_on = allowance.used_up()};
}

// The rules may fail at a position that a search has no need of, so only the search reports that.
Turn build(JointQuotient& quotient, Option parts, Budget& budget, std::uint64_t allowed) try {
  return take_turn(budget, allowed, [&] { quotient.cover(parts); });
} catch (const Error& error) {
  return {.stop = Stop{.limit = Limit::size, .reason = error.text()}};
}

}  // namespace

std::vector<Part> parts_of(const Position& position, Workspace& workspace) {
  workspace.budget().expect_memory(Integer(position.part_count()) * (2 * sizeof(Part)),
                                   translatable("misere search"));
  std::vector<Part> parts;
  parts.reserve(position.part_count());
  for_each_part(position, workspace, [&](std::size_t /*index*/, Part part, Solver& /*solver*/) {
    parts.push_back(part);
    return true;
  });
  return parts;
}

std::shared_ptr<JointQuotient> plan_quotient(Option parts, Workspace& workspace) {
  if (!may_gain_by_quotient(parts, workspace)) return nullptr;
  std::shared_ptr<JointQuotient> quotient = workspace.quotient(parts);
  if (quotient->covers(parts)) return quotient;
  Budget& budget = workspace.budget();
  const auto search = [&] { search_misere(parts, workspace); };
  Turn searched{.stop = {}, .may_go_on = true};
  Turn built = searched;
  const bool may_repeat = std::ranges::any_of(
      parts, [&](const Part& part) { return has_bounded_moves(workspace.solver(*part.game)); });
  for (std::uint64_t turn = first_turn; built.may_go_on && turn < endless_turn; turn *= 2) {
    if (searched.may_go_on) searched = take_turn(budget, turn, search);
    if (!searched.stop) return nullptr;
    if (searched.may_go_on && !may_repeat && !workspace.misere_search().meets_many_sums()) continue;
    const std::uint64_t share = std::min(turn, equal_turns + (turn / later_share));
    built = build(*quotient, parts, budget, searched.may_go_on ? share : endless_turn);
    if (!built.stop) return quotient;
  }
  if (built.stop && built.stop->limit == Limit::memory) {
    quotient.reset();
    workspace.forget_quotients();
  }
  if (const std::optional<Stop> stop = take_turn(budget, endless_turn, search).stop)
    throw LimitReached(
        stop->limit,
        built.may_go_on ? stop->reason : tr("{}, and {}", stop->reason, built.stop.value().reason));
  return nullptr;
}

std::unique_ptr<JointQuotient> quick_quotient(Option parts, Workspace& workspace) {
  if (!may_gain_by_quotient(parts, workspace)) return nullptr;
  auto quotient = std::make_unique<JointQuotient>(workspace);
  if (build(*quotient, parts, workspace.budget(), quick_work / 4).stop) return nullptr;
  return quotient;
}

bool prove_misere_period(Solver& solver, const std::optional<Integer>& last, PeriodAnswer& answer) {
  if (!has_bounded_moves(solver) || solver.offers().tame != nullptr) return false;
  const Game& game = solver.game();
  const Part any{.game = &game, .key = {}};
  const std::shared_ptr<JointQuotient> quotient = solver.workspace().quotient({&any, 1});
  take_turn(solver.budget(), 5 * equal_turns, [&] { quotient->cover_heaps(game, last); });
  const std::optional<Period> classes = quotient->period_of(game);
  if (!classes) return false;
  const auto agree = [&](const Integer& heap, const Integer& step) {
    const misere::Monoid& monoid = quotient->monoid();
    return monoid.is_lost(quotient->class_of(game, heap)) ==
           monoid.is_lost(quotient->class_of(game, heap + step));
  };
  const auto repeats = [&](const Integer& step) {
    Integer heap = classes->start;
    while (heap < classes->start + classes->period && agree(heap, step)) ++heap;
    return heap == classes->start + classes->period;
  };
  Period period{.period = 1, .start = classes->start, .saltus = 0};
  while (classes->period % period.period != 0 || !repeats(period.period)) ++period.period;
  while (period.start > 0 && agree(period.start - 1, period.period)) period.start -= 1;
  answer.period = period;
  answer.status = PeriodStatus::proved;
  answer.computed = quotient->heaps_of(game);
  answer.method = tr("misere quotient of order {}, with period {} from heap {}",
                     quotient->monoid().order(), classes->period, classes->start);
  return true;
}

}  // namespace grundy
