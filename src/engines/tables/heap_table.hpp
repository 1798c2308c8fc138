// The values of heaps 0, 1, 2, ..., computed on demand until a period is proved.
//
// A heap's moves lead only to smaller heaps, so an engine fills the table from the left. Now and
// then the table asks the engine whether the values so far prove a period. Once they do, it stops
// growing, and a heap of any size is answered by its remainder.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string_view>

#include "engines/tables/sequence.hpp"
#include "engines/tables/values.hpp"
#include "grundy/checkpoint.hpp"
#include "grundy/period.hpp"

namespace grundy {

struct Proof {
  Period period;
  std::uint64_t heaps = 0;  // How many it rests on.
  /// The theorem behind it, marked with `translatable`.
  std::string_view theorem;
};

/// Computes the values of one game of heaps, and may know how to prove their period.
class HeapEngine {
 public:
  HeapEngine() = default;
  HeapEngine(const HeapEngine&) = delete;
  HeapEngine& operator=(const HeapEngine&) = delete;
  virtual ~HeapEngine() = default;

  /// Brings the table to `count` values. If it throws, all that the table holds is still right.
  virtual void extend(Sequence& table, std::uint64_t count) = 0;
  /// The rule written one way only, by which a checkpoint knows its game.
  [[nodiscard]] virtual std::string identity() const { return {}; }
  /// A low estimate of the work for `count` values.
  [[nodiscard]] virtual Integer least_work(const Integer& /*count*/) const { return 0; }

  /// No proof rests on fewer heaps. Nothing if there is no theorem to prove a period by.
  [[nodiscard]] virtual std::optional<std::uint64_t> shortest_proof() const { return std::nullopt; }
  /// Finds a proof whenever the first `count` values hold one.
  virtual std::optional<Proof> prove(const Sequence& /*table*/, std::uint64_t /*count*/) {
    return std::nullopt;
  }
};

class Checkpoint;

class HeapTable {
 public:
  HeapTable(std::unique_ptr<HeapEngine> engine, Values values, Budget& budget);

  [[nodiscard]] bool covers(const Integer& heap) const { return values_->covers(heap); }
  Integer at(const Integer& heap) {
    if (!covers(heap)) reach_beyond(heap);
    return values_->at(heap);
  }

  /// Heaps 0 to `last`, as far as limits allow; the limit met, if any, goes to `stop`.
  std::shared_ptr<const Sequence> sequence(const Integer& last, std::optional<Stop>& stop);
  void find_period(const std::optional<Integer>& last, PeriodAnswer& answer);

  /// Reads the file, runs `work` while saving to it, and saves once more. Returns the heaps read
  /// back. A failure to save goes to `stop`.
  std::uint64_t with_checkpoint(const CheckpointOptions& options, std::optional<Stop>& stop,
                                const std::function<void()>& work);

  /// Valid until the table next grows.
  [[nodiscard]] const Sequence& values() const { return *values_; }
  /// How the heap's value is known.
  [[nodiscard]] Message method(const Integer& heap) const;
  /// The proved period, if the heap lies past the values that prove it.
  [[nodiscard]] std::optional<Period> period_used(const Integer& heap) const;

 private:
  void reach_beyond(const Integer& heap);
  // `eager` says that the period itself is wanted.
  void reach(const Integer& count, bool eager = false);
  void grow(const Integer& count, bool eager);
  void extend(std::uint64_t count);
  void seek_proof(std::uint64_t count);

  std::unique_ptr<HeapEngine> engine_;
  Values kind_;
  Budget& budget_;
  Reservation memory_;
  std::shared_ptr<Sequence> values_;
  Checkpoint* checkpoint_ = nullptr;
  std::optional<Proof> proof_;
  std::uint64_t sought_at_ = 0;  // The first this many values hold no proof.
};

}  // namespace grundy
