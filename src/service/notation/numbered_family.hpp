// A position with N in the place of a number, as in `node-kayles grid:3xN`.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "solve/workspace.hpp"

namespace grundy {

/// The family in which N runs. Nothing if there is no N. Throws Error if no small N gives a
/// position of one part.
std::optional<GameChoice> read_numbered_family(std::span<const std::string> words,
                                               Workspace& workspace);

}  // namespace grundy
