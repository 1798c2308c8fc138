// An expression as a constant plus multiples of atoms. An atom is a variable, or any part that is
// not linear, such as `n % 3`.
#pragma once

#include <compare>
#include <optional>
#include <vector>

#include "grundy/integer.hpp"
#include "lang/syntax.hpp"

namespace grundy::rules {

/// Orders trees by their shape, whatever their places in the text.
std::strong_ordering compare_trees(const Expr& a, const Expr& b);
bool mentions(const Expr& expr, std::size_t slot);
bool has_variables(const Expr& expr);
/// Puts `value` in the place of a variable.
void substitute(Expr& expr, std::size_t slot, const Expr& value);

struct LinearForm {
  struct Multiple {
    Expr atom;
    Integer factor;
  };

  /// Sorted by `compare_trees`. No factor is 0.
  std::vector<Multiple> terms = {};
  Integer constant = 0;

  /// Adds a multiple of an expression.
  LinearForm& add(const Expr& expr, const Integer& factor = 1);
  /// Removes a variable's term, and returns its factor. Nothing if some other atom mentions it.
  std::optional<Integer> extract(std::size_t slot);
  void negate();
  /// What is added comes before what is subtracted. Nothing if a number does not fit 64 bits.
  [[nodiscard]] std::optional<Expr> to_expr() const;
};

inline LinearForm linear_form(const Expr& expr) { return LinearForm().add(expr); }

}  // namespace grundy::rules
