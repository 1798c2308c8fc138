// Placing dominoes, for the pruned search. A piece is a connected shape.
#pragma once

#include "engines/boards/lattice.hpp"
#include "engines/search/pruned_search.hpp"

namespace grundy {

template <class Lattice>
class DominoRules : public TabledRules<typename Lattice::Cells> {
 public:
  using Cells = typename Lattice::Cells;
  using State = BoardPiece<Cells>;
  static constexpr std::uint64_t work_per_option = 20 + (30 * Cells::word_count);

  // Not translated: a checkpoint knows its table by this name.
  DominoRules(Lattice lattice, Convention convention, Budget& budget)
      : TabledRules<Cells>(concat("dominoes on ", lattice.name()), convention, budget),
        lattice_(lattice) {}

  [[nodiscard]] std::optional<DominoRules> helper() const { return *this; }

  // A domino's number is twice its first square, and one more if it goes down.
  void expand(const State& piece, Expansion<DominoRules>& out) const {
    const Cells& shape = piece.cells;
    std::array starts{shape & lattice_.west(shape), shape & lattice_.north(shape)};
    const auto place = [&](unsigned square, unsigned down) {
      const Cells both =
          Cells::only(square) | Cells::only(square + (down != 0 ? lattice_.stride() : 1));
      const Cells left = trimmed(shape - both);
      return out.option(
          add_pieces(*this, left, out, LatticePieces(lattice_, shape - left, left, this->misere())),
          static_cast<MoveId>((2 * square) + down));
    };
    for (const MoveId move : out.likely_moves()) {
      if (!starts[move % 2].has(move / 2)) continue;
      starts[move % 2] -= Cells::only(move / 2);
      if (!place(move / 2, move % 2)) return;
    }
    for (unsigned down = 0; down < 2; ++down) {
      while (starts[down].any()) {
        if (!place(starts[down].pop_lowest(), down)) return;
      }
    }
  }

  /// The factors were fitted to the positions expanded on boards of about 33 squares.
  [[nodiscard]] std::uint32_t weight(const State& state) const {
    const Cells& shape = state.cells;
    const Cells pairs = shape & lattice_.west(shape);
    const Cells corners = pairs & lattice_.north(pairs);
    Cells blocks = corners | lattice_.east(corners);
    blocks |= lattice_.south(blocks);
    return (16 * neighbouring_pairs(lattice_, shape)) + (4 * (shape - blocks).count()) -
           (6 * corners.count());
  }

  static std::optional<std::uint32_t> as_heap(const Cells& piece) { return heap_of_one(piece); }

  /// The canonical form, and what symmetry says of the nimber.
  [[nodiscard]] std::pair<State, Knowledge> orient(const Cells& cells) const {
    const auto [canonical, point_symmetric] = lattice_.orient(cells);
    return {{.canonical = canonical, .cells = cells},
            point_symmetric && !this->misere() ? by_mirroring(cells) : Knowledge()};
  }

  /// Each square with four neighbours at least doubles the work, unless a mirror strategy is near.
  [[nodiscard]] unsigned doublings(const Cells& shape) const {
    return (shape & lattice_.east(shape) & lattice_.west(shape) & lattice_.north(shape) &
            lattice_.south(shape))
        .count();
  }

 private:
  // For a shape that a half turn leaves alone. The turn pairs off the dominoes, but for one that
  // lies across the centre, or those that meet at it.
  [[nodiscard]] Knowledge by_mirroring(const Cells& shape) const {
    Knowledge known;
    if (neighbouring_pairs(lattice_, shape) % 2 != 0) {
      known.rule_out(1U << 0U);
    } else if (shape.count() % 2 == 0) {
      known.cap(0);
    }
    return known;
  }

  // Of several dead ends at one square, only one can ever be covered, and it matters not which.
  [[nodiscard]] Cells trimmed(const Cells& cells) const {
    const Cells e = lattice_.east(cells);
    const Cells w = lattice_.west(cells);
    const Cells n = lattice_.north(cells);
    const Cells s = lattice_.south(cells);
    const Cells inner = cells & ((e & w) | (n & s) | ((e | w) & (n | s)));
    const Cells ends = (cells & (e | w | n | s)) - inner;
    Cells kept = inner | ends;
    Cells served = lattice_.east(ends) & inner;
    kept -= ends & lattice_.east(served);
    served |= lattice_.west(ends);
    kept -= ends & lattice_.south(served & inner);
    served |= lattice_.north(ends);
    kept -= ends & lattice_.north(served & inner);
    return kept;
  }

  Lattice lattice_;
};

}  // namespace grundy
