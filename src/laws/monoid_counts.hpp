// Counting the sums that are lost in misere play, by multiplying counts over the classes of a
// quotient.
#pragma once

#include "engines/misere/monoid.hpp"
#include "laws/xor_counts.hpp"

namespace grundy {

/// `counts` says how many parts have each class. Both results are reduced by the modulus, if any.
SumCounts count_products(const misere::Monoid& monoid, const std::vector<Integer>& counts,
                         const Integer& parts, bool unordered,
                         const std::optional<Integer>& modulus, Budget& budget);

}  // namespace grundy
