// The nimbers of graphs from which vertices are deleted.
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

/// What a move takes. Checkpoints hold these numbers.
enum class Deletion : std::uint8_t {
  neighbours,  ///< A vertex and its neighbours, as in Node Kayles.
  edge_ends,   ///< Both ends of an edge, as in Arc Kayles.
  above,       ///< An element of a poset, and all that are above it.
};

struct DeletionRule {
  Deletion deletion;
  /// For a poset: the graph's edges, each leading upwards.
  const Digraph* order = nullptr;
};

/// The vertices that a path leads to from this one, which comes first, through those that are
/// `alive`.
std::vector<Vertex> reachable(const Digraph& graph, Vertex from, std::vector<bool> alive);

class VertexSearch {
 public:
  /// The most vertices in a component, unless it is a path, a cycle, a clique or a chain.
  static constexpr std::size_t max_vertices = 256;
  /// The nimber in Node Kayles of a path with this many vertices.
  using PathNimber = std::function<std::uint32_t(const Integer&)>;

  /// The graph is simple, and outlives this.
  VertexSearch(const Digraph& graph, DeletionRule rule, PathNimber path_nimber, Budget& budget);
  VertexSearch(const VertexSearch&) = delete;
  VertexSearch& operator=(const VertexSearch&) = delete;
  ~VertexSearch();

  /// Enough to tell whether the nimber is `target`; for `any_nimber`, the nimber.
  Knowledge settle(const std::vector<bool>& alive, std::uint32_t target);
  /// The same for the misere nimber. Nothing if the graph is too large, or if all
  /// that is left of it is paths and cycles.
  std::optional<Knowledge> settle_misere(const std::vector<bool>& alive, std::uint32_t target);

 private:
  class Engine;
  template <std::size_t Words>
  class SetEngine;

  std::unique_ptr<Engine> engine_on(const std::vector<Vertex>& vertices, Convention convention);
  Engine& whole(Convention convention);
  std::optional<std::uint32_t> by_theorem(const std::vector<Vertex>& vertices,
                                          const std::vector<bool>& alive);
  Knowledge settle_component(const std::vector<Vertex>& vertices, const std::vector<bool>& alive,
                             std::uint32_t target);
  Knowledge settle_apart(const std::vector<Vertex>& vertices, std::uint32_t target);

  const Digraph& graph_;
  DeletionRule rule_;
  PathNimber path_nimber_;
  Budget& budget_;
  std::map<Convention, std::unique_ptr<Engine>> whole_;
  // In a graph too large for one engine, each component is renumbered and searched apart.
  std::map<std::vector<Vertex>, Knowledge> apart_;
  Reservation memory_;
};

}  // namespace grundy
