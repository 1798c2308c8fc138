#include "grundy/period.hpp"

#include "core/text.hpp"
#include "questions/checkpointed.hpp"
#include "sums/workspace.hpp"

namespace grundy {

std::string_view to_string(PeriodStatus status) {
  if (status == PeriodStatus::proved) return "proved";
  return status == PeriodStatus::observed ? "observed" : "unknown";
}

PeriodAnswer period(const GameChoice& game, const PeriodOptions& options, Context& context) {
  if (!game.game) throw Error("a period needs a game");
  if (!game.game->arity().is_one() || game.game->label_count() > 0) {
    throw Error(
        message(game.game->name(), " has no period to find: it is not a game of single heaps"));
  }
  if (options.to && *options.to < 0)
    throw Error(message("the last heap, ", *options.to, ", is negative"));
  const Question question(context, /*bounded=*/options.to.has_value());
  const Values values = values_for(game.convention, options.outcomes);
  PeriodAnswer answer;
  answer.game = game;
  answer.outcomes = values != Values::nimbers;
  Solver& solver = question.workspace().solver(*game.game);
  answer.resumed_from =
      checkpointed(options.checkpoint, game, solver.heap_table(values), answer.stop,
                   [&] { solver.find_period(options.to, values, answer); });
  return answer;
}

PeriodAnswer period(std::string_view game, const PeriodOptions& options) {
  Context context;
  return period(parse_game(game, context), options, context);
}

}  // namespace grundy
