#include "games/graphs/order.hpp"

#include <algorithm>

#include "engines/boards/vertex_search.hpp"

namespace grundy {

bool has_greatest(const Digraph& order, const std::vector<bool>& alive) {
  std::size_t maximal = 0;
  for (Vertex element = 0; element < alive.size() && maximal < 2; ++element) {
    Budget::current().tick(5 + order.successors(element).size());
    if (alive[element] && degree_among(order, element, alive) == 0) ++maximal;
  }
  return maximal == 1;
}

Message why_a_greatest_element_wins() {
  return tr(
      "One element is above all the others, so every move takes it. If taking it alone loses to "
      "some answer, that answer could have been the first move. So the first player wins (Gale).");
}

void draw_order(const Digraph& order, const std::vector<bool>& alive,
                const std::function<std::string(Vertex)>& name, Canvas& canvas) {
  constexpr double spacing = 1.8;
  Canvas::expect(alive.size());
  std::vector<std::size_t> levels(alive.size());
  for (bool raised = true; std::exchange(raised, false);) {
    for (Vertex lower = 0; lower < alive.size(); ++lower) {
      Budget::current().tick(5 + order.successors(lower).size());
      for (const Vertex higher : order.successors(lower)) {
        raised = raised || levels[higher] <= levels[lower];
        levels[higher] = std::max(levels[higher], levels[lower] + 1);
      }
    }
  }
  const std::size_t top = levels.empty() ? 0 : std::ranges::max(levels);
  std::vector<std::size_t> filled(top + 1);
  for (Vertex element = 0; element < alive.size(); ++element) {
    const std::size_t level = levels[element];
    Spot& spot = canvas[canvas.add(alive[element] ? Shape::vertex : Shape::deleted, filled[level]++,
                                   top - level, name(element))];
    spot.x = spacing * (spot.x - (static_cast<double>(std::ranges::count(levels, level) - 1) / 2));
    spot.y *= spacing;
    for (const Vertex higher : order.successors(element)) {
      if (alive[higher]) canvas.link({.from = element, .to = higher});
    }
  }
}

}  // namespace grundy
