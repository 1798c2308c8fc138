// Reads a graph from a list of edges, as text or CSV.
#pragma once

#include <string>
#include <vector>

#include "core/budget.hpp"
#include "graphs/digraph.hpp"
#include "graphs/vertex_names.hpp"
#include "grundy/io.hpp"

namespace grundy {

/// The edges in the order of their lines, with any loops and repeats.
struct EdgeList {
  VertexNames names;
  std::vector<Edge> edges;
};

struct EdgeListOptions {
  /// Whether a vertex on its own may change the answer, as in a game played on the whole graph.
  /// A title or a count must then never pass for one.
  bool lone_vertices_count = false;
  /// Without it, plain lines too go the careful way; the result is the same.
  bool fast_path = true;
};

/// Throws Error, with the line, for anything that could be read in two ways.
EdgeList read_edge_list(Input input, const std::string& name, Budget& budget,
                        const EdgeListOptions& options = {});

}  // namespace grundy
