// A position that holds lists, bags or strings, laid out as one key of numbers.
//
// The fields follow one another. A number is itself. A list, a bag or a string is its length and
// then its items, except that the last field needs no length, since it takes all that is left. A
// bag's items rise, and a string's items are Unicode code points.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "grundy/game.hpp"

namespace grundy {

enum class Field : std::uint8_t { number, list, bag, string };

using Fields = std::span<const Field>;

/// The items of each field, where a number is one item. Throws Error if the key is not laid out so.
std::vector<Key> split_fields(Fields fields, Key key);

/// The key with these items in each field. It sorts the bags.
std::vector<Integer> join_fields(Fields fields, std::span<const std::vector<Integer>> items);

}  // namespace grundy
