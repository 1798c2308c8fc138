// The planner reads what the parts offer and what is asked, and picks the method. Each choice is
// plain data. Other files carry the choices out, and the tests and `--explain` read them.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "solve/proved_law.hpp"

namespace grundy {

namespace rules {
class DenseTable;
enum class BoxMethod : std::uint8_t;
}  // namespace rules

/// How the parts of a position are put together.
enum class SumMethod : std::uint8_t {
  nim_sum,             ///< Normal play, where every game ends.
  generalised_values,  ///< Normal play, with a graph that has cycles.
  tame_rule,           ///< Misere play, where every game is tame.
  misere_search,       ///< Any other misere sum of games that end.
  lone_token,          ///< Retrograde analysis of the graph that one token is on.
  whole_sum,           ///< Retrograde analysis of every position that play can reach.
  sudden_win,          ///< Some part has the move `win`.
  lone_law,            ///< Misere play of one part, which a proved law covers.
  quotient,            ///< Misere play, where a quotient covers every part.
};

/// How the normal-play value of one part is found.
enum class PartMethod : std::uint8_t {
  theory,      ///< The game's own theorems, and whatever they need computed.
  heap_table,  ///< A table of heaps, and past it a proved period.
  graph,
  dense_box,
  mex_search,
  pruned_search,
  proved_law,
};

enum class TableMethod : std::uint8_t {
  heap_table,
  repeated_period,  ///< Only the first period is stored, as a theorem says that it repeats.
  box,              ///< All cells at once, or one by one if the game declines this box.
  cell_by_cell,
  sum_by_sum,   ///< Several numbers of a game of heaps are a sum.
  with_cycles,  ///< As `sum_by_sum`, but a cell may be drawn or infinite.
};

enum class PeriodMethod : std::uint8_t { theorem, heap_table, observation };

struct Plan {
  SumMethod sum = SumMethod::nim_sum;
  /// For the largest part of each term. Empty if the sum is not made from its parts' values.
  std::vector<PartMethod> terms;

  friend bool operator==(const Plan&, const Plan&) = default;
};

/// How much a question wants the nimber of a sum, besides its outcome.
enum class NimberWanted : std::uint8_t { surely, if_possible, no };

struct BoxTrial {
  /// Null unless the rules can be evaluated over a whole box of positions.
  rules::DenseTable* table = nullptr;
  std::vector<Integer> last_corner = {};
  /// The work that has gone into searches that a box would have spared.
  std::uint64_t searched = 0;
};

/// A game that has only its rules cannot say which search suits it, so the planner tries.
struct Trials {
  BoxTrial& box(Values values) { return boxes[static_cast<std::size_t>(values)]; }

  std::array<BoxTrial, 3> boxes = {};
  /// Whether the numbers are sets of bits, once a box was large enough for that to matter.
  std::optional<bool> masks = {};
  /// The better search, once some position has been too large for a quick one.
  std::optional<PartMethod> search = {};
  LawTrials laws = {};
};

struct PartPlan {
  PartMethod method = PartMethod::theory;
  /// The nimber, if a trial came upon it.
  std::optional<std::uint32_t> nimber = {};
};

/// It may prove a law or find a quotient, so it may throw LimitReached.
SumMethod plan_sum(const Position& position, Workspace& workspace);
/// The method to try when the first has met this limit, if there is one.
std::optional<SumMethod> replan_sum(const Position& position, Limit limit, Workspace& workspace);

/// The solver itself, or for a game with the move `win`, that of the careful game.
inline Solver& source_of_values(Solver& solver) {
  return solver.offers().careful != nullptr ? *solver.offers().careful : solver;
}

/// It may run a trial, or build the box that it chooses, so it may throw LimitReached.
PartPlan plan_part(Solver& asked, Key key);
/// Whether the pruned search is to take over from a mex search that has met this limit.
bool replan_part(Solver& solver, Limit limit);

/// Who wins a part of a game that has only its rules, by a box of outcomes or by a search that
/// stops at the first losing option. Nothing where its nimber is known, or the pruned search is to
/// tell.
std::optional<bool> wins_without_nimber(Solver& solver, Key key);

/// Whether the nimber takes a search that `has_nimber` may cut short. A sum leaves such a part for
/// last.
bool is_deferred(Solver& solver, Key key, NimberWanted wanted);

Plan plan(const Position& position, SumMethod sum, Workspace& workspace);
/// The part of a term that is likely to be the hardest.
Key largest_part(const Term& term);

/// `to` is the far corner of the table.
TableMethod plan_table(Solver& solver, Values values, Key to);
/// How to fill a rule's box up to this corner.
rules::BoxMethod plan_box(rules::DenseTable& box, Key corner);
PeriodMethod plan_period(Solver& solver, Values values);

/// What a table holds for one part: its nimber, or 0 for a loss and 1 for a win. The game must
/// not be a graph with cycles.
Integer cell_value(Solver& solver, Key key, Values values);
/// Who wins a sum in misere play: by a quotient where that is the quicker way, and else as below.
bool wins_misere(Option parts, Workspace& workspace);
/// The same, by the game's own method for a lone part, and else by search.
bool search_misere(Option parts, Workspace& workspace);

}  // namespace grundy
