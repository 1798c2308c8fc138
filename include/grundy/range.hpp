// The positions that a question about a whole game starts from.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "grundy/game.hpp"
#include "grundy/integer.hpp"

namespace grundy {

/// The most numbers that a position in a table may have.
inline constexpr std::size_t max_table_length = 64;
/// The most items in each list, bag or string of a rule's position there.
inline constexpr std::size_t max_table_items = 10'000;

/// It only chooses where play starts, and never removes a move.
struct Range {
  /// Each holds one bound, or one for each parameter. Both ends are included, and the bound of a
  /// list is that of each item. `from` defaults to 0. Graphs and strings may go without `to`.
  std::vector<Integer> from = {};
  std::vector<Integer> to = {};
  /// How many numbers a position has, in a game such as `staircase`; or how many items each of a
  /// rule's lists, bags and strings has.
  std::optional<std::size_t> length = {};
  /// With this, every length from `length` up to it. A formula then sees the numbers of a game such
  /// as `nim` or `staircase` as one list, `a`.
  std::optional<std::size_t> max_length = {};
  /// The letters of the strings, in UTF-8.
  std::string alphabet = {};
  /// Only the positions for which this formula is true, and those that this function accepts.
  std::string where = {};
  std::function<bool(Key)> keep = {};

  /// Whether it is all that lies between two corners, and nothing else.
  [[nodiscard]] bool is_box() const { return !max_length && where.empty() && !keep; }
};

}  // namespace grundy
