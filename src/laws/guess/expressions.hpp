// Every cheap expression of some quantities, in order of cost, known by its values on a sample.
//
// Of two with the same values only the first is kept, which is what keeps their number in bounds.
// One with a single value throughout is dropped too, so no law spells a constant in a roundabout
// way or holds a term that is always true.
#pragma once

#include <array>
#include <unordered_map>

#include "laws/guess/quantities.hpp"

namespace grundy::laws {

/// So that a set of places in the sample is one word of bits.
inline constexpr std::size_t sample_size = 64;
using Places = std::uint64_t;
inline constexpr Places all_places = UINT64_MAX;

using Sample = std::array<Row, sample_size>;
using SampleValues = std::array<std::int32_t, sample_size>;

/// Equal for equal values at these places. A clash only costs a candidate. It is linear, so that of
/// a sum is the sum of the fingerprints.
std::uint64_t fingerprint(const SampleValues& values, Places places = all_places);

bool is_truth_value(const Expr& expr);

class Expressions {
 public:
  using Id = std::uint32_t;

  /// It lists about `most`, and none that costs `dearest` or more.
  Expressions(const Columns& columns, const Sample& sample, std::size_t most, int dearest,
              Budget& budget);

  [[nodiscard]] Id count() const { return static_cast<Id>(entries_.size()); }
  /// The first that costs this much or more.
  [[nodiscard]] Id first_of(int cost) const {
    return cost < std::ssize(starts_) ? starts_[static_cast<std::size_t>(cost)] : count();
  }
  [[nodiscard]] int cost(Id id) const { return entries_[id].cost; }
  [[nodiscard]] bool is_constant(Id id) const { return entries_[id].constant; }
  /// Whether it depends on the position, and not only on the variables of the rules.
  [[nodiscard]] bool varies(Id id) const { return entries_[id].varies; }
  /// Whether nobody would compare them: a remainder with a size, or an expression with its operand.
  [[nodiscard]] bool are_unlike(Id a, Id b) const;
  [[nodiscard]] const SampleValues& values(Id id) const { return values_[id]; }
  [[nodiscard]] std::uint64_t print_of(Id id) const { return entries_[id].print; }
  [[nodiscard]] std::optional<Id> with_print(std::uint64_t print) const;

  /// Its value in any row, within the sample or not.
  [[nodiscard]] std::int32_t at(Id id, Row row) const;
  [[nodiscard]] Expr expression(Id id) const;

 private:
  static constexpr std::uint8_t leaf = UINT8_MAX;

  struct Entry {
    std::uint8_t operation;
    bool constant;
    bool varies;
    /// A remainder by a number, or a truth, which names a class of positions and is no size.
    bool is_label;
    int cost;
    Id a;  // For a leaf, its place among the terms.
    Id b;
    std::uint64_t print = 0;
  };

  void add(Entry entry, const SampleValues& values);
  // Whether these are worth trying as the right and the left side of an operation.
  [[nodiscard]] bool may_follow(std::uint8_t which, Id b) const;
  [[nodiscard]] bool may_lead(std::uint8_t which, Id a, Id b) const;
  void add_result(std::uint8_t which, int cost, Id a, Id b);
  void add_operation(std::uint8_t which, int cost, std::size_t most);

  const Columns& columns_;
  Budget& budget_;
  Reservation memory_;
  std::vector<Entry> entries_;
  std::vector<SampleValues> values_;
  std::vector<Id> starts_;
  std::unordered_map<std::uint64_t, Id> by_print_;
};

}  // namespace grundy::laws
