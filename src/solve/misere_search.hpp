// Who wins a sum in misere play, from the rules alone.
//
// A state is the sorted list of its parts. Only a part with no move is dropped: equal parts do not
// cancel here, and a part of nimber 0 still matters. A state of tame parts alone goes by theorem.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "solve/part_graph.hpp"

namespace grundy {

class MisereSearch {
 public:
  explicit MisereSearch(Workspace& workspace);

  /// Throws Error on a cycle. After any exception, only finished states are remembered.
  bool wins(Option parts);
  /// Whether it has met far more sums than parts. A quotient takes a step for each part.
  [[nodiscard]] bool meets_many_sums() const { return graph_.sum_count() > 2 * graph_.size(); }

 private:
  class Walk;
  using State = PartGraph::Sum;
  enum class Result : std::uint8_t { unvisited, on_stack, win, loss };
  enum class Kind : std::uint8_t { unseen, ended, wild, tame, fickle, firm };

  struct PartInfo {
    // For a fickle or firm part. `tame` is one that has not been told apart yet.
    Integer nimber;
    Kind kind = Kind::unseen;
  };

  std::uint32_t intern_state(const State& state);
  bool has_moves(std::uint32_t part);
  std::optional<bool> wins_by_theorem(const State& state);

  Workspace& workspace_;
  PartGraph graph_;
  Reservation memory_;
  std::vector<PartInfo> info_;
  std::vector<Result> results_;
};

}  // namespace grundy
