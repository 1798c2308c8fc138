// A table of who wins, by a sieve. The least position that is not yet struck out is lost, and all
// that have a move to it are struck out.
//
// The moves are read from an automaton, bit by bit from the top, which walks a tree of ever smaller
// boxes. A box that is wholly struck out is never entered again. So the cost follows the outline of
// a position's moves and not their number, however many loops the rule has.
#pragma once

#include "engines/proof/conditions.hpp"
#include "laws/prover/logics.hpp"

namespace grundy::laws {

class Sieve {
 public:
  /// Throws OutOfReach unless automata in base 2 can read the moves.
  Sieve(const proof::Claim& claim, Logics& logics, Budget& budget);

  /// False if the rules split, or let the sum of the numbers grow.
  [[nodiscard]] bool applies() const { return applies_; }
  /// For each cell of a box that starts at 0, with the last number running fastest, whether it is
  /// in the domain and lost.
  [[nodiscard]] std::vector<bool> lost_in(std::span<const std::size_t> extents) const;

 private:
  [[nodiscard]] bool some_move(const std::vector<rules::Expr>& tests) const;
  /// A box that holds all of play from this one, where the numbers add up to at most `total`.
  [[nodiscard]] std::vector<std::size_t> closed_box(std::span<const std::size_t> extents,
                                                    std::size_t total) const;

  std::size_t arity_;
  proof::DigitLogic& logic_;
  Budget& budget_;
  /// It reads a position, and then one of its options.
  proof::Automaton moves_;
  /// The positions that are not lost, whatever their options are.
  proof::Sentence never_lost_;
  /// Empty where no number ever rises, so that every move leads to an earlier cell.
  std::vector<rules::Expr> rank_;
  bool applies_ = false;
};

}  // namespace grundy::laws
