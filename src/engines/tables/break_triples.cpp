#include "engines/tables/break_triples.hpp"

#include <algorithm>
#include <bit>

namespace grundy {

void TripleSplits::add_total(const Sequence& table) {
  const std::uint64_t total = pairs_.size();
  if (total > 0) bound_ = std::max(bound_, std::bit_ceil(table.get(total - 1) + 1));
  budget_.charge(total + (bound_ / 64));
  memory_.add((bound_ / 8) + sizeof(std::uint64_t));
  std::vector<bool> values(bound_);
  table.visit([&](auto nimbers) {
    for (std::uint64_t piece = 1; 2 * piece <= total; ++piece)
      values[nimbers[piece] ^ nimbers[total - piece]] = true;
  });
  memory_.grow(first_heaps_, (2 * bound_) - first_heaps_.size());
  first_heaps_.resize(2 * bound_);
  if (total > 0) {
    std::uint64_t& first = first_heaps_[(2 * table.get(total - 1)) + ((total - 1) % 2)];
    if (first == 0) first = total - 1;
  }
  memory_.push(pairs_, std::move(values));
}

bool TripleSplits::has_pair(std::uint64_t total, std::uint64_t value) const {
  return value < pairs_[total].size() && pairs_[total][value];
}

bool TripleSplits::has_option(const BreakRule& rule, const Sequence& table, std::uint64_t value) {
  const std::uint64_t heap = table.stored();
  const auto some = [heap](const std::vector<std::uint64_t>& takes, auto has) {
    return std::ranges::any_of(takes,
                               [&](std::uint64_t take) { return take < heap && has(heap - take); });
  };
  const auto has_triple = [&](std::uint64_t total) {
    std::uint64_t piece = 1;
    while (3 * piece <= total && !has_pair(total - piece, value ^ table.get(piece))) ++piece;
    budget_.charge(3 * piece);
    return 3 * piece <= total;
  };
  const auto beside_twins = [&](std::uint64_t total) {
    const std::uint64_t first = value < bound_ ? first_heaps_[(2 * value) + (total % 2)] : 0;
    return first != 0 && first < total;
  };
  budget_.charge(5);
  return some(rule.triples, beside_twins) ||
         (value == 0 && std::ranges::binary_search(rule.clears, heap)) ||
         some(rule.splits, [&](std::uint64_t total) { return has_pair(total, value); }) ||
         some(rule.leaves, [&](std::uint64_t total) { return table.get(total) == value; }) ||
         some(rule.triples, has_triple);
}

void TripleSplits::extend(const BreakRule& rule, Sequence& table, std::uint64_t count) {
  while (table.stored() < count) {
    while (pairs_.size() <= table.stored()) add_total(table);
    std::uint64_t value = 0;
    while (has_option(rule, table, value)) ++value;
    table.append(value);
    budget_.advance(table.stored());
  }
}

}  // namespace grundy
