#include "core/line_reader.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "grundy/error.hpp"

namespace grundy {
namespace {

constexpr std::size_t chunk = std::size_t{1} << 16;

}  // namespace

LineReader::LineReader(Input input, std::string name, Budget& budget, bool cut_lines)
    : input_(std::move(input)), name_(std::move(name)), budget_(budget), cut_lines_(cut_lines) {}

void LineReader::refuse_line(std::size_t line, std::string_view why) const {
  throw Error(message(name_, ", line ", line, ": ", why), line);
}

// Each search is remembered, so a file with only one kind of ending is scanned twice, not n times.
std::size_t LineReader::find_line_end() {
  const auto find = [this](char ending, std::size_t& known) {
    if (known < searched_ || (known < buffer_.size() && buffer_[known] != ending)) {
      known = std::min(buffer_.find(ending, searched_), buffer_.size());
    }
    return known;
  };
  return std::min(find('\n', next_lf_), find('\r', next_cr_));
}

bool LineReader::next() {
  while (true) {
    if (after_cr_ && begin_ < buffer_.size()) {
      if (buffer_[begin_] == '\n') searched_ = ++begin_;
      after_cr_ = false;
    }
    searched_ = find_line_end();
    if (searched_ < buffer_.size()) {
      after_cr_ = buffer_[searched_] == '\r';
      return take(searched_, 1, true);
    }
    const std::size_t pending = buffer_.size() - begin_;
    if (cut_lines_ && pending > chunk) {
      const std::size_t cut =
          std::string_view(buffer_).substr(pending + begin_ - chunk).find_last_of(" \t,;");
      if (cut != std::string_view::npos) return take(buffer_.size() - chunk + cut + 1, 0, false);
    }
    if (pending > max_line) {
      refuse_line(line_ + (ends_line_ ? 1 : 0),
                  message("the line is longer than the limit of ", max_line >> 20U, " MiB"));
    }
    if (!fill()) return (begin_ < buffer_.size() || !ends_line_) && take(buffer_.size(), 0, true);
  }
}

bool LineReader::take(std::size_t end, std::size_t skipped, bool ends_line) {
  text_ = std::string_view(buffer_).substr(begin_, end - begin_);
  searched_ = begin_ = end + skipped;
  if (ends_line_) ++line_;
  ends_line_ = ends_line;
  return true;
}

bool LineReader::fill() {
  if (exhausted_) return false;
  buffer_.erase(0, begin_);
  searched_ = next_lf_ = next_cr_ = buffer_.size();
  begin_ = 0;

  const std::size_t kept = raw_.size();
  raw_.resize(kept + chunk);
  raw_.resize(kept + input_(std::span(raw_).subspan(kept)));
  exhausted_ = raw_.size() == kept;
  budget_.charge(4 * (raw_.size() - kept));

  if (encoding_ == Encoding::undecided) choose_encoding();
  if (encoding_ == Encoding::bytes) {
    buffer_ += raw_;
    raw_.clear();
  } else if (encoding_ != Encoding::undecided) {
    decode_utf16();
  }
  if (const std::size_t nul = buffer_.find('\0', searched_); nul != std::string::npos) {
    const auto before = std::ranges::count(std::string_view(buffer_).substr(0, nul), '\n');
    refuse_line(line_ + (ends_line_ ? 1 : 0) + static_cast<std::size_t>(before),
                "there is a zero byte, so this is not text; save it as text or CSV, in UTF-8");
  }
  return true;
}

void LineReader::choose_encoding() {
  const std::string_view start = raw_;
  // A short first line from a terminal or a pipe must not wait for more.
  if (start.size() < 4 && !exhausted_ && !(start.size() >= 2 && start.ends_with('\n'))) return;
  const std::string_view sample = start.substr(0, 256);
  std::size_t even_zeros = 0;
  std::size_t odd_zeros = 0;
  for (std::size_t i = 0; i < sample.size(); ++i) {
    if (sample[i] == '\0') ++(i % 2 == 0 ? even_zeros : odd_zeros);
  }
  std::size_t mark = 0;
  encoding_ = Encoding::bytes;
  if (start.starts_with("\xEF\xBB\xBF")) {
    mark = 3;
  } else if (start.starts_with("\xFF\xFE") || start.starts_with("\xFE\xFF")) {
    mark = 2;
    encoding_ = start[0] == '\xFF' ? Encoding::utf16_little : Encoding::utf16_big;
  } else if (5 * std::max(even_zeros, odd_zeros) > sample.size()) {
    encoding_ = odd_zeros > even_zeros ? Encoding::utf16_little : Encoding::utf16_big;
  }
  raw_.erase(0, mark);
}

void LineReader::decode_utf16() {
  const std::size_t high = encoding_ == Encoding::utf16_little ? 1 : 0;
  const auto unit = [&](std::size_t at) -> char32_t {
    return (static_cast<unsigned char>(raw_[at + high]) * 256U) +
           static_cast<unsigned char>(raw_[at + 1 - high]);
  };
  const auto damaged = [this] {
    refuse_line(line_ + 1 + static_cast<std::size_t>(std::ranges::count(buffer_, '\n')),
                "the UTF-16 text is damaged or cut short");
  };
  std::size_t at = 0;
  for (; at + 2 <= raw_.size(); at += 2) {
    char32_t code = unit(at);
    if (code >= 0xD800 && code < 0xE000) {
      if (at + 4 > raw_.size()) break;
      at += 2;
      if (code >= 0xDC00 || unit(at) < 0xDC00 || unit(at) >= 0xE000) damaged();
      code = 0x10000 + ((code - 0xD800) << 10U) + (unit(at) - 0xDC00);
    }
    append_utf8(buffer_, code);
  }
  raw_.erase(0, at);
  if (exhausted_ && !raw_.empty()) damaged();
}

}  // namespace grundy
