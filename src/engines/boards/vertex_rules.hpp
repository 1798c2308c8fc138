// Deleting vertices from a graph, for the pruned search. A piece is a connected set of vertices,
// and its canonical form is its least image under the graph's symmetries.
#pragma once

#include <bitset>
#include <memory>
#include <vector>

#include "engines/boards/symmetries.hpp"
#include "engines/boards/vertex_search.hpp"
#include "engines/search/pruned_search.hpp"

namespace grundy {

template <std::size_t Words>
class VertexRules : public TabledRules<Bits<Words>> {
 public:
  using Cells = Bits<Words>;
  using State = BoardPiece<Cells>;
  static constexpr std::uint64_t work_per_option = 100;

  /// For a poset, the edges lead from each element to all those above it.
  VertexRules(const Digraph& graph, Deletion deletion, Convention convention, Budget& budget)
      : TabledRules<Cells>(name_of(graph, deletion), convention, budget),
        graph_(std::make_shared<Graph>(graph, deletion, budget)) {}

  [[nodiscard]] std::optional<VertexRules> helper() const { return *this; }
  [[nodiscard]] Cells cell_of(Vertex vertex) const {
    return Cells::only(graph_->symmetries.bit_of(vertex));
  }

  void expand(const State& piece, Expansion<VertexRules>& out) const {
    const Graph& graph = *graph_;
    const auto play = [&](const Move& move, std::size_t number) {
      return out.option(list_pieces(piece.cells - move.takes, move.border, out),
                        static_cast<MoveId>(number % move_id_count));
    };
    if (graph.deletion != Deletion::edge_ends)
      return for_each_cell(piece.cells, out.likely_moves(),
                           [&](unsigned vertex) { return play(graph.moves[vertex], vertex); });
    const auto fits = [&](std::size_t edge) {
      return !(graph.moves[edge].takes - piece.cells).any();
    };
    std::bitset<move_id_count> tried;
    for (const MoveId edge : out.likely_moves()) {
      if (tried[edge] || !fits(edge)) continue;
      tried[edge] = true;
      if (!play(graph.moves[edge], edge)) return;
    }
    for (std::size_t edge = 0; edge < graph.moves.size(); ++edge) {
      if (fits(edge) && (edge >= move_id_count || !tried[edge]) && !play(graph.moves[edge], edge))
        return;
    }
  }

  /// In a sparse graph, cycles make a piece harder and loose ends make it easier. The factors were
  /// fitted to the positions expanded on Petersen graphs of about 50 vertices.
  [[nodiscard]] std::uint32_t weight(const State& piece) const {
    if (!graph_->sparse) return 32 * piece.cells.count();
    std::uint32_t sum = 0;
    for (Cells rest = piece.cells; rest.any();) {
      const unsigned degree = (graph_->links[rest.pop_lowest()] & piece.cells).count();
      sum += degree == 1 ? 12 : 16 + (8 * degree);
    }
    return sum;
  }

  [[nodiscard]] std::optional<std::uint32_t> as_heap(const Cells& piece) const {
    if (graph_->deletion == Deletion::neighbours) return heap_of_one(piece);
    if (piece.more_than_two()) return std::nullopt;
    return piece.count() - (graph_->deletion == Deletion::edge_ends ? 1 : 0);
  }

  /// The canonical form, and what symmetry says of the nimber.
  [[nodiscard]] std::pair<State, Knowledge> orient(const Cells& cells) const {
    const auto [canonical, tied] = graph_->symmetries.least_image(cells);
    Knowledge known;
    if (tied && !this->misere() && graph_->symmetries.has_mirror(cells)) known.cap(0);
    return {{.canonical = canonical, .cells = cells}, known};
  }

 private:
  struct Move {
    Cells takes;
    Cells border;  // Every piece that the move leaves has one of these.
  };

  struct Graph {
    Graph(const Digraph& source, Deletion kind, Budget& budget)
        : deletion(kind),
          symmetries(source, budget),
          links(source.vertex_count()),
          moves(kind == Deletion::edge_ends ? 0 : links.size()) {
      for (Vertex vertex = 0; vertex < links.size(); ++vertex) {
        const unsigned from = symmetries.bit_of(vertex);
        if (kind != Deletion::edge_ends) moves[from].takes = Cells::only(from);
        for (const Vertex next : source.successors(vertex)) {
          const unsigned to = symmetries.bit_of(next);
          links[from] |= Cells::only(to);
          links[to] |= Cells::only(from);
          if (kind != Deletion::edge_ends) {
            moves[from].takes |= Cells::only(to);
          } else if (from < to) {
            moves.push_back({.takes = Cells::only(from) | Cells::only(to), .border = {}});
          }
        }
      }
      sparse = kind == Deletion::neighbours &&
               std::ranges::all_of(links, [](const Cells& next) { return next.count() <= 4; });
      for (unsigned from = 0; Words == 1 && from < links.size(); ++from) {
        for (unsigned byte = 0; byte < 256; ++byte) {
          if (((byte >> (from % 8)) & 1U) != 0)
            byte_links[(256 * (from / 8)) + byte] |= links[from];
        }
      }
      for (Move& move : moves) move.border = around(move.takes);
    }

    // A word's bytes are all looked up, which is quicker than a loop that cannot be predicted.
    [[nodiscard]] Cells around(Cells cells) const {
      Cells reached;
      for (unsigned i = 0; Words == 1 && i < 8; ++i)
        reached |= byte_links[(256 * i) + ((cells.words[0] >> (8 * i)) & 0xFFU)];
      while (Words > 1 && cells.any()) reached |= links[cells.pop_lowest()];
      return reached;
    }

    Deletion deletion;
    bool sparse = false;
    Symmetries<Words> symmetries;
    std::vector<Cells> links;
    std::vector<Cells> byte_links = std::vector<Cells>(Words == 1 ? 8 * 256 : 0);
    std::vector<Move> moves;  // By vertex, or else one for each edge.
  };

  // The whole game. Not translated: a checkpoint knows its tables by this.
  static std::string name_of(const Digraph& graph, Deletion deletion) {
    std::string name = concat("deletion ", static_cast<int>(deletion), " on");
    for (Vertex vertex = 0; vertex < graph.vertex_count(); ++vertex)
      name += concat(' ', join(graph.successors(vertex), ","), ';');
    return name;
  }

  // Once a piece has reached all of the border that is left, no other piece remains.
  std::uint32_t list_pieces(const Cells& left, const Cells& border,
                            Expansion<VertexRules>& out) const {
    return add_pieces(*this, left, out, [&](Cells& rest) {
      const Cells before = rest;
      const Cells ends = this->misere() ? rest : border & rest;
      Cells frontier = Cells::only(ends.lowest());
      for (rest -= frontier; frontier.any() && (rest & ends).any(); rest -= frontier)
        frontier = graph_->around(frontier) & rest;
      if (!(rest & ends).any()) rest = {};
      return before - rest;
    });
  }

  std::shared_ptr<const Graph> graph_;
};

}  // namespace grundy
