#include "laws/guess/quantities.hpp"

#include <numeric>
#include <set>

#include "lang/evaluator.hpp"
#include "lang/written_law.hpp"

namespace grundy::laws {
namespace {

// More would slow every trial of a law, and tell little that these do not.
constexpr std::size_t most_rows = 8192;
constexpr std::int64_t largest_recalled_heap = 1 << 22;

std::int64_t size_of_position(const Observation& at) {
  return std::accumulate(at.numbers.begin(), at.numbers.end(), std::ssize(at.numbers));
}

bool is_in_reach(const Observation& at) {
  return in_reach(at.value) != undefined &&
         std::ranges::all_of(at.numbers,
                             [](std::int64_t number) { return in_reach(number) != undefined; });
}

}  // namespace

Columns::Columns(const Evidence& evidence, std::span<const Observation> needed, bool may_recurse,
                 Budget& budget)
    : is_test(evidence.is_test), memory_(budget, translatable("the guess")) {
  choose_rows(evidence, needed);
  for (const Observation* const at : rows_) target.push_back(in_reach(at->value));
  std::set<std::int64_t> constants{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10};
  constants.insert(evidence.constants.begin(), evidence.constants.end());
  for (const std::int64_t value : constants) {
    const bool mentioned = std::ranges::count(evidence.constants, value) > 0;
    terms.push_back({.expr = number(value),
                     .cost = std::min(cost_of_number(value), mentioned ? 3 : INT32_MAX),
                     .values = {in_reach(value)},
                     .varies = false});
  }

  const Fields fields = evidence.has_lists() ? Fields(evidence.fields) : Fields();
  const std::vector<Phrase> phrases = vocabulary(evidence);
  memory_.resize(Integer(phrases.size()) * rows_.size() * sizeof(std::int32_t));
  std::vector<rules::Value> slots(evidence.names.size());
  const rules::Charge charge = [&](std::uint64_t work) { budget.charge(work); };
  for (const Phrase& phrase : phrases) {
    const rules::Formula formula({.name = {}, .text = phrase.text},
                                 {.names = evidence.names, .fields = fields}, /*is_test=*/false);
    Quantity quantity{.expr = rules::read_law(phrase.text, evidence.names).value,
                      .cost = phrase.cost,
                      .values = {}};
    quantity.varies = quantity.expr.op != Op::variable ||
                      std::cmp_greater_equal(quantity.expr.value, evidence.variables);
    std::vector<Integer> key;
    rules::Evaluator evaluator(slots, charge);
    for (const Observation* const at : rows_) {
      budget.charge(fields.empty() ? 40 : 200);
      const rules::Value mark = evaluator.arena().mark();
      key.assign(at->numbers.begin(), at->numbers.end());
      rules::load_key(fields, key, evaluator.arena(), slots);
      try {
        quantity.values.push_back(in_reach(evaluator.value(formula.expr())));
      } catch (const rules::Fault&) {
        // A law may still use it, behind a case that keeps this position away.
        budget.charge(5000);
        quantity.values.push_back(undefined);
      }
      evaluator.arena().release(mark);
    }
    using enum Phrase::Role;
    (phrase.role == term   ? terms
     : phrase.role == edge ? edges
                           : splits)
        .push_back(std::move(quantity));
  }

  if (!fields.empty() || evidence.names.size() != evidence.variables + 1) return;
  const auto own = std::ranges::find_if(terms, [&](const Quantity& term) {
    return term.expr.op == Op::variable && term.expr.name == evidence.names.back();
  });
  if (own != terms.end()) heap = *own;
  if (heap && may_recurse) add_recursion(evidence);
}

// The smallest positions, the last, and evenly spaced ones of each of the two outcomes.
void Columns::choose_rows(const Evidence& evidence, std::span<const Observation> needed) {
  const std::vector<Observation>& table = evidence.table;
  const auto zeros = static_cast<std::size_t>(std::ranges::count(table, 0, &Observation::value));
  const std::array<std::size_t, 2> counts{zeros, table.size() - zeros};
  std::array<std::size_t, 2> seen{};
  for (const Observation& at : table) {
    const std::size_t side = at.value == 0 ? 0 : 1;
    // A step with a small factor would meet only some remainders, so each place is scrambled.
    const std::size_t scrambled =
        (++seen[side] * std::uint64_t{0x9E3779B97F4A7C15} >> 33U) % counts[side];
    if (table.size() <= most_rows || seen[side] <= most_rows / 8 || scrambled < 3 * most_rows / 8 ||
        &at == &table.back())
      rows_.push_back(&at);
  }
  for (const Observation& at : needed) rows_.push_back(&at);
  std::erase_if(rows_, [](const Observation* at) { return !is_in_reach(*at); });
  std::ranges::sort(rows_, [](const Observation* a, const Observation* b) {
    const std::int64_t gap = size_of_position(*a) - size_of_position(*b);
    return gap != 0 ? gap < 0 : a->numbers < b->numbers;
  });
}

// A heap that shrinks by a factor gives a law that is quick at any size, so only those are offered.
void Columns::add_recursion(const Evidence& evidence) {
  const auto line_at = [&](const Observation& at) {
    return &lines_[{at.numbers.begin(), at.numbers.end() - 1}];
  };
  for (const Observation& at : evidence.table) {
    if (at.numbers.back() < 0 || at.numbers.back() > largest_recalled_heap) return;
    std::vector<std::int32_t>& line = *line_at(at);
    const auto place = static_cast<std::size_t>(at.numbers.back());
    line.resize(std::max(line.size(), place + 1), undefined);
    line[place] = in_reach(at.value);
  }
  for (const Observation* const at : rows_) line_of_.push_back(line_at(*at));
  self = unused_name(evidence, "fgh");
  const Quantity& size = heap.value();
  std::vector<Quantity> calls;
  for (const Quantity& divisor : terms) {
    const bool suits = divisor.is_constant() ? divisor.cost <= 3 && divisor.at(0) > 1
                                             : divisor.expr.name != size.expr.name;
    if (!suits) continue;
    calls.push_back({.expr = recalled(make(Op::divide, size.expr, divisor.expr)),
                     .cost = 3 + divisor.cost,
                     .values = {}});
    for (Row row = 0; row < rows_.size(); ++row)
      calls.back().values.push_back(
          divisor.at(row) > 0 ? recall(row, size.at(row) / divisor.at(row)) : undefined);
  }
  terms.insert(terms.end(), calls.begin(), calls.end());
}

std::int32_t Columns::recall(Row row, std::int32_t smaller) const {
  const std::vector<std::int32_t>& line = *line_of_[row];
  return smaller >= 0 && smaller < rows_[row]->numbers.back() && smaller < std::ssize(line)
             ? line[static_cast<std::size_t>(smaller)]
             : undefined;
}

Expr Columns::recalled(Expr smaller) const {
  Expr own = make(Op::invoke, std::move(smaller));
  own.name = self;
  return own;
}

}  // namespace grundy::laws
