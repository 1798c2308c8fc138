#include "graphs/plain_edges.hpp"

#include <array>

namespace grundy {
namespace {

// None of these can start a quote, a comment, a separator or, without a `>`, an arrow.
constexpr std::array<bool, 256> plain_characters = [] {
  std::array<bool, 256> plain{};
  for (const char c : std::string_view("0123456789abcdefghijklmnopqrstuvwxyz"
                                       "ABCDEFGHIJKLMNOPQRSTUVWXYZ_-.+/")) {
    plain[static_cast<unsigned char>(c)] = true;
  }
  return plain;
}();

// The line ends in a zero byte, which is not plain.
std::string_view take_plain_name(const char*& at) {
  const char* const begin = at;
  while (plain_characters[static_cast<unsigned char>(*at)]) ++at;
  return {begin, at};
}

}  // namespace

PlainEdges::PlainEdges(char delimiter, const EdgeColumns& columns)
    : delimiter_(delimiter), columns_(columns), text_(batch_size * longest_line) {
  lines_.reserve(batch_size);
}

bool PlainEdges::take(std::string_view text, std::size_t number) {
  constexpr std::string_view arrow = " -> ";
  if (text.size() >= longest_line) return false;
  char* const copy = &text_[lines_.size() * longest_line];
  char* const end = copy + text.copy(copy, text.size());
  *end = '\0';

  const char* at = copy;
  std::string_view name = take_plain_name(at);
  std::string_view from;
  std::string_view to;
  if (std::string_view(at, end).starts_with(arrow)) {
    from = name;
    at += arrow.size();
    to = take_plain_name(at);
  } else {
    for (std::size_t column = 0;; name = take_plain_name(at)) {
      if (name.empty()) return false;
      if (column == columns_.from) from = name;
      if (column == columns_.to) to = name;
      if (++column == columns_.width || *at != delimiter_) break;
      if (*++at == ' ') ++at;
    }
  }
  if (at != end || from.empty() || to.empty()) return false;

  lines_.push_back(
      {.from = VertexNames::Probe(from), .to = VertexNames::Probe(to), .number = number});
  return true;
}

}  // namespace grundy
