// The values within some ranges of a table, as the ranges slide along it.
//
// Where options form a range, as in `1..n//2`, the next position's range is nearly the same. So
// each value keeps a count of its places in the ranges, and only the cells that come or go are
// read. The values that have no place are bits in a tree of words, where the least is soon found.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <vector>

namespace grundy::rules {

class SlidingRanges {
 public:
  struct Range {
    std::int32_t begin = 0;
    std::int32_t end = 0;
  };

  /// Makes room for the values up to `largest`.
  void admit(std::uint32_t largest) {
    counts_.resize(std::size_t{largest} + 1);
    absent_.clear();
    for (std::size_t bits = counts_.size(); absent_.empty() || bits > 1;
         bits = absent_.back().size() - 1)
      absent_.emplace_back(((bits + 63) / 64) + 1);
    for (std::size_t value = 0; value < counts_.size(); ++value) {
      if (counts_[value] == 0) flip(value);
    }
  }

  /// How many cells `slide` reads to go from one range to another.
  static std::int64_t distance(Range from, Range to) {
    return std::min<std::int64_t>(
        std::int64_t{std::abs(from.begin - to.begin)} + std::abs(from.end - to.end),
        std::int64_t{from.end - from.begin} + (to.end - to.begin));
  }

  void slide(Range& range, Range to, const std::uint32_t* table) {
    for (std::int32_t i = to.begin; i < std::min(to.end, range.begin); ++i) add(table[i]);
    for (std::int32_t i = std::max(to.begin, range.end); i < to.end; ++i) add(table[i]);
    for (std::int32_t i = range.begin; i < std::min(range.end, to.begin); ++i) remove(table[i]);
    for (std::int32_t i = std::max(range.begin, to.end); i < range.end; ++i) remove(table[i]);
    range = to;
  }

  /// The least value from this one on that no range holds. There must be one with room.
  [[nodiscard]] std::uint32_t next_absent(std::size_t value) const {
    std::size_t level = 0;
    for (; absent_[level][value / 64] >> (value % 64) == 0; ++level) value = (value / 64) + 1;
    value += static_cast<std::size_t>(std::countr_zero(absent_[level][value / 64] >> (value % 64)));
    while (level-- > 0)
      value = (64 * value) + static_cast<std::size_t>(std::countr_zero(absent_[level][value]));
    return static_cast<std::uint32_t>(value);
  }

 private:
  void add(std::uint32_t value) {
    if (counts_[value]++ == 0) flip(value);
  }
  void remove(std::uint32_t value) {
    if (--counts_[value] == 0) flip(value);
  }
  void flip(std::size_t value) {
    for (std::vector<std::uint64_t>& level : absent_) {
      const std::uint64_t bit = std::uint64_t{1} << (value % 64);
      value /= 64;
      if (((level[value] ^= bit) & ~bit) != 0) return;
    }
  }

  std::vector<std::uint64_t> counts_;
  // A bit for each absent value, and above that a bit for each word that is not 0.
  std::vector<std::vector<std::uint64_t>> absent_;
};

}  // namespace grundy::rules
