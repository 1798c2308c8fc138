// What a table, a check, a guess or a count is about, in words.
#include <algorithm>

#include "base/text.hpp"
#include "render/table.hpp"
#include "service/questions/positions_in_range.hpp"

namespace grundy {
namespace {

bool all_equal(const std::vector<Integer>& bounds) {
  return std::ranges::count(bounds, bounds[0]) == std::ssize(bounds);
}

Message describe_parameters(const Game& game, const Range& range) {
  const auto [names, fields] = parameters_of(game, range);
  const auto& from = range.from;
  const auto& to = range.to;
  if (!range.max_length && names.size() > 2 && all_equal(from) && all_equal(to)) {
    return tr(
        "{} = {} to {}",
        names.size() > 6 ? counted(names.size(), "{} number", "{} numbers") : join(names, ", "),
        from[0], to[0]);
  }
  const std::size_t shortest = range.length.value_or(0);
  const Message length = range.max_length > shortest ? tr("{} to {}", shortest, *range.max_length)
                                                     : Message(std::to_string(shortest));
  // The one list of a game such as `staircase` may have a bound for each place.
  const auto bound_text = [&](const std::vector<Integer>& bounds, std::size_t bound) {
    const bool each = game.key_shape() != KeyShape::fields && !all_equal(bounds);
    return each ? join(bounds, ",") : bounds[bound].to_string();
  };
  std::vector<Message> ranges;
  for (std::size_t i = 0, bound = 0; i < names.size(); ++i) {
    if (fields[i] == Field::string) {
      ranges.push_back(
          tr("{} of length {} in the letters {}", names[i], length, quote(range.alphabet)));
      continue;
    }
    ranges.push_back(fields[i] == Field::number
                         ? tr("{} = {} to {}", names[i], from[bound], to[bound])
                         : tr("{} of length {} with items {} to {}", names[i], length,
                              bound_text(from, bound), bound_text(to, bound)));
    ++bound;
  }
  return join(ranges, tr(" and "));
}

}  // namespace

Message describe_range(const Game& game, const Range& settled) {
  Message words = describe_parameters(game, settled);
  if (!settled.where.empty()) words = tr("{}, where {}", words, trim(settled.where));
  if (traits_of(game).distinct_numbers) return tr("{}, in rising order", words);
  return settled.keep ? tr("{}, as a function allows", words) : words;
}

Message table_title(const Table& table, const Style& style) {
  const Game& game = *table.game.game;
  std::string_view values =
      table.outcomes ? translatable("{}, outcomes in {}") : translatable("{}, nimbers in {}");
  if (style.only_losing && !style.summary) values = translatable("{}, losing positions in {}");
  Message title = tr(values, game.name(), play_of(table.game.convention));
  if (game.key_shape() == KeyShape::vertex) return title;
  return tr("{}, for {}", title, describe_range(game, table.range));
}

Message finished_title(const Table& table, const Style& style) {
  return table.complete() ? table_title(table, style)
                          : tr("{}, unfinished", table_title(table, style));
}

}  // namespace grundy
