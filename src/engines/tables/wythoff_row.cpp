#include "engines/tables/wythoff_row.hpp"

#include <algorithm>

#include "engines/tables/repeats.hpp"

namespace grundy {

// G(i, n) lies between n - 2i and n + i (Blass and Fraenkel), which bounds the places.
WythoffRowEngine::WythoffRowEngine(std::size_t row, Budget& budget)
    : row_(row), origin_((2 * row) + 2), budget_(budget), memory_(budget, table_task) {
  const std::size_t places = origin_ + (2 * row) + 4;
  memory_.resize(2 * (row + 1) * places * (1 + sizeof(std::size_t)));
  column_.resize(places);
  state_.lacking.assign(row + 1, {origin_});
  state_.diagonals.assign(row + 1, column_);
  saved_ = state_;
}

std::size_t WythoffRowEngine::step() {
  std::ranges::fill(column_, 0);
  std::size_t place = 0;
  for (std::size_t i = 0; i <= row_; ++i) {
    std::vector<std::size_t>& lacking = state_.lacking[i];
    std::vector<std::uint8_t>& diagonal = state_.diagonals[i];
    std::size_t index = 0;
    for (;; ++index) {
      place = lacking[index];
      if (index + 1 == lacking.size()) lacking.push_back(place + 1);
      if (column_[place] == 0 && diagonal[place + i] == 0) break;
    }
    column_[place] = diagonal[place + i] = 1;
    lacking.erase(lacking.begin() + static_cast<std::ptrdiff_t>(index));
    for (std::size_t& other : lacking) --other;
  }
  // Each diagonal goes down a row, and a new one starts in row 0.
  std::ranges::rotate(state_.diagonals, state_.diagonals.end() - 1);
  std::ranges::fill(state_.diagonals[0], 0);
  return place;
}

// One state is kept, and replaced at ever longer intervals (Brent).
void WythoffRowEngine::extend(Sequence& table, std::uint64_t count) {
  constexpr std::uint64_t least_interval = 8;
  // With the room made first, no limit can come between a step and its value.
  table.admit(count + row_);
  table.reserve(count);
  while (table.stored() < count) {
    budget_.charge((row_ + 1) * (20 + (row_ / 4)));
    table.append(table.stored() + step() - origin_);
    budget_.advance(table.stored());
    if (lap_ != 0) continue;
    const std::uint64_t since = table.stored() - saved_at_;
    if (state_ == saved_) {
      lap_ = since;
    } else if (since >= least_interval + (saved_at_ / 4)) {
      saved_ = state_;
      saved_at_ = table.stored();
    }
  }
}

// This row alone may repeat sooner, and more often. A shift that holds over one whole lap is a
// period, so two laps show the least.
std::optional<Proof> WythoffRowEngine::prove(const Sequence& table, std::uint64_t count) {
  const std::uint64_t heaps = saved_at_ + (2 * lap_) + 1;
  if (lap_ == 0 || count < heaps) return std::nullopt;
  return Proof{.period = find_rising_repeat(table, heaps, lap_, budget_).value(),
               .heaps = heaps,
               .theorem = translatable("the state of the rows up to this one recurs")};
}

}  // namespace grundy
