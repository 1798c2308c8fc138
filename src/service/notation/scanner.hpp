// A cursor over typed text. It sees full-width punctuation as its ASCII twin, but hands out names
// exactly as they were written.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "grundy/message.hpp"

namespace grundy {

class Scanner {
 public:
  /// What `peek` gives at the end, and for a character with no ASCII twin.
  static constexpr char end = '\0';
  static constexpr char other = '\x80';

  /// The words are joined by spaces.
  explicit Scanner(std::span<const std::string> words);

  [[nodiscard]] std::size_t offset() const { return at_; }
  [[nodiscard]] char peek() const { return char_at(at_); }
  [[nodiscard]] bool at(std::string_view set) const {
    return set.find(peek()) != std::string_view::npos;
  }
  void advance();
  void move_to(std::size_t offset) { at_ = offset; }
  bool accept(std::string_view set);
  void skip_spaces();

  /// A game's name; empty if none starts here.
  std::string_view name();
  /// Up to a space, one of `stops`, or a `+` that is not an exponent's sign.
  std::string_view token(std::string_view stops);
  /// Up to one of `stops`, or the end.
  std::string_view until(std::string_view stops);
  /// The next token, for an error message.
  [[nodiscard]] std::string_view upcoming() const;
  /// The text from `begin` to here.
  [[nodiscard]] std::string_view since(std::size_t begin) const {
    return std::string_view(text_).substr(begin, at_ - begin);
  }

  struct Reading {
    std::string name;
    std::size_t end;
  };
  /// The ways to read a file's or a vertex's name from here, likeliest first. Such a name may hold
  /// anything, so it takes a look at what exists to tell where it ends. The last is the plainest.
  [[nodiscard]] std::vector<Reading> readings() const;
  /// All that is left as one name, if it has spaces and the whole text was one word.
  [[nodiscard]] std::optional<Reading> rest_of_lone_word() const;

  /// At the end of one word of a command line, moves to the next word and returns where that ends.
  std::optional<std::size_t> enter_next_word();

  /// What is being read, for `refuse` to name. It may be empty.
  void set_subject(Message subject) { subject_ = std::move(subject); }
  [[noreturn]] void refuse(std::size_t offset, const Message& why) const;

 private:
  [[nodiscard]] char char_at(std::size_t offset) const;
  [[nodiscard]] std::size_t after(std::size_t offset) const;
  [[nodiscard]] std::size_t find(std::size_t from, std::string_view stops) const;

  std::string text_;
  std::vector<std::size_t> word_ends_;
  std::size_t at_ = 0;
  Message subject_;
};

}  // namespace grundy
