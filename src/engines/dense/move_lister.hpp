// Lists the moves of a batch of neighbouring positions, as indices into the table.
//
// Each position has a lane. A test thins the mask, and a short loop goes round for all lanes in
// step, so that each of its moves is one column of indices. A long last loop is kept for later. If
// its moves are evenly spaced it is a run, which needs only a start and a length. Otherwise it is a
// sweep, which goes through the remaining clauses for one position, with a lane for each value.
#pragma once

#include <functional>
#include <vector>

#include "base/budget.hpp"
#include "engines/dense/dense_rule.hpp"

namespace grundy::rules {

/// Its lists name columns by their places in `store`.
struct BatchMoves {
  /// A column for each part.
  struct Split {
    std::size_t columns;
    std::size_t parts;
  };
  /// A column of lengths, and then one of first indices for each part.
  struct Run {
    std::size_t columns;
    std::size_t parts;
    std::size_t strides;  // Where in `store` each part's is. The first is not negative.
  };
  /// The mask, the loop's ends, and then a column for each slot.
  struct Sweep {
    std::size_t columns;
    const DenseRule* rule;
  };

  std::size_t lanes = 0;
  std::vector<std::int32_t> store;
  std::vector<std::size_t> singles;
  std::vector<Split> splits;
  std::vector<Run> runs;
  std::vector<Sweep> sweeps;
  /// For each lane, a bit for each value of the options that were looked up at once.
  std::vector<std::uint32_t> known;
};

class MoveLister {
 public:
  /// Receives a column of indices for each part, and returns whether it wants more.
  using SweepSink = std::function<bool(std::span<std::int32_t* const> parts, std::size_t count)>;

  MoveLister(const std::deque<DenseRule>& rules, const Box& box, Budget& budget);

  /// Lists `count` positions from index `first`, or returns false if that would take much memory.
  /// `small_values` is the table if all that it holds so far is below 32, and else may be null.
  bool list(std::int32_t first, std::size_t count, const std::uint8_t* small_values);
  void sweep(const BatchMoves::Sweep& sweep, std::size_t lane, const SweepSink& sink);

  [[nodiscard]] const BatchMoves& moves() const { return moves_; }

 private:
  void flow(const DenseRule& rule, std::size_t step, const Cases& cases);
  void flow_with(const DenseRule& rule, std::size_t step, const Cases& cases, const Column& value,
                 const std::int32_t* mask);
  void loop_over_range(const DenseRule& rule, std::size_t step, const Cases& cases);
  void loop_over_list(const DenseRule& rule, std::size_t step, const Cases& cases);
  void loop_by_lane(const DenseRule& rule, std::size_t step, const Cases& cases);
  void add_run(const DenseRule::Move& move, const Cases& cases, const Column& first,
               const Column& last);
  void emit(const DenseRule::Move& move, const Cases& cases);
  [[nodiscard]] OutOfBox escape(const Cases& cases) const;
  std::size_t make_room(std::size_t numbers);
  std::size_t keep(const Column& column);
  [[nodiscard]] const std::int32_t* first_lanes(std::size_t count) const {
    return &ones_then_zeros_[column_length - count];
  }

  const std::deque<DenseRule>& rules_;
  const Box& box_;
  Budget& budget_;
  Reservation memory_{budget_, translatable("the list of moves")};
  Charge charge_ = [this](std::uint64_t work) { budget_.charge(work); };
  const kernels::Kernels& kernels_ = kernels::choose(budget_.settings().vector_code);
  ColumnEvaluator columns_{kernels_, charge_};
  std::vector<std::int32_t> ones_then_zeros_;
  std::vector<std::int32_t> counting_;

  BatchMoves moves_;
  std::int32_t first_ = 0;
  const std::uint8_t* small_values_ = nullptr;
  Column positions_;
  const SweepSink* sink_ = nullptr;  // During a sweep, until it wants no more.
  bool sweeping_ = false;
  std::vector<Column> variables_;
  std::vector<kernels::Operand<std::int32_t>> numbers_;
  std::vector<std::int32_t*> indices_;
};

}  // namespace grundy::rules
