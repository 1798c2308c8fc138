#pragma once

namespace grundy {

/// Starts to bring the address into the cache. Use this and not the builtin: GCC takes a function
/// that only prefetches for one with no effect, and silently drops the calls of it.
inline void fetch_early(const void* address) {
  __builtin_prefetch(address);
  asm volatile("");  // NOLINT(hicpp-no-assembler)
}

}  // namespace grundy
