#include "model/field_text.hpp"

#include <algorithm>
#include <array>
#include <boost/locale/utf.hpp>

#include "base/text.hpp"
#include "base/text_cost.hpp"
#include "grundy/error.hpp"
#include "model/traits.hpp"

namespace grundy {
namespace {

bool is_code_point(const Integer& code) {
  return code <= UINT32_MAX &&
         boost::locale::utf::is_valid_codepoint(static_cast<std::uint32_t>(code.clamped()));
}

// Whether the first character would make the word an option, a join, or a command's path in zsh.
bool starts_as_syntax(std::string_view text) {
  if (text == "+" || text == "--" || text[0] == '=') return true;
  const std::size_t after_dashes = text.find_first_not_of('-');
  return text[0] == '-' && after_dashes < text.size() && is_letter(text[after_dashes]);
}

// Rare spaces, separators of lines and marks of direction, which would not survive being pasted.
bool is_unseen(char32_t code) {
  return code == 0x1680 || (code >= 0x2028 && code <= 0x202E) || (code >= 0x205F && code <= 0x206F);
}

// A string is one word, so it may keep more punctuation than a vertex's name does.
std::string spell_string(std::string_view text) {
  constexpr std::string_view harmless = "+-,:=@";
  const bool guarded = starts_as_syntax(text);
  std::string word;
  for (std::size_t at = 0; at < text.size();) {
    const auto [code, size] = first_character(text.substr(at));
    const std::string_view letter = text.substr(at, size);
    const bool bare = harmless.find(letter) != std::string_view::npos && (at > 0 || !guarded);
    word += bare              ? std::string(letter)
            : is_unseen(code) ? escape_bytes(letter)
                              : escape_name(letter);
    at += letter.size();
  }
  return word;
}

}  // namespace

bool is_plain(Fields fields) {
  return fields.empty() || (fields.back() != Field::string &&
                            std::all_of(fields.begin(), fields.end() - 1,
                                        [](Field field) { return field == Field::number; }));
}

bool has_string(Fields fields) { return std::ranges::count(fields, Field::string) > 0; }

bool may_be_left_out(Fields fields, std::size_t index) {
  if (index + 1 < fields.size() || fields[index] == Field::number) return false;
  return fields[index] != Field::string || fields.size() == 1;
}

Message field_in_words(const Game& game, std::size_t index) {
  // In the order of Field.
  constexpr std::array kinds{translatable("the number {} of {}"), translatable("the list {} of {}"),
                             translatable("the bag {} of {}"), translatable("the string {} of {}")};
  const GameTraits traits = traits_of(game);
  return tr(kinds.at(static_cast<std::size_t>(traits.fields[index])), traits.number_names[index],
            game.name());
}

void settle_fields(const Game& game, std::vector<Integer>& key) {
  const Fields fields = traits_of(game).fields;
  const std::vector<Key> all = split_fields(fields, key);
  for (std::size_t i = 0; i < fields.size(); ++i) {
    for (const Integer& item : all[i]) {
      if (item < 0)
        throw Error(tr("{} takes no negative number, such as {}", field_in_words(game, i), item));
      if (fields[i] == Field::string && !is_code_point(item))
        throw Error(tr("{} holds {}, which is no letter's code", field_in_words(game, i), item));
    }
    if (fields[i] == Field::bag && !std::ranges::is_sorted(all[i])) {
      std::ranges::sort(std::span(key).subspan(static_cast<std::size_t>(all[i].data() - key.data()),
                                               all[i].size()));
    }
  }
}

std::vector<Integer> letters_of(std::string_view text) {
  std::vector<Integer> letters;
  for (std::string_view rest = text; !rest.empty();) {
    const Character letter = first_character(rest);
    if (letter.code == Character::invalid) throw Error(tr("{} is not UTF-8 text", quote(text)));
    letters.emplace_back(static_cast<std::uint32_t>(letter.code));
    rest.remove_prefix(letter.size);
  }
  return letters;
}

std::string text_of(Key letters) {
  std::string text;
  for (const Integer& letter : letters) {
    boost::locale::utf::utf_traits<char>::encode(static_cast<std::uint32_t>(letter.clamped()),
                                                 std::back_inserter(text));
  }
  return text;
}

std::string escape_bytes(std::string_view bytes) {
  constexpr std::string_view digits = "0123456789ABCDEF";
  std::string text;
  for (const char c : bytes) {
    const auto byte = static_cast<unsigned char>(c);
    text += {'%', digits[byte / 16], digits[byte % 16]};
  }
  return text;
}

std::string spell_field(Fields fields, std::size_t index, Key items) {
  if (items.empty()) return std::string(may_be_left_out(fields, index) ? "" : empty_field);
  if (fields[index] == Field::string) return spell_string(text_of(items));
  std::string text;
  for (const Integer& item : items) {
    if (!text.empty()) text += index + 1 == fields.size() ? ' ' : ',';
    append_number(text, item);
  }
  return text;
}

std::string spell_fields(Fields fields, Key key) {
  const std::vector<Key> all = split_fields(fields, key);
  std::string text;
  for (std::size_t i = 0; i < fields.size(); ++i) {
    if (const std::string words = spell_field(fields, i, all[i]); !words.empty())
      text.append(" ").append(words);
  }
  return text;
}

}  // namespace grundy
