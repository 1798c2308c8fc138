#include "engines/tables/repeats.hpp"

#include <algorithm>

namespace grundy {
namespace {

// Odd, so that no value ever shifts out of the hash; and a shift and an add, so that it is quick.
constexpr std::uint64_t multiplier = 257;
// Any length is right, since the window grows as needed. This one makes chance matches few.
constexpr std::uint64_t first_window = 32;
constexpr std::uint64_t shifts_between_charges = 1 << 16;

struct Repeat {
  std::uint64_t shift;
  std::uint64_t start;
};

// A rolling hash of a short window at the end proposes shifts, and the values themselves decide.
// Each near miss at least doubles the window, so all the misses together cost one pass.
template <class Values>
class RepeatFinder {
 public:
  RepeatFinder(Values values, std::uint64_t count, Budget* budget)
      : values_(values), count_(count), budget_(budget) {}

  std::optional<Repeat> find(std::uint64_t length, std::uint64_t max_shift) const {
    std::uint64_t window = std::min(length, first_window);
    for (std::uint64_t shift = 1; shift <= max_shift; ++shift) {
      std::uint64_t matched = 0;
      shift = scan(window, shift, max_shift, matched);
      if (shift > max_shift) break;
      if (matched >= length) return Repeat{.shift = shift, .start = count_ - shift - matched};
      window = std::min(length, 2 * matched);
    }
    return std::nullopt;
  }

 private:
  // The first shift from `shift` on at which the whole window matches.
  std::uint64_t scan(std::uint64_t window, std::uint64_t shift, std::uint64_t max_shift,
                     std::uint64_t& matched) const {
    std::uint64_t wanted = 0;
    std::uint64_t hash = 0;
    std::uint64_t oldest_weight = 1;
    for (std::uint64_t i = 1; i <= window; ++i) {
      wanted = (wanted * multiplier) + values_[count_ - i];
      hash = (hash * multiplier) + values_[count_ - shift - i];
      oldest_weight *= multiplier;
    }
    for (;; ++shift) {
      if (hash == wanted) {
        matched = match(shift);
        if (matched >= window) return shift;
      }
      if (shift == max_shift) return shift + 1;
      if (shift % shifts_between_charges == 0) charge(shifts_between_charges);
      const std::uint64_t leaving = count_ - shift - 1;
      hash = (hash * multiplier) + (values_[leaving - window] - (oldest_weight * values_[leaving]));
    }
  }

  // How many values at the end equal those `shift` before them.
  [[nodiscard]] std::uint64_t match(std::uint64_t shift) const {
    std::uint64_t at = count_;
    while (at > shift && values_[at - 1] == values_[at - 1 - shift]) --at;
    charge(count_ - at);
    return count_ - at;
  }

  void charge(std::uint64_t work) const {
    if (budget_ != nullptr) budget_->charge(work);
  }

  Values values_;
  std::uint64_t count_;
  Budget* budget_;
};

// A sequence has a period with a saltus just when its differences have that period.
template <class Values>
struct Differences {
  Values values;
  std::uint64_t operator[](std::uint64_t i) const {
    return std::uint64_t{values[i + 1]} - values[i];
  }
};

// Who wins, with the period carried past the stored values.
struct Outcomes {
  const Sequence& sequence;
  std::uint64_t operator[](std::uint64_t i) const {
    return (i < sequence.stored() ? sequence.get(i) : sequence.at(i).clamped()) == 0 ? 0 : 1;
  }
};

}  // namespace

Period won_after_last_loss(const Sequence& sequence, std::uint64_t end) {
  while (end > 0 && sequence.get(end - 1) != 0) --end;
  return {.period = 1, .start = end, .saltus = 0};
}

Period least_period_of_outcomes(const Sequence& sequence, const Period& period) {
  if (sequence.outcomes()) return period;
  if (period.saltus != 0)
    return won_after_last_loss(sequence, (period.start + period.period).clamped());
  const std::uint64_t lap = period.period.clamped();
  const std::uint64_t count = period.start.clamped() + (2 * lap);
  const Repeat repeat = RepeatFinder(Outcomes{sequence}, count, nullptr).find(lap, lap).value();
  return {.period = repeat.shift, .start = repeat.start, .saltus = 0};
}

std::optional<Period> find_repeat(const Sequence& sequence, std::uint64_t count,
                                  std::uint64_t length, Budget& budget) {
  if (length == 0 || length >= count) return std::nullopt;
  const std::optional<Repeat> repeat = sequence.visit([&](auto values) {
    return RepeatFinder(values, count, &budget).find(length, count - length);
  });
  if (!repeat) return std::nullopt;
  return Period{.period = repeat->shift, .start = repeat->start, .saltus = 0};
}

std::optional<Period> find_rising_repeat(const Sequence& sequence, std::uint64_t count,
                                         std::uint64_t length, Budget& budget) {
  if (length == 0 || length + 1 >= count) return std::nullopt;
  const std::optional<Repeat> repeat = sequence.visit([&](auto values) {
    return RepeatFinder(Differences<decltype(values)>{values}, count - 1, &budget)
        .find(length, count - 1 - length);
  });
  if (!repeat) return std::nullopt;
  return Period{.period = repeat->shift,
                .start = repeat->start,
                .saltus = sequence.at(repeat->start + repeat->shift) - sequence.at(repeat->start)};
}

std::optional<Period> observe_period(const Sequence& sequence, std::uint64_t count, bool outcomes) {
  constexpr std::uint64_t least_count = 12;
  // This also runs once the time is up, so it must be brief.
  static constexpr std::uint64_t longest_period = std::uint64_t{1} << 26;
  if (count < least_count || !sequence.narrow()) return std::nullopt;
  const auto find = [count](auto values) {
    return RepeatFinder(Differences<decltype(values)>{values}, count - 1, nullptr)
        .find(count / 2, std::min(count / 6, longest_period));
  };
  const std::optional<Repeat> repeat = outcomes ? find(Outcomes{sequence}) : sequence.visit(find);
  if (!repeat) return std::nullopt;
  const Integer saltus =
      outcomes ? 0 : sequence.at(repeat->start + repeat->shift) - sequence.at(repeat->start);
  if (saltus < 0) return std::nullopt;
  return Period{.period = repeat->shift, .start = repeat->start, .saltus = saltus};
}

}  // namespace grundy
