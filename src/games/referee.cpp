#include "games/referee.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "grundy/error.hpp"

namespace grundy {
namespace {

constexpr std::size_t alphabet_size = 26;

}  // namespace

std::vector<Integer> Referee::with_number(Key from, std::size_t index, const Integer& value) const {
  return replaced(from, index, value);
}

std::vector<Integer> replaced(Key numbers, std::size_t index, const Integer& value) {
  std::vector<Integer> result(numbers.begin(), numbers.end());
  result[index] = value;
  return result;
}

Integer amount_lost(const Integer& heap, const Integer& left) {
  if (left > heap) throw Error(message("a heap cannot grow, as from ", heap, " to ", left));
  return heap - left;
}

Integer amount_taken(const Integer& heap, Key left) {
  if (left.size() > 1) throw Error("a heap cannot be split in this game");
  Integer taken = amount_lost(heap, left.empty() ? Integer(0) : left[0]);
  if (taken == 0) throw Error("a move must take at least one stone");
  return taken;
}

std::vector<std::size_t> places_changed(Key from, Key left) {
  if (left.size() != from.size()) {
    throw Error(message("a move leaves ", counted(from.size(), "number"), " here, not ",
                        left.size(), "; write 0 for what is empty"));
  }
  std::vector<std::size_t> places;
  for (std::size_t i = 0; i < from.size(); ++i) {
    if (from[i] != left[i]) places.push_back(i);
  }
  if (places.empty()) throw Error("that leaves the position as it is");
  return places;
}

std::string column_name(std::size_t column) {
  std::string name;
  for (++column; column > 0; column = (column - 1) / alphabet_size)
    name.insert(name.begin(), static_cast<char>('a' + ((column - 1) % alphabet_size)));
  return name;
}

std::optional<std::vector<NamedSquare>> read_squares(std::span<const std::string> names) {
  constexpr std::size_t most_letters = 4;
  std::vector<NamedSquare> squares;
  for (const std::string& name : names) {
    const std::string word = lower_case(name);
    const auto letters =
        static_cast<std::size_t>(std::ranges::find_if_not(word, is_letter) - word.begin());
    if (letters == 0 || letters > most_letters || letters == word.size() ||
        !all_digits(word.substr(letters)))
      return std::nullopt;
    Integer column;
    for (const char letter : word.substr(0, letters))
      column = (column * alphabet_size) + (letter - 'a' + 1);
    squares.push_back({.column = column - 1, .row = Integer::parse(word.substr(letters)) - 1});
  }
  return squares;
}

}  // namespace grundy
