// Cuts the text of rules into names, numbers, strings and symbols.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "lang/syntax.hpp"

namespace grundy::rules {

struct Token {
  enum class Kind : std::uint8_t { name, number, string, symbol, end };

  Kind kind = Kind::end;
  /// Keywords are symbols. So is the end of a line, as ";", unless the statement plainly goes on.
  std::string text;
  Place place;
  std::int64_t value = 0;
  /// For a symbol with several spellings, the one used.
  std::string_view written = {};
  /// For an opening bracket, how far ahead its partner is, or else the end.
  std::size_t span = 0;
};

/// The tokens of a source, with a cursor.
class Tokens {
 public:
  explicit Tokens(const Source& source);

  [[nodiscard]] const Token& peek(std::size_t ahead = 0) const;
  /// Requires that many tokens to have been read.
  [[nodiscard]] const Token& behind(std::size_t back) const { return tokens_[at_ - back]; }
  const Token& next();
  [[nodiscard]] bool at(std::string_view symbol, std::size_t ahead = 0) const;
  /// Whether `let` or `def` stands here as a keyword. Anywhere else they are ordinary names.
  [[nodiscard]] bool at_word(std::string_view word, std::size_t ahead = 0) const;
  bool accept(std::string_view symbol);
  /// `what` and `hint` are marked with `translatable`, and put into words only for an error.
  void expect(std::string_view symbol, std::string_view hint = {});
  const Token& expect_name(std::string_view what);

  /// Complains that `what` should come next.
  [[noreturn]] void refuse_next(const Message& what, std::string_view hint = {}) const;
  [[noreturn]] void refuse(Place place, const Message& why) const { source_.refuse(place, why); }
  [[nodiscard]] const Source& source() const { return source_; }

 private:
  // Returns the column after its last token, or 0 if it has none.
  std::uint32_t read_line(std::string_view line, std::uint32_t number);
  Token read_token(std::string_view rest, Place place, std::size_t& size) const;
  Token read_string(std::string_view rest, Place place, std::size_t& size) const;

  const Source& source_;
  std::vector<Token> tokens_;
  std::size_t at_ = 0;
  std::vector<std::size_t> open_brackets_;
};

}  // namespace grundy::rules
