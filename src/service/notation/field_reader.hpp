// The arguments of a game with lists, bags or strings. The game's parameters say what comes next,
// so a string is never taken for a number, a game or a keyword.
//
//     g 3 1,2,5 xxo 4 6        g 3 [1, 2, 5] "xxo" [4, 6]        g(3, [1, 2, 5], xxo, 4, 6)
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "grundy/game.hpp"
#include "service/notation/scanner.hpp"

namespace grundy {

/// How the parser reads numbers in any term.
struct NumberReaders {
  /// `listed` says that a comma here can only separate numbers.
  std::function<Integer(bool listed)> number;
  /// It starts after the `@`, appends the file's numbers, and returns its path.
  std::function<std::string(std::vector<Integer>& numbers)> file;
};

struct TypedFields {
  std::vector<Integer> key;
  /// Empty, unless a long list is to be printed as the file that it came from.
  std::string spelling;
};

/// A term with more numbers than this from a file is printed as that file.
inline constexpr std::size_t most_numbers_printed = 1000;

/// The scanner stands just after the game's name.
TypedFields read_fields(const Game& game, Scanner& scanner, const NumberReaders& readers);

}  // namespace grundy
