#include "grundy/quotient.hpp"

#include "base/text.hpp"
#include "service/questions/misere_values.hpp"
#include "solve/quotient_planner.hpp"

namespace grundy {
namespace {

void write_out(JointQuotient& found, QuotientAnswer& answer) {
  const Game& game = *answer.game.game;
  const misere::Monoid& monoid = found.monoid();
  const misere::Presentation named = present(monoid);
  answer.period = found.period_of(game);
  answer.status = answer.period ? QuotientStatus::proved : QuotientStatus::partial;
  answer.to = found.heaps_of(game) - 1;
  answer.order = monoid.order();
  for (const misere::Element generator : monoid.generators())
    answer.generators.push_back(name_of(named.names[generator]));
  for (const auto& [word, element] : named.relations)
    answer.relations.push_back(concat(name_of(word), '=', name_of(named.names[element])));
  for (const misere::Element element : named.in_order) {
    if (monoid.is_lost(element)) answer.losing.push_back(name_of(named.names[element]));
  }
  const Integer end =
      answer.period ? answer.period->start + answer.period->period : found.heaps_of(game);
  for (Integer heap = 0; heap < end; ++heap)
    answer.heaps.push_back(name_of(named.names[found.class_of(game, heap)]));
}

}  // namespace

std::string_view to_string(QuotientStatus status) {
  if (status == QuotientStatus::proved) return "proved";
  return status == QuotientStatus::partial ? "partial" : "unknown";
}

QuotientAnswer quotient(const GameChoice& game, const QuotientOptions& options, Context& context) {
  // With no proof to wait for, a sample is all that there is to give.
  constexpr std::uint64_t sample = 255;
  if (!game.game) throw Error(tr("a quotient needs a game"));
  if (game.game->key_shape() != KeyShape::heap)
    throw Error(
        tr("{} has no quotient to find: it is not a game of single heaps", game.game->name()));
  if (options.to && *options.to < 0) throw Error(tr("the last heap, {}, is negative", *options.to));
  require_misere_play(*game.game);
  // Even a few heaps may have an infinite quotient.
  const Question question(context, /*bounded=*/false);
  const bool provable = has_bounded_moves(question.workspace().solver(*game.game));
  QuotientAnswer answer;
  answer.game = {.game = game.game, .convention = Convention::misere};
  std::optional<JointQuotient> found;
  answer.stop = attempt([&] {
    found.emplace(question.workspace())
        .cover_heaps(*game.game, options.to || provable ? options.to : sample);
    if (options.to || provable) return;
    throw LimitReached(Limit::size, tr("no theorem carries the quotient of {} on to all heaps",
                                       game.game->name()));
  });
  if (found && found->heaps_of(*game.game) > 0) write_out(*found, answer);
  return answer;
}

QuotientAnswer quotient(std::string_view game, const QuotientOptions& options) {
  Context context;
  return quotient(parse_game(game, context), options, context);
}

}  // namespace grundy
