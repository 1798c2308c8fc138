// Sums in which some game has the move `win`.
//
// A move that leaves a part with `win` loses at once, so it may as well not exist. While no part
// has `win`, the sum is therefore an ordinary one, of the careful games. Once a part has it, the
// sum is won and has no nimber.
#pragma once

#include <memory>

#include "solve/analysis.hpp"

namespace grundy {

/// For a game with `GameTraits::sudden_wins`. Its values are the careful game's. Asked for the
/// value of a part that has `win`, it throws LimitReached.
std::unique_ptr<Solver> make_sudden_win_solver(const Game& game, Workspace& workspace);

bool has_win(Part part, Workspace& workspace);
/// Whether the option is neither `win` nor leaves a part that has it.
bool is_careful(Option option, Workspace& workspace);

/// Whether some line of play may come to `win`. Throws Error if so in misere play.
bool may_end_suddenly(const Position& position);
/// Whether some part has `win` now, or the position is what that move leaves. It throws likewise.
bool ends_suddenly(const Position& position, Workspace& workspace);
std::unique_ptr<Analysis> analyse_sudden_win(const Position& position, Workspace& workspace);

}  // namespace grundy
