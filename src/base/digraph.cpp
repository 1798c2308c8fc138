#include "base/digraph.hpp"

#include <algorithm>
#include <array>
#include <numeric>

#include "base/huge_pages.hpp"
#include "base/prefetch.hpp"

namespace grundy {
namespace {

constexpr Vertex none = UINT32_MAX;
constexpr std::uint64_t work_per_edge = 5;

}  // namespace

// A counting sort. `edges(visit)` calls `visit` with each edge.
//
// In a large graph every write lands in another part of memory. So an edge waits in a short queue
// while its place is fetched, and many such fetches overlap.
template <class Edges>
void Digraph::sort_edges(std::size_t vertex_count, std::size_t edge_count, Edges edges,
                         Budget& budget) {
  budget.expect_memory((Integer(vertex_count) * 12) + (Integer(edge_count) * sizeof(Vertex)),
                       translatable("the graph"));
  constexpr std::size_t batch_size = 256;
  std::array<Edge, batch_size> batch{};
  const auto in_batches = [&](auto take) {
    std::size_t size = 0;
    edges([&](Edge edge) {
      fetch_early(&starts_[edge.from + 1]);
      batch[size++] = edge;
      if (size < batch_size) return;
      budget.charge(work_per_edge * batch_size);
      take(std::span(batch).first(std::exchange(size, 0)));
    });
    take(std::span(batch).first(size));
  };

  starts_ = vector_in_huge_pages<std::size_t>(vertex_count + 1);
  in_batches([&](std::span<const Edge> some) {
    for (const Edge& edge : some) ++starts_[edge.from + 1];
  });
  // Each vertex's start sits one place late, and filling moves it to the next vertex's start.
  std::exclusive_scan(starts_.begin(), starts_.end(), starts_.begin(), std::size_t{0});
  targets_ = vector_in_huge_pages<Vertex>(edge_count);
  in_batches([&](std::span<const Edge> some) {
    for (const Edge& edge : some) fetch_early(&targets_[starts_[edge.from + 1]]);
    for (const Edge& edge : some) targets_[starts_[edge.from + 1]++] = edge.to;
  });
}

Digraph Digraph::reversed(Budget& budget) const {
  const auto turned = [&](auto visit) {
    for (Vertex vertex = 0; vertex < vertex_count(); ++vertex) {
      for (const Vertex next : successors(vertex)) visit(Edge{.from = next, .to = vertex});
    }
  };
  Digraph result;
  result.sort_edges(vertex_count(), targets_.size(), turned, budget);
  return result;
}

Digraph::Digraph(std::size_t vertex_count, std::span<const Edge> edges, Budget& budget) {
  sort_edges(
      vertex_count, edges.size(), [&](auto visit) { std::ranges::for_each(edges, visit); }, budget);
  drop_repeats(budget);
}

Digraph Digraph::both_ways(std::size_t vertex_count, std::span<const Edge> edges, Budget& budget) {
  const auto arcs = [&](auto visit) {
    for (const Edge& edge : edges) {
      if (edge.from == edge.to) continue;
      visit(edge);
      visit(Edge{.from = edge.to, .to = edge.from});
    }
  };
  Digraph result;
  result.sort_edges(vertex_count, 2 * edges.size(), arcs, budget);
  result.drop_repeats(budget);
  return result;
}

void Digraph::drop_repeats(Budget& budget) {
  std::vector<Vertex> last_source = vector_in_huge_pages(vertex_count(), none);
  std::size_t kept = 0;
  for (Vertex vertex = 0; vertex < last_source.size(); ++vertex) {
    const std::size_t begin = std::exchange(starts_[vertex], kept);
    budget.charge(work_per_edge * (starts_[vertex + 1] - begin));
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
  budget.expect_memory(Integer(count) * 24, translatable("the graph"));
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
