// Finds the lines in a game's rules. A move is a line if its numbers are the position's less a
// constant at one end of its loop, and if nothing but a negative number ever cuts it short.
#include <algorithm>

#include "engines/dense/lines.hpp"
#include "lang/bounds.hpp"
#include "lang/linear_form.hpp"
#include "lang/simplify.hpp"

namespace grundy::rules {
namespace {

// How much less than its parameter a number is, if that is a constant and not negative.
std::optional<std::int64_t> amount_taken(const Expr& number, std::size_t parameter) {
  const LinearForm taken = linear_form(variable({}, parameter)).add(number, -1);
  return taken.terms.empty() && taken.constant >= 0 ? taken.constant.to_int64() : std::nullopt;
}

bool takes_something(const std::vector<std::int64_t>& amounts) {
  return std::ranges::max(amounts) > 0;
}

// For a rule of one move to one part, read from the low end of its loop or from the high one.
std::optional<LineMove> line_from(const Rule& rule, bool from_low,
                                  std::span<const std::int64_t> largest) {
  const Charge charge = [](std::uint64_t work) { Budget::current().tick(work); };
  Facts facts = parameter_facts(rule, largest, charge);
  std::vector<Bounds> slots(rule.slots);
  for (std::size_t i = 0; i < largest.size(); ++i) slots[i] = {.least = 0, .most = largest[i]};
  std::vector<Expr> needed;
  const Clause* loop = nullptr;
  for (const Clause& clause : rule.clauses) {
    const std::optional<Bounds> bounds = bounds_of(clause.expr, slots);
    if (!bounds || !bounds->fits()) return std::nullopt;
    if (clause.kind == Clause::Kind::test) {
      needed.push_back(clause.expr);
      continue;
    }
    if (!clause.is_loop() || clause.expr.op != Op::range || loop != nullptr) return std::nullopt;
    loop = &clause;
    slots[clause.slot] = *bounds;
    const Expr above = make(Op::less_equal, clause.expr.args[0], variable({}, clause.slot));
    const Expr below = make(Op::less_equal, variable({}, clause.slot), clause.expr.args[1]);
    facts.assume(from_low ? above : below);
    needed.push_back(from_low ? below : above);
  }
  LineMove line;
  for (Expr number : rule.alternatives[0][0].args) {
    if (!bounds_of(number, slots)) return std::nullopt;
    facts.assume(make(Op::less_equal, rules::number(0), number));
    if (loop != nullptr) {
      const std::optional<Integer> slope = linear_form(number).extract(loop->slot);
      const Integer step = slope.value_or(0) * (from_low ? -1 : 1);
      if (!slope || step < 0 || step > INT64_MAX) return std::nullopt;
      line.direction.push_back(step.to_int64().value());
      substitute(number, loop->slot, loop->expr.args[from_low ? 0 : 1]);
    }
    const std::optional<std::int64_t> taken = amount_taken(number, line.offset.size());
    if (!taken) return std::nullopt;
    line.offset.push_back(*taken);
  }
  if (!takes_something(line.offset) || (loop != nullptr && !takes_something(line.direction)) ||
      !std::ranges::all_of(needed, [&](const Expr& test) { return facts.imply(test); }))
    return std::nullopt;
  return line;
}

}  // namespace

std::optional<std::vector<LineMove>> line_moves(const Definition& game,
                                                std::span<const std::int64_t> largest) {
  std::vector<LineMove> lines;
  for (const Rule& whole : game.rules) {
    for (const std::vector<Piece>& move : whole.alternatives) {
      Rule single = whole;
      single.alternatives = {move};
      for (const Rule& rule : unrolled(single, largest, /*loops_kept=*/0)) {
        if (move.size() != 1) return std::nullopt;
        std::optional<LineMove> line = line_from(rule, /*from_low=*/true, largest);
        if (!line) line = line_from(rule, /*from_low=*/false, largest);
        if (!line) return std::nullopt;
        lines.push_back(std::move(*line));
      }
    }
  }
  return lines;
}

}  // namespace grundy::rules
