// Expressions over many cases at once, so that each operator is one tight loop.
//
// A case has a lane in each column, and a mask says which lanes are in use. Every column carries
// bounds on the numbers in those lanes. Where the bounds show that an operator cannot fail or
// overflow, it runs unchecked, in 32 bits if they allow. Where they do not, each case is checked in
// turn. A column whose bounds meet is one number, so what does not change from lane to lane is
// computed once.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <tuple>
#include <vector>

#include "engines/tables/kernels/kernels.hpp"
#include "lang/evaluator.hpp"

namespace grundy::rules {

/// Long enough to repay a walk over the expression, while a few columns still fit the nearest
/// cache.
inline constexpr std::size_t column_length = 1024;

/// A variable does not fit 32 bits.
struct TooWide : std::exception {};

template <class T>
struct ColumnOf {
  const T* values = nullptr;  // Not read if the column is uniform.
  std::int64_t least = 0;
  std::int64_t most = 0;

  static ColumnOf all(std::int64_t value) { return {.least = value, .most = value}; }
  [[nodiscard]] bool uniform() const { return least == most; }
  T operator[](std::size_t lane) const { return uniform() ? static_cast<T>(least) : values[lane]; }
  [[nodiscard]] kernels::Operand<T> operand() const {
    return {.values = uniform() ? nullptr : values, .uniform = static_cast<T>(least)};
  }
};
using Column = ColumnOf<std::int32_t>;

struct Cases {
  std::span<Column> variables;  // By slot.
  const std::int32_t* mask;     // -1 in a lane that is in use, and else 0.
  std::size_t count;
};

/// An expression, with what need not be looked up again at each evaluation.
struct ColumnFormula {  // NOLINT(misc-no-recursion)
  explicit ColumnFormula(const Expr& source);

  const Expr* expr;
  /// Empty for a leaf, and for an operator that is left to the plain evaluator.
  std::vector<ColumnFormula> args;
  std::optional<kernels::ColumnOp> kernel;
  /// The fixed list that it indexes, or in rising order the one that it searches.
  std::vector<std::int64_t> items;
  /// Whether it may have no value, so must not be computed in a lane that does not ask for it.
  bool partial = false;
  /// Set once 32 bits have proved too few.
  mutable bool wide = false;
};

class ColumnEvaluator {
 public:
  ColumnEvaluator(const kernels::Kernels& kernels, const Charge& charge)
      : kernels_(kernels), charge_(charge) {}

  // Each result lasts until `release` is called with an earlier `mark`. Each may throw Fault.

  /// A number past 32 bits becomes the nearest that fits.
  Column clamped(const ColumnFormula& formula, const Cases& cases);
  /// Throws TooWide rather than clamp.
  Column exact(const ColumnFormula& formula, const Cases& cases);
  /// The mask of the cases whose truth is `wanted`. Null if there is none.
  const std::int32_t* thinned(const Column& truths, const Cases& cases, bool wanted = true);
  /// The caller vouches for the result's bounds.
  Column combined(kernels::ColumnOp op, const Column& a, const Column& b, std::size_t count,
                  std::int64_t least, std::int64_t most);
  /// With the exact bounds of the lanes in use.
  template <class T>
  [[nodiscard]] ColumnOf<T> measured(const ColumnOf<T>& column, const Cases& cases) const {
    if (column.uniform()) return column;
    const kernels::Extremes ends =
        kernels_for<T>().extremes(column.values, cases.mask, cases.count);
    return {.values = column.values, .least = ends.least, .most = ends.most};
  }
  /// The plain evaluator, set to one case.
  Evaluator at_lane(const Cases& cases, std::size_t lane);

  template <class T = std::int32_t>
  T* allocate() {
    if (used_ == pool_.size()) pool_.emplace_back();
    auto& column = std::get<std::vector<T>>(pool_[used_++]);
    column.resize(column_length + kernels::column_padding);
    return column.data();
  }
  [[nodiscard]] std::size_t mark() const { return used_; }
  void release(std::size_t mark) { used_ = mark; }

 private:
  template <class T>
  using Tried = std::optional<ColumnOf<T>>;

  template <class T>
  [[nodiscard]] const kernels::ColumnKernels<T>& kernels_for() const {
    if constexpr (sizeof(T) == sizeof(std::int32_t)) {
      return *kernels_.narrow_columns;
    } else {
      return *kernels_.wide_columns;
    }
  }
  template <class T>
  Tried<T> evaluate(const ColumnFormula& formula, const Cases& cases);
  template <class T>
  Tried<T> choose(const ColumnFormula& formula, const ColumnOf<T>& first, const Cases& cases);
  template <class T>
  Tried<T> unchecked(const ColumnFormula& formula, ColumnOf<T> a, ColumnOf<T> b, std::size_t count);
  template <class T, class Compute>
  Tried<T> by_lane(const Cases& cases, bool uniform, Compute compute);
  template <class T>
  Column narrowed(const ColumnOf<T>& column, std::size_t count);

  const kernels::Kernels& kernels_;
  const Charge& charge_;
  std::vector<std::tuple<std::vector<std::int32_t>, std::vector<std::int64_t>>> pool_;
  std::size_t used_ = 0;
  std::vector<std::int64_t> slots_;
};

}  // namespace grundy::rules
