#pragma once

#include <span>
#include <string>

#include "grundy/render.hpp"

namespace grundy {

namespace proof {
class DigitLaw;
}

struct Law {
  LawKind kind;
  std::string formula;
  /// Whether it is proved, and for what.
  Message standing;
};

/// Writes each law as a function called `nimber` or `losing`.
void write_code(const GameChoice& game, std::span<const std::string> names,
                std::span<const Law> laws, const Style& style, const Output& output);

/// The same for a law that is an automaton.
std::string automaton_code(const proof::DigitLaw& law, std::span<const std::string> names,
                           const std::string& comment, Format format);

Message game_in_play(const GameChoice& game);
Message law_name(LawKind kind);
Message where_it_fails(const Position& at, std::span<const Variable> variables);
/// A law's value: a nimber, or 1 for a loss.
Message value_in_words(LawKind kind, const Integer& value);

}  // namespace grundy
