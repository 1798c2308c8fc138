#include "service/play/ruling.hpp"

#include <algorithm>
#include <functional>
#include <numeric>

#include "base/text.hpp"
#include "games/catalog.hpp"
#include "model/referee.hpp"
#include "model/sudden_win.hpp"
#include "solve/law_planner.hpp"
#include "solve/sinks.hpp"
#include "solve/sudden_win.hpp"

namespace grundy {
namespace {

// The pieces that matter, in one order.
std::vector<Part> essence(Option pieces, Workspace& workspace) {
  std::vector<Part> kept;
  for (const Part& piece : pieces) {
    if (!is_empty_heap(piece, workspace)) kept.push_back(piece);
  }
  std::ranges::sort(kept, part_before);
  return kept;
}

std::vector<Integer> numbers_left(const Game& game, Option pieces) {
  std::vector<Integer> numbers;
  for (const Part& piece : pieces) {
    if (piece.game->name() != game.name())
      throw Error(tr("a move in {} cannot leave {}", game.name(), quote_parts({&piece, 1})));
    numbers.insert(numbers.end(), piece.key.begin(), piece.key.end());
  }
  if (!game.arity().is_one() && pieces.size() != 1)
    throw Error(tr("a move in {} leaves one position of that game", game.name()));
  return numbers;
}

// Where the options are too many to list, a law may solve for the one wanted, or the solver may
// still list those of one nimber.
void search_options(Part part, Option wanted, Convention convention, OptionSink& sink,
                    Workspace& workspace) {
  const auto list_all = [&] { part.game->options(part.key, sink); };
  if (attempt_within(workspace.budget(), quick_work / 4, list_all)) return;
  ProvedLaw* const law =
      plan_law(workspace.solver(*part.game), part.key,
               convention == Convention::misere ? Values::misere_outcomes : Values::outcomes);
  if (law != nullptr && law->knows_moves()) return law->list_moves(part, {.pieces = wanted}, sink);
  const bool listed = attempt_within(workspace.budget(), 5 * quick_work, [&] {
    workspace.solver(*part.game).moves_to(part.key, {.nimber = nim_sum(wanted, workspace)}, sink);
  });
  if (!listed) list_all();
}

Message why_no_option(Part part, Option pieces, Workspace& workspace) {
  constexpr std::size_t most_shown = 5;
  const Game& game = *part.game;
  const auto vertex = [&](Part token) { return quote(game.label(token.key[0].clamped())); };
  const auto is_token = [&](Option option) {
    return game.key_shape() == KeyShape::vertex && option.size() == 1 && option[0].game == &game;
  };
  std::vector<std::string> shown;
  Visitor sink(workspace, [&](Option option) {
    std::string text = is_token(option) ? vertex(option[0]) : quote_parts(option);
    if (shown.size() == most_shown) text = "...";
    if (std::ranges::find(shown, text) == shown.end()) shown.push_back(std::move(text));
    return shown.size() <= most_shown;
  });
  list_options(part, workspace, sink);
  if (shown.empty()) return tr("there is no move from {}", quote_parts({&part, 1}));
  if (is_token(pieces)) {
    return tr("no edge leads from {} to {}; that token can go to {}", vertex(part),
              vertex(pieces[0]), join(shown, ", "));
  }
  const Message refusal =
      tr("no move leads from {} to {}", quote_parts({&part, 1}), quote_parts(pieces));
  const GameEntry* const entry = entry_of(game);
  if (entry == nullptr) return tr("{}; it can become {}", refusal, join(shown, ", "));
  return tr("{}. {}", refusal, tr(entry->info.rules));
}

}  // namespace

Move rule_on(const Position& position, std::size_t index, Option pieces, Workspace& workspace) {
  const Part part = position.part(index);
  if (is_win(pieces)) {
    if (has_win(part, workspace)) return {position, index, pieces};
    throw Error(tr("{} has no move that wins at once", quote_parts({&part, 1})));
  }
  const std::vector<Part> wanted = essence(pieces, workspace);
  const Referee* const referee = traits_of(*part.game).referee;
  std::optional<Move> move;
  Visitor sink(workspace, [&](Option option) {
    if (referee != nullptr || std::ranges::equal(essence(option, workspace), wanted, same_part))
      move.emplace(position, index, option);
    return !move;
  });
  if (referee != nullptr) {
    referee->judge(part.key, numbers_left(*part.game, wanted), sink);
  } else {
    search_options(part, wanted, position.convention(), sink, workspace);
  }
  if (!move) throw Error(why_no_option(part, pieces, workspace));
  return *move;
}

bool same_part(Part a, Part b) {
  if (a.key.size() != b.key.size() || (a.game != b.game && a.game->name() != b.game->name()))
    return false;
  if (std::ranges::equal(a.key, b.key)) return true;
  // A notation may print several keys alike, as it does heads that were typed out of order.
  const Notation* const notation = a.game->notation();
  const auto xor_of = [](Key key) {
    return std::accumulate(key.begin(), key.end(), Integer(), std::bit_xor<>());
  };
  return notation != nullptr && xor_of(a.key) == xor_of(b.key) &&
         notation->spell(a.key) == notation->spell(b.key);
}

bool part_before(Part a, Part b) {
  if (a.game != b.game && a.game->name() != b.game->name()) return a.game->name() < b.game->name();
  return std::ranges::lexicographical_compare(a.key, b.key);
}

bool is_empty_heap(Part part, Workspace& workspace) {
  const KeyShape shape = part.game->key_shape();
  if (shape == KeyShape::heap ? part.key[0] != 0 : shape != KeyShape::fields || !part.key.empty())
    return false;
  bool empty = true;
  for_each_option(part, workspace, [&](Option /*option*/) { return empty = false; });
  return empty;
}

std::vector<Part> parts_of(const Position& position) {
  std::vector<Part> parts;
  parts.reserve(position.part_count());
  for (const Term& term : position.terms()) {
    for (std::size_t i = 0; i < term.part_count(); ++i) parts.push_back(term.part(i));
  }
  return parts;
}

std::string quote_parts(Option parts) { return quote(Position(parts).to_string()); }

}  // namespace grundy
