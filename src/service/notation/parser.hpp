// The notation for positions:
//
//     position = ["misere"] term {"+" term}
//     term     = name [":" parameter] arguments | "end"
//     argument = number | vertex | "@" file | list | string
#pragma once

#include <span>
#include <string>

#include "grundy/position.hpp"
#include "solve/workspace.hpp"

namespace grundy {

/// As the public functions of the same purpose, for use within a question.
Position read_position(std::span<const std::string> words, Convention convention,
                       Workspace& workspace);
GameChoice read_game(std::span<const std::string> words, Workspace& workspace);
/// One term of this game, from what follows its name.
Term read_term(const Game& game, const std::string& arguments, Workspace& workspace);

bool means_misere(std::string_view name);
/// Whether a position could name a user's game by this.
bool is_free_game_name(const std::string& name);

}  // namespace grundy
