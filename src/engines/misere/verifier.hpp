// Proves that a monoid tells who wins every sum of the parts admitted so far. It knows nothing of
// how the monoid was found.
//
// By induction, the labels are right if no move joins two sums that are labelled lost, and every
// other sum but the empty one has a move to such a sum. The first is a test on each part alone. For
// the second, call z a *gap* of a sum X of class x if xz is labelled won, but no move within X
// makes it lost. X fails just when the identity is one of its gaps. The gaps of X + Y follow from
// those of X and of Y, and a sum whose gaps are among those of another sum of its class can show
// nothing new. So finitely many sums stand for them all.
#pragma once

#include "engines/misere/bit_rows.hpp"
#include "engines/misere/monoid.hpp"

namespace grundy::misere {

class Verifier {
 public:
  Verifier(const Monoid& monoid, Budget& budget);

  /// Takes up a part whose options have these classes. There must be some.
  void consider(std::span<const Element> options);
  /// Whether that part may have this class, because a known sum of the class has all its gaps.
  [[nodiscard]] bool is_implied(Element x);
  /// Whether it may have this class at all. If so, it is counted among the parts from now on.
  bool admit(Element x);

 private:
  // Lists the part's gaps in `own_`, unless the class fails for the part alone.
  bool find_own_gaps(Element x);
  [[nodiscard]] bool is_known(Element x, std::span<const Element> gaps) const;
  void keep(Element x, std::span<const Element> gaps);
  bool add_to_every_sum(Element x);
  void forget_from(std::size_t first);
  void drop_needless(std::size_t first_new);

  const Monoid& monoid_;
  Budget& budget_;
  Reservation memory_;
  BitRows lost_with_;                   // For each x, every z for which xz is lost.
  std::vector<std::uint64_t> covered_;  // The union of those over the part's options.
  std::vector<Element> own_;
  // The sums that stand for all.
  BitRows gaps_;
  std::vector<Element> classes_;
  std::vector<std::vector<std::size_t>> sums_of_;
  std::size_t settled_ = 0;  // Any sums past these are from a trial that failed or was cut short.
};

}  // namespace grundy::misere
