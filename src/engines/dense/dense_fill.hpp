// One try at filling a dense table.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "base/budget.hpp"
#include "engines/dense/dense_rule.hpp"
#include "engines/tables/values.hpp"

namespace grundy::rules {

/// The values are bytes while they are small, and after that the other list holds them all.
struct DenseCells {
  /// Each list starts with a cell for each of the indices -1 and 0.
  static constexpr std::size_t before_the_box = 2;

  std::vector<std::uint8_t> narrow;
  std::vector<std::uint32_t> wide;

  [[nodiscard]] std::size_t size() const {
    return std::max({narrow.size(), wide.size(), before_the_box}) - before_the_box;
  }
  /// Calls `function` with a pointer to the box's first value.
  template <class Function>
  auto visit(Function function) const {
    return wide.empty() ? function(&narrow[before_the_box]) : function(&wide[before_the_box]);
  }
};

/// Outcomes are 0 for a loss and 1 for a win, and need rules that never split. With `slide`, ranges
/// of options are followed from each position to the next. Throws OutOfOrder, OutOfBox, TooWide,
/// Fault or LimitReached, and even then the table ends with the last cell that it finished.
void fill_dense(const std::deque<DenseRule>& rules, const Box& box, Values values, bool slide,
                Budget& budget, DenseCells& table);

}  // namespace grundy::rules
