#include "grundy/prove.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "games/rules/rule_game.hpp"
#include "lang/parser.hpp"
#include "lang/printer.hpp"
#include "laws/prover/prover.hpp"
#include "service/notation/parser.hpp"
#include "service/questions/period_law.hpp"
#include "service/questions/proof_task.hpp"
#include "service/questions/tabulate.hpp"
#include "solve/heap_values.hpp"

namespace grundy {
namespace {

using rules::Expr;
using rules::make;
using rules::Op;

std::optional<Expr> law_by_period(const GameChoice& game, bool of_nimbers, Message& method,
                                  Workspace& workspace) {
  PeriodAnswer found;
  found.game = game;
  found.outcomes = !of_nimbers;
  const Values values = values_for(game.convention, found.outcomes);
  Solver& solver = workspace.solver(*game.game);
  if (plan_period(solver, values) == PeriodMethod::observation) return std::nullopt;
  std::optional<Expr> law;
  attempt_within(workspace.budget(), 10 * quick_work, [&] {
    find_period(solver, std::nullopt, values, found);
    if (found.status == PeriodStatus::proved) law = period_law(found, 0, workspace);
  });
  if (law)
    method = tr("proved period {} from heap {}", found.period.value().period,
                found.period.value().start);
  return law;
}

// The law as it is printed. Where there is the move `win`, it must also rule those positions out.
std::optional<std::string> formula_of(const laws::Theorem& theorem, const std::string& given) {
  if (theorem.as_given) return given;
  if (!theorem.law.formula) return std::nullopt;
  const bool excludes = theorem.has_win && !theorem.law.of_nimbers;
  return rules::print_law(excludes ? make(Op::logical_and, make(Op::logical_not, *theorem.has_win),
                                          *theorem.law.formula)
                                   : *theorem.law.formula);
}

// One text for all the variants, with cases where they differ.
// Not translated: the text is a formula.
// NOLINTNEXTLINE(misc-no-recursion): each call has about half of the variants.
std::optional<std::string> over_variants(const Variants& variants,
                                         std::span<const std::optional<std::string>> texts,
                                         std::size_t first = 0, std::size_t variable = 0) {
  if (std::ranges::count(texts, texts[0]) == std::ssize(texts)) return texts[0];
  const auto value = [&](std::size_t i) { return variants.all[first + i].values[variable]; };
  if (value(0) == value(texts.size() - 1))
    return over_variants(variants, texts, first, variable + 1);
  std::size_t half = texts.size() / 2;
  while (value(half) == value(0)) ++half;
  while (value(half - 1) == value(half)) --half;
  const auto low = over_variants(variants, texts.first(half), first, variable);
  const auto high = over_variants(variants, texts.subspan(half), first + half, variable);
  if (!low || !high) return std::nullopt;
  return concat("((", *low, ") if ", variants.names[variable], " < ", value(half), " else (", *high,
                "))");
}

class ProofRun {
 public:
  ProofRun(const ProveOptions& options, ProveAnswer& answer, Workspace& workspace)
      : options_(options), answer_(answer), workspace_(workspace), kind_(options.kind) {}

  void run(const Variants& variants) {
    std::vector<std::optional<std::string>> formulas;
    std::vector<std::optional<std::string>> domains;
    for (const Variants::Variant& variant : variants.all) {
      const GameChoice game{.game = variant.game, .convention = answer_.game.convention};
      const std::shared_ptr<const laws::Theorem> theorem = prove_one(game);
      for (std::size_t i = 0; answer_.counterexample && i < variants.names.size(); ++i)
        answer_.variables.push_back({.name = variants.names[i], .value = variant.values[i]});
      if (!theorem) return;
      answer_.theorems.push_back(theorem);
      kind_ = answer_.kind = theorem->law.of_nimbers ? LawKind::nimber : LawKind::losing;
      formulas.push_back(formula_of(*theorem, options_.formula));
      domains.emplace_back(rules::print(theorem->claim.domain));
    }
    answer_.status = ProofStatus::proved;
    answer_.formula = over_variants(variants, formulas);
    if (const auto domain = over_variants(variants, domains); domain != "1")
      answer_.domain = domain;
    answer_.method = answer_.theorems[0]->method;
    try {
      for (std::size_t i = 0; options_.certificate && i < answer_.theorems.size(); ++i)
        answer_.certificate +=
            laws::certificate_of(*answer_.theorems[i], answer_.names, workspace_.budget());
    } catch (const proof::OutOfReach& refusal) {
      answer_.certificate.clear();
      throw LimitReached(Limit::size, tr("there is no certificate, since {}", refusal.text()));
    }
  }

 private:
  std::shared_ptr<const laws::Theorem> prove_one(const GameChoice& game) {
    const bool of_numbers =
        game.game->key_shape() == KeyShape::heap || game.game->key_shape() == KeyShape::tuple;
    laws::ProofResult result{.reason =
                                 tr("a proof needs positions that are a fixed count of numbers")};
    if (of_numbers && !options_.range.max_length &&
        options_.range.length.value_or(game.game->arity().least) == game.game->arity().least)
      result = laws::prove_law(
          proof_task(game, kind_, options_.formula, options_.range, workspace_), workspace_);
    if (result.theorem) return std::make_shared<laws::Theorem>(std::move(*result.theorem));
    if (result.counterexample) {
      refute(game, *result.counterexample, {.to = {0}},
             tr("the definition fails there, and nowhere lower in rank"));
    } else if (options_.formula.empty() || !refute_by_table(game)) {
      throw LimitReached(Limit::size, result.reason);
    }
    return nullptr;
  }

  [[nodiscard]] bool of_losing() const { return answer_.kind == LawKind::losing; }

  [[nodiscard]] PositionFormula formula_over(const GameChoice& game, const Range& range) const {
    return {{.name = tr("the formula"), .text = options_.formula},
            of_losing(),
            game,
            settle_range(game, range),
            workspace_.budget()};
  }

  void refute(const GameChoice& game, const std::vector<Integer>& key, const Range& range,
              const Message& method) {
    if (std::ranges::any_of(key, [](const Integer& number) { return !number.to_int64(); })) {
      throw LimitReached(
          Limit::size,
          tr("the law is wrong at {} {}, which is past the 64 bits of a rule's position",
             game.game->name(), join(key, " ")));
    }
    const Position position = Position(game.game, key).under(game.convention);
    // Where the formula has no value, this throws the Error that says why.
    answer_.claimed = formula_over(game, range).at(key);
    answer_.status = ProofStatus::refuted;
    answer_.counterexample = position;
    answer_.method = method;
    if (of_losing()) answer_.actual = Integer(answer_.claimed == 0);
    if (answer_.actual) return;
    attempt_within(workspace_.budget(), quick_work, [&] {
      answer_.actual = PositionValues(game, /*outcomes=*/false, workspace_).at(key);
    });
  }

  // A law that no method can decide may still be wrong at a small position.
  bool refute_by_table(const GameChoice& game) {
    Range range = options_.range;
    const Fields fields = traits_of(*game.game).fields;
    if (!fields.empty() && !range.length) {
      range.length = 1;
      range.max_length = 5;
    }
    if (range.to.empty() && std::ranges::count(fields, Field::string) !=
                                std::max<std::ptrdiff_t>(1, std::ssize(fields))) {
      range.to = range.from.empty() ? std::vector<Integer>{0} : range.from;
      for (Integer& bound : range.to) bound += fields.empty() && !range.max_length ? 1'000'000 : 5;
    }
    if (std::ranges::count(fields, Field::string) > 0 && range.alphabet.empty()) return false;
    PositionsInRange positions(game, range, workspace_.budget(), PositionsInRange::Order::by_sum);
    const PositionFormula formula = formula_over(game, range);
    const PositionValues values(game, of_losing(), workspace_);
    attempt_within(workspace_.budget(), 5 * quick_work, [&] {
      while (!answer_.counterexample && positions.next()) {
        // Play may have no end.
        const Allowance each(workspace_.budget(), quick_work / 4);
        const std::optional<Integer> value = values.at(positions.key());
        if ((value || of_losing()) &&
            (of_losing() ? Integer(value == 0) : *value) != formula.at(positions.key()))
          refute(game, positions.key(), range, tr("exhaustive search"));
      }
    });
    return answer_.counterexample.has_value();
  }

  const ProveOptions& options_;
  ProveAnswer& answer_;
  Workspace& workspace_;
  std::optional<LawKind> kind_;
};

}  // namespace

bool has_rule(const Game& game) {
  const GameTraits traits = traits_of(game);
  return traits.stated_rule != nullptr ? !traits.stated_rule->rule().empty()
                                       : traits.program != nullptr && traits.variants == nullptr;
}

std::shared_ptr<const Game> as_rule(const std::shared_ptr<const Game>& game, Workspace& workspace) {
  const StatedRule* const stated = traits_of(*game).stated_rule;
  if (stated == nullptr || !has_rule(*game)) return game;
  rules::Program program =
      rules::parse_program({.name = game->name(), .text = stated->rule()}, {},
                           [](const std::string& /*name*/) { return nullptr; });
  program.games[0].name = game->name();
  return rules::make_games(std::move(program), [&](const std::string& name) {
    return read_game({&name, 1}, workspace).game;
  })[0];
}

laws::ProofTask proof_task(const GameChoice& game, std::optional<LawKind> kind,
                           const std::string& formula, const Range& range, Workspace& workspace) {
  laws::ProofTask task{
      .game = {.game = as_rule(game.game, workspace), .convention = game.convention},
      .names = number_names(*game.game, game.game->arity().least)};
  const auto parsed = [&](const Message& name, const std::string& text, bool is_test) {
    const rules::Formula read({.name = name, .text = text},
                              {.names = task.names, .program = traits_of(*game.game).program},
                              is_test);
    for (const Message& warning : read.warnings()) workspace.budget().note(warning);
    return read.expr();
  };
  if (kind || game.convention == Convention::misere) task.of_nimbers = kind == LawKind::nimber;
  if (!formula.empty()) task.formula = parsed(tr("the formula"), formula, kind == LawKind::losing);
  Range bounds = range;
  if (range.to.empty()) bounds.to = range.from.empty() ? std::vector<Integer>{0} : range.from;
  bounds = settle_range(game, bounds);
  for (std::size_t i = 0; i < task.names.size(); ++i) {
    const Expr variable = rules::variable(task.names[i], i);
    if (bounds.from[i] > 0)
      task.start.push_back(make(Op::less_equal, proof::constant(bounds.from[i]), variable));
    if (!range.to.empty())
      task.start.push_back(make(Op::less_equal, variable, proof::constant(bounds.to[i])));
  }
  if (!range.where.empty())
    task.start.push_back(parsed(tr("the formula of --where"), range.where, /*is_test=*/true));
  if (game.game->key_shape() == KeyShape::heap) {
    task.by_period = [game, &workspace](bool of_nimbers, Message& method) {
      return law_by_period(game, of_nimbers, method, workspace);
    };
  }
  return task;
}

std::string_view to_string(ProofStatus status) {
  if (status == ProofStatus::proved) return "proved";
  return status == ProofStatus::refuted ? "refuted" : "unknown";
}

ProveAnswer prove(const GameChoice& game, const ProveOptions& options, Context& context) {
  if (!game.game) throw Error(tr("a proof needs a game"));
  if (!options.formula.empty() && !options.kind)
    throw Error(tr("a formula needs its kind: losing or nimber"));
  if (options.range.keep)
    throw Error(tr("a proof cannot see into a function; give where as a formula"));
  if (options.kind == LawKind::nimber && game.convention == Convention::misere)
    throw Error(tr("there are no nimbers in misere play; check the losing positions instead"));
  const Variants alone{.names = {}, .all = {{.values = {}, .game = game.game}}};
  const Variants* const stated = traits_of(*game.game).variants;
  const Question question(context, /*bounded=*/false);
  ProveAnswer answer;
  answer.game = game;
  answer.kind = options.kind.value_or(game.convention == Convention::misere ? LawKind::losing
                                                                            : LawKind::nimber);
  answer.names = number_names(*game.game, game.game->arity().least);
  if (!options.formula.empty()) answer.formula = options.formula;
  answer.stop = attempt([&] {
    ProofRun(options, answer, question.workspace()).run(stated != nullptr ? *stated : alone);
  });
  return answer;
}

}  // namespace grundy
