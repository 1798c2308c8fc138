#include "engines/tables/sequence.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <new>

namespace grundy {

Sequence::Sequence(const Sequence& other)
    : wide_(other.wide_), width_(other.width_), period_(other.period_), memory_(other.memory_) {
  reserve(other.stored_);
  stored_ = other.stored_;
  if (stored_ > 0) std::memcpy(data_.get(), other.data_.get(), bytes_for(stored_).clamped());
}

Sequence::Sequence(Sequence&& other, Reservation& memory)
    : data_(std::move(other.data_)),
      wide_(std::move(other.wide_)),
      stored_(std::exchange(other.stored_, 0)),
      capacity_(std::exchange(other.capacity_, 0)),
      width_(other.width_),
      period_(std::move(other.period_)),
      memory_(&memory) {
  other.memory_->resize(0);
  memory.resize(bytes_for(capacity_) + padding);
}

Integer Sequence::at(const Integer& index) const {
  const auto stored_at = [this](std::uint64_t i) { return narrow() ? get(i) : wide_[i]; };
  if (!period_ || index < stored_) return stored_at(index.clamped());
  const Integer offset = index - period_->start;
  Integer value = stored_at((period_->start + (offset % period_->period)).clamped());
  if (period_->saltus != 0) value += offset / period_->period * period_->saltus;
  return value;
}

void Sequence::reallocate(const Integer& bytes) {
  memory_->resize(bytes + padding);
  // realloc stays in the heap that the block came from. A small block may come from another
  // thread's heap, and a survey's threads would then wait on each other's locks.
  constexpr std::uint64_t most_bytes_copied = 1 << 16;
  const std::uint64_t held = bytes_for(capacity_).clamped() + padding;
  const std::uint64_t wanted = bytes.clamped() + padding;
  const bool copy = held <= most_bytes_copied;
  void* const grown = copy ? std::malloc(wanted) : std::realloc(data_.get(), wanted);
  if (grown == nullptr) throw std::bad_alloc();
  if (!copy) {
    std::ignore = data_.release();
  } else if (data_) {
    std::memcpy(grown, data_.get(), std::min(held, wanted));
  }
  data_.reset(grown);
}

void Sequence::reserve(std::uint64_t count) {
  if (count <= capacity_) return;
  reallocate(bytes_for(count));
  capacity_ = count;
}

void Sequence::put(std::uint64_t index, std::uint64_t value, unsigned width) {
  static_assert(std::endian::native == std::endian::little);
  auto* const bytes = writable<std::uint8_t>();
  switch (width) {
    case 0: {
      const unsigned shift = index % 8;
      const unsigned below = shift == 0 ? 0 : bytes[index / 8] & ((1U << shift) - 1);
      bytes[index / 8] = static_cast<std::uint8_t>(below | (value << shift));
      break;
    }
    case 1:
      bytes[index] = static_cast<std::uint8_t>(value);
      break;
    default:
      std::memcpy(bytes + (index * width), &value, width);
  }
}

void Sequence::admit(std::uint64_t largest) {
  if (outcomes()) return;
  unsigned width = width_;
  while (width < 8 && (largest >> (8 * width)) != 0) width *= 2;
  if (width == width_) return;
  reallocate(Integer(capacity_) * width);
  for (std::uint64_t i = stored_; i-- > 0;) put(i, get(i), width);
  width_ = width;
}

void Sequence::append(const Integer& value) {
  const std::optional<std::uint64_t> small = value.to_uint64();
  if (stored_ == capacity_) reserve(stored_ + (stored_ / 8) + 64);
  if (small && narrow()) {
    if (*small > UINT8_MAX) admit(*small);
    put(stored_++, *small, width_);
    return;
  }
  memory_->add(extra_bytes(value));
  memory_->grow(wide_, stored_ + 1 - wide_.size());
  while (wide_.size() < stored_) wide_.emplace_back(get(wide_.size()));
  wide_.push_back(value);
  ++stored_;
}

template <class T>
void Sequence::append_every(const T* values, std::size_t step, std::size_t count) {
  reserve(stored_ + count);
  if (outcomes()) {
    for (std::size_t done = 0; done < count; done += 64) {
      const std::size_t some = std::min<std::size_t>(64, count - done);
      std::uint64_t wins = 0;
      for (std::size_t i = 0; i < some; ++i)
        wins |= std::uint64_t{values[(done + i) * step] != 0} << i;
      append_bits(&wins, 0, some);
    }
    return;
  }
  T bits = 0;
  for (std::size_t i = 0; sizeof(T) > 1 && i < count; ++i) bits |= values[i * step];
  admit(bits);
  if (width_ == 1) {
    std::uint8_t* const to = writable<std::uint8_t>() + stored_;
    for (std::size_t i = 0; i < count; ++i) to[i] = static_cast<std::uint8_t>(values[i * step]);
  } else {
    for (std::size_t i = 0; i < count; ++i) put(stored_ + i, values[i * step], width_);
  }
  stored_ += count;
}

template void Sequence::append_every(const std::uint8_t*, std::size_t, std::size_t);
template void Sequence::append_every(const std::uint32_t*, std::size_t, std::size_t);

// Whole words are written, for which the padding has room.
void Sequence::append_bits(const std::uint64_t* words, std::uint64_t first, std::uint64_t count) {
  reserve(stored_ + count);
  for (const std::uint64_t end = first + count; first < end;) {
    const std::uint64_t used = stored_ % 8;
    const std::uint64_t taken = std::min({end - first, 64 - (first % 64), 64 - used});
    std::uint8_t* const to = writable<std::uint8_t>() + (stored_ / 8);
    const std::uint64_t bits =
        words[first / 64] >> (first % 64) & (~std::uint64_t{0} >> (64 - taken));
    const std::uint64_t word = bits << used | (used == 0 ? 0 : *to & ((1U << used) - 1));
    std::memcpy(to, &word, sizeof word);
    first += taken;
    stored_ += taken;
  }
}

namespace {

void absorb(Totals& totals, const Totals& later) {
  totals.zeros += later.zeros;
  totals.sum += later.sum;
  if (later.max_at && (!totals.max_at || later.max > totals.max)) {
    totals.max = later.max;
    totals.max_at = later.max_at;
  }
}

// Counters as narrow as the values allow, over short runs, so that the loop vectorises well.
template <class Values>
Totals run_totals(const Values& values, std::uint64_t begin, std::uint64_t end) {
  using Value = std::decay_t<decltype(values[0])>;
  using WideSum = std::conditional_t<std::is_same_v<Value, std::uint32_t>, std::uint64_t, Integer>;
  using Sum = std::conditional_t<sizeof(Value) == 1, std::uint16_t,
                                 std::conditional_t<sizeof(Value) == 2, std::uint32_t, WideSum>>;
  constexpr std::uint64_t run = 240;
  Totals totals;
  for (std::uint64_t first = begin; first < end; first += run) {
    Sum sum = 0;
    std::uint8_t zeros = 0;
    Value max = 0;
    for (std::uint64_t i = first; i < std::min(end, first + run); ++i) {
      const Value value = values[i];
      sum = static_cast<Sum>(sum + value);
      zeros = static_cast<std::uint8_t>(zeros + (value == 0 ? 1 : 0));
      max = std::max(max, value);
    }
    absorb(totals, {.zeros = zeros, .sum = sum, .max = max, .max_at = first});
  }
  return totals;
}

// Outcomes are counted a word at a time.
Totals outcome_totals(const Sequence& sequence, std::uint64_t begin, std::uint64_t end) {
  std::uint64_t wins = 0;
  std::optional<std::uint64_t> first_win;
  for (std::uint64_t i = begin; i < end;) {
    const bool whole = i % 64 == 0 && end - i >= 64;
    std::uint64_t word = whole ? 0 : sequence.get(i);
    if (whole) std::memcpy(&word, sequence.data<std::uint8_t>() + (i / 8), sizeof word);
    if (!first_win && word != 0) first_win = i + static_cast<std::uint64_t>(std::countr_zero(word));
    wins += static_cast<std::uint64_t>(std::popcount(word));
    i += whole ? 64 : 1;
  }
  return {.zeros = end - begin - wins,
          .sum = wins,
          .max = wins > 0,
          .max_at = first_win.value_or(begin)};
}

Totals stored_totals(const Sequence& sequence, std::uint64_t begin, std::uint64_t end) {
  if (sequence.outcomes() && begin < end) return outcome_totals(sequence, begin, end);
  struct Wide {
    const Sequence& sequence;
    Integer operator[](std::uint64_t i) const { return sequence.at(i); }
  };
  const auto scan = [&](auto values) { return run_totals(values, begin, end); };
  Totals totals = sequence.narrow() ? sequence.visit(scan) : scan(Wide{sequence});
  while (totals.max_at && sequence.at(*totals.max_at) != totals.max) ++*totals.max_at;
  return totals;
}

// The places `begin..end` within each of the `laps` periods from `first_lap` on. The stored period
// is lap 0, and `first_lap` is later.
Totals lap_totals(const Sequence& sequence, const Period& period, const Integer& first_lap,
                  const Integer& laps, const Integer& begin, const Integer& end) {
  if (laps == 0 || begin == end) return {};
  Totals one =
      stored_totals(sequence, (period.start + begin).clamped(), (period.start + end).clamped());
  const Integer last_lap = first_lap + laps - 1;
  const Integer lap_sum = (first_lap + last_lap) * laps / 2;
  const Integer& top_lap = period.saltus == 0 ? first_lap : last_lap;
  return {.zeros = period.saltus == 0 ? one.zeros * laps : 0,
          .sum = (one.sum * laps) + (lap_sum * period.saltus * (end - begin)),
          .max = one.max + (top_lap * period.saltus),
          .max_at = one.max_at.value_or(0) + (top_lap * period.period)};
}

}  // namespace

Totals totals(const Sequence& sequence, const Integer& begin, const Integer& end) {
  const Integer stored = sequence.stored();
  Totals result = stored_totals(sequence, begin.clamped(), std::min(end, stored).clamped());
  if (end <= stored || !sequence.period()) return result;

  const Period& period = *sequence.period();
  const Integer from = std::max(begin, stored) - period.start;
  const Integer to = end - period.start;
  const Integer first = from / period.period;
  const Integer last = to / period.period;
  const auto add = [&](const Integer& lap, const Integer& laps, const Integer& a,
                       const Integer& b) {
    absorb(result, lap_totals(sequence, period, lap, laps, a, b));
  };
  if (first == last) {
    add(first, 1, from % period.period, to % period.period);
  } else {
    add(first, 1, from % period.period, period.period);
    add(first + 1, last - first - 1, 0, period.period);
    add(last, 1, 0, to % period.period);
  }
  return result;
}

}  // namespace grundy
