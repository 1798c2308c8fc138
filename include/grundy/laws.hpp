// Formulas for a game: checking one, and guessing one. They are written as a rule's expressions
// are, in the rule's own names, or else in `n`, or `a`, `b`, `c`, ...
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "grundy/context.hpp"
#include "grundy/range.hpp"
#include "grundy/solve.hpp"

namespace grundy {

enum class LawKind : std::uint8_t {
  losing,  ///< The formula is true just for the losing positions.
  nimber,
};

std::string_view to_string(LawKind kind);

/// A number of the rules that was set to several values, as by `--set K=1..8`, and one of those.
struct Variable {
  std::string name;
  Integer value;
};

struct Counterexample {
  struct Successor {
    Position position;
    Outcome outcome = Outcome::unknown;
    std::optional<Integer> nimber;
  };

  Position position;
  Integer claimed;
  /// The nimber; for a losing formula, 1 if the position is lost and else 0.
  Integer actual;
  /// The first 20 options.
  std::vector<Successor> options;
  bool options_complete = false;
  /// The values at which the law fails.
  std::vector<Variable> variables = {};
};

struct CheckAnswer {
  GameChoice game;
  LawKind kind = LawKind::losing;
  /// Empty where the law was a function.
  std::string formula;
  std::vector<Integer> from;
  std::vector<Integer> to;
  /// For this range only: a check proves nothing beyond it. Absent if a limit came first.
  std::optional<bool> holds;
  /// The positions tried, a counterexample included. A law of nimbers skips those that have
  /// the move `win`.
  Integer checked;
  /// The least by the sum of its numbers, and then from left to right. With lists, or several
  /// lengths, the first in a table's order.
  std::optional<Counterexample> counterexample;
  std::optional<Stop> stop;
  /// The positions asked for, with the defaults filled in.
  Range range = {};
};

/// Throws Error for a bad formula, or one that has no value at a position that it reaches.
CheckAnswer check(const GameChoice& game, LawKind kind, std::string_view formula,
                  const Range& range, Context& context);

/// Gives a key's nimber, or whether it is lost. Where the rules have variables, their values follow
/// the key, both here and in `Range::keep`.
using LawFunction = std::function<Integer(Key)>;

CheckAnswer check(const GameChoice& game, LawKind kind, const LawFunction& law, const Range& range,
                  Context& context);

struct Guess {
  LawKind kind = LawKind::losing;
  std::string formula;
  /// Whether it holds however far the range is extended, by a period or as `prove` would show.
  bool proved = false;
  /// The positions of the range.
  Integer checked;
  /// For a proved law: a formula for the positions covered, or nothing for all; and how.
  std::string domain = {};
  Message method = {};
  /// The positions past the range at which it also holds, and the largest of them.
  Integer further = {};
  std::optional<Position> furthest = {};
  /// The largest value tried for each variable of the rules that was taken past those set.
  std::vector<Variable> other_values = {};
};

struct GuessAnswer {
  GameChoice game;
  std::vector<std::string> names;
  /// The range that the laws were fitted to.
  std::vector<Integer> from;
  std::vector<Integer> to;
  /// Simplest first, and at most one of each kind. Empty if nothing was found.
  std::vector<Guess> guesses;
  std::optional<Stop> stop;
  /// All of that range, of which `from` and `to` are the bounds.
  Range range = {};
  /// The kinds of law that were sought to the end, in vain.
  std::vector<LawKind> not_found = {};
};

/// Without `range.to`, or a length for lists, it tabulates as far as a second or two allows.
GuessAnswer guess(const GameChoice& game, const Range& range, Context& context);

}  // namespace grundy
