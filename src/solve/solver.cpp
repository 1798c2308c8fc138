#include "solve/solver.hpp"

#include "solve/explain.hpp"
#include "solve/sinks.hpp"
#include "solve/workspace.hpp"

namespace grundy {

Solver::Solver(const Game& game, Workspace& workspace)
    : game_(game), workspace_(workspace), budget_(workspace.budget()) {}

void Solver::moves_to(Key key, const Goal& goal, OptionSink& sink) {
  const Integer wanted = goal.in_normal_play();
  filter_options({.game = &game_, .key = key}, workspace_, sink,
                 [&](Option option) { return sums_to(option, wanted, workspace_); });
}

void Solver::explain(Key key, Steps& steps) {
  explain_mex({.game = &game_, .key = key}, workspace_, steps);
}

}  // namespace grundy
