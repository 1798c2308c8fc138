// Wythoff's theorem, in whole numbers only, and the nimbers that it does not give.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "base/budget.hpp"
#include "base/sequences.hpp"
#include "grundy/game.hpp"

namespace grundy {

using HeapPair = std::array<Integer, 2>;

inline bool wythoff_loses(const Integer& a, const Integer& b) {
  return a <= b ? a == floor_phi(b - a) : b == floor_phi(a - b);
}

/// The game in which a move in both heaps takes amounts that differ by less than `k`.
std::shared_ptr<const Game> make_wide_wythoff(const Integer& k);

/// Each kind of move reaches at most one pair of a given nimber.
struct WythoffMoves {
  std::optional<HeapPair> first_heap;
  std::optional<HeapPair> second_heap;
  std::optional<HeapPair> both_heaps;

  /// Records `to` if it is an option of (a, b).
  void note(const Integer& a, const Integer& b, const HeapPair& to);
};

/// The moves to lost pairs.
WythoffMoves wythoff_moves(const Integer& a, const Integer& b);

/// Every nimber up to a corner, in O(a * b * min(a, b) / 64).
class WythoffGrid {
 public:
  explicit WythoffGrid(Budget& budget)
      : budget_(budget), memory_(budget, translatable("the grid of nimbers")) {}

  static Integer work(const Integer& a, const Integer& b);
  [[nodiscard]] bool covers(const Integer& a, const Integer& b) const;
  /// Computes the grid first, unless it covers the pair.
  std::uint32_t at(const Integer& a, const Integer& b);

 private:
  void fill(std::size_t width, std::size_t height);

  Budget& budget_;
  Reservation memory_;
  std::size_t width_ = 0;  // The short side.
  std::size_t height_ = 0;
  std::vector<std::uint32_t> nimbers_;
};

/// What the pairs of nimber 0 to `top` say of one pair.
struct WythoffLevels {
  /// Nothing if it is above `top`.
  std::optional<std::uint64_t> nimber;
  /// The options of nimber `top`.
  WythoffMoves moves;
};

Integer wythoff_levels_work(const Integer& a, const Integer& b, const Integer& top);

/// Takes O(min(a, b) * top) steps, so it reaches far larger heaps than the grid when `top` is
/// small.
WythoffLevels wythoff_levels(const Integer& a, const Integer& b, const Integer& top,
                             Budget& budget);

}  // namespace grundy
