// The parts that play has reached, each with its options, for work that takes a sum as a sorted
// list of its parts. A part that falls into pieces in either convention is replaced by those.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "solve/key_table.hpp"

namespace grundy {

class PartGraph {
 public:
  using Sum = std::vector<std::uint32_t>;
  static constexpr std::uint32_t end_of_options = UINT32_MAX;

  explicit PartGraph(Workspace& workspace);

  /// Parts are numbered from 0 as they are met.
  [[nodiscard]] std::size_t size() const { return parts_.size(); }
  /// Appends the part, or the pieces that it falls into.
  void intern(Part part, Sum& pieces);
  /// It lasts until the next call of any function here.
  Part load(std::uint32_t part) { return parts_.load(part, key_); }
  Solver& solver(const Game& game) { return parts_.solver(game); }

  /// Where the part's options start in `words`. Each is its number of pieces and then those, and
  /// `end_of_options` follows the last.
  std::size_t options_of(std::uint32_t part);
  [[nodiscard]] const std::vector<std::uint32_t>& words() const { return words_; }

  /// Numbers a sorted sum, from 0 on.
  std::uint32_t intern_sum(const Sum& sum);
  void load_sum(std::uint32_t id, Sum& sum) const;
  [[nodiscard]] std::size_t sum_count() const { return sums_.size(); }
  /// Throws the Error for play that has come through these sums, and is back at one of them.
  [[noreturn]] void refuse_cycle(std::span<const std::uint32_t> path, std::uint32_t repeated);

 private:
  Workspace& workspace_;
  PartTable parts_;
  KeyTable sums_;
  Reservation memory_;
  std::vector<std::size_t> starts_;
  std::vector<std::uint32_t> words_;
  std::vector<Integer> key_;
};

}  // namespace grundy
