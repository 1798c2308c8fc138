// What the files of long runs share: a survey's rows, and checkpoints.
#pragma once

#include <string>

#include "base/budget.hpp"
#include "system/system.hpp"

namespace grundy {

/// Why a call to the operating system failed, from its `errno`.
Message system_reason(int code);

/// Keeps other runs from writing the file, or throws Error with the text `if_taken`. Where the
/// file system cannot lock, it gives a note and goes without.
void lock_file(sys::File& file, const std::string& path, const Message& if_taken,
               const Budget& budget);

}  // namespace grundy
