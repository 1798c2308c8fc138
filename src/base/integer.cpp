// The only file that sees the big-integer library, which is slow to compile.
#include "grundy/integer.hpp"

#include <atomic>
#include <bit>
#include <boost/multiprecision/cpp_int.hpp>
#include <map>
#include <memory>
#include <mutex>

#include "base/budget.hpp"
#include "base/text.hpp"
#include "grundy/error.hpp"

namespace grundy {
namespace {

namespace mp = boost::multiprecision;
using Value = mp::number<mp::cpp_int_backend<>, mp::et_off>;

// Arithmetic on long numbers is slow enough that the loop around it must look at the clock sooner
// than its own count of work would have it.
void note_long_work(std::uint64_t words, std::uint64_t passes = 1) {
  constexpr std::uint64_t least_noted = 16;
  if (words >= least_noted) Budget::current().hasten(words * passes);
}

// The library multiplies long numbers quickly, but divides and prints them in quadratic time: half
// a second at the longest, in which no limit can be checked. So these three halve their problem
// until multiplying does most of the work. They recurse only log(bits) deep.
// NOLINTBEGIN(misc-no-recursion)
// Below this length the library's own methods are quick enough. It is a rough choice.
constexpr std::size_t least_bits_halved = 4096;

std::size_t bits_in(const Value& value) { return value == 0 ? 0 : mp::msb(value) + 1; }

struct Division {
  Value quotient;
  Value remainder;
};

// Of numbers that are not negative.
Division divide_long(const Value& a, const Value& b) {
  constexpr std::size_t guard_bits = 32;
  const std::size_t width = bits_in(b);
  const std::size_t excess = std::max(bits_in(a), width) - width;
  Division result;
  if (std::min(width, excess) < least_bits_halved) {
    mp::divide_qr(a, b, result.quotient, result.remainder);
  } else if (width > excess + (2 * guard_bits)) {
    // The top of the divisor gives the quotient, or one too many.
    const std::size_t dropped = width - excess - guard_bits;
    result.quotient = divide_long(a >> dropped, b >> dropped).quotient;
    for (result.remainder = a - (result.quotient * b); result.remainder < 0; --result.quotient)
      result.remainder += b;
  } else {
    const std::size_t half = excess / 2;
    const Value top = a >> half;
    const Division high = divide_long(top, b);
    result = divide_long(a - ((top - high.remainder) << half), b);
    result.quotient += high.quotient << half;
  }
  return result;
}

// Pads with zeros to `count` digits, which must be enough.
void append_long_digits(const Value& value, std::size_t count, std::map<std::size_t, Value>& powers,
                        std::string& text) {
  if (count < least_bits_halved / 2) {
    const std::string digits = value.str();
    text.append(count - digits.size(), '0') += digits;
    return;
  }
  const std::size_t low = count / 2;
  Value& power = powers[low];
  if (power == 0) power = mp::pow(Value(5), static_cast<unsigned>(low)) << low;
  const Division halves = divide_long(value, power);
  append_long_digits(halves.quotient, count - low, powers, text);
  append_long_digits(halves.remainder, low, powers, text);
}

// One step of Newton's method doubles the bits that are right.
Value long_root(const Value& value) {
  if (bits_in(value) < 4 * least_bits_halved) return mp::sqrt(value);
  const std::size_t quarter = bits_in(value) / 4;
  Value root = (long_root(value >> (2 * quarter)) + 1) << quarter;
  root = (root + divide_long(value, root).quotient) >> 1;
  while (root * root > value) --root;
  return root;
}
// NOLINTEND(misc-no-recursion)

// Takes off the zeros at the end of a round number, such as 3 * 10^100000, and returns how many.
// Each decimal zero is a binary one too, so the binary ones say which power of ten to try.
std::size_t strip_zeros(Value& value) {
  constexpr std::size_t spare_twos = 64;  // Those that the leading digits may hold.
  const std::size_t twos = mp::lsb(value);
  if (twos < least_bits_halved || 3 * twos > bits_in(value)) return 0;
  const std::size_t zeros = twos - spare_twos;
  Division split = divide_long(value >> zeros, mp::pow(Value(5), static_cast<unsigned>(zeros)));
  if (split.remainder != 0) return 0;
  value = std::move(split.quotient);
  return zeros;
}

std::string long_digits(const Value& value) {
  Value rest = mp::abs(value);
  const std::size_t zeros = strip_zeros(rest);
  std::map<std::size_t, Value> powers;
  std::string text;
  append_long_digits(rest, 1 + (bits_in(rest) * 31 / 100), powers, text);
  return (value < 0 ? "-" : "") + text.append(zeros, '0').substr(text.find_first_not_of('0'));
}

}  // namespace

struct Integer::Big {
  Value value;
  mutable std::atomic<std::size_t> owners{1};
  // Printing a long number is slow, and every move of an answer repeats it.
  mutable std::unique_ptr<std::string> digits = nullptr;
  mutable std::once_flag printed = {};

  static const Big& of(const Integer& n) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the word is a tagged pointer.
    return *reinterpret_cast<const Big*>(static_cast<std::uintptr_t>(n.word_ - 1));
  }

  // Spares the copy of a big operand; a small one is widened into `spare`.
  static const Value& view(const Integer& n, Value& spare) {
    if (!n.is_small()) return of(n).value;
    spare = n.small();
    return spare;
  }

  static std::int64_t word_for(Value value) {
    if (value >= -small_limit && value < small_limit) return value.convert_to<std::int64_t>() * 2;
    note_long_work(value.backend().size());
    const Big* big = new Big{.value = std::move(value)};
    return static_cast<std::int64_t>(reinterpret_cast<std::uintptr_t>(big)) + 1;
  }

  static Integer make(Value value) { return adopt(word_for(std::move(value))); }
};

std::int64_t Integer::box(std::uint64_t bits, bool negative) {
  return Big::word_for(negative ? Value(static_cast<std::int64_t>(bits)) : Value(bits));
}

void Integer::retain() const noexcept {
  Big::of(*this).owners.fetch_add(1, std::memory_order_relaxed);
}

void Integer::release() const noexcept {
  const Big& big = Big::of(*this);
  if (big.owners.fetch_sub(1, std::memory_order_acq_rel) == 1) delete &big;
}

Integer Integer::apply(Op op, const Integer& a, const Integer& b) {
  std::int64_t product = 0;
  if (op == Op::multiply && both_small(a, b) &&
      !__builtin_mul_overflow(a.small(), b.small(), &product)) {
    return product;
  }
  if ((op == Op::divide || op == Op::remainder) && b.word_ == 0)
    throw Error(tr("division by zero"));
  Value spare_a;
  Value spare_b;
  const Value& x = Big::view(a, spare_a);
  const Value& y = Big::view(b, spare_b);
  const bool quadratic = op == Op::multiply || op == Op::divide || op == Op::remainder;
  const auto [shorter, longer] = std::minmax<std::size_t>({x.backend().size(), y.backend().size()});
  note_long_work(longer, quadratic ? shorter : 1);
  const bool halved = shorter > least_bits_halved / 64 && x > 0 && y > 0;
  switch (op) {
    case Op::add:
      return Big::make(x + y);
    case Op::subtract:
      return Big::make(x - y);
    case Op::multiply:
      return Big::make(x * y);
    case Op::divide:
      return Big::make(halved ? divide_long(x, y).quotient : x / y);
    case Op::remainder:
      return Big::make(halved ? divide_long(x, y).remainder : x % y);
    case Op::exclusive_or:
      break;
  }
  return Big::make(x ^ y);
}

int Integer::compare(const Integer& a, const Integer& b) {
  if (a.is_small()) return -Big::of(b).value.sign();
  if (b.is_small()) return Big::of(a).value.sign();
  return Big::of(a).value.compare(Big::of(b).value);
}

Integer Integer::operator<<(std::size_t bits) const {
  Value spare;
  return Big::make(Big::view(*this, spare) << bits);
}

Integer Integer::from_words(const std::vector<std::uint64_t>& words) {
  if (words.size() <= 1) return words.empty() ? 0 : words[0];
  Value value;
  mp::import_bits(value, words.begin(), words.end(), 64, /*msv_first=*/false);
  return Big::make(std::move(value));
}

std::string Integer::to_string() const {
  constexpr std::size_t least_bits_kept = 4096;
  if (is_small()) return std::to_string(small());
  const Big& big = Big::of(*this);
  note_long_work(big.value.backend().size(), big.value.backend().size());
  if (bit_length() < least_bits_kept) return big.value.str();
  std::call_once(big.printed,
                 [&big] { big.digits = std::make_unique<std::string>(long_digits(big.value)); });
  return *big.digits;
}

std::optional<std::uint64_t> Integer::big_to_uint64() const {
  if (*this < 0 || bit_length() > 64) return std::nullopt;
  return big_word(0);
}

std::uint64_t Integer::big_clamped() const {
  return big_to_uint64().value_or(*this < 0 ? 0 : UINT64_MAX);
}

std::optional<std::int64_t> Integer::big_to_int64() const {
  if (*this < INT64_MIN || *this > INT64_MAX) return std::nullopt;
  return Big::of(*this).value.convert_to<std::int64_t>();
}

std::uint64_t Integer::big_word(std::size_t index) const {
  // Limbs have 32 bits on some targets.
  constexpr std::size_t limbs_per_word = sizeof(std::uint64_t) / sizeof(mp::limb_type);
  const auto& backend = Big::of(*this).value.backend();
  std::uint64_t word = 0;
  for (std::size_t i = 0; i < limbs_per_word; ++i) {
    const std::size_t limb = (index * limbs_per_word) + i;
    if (limb < backend.size()) word |= std::uint64_t{backend.limbs()[limb]} << (32 * i);
  }
  return word;
}

std::size_t Integer::bit_length() const {
  if (is_small()) return static_cast<std::size_t>(std::bit_width(word(0)));
  const auto& backend = Big::of(*this).value.backend();
  const std::size_t top = backend.size() - 1;
  return (top * 8 * sizeof(mp::limb_type)) +
         static_cast<std::size_t>(std::bit_width(backend.limbs()[top]));
}

Integer isqrt(const Integer& n) {
  if (n < 0) throw Error(tr("the square root of {} is not a whole number", n));
  note_long_work(n.bit_length() / 64, n.bit_length());
  Value spare;
  return Integer::Big::make(long_root(Integer::Big::view(n, spare)));
}

}  // namespace grundy
