#include "engines/boards/vertex_search.hpp"

#include <algorithm>
#include <numeric>

#include "base/text.hpp"
#include "engines/boards/vertex_rules.hpp"

namespace grundy {

Digraph simple_graph(std::size_t vertex_count, std::span<const Edge> edges, Budget& budget) {
  Reservation memory(budget, translatable("the graph"));
  memory.hold(edges.size_bytes());
  return Digraph::both_ways(vertex_count, edges, budget);
}

std::vector<std::vector<Vertex>> components_of(const Digraph& graph, std::vector<bool> alive) {
  constexpr std::size_t bytes_per_block = 32;
  Budget& budget = Budget::current();
  Reservation memory(budget, translatable("the graph's components"));
  std::vector<std::vector<Vertex>> components;
  for (Vertex first = 0; first < alive.size(); ++first) {
    if (!alive[first]) continue;
    alive[first] = false;
    memory.add(bytes_per_block);
    memory.grow(components);
    std::vector<Vertex>& found = components.emplace_back(1, first);
    for (std::size_t next = 0; next < found.size(); ++next) {  // NOLINT(modernize-loop-convert)
      budget.tick(10 + graph.successors(found[next]).size());
      for (const Vertex neighbour : graph.successors(found[next])) {
        if (alive[neighbour]) memory.push(found, neighbour);
        alive[neighbour] = false;
      }
    }
    sort_within(budget, found, std::less());
  }
  sort_within(budget, components, [](const auto& a, const auto& b) { return a.size() < b.size(); });
  return components;
}

std::size_t degree_among(const Digraph& graph, Vertex vertex, const std::vector<bool>& alive) {
  return static_cast<std::size_t>(
      std::ranges::count_if(graph.successors(vertex), [&](Vertex other) { return alive[other]; }));
}

std::vector<Vertex> reachable(const Digraph& graph, Vertex from, std::vector<bool> alive) {
  std::vector<Vertex> found{from};
  alive[from] = false;
  for (std::size_t next = 0; next < found.size(); ++next) {  // NOLINT(modernize-loop-convert)
    Budget::current().tick(10 + graph.successors(found[next]).size());
    for (const Vertex successor : graph.successors(found[next])) {
      if (alive[successor]) found.push_back(successor);
      alive[successor] = false;
    }
  }
  return found;
}

class VertexSearch::Engine {
 public:
  Engine() = default;
  Engine(const Engine&) = delete;
  Engine& operator=(const Engine&) = delete;
  virtual ~Engine() = default;

  virtual Knowledge settle(const std::vector<Vertex>& vertices, std::uint32_t target) = 0;
};

template <std::size_t Words>
class VertexSearch::SetEngine final : public Engine {
 public:
  SetEngine(const Digraph& graph, Deletion deletion, Convention convention, Budget& budget)
      : search_({graph, deletion, convention, budget}, budget) {}

  Knowledge settle(const std::vector<Vertex>& vertices, std::uint32_t target) override {
    Bits<Words> cells;
    for (const Vertex vertex : vertices) cells |= search_.rules().cell_of(vertex);
    const auto [state, known] = search_.rules().orient(cells);
    return search_.settle(state, target, known);
  }

 private:
  PrunedSearch<VertexRules<Words>> search_;
};

VertexSearch::VertexSearch(const Digraph& graph, DeletionRule rule, PathNimber path_nimber,
                           Budget& budget)
    : graph_(graph),
      rule_(rule),
      path_nimber_(std::move(path_nimber)),
      budget_(budget),
      memory_(budget, translatable("the graph's components")) {}

VertexSearch::~VertexSearch() = default;

Knowledge VertexSearch::settle(const std::vector<bool>& alive, std::uint32_t target) {
  constexpr std::uint64_t work_per_vertex = 30;
  budget_.charge(work_per_vertex * alive.size());
  return settle_sum(components_of(graph_, alive), target,
                    [&](const std::vector<Vertex>& vertices, std::uint32_t wanted) {
                      return settle_component(vertices, alive, wanted);
                    });
}

std::optional<Knowledge> VertexSearch::settle_misere(const std::vector<bool>& alive,
                                                     std::uint32_t target) {
  if (graph_.vertex_count() > max_vertices) return std::nullopt;
  std::vector<Vertex> vertices;
  bool branches = false;
  for (Vertex vertex = 0; vertex < alive.size(); ++vertex) {
    if (!alive[vertex]) continue;
    vertices.push_back(vertex);
    branches = branches || degree_among(graph_, vertex, alive) > 2;
  }
  if (!branches) return std::nullopt;
  return whole(Convention::misere).settle(vertices, target);
}

// The vertices are numbered afresh, in their order.
std::unique_ptr<VertexSearch::Engine> VertexSearch::engine_on(const std::vector<Vertex>& vertices,
                                                              Convention convention) {
  const std::size_t size = vertices.size();
  std::vector<Edge> arcs;
  for (Vertex from = 0; from < size; ++from) {
    for (const Vertex next :
         (rule_.order != nullptr ? *rule_.order : graph_).successors(vertices[from])) {
      const auto to = std::ranges::lower_bound(vertices, next);
      if (to != vertices.end() && *to == next)
        arcs.push_back({from, static_cast<Vertex>(to - vertices.begin())});
    }
  }
  if (rule_.order != nullptr) {
    const Digraph steps(size, std::exchange(arcs, {}), budget_);
    for (Vertex from = 0; from < size; ++from) {
      for (const Vertex to : reachable(steps, from, std::vector(size, true))) {
        if (to != from) arcs.push_back({from, to});
      }
    }
  }
  const Digraph graph(size, arcs, budget_);
  if (size <= Bits<1>::capacity)
    return std::make_unique<SetEngine<1>>(graph, rule_.deletion, convention, budget_);
  if (size <= Bits<2>::capacity)
    return std::make_unique<SetEngine<2>>(graph, rule_.deletion, convention, budget_);
  return std::make_unique<SetEngine<4>>(graph, rule_.deletion, convention, budget_);
}

VertexSearch::Engine& VertexSearch::whole(Convention convention) {
  std::unique_ptr<Engine>& engine = whole_[convention];
  if (!engine) {
    std::vector<Vertex> all(graph_.vertex_count());
    std::iota(all.begin(), all.end(), 0);
    engine = engine_on(all, convention);
  }
  return *engine;
}

std::optional<std::uint32_t> VertexSearch::by_theorem(const std::vector<Vertex>& vertices,
                                                      const std::vector<bool>& alive) {
  const Digraph& graph = rule_.order != nullptr ? *rule_.order : graph_;
  std::size_t widest = 0;
  std::size_t ends = 0;
  bool forks_down = false;
  for (const Vertex vertex : vertices) {
    budget_.charge(graph_.successors(vertex).size());
    const std::size_t degree = degree_among(graph, vertex, alive);
    widest = std::max(widest, degree);
    ends += degree;
    forks_down = forks_down || degree_among(graph_, vertex, alive) > degree + 1;
  }
  const std::size_t size = vertices.size();
  if (rule_.deletion == Deletion::above) {
    const bool chain = (widest <= 1 && !forks_down) || 2 * ends == size * (size - 1);
    return chain && size < Knowledge::value_limit ? std::optional(static_cast<std::uint32_t>(size))
                                                  : std::nullopt;
  }
  const bool by_edges = rule_.deletion == Deletion::edge_ends;
  if (ends == size * (size - 1)) return by_edges ? size / 2 % 2 : 1;
  if (widest > 2) return std::nullopt;
  // The edges of a path meet as the vertices of a shorter one do. Every move in a cycle leaves the
  // same path.
  return ends == 2 * size ? std::uint32_t{path_nimber_(size - 3) == 0}
                          : path_nimber_(by_edges ? size - 1 : size);
}

Knowledge VertexSearch::settle_component(const std::vector<Vertex>& vertices,
                                         const std::vector<bool>& alive, std::uint32_t target) {
  if (const std::optional<std::uint32_t> value = by_theorem(vertices, alive))
    return Knowledge::exactly(*value);
  if (graph_.vertex_count() > max_vertices) return settle_apart(vertices, target);
  return whole(Convention::normal).settle(vertices, target);
}

Knowledge VertexSearch::settle_apart(const std::vector<Vertex>& vertices, std::uint32_t target) {
  if (vertices.size() > max_vertices) {
    throw LimitReached(Limit::size,
                       tr("search takes connected pieces of up to {} vertices, and one has {}",
                          max_vertices, vertices.size()));
  }
  const auto [entry, added] = apart_.try_emplace(vertices);
  constexpr std::size_t bytes_per_entry = 100;
  if (added) memory_.add(bytes_per_entry + (vertices.size() * sizeof(Vertex)));
  if (settles(entry->second, target)) return entry->second;
  std::vector<Vertex> all(vertices.size());
  std::iota(all.begin(), all.end(), 0);
  entry->second.merge(engine_on(vertices, Convention::normal)->settle(all, target));
  return entry->second;
}

}  // namespace grundy
