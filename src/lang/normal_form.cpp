#include "lang/normal_form.hpp"

#include <algorithm>
#include <numeric>

#include "lang/evaluator.hpp"
#include "lang/linear_form.hpp"

namespace grundy::rules {
namespace {

bool is_comparison_op(Op op) { return op >= Op::less && op <= Op::not_equal; }

// Any other operator is left as it was written, with all that is under it.
bool has_normal_form(Op op) {
  return op <= Op::not_equal || op == Op::logical_and || op == Op::logical_or || op == Op::choose ||
         op == Op::call || op == Op::member || op == Op::index || op == Op::range ||
         op == Op::list || op == Op::list_call;
}

Expr with_args(const Expr& expr, std::vector<Expr> args) {
  Expr result = make(expr.op, std::move(args));
  result.value = expr.value;
  result.name = expr.name;
  result.place = expr.place;
  result.type = expr.type;
  return result;
}

}  // namespace

std::optional<std::vector<std::int64_t>> fixed_items(const Expr& list, std::size_t most,
                                                     const Charge& charge) {
  if (has_variables(list)) return std::nullopt;
  std::vector<std::int64_t> items;
  try {
    const bool whole = Evaluator({}, charge).each(list, [&](std::int64_t item) {
      items.push_back(item);
      return items.size() <= most;
    });
    if (whole) return items;
  } catch (const Fault&) {
    return std::nullopt;
  }
  return std::nullopt;
}

std::optional<Bounds> NormalForm::bounds(const Expr& expr) const {
  charge_(expr.size);
  return bounds_of(expr, slots_);
}

Expr NormalForm::value(const Expr& expr) const {
  charge_(20);
  if (expr.args.empty() || !has_normal_form(expr.op)) return expr;
  if (is_comparison_op(expr.op) || expr.op == Op::logical_not) return test(expr);
  if (expr.op == Op::choose) {
    Expr condition = test(expr.args[0]);
    if (condition.op == Op::constant) return value(expr.args[condition.value != 0 ? 1 : 2]);
    return with_args(expr, {std::move(condition), value(expr.args[1]), value(expr.args[2])});
  }
  std::vector<Expr> args;
  args.reserve(expr.args.size());
  for (const Expr& arg : expr.args) args.push_back(value(arg));
  Expr result = with_args(expr, std::move(args));
  return result.is_list() ? result : folded(std::move(result));
}

Expr NormalForm::folded(Expr expr) const {
  charge_(expr.size);
  if (!has_variables(expr)) {
    try {
      return number(Evaluator({}, charge_).value(expr));
    } catch (const Fault&) {
      return expr;
    }
  }
  const Expr& right = expr.args.back();
  if (expr.op == Op::divide && right.op == Op::constant && right.value == 1) return expr.args[0];
  const bool linear = expr.op == Op::add || expr.op == Op::subtract || expr.op == Op::negate ||
                      expr.op == Op::multiply;
  if (!linear || !bounds(expr)) return expr;
  charge_(std::uint64_t{20} * expr.size);
  std::optional<Expr> sum = linear_form(expr).to_expr();
  return sum && sum->depth <= max_depth ? *sum : expr;
}

Expr NormalForm::test(const Expr& expr, bool holds) const {
  const std::vector<Expr>& args = expr.args;
  switch (expr.op) {
    case Op::logical_not:
      return test(args[0], !holds);
    case Op::logical_and:
    case Op::logical_or:
      return junction((expr.op == Op::logical_and) == holds ? Op::logical_and : Op::logical_or,
                      test(args[0], holds), test(args[1], holds));
    case Op::less:
    case Op::less_equal:
      return holds ? comparison(expr.op, value(args[0]), value(args[1]))
                   : comparison(expr.op == Op::less ? Op::less_equal : Op::less, value(args[1]),
                                value(args[0]));
    case Op::equal:
    case Op::not_equal:
      return comparison((expr.op == Op::equal) == holds ? Op::equal : Op::not_equal, value(args[0]),
                        value(args[1]));
    default:
      break;
  }
  if (expr.op == Op::member && args[1].op == Op::range) {
    return test(make(Op::logical_and, make(Op::less_equal, args[1].args[0], args[0]),
                     make(Op::less_equal, args[0], args[1].args[1])),
                holds);
  }
  Expr plain = value(expr);
  if (plain.op == Op::member && holds) return plain;
  return comparison(holds ? Op::not_equal : Op::equal, std::move(plain), number(0));
}

Expr NormalForm::junction(Op op, Expr a, Expr b) const {
  const auto decides = [op](const Expr& side) {
    return (side.value != 0) == (op == Op::logical_or);
  };
  if (a.op == Op::constant) return decides(a) ? a : b;
  if (b.op == Op::constant && !decides(b)) return a;
  if (b.op == Op::constant && bounds(a)) return b;
  return make(op, std::move(a), std::move(b));
}

Expr NormalForm::comparison(Op op, Expr a, Expr b) const {
  Expr written = make(op, std::move(a), std::move(b));
  if (!has_variables(written) || !bounds(written)) return folded(std::move(written));
  charge_(std::uint64_t{20} * written.size);
  // The test is that this is not negative, or that it is 0, or that it is not.
  LinearForm form{.constant = op == Op::less ? -1 : 0};
  form.add(written.args[1]).add(written.args[0], -1);
  if (op == Op::less) op = Op::less_equal;
  std::int64_t divisor = 0;
  for (const LinearForm::Multiple& term : form.terms) {
    const std::int64_t factor = term.factor.to_int64().value_or(INT64_MIN);
    if (factor == INT64_MIN) return written;
    divisor = std::gcd(divisor, factor);
  }
  if (divisor == 0)
    return number(op == Op::less_equal ? form.constant >= 0
                                       : (form.constant == 0) == (op == Op::equal));
  const Integer remainder = ((form.constant % divisor) + divisor) % divisor;
  if (op != Op::less_equal && remainder != 0) return number(op == Op::not_equal);
  form.constant = (form.constant - remainder) / divisor;
  for (LinearForm::Multiple& term : form.terms) term.factor = term.factor / divisor;
  if (op != Op::less_equal && form.terms[0].factor > 0) form.negate();

  // A remainder by 2 that is not one number is the other.
  const Expr& first = form.terms[0].atom;
  if (op == Op::not_equal && form.terms.size() == 1 && first.op == Op::modulo &&
      first.args[1].op == Op::constant && first.args[1].value == 2 &&
      (form.constant == 0 || form.constant == 1))
    return make(Op::equal, first, number(form.constant == 0 ? 1 : 0));

  LinearForm left{.constant = std::max(Integer(0), 0 - form.constant)};
  LinearForm right{.constant = std::max(Integer(0), form.constant)};
  for (const LinearForm::Multiple& term : form.terms)
    term.factor > 0 ? right.add(term.atom, term.factor) : left.add(term.atom, 0 - term.factor);
  const std::optional<Expr> low = left.to_expr();
  const std::optional<Expr> high = right.to_expr();
  if (!low || !high || std::max(low->depth, high->depth) >= max_depth) return written;
  return make(op, *low, *high);
}

}  // namespace grundy::rules
