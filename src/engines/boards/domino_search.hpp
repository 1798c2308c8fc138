// The nimbers of regions on which dominoes are placed.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <tuple>

#include "engines/boards/region.hpp"
#include "engines/boards/vertex_search.hpp"

namespace grundy {

class DominoSearch {
 public:
  DominoSearch(VertexSearch::PathNimber path_nimber, Budget& budget);
  DominoSearch(const DominoSearch&) = delete;
  DominoSearch& operator=(const DominoSearch&) = delete;
  ~DominoSearch();

  /// Enough to tell whether the nimber is `target`; for `any_nimber`, the nimber.
  Knowledge settle(const Region& region, std::uint32_t target);
  /// Enough to tell whether the misere nimber is 0. The squares need not be connected. Nothing if
  /// no lattice holds them.
  std::optional<Knowledge> settle_misere(const Region& region, std::uint32_t target);
  [[nodiscard]] std::uint64_t positions() const;

 private:
  class Engine;
  template <class Lattice>
  class LatticeEngine;

  Engine* engine_for(const Region& region, Convention convention);
  Knowledge settle_as_graph(const Region& region, std::uint32_t target);

  VertexSearch::PathNimber path_nimber_;
  Budget& budget_;
  // By the lattice's words and width. Shapes on different lattices cannot share a table.
  std::map<std::tuple<std::size_t, unsigned, Convention>, std::unique_ptr<Engine>> engines_;
};

}  // namespace grundy
