// What can be said of a game in misere play from its options alone: its genus, or its canonical
// form.
#pragma once

#include <cstdint>
#include <vector>

namespace grundy::misere {

/// Equal values have the same number.
class Valuation {
 public:
  using Id = std::uint32_t;

  Valuation() = default;
  Valuation(const Valuation&) = delete;
  Valuation& operator=(const Valuation&) = delete;
  virtual ~Valuation() = default;

  /// The value of a game with these options, which are distinct and in rising order.
  virtual Id of_options(const std::vector<Id>& options) = 0;
  /// The value after adding a Nim heap of 1 or 2.
  virtual Id plus_heap(Id value, unsigned heap) = 0;
};

}  // namespace grundy::misere
