// The amounts of a subtraction game: a finite set, or a named infinite one.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/sequences.hpp"
#include "games/catalog.hpp"
#include "grundy/integer.hpp"

namespace grundy {

struct NamedSet {
  std::string_view name;
  void (*list)(const AmountSink& sink);
  /// A low estimate of how many amounts are below a number.
  Integer (*count_below)(const Integer& bound);
  /// The game of taking these amounts, for StatedRule.
  std::string_view rule;
};

/// Throws Error if there is none.
const NamedSet& find_named_set(std::string_view text);

struct AmountRange {
  Integer first;
  Integer last;
};

/// As `1,5..7`, or without dots as `1,5,6,7`.
std::string print_ranges(std::span<const AmountRange> ranges, bool use_dots);

/// No proof gets through a rule that lists more.
inline constexpr std::size_t most_amounts_in_a_rule = 256;

/// The game of taking these amounts, for StatedRule.
std::string subtraction_rule(std::span<const AmountRange> ranges);

struct SubtractionSet {
  /// As a position prints it.
  std::string text;
  const NamedSet* named = nullptr;
  /// For a finite set: in rising order, with a gap after each.
  std::vector<AmountRange> ranges;

  void list(const AmountSink& sink) const;
  /// Its work is charged to `account`.
  [[nodiscard]] bool contains(const Integer& amount, OptionSink& account) const;
};

/// Reads `1,3,4`, `2..7`, `1,5..9`, a set's name, or a file of amounts. Order and repeats do not
/// matter.
SubtractionSet parse_subtraction_set(GameRequest& request);

}  // namespace grundy
