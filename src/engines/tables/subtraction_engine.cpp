#include "engines/tables/subtraction_engine.hpp"

#include <algorithm>

#include "engines/tables/repeats.hpp"

namespace grundy {
namespace {

// The four lengths are rough choices, which change only the time. Below the first, setting up the
// sieve costs more than it saves, and past the second it is worth setting up even for a few
// amounts.
constexpr std::uint64_t first_stretch = 2048;
constexpr std::uint64_t last_heap_for_few = 1 << 16;
// The sieve reads the earlier heaps again for each stretch, so a stretch should be about half as
// long as they are. The upper bound keeps its scratch space to a few megabytes.
constexpr std::uint64_t shortest_stretch = std::uint64_t{1} << 18;
constexpr std::uint64_t longest_stretch = std::uint64_t{1} << 21;

// Measured costs for one heap, in thousandths of a nanosecond, rounded. Only their ratios choose
// the method: the sieve pays for each nimber and each amount, and the window for each run of
// amounts.
constexpr std::uint64_t sieve_per_value = 100;
constexpr std::uint64_t sieve_per_value_and_amount = 1;
constexpr std::uint64_t window_per_heap = 8000;
constexpr std::uint64_t window_per_run = 3000;

}  // namespace

SubtractionEngine::SubtractionEngine(SubtractionRule rule, Values values, Budget& budget,
                                     SubtractionMethod method)
    : rule_(std::move(rule)),
      misere_(values == Values::misere_outcomes),
      budget_(budget),
      method_(method),
      memory_(budget, translatable("the subtraction set")) {}

std::span<const Run> SubtractionEngine::runs_below(std::uint64_t count) {
  if (count > runs_known_below_) {
    runs_.clear();
    runs_known_below_ = 0;
    rule_.runs([&](Run run) {
      constexpr std::uint64_t work_per_run = 100;
      budget_.charge(work_per_run);
      if (run.first < 2 * count) memory_.push(runs_, run);
      return run.first < 2 * count;
    });
    runs_known_below_ = 2 * count;
  }
  return {runs_.begin(), std::ranges::lower_bound(runs_, count, {}, &Run::first)};
}

std::uint64_t SubtractionEngine::most_values_for_sieve(std::span<const Run> runs) const {
  if (method_ != SubtractionMethod::cheaper) {
    return method_ == SubtractionMethod::sieve ? UINT64_MAX / 4 : 0;
  }
  std::uint64_t amounts = 0;
  for (const Run& run : runs) amounts += std::min(run.last, runs_known_below_) - run.first + 1;
  return (window_per_heap + (window_per_run * runs.size())) /
         (sieve_per_value + (sieve_per_value_and_amount * amounts));
}

void SubtractionEngine::extend(Sequence& table, std::uint64_t count) {
  // A checkpoint brings values that this engine has not seen.
  if (largest_value_ == 0 && !table.outcomes())
    largest_value_ = totals(table, 0, table.stored()).max.clamped();
  while (table.stored() < count) {
    const std::uint64_t stored = table.stored();
    const std::uint64_t history = std::min(stored, rule_.largest.value_or(stored));
    const std::uint64_t stretch =
        std::min(std::clamp(history / 2, shortest_stretch, longest_stretch),
                 std::max(first_stretch, 7 * stored));
    const std::uint64_t end = std::min(count, stored + stretch);
    const SubtractionJob job{.table = table,
                             .count = end,
                             .runs = runs_below(end),
                             .misere = misere_,
                             .budget = budget_};

    const std::uint64_t affordable = most_values_for_sieve(job.runs);
    const bool small = end <= first_stretch && method_ == SubtractionMethod::cheaper;
    std::optional<std::uint64_t> largest;
    if (end <= last_heap_for_few && method_ == SubtractionMethod::cheaper)
      largest = extend_by_few(job);
    if (!largest && !small && (table.outcomes() ? 0 : largest_value_) < affordable) {
      largest = extend_by_sieve(job, 2 * affordable);
    }
    largest_value_ = std::max(largest_value_, largest ? *largest : extend_by_window(job));
    budget_.advance(table.stored());
  }
}

Integer SubtractionEngine::least_work(const Integer& count) const {
  return count * rule_.runs_below(count) * sieve_per_value_and_amount / 2000;
}

std::optional<std::uint64_t> SubtractionEngine::shortest_proof() const {
  return rule_.largest ? std::optional(*rule_.largest + 1) : std::nullopt;
}

// The last `largest` values fix all that follow, so once such a stretch recurs, everything does.
std::optional<Proof> SubtractionEngine::prove(const Sequence& table, std::uint64_t count) {
  if (!rule_.largest) return std::nullopt;
  const std::optional<Period> period = find_repeat(table, count, *rule_.largest, budget_);
  if (!period) return std::nullopt;
  return Proof{.period = *period,
               .heaps = (period->start + period->period).clamped() + *rule_.largest,
               .theorem = translatable("a stretch as long as the largest amount recurs")};
}

}  // namespace grundy
