// Sequences of whole numbers that both the games and the rule language use.
#pragma once

#include <functional>

#include "grundy/integer.hpp"

namespace grundy {

/// floor(k * phi), for k >= 0, where phi is the golden ratio.
Integer floor_phi(const Integer& k);

bool is_prime(std::uint64_t n);

/// Receives amounts in rising order, and returns whether it wants more.
using AmountSink = std::function<bool(const Integer&)>;

void list_squares(const AmountSink& sink);
void list_primes(const AmountSink& sink);
void list_fibonacci(const AmountSink& sink);

}  // namespace grundy
