// Linear arithmetic, with remainders and cases, decided by isl, the integer set library.
#pragma once

#include <memory>
#include <vector>

#include "engines/proof/logic.hpp"

namespace grundy::proof {

class LinearLogic : public Logic {
 public:
  /// For an `exists`: a few choices of its variables, as linear terms in the others, one of which
  /// will do whenever any value does. So they are the winning moves, as an explicit function.
  virtual std::vector<std::vector<Expr>> choices(const Sentence& some) = 0;
};

/// Null where isl is not installed. It is loaded only now, so nothing that links grundy needs it.
std::unique_ptr<LinearLogic> make_linear_logic(Budget& budget);

}  // namespace grundy::proof
