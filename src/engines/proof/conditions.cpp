#include "engines/proof/conditions.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "lang/linear_form.hpp"

namespace grundy::proof {
namespace {

using rules::make;
using rules::number;

Sentence in_domain(const Claim& claim, Sentence failure) {
  return all_of({holds(claim.domain), std::move(failure)});
}

Sentence lacks_value(const Expr& expr) {
  const std::optional<Expr> sound = has_value(expr);
  return sound ? negation(holds(*sound)) : any_of({});
}

// Some move leaves a part of which this is true.
template <class Says>
Sentence some_part(const Moves& moves, Says says) {
  std::vector<Sentence> cases;
  for (const MoveFamily& family : moves.families) {
    for (const std::vector<Expr>& part : family.parts) cases.push_back(family.some({says(part)}));
  }
  return any_of(std::move(cases));
}

// The first variable that no move uses.
std::size_t first_unused(const Moves& moves) {
  std::size_t chosen = 0;
  for (const MoveFamily& family : moves.families) chosen = std::max(chosen, family.chosen.size());
  return moves.arity + chosen;
}

Expr fresh_variable(std::size_t slot) { return rules::variable(concat('x', slot), slot); }

Sentence has_nimber(const Law& law, std::vector<Expr> position, const Expr& value) {
  position.push_back(value);
  return obeys(law, std::move(position));
}

Sentence is_nimber(const Law& law, const Expr& value) {
  return law.as_power ? holds(make(Op::equal, rules::call("popcount", {value}), number(1)))
                      : all_of({});
}

Sentence any_reaches(const Claim& claim, const Law& law, const Expr& value, std::size_t fresh) {
  std::vector<Sentence> cases;
  for (const MoveFamily& family : claim.moves.families)
    cases.push_back(reaches(claim, family, law, value, fresh));
  return any_of(std::move(cases));
}

std::optional<Point> first_failure(std::vector<Condition> conditions, const Claim& claim,
                                   Logic& logic) {
  std::vector<Sentence> failures;
  for (Condition& condition : conditions) failures.push_back(std::move(condition.failure));
  std::vector<Expr> order = claim.rank;
  std::ranges::copy(first_variables(claim.moves.arity), std::back_inserter(order));
  return logic.find(any_of(std::move(failures)), claim.moves.arity, order);
}

}  // namespace

std::vector<Condition> domain_conditions(const Claim& claim) {
  std::vector<Sentence> faults;
  for (const MoveFamily& fault : claim.moves.faults) faults.push_back(fault.some());
  const Sentence leaves = some_part(claim.moves, [&](const std::vector<Expr>& part) {
    return negation(holds(applied(claim.domain, part)));
  });
  return {{tr("the domain's test has a value"), lacks_value(claim.domain)},
          {tr("every expression of the rule has a value"), in_domain(claim, any_of(faults))},
          {tr("no move leaves the domain"), in_domain(claim, leaves)}};
}

std::vector<Condition> rank_conditions(const Claim& claim) {
  std::vector<Sentence> negative;
  for (const Expr& term : claim.rank) {
    negative.push_back(lacks_value(term));
    negative.push_back(holds(make(Op::less, term, number(0))));
  }
  const Sentence not_lower = some_part(claim.moves, [&](const std::vector<Expr>& part) {
    Expr holds_up = number(1);
    for (std::size_t i = claim.rank.size(); i-- > 0;) {
      const Expr& term = claim.rank[i];
      const Expr after = applied(term, part);
      holds_up = make(Op::logical_or, make(Op::less, term, after),
                      make(Op::logical_and, make(Op::equal, term, after), std::move(holds_up)));
    }
    return holds(std::move(holds_up));
  });
  return {{tr("the rank is never negative"), in_domain(claim, any_of(negative))},
          {tr("every move lowers the rank"), in_domain(claim, not_lower)}};
}

std::vector<Condition> value_conditions(const Claim& claim, const Law& law) {
  std::vector<Sentence> failures;
  const std::vector<Expr> position = first_variables(claim.moves.arity);
  if (law.formula) failures.push_back(lacks_value(*law.formula));
  if (law.formula && law.of_nimbers && !law.as_power)
    failures.push_back(holds(make(Op::less, *law.formula, number(0))));
  if (law.of_nimbers && (!law.formula || law.as_power)) {
    const std::size_t slot = claim.moves.arity;
    const Expr v = fresh_variable(slot);
    const Expr w = fresh_variable(slot + 1);
    const Sentence first = has_nimber(law, position, v);
    failures.push_back(negation(exists({slot}, all_of({first, is_nimber(law, v)}))));
    failures.push_back(exists({slot, slot + 1}, all_of({first, has_nimber(law, position, w),
                                                        holds(make(Op::less, v, w))})));
  }
  return {{tr("the law gives every position a value"), in_domain(claim, any_of(failures))}};
}

Sentence reaches(const Claim& claim, const MoveFamily& family, const Law& law, const Expr& value,
                 std::size_t fresh) {
  const std::vector<std::vector<Expr>>& parts = family.parts;
  if (!law.of_nimbers) {
    if (parts.size() > 1) throw OutOfReach(tr("a rule that splits needs a law of nimbers"));
    // Whoever faces nothing cannot move, and so loses only in normal play.
    if (parts.empty()) return claim.misere ? any_of({}) : family.some();
    return family.some({obeys(law, parts[0])});
  }
  if (parts.size() == 1) return family.some({has_nimber(law, parts[0], value)});
  if (law.as_power && !parts.empty())
    throw OutOfReach(tr("nimbers that count digits cannot be added by an automaton"));
  std::vector<std::size_t> slots;
  std::vector<Sentence> all;
  std::optional<Expr> sum;
  for (const std::vector<Expr>& part : parts) {
    Expr term =
        law.formula ? applied(*law.formula, part) : fresh_variable(slots.emplace_back(fresh++));
    if (!law.formula) all.push_back(has_nimber(law, part, term));
    sum = sum ? make(Op::bit_xor, std::move(*sum), std::move(term)) : std::move(term);
  }
  all.push_back(holds(make(Op::equal, value, sum.value_or(number(law.as_power ? 1 : 0)))));
  return family.some({exists(std::move(slots), all_of(std::move(all)))});
}

std::vector<Condition> law_conditions(const Claim& claim, const Law& law) {
  const std::vector<Expr> position = first_variables(claim.moves.arity);
  const std::size_t slot = first_unused(claim.moves);
  if (!law.of_nimbers) {
    const Sentence lost = obeys(law, position);
    Sentence wins = any_reaches(claim, law, {}, slot);
    if (claim.misere) wins.parts.push_back(negation(claim.moves.any_move()));
    return {{tr("no lost position has a way to win"), in_domain(claim, all_of({lost, wins}))},
            {tr("every other position has one"),
             in_domain(claim, all_of({negation(lost), negation(wins)}))}};
  }
  if (claim.misere) throw OutOfReach(tr("there are no nimbers in misere play"));
  const Expr own = fresh_variable(slot);
  const Expr smaller = fresh_variable(slot + 1);
  const Sentence valued = has_nimber(law, position, own);
  const Sentence repeats = all_of({valued, any_reaches(claim, law, own, slot + 2)});
  const Sentence skips =
      all_of({exists({slot}, all_of({valued, holds(make(Op::less, smaller, own))})),
              is_nimber(law, smaller), negation(any_reaches(claim, law, smaller, slot + 2))});
  return {
      {tr("no move keeps the nimber"), in_domain(claim, exists({slot}, repeats))},
      {tr("some move reaches each smaller nimber"), in_domain(claim, exists({slot + 1}, skips))}};
}

Verdict try_law(const Claim& claim, const Law& law, Logic& logic) {
  if (std::optional<Point> at = first_failure(value_conditions(claim, law), claim, logic))
    return {.kind = Verdict::Kind::no_value, .position = std::move(*at)};
  if (std::optional<Point> at = first_failure(law_conditions(claim, law), claim, logic))
    return {.kind = Verdict::Kind::wrong, .position = std::move(*at)};
  return {};
}

Verdict check_claim(const Claim& claim, const Law& law, Logic& logic) {
  for (const auto& conditions : {domain_conditions(claim), rank_conditions(claim)}) {
    for (const Condition& condition : conditions) {
      if (logic.is_satisfiable(condition.failure, claim.moves.arity))
        throw OutOfReach(tr("it could not be shown that {}", condition.says));
    }
  }
  return try_law(claim, law, logic);
}

}  // namespace grundy::proof
