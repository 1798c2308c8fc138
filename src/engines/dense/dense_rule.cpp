#include "engines/dense/dense_rule.hpp"

#include <algorithm>

#include "base/budget.hpp"
#include "lang/linear_form.hpp"
#include "lang/normal_form.hpp"
#include "lang/simplify.hpp"

namespace grundy::rules {

DenseRule::DenseRule(Rule source) : rule(std::move(source)) {
  constexpr std::size_t longest_fixed_list = 1 << 20;
  const Charge charge = [](std::uint64_t work) { Budget::current().charge(work); };
  for (const Clause& clause : rule.clauses) {
    const Expr& expr = clause.expr;
    if (clause.is_loop()) last_loop = steps.size();
    Step& step = steps.emplace_back(Step{.clause = &clause, .formulas = {}, .fixed = {}});
    if (!clause.is_loop()) {
      step.formulas.emplace_back(expr);
    } else if (expr.op == Op::range || expr.op == Op::list_call) {
      for (const Expr& arg : expr.args) step.formulas.emplace_back(arg);
    } else {
      step.fixed = fixed_items(expr, longest_fixed_list, charge);
      if (!step.fixed && expr.op == Op::list && std::ranges::none_of(expr.args, &Expr::is_list)) {
        for (const Expr& item : expr.args) step.formulas.emplace_back(item);
      }
    }
  }
  has_runs =
      !steps.empty() && last_loop == steps.size() - 1 && rule.clauses.back().expr.op == Op::range;
  for (const std::vector<Piece>& pieces : rule.alternatives) {
    Move& move = moves.emplace_back();
    move.parts = pieces.size();
    for (const Piece& piece : pieces) {
      for (const Expr& arg : piece.args) {
        move.numbers.emplace_back(arg);
        if (!has_runs) continue;
        const std::size_t slot = rule.clauses.back().slot;
        const Integer slope = linear_form(arg).extract(slot).value_or(INT64_MAX);
        has_runs = slope > -most_dense_cells && slope < most_dense_cells;
        move.slopes.push_back(slope.to_int64().value_or(0));
        substitute(bases_.emplace_back(arg), slot, number(0));
        move.bases.emplace_back(bases_.back());
      }
    }
  }
}

std::deque<DenseRule> dense_rules(const Definition& game, std::span<const std::int64_t> largest) {
  std::deque<DenseRule> ready;
  for (const Rule& rule : game.rules) {
    Budget::current().tick(quick_work / 1000);
    for (Rule& each : unrolled(rule, largest, /*loops_kept=*/1))
      ready.emplace_back(std::move(each));
  }
  return ready;
}

bool moves_in_ranges(const std::deque<DenseRule>& rules) {
  const auto is_range = [](const DenseRule::Move& move) {
    return move.parts == 1 && std::abs(move.slopes.back()) == 1 &&
           std::ranges::count(move.slopes, 0) + 1 == std::ssize(move.slopes);
  };
  const auto gives_ranges = [&](const DenseRule& rule) {
    return rule.has_runs && std::ranges::all_of(rule.moves, is_range);
  };
  return std::ranges::any_of(rules, gives_ranges) &&
         std::ranges::all_of(rules, [&](const DenseRule& rule) {
           return gives_ranges(rule) || rule.last_loop == SIZE_MAX ||
                  rule.steps[rule.last_loop].clause->expr.op != Op::range;
         });
}

}  // namespace grundy::rules
