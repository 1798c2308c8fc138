// The move `win`, which ends the whole sum at once, won by its mover.
//
// Nobody willingly leaves a part that has this move. So the other parts keep their Sprague-Grundy
// theory, in the "careful" game, which has only the moves that leave no such part.
#pragma once

#include <memory>

#include "grundy/game.hpp"

namespace grundy {

class Position;

class SuddenWins {
 public:
  SuddenWins() = default;
  SuddenWins(const SuddenWins&) = delete;
  SuddenWins& operator=(const SuddenWins&) = delete;
  virtual ~SuddenWins() = default;

  /// Whether the part has the move. The sink is only charged for the work.
  [[nodiscard]] virtual bool has_win(Key key, OptionSink& sink) const = 0;
  /// An ordinary game with the same keys. Its values mean nothing where `has_win` holds.
  [[nodiscard]] virtual std::shared_ptr<const Game> careful() const = 0;
};

/// Among a game's options, the move `win` is one part of this game, with an empty key.
const Game& win_game();

inline bool is_win(Option option) { return option.size() == 1 && option[0].game == &win_game(); }

/// Whether some term is `win`, as in `Move::to`. Then nobody can move in any of the others.
bool is_over(const Position& position);

}  // namespace grundy
