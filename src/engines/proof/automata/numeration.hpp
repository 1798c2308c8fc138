// Ways to write a number in digits, in which a finite automaton can add.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/budget.hpp"

namespace grundy::proof {

using Digits = std::vector<std::uint8_t>;

/// The places are worth U(0) = 1, U(1) = `radix()` and U(n + 2) = a U(n + 1) + b U(n), where
/// a >= b. A number is written greedily, so a digit `a` is followed by one below `b`.
///
/// With b = 0 this is base a, and a = b = 1 is Zeckendorf's form. With b = 1 it is Ostrowski's
/// system for the continued fraction [a; a, a, ...], and the others are Fraenkel's.
struct Numeration {
  static constexpr std::uint32_t largest_a = 36;

  std::uint32_t a = 2;
  std::uint32_t b = 0;

  static constexpr Numeration base(std::uint32_t k) { return {.a = k, .b = 0}; }
  static constexpr Numeration zeckendorf() { return {.a = 1, .b = 1}; }
  friend bool operator==(const Numeration&, const Numeration&) = default;

  [[nodiscard]] bool is_sound() const { return a >= b && a <= largest_a && radix() >= 2; }
  /// How many digits there are.
  [[nodiscard]] std::uint32_t radix() const { return b == 0 ? a : a + 1; }
  [[nodiscard]] bool may_follow(std::uint32_t digit, std::uint32_t next) const {
    return digit != a || next < b;
  }
  [[nodiscard]] Integer place_value(std::size_t place) const;
  /// The most significant comes first, and 0 has none.
  [[nodiscard]] Digits digits(Integer number, Budget& budget) const;
  [[nodiscard]] Integer value(std::span<const std::uint8_t> digits, Budget& budget) const;
  /// Such as "base 2".
  [[nodiscard]] Message name() const;
};

}  // namespace grundy::proof
