// Austin's test, which proves a period with a saltus for a hexadecimal game.
//
// The law G(n + p) = G(n) + s holds for all n > e if s is a power of two, p >= t + 2 for the
// largest amount t, and:
//
// 1. it holds for the first e + 8p + max(t, 1) heaps;
// 2. G(n) < s up to heap e, and G(n) < 2s up to heap e + p;
// 3. each value below 2s is the nimber of a heap that a move can leave beside two equal heaps,
//    whatever the parity of the heap that it starts from.
//
// docs/saltus.md has the proof. The first condition alone is not enough: 0.F6 obeys a law from heap
// 604 to heap 1,928, and then breaks it.
#pragma once

#include <optional>

#include "engines/tables/break_rule.hpp"
#include "engines/tables/heap_table.hpp"

namespace grundy {

/// The least law, if the test passes on the first `count` values for that law or a multiple of it.
std::optional<Proof> prove_saltus(const BreakRule& rule, const Sequence& table, std::uint64_t count,
                                  Budget& budget);

}  // namespace grundy
