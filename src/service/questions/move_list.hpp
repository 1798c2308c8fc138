#pragma once

#include <vector>

#include "base/text_cost.hpp"
#include "grundy/position.hpp"
#include "solve/workspace.hpp"

namespace grundy {

/// The moves of one position. Each counts against the limits before it is made: for the memory
/// that it keeps, and for the memory and the time that writing it will take.
class MoveList {
 public:
  MoveList(const Position& position, Workspace& workspace)
      : position_(position), budget_(workspace.budget()) {}

  void add(std::size_t part, Option option) {
    constexpr std::uint64_t bytes_per_block = 32;
    constexpr std::uint64_t bytes_per_term = 250;
    constexpr std::uint64_t work_per_move = 700;
    constexpr std::uint64_t work_per_number = 20;
    const Part from = position_.part(part);
    Cost cost{.kept = bytes_per_block, .work = work_per_move};
    if (std::exchange(part_, part) != part) {
      from_text_ = text_cost(from.key, from.game->notation() != nullptr);
      cost.work += from_text_.conversion;
    }
    std::uint64_t text = from_text_.bytes;
    std::uint64_t numbers = from.key.size();
    const bool alters = only_alters(from, option);
    for (const Part& piece : option) {
      const TextCost written = text_cost(piece.key, piece.game->notation() != nullptr);
      text += written.bytes;
      numbers += piece.key.size();
      // As keys grow, the copy that each was made from leaves a hole that no later one fits.
      if (!alters) cost.kept += bytes_per_term + (2 * piece.key.size_bytes());
      std::uint64_t conversion = 0;
      for (std::size_t i = 0; i < piece.key.size(); ++i) {
        const Integer& number = piece.key[i];
        if (alters && number == from.key[i]) continue;
        if (alters) cost.kept += sizeof(Move::Change);
        if (extra_bytes(number) == 0) continue;
        cost.kept += extra_bytes(number) + text_cost(number).bytes;
        conversion += text_cost(number).conversion;
      }
      cost.work += std::min(conversion, written.conversion);
    }
    memory_.add(cost.kept);
    writing_.resize(std::max(writing_.bytes(), (2 * text) + (numbers * sizeof(Integer) / 2)));
    budget_.set_aside(cost.work + (2 * text) + (work_per_number * numbers));
    memory_.grow(moves_);
    moves_.emplace_back(position_, part, option);
  }

  [[nodiscard]] std::size_t size() const { return moves_.size(); }
  std::vector<Move> release() { return std::move(moves_); }
  /// What the moves take, and writing them will.
  [[nodiscard]] std::uint64_t bytes() const { return memory_.bytes() + writing_.bytes(); }

 private:
  struct Cost {
    std::uint64_t kept;
    std::uint64_t work;
  };

  const Position& position_;
  Budget& budget_;
  Reservation memory_{budget_, translatable("the list of moves")};
  Reservation writing_{budget_, translatable("writing a move")};
  std::vector<Move> moves_;
  std::size_t part_ = SIZE_MAX;  // Of the last move.
  TextCost from_text_;
};

}  // namespace grundy
