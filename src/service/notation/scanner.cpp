#include "service/notation/scanner.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "grundy/error.hpp"

namespace grundy {
namespace {

// A longer name must be in quotes, or stand between spaces.
constexpr std::size_t longest_guessed_name = 4096;

}  // namespace

Scanner::Scanner(std::span<const std::string> words) {
  for (const std::string& word : words) {
    if (!word_ends_.empty()) text_ += ' ';
    text_ += word;
    word_ends_.push_back(text_.size());
  }
}

char Scanner::char_at(std::size_t offset) const {
  if (offset >= text_.size()) return end;
  const char twin = is_ascii(text_[offset])
                        ? text_[offset]
                        : ascii_twin(first_character(std::string_view(text_).substr(offset)).code);
  if (twin == 0) return other;
  return is_space(twin) ? ' ' : twin;
}

std::size_t Scanner::after(std::size_t offset) const {
  if (offset >= text_.size()) return offset;
  if (is_ascii(text_[offset])) return offset + 1;
  return offset + first_character(std::string_view(text_).substr(offset)).size;
}

std::size_t Scanner::find(std::size_t from, std::string_view stops) const {
  while (from < text_.size() && stops.find(char_at(from)) == std::string_view::npos)
    from = after(from);
  return from;
}

void Scanner::advance() { at_ = after(at_); }

bool Scanner::accept(std::string_view set) {
  if (!at(set)) return false;
  advance();
  return true;
}

void Scanner::skip_spaces() {
  while (peek() == ' ') advance();
}

std::string_view Scanner::name() {
  const std::size_t begin = at_;
  // A digit goes on a Latin name, but Chinese is often typed with no space before a number.
  for (char last = other; is_letter(peek()) || peek() == other || peek() == '_' ||
                          (last != other && (is_digit(peek()) || peek() == '-'));
       advance()) {
    last = char_at(begin) == other ? other : peek();
  }
  return since(begin);
}

std::string_view Scanner::token(std::string_view stops) {
  const std::size_t begin = at_;
  for (char last = end, before = end; peek() != end && peek() != ' ' && !at(stops); advance()) {
    const bool exponent = is_digit(before) && (last == 'e' || last == 'E');
    if (peek() == '+' && !exponent) break;
    before = std::exchange(last, peek());
  }
  return since(begin);
}

std::string_view Scanner::until(std::string_view stops) {
  return since(std::exchange(at_, find(at_, stops)));
}

std::string_view Scanner::upcoming() const {
  return std::string_view(text_).substr(at_, find(at_, " ") - at_);
}

std::vector<Scanner::Reading> Scanner::readings() const {
  std::vector<Reading> found;
  if (at("\"'")) {
    const std::size_t close = find(after(at_), std::string(1, peek()));
    if (close < text_.size()) return {{text_.substr(after(at_), close - after(at_)), after(close)}};
  }
  const auto add = [&](std::size_t stop) {
    if (stop <= at_ || (!found.empty() && found.back().end <= stop)) return;
    const std::string raw = text_.substr(at_, stop - at_);
    if (std::string plain = unescape_name(raw); plain != raw)
      found.push_back({std::move(plain), stop});
    found.push_back({raw, stop});
  };
  // The shell may have kept a name with spaces together as one word.
  const auto word = std::ranges::lower_bound(word_ends_, at_);
  if (word_ends_.size() > 1 && *word - at_ <= longest_guessed_name) add(*word);
  const std::size_t plainest = find(at_, " +,;()[]");
  const std::string_view ahead = std::string_view(text_).substr(plainest, longest_guessed_name);
  if (ahead.size() < longest_guessed_name || ahead.find(' ') != std::string_view::npos) {
    add(find(plainest, " "));
  }
  add(plainest);
  return found;
}

std::optional<Scanner::Reading> Scanner::rest_of_lone_word() const {
  if (word_ends_.size() != 1 || text_.size() - at_ > longest_guessed_name || at("\"'"))
    return std::nullopt;
  const std::string_view rest = trim(std::string_view(text_).substr(at_));
  if (rest.find(' ') == std::string_view::npos) return std::nullopt;
  return Reading{std::string(rest), text_.size()};
}

std::optional<std::size_t> Scanner::enter_next_word() {
  const auto word = std::ranges::lower_bound(word_ends_, at_);
  if (word_ends_.end() - word < 2 || *word != at_) return std::nullopt;
  ++at_;
  return word[1];
}

void Scanner::refuse(std::size_t offset, const Message& why) const {
  const std::size_t column = count_characters(std::string_view(text_).substr(0, offset)) + 1;
  const Message whole = subject_.empty() ? why : tr("{}: {}", subject_, why);
  throw Error(tr("in {}, column {}: {}", quote(text_), column, whole), 0, column);
}

}  // namespace grundy
