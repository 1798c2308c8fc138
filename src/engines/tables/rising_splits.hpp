// The splits of a huge heap that have one value, where the nimbers rise by a power of two each
// period.
//
// A nimber is then a low part, below the saltus, and a high part. Heaps that lie whole periods
// apart form a class: they share the low part, and the high part counts the periods. Once the
// classes of the pieces are chosen, their high parts must have a known sum and a known xor, and
// such numbers are found one binary digit at a time.
#pragma once

#include <array>
#include <functional>

#include "engines/tables/sequence.hpp"

namespace grundy {

/// In rising order. The first is 0 for a split in two.
using SplitHeaps = std::array<Integer, 3>;

/// Offers each split of `total` into 2 or 3 `pieces` whose nimbers xor to `value`, once, until
/// `found` declines. The total must be over three times the start of the table's period.
bool rising_splits(const Sequence& table, const Integer& total, std::size_t pieces,
                   const Integer& value, Budget& budget,
                   const std::function<bool(const SplitHeaps&)>& found);

}  // namespace grundy
