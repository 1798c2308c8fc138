#pragma once

#include <chrono>
#include <string>

namespace grundy {

/// Keeps a table of heaps, or what a search has learnt, in a file, so that a later run resumes or
/// extends it. The file is saved at this interval, at a limit, and at the end.
///
/// A question throws Error, and leaves the file untouched, if it is damaged, is another game's, is
/// no checkpoint, or is in use. If saving fails, the answer is unfinished.
struct CheckpointOptions {
  std::string path;
  std::chrono::milliseconds every = std::chrono::seconds(30);
};

}  // namespace grundy
