// Vertices' names, numbered in the order of their first appearance.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "base/digraph.hpp"
#include "base/prefetch.hpp"

namespace grundy {

/// A hash table of its own, because a large file is read at the speed of its cache misses: here a
/// short name costs one, and `prefetch` lets many overlap. Names that are small numbers, as in most
/// large files, are also kept in an array, which is small enough to stay in the cache.
class VertexNames {
 public:
  /// A name made ready for looking up. A view: it owns nothing.
  struct Probe {
    Probe() = default;
    explicit Probe(std::string_view text);

    std::string_view name;
    std::uint64_t tag = 0;              ///< The bytes of a short name, or the hash of a long one.
    std::uint32_t number = UINT32_MAX;  ///< What a short name says, if it is a plain number.
  };

  /// The most memory that one more name takes.
  static std::size_t bytes_for(std::string_view name) { return 128 + (2 * name.size()); }

  void prefetch(const Probe& probe) const {
    if (probe.number < by_number_.size()) return fetch_early(&by_number_[probe.number]);
    const std::size_t place = home(probe.tag);
    fetch_early(&slots_[place]);
    // The search may run on into the next cache line.
    fetch_early(&slots_[(place + 2) & (slots_.size() - 1)]);
  }
  Vertex add(const Probe& probe) {
    const bool at_hand = probe.number < by_number_.size() && by_number_[probe.number] != vacant;
    return at_hand ? by_number_[probe.number] : add_by_text(probe);
  }
  Vertex add(std::string_view name) { return add(Probe(name)); }
  [[nodiscard]] std::optional<Vertex> find(std::string_view name) const;

  /// Valid until the next `add`.
  [[nodiscard]] std::string_view operator[](Vertex vertex) const {
    return {text_.data() + starts_[vertex], starts_[vertex + 1] - starts_[vertex]};
  }
  [[nodiscard]] std::size_t size() const { return starts_.size() - 1; }
  /// The memory that it holds.
  [[nodiscard]] std::size_t bytes() const {
    return (slots_.size() * sizeof(Slot)) + (by_number_.size() * sizeof(Vertex)) + text_.size() +
           (starts_.size() * sizeof(std::size_t));
  }

 private:
  static constexpr Vertex vacant = UINT32_MAX;
  struct Slot {
    std::uint64_t tag = 0;
    std::uint32_t length = 0;
    Vertex vertex = vacant;
  };

  [[nodiscard]] std::size_t home(std::uint64_t tag) const {
    constexpr std::uint64_t odd = 0x9E3779B97F4A7C15;
    tag *= odd;
    return static_cast<std::size_t>(((tag ^ (tag >> 32U)) * odd) >> 32U) & (slots_.size() - 1);
  }
  // The slot that holds the name, or the vacant one where it belongs.
  [[nodiscard]] std::size_t place_of(const Probe& probe) const {
    for (std::size_t place = home(probe.tag);; place = (place + 1) & (slots_.size() - 1)) {
      const Slot& slot = slots_[place];
      if (slot.vertex == vacant) return place;
      if (slot.tag != probe.tag || slot.length != probe.name.size()) continue;
      if (slot.length <= sizeof slot.tag || (*this)[slot.vertex] == probe.name) return place;
    }
  }
  Vertex add_by_text(const Probe& probe);
  Vertex insert(const Probe& probe, std::size_t place);

  std::vector<Slot> slots_ = std::vector<Slot>(16);  // A power of two, at most half full.
  std::vector<Vertex> by_number_;                    // Some of the same vertices again.
  std::vector<char> text_;
  std::vector<std::size_t> starts_{0};
};

/// The names `first`, `first + 1` and so on.
VertexNames numbered_names(std::uint64_t first, std::uint64_t count, Budget& budget);

}  // namespace grundy
