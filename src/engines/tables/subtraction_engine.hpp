// Tables of subtraction games, where heap n gets the mex of the heaps n - a for each amount a.
//
// The plain loop reads every amount for every heap. The sieve places all the heaps of one nimber at
// once, which is quick when nimbers are small. The window keeps a count of each nimber among the
// options, which is quick when the amounts come in long runs. Each stretch of heaps goes to the
// cheaper. A third method takes short tables with a few amounts, as most of a survey's are.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "engines/tables/heap_table.hpp"

namespace grundy {

/// The amounts `first` to `last`.
struct Run {
  std::uint64_t first = 0;
  std::uint64_t last = 0;
};

struct SubtractionRule {
  std::string identity;
  /// Lists the runs in rising order, with gaps between them or not, until told to stop.
  std::function<void(const std::function<bool(Run)>&)> runs;
  /// Nothing for an infinite set.
  std::optional<std::uint64_t> largest;
  /// A low estimate of the runs that start below a heap.
  std::function<Integer(const Integer&)> runs_below;
};

enum class SubtractionMethod : std::uint8_t { cheaper, sieve, window };

class SubtractionEngine final : public HeapEngine {
 public:
  SubtractionEngine(SubtractionRule rule, Values values, Budget& budget,
                    SubtractionMethod method = SubtractionMethod::cheaper);

  void extend(Sequence& table, std::uint64_t count) override;
  [[nodiscard]] std::string identity() const override { return rule_.identity; }
  [[nodiscard]] Integer least_work(const Integer& count) const override;
  [[nodiscard]] std::optional<std::uint64_t> shortest_proof() const override;
  std::optional<Proof> prove(const Sequence& table, std::uint64_t count) override;

 private:
  std::span<const Run> runs_below(std::uint64_t count);
  [[nodiscard]] std::uint64_t most_values_for_sieve(std::span<const Run> runs) const;

  SubtractionRule rule_;
  bool misere_;
  Budget& budget_;
  SubtractionMethod method_;
  Reservation memory_;
  std::vector<Run> runs_;
  std::uint64_t runs_known_below_ = 0;
  std::uint64_t largest_value_ = 0;
};

/// One stretch of a table, for either method.
struct SubtractionJob {
  Sequence& table;
  std::uint64_t count;
  /// Every run that starts below `count`.
  std::span<const Run> runs;
  bool misere;
  Budget& budget;
};

/// Counts each nimber among the options as the heap grows: O(runs) a heap. Returns the largest.
std::uint64_t extend_by_window(const SubtractionJob& job);

/// Takes the mex of eight heaps a step, with nothing to set up. Returns the largest, or changes
/// nothing for outcomes or for over seven amounts.
std::optional<std::uint64_t> extend_by_few(const SubtractionJob& job);

/// Places one nimber at a time, 256 heaps a step: O(amounts * nimbers / 256) a heap. Returns the
/// largest, or changes nothing if over `most_values` are needed.
std::optional<std::uint64_t> extend_by_sieve(const SubtractionJob& job, std::uint64_t most_values);

}  // namespace grundy
