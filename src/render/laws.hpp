#pragma once

#include <span>
#include <string>

#include "grundy/render.hpp"

namespace grundy {

struct Law {
  LawKind kind;
  std::string formula;
  /// Whether it is proved, and for what.
  std::string standing;
};

inline bool is_code(Format format) { return format == Format::cpp || format == Format::python; }

/// Writes each law as a function called `nimber` or `losing`.
void write_code(const GameChoice& game, std::span<const std::string> names,
                std::span<const Law> laws, Format format, const Output& output);

}  // namespace grundy
