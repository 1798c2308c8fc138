#include "grundy/period.hpp"

#include "base/text.hpp"
#include "lang/printer.hpp"
#include "laws/observations.hpp"
#include "model/traits.hpp"
#include "service/questions/checkpointed.hpp"
#include "service/questions/period_law.hpp"
#include "solve/heap_values.hpp"
#include "solve/workspace.hpp"

namespace grundy {
namespace {

void find_period_of_row(Solver& solver, const PeriodOptions& options, PeriodAnswer& answer) {
  RowTables* const rows = solver.offers().rows;
  const Integer& row = answer.row.emplace(options.row.value());
  if (rows == nullptr)
    throw Error(tr("{} has no rows to choose from; wythoff has", solver.game().name()));
  if (row < 0) throw Error(tr("the row, {}, is negative", row));
  if (answer.game.convention == Convention::misere)
    throw Error(tr("the period of a row is for normal play"));
  if (options.checkpoint)
    throw Error(tr("a row cannot resume from a checkpoint, as it needs the rows before it too"));
  if (auto stop = attempt([&] { rows->row_table(row).find_period(options.to, answer); }))
    answer.stop = std::move(stop);
}

}  // namespace

std::string_view to_string(PeriodStatus status) {
  if (status == PeriodStatus::proved) return "proved";
  return status == PeriodStatus::observed ? "observed" : "unknown";
}

rules::Expr period_law(const PeriodAnswer& answer, const Integer& first, Workspace& workspace) {
  // Judges take no more source than this would make.
  constexpr std::int64_t longest_law = 100'000;
  const Period& period = answer.period.value();
  const Integer end = std::max(first, period.start) + period.period;
  if (end - first > longest_law)
    throw LimitReached(Limit::size, tr("the law would list {} heaps, past the limit of {}",
                                       end - first, longest_law));
  Solver& solver = workspace.solver(*answer.game.game);
  std::vector<std::int64_t> values;
  for (Integer heap = first; heap < end; ++heap) {
    const Integer value =
        answer.row
            ? solver.offers().rows->row_table(*answer.row).at(heap)
            : cell_value(solver, {&heap, 1}, values_for(answer.game.convention, answer.outcomes));
    values.push_back(answer.outcomes ? std::int64_t{value == 0} : value.to_int64().value());
  }
  const rules::Expr heap = rules::variable(number_names(*answer.game.game, 1)[0], 0);
  return laws::periodic_law(heap, period, first.to_int64().value(), values, answer.outcomes,
                            workspace.budget());
}

PeriodAnswer period(const GameChoice& game, const PeriodOptions& options, Context& context) {
  if (!game.game) throw Error(tr("a period needs a game"));
  if (options.to && *options.to < 0) throw Error(tr("the last heap, {}, is negative", *options.to));
  const Question question(context, /*bounded=*/options.to.has_value());
  const Values values = values_for(game.convention, options.outcomes);
  PeriodAnswer answer;
  answer.game = game;
  answer.outcomes = values != Values::nimbers;
  Solver& solver = question.workspace().solver(*game.game);
  if (options.row) {
    find_period_of_row(solver, options, answer);
  } else if (game.game->key_shape() == KeyShape::heap) {
    answer.resumed_from =
        checkpointed(options.checkpoint, game, heap_table(solver, values), answer.stop,
                     [&] { find_period(solver, options.to, values, answer); });
  } else {
    const Message why =
        tr("{} has no period to find: it is not a game of single heaps", game.game->name());
    throw Error(solver.offers().rows != nullptr ? tr("{}; choose one row, as with --row 5", why)
                                                : why);
  }
  if (options.formula && answer.period) {
    if (auto stop = attempt(
            [&] { answer.formula = rules::print(period_law(answer, 0, question.workspace())); }))
      answer.stop = std::move(stop);
  }
  return answer;
}

PeriodAnswer period(std::string_view game, const PeriodOptions& options) {
  Context context;
  return period(parse_game(game, context), options, context);
}

}  // namespace grundy
