// Values as a rule computes them. Each is one word: a number, or the address of a list or string.
//
// A list never changes once it is made. Lists come from an arena, and all that a loop's turn made
// are dropped together at its end, so a move allocates nothing from the system.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "lang/types.hpp"

namespace grundy::rules {

using Value = std::int64_t;
using Items = std::span<const Value>;
using Charge = std::function<void(std::uint64_t)>;

/// A list's address is that of its first item, and its length stands in the word before.
inline Items items_of(Value list) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr,cppcoreguidelines-pro-type-reinterpret-cast)
  const auto* const first = reinterpret_cast<const Value*>(static_cast<std::intptr_t>(list));
  return {first, static_cast<std::size_t>(first[-1])};
}
inline Value value_of(Items whole_list) {
  // NOLINTNEXTLINE(cppcoreguidelines-pro-type-reinterpret-cast)
  return reinterpret_cast<std::intptr_t>(whole_list.data());
}

/// The most items in one list, and half the most in all the lists that are in use at once.
inline constexpr std::size_t max_items = std::size_t{1} << 23;
/// Throws LimitReached if a list may not be so long.
void require_room(std::uint64_t items);

class Arena {
 public:
  /// A list for the caller to fill in.
  std::span<Value> allocate(std::size_t size) {
    if (size >= room_ - used_) next_block(size);
    Value* const header = block_ + used_;
    used_ += size + 1;
    *header = static_cast<Value>(size);
    return {header + 1, size};
  }
  Value copy(Items items);
  /// The text must be UTF-8.
  Value string(std::string_view text);
  /// Cuts the list that was made last.
  static Value shorten(std::span<Value> list, std::size_t size) {
    list.data()[-1] = static_cast<Value>(size);
    return value_of(list);
  }

  [[nodiscard]] Value mark() const { return (static_cast<Value>(open_) << 32U) | Value(used_); }
  /// Drops every list that was made since the mark.
  void release(Value mark) {
    if (const auto open = static_cast<std::size_t>(mark >> 32U); open != open_) enter(open);
    used_ = static_cast<std::uint32_t>(mark);
  }

 private:
  void next_block(std::size_t size);
  void enter(std::size_t open);

  std::vector<std::vector<Value>> blocks_;
  std::size_t open_ = 0;  // How many blocks are in use. The last of them is `block_`.
  Value* block_ = nullptr;
  std::size_t room_ = 0;
  std::size_t used_ = 0;
};

/// Negative, 0 or positive, in dictionary order. It adds the items that it read to `work`.
int compare_values(Value a, Value b, const Type& type, std::uint64_t& work);

/// The part of a list of `size` items that `[first:last]` means in Python.
inline std::pair<std::size_t, std::size_t> slice_bounds(std::size_t size, Value first, Value last) {
  const auto place = [whole = static_cast<Value>(size)](Value given) {
    return static_cast<std::size_t>(given < 0 ? std::max<Value>(0, given + whole)
                                              : std::min(given, whole));
  };
  return {place(first), std::max(place(first), place(last))};
}

}  // namespace grundy::rules
