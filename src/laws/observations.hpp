// Positions of plain numbers, the value that a law must give each, and laws of a known shape.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/budget.hpp"
#include "grundy/period.hpp"
#include "lang/syntax.hpp"

namespace grundy::laws {

using rules::call;
using rules::Expr;
using rules::make;
using rules::number;
using rules::Op;

struct Observation {
  std::vector<std::int64_t> numbers;
  std::int64_t value = 0;
};

struct Observations {
  /// What a law may be built from: the position's numbers, or expressions of them.
  std::vector<Expr> terms;
  /// A test's values are 1 and 0, and its formula need only be true or false.
  bool is_test = false;
  std::vector<Observation> all;

  /// False too where the formula has no value.
  [[nodiscard]] bool satisfy(const Expr& formula, Budget& budget) const;
};

std::optional<std::int64_t> value_at(const Expr& formula, const Observation& at);

/// Losing heaps, or pairs of heaps, that follow floor(k x) for a quadratic irrational x.
std::optional<Expr> fit_beatty(const Observations& data, Budget& budget);

/// The law of a period, for heaps from `first` on. `values` runs from there to the end of a whole
/// period. It uses lists where it must, and a small expression of the remainder where it can.
Expr periodic_law(const Expr& heap, const Period& period, std::int64_t first,
                  std::span<const std::int64_t> values, bool is_test, Budget& budget);

}  // namespace grundy::laws
