// Remembers one number for each part that a search has met, in as little memory as it can.
//
// A part is packed into bits: its game, the width of its largest number, and then every number in
// that width. Most fit one word, so an entry takes 12 bytes, and finding it takes one cache miss.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "base/budget.hpp"
#include "base/prefetch.hpp"
#include "solve/solver.hpp"

namespace grundy {

class PartMemo {
 public:
  using Word = std::uint64_t;
  /// A packed part. Its length is a power of two.
  using Packed = std::span<const Word>;

  explicit PartMemo(Workspace& workspace);

  /// Packs the part's canonical form. The result lasts until the next call.
  Packed pack(Part part);
  /// The part's key is put in `key`.
  Part load(Packed packed, std::vector<Integer>& key) const;
  Solver& solver(const Game& game) { return *games_[slot(game)].solver; }

  /// 0 if the part has no entry.
  [[nodiscard]] std::uint32_t find(Packed packed) const {
    const std::uint64_t hash = hash_of(packed);
    const Shard* const shard = shard_of(packed, hash);
    return shard == nullptr ? 0 : shard->cells[shard->place(packed, hash)];
  }
  void prefetch(Packed packed) const {
    const std::uint64_t hash = hash_of(packed);
    if (const Shard* const shard = shard_of(packed, hash))
      fetch_early(&shard->cells[shard->home(packed, hash)]);
  }
  /// The value must not be 0. Changing an entry never throws.
  void set(Packed packed, std::uint32_t value);
  [[nodiscard]] std::size_t size() const { return size_; }

 private:
  // A table is cut into shards that grow one at a time, so that growing needs little spare memory.
  static constexpr std::size_t shard_count = 64;

  // Open addressing. Each entry is its value, and then the halves of its words.
  struct Shard {
    std::vector<std::uint32_t> cells;
    std::size_t room = 0;
    std::size_t used = 0;

    [[nodiscard]] std::size_t home(Packed packed, std::uint64_t hash) const {
      return static_cast<std::size_t>((hash >> 32U) * room >> 32U) * (1 + (2 * packed.size()));
    }
    /// Of the entry, or of the empty one where it would go.
    [[nodiscard]] std::size_t place(Packed packed, std::uint64_t hash) const {
      std::size_t at = home(packed, hash);
      while (cells[at] != 0 && !holds(at, packed)) {
        at += 1 + (2 * packed.size());
        if (at == cells.size()) at = 0;
      }
      return at;
    }
    [[nodiscard]] bool holds(std::size_t at, Packed packed) const {
      for (std::size_t i = 0; i < packed.size(); ++i) {
        if (word(at, i) != packed[i]) return false;
      }
      return true;
    }
    [[nodiscard]] Word word(std::size_t at, std::size_t i) const {
      return cells[at + 1 + (2 * i)] | Word{cells[at + 2 + (2 * i)]} << 32U;
    }
    void put(Packed packed, std::uint64_t hash, std::uint32_t value);
  };

  struct Known {
    const Game* game;
    Solver* solver;
    bool has_letters;
  };

  static std::uint64_t hash_of(Packed packed) {
    std::uint64_t hash = 0;
    for (const Word word : packed) {
      hash = (hash ^ word) * 0x9E3779B97F4A7C15U;
      hash = (hash ^ hash >> 32U) * 0xD6E8FEB86659FD93U;
    }
    return hash;
  }
  static std::size_t shard_index(Packed packed, std::uint64_t hash) {
    return (static_cast<std::size_t>(std::countr_zero(packed.size())) * shard_count) +
           ((hash >> 26U) % shard_count);
  }
  [[nodiscard]] const Shard* shard_of(Packed packed, std::uint64_t hash) const {
    const std::size_t index = shard_index(packed, hash);
    return index < shards_.size() && shards_[index].room > 0 ? &shards_[index] : nullptr;
  }
  std::size_t slot(const Game& game) {
    return last_slot_ < games_.size() && games_[last_slot_].game == &game ? last_slot_
                                                                          : find_slot(game);
  }
  std::size_t find_slot(const Game& game);
  void grow(Shard& shard, std::size_t words);

  Workspace& workspace_;
  Reservation memory_;
  std::vector<Shard> shards_;  // `shard_count` for each length of a packed part.
  std::size_t size_ = 0;
  std::vector<Known> games_;
  std::size_t last_slot_ = 0;
  // A string has few letters, but with large codes. So in a game with strings, the numbers below
  // 128 are renumbered in the order that they are met.
  std::array<std::uint8_t, 128> short_codes_{};  // One more than the code, or 0.
  std::vector<std::uint8_t> letters_;
  std::vector<Integer> spare_;
  std::vector<Word> items_;
  std::vector<Word> words_;
};

}  // namespace grundy
