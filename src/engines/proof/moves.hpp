// A game's rules, as they were written, in the form that sentences speak of.
#pragma once

#include <span>
#include <vector>

#include "engines/proof/logic.hpp"

namespace grundy::proof {

/// Some of a game's moves: one for each value of the `chosen` variables that passes the tests. The
/// position's own numbers are the first variables.
struct MoveFamily {
  std::vector<std::size_t> chosen = {};
  /// They include that no number of a part is negative.
  std::vector<Expr> tests = {};
  std::vector<std::vector<Expr>> parts = {};

  /// There is such a move, for which `also` holds.
  [[nodiscard]] Sentence some(std::vector<Sentence> also = {}) const;
};

struct Moves {
  std::size_t arity = 0;
  std::vector<MoveFamily> families = {};
  /// The cases in which a rule would meet an expression with no value. Their parts are empty.
  std::vector<MoveFamily> faults = {};

  [[nodiscard]] bool splits() const;
  [[nodiscard]] Sentence any_move() const;
};

/// The moves of game number `game`, which must stay within that game. Throws OutOfReach.
Moves moves_of(std::span<const rules::Rule> rules, std::size_t game, Budget& budget);

/// A formula in `arity` numbers, with its constant parts computed, and its lets and defs written
/// out. Throws OutOfReach if it still needs lists, or a def that calls itself.
Expr flattened(const Expr& formula, std::size_t arity, Budget& budget);

/// A test of whether a flat expression has a value. Nothing if it always has.
std::optional<Expr> has_value(const Expr& expr);

}  // namespace grundy::proof
