#include "engines/tables/all_but_engine.hpp"

#include <algorithm>
#include <bit>

#include "engines/tables/repeats.hpp"

namespace grundy {

AllButEngine::AllButEngine(std::string identity, std::span<const std::uint64_t> barred,
                           Budget& budget)
    : identity_(std::move(identity)),
      barred_(barred),
      budget_(budget),
      memory_(budget, table_task) {}

// A value is missing from a heap's options just when each heap that has it is a barred amount away.
// Those heaps' values first occurred within one stretch, so the ring keeps them apart.
void AllButEngine::extend(Sequence& table, std::uint64_t count) {
  if (counts_.empty()) {
    const std::uint64_t size = std::bit_ceil(stretch() + 1);
    memory_.resize(size * sizeof(std::uint32_t));
    counts_.resize(size);
  }
  while (table.stored() < count) {
    const std::uint64_t heap = table.stored();
    for (; counted_ < heap; ++counted_) {
      budget_.charge(3);
      if (table.get(counted_) == fresh_) heaps_of(fresh_++) = 0;
      ++heaps_of(table.get(counted_));
    }
    const std::span near(barred_.begin(), std::ranges::upper_bound(barred_, heap));
    budget_.charge(10 + (4 * near.size()));
    std::uint64_t mex = fresh_;
    table.visit([&](auto values) {
      for (const std::uint64_t amount : near) {
        const std::uint64_t value = values[heap - amount];
        if (--heaps_of(value) == 0) mex = std::min(mex, value);
      }
      for (const std::uint64_t amount : near) ++heaps_of(values[heap - amount]);
    });
    table.append(mex);
    budget_.advance(table.stored());
  }
}

// The heaps more than M back are all options. They give every value up to their largest, which is
// among their last M + 1. So the last 2M + 1 nimbers fix the next, and raising them all raises it.
std::optional<Proof> AllButEngine::prove(const Sequence& table, std::uint64_t count) {
  const std::optional<Period> law = find_rising_repeat(table, count, stretch() - 1, budget_);
  if (!law) return std::nullopt;
  return Proof{.period = *law,
               .heaps = (law->start + law->period).clamped() + stretch(),
               .theorem = translatable(
                   "a stretch that fixes all later nimbers recurs, raised by the saltus")};
}

void AllButOutcomes::extend(Sequence& table, std::uint64_t count) {
  while (table.stored() < count)
    table.append(table.stored() < won_from_ && nimbers_.at(table.stored()) == lost_ ? 0 : 1);
}

std::optional<Proof> AllButOutcomes::prove(const Sequence& table, std::uint64_t count) {
  if (count <= won_from_) return std::nullopt;
  return Proof{.period = won_after_last_loss(table, won_from_),
               .heaps = won_from_ + 1,
               .theorem = translatable("every larger heap has a move to the first lost heap")};
}

}  // namespace grundy
