// Pictures in SVG.
#pragma once

#include <span>
#include <string>

#include "grundy/picture.hpp"

namespace grundy {

/// Each of `marked` that is in the picture gets its place in that list, from 1, as a badge. Spot i
/// is the group with `data-spot="i"`. Colours come from CSS variables where a page sets them.
std::string picture_as_svg(const Picture& picture, std::span<const Move> marked);

/// Every term, one under another. Throws Error if none has a picture.
std::string position_as_svg(const Position& position, std::span<const Move> marked);

}  // namespace grundy
