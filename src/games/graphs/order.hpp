// What the games on a partial order share. The order is a graph whose edges lead upwards.
#pragma once

#include <functional>

#include "base/digraph.hpp"
#include "model/canvas.hpp"

namespace grundy {

/// Whether one of the elements that are `alive` is above all the others. Every move takes it, so
/// the first player can steal any winning answer to taking it alone (Gale).
bool has_greatest(const Digraph& order, const std::vector<bool>& alive);

/// The words that explain that.
Message why_a_greatest_element_wins();

/// Draws each element above those below it, as a spot of the same number.
void draw_order(const Digraph& order, const std::vector<bool>& alive,
                const std::function<std::string(Vertex)>& name, Canvas& canvas);

}  // namespace grundy
