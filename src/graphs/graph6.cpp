// Each character holds six bits. The count of vertices comes first, then the upper triangle of the
// adjacency matrix, column by column.
#include "graphs/graph6.hpp"

#include <algorithm>

#include "core/text.hpp"

namespace grundy {
namespace {

constexpr char lowest_character = '?';
constexpr char highest_character = '~';
constexpr unsigned bits_per_character = 6;

struct Graph6 {
  std::uint64_t vertex_count = 0;
  std::string_view triangle = {};
  std::string complaint = {};  // Empty if the text is graph6.
};

unsigned six_bits(char c) { return static_cast<unsigned>(c - lowest_character); }

Graph6 take_apart(std::string_view text) {
  if (text.starts_with(':')) return {.complaint = "it is sparse6; `copyg -g` converts that"};
  if (text.starts_with('&')) return {.complaint = "it is digraph6, and so directed"};
  const auto* const stray = std::ranges::find_if(
      text, [](char c) { return c < lowest_character || c > highest_character; });
  if (stray != text.end()) {
    return {.complaint = message("character ", stray - text.begin() + 1, " is not in '?' to '~'")};
  }
  // One mark announces a count of three characters, and two marks one of six.
  const std::size_t marks = text.starts_with("~~") ? 2 : text.starts_with('~') ? 1 : 0;
  const std::size_t digits = marks == 0 ? 1 : 3 * marks;
  if (text.size() < marks + digits) return {.complaint = "the count of vertices is missing"};
  Graph6 parts{.triangle = text.substr(marks + digits)};
  for (const char c : text.substr(marks, digits))
    parts.vertex_count = (parts.vertex_count << bits_per_character) | six_bits(c);
  const Integer pairs = Integer(parts.vertex_count) * (Integer(parts.vertex_count) - 1) / 2;
  const Integer wanted = (pairs + (bits_per_character - 1)) / bits_per_character;
  if (wanted != parts.triangle.size()) {
    parts.complaint = message(parts.vertex_count, " vertices take ", wanted + marks + digits,
                              " characters, not ", text.size());
  }
  return parts;
}

std::string_view without_header(std::string_view text) {
  return text.substr(text.starts_with(graph6_header) ? graph6_header.size() : 0);
}

}  // namespace

bool is_graph6(std::string_view text) { return take_apart(without_header(text)).complaint.empty(); }

Undirected read_graph6(std::string_view text, Budget& budget) {
  const Graph6 parts = take_apart(without_header(text));
  if (!parts.complaint.empty())
    throw Error(message(quote(text), " is not graph6: ", parts.complaint));
  Undirected graph{.spelling = "graph6:" + escape_name(without_header(text)),
                   .vertex_count = static_cast<std::size_t>(parts.vertex_count)};
  graph.columns = std::max<std::size_t>(graph.vertex_count, 1);
  Reservation memory(budget, "the graph");
  std::size_t bit = 0;
  for (Vertex to = 1; to < graph.vertex_count; ++to) {
    budget.charge(to);
    for (Vertex from = 0; from < to; ++from, ++bit) {
      const unsigned mask = 32U >> (bit % bits_per_character);
      if ((six_bits(parts.triangle[bit / bits_per_character]) & mask) != 0)
        memory.push(graph.edges, Edge{.from = from, .to = to});
    }
  }
  return graph;
}

}  // namespace grundy
