#include "lang/linear_form.hpp"

#include <algorithm>

namespace grundy::rules {

std::strong_ordering compare_trees(const Expr& a, const Expr& b) {
  if (a.op != b.op) return a.op <=> b.op;
  if (a.value != b.value) return a.value <=> b.value;
  // Until they are checked, calls and strings are known only by their text.
  if ((a.op == Op::apply || a.op == Op::text) && a.name != b.name) return a.name <=> b.name;
  if (a.routine != b.routine) return std::compare_three_way()(a.routine, b.routine);
  if (a.args.size() != b.args.size()) return a.args.size() <=> b.args.size();
  for (std::size_t i = 0; i < a.args.size(); ++i) {
    if (const auto order = compare_trees(a.args[i], b.args[i]); std::is_neq(order)) return order;
  }
  return std::strong_ordering::equal;
}

bool mentions(const Expr& expr, std::size_t slot) {
  if (expr.op == Op::variable) return std::cmp_equal(expr.value, slot);
  return std::ranges::any_of(expr.args, [slot](const Expr& arg) { return mentions(arg, slot); });
}

bool has_variables(const Expr& expr) {
  return expr.op == Op::variable || std::ranges::any_of(expr.args, has_variables);
}

void substitute(Expr& expr, std::size_t slot, const Expr& value) {
  if (expr.op == Op::variable && std::cmp_equal(expr.value, slot)) {
    expr = value;
    return;
  }
  for (Expr& arg : expr.args) {
    expr.size -= arg.size;
    substitute(arg, slot, value);
    expr.size += arg.size;
    expr.depth = std::max(expr.depth, arg.depth + 1);
  }
}

LinearForm& LinearForm::add(const Expr& expr, const Integer& factor) {
  const std::vector<Expr>& args = expr.args;
  if (factor == 0) return *this;
  if (expr.op == Op::constant) {
    constant += factor * expr.value;
    return *this;
  }
  if (expr.op == Op::negate) return add(args[0], 0 - factor);
  if (expr.op == Op::add || expr.op == Op::subtract)
    return add(args[0], factor).add(args[1], expr.op == Op::add ? factor : 0 - factor);
  for (std::size_t side = 0; expr.op == Op::multiply && side < 2; ++side) {
    if (args[side].op == Op::constant) return add(args[1 - side], factor * args[side].value);
  }
  const auto place = std::ranges::find_if(
      terms, [&](const Multiple& term) { return std::is_gteq(compare_trees(term.atom, expr)); });
  if (place == terms.end() || std::is_neq(compare_trees(place->atom, expr))) {
    terms.insert(place, {.atom = expr, .factor = factor});
  } else if ((place->factor += factor) == 0) {
    terms.erase(place);
  }
  return *this;
}

std::optional<Integer> LinearForm::extract(std::size_t slot) {
  Integer factor = 0;
  for (const Multiple& term : terms) {
    if (!mentions(term.atom, slot)) continue;
    if (term.atom.op != Op::variable) return std::nullopt;
    factor = term.factor;
  }
  std::erase_if(terms, [slot](const Multiple& term) { return mentions(term.atom, slot); });
  return factor;
}

void LinearForm::negate() {
  for (Multiple& term : terms) term.factor = 0 - term.factor;
  constant = 0 - constant;
}

std::optional<Expr> LinearForm::to_expr() const {
  std::optional<Expr> sum;
  bool fits = true;
  const auto literal = [&](const Integer& value) {
    fits = fits && value.to_int64();
    return number(value.to_int64().value_or(0));
  };
  const auto append = [&](Op op, Expr part) {
    if (sum) {
      sum = make(op, std::move(*sum), std::move(part));
    } else {
      sum = op == Op::add ? std::move(part) : make(Op::negate, std::move(part));
    }
  };
  for (const int sign : {1, -1}) {
    const Op op = sign > 0 ? Op::add : Op::subtract;
    for (const Multiple& term : terms) {
      const Integer size = term.factor * sign;
      if (size > 0)
        append(op, size == 1 ? term.atom : make(Op::multiply, literal(size), term.atom));
    }
    if (!terms.empty() && constant * sign > 0) append(op, literal(constant * sign));
  }
  if (terms.empty()) sum = literal(constant);
  return fits ? sum : std::nullopt;
}

}  // namespace grundy::rules
