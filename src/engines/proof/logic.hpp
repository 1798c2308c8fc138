// Sentences about whole numbers, and what it takes to decide them.
//
// The checker states each condition of a proof as a sentence that no numbers may satisfy. A logic
// then finds such numbers, or shows that there are none, exactly and with no limit on their size.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "base/budget.hpp"
#include "lang/syntax.hpp"

namespace grundy::proof {

using rules::Expr;
using rules::Op;
using Point = std::vector<Integer>;

/// This method cannot decide the sentence. The text says which part, and another method may.
struct OutOfReach : detail::Failure {
  explicit OutOfReach(const Message& why) : Failure(why) {}
};

class DigitLaw;

/// The losing positions of a game, or its nimbers: a formula in the game's numbers, or else a
/// finite automaton that reads their digits.
struct Law {
  bool of_nimbers = false;
  std::optional<Expr> formula = {};
  std::shared_ptr<const DigitLaw> automaton = nullptr;
  /// A sentence writes the nimber g as 2^g. A place among the digits is then in an automaton's
  /// reach.
  bool as_power = false;
};

/// Every variable is an Op::variable slot, and runs over 0, 1, 2 and so on.
///
/// An expression is a checked one of numbers, with no locals, data or calls of defs. It means what
/// it does in a rule, but without overflow. Where an operator has no value, or a bit operator or
/// `popcount`, `ctz` or `bit_length` has a negative operand, a logic may give any result or none,
/// provided that `false and x`, `true or x` and the other side of a choice ignore it. The checker
/// proves that this never matters.
struct Sentence {  // NOLINT(misc-no-recursion)
  enum class Kind : std::uint8_t {
    test,  ///< `args[0]` is not 0.
    law,   ///< The position `args` is lost; or the last of `args` is the nimber of the others.
           ///< It is false if any of them is negative.
    all,
    any,
    negation,
    exists,  ///< Some values of the `bound` variables satisfy `parts[0]`.
  };

  Kind kind = Kind::all;
  std::vector<Expr> args = {};
  std::vector<Sentence> parts = {};
  std::vector<std::size_t> bound = {};
  const Law* law = nullptr;
};

inline Sentence holds(Expr test) {
  return {.kind = Sentence::Kind::test, .args = {std::move(test)}};
}
inline Sentence obeys(const Law& law, std::vector<Expr> args) {
  return {.kind = Sentence::Kind::law, .args = std::move(args), .law = &law};
}
inline Sentence all_of(std::vector<Sentence> parts) { return {.parts = std::move(parts)}; }
inline Sentence any_of(std::vector<Sentence> parts) {
  return {.kind = Sentence::Kind::any, .parts = std::move(parts)};
}
inline Sentence negation(Sentence part) {
  return {.kind = Sentence::Kind::negation, .parts = {std::move(part)}};
}
inline Sentence exists(std::vector<std::size_t> bound, Sentence part) {
  if (bound.empty()) return part;
  return {.kind = Sentence::Kind::exists, .parts = {std::move(part)}, .bound = std::move(bound)};
}

/// The variables in slots 0 to `count - 1`.
std::vector<Expr> first_variables(std::size_t count);
/// `formula` with `args[i]` in the place of each variable i.
Expr applied(const Expr& formula, std::span<const Expr> args);
/// A constant of any size.
Expr constant(const Integer& value);

class Logic {
 public:
  Logic() = default;
  Logic(const Logic&) = delete;
  Logic& operator=(const Logic&) = delete;
  virtual ~Logic() = default;

  /// Values that satisfy the sentence, whose free variables are the first `count`. Of all such,
  /// they make `order` least, in dictionary order; its terms are never negative. Nothing if there
  /// are none. Throws OutOfReach or LimitReached.
  virtual std::optional<Point> find(const Sentence& sentence, std::size_t count,
                                    std::span<const Expr> order) = 0;
  bool is_satisfiable(const Sentence& sentence, std::size_t count) {
    return find(sentence, count, {}).has_value();
  }
  /// Such as "linear arithmetic".
  [[nodiscard]] virtual Message name() const = 0;
};

}  // namespace grundy::proof
