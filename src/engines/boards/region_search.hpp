// The nimbers of regions of squares. Taking the ends of an edge is Cram, and taking a square with
// its neighbours is Node Kayles.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <tuple>

#include "engines/boards/region.hpp"
#include "engines/boards/vertex_search.hpp"

namespace grundy {

class RegionSearch {
 public:
  RegionSearch(VertexSearch::PathNimber path_nimber, Budget& budget);
  RegionSearch(const RegionSearch&) = delete;
  RegionSearch& operator=(const RegionSearch&) = delete;
  ~RegionSearch();

  /// Enough to tell whether the nimber is `target`; for `any_nimber`, the nimber. Only for
  /// Cram may the region's rectangle have over 256 squares.
  Knowledge settle(const Region& region, Deletion deletion, std::uint32_t target);
  /// The same for the misere nimber. The squares need not be connected. Nothing if
  /// no lattice holds them.
  std::optional<Knowledge> settle_misere(const Region& region, Deletion deletion,
                                         std::uint32_t target);
  [[nodiscard]] std::uint64_t positions() const;

 private:
  class Engine;
  template <template <class> class Rules, class Lattice>
  class LatticeEngine;

  Engine* engine_for(const Region& region, Deletion deletion, Convention convention);
  Knowledge settle_as_graph(const Region& region, std::uint32_t target);

  VertexSearch::PathNimber path_nimber_;
  Budget& budget_;
  // By the lattice's words and width. Shapes on different lattices cannot share a table.
  std::map<std::tuple<std::size_t, unsigned, Deletion, Convention>, std::unique_ptr<Engine>>
      engines_;
};

}  // namespace grundy
