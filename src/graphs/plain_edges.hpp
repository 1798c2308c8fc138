// The fast path of the edge-list reader: lines that hold nothing but simple names and separators.
// They are gathered in batches, so that the names' look-ups overlap.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "graphs/vertex_names.hpp"

namespace grundy {

/// Which fields of a line hold an edge's ends, and how many fields a line may have.
struct EdgeColumns {
  std::size_t from = 0;
  std::size_t to = 1;
  std::size_t width = 2;
};

class PlainEdges {
 public:
  struct Line {
    VertexNames::Probe from;
    VertexNames::Probe to;
    std::size_t number = 0;
  };

  PlainEdges(char delimiter, const EdgeColumns& columns);

  /// Keeps the line if it is plain, and says whether it did. Requires that the batch is not full.
  bool take(std::string_view text, std::size_t number);
  [[nodiscard]] bool full() const { return lines_.size() == batch_size; }
  [[nodiscard]] std::span<const Line> lines() const { return lines_; }
  void clear() { lines_.clear(); }

 private:
  static constexpr std::size_t batch_size = 128;
  static constexpr std::size_t longest_line = 256;

  char delimiter_;
  EdgeColumns columns_;
  std::vector<Line> lines_;
  std::vector<char> text_;  // A copy of each line, for its probes to view.
};

}  // namespace grundy
