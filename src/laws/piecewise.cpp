#include "laws/piecewise.hpp"

#include <algorithm>
#include <numeric>

#include "lang/linear_form.hpp"
#include "laws/cases.hpp"

namespace grundy::laws {
namespace {

// A longer law is no use to a person, and the language could not read it back.
constexpr std::size_t largest_piecewise_law = 6000;
constexpr std::size_t deepest_piecewise_law = 120;
constexpr std::size_t most_grid_cells = std::size_t{1} << 23;
// A number with fewer values than this is taken to be bounded, so the table holds them all.
constexpr std::size_t short_extent = 24;

using Coordinates = std::vector<std::int64_t>;

// Calls `visit(point, value)` for each known cell, until it returns false.
template <class Visit>
bool each_known(const Grid& grid, Visit visit) {
  Coordinates point(grid.extents.size());
  for (const std::int32_t value : grid.cells) {
    if (value != Grid::unknown && !visit(point, value)) return false;
    for (std::size_t i = point.size(); i-- > 0 && std::cmp_equal(++point[i], grid.extents[i]);)
      point[i] = 0;
  }
  return true;
}

std::size_t cell_at(const Grid& grid, const Coordinates& point) {
  std::size_t cell = 0;
  for (std::size_t i = 0; i < point.size(); ++i)
    cell = (cell * grid.extents[i]) + static_cast<std::size_t>(point[i]);
  return cell;
}

// The grid seen as layers along one axis.
struct Layers {
  Layers(const Grid& whole, std::size_t which)
      : grid(whole),
        axis(which),
        count(whole.extents[which]),
        run(std::accumulate(whole.extents.begin() + std::ptrdiff_t(which) + 1, whole.extents.end(),
                            std::size_t{1}, std::multiplies{})),
        size(whole.cells.size() / count) {}

  [[nodiscard]] std::int32_t at(std::size_t layer, std::size_t cell) const {
    return grid.cells[(((cell / run * count) + layer) * run) + (cell % run)];
  }
  // Layers `first`, `first + step` and so on, laid over each other, less `saltus` for each period.
  [[nodiscard]] Grid slice(std::size_t first, std::size_t step, std::size_t period,
                           std::int32_t saltus) const {
    Grid part{
        .terms = grid.terms, .extents = grid.extents, .cells = std::vector(size, Grid::unknown)};
    part.terms.erase(part.terms.begin() + std::ptrdiff_t(axis));
    part.extents.erase(part.extents.begin() + std::ptrdiff_t(axis));
    for (std::size_t cell = 0; cell < size; ++cell) {
      for (std::size_t layer = first; layer < count && part.cells[cell] == Grid::unknown;
           layer += step) {
        if (at(layer, cell) != Grid::unknown)
          part.cells[cell] = at(layer, cell) - (saltus * static_cast<std::int32_t>(layer / period));
      }
    }
    return part;
  }

  const Grid& grid;
  std::size_t axis;
  std::size_t count;
  std::size_t run;
  std::size_t size;
};

struct Repeat {
  std::size_t axis = 0;
  std::size_t start = 0;
  std::size_t period = 1;
  std::int32_t saltus = 0;
};

class PiecewiseFitter {
 public:
  PiecewiseFitter(bool is_test, Budget& budget) : is_test_(is_test), budget_(budget) {}

  /// `cuts` bounds the diagonal cuts on the way to any slice.
  std::optional<Expr> fit(const Grid& grid, int cuts) {
    budget_.charge(200 + (10 * grid.cells.size()));
    std::optional<Expr> law = whole_law(grid);
    if (law) return law;
    std::optional<Repeat> best;
    for (std::size_t axis = 0; axis < grid.extents.size(); ++axis) {
      const std::optional<Repeat> found = repeat_along(Layers(grid, axis));
      if (found && (!best || found->start + found->period < best->start + best->period))
        best = found;
    }
    if (best) law = by_slices(grid, *best, cuts);
    for (std::size_t i = 0; i < grid.extents.size() && cuts > 0 && !best; ++i) {
      for (std::size_t j = i + 1; j < grid.extents.size() && !law; ++j)
        law = by_cut(grid, i, j, cuts - 1);
    }
    return law && law->size <= largest_piecewise_law && law->depth <= deepest_piecewise_law
               ? law
               : std::nullopt;
  }

 private:
  // A constant, or a short law of one quantity, such as a sum or a difference of the numbers.
  std::optional<Expr> whole_law(const Grid& grid) {
    std::optional<std::int32_t> only;
    if (each_known(grid, [&](const Coordinates& /*point*/, std::int32_t value) {
          return std::exchange(only, value).value_or(value) == value;
        }))
      return number(only.value_or(0));
    const std::size_t count = grid.terms.size();
    std::optional<Expr> best;
    const auto consider = [&](const Expr& term, const auto& quantity) {
      std::optional<Expr> law = law_in(grid, term, quantity);
      if (law && (!best || law->size < best->size)) best = std::move(law);
    };
    if (count > 2) {
      rules::LinearForm sum;
      for (const Expr& term : grid.terms) sum.add(term);
      consider(sum.to_expr().value(), [](const Coordinates& p) {
        return std::accumulate(p.begin(), p.end(), std::int64_t{0});
      });
    }
    for (std::size_t i = 0; i < count; ++i) {
      for (std::size_t j = i + 1; j < count; ++j) {
        const Expr& a = grid.terms[i];
        const Expr& b = grid.terms[j];
        const Expr gap = rules::linear_form(a).add(b, -1).to_expr().value();
        consider(rules::linear_form(a).add(b).to_expr().value(),
                 [=](const Coordinates& p) { return p[i] + p[j]; });
        consider(call("min", {a, b}), [=](const Coordinates& p) { return std::min(p[i], p[j]); });
        consider(call("max", {a, b}), [=](const Coordinates& p) { return std::max(p[i], p[j]); });
        consider(call("abs", {gap}), [=](const Coordinates& p) { return std::abs(p[i] - p[j]); });
        const std::int64_t longest =
            static_cast<std::int64_t>(std::max(grid.extents[i], grid.extents[j]));
        for (std::int64_t m = 3; m <= longest / 3; ++m) {
          const auto remainder = [=](const Coordinates& p) {
            return (((p[i] - p[j]) % m) + m) % m;
          };
          const std::optional<Grid> line = line_of(grid, gap, remainder);
          if (!line) continue;
          Cases cases{.term = gap,
                      .opening = {},
                      .cycle = std::vector<std::optional<Expr>>(static_cast<std::size_t>(m))};
          for (std::size_t r = 0; r < line->cells.size(); ++r) {
            if (line->cells[r] != Grid::unknown) cases.cycle[r] = number(line->cells[r]);
          }
          if (Expr law = law_of(cases, is_test_); !best || law.size < best->size)
            best = std::move(law);
          break;
        }
      }
    }
    if (best && best->op == Op::equal && best->args[0].name == "abs" && best->args[1].value == 0 &&
        best->args[0].args[0].op == Op::subtract)
      best = make(Op::equal, best->args[0].args[0].args);
    return best;
  }

  // The values by some quantity, if they depend on nothing else.
  template <class Quantity>
  std::optional<Grid> line_of(const Grid& grid, const Expr& term, const Quantity& quantity) {
    std::vector<std::int32_t> cells;
    std::uint64_t work = 100;
    const bool depends = each_known(grid, [&](const Coordinates& point, std::int32_t value) {
      const auto place = static_cast<std::size_t>(quantity(point));
      work += 8;
      if (place >= cells.size()) cells.resize(place + 1, Grid::unknown);
      const std::int32_t before = std::exchange(cells[place], value);
      return before == value || before == Grid::unknown;
    });
    budget_.charge(work);
    if (!depends) return std::nullopt;
    return Grid{.terms = {term}, .extents = {cells.size()}, .cells = std::move(cells)};
  }

  template <class Quantity>
  std::optional<Expr> law_in(const Grid& grid, const Expr& term, const Quantity& quantity) {
    const std::optional<Grid> line = line_of(grid, term, quantity);
    return line ? fit(*line, 0) : std::nullopt;
  }

  // The layer from which on all repeat, if that is at most `latest`. With `near`, it looks only at
  // the half of each long number that is nearer to 0.
  std::optional<std::size_t> start_of(const Layers& layers, const Repeat& repeat,
                                      std::size_t latest, const std::vector<bool>* near) {
    std::size_t layer = layers.count - repeat.period;
    for (bool same = true; same && layer > 0;) {
      for (std::size_t cell = 0; same && cell < layers.size; ++cell) {
        const std::int32_t early = layers.at(layer - 1, cell);
        const std::int32_t late = layers.at(layer - 1 + repeat.period, cell);
        same = early == Grid::unknown || late == Grid::unknown || late - early == repeat.saltus ||
               (near != nullptr && !(*near)[cell]);
      }
      budget_.charge(same ? 6 * layers.size : 20);
      if (same) --layer;
    }
    return layer <= latest ? std::optional(layer) : std::nullopt;
  }

  static std::int32_t last_rise(const Layers& layers, std::size_t period) {
    for (std::size_t layer = layers.count - period; layer-- > 0;) {
      for (std::size_t cell = 0; cell < layers.size; ++cell) {
        if (layers.at(layer, cell) != Grid::unknown &&
            layers.at(layer + period, cell) != Grid::unknown)
          return std::max(0, layers.at(layer + period, cell) - layers.at(layer, cell));
      }
    }
    return 0;
  }

  std::optional<Repeat> repeat_along(const Layers& layers) {
    Grid shape = layers.slice(layers.count, 1, 1, 0);
    std::ranges::fill(shape.cells, 0);
    std::vector<bool> near;
    each_known(shape, [&](const Coordinates& point, std::int32_t /*value*/) {
      near.push_back(
          std::ranges::equal(point, shape.extents, [](std::int64_t place, std::size_t extent) {
            return extent < short_extent || std::cmp_less(2 * place, extent);
          }));
      return true;
    });
    const bool is_short = layers.count < short_extent;
    for (std::size_t period = 1; 3 * period <= layers.count || (period == 1 && layers.count == 2);
         ++period) {
      Repeat repeat{.axis = layers.axis,
                    .period = period,
                    .saltus = is_test_ ? 0 : last_rise(layers, period)};
      // The repeating part must be most of the table. A threshold that moves out with the other
      // numbers is a slope, which only a cut can follow.
      const std::size_t latest =
          is_short && period == 1 ? layers.count - 2 : (layers.count - (2 * period)) / 2;
      const std::optional<std::size_t> start = start_of(layers, repeat, latest, nullptr);
      if (!start || start_of(layers, repeat, latest, &near) != start) continue;
      repeat.start = *start;
      return repeat;
    }
    return std::nullopt;
  }

  std::optional<Expr> by_slices(const Grid& grid, const Repeat& repeat, int cuts) {
    const Layers layers(grid, repeat.axis);
    const Expr& term = grid.terms[repeat.axis];
    Cases cases{
        .term = term, .opening = {}, .cycle = std::vector<std::optional<Expr>>(repeat.period)};
    const auto fit_slice = [&](std::size_t first, std::size_t step, std::optional<Expr>& law) {
      const Grid slice = layers.slice(first, step, repeat.period, repeat.saltus);
      const bool empty = std::ranges::count(slice.cells, Grid::unknown) == std::ssize(slice.cells);
      return empty || (law = fit(slice, cuts)).has_value();
    };
    for (std::size_t layer = repeat.start; layer < repeat.start + repeat.period; ++layer) {
      if (!fit_slice(layer, repeat.period, cases.cycle[layer % repeat.period])) return std::nullopt;
    }
    std::optional<Expr> law;
    if (repeat.start > 1 && repeat.saltus == 0 && grid.terms.size() > 1) {
      // The layers before the threshold may have one law between them.
      Grid opening = grid;
      for (std::size_t cell = 0; cell < grid.cells.size(); ++cell) {
        if (cell / layers.run % layers.count >= repeat.start) opening.cells[cell] = Grid::unknown;
      }
      if (std::optional<Expr> early = whole_law(opening)) {
        law = either_law(make(Op::less, term, number(static_cast<std::int64_t>(repeat.start))),
                         std::move(*early), law_of(cases, is_test_), is_test_);
      }
    }
    for (std::size_t layer = 0; layer < repeat.start; ++layer) {
      if (!fit_slice(layer, layers.count, cases.opening.emplace_back())) return law;
    }
    Expr sliced = with_rise(law_of(cases, is_test_), term, repeat);
    return law && law->size <= sliced.size ? law : sliced;
  }

  static Expr with_rise(Expr law, const Expr& term, const Repeat& repeat) {
    if (repeat.saltus == 0) return law;
    const Expr laps = repeat.period == 1 ? term
                                         : make(Op::divide, term,
                                                number(static_cast<std::int64_t>(repeat.period)));
    return rules::LinearForm().add(laps, repeat.saltus).add(law).to_expr().value();
  }

  // The side where number `big` is at least number `small` plus `gap`.
  std::optional<Expr> one_side(const Grid& grid, std::size_t big, std::size_t small,
                               std::int64_t gap, int cuts) {
    Grid side = grid;
    side.terms[big] = rules::linear_form(grid.terms[big])
                          .add(grid.terms[small], -1)
                          .add(number(-gap))
                          .to_expr()
                          .value();
    // Only a rectangle is kept, so that every row is long enough to show its period.
    side.extents[small] = std::min(grid.extents[small], (grid.extents[big] + 1) / 2);
    side.extents[big] = grid.extents[big] - side.extents[small] + 1 - static_cast<std::size_t>(gap);
    side.cells.assign(std::accumulate(side.extents.begin(), side.extents.end(), std::size_t{1},
                                      std::multiplies{}),
                      0);
    if (side.cells.empty()) return std::nullopt;
    std::vector<std::int32_t> cells;
    each_known(side, [&](Coordinates point, std::int32_t /*value*/) {
      point[big] += point[small] + gap;
      cells.push_back(grid.cells[cell_at(grid, point)]);
      return true;
    });
    side.cells = std::move(cells);
    return std::min(side.extents[big], side.extents[small]) < short_extent ? std::nullopt
                                                                           : fit(side, cuts);
  }

  std::optional<Expr> by_cut(const Grid& grid, std::size_t i, std::size_t j, int cuts) {
    std::optional<Expr> below = one_side(grid, i, j, 0, cuts);
    std::optional<Expr> above = below ? one_side(grid, j, i, 1, cuts) : std::nullopt;
    if (!above) return std::nullopt;
    return either_law(make(Op::less, grid.terms[i], grid.terms[j]), std::move(*above),
                      std::move(*below), is_test_);
  }

  bool is_test_;
  Budget& budget_;
};

}  // namespace

std::optional<Expr> fit_piecewise(const Grid& grid, bool is_test, Budget& budget) {
  return PiecewiseFitter(is_test, budget).fit(grid, grid.extents.size() <= 2 ? 4 : 2);
}

std::optional<Expr> fit_piecewise(const Observations& data, Budget& budget) {
  Grid grid{.terms = data.terms, .extents = std::vector<std::size_t>(data.terms.size(), 1)};
  for (const Observation& at : data.all) {
    for (std::size_t i = 0; i < grid.extents.size(); ++i) {
      if (at.numbers[i] < 0 || at.value < 0 || at.value > INT32_MAX / 2) return std::nullopt;
      grid.extents[i] = std::max(grid.extents[i], static_cast<std::size_t>(at.numbers[i]) + 1);
    }
  }
  Integer cells = 1;
  for (const std::size_t extent : grid.extents) cells *= extent;
  if (cells > most_grid_cells) return std::nullopt;
  grid.cells.assign(cells.clamped(), Grid::unknown);
  for (const Observation& at : data.all)
    grid.cells[cell_at(grid, at.numbers)] = static_cast<std::int32_t>(at.value);
  std::optional<Expr> law = fit_piecewise(grid, data.is_test, budget);
  return law && data.satisfy(*law, budget) ? law : std::nullopt;
}

}  // namespace grundy::laws
