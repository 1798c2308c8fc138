#include "model/canvas.hpp"

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "grundy/error.hpp"

namespace grundy {
namespace {

void require_drawable(bool small_enough) {
  if (!small_enough) throw LimitReached(Limit::size, tr("the position is too large to draw"));
}

// The pieces that a move leaves, which have no order.
std::vector<std::string> pieces_left(const Move& move) {
  const Position to = move.to();
  std::vector<std::string> pieces;
  for (std::size_t i = 0; i < to.part_count(); ++i) {
    const Part part = to.part(i);
    pieces.push_back(Position(Option(&part, 1)).to_string());
  }
  std::ranges::sort(pieces);
  return pieces;
}

}  // namespace

std::string_view to_string(Shape shape) {
  constexpr std::array<std::string_view, 17> names{
      "text",   "stone",   "pin",   "cell",   "covered", "piece", "poison", "queen", "step",
      "vertex", "deleted", "token", "ground", "cut",     "head",  "tail",   "letter"};
  return names.at(static_cast<std::size_t>(shape));
}

const Gesture* Picture::gesture_of(const Move& move) const {
  const std::vector<std::string> wanted = pieces_left(move);
  const auto same_change = [](const Move::Change& a, const Move::Change& b) {
    return a.index == b.index && a.value == b.value;
  };
  const auto found = std::ranges::find_if(gestures, [&](const Gesture& gesture) {
    return gesture.move.part() == move.part() &&
           std::ranges::equal(gesture.move.changes(), move.changes(), same_change) &&
           pieces_left(gesture.move) == wanted;
  });
  return found == gestures.end() ? nullptr : &*found;
}

void Canvas::expect(const Integer& spots) { require_drawable(spots <= max_spots); }

std::size_t Canvas::add(Shape shape, std::size_t column, std::size_t row, std::string label) {
  expect(picture_.spots.size() + 1);
  picture_.spots.push_back({.shape = shape,
                            .label = std::move(label),
                            .column = column,
                            .row = row,
                            .x = static_cast<double>(column),
                            .y = static_cast<double>(row)});
  return picture_.spots.size() - 1;
}

void Canvas::link(const Link& link) {
  require_drawable(picture_.links.size() < max_gestures);
  picture_.links.push_back(link);
}

void Canvas::move(std::size_t part, std::vector<std::size_t> clicks,
                  std::vector<std::size_t> touches, Option option) {
  require_drawable(picture_.gestures.size() < max_gestures);
  picture_.gestures.push_back({.clicks = std::move(clicks),
                               .touches = std::move(touches),
                               .move = Move(position_, first_part_ + part, option)});
}

}  // namespace grundy
