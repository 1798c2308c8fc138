// The quantities that laws are built from, and their values at the positions of a table.
//
// A search sees only columns of numbers, so it is the same for heaps, tuples, lists and strings.
// Each quantity has a cost, in units of about two bits, and a law costs the sum of its pieces.
#pragma once

#include <algorithm>
#include <bit>
#include <map>

#include "laws/guess/evidence.hpp"

namespace grundy::laws {

/// Stands for no value, or one too large to be part of a law.
inline constexpr std::int32_t undefined = INT32_MIN;

inline std::int32_t in_reach(std::int64_t value) {
  constexpr std::int64_t largest = 1 << 28;
  return value >= -largest && value <= largest ? static_cast<std::int32_t>(value) : undefined;
}

inline int cost_of_number(std::int64_t value) {
  const auto size = static_cast<std::uint64_t>(std::abs(value));
  return size <= 2   ? 1
         : size <= 4 ? static_cast<int>(size) - 1
                     : 2 + (int(std::bit_width(size) + 1) / 2);
}

using Row = std::uint32_t;
using Rows = std::vector<Row>;

struct Quantity {
  /// As it is written, and not checked.
  Expr expr;
  int cost;
  /// One for each row, or for a constant just one.
  std::vector<std::int32_t> values;
  /// False for a constant or a variable of the rules.
  bool varies = true;

  [[nodiscard]] bool is_constant() const { return expr.op == Op::constant; }
  [[nodiscard]] std::int32_t at(Row row) const { return values[is_constant() ? 0 : row]; }
};

class Columns {
 public:
  /// Of a large table it takes only some positions, which include all of `needed`.
  Columns(const Evidence& evidence, std::span<const Observation> needed, bool may_recurse,
          Budget& budget);

  bool is_test;
  /// What the law must give in each row. Small positions come first.
  std::vector<std::int32_t> target;
  std::vector<Quantity> terms;
  /// Tests for where a law is apt to have an exception, such as at an empty heap.
  std::vector<Quantity> edges;
  /// Tests that often part a game into two with unrelated laws, such as whether K is even.
  std::vector<Quantity> splits;
  /// Set if a position is one number.
  std::optional<Quantity> heap;
  /// The name by which a law calls itself. Empty if it may not.
  std::string self;

  /// The law's value at a heap below the row's own, with the same variables.
  [[nodiscard]] std::int32_t recall(Row row, std::int32_t smaller) const;
  /// The call of the law itself.
  [[nodiscard]] Expr recalled(Expr smaller) const;

 private:
  void choose_rows(const Evidence& evidence, std::span<const Observation> needed);
  void add_recursion(const Evidence& evidence);

  std::vector<const Observation*> rows_;
  /// For each choice of the variables, the values by heap; and the one that each row belongs to.
  std::map<std::vector<std::int64_t>, std::vector<std::int32_t>> lines_;
  std::vector<const std::vector<std::int32_t>*> line_of_;
  Reservation memory_;
};

/// A quantity before it is computed.
struct Phrase {
  enum class Role : std::uint8_t { term, edge, split };

  std::string text;
  int cost;
  Role role = Role::term;
};

/// What a person would first look at in positions of this shape.
std::vector<Phrase> vocabulary(const Evidence& evidence);

/// The first of these letters that names nothing yet.
std::string unused_name(const Evidence& evidence, std::string_view letters);

}  // namespace grundy::laws
