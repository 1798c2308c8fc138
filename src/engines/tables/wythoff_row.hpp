// One row of Wythoff's nimbers: G(row, 0), G(row, 1), and so on.
//
// A column of the rows up to this one follows from a state: the values that each row still lacks,
// and those on each diagonal. Measured from the column's number, the state is finite. Once it
// recurs, p columns on, G(row, n + p) = G(row, n) + p for ever (Dress, Flammenkamp and Pink).
#pragma once

#include <cstdint>
#include <vector>

#include "engines/tables/heap_table.hpp"

namespace grundy {

class WythoffRowEngine final : public HeapEngine {
 public:
  /// The state takes memory quadratic in the row.
  static constexpr std::size_t last_row = 1000;

  WythoffRowEngine(std::size_t row, Budget& budget);

  void extend(Sequence& table, std::uint64_t count) override;
  [[nodiscard]] std::optional<std::uint64_t> shortest_proof() const override { return row_ + 1; }
  std::optional<Proof> prove(const Sequence& table, std::uint64_t count) override;

 private:
  // In column n, the value v has the place v - n + `origin_`.
  struct State {
    // For each row, the places that it lacks, in rising order. The last stands for all from there
    // on.
    std::vector<std::vector<std::size_t>> lacking;
    // For each row, marks for the values above it on its diagonal. A mark lies at the place plus
    // the row, which stays the same along a diagonal.
    std::vector<std::vector<std::uint8_t>> diagonals;

    friend bool operator==(const State&, const State&) = default;
  };

  /// Moves the state on by a column, and returns the place of the last row's nimber.
  std::size_t step();

  std::size_t row_;
  std::size_t origin_;
  Budget& budget_;
  Reservation memory_;
  State state_;
  std::vector<std::uint8_t> column_;
  State saved_;
  std::uint64_t saved_at_ = 0;
  std::uint64_t lap_ = 0;  // After how many columns the saved state recurred, if it has.
};

}  // namespace grundy
