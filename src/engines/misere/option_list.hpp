#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace grundy::misere {

/// The options of one part, one after another. Each is its number of pieces, and then those.
using OptionList = std::vector<std::uint32_t>;
using Pieces = std::span<const std::uint32_t>;

template <class Visit>
void for_each_listed(std::span<const std::uint32_t> options, Visit visit) {
  for (std::size_t at = 0; at < options.size(); at += 1 + options[at])
    visit(options.subspan(at + 1, options[at]));
}

}  // namespace grundy::misere
