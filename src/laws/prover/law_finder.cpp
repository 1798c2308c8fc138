#include "laws/prover/law_finder.hpp"

#include <algorithm>

#include "base/box.hpp"
#include "engines/tables/sequence.hpp"
#include "lang/evaluator.hpp"
#include "lang/linear_form.hpp"
#include "laws/guess/evidence.hpp"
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
      budget_(workspace.budget()),
      memory_(budget_, translatable("the table")) {}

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

const Sieve* LawFinder::sieve() {
  if (!std::exchange(sieve_sought_, true) && variables_.size() > 1) {
    tried(2 * quick_work, [&] {
      sieve_.emplace(claim_, logics_, budget_);
      return std::nullopt;
    });
  }
  return sieve_ && sieve_->applies() ? &*sieve_ : nullptr;
}

Grid LawFinder::tabulate(std::vector<std::size_t> extents, bool of_nimbers) {
  const std::vector<Integer> from(extents.size());
  std::vector<Integer> to;
  for (const std::size_t extent : extents) to.emplace_back(extent - 1);
  budget_.expect_memory(box_volume(to) * (8 * sizeof(std::int32_t)), translatable("the table"));
  Grid grid{.terms = variables_, .extents = std::move(extents)};
  const bool sieved = !of_nimbers && sieve() != nullptr;
  const std::vector<bool> lost = sieved ? sieve()->lost_in(grid.extents) : std::vector<bool>();
  if (sieved && claim_.domain.op == Op::constant) {
    grid.cells.assign(lost.begin(), lost.end());
    return grid;
  }
  const auto values = values_for(game_.convention, !of_nimbers);
  Solver& solver = workspace_.solver(*game_.game);
  Reservation memory(budget_, translatable("the table"));
  Sequence box(/*outcomes=*/!of_nimbers, memory);
  const bool filled =
      !sieved && solver.offers().box != nullptr && solver.offers().box->fill(from, to, values, box);
  const rules::Charge charge = [this](std::uint64_t work) { budget_.charge(work); };
  std::vector<rules::Value> slots(to.size());
  rules::Evaluator evaluator(slots, charge);
  std::vector<Integer> key = from;
  do {
    budget_.charge(20);
    if (claim_.domain.op != Op::constant) rules::load_key({}, key, evaluator.arena(), slots);
    const std::size_t cell = grid.cells.size();
    if (evaluator.value(claim_.domain) == 0) {
      grid.cells.push_back(Grid::unknown);
      continue;
    }
    const Integer value = sieved   ? Integer(lost[cell] ? 0 : 1)
                          : filled ? box.at(cell)
                                   : cell_value(solver, key, values);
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

const Grid& LawFinder::table(std::size_t cells, bool of_nimbers) {
  if (const auto known = tables_.find({cells, of_nimbers}); known != tables_.end())
    return known->second;
  Grid grid = tabulate(extents_for(cells), of_nimbers);
  memory_.add(grid.cells.capacity() * sizeof(grid.cells[0]));
  return tables_[{cells, of_nimbers}] = std::move(grid);
}

std::optional<proof::Law> LawFinder::tried(
    std::uint64_t work, const std::function<std::optional<proof::Law>()>& finder) try {
  std::optional<proof::Law> law;
  const Allowance allowance(budget_, work);
  const std::optional<Stop> stop = attempt([&] { law = finder(); });
  if (stop && !is_local(*stop)) throw LimitReached(stop->limit, stop->reason);
  return law;
} catch (const proof::OutOfReach&) {
  return std::nullopt;
}

std::optional<proof::Law> LawFinder::piecewise(bool of_nimbers, std::size_t cells) {
  if (cells <= fitted_cells_) return std::nullopt;
  std::optional<Expr> formula = fit_piecewise(table(cells, of_nimbers), !of_nimbers, budget_);
  if (formula && !(refuted_ && std::is_eq(rules::compare_trees(*formula, *refuted_)))) {
    if (proof::Law law{.of_nimbers = of_nimbers, .formula = formula}; is_right(law)) return law;
    refuted_ = std::move(formula);
  }
  fitted_cells_ = cells;
  return std::nullopt;
}

std::optional<proof::Law> LawFinder::short_formula(bool of_nimbers, std::size_t cells) {
  proof::Law law{
      .of_nimbers = of_nimbers,
      .formula = fit_formula(table(cells, of_nimbers), !of_nimbers, 2 * quick_work, budget_)};
  if (!law.formula) return std::nullopt;
  if (is_right(law)) return law;
  law.as_power = true;
  return of_nimbers && is_right(law) ? std::optional(law) : std::nullopt;
}

// The quick tries of every kind come before the long ones. A formula says more than an automaton,
// so it has a head start on the small tables, and the first turn on each.
std::optional<proof::Law> LawFinder::find(bool of_nimbers) {
  std::optional<proof::Law> law;
  const auto within = [&](std::uint64_t work, const auto& finder) {
    if (!law) law = tried(work, finder);
  };
  const std::size_t small = variables_.size() == 1 ? 256 : 4096;
  const auto from_tables = [&](std::size_t first, std::size_t last, const auto& finder) {
    std::optional<proof::Law> found;
    for (std::size_t cells = first * small; !found && cells <= last * small; cells *= 4)
      found = finder(cells);
    return found;
  };
  const auto formula = [&](std::size_t cells) { return piecewise(of_nimbers, cells); };
  const auto either = [&](std::size_t cells) {
    std::optional<proof::Law> found = tried(8 * quick_work, [&] { return formula(cells); });
    return found ? found : in_digits(of_nimbers, cells);
  };
  refuted_.reset();
  fitted_cells_ = 0;
  within(quick_work, [&] { return from_tables(1, 16, formula); });
  within(15 * quick_work, [&] { return from_tables(1, 16, either); });
  // A short formula says more than an automaton, so it is sought even where one is known.
  if (!law || !law->formula) {
    if (auto found = tried(10 * quick_work, [&] { return short_formula(of_nimbers, small); }))
      law = found;
  }
  within(25 * quick_work, [&] { return from_tables(64, 1024, either); });
  return law;
}

}  // namespace grundy::laws
