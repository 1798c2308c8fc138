// The innermost loops. Their sources are compiled once for any processor and, on x86-64, once more
// with AVX2; `choose` picks between the two at run time.
//
// Those sources use no inline function from another header. The linker keeps one copy of such a
// function, and might keep the AVX2 one for everybody.
#pragma once

#include <cstddef>
#include <cstdint>

namespace grundy::kernels {

// NOLINTBEGIN(modernize-avoid-c-arrays): std::array would bring inline functions.

/// The sieve settles a lane of heaps at a time. A move at least as long as a step or a block is
/// applied to that many heaps at once.
inline constexpr std::uint64_t sieve_lane = 256;
inline constexpr std::uint64_t sieve_step = 4096;
inline constexpr std::uint64_t sieve_block = 65536;
/// A mask has a lane of zeros, and then two lanes with a bit for each short move.
inline constexpr std::size_t sieve_mask_bytes = 3 * sieve_lane / 8 + 32;

/// Moves of one remainder modulo 8, which need no shifting against each other. Each is given by
/// its amount over 8.
struct Amounts {
  const std::uint64_t* bytes;
  std::size_t count;
};

struct SieveMoves {
  Amounts short_moves[8];  // Up to a lane.
  Amounts middle_moves[8];
  Amounts long_moves[8];
  Amounts very_long_moves[8];
  std::uint64_t word_mask;          // The moves below 64.
  const std::uint8_t* short_masks;  // Eight masks, each shifted one bit further.
};

struct SieveBlock {
  std::uint8_t* members;  // A bit for each heap of this value: set before here, zero from here.
  std::uint64_t* open;    // A bit for each heap that has no value yet.
  std::uint16_t* values;
  std::size_t heaps;  // Whole steps, and a block at most.
  std::uint16_t value;
};

struct Kernels {
  /// Gives the value to each open heap that has no move to a member, and returns how many.
  std::size_t (*sieve)(const SieveMoves& moves, const SieveBlock& block);
  /// Sets a bit for each of `count` values, a multiple of 64, of 1 or 2 bytes that equals `value`.
  void (*mark_equal)(const std::uint8_t* values, unsigned width, std::size_t count,
                     std::uint64_t value, std::uint8_t* bits);
};

// NOLINTEND(modernize-avoid-c-arrays)

const Kernels& choose(bool vector_code);

}  // namespace grundy::kernels
