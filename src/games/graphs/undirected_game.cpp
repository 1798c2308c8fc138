#include "games/graphs/undirected_game.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "engines/boards/vertex_search.hpp"
#include "games/graphs/drawing.hpp"
#include "games/without.hpp"

namespace grundy {

UndirectedGame::UndirectedGame(std::string_view name, Arity arity, Undirected source,
                               Budget& budget)
    : SolvedGame(concat(name, ' ', source.spelling), KeyShape::board, arity),
      source_(std::move(source)),
      graph_([&] {
        Reservation names(budget, translatable("the graph"));
        names.hold(source_.names ? source_.names->bytes() : 0);
        return simple_graph(source_.vertex_count, source_.edges, budget);
      }()) {}

std::vector<bool> UndirectedGame::vertices_left(Key deleted) const {
  std::vector<bool> alive(graph_.vertex_count(), true);
  for (const Integer& vertex : deleted) alive[vertex.clamped()] = false;
  return alive;
}

void UndirectedGame::validate_deleted(Key deleted) const {
  Game::validate(deleted);
  if (std::ranges::adjacent_find(deleted, std::greater_equal<>()) != deleted.end())
    throw Error(tr("the deleted vertices are listed in rising order, once each"));
  if (!deleted.empty() && deleted.back() >= graph_.vertex_count())
    throw Error(tr("{} has no vertex {}", source_.spelling, deleted.back()));
}

std::string UndirectedGame::spell_deleted(Key deleted) const {
  std::string text;
  for (const Integer& vertex : deleted) {
    text += text.empty() ? "without:" : ",";
    text += escape_name(source_.name(static_cast<Vertex>(vertex.clamped())));
  }
  return text;
}

std::vector<Integer> UndirectedGame::read_deleted(std::string_view text) const {
  std::vector<Vertex> named;
  for (const std::string& name : read_without(text)) named.push_back(vertex_named(name));
  return with_deleted({}, std::move(named));
}

Vertex UndirectedGame::vertex_named(std::string_view name) const {
  if (const std::optional<Vertex> vertex = source_.find(name)) return *vertex;
  throw Error(
      tr("{} has no vertex {}{}", source_.spelling, quote(name),
         source_.names ? "" : tr("; they are 0 to {}", Integer(graph_.vertex_count()) - 1)));
}

Vertex UndirectedGame::vertex_left(std::string_view name, Key deleted) const {
  const Vertex vertex = vertex_named(name);
  if (std::ranges::binary_search(deleted, Integer(vertex)))
    throw Error(tr("vertex {} is already deleted", quote(name)));
  return vertex;
}

void UndirectedGame::draw_graph(const std::vector<bool>& alive, Canvas& canvas) const {
  draw_vertices(source_, canvas,
                [&](Vertex vertex) { return alive[vertex] ? Shape::vertex : Shape::deleted; });
  // A board with more edges than a grid, as the queens' has, is clearer without them.
  if (source_.layout == Undirected::Layout::board && source_.edges.size() >= 2 * alive.size())
    return;
  for (Vertex from = 0; from < alive.size(); ++from) {
    for (const Vertex to : graph_.successors(from)) {
      if (from < to && alive[from] && alive[to]) canvas.link({.from = from, .to = to});
    }
  }
}

GameTraits UndirectedGame::stated_traits() const {
  return {.places = this,
          .drawing = this,
          .bytes = source_.bytes() + graph_.bytes(),
          .lists_removals = true};
}

std::vector<Integer> with_deleted(Key deleted, std::vector<Vertex> more) {
  std::ranges::sort(more);
  more.erase(std::ranges::unique(more).begin(), more.end());
  std::vector<Integer> all(deleted.size() + more.size());
  std::merge(deleted.begin(), deleted.end(), more.begin(), more.end(), all.begin());
  return all;
}

}  // namespace grundy
