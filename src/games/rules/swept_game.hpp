// Rules in which a number was set to several values, as by `--set K=1..8`.
#pragma once

#include <memory>

#include "model/traits.hpp"

namespace grundy::rules {

/// A game that stands for all its variants, and that has no position of its own.
std::shared_ptr<const Game> make_swept_game(Variants variants);

}  // namespace grundy::rules
