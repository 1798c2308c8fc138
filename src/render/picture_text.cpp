// A picture in characters. Each spot becomes a glyph at its row and column. Characters cannot draw
// links, so where the layout does not imply them they are listed instead.
#include "render/picture_text.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "model/referee.hpp"
#include "render/layout.hpp"

namespace grundy {
namespace {

// Roughly one screen. A picture that is larger is left out, since wrapped lines would garble it.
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
      return concat('[', escape_name(spot.label), spot.count > 1 ? concat(" x", spot.count) : "",
                    ']');
    case Shape::text:
    case Shape::step:
    case Shape::letter:
    case Shape::cut:
      return spot.label;
    default:
      return escape_name(spot.label);
  }
}

bool has_shape(const Picture& picture, Shape shape) {
  return std::ranges::find(picture.spots, shape, &Spot::shape) != picture.spots.end();
}

// Letters above the columns, and numbers beside the rows.
Picture with_coordinates(const Picture& picture) {
  Picture framed;
  std::size_t columns = 0;
  std::size_t rows = 0;
  for (Spot spot : picture.spots) {
    columns = std::max(columns, ++spot.column);
    rows = std::max(rows, ++spot.row);
    framed.spots.push_back(std::move(spot));
  }
  for (std::size_t column = 0; column < columns; ++column)
    framed.spots.push_back({.label = column_name(column), .column = column + 1});
  for (std::size_t row = 1; row <= rows; ++row)
    framed.spots.push_back({.label = std::to_string(row), .row = row});
  return framed;
}

TextPicture padded(std::vector<std::string> lines) {
  TextPicture text{.lines = std::move(lines)};
  for (const std::string& line : text.lines) text.width = std::max(text.width, display_width(line));
  for (std::string& line : text.lines) line.append(text.width - display_width(line), ' ');
  return text;
}

// A line for each vertex that is in play, with those that it leads to.
TextPicture links_as_text(const Picture& picture) {
  std::vector<std::string> ends(picture.spots.size());
  for (const Link& link : picture.links) {
    ends[link.from] += ' ' + escape_name(picture.spots[link.to].label);
    if (!link.directed) ends[link.to] += ' ' + escape_name(picture.spots[link.from].label);
  }
  std::size_t widest = 0;
  for (const Spot& spot : picture.spots) widest = std::max(widest, display_width(glyph_of(spot)));
  std::vector<std::string> lines;
  for (std::size_t i = 0; i < ends.size(); ++i) {
    if (picture.spots[i].shape == Shape::deleted) continue;
    const std::string name = glyph_of(picture.spots[i]);
    const std::string_view joint = picture.ordered ? " ->" : " --";
    lines.push_back(concat(std::string(widest - display_width(name), ' '), name,
                           ends[i].empty() ? "" : joint, ends[i]));
  }
  return padded(std::move(lines));
}

// Whether the links are just those between spots that stand side by side, as in a grid.
bool links_are_plain(const Picture& picture) {
  const auto beside = [](const Spot& a, const Spot& b) {
    return a.shape != Shape::deleted && b.shape != Shape::deleted &&
           std::max(a.row, b.row) - std::min(a.row, b.row) + std::max(a.column, b.column) -
                   std::min(a.column, b.column) ==
               1;
  };
  std::size_t ends = 0;
  for (const Spot& a : picture.spots) {
    for (const Spot& b : picture.spots) ends += beside(a, b) ? 1U : 0U;
  }
  return ends == 2 * picture.links.size() &&
         std::ranges::all_of(picture.links, [&](const Link& link) {
           return beside(picture.spots[link.from], picture.spots[link.to]);
         });
}

}  // namespace

TextPicture picture_as_text(const Picture& picture, const Gesture* marked, const Style& style) {
  std::vector<std::string> glyphs;
  std::vector<std::size_t> widths;
  std::size_t rows = 0;
  for (const Spot& spot : picture.spots) {
    widths.resize(std::max(widths.size(), spot.column + 1), 1);
    widths[spot.column] =
        std::max(widths[spot.column], display_width(glyphs.emplace_back(glyph_of(spot))));
    rows = std::max(rows, spot.row + 1);
  }
  // A board's squares are all of one size, but a heap's label must not spread its stones.
  const bool heaps = (has_shape(picture, Shape::stone) || has_shape(picture, Shape::pin) ||
                      has_shape(picture, Shape::letter)) &&
                     !has_shape(picture, Shape::step);
  if (!heaps && !widths.empty()) widths.assign(widths.size(), std::ranges::max(widths));
  const auto width_of = [&](std::size_t spot) { return widths[picture.spots[spot].column]; };
  for (std::size_t i = 0; i < glyphs.size(); ++i)
    glyphs[i].insert(0, width_of(i) - display_width(glyphs[i]), ' ');
  const auto mark = [&](const std::vector<std::size_t>& spots, std::string_view sign) {
    for (const std::size_t spot : spots)
      glyphs[spot] = std::string(width_of(spot) - 1, ' ') + colored(sign, Color::green, style);
  };
  if (marked != nullptr) {
    mark(marked->touches, "*");
    mark(marked->clicks, "@");
  }
  std::vector<std::string> blanks;
  blanks.reserve(widths.size());
  for (const std::size_t width : widths) blanks.emplace_back(width, ' ');
  std::vector<std::vector<std::string>> grid(rows, blanks);
  for (std::size_t i = 0; i < glyphs.size(); ++i)
    grid[picture.spots[i].row][picture.spots[i].column] = std::move(glyphs[i]);
  TextPicture text{.lines = {}, .width = join(blanks, " ").size()};
  for (const std::vector<std::string>& row : grid) text.lines.push_back(join(row, " "));
  return text;
}

TextPicture picture_for_play(const Picture& picture, const Gesture* marked, const Style& style) {
  const bool squares =
      std::ranges::all_of(picture.spots, [](const Spot& spot) { return spot.label.empty(); });
  if (squares) return picture_as_text(with_coordinates(picture), marked, style);
  // The edges of a bush are spots, and a marked move shows what its links take with it.
  const bool listed =
      picture.ordered || (marked == nullptr && !picture.links.empty() &&
                          !has_shape(picture, Shape::ground) && !links_are_plain(picture));
  return listed ? links_as_text(picture) : picture_as_text(picture, marked, style);
}

bool fits_terminal(const TextPicture& picture) {
  constexpr std::size_t margins = 2;
  return picture.width <= terminal_width + margins &&
         picture.lines.size() <= most_picture_lines + margins;
}

void add_caption(TextPicture& picture, const std::string& caption) {
  const std::size_t width = std::max(picture.width, display_width(caption));
  for (std::string& line : picture.lines) line.append(width - picture.width, ' ');
  picture.lines.insert(picture.lines.begin(),
                       caption + std::string(width - display_width(caption), ' '));
  picture.width = width;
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
        term.game().key_shape() == KeyShape::board ? picture(position, i) : std::nullopt;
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
