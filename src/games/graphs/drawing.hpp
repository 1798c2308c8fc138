// Where the vertices of an undirected graph go in a picture.
#pragma once

#include <cmath>
#include <numbers>

#include "games/graphs/undirected.hpp"
#include "model/canvas.hpp"

namespace grundy {

/// Adds a spot for each vertex, in order, with the shape that `shape_of` gives it.
template <class ShapeOf>
void draw_vertices(const Undirected& graph, Canvas& canvas, ShapeOf shape_of) {
  constexpr double spacing = 1.4;
  constexpr std::size_t ring_in_text = 16;
  Canvas::expect(graph.vertex_count);
  const auto around = static_cast<double>(graph.columns);
  const bool one_ring =
      graph.layout == Undirected::Layout::rings && graph.columns == graph.vertex_count;
  const std::size_t in_text = one_ring ? ring_in_text : graph.columns;
  for (Vertex vertex = 0; vertex < graph.vertex_count; ++vertex) {
    Spot& spot = canvas[canvas.add(shape_of(vertex), vertex % in_text, vertex / in_text,
                                   graph.name(vertex))];
    if (graph.layout == Undirected::Layout::board) {
      spot.x *= spacing;
      spot.y *= spacing;
      continue;
    }
    const std::size_t rings_inside = (graph.vertex_count - 1 - vertex) / graph.columns;
    const bool hub = vertex == graph.columns && vertex + 1 == graph.vertex_count;
    const double radius = hub ? 0
                              : spacing * (std::max(1.0, around / (2 * std::numbers::pi)) +
                                           static_cast<double>(rings_inside));
    const double angle =
        2 * std::numbers::pi * static_cast<double>(vertex % graph.columns) / around;
    spot.x = radius * std::sin(angle);
    spot.y = -radius * std::cos(angle);
  }
}

}  // namespace grundy
