// A picture in SVG, in three layers: the links, the spots, and the marks of moves. Shapes carry
// only class names, so that one style sheet colours them and a page can change its variables.
// Not translated: the markup.
#include "render/picture_svg.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "render/layout.hpp"
#include "render/picture_text.hpp"
#include "render/xml.hpp"

namespace grundy {
namespace {

// A spot is this wide, which is about the least that a finger can hit.
constexpr double pixels_per_unit = 44;

// Every rule is under the class `grundy`, since a notebook puts them all in one document.
constexpr std::string_view picture_style =
    "<style>"
    ".grundy{--i:var(--ink,#22262b);--p:var(--paper,#fff);--l:var(--line,#8a929c);"
    "--m:var(--mark,#0b7a4b);font:600 15px system-ui,sans-serif;text-anchor:middle}"
    ".grundy text{fill:var(--i);dominant-baseline:central}"
    ".grundy .body{fill:var(--p);stroke:var(--l);stroke-width:1.5}"
    ".grundy .hit{fill:transparent}"
    ".grundy .link{fill:none;stroke:var(--l);stroke-width:2}"
    ".grundy .tip{fill:var(--l)}"
    ".grundy .branch{fill:none;stroke:#3d9a50;stroke-width:4;stroke-linecap:round}"
    ".grundy :is(.stone,.token) .body{fill:var(--stone,#3f5f8f);stroke:var(--i)}"
    ".grundy .pin .body{fill:#f6efe2;stroke:#6b5b45}"
    ".grundy .band{fill:#c8402f}"
    ".grundy :is(.cell,.queen,.letter) .body{fill:var(--cell,#f3efe6)}"
    ".grundy :is(.covered,.step,.ground) .body{fill:#5d6672;stroke:#5d6672}"
    ".grundy .covered .body{stroke:var(--l)}"
    ".grundy .piece .body{fill:#8a5a3a;stroke:#4e301c}"
    ".grundy .poison .body{fill:#33251d;stroke:#8a5a3a}"
    ".grundy .head .body{fill:#f0c550;stroke:#8d6c12}.grundy .head text{fill:#22262b}"
    ".grundy :is(.poison,.step,.ground,.token) text{fill:#fff}"
    ".grundy .deleted{opacity:.25}.grundy .deleted .body{stroke-dasharray:3}"
    ".grundy .text text{font-weight:400}"
    ".grundy .ring{fill:var(--p);fill-opacity:.42;stroke:var(--m);stroke-width:2.5;"
    "stroke-dasharray:5 3}"
    ".grundy .badge circle{fill:var(--m);stroke:var(--p);stroke-width:1.5}"
    ".grundy .badge text{fill:var(--p);font-size:12px}"
    ".grundy .join{stroke:var(--m);stroke-width:5;stroke-linecap:round}"
    ".grundy :is(.ring,.badge,.join){pointer-events:none}"
    "</style>";

struct Point {
  double x = 0;
  double y = 0;

  Point operator+(Point other) const { return {x + other.x, y + other.y}; }
  Point operator-(Point other) const { return {x - other.x, y - other.y}; }
  Point operator*(double factor) const { return {x * factor, y * factor}; }
  [[nodiscard]] double length() const { return std::hypot(x, y); }
  [[nodiscard]] Point unit() const { return *this * (1 / std::max(length(), 1e-9)); }
  [[nodiscard]] Point across() const { return {y, -x}; }
  [[nodiscard]] std::string text() const { return concat(std::lround(x), ' ', std::lround(y)); }
};

std::string label_svg(std::string_view text, std::size_t fitting = 3) {
  constexpr std::size_t usual_size = 15;
  constexpr std::size_t smallest_size = 9;
  const std::size_t width = std::max(display_width(text), fitting);
  const std::size_t size = std::max(smallest_size, (usual_size * (fitting + 1)) / (width + 1));
  return concat("<text font-size='", size, "'>", xml(text), "</text>");
}

std::string body_svg(const Spot& spot) {
  constexpr std::string_view square = "<rect class='body' x='-22' y='-22' width='44' height='44'/>";
  constexpr std::string_view tile =
      "<rect class='body' x='-20' y='-20' width='40' height='40' rx='5'/>";
  constexpr std::string_view disc = "<circle class='body' r='19'/>";
  switch (spot.shape) {
    case Shape::text:
      return label_svg(spot.label);
    case Shape::stone:
      return "<circle class='body' r='16'/>";
    case Shape::pin:
      return "<path class='body' d='M-6 20C-15 6-4-2-4-8C-10-23 10-23 4-8C4-2 15 6 6 20Z'/>"
             "<path class='band' d='M-4-8h8v4h-8Z'/>";
    case Shape::cell:
    case Shape::covered:
      return std::string(square);
    case Shape::piece:
      return std::string(tile);
    case Shape::poison:
      return concat(tile, "<text font-size='26'>☠︎</text>");
    case Shape::queen:
      return concat(square, "<text font-size='36'>♛</text>");
    case Shape::step:
      return concat(square, label_svg(spot.label));
    case Shape::letter:
      return concat(tile, label_svg(spot.label));
    case Shape::cut:
      return "<circle class='body' r='6'/>";
    case Shape::head:
    case Shape::tail:
      return concat(disc, label_svg(spot.shape == Shape::head ? "H" : "T"));
    case Shape::token:
      return concat(
          "<circle class='body' r='23'/>", label_svg(spot.label, 4),
          spot.count > 1 ? concat("<text y='14' font-size='11'>×", spot.count, "</text>") : "");
    default:
      return concat(disc, label_svg(spot.label));
  }
}

class Drawing {
 public:
  explicit Drawing(const Picture& picture) : picture_(picture) {
    const auto [left, right] = std::ranges::minmax(picture.spots, {}, &Spot::x);
    const auto [top, bottom] = std::ranges::minmax(picture.spots, {}, &Spot::y);
    // Loops and bent links need room beyond the spots.
    const double margin = picture.ordered ? 1.5 : 0.7;
    origin_ = {left.x - margin, top.y - margin};
    size_ = (Point{right.x + margin, bottom.y + margin} - origin_) * pixels_per_unit;
  }

  [[nodiscard]] Point size() const { return size_; }

  [[nodiscard]] std::string content(std::span<const Move> marked) const {
    std::string svg;
    for (const Link& link : picture_.links) svg += link.directed ? arrow(link) : line(link);
    for (std::size_t i = 0; i < picture_.spots.size(); ++i) {
      const Spot& spot = picture_.spots[i];
      svg += concat("<g class='spot ", to_string(spot.shape), "' data-spot='", i,
                    "' transform='translate(", at(i).text(), ")'>", body_svg(spot),
                    "<rect class='hit' x='-21' y='-21' width='42' height='42' rx='8'/></g>");
    }
    return svg + marks(marked);
  }

 private:
  [[nodiscard]] Point at(std::size_t spot) const {
    return (Point{picture_.spots[spot].x, picture_.spots[spot].y} - origin_) * pixels_per_unit;
  }

  [[nodiscard]] std::string line(const Link& link) const {
    const Point from = at(link.from);
    const Point to = at(link.to);
    if (!link.through) return concat("<path class='link' d='M", from.text(), 'L', to.text(), "'/>");
    const Point pull = (at(*link.through) - ((from + to) * 0.5)) * (4.0 / 3);
    const Point spread = link.from == link.to ? pull.across() * 0.6 : (from - to) * (1.0 / 3);
    return concat("<path class='branch' d='M", from.text(), 'C', (from + pull - spread).text(), ' ',
                  (to + pull + spread).text(), ' ', to.text(), "'/>");
  }

  // Every arrow bends a little, and a long one more, to keep clear of vertices and of its reverse.
  [[nodiscard]] std::string arrow(const Link& link) const {
    constexpr double radius = 24;
    const Point from = at(link.from);
    const Point to = at(link.to);
    const Point span = to - from;
    const Point bend = span.across().unit() * (span.length() > 150 ? 42 : 12);
    const bool loop = link.from == link.to;
    const Point first = from + (loop ? Point{-40, -66} : (span * (1.0 / 3)) + bend);
    const Point second = to + (loop ? Point{40, -66} : (span * (-1.0 / 3)) + bend);
    const Point back = (second - to).unit();
    const Point tip = to + (back * radius);
    const Point base = tip + (back * 11);
    return concat("<path class='link' d='M", from.text(), 'C', first.text(), ' ', second.text(),
                  ' ', base.text(), "'/><path class='tip' d='M", tip.text(), 'L',
                  (base + (back.across() * 5)).text(), ' ', (base - (back.across() * 5)).text(),
                  "Z'/>");
  }

  [[nodiscard]] std::string marks(std::span<const Move> marked) const {
    std::string rings;
    std::string badges;
    std::vector<bool> ringed(picture_.spots.size());
    std::map<std::string, int> crowds;
    for (std::size_t i = 0; i < marked.size(); ++i) {
      const Gesture* const gesture = picture_.gesture_of(marked[i]);
      if (gesture == nullptr) continue;
      for (const std::size_t spot : gesture->touches) {
        if (ringed[spot]) continue;
        ringed[spot] = true;
        rings += concat("<rect class='ring' x='-20' y='-20' width='40' height='40' rx='9' ",
                        "transform='translate(", at(spot).text(), ")'/>");
      }
      const Point first = at(gesture->clicks.front());
      const Point last = at(gesture->clicks.back());
      const bool pair =
          gesture->clicks.size() == 2 && (last - first).length() < 1.1 * pixels_per_unit;
      if (pair) badges += concat("<path class='join' d='M", first.text(), 'L', last.text(), "'/>");
      const bool labelled = !picture_.spots[gesture->clicks.back()].label.empty();
      Point place = pair ? (first + last) * 0.5 : last + (labelled ? Point{17, -17} : Point{});
      place.y += 15 * crowds[place.text()]++;
      badges += concat("<g class='badge' transform='translate(", place.text(),
                       ")'><circle r='10'/><text>", i + 1, "</text></g>");
    }
    return rings + badges;
  }

  const Picture& picture_;
  Point origin_;
  Point size_;
};

std::string framed(Point size, std::string_view content) {
  return concat("<svg xmlns='http://www.w3.org/2000/svg' class='grundy' viewBox='0 0 ", size.text(),
                "' width='", std::lround(size.x), "' height='", std::lround(size.y), "'>",
                picture_style, content, "</svg>\n");
}

}  // namespace

std::string picture_as_svg(const Picture& picture) {
  const Drawing drawing(picture);
  return framed(drawing.size(), drawing.content({}));
}

std::string position_as_svg(const Position& position, std::span<const Move> marked) {
  constexpr std::size_t most_terms = 24;
  constexpr double caption_height = 26;
  constexpr double letter_width = 9;
  std::string content;
  Point size;
  bool any = false;
  for (std::size_t term = 0; term < std::min(position.terms().size(), most_terms); ++term) {
    const std::string caption = xml((term > 0 ? "+ " : "") + position.terms()[term].to_string());
    content += concat("<text text-anchor='start' transform='translate(",
                      Point{8, size.y + (caption_height / 2)}.text(), ")'>", caption, "</text>");
    size = {std::max(size.x, letter_width * static_cast<double>(display_width(caption) + 2)),
            size.y + caption_height};
    const std::optional<Picture> drawn = picture(position, term);
    if (!drawn) continue;
    any = true;
    const Drawing drawing(*drawn);
    content += concat("<g transform='translate(", Point{0, size.y}.text(), ")'>",
                      drawing.content(marked), "</g>");
    size = {std::max(size.x, drawing.size().x), size.y + drawing.size().y};
  }
  if (!any || position.terms().size() > most_terms)
    throw Error(tr("{} has no picture, or is too large to draw", quote(position.to_string())));
  return framed(size, "<rect width='100%' height='100%' rx='6' style='fill:var(--p)'/>" + content);
}

void render(const Position& position, const Style& style, const Output& output) {
  if (style.format == Format::svg) return output(position_as_svg(position, {}));
  render_either(position, style, output, [&](Writer& out) {
    out << position.to_string() << '\n';
    BoardPictures(position, style).write_position(out);
  });
}

}  // namespace grundy
