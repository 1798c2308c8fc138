#include "laws/guess/expressions.hpp"

#include <numeric>

#include "lang/functions.hpp"

namespace grundy::laws {
namespace {

// Which operands may be plain numbers. `max(n, 2)` or `n | 5` fits by chance, and not for a reason.
enum class Operands : std::uint8_t {
  one,
  two,
  right_number,
  either_number,
  fixed_right,  // The second does not depend on the position.
  varying_right,
};

struct Operation {
  Op op;
  std::string_view function;
  int cost;
  Operands operands;
  bool symmetric = false;
  /// These follow from the arithmetic. Without them, the language's own function is called.
  std::int32_t (*one)(std::int32_t, std::int32_t) = nullptr;
  void (*all)(const SampleValues&, const SampleValues&, SampleValues&) = nullptr;
};

template <class Arithmetic>
constexpr Operation computed(Operation operation, Arithmetic /*by*/) {
  operation.one = [](std::int32_t a, std::int32_t b) { return in_reach(Arithmetic{}(a, b)); };
  operation.all = [](const SampleValues& a, const SampleValues& b, SampleValues& result) {
    for (std::size_t i = 0; i < sample_size; ++i) result[i] = in_reach(Arithmetic{}(a[i], b[i]));
  };
  return operation;
}

// Negative numbers are let in only where a reader would expect them. Costs say how seldom each
// operation is met in laws, and the cheap ones come first, as the list may be cut short.
constexpr auto law_operations = [] {
  using enum Operands;
  using I = std::int32_t;
  using U = std::uint32_t;
  const auto remainder = [](I a, I b) {
    return b <= 0 ? undefined : a % b < 0 ? (a % b) + b : a % b;
  };
  const auto quotient = [](I a, I b) { return a >= 0 && b > 0 ? a / b : undefined; };
  const auto product = [](I a, I b) { return std::int64_t{a} * b; };
  return std::array{
      computed({Op::modulo, "", 1, fixed_right}, remainder),
      computed({Op::divide, "", 1, fixed_right}, quotient),
      computed({Op::multiply, "", 1, fixed_right}, product),
      computed({Op::add, "", 1, right_number, true}, [](I a, I b) { return a + b; }),
      computed({Op::subtract, "", 1, either_number}, [](I a, I b) { return a - b; }),
      computed({Op::call, "ctz", 3, one},
               [](I a, I) { return a > 0 ? std::countr_zero(U(a)) : undefined; }),
      computed({Op::call, "popcount", 3, one},
               [](I a, I) { return a >= 0 ? std::popcount(U(a)) : undefined; }),
      computed({Op::call, "bit_length", 3, one},
               [](I a, I) { return a >= 0 ? I(std::bit_width(U(a))) : undefined; }),
      computed({Op::bit_xor, "", 2, two, true},
               [](I a, I b) { return (a | b) >= 0 ? a ^ b : undefined; }),
      computed({Op::multiply, "", 2, varying_right, true}, product),
      computed({Op::divide, "", 4, varying_right}, quotient),
      computed({Op::modulo, "", 5, varying_right}, remainder),
      Operation{Op::call, "isqrt", 4, one},
      Operation{Op::call, "floor_phi", 4, one},
      Operation{Op::call, "zeckendorf_least", 4, one},
      Operation{Op::call, "is_fibonacci", 4, one},
      Operation{Op::call, "is_square", 4, one},
      Operation{Op::call, "is_prime", 4, one},
      computed({Op::bit_and, "", 3, two, true},
               [](I a, I b) { return (a | b) >= 0 ? a & b : undefined; }),
      computed({Op::bit_or, "", 3, two, true},
               [](I a, I b) { return (a | b) >= 0 ? a | b : undefined; }),
      computed({Op::call, "min", 3, two, true}, [](I a, I b) { return std::min(a, b); }),
      computed({Op::call, "max", 3, two, true}, [](I a, I b) { return std::max(a, b); }),
      computed({Op::shift_right, "", 2, two},
               [](I a, I b) { return (a | b) >= 0 ? a >> std::min(b, 31) : undefined; }),
      computed({Op::power, "", 3, one},
               [](I a, I) { return a >= 0 && a < 31 ? 1 << a : undefined; }),
      computed({Op::less_equal, "", 4, one}, [](I a, I) { return I{a <= 1}; }),
      computed({Op::call, "gcd", 5, two, true},
               [](I a, I b) { return (a | b) >= 0 ? std::gcd(a, b) : undefined; }),
  };
}();

// The language's functions are slow, and a law applies them to something simple.
constexpr int dearest_slow_operand = 6;

std::int32_t apply_slowly(const Operation& operation, std::int32_t a) {
  const auto function =
      std::ranges::find(rules::functions(), operation.function, &rules::Function::name);
  return a < 0 ? undefined : in_reach(function->apply(a, 0).value_or(undefined));
}

constexpr auto place_weights = [] {
  std::array<std::uint64_t, sample_size> weights{};
  std::uint64_t state = 1;
  for (std::uint64_t& weight : weights) {
    state = (state ^ (state >> 29U)) * 0x9E3779B97F4A7C15;
    weight = state | 1U;
  }
  return weights;
}();

}  // namespace

bool is_truth_value(const Expr& expr) {
  return (expr.op >= Op::less && expr.op <= Op::not_equal) ||
         (expr.op == Op::call && expr.name.starts_with("is_")) ||
         (expr.op == Op::apply && expr.name == "all");
}

std::uint64_t fingerprint(const SampleValues& values, Places places) {
  std::uint64_t hash = 0;
  for (; places != 0; places &= places - 1) {
    const auto i = static_cast<std::size_t>(std::countr_zero(places));
    hash += place_weights[i] * static_cast<std::uint64_t>(std::int64_t{values[i]});
  }
  return hash;
}

Expressions::Expressions(const Columns& columns, const Sample& sample, std::size_t most,
                         int dearest, Budget& budget)
    : columns_(columns),
      budget_(budget),
      memory_(budget, translatable("the search for a formula")) {
  // Every quantity is listed, however soon the list is full.
  const int dearest_term = std::ranges::max(columns.terms, {}, &Quantity::cost).cost;
  for (int cost = 0; cost < dearest && (count() < most || cost <= dearest_term); ++cost) {
    starts_.push_back(count());
    for (Id term = 0; term < columns.terms.size(); ++term) {
      const Quantity& quantity = columns.terms[term];
      if (quantity.cost != cost) continue;
      SampleValues values{};
      for (std::size_t i = 0; i < sample_size; ++i) values[i] = quantity.at(sample[i]);
      add({.operation = leaf,
           .constant = quantity.is_constant(),
           .varies = quantity.varies,
           .is_label = is_truth_value(quantity.expr),
           .cost = cost,
           .a = term,
           .b = 0},
          values);
    }
    for (std::size_t which = 0; which < law_operations.size(); ++which)
      add_operation(static_cast<std::uint8_t>(which), cost, most);
  }
}

void Expressions::add(Entry entry, const SampleValues& values) {
  constexpr std::size_t bytes_in_index = 40;
  budget_.charge(500);
  if (std::ranges::find(values, undefined) != values.end() ||
      (!entry.constant && std::ranges::adjacent_find(values, std::not_equal_to{}) == values.end()))
    return;
  entry.print = fingerprint(values);
  if (!by_print_.try_emplace(entry.print, count()).second) return;
  if (count() % 1024 == 0) memory_.add(1024 * bytes_in_index);
  memory_.push(entries_, entry);
  memory_.push(values_, values);
}

bool Expressions::may_follow(std::uint8_t which, Id b) const {
  const Operation& operation = law_operations[which];
  return !(is_constant(b) && (operation.operands == Operands::two || values(b)[0] == 0)) &&
         operation.operands != (varies(b) ? Operands::fixed_right : Operands::varying_right) &&
         (!entries_[b].is_label || operation.symmetric || operation.op == Op::subtract);
}

bool Expressions::may_lead(std::uint8_t which, Id a, Id b) const {
  const Operation& operation = law_operations[which];
  if (operation.symmetric && !is_constant(b) && a > b) return false;
  if (is_constant(a))
    return operation.operands == Operands::either_number && entries_[b].is_label &&
           values(a)[0] != 0;
  // In a test, arithmetic on a label and a size is only a trick for writing `and`.
  return !columns_.is_test || is_constant(b) || entries_[a].is_label == entries_[b].is_label;
}

void Expressions::add_result(std::uint8_t which, int cost, Id a, Id b) {
  const Operation& operation = law_operations[which];
  SampleValues result{};
  if (operation.all != nullptr) {
    operation.all(values(a), values(b), result);
  } else {
    budget_.charge(8000);
    for (std::size_t i = 0; i < sample_size; ++i) result[i] = apply_slowly(operation, values(a)[i]);
  }
  add({.operation = which,
       .constant = false,
       .varies = varies(a) || varies(b),
       .is_label = is_constant(b)
                       ? operation.op == Op::modulo || entries_[a].is_label
                       : (is_constant(a) || entries_[a].is_label) && entries_[b].is_label,
       .cost = cost,
       .a = a,
       .b = b},
      result);
}

void Expressions::add_operation(std::uint8_t which, int cost, std::size_t most) {
  const Operation& operation = law_operations[which];
  const int left = cost - operation.cost;
  if (operation.operands == Operands::one) {
    if (left < 1 || (operation.all == nullptr && left > dearest_slow_operand)) return;
    for (Id a = first_of(left); a < first_of(left + 1) && count() < most; ++a) {
      if (!is_constant(a)) add_result(which, cost, a, a);
    }
    return;
  }
  for (int second = 1; second < left; ++second) {
    for (Id b = first_of(second); b < first_of(second + 1); ++b) {
      if (!may_follow(which, b)) continue;
      for (Id a = first_of(left - second); a < first_of(left - second + 1); ++a) {
        if (count() >= most) return;
        if (may_lead(which, a, b)) add_result(which, cost, a, b);
      }
    }
  }
}

bool Expressions::are_unlike(Id a, Id b) const {
  const Entry& later = entries_[std::max(a, b)];
  const Id earlier = std::min(a, b);
  return !is_constant(a) && !is_constant(b) &&
         (entries_[a].is_label != entries_[b].is_label ||
          (later.operation != leaf && (later.a == earlier || later.b == earlier)));
}

std::optional<Expressions::Id> Expressions::with_print(std::uint64_t print) const {
  const auto found = by_print_.find(print);
  return found == by_print_.end() ? std::nullopt : std::optional(found->second);
}

// NOLINTNEXTLINE(misc-no-recursion): an expression is no deeper than its cost.
std::int32_t Expressions::at(Id id, Row row) const {
  const Entry& entry = entries_[id];
  if (entry.operation == leaf) return columns_.terms[entry.a].at(row);
  const Operation& operation = law_operations[entry.operation];
  const std::int32_t a = at(entry.a, row);
  const std::int32_t b = entry.b == entry.a ? a : at(entry.b, row);
  if (a == undefined || b == undefined) return undefined;
  return operation.one != nullptr ? operation.one(a, b) : apply_slowly(operation, a);
}

Expr Expressions::expression(Id id) const {
  const Entry& entry = entries_[id];
  if (entry.operation == leaf) return columns_.terms[entry.a].expr;
  const Operation& operation = law_operations[entry.operation];
  std::vector<Expr> args{expression(entry.a)};
  if (operation.operands != Operands::one) args.push_back(expression(entry.b));
  if (operation.op == Op::call) return call(operation.function, std::move(args));
  if (operation.op == Op::power) args.insert(args.begin(), number(2));
  if (operation.op == Op::less_equal) args.push_back(number(1));
  if (operation.op == Op::multiply && !varies(entry.b)) std::swap(args[0], args[1]);
  return make(operation.op, std::move(args));
}

}  // namespace grundy::laws
