// The lines that stand above the edges of an edge list.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "graphs/plain_edges.hpp"

namespace grundy {

using Fields = std::span<const std::string_view>;

/// The columns that a header such as `from,to,weight` names.
std::optional<EdgeColumns> as_header(Fields fields);

/// Whether these are two words above nothing but pairs of numbers, as `u v` is.
bool heads_numbers(Fields fields, std::span<const std::string> below);

/// Whether this is a rule under a header, or a row of units that has none to give.
bool only_dashes(Fields fields);

/// Whether the line opens or closes a block of code in Markdown.
bool is_fence(std::string_view line);

/// Whether this is a fence, a comment, a spreadsheet's `sep=` line, or a remark of Matrix Market.
bool is_preamble(std::string_view line);

}  // namespace grundy
