#include "laws/digit_learner.hpp"

#include <algorithm>
#include <map>

#include "engines/proof/automata/lexicon.hpp"

namespace grundy::laws {
namespace {

using proof::Automaton;
using proof::DigitLaw;
using proof::Numeration;

// The checker could not handle a larger automaton in good time.
constexpr std::size_t most_learned_states = 4000;

// The words that the law accepts, each packed into one number with its digits in reading order.
std::vector<std::uint64_t> accepted_words(const Grid& grid, DigitLaw::Kind kind,
                                          Numeration numeration, std::size_t places,
                                          std::size_t tracks, Budget& budget) {
  const std::uint32_t radix = numeration.radix();
  std::uint64_t stride = 1;
  for (std::size_t i = 0; i < tracks; ++i) stride *= radix;
  // Each number's digits, set `tracks` apart.
  std::vector<std::uint64_t> spread = {0};
  for (std::uint64_t place = 0, unit = 1; place < places; ++place, unit *= stride) {
    const std::size_t worth = spread.size();
    const std::uint64_t end = numeration.place_value(place + 1).clamped();
    while (spread.size() < end) spread.push_back(spread[spread.size() - worth] + unit);
  }
  budget.charge((2 * grid.cells.size()) + (3 * spread.size()));
  std::vector<std::uint64_t> words;
  std::vector<std::size_t> point(grid.extents.size());
  const auto add = [&](std::int32_t value) {
    std::uint64_t word = 0;
    for (const std::size_t number : point) {
      if (number >= spread.size()) return;
      word = (word * radix) + spread[number];
    }
    if (kind == DigitLaw::Kind::losing) return words.push_back(word);
    const auto last =
        static_cast<std::size_t>(kind == DigitLaw::Kind::power ? 1 << std::min(value, 30) : value);
    if (last < spread.size()) words.push_back((word * radix) + spread[last]);
  };
  for (const std::int32_t value : grid.cells) {
    if (value >= (kind == DigitLaw::Kind::losing ? 1 : 0)) add(value);
    for (std::size_t i = point.size(); i-- > 0 && ++point[i] == grid.extents[i];) point[i] = 0;
  }
  budget.charge(80 * words.size());
  std::ranges::sort(words);
  return words;
}

// A set of words of one length as a decision diagram. A node stands for a set of endings, equal
// sets are one node, and node 0 is the empty set.
class WordDiagram {
 public:
  using Node = std::uint32_t;

  /// The words are sorted.
  WordDiagram(std::vector<std::uint64_t> words, std::size_t length, std::uint32_t radix,
              Budget& budget) {
    std::vector<Node> nodes(words.size(), rows_.number({}));
    std::vector<Node> row(radix);
    for (; length > 0; --length) {
      budget.charge(words.size() * (15 + radix));
      std::size_t kept = 0;
      for (std::size_t i = 0; i < words.size(); ++kept) {
        const std::uint64_t beginning = words[i] / radix;
        std::ranges::fill(row, 0);
        for (; i < words.size() && words[i] - (beginning * radix) < radix; ++i)
          row[static_cast<std::size_t>(words[i] - (beginning * radix))] = nodes[i];
        words[kept] = beginning;
        nodes[kept] = rows_.number(row);
      }
      words.resize(kept);
    }
    root_ = words.empty() ? 0 : nodes[0];
  }

  [[nodiscard]] Node root() const { return root_; }
  [[nodiscard]] Node after(Node node, std::uint32_t digit) const {
    return node == 0 ? 0 : rows_[node][digit];
  }

 private:
  proof::Lexicon rows_;
  Node root_ = 0;
};

}  // namespace

std::optional<Automaton> learn_automaton(const Grid& grid, DigitLaw::Kind kind,
                                         Numeration numeration, std::size_t places,
                                         Budget& budget) {
  const std::size_t tracks = grid.extents.size() + (kind == DigitLaw::Kind::losing ? 0 : 1);
  const std::uint32_t radix = numeration.radix();
  Integer word_count = 1;
  for (std::size_t i = 0; i < places * tracks; ++i) word_count *= radix;
  if (word_count.bit_length() > 64) return std::nullopt;
  const WordDiagram table(accepted_words(grid, kind, numeration, places, tracks, budget),
                          places * tracks, radix, budget);

  // What the table knows of a beginning: the endings that complete it within its own place, then
  // those that are one place longer, and so on. The longer the beginning, the fewer there are.
  using Future = std::vector<WordDiagram::Node>;
  Future start(places + 1);
  start[places] = table.root();
  for (std::size_t length = places; length-- > 0;) {
    start[length] = start[length + 1];
    for (std::size_t i = 0; i < tracks; ++i) start[length] = table.after(start[length], 0);
  }

  Automaton machine{.radix = radix};
  for (proof::Track track = 0; track < tracks; ++track) machine.tracks.push_back(track);
  std::vector<Future> futures(1);
  // Every first part of a state's future names that state, unless an earlier one has it.
  std::map<std::pair<std::size_t, Future>, proof::State> named;
  const auto state_of = [&](Future future, std::size_t turn) {
    budget.charge(300);
    if (std::ranges::count(future, 0U) == std::ssize(future)) return Automaton::dead;
    if (const auto known = named.find({turn, future}); known != named.end()) return known->second;
    const proof::State state = machine.add_state(turn, future[0] != 0);
    futures.push_back(future);
    for (; !future.empty(); future.pop_back()) named.try_emplace({turn, future}, state);
    return state;
  };
  state_of(start, 0);
  for (proof::State state = 1; state < machine.size(); ++state) {
    const std::size_t turn = machine.turn[state];
    const Future future(futures[state].begin() + (turn == 0 ? 1 : 0), futures[state].end());
    if (future.empty() || machine.size() > most_learned_states) return std::nullopt;
    for (std::uint32_t digit = 0; digit < radix; ++digit) {
      Future next = future;
      for (WordDiagram::Node& node : next) node = table.after(node, digit);
      const proof::State successor = state_of(std::move(next), (turn + 1) % tracks);
      machine.successors[(std::size_t{state} * radix) + digit] = successor;
    }
  }
  return machine;
}

}  // namespace grundy::laws
