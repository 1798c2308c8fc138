// Rules and formulas as trees.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "grundy/error.hpp"
#include "grundy/game.hpp"

namespace grundy::rules {

/// Trees are walked by recursion, which these keep shallow and brief.
inline constexpr std::size_t max_depth = 200;
inline constexpr std::size_t max_text_bytes = std::size_t{1} << 20;
inline constexpr std::size_t max_nodes = 1'000'000;

struct Place {
  std::uint32_t line = 0;
  std::uint32_t column = 0;
};

enum class Op : std::uint8_t {
  constant,
  variable,
  negate,
  invert,
  logical_not,
  add,
  subtract,
  multiply,
  divide,
  modulo,
  power,
  shift_left,
  shift_right,
  bit_and,
  bit_or,
  bit_xor,
  less,
  less_equal,
  equal,
  not_equal,
  logical_and,
  logical_or,
  choose,  // The condition, then the two values.
  call,
  member,  // A number, then a list.
  index,   // A list, then a number.
  // These three are lists, and the rest are numbers.
  range,
  list,
  list_call,
};

struct Expr {  // NOLINT(misc-no-recursion)
  Op op = Op::constant;
  /// A constant, a variable's slot, or a function's place in its table.
  std::int64_t value = 0;
  std::vector<Expr> args = {};
  std::string name = {};
  Place place = {};
  std::uint32_t depth = 1;
  std::uint32_t size = 1;

  [[nodiscard]] bool is_list() const { return op >= Op::range; }
};

Expr number(std::int64_t value);
Expr variable(std::string name, std::size_t slot);
Expr make(Op op, std::vector<Expr> args);
template <class... Args>
Expr make(Op op, Expr first, Args... rest) {
  std::vector<Expr> args;
  args.push_back(std::move(first));
  (args.push_back(std::move(rest)), ...);
  return make(op, std::move(args));
}
/// Requires a function of that name.
Expr call(std::string_view function, std::vector<Expr> args);

/// Sets `used[slot]` for each variable in the expression.
void note_variables(const Expr& expr, std::vector<bool>& used);

/// `for name in expr`, `let name = expr` or `if expr`.
struct Clause {
  enum class Kind : std::uint8_t { test, loop, let };

  Kind kind = Kind::test;
  std::string name = {};
  std::size_t slot = 0;
  Expr expr = {};

  [[nodiscard]] bool is_loop() const { return kind == Kind::loop; }
};

/// `copies * game(args)`, or `copies * sum(pieces clauses)` when it has no name.
struct Piece {  // NOLINT(misc-no-recursion)
  std::string name;
  Place place;
  std::size_t game = 0;
  std::vector<Expr> args;
  Expr copies = number(1);
  std::vector<Piece> pieces;
  std::vector<Clause> clauses;

  [[nodiscard]] bool is_plain() const {
    return !name.empty() && copies.op == Op::constant && copies.value == 1;
  }
};

struct Rule {
  Place place;
  std::vector<std::string> parameters;  // In the first slots.
  std::vector<std::vector<Piece>> alternatives;
  std::vector<Clause> clauses;
  std::size_t slots = 0;
  /// Whether every slot and every argument is a number. Only then do the number engines apply.
  bool numbers_only = true;
};

struct Definition {
  std::string name;
  std::vector<Rule> rules;
  /// Set, with no rules, for a built-in game that some rule moves into.
  std::shared_ptr<const Game> built_in = nullptr;
};

using Constants = std::map<std::string, Expr, std::less<>>;

/// Text, and what to call it in a message.
struct Source {
  Message name;
  std::string text;

  /// Says where, shows the line, and points at the column.
  [[nodiscard]] Message locate(Place place, const Message& why) const;
  [[noreturn]] void refuse(Place place, const Message& why) const {
    throw Error(locate(place, why), place.line, place.column);
  }
};

struct Program {
  Source source;
  Constants constants;
  std::vector<Definition> games;
  std::vector<Message> warnings;
};

}  // namespace grundy::rules
