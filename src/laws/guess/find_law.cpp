// Tries each kind of law, keeps the one that is shortest to write, and puts it into plain words.

#include "base/text.hpp"
#include "lang/linear_form.hpp"
#include "lang/printer.hpp"
#include "laws/cases.hpp"
#include "laws/guess/case_search.hpp"

namespace grundy::laws {
namespace {

// About three lines of text.
constexpr int dearest_searched_law = 70;
// In characters. Nobody would read a longer law, even a proved one.
constexpr std::size_t longest_law_text = 3000;

bool is_opening(const Expr& law) {
  return law.op == Op::choose && law.args[0].op == Op::less && law.args[1].op == Op::index &&
         law.args[1].args[0].op == Op::list && law.args[1].args[1].op == Op::variable &&
         std::cmp_equal(law.args[0].args[1].value, law.args[1].args[0].args.size());
}

// A list of one value is that value, and a list of truths is better told by the true places.
Expr worded_opening(Expr law, bool is_test) {
  const Expr heap = law.args[1].args[1];
  std::vector<Expr> items = law.args[1].args[0].args;
  std::vector<Expr> places;
  bool counts = true;
  for (std::int64_t i = 0; const Expr& item : items) {
    counts = counts && item.value == i;
    if (item.value != 0) places.push_back(number(i));
    ++i;
  }
  if (std::ranges::count(items, items[0].value, &Expr::value) == std::ssize(items)) {
    law.args[1] = items[0];
  } else if (is_test) {
    law.args[1] = places.size() == 1 ? make(Op::equal, heap, places[0])
                                     : make(Op::member, heap, make(Op::list, std::move(places)));
  } else if (counts) {
    law.args[1] = heap;
  }
  return law;
}

// The cases of a test read better with `and` and `or`.
Expr worded_cases(Expr law, bool is_test, bool keeps_cases) {
  if (law.op != Op::choose) return law;
  if (is_opening(law)) law = worded_opening(std::move(law), is_test);
  return either_law(
      std::move(law.args[0]), worded_cases(std::move(law.args[1]), is_test, keeps_cases),
      worded_cases(std::move(law.args[2]), is_test, keeps_cases), is_test && !keeps_cases);
}

// A number is even or odd, rather than not odd or not even.
void word_parities(Expr& law) {
  for (Expr& arg : law.args) word_parities(arg);
  if (law.op != Op::not_equal || law.args[0].op != Op::modulo) return;
  const Expr& modulus = law.args[0].args[1];
  Expr& rest = law.args[1];
  if (modulus.op != Op::constant || modulus.value != 2 || rest.op != Op::constant) return;
  law.op = Op::equal;
  rest.value = 1 - rest.value;
}

// The search builds `n - 2 - 2 <= 1` from small constants, and a person writes `n <= 5`.
void join_constants(Expr& law) {
  for (Expr& arg : law.args) join_constants(arg);
  const auto offset_of = [](const Expr& sum) -> std::optional<std::int64_t> {
    if ((sum.op != Op::add && sum.op != Op::subtract) || sum.args[1].op != Op::constant)
      return std::nullopt;
    return sum.op == Op::add ? sum.args[1].value : -sum.args[1].value;
  };
  const bool compares =
      law.op >= Op::less && law.op <= Op::not_equal && law.args[1].op == Op::constant;
  const std::optional<std::int64_t> outer = compares ? -law.args[1].value : offset_of(law);
  const std::optional<std::int64_t> inner = outer ? offset_of(law.args[0]) : std::nullopt;
  const std::optional<std::int64_t> total =
      inner ? (Integer(*inner) + *outer).to_int64() : std::nullopt;
  if (!total || total == INT64_MIN) return;
  const Expr rest = law.args[0].args[0];
  law = compares      ? make(law.op, rest, number(-*total))
        : *total == 0 ? rest
                      : make(*total > 0 ? Op::add : Op::subtract, rest, number(std::abs(*total)));
}

class LawSearch {
 public:
  LawSearch(const Evidence& evidence, bool may_recurse, Budget& budget)
      : evidence_(evidence),
        may_recurse_(may_recurse),
        budget_(budget),
        needed_(evidence.further) {}

  const Columns& columns() {
    if (!columns_) columns_.emplace(evidence_, needed_, may_recurse_, budget_);
    return *columns_;
  }

  // Not translated: the text is a formula.
  std::string text_of_law(const Expr& law) {
    if (!calls_itself(law)) return rules::print_law(law);
    const std::string whole = rules::print_law(columns().recalled(columns().heap.value().expr));
    return concat("def ", whole, " = ", rules::print_law(law), "; ", whole);
  }

  // The columns may hold only part of the table, so a law is held against the rest afterwards.
  std::optional<Expr> search(int limit, std::uint64_t work) {
    for (int tries = 0; tries < 3; ++tries, work /= 2) {
      std::optional<CostedLaw> law = search_cases(columns(), limit, work, budget_);
      if (!law) break;
      const Observation* const wrong = misfit_of(law->expr);
      if (wrong == nullptr) {
        prune(law->expr, law->expr);
        Expr worded = worded_cases(law->expr, evidence_.is_test, calls_itself(law->expr));
        join_constants(worded);
        word_parities(worded);
        return worded;
      }
      columns_.reset();
      needed_.push_back(*wrong);
    }
    return std::nullopt;
  }

  const Observation* misfit_of(const Expr& law) {
    return StatedLaw(text_of_law(law), evidence_, budget_).misfit();
  }

 private:
  // Drops each case, and each end of a listed opening, that the whole law can do without.
  void prune(const Expr& whole, Expr& part) {
    const auto replace = [&](Expr shorter) {
      std::swap(part, shorter);
      const bool right = misfit_of(whole) == nullptr;
      if (!right) std::swap(part, shorter);
      return right;
    };
    while (part.op == Op::choose && replace(part.args[2])) {
    }
    while (is_opening(part) && part.args[0].args[1].value > 1) {
      Expr shorter = part;
      --shorter.args[0].args[1].value;
      shorter.args[1].args[0].args.pop_back();
      if (!replace(std::move(shorter))) break;
    }
    if (part.op != Op::choose) return;
    prune(whole, part.args[1]);
    prune(whole, part.args[2]);
  }

  const Evidence& evidence_;
  bool may_recurse_;
  Budget& budget_;
  std::vector<Observation> needed_;
  std::optional<Columns> columns_;
};

Observations numbers_seen(const Evidence& evidence) {
  Observations data{.terms = {}, .is_test = evidence.is_test, .all = evidence.table};
  for (const std::string& name : evidence.names)
    data.terms.push_back(rules::variable(name, data.terms.size()));
  return data;
}

// The values that a lookup gives, by its place. Empty unless the places are bounded.
std::vector<Observation> looked_up_values(const Expr& law) {
  constexpr std::int64_t most_remainders = 1'000'000;
  const bool is_test = law.op == Op::member;
  const Expr& list = law.args[is_test ? 1 : 0];
  const Expr& place = law.args[is_test ? 0 : 1];
  if (list.op != Op::list || place.op != Op::modulo || place.args[1].op != Op::constant ||
      place.args[1].value > most_remainders)
    return {};
  std::vector<Observation> values;
  for (std::int64_t i = 0; i < place.args[1].value; ++i) values.push_back({.numbers = {i}});
  for (std::size_t i = 0; i < list.args.size(); ++i) {
    const std::int64_t item = list.args[i].value;
    if (list.args[i].op != Op::constant || item < 0) return {};
    values.at(is_test ? static_cast<std::size_t>(item) : i).value = is_test ? 1 : item;
  }
  return values;
}

}  // namespace

Expr with_short_lookups(Expr law, std::span<const std::int64_t> constants, Budget& budget) {
  constexpr std::uint32_t short_list = 6;
  constexpr std::uint32_t dearest = 36;
  const bool is_test = law.op == Op::member;
  if (!is_test && law.op != Op::index) {
    if (law.args.empty()) return law;
    for (Expr& arg : law.args) {
      law.size -= arg.size;
      arg = with_short_lookups(std::move(arg), constants, budget);
      law.size += arg.size;
    }
    return law;
  }
  Evidence lap{.names = {"r"},
               .fields = {Field::number},
               .constants = {constants.begin(), constants.end()},
               .is_test = is_test,
               .table = looked_up_values(law)};
  const std::uint32_t items = law.args[is_test ? 1 : 0].size - 1;
  if (lap.table.empty() || items <= short_list) return law;
  std::erase_if(lap.constants,
                [&](std::int64_t constant) { return constant >= std::ssize(lap.table); });
  lap.constants.push_back(std::ssize(lap.table) - 1);
  std::optional<Expr> formula = LawSearch(lap, /*may_recurse=*/false, budget)
                                    .search(static_cast<int>(std::min(items, dearest)),
                                            items < dearest ? quick_work / 4 : 2 * quick_work);
  if (!formula) return law;
  rules::substitute(*formula, 0, law.args[is_test ? 0 : 1]);
  return *formula;
}

std::optional<Expr> fit_formula(const Grid& grid, bool is_test, std::uint64_t work,
                                Budget& budget) {
  Evidence evidence{.fields = std::vector(grid.terms.size(), Field::number), .is_test = is_test};
  for (const Expr& term : grid.terms) evidence.names.push_back(term.name);
  std::vector<std::int64_t> point(grid.terms.size());
  for (const std::int32_t value : grid.cells) {
    if (value != Grid::unknown) evidence.table.push_back({.numbers = point, .value = value});
    for (std::size_t i = point.size(); i-- > 0 && std::cmp_equal(++point[i], grid.extents[i]);)
      point[i] = 0;
  }
  if (evidence.table.empty()) return std::nullopt;
  const std::optional<Expr> law =
      LawSearch(evidence, /*may_recurse=*/false, budget).search(dearest_searched_law, work);
  if (!law) return std::nullopt;
  return rules::parse_formula({.name = {}, .text = rules::print(*law)}, evidence.names);
}

std::optional<FoundLaw> find_law(const Evidence& evidence, std::uint64_t work, Budget& budget) {
  if (evidence.table.empty()) return std::nullopt;
  LawSearch search(evidence, /*may_recurse=*/true, budget);
  const bool plain = !evidence.has_lists() && evidence.variables == 0;
  const Observations numbers = plain ? numbers_seen(evidence) : Observations{};
  std::optional<FoundLaw> best;
  // Among laws from different searches, length is the length of the text.
  const auto consider = [&](const std::optional<Expr>& law, bool earned) {
    std::string text = law ? search.text_of_law(*law) : "";
    if (!law || text.size() > longest_law_text || search.misfit_of(*law) != nullptr) return;
    if (!best || std::pair(!earned, text.size()) < std::pair(!best->earned, best->formula.size()))
      best = {.formula = std::move(text), .earned = earned};
  };
  std::optional<Expr> by_cases;
  if (plain) attempt_within(budget, work / 8, [&] { by_cases = fit_piecewise(numbers, budget); });
  if (by_cases) {
    by_cases = with_short_lookups(std::move(*by_cases), evidence.constants, budget);
    // Where a number has few values, the cases may just list them, which says nothing of the next.
    const int most = numbers.terms.size() == 1 ? INT32_MAX : 3 * dearest_searched_law;
    consider(by_cases, cost_of_tree(*by_cases, 2) < std::min(most, earned_cost(search.columns())));
  }
  const std::size_t to_beat = best && best->earned ? 2 * best->formula.size() / 3 : SIZE_MAX;
  consider(
      search.search(static_cast<int>(std::min<std::size_t>(to_beat, dearest_searched_law)), work),
      true);
  if (plain && (!best || !best->earned)) consider(fit_beatty(numbers, budget), true);
  return best;
}

}  // namespace grundy::laws
