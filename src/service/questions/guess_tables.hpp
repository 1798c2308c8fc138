// The positions that a guess is fitted to, and those further out that it is then tried on.
#pragma once

#include "laws/guess/evidence.hpp"
#include "model/traits.hpp"
#include "service/questions/tabulate.hpp"

namespace grundy {

inline constexpr std::uint64_t most_guessed_positions = 5'000'000;

/// A game, as one variant for each choice of its variables.
class GuessSubject {
 public:
  /// What `observe` gives for a position that has the move `win`.
  static constexpr std::int64_t has_win = -1;

  /// Throws Error for a range that does not suit the game.
  GuessSubject(const GameChoice& whole, const Range& given);

  [[nodiscard]] GameChoice choice(const Variants::Variant& variant) const {
    return {.game = variant.game, .convention = game.convention};
  }
  [[nodiscard]] GameChoice first() const { return choice(variants.all[0]); }
  /// Whether the range says how far to go in every direction.
  [[nodiscard]] bool is_bounded() const;
  /// Whether the range holds a number to a few values on purpose, as for whose turn it is.
  [[nodiscard]] bool is_pinned(std::size_t bound) const;

  /// Gives each position of a range, after its variables, with its nimber or else 0 for a loss and
  /// 1 for a win. It returns false once `visit` has.
  bool observe(const Variants::Variant& variant, const Range& over, bool outcomes,
               Workspace& workspace, const std::function<bool(laws::Observation)>& visit) const;
  /// Observes the range that was asked for, as far as a second or two allows where that is open,
  /// and sets `range` to it.
  std::vector<laws::Observation> sample(Workspace& workspace);

  GameChoice game;
  Variants variants;
  Range asked;
  Range range;

 private:
  /// Ever larger ranges, and then nothing.
  [[nodiscard]] std::optional<Range> range_at(std::size_t step) const;
};

/// Turns a value from `observe` into what a law must give. False if such a law skips the position.
bool as_claim(laws::Observation& at, bool is_test);

/// How a law fared past the range that it was fitted to.
struct FarTrial {
  Integer positions;
  std::optional<Position> furthest;
  std::optional<laws::Observation> failure;
};

/// Tries larger tables, and then single positions at which laws tend to break, some of them around
/// the `landmarks`.
FarTrial try_further(const GuessSubject& subject, const laws::Evidence& evidence,
                     const laws::StatedLaw& law, std::span<const std::int64_t> landmarks,
                     Workspace& workspace);

/// Tries larger values of each variable that was set to a run of values, and gives the largest.
std::vector<Variable> try_other_values(const GuessSubject& subject, const laws::Evidence& evidence,
                                       const laws::StatedLaw& law, FarTrial& trial,
                                       Workspace& workspace);

}  // namespace grundy
