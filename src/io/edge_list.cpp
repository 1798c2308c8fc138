// Once the layout is known, each row is an edge, a path or a lone vertex. What looks like data may
// still be something else, such as a header whose words are new to us. Only the whole file can
// tell, so those checks come at the end, and each refuses with both readings.
#include "io/edge_list.hpp"

#include <algorithm>
#include <map>

#include "base/text.hpp"
#include "io/counts.hpp"
#include "io/lookalikes.hpp"
#include "io/plain_edges.hpp"

namespace grundy {
namespace {

// Takes the brackets off a pair that Python printed, such as (0, 1) or ('a', 'b').
void unwrap(std::string& from, std::string& to) {
  if (!is_torn(from) || to.size() < 2) return;
  if (to.back() != ")]}"[std::string_view("([{").find(from[0])]) return;
  from = trim(from.substr(1));
  to = trim(to.substr(0, to.size() - 1));
  for (std::string* const name : {&from, &to}) {
    if (name->size() > 2 && name->front() == '\'' && name->back() == '\'')
      *name = name->substr(1, name->size() - 2);
  }
}

class EdgeReader {
 public:
  EdgeReader(LineReader& lines, Budget& budget, const EdgeListOptions& options)
      : lines_(lines), budget_(budget), options_(options) {}

  EdgeList read() {
    if (header_ == Header::counts) {
      read_counted();
    } else {
      read_rows(SIZE_MAX);
    }
    for (const Row& row : loose_) read_loose(row);
    check_names();
    if (header_ == Header::automatic) check_first_rows();
    if (header_ == Header::automatic && !list_.doubt) check_end_mark();
    if (list_.names.size() == 0) throw Error(tr("{} holds no edges", lines_.name()));
    if (list_.doubt && options_.undirected) throw Error(*list_.doubt);
    for (const Row& row : layout_.skipped)
      budget_.note(tr("{}: skipped the header {}", lines_.name(), quote(row.text)));
    if (const auto alike = find_lookalikes(list_.names, budget_)) {
      budget_.note(tr("{}: {} and {} look alike, but are different vertices", lines_.name(),
                      quote(list_.names[alike->first]), quote(list_.names[alike->second])));
    }
    return std::move(list_);
  }

 private:
  // The row is the subject of the sentence, and `why` is the rest of it.
  [[nodiscard]] Error error(const Row& row, const Message& why) const {
    return lines_.error_at(row.line, concat(quote(row.text), why, encoding_advice(row.text)));
  }
  [[nodiscard]] Error may_be_header(const Row& row) const {
    return error(row, tr(" is ambiguous: it may be an edge, or a header or a title; say which with "
                         "--header no or --header yes"));
  }
  [[nodiscard]] bool is_vertex(std::string_view name) const {
    return list_.names.find(name).has_value();
  }

  bool next_row() {
    while (lines_.next()) {
      if (!layout_.is_remark(lines_.text())) return true;
    }
    return false;
  }

  void read_counted() {
    if (!next_row()) return;
    const Row counts = layout_.row(lines_);
    const auto n = as_count(counts[0]);
    const auto m = as_count(counts[1]);
    if (!n || !m) throw error(counts, tr(" is not the counts of vertices and edges"));
    layout_.width = 3;  // A weight may follow.
    read_rows(*m);
    if (list_.edges.size() != *m || rows_ != *m)
      throw error(counts, tr(" gives {} edges, but there are {}", *m, list_.edges.size()));
    if (next_row()) {
      budget_.note(
          tr("{}: skipped what follows the edges, from line {}", lines_.name(), lines_.line()));
    }
    try {
      number_vertices(list_, *n, budget_);
    } catch (const Error& why) {
      throw lines_.error_at(counts.line, why.text());
    }
    doubtful_.clear();
  }

  void read_rows(std::size_t most) {
    PlainEdges plain(layout_);
    const auto add_plain = [&] {
      for (const PlainEdges::Line& line : plain.prefetched(list_.names)) {
        const Vertex from = add_vertex(line.from, line.number, /*quoted=*/false);
        memory_.push(list_.edges,
                     Edge{.from = from, .to = add_vertex(line.to, line.number, false)});
      }
    };
    while (rows_ < most && lines_.next()) {
      // The first edge is left to the careful path, which notes where it is.
      if (options_.fast_path && !list_.edges.empty() && plain.take(lines_.text(), lines_.line())) {
        ++rows_;
        if (plain.full()) add_plain();
        continue;
      }
      add_plain();
      if (layout_.is_remark(lines_.text())) continue;
      const bool path = layout_.is_path(lines_.text());
      Row row = path ? read_row(lines_, arrows) : layout_.row(lines_);
      if (row.size() == 0) continue;
      ++rows_;
      if (list_.edges.empty() && opening_.size() < 10) opening_.push_back(row);
      path ? add_path(row, "->") : add_row(row);
      if (path && list_.edges.size() < row.size()) opens_with_path_ = true;
      list_.arrows = list_.arrows || path;
    }
    list_.arrows = list_.arrows || plain.met_arrow();
    add_plain();
  }

  void add_row(Row& row) {
    if (row.size() == 3 && !layout_.named && row[1].starts_with('-'))
      throw error(row, tr(" is no edge; write one edge a line, as 'a b' or 'a -> b'"));
    if (row.size() > layout_.width) {
      throw error(row, tr(" has {} fields, which is ambiguous: it may be an edge with a weight, or "
                          "a row of an adjacency list or matrix; write one edge a line, or name "
                          "the columns in a header such as 'from,to,weight'",
                          row.size()));
    }
    const std::size_t last = std::max(layout_.from, layout_.to);
    // Where the comment may have cut a cell short, or a cell may end in a comment.
    const std::string_view end = row.size() == last + 1 && !row.cells[last].quoted ? row[last] : "";
    const bool cut =
        row.size() <= last &&
        (layout_.separator == blanks ? row.comment.size() > 1 && !is_space(row.comment[1])
                                     : row.comment.find(layout_.separator) != std::string::npos);
    if (cut || end.starts_with('#') || end.find(" #") != std::string_view::npos) {
      throw error(
          row, tr(" is ambiguous: the # may start a vertex or a comment; put the name in quotes, "
                  "or a space after the #"));
    }
    if (row.size() == 1) return add_lone(row);
    row.cells.resize(layout_.width);
    Cell& from = row.cells[layout_.from];
    Cell& to = row.cells[layout_.to];
    if (layout_.separator == ',' && !from.quoted && !to.quoted) unwrap(from.text, to.text);
    if (from.text.empty()) throw error(row, tr(" lacks the vertex that the edge starts from"));
    if (layout_.separator == blanks && !from.quoted &&
        (from.text.ends_with(',') || from.text.ends_with(':')))
      throw error(row, tr(" is not separated as the other lines are"));
    // In GBK or Big5, the second byte of a character may be that of a bar.
    if (layout_.separator == '|' && !is_text(from.text + to.text))
      throw error(row, tr(" may be split at a bar that is part of a character"));
    const Vertex source = add_vertex(from, row);
    if (!to.text.empty())
      memory_.push(list_.edges, Edge{.from = source, .to = add_vertex(to, row)});
  }

  // `mark` joins the names, in a line that lacks the file's separator.
  void add_path(const Row& row, std::string_view mark) {
    marked_.try_emplace(mark, row);
    for (std::size_t i = 0; i < row.size(); ++i) {
      if (row[i].empty()) throw error(row, tr(" lacks a vertex beside an arrow"));
      if (!row.cells[i].quoted && row[i].ends_with('<'))
        throw error(row,
                    tr(" is ambiguous; write an edge that goes both ways as two, 'a -> b -> a'"));
      if (!row.cells[i].quoted && row[i].find_first_of(",;|[{#") != std::string_view::npos)
        throw error(row, tr(" is ambiguous; write one edge a line, and put such names in quotes"));
      if (i == 0) continue;
      const Vertex source = add_vertex(row.cells[i - 1], row);
      memory_.push(list_.edges, Edge{.from = source, .to = add_vertex(row.cells[i], row)});
    }
  }

  void add_lone(const Row& row) {
    // Bytes that are not text may be a full-width comma or an arrow.
    if (!is_text(row[0])) throw error(row, tr(" may be one vertex or an edge"));
    const std::string name = fold_width(row[0]);
    Row walk{.text = row.text, .line = row.line};
    for (const std::string_view each : split(name, '-'))
      walk.cells.push_back({.text = std::string(trim(each))});
    const bool closed = row.cells[0].quoted || row.text.ends_with(layout_.separator);
    if (!closed && options_.undirected && walk.size() > 1 &&
        std::ranges::none_of(walk.cells, &std::string::empty, &Cell::text)) {
      add_path(walk, "-");
    } else if (!closed && name.find_first_of(" ,;|") != std::string::npos) {
      memory_.add(sizeof(Row) + (4 * row[0].size()));
      loose_.push_back(row);
    } else {
      add_vertex(row.cells[0], row);
    }
  }

  // A line that lacks the separator, but holds another. In a file of tabs, a space may be a slip.
  void read_loose(const Row& row) {
    const std::vector<std::string_view> words = tokens_of(row[0], " ");
    const auto known = std::ranges::count_if(words, [&](auto word) { return is_vertex(word); });
    const bool alike = std::ranges::none_of(row[0], is_digit) || of_a_kind(words[0], words.back());
    const bool edge = words.size() == 2 && (known == 2 || (known == 1 && alike));
    if (edge == is_vertex(row[0]) || (edge && layout_.separator != '\t'))
      throw error(
          row,
          tr(" is not separated as the other lines are; put it in quotes if it is one vertex"));
    if (!edge) return;
    add_path({.cells = {{.text = std::string(words[0])}, {.text = std::string(words[1])}},
              .text = row.text,
              .line = row.line},
             " ");
  }

  Vertex add_vertex(const Cell& cell, const Row& row) {
    return add_vertex(VertexNames::Probe(cell.text), row.line, cell.quoted);
  }

  Vertex add_vertex(const VertexNames::Probe& probe, std::size_t line, bool quoted) {
    const std::size_t before = list_.names.size();
    const Vertex vertex = list_.names.add(probe);
    if (vertex < before) return vertex;
    memory_.add(VertexNames::bytes_for(probe.name));
    if (!quoted &&
        !std::ranges::all_of(probe.name, [](char c) { return is_digit(c) || is_letter(c); }))
      memory_.push(doubtful_, std::pair(vertex, line));
    return vertex;
  }

  void check_names() const {
    for (const auto& [vertex, line] : doubtful_) {
      const std::string_view name = list_.names[vertex];
      budget_.charge(100 * name.size());
      if (const Message why = why_doubtful(name, list_.names); !why.empty())
        throw lines_.error_at(line, concat(quote(name), why, encoding_advice(name)));
      for (const auto& [mark, row] : marked_) {
        if (name.find(mark) == std::string_view::npos) continue;
        throw error(row, tr(" is ambiguous: '{}' may join two vertices, or be in a name, as in {}; "
                            "write an edge as the other lines do, and a lone vertex in quotes",
                            mark, quote(name)));
      }
    }
  }

  // Whether a row that was skipped, or the first that was not, could be the other kind.
  void check_first_rows() {
    for (const Row& row : layout_.skipped) check_skipped(row);
    if (opening_.empty() || layout_.header_line > 0) return;
    const Row& first = opening_[0];
    if (list_.edges.empty() &&
        (options_.undirected || first[0].find_first_of("-:>", 1) != std::string_view::npos))
      throw error(first,
                  tr(" is no edge, nor is any line; write one edge a line, as 'a b' or 'a -> b'"));
    if (list_.edges.empty()) return;

    const Edge edge = list_.edges[0];
    // One or two lone rows above the edges may be titles, or a count such as a tree's.
    const std::size_t lone = opening_.size() - 1;
    if ((lone == 1 && all_digits(first[0])) || (lone > 0 && lone < 3 && edges_at(0) == 0)) {
      list_.doubt =
          error(first, tr(" is ambiguous: it may be a vertex, or a count or a title; say which "
                          "with --header no or --header yes"));
    }
    const Row& row = opening_.back();
    if (!opens_with_path_ && may_be_counts(list_, rows_ - opening_.size())) {
      list_.doubt =
          error(row, tr(" is ambiguous: it may be an edge, or the counts of vertices and edges; "
                        "say which with --header no or --header counts"));
      // Where vertices count from 0, vertex n is new, and no token can reach it.
      const bool from_0 =
          list_.edges.size() == 1 || (is_vertex("0") && as_count(row[1]) == list_.edges.size() - 1);
      if (edges_at(edge.from) > 1 || !from_0) throw Error(*list_.doubt);
    }
    if (row.size() == 2 && !is_text(row[0]) && !is_text(row[1])) throw may_be_header(row);
    if (list_.doubt || list_.edges.size() == 1 || edges_at(edge.from) > 1 || edges_at(edge.to) > 1)
      return;
    if (opens_with_path_ ? names_columns(row[0], row[1]) : !fits_in(edge))
      list_.doubt = may_be_header(row);
  }

  // A contest's input often ends with `0 0` or `-1 -1`, which looks like a loop at a new vertex.
  void check_end_mark() {
    if (list_.edges.size() < 2) return;
    const Edge last = list_.edges.back();
    const std::string_view name = list_.names[last.to];
    if (last.from != last.to || (name != "0" && name != "-1") || edges_at(last.to) > 1) return;
    list_.doubt =
        Error(tr("{}: the last edge, '{} {}', is ambiguous: it may be a loop, or mark the end; "
                 "remove it, or say --header no",
                 lines_.name(), name, name));
  }

  [[nodiscard]] std::ptrdiff_t edges_at(Vertex vertex) const {
    return std::ranges::count_if(
        list_.edges, [&](const Edge& edge) { return edge.from == vertex || edge.to == vertex; });
  }

  // Whether the names of the first edge belong to a series that other vertices carry on.
  [[nodiscard]] bool fits_in(Edge edge) const {
    constexpr std::size_t most_compared = 1000;
    const std::string_view from = list_.names[edge.from];
    const std::string_view to = list_.names[edge.to];
    for (Vertex vertex = 0; vertex < std::min(list_.names.size(), most_compared); ++vertex) {
      const std::string_view other = list_.names[vertex];
      if (other == from || other == to) continue;
      if (lower_case(concat(from, ' ', to, ' ', other)) == "a b c" ||
          (of_a_kind(other, from) && of_a_kind(other, to)))
        return true;
    }
    return false;
  }

  void check_skipped(const Row& row) {
    // In a sentence, a letter or a number may be a vertex's name by chance.
    const auto names_vertex = [&](const Cell& cell) {
      return is_vertex(cell.text) &&
             (row.size() == 2 || (cell.text.size() > 1 && !all_digits(cell.text)));
    };
    const bool could_be_data = row.size() == 2 ? layout_.width == 2 : layout_.header_line == 0;
    if (!could_be_data || (std::ranges::none_of(row.cells, names_vertex) && list_.names.size() > 0))
      return;
    if (row.size() != 2) {
      throw error(row,
                  tr(" is no edge; write one edge a line, or name the columns in a header such as "
                     "'from,to,weight', and start a title with #"));
    }
    if (list_.names.size() == 0) return;
    list_.doubt = may_be_header(row);
    if (is_vertex(row[0]) || layout_.from > 0 || row.line != layout_.header_line)
      throw Error(*list_.doubt);
    // The user may yet put a token on its first vertex.
    add_path(row, "\n");
  }

  LineReader& lines_;
  Budget& budget_;
  EdgeListOptions options_;
  Header header_ = budget_.settings().header;
  EdgeLayout layout_ = read_layout(lines_, header_);
  Reservation memory_{budget_, translatable("the graph")};
  EdgeList list_;
  std::size_t rows_ = 0;
  std::vector<Row> opening_;  // The first rows, up to the first edge.
  bool opens_with_path_ = false;
  std::vector<Row> loose_;
  std::map<std::string_view, Row> marked_;  // The first path with each mark.
  // Names with odd characters, and the lines that first had them.
  std::vector<std::pair<Vertex, std::size_t>> doubtful_;
};

}  // namespace

EdgeList read_edge_list(LineReader& lines, Budget& budget, const EdgeListOptions& options) {
  return EdgeReader(lines, budget, options).read();
}

}  // namespace grundy
