// McKay's graph6 format, in which nauty's programs write undirected graphs.
#pragma once

#include <string_view>

#include "graphs/undirected.hpp"

namespace grundy {

inline constexpr std::string_view graph6_header = ">>graph6<<";

/// Whether the characters and the length are right for graph6. The header may come first.
bool is_graph6(std::string_view text);

/// Throws Error, with the cause, unless `is_graph6`.
Undirected read_graph6(std::string_view text, Budget& budget);

}  // namespace grundy
