// A title or a header can look just like an edge. Such a line is set aside, and judged at the end
// by whether its words turned up as vertices.
#include "graphs/edge_list.hpp"

#include <algorithm>

#include "core/line_reader.hpp"
#include "core/text.hpp"
#include "graphs/edge_headers.hpp"
#include "graphs/fields.hpp"
#include "graphs/lookalikes.hpp"
#include "graphs/plain_edges.hpp"

namespace grundy {
namespace {

constexpr std::size_t sample_lines = 50;

// Takes the brackets off a pair that Python printed, such as (0, 1).
void unwrap(std::string_view& from, std::string_view& to) {
  if (from.size() < 2 || to.size() < 2 || !is_torn(from)) return;
  if (to.back() != ")]}"[std::string_view("([{").find(from[0])]) return;
  from = trim(from.substr(1));
  to = trim(to.substr(0, to.size() - 1));
  for (std::string_view* const name : {&from, &to}) {
    if (name->size() > 2 && name->front() == name->back() && name->front() == '\'')
      *name = name->substr(1, name->size() - 2);
  }
}

class EdgeReader {
 public:
  EdgeReader(Input input, const std::string& name, Budget& budget, const EdgeListOptions& options)
      : lines_(std::move(input), name, budget, /*cut_lines=*/false),
        options_(options),
        budget_(budget),
        memory_(budget, "the graph") {}

  EdgeList read() {
    read_opening();
    PlainEdges plain(delimiter_, header_.value_or(EdgeColumns{}));
    while (lines_.next()) {
      // The first edge is left to the careful path, which notes where it is.
      const bool taken =
          options_.fast_path && !edges_.empty() && plain.take(lines_.text(), lines_.line());
      if (!taken || plain.full()) add_plain(plain);
      if (!taken) read_line(lines_.text(), lines_.line());
    }
    add_plain(plain);
    if (edges_.empty()) check_no_edges();
    for (const Aside& aside : asides_) judge(aside);
    if (names_.size() == 0) throw Error(message(lines_.name(), " holds no edges"));
    check_counts();
    if (options_.lone_vertices_count) check_first_vertex();
    check_dashes();
    check_stems();
    if (const auto alike = find_lookalikes(names_, budget_)) {
      budget_.note(message(lines_.name(), ": ", quote(names_[alike->first]), " and ",
                           quote(names_[alike->second]),
                           " look alike, but are different vertices"));
    }
    return {.names = std::move(names_), .edges = std::move(edges_)};
  }

 private:
  struct Aside {
    std::string text;
    std::size_t line;
    std::vector<std::string> words;
    bool could_be_edge;
  };

  Fields split(std::string_view text, std::size_t line) {
    line_ = line;
    try {
      return splitter_.split(text);
    } catch (const Error& error) {
      lines_.refuse_line(line, error.what());
    }
  }

  void read_opening() {
    std::vector<std::string> sample;
    std::vector<std::size_t> numbers;
    while (sample.size() < sample_lines && lines_.next()) {
      const std::string_view text = trim(lines_.text());
      if (text.empty() || is_preamble(text)) continue;
      sample.emplace_back(lines_.text());
      numbers.push_back(lines_.line());
    }
    delimiter_ = choose_delimiter(sample);
    splitter_ = FieldSplitter(delimiter_);

    std::vector<Aside> lone_words;  // Vertices, unless a header follows and makes them titles.
    std::size_t next = 0;
    for (; next < sample.size() && !header_; ++next) {
      const Fields fields = split(sample[next], numbers[next]);
      if (!splitter_.arrows()) header_ = as_header(fields);
      const auto below = std::span(sample).subspan(next + 1);
      if (!header_ && !splitter_.arrows() && heads_numbers(fields, below)) header_.emplace();
      const bool title = fields.size() == 1 || (fields.size() > 2 && delimiter_ == ' ');
      const bool edge = splitter_.arrows() || (!header_ && !title && !fields.empty());
      if (edge || (title && !header_ && std::ranges::all_of(fields, all_digits))) break;
      if (fields.empty()) continue;
      const bool lone = fields.size() == 1 && fields[0].find(' ') == std::string_view::npos;
      (lone ? lone_words : asides_)
          .push_back({.text = sample[next],
                      .line = numbers[next],
                      .words = {fields.begin(), fields.end()},
                      .could_be_edge = header_ && fields.size() == 2});
    }
    if (header_) {
      asides_.insert(asides_.begin(), lone_words.begin(), lone_words.end());
      if (next < sample.size() && only_dashes(split(sample[next], numbers[next]))) {
        budget_.note(message(lines_.name(), ": skipped the header ", quote(trim(sample[next++]))));
      }
    } else {
      for (const Aside& word : lone_words) add_lone_vertex(split(word.text, word.line)[0]);
    }
    for (; next < sample.size(); ++next) read_line(sample[next], numbers[next]);
  }

  void read_line(std::string_view text, std::size_t line) {
    const Fields fields = is_fence(text) ? Fields() : split(text, line);
    if (fields.empty()) return;
    const auto refuse = [&](std::string_view why) {
      lines_.refuse_line(line, message(quote(text), ' ', why));
    };
    if (splitter_.arrows()) {
      for (const std::string_view field : fields) {
        if (field.empty()) refuse("lacks a vertex beside an arrow");
        if (!splitter_.quoted() && field.ends_with('<'))
          refuse("is ambiguous; write an edge that goes both ways as two, 'a -> b -> a'");
        if (!splitter_.quoted() && field.find_first_of(",;[{") != std::string_view::npos) {
          refuse("is ambiguous; write one edge a line, and put such names in quotes");
        }
      }
      for (std::size_t i = 1; i < fields.size(); ++i) add_edge(fields[i - 1], fields[i], line);
      return;
    }
    const EdgeColumns columns = header_.value_or(EdgeColumns{});
    if (fields.size() > columns.width) {
      refuse(message("has ", fields.size(),
                     " fields, which is ambiguous; write one edge a line, or ",
                     "name the columns in a header such as 'from,to,weight'"));
    }
    const auto field = [&](std::size_t i) { return i < fields.size() ? fields[i] : ""; };
    std::string_view from = field(columns.from);
    std::string_view to = field(columns.to);
    if (delimiter_ == ',' && !splitter_.quoted()) unwrap(from, to);
    if (!from.empty() && !to.empty()) {
      if (delimiter_ == ' ' && !splitter_.quoted() &&
          (from.ends_with(',') || from.ends_with(':'))) {
        refuse("is not separated as the other lines are");
      }
      return add_edge(from, to, line);
    }
    if (fields.size() > 1 && from.empty()) refuse("lacks the vertex that the edge starts from");
    const std::string_view lone = fields.size() == 1 ? fields[0] : from;
    if (fields.size() == 1 && !splitter_.quoted() && !trim(text).ends_with(delimiter_) &&
        lone.find_first_of(" \t,;|") != std::string_view::npos) {
      refuse("is not separated as the other lines are; put it in quotes if it is one vertex");
    }
    add_lone_vertex(lone);
  }

  Vertex add_vertex(const VertexNames::Probe& probe, std::size_t line, bool quoted) {
    const std::size_t before = names_.size();
    const Vertex vertex = names_.add(probe);
    if (vertex < before) return vertex;
    memory_.add(VertexNames::bytes_for(probe.name));
    if (quoted) return vertex;
    if (is_torn(probe.name)) {
      lines_.refuse_line(line, message(quote(probe.name),
                                       " opens a bracket; write one edge a line, "
                                       "and put such a name in quotes"));
    }
    if (stem_of(probe.name) != probe.name || probe.name.find(' ') != std::string_view::npos)
      doubtful_.emplace_back(vertex, line);
    return vertex;
  }

  Vertex add_vertex(std::string_view name) {
    return add_vertex(VertexNames::Probe(name), line_, splitter_.quoted());
  }

  // Where edges have no direction, `a-b` is one, as it is in a position.
  void add_lone_vertex(std::string_view name) {
    const std::vector<std::string_view> walk = grundy::split(name, '-');
    if (options_.lone_vertices_count && !splitter_.quoted() && walk.size() > 1 &&
        std::ranges::none_of(walk, &std::string_view::empty)) {
      for (std::size_t i = 1; i < walk.size(); ++i) add_edge(walk[i - 1], walk[i], line_);
      dashed_line_ = line_;
      return;
    }
    if (edges_.empty() && lone_before_edges_++ == 0) first_lone_line_ = line_;
    add_vertex(name);
  }

  void add_plain(PlainEdges& plain) {
    for (const PlainEdges::Line& line : plain.lines()) {
      names_.prefetch(line.from);
      names_.prefetch(line.to);
    }
    for (const PlainEdges::Line& line : plain.lines()) {
      const Vertex from = add_vertex(line.from, line.number, /*quoted=*/false);
      const Vertex to = add_vertex(line.to, line.number, /*quoted=*/false);
      memory_.push(edges_, Edge{.from = from, .to = to});
    }
    plain.clear();
  }

  void add_edge(std::string_view from, std::string_view to, std::size_t line) {
    if (edges_.empty() && !header_ && !splitter_.arrows()) first_edge_line_ = line;
    const Vertex source = add_vertex(from);
    memory_.push(edges_, Edge{.from = source, .to = add_vertex(to)});
  }

  void judge(const Aside& aside) {
    const auto is_vertex = [&](const std::string& word) { return names_.find(word).has_value(); };
    const auto used = static_cast<std::size_t>(std::ranges::count_if(aside.words, is_vertex));
    const bool titled = header_ && !aside.could_be_edge;
    const bool weighted =
        aside.words.size() == 3 && is_vertex(aside.words[1]) && all_digits(aside.words[2]);
    if (used == 0 || titled ||
        (!aside.could_be_edge && !is_vertex(aside.words[0]) && used < 2 && !weighted)) {
      budget_.note(message(lines_.name(), ": skipped the header ", quote(trim(aside.text))));
    } else if (aside.could_be_edge && header_ && header_->from == 0) {
      add_edge(aside.words[0], aside.words[1], aside.line);
      budget_.note(message(lines_.name(), ": read ", quote(trim(aside.text)),
                           " as an edge, since it names a vertex"));
    } else {
      lines_.refuse_line(aside.line,
                         message(quote(aside.text), " is ambiguous: it names vertices, but is not ",
                                 "one edge; write one edge a line, and start a title with #"));
    }
  }

  // Such a file most likely writes its edges in some other way.
  void check_no_edges() const {
    constexpr std::string_view how = "; write one edge a line, as 'a b' or 'a -> b'";
    if (!asides_.empty() && !header_ && (names_.size() == 0 || options_.lone_vertices_count)) {
      lines_.refuse_line(asides_[0].line,
                         message(quote(trim(asides_[0].text)), " is no edge", how,
                                 ", or name the columns in a header such as 'from,to,weight'"));
    }
    if (names_.size() == 0) return;
    if (options_.lone_vertices_count || names_[0].find_first_of("-:>", 1) != std::string_view::npos)
      lines_.refuse_line(first_lone_line_,
                         message(quote(names_[0]), " is no edge, nor is any line", how));
  }

  // One line above the edges may be a title, or a count such as a tree's in a contest.
  void check_first_vertex() const {
    if (lone_before_edges_ != 1 || header_) return;
    const auto touches = [](const Edge& edge) { return edge.from == 0 || edge.to == 0; };
    if (!all_digits(names_[0]) && std::ranges::any_of(edges_, touches)) return;
    lines_.refuse_line(first_lone_line_,
                       message(quote(names_[0]),
                               " is ambiguous: it may be a vertex, or a count or a "
                               "title; start the line with #, or move it below the edges"));
  }

  // A contest's input opens with "n m". Read as an edge, that would change the answer if the
  // vertices count from 1. If they count from 0, vertex n is new and nothing can reach it.
  void check_counts() const {
    if (first_edge_line_ == 0) return;
    const Edge first = edges_[0];
    const std::string_view n = names_[first.from];
    if (!all_digits(n) || n.size() > 10 || names_[first.to] != std::to_string(edges_.size() - 1)) {
      return;
    }
    const Integer count = Integer::parse(n);
    for (const Edge& edge : std::span(edges_).subspan(1)) {
      for (const std::string_view name : {names_[edge.from], names_[edge.to]}) {
        if (!all_digits(name) || name.size() > 10 || name == "0" || Integer::parse(name) > count)
          return;
      }
    }
    if (edges_.size() == 1) return;
    lines_.refuse_line(
        first_edge_line_,
        message("'", n, ' ', names_[first.to], "' is ambiguous: it may be an edge, or ",
                "the counts of vertices and edges; start the line with #, or put ",
                "the header 'from to' above it"));
  }

  void check_dashes() const {
    for (Vertex vertex = 0; dashed_line_ != 0 && vertex < names_.size(); ++vertex) {
      if (names_[vertex].find('-') == std::string_view::npos) continue;
      lines_.refuse_line(
          dashed_line_,
          message("the dash is ambiguous: it may join two vertices, or be in a name, as in ",
                  quote(names_[vertex]), "; write an edge as 'a b', and a lone vertex in quotes"));
    }
  }

  void check_stems() const {
    for (const auto& [vertex, line] : doubtful_) {
      const std::string stem = stem_of(names_[vertex]);
      const std::vector<std::string_view> words = tokens_of(names_[vertex], " ");
      const auto is_vertex = [&](std::string_view word) { return names_.find(word).has_value(); };
      if (stem == names_[vertex] && std::ranges::all_of(words, is_vertex)) {
        lines_.refuse_line(line, message(quote(stem),
                                         " is ambiguous: it may be one vertex or several; "
                                         "write one edge a line, or put the name in quotes"));
      }
      if (stem == names_[vertex] || !is_vertex(stem)) continue;
      lines_.refuse_line(
          line, message(quote(names_[vertex]), " is ambiguous: it may be the vertex ", quote(stem),
                        " or another; write the name alone, or put it in quotes"));
    }
  }

  LineReader lines_;
  EdgeListOptions options_;
  Budget& budget_;
  Reservation memory_;
  char delimiter_ = ' ';
  FieldSplitter splitter_{' '};
  std::optional<EdgeColumns> header_;
  std::vector<Aside> asides_;
  std::size_t first_edge_line_ = 0;
  std::size_t first_lone_line_ = 0;
  std::size_t lone_before_edges_ = 0;
  std::size_t dashed_line_ = 0;  // The last that had an edge written as a-b.
  std::size_t line_ = 0;
  std::vector<std::pair<Vertex, std::size_t>> doubtful_;  // With the line that first named each.
  VertexNames names_;
  std::vector<Edge> edges_;
};

}  // namespace

EdgeList read_edge_list(Input input, const std::string& name, Budget& budget,
                        const EdgeListOptions& options) {
  return EdgeReader(std::move(input), name, budget, options).read();
}

}  // namespace grundy
