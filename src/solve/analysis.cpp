#include "solve/analysis.hpp"

#include "solve/cyclic_sum.hpp"
#include "solve/law_planner.hpp"
#include "solve/misere_sum.hpp"
#include "solve/normal_sum.hpp"
#include "solve/quotient_planner.hpp"
#include "solve/quotient_sum.hpp"
#include "solve/retrograde_sum.hpp"
#include "solve/sudden_win.hpp"
#include "solve/workspace.hpp"

namespace grundy {
namespace {

std::unique_ptr<Analysis> analyse_by(SumMethod method, const Position& position,
                                     Workspace& workspace, NimberWanted wanted) {
  switch (method) {
    case SumMethod::nim_sum:
      return std::make_unique<NormalSum>(position, workspace, wanted);
    case SumMethod::generalised_values:
      return std::make_unique<CyclicSum>(position, workspace);
    case SumMethod::tame_rule:
      return std::make_unique<TameSum>(position, workspace);
    case SumMethod::misere_search:
      return std::make_unique<SearchedSum>(position, workspace);
    case SumMethod::lone_token:
      return analyse_token(position, workspace);
    case SumMethod::sudden_win:
      return analyse_sudden_win(position, workspace);
    case SumMethod::lone_law:
      return analyse_by_law(position, workspace);
    case SumMethod::quotient: {
      std::vector<Part> parts = parts_of(position, workspace);
      std::shared_ptr<JointQuotient> quotient = workspace.quotient(parts);
      return std::make_unique<QuotientSum>(std::move(parts), std::move(quotient), workspace);
    }
    case SumMethod::whole_sum:
      break;
  }
  return analyse_whole_sum(position, workspace);
}

}  // namespace

std::unique_ptr<Analysis> analyse(const Position& position, Workspace& workspace,
                                  NimberWanted wanted) {
  std::unique_ptr<Analysis> analysis;
  const auto run = [&](SumMethod method) {
    analysis = analyse_by(method, position, workspace, wanted);
    analysis->sum_method_ = method;
  };
  try {
    run(plan_sum(position, workspace));
  } catch (const LimitReached& limit) {
    const std::optional<SumMethod> second = replan_sum(position, limit.limit(), workspace);
    if (!second) throw;
    const std::optional<Stop> stop = attempt([&] { run(*second); });
    if (stop && is_local(*stop)) throw;
    if (stop) throw LimitReached(stop->limit, stop->reason);
  }
  return analysis;
}

}  // namespace grundy
