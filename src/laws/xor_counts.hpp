// Counting sums whose nimbers xor to 0, by the Walsh-Hadamard transform.
#pragma once

#include <optional>
#include <vector>

#include "base/budget.hpp"

namespace grundy {

struct SumCounts {
  Integer zero;
  Integer all;
};

/// Charges for one step that gave this count, and refuses one that is too long to be of use.
void charge_count(const Integer& number, Budget& budget);

/// `counts` says how many parts have each nimber. Both results are reduced by the modulus, if any.
SumCounts count_sums(std::vector<Integer> counts, const Integer& parts, bool unordered,
                     const std::optional<Integer>& modulus, Budget& budget);

}  // namespace grundy
