// What is known of positions, shared by threads. Whole keys are compared. The table grows while the
// memory limit allows; a full bucket forgets the entry that took the least work, which costs time
// and never changes an answer.
#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <mutex>
#include <span>
#include <string>
#include <vector>

#include "base/budget.hpp"
#include "base/parallel.hpp"
#include "base/prefetch.hpp"
#include "engines/search/knowledge.hpp"

namespace grundy {

template <std::size_t Extent>
using KeyWords = std::span<const std::uint64_t, Extent>;

template <std::size_t Extent>
std::uint64_t hash_words(KeyWords<Extent> key) {
  constexpr std::uint64_t odd = 0x9E3779B97F4A7C15;
  std::uint64_t hash = 0;
  for (const std::uint64_t word : key) {
    hash = (hash ^ word) * odd;
    hash ^= hash >> 32U;
  }
  return hash * odd;
}

/// Results that wait for a checkpoint. Each is a key, and then its entry in the table.
class CostlyResults {
 public:
  void add(std::span<const std::uint64_t> key, std::uint32_t entry) {
    const std::scoped_lock lock(mutex_);
    words_.insert(words_.end(), key.begin(), key.end());
    words_.push_back(entry);
  }
  std::vector<std::uint64_t> take() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(words_, {});
  }

  std::string name;
  std::size_t width = 0;

 private:
  std::mutex mutex_;
  std::vector<std::uint64_t> words_;
};

class KnowledgeTable {
 public:
  /// A result that took this many positions is worth a place in a checkpoint.
  static constexpr std::uint64_t costly_work = 1000;

  /// Every key has `width` words. The table holds nothing until it first grows. Tables of one
  /// `name` give each key the same meaning, in this release and every later one.
  KnowledgeTable(std::size_t width, Budget& budget, std::string name = {});

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] std::size_t width() const { return width_; }
  /// Takes in what CostlyResults gave. No other thread may be using the table.
  void restore(std::span<const std::uint64_t> results);

  /// Whether it has forgotten enough that it should grow.
  [[nodiscard]] bool crowded() const { return forgotten_.load(relaxed) > tolerated_; }
  /// No other thread may be using the table.
  void grow();

  template <std::size_t Extent>
  void prefetch(KeyWords<Extent> key) const {
    if (buckets_ != nullptr) fetch_early(bucket(key));
  }

  /// A reader takes no lock. It checks afterwards that no writer came by, or else knows nothing.
  template <std::size_t Extent>
  [[nodiscard]] Knowledge find(KeyWords<Extent> key) const {
    if (buckets_ == nullptr) return {};
    const Word* const words = bucket(key);
    const std::uint64_t before = words[0].load(acquire);
    const std::size_t slot = slot_of(words, key);
    if (slot == slots) return {};
    const std::uint32_t entry = entry_at(words, slot);
    if (before % 2 != 0 || words[0].load(acquire) != before) return {};
    return Knowledge::from_bits(entry & knowledge_mask);
  }

  /// Adds to what is known of the key. `work` is how many positions that took.
  template <std::size_t Extent>
  void add(KeyWords<Extent> key, Knowledge known, std::uint64_t work) {
    const std::uint32_t effort = static_cast<std::uint32_t>(std::bit_width(work | 1U)) & max_effort;
    put(key, known, effort);
    if (work >= costly_work && costly)
      costly->add(key, (effort << Knowledge::bit_count) | known.bits());
  }

  /// Null unless a checkpoint is kept.
  std::shared_ptr<CostlyResults> costly;

 private:
  using Word = std::atomic<std::uint64_t>;
  static constexpr auto relaxed = std::memory_order_relaxed;
  static constexpr auto acquire = std::memory_order_acquire;
  static constexpr auto release = std::memory_order_release;

  // A bucket has a header of three 64-bit words, and then five keys. With keys of one word, that
  // fills a cache line. The header holds six 32-bit numbers. The first is a version, which is odd
  // during a write. Each of the others belongs to a key, and says what is known of it and how much
  // effort that took.
  static constexpr std::size_t slots = 5;
  static constexpr std::size_t header = 3;
  static constexpr std::uint32_t knowledge_mask = (1U << Knowledge::bit_count) - 1;
  static constexpr std::uint32_t max_effort = 63;

  template <std::size_t Extent>
  [[nodiscard]] Word* bucket(KeyWords<Extent> key) const {
    return buckets_ + ((hash_words(key) >> shift_) * (header + (slots * key.size())));
  }

  // The first words of the keys stand together, so that a miss reads one line.
  template <std::size_t Extent>
  static std::size_t slot_of(const Word* words, KeyWords<Extent> key) {
    unsigned matches = (1U << slots) - 1;
    for (std::size_t i = 0; i < key.size() && matches != 0; ++i) {
      unsigned same = 0;
      for (std::size_t slot = 0; slot < slots; ++slot)
        same |= unsigned{words[header + (i * slots) + slot].load(acquire) == key[i]} << slot;
      matches &= same;
    }
    return static_cast<std::size_t>(std::countr_zero(matches | (1U << slots)));
  }

  static std::uint32_t entry_at(const Word* words, std::size_t slot) {
    return static_cast<std::uint32_t>(words[(slot + 1) / 2].load(acquire) >> half_shift(slot + 1));
  }
  static unsigned half_shift(std::size_t half) { return half % 2 == 0 ? 0 : 32; }
  static void set_half(Word* words, std::size_t half, std::uint32_t value) {
    const std::uint64_t kept =
        words[half / 2].load(relaxed) & ~(std::uint64_t{UINT32_MAX} << half_shift(half));
    words[half / 2].store(kept | (std::uint64_t{value} << half_shift(half)), release);
  }

  template <std::size_t Extent>
  void put(KeyWords<Extent> key, Knowledge known, std::uint32_t effort) {
    if (buckets_ == nullptr) {
      forgotten_.fetch_add(1, relaxed);
      return;
    }
    Word* const words = bucket(key);
    std::uint64_t before = words[0].load(relaxed) & ~std::uint64_t{1};
    for (Backoff backoff; !words[0].compare_exchange_weak(before, before + 1, acquire);) {
      before &= ~std::uint64_t{1};
      backoff.wait();
    }
    std::size_t slot = slot_of(words, key);
    if (slot < slots) {
      known.merge(Knowledge::from_bits(entry_at(words, slot) & knowledge_mask));
      effort = std::max(effort, entry_at(words, slot) >> Knowledge::bit_count);
    } else {
      slot = cheapest_slot(words);
      for (std::size_t i = 0; i < key.size(); ++i)
        words[header + (i * slots) + slot].store(key[i], release);
    }
    set_half(words, slot + 1, (effort << Knowledge::bit_count) | known.bits());
    set_half(words, 0, static_cast<std::uint32_t>(before) + 2);
  }

  std::size_t cheapest_slot(const Word* words);

  struct Free {
    void operator()(void* block) const { std::free(block); }  // NOLINT(*-no-malloc): see `grow`.
  };

  std::string name_;
  std::size_t width_;
  Budget& budget_;
  Reservation memory_;
  std::unique_ptr<void, Free> block_;
  Word* buckets_ = nullptr;
  unsigned shift_ = 64;
  std::uint64_t tolerated_ = 0;
  alignas(64) std::atomic<std::uint64_t> forgotten_ = 0;
};

}  // namespace grundy
