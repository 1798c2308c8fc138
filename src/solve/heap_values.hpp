// Tables and periods of a game of heaps, by the method that the planner picks.
#pragma once

#include <memory>
#include <optional>

#include "solve/planner.hpp"

namespace grundy {

/// The table that an engine fills with these values. Null if the game has no such engine.
inline HeapTable* heap_table(Solver& solver, Values values) {
  HeapTables* const tables = solver.offers().tables;
  return tables != nullptr ? tables->heap_table(values) : nullptr;
}

/// The heaps up to the end of a proved period. The limit met, if any, goes to `stop`.
std::shared_ptr<const Sequence> first_period(Solver& solver, Values values, const Period& period,
                                             std::optional<Stop>& stop);

/// Fills in the status, the period and the rest, looking at heaps up to `last` at most.
void find_period(Solver& solver, const std::optional<Integer>& last, Values values,
                 PeriodAnswer& answer);

}  // namespace grundy
