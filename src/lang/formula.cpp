#include "lang/formula.hpp"

#include <array>

#include "base/text.hpp"
#include "lang/checker.hpp"
#include "lang/evaluator.hpp"
#include "lang/expression_parser.hpp"

namespace grundy::rules {

Formula::Formula(Source source, const Scope& scope, bool is_test)
    : source_(std::move(source)),
      is_test_(is_test),
      fields_(scope.fields.begin(), scope.fields.end()) {
  const auto library = std::make_shared<Library>();
  Tokens tokens(source_);
  ExpressionParser parser(tokens);
  while (tokens.at_word("def")) {
    parser.def(*library);
    tokens.expect(";");
  }
  const Expr written = parser.conditional();
  tokens.accept(";");
  if (tokens.peek().kind != Token::Kind::end) tokens.refuse_next(tr("the end of the formula"));
  const Constants none;
  Checker checker(source_, scope.program != nullptr ? scope.program->constants : none, *library,
                  scope.program);
  for (std::size_t i = 0; i < scope.names.size(); ++i)
    checker.declare(scope.names[i], fields_.empty() ? Type() : Type::of(fields_[i]));
  expr_ = is_test ? checker.test(written) : checker.number(written);
  expr_.owner = library;
  warnings_ = parser.warnings();
}

std::int64_t Formula::at(Key key, const Charge& charge) const {
  // This runs once for each position of a range, so the usual few slots are not allocated.
  std::array<Value, 8> few{};
  const std::size_t count = fields_.empty() ? key.size() : fields_.size();
  std::vector<Value> many(count > few.size() ? count : 0);
  const std::span<Value> slots = many.empty() ? std::span<Value>(few) : many;
  Evaluator evaluator(slots, charge);
  load_key(fields_, key, evaluator.arena(), slots);
  const std::int64_t value = evaluator.value(expr_);
  return is_test_ ? std::int64_t{value != 0} : value;
}

}  // namespace grundy::rules
