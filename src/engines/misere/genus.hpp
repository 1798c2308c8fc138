// Conway's genus of a game G: its nimber, and then the misere nimbers of G, G + *2, G + *2 + *2 and
// so on. A misere nimber is the mex of those of the options, but 1 where there is no move.
#pragma once

#include <array>
#include <map>
#include <span>
#include <string>

#include "base/budget.hpp"
#include "engines/misere/valuation.hpp"

namespace grundy::misere {

struct Genus {
  Integer nimber;
  /// The last two alternate for ever, and the list is as short as that allows.
  std::vector<Integer> digits;
  /// Whether the game and all that follow it have the genus of some position of Nim.
  bool tame = false;

  /// That of a tame game. In a fickle one, the misere nimber differs from the nimber.
  static Genus of_tame(const Integer& nimber, bool fickle);

  [[nodiscard]] const Integer& digit(std::size_t place) const;
  /// Such as `4^146`, or `8^(8,10)`.
  [[nodiscard]] std::string to_string() const;

  friend auto operator<=>(const Genus&, const Genus&) = default;
};

class Genera final : public Valuation {
 public:
  explicit Genera(Budget& budget) : budget_(budget), memory_(budget, translatable("the genus")) {}

  Id of_options(const std::vector<Id>& options) override;
  Id plus_heap(Id value, unsigned heap) override;
  const Genus& operator[](Id id) const { return *known_[id].genus; }

 private:
  static constexpr Id unknown = UINT32_MAX;
  struct Known {
    const Genus* genus;
    std::array<Id, 2> plus = {unknown, unknown};
  };

  Id intern(Genus genus);

  Budget& budget_;
  Reservation memory_;
  std::map<Genus, Id> ids_;
  std::vector<Known> known_;
};

}  // namespace grundy::misere
