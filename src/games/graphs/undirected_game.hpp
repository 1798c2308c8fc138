// What the games share that are played on an undirected graph, and delete its vertices.
#pragma once

#include "games/graphs/undirected.hpp"
#include "model/canvas.hpp"
#include "model/referee.hpp"
#include "solve/solver.hpp"

namespace grundy {

/// The graph is part of the game. A key ends with the deleted vertices, in rising order.
class UndirectedGame : public SolvedGame, public NamedPlaces, public Drawable, protected Notation {
 public:
  UndirectedGame(std::string_view name, Arity arity, Undirected source, Budget& budget);

  [[nodiscard]] const Undirected& source() const { return source_; }
  /// It is simple.
  [[nodiscard]] const Digraph& graph() const { return graph_; }
  [[nodiscard]] std::vector<bool> vertices_left(Key deleted) const;
  [[nodiscard]] const Notation* notation() const final { return this; }

 protected:
  void validate_deleted(Key deleted) const;
  [[nodiscard]] std::string spell_deleted(Key deleted) const;
  [[nodiscard]] std::vector<Integer> read_deleted(std::string_view text) const;
  /// Throws Error if there is none of this name.
  [[nodiscard]] Vertex vertex_named(std::string_view name) const;
  /// The same, and also if it is deleted.
  [[nodiscard]] Vertex vertex_left(std::string_view name, Key deleted) const;
  /// Draws the vertices, as spots of the same numbers, and the edges that are left.
  void draw_graph(const std::vector<bool>& alive, Canvas& canvas) const;
  [[nodiscard]] GameTraits stated_traits() const override;

 private:
  Undirected source_;
  Digraph graph_;
};

/// Both lists, in rising order.
std::vector<Integer> with_deleted(Key deleted, std::vector<Vertex> more);

}  // namespace grundy
