// Node Kayles on a grid, for the pruned search: a move takes a square and the cross around it. A
// piece is a connected shape, wherever it lies, so boards of every size share their pieces.
#pragma once

#include "engines/boards/lattice.hpp"
#include "engines/search/pruned_search.hpp"

namespace grundy {

template <class Lattice>
class CrossRules : public TabledRules<typename Lattice::Cells> {
 public:
  using Cells = typename Lattice::Cells;
  using State = BoardPiece<Cells>;
  static constexpr std::uint64_t work_per_option = 20 + (30 * Cells::word_count);

  // Not translated: a checkpoint knows its table by this name.
  CrossRules(Lattice lattice, Convention convention, Budget& budget)
      : TabledRules<Cells>(concat("crosses on ", lattice.name()), convention, budget),
        lattice_(lattice) {}

  [[nodiscard]] std::optional<CrossRules> helper() const { return *this; }

  void expand(const State& piece, Expansion<CrossRules>& out) const {
    for_each_cell(piece.cells, out.likely_moves(), [&](unsigned square) {
      const Cells centre = Cells::only(square);
      const Cells cross = (centre | around(lattice_, centre)) & piece.cells;
      return out.option(
          add_pieces(*this, piece.cells - cross, out,
                     LatticePieces(lattice_, cross, piece.cells - cross, this->misere())),
          static_cast<MoveId>(square));
    });
  }

  [[nodiscard]] std::uint32_t weight(const State& state) const { return 32 * state.cells.count(); }

  static std::optional<std::uint32_t> as_heap(const Cells& piece) { return heap_of_one(piece); }

  /// The canonical form, and what symmetry says of the nimber.
  [[nodiscard]] std::pair<State, Knowledge> orient(const Cells& cells) const {
    const auto [canonical, point_symmetric] = lattice_.orient(cells);
    Knowledge known;
    // A half turn pairs off the squares, but for one at the centre. Partners are out of each
    // other's reach, but for two across the centre.
    if (point_symmetric && !this->misere()) {
      if (cells.count() % 2 != 0) {
        known.rule_out(1U << 0U);
      } else if (neighbouring_pairs(lattice_, cells) % 2 == 0) {
        known.cap(0);
      }
    }
    return {{.canonical = canonical, .cells = cells}, known};
  }

  /// Such a search is never declined, as its size is hard to foresee.
  static unsigned doublings(const Cells& /*shape*/) { return 0; }

 private:
  Lattice lattice_;
};

}  // namespace grundy
