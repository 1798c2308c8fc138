// The operators and functions of the language, on checked 64-bit numbers. Each is declared once,
// with the code that stands for it in C++ and in Python.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string_view>

#include "lang/syntax.hpp"

namespace grundy::rules {

/// Nothing where there is no answer, or it needs more than 64 bits.
using Checked = std::optional<std::int64_t>;

/// Any operator from `negate` to `not_equal`, as Python means it. Those of one number ignore `b`.
Checked apply(Op op, std::int64_t a, std::int64_t b);

struct Function {
  std::string_view name;
  /// 1, or 2 for a function that folds any number of arguments from two on.
  std::size_t arity;
  Checked (*apply)(std::int64_t a, std::int64_t b);
  /// The body of a function of `a` and `b`, of type `Int`; and the same as a Python expression.
  std::string_view cpp;
  std::string_view python;
};

std::span<const Function> functions();

/// Receives a list's numbers, and returns whether it wants more.
using NumberSink = std::function<bool(std::int64_t)>;

struct ListFunction {
  std::string_view name;
  void (*list)(std::int64_t n, const NumberSink& sink, const Charge& charge);
  /// The subtraction set that it lists, if any.
  std::string_view set = {};
};

std::span<const ListFunction> list_functions();

}  // namespace grundy::rules
