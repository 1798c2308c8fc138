// Wythoff's game: the lost pairs are (floor(k phi), floor(k phi) + k). Each number lies in just one
// such pair, and so does each difference, which gives the winning moves directly.
#include "games/heaps/wythoff.hpp"

#include <algorithm>
#include <map>

#include "base/text.hpp"
#include "engines/tables/sequence.hpp"
#include "engines/tables/wythoff_row.hpp"
#include "games/catalog.hpp"
#include "games/heaps/heap_pictures.hpp"
#include "model/canvas.hpp"
#include "model/referee.hpp"
#include "solve/explain.hpp"
#include "solve/sinks.hpp"

namespace grundy {
namespace {

// The other heap of the lost pair that holds this one.
Integer partner(const Integer& heap) {
  const Integer k = floor_phi(heap) - heap;  // floor(heap / phi)
  return floor_phi(k + 1) == heap ? heap + k + 1 : k;
}

// The six pairs whose outcome misere play reverses. They are the only fickle ones (Gurvich, 2011).
bool is_fickle(const Integer& a, const Integer& b) {
  return a <= 2 && b <= 2 && (a == b ? a != 1 : a + b != 2);
}

class WythoffSolver final : public Solver,
                            public Tameness,
                            public RowTables,
                            public BoxValues,
                            public SearchAids {
 public:
  WythoffSolver(const Game& game, Workspace& workspace)
      : Solver(game, workspace), grid_(budget()) {}

  Message method(Key key) override {
    const auto& [low, high] = std::minmax(key[0], key[1]);
    if (!law_of_row(low, high)) return tr("Wythoff's theorem");
    return tr("in row {}, {}", low, row_table(low).method(high));
  }

  void explain(Key key, Steps& steps) override {
    const auto& [low, high] = std::minmax(key[0], key[1]);
    const Integer lost = floor_phi(high - low);
    steps.push_back(
        {tr("In Wythoff's game the lost pairs are (floor(k * phi), floor(k * phi) + k), "
            "where phi is the golden ratio: (0, 0), (1, 2), (3, 5), (4, 7), (6, 10), ...")});
    steps.push_back(
        {tr("The heaps {} and {} differ by k = {}, and the lost pair with that difference is ({}, "
            "{}). {}",
            key[0], key[1], high - low, lost, lost + high - low,
            lost == low ? tr("That is this pair.") : tr("That is not this pair."))});
    if (const std::optional<Period> law = law_of_row(low, high))
      explain_period(*law, high,
                     tr("in row {}, {}", low, tr("the state of the rows up to this one recurs")),
                     steps);
    if (lost != low && 2 * low + high <= most_options_shown) Solver::explain(key, steps);
  }

  std::optional<bool> wins(Key key) override { return !wythoff_loses(key[0], key[1]); }

  Integer nimber(Key key) override {
    if (key[0] == 0 || key[1] == 0) return key[0] + key[1];
    if (wythoff_loses(key[0], key[1])) return 0;
    const auto& [low, high] = std::minmax(key[0], key[1]);
    return goes_by_row(low, high) ? row_table(low).at(high) : grid_.at(low, high);
  }

  bool has_nimber(Key key, const Integer& value) override {
    const auto& [low, high] = std::minmax(key[0], key[1]);
    const bool loses = wythoff_loses(low, high);
    if (loses || value == 0) return loses && value == 0;
    // A nimber lies between high - 2 low and high + low (Blass and Fraenkel, 1990).
    if (value > high + low || value < high - low - low) return false;
    if (low == 0 || goes_by_row(low, high) || grid_is_cheaper(key, value))
      return nimber(key) == value;
    return wythoff_levels(low, high, value, budget()).nimber == value.clamped();
  }

  void moves_to(Key key, const Goal& goal, OptionSink& sink) override {
    const WythoffMoves moves = goal.convention == Convention::normal
                                   ? moves_to_nimber(key, goal.nimber)
                                   : misere_moves(key, goal.nimber);
    for (const auto& move : {moves.first_heap, moves.second_heap, moves.both_heaps}) {
      if (move && !sink.add_part(game(), *move)) return;
    }
  }

  HeapTable& row_table(const Integer& row) override {
    if (row > WythoffRowEngine::last_row) {
      throw LimitReached(Limit::size,
                         tr("row {} is past the limit of {}", row, WythoffRowEngine::last_row));
    }
    std::unique_ptr<HeapTable>& table = rows_[row.clamped()];
    if (!table) {
      table = std::make_unique<HeapTable>(
          std::make_unique<WythoffRowEngine>(row.clamped(), budget()), Values::nimbers, budget());
    }
    return *table;
  }

  bool fill(Key /*from*/, Key to, Values values, Sequence& /*table*/) override {
    if (values == Values::nimbers && !goes_by_row(std::min(to[0], to[1]), std::max(to[0], to[1])))
      grid_.at(to[0], to[1]);
    return false;
  }

  bool fickle(Key key) override { return is_fickle(key[0], key[1]); }
  [[nodiscard]] Integer breadth(Key key) const override { return key[0] + key[1]; }

 private:
  // A row stops at its period, which comes later in each row. A grid is quicker until it is long,
  // and for the rows whose period is far off, until it is out of reach.
  [[nodiscard]] bool goes_by_row(const Integer& low, const Integer& high) const {
    constexpr std::uint64_t long_grid = 100'000;
    constexpr std::uint64_t last_quick_row = 24;
    constexpr std::uint64_t last_likely_row = 200;
    constexpr std::uint64_t most_cells = 1'000'000'000;
    if (high <= long_grid || low > last_likely_row || grid_.covers(low, high)) return false;
    return low <= last_quick_row || low * high > most_cells || !budget().fits(4 * low * high);
  }

  [[nodiscard]] std::optional<Period> law_of_row(const Integer& low, const Integer& high) const {
    const auto row = rows_.find(low.clamped());
    if (row == rows_.end() || !row->second || !goes_by_row(low, high)) return std::nullopt;
    return row->second->period_used(high);
  }

  // A nimber is near the larger heap, so few options can have it.
  WythoffMoves moves_by_row(Key key, const Integer& value) {
    const auto& [low, high] = std::minmax(key[0], key[1]);
    WythoffMoves moves;
    const auto consider = [&](const Integer& row, const Integer& column) {
      if (value > column + row || value < column - row - row || row_table(row).at(column) != value)
        return;
      moves.note(key[0], key[1], key[0] < key[1] ? HeapPair{row, column} : HeapPair{column, row});
    };
    for (Integer column = std::max(Integer(0), value - low);
         column < high && column <= value + low + low; ++column)
      consider(low, column);
    for (Integer take = 1; take <= low; ++take) {
      consider(low - take, high);
      consider(low - take, high - take);
    }
    return moves;
  }

  [[nodiscard]] bool grid_is_cheaper(Key key, const Integer& value) const {
    return grid_.covers(key[0], key[1]) ||
           WythoffGrid::work(key[0], key[1]) <= wythoff_levels_work(key[0], key[1], value);
  }

  WythoffMoves moves_to_nimber(Key key, const Integer& value) {
    if (value == 0) return wythoff_moves(key[0], key[1]);
    WythoffMoves moves;
    if (value >= key[0] + key[1]) return moves;
    if (key[0] == 0 || key[1] == 0) {
      moves.note(key[0], key[1], key[0] == 0 ? HeapPair{0, value} : HeapPair{value, 0});
      return moves;
    }
    if (goes_by_row(std::min(key[0], key[1]), std::max(key[0], key[1])))
      return moves_by_row(key, value);
    if (!grid_is_cheaper(key, value)) return wythoff_levels(key[0], key[1], value, budget()).moves;
    grid_.at(key[0], key[1]);
    for_each_option({.game = &game(), .key = key}, workspace(), [&](Option option) {
      const HeapPair to{option[0].key[0], option[0].key[1]};
      if (grid_.at(to[0], to[1]) == value) moves.note(key[0], key[1], to);
      return true;
    });
    return moves;
  }

  // A firm pair keeps its nimber in misere play, and a fickle one swaps 0 and 1.
  WythoffMoves misere_moves(Key key, const Integer& value) {
    WythoffMoves moves = moves_to_nimber(key, value);
    for (auto* const move : {&moves.first_heap, &moves.second_heap, &moves.both_heaps}) {
      if (*move && is_fickle((**move)[0], (**move)[1])) move->reset();
    }
    for (int a = 0; a <= 2; ++a) {
      for (int b = 0; b <= 2; ++b) {
        if (is_fickle(a, b) && wythoff_loses(a, b) == (value == 1))
          moves.note(key[0], key[1], {a, b});
      }
    }
    return moves;
  }

  WythoffGrid grid_;
  std::map<std::uint64_t, std::unique_ptr<HeapTable>> rows_;
};

class Wythoff final : public SolvedGame, public Referee, public Drawable, public StatedRule {
 public:
  Wythoff() : SolvedGame("wythoff", KeyShape::tuple, {.least = 2, .most = 2}) {}

  void options(Key key, OptionSink& sink) const override {
    for (const auto& [first, second] : {std::pair{1, 0}, std::pair{0, 1}, std::pair{1, 1}}) {
      for (HeapPair to{key[0] - first, key[1] - second}; to[0] >= 0 && to[1] >= 0;
           to = {to[0] - first, to[1] - second}) {
        if (!sink.add_part(*this, to)) return;
      }
    }
  }

  Key canonical(Key key, std::vector<Integer>& spare) const override {
    if (key[0] <= key[1]) return key;
    return spare = {key[1], key[0]};
  }

  void draw(Key key, Canvas& canvas) const override { draw_queen(*this, key, canvas); }

  void judge(Key from, Key left, OptionSink& sink) const override {
    const bool both = places_changed(from, left).size() == 2;
    const Integer first = amount_lost(from[0], left[0]);
    const Integer second = amount_lost(from[1], left[1]);
    if (both && first != second) {
      throw Error(
          tr("a move in both heaps takes the same from each, not {} and {}", first, second));
    }
    sink.add_part(*this, left);
  }

  // Not translated: it is written in the rule language.
  [[nodiscard]] std::string rule() const override {
    return "g(a, b) -> g(a - k, b) | g(a, b - k) | g(a - k, b - k) for k in 1..max(a, b)";
  }

 private:
  [[nodiscard]] GameTraits stated_traits() const override {
    return {.referee = this, .drawing = this, .stated_rule = this};
  }
  std::unique_ptr<Solver> solver(Workspace& workspace) const override {
    return make_solver<WythoffSolver>(*this, workspace);
  }
};

std::shared_ptr<const Game> make_wythoff(GameRequest& request) {
  const Integer k =
      request.text.empty() ? 1 : positive_parameter(request, tr("the bound on the difference"));
  return k == 1 ? std::make_shared<Wythoff>() : make_wide_wythoff(k);
}

}  // namespace

void WythoffMoves::note(const Integer& a, const Integer& b, const HeapPair& to) {
  if (to[0] < a && to[1] == b) first_heap = to;
  if (to[0] == a && to[1] < b) second_heap = to;
  if (to[0] < a && a - to[0] == b - to[1]) both_heaps = to;
}

WythoffMoves wythoff_moves(const Integer& a, const Integer& b) {
  WythoffMoves moves;
  if (Integer left = partner(b); left < a) moves.first_heap = {std::move(left), b};
  if (Integer left = partner(a); left < b) moves.second_heap = {a, std::move(left)};
  const auto& [low, high] = std::minmax(a, b);
  if (const Integer take = low - floor_phi(high - low); take > 0)
    moves.both_heaps = {a - take, b - take};
  return moves;
}

extern constexpr GameEntry wythoff_entry{
    .info = {.name = "wythoff",
             .aliases = "威佐夫",
             .usage = "wythoff[:K] A B",
             .rules = translatable(
                 "Take any amount from one of two heaps, or the same amount from both. With K, the "
                 "amounts taken from both may differ by less than K."),
             .theorem = translatable(
                 "Lost at (floor(k * phi), floor(k * phi) + k), where phi is the golden "
                 "ratio. In misere play, (0, 1) and (2, 2) replace (0, 0) and (1, 2)."),
             .limits = translatable(
                 "Outcome and moves at any size. Nimbers come from a grid, for heaps up to "
                 "some thousands, or from a row's period if one heap is small."),
             .example = "wythoff 3 4"},
    .parameter = Parameter::optional,
    .make = make_wythoff,
    .samples = "wythoff:2 wythoff:5"};

}  // namespace grundy
