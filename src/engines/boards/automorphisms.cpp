// Backtracking: each vertex in turn gets an image that agrees with all the images so far.
#include "engines/boards/automorphisms.hpp"

#include <algorithm>

namespace grundy {
namespace {

// Each next vertex has the most neighbours among those before it, and so the fewest choices.
std::vector<Vertex> most_constrained_order(const Digraph& graph) {
  std::vector<Vertex> order;
  std::vector<int> earlier(graph.vertex_count());
  while (order.size() < earlier.size()) {
    const auto next = static_cast<Vertex>(std::ranges::max_element(earlier) - earlier.begin());
    order.push_back(next);
    earlier[next] = -1;
    for (const Vertex neighbour : graph.successors(next)) {
      if (earlier[neighbour] >= 0) ++earlier[neighbour];
    }
  }
  return order;
}

// A digest of each vertex's surroundings, which a symmetry must keep.
std::vector<std::uint64_t> vertex_colours(const Digraph& graph) {
  // Each round looks one edge further. The count is a rough choice: too few only slows the search.
  constexpr int rounds = 8;
  std::vector<std::uint64_t> colours(graph.vertex_count(), 1);
  for (int round = 0; round < rounds; ++round) {
    std::vector<std::uint64_t> next = colours;
    for (Vertex vertex = 0; vertex < next.size(); ++vertex) {
      std::uint64_t sum = 3 * colours[vertex];
      for (const Vertex neighbour : graph.successors(vertex)) sum += colours[neighbour];
      sum *= 0x9E3779B97F4A7C15;
      next[vertex] = sum ^ (sum >> 29U);
    }
    colours = std::move(next);
  }
  return colours;
}

// A symmetry keeps distances too. Edges alone would let the images of a long ring wander off in
// countless ways, and show the mistake only where the ring closes.
std::vector<std::uint16_t> distances(const Digraph& graph) {
  const std::size_t count = graph.vertex_count();
  std::vector<std::uint16_t> all(count * count, UINT16_MAX);
  for (Vertex from = 0; from < count; ++from) {
    std::uint16_t* const row = &all[from * count];
    row[from] = 0;
    std::vector<Vertex> reached{from};
    for (std::size_t next = 0; next < reached.size(); ++next) {  // NOLINT(modernize-loop-convert)
      for (const Vertex to : graph.successors(reached[next])) {
        if (row[to] != UINT16_MAX) continue;
        row[to] = static_cast<std::uint16_t>(row[reached[next]] + 1);
        reached.push_back(to);
      }
    }
  }
  return all;
}

}  // namespace

std::vector<Permutation> automorphisms(const Digraph& graph, std::size_t most, Budget& budget) {
  // A rough bound on the backtracking. Any symmetry that it misses costs only time.
  constexpr std::uint64_t most_steps = 20'000'000;
  const std::size_t count = graph.vertex_count();
  if (most == 0) return {};
  const std::vector<std::uint16_t> apart = distances(graph);
  const std::vector<Vertex> order = most_constrained_order(graph);
  const std::vector<std::uint64_t> colours = vertex_colours(graph);

  std::vector<Permutation> found;
  Permutation image(count);
  std::vector<bool> taken(count);
  std::uint64_t steps = 0;
  const auto agrees = [&](std::size_t depth, Vertex candidate) {
    if (taken[candidate] || colours[candidate] != colours[order[depth]]) return false;
    for (std::size_t i = depth; i-- > 0; ++steps) {
      if (apart[(order[depth] * count) + order[i]] !=
              apart[(candidate * count) + image[order[i]]] ||
          apart[(order[i] * count) + order[depth]] !=
              apart[(image[order[i]] * count) + candidate]) {
        return false;
      }
    }
    return true;
  };
  Vertex candidate = 0;
  for (std::size_t depth = 0; found.size() < most && ++steps < most_steps; ++candidate) {
    if (depth < count && candidate < count) {
      if (!agrees(depth, candidate)) continue;
      taken[candidate] = true;
      image[order[depth++]] = std::exchange(candidate, UINT32_MAX);
      continue;
    }
    if (depth == count && !std::ranges::is_sorted(image)) found.push_back(image);
    if (depth == 0) break;
    candidate = image[order[--depth]];
    taken[candidate] = false;
  }
  budget.charge(steps);
  return found;
}

}  // namespace grundy
