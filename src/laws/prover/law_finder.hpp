// Finds a law that the checker accepts. Each way of finding one works from a table of the game, and
// learns from the positions at which the checker shows it to be wrong.
#pragma once

#include <functional>
#include <map>
#include <tuple>

#include "laws/piecewise.hpp"
#include "laws/prover/logics.hpp"
#include "laws/prover/setting.hpp"
#include "laws/prover/sieve.hpp"
#include "solve/workspace.hpp"

namespace grundy::laws {

class LawFinder {
 public:
  /// `variables` are the game's numbers, under the names that a formula is to use.
  LawFinder(const GameChoice& game, const proof::Claim& claim, std::vector<Expr> variables,
            Logics& logics, Workspace& workspace);

  std::optional<proof::Law> find(bool of_nimbers);

 private:
  /// The nimbers, or 1 where a position is lost, in a box. Cells outside the domain are unknown.
  Grid tabulate(std::vector<std::size_t> extents, bool of_nimbers);
  /// Null where the game's own solver must fill the table of who wins.
  const Sieve* sieve();
  /// A box of about this many cells, which gives a bounded number no more room than it needs.
  std::vector<std::size_t> extents_for(std::size_t cells);
  /// The table of such a box. It is computed once.
  const Grid& table(std::size_t cells, bool of_nimbers);
  /// Nothing if the finder needs more work than this, or meets what is out of reach.
  std::optional<proof::Law> tried(std::uint64_t work,
                                  const std::function<std::optional<proof::Law>()>& finder);

  std::optional<proof::Law> piecewise(bool of_nimbers, std::size_t cells);
  std::optional<proof::Law> in_digits(bool of_nimbers, std::size_t cells);
  std::optional<proof::Law> short_formula(bool of_nimbers, std::size_t cells);
  proof::Law completed(const proof::Law& learned);
  bool is_right(const proof::Law& law);

  const GameChoice& game_;
  const proof::Claim& claim_;
  std::vector<Expr> variables_;
  Logics& logics_;
  Workspace& workspace_;
  Budget& budget_;
  std::vector<std::optional<std::size_t>> bounds_;
  std::map<std::pair<std::size_t, bool>, Grid> tables_;
  Reservation memory_;
  std::optional<Sieve> sieve_;
  bool sieve_sought_ = false;
  /// The last formula that was wrong, and the largest table that gave no right one.
  std::optional<Expr> refuted_;
  std::size_t fitted_cells_ = 0;
  /// By numeration and kind: an automaton was wrong, so the next must be learned from larger
  /// numbers.
  std::map<std::tuple<std::uint32_t, std::uint32_t, proof::DigitLaw::Kind>, Integer> wrong_below_;
};

}  // namespace grundy::laws
