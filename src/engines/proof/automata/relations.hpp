// The automata that all others are made from. Each is constructed from its definition.
#pragma once

#include <map>

#include "engines/proof/automata/automaton.hpp"

namespace grundy::proof {

/// A constant plus multiples of numbers.
struct Sum {
  /// None is 0.
  std::map<Track, Integer> factors = {};
  Integer constant = 0;

  static Sum of(Track track) { return {.factors = {{track, 1}}}; }
  static Sum just(Integer value) { return {.constant = std::move(value)}; }
  [[nodiscard]] Sum plus(const Sum& other, const Integer& times = 1) const;
  [[nodiscard]] Sum minus(const Sum& other) const { return plus(other, -1); }
  [[nodiscard]] Sum times(const Integer& factor) const { return Sum().plus(*this, factor); }
  [[nodiscard]] Sum offset(const Integer& more) const { return plus(just(more)); }
  /// Whether its form shows that it is never negative.
  [[nodiscard]] bool is_natural() const;
  [[nodiscard]] std::optional<Track> lone_track() const;
  friend std::strong_ordering operator<=>(const Sum&, const Sum&) = default;
};

/// What is said of a value: that it is at most 0, is 0, or is a multiple of `modulus`.
struct Test {
  enum class Kind : std::uint8_t { at_most_zero, zero, multiple };
  Kind kind = Kind::at_most_zero;
  Integer modulus = 1;

  [[nodiscard]] bool passes(const Integer& value) const {
    return kind == Kind::multiple ? value % modulus == 0
           : kind == Kind::zero   ? value == 0
                                  : value <= 0;
  }
  friend std::strong_ordering operator<=>(const Test&, const Test&) = default;
};

/// The remainder that has the sign of the divisor.
inline Integer floor_mod(const Integer& a, const Integer& b) { return ((a % b) + b) % b; }

Automaton linear_relation(Automata& automata, const Sum& sum, const Test& test);

/// A multiple of the number of digits that a number has, or of those that are not 0.
struct Tally {
  bool of_length = false;
  std::int32_t factor = 1;
  friend std::strong_ordering operator<=>(const Tally&, const Tally&) = default;
};

/// Tests a constant plus a tally of each track. Nothing if that would take an endless counter.
std::optional<Automaton> tally_relation(Automata& automata, std::span<const Tally> tallies,
                                        const Integer& constant, const Test& test);

/// In base 2: track 2 has bit `2 * x + y` of `table` where the others have x and y. Bit 0 is 0.
Automaton bitwise_relation(Automata& automata, unsigned table);
/// Track 1 is the last digit of track 0 that is not 0, in its place.
Automaton lowest_digit_relation(Automata& automata);
/// Track 1 is the value of the place just above the digits of track 0.
Automaton next_place_relation(Automata& automata);
/// Track 1 is track 0 with a 0 appended.
Automaton shift_relation(Automata& automata);

}  // namespace grundy::proof
