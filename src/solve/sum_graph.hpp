// The graph of every position that play can reach from a sum, from the rules alone.
// A position is the sorted list of its parts, so the order of equal tokens does not multiply them.
#pragma once

#include <deque>
#include <optional>
#include <vector>

#include "base/digraph.hpp"
#include "base/vertex_names.hpp"
#include "solve/workspace.hpp"

namespace grundy {

class SumGraph {
 public:
  static constexpr Vertex root = 0;

  /// With `allows_win`, that move leads to the empty sum. This gives the right outcomes and lengths
  /// in normal play, but not the right nimbers. Without it, meeting the move is an Error.
  SumGraph(const Position& position, Workspace& workspace, bool allows_win = false);

  [[nodiscard]] const Digraph& graph() const { return *graph_; }
  /// The vertex that a move in this part of the root leads to.
  Vertex after(std::size_t index, Option option);

 private:
  using Parts = std::vector<std::uint32_t>;
  struct KnownPart {
    const Game* game;
    std::vector<Integer> key;
    std::optional<std::vector<Parts>> options;
  };

  std::uint32_t number_of(Part part);
  Parts numbers_of(Option option);
  const std::vector<Parts>& options_of(std::uint32_t part);
  Vertex vertex_after(const Parts& sum, std::size_t place, const Parts& option);
  Vertex vertex_for(Parts& sum);

  Workspace& workspace_;
  bool allows_win_;
  Reservation memory_;
  VertexNames part_names_;
  std::deque<KnownPart> parts_;
  VertexNames sums_;  // Each name holds the bytes of a sorted `Parts`.
  Parts root_parts_;  // In the position's own order.
  Parts spare_;
  std::optional<Digraph> graph_;
};

}  // namespace grundy
