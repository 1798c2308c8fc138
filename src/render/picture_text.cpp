#include "render/picture_text.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "render/layout.hpp"

namespace grundy {
namespace {

constexpr std::size_t terminal_width = 100;
constexpr std::size_t most_picture_lines = 40;
constexpr std::size_t most_pictures = 24;

std::string glyph_of(const Spot& spot) {
  switch (spot.shape) {
    case Shape::stone:
      return "o";
    case Shape::pin:
      return "|";
    case Shape::cell:
    case Shape::deleted:
      return ".";
    case Shape::covered:
      return "x";
    case Shape::piece:
      return "#";
    case Shape::poison:
      return "P";
    case Shape::queen:
      return "Q";
    case Shape::head:
      return "H";
    case Shape::tail:
      return "T";
    case Shape::token:
      return message('[', escape_name(spot.label), spot.count > 1 ? message(" x", spot.count) : "",
                     ']');
    case Shape::text:
    case Shape::step:
      return spot.label;
    default:
      return escape_name(spot.label);
  }
}

}  // namespace

TextPicture picture_as_text(const Picture& picture, const Gesture* marked, const Style& style) {
  std::vector<std::string> glyphs;
  std::size_t cell = 1;
  std::size_t columns = 0;
  std::size_t rows = 0;
  for (const Spot& spot : picture.spots) {
    cell = std::max(cell, display_width(glyphs.emplace_back(glyph_of(spot))));
    columns = std::max(columns, spot.column + 1);
    rows = std::max(rows, spot.row + 1);
  }
  for (std::string& glyph : glyphs) glyph.insert(0, cell - display_width(glyph), ' ');
  if (marked != nullptr) {
    const std::string padding(cell - 1, ' ');
    for (const std::size_t spot : marked->touches)
      glyphs[spot] = padding + colored("*", Color::green, style);
    for (const std::size_t spot : marked->clicks)
      glyphs[spot] = padding + colored("@", Color::green, style);
  }
  std::vector<std::vector<std::string>> grid(rows, std::vector(columns, std::string(cell, ' ')));
  for (std::size_t i = 0; i < glyphs.size(); ++i)
    grid[picture.spots[i].row][picture.spots[i].column] = std::move(glyphs[i]);
  TextPicture text{.lines = {}, .width = columns == 0 ? 0 : (columns * (cell + 1)) - 1};
  for (const std::vector<std::string>& row : grid) text.lines.push_back(join(row, " "));
  return text;
}

void write_side_by_side(Writer& out, std::span<const TextPicture> pictures) {
  constexpr std::string_view gap = "    ";
  while (!pictures.empty()) {
    std::size_t count = 0;
    std::size_t height = 0;
    for (std::size_t width = 0; count < pictures.size(); ++count) {
      width += gap.size() + pictures[count].width;
      if (count > 0 && width > terminal_width) break;
      height = std::max(height, pictures[count].lines.size());
    }
    out << '\n';
    for (std::size_t row = 0; row < height; ++row) {
      std::string line;
      for (const TextPicture& picture : pictures.first(count)) {
        line += gap;
        line += row < picture.lines.size() ? picture.lines[row] : std::string(picture.width, ' ');
      }
      out << std::string_view(line).substr(0, line.find_last_not_of(' ') + 1) << '\n';
    }
    pictures = pictures.subspan(count);
  }
}

BoardPictures::BoardPictures(const Position& position, const Style& style) : style_(style) {
  std::size_t part = 0;
  for (std::size_t i = 0; i < position.terms().size() && boards_.size() < most_pictures; ++i) {
    const Term& term = position.terms()[i];
    const std::size_t first = std::exchange(part, part + term.part_count());
    std::optional<Picture> drawn =
        term.game().notation() != nullptr ? picture(position, i) : std::nullopt;
    // Characters cannot show the links that are to be cut.
    if (!drawn ||
        std::ranges::find(drawn->spots, Shape::ground, &Spot::shape) != drawn->spots.end())
      continue;
    const TextPicture text = picture_as_text(*drawn, nullptr, style);
    if (text.width <= terminal_width && text.lines.size() <= most_picture_lines)
      boards_.push_back({.part = first, .picture = std::move(*drawn)});
  }
}

void BoardPictures::write_position(Writer& out) const {
  std::vector<TextPicture> pictures;
  pictures.reserve(boards_.size());
  for (const Board& board : boards_)
    pictures.push_back(picture_as_text(board.picture, nullptr, style_));
  write_side_by_side(out, pictures);
  if (!pictures.empty()) out << '\n';
}

void BoardPictures::write_moves(const std::vector<Move>& moves, Writer& out) const {
  std::vector<TextPicture> pictures;
  for (const Move& move : moves) {
    const auto board = std::ranges::find(boards_, move.part(), &Board::part);
    if (board == boards_.end() || pictures.size() == most_pictures) continue;
    if (const Gesture* const gesture = board->picture.gesture_of(move))
      pictures.push_back(picture_as_text(board->picture, gesture, style_));
  }
  write_side_by_side(out, pictures);
}

}  // namespace grundy
