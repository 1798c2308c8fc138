// Puts the laws of a table's slices together, as a person would write them.
#pragma once

#include "laws/observations.hpp"

namespace grundy::laws {

/// `term` picks one of these laws: `opening[term]` while there is one, and after that
/// `cycle[term % cycle.size()]`. An absent law is that of a slice with no position in it.
struct Cases {
  Expr term;
  std::vector<std::optional<Expr>> opening;
  std::vector<std::optional<Expr>> cycle;
};

Expr law_of(const Cases& cases, bool is_test);

/// `a if condition else b`, or for tests the plainest form of that.
Expr either_law(Expr condition, Expr a, Expr b, bool is_test);

}  // namespace grundy::laws
