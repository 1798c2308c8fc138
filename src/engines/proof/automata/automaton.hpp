// Finite automata that read several numbers side by side, and the operations of logic on them.
//
// The library Mata would serve, but it is not in Debian, and all of this must also build for
// WebAssembly, where only headers are at hand.
#pragma once

#include <array>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "engines/proof/automata/numeration.hpp"

namespace grundy::proof {

/// The name of one of an automaton's numbers.
using Track = std::uint32_t;
using State = std::uint32_t;

/// A set of tuples of numbers. It reads the most significant place first, and within a place one
/// digit of each track in turn. So a state has only `radix` successors, however many tracks there
/// are. It accepts only greedy spellings, and with any number of leading zeros.
struct Automaton {
  /// It accepts nothing, and every other state accepts something.
  static constexpr State dead = 0;

  /// In rising order. With none, the automaton is only true or false.
  std::vector<Track> tracks = {};
  std::uint32_t radix = 2;
  std::vector<State> successors = std::vector<State>(radix);
  /// The index of the track that each state reads.
  std::vector<std::uint8_t> turn = {0};
  /// Only a state whose turn is 0 may accept.
  std::vector<std::uint8_t> accepts = {0};

  [[nodiscard]] State size() const { return static_cast<State>(turn.size()); }
  [[nodiscard]] bool is_empty() const { return size() == 1; }
  [[nodiscard]] State start() const { return is_empty() ? dead : 1; }
  [[nodiscard]] State next(State state, std::uint32_t digit) const {
    return successors[(std::size_t{state} * radix) + digit];
  }
  [[nodiscard]] std::size_t bytes() const { return (4 * successors.size()) + (2 * turn.size()); }
  State add_state(std::size_t its_turn, bool accepting) {
    successors.resize(successors.size() + radix);
    turn.push_back(static_cast<std::uint8_t>(its_turn));
    accepts.push_back(accepting && its_turn == 0 ? 1 : 0);
    return size() - 1;
  }
  friend bool operator==(const Automaton&, const Automaton&) = default;
};

/// Every automaton that it returns is minimal, with its states in one fixed order, so equal sets
/// have equal automata. Past a limit of size it throws OutOfReach.
class Automata {
 public:
  /// What a machine remembers, when it is given as a function.
  using Memory = std::array<std::int32_t, 3>;
  /// Reads a digit of the track whose turn it is. False if the word can no longer be accepted.
  using Reader = std::function<bool(Memory&, std::size_t turn, std::int32_t digit)>;
  using Accepts = std::function<bool(const Memory&)>;

  Automata(Numeration numeration, Budget& budget);

  [[nodiscard]] const Numeration& numeration() const { return numeration_; }
  [[nodiscard]] Budget& budget() const { return budget_; }

  [[nodiscard]] Automaton truth(bool value) const;
  Automaton everything(std::vector<Track> tracks);
  Automaton only(Track track, const Integer& number);
  /// The machine starts with a memory of zeros, and leading zeros must not matter to it.
  Automaton described(std::vector<Track> tracks, const Reader& read, const Accepts& accepts);
  /// Makes any deterministic machine keep the promises of an Automaton. Its start is state 1.
  Automaton tidied(const Automaton& machine);

  Automaton both(const Automaton& a, const Automaton& b);
  Automaton either(const Automaton& a, const Automaton& b);
  Automaton complement(const Automaton& a);
  /// The tuples that some number on that track completes.
  Automaton exists(Track track, const Automaton& a);
  /// With `names[i]` for its track number i. They may repeat, and come in any order.
  Automaton renamed(const Automaton& a, std::span<const Track> names);
  /// With further tracks, which may hold any numbers.
  Automaton widened(const Automaton& a, std::span<const Track> tracks);

  /// The least number on a track, in a set that is not empty.
  Integer least(const Automaton& a, Track track);
  /// Nothing if the set is infinite.
  std::optional<Integer> count(const Automaton& a);

 private:
  enum class Join : std::uint8_t { both, either, first_only };

  Automaton product(const Automaton& a, const Automaton& b, Join join);
  Automaton minimised(const Automaton& a);
  Automaton explored(std::vector<Track> tracks, const Reader& read, const Accepts& accepts);
  template <class Step, class IsFinal>
  Automaton walk(std::vector<Track> tracks, std::vector<std::uint32_t> start, Step step,
                 IsFinal is_final);

  Numeration numeration_;
  Budget& budget_;
};

[[noreturn]] void refuse_large_automaton();

}  // namespace grundy::proof
