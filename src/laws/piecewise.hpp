// Laws of thresholds, remainders and cases.
//
// Along one of its numbers, a table often repeats from some threshold on. It then falls into a few
// slices, one for each value below the threshold and one for each remainder above it, and each
// slice has one number fewer. Where no number repeats, the table is cut along a diagonal: a >= b is
// again a quadrant, in the numbers a - b and b. In two dimensions, every linear law is found after
// enough such cuts, given a large enough table.
#pragma once

#include "laws/observations.hpp"

namespace grundy::laws {

/// The values in a box that starts at 0, with the last number running fastest.
struct Grid {
  static constexpr std::int32_t unknown = INT32_MIN;

  std::vector<Expr> terms;
  std::vector<std::size_t> extents;
  std::vector<std::int32_t> cells = {};
};

/// A test's values are 1 and 0. Past a cut, only a part of the grid is looked at.
std::optional<Expr> fit_piecewise(const Grid& grid, bool is_test, Budget& budget);
/// The terms must be the numbers themselves. The law holds for all the observations.
std::optional<Expr> fit_piecewise(const Observations& data, Budget& budget);

}  // namespace grundy::laws
