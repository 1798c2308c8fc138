// The positions of a table that is no box, at a byte or so for each number.
#pragma once

#include <algorithm>
#include <vector>

#include "engines/tables/sequence.hpp"
#include "grundy/range.hpp"

namespace grundy {

class ListedKeys {
 public:
  ListedKeys(const Range& settled, Reservation& for_numbers, Reservation& for_ends)
      : numbers_(/*outcomes=*/false, for_numbers), ends_(/*outcomes=*/false, for_ends) {
    for (const Integer& bound : settled.from) base_ = std::min(base_, bound);
  }

  void append(Key key) {
    for (const Integer& number : key) numbers_.append(number - base_);
    ends_.append(numbers_.stored());
  }

  [[nodiscard]] std::vector<Integer> at(std::uint64_t cell) const {
    const std::uint64_t begin = cell == 0 ? 0 : ends_.get(cell - 1);
    std::vector<Integer> key(ends_.get(cell) - begin);
    for (std::size_t i = 0; i < key.size(); ++i) key[i] = numbers_.at(begin + i) + base_;
    return key;
  }

 private:
  Integer base_ = 0;  // A sequence holds no negative number.
  Sequence numbers_;
  Sequence ends_;
};

}  // namespace grundy
