// Reads a graph from a list of edges, as text or CSV.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/vertex_names.hpp"
#include "io/line_reader.hpp"

namespace grundy {

/// The edges in the order of their lines, with any loops and repeats.
struct EdgeList {
  VertexNames names = {};
  std::vector<Edge> edges = {};
  /// Set when the first row, though read as data, may be a title, a header or counts. Nothing can
  /// reach such a row's vertices, so only a question about the whole graph must throw this.
  std::optional<Error> doubt = {};
  /// Whether some edge was written with an arrow.
  bool arrows = false;
};

struct EdgeListOptions {
  /// Whether the game is played on the whole graph, with no directions. `a-b` is then an edge.
  bool undirected = false;
  /// Without it, plain lines too go the careful way; the result is the same.
  bool fast_path = true;
};

/// Throws Error, with the line, for anything that could be read in two ways.
EdgeList read_edge_list(LineReader& lines, Budget& budget, const EdgeListOptions& options);

}  // namespace grundy
