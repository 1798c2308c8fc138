// Laws of a known shape, whose constants are read off the data. A period gives a law of the heap's
// remainder. Losing positions like those of Wythoff's game are tried against floor(k x), for each
// of a few thousand numbers x = (p + sqrt(d)) / q.
#include <algorithm>

#include "lang/evaluator.hpp"
#include "laws/observations.hpp"

namespace grundy::laws {
namespace {

Expr times(std::int64_t factor, Expr expr) {
  return factor == 1 ? std::move(expr) : make(Op::multiply, number(factor), std::move(expr));
}

Expr list_of(std::span<const std::int64_t> values) {
  std::vector<Expr> items;
  items.reserve(values.size());
  for (const std::int64_t value : values) items.push_back(number(value));
  return make(Op::list, std::move(items));
}

// The law that gives `values[x - first]` to x.
Expr tabulated(const Expr& x, std::int64_t first, std::span<const std::int64_t> values,
               bool is_test) {
  if (std::ranges::count(values, values[0]) == std::ssize(values)) return number(values[0]);
  if (!is_test)
    return make(Op::index, list_of(values), first == 0 ? x : make(Op::subtract, x, number(first)));
  std::vector<std::int64_t> members;
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (values[i] != 0) members.push_back(first + static_cast<std::int64_t>(i));
  }
  return members.size() == 1 ? make(Op::equal, x, number(members[0]))
                             : make(Op::member, x, list_of(members));
}

// Remainders are few, so a formula that fits them all holds for every heap.
Expr of_remainder(const Expr& heap, std::span<const std::int64_t> values, bool is_test,
                  Budget& budget) {
  const Expr remainder = make(Op::modulo, heap, number(std::ssize(values)));
  Expr best = tabulated(remainder, 0, values, is_test);
  if (values.size() == 1) return best;
  Observations data{.terms = {remainder}, .is_test = is_test, .all = {}};
  for (std::int64_t r = 0; r < std::ssize(values); ++r)
    data.all.push_back({.numbers = {r}, .value = values[static_cast<std::size_t>(r)]});
  const std::int64_t run =
      std::ranges::find_if(values, [&](std::int64_t value) { return value != values[0]; }) -
      values.begin();
  for (Expr simple : {remainder, make(Op::divide, remainder, number(run)),
                      make(Op::less, remainder, number(run))}) {
    const bool is_comparison = simple.op == Op::less;
    if (is_comparison == is_test && simple.size <= best.size + 1 && (run > 1 || !is_test) &&
        data.satisfy(simple, budget))
      return simple;
  }
  return best;
}

}  // namespace

std::optional<std::int64_t> value_at(const Expr& formula, const Observation& at) {
  std::vector<std::int64_t> slots = at.numbers;
  try {
    return rules::Evaluator(slots, [](std::uint64_t /*work*/) {}).value(formula);
  } catch (const rules::Fault&) {
    return std::nullopt;
  }
}

bool Observations::satisfy(const Expr& formula, Budget& budget) const {
  budget.charge(2000);
  return std::ranges::all_of(all, [&](const Observation& at) {
    budget.charge(60);
    const std::optional<std::int64_t> value = value_at(formula, at);
    return value && (is_test ? (*value != 0) == (at.value != 0) : *value == at.value);
  });
}

Expr periodic_law(const Expr& heap, const Period& period, std::int64_t first,
                  std::span<const std::int64_t> values, bool is_test, Budget& budget) {
  const std::int64_t length = period.period.to_int64().value();
  const std::int64_t saltus = period.saltus.to_int64().value();
  const std::int64_t start = first + std::ssize(values) - length;
  std::vector<std::int64_t> lap(static_cast<std::size_t>(length));
  for (std::int64_t n = start; n < start + length; ++n) {
    // Where each period gains its own length, the law reads best as the heap plus a correction.
    const std::int64_t trend = saltus == length ? n : n / length * saltus;
    lap[static_cast<std::size_t>(n % length)] = values[static_cast<std::size_t>(n - first)] - trend;
  }
  Expr law = of_remainder(heap, lap, is_test, budget);
  if (saltus != 0) {
    Expr trend = saltus == length ? heap : times(saltus, make(Op::divide, heap, number(length)));
    law = law.op == Op::constant && law.value == 0
              ? std::move(trend)
              : make(Op::add, std::move(trend), std::move(law));
  }
  if (start == first) return law;
  Expr early =
      tabulated(heap, first, values.first(static_cast<std::size_t>(start - first)), is_test);
  Expr is_early = make(Op::less, heap, number(start));
  const auto always = [](const Expr& test, int value) {
    return test.op == Op::constant && test.value == value;
  };
  if (is_test && always(early, 1) && always(law, 0))
    return start == first + 1 ? make(Op::equal, heap, number(first)) : is_early;
  return make(Op::choose, std::move(is_early), std::move(early), std::move(law));
}

// x = (p + sqrt(d)) / q, and floor(k x) = (p k + isqrt(d k^2)) // q exactly.
std::optional<Expr> fit_beatty(const Observations& data, Budget& budget) {
  constexpr std::int64_t largest_square = 60;
  if (!data.is_test || data.terms.size() > 2) return std::nullopt;
  const bool pairs = data.terms.size() == 2;
  const Expr low = pairs ? call("min", data.terms) : data.terms[0];
  const auto beatty = [](const Expr& k, std::int64_t p, std::int64_t d, std::int64_t q) {
    Expr sum = call("isqrt", {times(d, make(Op::multiply, k, k))});
    if (p != 0) sum = make(p > 0 ? Op::add : Op::subtract, std::move(sum), times(std::abs(p), k));
    return q == 1 ? sum : make(Op::divide, std::move(sum), number(q));
  };
  // A pair's differences are the multiples of the least. A heap n is floor(k x) for some k just
  // when floor(m / x) steps up from m = n to n + 1, and 1 / x has the same form as x.
  std::int64_t step = INT64_MAX;
  for (const Observation& at : data.all) {
    if (pairs && at.value != 0 && at.numbers[0] != at.numbers[1])
      step = std::min(step, std::abs(at.numbers[0] - at.numbers[1]));
  }
  const Expr gap = pairs ? call("abs", {make(Op::subtract, data.terms[0], data.terms[1])}) : low;
  for (std::int64_t d = 2; d <= largest_square; ++d) {
    if (isqrt(Integer(d)) * isqrt(Integer(d)) == d) continue;
    for (std::int64_t code = 0; code < 15 * 4; ++code) {
      const std::int64_t p = (code / 4) - 7;
      const std::int64_t q = (code % 4) + 1;
      Expr law;
      if (!pairs) {
        law = make(Op::logical_or, make(Op::equal, low, number(0)),
                   make(Op::not_equal, beatty(make(Op::add, low, number(1)), p, d, q),
                        beatty(low, p, d, q)));
      } else if (step == 1) {
        law = make(Op::equal, low, beatty(gap, p, d, q));
      } else {
        law = make(Op::logical_and, make(Op::equal, make(Op::modulo, gap, number(step)), number(0)),
                   make(Op::equal, low, beatty(make(Op::divide, gap, number(step)), p, d, q)));
      }
      if (data.satisfy(law, budget)) return law;
    }
  }
  return std::nullopt;
}

}  // namespace grundy::laws
