#include "lang/functions.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>

#include "base/sequences.hpp"

namespace grundy::rules {
namespace {

using Int = std::int64_t;
using Word = std::uint64_t;

Word magnitude(Int n) { return n < 0 ? 0 - static_cast<Word>(n) : static_cast<Word>(n); }
Checked fitted(Word n) { return n <= INT64_MAX ? Checked(static_cast<Int>(n)) : std::nullopt; }

Checked power(Int base, Int exponent) {
  if (exponent < 0) return std::nullopt;
  Int result = 1;
  for (; exponent > 0; exponent /= 2) {
    if (exponent % 2 == 1 && __builtin_mul_overflow(result, base, &result)) return std::nullopt;
    if (exponent > 1 && __builtin_mul_overflow(base, base, &base)) return std::nullopt;
  }
  return result;
}

Checked square_root(Int n, Int /*unused*/) {
  if (n < 0) return std::nullopt;
  Word root = Word{1} << ((std::bit_width(static_cast<Word>(n)) + 1) / 2);
  while (root * root > static_cast<Word>(n) || root >> 32U != 0)
    root = (root + (static_cast<Word>(n) / root)) / 2;
  return static_cast<Int>(root);
}

Checked is_prime_number(Int n, Int /*unused*/) {
  return n > 0 && is_prime(static_cast<Word>(n)) ? 1 : 0;
}

Checked zeckendorf_least(Int n, Int /*unused*/) {
  if (n < 0) return std::nullopt;
  auto rest = static_cast<Word>(n);
  Word term = 1;
  Word next = 2;
  while (next <= rest) next += std::exchange(term, next);
  for (; rest > 0 && rest != term; term = std::exchange(next, term) - term) {
    if (term < rest) rest -= term;
  }
  return static_cast<Int>(rest);
}

// Not translated: the text is code.
constexpr std::array function_table{
    Function{"min", 2, [](Int a, Int b) -> Checked { return std::min(a, b); },
             "return a < b ? a : b;", ""},
    Function{"max", 2, [](Int a, Int b) -> Checked { return std::max(a, b); },
             "return a < b ? b : a;", ""},
    Function{"abs", 1, [](Int a, Int) { return fitted(magnitude(a)); }, "return a < 0 ? -a : a;",
             ""},
    Function{"gcd", 2, [](Int a, Int b) { return fitted(std::gcd(magnitude(a), magnitude(b))); },
             "while (b != 0) { Int r = a % b; a = b; b = r; } return a < 0 ? -a : a;",
             "math.gcd(a, b)"},
    Function{"isqrt", 1, square_root,
             "Int x = a; while (x > 0 && x > a / x) x = x / 2 + (a / x + x % 2) / 2; return x;",
             "math.isqrt(a)"},
    Function{"popcount", 1, [](Int a, Int) -> Checked { return std::popcount(magnitude(a)); },
             "Int count = 0; for (; a != 0; a /= 2) count += a % 2 != 0; return count;",
             "bin(a).count(\"1\")"},
    Function{
        "ctz", 1,
        [](Int a, Int) { return a == 0 ? std::nullopt : Checked(std::countr_zero(magnitude(a))); },
        "Int count = 0; for (; a != 0 && a % 2 == 0; a /= 2) ++count; return count;",
        "(a & -a).bit_length() - 1"},
    Function{"bit_length", 1, [](Int a, Int) -> Checked { return std::bit_width(magnitude(a)); },
             "Int count = 0; for (; a != 0; a /= 2) ++count; return count;", "int(a).bit_length()"},
    Function{
        "is_prime", 1, is_prime_number,
        "const int bases[] = {2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37}; if (a < 2) return 0; "
        "for (int p : bases) if (a % p == 0) return a == p; "
        "for (int p : bases) { Int d = a - 1; while (d % 2 == 0) d /= 2; __int128 x = 1, y = p; "
        "for (Int e = d; e > 0; e /= 2, y = y * y % a) if (e % 2 == 1) x = x * y % a; "
        "if (x == 1) continue; "
        "for (; 2 * d < a - 1 && x != a - 1; d *= 2) x = x * x % a; "
        "if (x != a - 1) return 0; } return 1;",
        "\n    bases = (2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37)"
        "\n    if a < 2 or any(a % p == 0 for p in bases):\n        return a in bases"
        "\n    if a >= 2**64:\n        return all(a % d for d in range(2, math.isqrt(a) + 1))"
        "\n    s = ((a - 1) & (1 - a)).bit_length() - 1"
        "\n    return all(pow(p, a >> s, a) == 1 or any(pow(p, a >> s << i, a) == a - 1 for i in "
        "range(s)) for p in bases)"},
    Function{
        "is_square", 1,
        [](Int a, Int) -> Checked { return a >= 0 && power(square_root(a, 0).value(), 2) == a; },
        "Int x = a; while (x > 0 && x > a / x) x = x / 2 + (a / x + x % 2) / 2; return a >= 0 && x "
        "* x == a;",
        "a >= 0 and math.isqrt(a) ** 2 == a"},
    Function{"is_fibonacci", 1, [](Int a, Int) -> Checked { return zeckendorf_least(a, 0) == a; },
             "__int128 x = 0, y = 1; while (x < a) { y += x; x = y - x; } return x == a;",
             "a >= 0 and any(s >= 0 and math.isqrt(s) ** 2 == s for s in (5 * a * a + 4, 5 * a * a "
             "- 4))"},
    Function{
        "floor_phi", 1,
        [](Int a, Int) {
          return (a >= 0 ? floor_phi(a) : -1 - floor_phi(0 - Integer(a))).to_int64();
        },
        "__int128 m = a < 0 ? -a : a, x = 0; for (__int128 bit = 1LL << 62; bit > 0; bit /= 2) "
        "if ((x + bit) * (x + bit + m) <= m * m) x += bit; "
        "return (Int)(a >= 0 ? m + x : -1 - m - x);",
        "(a + math.isqrt(5 * a * a) * (1 if a >= 0 else -1) - (a < 0)) // 2"},
    Function{"zeckendorf_least", 1, zeckendorf_least,
             "__int128 x = 1, y = 2; while (y <= a) { y += x; x = y - x; } "
             "while (a > 0 && a != x) { if (x < a) a -= (Int)x; x = y - x; y -= x; } return a;",
             "\n    x, y = 1, 2\n    while y <= a:\n        x, y = y, x + y\n    while a > 0 and a "
             "!= x:\n"
             "        a, x, y = a - x * (x < a), y - x, x\n    return a"},
};

void list_divisors(Int n, const NumberSink& sink, const Charge& charge) {
  std::vector<Int> large;
  for (Int d = 1; d <= n / d; ++d) {
    if (d % 256 == 0) charge(2048);
    if (n % d != 0) continue;
    if (!sink(d)) return;
    if (d != n / d) large.push_back(n / d);
  }
  while (!large.empty() && sink(large.back())) large.pop_back();
}

template <void (*list)(const AmountSink&)>
void list_up_to(Int n, const NumberSink& sink, const Charge& /*charge*/) {
  list([&](const Integer& amount) { return amount <= n && sink(amount.to_int64().value()); });
}

void list_bits(Int n, const NumberSink& sink, const Charge& /*charge*/) {
  for (; n > 0 && sink(std::countr_zero(static_cast<Word>(n))); n &= n - 1) {
  }
}

void list_subsets(Int n, const NumberSink& sink, const Charge& /*charge*/) {
  for (Int subset = 0; n > 0 && subset != n;) {
    subset = (subset - n) & n;
    if (!sink(subset)) return;
  }
}

void list_digits(Int n, const NumberSink& sink, const Charge& /*charge*/) {
  Int present = 0;
  for (; n > 0; n /= 10) present |= Int{1} << (n % 10);
  list_bits(present, sink, {});
}

constexpr std::array list_table{
    ListFunction{"divisors", list_divisors},
    ListFunction{"primes", list_up_to<list_primes>, "primes"},
    ListFunction{"squares", list_up_to<list_squares>, "squares"},
    ListFunction{"fibonaccis", list_up_to<list_fibonacci>, "fibonacci"},
    ListFunction{"bits", list_bits},
    ListFunction{"subsets", list_subsets},
    ListFunction{"digits", list_digits},
};

}  // namespace

Checked apply(Op op, Int a, Int b) {
  Int result = 0;
  switch (op) {
    case Op::negate:
      return a == INT64_MIN ? std::nullopt : Checked(-a);
    case Op::invert:
      return ~a;
    case Op::logical_not:
      return a == 0;
    case Op::add:
      return __builtin_add_overflow(a, b, &result) ? std::nullopt : Checked(result);
    case Op::subtract:
      return __builtin_sub_overflow(a, b, &result) ? std::nullopt : Checked(result);
    case Op::multiply:
      return __builtin_mul_overflow(a, b, &result) ? std::nullopt : Checked(result);
    case Op::divide:
      if (b == 0 || (b == -1 && a == INT64_MIN)) return std::nullopt;
      return (a / b) - (a % b != 0 && (a < 0) != (b < 0) ? 1 : 0);
    case Op::modulo:
      if (b == 0 || b == -1) return b == 0 ? std::nullopt : Checked(0);
      return (a % b) + (a % b != 0 && (a < 0) != (b < 0) ? b : 0);
    case Op::power:
      return power(a, b);
    case Op::shift_left:
      if (b < 0 || (a != 0 && (b > 63 || (a << b) >> b != a))) return std::nullopt;
      return a == 0 ? 0 : a << b;
    case Op::shift_right:
      return b < 0 ? std::nullopt : Checked(a >> std::min<Int>(b, 63));
    case Op::bit_and:
      return a & b;
    case Op::bit_or:
      return a | b;
    case Op::bit_xor:
      return a ^ b;
    case Op::less:
      return a < b;
    case Op::less_equal:
      return a <= b;
    case Op::equal:
      return a == b;
    default:
      return a != b;
  }
}

std::span<const Function> functions() { return function_table; }
std::span<const ListFunction> list_functions() { return list_table; }

}  // namespace grundy::rules
