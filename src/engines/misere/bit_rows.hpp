// Sets of small numbers, as the rows of one matrix of bits.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

namespace grundy::misere {

using Row = std::span<const std::uint64_t>;

inline bool has(Row row, std::size_t index) {
  return ((row[index / 64] >> (index % 64)) & 1U) != 0;
}

inline void unite(std::span<std::uint64_t> row, Row other) {
  for (std::size_t i = 0; i < row.size(); ++i) row[i] |= other[i];
}

inline bool overlap(Row a, Row b) {
  for (std::size_t i = 0; i < a.size(); ++i) {
    if ((a[i] & b[i]) != 0) return true;
  }
  return false;
}

/// Calls `visit` with each member, until it returns false. Says whether it never did.
template <class Visit>
bool all_members(Row row, Visit visit) {
  for (std::size_t i = 0; i < row.size(); ++i) {
    for (std::uint64_t rest = row[i]; rest != 0; rest &= rest - 1) {
      if (!visit((64 * i) + static_cast<std::size_t>(std::countr_zero(rest)))) return false;
    }
  }
  return true;
}

class BitRows {
 public:
  explicit BitRows(std::size_t rows = 0, std::size_t columns = 1)
      : width_((columns + 63) / 64), words_(rows * width_) {}

  /// In words.
  [[nodiscard]] std::size_t width() const { return width_; }
  [[nodiscard]] std::size_t size() const { return words_.size() / width_; }
  [[nodiscard]] std::size_t bytes() const { return words_.capacity() * sizeof(std::uint64_t); }
  Row operator[](std::size_t row) const { return {&words_[row * width_], width_}; }
  void set(std::size_t row, std::size_t column) {
    words_[(row * width_) + (column / 64)] |= std::uint64_t{1} << (column % 64);
  }
  void push_back(Row row) { words_.insert(words_.end(), row.begin(), row.end()); }
  /// New rows are empty.
  void resize(std::size_t rows) { words_.resize(rows * width_); }
  void widen_for(std::size_t column) {
    if (column < 64 * width_) return;
    BitRows wider(size(), column + 1 + (column / 4));
    for (std::size_t row = 0; row < size(); ++row)
      std::ranges::copy((*this)[row], &wider.words_[row * wider.width_]);
    *this = std::move(wider);
  }

 private:
  std::size_t width_;
  std::vector<std::uint64_t> words_;
};

}  // namespace grundy::misere
