// Tokens on an acyclic graph. Each token is a part, and its key is the number of its vertex.
#include "core/text.hpp"
#include "games/catalog.hpp"
#include "graphs/edge_list.hpp"
#include "search/key_table.hpp"
#include "sums/solver.hpp"

namespace grundy {
namespace {

struct NamedGraph {
  VertexNames names;
  Digraph graph;
};

class GraphSolver final : public Solver {
 public:
  GraphSolver(const Game& game, Workspace& workspace, std::span<const std::uint32_t> nimbers)
      : Solver(game, workspace), nimbers_(nimbers) {}

  std::string method(Key /*key*/) override { return "nimbers of the graph's vertices"; }
  Integer nimber(Key key) override { return nimbers_[key[0].clamped()]; }

 private:
  std::span<const std::uint32_t> nimbers_;
};

class GraphGame final : public SolvedGame {
 public:
  GraphGame(const std::string& path, NamedGraph graph, std::vector<std::uint32_t> nimbers)
      : SolvedGame("graph:" + escape_path(path), {}),
        graph_(std::move(graph)),
        nimbers_(std::move(nimbers)) {}

  void options(Key key, OptionSink& sink) const override {
    for (const Vertex next : graph_.graph.successors(static_cast<Vertex>(key[0].clamped()))) {
      if (!sink.add_heap(*this, next)) return;
    }
  }

  [[nodiscard]] std::size_t label_count() const override { return graph_.names.size(); }
  [[nodiscard]] std::string_view label(std::size_t number) const override {
    return graph_.names[static_cast<Vertex>(number)];
  }
  [[nodiscard]] std::optional<std::size_t> find_label(std::string_view label) const override {
    return graph_.names.find(label);
  }

 private:
  std::unique_ptr<Solver> solver(Workspace& workspace) const override {
    return std::make_unique<GraphSolver>(*this, workspace, nimbers_);
  }

  NamedGraph graph_;
  std::vector<std::uint32_t> nimbers_;
};

std::shared_ptr<const Game> make_graph(GameRequest& request) {
  EdgeList list = read_edge_list(std::move(request.file), request.text, request.budget);
  Digraph edges(list.names.size(), list.edges, request.budget);
  NamedGraph graph{.names = std::move(list.names), .graph = std::move(edges)};
  TokenValues values = token_values(graph.graph, request.budget);
  if (!values.cycle.empty()) {
    std::vector<std::string> cycle;
    for (const Vertex vertex : values.cycle) {
      if (cycle.size() < most_cycle_steps_shown) cycle.push_back(escape_name(graph.names[vertex]));
    }
    throw Error(message(request.text, ": ", cycle_error(cycle, values.cycle.size()).what()));
  }
  return std::make_shared<GraphGame>(request.text, std::move(graph), std::move(values.nimbers));
}

}  // namespace

extern constexpr GameEntry graph_entry{
    .info = {.name = "graph",
             .aliases = "有向图 dag",
             .usage = "graph:FILE VERTEX...",
             .rules = "A token stands on each VERTEX. Move one token along an edge. FILE has an "
                      "edge a line, as `a b`, `a,b` or `a -> b`.",
             .theorem = "A vertex's nimber is the mex of its successors', and tokens add by xor "
                        "(Sprague, Grundy).",
             .limits = "Linear in the edges. A cycle is refused. Misere play is by search.",
             .example = "graph:examples/maze.txt gate hall"},
    .parameter = Parameter::file,
    .make = make_graph};

}  // namespace grundy
