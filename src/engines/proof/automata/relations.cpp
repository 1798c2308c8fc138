#include "engines/proof/automata/relations.hpp"

#include <algorithm>
#include <numeric>

namespace grundy::proof {
namespace {

using Memory = Automata::Memory;

// The number of states grows with a factor or a modulus, so larger ones are of no use.
std::int64_t modest(const Integer& number) {
  constexpr std::int64_t largest = 1 << 21;
  if (number > largest || number < -largest) refuse_large_automaton();
  return number.to_int64().value();
}

std::int32_t remembered(std::int64_t value) {
  if (!std::in_range<std::int32_t>(value)) refuse_large_automaton();
  return static_cast<std::int32_t>(value);
}

// With k places to come, the digits that were read add up to u U(k + 1) + v U(k), and the memory is
// u and v. The places to come add less than U(k) times the positive factors, and take less than
// U(k) times the negative ones. Once that cannot change the sign, the sign is all that is
// remembered. Finitely many other memories can arise, since the recurrence's second root lies
// between -1 and 1.
class LinearReader {
 public:
  LinearReader(Numeration numeration, const Sum& sum, const Test& test)
      : a_(numeration.a),
        b_(numeration.b),
        radix_(numeration.radix()),
        test_(test),
        modulus_(test.kind == Test::Kind::multiple ? modest(test.modulus) : 0),
        constant_(modest(sum.constant)) {
    for (const auto& [track, factor] : sum.factors) {
      factors_.push_back(modest(factor));
      (factor > 0 ? positive_ : negative_) += std::abs(factors_.back());
    }
  }

  bool read(Memory& memory, std::size_t turn, std::int64_t digit) const {
    if (memory[2] != 0) return true;
    std::int64_t u = memory[0];
    std::int64_t v = memory[1];
    if (turn == 0) v = b_ == 0 ? a_ * v : b_ * std::exchange(u, (a_ * u) + v);
    v += factors_[turn] * digit;
    if (modulus_ != 0) {
      u = ((u % modulus_) + modulus_) % modulus_;
      v = ((v % modulus_) + modulus_) % modulus_;
    } else if (turn + 1 == factors_.size()) {
      if (stays_above(u, v - negative_, -constant_ - negative_)) return false;
      if (stays_above(-u, -v - positive_, constant_ - positive_)) {
        memory = {0, 0, 1};
        return test_.kind == Test::Kind::at_most_zero;
      }
    }
    memory = {remembered(u), remembered(v), 0};
    return true;
  }

  [[nodiscard]] bool accepts(const Memory& memory) const {
    return memory[2] != 0 || test_.passes((memory[0] * radix_) + memory[1] + constant_);
  }

 private:
  // Whether u U(k + 1) + v U(k) > bound for every k. It obeys the recurrence, so after two terms
  // that are not negative it never falls.
  [[nodiscard]] bool stays_above(std::int64_t u, std::int64_t v, std::int64_t bound) const {
    const std::int64_t first = (u * radix_) + v;
    const std::int64_t second = (u * ((a_ * radix_) + b_)) + (v * radix_);
    return std::min(first, second) > std::max<std::int64_t>(bound, -1);
  }

  std::int64_t a_;
  std::int64_t b_;
  std::int64_t radix_;
  Test test_;
  std::int64_t modulus_;
  std::int64_t constant_;
  std::vector<std::int64_t> factors_;
  std::int64_t positive_ = 0;
  std::int64_t negative_ = 0;
};

}  // namespace

Sum Sum::plus(const Sum& other, const Integer& times) const {
  Sum result = *this;
  result.constant += times * other.constant;
  for (const auto& [track, factor] : other.factors) {
    if ((result.factors[track] += times * factor) == 0) result.factors.erase(track);
  }
  return result;
}

bool Sum::is_natural() const {
  return constant >= 0 &&
         std::ranges::all_of(factors, [](const auto& term) { return term.second > 0; });
}

std::optional<Track> Sum::lone_track() const {
  if (constant != 0 || factors.size() != 1 || factors.begin()->second != 1) return std::nullopt;
  return factors.begin()->first;
}

Automaton linear_relation(Automata& automata, const Sum& sum, const Test& test) {
  std::vector<Track> tracks;
  for (const auto& [track, factor] : sum.factors) tracks.push_back(track);
  if (tracks.empty()) return automata.truth(test.passes(sum.constant));
  // A large constant is spelled on a track of its own, which costs only as much as its length.
  constexpr int small = 100;
  if (test.kind != Test::Kind::multiple && (sum.constant > small || sum.constant < -small)) {
    const Track own = tracks.back() + 1;
    const int sign = sum.constant > 0 ? 1 : -1;
    const Automaton general =
        linear_relation(automata, Sum{sum.factors}.plus(Sum::of(own), sign), test);
    return automata.exists(own, automata.both(general, automata.only(own, sign * sum.constant)));
  }
  const LinearReader reader(automata.numeration(), sum, test);
  return automata.described(std::move(tracks), std::bind_front(&LinearReader::read, &reader),
                            std::bind_front(&LinearReader::accepts, &reader));
}

std::optional<Automaton> tally_relation(Automata& automata, std::span<const Tally> tallies,
                                        const Integer& constant, const Test& test) {
  // In these cases the total moves only one way from place to place, so it can stop at a bound.
  const auto is_like_first = [&](const Tally& tally) {
    return (tally.factor > 0) == (tallies[0].factor > 0);
  };
  const bool two_lengths = tallies.size() == 2 && tallies[0].of_length && tallies[1].of_length &&
                           tallies[0].factor == -tallies[1].factor;
  const bool wraps = test.kind == Test::Kind::multiple;
  if (!wraps && !two_lengths && !std::ranges::all_of(tallies, is_like_first)) return std::nullopt;
  const std::int64_t bound = wraps ? modest(test.modulus) : std::abs(modest(constant)) + 1;
  // The memory is the total, and a bit for each number that has begun.
  const auto read = [&](Memory& memory, std::size_t turn, std::int32_t digit) {
    const Tally& tally = tallies[turn];
    if (tally.of_length && digit != 0) memory[1] |= 1 << turn;
    std::int64_t total = memory[0];
    if (digit != 0 || (memory[1] & (1 << turn)) != 0) total += tally.factor;
    if (turn + 1 == tallies.size())
      total = wraps ? total % bound : std::clamp(total, -bound, bound);
    memory[0] = remembered(total);
    return true;
  };
  std::vector<Track> tracks(tallies.size());
  std::iota(tracks.begin(), tracks.end(), Track{0});
  return automata.described(std::move(tracks), read, [&](const Memory& memory) {
    return test.passes(constant + memory[0]);
  });
}

Automaton bitwise_relation(Automata& automata, unsigned table) {
  const auto read = [table](Memory& memory, std::size_t turn, std::int32_t digit) {
    if (turn == 2) return std::cmp_equal(digit, (table >> std::exchange(memory[0], 0)) & 1U);
    memory[0] = (2 * memory[0]) + digit;
    return true;
  };
  return automata.described({0, 1, 2}, read, [](const Memory&) { return true; });
}

Automaton lowest_digit_relation(Automata& automata) {
  // The memory: track 0's digit, whether track 0 has begun, and whether track 1 has.
  const auto read = [](Memory& memory, std::size_t turn, std::int32_t digit) {
    if (digit != 0 && memory[2] != 0) return false;
    if (digit != 0) memory[1 + turn] = 1;
    return std::exchange(memory[0], turn == 0 ? digit : 0) == digit || turn == 0 || digit == 0;
  };
  return automata.described({0, 1}, read,
                            [](const Memory& memory) { return memory[1] == memory[2]; });
}

Automaton next_place_relation(Automata& automata) {
  enum : std::uint8_t { before, just_after, later };
  const auto read = [](Memory& memory, std::size_t turn, std::int32_t digit) {
    if (memory[0] == before) {
      memory[0] = digit == 0 ? before : just_after;
      return digit == 0 || (turn == 1 && digit == 1);
    }
    if (std::exchange(memory[0], later) == just_after) return digit != 0;
    return turn == 0 || digit == 0;
  };
  return automata.described({0, 1}, read, [](const Memory& memory) { return memory[0] != before; });
}

Automaton shift_relation(Automata& automata) {
  // The memory is track 1's last digit, which track 0 must have next.
  const auto read = [](Memory& memory, std::size_t turn, std::int32_t digit) {
    return std::exchange(memory[0], turn == 0 ? 0 : digit) == digit || turn == 1;
  };
  return automata.described({0, 1}, read, [](const Memory& memory) { return memory[0] == 0; });
}

}  // namespace grundy::proof
