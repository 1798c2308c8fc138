// What a solver may offer besides the values of normal play. It offers a capability by deriving
// from it, and the planner reads the offers. Every function is exact, or throws LimitReached.
//
// A new capability takes a class, a member and a line of `add` here, and its use in planner.cpp.
#pragma once

#include <functional>
#include <optional>
#include <type_traits>

#include "engines/tables/values.hpp"
#include "grundy/error.hpp"
#include "grundy/period.hpp"

namespace grundy {

class GraphFacts;
class HeapTable;
class Sequence;
class Solver;
struct Trials;

class Capability {
 public:
  Capability() = default;
  Capability(const Capability&) = delete;
  Capability& operator=(const Capability&) = delete;
  virtual ~Capability() = default;
};

/// In a tame game, misere play differs from normal play only when every part is fickle. A fickle
/// part has nimber 0 and misere nimber 1, or the reverse; the two agree for any other (Conway).
struct Tameness : Capability {
  virtual bool fickle(Key key) = 0;
};

struct MisereValues : Capability {
  /// Who wins this part alone in misere play. Nothing leaves it to the general search.
  virtual std::optional<bool> wins_misere(Key key) = 0;
  /// The least Nim heap that makes the sum with this part lost. Nothing leaves it to other methods.
  virtual std::optional<Integer> misere_nimber(Key /*key*/) { return std::nullopt; }
};

/// For a game of heaps whose moves are the same at every size, and take a bounded amount. Its
/// misere quotient can then be proved for all heaps.
struct BoundedMoves : Capability {
  struct Reach {
    std::uint64_t most_taken;
    std::size_t most_heaps;  ///< That a move may leave.
  };
  /// Whether to keep the move that leaves these heaps. It must obey the period that comes with it.
  using HeapTest = std::function<bool(std::initializer_list<Integer> heaps)>;

  /// Nothing if, with its parameters, the game is not of this kind after all.
  [[nodiscard]] virtual std::optional<Reach> reach() const = 0;
  /// Lists the moves that pass, each once, without trying every split. False leaves that to the
  /// caller.
  virtual bool moves_by_period(Key /*key*/, const Period& /*period*/, const HeapTest& /*keep*/,
                               OptionSink& /*sink*/) {
    return false;
  }
  virtual std::optional<Integer> count_by_period(Key /*key*/, const Period& /*period*/,
                                                 const HeapTest& /*keep*/) {
    return std::nullopt;
  }
};

/// For a game of heaps: a period that needs no table, and the theorem that gives it.
struct PeriodTheorem : Capability {
  [[nodiscard]] virtual std::optional<Period> period_by_theorem(Values values) const = 0;
  virtual Message method(Key key) = 0;
};

/// For a game of heaps: tables that an engine fills until it proves a period.
struct HeapTables : Capability {
  /// It may hold nimbers where outcomes are asked for. Null if no engine computes these values.
  virtual HeapTable* heap_table(Values values) = 0;
  /// The reason, if it is plain from the start that no table will get far enough for a proof.
  [[nodiscard]] virtual std::optional<Stop> beyond_proof() const { return std::nullopt; }
};

/// For a game of two numbers: the nimbers along the second, with the first held at `row`.
struct RowTables : Capability {
  virtual HeapTable& row_table(const Integer& row) = 0;
};

struct BoxValues : Capability {
  /// Appends the values of a whole box of positions, where that is quicker than asking for each. If
  /// it returns false it has appended nothing, though it may have made ready. If it meets a limit,
  /// it first appends those that it finished.
  virtual bool fill(Key from, Key to, Values values, Sequence& table) = 0;
};

/// Hints for the general searches.
struct SearchAids : Capability {
  /// At least this many options exist. It lets a search decline a hopeless part at once.
  [[nodiscard]] virtual Integer breadth(Key /*key*/) const { return 0; }
  /// Where a position is a sum of smaller ones in either convention, lists those as one option and
  /// returns true. Search then deals with them apart.
  virtual bool split(Key /*key*/, OptionSink& /*sink*/) const { return false; }
};

/// What one solver offers. A solver that wraps another game's, with the same keys, copies them.
struct Capabilities {
  Tameness* tame = nullptr;
  MisereValues* misere = nullptr;
  BoundedMoves* bounded = nullptr;
  PeriodTheorem* period = nullptr;
  HeapTables* tables = nullptr;
  RowTables* rows = nullptr;
  BoxValues* box = nullptr;
  SearchAids* aids = nullptr;
  /// For a token on a graph: what is known of the vertices.
  GraphFacts* graph = nullptr;
  /// For a game that has only its rules: what the planner has learnt by trying searches on it.
  Trials* trials = nullptr;
  /// For a game with the move `win`: the solver that its values come from.
  Solver* careful = nullptr;
  /// Where no theorem applies, the game has a pruned search of its own.
  bool prunes = false;

  /// Adds every capability that the solver's class derives from.
  template <class Offerer>
  void add(Offerer& solver) {
    if constexpr (std::is_base_of_v<Tameness, Offerer>) tame = &solver;
    if constexpr (std::is_base_of_v<MisereValues, Offerer>) misere = &solver;
    if constexpr (std::is_base_of_v<BoundedMoves, Offerer>) bounded = &solver;
    if constexpr (std::is_base_of_v<PeriodTheorem, Offerer>) period = &solver;
    if constexpr (std::is_base_of_v<HeapTables, Offerer>) tables = &solver;
    if constexpr (std::is_base_of_v<RowTables, Offerer>) rows = &solver;
    if constexpr (std::is_base_of_v<BoxValues, Offerer>) box = &solver;
    if constexpr (std::is_base_of_v<SearchAids, Offerer>) aids = &solver;
  }

  [[nodiscard]] Integer breadth(Key key) const { return aids != nullptr ? aids->breadth(key) : 0; }
};

}  // namespace grundy
