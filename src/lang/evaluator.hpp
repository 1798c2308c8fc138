// The meaning of expressions and rules, one position at a time. Every faster path answers to this.
#pragma once

#include <functional>
#include <span>
#include <stdexcept>
#include <vector>

#include "grundy/error.hpp"
#include "lang/functions.hpp"
#include "lang/syntax.hpp"

namespace grundy::rules {

inline constexpr std::size_t most_parts = 100'000;
/// How deep the calls of defs may nest. A call that is the def's whole value adds no depth.
inline constexpr std::size_t max_call_depth = 500;

class Evaluator {
 public:
  /// It reads variables from `slots`, and loops write there.
  Evaluator(std::span<std::int64_t> slots, const Charge& charge) : slots_(slots), charge_(charge) {}

  /// The value must fit 64 bits, but the steps on the way to it need not. A list lasts as long as
  /// the evaluator, or if it is made inside `each`, until the turn ends.
  std::int64_t value(const Expr& expr) {
    const std::int64_t result = quick(expr);
    return failed_ ? widely(expr, /*any_negative=*/false) : result;
  }
  /// The same, where all negative values mean the same, so that -1 may stand for a huge one.
  std::int64_t value_or_negative(const Expr& expr) {
    const std::int64_t result = quick(expr);
    return failed_ ? widely(expr, /*any_negative=*/true) : result;
  }

  /// Each returns false once its function has.
  bool each(const Expr& list, const NumberSink& sink);
  bool each_case(std::span<const Clause> clauses, const std::function<bool()>& body);

  Value call(const Routine& routine, std::vector<Value> args);
  Arena& arena() { return arena_; }

 private:
  struct Traced;

  // Nearly every expression is computed in 64 bits. One that fails there starts again in wide
  // numbers, which either give its value or find the fault. Whatever needs lists or locals is
  // always left to that second pass.
  std::int64_t quick(const Expr& expr) {
    if (expr.op == Op::constant) return expr.value;
    if (expr.op == Op::variable) return slots_[static_cast<std::size_t>(expr.value)];
    return compound(expr);
  }
  std::int64_t compound(const Expr& expr);
  bool contains(const Expr& list, std::int64_t number);
  std::int64_t give_up() {
    failed_ = true;
    return 0;
  }

  std::int64_t widely(const Expr& expr, bool any_negative);
  Traced wide(const Expr& expr);
  Traced wide_step(const Expr& expr, const Traced& a, const Traced& b);
  bool wide_contains(const Expr& list, const Traced& number);

  Value of_lists(const Expr& expr);
  bool count_through(const Expr& list, const NumberSink& sink);
  Value collect(const Expr& list);
  std::vector<Value> arguments(const Expr& call);
  void bind(const Expr& binder, Value value);

  std::span<std::int64_t> slots_;
  std::vector<Value> locals_;
  Arena arena_;
  std::size_t depth_ = 0;
  bool keeps_lists_ = false;
  const Charge& charge_;
  // Set once `quick` has failed. Returning an optional from each step would treble its time.
  bool failed_ = false;
};

/// The values of a key's fields, in the first slots. Empty `fields` are all numbers.
void load_key(Fields fields, Key key, Arena& arena, std::span<Value> slots);

/// Lists the options of a position of a game with these rules. `games` holds every game that they
/// move into, by its place in the program. Throws Fault.
void list_options(std::span<const Rule> rules, Key key,
                  const std::function<const Game&(std::size_t)>& games, OptionSink& sink);

}  // namespace grundy::rules
