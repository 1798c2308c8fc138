#include "ranges.hpp"

#include "base/text.hpp"
#include "model/field_text.hpp"
#include "model/traits.hpp"
#include "service/questions/positions_in_range.hpp"
#include "service/schema/values.hpp"

namespace grundy::web {
namespace {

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

Range filled_range(const Request& request, const Game& game) {
  Range range = given_range(request);
  const KeyShape shape = game.key_shape();
  const PositionFamily* const family = traits_of(game).members;
  if (shape == KeyShape::fields) fill_in_lists(request, traits_of(game).fields, range);
  const bool ends = shape == KeyShape::vertex || (family != nullptr && family->last);
  if (!range.to.empty() || ends || shape == KeyShape::fields) return range;
  const Arity arity = game.arity();
  const std::size_t numbers = range.max_length.value_or(range.length.value_or(arity.least));
  const bool one_number = numbers == 1 && arity.most <= 2;
  const int span = shape == KeyShape::board && numbers == 2 ? 4
                   : family != nullptr                      ? 9
                   : one_number                             ? 99
                   : numbers <= 2                           ? 20
                                                            : 5;
  const Integer first = family != nullptr ? family->first : 0;
  range.to = {(range.from.empty() ? first : std::ranges::max(range.from)) + span};
  return range;
}

bool suits(const Request& request, const GameChoice& game) {
  try {
    settle_range(game, filled_range(request, *game.game));
    return true;
  } catch (const Error&) {
    return false;
  }
}

}  // namespace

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

Range table_range(const Request& request, const GameChoice& game) {
  Range range = filled_range(request, *game.game);
  try {
    settle_range(game, range);
  } catch (const Error& error) {
    // The fault is in the field without which all is well.
    for (const std::string_view field : {"alphabet", "to", "from", "length"}) {
      if (suits(request.without(field), game)) throw FieldError(error, field);
    }
    throw FieldError(error, "game");
  }
  return range;
}

Range open_range(const Request& request, const GameChoice& game) {
  const Range shown = table_range(request, game);
  Range range = given_range(request);
  range.to.clear();
  if (game.game->key_shape() == KeyShape::fields) {
    range.from = shown.from;
    range.alphabet = shown.alphabet;
  } else if (!range.length) {
    range.length = settle_range(game, shown).length;
  }
  return range;
}

}  // namespace grundy::web
