// A proof in linear arithmetic as an SMT-LIB script, for a checker that shares no code with grundy.
#pragma once

#include <span>
#include <string>

#include "engines/proof/conditions.hpp"
#include "engines/proof/linear_logic.hpp"

namespace grundy::proof {

/// One `check-sat` for each condition, each of which must give `unsat`. With `logic`, the moves
/// that must exist are written out, so no quantifier is left. Throws OutOfReach unless all is
/// linear.
std::string smt_script(std::span<const Condition> conditions, std::size_t arity,
                       LinearLogic* logic);

}  // namespace grundy::proof
