// The meaning of expressions and rules, one position at a time. Every faster path answers to this.
#pragma once

#include <functional>
#include <span>
#include <stdexcept>
#include <vector>

#include "rules/functions.hpp"
#include "rules/syntax.hpp"

namespace grundy::rules {

/// An expression with no value. Whoever knows the position turns it into an Error.
struct Fault : std::runtime_error {
  Fault(Place where, const std::string& why) : std::runtime_error(why), place(where) {}
  Place place;
};

class Evaluator {
 public:
  /// It reads variables from `slots`, and loops write there.
  Evaluator(std::span<std::int64_t> slots, const Charge& charge) : slots_(slots), charge_(charge) {}

  std::int64_t value(const Expr& expr) {
    if (expr.op == Op::constant) return expr.value;
    return expr.op == Op::variable ? slots_[static_cast<std::size_t>(expr.value)] : compound(expr);
  }

  /// Each returns false once its function has.
  bool each(const Expr& list, const NumberSink& sink);
  bool each_case(std::span<const Clause> clauses, const std::function<bool()>& body);

 private:
  std::int64_t compound(const Expr& expr);
  bool contains(const Expr& list, std::int64_t number);

  std::span<std::int64_t> slots_;
  const Charge& charge_;
};

/// Lists the options of a position of a game with these rules. `games` holds every game that they
/// move into, by its place in the program. Throws Fault.
void list_options(std::span<const Rule> rules, Key key,
                  const std::function<const Game&(std::size_t)>& games, OptionSink& sink);

}  // namespace grundy::rules
