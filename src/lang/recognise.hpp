// Finds the subtraction, all-but or take-and-break game that a rule states, if it states one.
//
// It works from the text alone, and never from sample values. Loops that do not depend on the heap
// are unrolled. What is left must be linear inequalities in the heap and two more variables, and
// each must be a bound that a code can express or follow from the others. Anything else is not
// recognised.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "lang/syntax.hpp"

namespace grundy::rules {

/// The largest amount in the set of an all-but game, whose table keeps twice as many heaps at hand.
inline constexpr std::int64_t largest_barred_amount = 1'000'000;

/// Some of a rule's moves: take `least` to `most`, and leave so many heaps.
struct MoveForm {
  Integer least;
  std::optional<Integer> most;
  /// As in an octal digit: 1 for no heap, 2 for one, 4 for two.
  unsigned digit = 0;
  /// How many parts the rule writes, counting heaps of 0.
  std::size_t parts = 1;
  bool unequal = false;
};

struct Recognised {
  /// The built-in game with the same moves, in the notation. Empty for a take-and-break game whose
  /// amounts go beyond any code.
  std::string game;
  std::vector<MoveForm> forms;
};

std::optional<Recognised> recognise(const Program& program, std::size_t game);

}  // namespace grundy::rules
