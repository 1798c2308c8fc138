// The value of an expression, as cases in each of which it is a sum. A track is never negative, so
// an operator that needs a track of its own splits by sign.
#include "engines/proof/automata/translator.hpp"
#include "lang/functions.hpp"

namespace grundy::proof {
namespace {

constexpr std::size_t most_value_cases = 64;
constexpr std::size_t longest_constant = 1 << 16;

std::optional<std::int64_t> folded_value(const Expr& expr, const Integer& left,
                                         const Integer& right) {
  const std::optional<std::int64_t> a = left.to_int64();
  const std::optional<std::int64_t> b = right.to_int64();
  if (!a || !b) return std::nullopt;
  return expr.op == Op::call
             ? rules::functions()[static_cast<std::size_t>(expr.value)].apply(*a, *b)
             : rules::apply(expr.op, *a, *b);
}

Integer raised_to(Integer base, const Integer& exponent) {
  if (exponent * base.bit_length() > longest_constant) refuse_large_automaton();
  Integer result = 1;
  for (std::uint64_t rest = exponent.clamped(); rest > 0; rest /= 2, base *= base) {
    if (rest % 2 == 1) result *= base;
  }
  return result;
}

}  // namespace

Translator::Term Translator::Term::plus(const Term& other, const Integer& times) const {
  Term result{.sum = sum.plus(other.sum, times), .tallies = tallies};
  for (const auto& [counted, factor] : other.tallies) {
    if ((result.tallies[counted] += times * factor) == 0) result.tallies.erase(counted);
  }
  return result;
}

Translator::Case Translator::Case::with(Term value, std::initializer_list<Id> more) const {
  Case result{.term = std::move(value), .guards = guards, .helpers = helpers};
  result.guards.insert(result.guards.end(), more);
  return result;
}

Sum Translator::helper(Case& each) { return Sum::of(each.helpers.emplace_back(unused_++)); }

template <class Make>
Relation Translator::relation(const std::string& key, Make make) {
  Relation& known = relations_[key];
  if (!known) known = std::make_shared<Automaton>(make(automata_));
  return known;
}

// The cases under a further guard, after some that need none.
Translator::Cases Translator::guarded(Id guard, Cases cases, Cases more) {
  for (Case& each : cases) {
    each.guards.push_back(guard);
    if (std::ranges::count(each.guards, Formulas::never) == 0) more.push_back(std::move(each));
  }
  return more;
}

// One case for many, so that their number does not multiply through an expression.
Translator::Cases Translator::merged(const Cases& cases, const Expr& where) {
  if (cases.size() <= 1) return cases;
  Case one;
  one.term.sum = helper(one);
  if (!std::ranges::all_of(cases, [](const Case& each) { return each.term.sum.is_natural(); })) {
    const Sum below = helper(one);
    one.guards.push_back(formulas_.any({formulas_.zero(one.term.sum), formulas_.zero(below)}));
    one.term.sum = one.term.sum.minus(below);
  }
  std::vector<Id> parts;
  for (const Case& each : cases)
    parts.push_back(closed(each, formulas_.zero(one.term.sum.minus(plain(each.term, where)))));
  one.guards.push_back(formulas_.any(parts));
  return {one};
}

Translator::Cases Translator::value(const Expr& expr) {
  automata_.budget().charge(500);
  const std::vector<Expr>& args = expr.args;
  const auto just = [](std::int64_t number) { return Cases{{.term = {Sum::just(number)}}}; };
  const auto chosen = [this](Id test, Cases yes, Cases no) {
    return guarded(formulas_.negation(test), std::move(no), guarded(test, std::move(yes)));
  };
  if (expr.op == Op::constant) return just(expr.value);
  if (expr.op == Op::variable)
    return {{.term = variables_.at(static_cast<std::size_t>(expr.value))}};
  if (expr.op == Op::logical_not || expr.op == Op::member ||
      (expr.op >= Op::less && expr.op <= Op::not_equal))
    return chosen(condition(expr), just(1), just(0));
  if (expr.op >= Op::logical_and && expr.op <= Op::choose) {
    const Id test = condition(args[0]);
    Cases yes = value(args[expr.op == Op::logical_or ? 0 : 1]);
    return chosen(test, std::move(yes), expr.op == Op::logical_and ? just(0) : value(args.back()));
  }
  Cases all;
  if (expr.op == Op::index && rules::is_spelled_out(args[0])) {
    const std::vector<Expr>& items = args[0].args;
    for (std::int64_t i = 0; i < std::ssize(items); ++i) {
      const Expr places =
          rules::make(Op::list, rules::number(i), rules::number(i - std::ssize(items)));
      const Id picked = membership(args[1], places);
      all = guarded(picked, value(items[static_cast<std::size_t>(i)]), std::move(all));
    }
    return all;
  }
  if (expr.op > Op::call) refuse(expr);
  Cases left = value(args[0]);
  Cases right = args.size() > 1 ? value(args[1]) : just(0);
  if (left.size() * right.size() > most_value_cases && (right.size() > 1 || expr.op == Op::call)) {
    if (left.size() > 1 || expr.op == Op::call) right = merged(right, expr);
    left = merged(left, expr);
  }
  for (const Case& first : left) {
    for (const Case& second : right) {
      Case both = first;
      std::ranges::copy(second.guards, std::back_inserter(both.guards));
      std::ranges::copy(second.helpers, std::back_inserter(both.helpers));
      automata_.budget().charge(500 + (10 * both.guards.size()));
      all = guarded(Formulas::always, operated(expr, both, second.term), std::move(all));
    }
  }
  return all.size() > most_value_cases * most_value_cases ? merged(all, expr) : all;
}

// `left` has the guards of both operands.
Translator::Cases Translator::operated(const Expr& expr, const Case& left, const Term& right) {
  const Term& own = left.term;
  const Integer& amount = right.sum.constant;
  if (own.is_constant() && right.is_constant()) {
    if (const std::optional<std::int64_t> known = folded_value(expr, own.sum.constant, amount))
      return {left.with({Sum::just(*known)})};
  }
  switch (expr.op) {
    case Op::negate:
    case Op::invert:
      return {left.with(Term{Sum::just(expr.op == Op::invert ? -1 : 0)}.plus(own, -1))};
    case Op::add:
    case Op::subtract:
      return {left.with(own.plus(right, expr.op == Op::add ? 1 : -1))};
    case Op::multiply:
      if (own.is_constant()) return {left.with(Term().plus(right, own.sum.constant))};
      if (right.is_constant()) return {left.with(Term().plus(own, amount))};
      break;
    case Op::divide:
    case Op::modulo:
      if (!right.is_constant()) break;
      if (amount == 0) return {};
      return expr.op == Op::divide ? quotient(expr, left, amount) : remainder(expr, left, amount);
    case Op::power:
      if (own.is_constant()) return power(expr, left.with(right), own.sum.constant);
      break;
    case Op::shift_left: {
      if (!own.is_constant() && !right.is_constant()) break;
      Cases cases = power(expr, left.with(right), 2);
      for (Case& each : cases) {
        each.term = own.is_constant() ? Term().plus(each.term, own.sum.constant)
                                      : Term().plus(own, each.term.sum.constant);
      }
      return cases;
    }
    case Op::shift_right:
      if (!right.is_constant()) break;
      return amount < 0 ? Cases() : quotient(expr, left, raised_to(2, amount));
    case Op::call:
      return called(expr, left, right);
    default:
      return bitwise(expr, left, plain(right, expr));
  }
  refuse(expr);
}

Translator::Cases Translator::quotient(const Expr& expr, const Case& left, const Integer& divisor) {
  const int sign = divisor < 0 ? -1 : 1;
  const Sum whole = plain(left.term, expr).times(sign);
  const Integer size = divisor * sign;
  if (whole.factors.empty())
    return {left.with({Sum::just((whole.constant - floor_mod(whole.constant, size)) / size)})};
  Case each = left;
  const Sum up = helper(each);
  const auto times = [&](const Sum& count, Id when) {
    const Sum rest = whole.plus(count, 0 - size);
    return each.with({count},
                     {when, formulas_.natural(rest), formulas_.negative(rest.offset(0 - size))});
  };
  return {times(up, Formulas::always), times(up.times(-1).offset(-1), formulas_.negative(whole))};
}

Translator::Cases Translator::remainder(const Expr& expr, const Case& left,
                                        const Integer& divisor) {
  if (left.term.is_constant())
    return {left.with({Sum::just(floor_mod(left.term.sum.constant, divisor))})};
  const int sign = divisor < 0 ? -1 : 1;
  const Test divides{.kind = Test::Kind::multiple, .modulus = divisor * sign};
  Case each = left;
  const auto leaving = [&](const Sum& size, Id when) {
    const Term rest{size.times(sign)};
    return each.with(rest, {when, tested(left.term.plus(rest, -1), divides, expr)});
  };
  if (left.term.tallies.empty()) {
    const Sum size = helper(each);
    return {leaving(size, formulas_.negative(size.offset(0 - divides.modulus)))};
  }
  // A tally can be compared only with a constant.
  if (divides.modulus > most_value_cases) refuse(expr);
  Cases all;
  for (Integer size = 0; size < divides.modulus; ++size)
    all.push_back(leaving(Sum::just(size), Formulas::always));
  return all;
}

Translator::Cases Translator::power(const Expr& expr, const Case& exponent, const Integer& base) {
  const Term& term = exponent.term;
  const Integer& more = term.sum.constant;
  if (term.is_constant())
    return more < 0 ? Cases() : Cases{exponent.with({Sum::just(raised_to(base, more))})};
  const Numeration& numeration = automata_.numeration();
  if (numeration.b != 0 || base != numeration.a || !term.sum.factors.empty() ||
      term.tallies.size() > 1)
    refuse(expr);
  const auto& [counted, factor] = *term.tallies.begin();
  if (!counted.second || factor != 1) refuse(expr);
  Case each = exponent;
  const Sum result = helper(each);
  const Relation next_place = relation("next_place", next_place_relation);
  if (more >= 0)
    return {each.with({result.times(raised_to(base, more))},
                      {formulas_.related(next_place, {counted.first, result})})};
  return {each.with(
      {result},
      {formulas_.related(next_place, {counted.first, result.times(raised_to(base, 0 - more))})})};
}

// A negative number has the bits of -1 - x, turned over.
Translator::Cases Translator::bitwise(const Expr& expr, const Case& left, const Sum& right) {
  require(Numeration::base(2), expr);
  const unsigned table = expr.op == Op::bit_and  ? 0b1000U
                         : expr.op == Op::bit_or ? 0b1110U
                                                 : 0b0110U;
  const Sum& own = plain(left.term, expr);
  const auto turned = [](const Sum& sum, unsigned sign) {
    return sign == 0 ? sum : sum.times(-1).offset(-1);
  };
  Case each = left;
  const Sum result = helper(each);
  Cases all;
  for (unsigned signs = 0; signs < 4; ++signs) {
    const Sum x = turned(own, signs >> 1U);
    const Sum y = turned(right, signs & 1U);
    if (formulas_.natural(x) == Formulas::never || formulas_.natural(y) == Formulas::never)
      continue;
    const unsigned sign = (table >> signs) & 1U;
    unsigned own_table = 0;
    for (unsigned bits = 0; bits < 4; ++bits)
      own_table |= (((table >> (bits ^ signs)) & 1U) ^ sign) << bits;
    const Relation bits = relation(concat("bits ", own_table), [own_table](Automata& automata) {
      return bitwise_relation(automata, own_table);
    });
    all.push_back(each.with({turned(result, sign)}, {formulas_.related(bits, {x, y, result})}));
  }
  return all;
}

Translator::Cases Translator::called(const Expr& expr, const Case& arg, const Term& second) {
  const Term& own = arg.term;
  const Term negated = Term().plus(own, -1);
  if (expr.name == "min" || expr.name == "max" || expr.name == "abs") {
    const Term& other = expr.name == "abs" ? negated : second;
    const Id is_less = tested(own.plus(other, -1), {}, expr);
    return {arg.with(expr.name == "min" ? own : other, {is_less}),
            arg.with(expr.name == "min" ? other : own, {formulas_.negation(is_less)})};
  }
  const bool binary = expr.name == "popcount" || expr.name == "ctz" || expr.name == "bit_length";
  if (!binary && expr.name != "floor_phi" && expr.name != "is_fibonacci" &&
      expr.name != "zeckendorf_least")
    refuse(expr);
  require(binary ? Numeration::base(2) : Numeration::zeckendorf(), expr);
  const Id is_negative = formulas_.negative(plain(own, expr));
  Cases all = guarded(formulas_.negation(is_negative), of_digits(expr, arg, false));
  return guarded(is_negative, of_digits(expr, arg.with(negated), true), std::move(all));
}

// A function of a number that is not negative, or of the negative of that number.
Translator::Cases Translator::of_digits(const Expr& expr, Case arg, bool is_negated) {
  const Sum size = arg.term.sum;
  const auto tally = [](const Sum& sum, bool of_length, int more) {
    return Term{.sum = Sum::just(more), .tallies = {{{sum, of_length}, 1}}};
  };
  if (expr.name == "popcount" || expr.name == "bit_length")
    return {arg.with(tally(size, expr.name == "bit_length", 0))};
  if (expr.name == "is_fibonacci") {
    const Id is_one = is_negated ? Formulas::never : tested(tally(size, false, -1), {}, expr);
    return {arg.with({Sum::just(1)}, {is_one}), arg.with({}, {formulas_.negation(is_one)})};
  }
  const Case at_zero = arg.with({}, {formulas_.zero(size)});
  const Sum result = helper(arg);
  if (expr.name == "floor_phi") {
    // Appending a 0 to m gives phi m + e, where e is a sum of powers of -1 / phi from the square
    // on. So -1 / phi^2 < e < 1 / phi, and the result is the floor of (m + 1) phi, less 1.
    const Id shifted =
        formulas_.related(relation("shift", shift_relation), {size.offset(-1), result});
    return {at_zero,
            arg.with({is_negated ? result.times(-1).offset(-2) : result.offset(1)}, {shifted})};
  }
  const Id lowest =
      formulas_.related(relation("lowest_digit", lowest_digit_relation), {size, result});
  if (expr.name == "ctz")
    return {arg.with(tally(result, true, -1), {lowest, formulas_.natural(size.offset(-1))})};
  return is_negated ? Cases() : Cases{arg.with({result}, {lowest})};
}

}  // namespace grundy::proof
