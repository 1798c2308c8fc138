// Finds the formulas that fit some rows: one for them all, or one case that can be set apart.
//
// Candidates are matched against a sample of the rows, and whatever fits there is then tried on all
// of them. A row that catches a candidate out is tried first from then on, and joins later samples.
#pragma once

#include <tuple>

#include "laws/guess/expressions.hpp"

namespace grundy::laws {

struct CostedLaw {
  Expr expr;
  int cost;
};

/// `value if condition else ...`, and the rows that it leaves.
struct LawCase {
  Expr condition;
  Expr value;
  int cost;
  Rows rest;
};

/// What each `if` adds to a law's cost.
inline constexpr int cost_of_a_case = 2;

/// The cost of a formula that some other means has found.
int cost_of_tree(const Expr& expr, int variable_cost);

class Matcher {
 public:
  /// It lists `expressions` expressions, and finds only what costs less than `limit`. It reads and
  /// adds to the `hard` rows.
  Matcher(const Columns& columns, Rows rows, std::size_t expressions, int limit, Rows& hard,
          Budget& budget);

  /// The cheapest formula for all the rows.
  std::optional<CostedLaw> whole();
  /// Whether a formula fitted the sample and then failed, so that a new sample may do better.
  [[nodiscard]] bool was_misled() const { return misled_; }
  /// A law of thresholds and remainders in one expression that decides the value alone.
  std::optional<CostedLaw> by_one_expression();
  /// True cases, each of which covers more of the sample than any that costs less.
  std::vector<LawCase> cases(int limit);

 private:
  using Id = Expressions::Id;

  /// `a op b`. Op::variable is `a` itself, Op::constant the number `a`, and Op::invoke the law's
  /// own value at the heap `a`.
  struct Form {
    Op op;
    Id a;
    Id b;
    int cost;
    /// Where it is true, or where it gives the target.
    Places places = 0;

    /// At equal cost, an equation is plainer than an inequality, and a bound that is met than one
    /// that is not.
    [[nodiscard]] auto rank() const {
      return std::tuple(cost, op < Op::equal, op == Op::less, op, b, a);
    }
  };

  [[nodiscard]] Sample draw_sample() const;
  [[nodiscard]] std::int32_t at(const Form& form, Row row) const;
  [[nodiscard]] Expr expression(const Form& form) const;
  [[nodiscard]] Form joined(Op op, Id a, Id b) const;
  /// Whether the value is right in every row where the condition, if there is one, is true.
  bool holds(const Form* condition, const Form& value);
  /// Visits up to `most` pairs of expressions, the cheapest first.
  template <class Visit>
  void each_pair(std::size_t most, int limit, Visit visit) const;

  void match_values(std::vector<Form>& found) const;
  void match_calls(std::vector<Form>& found) const;
  void match_equations(Op op, std::vector<Form>& found) const;
  void match_inequalities(std::vector<Form>& found) const;
  [[nodiscard]] std::vector<Form> conditions(int limit) const;
  [[nodiscard]] std::vector<Form> partial_laws(std::span<const Form> tests) const;
  void keep_best(std::vector<std::pair<Form, Form>> candidates, std::vector<LawCase>& cases);

  const Columns& columns_;
  Rows rows_;
  std::size_t effort_;
  int limit_;
  Rows& hard_;
  Budget& budget_;
  Sample sample_;
  Expressions pool_;
  SampleValues target_{};
  Places nonzero_ = 0;
  bool misled_ = false;
};

}  // namespace grundy::laws
