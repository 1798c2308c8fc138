// The values that options take. Each function throws Error for a bad one.
#pragma once

#include <chrono>
#include <cstdint>
#include <string_view>
#include <vector>

#include "grundy/integer.hpp"

namespace grundy {

/// `60`, `0.5` or `90s`, rounded up to a millisecond.
std::chrono::milliseconds parse_seconds(std::string_view text);
/// `1000000`, `512M`, `1.5GB` or `2GiB`. Every unit is a power of 1024.
std::uint64_t parse_size(std::string_view text);
/// `100`, or `10,50`.
std::vector<Integer> parse_bounds(std::string_view text);
/// `3`, or the two ends of `0..4`.
std::vector<Integer> parse_lengths(std::string_view text, std::size_t most);
std::size_t parse_count(std::string_view text, std::size_t least, std::size_t most);

}  // namespace grundy
