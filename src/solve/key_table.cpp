#include "solve/key_table.hpp"

#include <algorithm>

#include "base/flat_hash.hpp"
#include "base/text.hpp"
#include "solve/workspace.hpp"

namespace grundy {
namespace {

void pack(std::uint64_t value, std::string& bytes) {
  for (; value >= 0x80; value >>= 7U) bytes += static_cast<char>(value | 0x80U);
  bytes += static_cast<char>(value);
}

std::uint64_t unpack(std::string_view& bytes) {
  std::uint64_t value = 0;
  for (unsigned shift = 0;; shift += 7) {
    const auto byte = static_cast<unsigned char>(bytes[0]);
    bytes.remove_prefix(1);
    value |= std::uint64_t{byte & 0x7FU} << shift;
    if (byte < 0x80) return value;
  }
}

}  // namespace

// An even code is twice a plain number. An odd one holds the sign and the count of words to follow.
void pack_key(Key key, std::string& bytes) {
  for (const Integer& number : key) {
    if (const auto small = number.to_uint64(); small && *small <= INT64_MAX) {
      pack(*small * 2, bytes);
      continue;
    }
    const std::size_t words = (number.bit_length() + 63) / 64;
    pack((std::uint64_t{words} * 4) + (number < 0 ? 3 : 1), bytes);
    for (std::size_t i = 0; i < words; ++i) pack(number.word(i), bytes);
  }
}

void unpack_key(std::string_view bytes, std::vector<Integer>& key) {
  key.clear();
  while (!bytes.empty()) {
    const std::uint64_t code = unpack(bytes);
    if (code % 2 == 0) {
      key.emplace_back(code / 2);
      continue;
    }
    std::vector<std::uint64_t> words(static_cast<std::size_t>(code / 4));
    for (std::uint64_t& word : words) word = unpack(bytes);
    key.push_back(Integer::from_words(words) * (code % 4 == 3 ? -1 : 1));
  }
}

// Entries carry their hash, so that growing the set never has to visit the keys.
struct KeyTable::Index {
  struct Entry {
    std::uint32_t id;
    std::uint32_t hash;
  };
  struct Probe {
    std::string_view key;
    std::uint32_t hash;
  };
  struct Hash {
    using is_transparent = void;
    std::size_t operator()(const auto& item) const { return item.hash; }
  };
  struct Equal {
    using is_transparent = void;
    const KeyTable* table;
    bool operator()(const Entry& a, const Entry& b) const { return a.id == b.id; }
    bool operator()(const Probe& a, const Entry& b) const {
      return a.hash == b.hash && a.key == (*table)[b.id];
    }
  };

  explicit Index(const KeyTable* table) : set(0, Hash{}, Equal{table}) {}
  FlatSet<Entry, Hash, Equal> set;
  std::size_t room = 0;
};

KeyTable::KeyTable(Budget& budget)
    : memory_(budget, translatable("the table of positions")),
      index_(std::make_unique<Index>(this)) {}

KeyTable::~KeyTable() = default;

std::uint32_t KeyTable::intern(std::string_view key) {
  const auto hash = static_cast<std::uint32_t>(std::hash<std::string_view>{}(key));
  auto& set = index_->set;
  if (const auto found = set.find(Index::Probe{.key = key, .hash = hash}); found != set.end()) {
    return found->id;
  }
  if (size() == max_size) throw LimitReached(Limit::size, tr("there are over 2^31 positions"));
  // Everything that can fail comes before the first change.
  if (size() == index_->room) {
    // A flat table has groups of 15 places, and grows when seven eighths are full.
    const std::size_t room = std::max<std::size_t>(13, 2 * index_->room);
    memory_.add(Integer(room - index_->room) * (sizeof(Index::Entry) + hash_overhead));
    set.reserve(room);
    index_->room = room;
  }
  memory_.grow(bytes_, key.size());
  memory_.grow(ends_);
  const auto id = static_cast<std::uint32_t>(size());
  set.insert({.id = id, .hash = hash});
  bytes_.insert(bytes_.end(), key.begin(), key.end());
  ends_.push_back(bytes_.size());
  return id;
}

PartTable::PartTable(Workspace& workspace) : workspace_(workspace), keys_(workspace.budget()) {}

std::size_t PartTable::slot(const Game& game) {
  if (last_slot_ < solvers_.size() && &solvers_[last_slot_]->game() == &game) return last_slot_;
  workspace_.budget().charge(solvers_.size());
  const auto found = std::ranges::find_if(
      solvers_, [&](const Solver* solver) { return &solver->game() == &game; });
  last_slot_ = static_cast<std::size_t>(found - solvers_.begin());
  if (found == solvers_.end()) solvers_.push_back(&workspace_.solver(game));
  return last_slot_;
}

std::uint32_t PartTable::intern(Part part) {
  // Search holds a few copies of the key that it is at, which matters only for a huge one.
  constexpr std::size_t longest_uncounted = 1 << 16;
  if (part.key.size() > longest_uncounted)
    workspace_.budget().expect_memory(4 * part.key.size_bytes(), translatable("the search"));
  const std::size_t index = slot(*part.game);
  bytes_.clear();
  pack(index, bytes_);
  pack_key(part.game->canonical(part.key, spare_), bytes_);
  return keys_.intern(bytes_);
}

Part PartTable::load(std::uint32_t id, std::vector<Integer>& key) const {
  std::string_view bytes = keys_[id];
  const Game& game = solvers_[static_cast<std::size_t>(unpack(bytes))]->game();
  unpack_key(bytes, key);
  return {.game = &game, .key = key};
}

Error cycle_error(const std::vector<std::string>& cycle, std::size_t length) {
  return Error(tr("play need not end, as there is a cycle of {}: {}{} -> {}",
                  counted(length, "{} move", "{} moves"), join(cycle, " -> "),
                  length > cycle.size() ? " -> ..." : "", cycle[0]));
}

}  // namespace grundy
