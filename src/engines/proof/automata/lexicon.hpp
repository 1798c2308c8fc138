// Numbers short lists of words in the order in which they first come. A state of a product, a set
// of states and a state's row of successors are all such lists, and none needs an allocation.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

namespace grundy::proof {

class Lexicon {
 public:
  using Words = std::span<const std::uint32_t>;

  /// From 1 on. `words` must not lie in this lexicon.
  std::uint32_t number(Words words) {
    std::uint64_t mixed = words.size();
    for (const std::uint32_t word : words) mixed = (mixed + word) * 0x9E3779B97F4A7C15;
    const auto hash =
        static_cast<std::uint32_t>(((mixed ^ (mixed >> 29U)) * 0xBF58476D1CE4E5B9) >> 32U);
    const std::size_t mask = slots_.size() - 1;
    std::size_t at = hash & mask;
    for (; slots_[at].number != 0; at = (at + 1) & mask) {
      if (slots_[at].hash == hash && is_same(words, (*this)[slots_[at].number]))
        return slots_[at].number;
    }
    words_.insert(words_.end(), words.begin(), words.end());
    ends_.push_back(static_cast<std::uint32_t>(words_.size()));
    slots_[at] = {.hash = hash, .number = size()};
    if (std::size_t{size()} * 2 > mask) grow();
    return size();
  }

  [[nodiscard]] Words operator[](std::uint32_t number) const {
    return {words_.data() + ends_[number - 1], words_.data() + ends_[number]};
  }
  [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(ends_.size() - 1); }
  [[nodiscard]] std::size_t bytes() const {
    return 4 * (words_.capacity() + ends_.capacity() + (2 * slots_.size()));
  }
  void clear() {
    words_.clear();
    ends_.resize(1);
    std::ranges::fill(slots_, Slot{});
  }

 private:
  struct Slot {
    std::uint32_t hash = 0;
    std::uint32_t number = 0;
  };

  // The lists are so short that a call of memcmp would cost more.
  static bool is_same(Words a, Words b) {
    if (a.size() != b.size()) return false;
    std::uint32_t differences = 0;
    for (std::size_t i = 0; i < a.size(); ++i) differences |= a[i] ^ b[i];
    return differences == 0;
  }

  void grow() {
    std::vector<Slot> larger(2 * slots_.size());
    for (const Slot& slot : slots_) {
      if (slot.number == 0) continue;
      std::size_t at = slot.hash & (larger.size() - 1);
      while (larger[at].number != 0) at = (at + 1) & (larger.size() - 1);
      larger[at] = slot;
    }
    slots_ = std::move(larger);
  }

  std::vector<std::uint32_t> words_;
  std::vector<std::uint32_t> ends_ = {0};
  std::vector<Slot> slots_ = std::vector<Slot>(64);
};

}  // namespace grundy::proof
