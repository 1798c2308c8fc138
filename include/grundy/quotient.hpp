// The misère quotient of a game of heaps: a monoid that tells who wins every sum of its heaps.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "grundy/period.hpp"

namespace grundy {

enum class QuotientStatus : std::uint8_t {
  unknown,
  partial,  ///< It is proved for sums of heaps up to `to`, and says nothing of larger ones.
  proved,   ///< For all heaps.
};

std::string_view to_string(QuotientStatus status);

struct QuotientOptions {
  /// The last heap to take in.
  std::optional<Integer> to = {};
};

/// Elements are written as products of the generators, such as `ab^2`, and the identity is `1`.
struct QuotientAnswer {
  GameChoice game;
  QuotientStatus status = QuotientStatus::unknown;
  /// The last heap that was verified. Absent if the status is unknown.
  std::optional<std::uint64_t> to;
  std::uint64_t order = 0;
  /// That of the heaps' elements, if the status is proved.
  std::optional<Period> period;
  std::vector<std::string> generators;
  /// Such as `b^3=b`. Replacing left sides by right sides simplifies any product to its one name.
  std::vector<std::string> relations;
  /// A sum is lost just when the product of its heaps' elements is among these.
  std::vector<std::string> losing;
  /// The element of each heap from 0 on, up to `to` or the end of the first period.
  std::vector<std::string> heaps;
  /// Why it is not proved, unless it reached the heap that was asked for.
  std::optional<Stop> stop;
};

/// Play is misère, whatever the choice says. Throws Error unless the game is one of heaps.
QuotientAnswer quotient(const GameChoice& game, const QuotientOptions& options, Context& context);
QuotientAnswer quotient(std::string_view game, const QuotientOptions& options = {});

}  // namespace grundy
