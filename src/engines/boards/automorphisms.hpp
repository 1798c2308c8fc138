#pragma once

#include <vector>

#include "base/digraph.hpp"

namespace grundy {

/// The image of each vertex.
using Permutation = std::vector<Vertex>;

/// Up to `most` symmetries of a graph, other than the identity. The effort is bounded,
/// so some may be missed; each one returned is real.
std::vector<Permutation> automorphisms(const Digraph& graph, std::size_t most, Budget& budget);

}  // namespace grundy
