// The genus or the canonical form of a sum, from all the sums that play can reach.
//
// Most small parts equal a sum of Nim heaps of 1 and 2, and the effect of adding those is known. So
// they are taken out of every sum, which leaves few: Kayles has millions of sums below heap 59, but
// only thousands without its heaps of 1 to 4.
#pragma once

#include "engines/misere/valuation.hpp"
#include "solve/part_graph.hpp"

namespace grundy {

class SumValues {
 public:
  using Id = misere::Valuation::Id;

  SumValues(misere::Valuation& valuation, Workspace& workspace);

  /// Throws Error on a cycle. After any exception, only finished sums are remembered.
  Id of(Option parts);

 private:
  // Nim heaps of 2, and perhaps one of 1, in Conway's notation: twice the first count plus the
  // second.
  using Adder = std::uint64_t;
  static constexpr Adder unseen = UINT64_MAX;
  static constexpr Adder no_adder = UINT64_MAX - 1;
  static constexpr Id unvisited = UINT32_MAX;
  static constexpr Id on_stack = UINT32_MAX - 1;

  struct Frame {
    std::size_t first_value = 0;
    std::size_t part = 0;         // Its place in the sum.
    std::size_t next = SIZE_MAX;  // Its current option, once begun.
  };

  Adder& adder_of(std::uint32_t part);
  std::uint32_t intern(const PartGraph::Sum& sum);
  // The value of `rest` and these pieces. If that must wait for another sum, it is `unvisited`, and
  // `awaited_` is that sum.
  Id value_with(PartGraph::Sum& rest, std::span<const std::uint32_t> pieces);
  bool take_options(Frame& frame);
  Adder find_adder(std::uint32_t part);
  void evaluate(std::uint32_t root);

  misere::Valuation& valuation_;
  Budget& budget_;
  PartGraph graph_;
  Reservation memory_;
  std::vector<Adder> adders_;
  std::vector<Id> values_;
  std::vector<std::uint32_t> path_;
  std::vector<Frame> frames_;
  std::vector<Id> option_values_;
  PartGraph::Sum sum_;
  PartGraph::Sum child_;
  std::uint32_t awaited_ = 0;
};

}  // namespace grundy
