// Finds the misere quotient of some parts directly, with no guess and no repair.
//
// A sum is a count of each part. Fix the counts of all parts above level i: what remains is a set
// of lost sums of the first i parts. Such a set is a sequence, over the count of part i, of sets at
// level i - 1, and if the quotient is finite that sequence ends in a cycle. A *node* stores the
// sequence up to the end of its first cycle, and equal sets share one node.
//
// The nodes follow from the definition. Given the nodes E that moves in higher parts lead to, a sum
// is lost unless it lies in one of E or has a move of its own to a lost sum. So child k comes from
// the same problem a level down, with the children k of E, and the nodes that taking one part i
// leads to from child k - 1. Each solved node notes the few members of E that it needed. It then
// answers any E that has those, and that has no node which meets it: a mex rule for sets.
//
// At the top level, the nodes are the lost set as it looks after adding each possible sum. Those
// are the classes of the quotient, by its definition.
#pragma once

#include <memory>

#include "engines/misere/monoid.hpp"
#include "engines/misere/option_list.hpp"

namespace grundy::misere {

class OutcomeDiagram {
 public:
  explicit OutcomeDiagram(Budget& budget);
  OutcomeDiagram(const OutcomeDiagram&) = delete;
  OutcomeDiagram& operator=(const OutcomeDiagram&) = delete;
  ~OutcomeDiagram();

  /// The parts are numbered from 0, as they are added.
  [[nodiscard]] std::size_t parts() const { return level_of_.size(); }
  /// After LimitReached, the same part may be added again, and most of the work is kept.
  void add_part(const OptionList& options);

  /// The quotient of all the parts: for each, its action on the classes, and then the lost classes.
  [[nodiscard]] std::vector<Action> actions() const;
  [[nodiscard]] std::vector<bool> lost() const;

 private:
  class Level;
  struct Problem;
  struct Solution;
  using Node = Element;

  Problem pose(std::size_t level, std::vector<Node> reached);
  void settle(Level& level);

  Budget& budget_;
  Reservation memory_;
  std::vector<std::unique_ptr<Level>> levels_;
  std::vector<std::uint32_t> level_of_;  // 0 for a part with no move.
  std::size_t top_ = 0;
};

}  // namespace grundy::misere
