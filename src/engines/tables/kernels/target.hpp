// What the kernels' sources share within one target, named by GRUNDY_TARGET.
#pragma once

#include <cstddef>
#include <cstdint>

#if defined(GRUNDY_EMULATE_AVX512)
#define SIMDE_ENABLE_NATIVE_ALIASES
#include <simde/x86/avx512.h>
#elif defined(__SSE2__)
#include <immintrin.h>
#elif defined(__aarch64__)
#include <arm_neon.h>
#elif defined(__wasm_simd128__)
#include <wasm_simd128.h>
#endif

#if defined(__AVX512BW__) || defined(GRUNDY_EMULATE_AVX512)
#define GRUNDY_HAS_WORD_LOOK_UP
#endif
#if defined(__AVX2__) || defined(__aarch64__) || defined(__wasm_simd128__)
#define GRUNDY_HAS_LOOK_UP
#endif

// Picks lanes of two vectors. GCC has had Clang's name for it only since version 12.
#if __has_builtin(__builtin_shufflevector)
#define GRUNDY_SHUFFLE(a, b, ...) __builtin_shufflevector(a, b, __VA_ARGS__)
#else
#define GRUNDY_SHUFFLE(a, b, ...) __builtin_shuffle(a, b, decltype((a) | (b)){__VA_ARGS__})
#endif

#include "engines/tables/kernels/kernels.hpp"

namespace grundy::kernels::GRUNDY_TARGET {

#ifdef __AVX2__
inline constexpr std::size_t vector_bytes = 32;
#else
inline constexpr std::size_t vector_bytes = 16;
#endif

// The compiler maps these to whatever the target has: AVX2, SSE2, NEON, WebAssembly's SIMD or plain
// words.
using Words = std::uint64_t __attribute__((vector_size(vector_bytes)));
using Bytes = std::uint8_t __attribute__((vector_size(vector_bytes)));

// Only the sieve gains from the widest vectors. The planes wait for the second-level cache.
#ifdef GRUNDY_HAS_WORD_LOOK_UP
inline constexpr std::size_t wide_bytes = 64;
#else
inline constexpr std::size_t wide_bytes = vector_bytes;
#endif
using WideWords = std::uint64_t __attribute__((vector_size(wide_bytes)));

template <class T>
inline T load(const void* from) {
  T value;
  __builtin_memcpy(&value, from, sizeof value);
  return value;
}

template <class T>
inline void store(void* to, T value) {
  __builtin_memcpy(to, &value, sizeof value);
}

/// The top bit of each byte.
inline std::uint32_t top_bits(Bytes bytes) {
#if defined(__AVX2__)
  return static_cast<std::uint32_t>(_mm256_movemask_epi8(reinterpret_cast<__m256i>(bytes)));
#elif defined(__SSE2__)
  return static_cast<std::uint32_t>(_mm_movemask_epi8(reinterpret_cast<__m128i>(bytes)));
#elif defined(__wasm_simd128__)
  return static_cast<std::uint32_t>(wasm_i8x16_bitmask(reinterpret_cast<v128_t>(bytes)));
#else
  // The product gathers the eight bits in its top byte.
  const Words words = reinterpret_cast<Words>(bytes) & 0x8080808080808080;
  return static_cast<std::uint32_t>(((words[0] * 0x0002040810204081) >> 56) |
                                    ((words[1] * 0x0002040810204081) >> 56 << 8));
#endif
}

#ifdef GRUNDY_HAS_LOOK_UP
/// Sixteen bytes, ready for `look_up`.
inline Bytes small_table(const void* from) {
#ifdef __AVX2__
  return reinterpret_cast<Bytes>(_mm256_broadcastsi128_si256(load<__m128i>(from)));
#else
  return load<Bytes>(from);
#endif
}

/// Each byte is an index below 16. Except on x86, any other gives 0.
inline Bytes look_up(Bytes table, Bytes indices) {
#if defined(__AVX2__)
  return reinterpret_cast<Bytes>(
      _mm256_shuffle_epi8(reinterpret_cast<__m256i>(table), reinterpret_cast<__m256i>(indices)));
#elif defined(__aarch64__)
  return reinterpret_cast<Bytes>(
      vqtbl1q_u8(reinterpret_cast<uint8x16_t>(table), reinterpret_cast<uint8x16_t>(indices)));
#else
  return reinterpret_cast<Bytes>(
      wasm_i8x16_swizzle(reinterpret_cast<v128_t>(table), reinterpret_cast<v128_t>(indices)));
#endif
}
#endif

std::size_t sieve(const SieveMoves& moves, const SieveBlock& block);
void mark_equal(const std::uint8_t* values, unsigned width, std::size_t count, std::uint64_t value,
                std::uint8_t* bits);
void mark_splits(Nimbers table, std::uint64_t total, std::uint64_t first, std::uint64_t last,
                 std::uint8_t* seen);
void sift(Nimbers table, std::uint64_t total, std::uint64_t first, std::uint64_t last,
          std::uint32_t low, std::uint32_t high, std::uint8_t* seen);
void mark_listed(Nimbers table, std::uint64_t total, const std::uint64_t* heaps, std::size_t count,
                 std::uint8_t* seen);
std::uint64_t find_split(Nimbers table, std::uint64_t total, std::uint64_t first,
                         std::uint64_t last, std::uint32_t value);
void gather(Planes planes, Groups options, std::size_t heaps, std::uint8_t* cover);
std::size_t settle(const Settling& tile);
std::size_t witness(const Witnessing& tile, std::uint32_t* open);
extern const ColumnKernels<std::int32_t> narrow_columns;
extern const ColumnKernels<std::int64_t> wide_columns;
bool thin(const std::int32_t* mask, const std::int32_t* truths, bool wanted, std::int32_t* out,
          std::size_t count);
Indexed index_moves(const Indexing& moves);
void gather_bits(const std::uint8_t* table, const std::int32_t* indices, std::uint32_t* sets,
                 std::size_t count);
std::uint32_t run_bits(const std::uint8_t* rising, const std::uint8_t* falling, std::size_t count);

}  // namespace grundy::kernels::GRUNDY_TARGET
