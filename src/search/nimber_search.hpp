// Nimbers from the rules alone: the mex of the options, with every part remembered.
// The stack is an ordinary vector, so a game may be as deep as memory allows.
#pragma once

#include <cstdint>
#include <vector>

#include "search/key_table.hpp"

namespace grundy {

class NimberSearch {
 public:
  explicit NimberSearch(Workspace& workspace);

  /// Parts of other games that have their own solver are left to it. Throws Error on a cycle.
  /// After any exception, only finished parts are remembered.
  std::uint32_t nimber(Part root);

 private:
  class Walk;

  std::uint32_t intern(Part part);

  Workspace& workspace_;
  PartTable parts_;
  Reservation memory_;
  std::vector<std::uint32_t> values_;
};

}  // namespace grundy
