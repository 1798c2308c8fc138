#include "engines/dense/lines.hpp"

#include <algorithm>
#include <bit>

#include "base/huge_pages.hpp"

namespace grundy::rules {
namespace {

using RowBits = std::span<std::uint64_t>;

// Adds the bits of `from`, each xored with those of `flip`, moved up by `shift` places.
void add_shifted(RowBits to, const std::uint64_t* from, std::size_t shift, std::uint64_t flip = 0) {
  const std::size_t words = shift / 64;
  const std::size_t bits = shift % 64;
  to[words] |= (from[0] ^ flip) << bits;
  for (std::size_t i = words + 1; i < to.size(); ++i)
    to[i] |= (from[i - words] ^ flip) << bits | (from[i - words - 1] ^ flip) >> 1 >> (63 - bits);
}

// Sets the bit at `first`, and unless `step` is 0, every so many places after it.
void set_every(RowBits row, std::size_t first, std::size_t step) {
  if (step == 1 && first < 64 * row.size()) {
    row[first / 64] |= ~std::uint64_t{0} << (first % 64);
    std::ranges::fill(row.subspan((first / 64) + 1), ~std::uint64_t{0});
    return;
  }
  for (std::size_t at = first; at < 64 * row.size(); at += step) {
    row[at / 64] |= std::uint64_t{1} << (at % 64);
    if (step == 0) return;
  }
}

// An offset or a direction, as so many rows back and so many places along the row.
struct RowShift {
  RowShift(std::vector<std::int64_t> amounts, std::span<const std::int64_t> largest)
      : leading(std::move(amounts)) {
    if (leading.empty()) return;
    places = static_cast<std::size_t>(leading.back());
    leading.pop_back();
    for (std::size_t d = 0; d < leading.size(); ++d)
      rows =
          (rows * static_cast<std::size_t>(largest[d] + 1)) + static_cast<std::size_t>(leading[d]);
  }
  [[nodiscard]] bool is_open_from(std::span<const std::int64_t> row) const {
    return std::ranges::equal(leading, row, std::less_equal{});
  }

  std::vector<std::int64_t> leading;
  std::size_t rows = 0;
  std::size_t places = 0;
};

class LineSieve {
 public:
  LineSieve(std::vector<LineMove> moves, std::span<const std::int64_t> largest, bool misere,
            Budget& budget, WinRows& wins)
      : largest_(largest),
        misere_(misere),
        budget_(budget),
        wins_(wins),
        width_(static_cast<std::size_t>(largest.back()) + 1),
        numbers_(largest.size() - 1) {
    wins = {.row_words = (width_ + 63) / 64, .words = {}, .finished = 0};
    for (LineMove& move : moves) add(std::move(move));
  }

  void run() {
    std::size_t rows = 1;
    for (const std::int64_t last : largest_.first(numbers_.size()))
      rows *= static_cast<std::size_t>(last) + 1;
    reserve_in_huge_pages(wins_.words, rows * wins_.row_words);
    for (row_ = 0; row_ < rows; ++row_) {
      budget_.report(
          {.unit = translatable("positions"), .done = wins_.finished, .total = rows * width_});
      budget_.charge((1 + lines_.size()) * (10 + wins_.row_words));
      wins_.words.resize(wins_.words.size() + wins_.row_words);
      const RowBits row = RowBits(wins_.words).last(wins_.row_words);
      mark_from_earlier_rows(row);
      mark_within(row);
      extend_lines(row);
      for (std::size_t d = numbers_.size(); d-- > 0 && ++numbers_[d] > largest_[d];)
        numbers_[d] = 0;
    }
  }

 private:
  struct Line {
    RowShift offset;
    RowShift direction;
    // For the last few rows, whether a loss lies here or further along. Empty for a single move,
    // and for a line within its row.
    std::vector<std::uint64_t> ahead = {};
    std::size_t rows_kept = 0;
  };

  void add(LineMove move) {
    const auto in_box = [this](const std::vector<std::int64_t>& amounts) {
      return std::ranges::equal(amounts, largest_, std::less_equal{});
    };
    if (!in_box(move.offset)) return;
    if (!in_box(move.direction)) move.direction.clear();
    Line line{.offset = {move.offset, largest_}, .direction = {move.direction, largest_}};
    if (line.offset.rows == 0 && line.direction.rows > 0) {
      // It starts in its own row, and then leaves it.
      add({.offset = move.offset});
      std::ranges::transform(move.offset, move.direction, move.offset.begin(), std::plus{});
      return add(std::move(move));
    }
    if (line.offset.rows > 0 && !move.direction.empty()) {
      line.rows_kept = std::max(line.offset.rows, line.direction.rows) + 1;
      memory_.add(Integer(line.rows_kept) * wins_.row_words * sizeof(std::uint64_t));
      line.ahead = vector_in_huge_pages<std::uint64_t>(line.rows_kept * wins_.row_words);
    }
    (line.offset.rows == 0 ? within_row_ : lines_).push_back(std::move(line));
  }

  RowBits ahead(Line& line, std::size_t rows_back) const {
    return RowBits(line.ahead)
        .subspan((row_ - rows_back) % line.rows_kept * wins_.row_words, wins_.row_words);
  }

  void mark_from_earlier_rows(RowBits row) {
    std::size_t first_with_a_move = width_;
    for (const Line& line : within_row_)
      first_with_a_move = std::min(first_with_a_move, line.offset.places);
    for (Line& line : lines_) {
      if (!line.offset.is_open_from(numbers_)) continue;
      first_with_a_move = std::min(first_with_a_move, line.offset.places);
      if (line.ahead.empty()) {
        add_shifted(row, row.data() - (line.offset.rows * row.size()), line.offset.places,
                    ~std::uint64_t{0});
      } else {
        add_shifted(row, ahead(line, line.offset.rows).data(), line.offset.places);
      }
    }
    for (std::size_t at = 0; misere_ && at < first_with_a_move; ++at) set_every(row, at, 0);
    set_every(row, width_, 1);
  }

  // Calls `visit` with each place that is not marked by the time that it is reached.
  template <class Visit>
  static void for_each_loss(RowBits row, Visit visit) {
    for (std::size_t word = 0; word < row.size(); ++word) {
      for (std::uint64_t lost = ~row[word]; lost != 0; lost &= (lost - 1) & ~row[word])
        visit((64 * word) + static_cast<std::size_t>(std::countr_zero(lost)));
    }
  }

  void mark_within(RowBits row) {
    if (!within_row_.empty()) {
      for_each_loss(row, [&](std::size_t place) {
        wins_.finished = (row_ * width_) + place;
        for (const Line& line : within_row_) {
          const std::size_t step = line.direction.places;
          budget_.charge(2 + (step == 0 ? 0 : step == 1 ? row.size() : width_ / step));
          set_every(row, place + line.offset.places, step);
        }
      });
    }
    wins_.finished = (row_ + 1) * width_;
  }

  void extend_lines(RowBits row) {
    for (Line& line : lines_) {
      if (line.ahead.empty()) continue;
      const RowBits bits = ahead(line, 0);
      if (line.direction.rows == 0) {
        std::ranges::fill(bits, 0);
        for_each_loss(row, [&](std::size_t place) {
          if ((bits[place / 64] >> (place % 64) & 1) == 0)
            set_every(bits, place, line.direction.places);
        });
        continue;
      }
      std::ranges::transform(row, bits.begin(), std::bit_not{});
      if (line.direction.is_open_from(numbers_))
        add_shifted(bits, ahead(line, line.direction.rows).data(), line.direction.places);
    }
  }

  std::span<const std::int64_t> largest_;
  bool misere_;
  Budget& budget_;
  Reservation memory_{budget_, translatable("the table")};
  WinRows& wins_;
  std::size_t width_;
  std::vector<Line> lines_;
  std::vector<Line> within_row_;
  std::size_t row_ = 0;
  std::vector<std::int64_t> numbers_;  // Of the row: all but the last of each position in it.
};

}  // namespace

void sieve_lines(std::vector<LineMove> moves, std::span<const std::int64_t> largest, bool misere,
                 Budget& budget, WinRows& wins) {
  LineSieve(std::move(moves), largest, misere, budget, wins).run();
}

}  // namespace grundy::rules
