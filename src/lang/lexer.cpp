#include "lang/lexer.hpp"

#include <algorithm>
#include <array>

#include "base/number_text.hpp"
#include "base/text.hpp"

namespace grundy::rules {
namespace {

using Kind = Token::Kind;

// Longer ones first, each with what it means.
constexpr std::array<std::array<std::string_view, 2>, 19> long_symbols{{
    {"->", "->"}, {"→", "->"},  {"..", ".."}, {"**", "**"}, {"//", "//"},
    {"<<", "<<"}, {">>", ">>"}, {"<=", "<="}, {"≤", "<="},  {">=", ">="},
    {"≥", ">="},  {"==", "=="}, {"!=", "!="}, {"≠", "!="},  {"&&", "and"},
    {"||", "or"}, {"!", "not"}, {"/", "//"},  {"×", "*"},
}};
constexpr std::string_view short_symbols = "+-*%&|^~<>=()[],;:.";
// Not translated: these are the language's own words.
constexpr std::string_view keywords = "for in if else and or not end sum";
// A statement goes on past the end of a line that ends with one of the first, and into a line that
// starts with one of the second.
constexpr std::string_view open_endings = "-> | + and or = else";
constexpr std::string_view continuations = "for if else | + and or";

bool among(std::string_view words, std::string_view word) {
  const std::vector<std::string_view> all = split(words, ' ');
  return std::ranges::find(all, word) != all.end();
}

const std::array<std::string_view, 2>* find_long_symbol(std::string_view text) {
  const auto* const found = std::ranges::find_if(
      long_symbols, [&](const auto& symbol) { return text.starts_with(symbol[0]); });
  return found == long_symbols.end() ? nullptr : found;
}

// The mark that ends a string which starts here, or 0. Input methods type the curly ones.
char32_t closing_quote(std::string_view text) {
  const char32_t code = first_character(text).code;
  if (code == U'“' || code == U'‘') return code + 1;
  return code == '"' || code == '\'' || code == U'＂' ? code : 0;
}

}  // namespace

Tokens::Tokens(const Source& source) : source_(source) {
  if (source.text.size() > max_text_bytes)
    throw Error(tr("{} is longer than the limit of {} MiB", source.name, max_text_bytes >> 20U));
  Place last;
  for (const std::string_view line : split(source.text, '\n')) {
    const std::uint32_t end = read_line(line, ++last.line);
    last.column = std::max(end, 1U);
    const bool goes_on = tokens_.empty() || (tokens_.back().kind == Kind::symbol &&
                                             among(open_endings, tokens_.back().text));
    if (open_brackets_.empty() && !goes_on && end > 0)
      tokens_.push_back({.kind = Kind::symbol, .text = ";", .place = last});
  }
  for (const std::size_t open : open_brackets_) tokens_[open].span = tokens_.size() - open;
  tokens_.push_back(
      {.kind = Kind::end, .text = {}, .place = tokens_.empty() ? last : tokens_.back().place});
}

// Full-width forms stand for their ASCII twins, except inside a string. So the line is walked in
// both forms, which have the same number of characters.
std::uint32_t Tokens::read_line(std::string_view line, std::uint32_t number) {
  const std::string whole = fold_width(line);
  std::string_view folded = whole;
  const std::size_t first = tokens_.size();
  Place place{.line = number, .column = 1};
  while (!folded.empty() && folded[0] != '#') {
    std::size_t size = 1;
    const bool string = closing_quote(line) != 0;
    if (!is_space(folded[0])) {
      Token token = string ? read_string(line, place, size) : read_token(folded, place, size);
      const bool symbol = token.kind == Kind::symbol;
      if (symbol && (token.text == "(" || token.text == "["))
        open_brackets_.push_back(tokens_.size());
      if (symbol && (token.text == ")" || token.text == "]") && !open_brackets_.empty()) {
        tokens_[open_brackets_.back()].span = tokens_.size() - open_brackets_.back();
        open_brackets_.pop_back();
      }
      tokens_.push_back(std::move(token));
    }
    for (auto count = count_characters((string ? line : folded).substr(0, size)); count > 0;
         --count, ++place.column) {
      line.remove_prefix(first_character(line).size);
      folded.remove_prefix(first_character(folded).size);
    }
  }
  if (tokens_.size() == first) return 0;
  const bool continues = at_word("let", first) || (peek(first).kind == Kind::symbol &&
                                                   among(continuations, peek(first).text));
  if (continues && first > 0 && at(";", first - 1)) {
    tokens_.erase(tokens_.begin() + static_cast<std::ptrdiff_t>(first) - 1);
    for (std::size_t& open : open_brackets_) open -= open >= first ? 1 : 0;
  }
  return place.column;
}

Token Tokens::read_string(std::string_view rest, Place place, std::size_t& size) const {
  const char32_t closer = closing_quote(rest);
  Token token{.kind = Kind::string, .text = {}, .place = place};
  for (size = first_character(rest).size; size < rest.size();) {
    Character letter = first_character(rest.substr(size));
    if (letter.code == closer) {
      size += letter.size;
      return token;
    }
    if (letter.code == '\\' && size + 1 < rest.size()) {
      letter = first_character(rest.substr(++size));
      if (letter.code != '\\' && letter.code != '"' && letter.code != '\'')
        refuse(place, tr("in a string, a backslash goes only before a quote or another backslash"));
    }
    if (letter.code == Character::invalid) refuse(place, tr("{} is not text", quote(rest)));
    token.text += rest.substr(size, letter.size);
    size += letter.size;
  }
  refuse(place, tr("this string has no closing quote"));
}

Token Tokens::read_token(std::string_view rest, Place place, std::size_t& size) const {
  if (const auto* const symbol = find_long_symbol(rest)) {
    size = (*symbol)[0].size();
    return {.kind = Kind::symbol,
            .text = std::string((*symbol)[1]),
            .place = place,
            .written = (*symbol)[0]};
  }
  if (short_symbols.find(rest[0]) != std::string_view::npos)
    return {.kind = Kind::symbol, .text = {rest[0]}, .place = place};

  const auto in_word = [&](std::string_view text) {
    const bool fraction =
        is_digit(rest[0]) && text.size() > 1 && text[0] == '.' && is_digit(text[1]);
    return fraction || is_letter(text[0]) || is_digit(text[0]) || text[0] == '_' ||
           (!is_ascii(text[0]) && is_printable(first_character(text).code) &&
            find_long_symbol(text) == nullptr);
  };
  for (size = 0; size < rest.size() && in_word(rest.substr(size));)
    size += first_character(rest.substr(size)).size;
  const std::string word(rest.substr(0, size));
  if (word.empty()) {
    refuse(place,
           tr("{} has no meaning here{}{}", quote(rest.substr(0, first_character(rest).size)),
              rest[0] == '?' ? tr("; a choice is written (x if c else y)") : "",
              rest[0] == '{' ? tr("; a list is written [1, 3, 4]") : ""));
  }
  if (word == "True" || word == "False")
    return {.kind = Kind::number, .text = word, .place = place, .value = word == "True" ? 1 : 0};
  if (!is_digit(word[0]))
    return {
        .kind = among(keywords, word) ? Kind::symbol : Kind::name, .text = word, .place = place};

  std::optional<std::int64_t> value;
  try {
    value = parse_with_hexadecimal(word).to_int64();
  } catch (const Error&) {
    refuse(place, tr("{} is not a whole number{}", quote(word),
                     is_letter(word.back()) ? tr("; a product needs its *, as in 2*k") : ""));
  }
  if (!value) refuse(place, tr("{} does not fit the 64 bits that rules compute in", quote(word)));
  return {.kind = Kind::number, .text = word, .place = place, .value = *value};
}

const Token& Tokens::peek(std::size_t ahead) const {
  return tokens_[std::min(at_ + ahead, tokens_.size() - 1)];
}

const Token& Tokens::next() { return tokens_[std::min(at_++, tokens_.size() - 1)]; }

bool Tokens::at(std::string_view symbol, std::size_t ahead) const {
  return peek(ahead).kind == Kind::symbol && peek(ahead).text == symbol;
}

bool Tokens::at_word(std::string_view word, std::size_t ahead) const {
  return peek(ahead).kind == Kind::name && peek(ahead).text == word &&
         peek(ahead + 1).kind == Kind::name && &peek(ahead + 1) != &peek(ahead);
}

bool Tokens::accept(std::string_view symbol) {
  if (!at(symbol)) return false;
  ++at_;
  return true;
}

void Tokens::expect(std::string_view symbol, std::string_view hint) {
  if (!accept(symbol)) refuse_next(quote(symbol), hint);
}

const Token& Tokens::expect_name(std::string_view what) {
  if (peek().kind != Kind::name) refuse_next(tr(what));
  return next();
}

void Tokens::refuse_next(const Message& what, std::string_view hint) const {
  if (at("=")) hint = translatable("a test for equality is written ==");
  const Message why = peek().kind == Kind::end || at(";")
                          ? tr("expected {}, but found the end", what)
                          : tr("expected {}, but found {}", what, quote(peek().text));
  refuse(peek().place, hint.empty() ? why : tr("{}; {}", why, tr(hint)));
}

}  // namespace grundy::rules
