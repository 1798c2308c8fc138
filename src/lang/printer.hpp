// Formulas as text: in the language itself, or as a function to paste into a program.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "lang/syntax.hpp"

namespace grundy::rules {

std::string print(const Expr& formula);
/// As `print`, but as a person would: with `n >= 2` for `2 <= n`, and fewer brackets.
std::string print_law(const Expr& formula);

/// The parameters, under names that cannot clash with anything in generated code.
std::vector<std::string> safe_names(std::span<const std::string> parameters);
/// Text that cannot leave a comment.
std::string one_line(std::string text);

struct FunctionText {
  std::string name;
  std::string comment;
  const Expr& formula;
  bool is_test;
  /// The body of the def that a written law calls.
  const Expr* def = nullptr;
};

/// Whole programs' worth of definitions, with the helpers that they need. The formulas are of
/// `parameters`, none negative, and use `and` and `or` only between tests.
/// Python is exact for any input. Each function in C++ says for which inputs it is.
/// `fields` says what the first parameters hold. Only a written law may speak of lists, and only in
/// the ways that the laws of `guess` do.
std::string print_cpp(std::span<const FunctionText> laws, std::span<const std::string> parameters,
                      Fields fields = {});
std::string print_python(std::span<const FunctionText> laws,
                         std::span<const std::string> parameters, Fields fields = {});

}  // namespace grundy::rules
