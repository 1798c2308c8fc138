// Rules in which a number was set to several values, as by `--set K=1..8`.
#pragma once

#include <functional>
#include <memory>

#include "model/traits.hpp"
#include "solve/workspace.hpp"

namespace grundy::rules {

/// Reads the rules again, with these values for their variables.
using MakeVariant =
    std::function<std::shared_ptr<const Game>(std::span<const std::int64_t> values, Workspace&)>;

/// A game that stands for all its variants, and that has no position of its own.
std::shared_ptr<const Game> make_swept_game(Variants variants, MakeVariant make);

/// The variant of such a game for any values, even ones that were not set. Throws Error if the
/// rules do not allow them.
std::shared_ptr<const Game> other_variant(const Game& swept, std::span<const std::int64_t> values,
                                          Workspace& workspace);

}  // namespace grundy::rules
