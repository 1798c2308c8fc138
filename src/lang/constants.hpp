// The values of constants: from the rules' text, from `--set NAME=VALUE`, or from a file.
#pragma once

#include <optional>
#include <string>

#include "lang/syntax.hpp"

namespace grundy::rules {

/// Computes a checked expression that has no variables. A range stays a range, however long.
Expr constant_value(Expr expr, const Source& source, Library& library);

/// The value that `text` sets. The type of the `declared` value, if there is one, says whether
/// digits are a number or a string, and how to read an `@FILE`.
Expr set_value(const std::string& name, const std::string& text, const Expr* declared,
               Program& program);

}  // namespace grundy::rules
