// The nimbers of graphs from which a vertex is deleted with its neighbours.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "base/digraph.hpp"
#include "engines/search/knowledge.hpp"
#include "grundy/position.hpp"

namespace grundy {

/// Each edge both ways, with no loops or repeats.
Digraph simple_graph(std::size_t vertex_count, std::span<const Edge> edges, Budget& budget);

/// The connected components among the vertices that are `alive`, each in order, smallest first.
std::vector<std::vector<Vertex>> components_of(const Digraph& graph, std::vector<bool> alive);

/// How many of a vertex's neighbours are `alive`.
std::size_t degree_among(const Digraph& graph, Vertex vertex, const std::vector<bool>& alive);

class VertexSearch {
 public:
  /// The most vertices in a component, unless it is a path or a cycle.
  static constexpr std::size_t max_vertices = 256;
  /// The nimber of a path with this many vertices.
  using PathNimber = std::function<std::uint32_t(const Integer&)>;

  /// The graph is simple, and outlives this.
  VertexSearch(const Digraph& graph, PathNimber path_nimber, Budget& budget);
  VertexSearch(const VertexSearch&) = delete;
  VertexSearch& operator=(const VertexSearch&) = delete;
  ~VertexSearch();

  /// Enough to tell whether the nimber is `target`; for `any_nimber`, the nimber.
  Knowledge settle(const std::vector<bool>& alive, std::uint32_t target);
  /// Enough to tell whether the misere nimber is 0. Nothing if the graph is too large, or if all
  /// that is left of it is paths and cycles.
  std::optional<Knowledge> settle_misere(const std::vector<bool>& alive, std::uint32_t target);

 private:
  class Engine;
  template <std::size_t Words>
  class SetEngine;

  std::unique_ptr<Engine> engine_on(const Digraph& graph, Convention convention);
  Knowledge settle_component(const std::vector<Vertex>& vertices, const std::vector<bool>& alive,
                             std::uint32_t target);
  Knowledge settle_apart(const std::vector<Vertex>& vertices, std::uint32_t target);

  const Digraph& graph_;
  PathNimber path_nimber_;
  Budget& budget_;
  std::unique_ptr<Engine> whole_;
  std::unique_ptr<Engine> whole_misere_;
  // In a graph too large for one engine, each component is renumbered and searched apart.
  std::map<std::vector<Vertex>, Knowledge> apart_;
  Reservation memory_;
};

}  // namespace grundy
