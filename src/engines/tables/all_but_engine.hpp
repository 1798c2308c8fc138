// Tables of all-but games, in which a move takes any amount outside a finite set.
//
// Let M be the largest amount in the set. Values first occur in rising order, and a value is an
// option of every heap more than M past its first. So each value lives for at most M + 1 heaps.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "engines/tables/heap_table.hpp"

namespace grundy {

class AllButEngine final : public HeapEngine {
 public:
  /// `barred` is in rising order, and not empty.
  AllButEngine(std::string identity, std::span<const std::uint64_t> barred, Budget& budget);

  void extend(Sequence& table, std::uint64_t count) override;
  [[nodiscard]] std::string identity() const override { return identity_; }
  [[nodiscard]] std::optional<std::uint64_t> shortest_proof() const override {
    return stretch() + 1;
  }
  std::optional<Proof> prove(const Sequence& table, std::uint64_t count) override;

 private:
  [[nodiscard]] std::uint64_t stretch() const { return (2 * barred_.back()) + 1; }
  std::uint32_t& heaps_of(std::uint64_t value) { return counts_[value & (counts_.size() - 1)]; }

  std::string identity_;
  std::span<const std::uint64_t> barred_;
  Budget& budget_;
  Reservation memory_;
  std::vector<std::uint32_t> counts_;  // A ring: how many heaps have each recent value.
  std::uint64_t counted_ = 0;          // The heaps that `counts_` covers.
  std::uint64_t fresh_ = 0;            // The least value that none of them has.
};

/// Who wins an all-but game. The lost heaps are those of one nimber, 0 in normal play and 1 in
/// misere play, so they end early, however long the period of the nimbers is.
class AllButOutcomes final : public HeapEngine {
 public:
  AllButOutcomes(std::string identity, std::uint64_t largest, HeapTable& nimbers,
                 std::uint64_t lost)
      : identity_(std::move(identity)),
        nimbers_(nimbers),
        lost_(lost),
        won_from_((lost + 1) * (largest + 1)) {}

  void extend(Sequence& table, std::uint64_t count) override;
  [[nodiscard]] std::string identity() const override { return identity_; }
  [[nodiscard]] std::optional<std::uint64_t> shortest_proof() const override {
    return won_from_ + 1;
  }
  std::optional<Proof> prove(const Sequence& table, std::uint64_t count) override;

 private:
  std::string identity_;
  HeapTable& nimbers_;
  std::uint64_t lost_;
  std::uint64_t won_from_;
};

}  // namespace grundy
