#include "laws/monoid_counts.hpp"

#include <map>

namespace grundy {
namespace {

using ByClass = std::vector<Integer>;

ByClass of_the_empty_sum(const misere::Monoid& monoid) {
  ByClass counts(monoid.order());
  counts[misere::identity] = 1;
  return counts;
}

ByClass ordered_products(const misere::Monoid& monoid, const ByClass& counts, const Integer& parts,
                         const std::optional<Integer>& modulus, Budget& budget) {
  const auto times = [&](const ByClass& a, const ByClass& b) {
    ByClass product(monoid.order());
    for (std::size_t x = 0; x < a.size(); ++x) {
      for (std::size_t y = 0; y < b.size() && a[x] != 0; ++y) {
        if (b[y] != 0) charge_count(product[monoid.times(x, y)] += a[x] * b[y], budget);
        budget.charge(2 + work_to_read(b[y]));
      }
    }
    for (Integer& count : product) count = modulus ? count % *modulus : count;
    return product;
  };
  ByClass power = of_the_empty_sum(monoid);
  for (std::size_t bit = parts.bit_length(); bit-- > 0;) {
    power = times(power, power);
    if (parts.bit(bit)) power = times(power, counts);
  }
  return power;
}

// Newton's identity: k times the sums of k parts are, over each part and each i from 1 to k, i
// copies of that part with a sum of k - i. The step divides, so it must be exact.
ByClass unordered_products(const misere::Monoid& monoid, const ByClass& counts,
                           const Integer& parts, Budget& budget) {
  budget.expect(parts * 40 * monoid.order(), translatable("the count"));
  ByClass sums = of_the_empty_sum(monoid);
  std::map<std::size_t, ByClass> with_copies;  // For each class, that inner sum over i.
  for (std::size_t x = 0; x < counts.size(); ++x) {
    if (counts[x] != 0) with_copies[x].resize(monoid.order());
  }
  for (Integer k = 1; k <= parts; ++k) {
    ByClass next(monoid.order());
    for (auto& [x, earlier] : with_copies) {
      ByClass now(monoid.order());
      for (std::size_t y = 0; y < now.size(); ++y) now[monoid.times(x, y)] += sums[y] + earlier[y];
      for (std::size_t y = 0; y < now.size(); ++y)
        charge_count(next[y] += counts[x] * now[y], budget);
      earlier = std::move(now);
    }
    for (std::size_t y = 0; y < next.size(); ++y) sums[y] = next[y] / k;
  }
  return sums;
}

}  // namespace

SumCounts count_products(const misere::Monoid& monoid, const std::vector<Integer>& counts,
                         const Integer& parts, bool unordered,
                         const std::optional<Integer>& modulus, Budget& budget) {
  const ByClass sums = unordered ? unordered_products(monoid, counts, parts, budget)
                                 : ordered_products(monoid, counts, parts, modulus, budget);
  SumCounts totals;
  for (std::size_t x = 0; x < sums.size(); ++x) {
    totals.all += sums[x];
    if (monoid.is_lost(x)) totals.zero += sums[x];
  }
  return modulus ? SumCounts{.zero = totals.zero % *modulus, .all = totals.all % *modulus} : totals;
}

}  // namespace grundy
