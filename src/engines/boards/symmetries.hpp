// The symmetries of a graph, made ready to bring any set of its vertices to one standard image.
//
// Most symmetries of a ring-like graph are powers of one rotation. Its vertices are numbered so
// that the rotation only turns their bits, and just the few other symmetries need tables.
#pragma once

#include <numeric>
#include <set>

#include "base/bits.hpp"
#include "engines/boards/automorphisms.hpp"

namespace grundy {

template <std::size_t Words>
class Symmetries {
 public:
  using Cells = Bits<Words>;

  /// Two vertices are `related` if a move on one may take the other.
  Symmetries(const Digraph& related, Budget& budget)
      : size_(static_cast<unsigned>(related.vertex_count())),
        step_(size_),
        memory_(budget, translatable("the graph's symmetries")) {
    std::vector<Permutation> all =
        automorphisms(related, size_ < fewest_vertices ? 0 : most_sought, budget);
    number_by_rotation(all);
    const std::size_t rows = 256 * ((size_ + 7) / 8);
    const std::size_t most = std::min<std::uint64_t>(
        most_tabled, budget.memory_limit() / 8 / ((rows + 1) * sizeof(Cells)));
    std::set<Permutation> tabled;
    for (const Permutation& symmetry : all) {
      Permutation image(size_);
      for (Vertex vertex = 0; vertex < size_; ++vertex)
        image[bits_[vertex]] = bits_[symmetry[vertex]];
      note_if_mirror(image, symmetry, related);
      const unsigned turn = image[0] - (image[0] % step_);
      for (Vertex& bit : image) bit = (bit + size_ - turn) % size_;
      if (tabled.size() < most && !std::ranges::is_sorted(image)) tabled.insert(std::move(image));
    }
    memory_.resize(rows * tabled.size() * sizeof(Cells));
    tabulate(tabled, rows);
  }

  [[nodiscard]] unsigned bit_of(Vertex vertex) const { return bits_[vertex]; }

  struct Least {
    Cells image;
    bool tied = false;  ///< Whether some symmetry may leave the set as it is.
  };

  [[nodiscard]] Least least_image(const Cells& cells) const {
    Least least{.image = every_};
    turn_to_least(cells, least);
    if (count_ == 0) return least;
    std::array<Cells, most_tabled> images;
    std::fill_n(images.begin(), count_, Cells());
    for (Cells rest = cells; rest.any();) {
      const unsigned byte = rest.lowest() / 8;
      const std::uint64_t mask = std::uint64_t{0xFF} << (8 * (byte % 8));
      const std::uint64_t value = (rest.words[byte / 8] & mask) >> (8 * (byte % 8));
      rest.words[byte / 8] &= ~mask;
      const Cells* const row = &images_[((byte * 256) + value) * count_];
      for (std::size_t i = 0; i < count_; ++i) images[i] |= row[i];
    }
    for (std::size_t i = 0; i < count_; ++i) turn_to_least(images[i], least);
    return least;
  }

  /// Whether the second player can answer each vertex of the set with a partner.
  [[nodiscard]] bool has_mirror(const Cells& cells) const {
    return std::ranges::any_of(mirrors_, [&](const Mirror& mirror) {
      Cells rest = cells;
      if ((rest & mirror.unpaired).any()) return false;
      while (rest.any() && cells.has(mirror.image[rest.lowest()])) rest.pop_lowest();
      return !rest.any();
    });
  }

 private:
  // A rough balance: each tabled symmetry merges positions, but is applied to every piece, at a
  // cost that grows with the words.
  static constexpr std::size_t most_tabled = 128 / Words;
  static constexpr std::size_t most_sought = 128 * Words;
  // A smaller graph is solved sooner than its symmetries are tabulated.
  static constexpr unsigned fewest_vertices = 20;
  static constexpr unsigned shortest_ring = 5;

  struct Mirror {
    Permutation image;
    Cells unpaired;  // Those that it does not swap with an unrelated partner.
  };

  // Takes the symmetry with the longest cycles, if they are all alike, and interleaves them.
  void number_by_rotation(const std::vector<Permutation>& all) {
    bits_.resize(size_);
    std::iota(bits_.begin(), bits_.end(), 0);
    for (const Permutation& rotation : all) {
      unsigned length = 1;
      for (Vertex vertex = rotation[0]; vertex != 0; vertex = rotation[vertex]) ++length;
      const unsigned step = size_ / length;
      if (length < shortest_ring || size_ % length != 0 || step >= step_) continue;
      std::vector<unsigned> bits(size_, size_);
      unsigned cycles = 0;
      for (Vertex first = 0; first < size_; ++first) {
        if (bits[first] != size_) continue;
        unsigned bit = cycles++;
        for (Vertex vertex = first; bits[vertex] == size_ && bit < size_;
             vertex = rotation[vertex], bit += step)
          bits[vertex] = bit;
      }
      if (cycles != step) continue;
      step_ = step;
      bits_ = std::move(bits);
    }
    for (unsigned bit = 0; bit < size_; ++bit) {
      every_ |= Cells::only(bit);
      if (bit % step_ == 0) firsts_ |= Cells::only(bit);
    }
  }

  void note_if_mirror(const Permutation& image, const Permutation& symmetry,
                      const Digraph& related) {
    Mirror mirror{.image = image, .unpaired = {}};
    for (Vertex vertex = 0; vertex < size_; ++vertex) {
      const Vertex partner = symmetry[vertex];
      if (partner == vertex || symmetry[partner] != vertex ||
          std::ranges::count(related.successors(vertex), partner) > 0)
        mirror.unpaired |= Cells::only(bits_[vertex]);
    }
    if (mirror.unpaired != every_) mirrors_.push_back(std::move(mirror));
  }

  void tabulate(const std::set<Permutation>& tabled, std::size_t rows) {
    count_ = tabled.size();
    images_.resize(rows * count_);
    for (std::size_t i = 0; const Permutation& image : tabled) {
      for (unsigned from = 0; from < size_; ++from) {
        const std::size_t first = std::size_t{from / 8} * 256;
        const std::size_t bit = std::size_t{1} << (from % 8);
        for (std::size_t row = first; row < first + bit; ++row)
          images_[((row + bit) * count_) + i] =
              images_[(row * count_) + i] | Cells::only(image[from]);
      }
      ++i;
    }
  }

  // Requires `0 < bits < size_`.
  [[nodiscard]] Cells turned_down(const Cells& cells, unsigned bits) const {
    return (cells >> bits) | ((cells << (size_ - bits)) & every_);
  }

  // Only the turns that put the end of a gap first are tried, if there is a gap.
  void turn_to_least(const Cells& cells, Least& least) const {
    const auto offer = [&](const Cells& image) {
      const bool less = image < least.image;
      least.tied = !less && (least.tied || image == least.image);
      least.image = less ? image : least.image;
    };
    if (step_ == size_) return offer(cells);
    Cells used = cells;
    for (unsigned i = 1; i < step_; ++i) used |= cells >> i;
    used = used & firsts_;
    Cells starts = used - turned_down(used, size_ - step_);
    if (!starts.any()) starts = used;
    while (starts.any()) {
      const unsigned start = starts.pop_lowest();
      offer(start == 0 ? cells : turned_down(cells, start));
    }
  }

  unsigned size_;
  unsigned step_;  // How many bits the rotation turns by. All of them if there is none.
  std::vector<unsigned> bits_;
  Cells every_;
  Cells firsts_;  // The first bit of each step.
  std::size_t count_ = 0;
  std::vector<Cells> images_;  // By byte of a set, by that byte's value, by symmetry.
  std::vector<Mirror> mirrors_;
  Reservation memory_;
};

}  // namespace grundy
