// Finds what a proof needs besides its law: a domain that moves never leave, and a rank that they
// all lower. The checker tests both again, so nothing here has to be trusted.
#pragma once

#include "engines/proof/conditions.hpp"

namespace grundy::laws {

rules::Expr sum_of(std::span<const rules::Expr> terms);
/// The tests joined by `and`.
rules::Expr all_tests(std::span<const rules::Expr> tests);

/// A closed set that holds every position which passes the `start` tests: the most of those tests,
/// or of weaker bounds, that all moves keep true. `variables` are the position's numbers.
rules::Expr find_domain(const proof::Moves& moves, std::span<const rules::Expr> start,
                        std::span<const rules::Expr> variables, proof::Logic& logic);

/// Throws OutOfReach if it finds none.
std::vector<rules::Expr> find_rank(const proof::Claim& claim,
                                   std::span<const rules::Expr> variables, proof::Logic& logic);

/// The largest value of a number in a position of the domain that has a move, if it is below
/// `limit`.
std::optional<std::size_t> largest_in_play(const proof::Claim& claim, std::size_t slot,
                                           std::size_t limit, proof::Logic& logic);

}  // namespace grundy::laws
