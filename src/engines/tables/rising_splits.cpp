#include "engines/tables/rising_splits.hpp"

#include <algorithm>
#include <bitset>
#include <vector>

namespace grundy {
namespace {

// What a class allows its piece's high part to be.
struct HighPart {
  Integer least;
  bool fixed;       // A heap before the period is a class of its own.
  bool same_class;  // As the next piece. This one is then no larger, so that no split comes twice.
};

// Lists three high parts with a given sum and xor, from the top digit down. It remembers the states
// that led nowhere, so the time between two answers is linear in the digits.
class HighParts {
 public:
  HighParts(const std::array<HighPart, 3>& parts, const Integer& sum, const Integer& value)
      : parts_(parts), sum_(sum), value_(value) {}

  template <class Found>
  bool list(Budget& budget, Found found) {
    const std::size_t digits = sum_.bit_length();
    Reservation memory(budget, table_task);
    memory.resize((digits + 1) * (sizeof(Frame) + sizeof(States)));
    std::vector<States> dead(digits + 1);
    State first;
    for (unsigned i = 0; i < 3; ++i) first.tied |= parts_[i].same_class ? 1U << i : 0;
    path_.push_back({.state = first});
    while (!path_.empty()) {
      budget.charge(30);
      const std::size_t left = digits + 1 - path_.size();
      Frame& frame = path_.back();
      if (left > 0 && frame.tried < 8) {
        const std::optional<State> next = after(frame.state, left - 1, frame.tried++);
        if (next && !dead[left - 1][next->index()]) path_.push_back({.state = *next});
        continue;
      }
      const bool answer = left == 0 && frame.state.owed == 0;
      if (answer && !found(numbers())) return false;
      const bool fruitful = answer || frame.fruitful;
      dead[left][frame.state.index()] = !fruitful;
      path_.pop_back();
      if (fruitful && !path_.empty()) path_.back().fruitful = true;
    }
    return true;
  }

 private:
  struct State {
    unsigned owed = 0;      // The carry, up to 2, that the lower digits must send up.
    unsigned at_least = 7;  // The parts that equal their least value so far.
    unsigned tied = 0;      // The parts that equal the next one of their class so far.
    [[nodiscard]] unsigned index() const { return (owed * 32) + (at_least * 4) + tied; }
  };
  using States = std::bitset<96>;
  struct Frame {
    State state;
    unsigned tried = 0;
    bool fruitful = false;
  };

  // A choice has the first part's digit on top, so the smaller pieces come first.
  static unsigned digit_of(unsigned choice, unsigned part) { return (choice >> (2 - part)) & 1U; }

  [[nodiscard]] std::optional<State> after(State state, std::size_t place, unsigned choice) const {
    const unsigned ones = digit_of(choice, 0) + digit_of(choice, 1) + digit_of(choice, 2);
    const unsigned due = (2 * state.owed) + (sum_.bit(place) ? 1 : 0);
    if ((ones % 2 == 1) != value_.bit(place) || due < ones || due - ones > 2) return std::nullopt;
    state.owed = due - ones;
    for (unsigned i = 0; i < 3; ++i) {
      const unsigned own = 1U << i;
      const unsigned digit = digit_of(choice, i);
      if ((state.at_least & own) != 0 && (digit == 1) != parts_[i].least.bit(place)) {
        if (digit == 0 || parts_[i].fixed) return std::nullopt;
        state.at_least ^= own;
      }
      if (i < 2 && (state.tied & own) != 0 && digit != digit_of(choice, i + 1)) {
        if (digit == 1) return std::nullopt;
        state.tied ^= own;
      }
    }
    return state;
  }

  [[nodiscard]] SplitHeaps numbers() const {
    const std::size_t digits = path_.size() - 1;
    SplitHeaps numbers;
    for (unsigned i = 0; i < 3; ++i) {
      std::vector<std::uint64_t> words((digits / 64) + 1);
      for (std::size_t place = 0; place < digits; ++place) {
        const std::uint64_t digit = digit_of(path_[digits - 1 - place].tried - 1, i);
        words[place / 64] |= digit << (place % 64);
      }
      numbers[i] = Integer::from_words(words);
    }
    return numbers;
  }

  const std::array<HighPart, 3>& parts_;
  const Integer& sum_;
  const Integer& value_;
  std::vector<Frame> path_;
};

}  // namespace

// A class is named by its least heap. The last piece obeys the law, as the total is large, so its
// class follows from the other two.
bool rising_splits(const Sequence& table, const Integer& total, std::size_t pieces,
                   const Integer& value, Budget& budget,
                   const std::function<bool(const SplitHeaps&)>& found) {
  const Period& law = table.period().value();
  const std::uint64_t start = std::max<std::uint64_t>(1, law.start.clamped());
  const std::uint64_t period = law.period.clamped();
  const std::uint64_t saltus = law.saltus.clamped();
  const std::uint64_t low = (value % saltus).clamped();
  const Integer high = value / saltus;
  const std::uint64_t place = ((total - start) % period).clamped();
  const std::uint64_t end = start + period;

  for (std::uint64_t a = pieces - 2; a < (pieces == 2 ? 1 : end); ++a) {
    for (std::uint64_t b = std::max<std::uint64_t>(a, 1); b < end; ++b) {
      budget.charge(10);
      const std::uint64_t c = start + ((place + period - ((a + b) % period)) % period);
      if (c < b || (table.get(a) ^ table.get(b) ^ table.get(c)) % saltus != low) continue;
      if (total < a + b + c) continue;
      const std::array classes{a, b, c};
      std::array<HighPart, 3> parts;
      Integer sum = (total - (a + b + c)) / period;
      for (std::size_t i = 0; i < 3; ++i) {
        parts[i] = {.least = table.get(classes[i]) / saltus,
                    .fixed = classes[i] < start,
                    .same_class = i < 2 && classes[i] == classes[i + 1]};
        sum += parts[i].least;
      }
      if (sum < high || sum.bit(0) != high.bit(0)) continue;
      const bool more = HighParts(parts, sum, high).list(budget, [&](SplitHeaps heaps) {
        for (std::size_t i = 0; i < 3; ++i)
          heaps[i] = ((heaps[i] - parts[i].least) * period) + classes[i];
        std::ranges::sort(heaps);
        return found(heaps);
      });
      if (!more) return false;
    }
  }
  return true;
}

}  // namespace grundy
