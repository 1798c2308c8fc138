#include "engines/tables/break_saltus.hpp"

#include <algorithm>
#include <bit>

#include "engines/tables/repeats.hpp"

namespace grundy {
namespace {

// A set of parities has bit 0 for even and bit 1 for odd.
constexpr unsigned both_parities = 3;
unsigned parity_bit(std::uint64_t number) { return 1U << (number % 2); }

// One law, which the caller has seen to hold over `heaps()`.
struct AustinTest {
  const BreakRule& rule;
  const Sequence& table;
  Budget& budget;
  std::uint64_t last_early;
  std::uint64_t period;
  std::uint64_t saltus;

  [[nodiscard]] std::uint64_t heaps() const {
    return last_early + (8 * period) + std::max<std::uint64_t>(rule.largest_take, 1);
  }

  [[nodiscard]] bool passes() const {
    budget.charge(4 * heaps());
    return std::has_single_bit(saltus) && period >= rule.largest_take + 2 &&
           totals(table, 0, last_early + 1).max < saltus &&
           totals(table, 0, last_early + period + 1).max < 2 * saltus && small_values_recur();
  }

  // Two equal heaps cancel, so a move that leaves them and a third has the third one's nimber.
  [[nodiscard]] bool small_values_recur() const {
    if (2 * saltus > heaps()) return false;
    unsigned takes = 0;
    for (const std::uint64_t take : rule.triples) takes |= parity_bit(take);
    std::vector<unsigned> seen(2 * saltus);
    for (std::uint64_t heap = 1; heap <= last_early + (2 * period); ++heap) {
      if (table.get(heap) < seen.size()) seen[table.get(heap)] |= parity_bit(heap);
    }
    const auto recurs = [takes](unsigned parities) {
      return parities == both_parities || (parities != 0 && takes == both_parities);
    };
    if (!std::all_of(seen.begin() + 1, seen.end(), recurs)) return false;
    if (recurs(seen[0])) return true;
    if (seen[0] != parity_bit(1)) return false;
    // Austin lets heap 0 be the even heap of nimber 0. No move leaves it as a third heap, so the
    // heaps that would need it must show another way, in each place of two periods.
    for (std::uint64_t heap = heaps() - (2 * period); heap < heaps(); ++heap) {
      if (parity_bit(heap) == takes && !keeps_a_move_to_zero(heap)) return false;
    }
    return true;
  }

  // Whether a move to nimber 0 leaves two heaps that obey the law, and perhaps a third of a nimber
  // below the saltus. Adding a period to each of the two then keeps the xor 0.
  [[nodiscard]] bool keeps_a_move_to_zero(std::uint64_t heap) const {
    for (std::uint64_t third = 0; third <= last_early + period; ++third) {
      const std::uint64_t value = table.get(third);
      if (value >= saltus) continue;
      for (const std::uint64_t take : third == 0 ? rule.splits : rule.triples) {
        const std::uint64_t total = heap - take - third;
        budget.charge(total);
        for (std::uint64_t piece = last_early + 1; 2 * piece <= total; ++piece) {
          if ((table.get(piece) ^ table.get(total - piece)) == value) return true;
        }
      }
    }
    return false;
  }
};

}  // namespace

// A law that passes holds for eight periods at the end of the table. So one of these windows spans
// between two and four of them, and its least shift is the least period.
std::optional<Proof> prove_saltus(const BreakRule& rule, const Sequence& table, std::uint64_t count,
                                  Budget& budget) {
  for (std::uint64_t window = count / 2; window >= 2; window /= 2) {
    const std::optional<Period> law = find_rising_repeat(table, count, window, budget);
    if (!law || law->saltus <= 0) continue;
    AustinTest test{.rule = rule,
                    .table = table,
                    .budget = budget,
                    .last_early = (law->start - 1).clamped(),
                    .period = law->period.clamped(),
                    .saltus = law->saltus.clamped()};
    for (; test.heaps() <= count; test.period *= 2, test.saltus *= 2) {
      if (test.passes())
        return Proof{
            .period = *law, .heaps = test.heaps(), .theorem = translatable("Austin's test")};
    }
  }
  return std::nullopt;
}

}  // namespace grundy
