// Expressions in the few operators of linear arithmetic, for isl and for certificates.
#pragma once

#include "engines/proof/logic.hpp"

namespace grundy::proof {

/// The same expression, of only these: variables; constants; `+` and `-`; `*` with a constant on
/// the right; `//` and `%` by a positive constant; comparisons; `not`, `and`, `or`; and choices. A
/// bit operator is written out where an operand is plainly small. Throws OutOfReach.
Expr linearised(const Expr& expr);

/// In the result, a constant past 64 bits is an Op::text of its digits.
std::optional<Integer> constant_in(const Expr& linear);
Expr linear_constant(const Integer& value);

// NOLINTNEXTLINE(misc-no-recursion): the parser bounds the depth.
inline bool is_test(const Expr& expr) {
  return expr.op == Op::logical_not || (expr.op >= Op::less && expr.op <= Op::not_equal) ||
         ((expr.op == Op::logical_and || expr.op == Op::logical_or) && is_test(expr.args[0]) &&
          is_test(expr.args[1]));
}

}  // namespace grundy::proof
