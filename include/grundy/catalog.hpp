// The built-in games, described for people.
#pragma once

#include <string_view>
#include <vector>

namespace grundy {

/// The text lasts as long as the program.
struct GameInfo {
  std::string_view name;
  std::string_view aliases = {};  ///< Other names, separated by spaces.
  std::string_view usage;         ///< How a term is written: `bash:M HEAP...`.
  std::string_view rules;
  std::string_view theorem;
  std::string_view limits;
  std::string_view example;  ///< A position.
};

std::vector<GameInfo> games();

/// Finds a game by any of its names, in any case. Throws Error, with a suggestion, if there is
/// none.
GameInfo game_info(std::string_view name);

}  // namespace grundy
