// Undirected vertex geography. A key is the token's vertex, and then the deleted vertices. The
// player to move wins just when every maximum matching covers the token's vertex (Fraenkel,
// Scheinerman and Ullman, 1993).
#include <algorithm>

#include "base/text.hpp"
#include "engines/boards/vertex_search.hpp"
#include "engines/graphs/matching.hpp"
#include "games/graphs/graph_parameter.hpp"
#include "games/graphs/undirected_game.hpp"
#include "io/line_reader.hpp"
#include "solve/nimber_search.hpp"
#include "solve/workspace.hpp"

namespace grundy {
namespace {

Vertex token_of(Key key) { return static_cast<Vertex>(key[0].clamped()); }

std::vector<Integer> after_moving(Key key, Vertex to) {
  std::vector<Integer> after = with_deleted(key.subspan(1), {token_of(key)});
  after.insert(after.begin(), to);
  return after;
}

class GeographySolver final : public Solver {
 public:
  GeographySolver(const UndirectedGame& game, Workspace& workspace)
      : Solver(game, workspace), game_(game) {}

  Message method(Key /*key*/) override { return tr("maximum matchings"); }

  void explain(Key key, Steps& steps) override {
    steps.push_back({wins(key) == true ? tr("Every maximum matching covers the token's vertex. The "
                                            "first player fixes one, and always moves "
                                            "along it. Being stuck would show a matching as large "
                                            "that leaves the vertex out.")
                                       : tr("Some maximum matching leaves the token's vertex out. "
                                            "The second player always moves along it. "
                                            "Being stuck would show a larger matching.")});
  }

  std::optional<bool> wins(Key key) override {
    return !losing_starts(key.subspan(1))[token_of(key)];
  }

  Integer nimber(Key key) override {
    if (wins(key) == false) return 0;
    decline_if_hopeless(key);
    return workspace().nimber_search().nimber({.game = &game(), .key = key});
  }

  bool has_nimber(Key key, const Integer& value) override {
    return value == 0
               ? wins(key) == false
               : value <= game_.graph().successors(token_of(key)).size() && nimber(key) == value;
  }

  void moves_to(Key key, const Goal& goal, OptionSink& sink) override {
    if (goal.nimber != 0) return Solver::moves_to(key, goal, sink);
    for (const Vertex to : winning_steps(key)) {
      if (!sink.add_part(game(), after_moving(key, to))) return;
    }
  }

  std::optional<Integer> count_moves_to(Key key, const Goal& goal) override {
    return goal.nimber == 0 ? std::optional<Integer>(winning_steps(key).size()) : std::nullopt;
  }

 private:
  // One matching serves every start, so the last is kept.
  const std::vector<bool>& losing_starts(Key deleted) {
    if (losing_.empty() || !std::ranges::equal(deleted, deleted_)) {
      losing_ = avoidable_vertices(game_.graph(), game_.vertices_left(deleted), budget());
      deleted_.assign(deleted.begin(), deleted.end());
    }
    return losing_;
  }

  std::vector<Vertex> winning_steps(Key key) {
    const std::vector<bool>& losing = losing_starts(with_deleted(key.subspan(1), {token_of(key)}));
    std::vector<Vertex> steps;
    std::ranges::copy_if(game_.graph().successors(token_of(key)), std::back_inserter(steps),
                         [&](Vertex to) { return losing[to]; });
    return steps;
  }

  // Search follows every path, and each independent cycle may double their number.
  void decline_if_hopeless(Key key) const {
    constexpr std::size_t most_vertices = 64;
    constexpr std::size_t most_cycles = 200;
    const std::vector<bool> alive = game_.vertices_left(key.subspan(1));
    const std::vector<Vertex> ahead = reachable(game_.graph(), token_of(key), alive);
    std::size_t ends = 0;
    for (const Vertex vertex : ahead) ends += degree_among(game_.graph(), vertex, alive);
    if (ahead.size() > most_vertices && ends / 2 > ahead.size() + most_cycles)
      throw LimitReached(Limit::size, tr("a nimber of geography needs search, and this graph is "
                                         "too large for it; ask only for outcomes"));
  }

  const UndirectedGame& game_;
  std::vector<Integer> deleted_;
  std::vector<bool> losing_;
};

Undirected read_graph_without_arrows(GameRequest& request) {
  Undirected graph = read_graph(request);
  if (graph.arrows) {
    throw Error(
        tr("{} has arrows, but geography is played on an undirected graph; write an edge as 'a b' "
           "or a-b",
           request.file ? file_name(request.text) : Message(quote(request.text))));
  }
  return graph;
}

class Geography final : public UndirectedGame {
 public:
  explicit Geography(GameRequest& request)
      : UndirectedGame("geography", {.least = 1, .most = SIZE_MAX},
                       read_graph_without_arrows(request), request.budget) {}

  void options(Key key, OptionSink& sink) const override {
    for (const Vertex to : graph().successors(token_of(key))) {
      if (is_open(to, key) && !sink.add_part(*this, after_moving(key, to))) return;
    }
  }

  void validate(Key key) const override {
    validate_deleted(key.first(1));
    validate_deleted(key.subspan(1));
    if (!is_open(token_of(key), key))
      throw Error(tr("vertex {} is already deleted", quote(source().name(token_of(key)))));
  }

  // All that the token can no longer reach is as good as deleted.
  Key canonical(Key key, std::vector<Integer>& spare) const override {
    std::vector<bool> ahead(graph().vertex_count());
    for (const Vertex vertex : reachable(graph(), token_of(key), vertices_left(key.subspan(1))))
      ahead[vertex] = true;
    spare = {key[0]};
    for (Vertex vertex = 0; vertex < ahead.size(); ++vertex) {
      if (!ahead[vertex]) spare.emplace_back(vertex);
    }
    return spare;
  }

  void draw(Key key, Canvas& canvas) const override {
    draw_graph(vertices_left(key.subspan(1)), canvas);
    canvas[token_of(key)].shape = Shape::token;
    for (const Vertex to : graph().successors(token_of(key))) {
      if (is_open(to, key)) canvas.move({to}, {to}, {this, after_moving(key, to)});
    }
    canvas.hint(tr("Choose where the token goes. The vertex that it leaves is deleted."));
  }

  [[nodiscard]] std::optional<std::vector<Integer>> after_choosing(
      Key from, std::span<const std::string> names) const override {
    if (lower_case(names[0]).starts_with("at:")) return std::nullopt;
    if (names.size() > 1) throw Error(tr("choose the one vertex that the token goes to"));
    const Vertex to = vertex_left(names[0], from.subspan(1));
    if (std::ranges::count(graph().successors(token_of(from)), to) == 0)
      throw Error(
          tr("no edge joins {} and {}", quote(source().name(token_of(from))), quote(names[0])));
    return after_moving(from, to);
  }

 private:
  static bool is_open(Vertex vertex, Key key) {
    return !std::ranges::binary_search(key.subspan(1), Integer(vertex));
  }

  [[nodiscard]] std::string spell(Key key) const override {
    return "at:" + escape_name(source().name(token_of(key))) + (key.size() > 1 ? " " : "") +
           spell_deleted(key.subspan(1));
  }

  [[nodiscard]] std::optional<std::vector<Integer>> read(std::string_view text) const override {
    const std::string folded = fold_width(trim(text));
    const std::size_t end = std::min(folded.find_first_of(" \t\n"), folded.size());
    const std::string word = lower_case(folded.substr(0, end));
    if (word.empty() || word == "at:" || word.starts_with("without:"))
      throw Error(tr("geography needs the token's vertex after the graph, as in at:{}",
                     escape_name(source().name(0))));
    const std::size_t begin = word.starts_with("at:") ? 3 : 0;
    std::vector<Integer> key = read_deleted(std::string_view(folded).substr(end));
    key.insert(key.begin(), vertex_named(unescape_name(folded.substr(begin, end - begin))));
    return key;
  }

  static PositionFamily starts(const Game& game) {
    const Undirected& graph = dynamic_cast<const Geography&>(game).source();
    return {
        .name = game.name(),
        .member = [self = game.shared_from_this()](Key start) { return Term(self, {start[0]}); },
        .last = Integer(graph.vertex_count) - 1,
        .names = graph.names ? &*graph.names : nullptr};
  }

  [[nodiscard]] GameTraits stated_traits() const override {
    GameTraits traits = UndirectedGame::stated_traits();
    traits.openings = starts;
    return traits;
  }
  std::unique_ptr<Solver> solver(Workspace& workspace) const override {
    return make_solver<GeographySolver>(*this, workspace);
  }
};

}  // namespace

extern constexpr GameEntry geography_entry{
    .info = {.name = "geography",
             .aliases = "地理 二分图",
             .usage = "geography GRAPH at:VERTEX [without:VERTEX,...]",
             .rules = translatable("Move the token along an undirected edge, and delete the vertex "
                                   "that it left. GRAPH is as for node-kayles."),
             .theorem = translatable("Won just when every maximum matching covers the token's "
                                     "vertex (Fraenkel, Scheinerman and Ullman)."),
             .limits = translatable("Outcome and moves on millions of edges. Nimbers and misere "
                                    "play are by search, on about 40 vertices."),
             // Not translated: it is written in the notation.
             .example = "geography grid:3x4 at:0"},
    .parameter = Parameter::graph,
    .make = [](GameRequest& request) -> std::shared_ptr<const Game> {
      return std::make_shared<Geography>(request);
    },
    .starts = "geography petersen:4,1 at:0; geography edges:a-b-c-a,c-d-e-f-d,b-g at:c"};

}  // namespace grundy
