// Rules and formulas as trees. The parser builds them as they are written. The checker gives every
// node a type and every name a slot, and leaves only the operators that the evaluators know.
#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "grundy/error.hpp"
#include "grundy/game.hpp"
#include "lang/values.hpp"

namespace grundy::rules {

/// Trees are walked by recursion, which these keep shallow and brief.
inline constexpr std::size_t max_depth = 200;
inline constexpr std::size_t max_text_bytes = std::size_t{1} << 20;
inline constexpr std::size_t max_nodes = 1'000'000;
/// The most choices of values for the numbers that are set to several.
inline constexpr std::size_t max_variants = 10'000;

struct Place {
  std::uint32_t line = 0;
  std::uint32_t column = 0;
};

/// An expression with no value. Whoever knows the position turns it into an Error.
struct Fault : detail::Failure {
  Fault(Place where, const Message& why) : Failure(why), place(where) {}
  Place place;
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
  range,
  list,  // A range among its items is spliced in.
  list_call,
  data,      // A list or string that was made beforehand. `value` is its address.
  local,     // A name that is bound inside the expression. `value` numbers it.
  let,       // The value of local number `value`, then an expression that uses it.
  for_each,  // A list for local number `value` to run through, then the list that each turn adds.
  step,      // `value` is a ListStep.
  invoke,    // A call of `routine`.
  // The rest are only as written, and so are `let`, `for_each` and `choose` as clauses, which hold
  // their expression and then any pattern of names.
  text,
  apply,          // The function `name`. A method's object comes first, and sets `value`.
  keyword,        // The argument `name=...`.
  slice,          // A list and three bounds.
  omitted,        // A bound that is left out.
  comprehension,  // An item, then clauses.
};

struct Routine;

struct Expr {  // NOLINT(misc-no-recursion)
  Op op = Op::constant;
  /// A constant, a variable's slot, or a function's place in its table.
  std::int64_t value = 0;
  std::vector<Expr> args = {};
  std::string name = {};
  Place place = {};
  std::uint32_t depth = 1;
  std::uint32_t size = 1;
  Type type = {};
  const Routine* routine = nullptr;
  /// On a formula that stands alone: whatever holds its data and routines.
  std::shared_ptr<const void> owner = nullptr;

  /// Strings count too.
  [[nodiscard]] bool is_list() const { return type.is_sequence(); }
};

/// A `def`, checked for one choice of its arguments' types. Those are its first locals.
struct Routine {
  std::string name;
  std::vector<Type> parameters;
  Expr body = {};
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

/// Whether it is a list written out item by item. Indexing one computes only the item it picks.
bool is_spelled_out(const Expr& list);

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
  std::vector<Field> fields;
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
  /// Set if play may come to the move `win`: the test of whether a position itself has it.
  std::optional<Expr> has_win = {};
  /// The rules as they were written, once `simplify` has rewritten `rules`.
  std::vector<Rule> written = {};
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

/// `def name(parameters) = body`, as written.
struct Def {
  Place place;
  std::vector<std::string> parameters;
  Expr body;
};

/// The names that a text defines, and all that its checked expressions refer to by address.
struct Library {
  std::map<std::string, Def, std::less<>> defs;
  std::deque<Routine> routines;
  std::deque<Arena> data;
};

/// A number that was set to several values.
struct Sweep {
  std::string name;
  std::vector<std::int64_t> values;
};

struct Program {
  Source source;
  Constants constants = {};
  std::vector<Definition> games = {};
  std::vector<Message> warnings = {};
  std::shared_ptr<Library> library = std::make_shared<Library>();
  /// If some rule has `win`: the same games, without it and without the moves that allow it.
  std::vector<Definition> careful = {};
  /// The rules were checked with the first value of each.
  std::vector<Sweep> sweeps = {};
};

}  // namespace grundy::rules
