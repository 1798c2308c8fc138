// The nimbers or outcomes of every position in a range.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "grundy/context.hpp"
#include "grundy/error.hpp"
#include "grundy/integer.hpp"
#include "grundy/period.hpp"
#include "grundy/position.hpp"
#include "grundy/range.hpp"
#include "grundy/solve.hpp"

namespace grundy {

class EndlessCells;
class ListedKeys;
class Sequence;

/// The members that choose the positions are those of a `Range`, which describes them.
struct TableOptions {
  std::vector<Integer> from = {};
  std::vector<Integer> to = {};
  std::optional<std::size_t> length = {};
  /// Only who wins, in one bit a position. Misère play implies it.
  bool outcomes = false;
  std::optional<CheckpointOptions> checkpoint = {};
  /// Also look for a period to fold the table by, a little beyond `to` if need be.
  bool fold = false;
  std::optional<std::size_t> max_length = {};
  std::string alphabet = {};
  std::string where = {};
  std::function<bool(Key)> keep = {};
  /// Also each position's genus, as `SolveOptions::genus` gives it.
  bool genus = false;
};

struct Summary {
  Integer losing;
  /// These are zero in a table of outcomes.
  Integer last;
  Integer sum;
  Integer max;
  /// The first position whose nimber is `max`.
  std::vector<Integer> max_at;
  /// On a graph with cycles. `sum` and `max` leave out the infinite cells, `last` is 0 if it is
  /// one, and `max_at` is empty if all are.
  Integer drawn = {};
  Integer infinite = {};
  /// The cells that have the move `win`. The totals treat them as they do infinite ones.
  Integer sudden_wins = {};
  /// The cell of `max_at`. Absent if no cell has a nimber, whereas `max_at` may be an empty list.
  std::optional<Integer> max_cell = {};
};

/// The values that a table holds in memory. They last as long as the table, or a copy of it.
struct StoredValues {
  /// Unsigned numbers of `width` bytes. With width 0 they are bits, lowest first. Among outcomes,
  /// only whether a value is 0, a loss, counts. A cell that is infinite or drawn, or has the move
  /// `win`, is never 0.
  const void* data = nullptr;
  unsigned width = 1;
  std::uint64_t count = 0;
  /// The index of cell 0. The table's period gives the cells from index `count` on.
  Integer first;
};

/// Cells count from 0, with the last number running fastest. Past a proved period they take no
/// memory, so a table may have far more of them than could be listed. Where the range is no box,
/// they go by length and then in dictionary order.
class Table {
 public:
  GameChoice game;
  /// A bound for each number of a position.
  std::vector<Integer> from;
  std::vector<Integer> to;
  bool outcomes = false;
  /// The proved period, if the table came to one.
  std::optional<Period> period;
  /// If asked for: the period, proved or observed, to lay the table out by.
  std::optional<PeriodAnswer> fold;
  /// With a checkpoint, the heaps, or the results of searches, read back from it.
  std::optional<std::uint64_t> resumed_from;
  /// Set when a limit ended the table early. The cells before that point are all there.
  std::optional<Stop> stop;
  /// The positions asked for, with the defaults filled in.
  Range range;
  /// The proved law or the quotient that gave the values, if one did.
  std::optional<Message> method;
  /// If they were asked for: each cell's genus, and whether it is tame.
  bool has_genera = false;
  std::vector<std::string> genera;
  std::vector<bool> tame;

  /// Whether the range is no box, so that only `numbers` tells which position a cell is.
  [[nodiscard]] bool listed() const { return !range.is_box(); }
  [[nodiscard]] bool complete() const { return !stop; }
  [[nodiscard]] const Integer& size() const { return size_; }

  /// Each throws Error unless `cell < size()`; `nimber` also does unless `has_nimber`. `numbers` is
  /// the position's key.
  [[nodiscard]] std::vector<Integer> numbers(const Integer& cell) const;
  [[nodiscard]] Integer nimber(const Integer& cell) const;
  /// False in a table of outcomes, and for a cell that is infinite or wins at once.
  [[nodiscard]] bool has_nimber(const Integer& cell) const;
  /// Whether the position has the move `win`.
  [[nodiscard]] bool wins_at_once(const Integer& cell) const;
  [[nodiscard]] bool losing(const Integer& cell) const;
  /// On a graph with cycles, a cell that is not losing may be a draw.
  [[nodiscard]] Outcome outcome(const Integer& cell) const;
  /// Whether the value is infinite through a cycle. Always false in a table of outcomes.
  [[nodiscard]] bool infinite(const Integer& cell) const;
  /// The finite values that an infinite cell can move to, rising. It is won if 0 is among them, and
  /// else drawn. Empty for any other cell.
  [[nodiscard]] std::vector<Integer> finite_options(const Integer& cell) const;

  /// Whether the cell differs from what the fold's period, carried backwards, would give.
  [[nodiscard]] bool exceptional(const Integer& cell) const;

  /// Takes time in proportion to the cells computed, however far a period carries them.
  [[nodiscard]] Summary summary() const;

  /// For reading many cells without a copy. Nothing if some value needs more than 64 bits.
  [[nodiscard]] std::optional<StoredValues> stored() const;

 private:
  friend class Tabulator;
  void check_cell(const Integer& cell) const;

  std::shared_ptr<const Sequence> values_;
  std::shared_ptr<const Sequence> fold_values_;  // From heap 0 to the end of the first period.
  std::shared_ptr<const EndlessCells> endless_;  // Null unless the game has cycles.
  std::shared_ptr<const Sequence> sudden_;       // A bit a cell. Null unless the game has `win`.
  std::shared_ptr<const ListedKeys> keys_;       // Null for a box.
  Integer offset_;
  Integer size_;
};

/// Throws Error for an empty range, or bounds that do not suit the game.
Table table(const GameChoice& game, const TableOptions& options, Context& context);
Table table(std::string_view game, const TableOptions& options);

}  // namespace grundy
