#pragma once

#include <vector>

#include "grundy/position.hpp"
#include "sums/workspace.hpp"

namespace grundy {

/// The moves of one position, counted against the memory limit as they are gathered.
class MoveList {
 public:
  MoveList(const Position& position, Workspace& workspace)
      : position_(position), memory_(workspace.budget(), "the list of moves") {}

  void add(std::size_t part, Option option) {
    constexpr std::size_t bytes_per_block = 32;
    constexpr std::size_t bytes_per_term = 200;
    Move move(position_, part, option);
    std::size_t bytes = bytes_per_block;
    for (const Move::Change& change : move.changes())
      bytes += sizeof change + extra_bytes(change.value);
    for (const Part& piece : move.changes().empty() ? option : Option()) {
      bytes += bytes_per_term;
      for (const Integer& number : piece.key) bytes += sizeof number + extra_bytes(number);
    }
    memory_.add(bytes);
    memory_.push(moves_, std::move(move));
  }

  [[nodiscard]] std::size_t size() const { return moves_.size(); }
  std::vector<Move> release() { return std::move(moves_); }

 private:
  const Position& position_;
  Reservation memory_;
  std::vector<Move> moves_;
};

}  // namespace grundy
