// A large graph's arrays are visited in no order, and with ordinary pages nearly every visit misses
// the processor's cache of addresses.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "base/budget.hpp"
#include "system/system.hpp"

namespace grundy {

/// Room for `count` items, in huge pages if they are many and the system grants them.
template <class T>
void reserve_in_huge_pages(std::vector<T>& items, std::size_t count) {
  items.reserve(count);
  constexpr std::size_t page = std::size_t{2} << 20U;
  if (const std::size_t bytes = count * sizeof(T); bytes >= 2 * page) {
    char* const begin = reinterpret_cast<char*>(items.data());
    const std::size_t skipped = (page - (reinterpret_cast<std::uintptr_t>(begin) % page)) % page;
    sys::ask_for_huge_pages(begin + skipped, (bytes - skipped) / page * page);
  }
}

/// `count` equal values, in such pages.
template <class T>
std::vector<T> vector_in_huge_pages(std::size_t count, const T& value = T()) {
  std::vector<T> items;
  reserve_in_huge_pages(items, count);
  // Fresh memory is slow to touch, so a limit may come between its stretches.
  constexpr std::size_t stretch = std::size_t{1} << 20U;
  while (items.size() < count) {
    const std::size_t more = std::min(stretch, count - items.size());
    Budget::current().tick(more);
    items.insert(items.end(), more, value);
  }
  return items;
}

}  // namespace grundy
