// Rewrites rules so that their wording does not matter. Tests become the bounds of loops where they
// can, and otherwise move as early as they can. Tests that always hold, and moves that never exist,
// are dropped.
//
// Every position keeps its options, in their order. No fault is added, and the only one that may go
// is an overflow, in whose place the exact result stands. A rule that would take long to simplify
// is left as it was.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "lang/facts.hpp"
#include "lang/syntax.hpp"

namespace grundy::rules {

/// Each game keeps its rules as they were in `Definition::written`.
void simplify(Program& program);

/// A rule for the positions whose numbers are at most `largest`, or for all if that is empty.
/// Nothing if it never gives a move there.
std::optional<Rule> simplified(const Rule& rule, std::span<const std::int64_t> largest = {});

/// As `simplified`, for an engine that takes moves in any order. Loops over a few fixed numbers
/// become a rule for each number, until `loops_kept` loops are left.
std::vector<Rule> unrolled(const Rule& rule, std::span<const std::int64_t> largest,
                           std::size_t loops_kept);

/// What is known of a rule's parameters, given `largest` as above.
Facts parameter_facts(const Rule& rule, std::span<const std::int64_t> largest,
                      const Charge& charge);

}  // namespace grundy::rules
