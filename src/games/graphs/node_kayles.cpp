// Node Kayles. The graph is part of the game, and a key is the deleted vertices in rising order.
#include <algorithm>
#include <numeric>

#include "base/text.hpp"
#include "games/graphs/drawing.hpp"
#include "games/graphs/graph_parameter.hpp"
#include "games/path_nimbers.hpp"
#include "games/without.hpp"
#include "model/canvas.hpp"
#include "model/referee.hpp"
#include "solve/pruned_solver.hpp"

namespace grundy {
namespace {

std::vector<bool> vertices_left(const Digraph& graph, Key deleted) {
  std::vector<bool> alive(graph.vertex_count(), true);
  for (const Integer& vertex : deleted) alive[vertex.clamped()] = false;
  return alive;
}

class NodeKaylesSolver final : public PrunedSolver, public SearchAids {
 public:
  NodeKaylesSolver(const Game& game, Workspace& workspace, const Digraph& graph)
      : PrunedSolver(game, workspace),
        graph_(graph),
        search_(graph, path_nimbers(workspace), budget()) {}

  Message method(Key key) override {
    for (Vertex vertex = 0; vertex < graph_.vertex_count(); ++vertex) {
      if (graph_.successors(vertex).size() > 2) return PrunedSolver::method(key);
    }
    return tr("a path is Dawson's chess");
  }

  // A path becomes a heap, so that search knows it wherever it lies.
  bool split(Key key, OptionSink& sink) const override {
    const std::size_t count = graph_.vertex_count();
    if (count > VertexSearch::max_vertices) return false;
    const std::vector<bool> alive = vertices_left(graph_, key);
    const std::vector<std::vector<Vertex>> components = components_of(graph_, alive);
    std::vector<std::vector<Integer>> keys(components.size());
    std::vector<Part> parts;
    for (const std::vector<Vertex>& kept : components) {
      sink.charge(20 * count);
      std::vector<Integer>& piece = keys[parts.size()];
      if (is_path(kept, alive)) {
        if (dawson_ == nullptr) dawson_ = &path_solver(workspace()).game();
        parts.push_back({.game = dawson_, .key = piece = {kept.size()}});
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
  Knowledge settle(Key key, std::uint32_t target) override {
    return search_.settle(vertices_left(graph_, key), target);
  }

  std::optional<Knowledge> settle_misere(Key key, std::uint32_t target) override {
    return search_.settle_misere(vertices_left(graph_, key), target);
  }

  [[nodiscard]] bool is_path(const std::vector<Vertex>& component,
                             const std::vector<bool>& alive) const {
    const auto degree = [&](Vertex vertex) { return degree_among(graph_, vertex, alive); };
    const auto [thinnest, widest] = std::ranges::minmax(component, {}, degree);
    return degree(thinnest) < 2 && degree(widest) <= 2;
  }

  const Digraph& graph_;
  VertexSearch search_;
  mutable const Game* dawson_ = nullptr;
};

class NodeKayles final : public SolvedGame, public NamedPlaces, public Drawable, private Notation {
 public:
  NodeKayles(Undirected source, Budget& budget)
      : SolvedGame("node-kayles " + source.spelling, KeyShape::board,
                   {.least = 0, .most = SIZE_MAX}),
        source_(std::move(source)),
        graph_(simple_graph(source_.vertex_count, source_.edges, budget)) {}

  void options(Key key, OptionSink& sink) const override {
    for_each_move(key, [&](Vertex /*vertex*/, const std::vector<Vertex>& /*taken*/, Key after) {
      return sink.add_part(*this, after);
    });
  }

  void validate(Key key) const override {
    Game::validate(key);
    if (std::ranges::adjacent_find(key, std::greater_equal<>()) != key.end())
      throw Error(tr("the deleted vertices are listed in rising order, once each"));
    if (!key.empty() && key.back() >= graph_.vertex_count())
      throw Error(tr("{} has no vertex {}", source_.spelling, key.back()));
  }

  [[nodiscard]] const Notation* notation() const override { return this; }

  void draw(Key numbers, Canvas& canvas) const override {
    const std::vector<bool> alive = vertices_left(graph_, numbers);
    draw_vertices(source_, canvas,
                  [&](Vertex vertex) { return alive[vertex] ? Shape::vertex : Shape::deleted; });
    // A board with more edges than a grid, as the queens' has, is clearer without them.
    const bool board = source_.layout == Undirected::Layout::board;
    for (Vertex from = 0; from < alive.size(); ++from) {
      for (const Vertex to : graph_.successors(from)) {
        if (from < to && alive[from] && alive[to] &&
            (!board || source_.edges.size() < 2 * alive.size()))
          canvas.link({.from = from, .to = to});
      }
    }
    for_each_move(numbers, [&](Vertex vertex, const std::vector<Vertex>& taken, Key after) {
      canvas.move({vertex}, {taken.begin(), taken.end()}, {this, after});
      return true;
    });
    canvas.hint(tr("Choose a vertex, to delete it and its neighbours."));
  }

  [[nodiscard]] std::optional<std::vector<Integer>> after_choosing(
      Key from, std::span<const std::string> names) const override {
    if (lower_case(names[0]).starts_with("without:")) return std::nullopt;
    if (names.size() > 1) throw Error(tr("choose one vertex; its neighbours go with it"));
    const Integer chosen =
        read("without:" + escape_name(names[0])).value_or(std::vector<Integer>{}).at(0);
    if (std::ranges::binary_search(from, chosen))
      throw Error(tr("vertex {} is already deleted", quote(names[0])));
    std::vector<Integer> key(from.begin(), from.end());
    key.push_back(chosen);
    for (const Vertex neighbour : graph_.successors(static_cast<Vertex>(chosen.clamped())))
      key.emplace_back(neighbour);
    std::ranges::sort(key);
    key.erase(std::unique(key.begin(), key.end()), key.end());
    return key;
  }

 private:
  template <class Visit>
  void for_each_move(Key key, Visit visit) const {
    const std::vector<bool> alive = vertices_left(graph_, key);
    std::vector<Vertex> taken;
    std::vector<Integer> after;
    for (Vertex vertex = 0; vertex < alive.size(); ++vertex) {
      if (!alive[vertex]) continue;
      taken = {vertex};
      for (const Vertex neighbour : graph_.successors(vertex)) {
        if (alive[neighbour]) taken.push_back(neighbour);
      }
      std::ranges::sort(taken);
      after.resize(key.size() + taken.size());
      std::merge(key.begin(), key.end(), taken.begin(), taken.end(), after.begin());
      if (!visit(vertex, taken, after)) return;
    }
  }

  [[nodiscard]] std::string spell(Key key) const override {
    std::string text;
    for (const Integer& vertex : key) {
      text += text.empty() ? "without:" : ",";
      text += escape_name(source_.name(static_cast<Vertex>(vertex.clamped())));
    }
    return text;
  }

  [[nodiscard]] std::optional<std::vector<Integer>> read(std::string_view text) const override {
    std::vector<Integer> key;
    for (const std::string& name : read_without(text)) {
      const std::optional<Vertex> vertex = source_.find(name);
      if (!vertex) {
        throw Error(
            tr("{} has no vertex {}{}", source_.spelling, quote(name),
               source_.names ? "" : tr("; they are 0 to {}", Integer(graph_.vertex_count()) - 1)));
      }
      key.emplace_back(*vertex);
    }
    std::ranges::sort(key);
    key.erase(std::unique(key.begin(), key.end()), key.end());
    return key;
  }

  [[nodiscard]] GameTraits stated_traits() const override {
    return {.places = this,
            .drawing = this,
            .bytes = source_.bytes() + graph_.bytes(),
            .lists_removals = true};
  }
  std::unique_ptr<Solver> solver(Workspace& workspace) const override {
    return make_solver<NodeKaylesSolver>(*this, workspace, graph_);
  }

  Undirected source_;
  Digraph graph_;
};

}  // namespace

extern constexpr GameEntry node_kayles_entry{
    .info = {.name = "node-kayles",
             .aliases = "nodekayles 删点",
             .usage = "node-kayles GRAPH [without:VERTEX,...]",
             .rules = translatable(
                 "Delete a vertex and its neighbours. GRAPH is grid:3x8, queens:8, "
                 "petersen:12,2, path:9, cycle:9, complete:9, edges:a-b,b-c, graph6:CODE or "
                 "file:FILE. `without` lists the vertices already deleted."),
             .theorem = translatable("Components add by xor, and a path is Dawson's chess."),
             .limits = translatable(
                 "Paths and cycles of millions of vertices. Search takes components of up to "
                 "256, and solves sparse ones of about 60 in a minute, in either convention."),
             // Not translated: it is written in the notation.
             .example = "node-kayles grid:3x4"},
    .parameter = Parameter::graph,
    .make = [](GameRequest& request) -> std::shared_ptr<const Game> {
      Undirected graph = read_graph(request);
      Reservation names(request.budget, translatable("the graph"));
      names.hold(graph.names ? graph.names->bytes() : 0);
      return std::make_shared<NodeKayles>(std::move(graph), request.budget);
    },
    .starts =
        "node-kayles grid:3x4; node-kayles petersen:5,2; node-kayles queens:5; "
        "node-kayles cycle:9; node-kayles edges:a-b-c-a,c-d-e,f,a-a"};

}  // namespace grundy
