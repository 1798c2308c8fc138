#include "engines/proof/logic.hpp"

#include "base/text.hpp"

namespace grundy::proof {

std::vector<Expr> first_variables(std::size_t count) {
  std::vector<Expr> all;
  all.reserve(count);
  for (std::size_t i = 0; i < count; ++i) all.push_back(rules::variable(concat('x', i), i));
  return all;
}

Expr applied(const Expr& formula, std::span<const Expr> args) {
  if (formula.op == Op::variable) return args[static_cast<std::size_t>(formula.value)];
  Expr copy{.op = formula.op,
            .value = formula.value,
            .name = formula.name,
            .place = formula.place,
            .type = formula.type,
            .routine = formula.routine};
  for (const Expr& arg : formula.args) {
    const Expr& part = copy.args.emplace_back(applied(arg, args));
    copy.depth = std::max(copy.depth, part.depth + 1);
    copy.size += part.size;
  }
  return copy;
}

// The digits are halved, so that the tree of a long number stays shallow.
Expr constant(const Integer& value) {
  if (const std::optional<std::int64_t> small = value.to_int64()) return rules::number(*small);
  const std::size_t half = value.bit_length() / 2;
  const Integer high = value / (Integer(1) << half);
  const Expr shift = rules::number(static_cast<std::int64_t>(half));
  return rules::make(Op::add, rules::make(Op::shift_left, constant(high), shift),
                     constant(value - (high * (Integer(1) << half))));
}

}  // namespace grundy::proof
