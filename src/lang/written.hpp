// Rules as the parser reads them, before any name is looked up.
#pragma once

#include <functional>
#include <set>
#include <string>
#include <vector>

#include "lang/syntax.hpp"

namespace grundy::rules {

struct WrittenPiece {  // NOLINT(misc-no-recursion)
  /// Empty for `sum(...)`.
  std::string name;
  Place place;
  std::vector<Expr> args;
  Expr copies = number(1);
  std::vector<WrittenPiece> pieces;
  std::vector<Expr> clauses;
};

struct WrittenMove {
  std::vector<WrittenPiece> pieces;
  bool wins = false;
};

struct WrittenRule {
  Place place;
  std::vector<std::string> parameters;
  std::vector<Field> fields;
  std::vector<WrittenMove> moves;
  std::vector<Expr> clauses;
};

struct WrittenGame {
  std::string name;
  std::vector<WrittenRule> rules;
};

/// Finds a built-in game that a rule may move into, or gives null.
using FindGame = std::function<std::shared_ptr<const Game>(const std::string& name)>;

/// Checks the games and puts them in the program. It returns the constants that they use.
std::set<std::string, std::less<>> check_games(std::span<const WrittenGame> games, Program& program,
                                               const FindGame& find_built_in);

}  // namespace grundy::rules
