// Sparse-space work across many heaps at once, on one-hot planes. Taking the same piece from every
// heap of a tile is one load; the xor with its nimber is a choice of plane and a shuffle of bits.
#include "engines/tables/kernels/target.hpp"

// NOLINTBEGIN(modernize-avoid-c-arrays): std::array would bring inline functions.
namespace grundy::kernels::GRUNDY_TARGET {
namespace {

constexpr std::size_t step_vectors = step_heaps / vector_bytes;
// As many as stay in registers.
constexpr std::size_t run_vectors = 8;

// Moves each bit b of each byte to b ^ low.
class BitShuffle {
 public:
#ifdef GRUNDY_HAS_LOOK_UP
  explicit BitShuffle(std::uint32_t low) : low_(table(low)), high_(table(low ^ 4U)) {}

  Words operator()(Words bits) const {
    const auto moved = [](Bytes table, Words nibbles) {
      return reinterpret_cast<Words>(
          look_up(table, reinterpret_cast<Bytes>(nibbles & 0x0F0F0F0F0F0F0F0F)));
    };
    return moved(low_, bits) | moved(high_, bits >> 4);
  }

 private:
  struct Tables {
    std::uint8_t moved[8][16]{};
    constexpr Tables() {
      for (unsigned i = 0; i < 8 * 16 * 4; ++i) {
        const unsigned low = i / 64;
        const unsigned nibble = i / 4 % 16;
        moved[low][nibble] |=
            static_cast<std::uint8_t>(((nibble >> (i % 4)) & 1U) << ((i % 4) ^ low));
      }
    }
  };
  static Bytes table(std::uint32_t low) {
    static constexpr Tables tables;
    return small_table(tables.moved[low]);
  }

  Bytes low_;
  Bytes high_;
#else
  explicit BitShuffle(std::uint32_t low) : low_(low) {}

  Words operator()(Words bits) const {
    const auto swap = [&](unsigned by, std::uint64_t mask) {
      if ((low_ & by) != 0) bits = ((bits & mask) << by) | ((bits >> by) & mask);
    };
    swap(1, 0x5555555555555555);
    swap(2, 0x3333333333333333);
    swap(4, 0x0F0F0F0F0F0F0F0F);
    return bits;
  }

 private:
  std::uint32_t low_;
#endif
};

// ORs one plane's share of a group's options into `to`, for `vectors` vectors of heaps.
template <std::size_t vectors>
[[gnu::always_inline]] inline void add_group(const std::uint8_t* plane, const Offsets& group,
                                             std::uint8_t* to) {
  Words any[vectors] = {};
  for (std::uint32_t i = 0; i < group.count; ++i) {
    const std::uint8_t* const from = plane - group.backs[i];
#pragma GCC unroll 8
    for (std::size_t v = 0; v < vectors; ++v) any[v] |= load<Words>(from + (v * vector_bytes));
  }
  const BitShuffle shuffle(group.index % 8);
#pragma GCC unroll 8
  for (std::size_t v = 0; v < vectors; ++v)
    store(to + (v * vector_bytes), load<Words>(to + (v * vector_bytes)) | shuffle(any[v]));
}

// A plane at a time, so that its recent past stays in the first-level cache.
template <std::size_t vectors>
void gather_run(Planes planes, Groups options, std::uint8_t* cover) {
  for (std::size_t source = 0; source < planes.count; ++source) {
    for (std::size_t i = 0; i < options.count; ++i) {
      const std::size_t target = source ^ (options.groups[i].index / 8);
      if (target >= planes.count) continue;
      add_group<vectors>(planes.at + (source * planes.stride), options.groups[i],
                         cover + (target * tile_heaps));
    }
  }
}

// The same for a single step, where a group is too little work to be worth a loop of its own: it
// is applied to several planes at once instead.
template <std::size_t together>
void gather_planes(Planes planes, std::size_t first, Groups options, std::uint8_t* cover) {
  for (std::size_t i = 0; i < options.count; ++i) {
    const Offsets group = options.groups[i];
    const BitShuffle shuffle(group.index % 8);
    for (std::size_t at = 0; at < step_heaps; at += vector_bytes) {
      Words any[together] = {};
      for (std::uint32_t j = 0; j < group.count; ++j) {
        const std::uint8_t* const from = planes.at + (first * planes.stride) + at - group.backs[j];
#pragma GCC unroll 8
        for (std::size_t p = 0; p < together; ++p)
          any[p] |= load<Words>(from + (p * planes.stride));
      }
#pragma GCC unroll 8
      for (std::size_t p = 0; p < together; ++p) {
        const std::size_t target = (first + p) ^ (group.index / 8);
        if (target >= planes.count) continue;
        std::uint8_t* const to = cover + (target * tile_heaps) + at;
        store(to, load<Words>(to) | shuffle(any[p]));
      }
    }
  }
}

void gather_step(Planes planes, Groups options, std::uint8_t* cover) {
  std::size_t first = 0;
  for (; first + 8 <= planes.count; first += 8) gather_planes<8>(planes, first, options, cover);
  if (first + 4 <= planes.count) {
    gather_planes<4>(planes, first, options, cover);
    first += 4;
  }
  if (first + 2 <= planes.count) {
    gather_planes<2>(planes, first, options, cover);
    first += 2;
  }
  if (first < planes.count) gather_planes<1>(planes, first, options, cover);
}

// Eight planes of a step become a word for each heap.
void transpose(const std::uint8_t* cover, std::uint64_t* words) {
  using Row = std::uint8_t __attribute__((vector_size(16)));
  for (std::size_t at = 0; at < step_heaps; at += sizeof(Row)) {
    Row rows[8];
    for (std::size_t p = 0; p < 8; ++p) rows[p] = load<Row>(cover + (p * tile_heaps) + at);
#pragma GCC unroll 3
    for (int round = 0; round < 3; ++round) {
      Row mixed[8];
      for (std::size_t p = 0; p < 4; ++p) {
        mixed[2 * p] = GRUNDY_SHUFFLE(rows[p], rows[p + 4], 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5,
                                      21, 6, 22, 7, 23);
        mixed[(2 * p) + 1] = GRUNDY_SHUFFLE(rows[p], rows[p + 4], 8, 24, 9, 25, 10, 26, 11, 27, 12,
                                            28, 13, 29, 14, 30, 15, 31);
      }
      for (std::size_t p = 0; p < 8; ++p) rows[p] = mixed[p];
    }
    for (std::size_t p = 0; p < 8; ++p) store(words + at + (2 * p), rows[p]);
  }
}

struct OneHot {
  std::uint64_t bit[128]{};  // Nothing from 64 on, where a rare heap's options land.
  constexpr OneHot() {
    for (unsigned i = 0; i < 64; ++i) bit[i] = std::uint64_t{1} << i;
  }
};
constexpr OneHot one_hot;

// The least index that neither the cover nor a near option gives the heap. Its words lie a step
// apart.
template <bool one_word>
[[gnu::always_inline]] inline std::size_t least_free(const Settling& tile,
                                                     const std::uint16_t* index,
                                                     const std::uint64_t* words) {
  if constexpr (one_word) {
    std::uint64_t seen = *words;
#pragma GCC unroll 4
    for (std::size_t i = 0; i < tile.near_count; ++i)
      seen |= one_hot.bit[*(index - tile.near[i].back) ^ tile.near[i].index];
    return seen == UINT64_MAX ? 64 : static_cast<std::size_t>(__builtin_ctzll(~seen));
  } else {
    for (std::uint32_t first = 0; first < 8 * tile.planes.count; first += 64, words += step_heaps) {
      std::uint64_t seen = *words;
      if (seen == UINT64_MAX) continue;
      for (std::size_t i = 0; i < tile.near_count; ++i) {
        const std::uint32_t bit = *(index - tile.near[i].back) ^ tile.near[i].index ^ first;
        seen |= std::uint64_t{bit < 64} << (bit % 64);
      }
      if (seen != UINT64_MAX) return first + static_cast<std::size_t>(__builtin_ctzll(~seen));
    }
    return 8 * tile.planes.count;
  }
}

template <bool one_word, class T>
std::size_t settle_tile(const Settling tile) {
  std::uint64_t words[(one_word ? 1 : most_planes / 8) * step_heaps];
  T* const table = reinterpret_cast<T*>(tile.table.values);
  const Planes planes = tile.planes;
  for (std::size_t first = 0; first < tile.heaps; first += step_heaps) {
    gather_step({.at = planes.at + first, .stride = planes.stride, .count = planes.count},
                tile.middle, tile.cover + first);
    for (std::size_t p = 0; p < planes.count; p += 8)
      transpose(tile.cover + (p * tile_heaps) + first, words + (p / 8 * step_heaps));
    // The planes are written afterwards, since a store whose address awaits one heap's nimber
    // would hold up the next heap's loads.
    std::uint8_t plane_of[step_heaps] = {};
    std::uint8_t bit_of[step_heaps] = {};
    const std::size_t count = tile.heaps - first < step_heaps ? tile.heaps - first : step_heaps;
    std::size_t done = 0;
    for (; done < count; ++done) {
      const std::size_t index =
          least_free<one_word>(tile, tile.indices + first + done, words + done);
      if (index >= 8 * planes.count) break;
      tile.indices[first + done] = static_cast<std::uint16_t>(index);
      table[first + done] = static_cast<T>(tile.values[done % 2][index]);
      plane_of[done] = static_cast<std::uint8_t>(index / 8);
      bit_of[done] = static_cast<std::uint8_t>(1U << (index % 8));
    }
    for (std::size_t at = 0; at < step_heaps; at += vector_bytes) {
      const auto plane = load<Bytes>(plane_of + at);
      const auto bit = load<Bytes>(bit_of + at);
      for (std::size_t p = 0; p < planes.count; ++p) {
        store(planes.at + (p * planes.stride) + first + at,
              reinterpret_cast<Bytes>(plane == static_cast<std::uint8_t>(p)) & bit);
      }
    }
    if (done < count) return first + done;
  }
  return tile.heaps;
}

// `found` starts with every value that a heap does not need. Returns how many heaps still lack one.
template <std::size_t vectors>
std::size_t witness_plane(Planes planes, Groups witnesses, std::size_t target,
                          std::uint8_t* found) {
  // One more round costs as much as scanning for this many.
  constexpr std::size_t few = vectors * vector_bytes / 24;
  for (std::size_t next = 0;;) {
    std::size_t lacking = vectors * vector_bytes;
    for (std::size_t v = 0; v < vectors; ++v) {
      const Bytes complete =
          reinterpret_cast<Bytes>(load<Bytes>(found + (v * vector_bytes)) == 0xFF);
      lacking -= static_cast<std::size_t>(__builtin_popcount(top_bits(complete)));
    }
    if (lacking <= few || next >= witnesses.count) return lacking;
    for (const std::size_t end = next + 8; next < end; ++next) {
      const Offsets& group = witnesses.groups[next];
      add_group<vectors>(planes.at + ((target ^ (group.index / 8)) * planes.stride), group, found);
    }
  }
}

template <std::size_t vectors>
std::uint32_t* witness_run(const Witnessing& tile, std::size_t first, std::uint32_t* open) {
  constexpr std::size_t heaps = vectors * vector_bytes;
  // A heap needs whole planes, and then the low bits of one more.
  std::uint8_t whole[heaps] = {};
  std::uint8_t rest[heaps];
  __builtin_memset(rest, 0xFF, heaps);
  for (std::size_t i = 0; i < heaps && first + i < tile.heaps; ++i) {
    const unsigned below = tile.rare_below[i % 2][tile.indices[first + i]];
    whole[i] = static_cast<std::uint8_t>(below / 8);
    rest[i] = static_cast<std::uint8_t>(0xFFU << (below % 8));
  }
  const Planes planes{
      .at = tile.planes.at + first, .stride = tile.planes.stride, .count = tile.planes.count};
  for (std::size_t target = 0; target < tile.rare_planes; ++target) {
    alignas(vector_bytes) std::uint8_t found[heaps];
    const auto plane = static_cast<std::uint8_t>(target);
    for (std::size_t at = 0; at < heaps; at += vector_bytes) {
      const auto needed = load<Bytes>(whole + at);
      store(found + at, reinterpret_cast<Bytes>(needed < plane) |
                            (reinterpret_cast<Bytes>(needed == plane) & load<Bytes>(rest + at)));
    }
    if (witness_plane<vectors>(planes, tile.witnesses[target], target, found) == 0) continue;
    for (std::size_t at = 0; at < heaps; at += 8) {
      for (std::uint64_t bits = ~load<std::uint64_t>(found + at); bits != 0; bits &= bits - 1) {
        const auto bit = static_cast<std::size_t>(__builtin_ctzll(bits));
        *open++ = static_cast<std::uint32_t>(((first + at + (bit / 8)) << 16U) + (8 * target) +
                                             (bit % 8));
      }
    }
  }
  return open;
}

}  // namespace

void gather(Planes planes, Groups options, std::size_t heaps, std::uint8_t* cover) {
  if (heaps <= step_heaps) return gather_step(planes, options, cover);
  for (std::size_t at = 0; at < tile_heaps; at += run_vectors * vector_bytes) {
    gather_run<run_vectors>({.at = planes.at + at, .stride = planes.stride, .count = planes.count},
                            options, cover + at);
  }
}

std::size_t settle(const Settling& tile) {
  if (tile.no_index == 64 && tile.table.width == 1) return settle_tile<true, std::uint8_t>(tile);
  return tile.table.width == 1 ? settle_tile<false, std::uint8_t>(tile)
                               : settle_tile<false, std::uint16_t>(tile);
}

std::size_t witness(const Witnessing& tile, std::uint32_t* open) {
  std::uint32_t* end = open;
  if (tile.heaps <= step_heaps)
    return static_cast<std::size_t>(witness_run<step_vectors>(tile, 0, end) - open);
  for (std::size_t at = 0; at < tile.heaps; at += run_vectors * vector_bytes)
    end = witness_run<run_vectors>(tile, at, end);
  return static_cast<std::size_t>(end - open);
}

}  // namespace grundy::kernels::GRUNDY_TARGET
// NOLINTEND(modernize-avoid-c-arrays)
