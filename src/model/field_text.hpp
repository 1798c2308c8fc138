// Lists, bags and strings as a position prints them. Each form passes through a shell unquoted.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "grundy/message.hpp"
#include "model/fields.hpp"

namespace grundy {

/// The word for an empty list or string, where leaving it out would shift the other fields.
inline constexpr std::string_view empty_field = "%";

/// Whether the key is just the numbers that are typed, with no lengths and no letters in it.
bool is_plain(Fields fields);
bool has_string(Fields fields);

/// Whether the field is written as nothing at all when it is empty.
bool may_be_left_out(Fields fields, std::size_t index);

/// "the list a of front", for a message.
Message field_in_words(const Game& game, std::size_t index);

/// Throws Error unless the key has the game's layout, with no negative item and only real letters.
/// It sorts the bags.
void settle_fields(const Game& game, std::vector<Integer>& key);

/// The code points of some text. Throws Error unless it is UTF-8.
std::vector<Integer> letters_of(std::string_view text);
/// The reverse. It requires code points.
std::string text_of(Key letters);

/// Every byte as `%XX`, which reads back as itself whatever it is.
std::string escape_bytes(std::string_view bytes);

/// One field's words. It is empty where the field is left out.
std::string spell_field(Fields fields, std::size_t index, Key items);
/// What follows the game's name, with a space before each word.
std::string spell_fields(Fields fields, Key key);

}  // namespace grundy
