// A game's rules as code for a register machine, which lists a position's options far more quickly
// than a walk over their trees.
//
// Every value has a register of its own, and constants are loaded once. A list under construction
// grows on a stack, so `a[:i] + [x] + a[i+1:]` copies each item once, and an option's key is built
// there too. Loops over comprehensions are fused, and calls of defs are expanded in place.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "lang/syntax.hpp"

namespace grundy::rules {

/// `a`, `b` and `c` are registers, and `to` is a place in the code. A result goes to `a`.
enum class Code : std::uint8_t {
  move,
  add,
  subtract,
  multiply,
  divide,
  modulo,
  bit_and,
  bit_or,
  bit_xor,
  shift_left,
  shift_right,
  apply,  // Any other operator or function of numbers, which `node` names.
  jump,
  if_less,  // These four jump by comparing `a` with `b`.
  if_less_equal,
  if_equal,
  if_not_equal,
  if_same_items,  // `a` and `b` are lists of numbers, or strings.
  if_among,       // `b` is a list.
  next,           // While `a` is below `b`, it rises by 1 and the loop goes round.
  length,
  item,
  known_item,  // The place is surely in the list.
  mark,
  release,
  height,  // Notes the height of the stack. The steps below work on all that lies above `a`.
  push,
  push_all,
  push_slice,
  push_range,
  push_listed,  // A function such as `divisors`.
  sort,
  remove_one,
  remove_all,
  finish,        // Moves the items above height `b` into a new list.
  step,          // A ListStep. Its arguments are listed from `operands[b]` on.
  invoke,        // So are those of a def, which the plain evaluator runs.
  push_natural,  // It jumps if the number is negative.
  if_negative,   // Whether any item above `a` is.
  set_length,    // Fills in the length that was left open at height `a`.
  part,          // The items since the last part are a key of game number `b`.
  offer,
  clear,
  stop,
};

struct Instruction {
  Code code;
  std::uint32_t a = 0;
  std::uint32_t b = 0;
  std::uint32_t c = 0;
  std::uint32_t to = 0;
  const Expr* node = nullptr;
};

struct Bytecode {
  std::vector<Instruction> code;
  std::vector<std::uint32_t> operands;
  /// The parameters come first. The constants are in place.
  std::vector<Value> registers;
  Arena constants;
};

/// The code refers to the rules, so they must outlive it.
Bytecode compile(std::span<const Rule> rules);

}  // namespace grundy::rules
