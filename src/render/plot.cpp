// A table as an SVG picture. Cells are gathered into the picture's own dots, so its size does not
// grow with the table's.
#include <algorithm>
#include <array>
#include <bit>

#include "base/budget.hpp"
#include "base/text.hpp"
#include "render/table.hpp"
#include "render/xml.hpp"

namespace grundy {
namespace {

// Sizes are in pixels, chosen by eye.
constexpr std::uint64_t left = 70;
constexpr std::uint64_t top = 56;
constexpr std::uint64_t scatter_width = 800;
constexpr std::uint64_t plot_height = 400;
constexpr std::uint64_t map_side = 520;
constexpr std::uint64_t most_map_cells = 130;  // Along each side.
// Up to this many cells are drawn one by one.
constexpr std::uint64_t most_circles = 1500;

// From light to dark, so that it reads without colour too.
constexpr std::array<std::string_view, 12> shades{"#fde9b8", "#ece49a", "#c9dd8b", "#9dd389",
                                                  "#6fc48f", "#46b297", "#2b9d9b", "#23859a",
                                                  "#286c92", "#315286", "#363872", "#2f1f54"};
constexpr std::size_t first_dot_shade = 4;
constexpr std::string_view loss_color = "#d7191c";
constexpr std::string_view draw_color = "#bdbdbd";
constexpr std::string_view infinite_color = "#000";

// 2500000 is "2.5e6".
std::string tick_label(const Integer& value) {
  std::string digits = value.to_string();
  const std::size_t significant = digits.find_last_not_of('0') + 1;
  if (digits.size() < 7 || value < 0) return digits;
  if (significant > 4)
    return digits.size() <= 12 ? digits : "..." + digits.substr(digits.size() - 9);
  return concat(digits[0], significant > 1 ? "." : "", digits.substr(1, significant - 1), 'e',
                digits.size() - 1);
}

// The numbers `first` to `first + count - 1`, laid over `length` pixels.
struct Axis {
  Integer first;
  Integer count;
  std::uint64_t length;

  [[nodiscard]] std::uint64_t centre(const Integer& value) const {
    return (((2 * (value - first)) + 1) * length / (2 * count)).clamped();
  }
  [[nodiscard]] std::vector<Integer> ticks() const {
    // The steps go 1, 2, 5, 10, from a power of ten that is surely too small: a bit is worth just
    // over 0.30102 digits, and five bits are left out.
    const std::uint64_t bits = std::max<std::uint64_t>(count.bit_length(), 5) - 5;
    Integer step = Integer::parse(
        concat("1e", std::min<std::uint64_t>(bits * 30'102 / 100'000, max_digits - 1)));
    for (std::size_t i = 0; step * 8 < count - 1; ++i) step = i % 3 == 1 ? step * 5 / 2 : step * 2;
    std::vector<Integer> values;
    for (Integer value = first - (first % step); value < first + count; value += step) {
      if (value >= first) values.push_back(value);
    }
    return values;
  }
};

// Pairs of numbers make a map. Any other positions go along one axis, in the table's order.
bool is_map(const Table& table) { return table.to.size() == 2 && !table.range.max_length; }

class Plot {
 public:
  Plot(const Table& table, const Summary& summary, Writer& out)
      : table_(table),
        out_(out),
        cycles_(has_cycles(table)),
        sudden_(has_sudden_wins(table) && !table.outcomes) {
    // With cycles, a row or two above the rest hold the draws and the infinite wins. The
    // positions that have the move `win` get such a row too.
    finite_max_ = table.outcomes ? 1 : summary.max;
    max_ = finite_max_ + (cycles_ ? 2 - int{table.outcomes} : int{sudden_});
  }

  void scatter() {
    const Axis x{.first = table_.listed() ? 1 : table_.from[0],
                 .count = std::max(table_.size(), Integer(1)),
                 .length = scatter_width};
    const Axis y{.first = 0, .count = max_ + 1, .length = plot_height};
    const bool circles = table_.size() <= most_circles;
    begin(x, y,
          circles ? tr("Red marks the losing positions.")
                  : tr("Bolder dots hold more positions. Red marks losing ones."));
    circles ? draw_circles(x, y) : draw_dots();
    const bool vertices = table_.game.game->key_shape() == KeyShape::vertex;
    const Message name = vertices ? tr("vertex") : Message(number_names(table_)[0]);
    axes(x, y, table_.listed() ? tr("place in the table") : name,
         table_.outcomes ? tr("outcome") : tr("nimber"));
  }

  void heat_map() {
    const Axis x{
        .first = table_.from[0], .count = table_.to[0] - table_.from[0] + 1, .length = map_side};
    const Axis y{
        .first = table_.from[1], .count = table_.to[1] - table_.from[1] + 1, .length = map_side};
    const std::uint64_t columns = std::min(x.count.clamped(), most_map_cells);
    const std::uint64_t rows = std::min(y.count.clamped(), most_map_cells);
    const bool merged = x.count > columns || y.count > rows;
    Grid grid(columns, rows);
    std::vector<Tally> tallies(grid.squares.size());
    const std::uint64_t height = y.count.clamped();
    const std::optional<Stop> stop = attempt([&] {
      for (std::uint64_t cell = 0; cell < table_.size(); ++cell) {
        budget_.tick(work_per_cell);
        Integer across = cell / height;
        Integer up = cell % height;
        if (table_.listed()) {
          const std::vector<Integer> numbers = table_.numbers(cell);
          across = numbers[0] - x.first;
          up = numbers[1] - y.first;
        }
        const std::uint64_t at =
            ((up * rows / y.count).clamped() * columns) + (across * columns / x.count).clamped();
        const std::uint8_t square = square_of(cell);
        grid.squares[at] = std::max(grid.squares[at], square);
        ++tallies[at].cells;
        tallies[at].lost += square == Grid::loss ? 1 : 0;
      }
    });
    // Where losses are common, nearly every merged square holds one, and red would say nothing.
    const auto red = std::ranges::count(grid.squares, Grid::loss);
    const bool shares =
        merged && 2 * red > std::ssize(tallies) - std::ranges::count(grid.squares, 0);
    begin(
        x, y,
        shares ? tr("Each square shows how many of its positions are lost, in a hundred.")
        : merged
            ? tr("A square is red if it holds a losing position, and else shows its largest value.")
            : tr("Red marks the losing positions."));
    note_stop(stop);
    shares ? shade_by_share(grid, tallies) : legend();
    draw(grid, x, y);
    axes(x, y, number_names(table_)[0], number_names(table_)[1]);
  }

 private:
  // Each square is empty, 1 plus a shade, or one of the kinds named.
  struct Grid {
    static constexpr std::uint8_t infinite_win = shades.size() + 1;
    static constexpr std::uint8_t drawn = shades.size() + 2;
    static constexpr std::uint8_t loss = shades.size() + 3;
    Grid(std::uint64_t column_count, std::uint64_t row_count)
        : columns(column_count), rows(row_count), squares(columns * rows) {}
    std::uint8_t& at(std::uint64_t column, std::uint64_t row) {
      return squares[(row * columns) + column];
    }

    std::uint64_t columns;
    std::uint64_t rows;
    std::vector<std::uint8_t> squares;
  };

  struct Tally {
    std::uint64_t cells = 0;
    std::uint64_t lost = 0;
    [[nodiscard]] std::uint64_t percent() const { return cells == 0 ? 0 : 100 * lost / cells; }
  };

  [[nodiscard]] Integer value(const Integer& cell) const {
    if (cycles_ && table_.outcome(cell) == Outcome::draw) return max_;
    if (cycles_ && table_.infinite(cell)) return finite_max_ + 1;
    if (sudden_ && table_.wins_at_once(cell)) return max_;
    return table_.outcomes ? Integer(!table_.losing(cell)) : table_.nimber(cell);
  }
  [[nodiscard]] Message value_label(const Integer& value) const {
    if (value > finite_max_ && sudden_) return tr("at once");
    if (value > finite_max_) return value == max_ ? tr("draw") : tr("inf win");
    if (!table_.outcomes) return tick_label(value);
    return value == 0 ? tr("loss") : tr("win");
  }
  [[nodiscard]] std::uint8_t square_of(std::uint64_t cell) const {
    if (table_.losing(cell)) return Grid::loss;
    const Integer found = value(cell);
    if (found > finite_max_) return found == max_ && cycles_ ? Grid::drawn : Grid::infinite_win;
    return static_cast<std::uint8_t>(1 + (table_.outcomes ? 0 : shade_of(found)));
  }
  static std::string_view color_of(std::uint8_t square) {
    if (square <= shades.size()) return shades[square - 1];
    if (square == Grid::loss) return loss_color;
    return square == Grid::drawn ? draw_color : infinite_color;
  }
  [[nodiscard]] std::size_t shade_of(const Integer& nimber) const {
    return (nimber * shades.size() / (finite_max_ + 1)).clamped();
  }

  void text(std::uint64_t x, std::uint64_t y, std::string_view attributes, const Message& words) {
    out_ << "<text x=\"" << x << "\" y=\"" << y << "\" " << attributes << '>'
         << xml(words.in(out_.language())) << "</text>\n";
  }

  // A limit leaves the right of the picture blank.
  void note_stop(const std::optional<Stop>& stop) {
    if (stop) text(left + 8, top + 14, R"(fill="#555")", tr("Unfinished: {}.", stop->reason));
  }

  void begin(const Axis& x, const Axis& y, const Message& caption) {
    const std::string size =
        concat(x.length + left + (x.length == map_side ? 150 : 40), ' ', y.length + top + 52);
    const std::vector<std::string_view> sides = split(size, ' ');
    const Message title = table_title(table_, {});
    out_ << R"(<svg xmlns="http://www.w3.org/2000/svg" role="img" width=")" << sides[0]
         << "\" height=\"" << sides[1] << "\" viewBox=\"0 0 " << size
         << R"(" font-family="sans-serif" font-size="12" fill="#222">)" << "\n<title>"
         << xml(title.in(out_.language())) << "</title>\n"
         << R"(<rect width="100%" height="100%" fill="#fff"/>)" << '\n';
    text(left, 24, R"(font-size="14" font-weight="bold")", title);
    text(left, 43, R"(fill="#555")", table_.complete() ? caption : tr("Unfinished. {}", caption));
  }

  void axes(const Axis& x, const Axis& y, const Message& x_name, const Message& y_name) {
    const std::uint64_t bottom = top + y.length;
    std::string marks = concat('M', left, ' ', top, 'V', bottom, 'h', x.length);
    for (const Integer& tick : x.ticks()) {
      marks += concat('M', left + x.centre(tick), ' ', bottom, "v5");
      text(left + x.centre(tick), bottom + 19, R"(text-anchor="middle")", tick_label(tick));
    }
    const bool values = !is_map(table_);
    std::vector<Integer> ticks = y.ticks();
    if (values && max_ > finite_max_) {
      std::erase_if(ticks, [&](const Integer& tick) { return tick > finite_max_; });
      for (Integer tick = finite_max_ + 1; tick <= max_; ++tick) ticks.push_back(tick);
    }
    for (const Integer& tick : ticks) {
      marks += concat('M', left, ' ', bottom - y.centre(tick), "h-5");
      text(left - 8, bottom - y.centre(tick) + 4, R"(text-anchor="end")",
           values ? value_label(tick) : Message(tick_label(tick)));
    }
    text(left + (x.length / 2), bottom + 41, R"(text-anchor="middle" font-size="14")", x_name);
    text(0, 0,
         concat(R"(text-anchor="middle" font-size="14" transform="translate(18 )",
                top + (y.length / 2), ") rotate(-90)\""),
         y_name);
    out_ << R"(<path fill="none" stroke="#222" d=")" << marks << "\"/>\n</svg>\n";
  }

  // Not translated: markup.
  void draw_circles(const Axis& x, const Axis& y) {
    const std::string_view radius = table_.size() <= 200 ? "3.5" : "2";
    for (Integer cell = 0; cell < table_.size(); ++cell) {
      out_ << "<circle cx=\"" << left + x.centre(x.first + cell) << "\" cy=\""
           << top + y.length - y.centre(value(cell)) << "\" r=\"" << radius << "\" fill=\""
           << (table_.losing(cell) ? loss_color : shades[8]) << "\"/>\n";
    }
  }

  // Counts one column's cells by row. Past a period, a sample of a long column stands for it.
  void count_column(const Integer& first, const Integer& end, std::vector<std::uint64_t>& counts,
                    bool& loses) const {
    constexpr std::uint64_t sample = 1 << 13;
    const std::uint64_t rows = counts.size();
    const auto count = [&](const Integer& cell) {
      budget_.tick(work_per_cell);
      const Integer found = value(cell);
      loses = loses || found == 0;
      ++counts[(max_ < rows ? found : found * rows / (max_ + 1)).clamped()];
    };
    const std::optional<Period>& period = table_.period;
    const Integer periodic = period ? std::clamp(period->start - table_.from[0], first, end) : end;
    const Integer stride = period && period->saltus != 0 ? ((end - periodic) * 8 / sample) + 1 : 1;
    const Integer stop = period && period->saltus == 0
                             ? std::min({end, periodic + sample, periodic + period->period})
                             : end;
    for (Integer cell = first; cell < stop; cell += cell < periodic ? 1 : stride) count(cell);
  }

  void draw_dots() {
    Grid grid(scatter_width / 2, std::min((max_ + 1).clamped(), plot_height / 2));
    note_stop(attempt([&] {
      for (std::uint64_t column = 0; column < grid.columns; ++column) {
        std::vector<std::uint64_t> counts(grid.rows);
        bool loses = false;
        count_column(table_.size() * column / grid.columns,
                     table_.size() * (column + 1) / grid.columns, counts, loses);
        // Shades go by the count's length in bits, so that a lone record shows beside a crowded
        // row.
        const auto most = static_cast<std::size_t>(std::bit_width(std::ranges::max(counts)));
        for (std::uint64_t row = 0; row < grid.rows; ++row) {
          if (counts[row] == 0) continue;
          const auto bits = static_cast<std::size_t>(std::bit_width(counts[row]));
          grid.at(column, row) =
              static_cast<std::uint8_t>(1 + first_dot_shade + (2 * ((4 * bits - 1) / most)));
        }
        if (loses) grid.at(column, 0) = Grid::loss;
      }
    }));
    draw(grid, {.first = 0, .count = 1, .length = scatter_width},
         {.first = 0, .count = 1, .length = plot_height}, grid.rows < 50);
  }

  // One path for each colour, and one stroke for each run of it along a row. Not translated:
  // markup.
  void draw(Grid& grid, const Axis& x, const Axis& y, bool thin = false) {
    out_
        << "<svg x=\"" << left << "\" y=\"" << top << "\" width=\"" << x.length << "\" height=\""
        << y.length << "\" viewBox=\"0 -.5 " << grid.columns << ' ' << grid.rows
        << R"(" preserveAspectRatio="none" shape-rendering="crispEdges" fill="none" stroke-width=")"
        << (thin ? ".4" : "1") << "\">\n";
    for (std::uint8_t shade = 1; shade <= Grid::loss; ++shade) {
      std::string path;
      for (std::uint64_t row = 0; row < grid.rows; ++row) {
        for (std::uint64_t column = 0, pen = 0; column < grid.columns; ++column) {
          const std::uint64_t first = column;
          while (column < grid.columns && grid.at(column, row) == shade) ++column;
          if (column == first) continue;
          path += pen == 0 ? concat('M', first, ' ', grid.rows - 1 - row)
                           : concat('m', first - pen, " 0");
          path += concat('h', column - first);
          pen = column;
        }
      }
      if (!path.empty())
        out_ << "<path stroke=\"" << color_of(shade) << "\" d=\"" << path << "\"/>\n";
    }
    out_ << "</svg>\n";
  }

  // The legend grows upwards.
  void entry(std::string_view color, const Message& label) {
    constexpr std::uint64_t x = left + map_side + 16;
    const std::uint64_t y = top + map_side - (22 * ++legend_entries_);
    out_ << "<rect x=\"" << x << "\" y=\"" << y << R"(" width="18" height="22" fill=")" << color
         << "\"/>\n";
    text(x + 24, y + 15, "", label);
  }

  void shade_by_share(Grid& grid, const std::vector<Tally>& tallies) {
    const std::uint64_t most = std::ranges::max(tallies, {}, &Tally::percent).percent();
    const std::uint64_t step = (most / shades.size()) + 1;
    for (std::size_t at = 0; at < tallies.size(); ++at) {
      if (tallies[at].cells > 0)
        grid.squares[at] = static_cast<std::uint8_t>(1 + (tallies[at].percent() / step));
    }
    for (std::uint64_t least = 0; least <= most; least += step)
      entry(shades.at(least / step), concat(least, "%+"));
  }

  void legend() {
    entry(loss_color, tr("loss"));
    if (cycles_) entry(draw_color, tr("draw"));
    if (table_.outcomes) return entry(shades[0], tr("win"));
    if (cycles_) entry(infinite_color, tr("inf win"));
    if (sudden_) entry(infinite_color, tr("at once"));
    for (std::size_t shade = 0; shade < shades.size(); ++shade) {
      const Integer least =
          std::max(Integer(1), ((shade * (finite_max_ + 1)) + shades.size() - 1) / shades.size());
      if (least <= finite_max_ && shade_of(least) == shade)
        entry(shades[shade], tick_label(least) + (finite_max_ < shades.size() ? "" : "+"));
    }
  }

  const Table& table_;
  Writer& out_;
  Budget& budget_ = Budget::current();
  bool cycles_;
  bool sudden_;
  Integer finite_max_;
  Integer max_;
  std::uint64_t legend_entries_ = 0;
};

}  // namespace

void write_plot(const Table& table, const Summary& summary, Writer& out) {
  if (table.to.size() > 2 && !table.listed())
    throw Error(tr("a plot shows one number or two, not {}", table.to.size()));
  Plot plot(table, summary, out);
  is_map(table) ? plot.heat_map() : plot.scatter();
}

}  // namespace grundy
