// How many positions in a range are lost, alone or as sums of several.
#pragma once

#include <optional>

#include "grundy/context.hpp"
#include "grundy/laws.hpp"

namespace grundy {

struct CountOptions {
  Range range = {};
  /// Count sums of this many parts from the range, repeats allowed.
  Integer heaps = 1;
  /// Sums that differ only in their order count once.
  bool unordered = false;
  std::optional<Integer> modulus = {};
};

struct CountAnswer {
  GameChoice game;
  CountOptions options;
  /// Both are absent if a limit came first.
  std::optional<Integer> losing;
  std::optional<Integer> winning;
  std::optional<Stop> stop;
  /// Present for a graph with cycles.
  std::optional<Integer> drawn = {};
  /// The proved law or the quotient that gave the counts, if one did.
  std::optional<Message> method = {};
};

CountAnswer count(const GameChoice& game, const CountOptions& options, Context& context);

}  // namespace grundy
