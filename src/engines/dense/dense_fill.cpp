// The moves of a batch are listed together, but their values may lie within the batch. So the mex
// goes position by position. While nimbers are below 32 the table holds bytes, and the options'
// values are the bits of a word. After that they are stamps in an array.
#include "engines/dense/dense_fill.hpp"

#include <array>
#include <bit>

#include "base/huge_pages.hpp"
#include "engines/dense/move_lister.hpp"
#include "engines/dense/sliding_ranges.hpp"

namespace grundy::rules {
namespace {

// A list of this many numbers stays in the processor's second cache.
constexpr std::size_t usual_batch_numbers = std::size_t{1} << 17;
// Not a power of two, or a lane's numbers would all compete for one place in the cache.
constexpr std::size_t longest_batch = 496;
constexpr std::uint32_t values_in_a_word = 32;
constexpr std::size_t stamps_at_once = 16;

// Who wins is known at the first option that is a loss.
template <bool stops_at_a_loss>
struct SeenBits {
  std::uint64_t bits;

  void see(std::uint32_t value) { bits |= std::uint64_t{1} << value; }
  [[nodiscard]] bool done() const { return stops_at_a_loss && (bits & 1) != 0; }
};

struct SeenStamps {
  std::uint32_t* stamps;
  std::uint32_t now;

  void see(std::uint32_t value) const { stamps[value] = now; }
  [[nodiscard]] static bool done() { return false; }
  [[nodiscard]] std::uint32_t mex() const {
    const std::uint32_t* at = stamps;
    for (;; at += stamps_at_once) {
      std::uint32_t differs = 0;
      for (std::size_t i = 0; i < stamps_at_once; ++i) differs |= at[i] ^ now;
      if (differs != 0) break;
    }
    while (*at == now) ++at;
    return static_cast<std::uint32_t>(at - stamps);
  }
};

// Loads go before stores, which on some machines would hold them up.
template <class Seen, class Value>
[[gnu::always_inline]] inline void see_each(Seen& out, std::ptrdiff_t count, Value value) {
  constexpr std::ptrdiff_t unrolled = 8;
  Seen seen = out;
  std::ptrdiff_t i = 0;
  for (; i + unrolled <= count && !seen.done(); i += unrolled) {
    std::array<std::uint32_t, unrolled> values;
#pragma GCC unroll 8
    for (std::ptrdiff_t j = 0; j < unrolled; ++j)
      values[static_cast<std::size_t>(j)] = value(i + j);
#pragma GCC unroll 8
    for (const std::uint32_t each : values) seen.see(each);
  }
  for (; i < count && !seen.done(); ++i) seen.see(value(i));
  out = seen;
}

class Filler {
 public:
  Filler(const std::deque<DenseRule>& rules, const Box& box, Values values, bool slide,
         Budget& budget, DenseCells& table)
      : box_(box),
        values_(values),
        may_slide_(slide),
        budget_(budget),
        table_(table),
        lister_(rules, box, budget) {}

  void fill() {
    reserve_in_huge_pages(table_.narrow, room());
    // With nothing left, the player to move has won in misere play.
    table_.narrow.assign({0, values_ == Values::misere_outcomes});
    bytes_ = table_.narrow.data() + 1;
    admit(1);
    std::size_t batch = 1;
    while (next_ <= box_.cells) {
      const std::size_t count = std::min(batch, static_cast<std::size_t>(box_.cells - next_ + 1));
      budget_.report({.unit = translatable("positions"),
                      .done = static_cast<std::uint64_t>(next_ - 1),
                      .total = static_cast<std::uint64_t>(box_.cells)});
      if (cells_ == nullptr && bound_ > values_in_a_word) widen();
      if (!lister_.list(next_, count, bytes_)) {
        batch = (count + 3) / 4;
        continue;
      }
      resize(table_.size() + count);
      settle();
      const std::size_t listed = moves_.store.size();
      batch = std::clamp<std::size_t>(usual_batch_numbers * count / (listed + 1), 1,
                                      std::min(2 * count, longest_batch));
    }
  }

  /// Drops the cells of a batch that was not finished.
  void trim() { resize(static_cast<std::size_t>(next_) - 1); }

 private:
  using Range = SlidingRanges::Range;

  [[nodiscard]] std::size_t room() const {
    return static_cast<std::size_t>(box_.cells) + DenseCells::before_the_box;
  }
  void resize(std::size_t cells) {
    const std::size_t size = cells + DenseCells::before_the_box;
    cells_ == nullptr ? table_.narrow.resize(size) : table_.wide.resize(size);
  }
  void widen() {
    reserve_in_huge_pages(table_.wide, room());
    table_.wide.assign(table_.narrow.begin(), table_.narrow.end());
    table_.narrow = std::vector<std::uint8_t>();
    bytes_ = nullptr;
    cells_ = table_.wide.data() + 1;
  }

  void settle() {
    budget_.charge(moves_.store.size() + (2 * moves_.lanes));
    const std::int32_t first = next_;
    const bool slides = may_slide_ && sliding_pays();
    const bool plain = moves_.splits.empty() && moves_.runs.empty() && moves_.sweeps.empty();
    for (std::size_t lane = 0; lane < moves_.lanes;
         lane = static_cast<std::size_t>(next_ - first)) {
      if (cells_ == nullptr && (slides || bound_ > values_in_a_word)) widen();
      if (cells_ != nullptr) {
        settle_by_stamps(lane, slides);
      } else if (values_ != Values::nimbers) {
        plain ? settle_by_bits<true, true>(lane) : settle_by_bits<true, false>(lane);
      } else {
        plain ? settle_by_bits<false, true>(lane) : settle_by_bits<false, false>(lane);
      }
    }
  }

  // Goes on from a lane until the batch ends, or a nimber reaches the bound.
  template <bool outcomes, bool plain>
  [[gnu::noinline]] void settle_by_bits(std::size_t lane) {
    std::uint8_t* const cells = bytes_;
    // A move that does not exist gets a value above any mex.
    cells[-1] = 63;
    const std::uint32_t bound = bound_;
    const std::uint32_t* const known = moves_.known.data();
    const std::int32_t* const store = moves_.store.data();
    const std::span<const std::size_t> singles = moves_.singles;
    const std::uint32_t when_stuck = cells[0];
    std::uint32_t value = 0;
    std::int32_t next = next_;
    for (const std::size_t lanes = moves_.lanes; lane < lanes && value < bound; ++lane) {
      SeenBits<outcomes> seen{known[lane]};
      for (const std::size_t column : singles) seen.see(cells[store[column + lane]]);
      if constexpr (!plain) {
        next_ = next;
        see_the_rest(seen, cells, lane, /*slides=*/false);
      }
      if constexpr (outcomes) {
        value = (seen.bits & 3) == 0 ? when_stuck : seen.bits & 1;
      } else {
        value = static_cast<std::uint32_t>(std::countr_zero(~seen.bits));
      }
      cells[next++] = static_cast<std::uint8_t>(value);
    }
    next_ = next;
    if (value >= bound) admit(value);
  }

  void settle_by_stamps(std::size_t lane, bool slides) {
    cells_[-1] = bound_ + 1;
    SeenStamps seen{.stamps = stamps_.data(), .now = static_cast<std::uint32_t>(next_)};
    for (std::uint32_t known = moves_.known[lane]; known != 0; known &= known - 1)
      seen.see(static_cast<std::uint32_t>(std::countr_zero(known)));
    see_each(seen, std::ssize(moves_.singles),
             [cells = cells_, store = moves_.store.data() + lane, singles = moves_.singles.data()](
                 std::ptrdiff_t i) { return cells[store[singles[i]]]; });
    see_the_rest(seen, cells_, lane, slides);
    const auto absent_from = [&](std::uint32_t value) {
      for (value = ranges_.next_absent(value); stamps_[value] == seen.now;)
        value = ranges_.next_absent(value + 1);
      return value;
    };
    std::uint32_t value = slides ? absent_from(0) : seen.mex();
    if (values_ != Values::nimbers) {
      const bool stuck = value == 0 && (slides ? absent_from(1) == 1 : stamps_[1] != seen.now);
      value = stuck ? cells_[0] : std::min(value, 1U);
    }
    cells_[next_++] = value;
    if (value >= bound_) admit(value);
  }

  template <class Seen, class Cell>
  void see_the_rest(Seen& seen, const Cell* cells, std::size_t lane, bool slides) {
    const std::size_t lanes = moves_.lanes;
    const std::int32_t* const store = moves_.store.data() + lane;
    for (const BatchMoves::Split& split : moves_.splits) {
      std::uint32_t value = 0;
      for (std::size_t p = 0; p < split.parts; ++p)
        value ^= cells[store[split.columns + (p * lanes)]];
      seen.see(value);
    }
    for (std::size_t r = 0; r < moves_.runs.size() && !seen.done(); ++r) {
      const BatchMoves::Run& run = moves_.runs[r];
      if (slides && is_range(run)) {
        const Range to = range_of(run, lane);
        budget_.charge(2 * static_cast<std::uint64_t>(SlidingRanges::distance(held_[r], to)));
        ranges_.slide(held_[r], to, cells_);
      } else if (store[run.columns] > 0) {
        see_run(seen, cells, run, store + run.columns);
      }
    }
    for (const BatchMoves::Sweep& sweep : moves_.sweeps) {
      if (seen.done()) return;
      lister_.sweep(
          sweep, lane, [&seen, cells](std::span<std::int32_t* const> parts, std::size_t count) {
            const auto length = static_cast<std::ptrdiff_t>(count);
            if (parts.size() == 1) {
              see_each(seen, length,
                       [cells, part = parts[0]](std::ptrdiff_t i) { return cells[part[i]]; });
            } else {
              see_each(seen, length, [=](std::ptrdiff_t i) {
                std::uint32_t value = std::uint32_t{cells[parts[0][i]]} ^ cells[parts[1][i]];
                for (const std::int32_t* const part : parts.subspan(2)) value ^= cells[part[i]];
                return value;
              });
            }
            return !seen.done();
          });
    }
  }

  // `columns` is at the run's length for one lane.
  template <class Seen, class Cell>
  void see_run(Seen& seen, const Cell* cells, const BatchMoves::Run& run,
               const std::int32_t* columns) {
    const std::ptrdiff_t count = columns[0];
    budget_.charge(static_cast<std::uint64_t>(count));
    const std::size_t lanes = moves_.lanes;
    const std::int32_t* const strides = &moves_.store[run.strides];
    const Cell* const a = cells + columns[lanes];
    const Cell* const b = cells + columns[run.parts * lanes];
    const std::ptrdiff_t a_step = strides[0];
    const std::ptrdiff_t b_step = strides[run.parts - 1];
    if constexpr (std::is_same_v<Seen, SeenBits<false>>) {
      if (a_step == 1 && (run.parts == 1 || (run.parts == 2 && b_step == -1))) {
        seen.bits |=
            kernels_.run_bits(a, run.parts == 1 ? nullptr : b, static_cast<std::size_t>(count));
        return;
      }
    }
    if (run.parts == 1)
      return see_each(seen, count, [=](std::ptrdiff_t i) { return a[i * a_step]; });
    if (run.parts == 2)
      return see_each(seen, count, [=](std::ptrdiff_t i) {
        return std::uint32_t{a[i * a_step]} ^ b[i * b_step];
      });
    see_each(seen, count, [&](std::ptrdiff_t i) {
      std::uint32_t value = 0;
      for (std::size_t p = 0; p < run.parts; ++p)
        value ^= cells[columns[(1 + p) * lanes] + (i * strides[p])];
      return value;
    });
  }

  [[nodiscard]] bool is_range(const BatchMoves::Run& run) const {
    return run.parts == 1 && moves_.store[run.strides] == 1;
  }
  [[nodiscard]] Range range_of(const BatchMoves::Run& run, std::size_t lane) const {
    const std::int32_t begin = moves_.store[run.columns + moves_.lanes + lane];
    return {.begin = begin, .end = begin + moves_.store[run.columns + lane]};
  }

  // Ranges that jump about are better read afresh. If they are to slide, those of the last batch
  // that no run takes over are emptied.
  bool sliding_pays() {
    constexpr std::int64_t cost_of_a_slid_cell = 8;
    held_.resize(std::max(held_.size(), moves_.runs.size()));
    std::int64_t saved = 0;
    for (const BatchMoves::Run& run : moves_.runs) {
      Range last = range_of(run, 0);
      for (std::size_t lane = 1; is_range(run) && lane < moves_.lanes; ++lane) {
        const Range range = range_of(run, lane);
        saved += range.end - range.begin -
                 (cost_of_a_slid_cell * SlidingRanges::distance(std::exchange(last, range), range));
      }
    }
    for (std::size_t r = 0; saved > 0 && r < held_.size(); ++r) {
      if (r >= moves_.runs.size() || !is_range(moves_.runs[r])) ranges_.slide(held_[r], {}, cells_);
    }
    return saved > 0;
  }

  void admit(std::uint32_t value) {
    bound_ = std::bit_ceil(value + 1);
    memory_.resize(Integer(bound_) * (may_slide_ ? 13 : 4));
    stamps_.resize(std::size_t{bound_} + stamps_at_once);
    if (may_slide_) ranges_.admit(bound_);
  }

  const Box& box_;
  Values values_;
  bool may_slide_;
  Budget& budget_;
  Reservation memory_{budget_, translatable("the table")};
  const kernels::Kernels& kernels_ = kernels::choose(budget_.settings().vector_code);
  DenseCells& table_;
  // The values by index. One of the two is null.
  std::uint8_t* bytes_ = nullptr;
  std::uint32_t* cells_ = nullptr;
  std::int32_t next_ = 1;
  MoveLister lister_;
  const BatchMoves& moves_ = lister_.moves();
  std::uint32_t bound_ = 0;  // A power of two above every value, and so above any xor of them.
  std::vector<std::uint32_t> stamps_;  // For each value, the last index that had it as an option.
  SlidingRanges ranges_;
  std::vector<Range> held_;  // By run.
};

}  // namespace

void fill_dense(const std::deque<DenseRule>& rules, const Box& box, Values values, bool slide,
                Budget& budget, DenseCells& table) {
  Filler filler(rules, box, values, slide, budget, table);
  try {
    filler.fill();
  } catch (...) {
    filler.trim();
    throw;
  }
}

}  // namespace grundy::rules
