// A grid of coins with too many heads to list, as blocks that have been turned over.
//
// A block is written `1..1000,5..9`, by its rows and its columns. A coin that lies in an odd number
// of blocks shows heads. A key has four numbers for each, negated to tell them from places.
#pragma once

#include <array>
#include <optional>

#include "base/budget.hpp"
#include "games/coins/coin_rule.hpp"
#include "grundy/game.hpp"

namespace grundy {

/// The rules of the rows and of the columns.
using Axes = std::array<std::shared_ptr<const CoinRule>, 2>;

class CoinBlocks {
 public:
  using MoveVisitor = std::function<bool(Key)>;

  static bool is_key(Key key) { return !key.empty() && key[0] < 0; }
  /// Nothing unless the text has a block. If the coins can be drawn, the key lists the heads as
  /// usual.
  static std::optional<std::vector<Integer>> read(std::string_view text);

  /// Throws Error unless the numbers are blocks. The key must outlive it.
  explicit CoinBlocks(Key key);

  [[nodiscard]] std::string spell() const;
  [[nodiscard]] Integer nimber(const Axes& axes, Budget& budget) const;
  /// Lists the keys after the moves of one worth, or of any, until `visit` returns false.
  void moves(const Axes& axes, const std::optional<Integer>& worth, const MoveVisitor& visit) const;
  [[nodiscard]] Integer count_moves(const Axes& axes, const Integer& worth, Budget& budget) const;

 private:
  using Block = std::array<Turn, 2>;

  [[nodiscard]] std::vector<Block> head_blocks() const;
  [[nodiscard]] std::vector<Integer> turned(const Turn& rows, const Turn& columns) const;

  Key key_;
  std::vector<Block> blocks_;
};

}  // namespace grundy
