// A finite commutative monoid, in which some elements are marked as lost.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/budget.hpp"

namespace grundy::misere {

using Element = std::uint16_t;
inline constexpr Element identity = 0;
/// The table of products then takes 2 GB.
inline constexpr std::size_t largest_order = std::size_t{1} << 15;

/// Multiplying by one element, as the image of every element.
using Action = std::vector<Element>;

class Monoid {
 public:
  /// The monoid that the actions generate. They must commute, and lead from the identity to every
  /// element. That is tested, so whatever is built here is a commutative monoid.
  Monoid(std::span<const Action> actions, std::vector<bool> lost, Budget& budget);

  [[nodiscard]] std::size_t order() const { return lost_.size(); }
  [[nodiscard]] Element times(std::size_t a, std::size_t b) const { return row(a)[b]; }
  [[nodiscard]] std::span<const Element> row(std::size_t a) const {
    return {&products_[a * order()], order()};
  }
  [[nodiscard]] bool is_lost(std::size_t a) const { return lost_[a]; }
  /// Of the actions' elements, each that the earlier ones do not generate.
  [[nodiscard]] const std::vector<Element>& generators() const { return generators_; }

 private:
  Reservation memory_;
  std::vector<bool> lost_;
  std::vector<Element> products_;
  std::vector<Element> generators_;
};

/// A product of generators, by their places in rising order.
using Word = std::vector<std::uint16_t>;

struct Presentation {
  /// For each element, the first of its shortest words.
  std::vector<Word> names;
  /// The elements, by the length of their names and then as in a dictionary.
  std::vector<Element> in_order;
  /// Each word that is no element's name, though every part of it is one, and its element. These
  /// rewrite any word to a name.
  std::vector<std::pair<Word, Element>> relations;
};

Presentation present(const Monoid& monoid);

}  // namespace grundy::misere
