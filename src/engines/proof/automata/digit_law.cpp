#include "engines/proof/automata/digit_law.hpp"

#include <map>

namespace grundy::proof {

// Follows every choice of the nimber's digits, and keeps one way to each state. The nimber may be
// longer than the position, but by fewer places than there are states.
std::optional<Integer> DigitLaw::at(std::span<const Integer> position, Budget& budget) const {
  std::vector<Digits> numbers;
  std::size_t longest = 0;
  for (const Integer& number : position)
    longest = std::max(longest, numbers.emplace_back(numeration_.digits(number, budget)).size());
  struct Way {
    std::size_t before;
    std::uint8_t digit;
  };
  Reservation memory(budget, translatable("an automaton"));
  std::vector<Way> ways(1);
  std::map<State, std::size_t> reached = {{automaton_.start(), 0}};
  const auto read = [&](std::size_t place) {
    for (auto [state, way] : std::exchange(reached, {})) {
      budget.charge(50 * automaton_.radix);
      State now = state;
      for (const Digits& digits : numbers)
        now = automaton_.next(now, place < digits.size() ? digits[digits.size() - 1 - place] : 0);
      if (kind_ == Kind::losing) reached[now] = 0;
      for (std::uint8_t digit = 0; kind_ != Kind::losing && digit < automaton_.radix; ++digit) {
        const State next = automaton_.next(now, digit);
        if (next != Automaton::dead && reached.try_emplace(next, ways.size()).second)
          memory.push(ways, Way{.before = way, .digit = digit});
      }
    }
  };
  for (std::size_t known = 0; std::exchange(known, reached.size()) < reached.size();) read(longest);
  for (std::size_t place = longest; place-- > 0;) read(place);
  for (const auto& [state, last] : reached) {
    if (automaton_.accepts[state] == 0) continue;
    if (kind_ == Kind::losing) return 1;
    Digits digits;
    for (std::size_t way = last; way != 0; way = ways[way].before)
      digits.push_back(ways[way].digit);
    if (kind_ == Kind::power) return std::ranges::find(digits, 1) - digits.begin();
    std::ranges::reverse(digits);
    return numeration_.value(digits, budget);
  }
  return kind_ == Kind::losing ? std::optional<Integer>(0) : std::nullopt;
}

}  // namespace grundy::proof
