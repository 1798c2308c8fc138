#include "solve/pruned_solver.hpp"

#include "base/text.hpp"
#include "engines/search/pruned_search.hpp"
#include "solve/explain.hpp"
#include "solve/sinks.hpp"

namespace grundy {
namespace {

// A position with no more options is small, and keeps its extras whatever was searched before it.
constexpr std::size_t options_when_small = 2 * most_options_shown;

}  // namespace

Knowledge PrunedSolver::learn(Key key, std::uint32_t target) {
  const std::uint64_t before = budget().spent();
  const Knowledge known = settle(key, target);
  note_work_since(before);
  return known;
}

void PrunedSolver::note_work_since(std::uint64_t before) {
  searched_long_ =
      searched_long_ || (!budget().rationed() && budget().spent() - before > work_before_threads);
}

void PrunedSolver::decline_if_rationed(Key key) {
  if (!searched_long_ || !budget().rationed()) return;
  std::size_t options = 0;
  for_each_option({.game = &game(), .key = key}, workspace(),
                  [&](Option) { return ++options <= options_when_small; });
  if (options > options_when_small) throw LimitReached(Limit::size, tr("it would be slow"));
}

std::optional<Knowledge> PrunedSolver::learn_misere(Key key, std::uint32_t target) {
  decline_if_rationed(key);
  const std::uint64_t before = budget().spent();
  const std::optional<Knowledge> known = settle_misere(key, target);
  note_work_since(before);
  return known;
}

std::optional<bool> PrunedSolver::wins_misere(Key key) {
  const std::optional<Knowledge> known = learn_misere(key, 0);
  return known ? std::optional(!known->allows(0)) : std::nullopt;
}

std::optional<Integer> PrunedSolver::misere_nimber(Key key) {
  const std::optional<Knowledge> known = learn_misere(key, any_nimber);
  return known ? std::optional<Integer>(known->value()) : std::nullopt;
}

bool PrunedSolver::has_nimber(Key key, const Integer& value) {
  if (value >= Knowledge::value_limit) return false;
  const auto target = static_cast<std::uint32_t>(value.clamped());
  const Knowledge known = learn(key, target);
  return known.exact() && known.value() == target;
}

std::optional<Integer> PrunedSolver::count_moves_to(Key key, const Goal& /*goal*/) {
  decline_if_rationed(key);
  return std::nullopt;
}

void PrunedSolver::explain(Key key, Steps& steps) {
  const Part part{.game = &game(), .key = key};
  const auto tabulate = [&] {
    decline_if_rationed(key);
    explain_mex(part, workspace(), steps);
  };
  if (attempt_within(budget(), quick_work, tabulate)) return;
  steps.push_back(
      {tr("{} was searched. A position has nimber k if no option has nimber k and each smaller "
          "value is the nimber of some option, so one option is enough to rule a value out. Where "
          "a position falls into pieces, their nimbers are found apart and added by xor.",
          describe(part))});
}

}  // namespace grundy
