#include "laws/cases.hpp"

#include <algorithm>
#include <numeric>

#include "lang/linear_form.hpp"

namespace grundy::laws {
namespace {

using CaseNumbers = std::vector<std::int64_t>;

bool is_value(const Expr& law, std::int64_t value) {
  return law.op == Op::constant && law.value == value;
}

bool same_law(const Expr& a, const Expr& b) { return std::is_eq(rules::compare_trees(a, b)); }

Expr opposite(const Expr& test) {
  if (test.op == Op::equal || test.op == Op::not_equal)
    return make(test.op == Op::equal ? Op::not_equal : Op::equal, test.args);
  if (test.op == Op::less || test.op == Op::less_equal)
    return make(test.op == Op::less ? Op::less_equal : Op::less, test.args[1], test.args[0]);
  return test.op == Op::logical_not ? test.args[0] : make(Op::logical_not, test);
}

// Chains lean to the left, so that they print without brackets.
Expr chained(Op op, Expr a, Expr b) {
  const std::int64_t neutral = op == Op::logical_and ? 1 : 0;
  if (a.op == Op::constant) return a.value == neutral ? b : a;
  if (b.op == Op::constant) return b.value == neutral ? a : b;
  if (b.op == op)
    return chained(op, chained(op, std::move(a), std::move(b.args[0])), std::move(b.args[1]));
  return make(op, std::move(a), std::move(b));
}

// `a - b == 0` reads better as `a == b`.
Expr compared(Op op, const Expr& term, std::int64_t value, bool term_first = true) {
  Expr left = term;
  Expr right = number(value);
  if (term.op == Op::subtract) {
    left = term.args[0];
    right = rules::linear_form(term.args[1]).add(right).to_expr().value();
  }
  return term_first ? make(op, std::move(left), std::move(right))
                    : make(op, std::move(right), std::move(left));
}

// Whether the term, which is from 0 to `end - 1`, is among the places. An `end` of 0 sets no bound.
Expr among_places(const Expr& term, const CaseNumbers& places, std::int64_t end) {
  const std::int64_t count = std::ssize(places);
  if (count == 0 || count == end) return number(count == 0 ? 0 : 1);
  if (count == 1) return compared(Op::equal, term, places[0]);
  if (places.back() - places[0] + 1 == count) {
    Expr below = compared(Op::less_equal, term, places.back());
    Expr above = compared(Op::less_equal, term, places[0], /*term_first=*/false);
    if (places[0] == 0 || places.back() + 1 == end) return places[0] == 0 ? below : above;
    if (count > 3) return make(Op::logical_and, std::move(above), std::move(below));
  }
  if (end > 0 && 2 * count > end + 1) {
    CaseNumbers others;
    for (std::int64_t place = 0; place < end; ++place) {
      if (!std::ranges::binary_search(places, place)) others.push_back(place);
    }
    return opposite(among_places(term, others, end));
  }
  // Equal steps from the start are a remainder and a bound.
  const std::int64_t step = places[1] - places[0];
  const auto is_step = [step](std::int64_t a, std::int64_t b) { return b - a != step; };
  if (count > 5 && places[0] < step &&
      std::ranges::adjacent_find(places, is_step) == places.end()) {
    return make(Op::logical_and,
                make(Op::equal, make(Op::modulo, term, number(step)), number(places[0])),
                compared(Op::less_equal, term, places.back()));
  }
  std::vector<Expr> items;
  for (const std::int64_t place : places) items.push_back(number(place));
  return make(Op::member, term, make(Op::list, std::move(items)));
}

struct Group {
  Expr law;
  CaseNumbers places;
};

// The largest group comes last.
std::vector<Group> grouped(std::span<const std::optional<Expr>> laws) {
  std::vector<Group> groups;
  for (std::size_t i = 0; i < laws.size(); ++i) {
    if (!laws[i]) continue;
    auto group = std::ranges::find_if(
        groups, [&](const Group& each) { return same_law(each.law, *laws[i]); });
    if (group == groups.end()) group = groups.insert(group, {.law = *laws[i], .places = {}});
    group->places.push_back(static_cast<std::int64_t>(i));
  }
  const auto largest =
      std::ranges::max_element(groups, {}, [](const Group& each) { return each.places.size(); });
  if (largest != groups.end()) std::rotate(largest, largest + 1, groups.end());
  return groups;
}

// A list to look the value up in, if all the laws are plain values.
std::optional<Expr> looked_up(std::span<const std::optional<Expr>> laws, const Expr& place) {
  std::vector<Expr> items;
  bool counts = true;
  for (const std::optional<Expr>& law : laws) {
    if (law && law->op != Op::constant) return std::nullopt;
    counts = counts && (!law || law->value == std::ssize(items));
    items.push_back(law.value_or(number(0)));
  }
  return counts ? place : make(Op::index, make(Op::list, std::move(items)), place);
}

Expr law_of_cycle(const Cases& cases, bool is_test) {
  const std::vector<Group> groups = grouped(cases.cycle);
  if (groups.size() <= 1) return groups.empty() ? number(0) : groups[0].law;
  const std::int64_t period = std::ssize(cases.cycle);
  const Expr remainder = make(Op::modulo, cases.term, number(period));
  if (std::optional<Expr> list = is_test ? std::nullopt : looked_up(cases.cycle, remainder))
    return *list;
  Expr law = is_test ? number(0) : groups.back().law;
  for (const Group& group : std::span(groups).first(groups.size() - (is_test ? 0 : 1))) {
    Expr condition = among_places(remainder, group.places, period);
    law = is_test ? chained(Op::logical_or, std::move(law),
                            chained(Op::logical_and, std::move(condition), group.law))
                  : make(Op::choose, std::move(condition), group.law, std::move(law));
  }
  return law;
}

}  // namespace

Expr either_law(Expr condition, Expr a, Expr b, bool is_test) {
  if (same_law(a, b)) return a;
  if (is_test && b.op == Op::constant && a.op != Op::constant)
    return either_law(opposite(condition), std::move(b), std::move(a), is_test);
  if (!is_test || a.op != Op::constant)
    return make(Op::choose, std::move(condition), std::move(a), std::move(b));
  return a.value != 0 ? chained(Op::logical_or, std::move(condition), std::move(b))
                      : chained(Op::logical_and, opposite(condition), std::move(b));
}

Expr law_of(const Cases& cases, bool is_test) {
  Expr usual = law_of_cycle(cases, is_test);
  const std::int64_t start = std::ssize(cases.opening);
  std::vector<std::optional<Expr>> exceptions = cases.opening;
  CaseNumbers overruled;  // Where the usual law must be kept out.
  for (std::size_t i = 0; i < exceptions.size(); ++i) {
    const std::optional<Expr>& expected = cases.cycle[i % cases.cycle.size()];
    if (exceptions[i] && expected && same_law(*exceptions[i], *expected)) exceptions[i].reset();
    if (exceptions[i] && !is_value(*exceptions[i], 1) && !(expected && is_value(*expected, 0)))
      overruled.push_back(static_cast<std::int64_t>(i));
  }
  const std::vector<Group> groups = grouped(exceptions);
  if (groups.empty()) return usual;

  // Either the exceptions are set apart, or the opening has laws of its own throughout.
  const auto with = [&](std::span<const Group> apart, Expr rest, const CaseNumbers& kept_out) {
    if (is_test)
      rest = chained(Op::logical_and,
                     kept_out.empty() ? number(1) : opposite(among_places(cases.term, kept_out, 0)),
                     std::move(rest));
    for (const Group& group : apart) {
      Expr condition = among_places(cases.term, group.places, 0);
      rest = is_test ? chained(Op::logical_or, std::move(rest),
                               chained(Op::logical_and, std::move(condition), group.law))
                     : make(Op::choose, std::move(condition), group.law, std::move(rest));
    }
    return rest;
  };
  CaseNumbers opening(cases.opening.size());
  std::iota(opening.begin(), opening.end(), 0);
  Expr best = with(groups, usual, overruled);
  const std::optional<Expr> list = is_test ? std::nullopt : looked_up(cases.opening, cases.term);
  Expr other = list ? make(Op::choose, compared(Op::less, cases.term, start), *list, usual)
                    : with(grouped(cases.opening), usual, opening);
  return other.size < best.size ? other : best;
}

}  // namespace grundy::laws
