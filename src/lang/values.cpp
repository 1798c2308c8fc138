#include "lang/values.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "grundy/error.hpp"

namespace grundy::rules {

void require_room(std::uint64_t items) {
  if (items > max_items)
    throw LimitReached(Limit::size, tr("a rule's lists have more than {} items", max_items));
}

Value Arena::copy(Items items) {
  const std::span<Value> list = allocate(items.size());
  std::ranges::copy(items, list.begin());
  return value_of(list);
}

Value Arena::string(std::string_view text) {
  const std::span<Value> letters = allocate(text.size());
  std::size_t count = 0;
  while (!text.empty()) {
    const Character letter = first_character(text);
    letters[count++] = letter.code;
    text.remove_prefix(letter.size);
  }
  return shorten(letters, count);
}

// Blocks never move, since lists refer to each other by address.
void Arena::next_block(std::size_t size) {
  constexpr std::size_t first_block = 128;
  require_room(size);
  std::size_t held = 0;
  for (std::size_t i = 0; i < open_; ++i) held += blocks_[i].size();
  require_room((held + size) / 2);
  if (blocks_.size() == open_ || blocks_[open_].size() <= size) {
    blocks_.resize(open_);
    blocks_.emplace_back(std::max({first_block, held / 2, size + 1}));
  }
  enter(open_ + 1);
  used_ = 0;
}

void Arena::enter(std::size_t open) {
  open_ = open;
  block_ = open == 0 ? nullptr : blocks_[open - 1].data();
  room_ = open == 0 ? 0 : blocks_[open - 1].size();
}

int compare_values(Value a, Value b, const Type& type, std::uint64_t& work) {
  if (a == b) return 0;
  if (!type.is_sequence()) return a < b ? -1 : 1;
  const Items left = items_of(a);
  const Items right = items_of(b);
  const std::size_t shared = std::min(left.size(), right.size());
  // Lists that share their rows can hold far more items than they take room.
  require_room((work += shared) / 64);
  for (std::size_t i = 0; i < shared; ++i) {
    if (left[i] == right[i]) continue;
    if (const int order = compare_values(left[i], right[i], type.item(i), work)) return order;
  }
  return left.size() == right.size() ? 0 : left.size() < right.size() ? -1 : 1;
}

}  // namespace grundy::rules
