// Whether the rules allow a move that someone proposes.
#pragma once

#include <string>
#include <vector>

#include "grundy/position.hpp"
#include "solve/workspace.hpp"

namespace grundy {

/// Whether the numbers of a part are sizes, rather than squares, vertices, lengths or letters.
inline bool holds_heaps(const Game& game) {
  return game.key_shape() != KeyShape::board && game.key_shape() != KeyShape::fields &&
         game.label_count() == 0;
}

/// The move that replaces the part by these pieces, in any order, with or without empty heaps.
/// Throws Error with the reason if there is none.
Move rule_on(const Position& position, std::size_t index, Option pieces, Workspace& workspace);

/// Games are the same if their names are.
bool same_part(Part a, Part b);
bool part_before(Part a, Part b);
/// A heap of 0, or an empty list or string, with no move, which people leave out.
bool is_empty_heap(Part part, Workspace& workspace);

std::vector<Part> parts_of(const Position& position);
/// In quotes, for a message.
std::string quote_parts(Option parts);

}  // namespace grundy
