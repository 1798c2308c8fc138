// Expressions, with Python's operators and precedence. They are only read here, and checker.hpp
// finds out what their names mean.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "lang/lexer.hpp"

namespace grundy::rules {

inline constexpr std::size_t max_clauses = 32;
inline constexpr std::size_t max_parameters = 64;

class ExpressionParser {
 public:
  explicit ExpressionParser(Tokens& tokens) : tokens_(tokens) {}

  /// It stops before an `if`, which starts the next clause of a rule.
  Expr expression();
  /// The same, or `x if c else y`.
  Expr conditional();
  /// An operand of `*`.
  Expr factor();
  /// What follows an opening bracket, up to and including `closer`.
  std::vector<Expr> items(std::string_view closer);
  /// Any `for`, `let` and `if` clauses that come next.
  std::vector<Expr> clauses();
  [[nodiscard]] bool at_clause(std::size_t ahead = 0) const;
  /// `def name(a, b) = body`, which must come next.
  void def(Library& library);

  /// One for each way in which the text may not mean what its writer did, at its first place.
  [[nodiscard]] std::vector<Message> warnings() const;

  /// Counts one level of nesting while it lives.
  class Nesting {
   public:
    explicit Nesting(ExpressionParser& parser);
    Nesting(const Nesting&) = delete;
    Nesting& operator=(const Nesting&) = delete;
    ~Nesting() { --parser_.nesting_; }

   private:
    ExpressionParser& parser_;
  };

 private:
  Expr binary(std::size_t level);
  Expr comparison();
  [[nodiscard]] bool operator_follows_operand() const;
  Expr atom();
  Expr subscript(Expr base, Place place);
  Expr item();
  Expr pattern();
  [[nodiscard]] bool at_choice() const;
  Expr node(Op op, Place place, std::vector<Expr> args);
  Expr node(Op op, Place place, Expr a, Expr b);
  void count(std::size_t nodes, Place place);

  Tokens& tokens_;
  std::size_t nesting_ = 0;
  std::size_t nodes_ = 0;
  std::optional<Place> doubtful_xor_;  // Beside a 2, so perhaps meant as a power.
  std::optional<Place> doubtful_not_;  // A `!` that covers more than it would in C++.
};

}  // namespace grundy::rules
