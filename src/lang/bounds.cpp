#include "lang/bounds.hpp"

#include <algorithm>
#include <bit>

#include "lang/values.hpp"

namespace grundy::rules {
namespace {

using End = Bounds::End;
constexpr int most_bound_bits = 126;

End farthest_end(const Bounds& a) { return std::max(-a.least, a.most); }

int bits_of_end(End n) {
  const auto high = static_cast<std::uint64_t>(n >> 64);
  return static_cast<int>(high != 0 ? 64 + std::bit_width(high)
                                    : std::bit_width(static_cast<std::uint64_t>(n)));
}

std::optional<Bounds> bounds_between(End least, End most) {
  const Bounds result{.least = least, .most = most};
  if (bits_of_end(farthest_end(result)) > most_bound_bits) return std::nullopt;
  return result;
}

// For an operator that is monotone in each operand.
template <class Operation>
Bounds at_corners(const Bounds& a, const Bounds& b, Operation operation) {
  const auto [least, most] = std::minmax({operation(a.least, b.least), operation(a.least, b.most),
                                          operation(a.most, b.least), operation(a.most, b.most)});
  return {.least = least, .most = most};
}

std::optional<Bounds> product_bounds(const Bounds& a, const Bounds& b) {
  if (bits_of_end(farthest_end(a)) + bits_of_end(farthest_end(b)) > most_bound_bits)
    return std::nullopt;
  return at_corners(a, b, [](End x, End y) { return x * y; });
}

std::optional<Bounds> power_bounds(const Bounds& a, const Bounds& b) {
  if (b.least < 0 || b.most > most_bound_bits) return std::nullopt;
  const Bounds base{.least = 1, .most = std::max<End>(1, farthest_end(a))};
  std::optional<Bounds> result = Bounds{.least = 1, .most = 1};
  for (End i = 0; result && i < b.most; ++i) result = product_bounds(*result, base);
  if (result && a.least < 1) result->least = a.least == 0 ? 0 : -result->most;
  return result;
}

std::optional<Bounds> bitwise_bounds(Op op, const Bounds& a, const Bounds& b) {
  if (op == Op::bit_and && (a.least >= 0 || b.least >= 0)) {
    return Bounds{.least = 0,
                  .most = std::min(a.least >= 0 ? a.most : b.most, b.least >= 0 ? b.most : a.most)};
  }
  const Bounds both = a.hull(b);
  const End ones = (End{1} << bits_of_end(std::max(~both.least, both.most))) - 1;
  return bounds_between(both.least >= 0 ? 0 : ~ones, ones);
}

std::optional<Bounds> list_function_bounds(std::string_view name, const Bounds& n) {
  if (!n.fits()) return std::nullopt;
  const End most = std::max<End>(1, n.most);
  if (name == "bits") return Bounds{.least = 0, .most = bits_of_end(most) - 1};
  if (name == "digits") return Bounds{.least = 0, .most = 9};
  if (name == "divisors" || name == "subsets" || name == "primes" || name == "squares" ||
      name == "fibonaccis")
    return Bounds{.least = 1, .most = most};
  return std::nullopt;
}

}  // namespace

std::ptrdiff_t known_length(const Expr& list) {
  // Finding the bounds of a longer one, again and again, would take too long.
  constexpr std::ptrdiff_t longest = 1000;
  if (list.type != Type::numbers()) return 0;
  if (is_spelled_out(list)) return std::ssize(list.args);
  const std::ptrdiff_t length = list.op == Op::data ? std::ssize(items_of(list.value)) : 0;
  return length <= longest ? length : 0;
}

std::optional<Bounds> bounds_of(Op op, const Bounds& a, const Bounds& b) {
  const bool may_be_zero = b.least <= 0 && b.most >= 0;
  switch (op) {
    case Op::negate:
      return Bounds{.least = -a.most, .most = -a.least};
    case Op::invert:
      return bounds_between(~a.most, ~a.least);
    case Op::add:
      return bounds_between(a.least + b.least, a.most + b.most);
    case Op::subtract:
      return bounds_between(a.least - b.most, a.most - b.least);
    case Op::multiply:
      return product_bounds(a, b);
    case Op::divide:
      if (may_be_zero) return std::nullopt;
      return at_corners(
          a, b, [](End x, End y) { return (x / y) - (x % y != 0 && (x < 0) != (y < 0) ? 1 : 0); });
    case Op::modulo:
      if (may_be_zero) return std::nullopt;
      if (b.least < 0) return Bounds{.least = b.least + 1, .most = 0};
      return Bounds{.least = 0, .most = a.least >= 0 ? std::min(a.most, b.most - 1) : b.most - 1};
    case Op::power:
      return power_bounds(a, b);
    case Op::shift_left:
      if (b.least < 0 || b.most >= most_bound_bits) return std::nullopt;
      return product_bounds(a, {.least = End{1} << b.least, .most = End{1} << b.most});
    case Op::shift_right:
      if (b.least < 0 || !b.fits()) return std::nullopt;
      return at_corners(a, b, [](End x, End y) { return x >> std::min<End>(y, most_bound_bits); });
    case Op::bit_and:
    case Op::bit_or:
    case Op::bit_xor:
      return bitwise_bounds(op, a, b);
    case Op::logical_not:
    case Op::less:
    case Op::less_equal:
    case Op::equal:
    case Op::not_equal:
      return Bounds{.least = 0, .most = 1};
    case Op::logical_and:
      return b.hull({.least = 0, .most = 0});
    case Op::logical_or:
      return a.hull(b);
    default:
      return std::nullopt;
  }
}

std::optional<Bounds> bounds_of(std::string_view function, const Bounds& a, const Bounds& b) {
  if (function == "min")
    return Bounds{.least = std::min(a.least, b.least), .most = std::min(a.most, b.most)};
  if (function == "max")
    return Bounds{.least = std::max(a.least, b.least), .most = std::max(a.most, b.most)};
  if (function == "abs") return Bounds{.least = 0, .most = farthest_end(a)};
  if (!a.fits() || !b.fits()) return std::nullopt;
  const int bits = bits_of_end(farthest_end(a));
  if (function == "gcd") return Bounds{.least = 0, .most = farthest_end(a.hull(b))};
  if (function == "popcount" || function == "bit_length" || (function == "ctz" && a.least > 0))
    return Bounds{.least = 0, .most = bits};
  if (function == "isqrt" && a.least >= 0)
    return Bounds{.least = 0, .most = End{1} << ((bits + 1) / 2)};
  if (function == "is_prime" || function == "is_square" || function == "is_fibonacci")
    return Bounds{.least = 0, .most = 1};
  return std::nullopt;
}

std::optional<Bounds> bounds_of(const Expr& expr, std::span<const Bounds> slots) {
  if (expr.op == Op::constant) return Bounds{.least = expr.value, .most = expr.value};
  if (expr.op == Op::variable) return slots[static_cast<std::size_t>(expr.value)];
  if (expr.op == Op::data && known_length(expr) > 0) {
    const auto [least, most] = std::ranges::minmax(items_of(expr.value));
    return Bounds{.least = least, .most = most};
  }
  std::optional<Bounds> first;
  std::optional<Bounds> last;
  std::optional<Bounds> later;  // Of all but the first.
  for (const Expr& arg : expr.args) {
    last = bounds_of(arg, slots);
    if (!last) return std::nullopt;
    if (first) later = last->hull(later.value_or(*last));
    first = first.value_or(*last);
  }
  if (!first || !last) return std::nullopt;
  switch (expr.op) {
    case Op::choose:
      return later;
    case Op::call:
      return bounds_of(expr.name, *first, *last);
    case Op::member:
      return Bounds{.least = 0, .most = 1};
    case Op::index:
      if (last->least < 0 || last->most >= known_length(expr.args[0])) return std::nullopt;
      return first;
    case Op::range:
      return Bounds{.least = first->least, .most = std::max(first->least, last->most)};
    case Op::list:
      return first->hull(later.value_or(*first));
    case Op::list_call:
      return list_function_bounds(expr.name, *first);
    default:
      return bounds_of(expr.op, *first, *last);
  }
}

}  // namespace grundy::rules
