// Nimber arithmetic: the field that Conway's nim-sum and nim-product make of the whole numbers.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "grundy/context.hpp"
#include "grundy/error.hpp"
#include "grundy/integer.hpp"

namespace grundy {

/// The most bits in a factor, which is 157,826 digits. Such numbers form a field, so no result is
/// longer. Sums and exponents have no limit.
inline constexpr std::size_t max_nimber_bits = std::size_t{1} << 19;

/// Each throws Error for a negative nimber, and LimitReached past `max_nimber_bits`.
Integer nim_sum(const Integer& a, const Integer& b);
/// O(n^1.59 log n) for n bits.
Integer nim_product(const Integer& a, const Integer& b);
/// Costs about one product. Throws Error for 0.
Integer nim_inverse(const Integer& a);
/// Up to two products for each bit of the exponent, which may be negative; 0 to the power 0 is 1.
/// Throws LimitReached past the default time limit, which `nim_calculate` lets you set.
Integer nim_power(const Integer& base, const Integer& exponent);

/// The product of two machine words, with no allocation.
std::uint64_t nim_product_64(std::uint64_t a, std::uint64_t b) noexcept;

enum class NimberOperation : std::uint8_t { sum, product, inverse, power };

std::string_view to_string(NimberOperation operation);
/// Throws Error for a name that is no operation.
NimberOperation parse_nimber_operation(std::string_view name);
/// Reads words such as `5`, `*5`, `2^64-1` and `@FILE`. Throws Error for bad input.
std::vector<Integer> parse_nimbers(std::span<const std::string> words, Context& context);

struct NimberAnswer {
  NimberOperation operation = NimberOperation::sum;
  /// Nothing if a limit was met.
  std::optional<Integer> nimber;
  std::optional<Stop> stop;
};

/// An operation within a context's limits. A sum or product takes one number or more, an inverse
/// takes one, and a power takes the base and the exponent. Throws Error for bad input.
NimberAnswer nim_calculate(NimberOperation operation, std::span<const Integer> numbers,
                           Context& context);

}  // namespace grundy
