#include "service/questions/position_values.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "solve/analysis.hpp"
#include "solve/heap_values.hpp"
#include "solve/sinks.hpp"

namespace grundy {

bool has_sudden_win(const Game& game, const SuddenWins& wins, Key key, OptionSink& meter) {
  if (!game.arity().is_one()) return wins.has_win(key, meter);
  return std::ranges::any_of(key,
                             [&](const Integer& heap) { return wins.has_win({&heap, 1}, meter); });
}

PositionValues::PositionValues(const GameChoice& game, bool outcomes, Workspace& workspace)
    : game_(game),
      wins_(traits_of(*game.game).sudden_wins),
      valued_(wins_ != nullptr ? wins_->careful() : game.game),
      family_(traits_of(*game.game).members),
      values_(values_for(game.convention, outcomes)),
      workspace_(workspace),
      solver_(workspace.solver(*valued_)) {}

std::optional<Integer> PositionValues::at(Key key) const {
  if (wins_ != nullptr) {
    Visitor meter(workspace_, [](Option /*option*/) { return true; });
    if (has_sudden_win(*game_.game, *wins_, key, meter)) return std::nullopt;
  }
  if (valued_->arity().is_one() && key.size() > 1) return of_sum(key);
  if (family_ == nullptr) return cell_value(solver_, key, values_);
  // Where each member is a game of its own, as a graph is, only the latest is kept.
  const Term member = family_->member(key);
  if (member_game_ && member_game_.get() != &member.game()) workspace_.forget_game(*member_game_);
  member_game_ = member.game().shared_from_this();
  return cell_value(workspace_.solver(*member_game_), member.numbers(), values_);
}

// Several numbers of a game of heaps are a sum.
Integer PositionValues::of_sum(Key heaps) const {
  constexpr std::uint64_t work_per_sum = 300;
  workspace_.budget().charge(work_per_sum);
  const Position position = Position(valued_, {heaps.begin(), heaps.end()}).under(game_.convention);
  const std::unique_ptr<Analysis> analysis = analyse(position, workspace_);
  if (values_ != Values::nimbers && analysis->outcome() != Outcome::draw) return analysis->wins();
  if (std::optional<Integer> nimber = analysis->nimber(/*insist=*/true)) return *nimber;
  throw LimitReached(Limit::size,
                     tr("the value of {} is infinite through a cycle", position.to_string()));
}

}  // namespace grundy
