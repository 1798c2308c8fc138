// The steps that work on whole lists and strings. The checker turns each operator and function of
// lists into these, and both evaluators carry them out here.
#pragma once

#include <cstdint>

#include "lang/syntax.hpp"
#include "lang/values.hpp"

namespace grundy::rules {

/// `a` is a list or a string unless it is called `n`.
enum class ListStep : std::uint8_t {
  length,    // (a)
  total,     // (a)
  nim_sum,   // (a)
  mex,       // (a)
  least,     // (a)
  greatest,  // (a)
  compare,   // (a, b): negative, 0 or positive.
  count,     // (a, item), or in a string (a, part).
  find,      // The same, for the first place or -1.
  found,     // (n), a result of `find` that must not be -1.
  integer,   // (a), the number that a string spells.
  copy,      // (a). It keeps a range from being spliced into the list around it.
  sorted,    // (a)
  reversed,  // (a)
  distinct,  // (a)
  join,      // (a, b)
  repeat,    // (a, n)
  remove,    // (a, b)
  slice,     // (a, first, last)
  stride,    // (a, first, last, step), where `left_out` stands for a missing bound.
  steps,     // (first, last, step), as Python's `range`.
  choose,    // (a, n)
  product,   // (a)
  unpack,    // (a, n), which must have n items.
  letter,    // (n), the string of one code.
  decimal,   // (n)
  glue,      // (separator, strings)
  split,     // (a, separator)
};

inline constexpr Value left_out = INT64_MIN;

inline ListStep step_of(const Expr& expr) { return static_cast<ListStep>(expr.value); }
inline bool is_step(const Expr& expr, ListStep step) {
  return expr.op == Op::step && step_of(expr) == step;
}

/// Carries out an Op::step on the values of its arguments, and adds its cost to `work`.
/// Throws Fault.
Value apply_step(const Expr& step, const Value* args, Arena& arena, std::uint64_t& work);

/// Takes one copy of each of `removed` out of `list`, and returns how many are left at its front.
std::size_t remove_numbers(std::span<Value> list, Items removed);
/// Quick for the nearly sorted lists that moves in a bag make.
void sort_numbers(std::span<Value> list);

}  // namespace grundy::rules
