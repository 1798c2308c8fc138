// Sets of squares of any size, as lists. Search turns those that fit into bits.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

namespace grundy {

struct Square {
  std::uint32_t row;
  std::uint32_t column;

  friend auto operator<=>(const Square&, const Square&) = default;
};

/// Squares in order, moved to touch row 0 and column 0, and no wider than tall.
struct Region {
  std::vector<Square> squares;
  std::uint32_t rows = 0;
  std::uint32_t columns = 0;
};

/// The connected regions of `fewest` or more free squares, smallest first. Each is in the least of
/// its eight orientations. `free` goes row by row.
std::vector<Region> regions_of(std::vector<bool> free, std::size_t columns, std::size_t fewest = 2);

/// Those regions as one, as they lie, if the largest has over a third of their squares.
std::optional<Region> joint_region(std::vector<bool> free, std::size_t columns,
                                   std::size_t fewest = 2);

}  // namespace grundy
