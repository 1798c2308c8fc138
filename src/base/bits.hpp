// A set of small numbers in a fixed count of words, with shifts across them.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>

namespace grundy {

/// Inline on every processor, where `std::popcount` may be a call.
inline unsigned count_bits(std::uint64_t x) {
  x -= (x >> 1U) & 0x5555555555555555;
  x = (x & 0x3333333333333333) + ((x >> 2U) & 0x3333333333333333);
  return static_cast<unsigned>((((x + (x >> 4U)) & 0x0F0F0F0F0F0F0F0F) * 0x0101010101010101) >>
                               56U);
}

/// Compilers know this for one instruction.
inline std::uint64_t reverse_bytes(std::uint64_t x) {
  x = ((x >> 8U) & 0x00FF00FF00FF00FF) | ((x & 0x00FF00FF00FF00FF) << 8U);
  return std::rotl(((x >> 16U) & 0x0000FFFF0000FFFF) | ((x & 0x0000FFFF0000FFFF) << 16U), 32);
}

/// Reverses the bits of each byte.
inline std::uint64_t mirror_bytes(std::uint64_t x) {
  x = ((x >> 1U) & 0x5555555555555555) | ((x & 0x5555555555555555) << 1U);
  x = ((x >> 2U) & 0x3333333333333333) | ((x & 0x3333333333333333) << 2U);
  return ((x >> 4U) & 0x0F0F0F0F0F0F0F0F) | ((x & 0x0F0F0F0F0F0F0F0F) << 4U);
}

template <std::size_t Words>
struct Bits {
  static constexpr std::size_t word_count = Words;
  static constexpr unsigned capacity = 64 * Words;

  std::array<std::uint64_t, Words> words{};

  static Bits only(unsigned index) {
    Bits bits;
    bits.words[Words == 1 ? 0 : index / 64] = std::uint64_t{1} << (index % 64);
    return bits;
  }

  [[nodiscard]] std::span<const std::uint64_t, Words> key() const { return words; }
  [[nodiscard]] bool has(unsigned index) const {
    return ((words[index / 64] >> (index % 64)) & 1U) != 0;
  }
  [[nodiscard]] bool any() const {
    std::uint64_t all = 0;
    for (const std::uint64_t word : words) all |= word;
    return all != 0;
  }
  [[nodiscard]] unsigned count() const {
    unsigned total = 0;
    for (const std::uint64_t word : words) total += count_bits(word);
    return total;
  }
  [[nodiscard]] bool more_than_two() const {
    unsigned nonzero = 0;
    unsigned several = 0;
    for (const std::uint64_t word : words) {
      const std::uint64_t rest = word & (word - 1);
      nonzero += unsigned{word != 0} + unsigned{rest != 0};
      several |= unsigned{(rest & (rest - 1)) != 0};
    }
    return several != 0 || nonzero > 2;
  }
  /// These three require `any()`.
  [[nodiscard]] unsigned lowest() const {
    unsigned i = 0;
    while (i + 1 < Words && words[i] == 0) ++i;
    return (64 * i) + static_cast<unsigned>(std::countr_zero(words[i]));
  }
  [[nodiscard]] unsigned highest() const {
    unsigned i = Words - 1;
    while (i > 0 && words[i] == 0) --i;
    return (64 * i) + 63 - static_cast<unsigned>(std::countl_zero(words[i]));
  }
  unsigned pop_lowest() {
    const unsigned index = lowest();
    std::uint64_t& word = words[Words == 1 ? 0 : index / 64];
    word &= word - 1;
    return index;
  }

  [[nodiscard]] Bits reversed() const {
    Bits result;
    for (std::size_t i = 0; i < Words; ++i)
      result.words[Words - 1 - i] = reverse_bytes(mirror_bytes(words[i]));
    return result;
  }

  /// Both shifts require less than `capacity`.
  friend Bits operator<<(const Bits& bits, unsigned shift) {
    if constexpr (Words == 1) return {{bits.words[0] << shift}};
    Bits result = bits;
    for (; shift >= 64; shift -= 64) {
      for (std::size_t i = Words; i-- > 0;) result.words[i] = i > 0 ? result.words[i - 1] : 0;
    }
    for (std::size_t i = Words; i-- > 0;) {
      const std::uint64_t carried = i > 0 ? (result.words[i - 1] >> 1U) >> (63 - shift) : 0;
      result.words[i] = (result.words[i] << shift) | carried;
    }
    return result;
  }
  friend Bits operator>>(const Bits& bits, unsigned shift) {
    if constexpr (Words == 1) return {{bits.words[0] >> shift}};
    Bits result = bits;
    for (; shift >= 64; shift -= 64) {
      for (std::size_t i = 0; i < Words; ++i)
        result.words[i] = i + 1 < Words ? result.words[i + 1] : 0;
    }
    for (std::size_t i = 0; i < Words; ++i) {
      const std::uint64_t carried = i + 1 < Words ? (result.words[i + 1] << 1U) << (63 - shift) : 0;
      result.words[i] = (result.words[i] >> shift) | carried;
    }
    return result;
  }

  friend Bits operator&(Bits a, const Bits& b) {
    for (std::size_t i = 0; i < Words; ++i) a.words[i] &= b.words[i];
    return a;
  }
  friend Bits operator|(Bits a, const Bits& b) {
    for (std::size_t i = 0; i < Words; ++i) a.words[i] |= b.words[i];
    return a;
  }
  /// The members of `a` that are not in `b`.
  friend Bits operator-(Bits a, const Bits& b) {
    for (std::size_t i = 0; i < Words; ++i) a.words[i] &= ~b.words[i];
    return a;
  }
  Bits& operator|=(const Bits& other) { return *this = *this | other; }
  Bits& operator-=(const Bits& other) { return *this = *this - other; }

  friend bool operator==(const Bits& a, const Bits& b) {
    std::uint64_t differences = 0;
    for (std::size_t i = 0; i < Words; ++i) differences |= a.words[i] ^ b.words[i];
    return differences == 0;
  }
  friend bool operator<(const Bits& a, const Bits& b) {
    std::size_t i = Words - 1;
    while (i > 0 && a.words[i] == b.words[i]) --i;
    return a.words[i] < b.words[i];
  }
};

}  // namespace grundy
