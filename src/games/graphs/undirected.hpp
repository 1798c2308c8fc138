// An undirected graph, as a position names it: a family, graph6, a list of edges, or a file.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/vertex_names.hpp"
#include "io/graph6.hpp"

namespace grundy {

struct Undirected {
  enum class Layout : std::uint8_t { board, rings };

  /// How a position prints it: `grid:3x8`.
  std::string spelling;
  std::size_t vertex_count = 0;
  /// As given, with any loops and repeats.
  std::vector<Edge> edges = {};
  /// Without them, vertices go by their numbers, from 0.
  std::optional<VertexNames> names = {};
  /// A drawing has rows or rings of `columns` vertices.
  Layout layout = Layout::rings;
  std::size_t columns = 1;
  /// Whether it is the board whose edges join the squares that are side by side.
  bool grid = false;
  /// Whether some edge was written with a direction.
  bool arrows = false;

  /// The memory that it holds.
  [[nodiscard]] std::size_t bytes() const {
    return (edges.size() * sizeof(Edge)) + (names ? names->bytes() : 0);
  }
  [[nodiscard]] std::string name(Vertex vertex) const;
  [[nodiscard]] std::optional<Vertex> find(std::string_view name) const;
};

/// `grid:3x8`, `queens:8`, `petersen:12,2`, `path:9`, `cycle:9`, `complete:9`, `wheel:9`,
/// `edges:a-b,b-c`, or graph6 with or without `graph6:`. Throws Error for anything else.
Undirected named_graph(std::string_view text, Budget& budget);

/// An edge list, or one graph in graph6, sparse6 or digraph6.
Undirected read_undirected(Input input, const std::string& path, Budget& budget);

}  // namespace grundy
