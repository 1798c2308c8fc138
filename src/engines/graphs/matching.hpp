// Maximum matchings of an undirected graph, by Edmonds' blossoms.
#pragma once

#include <vector>

#include "base/digraph.hpp"

namespace grundy {

/// For each vertex, whether some maximum matching of those that are `alive` leaves it out. The
/// graph has each edge both ways.
std::vector<bool> avoidable_vertices(const Digraph& graph, const std::vector<bool>& alive,
                                     Budget& budget);

}  // namespace grundy
