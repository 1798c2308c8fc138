#include "lang/facts.hpp"

#include <algorithm>
#include <numeric>

#include "lang/linear_form.hpp"

namespace grundy::rules {
namespace {

// Giving up on a case, or forgetting an inequality, can only lose a proof.
constexpr int most_fact_cases = 100;
constexpr std::size_t most_fact_rows = 100;

// Over whole numbers, 2x >= 1 says that x >= 1. Returns false if no atom is left in the row.
bool tighten_row(std::vector<std::int64_t>& row) {
  std::int64_t divisor = 0;
  for (std::size_t i = 1; i < row.size(); ++i) divisor = std::gcd(divisor, row[i]);
  for (std::size_t i = 0; divisor > 1 && i < row.size(); ++i)
    row[i] = (row[i] / divisor) - (row[i] % divisor < 0 ? 1 : 0);
  return divisor != 0;
}

bool fits_row(__int128 value) { return value > INT64_MIN && value <= INT64_MAX; }

// The sum of multiples of two rows in which this column cancels. It is cut short if it overflows.
std::vector<std::int64_t> cancelled_rows(const std::vector<std::int64_t>& low,
                                         const std::vector<std::int64_t>& high,
                                         std::size_t column) {
  std::vector<std::int64_t> sum;
  for (std::size_t i = 0; i < low.size(); ++i) {
    const __int128 value = (__int128{high[i]} * low[column]) - (__int128{low[i]} * high[column]);
    if (fits_row(value)) sum.push_back(static_cast<std::int64_t>(value));
  }
  return sum;
}

}  // namespace

void Facts::assume(const Expr& test) {
  Claim stated = claim(test, /*holds=*/true);
  claims_.push_back(std::move(stated));
}

bool Facts::contradictory() const {
  std::vector<const Claim*> open;
  open.reserve(claims_.size());
  for (const Claim& each : claims_) open.push_back(&each);
  int cases_left = most_fact_cases;
  return refute(std::move(open), {}, {}, cases_left);
}

bool Facts::imply(const Expr& test) const {
  Facts doubted = *this;
  doubted.assume(make(Op::logical_not, test));
  return doubted.contradictory();
}

Facts::Claim Facts::claim(const Expr& test, bool holds) {
  (*charge_)(std::uint64_t{20} * test.size);
  const std::vector<Expr>& args = test.args;
  const auto equal = [this](const Expr& a, const Expr& b, bool is_so) -> Claim {
    return is_so ? same(a, b) : Claim{.parts = {at_most(a, b, 1), at_most(b, a, 1)}, .any = true};
  };
  switch (test.op) {
    case Op::logical_not:
      return claim(args[0], !holds);
    case Op::logical_and:
    case Op::logical_or:
      return {.parts = {claim(args[0], holds), claim(args[1], holds)},
              .any = (test.op == Op::logical_or) == holds};
    case Op::less:
      return holds ? at_most(args[0], args[1], 1) : at_most(args[1], args[0]);
    case Op::less_equal:
      return holds ? at_most(args[0], args[1]) : at_most(args[1], args[0], 1);
    case Op::equal:
    case Op::not_equal:
      return equal(args[0], args[1], (test.op == Op::equal) == holds);
    default:
      return equal(test, number(0), !holds);
  }
}

// a + gap <= b. A claim with no row and no parts says nothing.
Facts::Claim Facts::at_most(const Expr& a, const Expr& b, int gap) {
  LinearForm form{.constant = -gap};
  form.add(b).add(a, -1);
  Row row;
  const auto set = [&](std::size_t column, const Integer& value) {
    row.resize(std::max(row.size(), column + 1));
    row[column] = value.to_int64().value_or(INT64_MIN);
  };
  set(0, form.constant);
  for (const LinearForm::Multiple& term : form.terms) set(column_of(term.atom), term.factor);
  return std::ranges::all_of(row, fits_row) ? Claim{.row = std::move(row)} : Claim{};
}

Facts::Claim Facts::same(const Expr& a, const Expr& b) {
  return {.parts = {at_most(a, b), at_most(b, a)}};
}

std::size_t Facts::column_of(const Expr& atom) {
  (*charge_)(atoms_.size() + atom.size);
  std::size_t place = 0;
  while (place < atoms_.size() && std::is_neq(compare_trees(atoms_[place], atom))) ++place;
  if (place == atoms_.size()) {
    atoms_.push_back(atom);
    define(atom);
  }
  return place + 1;
}

void Facts::define(const Expr& atom) {
  const std::vector<Expr>& args = atom.args;
  const auto state = [this](Claim known) { claims_.push_back(std::move(known)); };
  const auto is_call = [&](std::string_view name) {
    return atom.op == Op::call && atom.name == name;
  };
  const bool by_positive = args.size() == 2 && args[1].op == Op::constant && args[1].value > 0;
  if (atom.op == Op::divide && by_positive) {
    const Expr multiple = make(Op::multiply, args[1], atom);
    state(at_most(multiple, args[0]));
    state(at_most(args[0], make(Op::add, multiple, args[1]), 1));
  } else if (atom.op == Op::modulo && by_positive) {
    const Expr multiple = make(Op::multiply, args[1], make(Op::divide, args[0], args[1]));
    state(same(make(Op::add, multiple, atom), args[0]));
  } else if (atom.op == Op::bit_and && by_positive) {
    state({.parts = {at_most(number(0), atom), at_most(atom, args[1])}});
  } else if (atom.op == Op::choose) {
    state({.parts = {{.parts = {claim(args[0], true), same(atom, args[1])}},
                     {.parts = {claim(args[0], false), same(atom, args[2])}}},
           .any = true});
  } else if (is_call("min") || is_call("max") || is_call("abs")) {
    const Expr other = args.size() == 2 ? args[1] : make(Op::negate, args[0]);
    for (const Expr* side : {args.data(), &other})
      state(is_call("min") ? at_most(atom, *side) : at_most(*side, atom));
    state({.parts = {same(atom, args[0]), same(atom, other)}, .any = true});
  } else if (is_call("popcount") || is_call("bit_length") || is_call("isqrt") || is_call("gcd")) {
    state(at_most(number(0), atom));
  }
}

// The latest claims are split first, since the goal is among them.
bool Facts::refute(std::vector<const Claim*> open, std::vector<const Claim*> choices,
                   std::vector<Row> rows, int& cases_left) const {
  for (std::size_t i = 0; i < open.size(); ++i) {
    const Claim* const next = open[i];
    if (next->any) {
      choices.push_back(next);
    } else if (next->row.empty()) {
      for (const Claim& part : next->parts) open.push_back(&part);
    } else {
      rows.push_back(next->row);
    }
  }
  if (infeasible(rows)) return true;
  if (choices.empty() || --cases_left < 0) return false;
  const Claim* const choice = choices.back();
  choices.pop_back();
  return std::ranges::all_of(
      choice->parts, [&](const Claim& part) { return refute({&part}, choices, rows, cases_left); });
}

bool Facts::infeasible(std::vector<Row> rows) const {
  const std::size_t width = atoms_.size() + 1;
  for (Row& row : rows) row.resize(width);
  for (std::size_t column = width; column-- > 0;) {
    (*charge_)(rows.size() * (width + 10));
    std::vector<Row> rest;
    std::vector<Row> below;
    std::vector<Row> above;
    for (Row& row : rows) {
      if (tighten_row(row)) {
        (row[column] == 0 ? rest : row[column] > 0 ? below : above).push_back(std::move(row));
      } else if (row[0] < 0) {
        return true;
      }
    }
    for (const Row& low : below) {
      for (std::size_t h = 0; h < above.size() && rest.size() < most_fact_rows; ++h) {
        (*charge_)(rest.size() + width);
        Row sum = cancelled_rows(low, above[h], column);
        if (sum.size() == width && std::ranges::count(rest, sum) == 0)
          rest.push_back(std::move(sum));
      }
    }
    rows = std::move(rest);
  }
  return false;
}

}  // namespace grundy::rules
