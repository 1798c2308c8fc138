#include "lang/formula.hpp"

#include "lang/evaluator.hpp"
#include "lang/expression_parser.hpp"

namespace grundy::rules {

Formula::Formula(Source source, const Scope& scope, bool is_test)
    : source_(std::move(source)),
      is_test_(is_test),
      expr_(parse_formula(source_, scope.names,
                          scope.program != nullptr ? scope.program->constants : Constants{},
                          &warnings_)) {}

std::int64_t Formula::at(Key key, const Charge& charge) const {
  std::vector<std::int64_t> slots;
  for (const Integer& number : key) slots.push_back(number.to_int64().value());
  const std::int64_t value = Evaluator(slots, charge).value(expr_);
  return is_test_ ? std::int64_t{value != 0} : value;
}

}  // namespace grundy::rules
