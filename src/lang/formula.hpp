// A formula about the positions of a game, such as a law or a test of which positions are legal.
// Defs may come before it, as in `def f(n) = ...; f(a) == f(b)`.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "lang/functions.hpp"
#include "lang/syntax.hpp"
#include "model/fields.hpp"

namespace grundy::rules {

class Formula {
 public:
  struct Scope {
    std::span<const std::string> names = {};
    /// What each name holds. Empty if all are numbers.
    Fields fields = {};
    /// The rules whose constants and definitions it may use. They must outlive the formula.
    const Program* program = nullptr;
  };

  /// A test is only true or false, so it may also be a list or a string. Throws Error.
  Formula(Source source, const Scope& scope, bool is_test);

  /// A test gives 1 or 0. The key's numbers must fit 64 bits. Throws Fault.
  [[nodiscard]] std::int64_t at(Key key, const Charge& charge) const;

  [[nodiscard]] const Source& source() const { return source_; }
  [[nodiscard]] const Expr& expr() const { return expr_; }
  [[nodiscard]] const std::vector<Message>& warnings() const { return warnings_; }

 private:
  Source source_;
  bool is_test_;
  std::vector<Field> fields_;
  std::vector<Message> warnings_;
  Expr expr_;
};

/// A whole formula in these numbers.
inline Expr parse_formula(const Source& source, std::span<const std::string> names,
                          const Program* program = nullptr) {
  return Formula(source, {.names = names, .program = program}, /*is_test=*/false).expr();
}

}  // namespace grundy::rules
