// The checker turns a formula of lists into plain steps, which nobody would want to read. To print
// a law again, as a formula or as code, it is kept as it was written.
#pragma once

#include <optional>

#include "lang/syntax.hpp"

namespace grundy::rules {

/// Only its names and its functions of numbers are looked up. It may start with one `def` of its
/// first name, whose calls are Op::invoke.
struct WrittenLaw {
  Expr value;
  std::optional<Expr> def = {};
};

/// Throws Error.
WrittenLaw read_law(const std::string& text, std::span<const std::string> names);

}  // namespace grundy::rules
