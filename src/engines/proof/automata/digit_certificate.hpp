// A proof in the digits as plain text, for a checker that shares no code with grundy.
#pragma once

#include <span>
#include <string>

#include "engines/proof/conditions.hpp"

namespace grundy::proof {

/// The laws, as formulas or tables of states, and each condition as a sentence of first-order logic
/// that must be false. The text opens by explaining its own form.
std::string digit_certificate(std::span<const Condition> conditions, std::size_t arity);

}  // namespace grundy::proof
