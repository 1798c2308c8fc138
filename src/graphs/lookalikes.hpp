// Names are compared exactly, so a slip in typing one makes a new vertex.
#pragma once

#include <optional>
#include <utility>

#include "graphs/vertex_names.hpp"

namespace grundy {

/// Two vertices whose names differ only in case, a final full stop, or the encoding of accents.
std::optional<std::pair<Vertex, Vertex>> find_lookalikes(const VertexNames& names, Budget& budget);

}  // namespace grundy
