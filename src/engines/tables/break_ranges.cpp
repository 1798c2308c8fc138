#include "engines/tables/break_ranges.hpp"

#include <algorithm>

namespace grundy {

RangeSplits::RangeSplits(const BreakRule& rule, Budget& budget)
    : ranges_(rule.ranges), budget_(budget), memory_(budget, table_task) {
  std::size_t heaps = 0;
  for (const std::vector<std::uint64_t>* takes : {&rule.clears, &rule.leaves, &rule.splits}) {
    for (const std::uint64_t take : *takes) {
      if (!ranges_.empty() && ranges_.back().heaps == heaps && ranges_.back().most + 1 == take) {
        ranges_.back().most = take;
      } else {
        ranges_.push_back({.least = take, .most = take, .heaps = heaps});
      }
    }
    ++heaps;
  }
  // The dense scan tries about this many splits in the time that one takes here.
  constexpr std::size_t scan_speed = 32;
  const auto runs = static_cast<std::size_t>(std::ranges::count(ranges_, 2U, &BreakRange::heaps));
  suits_ = !rule.ranges.empty() || (!rule.unequal && rule.splits.size() > scan_speed * runs);
}

void RangeSplits::admit_total(const BreakRange& range, std::uint64_t total) {
  const std::uint64_t until = total + range.most + 1;
  std::uint64_t* const lasts = lasts_until_.data();
  const std::uint32_t* const nimbers = nimbers_.data();
  const auto admit = [=](std::uint32_t value) { lasts[value] = std::max(lasts[value], until); };
  if (range.heaps == 0 && total == 0) admit(0);
  if (range.heaps == 1 && total > 0) admit(nimbers[total]);
  if (range.heaps < 2) return;
  budget_.charge(total / 2);
  for (std::uint64_t small = 1; small <= total / 2; ++small)
    admit(nimbers[small] ^ nimbers[total - small]);
}

// Heaps that the table has from a checkpoint are gone through again, to learn their options.
void RangeSplits::extend(Sequence& table, std::uint64_t count) {
  for (std::uint64_t heap = nimbers_.size(); heap < count; ++heap) {
    budget_.charge(ranges_.size());
    for (const BreakRange& range : ranges_) {
      if (heap >= range.least) admit_total(range, heap - range.least);
    }
    std::uint32_t mex = 0;
    while (mex < lasts_until_.size() && lasts_until_[mex] > heap) ++mex;
    budget_.charge(mex);
    if (mex == lasts_until_.size()) {
      if (mex > INT32_MAX) throw LimitReached(Limit::size, tr("the nimbers have passed 2^31"));
      memory_.grow(lasts_until_, mex);
      lasts_until_.resize(std::size_t{2} * mex);
    }
    memory_.grow(nimbers_);
    if (heap == table.stored()) table.append(mex);
    nimbers_.push_back(mex);
    budget_.advance(table.stored());
  }
}

}  // namespace grundy
