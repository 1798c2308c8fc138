// One way to write each expression, so that what reads a rule need not know the others.
//
// Constants are folded, and sums are sorted as in `LinearForm`. A test has no `not`, where its
// operand has an opposite, and a linear one is `<=`, `==` or `!=` between sums with no minus sign.
// Only total parts (see bounds.hpp) are reordered or dropped, so a division by zero stays.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "lang/bounds.hpp"
#include "lang/functions.hpp"
#include "lang/syntax.hpp"

namespace grundy::rules {

class NormalForm {
 public:
  /// `slots` bounds the variables, and is read at each call.
  NormalForm(std::span<const Bounds> slots, const Charge& charge)
      : slots_(slots), charge_(charge) {}

  /// Of a number or a list.
  [[nodiscard]] Expr value(const Expr& expr) const;
  /// 1 or 0, as the truth of `expr` is `holds` or not.
  [[nodiscard]] Expr test(const Expr& expr, bool holds = true) const;
  [[nodiscard]] std::optional<Bounds> bounds(const Expr& expr) const;

 private:
  [[nodiscard]] Expr folded(Expr expr) const;
  [[nodiscard]] Expr comparison(Op op, Expr a, Expr b) const;
  [[nodiscard]] Expr junction(Op op, Expr a, Expr b) const;

  std::span<const Bounds> slots_;
  const Charge& charge_;
};

/// The items of a list that has no variables, unless it has a fault or more than `most` of them.
std::optional<std::vector<std::int64_t>> fixed_items(const Expr& list, std::size_t most,
                                                     const Charge& charge);

}  // namespace grundy::rules
