// The lost positions of Chomp with three rows. For given lower rows at most one top row loses, so
// they take time in proportion to the square of the length, where nimbers take its fourth power.
#pragma once

#include <cstdint>
#include <vector>

#include "base/budget.hpp"

namespace grundy {

/// Knows all the bars that one bite can make of a bar whose lower rows are `middle` and `bottom`.
class ThreeRows {
 public:
  ThreeRows(const Integer& middle, const Integer& bottom, Budget& budget);

  /// Requires `knows`: the lower rows are equal, or one of them is as it was given.
  [[nodiscard]] bool loses(const Integer& top, std::size_t middle, std::size_t bottom) const;
  [[nodiscard]] bool knows(const Integer& middle, const Integer& bottom) const;
  [[nodiscard]] bool is_for(const Integer& middle, const Integer& bottom) const {
    return middle + 1 == by_middle_.size() && bottom + 1 == by_bottom_.size();
  }

 private:
  Reservation memory_;
  // The top row that loses: by the middle row, by the bottom row, and where those two are equal.
  // One that is shorter than the middle row says that none does.
  std::vector<std::uint32_t> by_middle_;
  std::vector<std::uint32_t> by_bottom_;
  std::vector<std::uint32_t> level_;
};

}  // namespace grundy
