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

}  // namespace

std::vector<Permutation> automorphisms(const Digraph& graph, std::size_t most, Budget& budget) {
  // A rough bound on the backtracking. Any symmetry that it misses costs only time.
  constexpr std::uint64_t most_steps = 20'000'000;
  const std::size_t count = graph.vertex_count();
  std::vector<std::uint8_t> adjacent(count * count);
  for (Vertex from = 0; from < count; ++from) {
    for (const Vertex to : graph.successors(from)) adjacent[(from * count) + to] = 1;
  }
  const std::vector<Vertex> order = most_constrained_order(graph);
  const std::vector<std::uint64_t> colours = vertex_colours(graph);

  std::vector<Permutation> found;
  Permutation image(count);
  std::vector<bool> taken(count);
  std::uint64_t steps = 0;
  const auto agrees = [&](std::size_t depth, Vertex candidate) {
    if (taken[candidate] || colours[candidate] != colours[order[depth]]) return false;
    for (std::size_t i = depth; i-- > 0; ++steps) {
      if (adjacent[(order[depth] * count) + order[i]] !=
              adjacent[(candidate * count) + image[order[i]]] ||
          adjacent[(order[i] * count) + order[depth]] !=
              adjacent[(image[order[i]] * count) + candidate]) {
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
