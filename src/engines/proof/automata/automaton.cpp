#include "engines/proof/automata/automaton.hpp"

#include <algorithm>
#include <bit>
#include <map>

#include "engines/proof/automata/lexicon.hpp"
#include "engines/proof/logic.hpp"

namespace grundy::proof {
namespace {

using Words = std::vector<std::uint32_t>;

constexpr std::size_t most_tracks = 30;
constexpr std::size_t most_automaton_bytes = std::size_t{1} << 28;

// A set of states that is quick to add to.
class StateSet {
 public:
  explicit StateSet(const Automaton& a) : a_(a), seen_(a.size()) {}

  /// Appends the successors of `from` by the digits from `low` to before `high`, each once.
  void step(std::span<const State> from, std::uint32_t low, std::uint32_t high, Words& to) {
    seen_[Automaton::dead] = ++round_;
    for (const State state : from) {
      for (std::uint32_t digit = low; digit < high; ++digit) {
        const State next = a_.next(state, digit);
        if (std::exchange(seen_[next], round_) != round_) to.push_back(next);
      }
    }
  }

  /// The states between places that the start leads to, while the chosen tracks read only zeros.
  template <class IsZero>
  Words after_zeros(IsZero is_zero, Budget& budget) {
    // The start is its own successor, so the set only grows.
    Words all = {a_.start()};
    for (std::size_t known = 0; std::exchange(known, all.size()) < all.size();) {
      for (std::size_t turn = 0; turn < a_.tracks.size(); ++turn) {
        budget.charge(all.size() * a_.radix * 2);
        const Words before = std::exchange(all, {});
        step(before, 0, is_zero(turn) ? 1 : a_.radix, all);
      }
    }
    return all;
  }

 private:
  const Automaton& a_;
  std::vector<std::uint64_t> seen_;
  std::uint64_t round_ = 0;
};

std::size_t turn_of(std::span<const Track> tracks, Track track) {
  return static_cast<std::size_t>(std::ranges::find(tracks, track) - tracks.begin());
}

}  // namespace

void refuse_large_automaton() { throw OutOfReach(tr("the automata grow too large")); }

Automata::Automata(Numeration numeration, Budget& budget)
    : numeration_(numeration), budget_(budget) {
  if (!numeration.is_sound()) refuse_large_automaton();
}

// Builds the automaton whose states are lists of words. `step(from, turn, digit, to)` appends the
// successor to `to`, or returns false.
template <class Step, class IsFinal>
Automaton Automata::walk(std::vector<Track> tracks, Words start, Step step, IsFinal is_final) {
  if (tracks.size() > most_tracks) refuse_large_automaton();
  Automaton made{.tracks = std::move(tracks), .radix = numeration_.radix()};
  Reservation memory(budget_, translatable("an automaton"));
  {
    Lexicon states;
    const auto state_of = [&](Words& words, std::size_t turn) {
      words.push_back(static_cast<std::uint32_t>(turn));
      const State state = states.number(words);
      words.pop_back();
      if (state == made.size()) made.add_state(turn, turn == 0 && is_final(words));
      return state;
    };
    state_of(start, 0);
    Words from;
    Words to;
    for (State state = 1; state < made.size(); ++state) {
      from.assign(states[state].begin(), states[state].end() - 1);
      const std::size_t turn = made.turn[state];
      const std::size_t next_turn = (turn + 1) % made.tracks.size();
      for (std::uint32_t digit = 0; digit < made.radix; ++digit) {
        to.clear();
        if (!step(from, turn, digit, to)) continue;
        const State next = state_of(to, next_turn);
        made.successors[(std::size_t{state} * made.radix) + digit] = next;
        budget_.charge(15 + (5 * to.size()));
      }
      budget_.charge(20 + (made.radix * from.size()));
      if (const std::size_t bytes = states.bytes() + (2 * made.bytes()); bytes > memory.bytes()) {
        if (bytes > most_automaton_bytes) refuse_large_automaton();
        memory.resize(bytes + (bytes / 8));
      }
    }
  }
  return minimised(made);
}

// Moore's method. After r rounds, two states are in one class if they accept the same words of up
// to r places. Class 0 accepts none.
Automaton Automata::minimised(const Automaton& a) {
  std::vector<Words> by_turn(a.tracks.size());
  for (State state = 1; state < a.size(); ++state) by_turn[a.turn[state]].push_back(state);
  Words classes(a.accepts.begin(), a.accepts.end());
  Words row(a.radix + 1);
  Words fresh;
  Lexicon rows;
  std::uint32_t before = 0;
  std::uint32_t count = std::ranges::max(a.accepts);
  do {
    before = count;
    for (std::size_t turn = by_turn.size(); turn-- > 0;) {
      rows.clear();
      fresh.clear();
      for (const State state : by_turn[turn]) {
        std::uint32_t any = row[a.radix] = a.accepts[state];
        for (std::uint32_t d = 0; d < a.radix; ++d) any |= row[d] = classes[a.next(state, d)];
        fresh.push_back(any == 0 ? 0 : rows.number(row));
        budget_.charge((any == 0 ? 2 : 15) + (2 * a.radix));
      }
      for (std::size_t i = 0; i < fresh.size(); ++i) classes[by_turn[turn][i]] = fresh[i];
    }
    count = rows.size();
  } while (count > before);

  Automaton made{.tracks = a.tracks, .radix = a.radix};
  std::vector<Words> names;
  for (const Words& states : by_turn) names.emplace_back(states.size() + 1);
  Words originals = {Automaton::dead};
  const auto state_of = [&](State old) {
    if (classes[old] == 0) return Automaton::dead;
    State& name = names[a.turn[old]][classes[old]];
    if (name == 0) {
      name = made.add_state(a.turn[old], a.accepts[old] != 0);
      originals.push_back(old);
    }
    return name;
  };
  state_of(a.start());
  for (State state = 1; state < made.size(); ++state) {
    for (std::uint32_t digit = 0; digit < a.radix; ++digit) {
      const State next = state_of(a.next(originals[state], digit));
      made.successors[(std::size_t{state} * a.radix) + digit] = next;
    }
  }
  budget_.charge(1000);
  return made;
}

Automaton Automata::truth(bool value) const {
  Automaton made{.radix = numeration_.radix()};
  if (value) made.add_state(0, true);
  return made;
}

Automaton Automata::explored(std::vector<Track> tracks, const Reader& read,
                             const Accepts& accepts) {
  if (tracks.empty()) return truth(accepts({}));
  const auto memory_in = [](const Words& words) {
    return std::bit_cast<Memory>(std::array{words[0], words[1], words[2]});
  };
  const auto step = [&](const Words& from, std::size_t turn, std::uint32_t digit, Words& to) {
    Memory memory = memory_in(from);
    if (!read(memory, turn, static_cast<std::int32_t>(digit))) return false;
    for (const std::int32_t word : memory) to.push_back(static_cast<std::uint32_t>(word));
    return true;
  };
  return walk(std::move(tracks), {0, 0, 0}, step,
              [&](const Words& words) { return accepts(memory_in(words)); });
}

Automaton Automata::everything(std::vector<Track> tracks) {
  const auto a = static_cast<std::int32_t>(numeration_.a);
  // A bit for each track says that its last digit was the largest.
  const auto read = [&](Memory& memory, std::size_t turn, std::int32_t digit) {
    const std::int32_t bit = 1 << turn;
    if ((memory[0] & bit) != 0 && std::cmp_greater_equal(digit, numeration_.b)) return false;
    memory[0] = digit == a ? memory[0] | bit : memory[0] & ~bit;
    return true;
  };
  return explored(std::move(tracks), read, [](const Memory&) { return true; });
}

Automaton Automata::described(std::vector<Track> tracks, const Reader& read,
                              const Accepts& accepts) {
  const Automaton made = explored(tracks, read, accepts);
  return numeration_.b == 0 ? made : both(made, everything(std::move(tracks)));
}

Automaton Automata::tidied(const Automaton& machine) {
  if (machine.is_empty() || machine.tracks.empty()) return machine;
  // Whatever the machine makes of leading zeros, they are skipped. Word 1 says that they are over.
  const auto step = [&](const Words& from, std::size_t turn, std::uint32_t digit, Words& to) {
    const bool begun = from[1] != 0 || digit != 0;
    const bool again = !begun && turn + 1 == machine.tracks.size();
    to = {again ? machine.start() : machine.next(from[0], digit), begun ? 1U : 0U};
    return true;
  };
  return both(everything(machine.tracks),
              walk(machine.tracks, {machine.start(), 0}, step,
                   [&](const Words& words) { return machine.accepts[words[0]] != 0; }));
}

Automaton Automata::only(Track track, const Integer& number) {
  const Digits digits = numeration_.digits(number, budget_);
  Automaton made{.tracks = {track}, .radix = numeration_.radix()};
  made.add_state(0, digits.empty());
  made.successors[made.radix] = 1;
  for (std::size_t i = 0; i < digits.size(); ++i) {
    const State next = made.add_state(0, i + 1 == digits.size());
    made.successors[((i + 1) * made.radix) + digits[i]] = next;
  }
  return made;
}

// Only for `both` may the tracks differ.
Automaton Automata::product(const Automaton& a, const Automaton& b, Join join) {
  const auto joined = [join](bool first, bool second) {
    return join == Join::either ? first || second : first && second == (join == Join::both);
  };
  std::vector<Track> tracks;
  std::ranges::set_union(a.tracks, b.tracks, std::back_inserter(tracks));
  if (tracks.empty()) return truth(joined(!a.is_empty(), !b.is_empty()));
  std::vector<std::array<bool, 2>> reads;
  for (const Track track : tracks)
    reads.push_back(
        {std::ranges::binary_search(a.tracks, track), std::ranges::binary_search(b.tracks, track)});
  const auto step = [&](const Words& from, std::size_t turn, std::uint32_t digit, Words& to) {
    const State p = reads[turn][0] ? a.next(from[0], digit) : from[0];
    const State q = reads[turn][1] ? b.next(from[1], digit) : from[1];
    if (!joined(p != Automaton::dead, q != Automaton::dead && join != Join::first_only))
      return false;
    to.push_back(p);
    to.push_back(q);
    return true;
  };
  return walk(std::move(tracks), {a.start(), b.start()}, step, [&](const Words& pair) {
    return joined(a.accepts[pair[0]] != 0, b.accepts[pair[1]] != 0);
  });
}

Automaton Automata::widened(const Automaton& a, std::span<const Track> tracks) {
  std::vector<Track> missing;
  std::ranges::set_difference(tracks, a.tracks, std::back_inserter(missing));
  return missing.empty() ? a : both(a, everything(std::move(missing)));
}

Automaton Automata::both(const Automaton& a, const Automaton& b) {
  return product(a, b, Join::both);
}

Automaton Automata::either(const Automaton& a, const Automaton& b) {
  if (a.is_empty() || b.is_empty()) return a.is_empty() ? b : a;
  return product(widened(a, b.tracks), widened(b, a.tracks), Join::either);
}

Automaton Automata::complement(const Automaton& a) {
  return product(everything(a.tracks), a, Join::first_only);
}

// The subset construction. The hidden number may be the longest, so it may have begun already.
Automaton Automata::exists(Track track, const Automaton& a) {
  const std::size_t hidden = turn_of(a.tracks, track);
  if (hidden == a.tracks.size()) return a;
  if (a.is_empty() || a.tracks.size() == 1) return truth(!a.is_empty());
  std::vector<Track> tracks = a.tracks;
  std::erase(tracks, track);
  StateSet set(a);
  Words start = set.after_zeros([hidden](std::size_t turn) { return turn != hidden; }, budget_);
  std::ranges::sort(start);
  Words between;
  const auto step = [&](const Words& from, std::size_t turn, std::uint32_t digit, Words& to) {
    if (hidden == 0 && turn == 0) {
      // The digits come in order, and this part is the same for all.
      if (digit == 0) {
        between.clear();
        set.step(from, 0, a.radix, between);
      }
      set.step(between, digit, digit + 1, to);
    } else if (turn + 1 == hidden) {
      between.clear();
      set.step(from, digit, digit + 1, between);
      set.step(between, 0, a.radix, to);
    } else {
      set.step(from, digit, digit + 1, to);
    }
    std::ranges::sort(to);
    return !to.empty();
  };
  return walk(std::move(tracks), std::move(start), step, [&](const Words& states) {
    return std::ranges::any_of(states, [&](State state) { return a.accepts[state] != 0; });
  });
}

Automaton Automata::renamed(const Automaton& a, std::span<const Track> names) {
  if (std::ranges::adjacent_find(names, std::greater_equal()) == names.end()) {
    Automaton copy = a;
    copy.tracks.assign(names.begin(), names.end());
    return copy;
  }
  std::vector<Track> tracks(names.begin(), names.end());
  std::ranges::sort(tracks);
  tracks.erase(std::ranges::unique(tracks).begin(), tracks.end());
  const std::size_t last = tracks.size() - 1;
  std::vector<std::size_t> source;
  for (const Track name : names) source.push_back(turn_of(tracks, name));
  // A state keeps the digits of a place until it has them all.
  const auto step = [&](const Words& from, std::size_t turn, std::uint32_t digit, Words& to) {
    to = from;
    to.push_back(digit);
    if (turn < last) return true;
    for (const std::size_t each : source) to[0] = a.next(to[0], to[1 + each]);
    to.resize(1);
    return to[0] != Automaton::dead;
  };
  return walk(std::move(tracks), {a.start()}, step,
              [&](const Words& words) { return a.accepts[words[0]] != 0; });
}

// Greedy spellings sort as their numbers do. So take a shortest one, with the least digit each
// time.
Integer Automata::least(const Automaton& a, Track track) {
  const std::size_t own = turn_of(a.tracks, track);
  Words distance(a.size(), UINT32_MAX - 1);
  for (bool changed = true; std::exchange(changed, false);) {
    budget_.charge(2 * a.successors.size());
    for (State state = a.size() - 1; state > 0; --state) {
      std::uint32_t best = a.accepts[state] != 0 ? 0 : distance[state];
      for (std::uint32_t d = 0; d < a.radix; ++d)
        best = std::min(best, distance[a.next(state, d)] + 1);
      changed |= std::exchange(distance[state], best) != best;
    }
  }
  StateSet set(a);
  Words states = set.after_zeros([own](std::size_t turn) { return turn == own; }, budget_);
  const auto distance_of = [&](State state) { return distance[state]; };
  Digits digits;
  for (std::uint32_t left = distance[std::ranges::min(states, {}, distance_of)], turn = 0;
       left-- > 0; turn = static_cast<std::uint32_t>((turn + 1) % a.tracks.size())) {
    const Words before = std::exchange(states, {});
    for (std::uint8_t digit = 0; states.empty(); ++digit) {
      set.step(before, digit, turn == own ? digit + 1U : a.radix, states);
      std::erase_if(states, [&](State state) { return distance[state] != left; });
      if (turn == own && !states.empty()) digits.push_back(digit);
    }
  }
  return numeration_.value(digits, budget_);
}

// Counts the words whose first place is not all zeros. One with more places than there are states
// has a loop in it.
std::optional<Integer> Automata::count(const Automaton& a) {
  Integer total = a.accepts[a.start()];
  if (a.is_empty() || a.tracks.empty()) return total;
  std::map<State, Integer> ways = {{a.start(), 1}};
  for (auto places = std::ranges::count(a.turn, 0), first = places; places >= 0; --places) {
    for (std::size_t turn = 0; turn < a.tracks.size(); ++turn) {
      for (const auto& [state, number] : std::exchange(ways, {})) {
        budget_.charge(a.radix * (60 + extra_bytes(number)));
        for (std::uint32_t digit = 0; digit < a.radix; ++digit)
          ways[a.next(state, digit)] += number;
      }
      ways.erase(Automaton::dead);
    }
    if (places == first && (ways[a.start()] -= 1) == 0) ways.erase(a.start());
    if (ways.empty()) return total;
    if (ways.contains(a.start())) break;
    for (const auto& [state, number] : ways) total += a.accepts[state] * number;
  }
  return std::nullopt;
}

}  // namespace grundy::proof
