// Puts a sentence into the forms that have automata, or says which part has none.
#pragma once

#include <string>

#include "engines/proof/automata/formulas.hpp"
#include "engines/proof/logic.hpp"

namespace grundy::proof {

class Translator {
 public:
  using Id = Form::Id;

  Translator(Automata& automata, Formulas& formulas) : automata_(automata), formulas_(formulas) {}

  /// The first `count` variables are free, and each is the track of the same number.
  Id translated(const Sentence& sentence, std::size_t count);

 private:
  /// A sum, plus tallies of the digits of other sums, which are not negative.
  struct Term {
    Sum sum = {};
    std::map<std::pair<Sum, bool>, Integer> tallies = {};  // By the sum, and Tally::of_length.

    [[nodiscard]] Term plus(const Term& other, const Integer& times = 1) const;
    [[nodiscard]] bool is_constant() const { return sum.factors.empty() && tallies.empty(); }
  };
  /// An expression has this value if some numbers on the `helpers` tracks pass the guards.
  struct Case {
    Term term = {};
    std::vector<Id> guards = {};
    std::vector<Track> helpers = {};

    [[nodiscard]] Case with(Term value, std::initializer_list<Id> more = {}) const;
  };
  /// They never disagree. Where the expression has no value, none applies.
  using Cases = std::vector<Case>;

  Id formula(const Sentence& sentence);
  Id quantified(const Sentence& sentence);
  Id obeyed(const Law& law, const std::vector<Expr>& args);
  Id condition(const Expr& expr);
  Id membership(const Expr& item, const Expr& list);
  Id tested(const Term& term, const Test& test, const Expr& where);
  Id tested(const Cases& cases, const Test& test, const Expr& where);
  Id closed(const Case& each, Id claim);

  Cases value(const Expr& expr);
  Cases guarded(Id guard, Cases cases, Cases more = {});
  Cases merged(const Cases& cases, const Expr& where);
  Cases operated(const Expr& expr, const Case& left, const Term& right);
  Cases quotient(const Expr& expr, const Case& left, const Integer& divisor);
  Cases remainder(const Expr& expr, const Case& left, const Integer& divisor);
  Cases power(const Expr& expr, const Case& exponent, const Integer& base);
  Cases bitwise(const Expr& expr, const Case& left, const Sum& right);
  Cases called(const Expr& expr, const Case& arg, const Term& second);
  Cases of_digits(const Expr& expr, Case arg, bool is_negated);

  Sum helper(Case& each);
  template <class Make>
  Relation relation(const std::string& key, Make make);
  const Sum& plain(const Term& term, const Expr& where) const;
  void require(Numeration needed, const Expr& where) const;
  [[noreturn]] void refuse(const Expr& part) const;

  Automata& automata_;
  Formulas& formulas_;
  std::map<std::string, Relation> relations_;
  std::map<std::size_t, Term> variables_;
  Track unused_ = 0;
};

}  // namespace grundy::proof
