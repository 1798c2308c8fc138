#include "service/questions/positions_in_range.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "lang/evaluator.hpp"
#include "model/field_text.hpp"
#include "model/traits.hpp"

namespace grundy {
namespace {

// Puts as much of `amount` as fits into the last numbers, and then those before, down to `first`.
Integer pour(std::vector<Integer>& numbers, std::size_t first, Integer amount, Key from, Key to) {
  for (std::size_t i = numbers.size(); i-- > first;) {
    numbers[i] = std::min(to[i], from[i] + amount);
    amount -= numbers[i] - from[i];
  }
  return amount;
}

// By the sum of the numbers, and then from left to right.
bool next_by_sum(std::vector<Integer>& numbers, Key from, Key to) {
  Integer behind = 0;
  for (std::size_t i = numbers.size(); i-- > 0;) {
    if (behind > 0 && numbers[i] < to[i]) {
      ++numbers[i];
      return pour(numbers, i + 1, behind - 1, from, to) == 0;
    }
    behind += numbers[i] - from[i];
  }
  return pour(numbers, 0, behind + 1, from, to) == 0;
}

// How many lists have a length in the range, where `longer(count, k)` gives the number of length
// k + 1 from that of length k. It may stop short once the total is past 64 bits.
template <class Longer>
Integer count_lists(const Range& range, Longer longer) {
  Integer total = 0;
  Integer count = 1;
  for (std::size_t length = 0;; ++length) {
    if (length >= range.length || count > UINT64_MAX) total += count;
    if (length == range.max_length.value_or(*range.length) || total > UINT64_MAX) return total;
    count = longer(count, length);
  }
}

Parameters formula_parameters(const Game& game, const Range& settled) {
  require_formula_range(game, settled);
  return parameters_of(game, settled);
}

}  // namespace

PositionFormula::PositionFormula(rules::Source source, bool is_test, const GameChoice& game,
                                 const Range& settled, Budget& budget)
    : game_(game),
      parameters_(formula_parameters(*game.game, settled)),
      charge_([&budget](std::uint64_t work) { budget.charge(work); }),
      formula_(std::move(source),
               {.names = parameters_.names,
                .fields = settled.max_length ? Fields(parameters_.fields) : Fields(),
                .program = traits_of(*game.game).program},
               is_test) {
  for (const Message& warning : formula_.warnings()) budget.note(warning);
}

std::int64_t PositionFormula::at(Key key) const {
  constexpr std::uint64_t work_per_formula = 20;
  try {
    charge_(work_per_formula);
    return formula_.at(key, charge_);
  } catch (const rules::Fault& fault) {
    const Position position =
        Position(game_.game, {key.begin(), key.end()}).under(game_.convention);
    formula_.source().refuse(fault.place, tr("at {}: {}", position.to_string(), fault.text()));
  }
}

PositionsInRange::PositionsInRange(const GameChoice& game, const Range& range, Budget& budget,
                                   Order order)
    : game_(game),
      range_(settle_range(game, range)),
      budget_(budget),
      by_sum_(order == Order::by_sum && !range_.max_length && range_.to.size() > 1) {
  if (game.game->key_shape() == KeyShape::fields) fields_ = traits_of(*game.game).fields;
  letters_ = letters_of(range_.alphabet);
  if (!range_.where.empty()) {
    where_.emplace(rules::Source{.name = tr("the formula of --where"), .text = range_.where},
                   /*is_test=*/true, game, range_, budget);
  }
  const auto numbers = static_cast<std::size_t>(std::ranges::count(fields_, Field::number));
  const std::size_t lists = fields_.empty() ? 1 : fields_.size() - numbers;
  shortest_.assign(lists, *range_.length);
  longest_.assign(lists, range_.max_length.value_or(*range_.length));
  lengths_ = shortest_;
  candidates_ = count_candidates();
}

std::uint64_t PositionsInRange::count_candidates() const {
  const auto extent = [&](std::size_t bound) { return range_.to[bound] - range_.from[bound] + 1; };
  if (fields_.empty()) {
    return count_lists(range_,
                       [&](const Integer& count, std::size_t k) { return count * extent(k); })
        .clamped();
  }
  Integer all = 1;
  std::size_t bound = 0;
  for (const Field field : fields_) {
    const Integer items = field == Field::string ? Integer(letters_.size()) : extent(bound++);
    const auto longer = [&](const Integer& count, std::size_t k) {
      return field == Field::bag ? count * (items + k) / (k + 1) : count * items;
    };
    all *= field == Field::number ? items : count_lists(range_, longer);
  }
  return all.clamped();
}

// Makes the first key that has the present lengths.
void PositionsInRange::lay_out() {
  least_.clear();
  most_.clear();
  slots_.clear();
  const auto add = [&](const Integer& least, const Integer& most, Slot slot) {
    least_.push_back(least);
    most_.push_back(most);
    slots_.push_back(slot);
  };
  for (std::size_t i = 0; fields_.empty() && i < lengths_[0]; ++i)
    add(range_.from[i], range_.to[i], Slot::free);
  std::size_t list = 0;
  std::size_t bound = 0;
  for (const Field& field : fields_) {
    const Integer length = field == Field::number ? Integer(1) : lengths_[list++];
    if (field != Field::number && &field != &fields_.back()) add(length, length, Slot::free);
    for (std::size_t i = 0; i < length; ++i) {
      if (field == Field::string) {
        add(letters_.front(), letters_.back(), Slot::letter);
      } else {
        add(range_.from[bound], range_.to[bound],
            field == Field::bag && i > 0 ? Slot::rising : Slot::free);
      }
    }
    if (field != Field::string) ++bound;
  }
  key_ = least_;
}

// An odometer, in which an item of a bag starts again from the item before it.
bool PositionsInRange::step_items() {
  std::size_t at = key_.size();
  while (at > 0 && key_[at - 1] == most_[at - 1]) --at;
  if (at == 0) return false;
  Integer& stepped = key_[at - 1];
  stepped =
      slots_[at - 1] == Slot::letter ? *std::ranges::upper_bound(letters_, stepped) : stepped + 1;
  for (; at < key_.size(); ++at) key_[at] = slots_[at] == Slot::rising ? key_[at - 1] : least_[at];
  return true;
}

bool PositionsInRange::step() {
  if (tried_ == candidates_) return false;
  if (tried_ > 0) {
    if (by_sum_ ? next_by_sum(key_, least_, most_) : step_items()) return true;
    if (!next_by_sum(lengths_, shortest_, longest_)) return false;
  }
  lay_out();
  return true;
}

bool PositionsInRange::next() {
  constexpr std::uint64_t work_per_step = 10;
  while (step()) {
    budget_.report({.unit = translatable("positions"), .done = tried_++, .total = candidates_});
    budget_.charge(work_per_step + key_.size());
    if (!where_ && !range_.keep) return true;
    if ((where_ && where_->at(key_) == 0) || (range_.keep && !range_.keep(key_))) continue;
    // As a term would, but with nothing to allocate.
    const Game& game = *game_.game;
    const std::size_t part = game.arity().is_one() ? 1 : key_.size();
    for (std::size_t at = 0; at < key_.size(); at += part)
      game.validate(Key(key_).subspan(at, part));
    return true;
  }
  return false;
}

}  // namespace grundy
