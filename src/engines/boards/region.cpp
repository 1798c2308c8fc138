#include "engines/boards/region.hpp"

#include <algorithm>

namespace grundy {
namespace {

Region oriented(const std::vector<Square>& squares, bool transposed, bool flipped, bool mirrored) {
  Region region{.squares = squares};
  for (Square& square : region.squares) {
    if (transposed) std::swap(square.row, square.column);
  }
  const auto [top, bottom] = std::ranges::minmax(region.squares, {}, &Square::row);
  const auto [left, right] = std::ranges::minmax(region.squares, {}, &Square::column);
  for (Square& square : region.squares) {
    square = {.row = flipped ? bottom.row - square.row : square.row - top.row,
              .column = mirrored ? right.column - square.column : square.column - left.column};
  }
  std::ranges::sort(region.squares);
  region.rows = bottom.row - top.row + 1;
  region.columns = right.column - left.column + 1;
  return region;
}

Region standard_region(const std::vector<Square>& squares) {
  Region best;
  for (unsigned way = 0; way < 8; ++way) {
    Region next = oriented(squares, (way & 4U) != 0, (way & 2U) != 0, (way & 1U) != 0);
    if (next.columns <= next.rows && (best.squares.empty() || next.squares < best.squares))
      best = std::move(next);
  }
  return best;
}

// Calls `visit` with each connected set of `fewest` or more free squares.
template <class Visit>
void for_each_connected(std::vector<bool> free, std::size_t columns, std::size_t fewest,
                        Visit visit) {
  std::vector<Square> found;
  const auto reach = [&](std::size_t row, std::size_t column) {
    const std::size_t index = (row * columns) + column;
    if (column >= columns || index >= free.size() || !free[index]) return;
    free[index] = false;
    found.push_back({static_cast<std::uint32_t>(row), static_cast<std::uint32_t>(column)});
  };
  for (std::size_t first = 0; first < free.size(); ++first) {
    found.clear();
    reach(first / columns, first % columns);
    for (std::size_t next = 0; next < found.size(); ++next) {  // NOLINT(modernize-loop-convert)
      const auto [row, column] = found[next];
      if (row > 0) reach(row - 1, column);
      if (column > 0) reach(row, column - 1);
      reach(row + 1, column);
      reach(row, column + 1);
    }
    if (found.size() >= fewest) visit(found);
  }
}

}  // namespace

std::vector<Region> regions_of(std::vector<bool> free, std::size_t columns, std::size_t fewest) {
  std::vector<Region> regions;
  for_each_connected(std::move(free), columns, fewest, [&](const std::vector<Square>& squares) {
    regions.push_back(standard_region(squares));
  });
  std::ranges::sort(regions, {}, [](const Region& region) { return region.squares.size(); });
  return regions;
}

std::optional<Region> joint_region(std::vector<bool> free, std::size_t columns,
                                   std::size_t fewest) {
  std::vector<Square> all;
  std::size_t largest = 0;
  for_each_connected(std::move(free), columns, fewest, [&](const std::vector<Square>& squares) {
    all.insert(all.end(), squares.begin(), squares.end());
    largest = std::max(largest, squares.size());
  });
  return 3 * largest > all.size() ? std::optional(standard_region(all)) : std::nullopt;
}

}  // namespace grundy
