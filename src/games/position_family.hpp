// A family of positions, as a game of its own, so that a table can run over it.
#pragma once

#include <memory>

#include "model/traits.hpp"

namespace grundy {

/// Its position with some numbers is the family's member with those numbers, and prints as that.
std::shared_ptr<const Game> make_family_game(PositionFamily family);

/// The full boards of a game, by rows and columns.
template <std::vector<Integer> (*full_board)(const Integer& rows, const Integer& columns)>
PositionFamily rectangles(const Game& game) {
  return {.name = game.name(), .numbers = 2, .member = [board = game.shared_from_this()](Key size) {
            return Term(board, full_board(size[0], size[1]));
          }};
}

}  // namespace grundy
