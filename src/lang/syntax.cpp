#include "lang/syntax.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "lang/functions.hpp"

namespace grundy::rules {

Expr number(std::int64_t value) { return {.op = Op::constant, .value = value}; }

Expr variable(std::string name, std::size_t slot) {
  return {.op = Op::variable, .value = static_cast<std::int64_t>(slot), .name = std::move(name)};
}

Expr make(Op op, std::vector<Expr> args) {
  Expr expr{.op = op, .args = std::move(args)};
  if (op == Op::range || op == Op::list || op == Op::list_call) expr.type = Type::numbers();
  for (const Expr& arg : expr.args) {
    expr.depth = std::max(expr.depth, arg.depth + 1);
    expr.size += arg.size;
  }
  return expr;
}

Expr call(std::string_view function, std::vector<Expr> args) {
  Expr expr = make(Op::call, std::move(args));
  expr.name = function;
  expr.value = std::ranges::find(functions(), function, &Function::name) - functions().begin();
  return expr;
}

bool is_spelled_out(const Expr& list) {
  return list.op == Op::list && (list.size == list.args.size() + 1 ||
                                 std::ranges::count(list.args, Op::range, &Expr::op) == 0);
}

void note_variables(const Expr& expr, std::vector<bool>& used) {
  if (expr.op == Op::variable) used[static_cast<std::size_t>(expr.value)] = true;
  for (const Expr& arg : expr.args) note_variables(arg, used);
}

Message Source::locate(Place place, const Message& why) const {
  constexpr std::size_t context = 60;
  const std::vector<std::string_view> lines = split(text, '\n');
  std::string_view line = lines[std::clamp<std::size_t>(place.line, 1, lines.size()) - 1];
  std::string shown;
  std::size_t indent = 0;
  for (std::size_t column = 1; !line.empty() && column < place.column + context; ++column) {
    const Character c = first_character(line);
    if (column + context >= place.column)
      shown += is_printable(c.code) ? line.substr(0, c.size) : " ";
    if (column < place.column) indent = display_width(shown);
    line.remove_prefix(c.size);
  }
  return concat(tr("{}, line {}, column {}: {}", name, place.line, place.column, why), "\n  ",
                shown, "\n  ", std::string(indent, ' '), '^');
}

}  // namespace grundy::rules
