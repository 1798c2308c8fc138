// Take-and-break games whose amounts come in long ranges, such as "take 1 to 5,000, and split".
//
// From heap n, a range leaves any total from n - most to n - least. The next heap gains one total
// and loses one, so only the new total's splits are listed. Each value keeps the latest total that
// gave it, and is an option for as long as that total is in the range. A heap then takes linear
// time, however many amounts there are.
#pragma once

#include <vector>

#include "engines/tables/break_rule.hpp"
#include "engines/tables/sequence.hpp"

namespace grundy {

class RangeSplits {
 public:
  RangeSplits(const BreakRule& rule, Budget& budget);

  /// Whether the other methods cannot serve, or would be slower.
  [[nodiscard]] bool suits_the_rule() const { return suits_; }
  void extend(Sequence& table, std::uint64_t count);

 private:
  void admit_total(const BreakRange& range, std::uint64_t total);

  std::vector<BreakRange> ranges_;
  bool suits_ = false;
  Budget& budget_;
  Reservation memory_;
  std::vector<std::uint32_t> nimbers_;
  // For each value, the first heap that is not known to have it as an option. Its size is a power
  // of two above every nimber, so any xor has a place.
  std::vector<std::uint64_t> lasts_until_ = {0};
};

}  // namespace grundy
