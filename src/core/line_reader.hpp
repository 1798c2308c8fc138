// Lines of a text file, whatever its encoding and line endings. Every reader starts here.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "core/budget.hpp"
#include "grundy/io.hpp"

namespace grundy {

/// Yields UTF-8 from UTF-8 or UTF-16, with or without a byte-order mark. Lines end in LF, CRLF or
/// CR. Bytes of other encodings pass through. Memory stays flat however long the file is.
class LineReader {
 public:
  /// The most bytes in a line, or between two separators of a line that may be cut.
  static constexpr std::size_t max_line = std::size_t{64} << 20;

  /// With `cut_lines`, a long line comes in pieces, each of which ends at a separator.
  LineReader(Input input, std::string name, Budget& budget, bool cut_lines);

  /// Moves to the next line or piece; false at the end.
  bool next();

  /// Valid until `next`.
  [[nodiscard]] std::string_view text() const { return text_; }
  [[nodiscard]] bool ends_line() const { return ends_line_; }
  /// Counted from 1.
  [[nodiscard]] std::size_t line() const { return line_; }
  [[nodiscard]] const std::string& name() const { return name_; }

  [[noreturn]] void refuse(std::string_view why) const { refuse_line(line_, why); }
  [[noreturn]] void refuse_line(std::size_t line, std::string_view why) const;

 private:
  enum class Encoding : std::uint8_t { undecided, bytes, utf16_little, utf16_big };

  bool fill();
  void choose_encoding();
  void decode_utf16();
  bool take(std::size_t end, std::size_t skipped, bool ends_line);
  std::size_t find_line_end();

  Input input_;
  std::string name_;
  Budget& budget_;
  bool cut_lines_;

  Encoding encoding_ = Encoding::undecided;
  std::string raw_;     // Read, and not yet decoded.
  std::string buffer_;  // Decoded; what comes before `begin_` has been handed out.
  std::size_t begin_ = 0;
  std::size_t searched_ = 0;  // No line ends between `begin_` and here.
  std::size_t next_lf_ = 0;   // The next of each kind of ending, or the buffer's size.
  std::size_t next_cr_ = 0;
  bool exhausted_ = false;
  bool after_cr_ = false;

  std::string_view text_;
  bool ends_line_ = true;
  std::size_t line_ = 0;
};

}  // namespace grundy
