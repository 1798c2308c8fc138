// What follows from some tests on whole numbers, by linear arithmetic.
//
// Each `or` is split into cases, and each case is a set of linear inequalities, from which the
// atoms are eliminated one by one (Fourier and Motzkin). An atom such as `min(a, b)` or `n // 3`
// brings the inequalities that define it. The method is sound but not complete, so "no" means only
// that nothing was shown. It never assumes that a number fits 64 bits.
#pragma once

#include <cstdint>
#include <vector>

#include "lang/functions.hpp"
#include "lang/syntax.hpp"

namespace grundy::rules {

class Facts {
 public:
  explicit Facts(const Charge& charge) : charge_(&charge) {}

  void assume(const Expr& test);
  [[nodiscard]] bool contradictory() const;
  [[nodiscard]] bool imply(const Expr& test) const;

 private:
  /// A constant, and then a factor for each atom. Their sum is not negative.
  using Row = std::vector<std::int64_t>;
  /// A row if it has one. Otherwise all of its parts hold, or with `any`, one at least.
  struct Claim {  // NOLINT(misc-no-recursion)
    Row row = {};
    std::vector<Claim> parts = {};
    bool any = false;
  };

  Claim claim(const Expr& test, bool holds);
  Claim at_most(const Expr& a, const Expr& b, int gap = 0);
  Claim same(const Expr& a, const Expr& b);
  std::size_t column_of(const Expr& atom);
  void define(const Expr& atom);
  bool refute(std::vector<const Claim*> open, std::vector<const Claim*> choices,
              std::vector<Row> rows, int& cases_left) const;
  [[nodiscard]] bool infeasible(std::vector<Row> rows) const;

  const Charge* charge_;
  std::vector<Expr> atoms_;
  std::vector<Claim> claims_;
};

}  // namespace grundy::rules
