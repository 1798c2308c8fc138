// The cells of a graph's table that a Sequence cannot hold: the infinite ones, or in a table of
// outcomes the drawn ones. The sequence has a 1 in the place of each, as none is a loss.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "grundy/table.hpp"
#include "solve/workspace.hpp"

namespace grundy {

class EndlessCells {
 public:
  /// The value for the table's next cell; or nothing, and then the cell is kept here.
  std::optional<Integer> value(const Table& table, const std::vector<Integer>& vertices,
                               std::uint64_t cell, Workspace& workspace, Reservation& memory);

  [[nodiscard]] bool holds(std::uint64_t cell) const;
  [[nodiscard]] bool drawn(std::uint64_t cell) const;
  [[nodiscard]] std::vector<Integer> finite_options(std::uint64_t cell) const;

 private:
  struct Entry {
    std::uint64_t cell;
    std::size_t begin;  // Its finite options, in `options_`.
    std::size_t end;
  };

  [[nodiscard]] const Entry* find(std::uint64_t cell) const;

  std::vector<Entry> entries_;
  std::vector<Integer> options_;
};

}  // namespace grundy
