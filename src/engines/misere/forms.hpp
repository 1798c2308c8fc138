// Misere canonical forms. Two games have the same form just when no game that is added to both can
// tell them apart (Conway). A form is the set of its options' forms, and is stored once.
#pragma once

#include <array>
#include <map>
#include <optional>
#include <span>
#include <string>

#include "base/budget.hpp"
#include "engines/misere/valuation.hpp"

namespace grundy::misere {

class Forms final : public Valuation {
 public:
  /// The game with no move. Every other form has a higher number than all its options.
  static constexpr Id zero = 0;
  static constexpr std::size_t longest_text = 1'000'000;

  explicit Forms(Budget& budget);

  Id of_options(const std::vector<Id>& options) override;
  /// The heap may be 3 as well.
  Id plus_heap(Id value, unsigned heap) override;

  [[nodiscard]] const std::vector<Id>& options(Id form) const { return *known_[form].options; }
  /// The simpler form that a game with these options equals, if there is one.
  [[nodiscard]] std::optional<Id> simpler(std::span<const Id> given) const;

  /// As in `*(2_2 3 2 1)`, which lists the options. A number is a Nim heap, `G_n` is G plus the
  /// heap n, and `G#` has G as its one option. Throws LimitReached past `longest_text`.
  std::string to_string(Id form);

 private:
  static constexpr Id unknown = UINT32_MAX;
  struct Known {
    const std::vector<Id>* options = nullptr;
    bool lost = false;
    std::optional<std::uint32_t> heap = 0;  // If it is a Nim heap.
    std::array<Id, 3> plus = {unknown, unknown, unknown};
  };

  Id& sum_of(Id form, unsigned heap) { return known_[form].plus.at(heap - 1); }
  // An option of the form and a heap that add up to it, if there are such.
  std::optional<std::pair<Id, unsigned>> as_sum(Id form);

  Budget& budget_;
  Reservation memory_;
  std::map<std::vector<Id>, Id> ids_;
  std::vector<Known> known_;
};

}  // namespace grundy::misere
