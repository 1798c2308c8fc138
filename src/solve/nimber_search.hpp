// Nimbers from the rules alone: the mex of the options, with every part remembered.
// The stack is an ordinary vector, so a game may be as deep as memory allows.
#pragma once

#include <cstdint>
#include <vector>

#include "solve/part_memo.hpp"

namespace grundy {

class NimberSearch {
 public:
  explicit NimberSearch(Workspace& workspace);

  /// Parts of other games that have their own solver are left to it. Throws Error on a cycle.
  /// After any exception, only finished parts are remembered.
  std::uint32_t nimber(Part root);
  /// Whether the nimber is not 0. It stops at each position's first losing option, and computes
  /// nimbers only for the parts of a move that leaves several.
  bool wins(Part root);

  [[nodiscard]] bool idle() const { return walks_ == 0; }
  /// The longest line of play followed so far, the most options of one position, and the largest
  /// nimber found.
  [[nodiscard]] std::size_t deepest() const { return deepest_; }
  [[nodiscard]] std::size_t widest() const { return widest_; }
  [[nodiscard]] std::uint32_t largest() const { return largest_; }

 private:
  class Walk;

  Workspace& workspace_;
  PartMemo memo_;
  std::size_t walks_ = 0;
  std::size_t deepest_ = 0;
  std::size_t widest_ = 0;
  std::uint32_t largest_ = 0;
};

}  // namespace grundy
