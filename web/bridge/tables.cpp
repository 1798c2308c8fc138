// Requests about a whole game: its table, its period and its laws.
#include "base/text.hpp"
#include "model/field_text.hpp"
#include "model/traits.hpp"
#include "render/table.hpp"
#include "requests.hpp"
#include "service/schema/values.hpp"

namespace grundy::web {
namespace {

// Rough limits: the cells that a reader can take in, and the rows that a browser can hold as text.
constexpr std::uint64_t most_cells_shown = 1000;
constexpr std::uint64_t most_cells_saved = 20'000'000;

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

std::vector<Integer> bounds_in(const std::string& text) {
  return trim(fold_width(text)).empty() ? std::vector<Integer>() : parse_bounds(trim(text));
}

// The first few letters that the rules quote are likely to be the ones that matter.
std::string likely_alphabet(const std::string& rules) {
  constexpr std::size_t most_letters = 3;
  std::vector<Integer> letters;
  const auto add = [&](const Integer& letter) {
    if (letters.size() < most_letters && std::ranges::count(letters, letter) == 0)
      letters.push_back(letter);
  };
  for (const std::string_view line : split(rules, '\n')) {
    Integer open_quote = 0;
    for (const Integer& letter : letters_of(line)) {
      if (open_quote == 0 && letter == int{'#'}) break;
      if (letter == open_quote) {
        open_quote = 0;
      } else if (open_quote != 0) {
        add(letter);
      } else if (letter == int{'"'} || letter == int{'\''}) {
        open_quote = letter;
      }
    }
  }
  for (const Integer& spare : letters_of("ab")) {
    if (letters.size() < 2) add(spare);
  }
  return text_of(letters);
}

// Many rules over lists were not written for an empty list or an item of 0, so those are left out.
void fill_in_lists(const Request& request, Fields fields, Range& range) {
  const auto strings = static_cast<std::size_t>(std::ranges::count(fields, Field::string));
  if (strings > 0 && range.alphabet.empty()) range.alphabet = likely_alphabet(request["rules"]);
  if (!range.length) {
    const bool binary = strings > 0 && count_characters(range.alphabet) <= 2;
    range.length = strings == fields.size() ? 0 : 1;
    range.max_length = fields.size() > 1 ? 2 : binary ? 5 : 3;
  }
  if (!range.to.empty() || strings == fields.size()) return;
  if (range.from.empty()) range.from = {1};
  range.to = {std::ranges::max(range.from) + 3};
}

Range given_range(const Request& request) {
  Range range{.from = request.read("from", bounds_in),
              .to = request.read("to", bounds_in),
              .alphabet = std::string(trim(request["alphabet"]))};
  if (!trim(request["where"]).empty()) range.where = request["where"];
  const std::vector<Integer> lengths = request.read("length", [](const std::string& text) {
    return trim(text).empty() ? std::vector<Integer>() : parse_lengths(trim(text), max_table_items);
  });
  if (!lengths.empty()) range.length = lengths.front().clamped();
  if (lengths.size() > 1) range.max_length = lengths.back().clamped();
  return range;
}

// What is left out is chosen so that the table is quick, and small enough to read.
Range range_of(const Request& request, const Game& game) {
  Range range = given_range(request);
  const KeyShape shape = game.key_shape();
  if (shape == KeyShape::fields) fill_in_lists(request, traits_of(game).fields, range);
  if (!range.to.empty() || shape == KeyShape::vertex || shape == KeyShape::fields) return range;
  const Arity arity = game.arity();
  const std::size_t numbers = range.max_length.value_or(range.length.value_or(arity.least));
  const bool one_number = numbers == 1 && arity.most <= 2;
  const int span = shape == KeyShape::board && numbers == 2 ? 4
                   : one_number                             ? 99
                   : numbers <= 2                           ? 20
                                                            : 5;
  range.to = {(range.from.empty() ? 0 : std::ranges::max(range.from)) + span};
  return range;
}

// Lays an Error at `field`, unless it says that its place is in the filter.
template <class Ask>
auto ask_with_filter(const Request& request, std::string_view field, Ask ask) {
  try {
    return request.read(field, ask);
  } catch (const Error& error) {
    if (error.text().starts_with(tr("the formula of --where"))) throw FieldError(error, "where");
    throw;
  }
}

Table table_of(const Request& request, Session& session) {
  const GameChoice game = game_of(request, session);
  const Range range = range_of(request, *game.game);
  return ask_with_filter(request, "rules", [&](const std::string& /*rules*/) {
    return table(game,
                 {.from = range.from,
                  .to = range.to,
                  .length = range.length,
                  .max_length = range.max_length,
                  .alphabet = range.alphabet,
                  .where = range.where},
                 session.context());
  });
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
}

void reply_period(const Request& request, Session& session, Json& json) {
  const GameChoice game = game_of(request, session);
  session.hurry(std::chrono::seconds(2));
  embed(period(game, {}, session.context()), request, json);
}

void reply_quotient(const Request& request, Session& session, Json& json) {
  const GameChoice game = game_of(request, session);
  session.hurry(std::chrono::seconds(2));
  embed(quotient(game, {}, session.context()), request, json);
}

void reply_guess(const Request& request, Session& session, Json& json) {
  const GameChoice game = game_of(request, session);
  Range range = given_range(request);
  range.to.clear();  // It looks as far as it can.
  const Fields fields = traits_of(*game.game).fields;
  if (std::ranges::count(fields, Field::number) < std::ssize(fields)) {
    const Range shown = range_of(request, *game.game);
    range.from = shown.from;
    range.alphabet = shown.alphabet;
  }
  const GuessAnswer answer = guess(game, range, session.context());
  embed(answer, request, json);
  write_texts(answer.to, json.key("to"));
  write_code(answer, !answer.guesses.empty(), request, json);
}

void reply_check(const Request& request, Session& session, Json& json) {
  const GameChoice game = game_of(request, session);
  const Range range = range_of(request, *game.game);
  embed(ask_with_filter(request, "formula",
                        [&](const std::string& formula) {
                          return check(game, claim_of(request), formula, range, session.context());
                        }),
        request, json);
}

// With no formula, it finds a law.
void reply_prove(const Request& request, Session& session, Json& json) {
  const GameChoice game = game_of(request, session);
  ProveOptions options{.range = given_range(request)};
  options.range.to.clear();  // That is where the table ends, and a proof has no end.
  if (!trim(request["formula"]).empty()) {
    options.kind = claim_of(request);
    options.formula = request["formula"];
  }
  const ProveAnswer answer = prove(game, options, session.context());
  embed(answer, request, json);
  write_code(answer, answer.status == ProofStatus::proved, request, json);
}

}  // namespace grundy::web
