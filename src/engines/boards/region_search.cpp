// A region goes on the smallest lattice that holds it. One that straggles too far for any is still
// a graph, with a vertex for each domino and an edge where two overlap, on which Cram is Node
// Kayles.
#include "engines/boards/region_search.hpp"

#include "base/text.hpp"
#include "engines/boards/cross_rules.hpp"
#include "engines/boards/domino_rules.hpp"

namespace grundy {

class RegionSearch::Engine {
 public:
  Engine() = default;
  Engine(const Engine&) = delete;
  Engine& operator=(const Engine&) = delete;
  virtual ~Engine() = default;

  virtual Knowledge settle(const Region& region, std::uint32_t target) = 0;
  [[nodiscard]] virtual std::uint64_t positions() const = 0;
};

template <template <class> class Rules, class Lattice>
class RegionSearch::LatticeEngine final : public Engine {
 public:
  LatticeEngine(Lattice lattice, Convention convention, Budget& budget)
      : lattice_(lattice), search_({lattice, convention, budget}, budget), budget_(budget) {}

  Knowledge settle(const Region& region, std::uint32_t target) override {
    typename Lattice::Cells cells;
    for (const auto [row, column] : region.squares)
      cells |= Lattice::Cells::only((row * lattice_.stride()) + column);
    const auto root = search_.rules().orient(cells);
    Knowledge known;
    const auto search = [&] { known = search_.settle(root.first, target, root.second); };
    const unsigned inner = search_.rules().doublings(cells);
    if (inner <= most_inner_squares_tried) {
      search();
    } else if (!attempt_within(budget_, quick_work, search)) {
      budget_.expect(Integer(1) << (inner + 6), translatable("searching the board"));
      search();
    }
    return known;
  }

  [[nodiscard]] std::uint64_t positions() const override { return search_.positions(); }

 private:
  // A rough bound: with more, a search that is not over at once takes minutes at least.
  static constexpr unsigned most_inner_squares_tried = 30;

  Lattice lattice_;
  PrunedSearch<Rules<Lattice>> search_;
  Budget& budget_;
};

RegionSearch::RegionSearch(VertexSearch::PathNimber path_nimber, Budget& budget)
    : path_nimber_(std::move(path_nimber)), budget_(budget) {}

RegionSearch::~RegionSearch() = default;

Knowledge RegionSearch::settle(const Region& region, Deletion deletion, std::uint32_t target) {
  if (region.columns == 1)
    return Knowledge::exactly(
        path_nimber_(region.rows - (deletion == Deletion::edge_ends ? 1 : 0)));
  Engine* const engine = engine_for(region, deletion, Convention::normal);
  return engine != nullptr ? engine->settle(region, target) : settle_as_graph(region, target);
}

std::optional<Knowledge> RegionSearch::settle_misere(const Region& region, Deletion deletion,
                                                     std::uint32_t target) {
  Engine* const engine = engine_for(region, deletion, Convention::misere);
  return engine != nullptr ? std::optional(engine->settle(region, target)) : std::nullopt;
}

std::uint64_t RegionSearch::positions() const {
  std::uint64_t total = 0;
  for (const auto& [size, engine] : engines_) total += engine ? engine->positions() : 0;
  return total;
}

RegionSearch::Engine* RegionSearch::engine_for(const Region& region, Deletion deletion,
                                               Convention convention) {
  const auto on = [&]<class Lattice>(unsigned width, Lattice lattice) {
    std::unique_ptr<Engine>& engine =
        engines_[{Lattice::Cells::word_count, width, deletion, convention}];
    if (!engine && deletion == Deletion::edge_ends)
      engine = std::make_unique<LatticeEngine<DominoRules, Lattice>>(lattice, convention, budget_);
    if (!engine)
      engine = std::make_unique<LatticeEngine<CrossRules, Lattice>>(lattice, convention, budget_);
    return engine.get();
  };
  const std::uint64_t bits = std::uint64_t{region.rows} * region.columns;
  if (region.columns < 2 || bits > Bits<4>::capacity) return nullptr;
  if (region.rows <= SquareLattice::side) return on(0, SquareLattice());
  if (bits <= Bits<1>::capacity) return on(region.columns, StripLattice<1>(region.columns));
  if (bits <= Bits<2>::capacity) return on(region.columns, StripLattice<2>(region.columns));
  return on(region.columns, StripLattice<4>(region.columns));
}

Knowledge RegionSearch::settle_as_graph(const Region& region, std::uint32_t target) {
  const std::vector<Square>& squares = region.squares;
  constexpr std::uint64_t work_per_square = 200;
  budget_.charge(work_per_square * squares.size());
  std::vector<std::vector<Vertex>> covering(squares.size());
  std::vector<Edge> overlaps;
  Vertex dominoes = 0;
  for (std::size_t first = 0; first < squares.size(); ++first) {
    const auto [row, column] = squares[first];
    for (const Square next : {Square{row, column + 1}, Square{row + 1, column}}) {
      const auto second = std::ranges::lower_bound(squares, next);
      if (second == squares.end() || *second != next) continue;
      for (const std::size_t square : {first, static_cast<std::size_t>(second - squares.begin())}) {
        for (const Vertex other : covering[square]) overlaps.push_back({other, dominoes});
        covering[square].push_back(dominoes);
      }
      ++dominoes;
    }
  }
  const Digraph graph = simple_graph(dominoes, overlaps, budget_);
  return VertexSearch(graph, {.deletion = Deletion::neighbours}, path_nimber_, budget_)
      .settle(std::vector<bool>(dominoes, true), target);
}

}  // namespace grundy
