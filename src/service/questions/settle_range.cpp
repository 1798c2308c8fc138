// Fills in what a Range leaves unsaid, and refuses one that does not suit its game.
#include <algorithm>

#include "base/text.hpp"
#include "model/field_text.hpp"
#include "model/traits.hpp"
#include "service/questions/positions_in_range.hpp"
#include "solve/token_game.hpp"

namespace grundy {
namespace {

void spread(std::vector<Integer>& bounds, std::size_t length, std::string_view name) {
  if (bounds.size() == length) return;
  if (bounds.size() > 1) {
    throw Error(tr("'{}' has {} bounds, but a position has {}", name, bounds.size(),
                   counted(length, "{} number", "{} numbers")));
  }
  bounds.assign(length, bounds.empty() ? Integer(0) : Integer(bounds[0]));
}

void settle_bounds(const Game& game, Range& range, std::size_t count) {
  if (const PositionFamily* const family = traits_of(game).members) {
    if (range.from.empty()) range.from = {family->first};
    if (range.to.empty() && family->last) range.to = {*family->last};
  }
  if (range.to.empty() && game.label_count() > 0) range.to = {game.label_count() - 1};
  if (range.to.empty() && count > 0)
    throw Error(tr("the range of {} needs an end, such as --to 20", game.name()));
  spread(range.from, count, "from");
  spread(range.to, count, "to");
  for (std::size_t i = 0; i < count; ++i) {
    if (range.from[i] > range.to[i])
      throw Error(tr("the range from {} to {} is empty", range.from[i], range.to[i]));
  }
}

void settle_numbers(const Game& game, Range& range) {
  const Arity arity = game.arity();
  if (range.max_length) {
    // Of the lengths asked for, those that the game has. Several heaps are a sum.
    const std::size_t most = arity.is_one() ? SIZE_MAX : arity.most;
    const std::size_t shortest = std::max(*range.length, arity.least);
    const std::size_t longest = std::min(*range.max_length, most);
    if (shortest > longest) {
      throw Error(tr("no position of {} has a length from {} to {}", game.name(), *range.length,
                     *range.max_length));
    }
    range.length = shortest;
    range.max_length = arity.least == most ? std::nullopt : std::optional(longest);
  }
  if (!range.length) {
    const std::size_t bounds = std::max(range.from.size(), range.to.size());
    // A game of any length makes the most readable table with two numbers.
    const std::size_t usual =
        arity.most == SIZE_MAX ? std::max<std::size_t>(2, arity.least) : arity.least;
    range.length = bounds > 1 ? bounds : usual;
  }
  const std::size_t longest = range.max_length.value_or(*range.length);
  if (longest == 0 || longest > max_table_length)
    throw Error(tr("a table's positions have 1 to {} numbers, not {}", max_table_length, longest));
  settle_bounds(game, range, longest);
}

void settle_lists(const Game& game, Fields fields, Range& range) {
  if (!range.length)
    throw Error(tr("the range of {} needs a length, such as --length 0..4", game.name()));
  range.max_length = range.max_length.value_or(*range.length);
  if (*range.max_length > max_table_items) {
    throw Error(tr("a table's lists and strings have at most {} items, not {}", max_table_items,
                   *range.max_length));
  }
  const auto strings = static_cast<std::size_t>(std::ranges::count(fields, Field::string));
  // A string has no use for its bound.
  for (std::vector<Integer>* const bounds : {&range.from, &range.to}) {
    if (bounds->size() != fields.size()) continue;
    for (std::size_t i = fields.size(); i-- > 0;) {
      if (fields[i] == Field::string) bounds->erase(bounds->begin() + std::ptrdiff_t(i));
    }
  }
  settle_bounds(game, range, fields.size() - strings);
}

void settle_alphabet(const Game& game, Fields fields, std::string& alphabet) {
  const bool needed = has_string(fields);
  if (needed && alphabet.empty())
    throw Error(tr("the strings of {} need their letters, such as --alphabet ab", game.name()));
  if (!needed && !alphabet.empty())
    throw Error(tr("the positions of {} hold no string, so they need no alphabet", game.name()));
  std::vector<Integer> letters = letters_of(alphabet);
  std::ranges::sort(letters);
  letters.erase(std::ranges::unique(letters).begin(), letters.end());
  alphabet = text_of(letters);
}

// The key of this length that has each number and item at its bound.
std::vector<Integer> corner_key(Fields fields, const Range& range, Key bounds, std::size_t length) {
  if (fields.empty()) return {bounds.begin(), bounds.begin() + std::ptrdiff_t(length)};
  std::vector<std::vector<Integer>> items;
  const Integer* bound = bounds.data();
  for (const Field field : fields) {
    items.emplace_back(field == Field::number ? 1 : length,
                       field == Field::string ? letters_of(range.alphabet)[0] : *bound++);
  }
  return join_fields(fields, items);
}

}  // namespace

Range settle_range(const GameChoice& choice, Range range) {
  if (!choice.game) throw Error(tr("a table needs a game"));
  const Game& game = *choice.game;
  const GameTraits traits = traits_of(game);
  if (traits.lists_removals || game.arity().most == 0) {
    throw Error(
        tr("{} is one position, not a range; write N for a number that is to run, as in grid:3xN",
           game.name()));
  }
  if (traits.sudden_wins != nullptr && choice.convention == Convention::misere)
    throw Error(tr("{} has the move win, which has no meaning in misere play", game.name()));
  if (const TokenGame* const tokens = as_token_game(game)) tokens->check_whole();

  if (range.max_length) range.length = range.length.value_or(0);
  if (range.max_length && *range.length > *range.max_length)
    throw Error(tr("the range from {} to {} is empty", *range.length, *range.max_length));
  const Fields fields = game.key_shape() == KeyShape::fields ? traits.fields : Fields();
  fields.empty() ? settle_numbers(game, range) : settle_lists(game, fields, range);
  settle_alphabet(game, fields, range.alphabet);

  if (traits.distinct_numbers) {
    range.keep = [also = std::move(range.keep)](Key key) {
      return std::ranges::adjacent_find(key, std::greater_equal<>()) == key.end() &&
             (!also || also(key));
    };
  }
  // A term checks that its numbers suit the game. A filter may be there to leave out just those
  // that do not, so with one each position is checked as it comes.
  if (range.where.empty() && !range.keep) {
    for (const std::size_t length : {*range.length, range.max_length.value_or(*range.length)}) {
      for (const Key bounds : {Key(range.from), Key(range.to)})
        std::ignore = Term(choice.game, corner_key(fields, range, bounds, length));
    }
  }
  return range;
}

Parameters parameters_of(const Game& game, const Range& settled) {
  if (game.key_shape() == KeyShape::fields) {
    const GameTraits traits = traits_of(game);
    return {.names = {traits.number_names.begin(), traits.number_names.end()},
            .fields = {traits.fields.begin(), traits.fields.end()}};
  }
  if (settled.max_length) return {.names = {"a"}, .fields = {Field::list}};
  return {.names = number_names(game, settled.to.size()),
          .fields = std::vector(settled.to.size(), Field::number)};
}

void require_formula_range(const Game& game, const Range& settled) {
  if (game.label_count() > 0)
    throw Error(tr("the positions of {} are names, so no formula can speak of them", game.name()));
  for (const Key corner : {Key(settled.from), Key(settled.to)}) {
    for (const Integer& bound : corner) {
      if (!bound.to_int64())
        throw Error(tr("formulas compute in 64 bits, which the bound {} does not fit", bound));
    }
  }
}

}  // namespace grundy
