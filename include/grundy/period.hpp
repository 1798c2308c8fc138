// The period of a game of heaps.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "grundy/checkpoint.hpp"
#include "grundy/context.hpp"
#include "grundy/error.hpp"
#include "grundy/integer.hpp"
#include "grundy/position.hpp"

namespace grundy {

/// G(n + period) = G(n) + saltus for every n >= start, with the least period and the least start.
struct Period {
  Integer period;
  Integer start;
  Integer saltus;

  friend bool operator==(const Period&, const Period&) = default;
};

enum class PeriodStatus : std::uint8_t {
  unknown,
  observed,  ///< It holds for the heaps computed, and no theorem says that it goes on.
  proved,
};

std::string_view to_string(PeriodStatus status);

struct PeriodOptions {
  /// The last heap to compute.
  std::optional<Integer> to = {};
  /// The period of who wins, which may be shorter than that of the nimbers. Misère play implies it.
  bool outcomes = false;
  std::optional<CheckpointOptions> checkpoint = {};
  /// Also write the period as a formula, which rendering it as code needs.
  bool formula = false;
  /// For Wythoff's game: the first heap, which stays fixed while the second runs.
  std::optional<Integer> row = {};
};

struct PeriodAnswer {
  GameChoice game;
  bool outcomes = false;
  PeriodStatus status = PeriodStatus::unknown;
  std::optional<Period> period;
  /// The heaps that the proof rests on; without a proof, the heaps looked at.
  std::uint64_t computed = 0;
  Message method;
  /// If asked for: the nimber of a heap, or for outcomes, whether it is lost.
  std::string formula;
  /// With a checkpoint, the heaps read back from it.
  std::optional<std::uint64_t> resumed_from;
  /// Why there is no proof, or why the checkpoint was not saved.
  std::optional<Stop> stop;
  /// The row that was asked for, if any.
  std::optional<Integer> row = {};
};

/// Throws Error unless the game is one of heaps, or has rows and one is chosen.
PeriodAnswer period(const GameChoice& game, const PeriodOptions& options, Context& context);
PeriodAnswer period(std::string_view game, const PeriodOptions& options = {});

}  // namespace grundy
