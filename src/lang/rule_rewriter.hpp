// The steps that simplify one rule. simplify.cpp has those on tests and moves, and
// simplify_loops.cpp those that turn the tests after a loop into a better loop.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "lang/facts.hpp"
#include "lang/normal_form.hpp"

namespace grundy::rules {

class RuleRewriter {
 public:
  RuleRewriter(Rule rule, std::span<const std::int64_t> largest, const Charge& charge);

  /// Nothing if the rule never gives a move.
  std::optional<Rule> run();
  /// A copy of the rule for each number of its first loop over at most `most` known numbers.
  std::optional<std::vector<Rule>> unroll(std::size_t most);

 private:
  // A range as the numbers that are at least each of `lows` and at most each of `highs`.
  struct Ends {
    std::vector<Expr> lows;
    std::vector<Expr> highs;
  };

  void tidy();
  void hoist(std::size_t test);
  void replace_variable(std::size_t binder, const Expr& value);
  void splice(std::size_t at, std::size_t removed, std::vector<Clause> clauses);
  bool sharpen_tests();
  bool drop_dead_moves();
  void drop_needless_tests();
  [[nodiscard]] bool is_needless(std::size_t test) const;

  bool narrow(std::size_t loop);
  bool solve_equation(std::size_t loop, std::size_t test);
  bool list_values(std::size_t loop, std::size_t tests_end);
  bool move_ends(std::size_t loop, std::size_t tests_end);
  bool add_end(Ends& ends, std::size_t slot, const Expr& test) const;
  void drop_loose_ends(Ends& ends, std::size_t loop) const;
  bool list_by_function(std::size_t loop, std::size_t test);
  bool step_by_modulus(std::size_t loop, std::size_t test);
  /// Tests that a value lies within a loop's range.
  [[nodiscard]] std::vector<Clause> range_tests(std::size_t loop, const Expr& value) const;

  [[nodiscard]] bool is_total(std::size_t begin, std::size_t end) const;
  /// Tests that all hold if the move exists. Nothing unless its numbers are total.
  [[nodiscard]] std::optional<std::vector<Expr>> existence(const std::vector<Piece>& move) const;
  [[nodiscard]] Facts facts_before(std::size_t end) const;
  void learn(Facts& facts, const Clause& clause) const;

  Rule rule_;
  std::vector<Clause>& clauses_ = rule_.clauses;
  std::span<const std::int64_t> largest_;
  const Charge& charge_;
  std::vector<Bounds> slots_;
  NormalForm normal_;
};

inline Clause test_clause(Expr test) {
  return {.kind = Clause::Kind::test, .expr = std::move(test)};
}
inline Expr variable_of(const Clause& binder) { return variable(binder.name, binder.slot); }

}  // namespace grundy::rules
