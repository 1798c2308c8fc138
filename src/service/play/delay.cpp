#include "service/play/delay.hpp"

#include "model/sudden_win.hpp"
#include "service/play/ruling.hpp"
#include "solve/analysis.hpp"
#include "solve/law_planner.hpp"
#include "solve/sinks.hpp"
#include "solve/sudden_win.hpp"
#include "solve/sum_graph.hpp"
#include "solve/token_game.hpp"

namespace grundy {
namespace {

constexpr std::uint64_t small_move_work = quick_work / 20;
constexpr std::size_t most_parts_compared = 100;
constexpr std::size_t most_options_counted = 1000;

std::size_t mobility(Part part, Workspace& workspace) {
  std::size_t count = 0;
  for_each_option(part, workspace,
                  [&](Option /*option*/) { return ++count < most_options_counted; });
  return count;
}

// Where numbers are sizes, their total. Where they stand for squares or vertices, the moves left.
Integer life_left(Option option, Workspace& workspace) {
  if (!is_careful(option, workspace)) return -1;
  Integer life;
  for (const Part& part : option) {
    if (!holds_heaps(*part.game)) {
      life += mobility(part, workspace);
    } else {
      for (const Integer& number : part.key) life += number;
    }
  }
  return life;
}

std::optional<Move> first_move(const Position& position, std::size_t first_part,
                               Workspace& workspace) {
  std::optional<Move> move;
  for (std::size_t index = first_part; index < position.part_count() && !move; ++index) {
    workspace.budget().charge(20);
    Visitor sink(workspace, [&](Option option) {
      move.emplace(position, index, option);
      return false;
    });
    list_options(position.part(index), workspace, sink);
  }
  return move;
}

// Improves on `move` step by step, so that it may be cut short at any point.
void lessen(const Position& position, Move& move, Workspace& workspace) {
  const std::size_t end = std::min(position.part_count(), move.part() + most_parts_compared);
  std::size_t widest = 0;
  for (std::size_t index = move.part(); index < end; ++index) {
    const std::size_t options = mobility(position.part(index), workspace);
    if (options <= widest) continue;
    widest = options;
    move = first_move(position, index, workspace).value_or(move);
  }
  const std::size_t index = move.part();
  const Part part = position.part(index);
  // The built-in games of heaps list their smallest move first.
  if (holds_heaps(*part.game) && traits_of(*part.game).referee != nullptr) return;
  Integer most = -1;
  for_each_option(part, workspace, [&](Option option) {
    if (Integer life = life_left(option, workspace); life > most) {
      most = std::move(life);
      move = Move(position, index, option);
    }
    return true;
  });
}

template <class After>
std::optional<Resistance> slowest(const Position& position, const BestPlay& play, After after,
                                  Workspace& workspace) {
  std::optional<Resistance> best;
  for (std::size_t index = 0; index < position.part_count(); ++index) {
    for_each_option(position.part(index), workspace, [&](Option option) {
      const std::uint64_t length = std::uint64_t{play.length(after(index, option))} + 1;
      if (!best || length > best->length)
        best = Resistance{.move = Move(position, index, option), .length = length};
      return true;
    });
  }
  return best;
}

// Rules may fail at a position that the outcome did not depend on. That is no reason not to move.
template <class Work>
void try_within(Workspace& workspace, std::uint64_t allowed, Work work) {
  try {
    attempt_within(workspace.budget(), allowed, work);
  } catch (const Error&) {
    return;
  }
}

}  // namespace

std::optional<Move> small_move(const Position& position, Workspace& workspace) {
  if (may_end_suddenly(position) && is_over(position)) return std::nullopt;
  std::optional<Move> move = first_move(position, 0, workspace);
  if (move) try_within(workspace, small_move_work, [&] { lessen(position, *move, workspace); });
  return move;
}

std::optional<Resistance> longest_resistance(const Position& position, Workspace& workspace) {
  const TokenGame* const tokens =
      position.part_count() == 1 ? as_token_game(*position.part(0).game) : nullptr;
  std::optional<Resistance> best;
  // A lone token's lengths came with its outcome, however large the graph.
  try_within(workspace, tokens != nullptr ? UINT64_MAX : quick_work, [&] {
    if (tokens != nullptr) {
      best = slowest(
          position, tokens->facts(workspace).play(position.convention()),
          [](std::size_t /*index*/, Option option) { return vertex_of(option[0].key); }, workspace);
      return;
    }
    SumGraph sums(position, workspace, may_end_suddenly(position));
    GraphFacts facts(sums.graph(), workspace.budget());
    best = slowest(
        position, facts.play(position.convention()),
        [&](std::size_t index, Option option) { return sums.after(index, option); }, workspace);
  });
  return best;
}

}  // namespace grundy
