// Hexadecimal games, in which a move may leave three heaps.
#pragma once

#include <cstdint>
#include <vector>

#include "engines/tables/break_rule.hpp"
#include "engines/tables/sequence.hpp"

namespace grundy {

/// Remembers the values of each total's two-way splits. A three-way split is one heap and such a
/// split, so one pass over the heaps tells whether a value is among the options. Most values need
/// no pass: two equal heaps cancel, so any earlier heap of the right parity gives its own nimber.
class TripleSplits {
 public:
  explicit TripleSplits(Budget& budget) : budget_(budget), memory_(budget, table_task) {}

  void extend(const BreakRule& rule, Sequence& table, std::uint64_t count);

 private:
  void add_total(const Sequence& table);
  [[nodiscard]] bool has_pair(std::uint64_t total, std::uint64_t value) const;
  bool has_option(const BreakRule& rule, const Sequence& table, std::uint64_t value);

  Budget& budget_;
  Reservation memory_;
  std::uint64_t bound_ = 1;  // A power of two above every nimber in `pairs_`.
  std::vector<std::vector<bool>> pairs_;
  // At twice a nimber plus a parity: the first such heap above 0, or 0 if there is none yet.
  std::vector<std::uint64_t> first_heaps_;
};

}  // namespace grundy
