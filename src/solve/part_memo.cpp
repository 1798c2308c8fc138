#include "solve/part_memo.hpp"

#include <algorithm>
#include <bit>

#include "solve/key_table.hpp"
#include "solve/workspace.hpp"

namespace grundy {
namespace {

// The first bits give the width. Then come a 1 for the first game, or else a 0 and 16 bits for the
// game's slot; the numbers; and a 1 that marks the end.
constexpr unsigned width_bits = 6;
constexpr unsigned slot_bits = 16;
// This width says that the numbers are too large or negative, and follow as `pack_key`'s bytes.
constexpr unsigned in_bytes = 63;

}  // namespace

PartMemo::PartMemo(Workspace& workspace)
    : workspace_(workspace), memory_(workspace.budget(), translatable("the table of positions")) {}

std::size_t PartMemo::find_slot(const Game& game) {
  workspace_.budget().charge(games_.size());
  const auto found =
      static_cast<std::size_t>(std::ranges::find(games_, &game, &Known::game) - games_.begin());
  if (found == games_.size()) {
    if (found >> slot_bits != 0)
      throw LimitReached(Limit::size, tr("the search moves through too many games"));
    games_.push_back(
        {.game = &game,
         .solver = &workspace_.solver(game),
         .has_letters = std::ranges::count(traits_of(game).fields, Field::string) > 0});
  }
  return last_slot_ = found;
}

PartMemo::Packed PartMemo::pack(Part part) {
  // Search holds a few copies of the key that it is at, which matters only for a huge one.
  constexpr std::size_t longest_uncounted = 1 << 16;
  if (part.key.size() > longest_uncounted)
    workspace_.budget().expect_memory(4 * part.key.size_bytes(), translatable("the search"));
  const std::size_t index = slot(*part.game);
  const Key key = part.game->canonical(part.key, spare_);
  if (items_.size() < key.size()) items_.resize(key.size());
  std::span<Word> items(items_.data(), key.size());
  Word all = 1;
  const bool has_letters = games_[index].has_letters;
  for (std::size_t i = 0; i < key.size(); ++i) {
    Word item = key[i].to_uint64().value_or(UINT64_MAX);
    if (has_letters && item < short_codes_.size()) {
      if (short_codes_[item] == 0) {
        letters_.push_back(static_cast<std::uint8_t>(item));
        short_codes_[item] = static_cast<std::uint8_t>(letters_.size());
      }
      item = short_codes_[item] - 1U;
    }
    all |= items[i] = item;
  }
  const unsigned stated = std::min(static_cast<unsigned>(std::bit_width(all)), in_bytes);
  if (stated == in_bytes) {
    std::string bytes;
    pack_key(key, bytes);
    items_.resize(std::max(items_.size(), bytes.size()));
    items = {items_.data(), bytes.size()};
    std::ranges::transform(bytes, items.begin(), [](unsigned char byte) { return byte; });
  }
  const unsigned width = stated == in_bytes ? 8 : stated;
  unsigned at = width_bits + 1 + (index == 0 ? 0 : slot_bits);
  const std::size_t length = std::bit_ceil(((at + (width * items.size())) / 64) + 1);
  if (words_.size() < length) words_.resize(length);
  Word* out = words_.data();
  Word word = stated | (index == 0 ? 1 : 2 * index) << width_bits;
  for (const Word item : items) {
    word |= item << at;
    if ((at += width) < 64) continue;
    at -= 64;
    *out++ = std::exchange(word, item >> (width - at));
  }
  *out++ = word | Word{1} << at;
  while (out != words_.data() + length) *out++ = 0;
  return {words_.data(), length};
}

Part PartMemo::load(Packed packed, std::vector<Integer>& key) const {
  while (packed.back() == 0) packed = packed.first(packed.size() - 1);
  const std::size_t end =
      (64 * packed.size()) - 1 - static_cast<std::size_t>(std::countl_zero(packed.back()));
  std::size_t at = 0;
  const auto read = [&](unsigned width) {
    Word bits = packed[at / 64] >> (at % 64);
    if ((at % 64) + width > 64) bits |= packed[(at / 64) + 1] << (64 - (at % 64));
    at += width;
    return bits & ((Word{1} << width) - 1);
  };
  const auto width = static_cast<unsigned>(read(width_bits));
  const Known& known = games_[static_cast<std::size_t>(read(1) == 1 ? 0 : read(slot_bits))];
  if (width == in_bytes) {
    std::string bytes;
    while (at < end) bytes += static_cast<char>(read(8));
    unpack_key(bytes, key);
  } else {
    key.resize((end - at) / width);
    for (Integer& number : key) {
      const Word item = read(width);
      number = known.has_letters && item < short_codes_.size() ? letters_[item] : item;
    }
  }
  return {.game = known.game, .key = key};
}

void PartMemo::Shard::put(Packed packed, std::uint64_t hash, std::uint32_t value) {
  std::size_t at = place(packed, hash);
  cells[at] = value;
  for (const Word word : packed) {
    cells[++at] = static_cast<std::uint32_t>(word);
    cells[++at] = static_cast<std::uint32_t>(word >> 32U);
  }
}

void PartMemo::set(Packed packed, std::uint32_t value) {
  const std::uint64_t hash = hash_of(packed);
  const std::size_t index = shard_index(packed, hash);
  if (index >= shards_.size()) shards_.resize(index + 1);
  Shard& shard = shards_[index];
  if (shard.room > 0) {
    if (std::uint32_t& entry = shard.cells[shard.place(packed, hash)]; entry != 0) {
      entry = value;
      return;
    }
  }
  // Past three quarters full, the runs of entries grow long.
  if (4 * (shard.used + 1) > 3 * shard.room) grow(shard, packed.size());
  shard.put(packed, hash, value);
  ++shard.used;
  ++size_;
}

void PartMemo::grow(Shard& shard, std::size_t words) {
  const std::size_t stride = 1 + (2 * words);
  const std::size_t room = shard.room + (shard.room / 2) + 4;
  if (room > UINT32_MAX) throw LimitReached(Limit::size, tr("there are over 2^31 positions"));
  workspace_.budget().tick(4 * room * stride);
  memory_.add(Integer(room - shard.room) * stride * sizeof(std::uint32_t));
  Shard larger{
      .cells = std::vector<std::uint32_t>(room * stride), .room = room, .used = shard.used};
  std::vector<Word> packed(words);
  for (std::size_t at = 0; at < shard.cells.size(); at += stride) {
    if (shard.cells[at] == 0) continue;
    for (std::size_t i = 0; i < words; ++i) packed[i] = shard.word(at, i);
    larger.put(packed, hash_of(packed), shard.cells[at]);
  }
  shard = std::move(larger);
}

}  // namespace grundy
