#include "engines/dense/dense_table.hpp"

#include <algorithm>
#include <utility>

#include "base/box.hpp"
#include "engines/tables/sequence.hpp"

namespace grundy::rules {
namespace {

std::vector<std::int64_t> corner_numbers(Key corner) {
  std::vector<std::int64_t> numbers;
  for (const Integer& number : corner) numbers.push_back(number.to_int64().value());
  return numbers;
}

Integer bytes_of_win_rows(Key corner) {
  return box_volume(corner.first(corner.size() - 1)) * ((corner.back() / 64) + 1) * 8;
}

}  // namespace

DenseTable::DenseTable(const Definition& definition, std::size_t game, Budget& budget,
                       Values values)
    : definition_(definition),
      game_(game),
      budget_(budget),
      values_(values),
      memory_(budget, table_task),
      usable_(!definition.rules[0].parameters.empty()) {
  // The outcomes of two parts do not say who wins their sum.
  const std::size_t parts_allowed = values == Values::nimbers ? SIZE_MAX : 1;
  for (const Rule& rule : definition.rules) {
    for (const std::vector<Piece>& pieces : rule.alternatives) {
      usable_ = usable_ && rule.numbers_only && pieces.size() <= parts_allowed &&
                std::ranges::all_of(pieces, [game](const Piece& piece) {
                  return piece.is_plain() && piece.game == game;
                });
    }
  }
}

// The answer's copy of the values needs room too.
bool DenseTable::could_cover(Key corner) {
  if (!usable_) return false;
  const Integer cells = box_volume(corner);
  return (cells <= most_dense_cells && budget_.fits(cells * (2 * sizeof(std::uint32_t)))) ||
         has_lines(corner);
}

bool DenseTable::has_ranges(Key corner) const {
  return moves_in_ranges(dense_rules(definition_, corner_numbers(corner)));
}

// Lines within one box are lines within any smaller one, and are seldom found only in a larger.
bool DenseTable::has_lines(Key corner) {
  if (!usable_ || values_ == Values::nimbers || !budget_.fits(2 * bytes_of_win_rows(corner)))
    return false;
  const std::vector<std::int64_t> largest = corner_numbers(corner);
  if (lines_corner_.empty() ||
      (lines_ && !std::ranges::equal(largest, lines_corner_, std::less_equal{}))) {
    lines_ = line_moves(definition_, largest);
    lines_corner_ = largest;
  }
  return lines_.has_value();
}

bool DenseTable::build(Key corner, BoxMethod method) {
  const bool built = (method == BoxMethod::lines && build_by_lines(corner)) ||
                     build_by_options(corner, method == BoxMethod::ranges);
  if (!built) forget();
  return usable_ = built;
}

bool DenseTable::build_by_lines(Key corner) {
  if (!has_lines(corner)) return false;
  lay_out(corner, /*last_slowest=*/false);
  memory_.resize(bytes_of_win_rows(corner));
  sieve_lines(lines_.value(), corner_numbers(corner), values_ == Values::misere_outcomes, budget_,
              wins_);
  return true;
}

bool DenseTable::build_by_options(Key wanted, bool slide) {
  // Rough bounds on wasted work: this many tries, and a box 64 times as large as was asked for.
  constexpr int most_tries = 12;
  std::vector<Integer> corner(wanted.begin(), wanted.end());
  for (int tries = 0; tries < most_tries; ++tries) {
    forget();
    if (box_volume(corner) > most_dense_cells || !could_cover(corner)) break;
    lay_out(corner, last_slowest_);
    const Box box{.extents = {extents_.begin(), extents_.end()},
                  .strides = {strides_.begin(), strides_.end()},
                  .cells = static_cast<std::int32_t>(box_volume(corner).clamped())};
    memory_.resize(Integer(box.cells) * sizeof(std::uint32_t));
    try {
      fill_dense(dense_rules(definition_, corner_numbers(corner)), box, values_, slide, budget_,
                 cells_);
      return true;
    } catch (const OutOfBox& escape) {
      // The box is widened by steps, as how far the moves go is known only from trying.
      corner[escape.number] = std::max(Integer(escape.value), (2 * corner[escape.number]) + 1);
      if (box_volume(corner) > (64 * box_volume(wanted)) + 4096) break;
    } catch (const OutOfOrder&) {
      if (std::exchange(last_slowest_, true) || corner.size() == 1) break;
    } catch (const TooWide&) {
      break;
    } catch (const Fault&) {
      break;
    } catch (const LimitReached& limit) {
      // Like a fault, a list or a recursion that is too large may be where play never comes.
      if (limit.stop().limit != Limit::size || budget_.rationed()) throw;
      break;
    }
  }
  return false;
}

void DenseTable::lay_out(Key corner, bool last_slowest) {
  forget();
  extents_.resize(corner.size());
  strides_.resize(corner.size());
  std::uint64_t cells = 1;
  for (std::size_t i = 0; i < corner.size(); ++i) {
    const std::size_t d = last_slowest ? i : corner.size() - 1 - i;
    strides_[d] = cells;
    cells *= extents_[d] = corner[d].clamped() + 1;
  }
}

void DenseTable::forget() {
  extents_.clear();
  cells_ = {};
  wins_ = {};
  memory_.resize(0);
}

bool DenseTable::contains(Key key) const {
  return std::ranges::equal(key, extents_, [](const Integer& number, std::uint64_t extent) {
    return number.clamped() < extent;
  });
}

std::uint64_t DenseTable::place_of(Key key) const {
  std::uint64_t place = 0;
  for (std::size_t d = 0; d < key.size(); ++d) place += key[d].clamped() * strides_[d];
  return place;
}

std::uint64_t DenseTable::finished() const { return wins_.finished + cells_.size(); }

bool DenseTable::covers(Key key) const {
  return !extents_.empty() && contains(key) && place_of(key) < finished();
}

std::uint32_t DenseTable::at(Key key) const {
  const std::uint64_t place = place_of(key);
  if (wins_.finished == 0)
    return cells_.visit([place](const auto* values) -> std::uint32_t { return values[place]; });
  const std::uint64_t along = key.back().clamped();
  return wins_.words[(place / extents_.back() * wins_.row_words) + (along / 64)] >> (along % 64) &
         1;
}

void DenseTable::append(Key from, Key to, Sequence& table) const {
  const std::uint64_t row = (to.back() - from.back() + 1).clamped();
  for (std::vector<Integer> numbers(from.begin(), from.end()); contains(to) && covers(numbers);) {
    const std::uint64_t place = place_of(numbers);
    const std::uint64_t step = strides_.back();
    const std::uint64_t count = std::min(row, (finished() - place + step - 1) / step);
    if (wins_.finished > 0) {
      table.append_bits(&wins_.words[place / extents_.back() * wins_.row_words],
                        from.back().clamped(), count);
    } else {
      cells_.visit([&](const auto* values) { table.append_every(values + place, step, count); });
    }
    numbers.back() = to.back();
    if (count < row || !next_in_box(numbers, from, to)) return;
  }
}

}  // namespace grundy::rules
