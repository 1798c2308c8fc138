#include "base/sequences.hpp"

#include <algorithm>
#include <array>
#include <bit>

namespace grundy {

Integer floor_phi(const Integer& k) {
  if (const std::uint64_t small = k.clamped(); small < std::uint64_t{1} << 61) {
    // With phi - 1 to 128 bits, the product is off by under 2^-67. But k phi is never within
    // 1 / (3k) of a whole number, so the floor is exact.
    using Wide = unsigned __int128;
    constexpr std::uint64_t high = 0x9E3779B97F4A7C15;
    constexpr std::uint64_t low = 0xF39CC0605CEDC834;
    const Wide product = (Wide{small} * high) + ((Wide{small} * low) >> 64U);
    return small + static_cast<std::uint64_t>(product >> 64U);
  }
  return (k + isqrt(5 * k * k)) / 2;
}

// Miller and Rabin's test, which these twelve bases make exact below 2^64.
bool is_prime(std::uint64_t n) {
  using Word = std::uint64_t;
  constexpr std::array<Word, 12> bases{2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37};
  if (n < 2) return false;
  for (const Word base : bases) {
    if (base * base > n) return true;
    if (n % base == 0) return false;
  }
  const auto times = [n](Word a, Word b) {
    return static_cast<Word>(static_cast<unsigned __int128>(a) * b % n);
  };
  const int twos = std::countr_zero(n - 1);
  return std::ranges::all_of(bases, [&](Word base) {
    Word x = 1;
    for (Word rest = (n - 1) >> twos; rest > 0; rest /= 2, base = times(base, base)) {
      if (rest % 2 == 1) x = times(x, base);
    }
    if (x == 1) return true;
    for (int i = 1; i < twos && x != n - 1; ++i) x = times(x, x);
    return x == n - 1;
  });
}

void list_squares(const AmountSink& sink) {
  for (Integer i = 1; sink(i * i);) ++i;
}

// The sieve of Eratosthenes, a segment at a time.
void list_primes(const AmountSink& sink) {
  constexpr std::uint64_t longest_segment = 1 << 18;
  std::vector<char> composite;
  for (std::uint64_t low = 2;; low += composite.size()) {
    composite.assign(std::min(low, longest_segment), 0);
    const std::uint64_t high = low + composite.size();
    for (std::uint64_t d = 2; d * d < high; d += d == 2 ? 1 : 2) {
      for (std::uint64_t n = std::max(d, (low + d - 1) / d) * d; n < high; n += d) {
        composite[n - low] = 1;
      }
    }
    for (std::uint64_t n = low; n < high; ++n) {
      if (composite[n - low] == 0 && !sink(n)) return;
    }
  }
}

void list_fibonacci(const AmountSink& sink) {
  for (Integer previous = 1, current = 1; sink(current);) {
    current += std::exchange(previous, current);
  }
}

}  // namespace grundy
