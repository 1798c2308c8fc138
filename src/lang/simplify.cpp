#include "lang/simplify.hpp"

#include <algorithm>

#include "lang/linear_form.hpp"
#include "lang/rule_rewriter.hpp"

namespace grundy::rules {
namespace {

// In steps of a few nanoseconds. A long rule of a real game takes a tenth of the first.
constexpr std::uint64_t most_work_on_a_rule = 5'000'000;
constexpr std::uint64_t most_work_on_a_program = 40'000'000;
// Clauses are run by recursion, so splitting an `and` must not make very many.
constexpr std::size_t most_simplified_clauses = 96;
constexpr std::uint32_t largest_substituted = 16;
constexpr std::size_t longest_unrolled_loop = 32;
constexpr std::size_t most_unrolled_rules = 256;

struct TooMuchRewriting : std::exception {};

Charge rationed_charge(std::uint64_t& left) {
  return [&left](std::uint64_t work) {
    if (work > left) throw TooMuchRewriting();
    left -= work;
  };
}

template <class Visit>
void visit_move_expressions(std::vector<Piece>& pieces, const Visit& visit) {
  for (Piece& piece : pieces) {
    visit(piece.copies);
    for (Clause& clause : piece.clauses) visit(clause.expr);
    for (Expr& arg : piece.args) visit(arg);
    visit_move_expressions(piece.pieces, visit);
  }
}

// A new step may overflow where the written one did, and the error needs a place.
void inherit_place(Expr& expr, Place place) {
  if (expr.place.line == 0) expr.place = place;
  for (Expr& arg : expr.args) inherit_place(arg, expr.place);
}

std::optional<Rule> simplified_within(const Rule& rule, std::span<const std::int64_t> largest,
                                      std::uint64_t& work_left) {
  if (!rule.numbers_only) return rule;
  const Charge charge = rationed_charge(work_left);
  try {
    return RuleRewriter(rule, largest, charge).run();
  } catch (const TooMuchRewriting&) {
    return rule;
  } catch (const LimitReached&) {
    return rule;  // A constant is out of reach, which matters only if play comes to it.
  }
}

}  // namespace

RuleRewriter::RuleRewriter(Rule rule, std::span<const std::int64_t> largest, const Charge& charge)
    : rule_(std::move(rule)),
      largest_(largest),
      charge_(charge),
      slots_(rule_.slots),
      normal_(slots_, charge) {
  for (std::size_t i = 0; i < rule_.parameters.size(); ++i)
    slots_[i] = {.least = 0, .most = largest.empty() ? INT64_MAX : largest[i]};
}

std::optional<Rule> RuleRewriter::run() {
  for (bool changed = true; changed;) {
    tidy();
    if (!drop_dead_moves()) return std::nullopt;
    changed = sharpen_tests();
    for (std::size_t i = clauses_.size(); !changed && i-- > 0;)
      changed = clauses_[i].is_loop() && narrow(i);
  }
  drop_needless_tests();
  for (Clause& clause : clauses_) inherit_place(clause.expr, rule_.place);
  for (std::vector<Piece>& move : rule_.alternatives)
    visit_move_expressions(move, [this](Expr& expr) { inherit_place(expr, rule_.place); });
  return std::move(rule_);
}

// Puts each expression in normal form, and finds the bounds of each variable.
void RuleRewriter::tidy() {
  const auto rewrite = [](Expr& expr, Expr normal) {
    if (normal.depth > max_depth) throw TooMuchRewriting();
    inherit_place(normal, expr.place);
    expr = std::move(normal);
  };
  for (std::size_t i = 0; i < clauses_.size();) {
    Clause& clause = clauses_[i];
    Expr& expr = clause.expr;
    if (clause.kind == Clause::Kind::test) {
      rewrite(expr, normal_.test(expr));
      if (expr.op == Op::logical_and && clauses_.size() < most_simplified_clauses) {
        splice(i, 1, {test_clause(expr.args[0]), test_clause(expr.args[1])});
      } else if (expr.op == Op::constant && expr.value != 0) {
        splice(i, 1, {});
      } else {
        hoist(i++);
      }
      continue;
    }
    rewrite(expr, normal_.value(expr));
    const bool one_item =
        (expr.op == Op::list && expr.args.size() == 1 && !expr.args[0].is_list()) ||
        (expr.op == Op::range && std::is_eq(compare_trees(expr.args[0], expr.args[1])));
    if (clause.is_loop() && one_item) {
      clause.kind = Clause::Kind::let;
      expr = Expr(expr.args[0]);
    }
    std::optional<Bounds> bounds = normal_.bounds(expr);
    if (!clause.is_loop() && bounds && expr.size <= largest_substituted) {
      replace_variable(i, expr);
      splice(i, 1, {});
      continue;
    }
    if (!bounds && expr.op == Op::range)
      bounds = Bounds{.least = normal_.bounds(expr.args[0]).value_or(Bounds{}).least};
    const Bounds known = bounds.value_or(Bounds{});
    slots_[clause.slot] = {.least = std::clamp<Bounds::End>(known.least, INT64_MIN, INT64_MAX),
                           .most = std::clamp<Bounds::End>(known.most, INT64_MIN, INT64_MAX)};
    ++i;
  }
  for (std::vector<Piece>& move : rule_.alternatives) {
    for (Piece& piece : move) {
      rewrite(piece.copies, normal_.value(piece.copies));
      for (Expr& arg : piece.args) rewrite(arg, normal_.value(arg));
    }
  }
}

// A test passes no clause that may have a fault, and one that may have a fault does not move.
void RuleRewriter::hoist(std::size_t test) {
  if (!is_total(test, test + 1)) return;
  std::size_t to = test;
  for (std::size_t i = test; i-- > 0 && is_total(i, i + 1);) {
    if (clauses_[i].kind == Clause::Kind::test) continue;
    if (mentions(clauses_[test].expr, clauses_[i].slot)) break;
    to = i;
  }
  std::rotate(clauses_.data() + to, clauses_.data() + test, clauses_.data() + test + 1);
}

void RuleRewriter::replace_variable(std::size_t binder, const Expr& value) {
  const auto replace = [&](Expr& expr) {
    charge_(std::uint64_t{expr.size} * value.size);
    substitute(expr, clauses_[binder].slot, value);
    if (expr.depth > max_depth) throw TooMuchRewriting();
  };
  for (std::size_t i = binder + 1; i < clauses_.size(); ++i) replace(clauses_[i].expr);
  for (std::vector<Piece>& move : rule_.alternatives) visit_move_expressions(move, replace);
}

void RuleRewriter::splice(std::size_t at, std::size_t removed, std::vector<Clause> clauses) {
  const auto first = clauses_.begin() + static_cast<std::ptrdiff_t>(at);
  clauses_.insert(clauses_.erase(first, first + static_cast<std::ptrdiff_t>(removed)),
                  std::make_move_iterator(clauses.begin()), std::make_move_iterator(clauses.end()));
}

// `k != 0` is `k > 0` where k is not negative.
bool RuleRewriter::sharpen_tests() {
  for (std::size_t i = 0; i < clauses_.size(); ++i) {
    Expr& test = clauses_[i].expr;
    if (clauses_[i].kind != Clause::Kind::test || test.op != Op::not_equal || !is_total(i, i + 1) ||
        !std::ranges::all_of(linear_form(test.args[0]).add(test.args[1]).terms,
                             [](const auto& term) { return term.atom.op == Op::variable; }))
      continue;
    const Facts facts = facts_before(i);
    for (std::size_t side = 0; side < 2; ++side) {
      if (!facts.imply(make(Op::less_equal, test.args[side], test.args[1 - side]))) continue;
      test = make(Op::less, test.args[side], test.args[1 - side]);
      return true;
    }
  }
  return false;
}

// Returns whether the rule is still needed, for a move or for a fault.
bool RuleRewriter::drop_dead_moves() {
  std::size_t total = 0;
  while (total < clauses_.size() && is_total(total, total + 1)) ++total;
  const Facts facts = facts_before(total);
  if (facts.contradictory()) return false;
  if (total < clauses_.size()) return true;
  std::erase_if(rule_.alternatives, [&](const std::vector<Piece>& move) {
    Facts with_move = facts;
    for (const Expr& test : existence(move).value_or(std::vector<Expr>())) with_move.assume(test);
    return with_move.contradictory();
  });
  return !rule_.alternatives.empty();
}

void RuleRewriter::drop_needless_tests() {
  for (std::size_t i = clauses_.size(); i-- > 0;) {
    if (clauses_[i].kind == Clause::Kind::test && is_total(i, i + 1) && is_needless(i))
      splice(i, 1, {});
  }
}

// A test is needless if it follows from what comes before it. It may also follow from what comes
// after, but then the later clauses will see more cases, in which they must be safe and brief.
bool RuleRewriter::is_needless(std::size_t test) const {
  constexpr Bounds::End most_added_cases = 1 << 12;
  const Expr& claim = clauses_[test].expr;
  Facts facts = facts_before(test);
  if (facts.imply(claim)) return true;
  Bounds::End cases = 1;
  for (const Clause& later : std::span(clauses_).subspan(test + 1)) {
    const std::optional<Bounds> bounds = normal_.bounds(later.expr);
    const auto fits = [this](const Expr& end) { return normal_.bounds(end).value().fits(); };
    if (!bounds || !bounds->fits() ||
        (later.is_loop() && !std::ranges::all_of(later.expr.args, fits)))
      return false;
    learn(facts, later);
    if (!later.is_loop()) continue;
    if (facts.imply(claim)) return true;
    cases *=
        known_length(later.expr) > 0 ? known_length(later.expr) : bounds->most - bounds->least + 1;
    if (cases > most_added_cases) return false;
  }
  return std::ranges::all_of(rule_.alternatives, [&](const std::vector<Piece>& move) {
    const std::optional<std::vector<Expr>> tests = existence(move);
    if (!tests) return false;
    Facts with_move = facts;
    for (const Expr& exists : *tests) {
      if (normal_.bounds(exists.args[1]).value().most > INT64_MAX) return false;
      with_move.assume(exists);
    }
    return with_move.imply(claim);
  });
}

bool RuleRewriter::is_total(std::size_t begin, std::size_t end) const {
  return std::all_of(clauses_.data() + begin, clauses_.data() + end,
                     [this](const Clause& clause) { return normal_.bounds(clause.expr); });
}

std::optional<std::vector<Expr>> RuleRewriter::existence(const std::vector<Piece>& move) const {
  std::vector<Expr> tests;
  for (const Piece& piece : move) {
    if (!piece.is_plain()) return std::nullopt;
    for (const Expr& arg : piece.args) {
      if (!normal_.bounds(arg)) return std::nullopt;
      tests.push_back(make(Op::less_equal, number(0), arg));
    }
  }
  return tests;
}

Facts RuleRewriter::facts_before(std::size_t end) const {
  Facts facts = parameter_facts(rule_, largest_, charge_);
  for (const Clause& clause : std::span(clauses_).first(end)) learn(facts, clause);
  return facts;
}

void RuleRewriter::learn(Facts& facts, const Clause& clause) const {
  const Expr& expr = clause.expr;
  if (!normal_.bounds(expr)) return;
  if (clause.kind == Clause::Kind::test) return facts.assume(expr);
  const auto between = [&](const Expr& low, const Expr& high) {
    facts.assume(make(Op::less_equal, low, variable_of(clause)));
    facts.assume(make(Op::less_equal, variable_of(clause), high));
  };
  if (!clause.is_loop()) return between(expr, expr);
  if (expr.op == Op::range) return between(expr.args[0], expr.args[1]);
  const Bounds& bounds = slots_[clause.slot];
  const Expr least = number(static_cast<std::int64_t>(bounds.least));
  if (!has_variables(expr)) return between(least, number(static_cast<std::int64_t>(bounds.most)));
  if (expr.op == Op::list_call) between(least, expr.args[0]);
}

void simplify(Program& program) {
  std::uint64_t work_left = most_work_on_a_program;
  for (Definition& game : program.games) {
    if (game.rules.empty()) continue;
    game.written = std::exchange(game.rules, {});
    for (const Rule& rule : game.written) {
      const std::uint64_t allowed = std::min(work_left, most_work_on_a_rule);
      std::uint64_t left = allowed;
      if (std::optional<Rule> kept = simplified_within(rule, {}, left))
        game.rules.push_back(std::move(*kept));
      work_left -= allowed - left;
    }
    if (!game.rules.empty()) continue;
    // A game's first rule names its numbers, so one must stay.
    Rule& idle = game.rules.emplace_back(game.written[0]);
    idle.alternatives = {{}};
    idle.clauses = {test_clause(number(0))};
  }
}

std::optional<Rule> simplified(const Rule& rule, std::span<const std::int64_t> largest) {
  std::uint64_t left = most_work_on_a_rule;
  return simplified_within(rule, largest, left);
}

std::vector<Rule> unrolled(const Rule& rule, std::span<const std::int64_t> largest,
                           std::size_t loops_kept) {
  std::uint64_t left = most_work_on_a_rule;
  const Charge charge = rationed_charge(left);
  std::vector<Rule> done;
  for (std::vector<Rule> open{rule}; !open.empty();) {
    const Rule next = std::move(open.back());
    open.pop_back();
    std::optional<std::vector<Rule>> copies;
    try {
      if (std::cmp_greater(std::ranges::count_if(next.clauses, &Clause::is_loop), loops_kept) &&
          done.size() + open.size() < most_unrolled_rules)
        copies = RuleRewriter(next, {}, charge).unroll(longest_unrolled_loop);
    } catch (const TooMuchRewriting&) {
      copies.reset();
    }
    if (copies) {
      open.insert(open.end(), copies->rbegin(), copies->rend());
    } else if (std::optional<Rule> kept = simplified_within(next, largest, left)) {
      done.push_back(std::move(*kept));
    }
  }
  return done;
}

Facts parameter_facts(const Rule& rule, std::span<const std::int64_t> largest,
                      const Charge& charge) {
  Facts facts(charge);
  for (std::size_t i = 0; i < rule.parameters.size(); ++i) {
    facts.assume(make(Op::less_equal, number(0), variable({}, i)));
    if (!largest.empty()) facts.assume(make(Op::less_equal, variable({}, i), number(largest[i])));
  }
  return facts;
}

}  // namespace grundy::rules
