#include "laws/prover/setting.hpp"

#include <algorithm>
#include <set>

#include "base/text.hpp"
#include "lang/linear_form.hpp"

namespace grundy::laws {
namespace {

using proof::holds;
using rules::Expr;
using rules::make;
using rules::number;
using rules::Op;

// Whether some move from a position that passes `before` leaves a part that passes `after(part)`.
template <class After>
bool some_move(const proof::Moves& moves, const Expr& before, After after, proof::Logic& logic) {
  std::vector<proof::Sentence> cases;
  for (const proof::MoveFamily& family : moves.families) {
    for (const std::vector<Expr>& part : family.parts)
      cases.push_back(family.some({holds(after(part))}));
  }
  return logic.is_satisfiable(proof::all_of({holds(before), proof::any_of(std::move(cases))}),
                              moves.arity);
}

void add_conjuncts(const Expr& test, std::vector<Expr>& all) {
  if (test.op != Op::logical_and) return all.push_back(test);
  for (const Expr& half : test.args) add_conjuncts(half, all);
}

void note_constants(const Expr& expr, std::set<std::int64_t>& constants) {
  if (expr.op == Op::constant) constants.insert(expr.value);
  for (const Expr& arg : expr.args) note_constants(arg, constants);
}

// The quantities that games tend to use up, the likeliest first.
std::vector<Expr> rank_candidates(const proof::Claim& claim, std::span<const Expr> numbers) {
  std::vector<Expr> all{sum_of(numbers)};
  if (numbers.size() > 1) all.insert(all.end(), numbers.begin(), numbers.end());
  std::vector<Expr> gaps;
  const auto shortfall = [](const Expr& top, const Expr& value) {
    return rules::call("max", {make(Op::subtract, top, value), number(0)});
  };
  for (const Expr& a : numbers) {
    for (const Expr& b : numbers) {
      if (&a == &b) continue;
      if (&a < &b) gaps.push_back(rules::call("abs", {make(Op::subtract, a, b)}));
      if (&a < &b && numbers.size() > 2) all.push_back(make(Op::add, a, b));
      if (&a < &b) all.insert(all.end(), {rules::call("max", {a, b}), rules::call("min", {a, b})});
      all.push_back(make(Op::add, make(Op::multiply, number(2), a), b));
      all.push_back(shortfall(a, b));
    }
  }
  if (!gaps.empty()) all.push_back(sum_of(gaps));
  // A number that rises may stop at one of the rule's constants.
  std::set<std::int64_t> constants{0};
  for (const proof::MoveFamily& family : claim.moves.families) {
    for (const Expr& test : family.tests) note_constants(test, constants);
  }
  const Expr top = number(std::min<std::int64_t>(*constants.rbegin(), INT64_MAX - 1) + 1);
  for (const Expr& each : numbers) all.push_back(shortfall(top, each));
  if (numbers.size() > 1) all.push_back(shortfall(top, sum_of(numbers)));
  return all;
}

}  // namespace

Expr sum_of(std::span<const Expr> terms) {
  Expr sum = terms.empty() ? number(0) : terms[0];
  for (std::size_t i = 1; i < terms.size(); ++i) sum = make(Op::add, std::move(sum), terms[i]);
  return sum;
}

Expr all_tests(std::span<const Expr> tests) {
  Expr all = tests.empty() ? number(1) : tests[0];
  for (std::size_t i = 1; i < tests.size(); ++i)
    all = make(Op::logical_and, std::move(all), tests[i]);
  return all;
}

Expr find_domain(const proof::Moves& moves, std::span<const Expr> start,
                 std::span<const Expr> variables, proof::Logic& logic) {
  if (start.empty()) return number(1);
  std::vector<Expr> tests;
  for (const Expr& test : start) add_conjuncts(test, tests);
  const auto implies = [&](const Expr& premise, const Expr& test) {
    return !logic.is_satisfiable(proof::all_of({holds(premise), proof::negation(holds(test))}),
                                 moves.arity);
  };
  for (const Expr& variable : variables) {
    for (const std::int64_t least : {3, 2, 1}) {
      const Expr bound = make(Op::less_equal, number(least), variable);
      if (implies(all_tests(start), bound)) tests.push_back(bound);
    }
  }
  for (std::size_t before = 0; std::exchange(before, tests.size()) != tests.size();) {
    const Expr domain = all_tests(tests);
    std::erase_if(tests, [&](const Expr& test) {
      const auto breaks = [&](std::span<const Expr> part) {
        return make(Op::logical_not, proof::applied(test, part));
      };
      return some_move(moves, domain, breaks, logic);
    });
  }
  // A test is dropped only in favour of those before it, which may be what gives it a value.
  for (std::size_t i = tests.size(); i-- > 0;) {
    if (implies(all_tests(std::span(tests).first(i)), tests[i]))
      tests.erase(tests.begin() + std::ptrdiff_t(i));
  }
  return all_tests(tests);
}

// Each term is one that no move raises, among the moves that leave the earlier terms as they are.
std::vector<Expr> find_rank(const proof::Claim& claim, std::span<const Expr> variables,
                            proof::Logic& logic) {
  std::vector<Expr> rank;
  const auto among_the_rest = [&](const Expr* term, bool rises) {
    const auto after = [&](std::span<const Expr> part) {
      std::vector<Expr> tests;
      for (const Expr& earlier : rank)
        tests.push_back(make(Op::equal, earlier, proof::applied(earlier, part)));
      if (term != nullptr) {
        const Expr moved = proof::applied(*term, part);
        tests.push_back(rises ? make(Op::less, *term, moved) : make(Op::less, moved, *term));
      }
      return all_tests(tests);
    };
    return some_move(claim.moves, claim.domain, after, logic);
  };
  const std::vector<Expr> candidates = rank_candidates(claim, variables);
  while (among_the_rest(nullptr, /*rises=*/false)) {
    const auto next = std::ranges::find_if(candidates, [&](const Expr& term) {
      return !among_the_rest(&term, /*rises=*/true) && among_the_rest(&term, /*rises=*/false);
    });
    if (next == candidates.end())
      throw proof::OutOfReach(tr("no rank was found that every move lowers, so play may not end"));
    rank.push_back(*next);
  }
  return rank;
}

std::optional<std::size_t> largest_in_play(const proof::Claim& claim, std::size_t slot,
                                           std::size_t limit, proof::Logic& logic) {
  const std::size_t arity = claim.moves.arity;
  const Expr variable = proof::first_variables(arity)[slot];
  const Expr top = number(static_cast<std::int64_t>(limit));
  const Expr room = rules::call("max", {make(Op::subtract, top, variable), number(0)});
  const std::optional<proof::Point> highest =
      logic.find(proof::all_of({holds(claim.domain), claim.moves.any_move()}), arity, {&room, 1});
  if (highest && (*highest)[slot] >= limit) return std::nullopt;
  return highest ? (*highest)[slot].clamped() : 0;
}

}  // namespace grundy::laws
