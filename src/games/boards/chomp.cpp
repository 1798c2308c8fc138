// Chomp. A key is the lengths of the rows, and the poisoned square starts the first.
#include <algorithm>

#include "base/number_text.hpp"
#include "base/text.hpp"
#include "base/text_cost.hpp"
#include "engines/boards/partition_table.hpp"
#include "engines/boards/three_rows.hpp"
#include "games/catalog.hpp"
#include "games/position_family.hpp"
#include "model/canvas.hpp"
#include "model/referee.hpp"
#include "solve/explain.hpp"

namespace grundy {
namespace {

constexpr std::size_t most_bar_rows = 1'000'000;

Key without_empty_rows(Key rows) {
  while (!rows.empty() && rows.back() == 0) rows = rows.first(rows.size() - 1);
  return rows;
}

std::vector<Integer> full_bar(const Integer& rows, const Integer& columns) {
  if (rows > most_bar_rows) {
    throw Error(tr("a bar has at most {} rows, not {}; the columns may be any number",
                   most_bar_rows, rows));
  }
  Budget::current().expect_memory(rows * sizeof(Integer), translatable("the position"));
  return rows == 0 ? std::vector<Integer>{0} : std::vector<Integer>(rows.clamped(), columns);
}

std::vector<Integer> bitten(Key rows, std::size_t row, const Integer& column) {
  std::vector<Integer> left(rows.begin(), rows.end());
  for (; row < left.size() && left[row] > column; ++row) left[row] = column;
  return left;
}

// The shapes that have a theorem. Each takes rows of which none is empty.
bool is_hook(Key rows) { return rows.size() < 2 || rows[1] == 1; }
bool is_rectangle(Key rows) { return rows.front() == rows.back(); }
bool has_equal_arms(Key rows) { return rows[0] == rows.size(); }

Integer hook_nimber(Key rows) { return rows.empty() ? 0 : (rows[0] - 1) ^ (rows.size() - 1); }

// The lengths of the three rows, or of the three columns, if the bar has just so many and is long.
std::optional<std::array<Integer, 3>> three_long_lines(Key rows) {
  // A shorter bar gets its nimber at once.
  constexpr int longest_tabled = 100;
  if (rows.size() == 3 && rows[0] > longest_tabled) return std::array{rows[0], rows[1], rows[2]};
  if (rows.size() <= longest_tabled || rows[0] != 3) return std::nullopt;
  const auto column = [&](int at) -> Integer {
    return std::ranges::lower_bound(rows, at, std::greater()) - rows.begin();
  };
  return std::array{column(0), column(1), column(2)};
}

class ChompSolver final : public Solver, public MisereValues, public SearchAids {
 public:
  using Solver::Solver;

  Message method(Key key) override {
    const Key rows = without_empty_rows(key);
    if (is_hook(rows)) return tr("the arms are Nim heaps");
    const std::optional<bool> won = wins(key);
    if (!won || (*won && is_tabled(rows))) return tr("the nimbers of all smaller bars");
    if (has_equal_arms(rows)) return tr("mirroring on equal arms");
    if (const auto lines = three_long_lines(rows);
        lines && three_rows_ && three_rows_->knows((*lines)[1], (*lines)[2]))
      return tr("the lost bars of three rows");
    return rows.size() == 2 || rows[0] == 2 ? tr("the theorem of two rows")
                                            : tr("strategy stealing");
  }

  void explain(Key key, Steps& steps) override {
    const Key rows = without_empty_rows(key);
    if (is_hook(rows)) {
      steps.push_back(
          {tr("Only the first row and column are left, and a bite shortens just one. So "
              "they are two Nim heaps, each without the poisoned square.")});
    } else if (has_equal_arms(rows)) {
      steps.push_back(
          {tr("The first row is as long as the first column. Bite everything else, and "
              "then copy each of the opponent's bites on the other arm.")});
    } else if (rows.size() == 2 || rows[0] == 2) {
      steps.push_back(
          {tr("With two rows, the bar is lost just when the first is one square longer. "
              "Each bite spoils that, and the next bite can restore it.")});
    } else if (is_rectangle(rows)) {
      steps.push_back(
          {tr("A full bar is won, by strategy stealing: if biting the far corner loses to "
              "some answer, that answer could have been the first bite (Gale).")});
    } else if (three_long_lines(rows)) {
      steps.push_back(
          {tr("With three rows, at most one length of the first row loses for any two lower rows. "
              "It is "
              "the least length from which no bite leads to a lost bar, so all of them were found "
              "in turn.")});
    }
    if (!is_hook(rows) && is_tabled(rows)) Solver::explain(key, steps);
  }

  Integer nimber(Key key) override {
    const Key rows = without_empty_rows(key);
    if (is_hook(rows)) return hook_nimber(rows);
    if (wins(key) == false) return 0;
    return from_table(rows);
  }

  std::optional<bool> wins(Key key) override {
    const Key rows = without_empty_rows(key);
    if (is_hook(rows)) return std::nullopt;
    if (is_rectangle(rows) || has_equal_arms(rows)) return true;
    if (rows.size() == 2) return rows[0] != rows[1] + 1;
    if (rows[0] == 2) return rows[rows.size() - 2] != 2 || rows.back() != 1;
    if (const auto lines = three_long_lines(rows)) return !loses_with_three(*lines);
    return std::nullopt;
  }

  std::optional<bool> wins_misere(Key key) override {
    const Key rows = without_empty_rows(key);
    if (is_hook(rows)) return std::nullopt;
    return from_table(rows, Convention::misere) != 0;
  }

  bool has_nimber(Key key, const Integer& value) override {
    const std::optional<bool> won = wins(key);
    if (won && (value == 0 || !*won)) return *won != (value == 0);
    // A nimber is at most the number of moves.
    return value <= breadth(key) && nimber(key) == value;
  }

  void moves_to(Key key, const Goal& goal, OptionSink& sink) override {
    const Key rows = without_empty_rows(key);
    const auto bite = [&](std::size_t row, const Integer& column) {
      return sink.add_part(game(), bitten(key, row, column));
    };
    if (rows.empty()) return;
    if (is_hook(rows)) {
      const Integer across = goal.nimber ^ (rows.size() - 1);
      const Integer down = goal.nimber ^ (rows[0] - 1);
      if (across + 1 < rows[0] && !bite(0, across + 1)) return;
      if (down + 1 < rows.size()) bite(down.clamped() + 1, 0);
    } else if (goal.nimber == 0 && rows.size() == 2) {
      if (rows[0] > rows[1] + 1) bite(0, rows[1] + 1);
      if (rows[0] == rows[1]) bite(1, rows[1] - 1);
    } else if (goal.nimber == 0 && is_rectangle(rows) && has_equal_arms(rows)) {
      // Any other bite leaves a rectangle, or lets the opponent make this one.
      bite(1, 1);
    } else if (goal.nimber == 0 && is_rectangle(rows) && rows[0] == 2) {
      bite(rows.size() - 1, 1);
    } else if (const auto lines = goal.nimber == 0 ? three_long_lines(rows) : std::nullopt) {
      for_each_winning_bite(*lines, [&](std::size_t line, const Integer& length) {
        return rows.size() == 3 ? bite(line, length) : bite(length.clamped(), line);
      });
    } else {
      // One table serves every option, if it is made for the whole bar.
      if (const std::optional<Stop> stop = attempt([&] { from_table(rows); })) {
        if (goal.nimber == 0 && has_equal_arms(rows) && !bite(1, 1)) return;
        throw LimitReached(stop->limit, stop->reason);
      }
      Solver::moves_to(key, goal, sink);
    }
  }

  [[nodiscard]] Integer breadth(Key key) const override {
    Integer squares;
    for (const Integer& length : key) {
      budget().tick(1);
      squares += length;
    }
    return squares == 0 ? 0 : squares - 1;
  }

 private:
  bool loses_with_three(const std::array<Integer, 3>& lines) {
    if (!three_rows_ || !three_rows_->knows(lines[1], lines[2]))
      three_rows_.emplace(lines[1], lines[2], budget());
    return three_rows_->loses(lines[0], lines[1].clamped(), lines[2].clamped());
  }

  // ThreeRows shows that no lost bar has a longer first line than those tried.
  template <class Bite>
  void for_each_winning_bite(const std::array<Integer, 3>& lines, Bite bite) {
    if (!three_rows_ || !three_rows_->is_for(lines[1], lines[2]))
      three_rows_.emplace(lines[1], lines[2], budget());
    for (std::size_t line = 0; line < 3; ++line) {
      for (Integer length = std::min(lines[line] - 1, (2 * lines[1]) + lines[2] + 1);
           length >= (line == 0 ? 1 : 0); length -= 1) {
        const std::vector<Integer> left = bitten(lines, line, length);
        if (three_rows_->loses(left[0], left[1].clamped(), left[2].clamped()) &&
            !bite(line, length))
          return;
      }
    }
  }

  static Partition shape_of(Key rows) {
    Partition shape;
    for (const Integer& length : rows)
      shape.push_back(static_cast<std::uint32_t>(length.clamped()));
    return shape;
  }

  // The table may be left from an earlier question, about another bar.
  [[nodiscard]] bool is_tabled(Key rows) const {
    constexpr int past_any_table = 1 << 24;
    return table_ && rows[0] < past_any_table &&
           (table_->holds(shape_of(rows)) || table_->holds(conjugate(shape_of(rows))));
  }

  std::uint32_t from_table(Key rows, Convention convention = Convention::normal) {
    budget().expect(breadth(rows) * breadth(rows), translatable("the table of smaller bars"));
    Partition shape = shape_of(rows);
    std::optional<PartitionTable>& table =
        convention == Convention::normal ? table_ : misere_table_;
    if (table && table->holds(shape)) return table->nimber(shape);
    Partition turned = conjugate(shape);
    if (table && table->holds(turned)) return table->nimber(turned);
    if (turned.size() < shape.size()) shape = std::move(turned);
    table.reset();
    return table.emplace(shape, convention, budget()).nimber(shape);
  }

  std::optional<PartitionTable> table_;
  std::optional<PartitionTable> misere_table_;
  std::optional<ThreeRows> three_rows_;
};

class Chomp final : public SolvedGame,
                    public Referee,
                    public NamedPlaces,
                    public Drawable,
                    private Notation {
 public:
  Chomp() : SolvedGame("chomp", KeyShape::board, {.least = 1, .most = most_bar_rows}) {}

  void options(Key key, OptionSink& sink) const override {
    for (std::size_t row = 0; row < key.size(); ++row) {
      for (Integer column = key[row] - 1; column >= (row == 0 ? 1 : 0); column -= 1) {
        if (!sink.add_part(*this, bitten(key, row, column))) return;
      }
    }
  }

  Key canonical(Key key, std::vector<Integer>& /*spare*/) const override {
    return key.first(std::max<std::size_t>(1, without_empty_rows(key).size()));
  }

  void validate(Key key) const override {
    Game::validate(key);
    const auto longer = std::ranges::adjacent_find(key, std::less<>());
    if (longer == key.end()) return;
    throw Error(tr("a row of a bar cannot be longer than the one before, as {} is after {}{}",
                   longer[1], longer[0],
                   key.size() == 2 ? tr("; a full bar is {}x{}", key[0], key[1]) : ""));
  }

  [[nodiscard]] const Notation* notation() const override { return this; }

  void draw(Key numbers, Canvas& canvas) const override {
    std::vector<std::size_t> starts{0};
    for (std::size_t row = 0; row < numbers.size(); ++row) {
      Canvas::expect(numbers[row] + starts.back());
      for (std::size_t column = 0; column < numbers[row]; ++column)
        canvas.add(row + column == 0 ? Shape::poison : Shape::piece, column, row);
      starts.push_back(starts.back() + numbers[row].clamped());
    }
    for (std::size_t row = 0; row < numbers.size(); ++row) {
      for (std::size_t column = row == 0 ? 1 : 0; column < numbers[row]; ++column) {
        std::vector<std::size_t> eaten;
        for (std::size_t below = row; below < numbers.size(); ++below) {
          for (std::size_t spot = starts[below] + column; spot < starts[below + 1]; ++spot)
            eaten.push_back(spot);
        }
        canvas.move({starts[row] + column}, std::move(eaten), {this, bitten(numbers, row, column)});
      }
    }
    canvas.hint(tr("Choose a square, to take it and all below it and to its right."));
  }

  // Empty rows may be left out.
  void judge(Key from, Key left, OptionSink& sink) const override {
    std::vector<Integer> rows(left.begin(), left.end());
    if (rows.size() < from.size()) rows.resize(from.size());
    const std::size_t row = places_changed(from, rows).front();
    if (rows[row] > from[row]) throw Error(tr("row {} cannot grow", row + 1));
    if (rows[0] == 0) throw Error(tr("the corner a1 is poisoned, and cannot be taken"));
    const std::vector<Integer> due = bitten(from, row, rows[row]);
    if (due != rows) {
      throw Error(tr("the bite that shortens row {} to {} leaves {}", row + 1, rows[row],
                     quote(join(due, " "))));
    }
    sink.add_part(*this, rows);
  }

  [[nodiscard]] std::optional<std::vector<Integer>> after_choosing(
      Key from, std::span<const std::string> names) const override {
    const std::optional<std::vector<NamedSquare>> squares = read_squares(names);
    if (!squares) return std::nullopt;
    if (squares->size() != 1) throw Error(tr("a bite is named by one square, its top left"));
    const auto& [column, row] = squares->front();
    if (row < 0 || row >= from.size() || column >= from[row.clamped()])
      throw Error(tr("the bar has no square {}", quote(names[0])));
    return bitten(from, row.clamped(), column);
  }

 private:
  [[nodiscard]] std::string spell(Key key) const override {
    std::string text;
    for (const Integer& length : key) append_number(text += text.empty() ? "" : " ", length);
    return text;
  }

  [[nodiscard]] std::optional<std::vector<Integer>> read(std::string_view text) const override {
    const std::optional<Dimensions> size = parse_dimensions(text);
    return size ? std::optional(full_bar(size->rows, size->columns)) : std::nullopt;
  }

  [[nodiscard]] GameTraits stated_traits() const override {
    return {.referee = this, .places = this, .drawing = this, .openings = rectangles<full_bar>};
  }
  std::unique_ptr<Solver> solver(Workspace& workspace) const override {
    return make_solver<ChompSolver>(*this, workspace);
  }
};

}  // namespace

extern constexpr GameEntry chomp_entry{
    .info = {.name = "chomp",
             .aliases = "巧克力 毒巧克力",
             .usage = "chomp ROWSxCOLUMNS | ROW...",
             .rules = translatable(
                 "Take a square of the bar, with all below it and to its right. The top left "
                 "square is poisoned, and cannot be taken. A bitten bar is written as the "
                 "lengths of its rows."),
             .theorem = translatable(
                 "A full bar is won, by strategy stealing (Gale). Squares, two rows and "
                 "L-shapes have known winning moves."),
             .limits = translatable(
                 "The theorems hold at any size, and three rows have outcomes and moves to a "
                 "length of 50,000. Otherwise every smaller bar is tabulated, "
                 "which reaches 15x15 or 3x500, in either convention."),
             .example = "chomp 3x7"},
    .make = [](GameRequest& /*request*/) -> std::shared_ptr<const Game> {
      return std::make_shared<Chomp>();
    },
    .samples = "chomp",
    .starts = "chomp 4x4; chomp 2x6; chomp 6x2; chomp 5 4 2 2 1"};

}  // namespace grundy
