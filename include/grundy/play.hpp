// Playing a game: the move to make, and the move that a person typed.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "grundy/context.hpp"
#include "grundy/error.hpp"
#include "grundy/position.hpp"
#include "grundy/solve.hpp"

namespace grundy {

struct Advice {
  /// For the player to move.
  Outcome outcome = Outcome::unknown;
  /// From a win it wins, and always following it ends the game. From a draw it keeps the draw, and
  /// from a loss it makes the game last. Absent if there is no legal move, or, with `stop`, if the
  /// rules did not yield a single one within the limits.
  std::optional<Move> move;
  /// The limit that left the outcome, or the move that keeps it, unknown. `move` is then merely
  /// legal.
  std::optional<Stop> stop;
  /// The moves in best play, this one included, where the winner hurries and the loser delays.
  /// Given when `move` is proved to achieve that, as it is from a loss in a small position.
  std::optional<std::uint64_t> length = {};
};

/// One question, so the time limit is for this move. A limit is not thrown. Throws Error as `solve`
/// does.
Advice advise(const Position& position, Context& context);

/// The outcome if it takes about a second at most, and else `unknown`: for remarks on a move, which
/// should keep nobody waiting.
Outcome quick_outcome(const Position& position, Context& context);

/// Whether a move is proved to have given up a win or a draw. Each outcome is for the player to
/// move, so `after` is the opponent's.
bool is_mistake(Outcome before, Outcome after);

/// Reads a move in any of these forms, which `part 2:` may precede to say where it is made:
///
///     nim 1 4 5,  1 4 5       what it leaves
///     3 -> 1,  5 -> 1 2       a part, or one of its numbers, and what replaces that
///     take 2,  take 2 from 3
///     b2 c2,  7,  gate hall   squares, coins, vertices or edges; a token and where it goes
///     win                     the move that wins at once
///     #3                      the third of `legal_moves`
///
/// Throws Error, with the reason, for a move that is illegal or could mean several, and
/// LimitReached if the limits do not suffice to tell.
Move read_move(const Position& position, std::string_view typed, Context& context);

}  // namespace grundy
