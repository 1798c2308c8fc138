#include "engines/dense/move_lister.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

namespace grundy::rules {
namespace {

// One position's list may take this many numbers, 64 MB, before the game is left to search.
constexpr std::size_t most_listed_for_one = std::size_t{1} << 24;
constexpr std::size_t most_listed_for_many = std::size_t{1} << 20;
// From these lengths on, a loop repays the work of starting it for each position.
constexpr std::int64_t shortest_run = 16;
constexpr std::int64_t shortest_sweep = 256;
constexpr std::int64_t turns_before_a_sweep = 8;

struct CrowdedBatch : std::exception {};

std::int64_t divided_down(std::int64_t a, std::int64_t positive) {
  return positive == 1 ? a : (a / positive) - (a % positive < 0 ? 1 : 0);
}

// Narrows a range to the k for which base + slope * k is not negative.
void keep_natural(std::int64_t base, std::int64_t slope, std::int64_t& from, std::int64_t& to) {
  if (slope > 0) from = std::max(from, -divided_down(base, slope));
  if (slope < 0) to = std::min(to, divided_down(base, -slope));
  if (slope == 0 && base < 0) to = INT64_MIN;
}

Column fitted_column(std::int64_t value) {
  if (value <= INT32_MIN || value >= INT32_MAX) throw TooWide();
  return Column::all(value);
}

}  // namespace

MoveLister::MoveLister(const std::deque<DenseRule>& rules, const Box& box, Budget& budget)
    : rules_(rules),
      box_(box),
      budget_(budget),
      ones_then_zeros_(column_length + kernels::column_padding),
      counting_(column_length + kernels::column_padding) {
  std::fill_n(ones_then_zeros_.begin(), column_length, -1);
  std::iota(counting_.begin(), counting_.end(), 0);
}

bool MoveLister::list(std::int32_t first, std::size_t count, const std::uint8_t* small_values) {
  moves_.lanes = count;
  moves_.store.clear();
  moves_.singles.clear();
  moves_.splits.clear();
  moves_.runs.clear();
  moves_.sweeps.clear();
  moves_.known.assign(count + kernels::column_padding, 0);
  first_ = first;
  small_values_ = small_values;
  sweeping_ = false;
  columns_.release(0);
  const auto last = static_cast<std::int32_t>(count) - 1;
  const Column counting{.values = counting_.data(), .least = 0, .most = last};
  positions_ = columns_.combined(kernels::ColumnOp::add, counting, Column::all(first), count, first,
                                 first + last);
  const Column cells = columns_.combined(kernels::ColumnOp::add, counting, Column::all(first - 1),
                                         count, first - 1, first - 1 + last);
  std::vector<Column> parameters;
  for (std::size_t d = 0; d < box_.extents.size(); ++d) {
    const std::int32_t stride = box_.strides[d];
    const std::int32_t extent = box_.extents[d];
    Column number = cells;
    if (stride > 1)
      number = columns_.combined(kernels::ColumnOp::divide, cells, Column::all(stride), count,
                                 cells.least / stride, cells.most / stride);
    if (number.most >= extent) {
      const bool wraps = number.least / extent != number.most / extent;
      number = columns_.combined(kernels::ColumnOp::modulo, number, Column::all(extent), count,
                                 wraps ? 0 : number.least % extent,
                                 wraps ? extent - 1 : number.most % extent);
    }
    parameters.push_back(number);
  }
  try {
    for (const DenseRule& rule : rules_) {
      variables_ = parameters;
      variables_.resize(rule.rule.slots);
      flow(rule, 0, {.variables = variables_, .mask = first_lanes(count), .count = count});
    }
  } catch (const CrowdedBatch&) {
    if (count == 1) throw OutOfOrder();
    return false;
  }
  return true;
}

void MoveLister::sweep(const BatchMoves::Sweep& sweep, std::size_t lane, const SweepSink& sink) {
  const auto stored = [&](std::size_t column) {
    return moves_.store[sweep.columns + (column * moves_.lanes) + lane];
  };
  if (stored(0) == 0) return;
  const DenseRule& rule = *sweep.rule;
  variables_.resize(rule.rule.slots);
  for (std::size_t slot = 0; slot < variables_.size(); ++slot)
    variables_[slot] = Column::all(stored(3 + slot));
  positions_ = Column::all(first_ + static_cast<std::int32_t>(lane));
  sweeping_ = true;
  sink_ = &sink;
  // A loss is often among the first few options.
  std::int64_t length = small_values_ != nullptr ? shortest_sweep : column_length;
  for (std::int64_t from = stored(1); from <= stored(2) && sink_ != nullptr;
       from += std::exchange(length, column_length)) {
    const std::int64_t to = std::min<std::int64_t>(stored(2), from + length - 1);
    const auto count = static_cast<std::size_t>(to - from + 1);
    columns_.release(0);
    const Column values = columns_.combined(
        kernels::ColumnOp::add, {.values = counting_.data(), .least = 0, .most = to - from},
        Column::all(from), count, from, to);
    flow_with(rule, rule.last_loop, {.variables = variables_, .mask = nullptr, .count = count},
              values, first_lanes(count));
  }
}

void MoveLister::flow(const DenseRule& rule, std::size_t step, const Cases& cases) {
  const std::size_t mark = columns_.mark();
  if (step == rule.steps.size()) {
    for (const DenseRule::Move& move : rule.moves) {
      emit(move, cases);
      columns_.release(mark);
    }
    return;
  }
  const DenseRule::Step& now = rule.steps[step];
  if (now.clause->kind == Clause::Kind::test) {
    if (const std::int32_t* const mask =
            columns_.thinned(columns_.clamped(now.formulas[0], cases), cases))
      flow(rule, step + 1, {.variables = cases.variables, .mask = mask, .count = cases.count});
  } else if (!now.clause->is_loop()) {
    flow_with(rule, step, cases, columns_.exact(now.formulas[0], cases), cases.mask);
  } else if (now.clause->expr.op == Op::range) {
    loop_over_range(rule, step, cases);
  } else {
    loop_over_list(rule, step, cases);
  }
  columns_.release(mark);
}

// Goes on past a step that gives its variable this value, in the lanes of a mask that may be null.
void MoveLister::flow_with(const DenseRule& rule, std::size_t step, const Cases& cases,
                           const Column& value, const std::int32_t* mask) {
  budget_.charge(10);
  if (mask == nullptr) return;
  Column& variable = cases.variables[rule.steps[step].clause->slot];
  variable = value;
  flow(rule, step + 1, {.variables = cases.variables, .mask = mask, .count = cases.count});
  variable = {};
}

void MoveLister::loop_over_range(const DenseRule& rule, std::size_t step, const Cases& all) {
  const Column first = columns_.exact(rule.steps[step].formulas[0], all);
  const Column last = columns_.exact(rule.steps[step].formulas[1], all);
  if (last.most < first.least) return;
  if (last.most - first.least >= INT32_MAX || last.least - first.most <= INT32_MIN) throw TooWide();
  const Column gap =
      columns_.measured(columns_.combined(kernels::ColumnOp::subtract, last, first, all.count,
                                          last.least - first.most, last.most - first.least),
                        all);
  const auto lanes_in_round = [&](std::int64_t round) {
    if (round <= gap.least) return all.mask;
    return columns_.thinned(
        columns_.combined(kernels::ColumnOp::less_equal, Column::all(round), gap, all.count, 0, 1),
        all);
  };
  const auto value_in_round = [&](std::int64_t round) {
    return columns_.combined(kernels::ColumnOp::add, first, Column::all(round), all.count,
                             first.least + round, std::min(first.most + round, last.most));
  };
  if (rule.has_runs && step == rule.last_loop && gap.most >= shortest_run) {
    const Cases cases{.variables = all.variables, .mask = lanes_in_round(0), .count = all.count};
    for (const DenseRule::Move& move : rule.moves) add_run(move, cases, first, last);
    return;
  }
  std::int64_t rounds = gap.most + 1;
  if (step == rule.last_loop && gap.most >= shortest_sweep) {
    // Where some lanes have only a few turns, those are taken in step, which spares their sweeps.
    rounds = gap.least < turns_before_a_sweep ? turns_before_a_sweep : 0;
    moves_.sweeps.push_back(
        {.columns = keep({.values = lanes_in_round(rounds), .least = -1, .most = 0}),
         .rule = &rule});
    keep(value_in_round(rounds));
    keep(last);
    for (const Column& variable : all.variables) keep(variable);
  }
  const std::size_t mark = columns_.mark();
  for (std::int64_t round = 0; round < rounds; ++round) {
    flow_with(rule, step, all, value_in_round(round), lanes_in_round(round));
    columns_.release(mark);
  }
}

void MoveLister::loop_over_list(const DenseRule& rule, std::size_t step, const Cases& cases) {
  const DenseRule::Step& now = rule.steps[step];
  const Expr& list = now.clause->expr;
  if (now.fixed) {
    for (const std::int64_t item : *now.fixed)
      flow_with(rule, step, cases, fitted_column(item), cases.mask);
    return;
  }
  if (list.op == Op::list && !now.formulas.empty()) {
    const std::size_t mark = columns_.mark();
    for (const ColumnFormula& item : now.formulas) {
      flow_with(rule, step, cases, columns_.exact(item, cases), cases.mask);
      columns_.release(mark);
    }
    return;
  }
  if (list.op != Op::list_call) return loop_by_lane(rule, step, cases);
  // These lists pick from one sequence, so all lanes can take the same item at the same time.
  const ListFunction& function = list_functions()[static_cast<std::size_t>(list.value)];
  const bool bits = function.name == "bits";
  if (!bits && function.set.empty()) return loop_by_lane(rule, step, cases);
  const Column n = columns_.exact(now.formulas[0], cases);
  if (n.least < 0) return loop_by_lane(rule, step, cases);
  const std::size_t mark = columns_.mark();
  const auto offer = [&](std::int64_t item) {
    const Column has =
        bits ? columns_.combined(kernels::ColumnOp::bit_and, n,
                                 Column::all(std::int64_t{1} << item), cases.count, 0, n.most)
             : columns_.combined(kernels::ColumnOp::less_equal, Column::all(item), n, cases.count,
                                 item <= n.least ? 1 : 0, 1);
    flow_with(rule, step, cases, Column::all(item), columns_.thinned(has, cases));
    columns_.release(mark);
    return true;
  };
  const auto all_bits =
      static_cast<std::int64_t>(std::bit_ceil(static_cast<std::uint64_t>(n.most) + 1) - 1);
  function.list(bits ? all_bits : n.most, offer, charge_);
}

// The plain evaluator makes each lane's list, and the lanes then take their next items together.
void MoveLister::loop_by_lane(const DenseRule& rule, std::size_t step, const Cases& cases) {
  std::vector<std::int32_t> items;
  std::vector<std::size_t> starts{0};
  const NumberSink collect = [&](std::int64_t item) {
    if (items.size() == (cases.count > 1 ? most_listed_for_many : most_listed_for_one))
      throw CrowdedBatch();
    items.push_back(fitted_column(item)[0]);
    return true;
  };
  for (std::size_t lane = 0; lane < cases.count; ++lane) {
    if (cases.mask[lane] != 0)
      columns_.at_lane(cases, lane).each(rule.steps[step].clause->expr, collect);
    starts.push_back(items.size());
  }
  std::int32_t* const values = columns_.allocate();
  std::int32_t* const mask = columns_.allocate();
  std::fill_n(mask, cases.count + kernels::column_padding, 0);
  for (std::size_t round = 0;; ++round) {
    budget_.charge(cases.count);
    Column value{.values = values, .least = INT32_MAX, .most = INT32_MIN};
    for (std::size_t lane = 0; lane < cases.count; ++lane) {
      mask[lane] = starts[lane] + round < starts[lane + 1] ? -1 : 0;
      if (mask[lane] == 0) continue;
      values[lane] = items[starts[lane] + round];
      value.least = std::min<std::int64_t>(value.least, values[lane]);
      value.most = std::max<std::int64_t>(value.most, values[lane]);
    }
    if (value.least > value.most) return;
    flow_with(rule, step, cases, value, mask);
  }
}

// Each number is linear along the run, so what holds at both of its ends holds all along it.
void MoveLister::add_run(const DenseRule::Move& move, const Cases& cases, const Column& first,
                         const Column& last) {
  if (move.parts == 0) return emit(move, cases);
  const std::size_t length = box_.extents.size();
  const std::size_t mark = columns_.mark();
  std::vector<Column> bases;
  std::vector<std::int64_t> strides(move.parts);
  for (std::size_t c = 0; c < move.bases.size(); ++c) {
    bases.push_back(columns_.exact(move.bases[c], cases));
    // One that does not fit leaves no room in the box for a second move.
    strides[c / length] =
        std::clamp<std::int64_t>(strides[c / length] + (move.slopes[c] * box_.strides[c % length]),
                                 INT64_MIN / 2, INT64_MAX / 2);
  }
  const bool backwards = strides[0] < 0;
  const std::size_t columns = make_room(((1 + move.parts) * cases.count) + move.parts);
  const std::size_t strides_at = moves_.store.size() - move.parts;
  for (std::size_t p = 0; p < move.parts; ++p)
    moves_.store[strides_at + p] = static_cast<std::int32_t>(
        std::clamp(backwards ? -strides[p] : strides[p], -most_dense_cells, most_dense_cells));
  moves_.runs.push_back({.columns = columns, .parts = move.parts, .strides = strides_at});
  std::int32_t* const out = &moves_.store[columns];
  budget_.charge(3 * cases.count * bases.size());
  for (std::size_t lane = 0; lane < cases.count; ++lane) {
    if (cases.mask[lane] == 0) continue;
    std::int64_t from = first[lane];
    std::int64_t to = last[lane];
    for (std::size_t c = 0; c < bases.size(); ++c)
      keep_natural(bases[c][lane], move.slopes[c], from, to);
    if (from > to) continue;
    out[lane] = static_cast<std::int32_t>(to - from + 1);
    for (std::size_t p = 0, c = 0; p < move.parts; ++p) {
      std::int64_t start = 1;
      std::int64_t end = 1;
      for (std::size_t d = 0; d < length; ++d, ++c) {
        const std::int64_t at_start = bases[c][lane] + (move.slopes[c] * from);
        const std::int64_t at_end = bases[c][lane] + (move.slopes[c] * to);
        if (std::max(at_start, at_end) >= box_.extents[d])
          throw OutOfBox(d, std::max(at_start, at_end));
        start += at_start * box_.strides[d];
        end += at_end * box_.strides[d];
      }
      if (std::max(start, end) >= positions_[lane]) throw OutOfOrder();
      out[((1 + p) * cases.count) + lane] = static_cast<std::int32_t>(backwards ? end : start);
    }
  }
  columns_.release(mark);
}

void MoveLister::emit(const DenseRule::Move& move, const Cases& cases) {
  if (sweeping_ && sink_ == nullptr) return;
  numbers_.clear();
  indices_.clear();
  for (const ColumnFormula& number : move.numbers)
    numbers_.push_back(columns_.clamped(number, cases).operand());
  for (std::size_t p = 0; p < std::max<std::size_t>(1, move.parts); ++p)
    indices_.push_back(columns_.allocate());
  budget_.charge(20 + (cases.count / 2));
  kernels::Indexed found{.outside = false, .late = false, .near = false, .count = 1};
  if (move.parts > 0) {
    found = kernels_.index_moves({.numbers = numbers_.data(),
                                  .parts = move.parts,
                                  .length = box_.extents.size(),
                                  .extents = box_.extents.data(),
                                  .strides = box_.strides.data(),
                                  .mask = cases.mask,
                                  .positions = positions_.operand(),
                                  .first_unknown = first_,
                                  .packed = sweeping_,
                                  .indices = indices_.data(),
                                  .count = cases.count});
  } else {
    for (std::size_t lane = 0; lane < cases.count; ++lane)
      indices_[0][lane] = sweeping_ ? 0 : ~cases.mask[lane];
  }
  if (found.outside) throw escape(cases);
  if (found.late) throw OutOfOrder();
  if (sweeping_) {
    if (!(*sink_)(indices_, found.count)) sink_ = nullptr;
  } else if (indices_.size() == 1 && small_values_ != nullptr && !found.near) {
    kernels_.gather_bits(small_values_, indices_[0], moves_.known.data(), cases.count);
  } else {
    const std::size_t columns = moves_.store.size();
    for (const std::int32_t* const part : indices_)
      keep({.values = part, .least = -1, .most = box_.cells});
    indices_.size() == 1 ? moves_.singles.push_back(columns)
                         : moves_.splits.push_back({.columns = columns, .parts = move.parts});
  }
}

OutOfBox MoveLister::escape(const Cases& cases) const {
  OutOfBox farthest(0, 0);
  for (std::size_t lane = 0; lane < cases.count; ++lane) {
    const auto value = [lane](const kernels::Operand<std::int32_t>& number) {
      return number.values != nullptr ? number.values[lane] : number.uniform;
    };
    if (cases.mask[lane] == 0 || value(std::ranges::min(numbers_, {}, value)) < 0) continue;
    for (std::size_t c = 0; c < numbers_.size(); ++c) {
      const std::size_t d = c % box_.extents.size();
      if (value(numbers_[c]) >= box_.extents[d] && value(numbers_[c]) > farthest.value)
        farthest = {d, value(numbers_[c])};
    }
  }
  return farthest;
}

// Adds so many zeros to the store, and returns their place.
std::size_t MoveLister::make_room(std::size_t numbers) {
  std::vector<std::int32_t>& store = moves_.store;
  const std::size_t at = store.size();
  // While the store grows, its old copy is still there.
  if (at + numbers > (moves_.lanes > 1 ? most_listed_for_many : most_listed_for_one) ||
      (at + numbers > store.capacity() && !budget_.fits(2 * (at + numbers) * sizeof store[0])))
    throw CrowdedBatch();
  memory_.grow(store, numbers);
  store.resize(at + numbers);
  return at;
}

std::size_t MoveLister::keep(const Column& column) {
  const std::size_t at = make_room(moves_.lanes);
  column.uniform() ? std::fill_n(&moves_.store[at], moves_.lanes, column[0])
                   : std::copy_n(column.values, moves_.lanes, &moves_.store[at]);
  return at;
}

}  // namespace grundy::rules
