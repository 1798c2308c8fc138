#include "sums/analysis.hpp"

#include <algorithm>

#include "search/misere_search.hpp"
#include "sums/misere_sum.hpp"
#include "sums/normal_sum.hpp"
#include "sums/workspace.hpp"

namespace grundy {

std::unique_ptr<Analysis> analyse(const Position& position, Workspace& workspace) {
  if (position.convention() == Convention::normal) {
    return std::make_unique<NormalSum>(position, workspace);
  }
  const bool tame = std::ranges::all_of(
      position.terms(), [&](const Term& term) { return workspace.solver(term.game()).tame(); });
  if (tame) return std::make_unique<TameSum>(position, workspace);
  return std::make_unique<SearchedSum>(position, workspace);
}

Integer cell_value(Solver& solver, Key key, Values values, Workspace& workspace) {
  constexpr std::uint64_t work_per_cell = 20;
  workspace.budget().charge(work_per_cell);
  if (values == Values::nimbers) return solver.nimber(key);
  const bool misere = values == Values::misere_outcomes;
  if (misere && !solver.tame()) {
    const Part part{.game = &solver.game(), .key = key};
    return workspace.misere_search().wins({&part, 1});
  }
  const std::optional<bool> known = solver.wins(key);
  const bool wins = known ? *known : !solver.has_nimber(key, 0);
  return wins != (misere && solver.fickle(key));
}

}  // namespace grundy
