// The starting positions that a Range chooses, one after another. `table`, `check`, `count` and
// `guess` all walk them in this way.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/budget.hpp"
#include "grundy/position.hpp"
#include "grundy/range.hpp"
#include "lang/formula.hpp"

namespace grundy {

/// The range with nothing left unsaid, or an Error if it does not suit the game. It has a `length`,
/// and a `max_length` just where keys hold lists. Its bounds are one for each parameter that is no
/// string, or one for each number of the longest position. Its alphabet is sorted. Settling it
/// again changes nothing.
Range settle_range(const GameChoice& game, Range range);

/// What a formula or a heading calls the pieces of a key, and what each holds.
struct Parameters {
  std::vector<std::string> names;
  std::vector<Field> fields;
};

Parameters parameters_of(const Game& game, const Range& settled);

/// Throws Error unless a formula can speak of these positions.
void require_formula_range(const Game& game, const Range& settled);

/// A formula about the positions of a range. Where it has no value, the Error names the position.
class PositionFormula {
 public:
  PositionFormula(rules::Source source, bool is_test, const GameChoice& game, const Range& settled,
                  Budget& budget);
  PositionFormula(const PositionFormula&) = delete;
  PositionFormula& operator=(const PositionFormula&) = delete;
  ~PositionFormula() = default;

  [[nodiscard]] std::int64_t at(Key key) const;

 private:
  GameChoice game_;
  Parameters parameters_;
  rules::Charge charge_;
  rules::Formula formula_;
};

/// Positions come by their total length, then by the lengths of their lists from left to right, and
/// then in dictionary order. A bag comes once, ascending. Stepping changes one key in place.
class PositionsInRange {
 public:
  enum class Order : std::uint8_t {
    dictionary,
    /// Positions of one fixed count of numbers come by their sum first, so that small ones lead.
    by_sum,
  };

  /// Throws Error for a range that does not suit the game.
  PositionsInRange(const GameChoice& game, const Range& range, Budget& budget,
                   Order order = Order::dictionary);

  [[nodiscard]] const Range& range() const { return range_; }
  /// How many positions there are before any is filtered out, or UINT64_MAX if that is fewer.
  [[nodiscard]] std::uint64_t candidates() const { return candidates_; }

  /// Moves to the first position, and then to each next one. False after the last. It charges the
  /// budget and reports progress.
  bool next();
  /// Valid until `next` is called again.
  [[nodiscard]] const std::vector<Integer>& key() const { return key_; }

 private:
  enum class Slot : std::uint8_t { free, rising, letter };

  [[nodiscard]] std::uint64_t count_candidates() const;
  void lay_out();
  bool step();
  bool step_items();

  GameChoice game_;
  Range range_;
  Budget& budget_;
  bool by_sum_;
  /// Empty unless the game's own keys hold lists.
  Fields fields_;
  std::vector<Integer> letters_;
  std::optional<PositionFormula> where_;
  std::uint64_t candidates_ = 0;
  std::uint64_t tried_ = 0;

  /// One for each list, between its two bounds.
  std::vector<Integer> lengths_, shortest_, longest_;
  /// The key at those lengths, the bounds of each of its numbers, and how each steps.
  std::vector<Integer> key_, least_, most_;
  std::vector<Slot> slots_;
};

}  // namespace grundy
