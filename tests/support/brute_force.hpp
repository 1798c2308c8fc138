// The plain twin of every solver: recursion on the rules, with no theorem, no xor and no
// canonical form. Even a sum's nimber is the mex over the whole position.
#pragma once

#include <compare>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "grundy/grundy.hpp"

namespace grundy::test {

class BruteForce {
 public:
  /// A part's place, and the text of each piece that replaces it, sorted.
  using MoveText = std::pair<std::size_t, std::multiset<std::string>>;
  static MoveText text_of(const Move& move);

  bool wins(const Position& position);
  int nimber(const Position& position);
  std::set<MoveText> moves(const Position& position, bool winning_only);

 private:
  using State = std::vector<std::size_t>;

  State parts_of(const Position& position);
  const std::vector<State>& options_of(std::size_t part);
  static State after(State state, std::size_t index, const State& option);
  int value(State state, Convention convention);

  std::map<std::string, std::size_t> ids_;
  std::vector<Position> parts_;
  std::map<std::size_t, std::vector<State>> options_;
  std::map<std::pair<Convention, State>, int> values_;
};

}  // namespace grundy::test
