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

/// Throws Error, with the line, for anything that could be read in two ways.
/// Without `fast_path`, plain lines too go the careful way; the result is the same.
EdgeList read_edge_list(Input input, const std::string& name, Budget& budget,
                        bool fast_path = true);

}  // namespace grundy
