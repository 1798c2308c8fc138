#include "games/graphs/undirected.hpp"

#include <algorithm>
#include <array>

#include "base/number_text.hpp"
#include "base/text.hpp"
#include "io/graph_file.hpp"

namespace grundy {
namespace {

using Layout = Undirected::Layout;

Undirected blank_graph(std::string spelling, const Integer& vertices, const Integer& edges,
                       Budget& budget) {
  if (vertices == 0) throw Error(tr("{} has no vertex", spelling));
  if (vertices > max_family_size || edges > max_family_size) {
    throw Error(tr("{} has over {} vertices or edges", spelling, max_family_size));
  }
  budget.expect_memory(edges * sizeof(Edge), translatable("the graph"));
  Undirected graph{.spelling = std::move(spelling), .vertex_count = vertices.clamped()};
  graph.columns = graph.vertex_count;
  graph.edges.reserve(edges.clamped());
  return graph;
}

void connect(Undirected& graph, std::size_t from, std::size_t to) {
  constexpr std::size_t batch = 4096;
  if (graph.edges.size() % batch == 0) Budget::current().tick(10 * batch);
  graph.edges.push_back({.from = static_cast<Vertex>(from), .to = static_cast<Vertex>(to)});
}

Undirected grid_of(std::string spelling, const Dimensions& size, Budget& budget) {
  const Integer cells = size.rows * size.columns;
  Undirected graph =
      blank_graph(std::move(spelling), cells, (2 * cells) - size.rows - size.columns, budget);
  graph.layout = Layout::board;
  graph.columns = size.columns.clamped();
  graph.grid = true;
  for (std::size_t v = 0; v < graph.vertex_count; ++v) {
    if ((v + 1) % graph.columns != 0) connect(graph, v, v + 1);
    if (v + graph.columns < graph.vertex_count) connect(graph, v, v + graph.columns);
  }
  return graph;
}

Undirected grid_graph(std::string_view text, Budget& budget) {
  const std::optional<Dimensions> size = parse_dimensions(text);
  if (!size) throw Error(tr("a grid is written as grid:3x8, not with {}", quote(text)));
  return grid_of(concat("grid:", size->rows, 'x', size->columns), *size, budget);
}

Undirected path_graph(std::string_view text, Budget& budget) {
  const Integer count = Integer::parse(text);
  return grid_of(concat("path:", count), {.rows = 1, .columns = count}, budget);
}

Undirected cycle_graph(std::string_view text, Budget& budget) {
  const Integer count = Integer::parse(text);
  if (count < 3) throw Error(tr("a cycle has at least 3 vertices, not {}", count));
  Undirected graph = blank_graph(concat("cycle:", count), count, count, budget);
  for (std::size_t v = 0; v < graph.columns; ++v) connect(graph, v, (v + 1) % graph.columns);
  return graph;
}

// The hub comes last, after the rim.
Undirected wheel_graph(std::string_view text, Budget& budget) {
  const Integer count = Integer::parse(text);
  if (count < 4) throw Error(tr("a wheel has at least 4 vertices, with its hub, not {}", count));
  Undirected graph = blank_graph(concat("wheel:", count), count, 2 * count, budget);
  const std::size_t rim = graph.columns = graph.vertex_count - 1;
  for (std::size_t v = 0; v < rim; ++v) {
    connect(graph, v, (v + 1) % rim);
    connect(graph, v, rim);
  }
  return graph;
}

Undirected complete_graph(std::string_view text, Budget& budget) {
  const Integer count = Integer::parse(text);
  Undirected graph =
      blank_graph(concat("complete:", count), count, count * (count - 1) / 2, budget);
  for (std::size_t from = 0; from < graph.columns; ++from) {
    for (std::size_t to = from + 1; to < graph.columns; ++to) connect(graph, from, to);
  }
  return graph;
}

Undirected queens_graph(std::string_view text, Budget& budget) {
  const Integer side = Integer::parse(text);
  Undirected graph = blank_graph(concat("queens:", side), side * side,
                                 side * (side - 1) * ((5 * side) - 1) / 3, budget);
  graph.layout = Layout::board;
  const std::size_t n = graph.columns = side.clamped();
  for (std::size_t v = 0; v < graph.vertex_count; ++v) {
    for (std::size_t k = 1; k < n; ++k) {
      const bool fits_right = (v % n) + k < n;
      if (fits_right) connect(graph, v, v + k);
      if ((v / n) + k >= n) continue;
      connect(graph, v, v + (k * n));
      if (fits_right) connect(graph, v, v + (k * n) + k);
      if (k <= v % n) connect(graph, v, v + (k * n) - k);
    }
  }
  return graph;
}

// The outer ring comes first. Vertex n + i of the inner ring is joined to i, and to n + i + k.
Undirected petersen_graph(std::string_view text, Budget& budget) {
  const std::vector<std::string_view> numbers = split(text, ',');
  if (numbers.size() != 2)
    throw Error(tr("a Petersen graph is written as petersen:5,2, not with {}", quote(text)));
  const Integer count = Integer::parse(numbers[0]);
  const Integer skip = Integer::parse(numbers[1]);
  if (count < 3 || skip == 0 || skip >= count)
    throw Error(tr("petersen:N,K needs N >= 3 and 0 < K < N, not {}", quote(text)));
  Undirected graph =
      blank_graph(concat("petersen:", count, ',', skip), 2 * count, 3 * count, budget);
  const std::size_t n = graph.columns = count.clamped();
  const std::size_t k = skip.clamped();
  for (std::size_t v = 0; v < n; ++v) {
    connect(graph, v, (v + 1) % n);
    connect(graph, v, n + v);
    if (2 * k != n || v < k) connect(graph, n + v, n + ((v + k) % n));
  }
  return graph;
}

Undirected from_edge_list(std::string spelling, EdgeList list) {
  const std::size_t count = list.names.size();
  return {.spelling = std::move(spelling),
          .vertex_count = count,
          .edges = std::move(list.edges),
          .names = std::move(list.names),
          .columns = count,
          .arrows = list.arrows};
}

// Each item is a vertex, or a walk such as a-b-c.
Undirected listed_graph(std::string_view text, Budget& /*budget*/) {
  EdgeList list;
  std::vector<std::string> items;
  std::string dashed(text);
  for (const std::string_view arrow : {"<->", "-->", "->", "--", "→", "—"}) {
    for (std::size_t at = 0; (at = dashed.find(arrow, at)) != std::string::npos;) {
      dashed.replace(at, arrow.size(), "-");
      list.arrows =
          list.arrows || (!arrow.starts_with('<') && (arrow.ends_with('>') || arrow == "→"));
    }
  }
  for (const std::string_view item : split(dashed, ',')) {
    std::vector<std::string> walk;
    Vertex last = 0;
    for (const std::string_view name : split(item, '-')) {
      if (name.empty()) {
        throw Error(
            tr("a vertex is missing in {}; edges are written as edges:a-b,b-c", quote(text)));
      }
      const Vertex vertex = list.names.add(unescape_name(name));
      if (!walk.empty()) list.edges.push_back({.from = last, .to = vertex});
      last = vertex;
      walk.push_back(join(split(escape_name(list.names[vertex]), '-'), "%2D"));
    }
    items.push_back(join(walk, "-"));
  }
  return from_edge_list("edges:" + join(items, ","), std::move(list));
}

Undirected from_code(CodedGraph coded, std::string spelling = "") {
  return {.spelling = spelling.empty() ? "graph6:" + escape_name(coded.text) : std::move(spelling),
          .vertex_count = coded.vertex_count,
          .edges = std::move(coded.edges),
          .columns = std::max<std::size_t>(coded.vertex_count, 1),
          .arrows = coded.directed};
}

Undirected coded_graph(std::string_view text, Budget& budget) {
  return from_code(read_graph6(unescape_name(text), budget));
}

struct Family {
  std::string_view name;
  std::string_view example;
  Undirected (*make)(std::string_view text, Budget& budget);
};

constexpr std::array<Family, 9> families{{{"grid", "3x8", grid_graph},
                                          {"queens", "8", queens_graph},
                                          {"petersen", "12,2", petersen_graph},
                                          {"path", "9", path_graph},
                                          {"cycle", "9", cycle_graph},
                                          {"complete", "9", complete_graph},
                                          {"wheel", "9", wheel_graph},
                                          {"edges", "a-b,b-c", listed_graph},
                                          {"graph6", "DQc", coded_graph}}};

}  // namespace

std::string Undirected::name(Vertex vertex) const {
  return names ? std::string((*names)[vertex]) : std::to_string(vertex);
}

std::optional<Vertex> Undirected::find(std::string_view name) const {
  if (names) return names->find(name);
  const std::string digits = fold_width(name);
  if (digits.empty() || digits.size() > 10 || !all_digits(digits)) return std::nullopt;
  const std::uint64_t number = Integer::parse(digits).clamped();
  return number < vertex_count ? std::optional(static_cast<Vertex>(number)) : std::nullopt;
}

Undirected named_graph(std::string_view text, Budget& budget) {
  const std::string folded = fold_width(text);
  const std::size_t colon = folded.find(':');
  const std::string name = lower_case(folded.substr(0, colon));
  std::vector<std::string_view> names;
  std::vector<std::string> examples;
  for (const Family& family : families) {
    if (family.name == name && colon == std::string::npos)
      throw Error(tr("{} needs more, as in {}:{}", quote(text), family.name, family.example));
    if (family.name == name) return family.make(std::string_view(folded).substr(colon + 1), budget);
    names.push_back(family.name);
    examples.push_back(concat(family.name, ':', family.example));
  }
  if (is_graph6(text) || text.starts_with(':') || text.starts_with('&'))
    return from_code(read_graph6(text, budget));
  throw Error(tr("{} is not a graph{}; write one as {}, or file:FILE", quote(text),
                 suggestion(name, names), join(examples, ", ")));
}

Undirected read_undirected(Input input, const std::string& path, Budget& budget) {
  auto graph = read_graph_file(std::move(input), path, budget, {.undirected = true});
  std::string spelling = "file:" + escape_path(path);
  if (auto* const list = std::get_if<EdgeList>(&graph))
    return from_edge_list(std::move(spelling), std::move(*list));
  CodedGraph& coded = std::get<CodedGraph>(graph);
  // Standard input cannot be read again, so a short code stands for itself.
  return path == "-" && coded.text.size() <= 1000
             ? from_code(std::move(coded))
             : from_code(std::move(coded), std::move(spelling));
}

}  // namespace grundy
