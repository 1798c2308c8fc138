// The only file that sees the big-integer library, which is slow to compile.
#include "grundy/integer.hpp"

#include <atomic>
#include <bit>
#include <boost/multiprecision/cpp_int.hpp>
#include <memory>
#include <mutex>

#include "grundy/error.hpp"

namespace grundy {
namespace {

namespace mp = boost::multiprecision;
using Value = mp::number<mp::cpp_int_backend<>, mp::et_off>;

}  // namespace

struct Integer::Big {
  Value value;
  mutable std::atomic<std::size_t> owners{1};
  // Printing a long number takes a tenth of a second, and every move of an answer repeats it.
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
  if ((op == Op::divide || op == Op::remainder) && b.word_ == 0) throw Error("division by zero");
  Value spare_a;
  Value spare_b;
  const Value& x = Big::view(a, spare_a);
  const Value& y = Big::view(b, spare_b);
  switch (op) {
    case Op::add:
      return Big::make(x + y);
    case Op::subtract:
      return Big::make(x - y);
    case Op::multiply:
      return Big::make(x * y);
    case Op::divide:
      return Big::make(x / y);
    case Op::remainder:
      return Big::make(x % y);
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
  if (bit_length() < least_bits_kept) return big.value.str();
  std::call_once(big.printed,
                 [&big] { big.digits = std::make_unique<std::string>(big.value.str()); });
  return *big.digits;
}

std::optional<std::uint64_t> Integer::big_to_uint64() const {
  if (*this < 0 || bit_length() > 64) return std::nullopt;
  return big_word(0);
}

std::optional<std::int64_t> Integer::to_int64() const {
  if (is_small()) return small();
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
  if (n < 0) throw Error("the square root of " + n.to_string() + " is not a whole number");
  Value spare;
  return Integer::Big::make(mp::sqrt(Integer::Big::view(n, spare)));
}

}  // namespace grundy
