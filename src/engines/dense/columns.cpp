#include "engines/dense/columns.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <limits>

#include "base/budget.hpp"
#include "lang/bounds.hpp"
#include "lang/normal_form.hpp"

namespace grundy::rules {
namespace {

using kernels::ColumnOp;

// A larger expression would hold many columns at once, and goes to the plain evaluator.
constexpr std::uint32_t largest_column_formula = 2000;
constexpr std::size_t most_column_items = 1 << 16;

std::optional<ColumnOp> kernel_of(const Expr& expr) {
  constexpr std::array<std::pair<Op, ColumnOp>, 18> operators{
      {{Op::negate, ColumnOp::subtract},
       {Op::invert, ColumnOp::subtract},
       {Op::logical_not, ColumnOp::equal},
       {Op::add, ColumnOp::add},
       {Op::subtract, ColumnOp::subtract},
       {Op::multiply, ColumnOp::multiply},
       {Op::divide, ColumnOp::divide},
       {Op::modulo, ColumnOp::modulo},
       {Op::power, ColumnOp::multiply},
       {Op::shift_left, ColumnOp::shift_left},
       {Op::shift_right, ColumnOp::shift_right},
       {Op::bit_and, ColumnOp::bit_and},
       {Op::bit_or, ColumnOp::bit_or},
       {Op::bit_xor, ColumnOp::bit_xor},
       {Op::less, ColumnOp::less},
       {Op::less_equal, ColumnOp::less_equal},
       {Op::equal, ColumnOp::equal},
       {Op::not_equal, ColumnOp::not_equal}}};
  constexpr std::array<std::pair<std::string_view, ColumnOp>, 5> calls{
      {{"min", ColumnOp::min},
       {"max", ColumnOp::max},
       {"abs", ColumnOp::abs},
       {"popcount", ColumnOp::popcount},
       {"bit_length", ColumnOp::bit_length}}};
  for (const auto& [op, kernel] : operators) {
    if (expr.op == op) return kernel;
  }
  for (const auto& [name, kernel] : calls) {
    if (expr.op == Op::call && expr.name == name) return kernel;
  }
  return std::nullopt;
}

bool is_choice(Op op) { return op == Op::logical_and || op == Op::logical_or || op == Op::choose; }

// One case of an operator that is not a choice.
Checked apply_formula(const ColumnFormula& formula, std::int64_t a, std::int64_t b) {
  const Expr& expr = *formula.expr;
  const std::vector<std::int64_t>& items = formula.items;
  if (expr.op == Op::call) return functions()[static_cast<std::size_t>(expr.value)].apply(a, b);
  if (expr.op == Op::member) return std::ranges::binary_search(items, a);
  if (expr.op != Op::index) return apply(expr.op, a, b);
  if (a < 0) a += std::ssize(items);
  if (a < 0 || a >= std::ssize(items)) return std::nullopt;
  return items[static_cast<std::size_t>(a)];
}

}  // namespace

ColumnFormula::ColumnFormula(const Expr& source) : expr(&source), kernel(kernel_of(source)) {
  const Op op = source.op;
  partial = op != Op::constant && op != Op::variable;
  if (op == Op::member || op == Op::index) {
    const std::size_t list = op == Op::member ? 1 : 0;
    const Charge charge = [](std::uint64_t work) { Budget::current().charge(work); };
    items = fixed_items(source.args[list], most_column_items, charge).value_or(items);
    if (op == Op::member) std::ranges::sort(items);
    if (!items.empty()) args.emplace_back(source.args[1 - list]);
  } else if ((kernel || is_choice(op) || op == Op::call) && source.size <= largest_column_formula) {
    for (const Expr& arg : source.args) args.emplace_back(arg);
    partial = (op >= Op::divide && op <= Op::shift_right) || (op == Op::call && !kernel) ||
              std::ranges::any_of(args, &ColumnFormula::partial);
  }
}

Evaluator ColumnEvaluator::at_lane(const Cases& cases, std::size_t lane) {
  slots_.resize(cases.variables.size());
  for (std::size_t slot = 0; slot < slots_.size(); ++slot)
    slots_[slot] = cases.variables[slot][lane];
  return {slots_, charge_};
}

template <class T, class Compute>
ColumnEvaluator::Tried<T> ColumnEvaluator::by_lane(const Cases& cases, bool uniform,
                                                   Compute compute) {
  ColumnOf<T> column{.least = INT64_MAX, .most = INT64_MIN};
  T* const out = uniform ? nullptr : allocate<T>();
  if (!uniform) charge_(4 * cases.count);
  for (std::size_t lane = 0; lane < (uniform ? 1 : cases.count); ++lane) {
    if (!uniform && cases.mask[lane] == 0) continue;
    const Checked value = compute(lane);
    if (!value || !std::in_range<T>(*value)) return std::nullopt;
    if (!uniform) out[lane] = static_cast<T>(*value);
    column = {.values = out,
              .least = std::min(column.least, *value),
              .most = std::max(column.most, *value)};
  }
  return column;
}

template <class T>
ColumnEvaluator::Tried<T> ColumnEvaluator::unchecked(const ColumnFormula& formula, ColumnOf<T> a,
                                                     ColumnOf<T> b, std::size_t count) {
  const Op op = formula.expr->op;
  const Bounds x{.least = a.least, .most = a.most};
  const Bounds y{.least = b.least, .most = b.most};
  const std::optional<Bounds> bounds =
      op == Op::call ? bounds_of(formula.expr->name, x, y) : bounds_of(op, x, y);
  if (!formula.kernel || !bounds || bounds->least < std::numeric_limits<T>::min() ||
      bounds->most > std::numeric_limits<T>::max())
    return std::nullopt;
  ColumnOp kernel = *formula.kernel;
  if (op == Op::negate || op == Op::invert) a = ColumnOf<T>::all(op == Op::negate ? 0 : -1);
  if (op == Op::logical_not) b = ColumnOf<T>::all(0);
  if (op == Op::power && a.uniform() && a.least == 2) {
    kernel = ColumnOp::shift_left;
    a = ColumnOf<T>::all(1);
  } else if (op == Op::power) {
    if (!b.uniform() || b.least != 2) return std::nullopt;
    b = a;
  } else if (op == Op::divide || op == Op::modulo) {
    if (b.least < 1) return std::nullopt;
    if (const auto divisor = static_cast<std::uint64_t>(b.least);
        b.uniform() && std::has_single_bit(divisor)) {
      kernel = op == Op::divide ? ColumnOp::shift_right : ColumnOp::bit_and;
      b = ColumnOf<T>::all(op == Op::divide ? std::countr_zero(divisor) : b.least - 1);
    }
  }
  T* const out = allocate<T>();
  kernels_for<T>().combine(kernel, a.operand(), b.operand(), out, count);
  return ColumnOf<T>{.values = out,
                     .least = static_cast<std::int64_t>(bounds->least),
                     .most = static_cast<std::int64_t>(bounds->most)};
}

// `a and b` is `b if a else a`, and `a or b` is `a if a else b`.
template <class T>
ColumnEvaluator::Tried<T> ColumnEvaluator::choose(const ColumnFormula& formula,
                                                  const ColumnOf<T>& first, const Cases& cases) {
  const Op op = formula.expr->op;
  const Column truths = narrowed(first, cases.count);
  const std::int32_t* const chosen = thinned(truths, cases);
  const auto side = [&](bool holds) -> Tried<T> {
    if (op == (holds ? Op::logical_or : Op::logical_and)) return first;
    const ColumnFormula& arg = holds ? formula.args[1] : formula.args.back();
    if (!arg.partial) return evaluate<T>(arg, cases);
    const std::int32_t* const mask = holds ? chosen : thinned(truths, cases, /*wanted=*/false);
    if (mask == nullptr) return ColumnOf<T>::all(0);
    return evaluate<T>(arg, {.variables = cases.variables, .mask = mask, .count = cases.count});
  };
  if (chosen == nullptr || chosen == cases.mask) return side(chosen != nullptr);
  const Tried<T> yes = side(true);
  const Tried<T> no = yes ? side(false) : yes;
  if (!yes || !no) return std::nullopt;
  T* const out = allocate<T>();
  kernels_for<T>().select(chosen, yes->operand(), no->operand(), out, cases.count);
  return ColumnOf<T>{.values = out,
                     .least = std::min(yes->least, no->least),
                     .most = std::max(yes->most, no->most)};
}

// Nothing if some step has no value in T.
template <class T>
ColumnEvaluator::Tried<T> ColumnEvaluator::evaluate(const ColumnFormula& formula,
                                                    const Cases& cases) {
  const Expr& expr = *formula.expr;
  if (expr.op == Op::constant)
    return std::in_range<T>(expr.value) ? Tried<T>(ColumnOf<T>::all(expr.value)) : std::nullopt;
  if (expr.op == Op::variable) {
    const Column& column = cases.variables[static_cast<std::size_t>(expr.value)];
    if constexpr (std::is_same_v<T, std::int32_t>) {
      return column;
    } else {
      T* const out = allocate<T>();
      if (!column.uniform()) std::copy_n(column.values, cases.count, out);
      return ColumnOf<T>{.values = out, .least = column.least, .most = column.most};
    }
  }
  if (formula.args.empty()) {
    // Its value might not fit 64 bits where that of the whole expression does.
    try {
      charge_(3 * cases.count * expr.size);
      return by_lane<T>(cases, /*uniform=*/false,
                        [&](std::size_t lane) { return at_lane(cases, lane).value(expr); });
    } catch (const Fault&) {
      return std::nullopt;
    }
  }
  const Tried<T> a = evaluate<T>(formula.args[0], cases);
  if (!a) return a;
  if (is_choice(expr.op)) return choose(formula, *a, cases);
  const Tried<T> b = formula.args.size() > 1 ? evaluate<T>(formula.args[1], cases) : a;
  if (!b) return b;
  const bool uniform = a->uniform() && b->uniform();
  if (formula.kernel && !uniform) {
    if (const Tried<T> result = unchecked(formula, *a, *b, cases.count)) return result;
    const ColumnOf<T> x = measured(*a, cases);
    const ColumnOf<T> y = measured(*b, cases);
    if (const Tried<T> result =
            x.uniform() && y.uniform() ? std::nullopt : unchecked(formula, x, y, cases.count))
      return result;
  }
  return by_lane<T>(cases, uniform, [&](std::size_t lane) {
    return apply_formula(formula, (*a)[lane], (*b)[lane]);
  });
}

template <class T>
Column ColumnEvaluator::narrowed(const ColumnOf<T>& column, std::size_t count) {
  if constexpr (std::is_same_v<T, std::int32_t>) {
    return column;
  } else {
    const auto clamp = [](T value) {
      return static_cast<std::int32_t>(std::clamp<T>(value, INT32_MIN, INT32_MAX));
    };
    std::int32_t* const out = allocate();
    if (!column.uniform()) std::transform(column.values, column.values + count, out, clamp);
    return {.values = out, .least = clamp(column.least), .most = clamp(column.most)};
  }
}

Column ColumnEvaluator::clamped(const ColumnFormula& formula, const Cases& cases) {
  charge_((10 + (cases.count / 16)) * formula.expr->size);
  if (!formula.wide) {
    if (const Tried<std::int32_t> column = evaluate<std::int32_t>(formula, cases)) return *column;
    formula.wide = true;
  }
  Tried<std::int64_t> column = evaluate<std::int64_t>(formula, cases);
  if (!column) {
    charge_(3 * cases.count * formula.expr->size);
    column = by_lane<std::int64_t>(cases, /*uniform=*/false, [&](std::size_t lane) {
      return at_lane(cases, lane).value(*formula.expr);
    });
  }
  return narrowed(column.value(), cases.count);
}

Column ColumnEvaluator::exact(const ColumnFormula& formula, const Cases& cases) {
  const Column column = measured(clamped(formula, cases), cases);
  if (column.least == INT32_MIN || column.most == INT32_MAX) throw TooWide();
  return column;
}

const std::int32_t* ColumnEvaluator::thinned(const Column& truths, const Cases& cases,
                                             bool wanted) {
  if (truths.uniform() || truths.least > 0)
    return (truths.least != 0) == wanted ? cases.mask : nullptr;
  std::int32_t* const out = allocate();
  return kernels_.thin(cases.mask, truths.values, wanted, out, cases.count) ? out : nullptr;
}

Column ColumnEvaluator::combined(ColumnOp op, const Column& a, const Column& b, std::size_t count,
                                 std::int64_t least, std::int64_t most) {
  if (least == most) return Column::all(least);
  std::int32_t* const out = allocate();
  kernels::Operand<std::int32_t> first = a.operand();
  if (a.uniform() && b.uniform()) {
    std::fill_n(out, count, first.uniform);
    first.values = out;
  }
  kernels_.narrow_columns->combine(op, first, b.operand(), out, count);
  return {.values = out, .least = least, .most = most};
}

}  // namespace grundy::rules
