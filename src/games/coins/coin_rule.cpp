#include "games/coins/coin_rule.hpp"

#include <algorithm>
#include <bit>
#include <tuple>

#include "base/text.hpp"
#include "games/coins/run_rule.hpp"

namespace grundy {
namespace {

Turn head_with(const Integer& head, std::vector<Integer> singles = {}) {
  return {.singles = std::move(singles), .first = head, .head = head};
}

// The head alone, and then with each earlier coin.
bool turns_of_two(const Integer& head, const TurnVisitor& visit) {
  if (!visit(head_with(head))) return false;
  for (Integer other = 1; other < head; ++other) {
    if (!visit(head_with(head, {other}))) return false;
  }
  return true;
}

std::size_t word_count(const Integer& n) { return (n.bit_length() + 63) / 64; }

// Whether the number of ones is odd.
bool is_odious(const Integer& n) {
  std::uint64_t folded = 0;
  for (std::size_t i = 0, count = word_count(n); i < count; ++i) folded ^= n.word(i);
  return std::popcount(folded) % 2 == 1;
}

Integer top_bit_of(const Integer& n) { return Integer(1) << (n.bit_length() - 1); }

class TurtlesRule final : public CoinRule {
 public:
  [[nodiscard]] std::string_view name() const override { return "turtles"; }
  [[nodiscard]] bool turns(const Integer& head, const TurnVisitor& visit) const override {
    return turns_of_two(head, visit);
  }

  [[nodiscard]] Integer value(const Integer& place) const override { return place; }
  [[nodiscard]] Message law() const override { return tr("n, like a Nim heap"); }

  [[nodiscard]] bool turns_worth(const Integer& head, const Integer& worth,
                                 const TurnVisitor& visit) const override {
    const Integer other = head ^ worth;
    if (other == 0) return visit(head_with(head));
    return other >= head || visit(head_with(head, {other}));
  }
};

// Place k + 1 is worth 2k or 2k + 1, whichever is odious. So the other coins of a turn are worth an
// odious number if there is one of them, and an evil one if there are two.
class MockTurtlesRule final : public CoinRule {
 public:
  [[nodiscard]] std::string_view name() const override { return "mock-turtles"; }
  [[nodiscard]] bool turns(const Integer& head, const TurnVisitor& visit) const override {
    if (!turns_of_two(head, visit)) return false;
    for (Integer second = 2; second < head; ++second) {
      for (Integer first = 1; first < second; ++first) {
        if (!visit(head_with(head, {first, second}))) return false;
      }
    }
    return true;
  }
  [[nodiscard]] Integer turn_count(const Integer& head) const override {
    return (head * (head - 1) / 2) + 1;
  }

  [[nodiscard]] Integer value(const Integer& place) const override {
    return ((place - 1) * 2) + (is_odious(place - 1) ? 0 : 1);
  }
  [[nodiscard]] Message law() const override {
    return tr("whichever of 2n-2 and 2n-1 has an odd number of ones in binary");
  }

  [[nodiscard]] bool turns_worth(const Integer& head, const Integer& worth,
                                 const TurnVisitor& visit) const override {
    const Integer rest = value(head) ^ worth;
    const Integer k = rest / 2;
    if (rest == 0) return visit(head_with(head));
    if (is_odious(rest)) return k + 1 >= head || visit(head_with(head, {k + 1}));
    // Two places, counted from 0, must xor to k. The later is the one with the top bit of k.
    const Integer top = top_bit_of(k);
    for (Integer later = top; later + 1 < head;) {
      if (!visit(head_with(head, {(later ^ k) + 1, later + 1}))) return false;
      if (!(++later).bit(k.bit_length() - 1)) later += top;
    }
    return true;
  }

  [[nodiscard]] Integer count_worth(const Integer& head, const Integer& worth) const override {
    const Integer rest = value(head) ^ worth;
    if (rest == 0 || is_odious(rest)) return CoinRule::count_worth(head, worth);
    const Integer top = top_bit_of(rest / 2);
    const Integer earlier = head - 1;
    return (earlier / (top * 2) * top) + std::max<Integer>((earlier % (top * 2)) - top, 0);
  }

  // Two coins can raise the nimber, unless the head is the first to have its top bit.
  [[nodiscard]] Integer top_bits(const Integer& head) const override {
    const Integer own = value(head);
    return own / 2 == top_bit_of(own) / 2 ? own : (top_bit_of(own) * 2) - 1;
  }
};

// The values of places 1 to n xor to n ^ (n / 2), the Gray code of n. That code is linear and can
// be undone, so each worth belongs to one run at most.
class RulerRule final : public CoinRule {
 public:
  [[nodiscard]] std::string_view name() const override { return "ruler"; }
  [[nodiscard]] bool turns(const Integer& head, const TurnVisitor& visit) const override {
    for (Integer first = head; first > 0; first -= 1) {
      if (!visit({.singles = {}, .first = first, .head = head})) return false;
    }
    return true;
  }
  [[nodiscard]] bool long_turns() const override { return true; }

  [[nodiscard]] Integer value(const Integer& place) const override {
    return top_bit_of(place ^ (place - 1));
  }
  [[nodiscard]] Message law() const override { return tr("the largest power of 2 that divides n"); }

  [[nodiscard]] Integer worth(const Turn& turn) const override {
    const Integer ends = turn.head ^ (turn.first - 1);
    return ends ^ (ends / 2);
  }
  [[nodiscard]] bool turns_worth(const Integer& head, const Integer& worth,
                                 const TurnVisitor& visit) const override {
    if (worth == 0 || !head.bit(worth.bit_length() - 1)) return true;
    return visit({.singles = {}, .first = (head ^ undo_gray_code(worth)) + 1, .head = head});
  }

 private:
  static Integer undo_gray_code(const Integer& code) {
    std::vector<std::uint64_t> words(word_count(code));
    bool odd = false;
    for (std::size_t i = words.size(); i-- > 0;) {
      std::uint64_t word = code.word(i);
      for (unsigned shift = 1; shift < 64; shift *= 2) word ^= word >> shift;
      words[i] = odd ? ~word : word;
      odd = words[i] % 2 == 1;
    }
    return Integer::from_words(words);
  }
};

}  // namespace

std::vector<Integer> Turn::places() const {
  std::vector<Integer> all = singles;
  for (Integer place = first; place <= head; ++place) all.push_back(place);
  return all;
}

Integer CoinRule::worth(const Turn& turn) const {
  Integer sum;
  for (const Integer& place : turn.singles) sum ^= value(place);
  for (Integer place = turn.first; place <= turn.head; ++place) {
    Budget::current().tick(20);
    sum ^= value(place);
  }
  return sum;
}

Integer CoinRule::count_worth(const Integer& head, const Integer& worth) const {
  Integer count;
  std::ignore = turns_worth(head, worth, [&](const Turn& /*turn*/) { return ++count > 0; });
  return count;
}

WorthCounts CoinRule::count_worths(const Integer& first, const Integer& last) const {
  constexpr std::uint64_t work_per_turn = 200;
  Budget& budget = Budget::current();
  budget.expect(work_per_turn * (last - first) * turn_count(last) / 3,
                translatable("counting the moves"));
  WorthCounts counts;
  for (Integer head = first; head <= last; ++head) {
    std::ignore = turns(head, [&](const Turn& turn) {
      budget.charge(work_per_turn);
      return ++counts[worth(turn)] > 0;
    });
  }
  return counts;
}

std::shared_ptr<const CoinRule> make_coin_rule(std::string_view game, GameRequest& request) {
  const GameEntry* const entry = find_game(game);
  const std::array<std::shared_ptr<const CoinRule>, 3> rules{std::make_shared<TurtlesRule>(),
                                                             std::make_shared<MockTurtlesRule>(),
                                                             std::make_shared<RulerRule>()};
  std::vector<std::string_view> names;
  for (const auto& rule : rules) {
    names.push_back(rule->name());
    if (entry == nullptr || entry->info.name != rule->name()) continue;
    if (request.text.empty()) return rule;
    if (entry->parameter == Parameter::none) throw Error(tr("{} takes no parameter", rule->name()));
    return make_run_rule(parse_subtraction_set(request));
  }
  throw Error(tr("{} is not a coin-turning game{}; those are {}", quote(game),
                 suggestion(game, names), join(names, ", ")));
}

}  // namespace grundy
