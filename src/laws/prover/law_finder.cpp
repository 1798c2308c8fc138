#include "laws/prover/law_finder.hpp"

#include <algorithm>

#include "base/box.hpp"
#include "engines/tables/sequence.hpp"
#include "lang/evaluator.hpp"
#include "lang/linear_form.hpp"
#include "solve/planner.hpp"

namespace grundy::laws {
namespace {

// A number that stays below this while there is a move is bounded.
constexpr std::size_t bounded_below = 20;

}  // namespace

LawFinder::LawFinder(const GameChoice& game, const proof::Claim& claim, std::vector<Expr> variables,
                     Logics& logics, Workspace& workspace)
    : game_(game),
      claim_(claim),
      variables_(std::move(variables)),
      logics_(logics),
      workspace_(workspace),
      budget_(workspace.budget()) {}

std::vector<std::size_t> LawFinder::extents_for(std::size_t cells) {
  for (std::size_t slot = bounds_.size(); slot < variables_.size(); ++slot)
    bounds_.push_back(variables_.size() > 1 ? largest_in_play(claim_, slot, bounded_below, logics_)
                                            : std::nullopt);
  std::vector<std::size_t> extents;
  for (std::size_t side = 3, volume = 0; volume < cells && side < cells; side += 1 + (side / 16)) {
    extents.clear();
    volume = 1;
    for (const std::optional<std::size_t>& bound : bounds_)
      volume = std::min(volume, cells) * extents.emplace_back(bound ? *bound + 3 : side);
  }
  return extents;
}

Grid LawFinder::tabulate(std::vector<std::size_t> extents, bool of_nimbers) {
  const std::vector<Integer> from(extents.size());
  std::vector<Integer> to;
  for (const std::size_t extent : extents) to.emplace_back(extent - 1);
  budget_.expect_memory(box_volume(to) * (8 * sizeof(std::int32_t)), translatable("the table"));
  const auto values = values_for(game_.convention, !of_nimbers);
  Solver& solver = workspace_.solver(*game_.game);
  Reservation memory(budget_, translatable("the table"));
  Sequence table(/*outcomes=*/!of_nimbers, memory);
  const bool filled =
      solver.offers().box != nullptr && solver.offers().box->fill(from, to, values, table);
  Grid grid{.terms = variables_, .extents = std::move(extents)};
  const rules::Charge charge = [this](std::uint64_t work) { budget_.charge(work); };
  std::vector<rules::Value> slots(to.size());
  rules::Evaluator evaluator(slots, charge);
  std::vector<Integer> key = from;
  do {
    budget_.charge(20);
    if (claim_.domain.op != Op::constant) rules::load_key({}, key, evaluator.arena(), slots);
    if (evaluator.value(claim_.domain) == 0) {
      grid.cells.push_back(Grid::unknown);
      continue;
    }
    const Integer value = filled ? table.at(grid.cells.size()) : cell_value(solver, key, values);
    grid.cells.push_back(of_nimbers ? static_cast<std::int32_t>(
                                          std::min<std::uint64_t>(value.clamped(), INT32_MAX / 2))
                                    : std::int32_t{value == 0});
  } while (next_in_box(key, from, to));
  return grid;
}

bool LawFinder::is_right(const proof::Law& law) {
  try {
    return proof::try_law(claim_, law, logics_).kind == proof::Verdict::Kind::proved;
  } catch (const proof::OutOfReach&) {
    return false;
  }
}

std::optional<proof::Law> LawFinder::piecewise(bool of_nimbers, std::size_t first_cells,
                                               std::size_t most_cells) {
  std::optional<Expr> refuted;
  for (std::size_t cells = first_cells; cells <= most_cells; cells *= 4) {
    std::optional<Expr> formula =
        fit_piecewise(tabulate(extents_for(cells), of_nimbers), !of_nimbers, budget_);
    if (!formula || (refuted && std::is_eq(rules::compare_trees(*formula, *refuted)))) continue;
    if (proof::Law law{.of_nimbers = of_nimbers, .formula = formula}; is_right(law)) return law;
    refuted = std::move(formula);
  }
  return std::nullopt;
}

// The quick tries of every kind come before the long ones.
std::optional<proof::Law> LawFinder::find(bool of_nimbers) {
  std::optional<proof::Law> law;
  const auto within = [&](std::uint64_t work, const auto& finder) {
    if (law) return;
    const Allowance allowance(budget_, work);
    const std::optional<Stop> stop = attempt([&] { law = finder(); });
    if (stop && !is_local(*stop)) throw LimitReached(stop->limit, stop->reason);
  };
  const std::size_t small = variables_.size() == 1 ? 256 : 4096;
  within(5 * quick_work, [&] { return piecewise(of_nimbers, small, 16 * small); });
  // LAWS IN THE DIGITS, AND THEN THE FORMULAS OF GUESS, GO HERE.
  within(15 * quick_work, [&] { return piecewise(of_nimbers, 64 * small, 1024 * small); });
  return law;
}

}  // namespace grundy::laws
