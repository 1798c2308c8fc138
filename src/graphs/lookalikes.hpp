// Names are compared exactly, so a slip in typing one makes a new vertex.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "graphs/vertex_names.hpp"

namespace grundy {

/// Two vertices whose names differ only in case, a final full stop, or the encoding of accents.
std::optional<std::pair<Vertex, Vertex>> find_lookalikes(const VertexNames& names, Budget& budget);

/// The name less what a weight, a remark, a stray mark or a data frame would add to it.
std::string stem_of(std::string_view name);

/// Whether it opens a bracket and does not close it, as the first half of `(0, 1)` does.
bool is_torn(std::string_view name);

}  // namespace grundy
