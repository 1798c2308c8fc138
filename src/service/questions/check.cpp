// Holds a law against each position in turn, so a wrong one is caught at once however large the
// range.
#include "base/text.hpp"
#include "service/questions/tabulate.hpp"
#include "solve/analysis.hpp"
#include "solve/explain.hpp"
#include "solve/sinks.hpp"

namespace grundy {
namespace {

void list_successors(Counterexample& found, LawKind kind, Workspace& workspace) {
  const Position& at = found.position;
  bool more = false;
  for_each_part(at, workspace, [&](std::size_t index, Part part, Solver& /*solver*/) {
    Visitor sink(workspace, [&](Option option) {
      more = found.options.size() == most_options_shown;
      if (more) return false;
      if (is_win(option)) {
        found.options.push_back({Position(option), Outcome::loss, std::nullopt});
        return true;
      }
      const Position after = Move(at, index, option).apply(at);
      const std::unique_ptr<Analysis> analysis = analyse(after, workspace);
      found.options.push_back(
          {after, analysis->outcome(), analysis->nimber(kind == LawKind::nimber)});
      return true;
    });
    filter_options(part, workspace, sink, [](Option /*option*/) { return true; });
    return !more;
  });
  found.options_complete = !more;
}

// The same function of a key, for one that wants the variables' values after it.
template <class Result>
std::function<Result(Key)> with_variables(const std::function<Result(Key)>& function,
                                          const std::vector<Variable>& variables) {
  if (!function || variables.empty()) return function;
  return [&function, &variables, whole = std::vector<Integer>()](Key key) mutable {
    whole.assign(key.begin(), key.end());
    for (const Variable& variable : variables) whole.push_back(variable.value);
    return function(whole);
  };
}

// Checks one game against `law`, or without that against the answer's formula. Returns whether the
// law holds there.
bool check_game(const GameChoice& game, const std::vector<Variable>& variables,
                const LawFunction& law, CheckAnswer& answer, Workspace& workspace) {
  const bool losing = answer.kind == LawKind::losing;
  Range range = answer.range;
  range.keep = with_variables(answer.range.keep, variables);
  PositionsInRange positions(game, range, workspace.budget(), PositionsInRange::Order::by_sum);
  const LawFunction function = with_variables(law, variables);
  std::optional<PositionFormula> formula;
  if (!function) {
    formula.emplace(rules::Source{.name = tr("the formula"), .text = answer.formula}, losing, game,
                    range, workspace.budget());
  }
  const PositionValues values(game, losing, workspace);
  while (positions.next()) {
    const std::vector<Integer>& key = positions.key();
    const std::optional<Integer> value = values.at(key);
    if (!value && !losing) continue;
    const Integer actual = losing ? Integer(value == 0) : *value;
    Integer claimed = formula ? Integer(formula->at(key)) : function(key);
    if (losing) claimed = Integer(claimed != 0);
    ++answer.checked;
    if (claimed == actual) continue;
    answer.holds = false;
    answer.counterexample = {.position = Position(game.game, key).under(game.convention),
                             .claimed = claimed,
                             .actual = actual,
                             .options = {},
                             .variables = variables};
    list_successors(*answer.counterexample, answer.kind, workspace);
    return false;
  }
  return true;
}

CheckAnswer check_law(const GameChoice& game, LawKind kind, std::string_view formula,
                      const LawFunction& law, const Range& range, Context& context) {
  if (kind == LawKind::nimber && game.convention == Convention::misere)
    throw Error(tr("there are no nimbers in misere play; check the losing positions instead"));
  const Variants alone{.names = {}, .all = {{.values = {}, .game = game.game}}};
  const Variants* const stated = game.game ? traits_of(*game.game).variants : nullptr;
  const Variants& variants = stated != nullptr ? *stated : alone;
  const Range settled =
      settle_range({.game = variants.all.at(0).game, .convention = game.convention}, range);
  // A function needs no bound to fit 64 bits, but it cannot speak of a graph's vertices either.
  require_formula_range(*game.game, law ? Range() : settled);
  const Question question(context, /*bounded=*/true);
  CheckAnswer answer{.game = game,
                     .kind = kind,
                     .formula = std::string(formula),
                     .from = settled.from,
                     .to = settled.to,
                     .holds = {},
                     .checked = 0,
                     .counterexample = {},
                     .stop = {},
                     .range = settled};
  answer.stop = attempt([&] {
    for (const Variants::Variant& variant : variants.all) {
      std::vector<Variable> variables;
      for (std::size_t i = 0; i < variants.names.size(); ++i)
        variables.push_back({.name = variants.names[i], .value = variant.values[i]});
      // The tables of earlier variants are of no more use.
      if (&variant != variants.all.data()) question.workspace().make_room();
      if (!check_game({.game = variant.game, .convention = game.convention}, variables, law, answer,
                      question.workspace()))
        return;
    }
    answer.holds = true;
  });
  return answer;
}

}  // namespace

std::string_view to_string(LawKind kind) { return kind == LawKind::losing ? "losing" : "nimber"; }

CheckAnswer check(const GameChoice& game, LawKind kind, std::string_view formula,
                  const Range& range, Context& context) {
  return check_law(game, kind, formula, {}, range, context);
}

CheckAnswer check(const GameChoice& game, LawKind kind, const LawFunction& law, const Range& range,
                  Context& context) {
  if (!law) throw Error(tr("check needs one formula: --losing FORMULA or --nimber FORMULA"));
  return check_law(game, kind, "", law, range, context);
}

}  // namespace grundy
