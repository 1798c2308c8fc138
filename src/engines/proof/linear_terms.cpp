#include "engines/proof/linear_terms.hpp"

#include <algorithm>
#include <bit>

#include "base/text.hpp"
#include "lang/printer.hpp"
#include "lang/wide.hpp"

namespace grundy::proof {
namespace {

using rules::make;
using rules::number;

// An operand that stays below this may be written out bit by bit, or value by value.
constexpr std::int64_t small_operand = 1 << 12;
constexpr std::size_t most_linear_terms = 500'000;

[[noreturn]] void not_linear(const Expr& expr) {
  throw OutOfReach(tr("{} is not linear", quote(rules::print(expr))));
}

// A number that a linear expression never passes, given that it is not negative.
std::optional<std::int64_t> small_bound(const Expr& expr) {
  std::optional<std::int64_t> bound;
  if (is_test(expr)) return 1;
  if (expr.op == Op::constant) bound = std::max<std::int64_t>(expr.value, 0);
  if (expr.op == Op::modulo && expr.args[1].op == Op::constant) bound = expr.args[1].value - 1;
  if (expr.op == Op::choose || expr.op == Op::add) {
    const auto a = small_bound(expr.args[expr.args.size() - 2]);
    const auto b = a ? small_bound(expr.args.back()) : a;
    if (b) bound = expr.op == Op::add ? *a + *b : std::max(*a, *b);
  }
  if ((expr.op == Op::divide || expr.op == Op::multiply) && expr.args[1].op == Op::constant &&
      expr.args[1].value > 0 && expr.args[1].value < small_operand) {
    if (const auto a = small_bound(expr.args[0]))
      bound = expr.op == Op::divide ? *a / expr.args[1].value : *a * expr.args[1].value;
  }
  return bound && *bound < small_operand ? bound : std::nullopt;
}

// Picks `items[place - first]` by halving, where neighbours that are equal constants share a case.
Expr pick(std::span<const Expr> items, const Expr& place, std::int64_t first) {
  if (items.size() == 1 || std::ranges::all_of(items, [&](const Expr& item) {
        return item.op == Op::constant && item.value == items[0].value;
      }))
    return items[0];
  const std::size_t half = items.size() / 2;
  const std::int64_t middle = first + static_cast<std::int64_t>(half);
  return make(Op::choose, make(Op::less, place, number(middle)),
              pick(items.first(half), place, first), pick(items.subspan(half), place, middle));
}

Expr either(std::span<const Expr> tests) {
  if (tests.size() <= 1) return tests.empty() ? make(Op::less, number(0), number(0)) : tests[0];
  return make(Op::logical_or, either(tests.first(tests.size() / 2)),
              either(tests.subspan(tests.size() / 2)));
}

Expr linear_member(const Expr& item, const Expr& list, const Expr& whole) {
  const auto between = [&](Expr first, Expr last) {
    return make(Op::logical_and, make(Op::less_equal, std::move(first), item),
                make(Op::less_equal, item, std::move(last)));
  };
  if (list.op == Op::range) return between(linearised(list.args[0]), linearised(list.args[1]));
  if (list.op != Op::list) not_linear(whole);
  std::vector<Expr> tests;
  for (std::size_t i = 0; i < list.args.size(); ++i) {
    const Expr& first = list.args[i];
    while (i + 1 < list.args.size() && list.args[i].op == Op::constant &&
           list.args[i + 1].op == Op::constant &&
           Integer(list.args[i + 1].value) - list.args[i].value == 1)
      ++i;
    tests.push_back(first.op == Op::range     ? linear_member(item, first, whole)
                    : &first != &list.args[i] ? between(first, list.args[i])
                                              : make(Op::equal, item, linearised(first)));
  }
  return either(tests);
}

Expr linear_index(const Expr& expr) {
  std::vector<Expr> items;
  for (const Expr& item : expr.args[0].args) items.push_back(linearised(item));
  const Expr place = linearised(expr.args[1]);
  if (items.empty()) return number(0);
  if (place.op == Op::modulo) return pick(items, place, 0);
  return make(Op::choose, make(Op::less, place, number(0)), pick(items, place, -std::ssize(items)),
              pick(items, place, 0));
}

// The bits that two numbers share give all three operators: a | b is a + b - (a & b).
std::optional<Expr> linear_bits(Op op, Expr a, Expr b) {
  if (b.op != Op::constant && (a.op == Op::constant || !small_bound(b))) std::swap(a, b);
  const std::optional<std::int64_t> bound = b.op == Op::constant ? b.value : small_bound(b);
  if (!bound || *bound < 0) return std::nullopt;
  const auto bit = [](const Expr& whole, std::int64_t power) {
    return make(Op::less_equal, number(power),
                make(Op::modulo, whole, linear_constant(2 * Integer(power))));
  };
  const auto mask = static_cast<std::uint64_t>(*bound);
  Expr shared = number(0);
  Expr differing = number(0);
  for (unsigned i = 0; (mask >> i) != 0; ++i) {
    const std::int64_t power = std::int64_t{1} << i;
    if (b.op == Op::constant && (b.value & power) == 0) continue;
    const Expr both =
        b.op == Op::constant ? bit(a, power) : make(Op::logical_and, bit(a, power), bit(b, power));
    shared = make(Op::add, std::move(shared), make(Op::choose, both, number(power), number(0)));
    differing = make(
        Op::add, std::move(differing),
        make(Op::choose, make(Op::equal, bit(a, power), bit(b, power)), number(0), number(power)));
  }
  if (b.op == Op::constant && std::has_single_bit(mask + 1))
    shared = make(Op::modulo, a, linear_constant(Integer(mask) + 1));
  if (op == Op::bit_and) return shared;
  // This form keeps a bound, so that several small numbers can be xored in turn.
  if (const auto other = small_bound(a);
      op == Op::bit_xor && b.op != Op::constant && other &&
      std::bit_width(static_cast<std::uint64_t>(*other)) <= std::bit_width(mask))
    return differing;
  return make(Op::subtract, make(Op::add, std::move(a), std::move(b)),
              make(Op::multiply, std::move(shared), number(op == Op::bit_or ? 1 : 2)));
}

std::optional<Integer> exact_value(const Expr& expr, std::span<const Expr> args) {
  const std::optional<Integer> a = constant_in(args[0]);
  const std::optional<Integer> b = constant_in(args.back());
  if (!a || !b || (expr.op > Op::not_equal && expr.op != Op::call)) return std::nullopt;
  const std::optional<rules::Wide> result = expr.op == Op::call
                                                ? rules::apply_wide(expr.name, {*a}, {*b})
                                                : rules::apply_wide(expr.op, {*a}, {*b});
  return result && !result->beyond ? std::optional(result->value) : std::nullopt;
}

std::optional<Expr> by_constant(Op op, Expr a, const Integer& b) {
  constexpr std::int64_t longest_shift = 4096;
  if (op == Op::multiply) return make(op, std::move(a), linear_constant(b));
  if (op == Op::shift_left || op == Op::shift_right) {
    if (b < 0 || b > longest_shift) return std::nullopt;
    return by_constant(op == Op::shift_left ? Op::multiply : Op::divide, std::move(a),
                       Integer(1) << b.clamped());
  }
  if (op == Op::power) return b == 1 ? std::optional(std::move(a)) : std::nullopt;
  if (b >= 0) return b == 0 ? number(0) : make(op, std::move(a), linear_constant(b));
  Expr mirrored = make(op, make(Op::subtract, number(0), std::move(a)), linear_constant(0 - b));
  return op == Op::divide ? mirrored : make(Op::subtract, number(0), std::move(mirrored));
}

std::optional<Expr> linear_step(const Expr& expr, std::vector<Expr> args) {
  if (const std::optional<Integer> value = exact_value(expr, args)) return linear_constant(*value);
  const Op op = expr.op;
  if (op == Op::negate || op == Op::invert)
    return make(Op::subtract, number(op == Op::negate ? 0 : -1), std::move(args[0]));
  if (op == Op::call) {
    if (expr.name == "abs") args.push_back(make(Op::subtract, number(0), args[0]));
    if (expr.name != "abs" && expr.name != "min" && expr.name != "max") return std::nullopt;
    const std::size_t first = expr.name == "min" ? 0 : 1;
    return make(Op::choose, make(Op::less, args[0], args[1]), args[first], args[1 - first]);
  }
  if (op >= Op::bit_and && op <= Op::bit_xor) return linear_bits(op, args[0], args[1]);
  if (op < Op::multiply || op > Op::shift_right) return make(op, std::move(args));
  if (op == Op::multiply && !constant_in(args[1]) && (constant_in(args[0]) || small_bound(args[0])))
    std::swap(args[0], args[1]);
  if (const std::optional<Integer> b = constant_in(args[1])) return by_constant(op, args[0], *b);
  // A test or a remainder has few values, and the operator is linear for each of them.
  constexpr std::int64_t most_cases = 64;
  const bool natural = is_test(args[1]) || args[1].op == Op::modulo;
  const std::optional<std::int64_t> bound = natural ? small_bound(args[1]) : std::nullopt;
  if (!bound || *bound >= most_cases) return std::nullopt;
  std::vector<Expr> cases;
  for (std::int64_t value = 0; value <= *bound; ++value) {
    std::optional<Expr> each = linear_step(expr, {args[0], number(value)});
    if (!each) return std::nullopt;
    cases.push_back(std::move(*each));
  }
  return pick(cases, args[1], 0);
}

}  // namespace

std::optional<Integer> constant_in(const Expr& linear) {
  if (linear.op == Op::constant) return linear.value;
  if (linear.op != Op::text) return std::nullopt;
  return linear.value * Integer::parse(linear.name);
}

Expr linear_constant(const Integer& value) {
  if (const std::optional<std::int64_t> small = value.to_int64()) return number(*small);
  const int sign = value < 0 ? -1 : 1;
  return {.op = Op::text, .value = sign, .name = (sign * value).to_string()};
}

Expr linearised(const Expr& expr) {
  if (expr.op == Op::constant || expr.op == Op::variable) return expr;
  std::optional<Expr> result;
  if (expr.op == Op::member) {
    result = linear_member(linearised(expr.args[0]), expr.args[1], expr);
  } else if (expr.op == Op::index) {
    if (rules::is_spelled_out(expr.args[0])) result = linear_index(expr);
  } else if (expr.op <= Op::call) {
    std::vector<Expr> args;
    for (const Expr& arg : expr.args) args.push_back(linearised(arg));
    result = linear_step(expr, std::move(args));
  }
  if (!result) not_linear(expr);
  if (result->size > most_linear_terms) throw OutOfReach(tr("the rule has too many cases"));
  return std::move(*result);
}

}  // namespace grundy::proof
