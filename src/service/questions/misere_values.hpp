// What a position is in misere play, besides won or lost: its misere nimber, genus and canonical
// form.
#pragma once

#include "engines/misere/genus.hpp"
#include "solve/sum_values.hpp"
#include "solve/workspace.hpp"

namespace grundy {

/// Throws Error for a game that may not end, or that has the move `win`.
void require_misere_play(const Game& game);

/// It keeps what it learns from one position to the next. Each function may throw LimitReached.
class MisereTheory {
 public:
  explicit MisereTheory(Workspace& workspace);

  misere::Genus genus(const Position& position);
  /// The size of the one Nim heap that makes the sum with the position lost.
  Integer misere_nimber(const Position& position);
  std::string form(const Position& position);

 private:
  std::optional<misere::Genus> genus_by_theorem(Option parts);

  Workspace& workspace_;
  misere::Genera genera_;
  SumValues genus_of_sums_;
};

}  // namespace grundy
