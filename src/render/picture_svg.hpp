// Pictures in SVG.
#pragma once

#include <span>
#include <string>

#include "grundy/picture.hpp"

namespace grundy {

/// Spot i is the group with `data-spot="i"`. Colours come from CSS variables where a page sets
/// them.
std::string picture_as_svg(const Picture& picture);

/// Every term, one under another. Each of `marked` gets its place in that list, from 1, as a badge.
/// Throws Error if no term has a picture.
std::string position_as_svg(const Position& position, std::span<const Move> marked);

}  // namespace grundy
