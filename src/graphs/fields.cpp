#include "graphs/fields.hpp"

#include <algorithm>
#include <array>

#include "core/text.hpp"
#include "grundy/error.hpp"

namespace grundy {
namespace {

constexpr auto npos = std::string_view::npos;
constexpr std::array<std::string_view, 3> arrows{"-->", "->", "→"};

std::size_t arrow_at(std::string_view text) {
  for (const std::string_view arrow : arrows) {
    if (text.starts_with(arrow)) return arrow.size();
  }
  return 0;
}

// Whether `found` holds at some place outside quotes and comments.
template <class Found>
bool occurs(std::string_view line, Found found) {
  bool in_quotes = false;
  for (std::size_t i = 0; i < line.size(); ++i) {
    if (line[i] == '"') in_quotes = !in_quotes;
    if (in_quotes) continue;
    if (line[i] == '#' && (i == 0 || is_space(line[i - 1]))) return false;
    if (found(line.substr(i))) return true;
  }
  return false;
}

// Wide commas and odd spaces become plain ones outside quotes. The rest of a name stays as it is.
std::string fold_separators(std::string_view line) {
  std::string folded;
  bool in_quotes = false;
  while (!line.empty()) {
    const Character c = first_character(line);
    const char twin = ascii_twin(c.code);
    if (line[0] == '"') in_quotes = !in_quotes;
    if (!in_quotes && (twin == ' ' || twin == ',' || twin == ';')) {
      folded += twin;
    } else {
      folded += line.substr(0, c.size);
    }
    line.remove_prefix(c.size);
  }
  return folded;
}

}  // namespace

char choose_delimiter(std::span<const std::string> lines) {
  const auto lines_with = [&](char delimiter, std::string_view without) {
    return std::ranges::count_if(lines, [&](const std::string& raw) {
      const std::string line = fold_separators(raw);
      return occurs(delimiter == '\t' ? line : trim(line),
                    [&](std::string_view at) { return at[0] == delimiter; }) &&
             !occurs(line, [&](std::string_view at) {
               return arrow_at(at) > 0 || without.find(at[0]) != npos;
             });
    });
  };
  char best = ' ';
  std::ptrdiff_t best_count = 0;
  for (const char delimiter : {'\t', ',', ';', '|'}) {
    if (const auto count = lines_with(delimiter, ""); count > best_count) {
      best = delimiter;
      best_count = count;
    }
  }
  return lines_with(' ', "\t,;|") > best_count ? ' ' : best;
}

std::size_t FieldSplitter::separator_at(std::string_view text, char delimiter) const {
  if (arrows_) return arrow_at(text);
  return (delimiter == ' ' ? is_space(text[0]) : text[0] == delimiter) ? 1 : 0;
}

std::string_view FieldSplitter::read_quoted(std::string_view& rest) {
  std::string& field = unquoted_.emplace_back();
  for (std::size_t at = 1;;) {
    const std::size_t end = rest.find('"', at);
    if (end == npos) throw Error(message("the quote in ", quote(rest), " is not closed"));
    const bool doubled = rest.substr(end).starts_with("\"\"");
    field += rest.substr(at, end - at + (doubled ? 1 : 0));
    at = end + 2;
    if (!doubled) {
      rest.remove_prefix(end + 1);
      return trim(field);
    }
  }
}

std::span<const std::string_view> FieldSplitter::split(std::string_view line) {
  fields_.clear();
  unquoted_.clear();
  if (!std::ranges::all_of(line, is_ascii)) line = line_ = fold_separators(line);
  arrows_ = line.find_first_of(">\xE2") != npos &&
            occurs(line, [](std::string_view at) { return arrow_at(at) > 0; });
  const char delimiter =
      arrows_ || (delimiter_ == '\t' && line.find('\t') == npos) ? ' ' : delimiter_;
  const auto skip_blanks = [&] {
    while (!line.empty() && is_space(line[0]) && (delimiter == ' ' || line[0] != delimiter)) {
      line.remove_prefix(1);
    }
  };
  quoted_ = line.find('"') != npos;
  for (skip_blanks(); !line.empty() && line[0] != '#'; skip_blanks()) {
    const bool in_quotes = line[0] == '"';
    const std::string_view inside = in_quotes ? read_quoted(line) : "";
    std::size_t end = 0;
    while (end < line.size() && separator_at(line.substr(end), delimiter) == 0 &&
           !(line[end] == '#' && end > 0 && is_space(line[end - 1]))) {
      ++end;
    }
    const std::string_view bare = trim(line.substr(0, end));
    if (in_quotes && !bare.empty()) throw Error(message(quote(bare), " follows a closing quote"));
    fields_.push_back(in_quotes ? inside : bare);
    line.remove_prefix(end);
    if (!line.empty()) line.remove_prefix(separator_at(line, delimiter));
    if (arrows_ && trim(line).empty() && fields_.size() == 1) fields_.emplace_back();
  }
  if (line.size() > 1 && !is_space(line[1]) &&
      (fields_.size() == 1 || (!fields_.empty() && fields_.back().empty()))) {
    throw Error(message(quote(line),
                        " may be a vertex or a comment; put it in quotes, or a space after the #"));
  }
  while (!arrows_ && !fields_.empty() && fields_.back().empty()) fields_.pop_back();
  return fields_;
}

}  // namespace grundy
