#include "service/questions/endless_cells.hpp"

#include <algorithm>

#include "solve/analysis.hpp"

namespace grundy {

std::optional<Integer> EndlessCells::value(const Table& table, const std::vector<Integer>& vertices,
                                           std::uint64_t cell, Workspace& workspace,
                                           Reservation& memory) {
  constexpr std::uint64_t work_per_cell = 300;
  workspace.budget().charge(work_per_cell);
  const Position position = Position(table.game.game, vertices).under(table.game.convention);
  const std::unique_ptr<Analysis> analysis = analyse(position, workspace);
  const std::size_t begin = options_.size();
  if (table.outcomes) {
    if (analysis->outcome() != Outcome::draw) return analysis->wins();
  } else {
    if (std::optional<Integer> nimber = analysis->nimber(/*insist=*/true)) return nimber;
    for (const Integer& option : analysis->finite_options()) memory.push(options_, option);
  }
  memory.push(entries_, Entry{.cell = cell, .begin = begin, .end = options_.size()});
  return std::nullopt;
}

const EndlessCells::Entry* EndlessCells::find(std::uint64_t cell) const {
  const auto found = std::ranges::lower_bound(entries_, cell, {}, &Entry::cell);
  return found != entries_.end() && found->cell == cell ? &*found : nullptr;
}

bool EndlessCells::holds(std::uint64_t cell) const { return find(cell) != nullptr; }

bool EndlessCells::drawn(std::uint64_t cell) const {
  const Entry* const entry = find(cell);
  return entry != nullptr && (entry->begin == entry->end || options_[entry->begin] != 0);
}

std::vector<Integer> EndlessCells::finite_options(std::uint64_t cell) const {
  const Entry* const entry = find(cell);
  if (entry == nullptr) return {};
  return {options_.data() + entry->begin, options_.data() + entry->end};
}

}  // namespace grundy
