// What a game states about itself, beyond its rules. Code that can use a referee, a picture or a
// graph asks for it here, and never asks which class the game has.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "grundy/position.hpp"
#include "model/fields.hpp"

namespace grundy {

class Drawable;
class Host;
class NamedPlaces;
class Referee;
class SuddenWins;
class TokenGame;
class VertexNames;
namespace rules {
struct Program;
}

/// Positions that a number or two pick out, such as a game's full boards. Each is one part.
struct PositionFamily {
  std::string name;
  std::size_t numbers = 1;
  /// Throws Error for numbers that pick out none.
  std::function<Term(Key)> member;
  /// Where a table starts and ends, unless it is told.
  Integer first = {};
  std::optional<Integer> last = {};
  /// Set if the members go by the names of vertices.
  const VertexNames* names = nullptr;
};

/// Rules with a number that was set to several values, as by `--set K=1..8`. Such a game has no
/// positions of its own. It stands for one game for each choice of the values.
struct Variants {
  struct Variant {
    std::vector<std::int64_t> values;
    std::shared_ptr<const Game> game;
  };
  std::vector<std::string> names;
  /// In dictionary order of the values.
  std::vector<Variant> all;
};

/// A built-in game that can say what its moves are in the rule language, for the prover to read.
class StatedRule {
 public:
  StatedRule() = default;
  StatedRule(const StatedRule&) = delete;
  StatedRule& operator=(const StatedRule&) = delete;
  virtual ~StatedRule() = default;

  /// The rules of a game `g`, whose parameters are the `number_names`. Empty if these moves have
  /// none, as when an amount is past 64 bits.
  [[nodiscard]] virtual std::string rule() const = 0;
};

/// A game leaves out whatever it does not have.
struct GameTraits {
  const Referee* referee = nullptr;
  const NamedPlaces* places = nullptr;
  const Drawable* drawing = nullptr;
  /// With this, a table of the game is a table of that family.
  PositionFamily (*openings)(const Game&) = nullptr;
  /// Set if the game only stands for a family.
  const PositionFamily* members = nullptr;
  /// The graph, if a part is a token on one.
  const TokenGame* tokens = nullptr;
  /// The rules that it was made from, and the names that they give its numbers.
  const rules::Program* program = nullptr;
  std::span<const std::string> number_names = {};
  /// What each name holds, if the shape is `fields`.
  Fields fields = {};
  /// Set if some line of play may come to the move `win`.
  const SuddenWins* sudden_wins = nullptr;
  const Variants* variants = nullptr;
  const StatedRule* stated_rule = nullptr;
  /// The object that holds its rules in another language. That language's binding defines the type.
  const Host* host = nullptr;
  /// The memory that the game itself takes, such as its graph, where that may be much.
  std::uint64_t bytes = 0;
  /// Its numbers list what is gone from one board, so they form no range to tabulate.
  bool lists_removals = false;
  /// Its numbers all differ, and their order is of no account. A range has them rising.
  bool distinct_numbers = false;
  /// Its moves come from a user's code. They may lead into any game, even a graph with cycles.
  bool from_user_code = false;
};

inline GameTraits traits_of(const Game& game) { return game.stated_traits(); }

/// Whether a move is told by the numbers that it changes. Lengths and letters are no such numbers.
bool only_alters(Part from, Option option);

/// What a table's heading or a formula calls the numbers of a position that has `length` of them.
std::vector<std::string> number_names(const Game& game, std::size_t length);

}  // namespace grundy
