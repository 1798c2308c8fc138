#include "engines/search/knowledge_table.hpp"

#include <cstdlib>

#include "system/system.hpp"

namespace grundy {
namespace {

// With keys of one word a new table takes 8 KiB, so that a small search starts at once.
constexpr unsigned first_bucket_bits = 7;
// A small table grows fourfold, to be moved less often, and a large one twofold.
constexpr std::uint64_t most_bytes_in_a_leap = std::uint64_t{1} << 29;
// Five-way buckets have forgotten this share of their number by the time they are half full.
constexpr unsigned tolerated_share = 16;

// Every probe is a miss in the page tables unless the pages are large.
void* align_for_probing(void* block, std::size_t bytes, std::size_t alignment) {
  std::size_t space = bytes + alignment;
  std::align(alignment, bytes, block, space);
  if (alignment > 64) sys::ask_for_huge_pages(block, bytes / alignment * alignment);
  return block;
}

}  // namespace

KnowledgeTable::KnowledgeTable(std::size_t width, Budget& budget, std::string name)
    : name_(std::move(name)),
      width_(width),
      budget_(budget),
      memory_(budget, translatable("the table of positions")) {}

void KnowledgeTable::restore(std::span<const std::uint64_t> results) {
  // With a bucket for each, hardly any is forgotten.
  while (tolerated_ != UINT64_MAX && (buckets_ == nullptr || results.size() >> (64 - shift_) > 0))
    grow();
  for (; !results.empty(); results = results.subspan(width_ + 1)) {
    budget_.tick(100);
    const auto entry = static_cast<std::uint32_t>(results[width_]);
    put(results.first(width_), Knowledge::from_bits(entry & knowledge_mask),
        entry >> Knowledge::bit_count);
  }
}

std::size_t KnowledgeTable::cheapest_slot(const Word* words) {
  std::size_t cheapest = 0;
  for (std::size_t slot = 1; slot < slots; ++slot) {
    if (entry_at(words, slot) < entry_at(words, cheapest)) cheapest = slot;
  }
  if (entry_at(words, cheapest) != 0 && tolerated_ != UINT64_MAX) forgotten_.fetch_add(1, relaxed);
  return cheapest;
}

void KnowledgeTable::grow() {
  const std::size_t bucket_words = header + (slots * width_);
  const unsigned old_bits = 64 - shift_;
  const auto bytes_for = [&](unsigned bits) {
    return Integer(bucket_words * sizeof(Word)) << bits;
  };
  // A quarter more is left free, for the search's stack and for other tables.
  unsigned bits = buckets_ == nullptr ? first_bucket_bits : old_bits + 2;
  if (buckets_ != nullptr &&
      (bytes_for(bits) > most_bytes_in_a_leap || !budget_.fits(bytes_for(bits) * 5 / 4)))
    --bits;
  if (buckets_ == nullptr)
    budget_.expect_memory(bytes_for(bits), translatable("the table of positions"));

  constexpr std::size_t large_page = std::size_t{2} << 20;
  const auto bytes = static_cast<std::size_t>(bytes_for(bits).clamped());
  const std::size_t alignment = bytes >= large_page ? large_page : 64;
  // Zeroed pages come from the system untouched, where `new` would write to them all.
  std::unique_ptr<void, Free> block(buckets_ == nullptr || budget_.fits(bytes_for(bits) * 5 / 4)
                                        ? std::calloc(bytes + alignment, 1)  // NOLINT(*-no-malloc)
                                        : nullptr);
  if (!block) {
    if (buckets_ == nullptr) throw std::bad_alloc();
    tolerated_ = UINT64_MAX;
    return;
  }
  auto* const fresh = static_cast<Word*>(align_for_probing(block.get(), bytes, alignment));
  // A bucket's entries go to buckets that no other's do, so none is lost. A limit met on the way
  // leaves the old table as it was.
  std::vector<std::uint64_t> key(width_);
  const Word* old = buckets_;
  for (std::size_t left = old == nullptr ? 0 : std::size_t{1} << old_bits; left-- > 0;
       old += bucket_words) {
    budget_.tick(10 * bucket_words);
    for (std::size_t slot = 0; slot < slots; ++slot) {
      const std::uint32_t entry = entry_at(old, slot);
      if (entry == 0) continue;
      for (std::size_t i = 0; i < width_; ++i)
        key[i] = old[header + (i * slots) + slot].load(relaxed);
      const std::uint64_t hash = hash_words(KeyWords<std::dynamic_extent>(key));
      Word* const words = fresh + ((hash >> (64 - bits)) * bucket_words);
      for (std::size_t i = 0; i < width_; ++i)
        words[header + (i * slots) + slot].store(key[i], relaxed);
      set_half(words, slot + 1, entry);
    }
  }
  memory_.hold(bytes);
  block_.swap(block);
  buckets_ = fresh;
  shift_ = 64 - bits;
  tolerated_ = (std::uint64_t{1} << bits) / tolerated_share;
  forgotten_ = 0;
}

}  // namespace grundy
