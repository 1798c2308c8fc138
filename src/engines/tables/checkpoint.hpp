// A table kept in a checkpoint while it grows. Each block holds the values since the last.
#pragma once

#include "engines/tables/sequence.hpp"
#include "io/checkpoint_file.hpp"

namespace grundy {

/// Reads blocks into a table that was empty.
CheckpointReader::BlockReader table_reader(Sequence& table);

class Checkpoint {
 public:
  Checkpoint(const CheckpointOptions& options, std::string_view rule, Sequence& table,
             Budget& budget)
      : file_(options, CheckpointFormat::table, rule, table_reader(table), budget),
        every_(options.every) {}

  /// How many heaps to compute before calling `save_if_due`. It adapts to their speed.
  [[nodiscard]] std::uint64_t slice() const { return slice_; }
  /// Both throw LimitReached if the file cannot be written.
  void save_if_due(const Sequence& table, std::uint64_t heaps_added);
  void save(const Sequence& table);

 private:
  using Clock = CheckpointFile::Clock;

  CheckpointFile file_;
  std::chrono::milliseconds every_;
  std::uint64_t slice_ = 4096;
  Clock::time_point sliced_at_ = Clock::now();
};

}  // namespace grundy
