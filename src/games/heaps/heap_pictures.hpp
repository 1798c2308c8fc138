// Pictures of games on heaps. Any moves in them come from the game's own rules.
#pragma once

#include "model/canvas.hpp"

namespace grundy {

/// A row for each part of a game of one number: stones, or pins if a move can split a row.
void draw_heaps(const Game& game, Key numbers, Canvas& canvas);

/// A row of stones for each of the first `heaps` numbers of one part.
void draw_joint_heaps(const Game& game, Key key, std::size_t heaps, Canvas& canvas);

/// Only the position, with no moves to click: a row of stones for each heap or item of a list, and
/// a string's letters under their places.
void draw_plainly(const Game& game, Key numbers, Canvas& canvas);

/// Stones on steps that rise to the right.
void draw_stairs(const Game& game, Key key, Canvas& canvas);

/// A queen on the square whose row and column are the two numbers.
void draw_queen(const Game& game, Key key, Canvas& canvas);

}  // namespace grundy
