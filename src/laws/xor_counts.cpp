// For each mask, give a part the sign -1 if its nimber has an odd number of those bits. The mean,
// over all masks, of the signed count of sums is the number of sums of nimber 0. That mean divides
// by a power of two, which no even modulus allows, so the work is done modulo their product.
#include "laws/xor_counts.hpp"

#include <bit>
#include <map>

#include "base/text.hpp"
#include "base/walsh_hadamard.hpp"

namespace grundy {
namespace {

constexpr std::string_view task = translatable("the count");
// Printing is the slow part: a number of this many bits has about 300,000 digits.
constexpr std::size_t most_bits = 1'000'000;

Integer ordered(const Integer& signed_count, const Integer& parts,
                const std::optional<Integer>& modulus, Budget& budget) {
  Integer result = 1;
  for (std::size_t bit = parts.bit_length(); bit-- > 0;) {
    result *= parts.bit(bit) ? result * signed_count : result;
    if (modulus) result = result % *modulus;
    charge_count(result, budget);
    budget.charge(result.bit_length() * 20);
  }
  return result;
}

// The coefficient of x^parts in 1 / ((1 - x)^plus (1 + x)^minus). Differentiating that gives each
// coefficient from the two before. The step divides, so it must be exact.
Integer unordered_sums(const Integer& signed_count, const Integer& total, const Integer& parts,
                       Budget& budget) {
  budget.expect(parts * 40, task);
  Integer before = 0;
  Integer current = 1;
  for (Integer k = 0; k < parts; ++k) {
    before =
        std::exchange(current, ((signed_count * current) + ((total + k - 1) * before)) / (k + 1));
    charge_count(current, budget);
  }
  return current;
}

}  // namespace

void charge_count(const Integer& number, Budget& budget) {
  if (number.bit_length() > most_bits)
    throw LimitReached(Limit::size,
                       tr("the exact count has over 300,000 digits; ask for it modulo a number"));
  budget.charge(40 + extra_bytes(number < 0 ? 0 - number : number));
}

SumCounts count_sums(std::vector<Integer> counts, const Integer& parts, bool unordered,
                     const std::optional<Integer>& modulus, Budget& budget) {
  counts.resize(std::bit_ceil(counts.size()));
  walsh_hadamard(counts, [&] { budget.charge(4); });
  const std::optional<Integer> wider =
      modulus ? std::optional(*modulus * counts.size()) : std::nullopt;
  const auto signed_sums = [&](const Integer& signed_count) {
    return unordered ? unordered_sums(signed_count, counts[0], parts, budget)
                     : ordered(signed_count, parts, wider, budget);
  };
  std::map<Integer, std::size_t> masks_with;
  for (const Integer& signed_count : counts) {
    budget.charge(50);
    ++masks_with[signed_count];
  }
  SumCounts sums{.zero = 0, .all = signed_sums(counts[0])};
  for (const auto& [signed_count, masks] : masks_with)
    sums.zero += (signed_count == counts[0] ? sums.all : signed_sums(signed_count)) * masks;
  if (!wider) return {.zero = sums.zero / counts.size(), .all = sums.all};
  return {.zero = ((sums.zero % *wider) + *wider) % *wider / counts.size(),
          .all = sums.all % *modulus};
}

}  // namespace grundy
