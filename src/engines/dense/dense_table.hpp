// The values of a rule's game over a whole box of positions, in one flat array. It is the nested
// loop that one would write by hand, and needs no hash table and no stack.
//
// It applies when every move stays in the box and comes earlier in it, with the first number or the
// last running slowest. That is checked for each move, not assumed. Whatever goes wrong, even a
// fault, only makes it give up: search then finds out whether the question ever reaches that place.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "base/budget.hpp"
#include "engines/dense/dense_fill.hpp"
#include "engines/dense/lines.hpp"
#include "engines/tables/values.hpp"

namespace grundy {
class Sequence;
}

namespace grundy::rules {

enum class BoxMethod : std::uint8_t {
  options,  ///< Each position looks at its options.
  ranges,   ///< Ranges of options slide from each position to the next.
  lines,    ///< Wins are sieved along lines from the losses.
};

/// It holds one kind of values. Outcomes are 0 for a loss and 1 for a win.
class DenseTable {
 public:
  DenseTable(const Definition& definition, std::size_t game, Budget& budget,
             Values values = Values::nimbers);
  /// An empty table of the same game.
  DenseTable(const DenseTable& other, Values values)
      : DenseTable(other.definition_, other.game_, other.budget_, values) {}

  /// Whether `build` is worth a try for a box with this far corner.
  [[nodiscard]] bool could_cover(Key corner);
  [[nodiscard]] bool has_ranges(Key corner) const;
  [[nodiscard]] bool has_lines(Key corner);
  /// False if it gave up, which it then always does. After a limit, it keeps what it finished.
  bool build(Key corner, BoxMethod method = BoxMethod::options);

  /// Whether every position up to this one is known.
  [[nodiscard]] bool covers(Key key) const;
  /// Requires `covers(key)`.
  [[nodiscard]] std::uint32_t at(Key key) const;
  /// Appends the values from one corner to the other, up to the first that is not known. No limit
  /// on time stops it, as that would lose what was finished.
  void append(Key from, Key to, Sequence& table) const;

 private:
  bool build_by_options(Key wanted, bool slide);
  bool build_by_lines(Key corner);
  void lay_out(Key corner, bool last_slowest);
  void forget();
  [[nodiscard]] bool contains(Key key) const;
  [[nodiscard]] std::uint64_t place_of(Key key) const;
  [[nodiscard]] std::uint64_t finished() const;

  const Definition& definition_;
  std::size_t game_;
  Budget& budget_;
  Values values_;
  Reservation memory_;
  bool usable_;
  bool last_slowest_ = false;
  /// The lines, or that there are none, for the last corner that was asked about.
  std::vector<std::int64_t> lines_corner_;
  std::optional<std::vector<LineMove>> lines_;

  std::vector<std::uint64_t> extents_;
  std::vector<std::uint64_t> strides_;
  // One of these two holds the values.
  DenseCells cells_;
  WinRows wins_;
};

}  // namespace grundy::rules
