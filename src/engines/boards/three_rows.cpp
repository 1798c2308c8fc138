// Brouwer's recurrence. The top row f(q, r) that loses over rows q and r is the least that is no
// f(a, r) with a < q, nor f(q, b) with b < r. A bite that cuts two rows makes them equal, so
// f(a, r) stands for f(a, a) where a < r. Once (p, p, r) is lost, every longer middle row can be
// bitten to it, and f stays p.
#include "engines/boards/three_rows.hpp"

#include <bit>

namespace grundy {

ThreeRows::ThreeRows(const Integer& middle, const Integer& bottom, Budget& budget)
    : memory_(budget, translatable("the table of smaller bars")) {
  constexpr std::uint64_t work_per_bar = 5;
  budget.expect(work_per_bar * (bottom + 1) * (middle - (bottom / 2)),
                translatable("the table of smaller bars"));
  // A set of top rows, as bits. At most q + r are ruled out from q on, and 0 is never free.
  const Integer set_words = ((middle + middle + bottom + 1) / 64) + 1;
  memory_.resize((middle + 2) * ((8 * set_words) + 16));
  const std::size_t words = set_words.clamped();
  const std::size_t last = middle.clamped();
  std::vector<std::uint64_t> columns((last + 1) * words);
  std::vector<std::uint64_t> levels(words);
  levels[0] = 1;
  const auto add = [](std::uint64_t* set, std::uint32_t top) {
    set[top / 64] |= std::uint64_t{1} << (top % 64);
  };
  by_middle_.resize(last + 1);
  for (std::size_t r = 0; r <= bottom; ++r) {
    budget.charge(work_per_bar * (last + 1 - r));
    std::vector<std::uint64_t> row = levels;
    std::uint32_t first = 0;
    std::uint32_t top = UINT32_MAX;
    for (std::size_t q = r; q <= last; ++q) {
      std::uint64_t* const column = &columns[q * words];
      if (top >= q) {
        // Each search starts where the one before it found its first free place.
        while (~row[first] == 0) ++first;
        std::uint32_t word = std::max(first, static_cast<std::uint32_t>(q / 64));
        const std::uint64_t shorter = word == q / 64 ? (std::uint64_t{1} << (q % 64)) - 1 : 0;
        std::uint64_t free = ~(row[word] | column[word] | shorter);
        while (free == 0) {
          ++word;
          free = ~(row[word] | column[word]);
        }
        top = (64 * word) + static_cast<std::uint32_t>(std::countr_zero(free));
      }
      add(row.data(), top);
      add(column, top);
      by_middle_[q] = top;
    }
    add(levels.data(), by_middle_[r]);
    level_.push_back(by_middle_[r]);
    by_bottom_.push_back(by_middle_[last]);
  }
}

bool ThreeRows::knows(const Integer& middle, const Integer& bottom) const {
  const bool same_middle = middle + 1 == by_middle_.size();
  const bool same_bottom = bottom + 1 == by_bottom_.size();
  return middle < by_middle_.size() && bottom < by_bottom_.size() &&
         (same_middle || same_bottom || middle == bottom);
}

bool ThreeRows::loses(const Integer& top, std::size_t middle, std::size_t bottom) const {
  if (middle == bottom) return top == level_[bottom];
  return top == (bottom + 1 == by_bottom_.size() ? by_middle_[middle] : by_bottom_[bottom]);
}

}  // namespace grundy
