// Who wins a game whose moves go along fixed directions, as a queen's do in Wythoff's game.
//
// A position wins if some line from it meets a loss. So each direction keeps a bit for "a loss lies
// here or further along", which is the loss itself or the same bit one step back. A row of the box
// gets those bits from earlier rows, 64 at a time, and what they leave unmarked is lost. The time
// for a position does not depend on how long its lines are.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "base/budget.hpp"
#include "lang/syntax.hpp"

namespace grundy::rules {

/// Takes `offset`, and then `direction` any number of times. A single move has no direction.
struct LineMove {
  std::vector<std::int64_t> offset;
  std::vector<std::int64_t> direction = {};
};

/// Nothing unless these are all the game's moves, from the positions up to `largest`.
std::optional<std::vector<LineMove>> line_moves(const Definition& game,
                                                std::span<const std::int64_t> largest);

/// A bit for each position, which is 1 for a win. Each row starts a new word.
struct WinRows {
  std::size_t row_words = 0;
  std::vector<std::uint64_t> words;
  /// How many positions are known, with the last number running fastest.
  std::uint64_t finished = 0;
};

/// The box and the memory of its lines must each fit in `std::size_t`. May throw LimitReached.
void sieve_lines(std::vector<LineMove> moves, std::span<const std::int64_t> largest, bool misere,
                 Budget& budget, WinRows& wins);

}  // namespace grundy::rules
