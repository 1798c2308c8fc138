#include "graphs/edge_headers.hpp"

#include <algorithm>
#include <array>

#include "core/text.hpp"

namespace grundy {
namespace {

constexpr std::array<std::array<std::string_view, 2>, 13> column_names{{
    {"from", "to"},
    {"source", "target"},
    {"source", "destination"},
    {"source", "dest"},
    {"src", "dst"},
    {"src", "dest"},
    {"origin", "destination"},
    {"tail", "head"},
    {"parent", "child"},
    {"start", "end"},
    {"node1", "node2"},
    {"起点", "终点"},
    {"从", "到"},
}};

}  // namespace

std::optional<EdgeColumns> as_header(Fields fields) {
  std::vector<std::string> words;
  for (const std::string_view field : fields) {
    const std::string word = lower_case(field);
    words.push_back(word.substr(0, word.find_first_of(" _")));
  }
  for (const auto& [from, to] : column_names) {
    const auto from_at = static_cast<std::size_t>(std::ranges::find(words, from) - words.begin());
    const auto to_at = static_cast<std::size_t>(std::ranges::find(words, to) - words.begin());
    if (std::max(from_at, to_at) < words.size()) {
      return EdgeColumns{.from = from_at, .to = to_at, .width = words.size()};
    }
  }
  return std::nullopt;
}

bool heads_numbers(Fields fields, std::span<const std::string> below) {
  const auto wordy = [](std::string_view field) {
    return !field.empty() && (is_letter(field[0]) || !is_ascii(field[0]));
  };
  const auto numeric = [](const std::string& line) {
    return is_digit(trim(line)[0]) &&
           line.find_first_not_of("0123456789 \t,;") == std::string::npos;
  };
  return fields.size() == 2 && std::ranges::all_of(fields, wordy) && !below.empty() &&
         std::ranges::all_of(below, numeric);
}

bool only_dashes(Fields fields) {
  return std::ranges::all_of(fields, [](std::string_view field) {
    return field.find_first_not_of("-:=") == std::string_view::npos;
  });
}

bool is_fence(std::string_view line) { return trim(line).starts_with("```"); }

bool is_preamble(std::string_view line) {
  return is_fence(line) || line.starts_with('#') || line.starts_with("sep=") ||
         line.starts_with("% ") || line.starts_with("%%");
}

}  // namespace grundy
