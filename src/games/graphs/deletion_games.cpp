// Node Kayles, Arc Kayles and poset games. A move deletes some vertices, and pieces add by xor.
#include <algorithm>

#include "base/text.hpp"
#include "games/graphs/graph_parameter.hpp"
#include "games/graphs/order.hpp"
#include "games/graphs/undirected_game.hpp"
#include "games/path_nimbers.hpp"
#include "solve/pruned_solver.hpp"

namespace grundy {
namespace {

class DeletionSolver final : public PrunedSolver, public SearchAids {
 public:
  DeletionSolver(const UndirectedGame& game, Workspace& workspace, DeletionRule rule)
      : PrunedSolver(game, workspace),
        game_(game),
        graph_(game.graph()),
        rule_(rule),
        search_(graph_, rule, path_nimbers(workspace), budget()) {}

  Message method(Key key) override {
    if (rule_.order != nullptr)
      return wins(key) ? tr("strategy stealing, and search for the rest")
                       : PrunedSolver::method(key);
    for (Vertex vertex = 0; vertex < graph_.vertex_count(); ++vertex) {
      if (graph_.successors(vertex).size() > 2) return PrunedSolver::method(key);
    }
    return by_edges() ? tr("a path is Dawson's Kayles") : tr("a path is Dawson's chess");
  }

  void explain(Key key, Steps& steps) override {
    if (!wins(key)) return PrunedSolver::explain(key, steps);
    steps.push_back({why_a_greatest_element_wins()});
  }

  std::optional<bool> wins(Key key) override {
    if (rule_.order != nullptr && has_greatest(*rule_.order, game_.vertices_left(key))) return true;
    return std::nullopt;
  }

  // A path becomes a heap, so that search knows it wherever it lies.
  bool split(Key key, OptionSink& sink) const override {
    const std::size_t count = graph_.vertex_count();
    if (count > VertexSearch::max_vertices) return false;
    const std::vector<bool> alive = game_.vertices_left(key);
    const std::vector<std::vector<Vertex>> components = components_of(graph_, alive);
    std::vector<std::vector<Integer>> keys(components.size());
    std::vector<Part> parts;
    for (const std::vector<Vertex>& kept : components) {
      sink.charge(20 * count);
      std::vector<Integer>& piece = keys[parts.size()];
      if (rule_.order == nullptr && is_path(kept, alive)) {
        if (dawson_ == nullptr) dawson_ = &path_solver(workspace()).game();
        parts.push_back({.game = dawson_, .key = piece = {kept.size() - (by_edges() ? 1 : 0)}});
        continue;
      }
      for (Vertex vertex = 0; vertex < count; ++vertex) {
        if (!std::ranges::binary_search(kept, vertex)) piece.emplace_back(vertex);
      }
      parts.push_back({.game = &game(), .key = piece});
    }
    sink.add(parts);
    return true;
  }

 private:
  [[nodiscard]] bool by_edges() const { return rule_.deletion == Deletion::edge_ends; }

  // The pieces of a grid are known by their shapes, wherever they lie and in whichever grid.
  [[nodiscard]] bool by_shape() const {
    const Undirected& source = game_.source();
    return rule_.order == nullptr && source.grid &&
           graph_.vertex_count() <= VertexSearch::max_vertices;
  }

  Knowledge settle(Key key, std::uint32_t target) override {
    const std::vector<bool> alive = game_.vertices_left(key);
    if (!by_shape()) return search_.settle(alive, target);
    constexpr std::uint64_t work_per_square = 400;
    budget().charge(work_per_square * alive.size());
    return settle_sum(regions_of(alive, game_.source().columns, /*fewest=*/by_edges() ? 2 : 1),
                      target, [&](const Region& region, std::uint32_t wanted) {
                        return region_search(workspace()).settle(region, rule_.deletion, wanted);
                      });
  }

  std::optional<Knowledge> settle_misere(Key key, std::uint32_t target) override {
    const std::vector<bool> alive = game_.vertices_left(key);
    if (!by_shape()) return search_.settle_misere(alive, target);
    const std::optional<Region> whole =
        joint_region(alive, game_.source().columns, /*fewest=*/by_edges() ? 2 : 1);
    return whole ? region_search(workspace()).settle_misere(*whole, rule_.deletion, target)
                 : std::nullopt;
  }

  [[nodiscard]] bool is_path(const std::vector<Vertex>& component,
                             const std::vector<bool>& alive) const {
    const auto degree = [&](Vertex vertex) { return degree_among(graph_, vertex, alive); };
    const auto [thinnest, widest] = std::ranges::minmax(component, {}, degree);
    return degree(thinnest) < 2 && degree(widest) <= 2;
  }

  const UndirectedGame& game_;
  const Digraph& graph_;
  DeletionRule rule_;
  VertexSearch search_;
  mutable const Game* dawson_ = nullptr;
};

// An element may be said to be below itself, but no two may be below each other.
Digraph order_of(const Undirected& source, Budget& budget) {
  std::vector<Edge> edges = source.edges;
  std::erase_if(edges, [](const Edge& edge) { return edge.from == edge.to; });
  Digraph order(source.vertex_count, edges, budget);
  if (const std::vector<Vertex> cycle = token_values(order, budget).cycle; !cycle.empty()) {
    throw Error(tr("{} is not a partial order, as {} is both below and above {}", source.spelling,
                   quote(source.name(cycle[0])), quote(source.name(cycle[1]))));
  }
  return order;
}

class DeletionGame final : public UndirectedGame {
 public:
  DeletionGame(std::string_view name, Deletion deletion, GameRequest& request)
      : UndirectedGame(name, {.least = 0, .most = SIZE_MAX}, read_graph(request), request.budget),
        deletion_(deletion) {
    if (deletion == Deletion::above) order_ = order_of(source(), request.budget);
  }

  void options(Key key, OptionSink& sink) const override {
    const std::vector<bool> alive = vertices_left(key);
    for_each_choice(alive, [&](const std::vector<Vertex>& chosen) {
      return sink.add_part(*this, with_deleted(key, taken_with(chosen, alive)));
    });
  }

  void validate(Key key) const override { validate_deleted(key); }

  void draw(Key key, Canvas& canvas) const override {
    const std::vector<bool> alive = vertices_left(key);
    if (order_) {
      draw_order(*order_, alive, [&](Vertex element) { return source().name(element); }, canvas);
    } else {
      draw_graph(alive, canvas);
    }
    for_each_choice(alive, [&](const std::vector<Vertex>& chosen) {
      std::vector<Vertex> taken = taken_with(chosen, alive);
      std::ranges::sort(taken);
      canvas.move({chosen.begin(), chosen.end()}, {taken.begin(), taken.end()},
                  {this, with_deleted(key, taken)});
      return true;
    });
    canvas.hint(order_       ? tr("Choose an element, to take it and all above it.")
                : by_edges() ? tr("Choose the two ends of an edge, to delete them.")
                             : tr("Choose a vertex, to delete it and its neighbours."));
  }

  [[nodiscard]] std::optional<std::vector<Integer>> after_choosing(
      Key from, std::span<const std::string> names) const override {
    if (lower_case(names[0]).starts_with("without:")) return std::nullopt;
    if (names.size() != (by_edges() ? 2 : 1)) {
      throw Error(order_       ? tr("choose one element; those above it go with it")
                  : by_edges() ? tr("an edge is named by its two ends, as in 'a b'")
                               : tr("choose one vertex; its neighbours go with it"));
    }
    std::vector<Vertex> chosen;
    for (const std::string& name : names) chosen.push_back(vertex_left(name, from));
    if (by_edges() && std::ranges::count(graph().successors(chosen[0]), chosen[1]) == 0)
      throw Error(tr("no edge joins {} and {}", quote(names[0]), quote(names[1])));
    return with_deleted(from, taken_with(chosen, vertices_left(from)));
  }

 private:
  [[nodiscard]] bool by_edges() const { return deletion_ == Deletion::edge_ends; }

  // A player chooses a vertex, or both ends of an edge.
  template <class Visit>
  void for_each_choice(const std::vector<bool>& alive, Visit visit) const {
    for (Vertex vertex = 0; vertex < alive.size(); ++vertex) {
      if (!alive[vertex]) continue;
      if (!by_edges() && !visit({vertex})) return;
      for (const Vertex other :
           by_edges() ? graph().successors(vertex) : std::span<const Vertex>()) {
        if (vertex < other && alive[other] && !visit({vertex, other})) return;
      }
    }
  }

  [[nodiscard]] std::vector<Vertex> taken_with(std::vector<Vertex> chosen,
                                               const std::vector<bool>& alive) const {
    if (order_) return reachable(*order_, chosen[0], alive);
    if (!by_edges())
      std::ranges::copy_if(graph().successors(chosen[0]), std::back_inserter(chosen),
                           [&](Vertex next) { return alive[next]; });
    return chosen;
  }

  [[nodiscard]] std::string spell(Key key) const override { return spell_deleted(key); }

  // An element that is gone has taken all above it along.
  [[nodiscard]] std::optional<std::vector<Integer>> read(std::string_view text) const override {
    std::vector<Integer> key = read_deleted(text);
    if (!order_) return key;
    std::vector<bool> alive = vertices_left(key);
    for (std::size_t i = 0; i < key.size(); ++i) {  // NOLINT(modernize-loop-convert)
      for (const Vertex higher : order_->successors(static_cast<Vertex>(key[i].clamped()))) {
        if (alive[higher]) key.emplace_back(higher);
        alive[higher] = false;
      }
    }
    std::ranges::sort(key);
    return key;
  }

  std::unique_ptr<Solver> solver(Workspace& workspace) const override {
    return make_solver<DeletionSolver>(
        *this, workspace,
        DeletionRule{.deletion = deletion_, .order = order_ ? &*order_ : nullptr});
  }

  Deletion deletion_;
  std::optional<Digraph> order_;
};

constexpr std::string_view kayles_limits = translatable(
    "Paths and cycles of millions of vertices. Search takes components of up to "
    "256, and solves sparse ones of about 60 in a minute, in either convention.");

}  // namespace

extern constexpr GameEntry node_kayles_entry{
    .info =
        {.name = "node-kayles",
         .aliases = "nodekayles 删点",
         .usage = "node-kayles GRAPH [without:VERTEX,...]",
         .rules = translatable(
             "Delete a vertex and its neighbours. GRAPH is grid:3x8, queens:8, "
             "petersen:12,2, path:9, cycle:9, complete:9, wheel:9, edges:a-b,b-c, graph6:CODE or "
             "file:FILE. `without` lists the vertices already deleted."),
         .theorem = translatable("Components add by xor, and a path is Dawson's chess."),
         .limits = kayles_limits,
         // Not translated: it is written in the notation.
         .example = "node-kayles grid:3x4"},
    .parameter = Parameter::graph,
    .make = [](GameRequest& request) -> std::shared_ptr<const Game> {
      return std::make_shared<DeletionGame>("node-kayles", Deletion::neighbours, request);
    },
    .starts =
        "node-kayles grid:3x4; node-kayles petersen:5,2; node-kayles queens:5; "
        "node-kayles cycle:9; node-kayles edges:a-b-c-a,c-d-e,f,a-a"};

extern constexpr GameEntry arc_kayles_entry{
    .info = {.name = "arc-kayles",
             .aliases = "arckayles 删边点",
             .usage = "arc-kayles GRAPH [without:VERTEX,...]",
             .rules = translatable("Delete the two ends of an edge. GRAPH is as for node-kayles."),
             .theorem = translatable(
                 "Components add by xor. A path is Dawson's Kayles, and a grid is Cram."),
             .limits = translatable(
                 "Paths and cycles of millions of vertices. Search takes components of up to "
                 "256, and solves sparse ones of about 40 in a minute, in either convention."),
             // Not translated: it is written in the notation.
             .example = "arc-kayles wheel:7"},
    .parameter = Parameter::graph,
    .make = [](GameRequest& request) -> std::shared_ptr<const Game> {
      return std::make_shared<DeletionGame>("arc-kayles", Deletion::edge_ends, request);
    },
    .starts =
        "arc-kayles wheel:7; arc-kayles grid:3x3; arc-kayles edges:a-b-c-d-e-a,p-q-r-p-u-q,r-u,v"};

extern constexpr GameEntry poset_entry{
    .info = {.name = "poset",
             .aliases = "偏序 偏序集",
             // Not translated: it is written in the notation.
             .usage = "poset file:FILE | edges:a-b,a-c [without:ELEMENT,...]",
             .rules = translatable(
                 "Take an element of a partial order, and all that are above it. Each edge leads "
                 "from a lower element to a higher one."),
             .theorem = translatable("Components add by xor, and a chain is a Nim heap. With a "
                                     "greatest element, the first player wins (Gale)."),
             .limits = translatable(
                 "The theorems hold at any size. Search takes components of up to 256 elements."),
             // Not translated: it is written in the notation.
             .example = "poset edges:a-c,b-c,b-d-e"},
    .parameter = Parameter::graph,
    .make = [](GameRequest& request) -> std::shared_ptr<const Game> {
      return std::make_shared<DeletionGame>("poset", Deletion::above, request);
    },
    .starts = "poset edges:a-c,b-c,b-d-e,b-e,p-q-r,p-r; poset edges:a-c-e,b-c,b-d-e,a-f"};

}  // namespace grundy
