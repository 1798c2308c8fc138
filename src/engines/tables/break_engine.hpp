// Tables of take-and-break games. A split is worth the xor of its two heaps' nimbers, so heap n has
// about n / 2 splits to try, and a plain table takes quadratic time.
//
// Three methods do better. The dense scan tests many splits with one instruction. The sparse scan
// uses a sparse space (sparse_space.hpp) to skip most splits. The planes do that for many heaps at
// once. As the table grows, the engine keeps choosing the sparsest space and the cheapest method.
// Every method is exact, so the choice changes only the time.
#pragma once

#include <memory>
#include <optional>

#include "engines/tables/break_ranges.hpp"
#include "engines/tables/break_scan.hpp"
#include "engines/tables/break_triples.hpp"
#include "engines/tables/heap_table.hpp"
#include "engines/tables/sparse_planes.hpp"

namespace grundy {

enum class BreakMethod : std::uint8_t { dense_scan, sparse_scan, sparse_planes };

/// For tests, which must reach every path on small tables.
struct BreakOverrides {
  std::optional<BreakMethod> method = {};
  std::optional<SparsePlanes::Shape> shape = {};
  bool always_threads = false;
};

class BreakEngine final : public HeapEngine {
 public:
  BreakEngine(const BreakRule& rule, Budget& budget, BreakOverrides overrides = {});

  void extend(Sequence& table, std::uint64_t count) override;
  [[nodiscard]] std::string identity() const override { return rule_.identity; }
  [[nodiscard]] std::optional<std::uint64_t> shortest_proof() const override;
  std::optional<Proof> prove(const Sequence& table, std::uint64_t count) override;

 private:
  // Estimated processor cycles for one heap.
  struct Costs {
    std::uint64_t dense_scan = 0;
    std::uint64_t sparse_scan = 0;
    std::uint64_t sparse_planes = 0;
  };

  std::optional<Proof> prove_plain_period(const Sequence& table, std::uint64_t count);
  void catch_up(const Sequence& table);
  void plan(const BreakJob& job);
  void adopt(const SparseSpace& space, const Sequence& table);
  [[nodiscard]] Costs costs(std::uint64_t heaps, std::uint64_t rare_count, std::uint64_t gap,
                            std::uint64_t planes) const;
  void scan(const BreakJob& job, std::uint64_t end, std::uint64_t cost);
  void tile(const BreakJob& job, std::uint64_t end);
  [[nodiscard]] unsigned threads_for(std::uint64_t cycles) const;
  [[nodiscard]] std::uint64_t most_pieces() const;
  [[nodiscard]] std::uint64_t most_taken() const;

  const BreakRule& rule_;
  Budget& budget_;
  BreakOverrides overrides_;
  unsigned threads_;
  Reservation memory_;

  std::uint32_t largest_ = 0;
  std::uint64_t seen_ = 0;  // The heaps that `largest_` covers.
  std::optional<RareHeaps> rare_;
  std::uint64_t rare_known_ = 0;  // The heaps that `rare_` covers.

  Census census_;
  BreakMethod method_ = BreakMethod::dense_scan;
  Costs costs_;
  std::uint64_t gap_ = 1;  // Between recent rare heaps.
  std::uint64_t next_plan_ = 0;
  std::size_t rare_at_plan_ = 0;

  std::unique_ptr<SparsePlanes> planes_;
  TripleSplits triples_;
  RangeSplits ranges_;
};

}  // namespace grundy
