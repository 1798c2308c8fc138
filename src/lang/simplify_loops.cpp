// A loop that tries many numbers and then tests them is often a loop over fewer. Each step here
// reads the total tests that come straight after a loop, and returns whether it changed the rule.
#include <algorithm>
#include <array>

#include "lang/evaluator.hpp"
#include "lang/linear_form.hpp"
#include "lang/rule_rewriter.hpp"

namespace grundy::rules {
namespace {

constexpr std::size_t most_listed_values = 4096;
// A shorter loop is not worth another bound to compute.
constexpr Bounds::End shortest_clipped_loop = 64;

// `factor * k + rest` is not negative, or is 0.
struct Isolated {
  std::int64_t factor;
  Expr rest;
};

std::optional<Isolated> isolate(const Expr& comparison, std::size_t slot) {
  LinearForm form = linear_form(comparison.args[1]).add(comparison.args[0], -1);
  const std::int64_t factor = form.extract(slot).value_or(0).to_int64().value_or(0);
  std::optional<Expr> rest = form.to_expr();
  if (factor == 0 || factor == INT64_MIN || !rest) return std::nullopt;
  return Isolated{.factor = factor, .rest = std::move(*rest)};
}

// The least k with `factor * k >= value`.
Expr divided_up(const Expr& value, std::int64_t factor) {
  return make(Op::divide, make(Op::add, value, number(factor - 1)), number(factor));
}

void gather_ends(const Expr& end, std::string_view function, std::vector<Expr>& ends) {
  if (end.op != Op::call || end.name != function) return ends.push_back(end);
  for (const Expr& arg : end.args) gather_ends(arg, function, ends);
}

Expr joined_ends(const std::vector<Expr>& ends, std::string_view function) {
  Expr result = ends[0];
  for (const Expr& end : std::span(ends).subspan(1)) result = call(function, {result, end});
  return result;
}

// The only values for which a test such as `k == 1 or k == 4` can hold.
std::optional<std::vector<std::int64_t>> named_values(const Expr& test, std::size_t slot,
                                                      const Charge& charge) {
  if (test.op == Op::member && test.args[0].op == Op::variable && mentions(test.args[0], slot))
    return fixed_items(test.args[1], most_listed_values, charge);
  if (test.op == Op::equal) {
    const std::optional<Isolated> line = isolate(test, slot);
    if (!line || line->factor != -1 || line->rest.op != Op::constant) return std::nullopt;
    return std::vector{line->rest.value};
  }
  if (test.op != Op::logical_or && test.op != Op::logical_and) return std::nullopt;
  auto values = named_values(test.args[0], slot, charge);
  const auto more = named_values(test.args[1], slot, charge);
  if (test.op == Op::logical_and) return values ? values : more;
  if (!values || !more) return std::nullopt;
  values->insert(values->end(), more->begin(), more->end());
  return values;
}

bool mentions_only(const Expr& expr, std::size_t slot) {
  if (expr.op == Op::variable) return mentions(expr, slot);
  return std::ranges::all_of(expr.args, [&](const Expr& arg) { return mentions_only(arg, slot); });
}

}  // namespace

bool RuleRewriter::narrow(std::size_t loop) {
  std::size_t end = loop + 1;
  while (end < clauses_.size() && clauses_[end].kind == Clause::Kind::test &&
         is_total(end, end + 1))
    ++end;
  const bool range = clauses_[loop].expr.op == Op::range;
  const bool replaceable = range && is_total(loop, loop + 1);
  for (std::size_t test = loop + 1; replaceable && test < end; ++test) {
    if (solve_equation(loop, test)) return true;
  }
  if ((range && move_ends(loop, end)) || list_values(loop, end)) return true;
  for (std::size_t test = loop + 1; replaceable && test < end; ++test) {
    if (list_by_function(loop, test) || step_by_modulus(loop, test)) return true;
  }
  return false;
}

std::vector<Clause> RuleRewriter::range_tests(std::size_t loop, const Expr& value) const {
  Ends ends;
  gather_ends(clauses_[loop].expr.args[0], "max", ends.lows);
  gather_ends(clauses_[loop].expr.args[1], "min", ends.highs);
  std::vector<Clause> tests;
  tests.reserve(ends.lows.size() + ends.highs.size());
  for (const Expr& low : ends.lows) tests.push_back(test_clause(make(Op::less_equal, low, value)));
  for (const Expr& high : ends.highs)
    tests.push_back(test_clause(make(Op::less_equal, value, high)));
  return tests;
}

// `for k in 0..n if n == 3*k` is `if n % 3 == 0 let k = n // 3`.
bool RuleRewriter::solve_equation(std::size_t loop, std::size_t test) {
  if (clauses_[test].expr.op != Op::equal) return false;
  const std::optional<Isolated> line = isolate(clauses_[test].expr, clauses_[loop].slot);
  if (!line) return false;
  const Expr multiple = line->factor < 0 ? line->rest : make(Op::negate, line->rest);
  const Expr factor = number(std::abs(line->factor));
  Clause solved = clauses_[loop];
  solved.kind = Clause::Kind::let;
  solved.expr = make(Op::divide, multiple, factor);
  std::vector<Clause> clauses = range_tests(loop, solved.expr);
  if (factor.value > 1)
    clauses.push_back(test_clause(make(Op::equal, make(Op::modulo, multiple, factor), number(0))));
  clauses.push_back(std::move(solved));
  splice(test, 1, {});
  splice(loop, 1, std::move(clauses));
  return true;
}

// Where the values are few and known, the tests that speak of nothing else are run now.
bool RuleRewriter::list_values(std::size_t loop, std::size_t tests_end) {
  if (tests_end == loop + 1) return false;
  const std::size_t slot = clauses_[loop].slot;
  const Expr& list = clauses_[loop].expr;
  std::optional<std::vector<std::int64_t>> values = fixed_items(list, most_listed_values, charge_);
  const bool was_fixed = values.has_value();
  std::vector<Clause> tests(clauses_.data() + loop + 1, clauses_.data() + tests_end);
  if (!values) {
    if (list.op != Op::range || !is_total(loop, loop + 1)) return false;
    for (std::size_t i = 0; !values && i < tests.size(); ++i)
      values = named_values(tests[i].expr, slot, charge_);
    const auto is_own = [slot](const Clause& test) { return mentions_only(test.expr, slot); };
    if (!values && std::ranges::any_of(tests, is_own) && list.args[1].op == Op::call) {
      // As in `1..min(n, 9)`. The machine's own limit on a number must not be what ends the list.
      Ends ends;
      gather_ends(list.args[1], "min", ends.highs);
      const auto last = std::ranges::find(ends.highs, Op::constant, &Expr::op);
      if (last != ends.highs.end() && list.args[0].op == Op::constant)
        values = fixed_items(make(Op::range, list.args[0], *last), most_listed_values, charge_);
    }
    if (!values) return false;
    std::ranges::sort(*values);
    values->erase(std::unique(values->begin(), values->end()), values->end());
    const std::vector<Clause> within = range_tests(loop, variable_of(clauses_[loop]));
    tests.insert(tests.begin(), within.begin(), within.end());
  }
  std::vector<std::int64_t> slots(rule_.slots);
  const std::size_t decided = std::erase_if(tests, [&](const Clause& test) {
    if (!mentions_only(test.expr, slot)) return false;
    std::vector<std::int64_t> kept;
    try {
      for (const std::int64_t value : *values) {
        charge_(test.expr.size);
        slots[slot] = value;
        if (Evaluator(slots, charge_).value(test.expr) != 0) kept.push_back(value);
      }
    } catch (const Fault&) {
      return false;  // At a value that the loop's own ends will turn away.
    }
    *values = std::move(kept);
    return true;
  });
  if (was_fixed && decided == 0) return false;
  std::vector<Expr> items;
  for (const std::int64_t value : *values) items.push_back(number(value));
  clauses_[loop].expr =
      items.empty() ? make(Op::range, number(1), number(0)) : make(Op::list, std::move(items));
  splice(loop + 1, tests_end - loop - 1, std::move(tests));
  return true;
}

// Inequalities become ends of the range. So does the need for a move's numbers not to be negative.
bool RuleRewriter::move_ends(std::size_t loop, std::size_t tests_end) {
  const std::size_t slot = clauses_[loop].slot;
  Ends ends;
  gather_ends(clauses_[loop].expr.args[0], "max", ends.lows);
  gather_ends(clauses_[loop].expr.args[1], "min", ends.highs);
  bool changed = false;
  for (std::size_t test = tests_end; test-- > loop + 1;) {
    if (!add_end(ends, slot, clauses_[test].expr)) continue;
    splice(test, 1, {});
    changed = true;
  }
  if (!changed && rule_.alternatives.size() == 1 && is_total(loop, clauses_.size()) &&
      slots_[slot].most - slots_[slot].least >= shortest_clipped_loop) {
    for (const Expr& test : existence(rule_.alternatives[0]).value_or(std::vector<Expr>())) {
      const auto is_needed = [&](const Clause& later) {
        return later.kind != Clause::Kind::test && mentions(test, later.slot);
      };
      if (!mentions(test, slot) ||
          std::ranges::any_of(std::span(clauses_).subspan(loop + 1), is_needed))
        continue;
      Ends more = ends;
      if (!add_end(more, slot, test)) continue;
      const bool low = more.lows.size() > ends.lows.size();
      const Expr k = variable_of(clauses_[loop]);
      if (facts_before(loop + 1).imply(low ? make(Op::less_equal, more.lows.back(), k)
                                           : make(Op::less_equal, k, more.highs.back())))
        continue;
      ends = std::move(more);
      changed = true;
    }
  }
  if (!changed) return false;
  drop_loose_ends(ends, loop);
  Expr range = make(Op::range, joined_ends(ends.lows, "max"), joined_ends(ends.highs, "min"));
  clauses_[loop].expr = std::move(range);
  return true;
}

// An end must fit 64 bits on the side where the other ends do not hold it back.
bool RuleRewriter::add_end(Ends& ends, std::size_t slot, const Expr& test) const {
  const std::optional<Isolated> line =
      test.op == Op::less_equal ? isolate(test, slot) : std::nullopt;
  if (!line) return false;
  const bool low = line->factor > 0;
  Expr end = normal_.value(low ? divided_up(make(Op::negate, line->rest), line->factor)
                               : make(Op::divide, line->rest, number(-line->factor)));
  const std::optional<Bounds> bounds = normal_.bounds(end);
  if (!bounds || (low ? bounds->most > INT64_MAX : bounds->least < INT64_MIN)) return false;
  (low ? ends.lows : ends.highs).push_back(std::move(end));
  return true;
}

void RuleRewriter::drop_loose_ends(Ends& ends, std::size_t loop) const {
  const Facts before = facts_before(loop);
  for (std::vector<Expr>* side : {&ends.lows, &ends.highs}) {
    const auto test_of = [&](const Expr& end) {
      const Expr k = variable_of(clauses_[loop]);
      return side == &ends.lows ? make(Op::less_equal, end, k) : make(Op::less_equal, k, end);
    };
    for (auto end = side->begin(); end != side->end() && side->size() > 1;) {
      Facts facts = before;
      for (const Expr& other : *side) {
        if (&other != &*end && normal_.bounds(other)) facts.assume(test_of(other));
      }
      const bool loose = normal_.bounds(*end) && facts.imply(test_of(*end));
      end = loose ? side->erase(end) : end + 1;
    }
  }
}

// `for k in 1..n if is_square(k)` is `for k in squares(n)`, and likewise for primes and divisors.
bool RuleRewriter::list_by_function(std::size_t loop, std::size_t test) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 3> lists{
      {{"is_square", "squares"}, {"is_prime", "primes"}, {"is_fibonacci", "fibonaccis"}}};
  const Expr k = variable_of(clauses_[loop]);
  const Expr& range = clauses_[loop].expr;
  const Expr& asked = clauses_[test].expr;
  // Such a list starts from 1, which would be wasteful for a range that starts far out.
  if (range.args[0].op != Op::constant || range.args[0].value < 1 ||
      range.args[0].value > shortest_clipped_loop || asked.args.size() != 2 ||
      std::is_neq(compare_trees(asked.args[1], number(0))))
    return false;
  const Expr& left = asked.args[0];
  if (left.args.empty() || std::is_neq(compare_trees(left.args.back(), k))) return false;
  std::string_view name;
  Expr limit = range.args[1];
  for (const auto& [predicate, list] : lists) {
    if (asked.op == Op::not_equal && left.op == Op::call && left.name == predicate) name = list;
  }
  if (asked.op == Op::equal && left.op == Op::modulo &&
      !mentions(left.args[0], clauses_[loop].slot)) {
    // The range must lie between the root of the number and the number itself.
    limit = left.args[0];
    const Facts facts = facts_before(loop);
    if (facts.imply(make(Op::less_equal, range.args[1], limit)) &&
        facts.imply(make(Op::less_equal, make(Op::divide, limit, number(16)),
                         make(Op::add, range.args[1], number(16)))))
      name = "divisors";
  }
  const std::optional<Bounds> bounds = normal_.bounds(limit);
  if (name.empty() || !bounds || !bounds->fits()) return false;
  splice(test, 1, range_tests(loop, k));
  Expr& list = clauses_[loop].expr = make(Op::list_call, std::move(limit));
  list.name = name;
  list.value =
      std::ranges::find(list_functions(), name, &ListFunction::name) - list_functions().begin();
  return true;
}

// `for k in a..b if k % 3 == 1` counts the j with k = 3*j + 1.
bool RuleRewriter::step_by_modulus(std::size_t loop, std::size_t test) {
  const Expr k = variable_of(clauses_[loop]);
  const Expr asked = clauses_[test].expr;
  if (asked.op != Op::equal || asked.args[0].op != Op::modulo) return false;
  const Expr& modulus = asked.args[0].args[1];
  const Expr& rest = asked.args[1];
  if (std::is_neq(compare_trees(asked.args[0].args[0], k)) || modulus.op != Op::constant ||
      rest.op != Op::constant || modulus.value < 2 || rest.value < 0 || rest.value >= modulus.value)
    return false;
  splice(test, 1, {});
  replace_variable(loop, make(Op::add, make(Op::multiply, modulus, k), rest));
  Expr& range = clauses_[loop].expr;
  range = make(Op::range, divided_up(make(Op::subtract, range.args[0], rest), modulus.value),
               make(Op::divide, make(Op::subtract, range.args[1], rest), modulus));
  return true;
}

std::optional<std::vector<Rule>> RuleRewriter::unroll(std::size_t most) {
  tidy();
  for (std::size_t loop = 0; loop < clauses_.size(); ++loop) {
    if (!clauses_[loop].is_loop()) continue;
    std::optional<std::vector<std::int64_t>> values =
        fixed_items(clauses_[loop].expr, most, charge_);
    const Bounds& bounds = slots_[clauses_[loop].slot];
    std::vector<Clause> tests;
    if (!values && clauses_[loop].expr.op == Op::range && is_total(loop, loop + 1)) {
      values = fixed_items(make(Op::range, number(static_cast<std::int64_t>(bounds.least)),
                                number(static_cast<std::int64_t>(bounds.most))),
                           most, charge_);
      tests = range_tests(loop, variable_of(clauses_[loop]));
    }
    if (!values || values->empty()) continue;
    splice(loop + 1, 0, std::move(tests));
    clauses_[loop].kind = Clause::Kind::let;
    std::vector<Rule> copies;
    for (const std::int64_t value : *values) {
      clauses_[loop].expr = number(value);
      copies.push_back(rule_);
    }
    return copies;
  }
  return std::nullopt;
}

}  // namespace grundy::rules
