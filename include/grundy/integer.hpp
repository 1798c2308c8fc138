// Exact whole numbers of any size, in one machine word while they are small.
#pragma once

#include <compare>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

namespace grundy {

/// The most decimal digits that a number read from text may have.
inline constexpr std::size_t max_digits = 200'000;

/// A signed integer of any size. Values in [-2^62, 2^62) allocate nothing; larger ones share
/// immutable storage, so every copy is O(1) and may go to another thread.
class Integer {
  // A compiler stops inlining in a large unit, so what every inner loop needs is inlined by force.
 public:
  constexpr Integer() noexcept = default;

  template <std::integral T>
    requires(sizeof(T) <= sizeof(std::int64_t))
  // NOLINTNEXTLINE(google-explicit-constructor): it stands in for built-in integers.
  [[gnu::always_inline]] Integer(T value) {
    if constexpr (sizeof(T) < sizeof(std::int64_t)) {
      word_ = static_cast<std::int64_t>(value) * 2;
    } else if (value < T{small_limit} &&
               (std::is_unsigned_v<T> || value >= static_cast<T>(-small_limit))) {
      word_ = static_cast<std::int64_t>(value) * 2;
    } else {
      word_ = box(static_cast<std::uint64_t>(value), std::cmp_less(value, 0));
    }
  }

  Integer(const Integer& other) noexcept : word_(other.word_) {
    if (!is_small()) retain();
  }
  Integer(Integer&& other) noexcept : word_(std::exchange(other.word_, 0)) {}
  Integer& operator=(Integer other) noexcept {
    std::swap(word_, other.word_);
    return *this;
  }
  ~Integer() {
    if (!is_small()) release();
  }

  /// Reads a number that is not negative: `42`, `1_000`, `1e18`, `10^100` or `2**64`.
  /// Throws Error for anything else, and past `max_digits`.
  static Integer parse(std::string_view text);
  /// As `parse`, but numbers may be joined by `+`, `-` and `*`, as in `1e9+7`.
  static Integer evaluate(std::string_view text);
  /// The number with these 64-bit digits, least significant first.
  static Integer from_words(const std::vector<std::uint64_t>& words);

  [[nodiscard]] std::string to_string() const;
  /// Nothing when the value is negative or needs more than 64 bits.
  [[nodiscard]] std::optional<std::uint64_t> to_uint64() const {
    if (is_small()) return word_ < 0 ? std::nullopt : std::optional<std::uint64_t>(small());
    return big_to_uint64();
  }
  /// Nothing when the value does not fit.
  [[nodiscard]] std::optional<std::int64_t> to_int64() const {
    return is_small() ? small() : big_to_int64();
  }
  /// The nearest value in 0..2^64-1.
  [[nodiscard]] std::uint64_t clamped() const {
    return is_small() ? static_cast<std::uint64_t>(word_ < 0 ? 0 : small()) : big_clamped();
  }

  /// These three look at the magnitude, and ignore the sign.
  [[nodiscard]] std::size_t bit_length() const;
  [[nodiscard]] std::uint64_t word(std::size_t index) const {
    if (!is_small()) return big_word(index);
    return index == 0 ? static_cast<std::uint64_t>(word_ < 0 ? -small() : small()) : 0;
  }
  [[nodiscard]] bool bit(std::size_t index) const {
    return ((word(index / 64) >> (index % 64)) & 1U) != 0;
  }

  friend Integer operator+(const Integer& a, const Integer& b) {
    return both_small(a, b) ? Integer(a.small() + b.small()) : apply(Op::add, a, b);
  }
  friend Integer operator-(const Integer& a, const Integer& b) {
    return both_small(a, b) ? Integer(a.small() - b.small()) : apply(Op::subtract, a, b);
  }
  friend Integer operator^(const Integer& a, const Integer& b) {
    return both_small(a, b) ? adopt(a.word_ ^ b.word_) : apply(Op::exclusive_or, a, b);
  }
  friend Integer operator*(const Integer& a, const Integer& b) { return apply(Op::multiply, a, b); }
  /// Division rounds towards zero, as in C++. Dividing by zero throws Error.
  friend Integer operator/(const Integer& a, const Integer& b) {
    return both_small(a, b) && b.word_ != 0 ? Integer(a.small() / b.small())
                                            : apply(Op::divide, a, b);
  }
  friend Integer operator%(const Integer& a, const Integer& b) {
    return both_small(a, b) && b.word_ != 0 ? Integer(a.small() % b.small())
                                            : apply(Op::remainder, a, b);
  }
  Integer operator<<(std::size_t bits) const;

  Integer& operator+=(const Integer& other) { return *this = *this + other; }
  Integer& operator-=(const Integer& other) { return *this = *this - other; }
  Integer& operator*=(const Integer& other) { return *this = *this * other; }
  Integer& operator^=(const Integer& other) { return *this = *this ^ other; }
  Integer& operator++() { return *this += 1; }

  [[gnu::always_inline]] friend bool operator==(const Integer& a, const Integer& b) {
    return both_small(a, b) ? a.word_ == b.word_ : compare(a, b) == 0;
  }
  [[gnu::always_inline]] friend std::strong_ordering operator<=>(const Integer& a,
                                                                 const Integer& b) {
    return both_small(a, b) ? a.word_ <=> b.word_ : compare(a, b) <=> 0;
  }

  /// The square root, rounded down. Throws Error for a negative number.
  friend Integer isqrt(const Integer& n);

 private:
  struct Big;
  enum class Op : std::uint8_t { add, subtract, multiply, divide, remainder, exclusive_or };
  static constexpr std::int64_t small_limit = std::int64_t{1} << 62;

  static bool both_small(const Integer& a, const Integer& b) {
    return ((a.word_ | b.word_) & 1) == 0;
  }
  static Integer adopt(std::int64_t word) {
    Integer result;
    result.word_ = word;
    return result;
  }
  static std::int64_t box(std::uint64_t bits, bool negative);
  static Integer apply(Op op, const Integer& a, const Integer& b);
  static int compare(const Integer& a, const Integer& b);

  [[nodiscard]] bool is_small() const { return (word_ & 1) == 0; }
  [[nodiscard]] std::int64_t small() const { return word_ >> 1; }
  [[nodiscard]] std::optional<std::uint64_t> big_to_uint64() const;
  [[nodiscard]] std::optional<std::int64_t> big_to_int64() const;
  [[nodiscard]] std::uint64_t big_clamped() const;
  [[nodiscard]] std::uint64_t big_word(std::size_t index) const;
  void retain() const noexcept;
  void release() const noexcept;

  // Twice a small value, or the address of a Big plus one.
  std::int64_t word_ = 0;
};

Integer isqrt(const Integer& n);

}  // namespace grundy
