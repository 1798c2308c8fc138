// The checker: what must hold for a law to be true of every position in a domain. It knows nothing
// of how laws, ranks or domains are found, so no slip there can make a false proof.
//
// Suppose that the domain is closed under moves, and that every move lowers a rank. Take a position
// of least rank where the law is wrong. The law is right at all its options, so it breaks there the
// definition of losing, or of the mex. Hence a law that nowhere breaks that definition is true; and
// where one does break it, the place of least rank is a position at which the law is wrong.
#pragma once

#include <vector>

#include "engines/proof/moves.hpp"

namespace grundy::proof {

struct Claim {
  Moves moves;
  bool misere = false;
  /// A test of the position's numbers.
  Expr domain = rules::number(1);
  /// Terms in the position's numbers, compared in dictionary order.
  std::vector<Expr> rank = {};
};

/// No position may satisfy `failure`.
struct Condition {
  Message says;
  Sentence failure;
};

/// The rules have a value in the domain, and never leave it.
std::vector<Condition> domain_conditions(const Claim& claim);
/// No term of the rank is negative, and each part that a move leaves has a lower rank.
std::vector<Condition> rank_conditions(const Claim& claim);
/// The law gives each position one value.
std::vector<Condition> value_conditions(const Claim& claim, const Law& law);
/// The law agrees with the definition. Throws OutOfReach for a kind of law that the game cannot
/// have.
std::vector<Condition> law_conditions(const Claim& claim, const Law& law);

struct Verdict {
  enum class Kind : std::uint8_t { proved, wrong, no_value };
  Kind kind = Kind::proved;
  /// Where the law is wrong, or has no value.
  Point position = {};
};

/// Decides all the conditions above. Throws OutOfReach if those of the domain or the rank fail.
Verdict check_claim(const Claim& claim, const Law& law, Logic& logic);
/// Decides only those of the law, which is enough to steer a search for one.
Verdict try_law(const Claim& claim, const Law& law, Logic& logic);

/// There is a move to a lost position; or with `value`, a move to that nimber, as the law writes
/// it. Its own variables come from `fresh` on.
Sentence reaches(const Claim& claim, const MoveFamily& family, const Law& law, const Expr& value,
                 std::size_t fresh);

}  // namespace grundy::proof
