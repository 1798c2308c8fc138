// A round grows an alternating tree from every unmatched vertex at once. An edge between two trees
// completes a path along which the matching gains an edge, and both trees then rest until the next
// round. After a round that gains nothing, the outer vertices are those that some maximum matching
// leaves out (Gallai and Edmonds). Blossoms are kept as Gabow keeps them, by labels and a union.
#include "engines/graphs/matching.hpp"

#include <numeric>

namespace grundy {
namespace {

class Matching {
 public:
  Matching(const Digraph& graph, const std::vector<bool>& alive, Budget& budget)
      : graph_(graph),
        alive_(alive),
        budget_(budget),
        memory_(budget, translatable("the matching")) {
    memory_.resize(Integer(alive.size()) * (sizeof(Node) + sizeof(Vertex)));
    nodes_.resize(alive.size());
  }

  std::vector<bool> avoidable() {
    while (round()) {
    }
    std::vector<bool> outer(nodes_.size());
    for (const Vertex vertex : queue_) outer[vertex] = true;
    return outer;
  }

 private:
  static constexpr Vertex none = UINT32_MAX;

  struct Node {
    Vertex mate = none;
    Vertex root = none;    // Of its tree.
    Vertex base = none;    // Towards the base of its blossom. An inner vertex has none.
    Vertex parent = none;  // For a vertex that joined its tree as an inner one.
    Edge bridge = {.from = none, .to = none};  // The edge whose blossom then made it outer.
    std::uint32_t seen = 0;
    bool resting = false;  // For a root.
  };

  bool round() {
    constexpr std::uint64_t work_per_step = 20;
    budget_.charge(work_per_step * nodes_.size());
    queue_.clear();
    searches_ = 0;
    for (Vertex vertex = 0; vertex < nodes_.size(); ++vertex) {
      nodes_[vertex] = {.mate = nodes_[vertex].mate};
      if (alive_[vertex] && nodes_[vertex].mate == none) make_outer(vertex, vertex, vertex);
    }
    bool gained = false;
    for (std::size_t next = 0; next < queue_.size(); ++next) {  // NOLINT(modernize-loop-convert)
      const Vertex from = queue_[next];
      budget_.charge(work_per_step * (1 + graph_.successors(from).size()));
      for (const Vertex to : graph_.successors(from)) {
        if (nodes_[nodes_[from].root].resting) break;
        if (alive_[to] && follow(from, to)) gained = true;
      }
    }
    return gained;
  }

  // Returns whether the matching grew.
  bool follow(Vertex from, Vertex to) {
    const Vertex root = nodes_[from].root;
    Node& reached = nodes_[to];
    if (reached.root == none) {
      reached.root = root;
      reached.parent = from;
      make_outer(reached.mate, root, reached.mate);
      return false;
    }
    if (reached.base == none || nodes_[reached.root].resting) return false;
    if (reached.root == root) {
      shrink({.from = from, .to = to});
      return false;
    }
    nodes_[root].resting = nodes_[reached.root].resting = true;
    rematch(from, to);
    rematch(to, from);
    return true;
  }

  void make_outer(Vertex vertex, Vertex root, Vertex base) {
    nodes_[vertex].root = root;
    nodes_[vertex].base = base;
    queue_.push_back(vertex);
  }

  Vertex base_of(Vertex vertex) {
    while (nodes_[vertex].base != vertex)
      vertex = nodes_[vertex].base = nodes_[nodes_[vertex].base].base;
    return vertex;
  }

  Vertex base_above(Vertex base) {
    const Vertex inner = nodes_[base].mate;
    return inner == none ? none : base_of(nodes_[inner].parent);
  }

  // The two ends climb by turns, so the work is in proportion to what is shrunk.
  Vertex common_base(Vertex one, Vertex other) {
    for (++searches_;; std::swap(one, other)) {
      if (one == none) continue;
      if (std::exchange(nodes_[one].seen, searches_) == searches_) return one;
      one = base_above(one);
    }
  }

  void shrink(Edge bridge) {
    if (base_of(bridge.from) == base_of(bridge.to)) return;
    const Vertex top = common_base(base_of(bridge.from), base_of(bridge.to));
    for (const Vertex end : {bridge.from, bridge.to}) {
      for (Vertex base = base_of(end); base != top; base = base_above(base)) {
        const Vertex inner = nodes_[base].mate;
        nodes_[inner].bridge = bridge;
        make_outer(inner, nodes_[base].root, top);
        nodes_[base].base = top;
      }
    }
  }

  // Gives an outer vertex a new mate, and mends the matching along its path to the root.
  void rematch(Vertex first, Vertex first_mate) {
    for (std::vector<Edge> due{{.from = first, .to = first_mate}}; !due.empty();) {
      const auto [vertex, mate] = due.back();
      due.pop_back();
      const Vertex old = std::exchange(nodes_[vertex].mate, mate);
      if (old == none || nodes_[old].mate != vertex) continue;
      if (const Edge bridge = nodes_[vertex].bridge; bridge.from != none) {
        due.insert(due.end(), {{.from = bridge.to, .to = bridge.from}, bridge});
      } else {
        nodes_[old].mate = nodes_[old].parent;
        due.push_back({.from = nodes_[old].parent, .to = old});
      }
    }
  }

  const Digraph& graph_;
  const std::vector<bool>& alive_;
  Budget& budget_;
  Reservation memory_;
  std::vector<Node> nodes_;
  std::vector<Vertex> queue_;  // The outer vertices.
  std::uint32_t searches_ = 0;
};

}  // namespace

std::vector<bool> avoidable_vertices(const Digraph& graph, const std::vector<bool>& alive,
                                     Budget& budget) {
  return Matching(graph, alive, budget).avoidable();
}

}  // namespace grundy
