#include "graphs/digraph.hpp"

#include <algorithm>
#include <numeric>

namespace grundy {
namespace {

constexpr Vertex none = UINT32_MAX;
constexpr std::uint64_t work_per_edge = 5;

}  // namespace

Digraph::Digraph(std::size_t vertex_count, std::span<const Edge> edges, Budget& budget) {
  budget.expect_memory((Integer(vertex_count) * 12) + (Integer(edges.size()) * sizeof(Vertex)),
                       "the graph");
  starts_.assign(vertex_count + 1, 0);
  targets_.resize(edges.size());
  for (const Edge& edge : edges) ++starts_[edge.from];
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  for (std::size_t i = edges.size(); i-- > 0;) {
    budget.charge(work_per_edge);
    targets_[--starts_[edges[i].from]] = edges[i].to;
  }

  std::vector<Vertex> last_source(vertex_count, none);
  std::size_t kept = 0;
  for (Vertex vertex = 0; vertex < vertex_count; ++vertex) {
    const std::size_t begin = std::exchange(starts_[vertex], kept);
    for (std::size_t i = begin; i < starts_[vertex + 1]; ++i) {
      if (std::exchange(last_source[targets_[i]], vertex) != vertex) targets_[kept++] = targets_[i];
    }
  }
  starts_.back() = kept;
  targets_.resize(kept);
}

TokenValues token_values(const Digraph& graph, Budget& budget) {
  constexpr std::uint32_t unvisited = UINT32_MAX;
  constexpr std::uint32_t on_path = UINT32_MAX - 1;
  struct Visit {
    Vertex vertex;
    std::uint32_t next;
  };
  const std::size_t count = graph.vertex_count();
  budget.expect_memory(Integer(count) * 24, "the graph");
  std::vector<std::uint32_t> nimbers(count, unvisited);
  std::vector<Vertex> seen_by(count + 1, none);
  std::vector<Visit> path;

  for (Vertex root = 0; root < count; ++root) {
    if (nimbers[root] == unvisited) path.push_back({.vertex = root, .next = 0});
    while (!path.empty()) {
      budget.charge(work_per_edge);
      const Vertex vertex = path.back().vertex;
      const std::span<const Vertex> successors = graph.successors(vertex);
      nimbers[vertex] = on_path;
      if (path.back().next == successors.size()) {
        for (const Vertex successor : successors) seen_by[nimbers[successor]] = vertex;
        nimbers[vertex] = 0;
        while (seen_by[nimbers[vertex]] == vertex) ++nimbers[vertex];
        path.pop_back();
      } else if (const Vertex next = successors[path.back().next++]; nimbers[next] == unvisited) {
        path.push_back({.vertex = next, .next = 0});
      } else if (nimbers[next] == on_path) {
        TokenValues found;
        for (auto at = std::ranges::find(path, next, &Visit::vertex); at != path.end(); ++at) {
          found.cycle.push_back(at->vertex);
        }
        return found;
      }
    }
  }
  return {.nimbers = std::move(nimbers), .cycle = {}};
}

}  // namespace grundy
