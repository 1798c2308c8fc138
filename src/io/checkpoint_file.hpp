// A file that keeps long work while it grows.
//
// A save appends a block, waits for the disk, and only then rewrites the header, in one small
// write. So whenever the process dies or the disk fills, the header describes only what is there.
#pragma once

#include <chrono>
#include <initializer_list>

#include "grundy/checkpoint.hpp"
#include "io/checkpoint_format.hpp"
#include "system/system.hpp"

namespace grundy {

class CheckpointFile {
 public:
  using Clock = std::chrono::steady_clock;

  /// Locks the file, making it if need be, and reads it. Throws Error, with the file untouched, if
  /// it cannot be used.
  CheckpointFile(CheckpointOptions options, CheckpointFormat format, std::string_view rule,
                 const CheckpointReader::BlockReader& read_block, Budget& budget);

  [[nodiscard]] std::uint64_t items() const { return header_.items; }
  [[nodiscard]] bool is_due() const {
    return std::chrono::duration_cast<std::chrono::milliseconds>(Clock::now() - saved_at_) >=
           options_.every;
  }
  /// `items` counts those of earlier blocks too. Throws LimitReached if it cannot be written.
  void append(std::initializer_list<std::string_view> pieces, std::uint64_t items);

 private:
  void create(CheckpointFormat format, std::string_view rule) const;
  /// The sentence has gaps for the path and for the reason in `errno`.
  [[noreturn]] void refuse(std::string_view sentence) const;

  CheckpointOptions options_;
  sys::File file_;
  CheckpointHeader header_;
  Clock::time_point saved_at_;
};

}  // namespace grundy
