#include "laws/guess/matcher.hpp"

#include <random>

#include "lang/linear_form.hpp"
#include "laws/cases.hpp"
#include "laws/piecewise.hpp"

namespace grundy::laws {
namespace {

// These bounds are rough choices. Larger ones would find more laws, and make a failed guess slower.
constexpr std::size_t most_full_trials = 3000;
constexpr std::size_t most_xored = 3000;
constexpr std::size_t most_hard_rows_sampled = 16;
// A formula that fits fewer places of the sample may well do so by chance.
constexpr int least_places_of_a_formula = 6;

// `popcount(n) < n % 3` may be true and short, but it explains nothing.
constexpr int cost_of_an_odd_comparison = 10;

template <class Holds>
Places places_where(Holds holds) {
  Places places = 0;
  for (std::size_t i = 0; i < sample_size; ++i) places |= Places{holds(i)} << i;
  return places;
}

// `n - R < L` reads better as `n < L + R`.
void move_subtrahend(Expr& from, Expr& to) {
  if (from.op != Op::subtract || from.args[1].op == Op::constant) return;
  const std::vector<Expr> parts = from.args;
  from = parts[0];
  to = to.op != Op::constant ? make(Op::add, to, parts[1])
       : to.value == 0       ? parts[1]
                             : make(Op::add, parts[1], to);
}

}  // namespace

int cost_of_tree(const Expr& expr, int variable_cost) {
  int cost = expr.op == Op::variable   ? variable_cost
             : expr.op == Op::constant ? cost_of_number(expr.value)
                                       : 1;
  for (const Expr& arg : expr.args) cost += cost_of_tree(arg, variable_cost);
  return cost;
}

Matcher::Matcher(const Columns& columns, Rows rows, std::size_t expressions, int limit, Rows& hard,
                 Budget& budget)
    : columns_(columns),
      rows_(std::move(rows)),
      effort_(expressions),
      limit_(limit),
      hard_(hard),
      budget_(budget),
      sample_(draw_sample()),
      pool_(columns, sample_, expressions, limit, budget) {
  for (std::size_t i = 0; i < sample_size; ++i) target_[i] = columns.target[sample_[i]];
  nonzero_ = places_where([&](std::size_t i) { return target_[i] != 0; });
  // Neighbouring rows are alike, so a wrong formula is caught sooner if they are spread out.
  for (std::size_t i = 1; i < rows_.size(); ++i)
    std::swap(rows_[i], rows_[(i * std::uint64_t{0x9E3779B97F4A7C15} >> 33U) % i]);
}

// Each of the least values has its turn, as losing positions are often scarce. Small positions are
// favoured, since many things happen there that are rare further out.
Sample Matcher::draw_sample() const {
  constexpr std::size_t first_kept = 3;
  budget_.charge(30 * rows_.size());
  Rows chosen(rows_.begin(), rows_.begin() + std::ptrdiff_t(std::min(first_kept, rows_.size())));
  for (std::size_t i = hard_.size(); i-- > 0 && chosen.size() < most_hard_rows_sampled;) {
    if (std::ranges::binary_search(rows_, hard_[i]) && std::ranges::count(chosen, hard_[i]) == 0)
      chosen.push_back(hard_[i]);
  }
  std::array<Rows, 5> by_value;
  for (const Row row : rows_) {
    if (std::ranges::count(chosen, row) == 0)
      by_value[static_cast<std::size_t>(std::clamp(columns_.target[row], 0, 4))].push_back(row);
  }
  // NOLINTNEXTLINE(bugprone-random-generator-seed): a guess must be the same every time.
  std::minstd_rand random(static_cast<std::uint32_t>(1 + hard_.size()));
  for (std::size_t turn = 0; chosen.size() < std::min(sample_size, rows_.size()); ++turn) {
    Rows& left = by_value[std::min<std::size_t>(turn % 7, 4)];
    if (left.empty()) continue;
    const std::size_t reach = turn / 7 % 3 == 0 ? 1 + (left.size() / 8) : left.size();
    const auto drawn = left.begin() + std::ptrdiff_t(random() % reach);
    chosen.push_back(*drawn);
    left.erase(drawn);
  }
  Sample sample{};
  for (std::size_t i = 0; i < sample_size; ++i) sample[i] = chosen[i % chosen.size()];
  return sample;
}

std::int32_t Matcher::at(const Form& form, Row row) const {
  if (form.op == Op::constant) return static_cast<std::int32_t>(form.a);
  const std::int32_t a = pool_.at(form.a, row);
  if (form.op == Op::variable || a == undefined) return a;
  if (form.op == Op::invoke) return columns_.recall(row, a);
  const std::int32_t b = pool_.at(form.b, row);
  return b == undefined ? b : in_reach(rules::apply(form.op, a, b).value_or(undefined));
}

Expr Matcher::expression(const Form& form) const {
  if (form.op == Op::constant) return number(form.a);
  Expr a = pool_.expression(form.a);
  if (form.op == Op::variable) return a;
  if (form.op == Op::invoke) return columns_.recalled(std::move(a));
  Expr b = pool_.expression(form.b);
  const bool equation = form.op == Op::equal || form.op == Op::not_equal;
  const bool ordered = form.op == Op::less || form.op == Op::less_equal;
  // What is fixed comes last, and otherwise the simpler side first.
  const auto place = [&](Id id) {
    return std::tuple(pool_.is_constant(id), !pool_.varies(id), id);
  };
  if (!ordered && form.op != Op::subtract && place(form.b) < place(form.a)) std::swap(a, b);
  if (equation || ordered) {
    move_subtrahend(a, b);
    move_subtrahend(b, a);
  }
  if (!equation || b.op != Op::constant || b.value > 1 || !is_truth_value(a))
    return make(form.op, std::move(a), std::move(b));
  const bool same = (form.op == Op::equal) == (b.value == 1);
  return either_law(std::move(a), number(same ? 1 : 0), number(same ? 0 : 1), /*is_test=*/true);
}

Matcher::Form Matcher::joined(Op op, Id a, Id b) const {
  const bool compares = op >= Op::less && op <= Op::not_equal;
  const int oddity = !pool_.are_unlike(a, b) ? 0
                     : compares              ? cost_of_an_odd_comparison
                                             : cost_of_a_case;
  return {.op = op, .a = a, .b = b, .cost = pool_.cost(a) + pool_.cost(b) + 1 + oddity};
}

bool Matcher::holds(const Form* condition, const Form& value) {
  const auto work = 4 * static_cast<std::uint64_t>(value.cost) +
                    (condition ? 4 * static_cast<std::uint64_t>(condition->cost) : 0);
  const auto wrong = std::ranges::find_if(rows_, [&](Row row) {
    budget_.charge(work);
    const std::int32_t applies = condition != nullptr ? at(*condition, row) : 1;
    return applies == undefined || (applies != 0 && at(value, row) != columns_.target[row]);
  });
  if (wrong == rows_.end()) return true;
  if (wrong - rows_.begin() >= std::ptrdiff_t{sample_size}) hard_.push_back(*wrong);
  std::rotate(rows_.begin(), wrong, wrong + 1);
  return false;
}

template <class Visit>
void Matcher::each_pair(std::size_t most, int limit, Visit visit) const {
  const int dearest = pool_.count() == 0 ? 0 : 2 * pool_.cost(pool_.count() - 1);
  for (int total = 2; total + 1 < limit && total <= dearest; ++total) {
    for (int low = 1; 2 * low <= total; ++low) {
      const Id end = pool_.first_of(total - low + 1);
      for (Id b = pool_.first_of(low); b < pool_.first_of(low + 1); ++b) {
        const Id first = std::max(b + 1, pool_.first_of(total - low));
        if (first >= end) continue;
        if (most < end - first) return;
        most -= end - first;
        budget_.charge(12 * std::uint64_t{end - first});
        for (Id a = first; a < end; ++a) visit(a, b);
      }
    }
  }
}

// For a law `a + b`, each b fixes the values that a needs, and those are looked up.
void Matcher::match_values(std::vector<Form>& found) const {
  const std::uint64_t wanted = fingerprint(target_);
  if (const std::optional<Id> a = pool_.with_print(wanted))
    found.push_back({.op = Op::variable, .a = *a, .b = 0, .cost = pool_.cost(*a)});
  for (Id b = 0; b < pool_.count(); ++b) {
    budget_.charge(b < most_xored ? 400 : 150);
    const auto look_up = [&](Op op, std::uint64_t print) {
      if (const std::optional<Id> a = pool_.with_print(print)) found.push_back(joined(op, *a, b));
    };
    look_up(Op::add, wanted - pool_.print_of(b));
    look_up(Op::subtract, wanted + pool_.print_of(b));
    if (b >= most_xored || pool_.is_constant(b)) continue;
    SampleValues needed{};
    for (std::size_t i = 0; i < sample_size; ++i) needed[i] = target_[i] ^ pool_.values(b)[i];
    look_up(Op::bit_xor, fingerprint(needed));
  }
}

// The value is that of a smaller heap. A step of bounded length would only restate a period.
void Matcher::match_calls(std::vector<Form>& found) const {
  const Quantity& heap = columns_.heap.value();
  budget_.charge(20 * std::uint64_t{pool_.count()});
  for (Id a = 0; a < pool_.count(); ++a) {
    const SampleValues& smaller = pool_.values(a);
    std::size_t i = 0;
    while (i < sample_size && columns_.recall(sample_[i], smaller[i]) == target_[i]) ++i;
    if (i < sample_size) continue;
    const Places long_steps =
        places_where([&](std::size_t j) { return heap.at(sample_[j]) - smaller[j] > 24; });
    const Places large = places_where([&](std::size_t j) { return smaller[j] > 24; });
    if (std::min(std::popcount(long_steps), std::popcount(large)) >= least_places_of_a_formula)
      found.push_back({.op = Op::invoke, .a = a, .b = 0, .cost = pool_.cost(a) + 2});
  }
}

// The two sides of an equation agree wherever it holds, so they are sought within such groups.
void Matcher::match_equations(Op op, std::vector<Form>& found) const {
  constexpr std::size_t most_in_a_group = 24;
  const Places agree = op == Op::equal ? nonzero_ : ~nonzero_;
  std::unordered_map<std::uint64_t, std::vector<Id>> groups;
  for (Id a = 0; a < pool_.count() && found.size() < most_full_trials; ++a) {
    const std::uint64_t key = fingerprint(pool_.values(a), agree);
    const auto group = a < most_xored ? groups.try_emplace(key).first : groups.find(key);
    budget_.charge(150 + (group == groups.end() ? 0 : 10 * group->second.size()));
    if (group == groups.end()) continue;
    for (const Id b : group->second) {
      Places left = ~agree;
      for (; left != 0; left &= left - 1) {
        const auto i = static_cast<std::size_t>(std::countr_zero(left));
        if (pool_.values(a)[i] == pool_.values(b)[i]) break;
      }
      if (left == 0) found.push_back(joined(op, a, b));
    }
    if (a < most_xored && group->second.size() < most_in_a_group) group->second.push_back(a);
  }
}

void Matcher::match_inequalities(std::vector<Form>& found) const {
  each_pair(80 * effort_, limit_, [&](Id a, Id b) {
    const SampleValues& x = pool_.values(a);
    const SampleValues& y = pool_.values(b);
    // A bit for each of a < b, a <= b, b < a and b <= a that still fits.
    unsigned fitting = 0b1111;
    for (std::size_t i = sample_size; fitting != 0 && i-- > 0;) {
      const unsigned truths = x[i] < y[i] ? 0b0011 : x[i] == y[i] ? 0b1010 : 0b1100;
      fitting &= target_[i] != 0 ? truths : ~truths;
    }
    for (unsigned i = 0; fitting >> i != 0 && found.size() < 2 * most_full_trials; ++i) {
      if ((fitting >> i & 1U) != 0)
        found.push_back(
            joined(i % 2 == 0 ? Op::less : Op::less_equal, i < 2 ? a : b, i < 2 ? b : a));
    }
  });
}

std::optional<CostedLaw> Matcher::whole() {
  std::vector<Form> found;
  if (columns_.is_test) {
    match_equations(Op::equal, found);
    match_equations(Op::not_equal, found);
    match_inequalities(found);
  } else {
    match_values(found);
  }
  if (!columns_.self.empty()) match_calls(found);
  std::erase_if(found, [&](const Form& form) { return form.cost >= limit_; });
  std::ranges::sort(found, {}, &Form::rank);
  for (const Form& form : std::span(found).first(std::min(found.size(), most_full_trials))) {
    if (holds(nullptr, form)) return CostedLaw{.expr = expression(form), .cost = form.cost};
    if (!std::exchange(misled_, true)) hard_.push_back(rows_[0]);
  }
  return std::nullopt;
}

std::optional<CostedLaw> Matcher::by_one_expression() {
  constexpr Id most_tried = 1500;
  constexpr std::size_t most_fitted = 12;
  std::optional<CostedLaw> best;
  std::size_t fitted = 0;
  for (Id a = 0; a < std::min(pool_.count(), most_tried) && fitted < most_fitted; ++a) {
    // Each value must be met several times, or there would be nothing to it.
    std::vector<std::int32_t> values;
    const bool decides = std::ranges::all_of(rows_, [&](Row row) {
      budget_.charge(40);
      const auto place = static_cast<std::size_t>(pool_.at(a, row));
      if (place >= rows_.size() / 4) return false;
      values.resize(std::max(values.size(), place + 1), undefined);
      const std::int32_t before = std::exchange(values[place], columns_.target[row]);
      return before == undefined || before == columns_.target[row];
    });
    if (!decides) continue;
    ++fitted;
    Observations line{.terms = {rules::variable("", 0)}, .is_test = columns_.is_test, .all = {}};
    for (std::int64_t place = 0; const std::int32_t value : values) {
      if (value != undefined) line.all.push_back({.numbers = {place}, .value = value});
      ++place;
    }
    std::optional<Expr> law = fit_piecewise(line, budget_);
    const int cost = law ? cost_of_tree(*law, pool_.cost(a)) : limit_;
    if (!law || cost >= (best ? best->cost : limit_)) continue;
    rules::substitute(*law, 0, pool_.expression(a));
    best = {.expr = std::move(*law), .cost = cost};
  }
  return best;
}

// Comparisons, cheapest first. Two may agree on the sample and yet differ, so two of a kind are
// kept.
std::vector<Matcher::Form> Matcher::conditions(int limit) const {
  std::vector<Form> tests;
  std::unordered_map<Places, int> seen{{0, 2}, {all_places, 2}};
  each_pair(std::min<std::size_t>(3 * effort_, 40'000), limit, [&](Id a, Id b) {
    if (pool_.are_unlike(a, b)) return;
    budget_.charge(400);
    const SampleValues& x = pool_.values(a);
    const SampleValues& y = pool_.values(b);
    const Places equal = places_where([&](std::size_t i) { return x[i] == y[i]; });
    const Places less = places_where([&](std::size_t i) { return x[i] < y[i]; });
    const auto add = [&](Places places, Form form, Form opposite) {
      if (++seen[std::min(places, ~places)] > 2) return;
      form.places = places;
      opposite.places = ~places;
      tests.insert(tests.end(), {form, opposite});
    };

    add(equal, joined(Op::equal, a, b), joined(Op::not_equal, a, b));
    if (less != ~equal) add(less, joined(Op::less, a, b), joined(Op::less_equal, b, a));
    if (less != 0) add(less | equal, joined(Op::less_equal, a, b), joined(Op::less, b, a));
  });
  return tests;
}

// The formulas that are right at more places than chance would make them.
std::vector<Matcher::Form> Matcher::partial_laws(std::span<const Form> tests) const {
  const std::size_t most = std::min<std::size_t>(effort_, 8000);
  std::vector<Form> laws;
  if (columns_.is_test) {
    for (Form test : tests.first(std::min(tests.size(), most))) {
      test.places = ~(test.places ^ nonzero_);
      if (std::popcount(test.places) >= 40) laws.push_back(test);
    }
    return laws;
  }
  for (Id a = 0; a < std::min<std::size_t>(pool_.count(), most); ++a) {
    budget_.charge(80);
    const Places right =
        places_where([&](std::size_t i) { return pool_.values(a)[i] == target_[i]; });
    if (std::popcount(right) >= least_places_of_a_formula)
      laws.push_back({.op = Op::variable, .a = a, .b = 0, .cost = pool_.cost(a), .places = right});
  }
  return laws;
}

void Matcher::keep_best(std::vector<std::pair<Form, Form>> candidates,
                        std::vector<LawCase>& cases) {
  const auto rank = [](const std::pair<Form, Form>& each) {
    return std::tuple(each.first.cost + each.second.cost, -std::popcount(each.first.places),
                      each.first.rank());
  };
  std::ranges::sort(candidates, {}, rank);
  int most_covered = 0;
  for (const auto& [condition, value] : candidates) {
    const int covered = std::popcount(condition.places);
    if (covered <= most_covered || !holds(&condition, value)) continue;
    most_covered = covered;
    Rows rest = rows_;
    budget_.charge(100 * rest.size());
    std::erase_if(rest, [&, &test = condition](Row row) { return at(test, row) != 0; });
    std::ranges::sort(rest);
    const bool only_joins = columns_.is_test && value.op == Op::constant;
    cases.push_back({.condition = expression(condition),
                     .value = expression(value),
                     .cost = condition.cost + cost_of_a_case + (only_joins ? 0 : value.cost),
                     .rest = std::move(rest)});
  }
}

std::vector<LawCase> Matcher::cases(int limit) {
  const std::vector<Form> tests = conditions(limit - cost_of_a_case - 2);
  const std::vector<Form> laws = partial_laws(tests);
  std::array<Places, sample_size> alike{};
  for (std::size_t i = 0; i < sample_size; ++i)
    alike[i] = places_where([&](std::size_t j) { return target_[j] == target_[i]; });
  std::vector<std::pair<Form, Form>> with_number;
  std::vector<std::pair<Form, Form>> with_formula;
  for (const Form& test : tests) {
    const auto first = static_cast<std::size_t>(std::countr_zero(test.places));
    if ((test.places & ~alike[first]) == 0) {
      with_number.emplace_back(test, Form{.op = Op::constant,
                                          .a = static_cast<Id>(target_[first]),
                                          .b = 0,
                                          .cost = cost_of_number(target_[first])});
    } else if (std::cmp_less(&test - tests.data(), std::min<std::size_t>(effort_ / 3, 4000)) &&
               std::popcount(test.places) >= least_places_of_a_formula) {
      budget_.charge(laws.size());
      const auto law = std::ranges::find_if(
          laws, [&](const Form& each) { return (test.places & ~each.places) == 0; });
      if (law != laws.end() && test.cost + law->cost + cost_of_a_case < limit)
        with_formula.emplace_back(test, *law);
    }
  }
  std::vector<LawCase> found;
  keep_best(std::move(with_number), found);
  keep_best(std::move(with_formula), found);
  return found;
}

}  // namespace grundy::laws
