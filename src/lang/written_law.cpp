#include "lang/written_law.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "lang/expression_parser.hpp"
#include "lang/functions.hpp"

namespace grundy::rules {
namespace {

// A name that the law binds itself gets no slot.
void look_up_names(Expr& expr, std::span<const std::string> names, const Library& library) {
  for (Expr& arg : expr.args) look_up_names(arg, names, library);
  if (expr.op == Op::variable) {
    const auto name = std::ranges::find(names, expr.name);
    expr.value = name == names.end() ? -1 : name - names.begin();
  }
  if (expr.op != Op::apply || expr.value != 0) return;
  const auto function = std::ranges::find(functions(), expr.name, &Function::name);
  if (library.defs.contains(expr.name)) {
    expr.op = Op::invoke;
  } else if (function != functions().end() && expr.args.size() >= function->arity) {
    expr = call(function->name, std::move(expr.args));
  }
}

}  // namespace

WrittenLaw read_law(const std::string& text, std::span<const std::string> names) {
  const Source source{.name = tr("the formula"), .text = text};
  Tokens tokens(source);
  ExpressionParser parser(tokens);
  Library library;
  WrittenLaw law;
  if (tokens.at_word("def")) {
    parser.def(library);
    tokens.expect(";");
    look_up_names(law.def.emplace(library.defs.begin()->second.body), names, library);
  }
  law.value = parser.conditional();
  look_up_names(law.value, names, library);
  return law;
}

}  // namespace grundy::rules
