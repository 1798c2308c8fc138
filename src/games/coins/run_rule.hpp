// Coin turning with the user's own lengths: a move turns a run whose length is in a set.
#pragma once

#include <memory>

#include "games/coins/coin_rule.hpp"
#include "games/heaps/subtraction_set.hpp"

namespace grundy {

std::shared_ptr<const CoinRule> make_run_rule(SubtractionSet lengths);

}  // namespace grundy
