// A rule made ready for the dense engine, and the box that it runs in.
#pragma once

#include <cstdint>
#include <deque>
#include <exception>
#include <optional>
#include <vector>

#include "engines/dense/columns.hpp"

namespace grundy::rules {

inline constexpr std::int64_t most_dense_cells = std::int64_t{1} << 30;

/// A position's index is 1 more than its place in the box. Index 0 stands for nothing left, and -1
/// for a move that does not exist.
struct Box {
  std::vector<std::int32_t> extents;
  std::vector<std::int32_t> strides;
  std::int32_t cells = 0;
};

/// A move does not come earlier in the box, or there are too many to list.
struct OutOfOrder : std::exception {};

/// A move takes this number of a position to this value, past the box.
struct OutOfBox : std::exception {
  OutOfBox(std::size_t which, std::int64_t reached) : number(which), value(reached) {}
  std::size_t number;
  std::int64_t value;
};

/// Its formulas point into its rule, so it stays where it was made.
struct DenseRule {
  struct Step {
    const Clause* clause;
    /// A test or a value, the ends of a range, or the number given to a list function.
    std::vector<ColumnFormula> formulas;
    std::optional<std::vector<std::int64_t>> fixed;
  };
  struct Move {
    std::size_t parts = 0;
    std::vector<ColumnFormula> numbers;
    /// In a rule that has runs, each number is its base plus its slope times the last variable.
    std::vector<ColumnFormula> bases;
    std::vector<std::int64_t> slopes;
  };

  explicit DenseRule(Rule source);
  DenseRule(const DenseRule&) = delete;
  DenseRule& operator=(const DenseRule&) = delete;
  ~DenseRule() = default;

  Rule rule;
  std::vector<Step> steps;
  std::vector<Move> moves;
  /// The step of the last loop, if there is one.
  std::size_t last_loop = SIZE_MAX;
  /// Whether the last clause is a range, along which each move's parts are evenly spaced.
  bool has_runs = false;

 private:
  std::deque<Expr> bases_;
};

/// The rules of a game, for the positions whose numbers are at most `largest`.
std::deque<DenseRule> dense_rules(const Definition& game, std::span<const std::int64_t> largest);

/// Whether every long loop gives a range of neighbours in the last number, and some loop does.
bool moves_in_ranges(const std::deque<DenseRule>& rules);

}  // namespace grundy::rules
