// Sets of squares as bits, row by row. A lattice knows which bits are neighbours, and how to bring
// a shape to one standard place and orientation.
#pragma once

#include <algorithm>

#include "base/bits.hpp"
#include "base/text.hpp"

namespace grundy {

template <class Cells>
struct Oriented {
  Cells cells;
  /// Whether a half turn leaves the shape as it is.
  bool point_symmetric;
};

/// Eight rows of eight, where every turn and reflection takes a few instructions.
class SquareLattice {
 public:
  using Cells = Bits<1>;
  static constexpr unsigned side = 8;

  static std::string name() { return "8x8"; }
  [[nodiscard]] static unsigned stride() { return side; }
  static Cells east(Cells cells) { return {{(cells.words[0] << 1U) & ~first_column}}; }
  static Cells west(Cells cells) { return {{(cells.words[0] & ~first_column) >> 1U}}; }
  static Cells south(Cells cells) { return cells << side; }
  static Cells north(Cells cells) { return cells >> side; }

  static Oriented<Cells> orient(Cells cells) {
    std::uint64_t shape = cells.words[0];
    std::uint64_t columns = shape | (shape >> 32U);
    columns |= columns >> 16U;
    columns = (columns | (columns >> 8U)) & 0xFFU;
    const unsigned left = Cells{{columns}}.lowest();
    const unsigned top = cells.lowest() / side;
    unsigned spare_columns = side - 1 - Cells{{columns}}.highest() + left;
    unsigned spare_rows = side - 1 - (cells.highest() / side) + top;
    shape >>= (top * side) + left;
    const std::uint64_t turned = transposed(shape);
    if (spare_rows < spare_columns) {
      shape = turned;
      std::swap(spare_rows, spare_columns);
    }
    Oriented<Cells> best = least_reflection(shape, spare_rows, spare_columns);
    if (spare_rows == spare_columns)
      best.cells = std::min(best.cells, least_reflection(turned, spare_rows, spare_columns).cells);
    return best;
  }

 private:
  static constexpr std::uint64_t first_column = 0x0101010101010101;

  static Oriented<Cells> least_reflection(std::uint64_t shape, unsigned spare_rows,
                                          unsigned spare_columns) {
    const std::uint64_t mirrored = mirror_bytes(shape) >> spare_columns;
    const std::uint64_t flipped = reverse_bytes(shape) >> (spare_rows * side);
    const std::uint64_t turned = reverse_bytes(mirrored) >> (spare_rows * side);
    return {.cells = {{std::min(std::min(shape, mirrored), std::min(flipped, turned))}},
            .point_symmetric = turned == shape};
  }

  // Swaps the blocks on either side of the diagonal: of one square, then of two, then of four.
  static std::uint64_t transposed(std::uint64_t x) {
    const auto swap_blocks = [&x](std::uint64_t mask, unsigned distance) {
      const std::uint64_t differing = (x ^ (x >> distance)) & mask;
      x ^= differing | (differing << distance);
    };
    swap_blocks(0x00AA00AA00AA00AA, 7);
    swap_blocks(0x0000CCCC0000CCCC, 14);
    swap_blocks(0x00000000F0F0F0F0, 28);
    return x;
  }
};

/// Rows of any width from 2 to 63.
template <std::size_t Words>
class StripLattice {
 public:
  using Cells = Bits<Words>;

  explicit StripLattice(unsigned width) : stride_(width) {
    for (unsigned row = 0; row < Cells::capacity; row += stride_) first_column_ |= Cells::only(row);
    for (unsigned bit = 0; bit < Cells::capacity; ++bit)
      row_start_[bit] = static_cast<std::uint8_t>(bit - (bit % stride_));
  }

  [[nodiscard]] unsigned stride() const { return stride_; }
  [[nodiscard]] std::string name() const { return concat("width ", stride_); }
  [[nodiscard]] Cells east(const Cells& cells) const { return (cells << 1) - first_column_; }
  [[nodiscard]] Cells west(const Cells& cells) const { return (cells - first_column_) >> 1; }
  [[nodiscard]] Cells south(const Cells& cells) const { return cells << (stride_ % 64); }
  [[nodiscard]] Cells north(const Cells& cells) const { return cells >> (stride_ % 64); }

  [[nodiscard]] Oriented<Cells> orient(Cells shape) const {
    while (!(shape & first_column_).any()) shape = shape >> 1;
    shape = shape >> row_start_[shape.lowest()];
    Cells mirrored;
    unsigned width = 0;
    for (Cells rest = shape; rest.any(); rest = west(rest), ++width)
      mirrored = (mirrored << 1) | (rest & first_column_);
    const unsigned spare = Cells::capacity - (row_start_[shape.highest()] + width);
    const Cells turned = shape.reversed() >> spare;
    const Cells flipped = mirrored.reversed() >> spare;
    return {.cells = std::min(std::min(shape, mirrored), std::min(flipped, turned)),
            .point_symmetric = turned == shape};
  }

 private:
  unsigned stride_;
  Cells first_column_;
  std::array<std::uint8_t, Cells::capacity> row_start_{};
};

template <class Lattice, class Cells>
Cells around(const Lattice& lattice, const Cells& cells) {
  return lattice.east(cells) | lattice.west(cells) | lattice.north(cells) | lattice.south(cells);
}

template <class Lattice, class Cells>
unsigned neighbouring_pairs(const Lattice& lattice, const Cells& shape) {
  return (shape & lattice.west(shape)).count() + (shape & lattice.north(shape)).count();
}

/// Takes the connected pieces, one by one, out of what a move leaves of a shape.
template <class Lattice>
class LatticePieces {
 public:
  using Cells = typename Lattice::Cells;

  /// If the shape was connected, every piece touches the squares that were taken.
  LatticePieces(const Lattice& lattice, const Cells& taken, const Cells& left, bool scattered)
      : lattice_(lattice), border_(scattered ? left : around(lattice, taken)) {}

  Cells operator()(Cells& rest) const {
    const Cells ends = border_ & rest;
    Cells piece = Cells::only(ends.lowest());
    const auto spread = [&] { piece = (piece | around(lattice_, piece)) & rest; };
    // Several steps between tests cost less than the mispredicted branches would.
    for (Cells before; before != piece && (ends - piece).any();) {
      spread();
      spread();
      spread();
      before = piece;
      spread();
    }
    if (!(ends - piece).any()) piece = rest;
    rest -= piece;
    return piece;
  }

 private:
  const Lattice& lattice_;
  Cells border_;
};

}  // namespace grundy
