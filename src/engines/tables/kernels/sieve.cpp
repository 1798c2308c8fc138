// One nimber's sieve over one block of heaps. A heap is "covered" when a move takes it to a member.
//
// Longer moves pull: the members, shifted by the move, are OR-ed into the cover of many heaps at
// once. Short moves push: each new member ORs a ready mask into the cover of the heaps just ahead.
#include "engines/tables/kernels/target.hpp"

// NOLINTBEGIN(modernize-avoid-c-arrays): std::array would bring inline functions.
namespace grundy::kernels::GRUNDY_TARGET {
namespace {

constexpr std::size_t lane_bytes = sieve_lane / 8;
constexpr std::size_t lane_vectors = lane_bytes / vector_bytes;
// A tile stays in registers while a batch of moves is applied to it. Neighbouring moves read
// neighbouring memory, so a batch keeps within the first-level cache.
constexpr std::size_t tile_vectors = 8;
constexpr std::size_t tile_bytes = tile_vectors * wide_bytes;
static_assert(sieve_step / 8 % tile_bytes == 0);
constexpr std::size_t batch = 32;
// From this many moves of one remainder, it pays to combine them first and shift once.
constexpr std::size_t least_combined = 2;

// Shifts by under a byte, given the same bits loaded from one byte earlier. The two overlap, and
// agree where they do.
template <class Vector>
Vector shifted(Vector here, Vector before, std::size_t bits) {
  return (here << bits) | (before >> (8 - bits));
}

void pull_one(const std::uint8_t* from, std::size_t bits, std::size_t bytes, std::uint8_t* cover) {
  for (std::size_t at = 0; at < bytes; at += wide_bytes) {
    const WideWords moved =
        shifted(load<WideWords>(from + at), load<WideWords>(from + at - 1), bits);
    store(cover + at, load<WideWords>(cover + at) | moved);
  }
}

void combine_batch(const std::uint8_t* members, Amounts moves, std::size_t bytes, bool first,
                   std::uint8_t* combined) {
  for (std::size_t at = 0; at < bytes; at += tile_bytes) {
    WideWords tile[tile_vectors];
#pragma GCC unroll 8
    for (std::size_t v = 0; v < tile_vectors; ++v) {
      tile[v] = first ? WideWords{} : load<WideWords>(combined + at + (v * wide_bytes));
    }
    for (std::size_t i = 0; i < moves.count; ++i) {
      const std::uint8_t* const from = members + at - moves.bytes[i];
#pragma GCC unroll 8
      for (std::size_t v = 0; v < tile_vectors; ++v)
        tile[v] |= load<WideWords>(from + (v * wide_bytes));
    }
#pragma GCC unroll 8
    for (std::size_t v = 0; v < tile_vectors; ++v) store(combined + at + (v * wide_bytes), tile[v]);
  }
}

void pull(const std::uint8_t* members, const Amounts (&by_remainder)[8], std::size_t bytes,
          std::uint8_t* cover) {
  alignas(wide_bytes) std::uint8_t scratch[wide_bytes + (sieve_block / 8)];
  std::uint8_t* const combined = scratch + wide_bytes;
  for (std::size_t remainder = 0; remainder < 8; ++remainder) {
    const Amounts moves = by_remainder[remainder];
    if (moves.count < least_combined) {
      for (std::size_t i = 0; i < moves.count; ++i)
        pull_one(members - moves.bytes[i], remainder, bytes, cover);
      continue;
    }
    std::uint8_t before = 0;
    for (std::size_t i = 0; i < moves.count; ++i) before |= *(members - moves.bytes[i] - 1);
    scratch[wide_bytes - 1] = before;
    for (std::size_t i = 0; i < moves.count; i += batch) {
      const std::size_t count = moves.count - i < batch ? moves.count - i : batch;
      combine_batch(members, {.bytes = moves.bytes + i, .count = count}, bytes, i == 0, combined);
    }
    pull_one(combined, remainder, bytes, cover);
  }
}

bool any(const std::uint64_t* words, std::size_t heaps) {
  std::uint64_t all = 0;
  for (std::size_t i = 0; i < heaps / 64; ++i) all |= words[i];
  return all != 0;
}

struct Lane {
  Words words[lane_vectors];
};

void pull_lane(const std::uint8_t* members, const Amounts (&by_remainder)[8], Lane& cover) {
#pragma GCC unroll 8
  for (std::size_t remainder = 0; remainder < 8; ++remainder) {
    const Amounts moves = by_remainder[remainder];
    if (moves.count == 0) continue;
    Lane here{};
    Lane before{};
    for (std::size_t i = 0; i < moves.count; ++i) {
      for (std::size_t v = 0; v < lane_vectors; ++v) {
        const std::uint8_t* const from = members + (v * vector_bytes) - moves.bytes[i];
        here.words[v] |= load<Words>(from);
        before.words[v] |= load<Words>(from - 1);
      }
    }
    for (std::size_t v = 0; v < lane_vectors; ++v) {
      cover.words[v] |= shifted(here.words[v], before.words[v], remainder);
    }
  }
}

// Picks the members among one lane of heaps, and returns the cover that they give the next lane.
Lane settle_lane(const SieveMoves& moves, const SieveBlock& block, std::size_t first, Lane cover,
                 std::size_t& placed) {
  constexpr std::size_t vector_words = vector_bytes / 8;
  const std::uint64_t word_mask = moves.word_mask | 1;
  const std::uint8_t* const masks = moves.short_masks;
  std::uint16_t* const values = block.values + first;
  const std::uint16_t value = block.value;
  std::size_t count = 0;
  Lane next{};
#pragma GCC unroll 4
  for (std::size_t w = 0; w < sieve_lane / 64; ++w) {
    std::uint64_t& open = block.open[(first / 64) + w];
    std::uint64_t members = 0;
    for (std::uint64_t free = open & ~cover.words[w / vector_words][w % vector_words]; free != 0;) {
      const auto bit = static_cast<std::size_t>(__builtin_ctzll(free));
      free &= ~(word_mask << bit);
      members |= std::uint64_t{1} << bit;
      values[(64 * w) + bit] = value;
      const std::uint8_t* const mask =
          masks + (bit % 8 * sieve_mask_bytes) + lane_bytes - (8 * w) - (bit / 8);
      for (std::size_t v = 0; v < lane_vectors; ++v) {
        cover.words[v] |= load<Words>(mask + (v * vector_bytes));
        next.words[v] |= load<Words>(mask + lane_bytes + (v * vector_bytes));
      }
    }
    open ^= members;
    count += static_cast<std::size_t>(__builtin_popcountll(members));
    store(block.members + (first / 8) + (8 * w), members);
  }
  placed += count;
  return next;
}

template <class T>
void mark_equal_values(const std::uint8_t* values, std::size_t count, T value, std::uint8_t* bits) {
  for (std::size_t at = 0; at < count; at += vector_bytes) {
    Bytes equal;
    if constexpr (sizeof(T) == 1) {
      equal = reinterpret_cast<Bytes>(load<Bytes>(values + at) == value);
    } else {
      std::uint8_t flags[vector_bytes];
      for (std::size_t i = 0; i < vector_bytes; ++i) {
        flags[i] = load<T>(values + ((at + i) * sizeof(T))) == value ? 0xFF : 0;
      }
      equal = load<Bytes>(flags);
    }
    const std::uint32_t found = top_bits(equal);
    __builtin_memcpy(bits + (at / 8), &found, vector_bytes / 8);
  }
}

}  // namespace

std::size_t sieve(const SieveMoves& moves, const SieveBlock& block) {
  if (!any(block.open, block.heaps)) return 0;
  alignas(wide_bytes) std::uint8_t cover[sieve_block / 8] = {};
  pull(block.members, moves.very_long_moves, block.heaps / 8, cover);
  Lane pushed{};
  pull_lane(block.members, moves.short_moves, pushed);

  std::size_t placed = 0;
  for (std::size_t step = 0; step < block.heaps; step += sieve_step) {
    if (any(block.open + (step / 64), sieve_step)) {
      pull(block.members + (step / 8), moves.long_moves, sieve_step / 8, cover + (step / 8));
    }
    for (std::size_t first = step; first < step + sieve_step; first += sieve_lane) {
      if (!any(block.open + (first / 64), sieve_lane)) {
        pushed = {};
        continue;
      }
      for (std::size_t v = 0; v < lane_vectors; ++v) {
        pushed.words[v] |= load<Words>(cover + (first / 8) + (v * vector_bytes));
      }
      pull_lane(block.members + (first / 8), moves.middle_moves, pushed);
      pushed = settle_lane(moves, block, first, pushed, placed);
    }
  }
  return placed;
}

void mark_equal(const std::uint8_t* values, unsigned width, std::size_t count, std::uint64_t value,
                std::uint8_t* bits) {
  if ((value >> (8 * width)) != 0) {
    __builtin_memset(bits, 0, count / 8);
  } else if (width == 1) {
    mark_equal_values(values, count, static_cast<std::uint8_t>(value), bits);
  } else {
    mark_equal_values(values, count, static_cast<std::uint16_t>(value), bits);
  }
}

}  // namespace grundy::kernels::GRUNDY_TARGET
// NOLINTEND(modernize-avoid-c-arrays)
