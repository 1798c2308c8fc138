#include "model/traits.hpp"

#include "model/field_text.hpp"

namespace grundy {

GameTraits Game::stated_traits() const { return {.from_user_code = true}; }

bool only_alters(Part from, Option option) {
  return option.size() == 1 && option[0].game == from.game &&
         option[0].key.size() == from.key.size() && is_plain(traits_of(*from.game).fields);
}

std::vector<std::string> number_names(const Game& game, std::size_t length) {
  constexpr std::size_t letters = 26;
  const std::span<const std::string> own = traits_of(game).number_names;
  if (own.size() == length) return {own.begin(), own.end()};
  if (own.empty() && length == 1) return {game.key_shape() == KeyShape::vertex ? "vertex" : "n"};
  std::vector<std::string> names;
  names.reserve(length);
  for (std::size_t i = 0; i < length; ++i) {
    names.push_back(length <= letters ? std::string(1, static_cast<char>('a' + i))
                                      : 'n' + std::to_string(i + 1));
  }
  return names;
}

}  // namespace grundy
