// Splits the lines of a text or CSV file into fields.
#pragma once

#include <deque>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace grundy {

/// The delimiter that most of these lines use; a space stands for any run of blanks.
char choose_delimiter(std::span<const std::string> lines);

class FieldSplitter {
 public:
  explicit FieldSplitter(char delimiter) : delimiter_(delimiter) {}

  /// Trims the fields and takes off their quotes, drops a `#` comment and any empty fields at the
  /// end, and splits at arrows if the line has any. Throws Error for an unclosed quote.
  /// The result is valid until the next call, and while the line is.
  std::span<const std::string_view> split(std::string_view line);

  /// Whether the last line had arrows.
  [[nodiscard]] bool arrows() const { return arrows_; }
  /// Whether any of its fields was in quotes.
  [[nodiscard]] bool quoted() const { return quoted_; }

 private:
  [[nodiscard]] std::size_t separator_at(std::string_view text, char delimiter) const;
  std::string_view read_quoted(std::string_view& rest);

  char delimiter_;
  bool arrows_ = false;
  bool quoted_ = false;
  std::vector<std::string_view> fields_;
  std::deque<std::string> unquoted_;
  std::string line_;
};

}  // namespace grundy
