// The arguments and results that several questions share.
#pragma once

#include "session.hpp"

namespace grundy::python {

/// A game, and whether play is misere.
using Choice = std::pair<GameHandle, bool>;
/// A path, and the milliseconds between saves.
using Checkpoint = std::optional<std::pair<std::string, std::int64_t>>;

inline GameChoice to_choice(const Choice& choice) {
  return {.game = choice.first.game,
          .convention = choice.second ? Convention::misere : Convention::normal};
}

inline std::optional<CheckpointOptions> to_options(const Checkpoint& checkpoint) {
  if (!checkpoint) return std::nullopt;
  return CheckpointOptions{.path = checkpoint->first,
                           .every = std::chrono::milliseconds(checkpoint->second)};
}

/// Adds the fields that every answer has.
template <class Subject>
nb::dict finished(const nb::dict& fields, Subject answer) {
  fields["stop"] = to_python(answer.stop);
  fields["_printer"] = printer_of(std::move(answer));
  return fields;
}

}  // namespace grundy::python
