// The rule of a take-and-break game: take k stones, and leave the rest in so many heaps.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string>
#include <vector>

namespace grundy {

/// No table comes near this heap, so it serves as the last amount of a range that has none.
inline constexpr std::uint64_t endless_amount = std::uint64_t{1} << 60;

/// Take `least` to `most`, and leave exactly so many heaps, from none to two.
struct BreakRange {
  std::uint64_t least;
  std::uint64_t most;
  std::size_t heaps;
};

struct BreakRule {
  /// The rule written one way only, such as `octal:0.77`.
  std::string identity;
  /// The amounts, in rising order, after which none, one, two or three heaps may be left.
  std::vector<std::uint64_t> clears;
  std::vector<std::uint64_t> leaves;
  std::vector<std::uint64_t> splits;
  std::vector<std::uint64_t> triples;
  std::uint64_t largest_take = 0;
  /// The two heaps of a split must differ, as in Grundy's game.
  bool unequal = false;
  /// Further amounts, too many to list. A rule with these has no triples.
  std::vector<BreakRange> ranges = {};

  [[nodiscard]] bool allows(std::uint64_t take, std::size_t heaps) const {
    return std::ranges::binary_search(*std::array{&clears, &leaves, &splits, &triples}[heaps],
                                      take) ||
           std::ranges::any_of(ranges, [&](const BreakRange& range) {
             return range.heaps == heaps && range.least <= take && take <= range.most;
           });
  }

  /// The largest that the smaller heap of a split can be; 0 if there is no split.
  [[nodiscard]] std::uint64_t half(std::uint64_t total) const {
    return unequal && total > 0 ? (total - 1) / 2 : total / 2;
  }
};

}  // namespace grundy
