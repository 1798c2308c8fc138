// The part of the planner that decides when misere play is to go by a quotient.
#pragma once

#include <memory>

#include "solve/joint_quotient.hpp"

namespace grundy {

/// Whether a period can carry the game's quotient on to all heaps.
inline bool has_bounded_moves(const Solver& solver) {
  return solver.offers().bounded != nullptr && solver.offers().bounded->reach();
}

std::vector<Part> parts_of(const Position& position, Workspace& workspace);

/// A quotient that covers the parts. Null if they are to be searched, which may then be done
/// already.
std::shared_ptr<JointQuotient> plan_quotient(Option parts, Workspace& workspace);
/// The same, for a sum that was searched, if a quotient is quick too.
std::unique_ptr<JointQuotient> quick_quotient(Option parts, Workspace& workspace);

/// Fills in the period of who wins a single heap in misere play, if a quotient proves it soon, from
/// heaps up to `last` at most. Says whether it did.
bool prove_misere_period(Solver& solver, const std::optional<Integer>& last, PeriodAnswer& answer);

}  // namespace grundy
