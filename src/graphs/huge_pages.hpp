// A large graph's arrays are visited in no order, and with ordinary pages nearly every visit misses
// the processor's cache of addresses.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace grundy {

/// `count` default values, in huge pages if they are many and the system grants them.
template <class T>
std::vector<T> vector_in_huge_pages(std::size_t count) {
  std::vector<T> items;
  items.reserve(count);
#ifdef MADV_HUGEPAGE
  constexpr std::size_t page = std::size_t{2} << 20U;
  if (const std::size_t bytes = count * sizeof(T); bytes >= 2 * page) {
    char* const begin = reinterpret_cast<char*>(items.data());
    const std::size_t skipped = (page - (reinterpret_cast<std::uintptr_t>(begin) % page)) % page;
    madvise(begin + skipped, (bytes - skipped) / page * page, MADV_HUGEPAGE);  // Only advice.
  }
#endif
  items.resize(count);
  return items;
}

}  // namespace grundy
