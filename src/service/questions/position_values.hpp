// What a table holds for each position of one game, asked one position at a time.
#pragma once

#include <optional>
#include <vector>

#include "grundy/position.hpp"
#include "model/sudden_win.hpp"
#include "solve/workspace.hpp"

namespace grundy {

/// Whether a position, which may be several heaps, has a part with the move `win`.
bool has_sudden_win(const Game& game, const SuddenWins& wins, Key key, OptionSink& meter);

/// The game must not be a graph with cycles.
class PositionValues {
 public:
  PositionValues(const GameChoice& game, bool outcomes, Workspace& workspace);

  /// The nimber, or 0 for a loss and 1 for a win. Nothing if the position has the move `win`.
  [[nodiscard]] std::optional<Integer> at(Key key) const;

 private:
  [[nodiscard]] Integer of_sum(Key heaps) const;

  GameChoice game_;
  const SuddenWins* wins_;
  /// The game whose values these are: the careful one, where there is the move `win`.
  std::shared_ptr<const Game> valued_;
  const PositionFamily* family_;
  mutable std::shared_ptr<const Game> member_game_;
  Values values_;
  Workspace& workspace_;
  Solver& solver_;
};

}  // namespace grundy
