// Reads a graph from a list of edges, as text or CSV.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "core/budget.hpp"
#include "graphs/digraph.hpp"
#include "grundy/io.hpp"

namespace grundy {

/// Vertices' names, numbered in the order of their first appearance.
class VertexNames {
 public:
  VertexNames();
  VertexNames(VertexNames&& other) noexcept;
  VertexNames& operator=(VertexNames&& other) noexcept;
  ~VertexNames();

  Vertex add(std::string_view name);
  [[nodiscard]] std::optional<Vertex> find(std::string_view name) const;
  [[nodiscard]] std::string_view operator[](Vertex vertex) const;
  [[nodiscard]] std::size_t size() const;

 private:
  struct Index;
  std::unique_ptr<Index> index_;
};

/// The edges in the order of their lines, with any loops and repeats.
struct EdgeList {
  VertexNames names;
  std::vector<Edge> edges;
};

/// Throws Error, with the line, for anything that could be read in two ways.
EdgeList read_edge_list(Input input, const std::string& name, Budget& budget);

}  // namespace grundy
