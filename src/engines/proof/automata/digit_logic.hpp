// Decides sentences by finite automata, after Büchi: the solutions of a sum's test are what some
// automaton accepts, and automata are closed under `and`, `or`, `not` and `exists`.
//
// Every numeration decides linear arithmetic, with quotients and remainders by constants. A
// constant that is added may have any size, but the automata grow with a factor or a divisor.
//   Base 2 adds the bit operators, `subsets` and `bits`. It adds `ctz`, `bit_length` and the k of
//   `2**k`, compared with each other, with a constant or modulo one; and `popcount` against a
//   constant or modulo one. Base b has `b**k` likewise.
//   Zeckendorf form adds `floor_phi`, `is_fibonacci`, `zeckendorf_least` and `fibonaccis`.
// Negative operands mean what they do in a rule. A law's automaton must be in the same numeration.
#pragma once

#include "engines/proof/automata/digit_law.hpp"

namespace grundy::proof {

class DigitLogic : public Logic {
 public:
  /// The values of the first `count` variables that satisfy the sentence, on tracks 0, 1 and so on.
  virtual Automaton solutions(const Sentence& sentence, std::size_t count) = 0;
  /// Throws OutOfReach if there are infinitely many.
  virtual Integer count_solutions(const Sentence& sentence, std::size_t count) = 0;
};

/// Whether a law in the sentence is an automaton.
bool has_automaton(const Sentence& sentence);
/// The numeration of its automaton, or else the one that its operators need. Nothing if any will
/// do.
std::optional<Numeration> numeration_of(const Sentence& sentence);

/// It remembers the automata of the parts that it has met, so keep it for a run of similar
/// sentences.
std::unique_ptr<DigitLogic> make_digit_logic(Numeration numeration, Budget& budget);

}  // namespace grundy::proof
