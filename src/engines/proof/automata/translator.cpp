// Sentences and tests. The values of expressions are in translator_values.cpp.
#include "engines/proof/automata/translator.hpp"

#include "engines/proof/automata/digit_law.hpp"
#include "lang/functions.hpp"
#include "lang/linear_form.hpp"
#include "lang/printer.hpp"

namespace grundy::proof {
namespace {

std::string_view listed_by(const Expr& list) {
  return list.op == Op::list_call
             ? rules::list_functions()[static_cast<std::size_t>(list.value)].name
             : "";
}

// Whether a variable names a place among the digits, as k does in `2**k`.
bool names_place(const Expr& expr, std::size_t slot) {
  const auto is_own = [slot](const Expr& part) {
    return std::ranges::any_of(rules::linear_form(part).terms, [slot](const auto& term) {
      return term.atom.op == Op::variable && std::cmp_equal(term.atom.value, slot);
    });
  };
  if ((expr.op == Op::power || expr.op == Op::shift_left) && is_own(expr.args[1])) return true;
  if (expr.op == Op::member && listed_by(expr.args[1]) == "bits" && is_own(expr.args[0]))
    return true;
  return std::ranges::any_of(expr.args, [slot](const Expr& arg) { return names_place(arg, slot); });
}

bool names_place(const Sentence& sentence, std::size_t slot) {
  const auto within = [slot](const auto& part) { return names_place(part, slot); };
  return std::ranges::any_of(sentence.args, within) || std::ranges::any_of(sentence.parts, within);
}

}  // namespace

void Translator::refuse(const Expr& part) const {
  throw OutOfReach(tr("{} is out of the reach of automata in {}", rules::print(part),
                      automata_.numeration().name()));
}

void Translator::require(Numeration needed, const Expr& where) const {
  if (automata_.numeration() != needed) refuse(where);
}

const Sum& Translator::plain(const Term& term, const Expr& where) const {
  if (!term.tallies.empty()) refuse(where);
  return term.sum;
}

Form::Id Translator::translated(const Sentence& sentence, std::size_t count) {
  variables_.clear();
  for (unused_ = 0; unused_ < count; ++unused_) variables_[unused_] = {Sum::of(unused_)};
  return formula(sentence);
}

// Tracks are named by their depth, so that a part gets the same form whenever it comes again.
Form::Id Translator::formula(const Sentence& sentence) {
  using Kind = Sentence::Kind;
  const Track unused = unused_;
  Id made = Formulas::never;
  if (sentence.kind == Kind::test) {
    made = condition(sentence.args[0]);
  } else if (sentence.kind == Kind::law) {
    made = obeyed(*sentence.law, sentence.args);
  } else if (sentence.kind == Kind::exists) {
    made = quantified(sentence);
  } else if (sentence.kind == Kind::negation) {
    made = formulas_.negation(formula(sentence.parts[0]));
  } else {
    std::vector<Id> parts;
    for (const Sentence& part : sentence.parts) parts.push_back(formula(part));
    made = sentence.kind == Kind::all ? formulas_.all(parts) : formulas_.any(parts);
  }
  unused_ = unused;
  return made;
}

// Every whole number is the length of some other, so a place may be carried as a number that long.
Form::Id Translator::quantified(const Sentence& sentence) {
  const std::map<std::size_t, Term> outer = variables_;
  std::vector<Track> tracks;
  for (const std::size_t slot : sentence.bound) {
    const Sum own = Sum::of(tracks.emplace_back(unused_++));
    variables_[slot] =
        names_place(sentence.parts[0], slot) ? Term{.tallies = {{{own, true}, 1}}} : Term{own};
  }
  const Id body = formula(sentence.parts[0]);
  variables_ = outer;
  return formulas_.exists(std::move(tracks), body);
}

Form::Id Translator::obeyed(const Law& law, const std::vector<Expr>& args) {
  std::vector<Id> parts;
  if (law.formula) {
    for (const Expr& arg : args)
      parts.push_back(condition(rules::make(Op::less_equal, rules::number(0), arg)));
    Expr said = applied(*law.formula, args);
    if (law.as_power) said = rules::make(Op::power, rules::number(2), std::move(said));
    parts.push_back(condition(law.of_nimbers ? rules::make(Op::equal, said, args.back()) : said));
    return formulas_.all(parts);
  }
  if (law.automaton->numeration() != automata_.numeration() ||
      law.automaton->automaton().tracks.size() != args.size())
    throw OutOfReach(tr("the law is an automaton in {}", law.automaton->numeration().name()));
  std::vector<std::pair<Case, std::vector<Sum>>> choices(1);
  for (const Expr& arg : args) {
    Cases cases = value(arg);
    if (choices.size() * cases.size() > 16) cases = merged(cases, arg);
    for (const auto& [so_far, sums] : std::exchange(choices, {})) {
      for (const Case& each : cases) {
        auto& [both, longer] = choices.emplace_back(so_far, sums);
        std::ranges::copy(each.guards, std::back_inserter(both.guards));
        std::ranges::copy(each.helpers, std::back_inserter(both.helpers));
        longer.push_back(plain(each.term, arg));
      }
    }
  }
  const Relation reads(law.automaton, &law.automaton->automaton());
  for (const auto& [each, sums] : choices)
    parts.push_back(closed(each, formulas_.related(reads, sums)));
  return formulas_.any(parts);
}

Form::Id Translator::condition(const Expr& expr) {
  const std::vector<Expr>& args = expr.args;
  const auto compared = [&](std::int64_t margin, Test::Kind kind) {
    Cases cases = value(rules::make(Op::subtract, args[0], args[1]));
    for (Case& each : cases) each.term.sum.constant += margin;
    return tested(cases, {.kind = kind}, expr);
  };
  switch (expr.op) {
    case Op::logical_not:
      return formulas_.negation(condition(args[0]));
    case Op::logical_and:
      return formulas_.all({condition(args[0]), condition(args[1])});
    case Op::logical_or:
      return formulas_.any({condition(args[0]), condition(args[1])});
    case Op::less:
      return compared(1, Test::Kind::at_most_zero);
    case Op::less_equal:
      return compared(0, Test::Kind::at_most_zero);
    case Op::equal:
      return compared(0, Test::Kind::zero);
    case Op::not_equal:
      return formulas_.negation(compared(0, Test::Kind::zero));
    case Op::member:
      return membership(args[0], args[1]);
    default:
      return formulas_.negation(tested(value(expr), {.kind = Test::Kind::zero}, expr));
  }
}

Form::Id Translator::membership(const Expr& item, const Expr& list) {
  using rules::make;
  using rules::number;
  const auto between = [&](const Expr& low, const Expr& high) {
    return formulas_.all(
        {condition(make(Op::less_equal, low, item)), condition(make(Op::less_equal, item, high))});
  };
  if (list.op == Op::range) return between(list.args[0], list.args[1]);
  if (list.op == Op::list) {
    std::vector<Id> parts;
    for (const Expr& each : list.args)
      parts.push_back(each.op == Op::range ? membership(item, each)
                                           : condition(make(Op::equal, item, each)));
    return formulas_.any(parts);
  }
  const std::string_view name = listed_by(list);
  if (name != "fibonaccis" && name != "subsets" && name != "bits") refuse(list);
  require(name == "fibonaccis" ? Numeration::zeckendorf() : Numeration::base(2), list);
  const Expr& whole = list.args[0];
  if (name == "fibonaccis")
    return formulas_.all(
        {between(number(1), whole), condition(rules::call("is_fibonacci", {item}))});
  const Expr part = name == "bits" ? make(Op::power, number(2), item) : item;
  return formulas_.all({condition(make(Op::less, number(0), whole)),
                        condition(make(Op::less, number(0), part)),
                        condition(make(Op::equal, make(Op::bit_and, part, whole), part))});
}

Form::Id Translator::tested(const Term& term, const Test& test, const Expr& where) {
  if (term.tallies.empty()) return formulas_.linear(term.sum, test);
  if (!term.sum.factors.empty()) refuse(where);
  std::string key = concat("tally ", static_cast<int>(test.kind), ' ', test.modulus.to_string(),
                           ' ', term.sum.constant.to_string());
  std::vector<Tally> tallies;
  std::vector<Sum> sums;
  for (const auto& [counted, factor] : term.tallies) {
    if (factor.bit_length() > 20) refuse_large_automaton();
    tallies.push_back({.of_length = counted.second,
                       .factor = static_cast<std::int32_t>(factor.to_int64().value())});
    sums.push_back(counted.first);
    key += concat(counted.second ? ":length:" : ":digits:", factor.to_string());
  }
  Relation& known = relations_[key];
  if (!known) {
    std::optional<Automaton> made = tally_relation(automata_, tallies, term.sum.constant, test);
    if (!made) refuse(where);
    known = std::make_shared<Automaton>(std::move(*made));
  }
  return formulas_.related(known, std::move(sums));
}

Form::Id Translator::tested(const Cases& cases, const Test& test, const Expr& where) {
  std::vector<Id> parts;
  for (const Case& each : cases) parts.push_back(closed(each, tested(each.term, test, where)));
  return formulas_.any(parts);
}

Form::Id Translator::closed(const Case& each, Id claim) {
  return formulas_.exists(each.helpers, formulas_.all({formulas_.all(each.guards), claim}));
}

}  // namespace grundy::proof
