// Positions as they are typed in the middle of a game, where a game's name may be left out.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "grundy/position.hpp"
#include "solve/workspace.hpp"

namespace grundy {

/// With full-width forms folded. A word that is one of the position's vertices is escaped instead,
/// so that nothing in it is taken for syntax, and so is what may be part of a string.
std::string plain_move_text(const Position& position, std::string_view typed);

/// Split at spaces, commas and brackets. Quotes keep a name together, and `%XX` is read.
std::vector<std::string> words_of(std::string_view text);

/// Split at each `+` that is not an exponent's sign.
std::vector<std::string_view> summands_of(std::string_view text);

class TermReader {
 public:
  TermReader(const Position& position, Workspace& workspace);

  /// The games in the position, once each.
  [[nodiscard]] const std::vector<const Game*>& games() const { return games_; }
  [[nodiscard]] bool names_game(std::string_view text) const;

  /// A summand with no name belongs to the game in its place in `implied`, or to the last of them.
  /// Throws Error for what is no position.
  [[nodiscard]] Position read(std::string_view text, std::span<const Game* const> implied) const;
  [[nodiscard]] Position read(std::string_view text, const Game& implied) const {
    const Game* const game = &implied;
    return read(text, {&game, 1});
  }

 private:
  [[nodiscard]] const Game* game_at_start(std::string_view text) const;

  Workspace& workspace_;
  std::vector<const Game*> games_;
};

}  // namespace grundy
