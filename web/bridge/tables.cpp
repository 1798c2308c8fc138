// Requests about a whole game: its table, its period and its laws.
#include "base/text.hpp"
#include "ranges.hpp"
#include "render/table.hpp"
#include "requests.hpp"
#include "service/questions/positions_in_range.hpp"
#include "service/questions/tabulate.hpp"

namespace grundy::web {
namespace {

// Rough limits: the cells that a reader can take in, and the rows that a browser can hold as text.
constexpr std::uint64_t most_cells_shown = 1000;
constexpr std::uint64_t most_cells_saved = 20'000'000;
constexpr std::uint64_t most_cells_guessed = 500'000;
constexpr std::uint64_t time_for_a_pattern = 2000;  // In milliseconds.

// With no name, the game is the first of the rules.
GameChoice game_of(const Request& request, Session& session) {
  return request.read("game", [&](const std::string& text) {
    GameChoice choice = trim(text).empty() && !session.own_games().empty()
                            ? GameChoice{.game = session.own_games()[0]}
                            : parse_game(text, session.context());
    if (!request["misere"].empty()) choice.convention = Convention::misere;
    return choice;
  });
}

Table table_of(const Request& request, Session& session) {
  const GameChoice game = game_of(request, session);
  const Range range = table_range(request, game);
  if (const std::uint64_t time = request.count("milliseconds", 0)) session.hurry(time);
  return table(game, table_options(range, {}), session.context());
}

std::optional<Integer> last_heap(const Request& request) {
  const Range range = given_range(request);
  return range.to.empty() ? std::nullopt : std::optional(range.to[0]);
}

void write_texts(const std::vector<Integer>& numbers, Json& json) {
  json.open('[');
  for (const Integer& number : numbers) json.string(number.to_string());
  json.close(']');
}

LawKind claim_of(const Request& request) {
  return request["law"] == to_string(LawKind::nimber) ? LawKind::nimber : LawKind::losing;
}

// The laws as functions to paste into a program. Null if they cannot be printed.
template <class Laws>
void write_code(const Laws& laws, bool any, const Request& request, Json& json) {
  std::map<std::string, std::string> texts;
  try {
    for (const char* const name : {"cpp", "python"}) {
      if (any)
        texts[name] = render(laws, {.format = parse_format(name), .language = request.language()});
    }
  } catch (const Error&) {
    texts.clear();
  }
  json.key("code");
  if (texts.empty()) {
    json.null();
    return;
  }
  json.open('{');
  for (const auto& [name, text] : texts) json.key(name).string(text);
  json.close('}');
}

}  // namespace

void reply_table(const Request& request, Session& session, Json& json) {
  const Table cells = table_of(request, session);
  const Game& game = *cells.game.game;
  json.key("game").string(game.name()).key("size").decimal(cells.size()).stop(cells.stop);
  json.key("heaps").boolean(game.key_shape() == KeyShape::heap && cells.to.size() == 1 &&
                            !cells.listed());
  json.key("misere").boolean(cells.game.convention == Convention::misere);
  const Range& range = cells.range;
  json.key("listed").boolean(cells.listed()).key("lists").boolean(range.max_length.has_value());
  json.key("length").string(
      concat(range.length.value_or(1), range.max_length ? concat("..", *range.max_length) : ""));
  json.key("alphabet").string(range.alphabet);
  json.key("outcomes").boolean(cells.outcomes).key("losing").decimal(cells.summary().losing);
  write_texts(cells.from, json.key("from"));
  write_texts(cells.to, json.key("to"));
  json.key("names").open('[');
  for (const std::string& name : number_names(cells))
    json.string(game.key_shape() == KeyShape::vertex ? tr("vertex") : Message(name));
  json.close(']').key("plot");
  cells.size() > 0 && cells.to.size() <= 2 && !range.max_length
      ? json.string(render(cells, {.format = Format::svg, .language = request.language()}))
      : json.null();
  json.key("cells").open('[');
  for (std::uint64_t cell = 0; cell < std::min(cells.size().clamped(), most_cells_shown); ++cell) {
    const Position position =
        Position(cells.game.game, cells.numbers(cell)).under(cells.game.convention);
    write_texts(cells.numbers(cell), json.open('{').key("numbers"));
    json.key("position")
        .string(position.to_string())
        .key("outcome")
        .string(to_string(cells.outcome(cell)));
    json.key("nimber").string(cells.outcomes ? "" : nimber_text(cells, cell)).close('}');
  }
  json.close(']');
}

// A file is for scripts, so it is in English whatever the page speaks.
void reply_csv(const Request& request, Session& session, Json& json) {
  const Table cells = table_of(request, session);
  if (cells.size() > most_cells_saved) {
    throw LimitReached(Limit::size, tr("the page saves up to {} rows", most_cells_saved));
  }
  json.key("csv").string(render(cells, {.format = Format::csv}));
  json.key("game")
      .string(cells.game.game->name())
      .key("size")
      .decimal(cells.size())
      .stop(cells.stop);
}

void reply_period(const Request& request, Session& session, Json& json) {
  const GameChoice game = game_of(request, session);
  session.hurry(time_for_a_pattern);
  embed(period(game, {.to = last_heap(request)}, session.context()), request, json);
}

void reply_quotient(const Request& request, Session& session, Json& json) {
  const GameChoice game = game_of(request, session);
  session.hurry(time_for_a_pattern);
  embed(quotient(game, {.to = last_heap(request)}, session.context()), request, json);
}

void reply_guess(const Request& request, Session& session, Json& json) {
  const GameChoice game = game_of(request, session);
  Range range = open_range(request, game);
  // With no end, or with one past all that it could use, it looks as far as it can.
  const Range given = given_range(request);
  if (!given.to.empty() &&
      PositionsInRange(game, table_range(request, game), Budget::current()).candidates() <=
          most_cells_guessed)
    range.to = given.to;
  const GuessAnswer answer = guess(game, range, session.context());
  embed(answer, request, json);
  write_code(answer, !answer.guesses.empty(), request, json);
}

void reply_check(const Request& request, Session& session, Json& json) {
  const GameChoice game = game_of(request, session);
  const Range range = table_range(request, game);
  embed(check(game, claim_of(request), request["formula"], range, session.context()), request,
        json);
}

// With no formula, it finds a law.
void reply_prove(const Request& request, Session& session, Json& json) {
  const GameChoice game = game_of(request, session);
  ProveOptions options{.range = open_range(request, game)};
  if (!trim(request["formula"]).empty()) {
    options.kind = claim_of(request);
    options.formula = request["formula"];
  }
  const ProveAnswer answer = prove(game, options, session.context());
  embed(answer, request, json);
  write_code(answer, answer.status == ProofStatus::proved, request, json);
}

}  // namespace grundy::web
