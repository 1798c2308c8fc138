// The fast path of the edge-list reader: lines that hold nothing but simple names and separators.
// They are gathered in batches, so that the names' look-ups overlap.
#pragma once

#include <array>
#include <span>
#include <utility>

#include "base/vertex_names.hpp"
#include "io/edge_layout.hpp"

namespace grundy {

class PlainEdges {
 public:
  struct Line {
    VertexNames::Probe from;
    VertexNames::Probe to;
    std::size_t number = 0;
  };

  explicit PlainEdges(const EdgeLayout& layout) : layout_(layout) {}

  /// Keeps the line if it is plain, and says whether it did. Requires that the batch is not full.
  bool take(std::string_view text, std::size_t number) {
    if (text.size() >= longest_line) return false;
    char* const copy = &text_[size_ * longest_line];
    char* const end = copy + text.copy(copy, text.size());
    *end = '\0';

    const char* at = copy;
    std::string_view from;
    std::string_view to;
    for (std::size_t column = 0;;) {
      const std::string_view name = take_name(at);
      if (name.empty()) return false;
      if (column == layout_.from) from = name;
      if (column == layout_.to) to = name;
      if (++column == layout_.width) break;
      const bool arrow =
          !layout_.named && column == 1 && std::string_view(at, end).starts_with(" -> ");
      if (!arrow && *at != layout_.separator) break;
      met_arrow_ = met_arrow_ || arrow;
      at += arrow ? 4 : at[1] == ' ' ? 2 : 1;
    }
    if (at != end || from.empty() || to.empty() || text.starts_with("//")) return false;
    lines_[size_++] = {
        .from = VertexNames::Probe(from), .to = VertexNames::Probe(to), .number = number};
    return true;
  }

  [[nodiscard]] bool met_arrow() const { return met_arrow_; }
  [[nodiscard]] bool full() const { return size_ == batch_size; }

  /// Empties the batch. Its lines are valid until the next `take`.
  std::span<const Line> prefetched(const VertexNames& names) {
    const std::span<const Line> batch = std::span(lines_).first(std::exchange(size_, 0));
    for (const Line& line : batch) {
      names.prefetch(line.from);
      names.prefetch(line.to);
    }
    return batch;
  }

 private:
  static constexpr std::size_t batch_size = 128;
  static constexpr std::size_t longest_line = 256;

  // None of these can start a quote, a comment, a separator or, without a `>`, an arrow.
  static constexpr std::array<bool, 256> plain_characters = [] {
    std::array<bool, 256> plain{};
    for (const char c : std::string_view("0123456789abcdefghijklmnopqrstuvwxyz"
                                         "ABCDEFGHIJKLMNOPQRSTUVWXYZ_-.+/"))
      plain[static_cast<unsigned char>(c)] = true;
    return plain;
  }();

  // The line ends in a zero byte, which is not plain.
  static std::string_view take_name(const char*& at) {
    const char* const begin = at;
    while (plain_characters[static_cast<unsigned char>(*at)]) ++at;
    return {begin, at};
  }

  const EdgeLayout& layout_;
  bool met_arrow_ = false;
  std::size_t size_ = 0;
  std::array<Line, batch_size> lines_;
  std::vector<char> text_ =
      std::vector<char>(batch_size * longest_line);  // For the probes to view.
};

}  // namespace grundy
