// The list of built-in games. To add one, write its file and put its entry in catalog.cpp.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "base/budget.hpp"
#include "grundy/catalog.hpp"
#include "grundy/game.hpp"
#include "grundy/io.hpp"
#include "grundy/position.hpp"

namespace grundy {

/// What follows the colon after a game's name. A graph follows a space, as in `grid:3x8`.
enum class Parameter : std::uint8_t { none, optional, required, file, graph };

struct GameRequest {
  /// The parameter, or a file's path; empty if there is none.
  std::string text;
  /// Open if the parameter named a file, as `@FILE` always does.
  Input file;
  Budget& budget;
};

struct GameEntry {
  GameInfo info;
  Parameter parameter = Parameter::none;
  /// Throws Error for a bad parameter.
  std::shared_ptr<const Game> (*make)(GameRequest& request) = nullptr;
  /// Set for a name that is short for another game in misere play.
  Convention convention = Convention::normal;
  /// Games, with spaces between, that the conformance suite tries besides the example.
  std::string_view samples = {};
  /// Small positions, with semicolons between. If there are any, the suite plays from them at
  /// random, in place of drawing random numbers.
  std::string_view starts = {};
};

std::span<const GameEntry* const> catalog();

/// By any of its names, however loosely typed. Null if there is none.
const GameEntry* find_game(std::string_view name);

/// Whether a user's game must not have this name. Under any other, it hides the built-in game.
bool is_reserved_game_name(std::string_view name);

/// Null for a user's game, even one with a built-in game's name.
const GameEntry* entry_of(const Game& game);

[[noreturn]] void refuse_unknown_game(std::string_view name,
                                      std::vector<std::string_view> other_names = {});

/// Reads a parameter such as the M of `bash:M`, which is at least 1.
Integer positive_parameter(const GameRequest& request, const Message& what);

}  // namespace grundy
