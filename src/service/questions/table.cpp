// Reading a table. tabulate.cpp fills it.
#include "grundy/table.hpp"

#include "base/text.hpp"
#include "engines/tables/sequence.hpp"
#include "service/questions/endless_cells.hpp"
#include "service/questions/listed_keys.hpp"
#include "service/questions/tabulate.hpp"

namespace grundy {
namespace {

// For a table in which some cells may have no nimber.
Summary summarise_cell_by_cell(const Table& table) {
  Summary summary;
  for (Integer cell = 0; cell < table.size(); ++cell) {
    const Outcome outcome = table.outcome(cell);
    if (outcome == Outcome::loss) ++summary.losing;
    if (outcome == Outcome::draw) ++summary.drawn;
    if (table.infinite(cell)) ++summary.infinite;
    if (table.wins_at_once(cell)) ++summary.sudden_wins;
    summary.last = 0;
    if (!table.has_nimber(cell)) continue;
    summary.last = table.nimber(cell);
    summary.sum += summary.last;
    if (!summary.max_cell || summary.last > summary.max) {
      summary.max = summary.last;
      summary.max_cell = cell;
    }
  }
  if (summary.max_cell) summary.max_at = table.numbers(*summary.max_cell);
  return summary;
}

}  // namespace

Table table(const GameChoice& game, const TableOptions& options, Context& context) {
  const Question question(context, /*bounded=*/true);
  return tabulate(game, options, question.workspace());
}

Table table(std::string_view game, const TableOptions& options) {
  Context context;
  return table(parse_game(game, context), options, context);
}

void Table::check_cell(const Integer& cell) const {
  if (cell < 0 || cell >= size_) {
    throw Error(
        tr("there is no cell {} in a table of {}", cell, counted(size_, "{} cell", "{} cells")));
  }
}

std::vector<Integer> Table::numbers(const Integer& cell) const {
  check_cell(cell);
  if (keys_) return keys_->at(cell.clamped());
  std::vector<Integer> numbers = from;
  Integer rest = cell;
  for (std::size_t i = numbers.size(); i-- > 1;) {
    const Integer extent = to[i] - from[i] + 1;
    numbers[i] += rest % extent;
    rest = rest / extent;
  }
  numbers[0] += rest;
  return numbers;
}

Integer Table::nimber(const Integer& cell) const {
  check_cell(cell);
  if (outcomes) throw Error(tr("a table of outcomes holds no nimbers"));
  if (endless_ && infinite(cell)) throw Error(tr("the value of cell {} is infinite", cell));
  if (sudden_ && wins_at_once(cell))
    throw Error(tr("cell {} has the move win, so it has no nimber", cell));
  return values_->at(offset_ + cell);
}

bool Table::has_nimber(const Integer& cell) const {
  return !infinite(cell) && !outcomes && !(sudden_ && wins_at_once(cell));
}

bool Table::wins_at_once(const Integer& cell) const {
  check_cell(cell);
  return sudden_ && sudden_->get(cell.clamped()) != 0;
}

bool Table::losing(const Integer& cell) const {
  check_cell(cell);
  return values_->at(offset_ + cell) == 0;
}

Outcome Table::outcome(const Integer& cell) const {
  if (losing(cell)) return Outcome::loss;
  return endless_ && endless_->drawn(cell.clamped()) ? Outcome::draw : Outcome::win;
}

bool Table::infinite(const Integer& cell) const {
  check_cell(cell);
  return !outcomes && endless_ && endless_->holds(cell.clamped());
}

std::vector<Integer> Table::finite_options(const Integer& cell) const {
  return infinite(cell) ? endless_->finite_options(cell.clamped()) : std::vector<Integer>();
}

bool Table::exceptional(const Integer& cell) const {
  check_cell(cell);
  if (!fold || !fold->period) return false;
  const Integer heap = from[0] + cell;
  if (heap >= fold->period->start) return false;
  const Period& lap = *fold->period;
  const Integer laps = (lap.start - heap + lap.period - 1) / lap.period;
  return fold_values_->at(heap) + (laps * lap.saltus) !=
         fold_values_->at(heap + (laps * lap.period));
}

std::optional<StoredValues> Table::stored() const {
  if (!values_) return StoredValues{};
  if (!values_->narrow()) return std::nullopt;
  return StoredValues{.data = values_->data<void>(),
                      .width = values_->width(),
                      .count = values_->stored(),
                      .first = offset_};
}

Summary Table::summary() const {
  Summary summary;
  if (size_ == 0) return summary;
  if (endless_ || sudden_) return summarise_cell_by_cell(*this);
  const Totals all = totals(*values_, offset_, offset_ + size_);
  summary.losing = all.zeros;
  if (outcomes) return summary;
  summary.last = nimber(size_ - 1);
  summary.sum = all.sum;
  summary.max = all.max;
  summary.max_cell = all.max_at.value_or(offset_) - offset_;
  summary.max_at = numbers(*summary.max_cell);
  return summary;
}

}  // namespace grundy
