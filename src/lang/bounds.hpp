// Interval arithmetic: bounds on an expression, from bounds on its variables.
//
// Bounds also promise that the expression has a value, so there are none for a division whose
// divisor may be 0. An expression that has bounds is called total. The only fault that it can have
// is that its final value does not fit 64 bits.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "lang/syntax.hpp"

namespace grundy::rules {

struct Bounds {
  using End = __int128;
  End least = INT64_MIN;
  End most = INT64_MAX;

  [[nodiscard]] bool fits() const { return least >= INT64_MIN && most <= INT64_MAX; }
  /// The narrowest bounds that hold both.
  [[nodiscard]] Bounds hull(const Bounds& other) const {
    return {.least = least < other.least ? least : other.least,
            .most = most > other.most ? most : other.most};
  }
};

/// For any operator from `negate` to `logical_or`, or a function. Those of one number ignore `b`.
/// Nothing if the result may not exist, or may reach 2^126.
std::optional<Bounds> bounds_of(Op op, const Bounds& a, const Bounds& b);
std::optional<Bounds> bounds_of(std::string_view function, const Bounds& a, const Bounds& b);

/// The length of a list of numbers, where the text shows it, and else 0.
std::ptrdiff_t known_length(const Expr& list);

/// Of a number, or of every item of a list. `slots` bounds the variables.
std::optional<Bounds> bounds_of(const Expr& expr, std::span<const Bounds> slots);

}  // namespace grundy::rules
