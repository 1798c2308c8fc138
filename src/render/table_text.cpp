// Tables for people to read. They are written as they go, so a long one needs no memory.
#include <algorithm>
#include <map>

#include "base/budget.hpp"
#include "base/text.hpp"
#include "render/table.hpp"

namespace grundy {
namespace {

constexpr std::uint64_t heaps_per_row = 10;
// A longer period still has its exceptions marked, but does not set the rows.
constexpr std::uint64_t most_columns = 2000;

// Both forms take the largest weight that fits, again and again.
std::string digits_of(Integer number, Digits digits) {
  constexpr std::size_t most_bits = 4096;
  if (number < 0 || number.bit_length() > most_bits) return "?";
  std::vector<Integer> weights{1};
  for (Integer next = 2; next <= number;
       next += digits == Digits::binary ? next : weights[weights.size() - 2])
    weights.push_back(next);
  std::string text;
  for (std::size_t i = weights.size(); i-- > 0;) {
    text += weights[i] <= number ? '1' : '0';
    if (weights[i] <= number) number -= weights[i];
  }
  return text;
}

class TextTable {
 public:
  TextTable(const Table& table, const Summary& summary, const Style& style, Writer& out)
      : table_(table), style_(style), out_(out), summary_(summary) {}

  void write() {
    if (style_.digits != Digits::decimal && table_.game.game->key_shape() == KeyShape::fields)
      throw Error(tr("--digits is for positions of plain numbers"));
    out_ << table_title(table_, style_) << '\n';
    const bool vertices = table_.game.game->key_shape() == KeyShape::vertex;
    if (table_.size() == 0) {
      if (!table_.stop) out_ << tr("the range has no position") << '\n';
    } else if (style_.summary) {
      write_summary();
    } else if (style_.only_losing || vertices || table_.listed() || table_.has_genera ||
               style_.digits != Digits::decimal || table_.to.size() > 2) {
      write_list();
    } else {
      table_.to.size() == 1 ? write_heaps() : write_grid();
    }
    write_period();
    if (table_.resumed_from)
      out_ << tr("resumed from: {}",
                 table_.game.game->key_shape() == KeyShape::heap
                     ? counted(*table_.resumed_from, "{} heap", "{} heaps")
                     : counted(*table_.resumed_from, "{} position", "{} positions"))
           << '\n';
    if (table_.method) out_ << tr("proved by: {}", *table_.method) << '\n';
    if (table_.stop) out_ << unfinished_after(table_.size(), *table_.stop, style_) << '\n';
  }

 private:
  [[nodiscard]] std::string position(std::vector<Integer> numbers) const {
    return Position(table_.game.game, std::move(numbers)).under(table_.game.convention).to_string();
  }

  [[nodiscard]] std::string value(std::uint64_t cell) const {
    if (table_.outcomes) return table_.losing(cell) ? "L" : "w";
    return nimber_text(table_, cell);
  }

  void write_padded(const std::string& text, std::size_t width, bool highlight = false) {
    for (std::size_t i = text.size(); i < width; ++i) out_ << ' ';
    out_ << (highlight && style_.color ? colored(text, Color::red, style_) : text);
  }

  void write_period() {
    const std::optional<Period>& period = table_.fold ? table_.fold->period : table_.period;
    if (table_.fold && !period) out_ << tr("no period was found to fold by") << '\n';
    if (!period) return;
    const bool proved = !table_.fold || table_.fold->status == PeriodStatus::proved;
    Message line = tr(proved ? translatable("proved period: {}, from heap {}")
                             : translatable("observed period: {}, from heap {}"),
                      period->period.to_string(), period->start.to_string());
    if (period->saltus != 0) line = tr("{}, with saltus {}", line, period->saltus.to_string());
    out_ << (marked_ ? tr("{}; * marks the exceptions", line) : line) << '\n';
  }

  void write_summary() {
    out_ << tr("positions: ") << table_.size() << '\n' << tr("losing: ") << summary_.losing << '\n';
    if (has_cycles(table_)) out_ << tr("drawn: ") << summary_.drawn << '\n';
    if (has_sudden_wins(table_)) out_ << tr("won at once: ") << summary_.sudden_wins << '\n';
    if (table_.outcomes) return;
    if (has_cycles(table_)) out_ << tr("infinite: ") << summary_.infinite << '\n';
    if (!summary_.max_cell) return;
    out_ << tr("last: ");
    table_.has_nimber(table_.size() - 1) ? out_ << summary_.last
                                         : out_ << value(table_.size().clamped() - 1);
    out_ << '\n'
         << tr("sum: ") << summary_.sum << '\n'
         << tr("max: {}, first at {}", summary_.max.to_string(), position(summary_.max_at)) << '\n';
  }

  // A filter may be there because the far corner of the range is no position.
  [[nodiscard]] std::size_t widest_position() const {
    if (!table_.listed()) return position(table_.to).size();
    return position(table_.numbers(table_.size() - 1)).size();
  }

  void write_list() {
    const bool plain = style_.digits == Digits::decimal;
    const auto beside = [&](const Integer& number, const Integer& largest) {
      out_ << "  ";
      write_padded(digits_of(number, style_.digits), digits_of(largest, style_.digits).size());
    };
    const std::size_t width = plain ? 0 : widest_position();
    // Put into words once, for a list of perhaps millions.
    std::map<Outcome, std::string> outcomes;
    for (const Outcome each : {Outcome::win, Outcome::loss, Outcome::draw})
      outcomes[each] = in_words(each).in(style_.language);
    const std::string won = tr(", a win").in(style_.language);
    const std::string drawn = tr(", a draw").in(style_.language);
    const std::string at_once = tr("won at once").in(style_.language);
    const std::string wild = tr(", wild").in(style_.language);
    const std::string genus = tr(", genus ").in(style_.language);
    for_each_listed(table_, summary_, style_, [&](std::uint64_t cell) {
      const std::vector<Integer> numbers = table_.numbers(cell);
      std::string text = position(numbers);
      text.resize(std::max(width, text.size()), ' ');
      out_ << text;
      for (std::size_t i = 0; !plain && i < numbers.size(); ++i) beside(numbers[i], table_.to[i]);
      if (!table_.outcomes && table_.wins_at_once(cell)) {
        out_ << ": " << at_once;
      } else if (!style_.only_losing) {
        const Outcome outcome = table_.outcome(cell);
        out_ << ": " << (table_.outcomes ? outcomes[outcome] : value(cell));
        if (table_.infinite(cell)) {
          out_ << (outcome == Outcome::win ? won : drawn);
        } else if (!plain && !table_.outcomes) {
          out_ << " = " << digits_of(table_.nimber(cell), style_.digits);
        }
      }
      if (table_.has_genera)
        out_ << genus << table_.genera[cell] << (table_.tame[cell] ? "" : wild);
      out_ << '\n';
    });
  }

  // Lays the cells out `columns` to a row, after `skipped` blanks. Rows are labelled from
  // `first_row` in steps of `row_step`.
  struct Shape {
    std::string corner;
    std::uint64_t columns;
    std::uint64_t skipped;
    Integer first_row;
    Integer row_step;
    std::function<std::string(std::uint64_t)> heading;
  };

  void write_rows(const Shape& shape) {
    const std::uint64_t cells = table_.size().clamped();
    const std::size_t label_width =
        std::max(display_width(shape.corner), table_.to[0].to_string().size());
    const std::size_t digits = std::max(summary_.max.to_string().size() + (table_.fold ? 1 : 0),
                                        shape.heading(shape.columns - 1).size());
    out_ << std::string(label_width - display_width(shape.corner), ' ') << shape.corner << " |";
    Budget& budget = Budget::current();
    for (std::uint64_t column = 0; column < shape.columns; ++column) {
      budget.tick(work_per_cell);
      write_padded(shape.heading(column), 1 + digits);
    }
    for (std::uint64_t place = 0; place < shape.skipped + cells; ++place) {
      budget.tick(work_per_cell + digits);
      if (place % shape.columns == 0) {
        out_ << '\n';
        write_padded((shape.first_row + (shape.row_step * (place / shape.columns))).to_string(),
                     label_width);
        out_ << " |";
      }
      if (place < shape.skipped) {
        write_padded("", 1 + digits);
        continue;
      }
      const std::uint64_t cell = place - shape.skipped;
      const bool exception = table_.exceptional(cell);
      marked_ = marked_ || exception;
      write_padded((exception ? "*" : "") + value(cell), 1 + digits, table_.losing(cell));
    }
    out_ << '\n';
    if (table_.outcomes) out_ << tr("L: loss, w: win, for the player to move") << '\n';
    if (!table_.outcomes && summary_.sudden_wins > 0)
      out_ << tr("!: won at once, by the move win") << '\n';
  }

  void write_heaps() {
    const bool folded =
        table_.fold && table_.fold->period && table_.fold->period->period <= most_columns;
    const std::uint64_t columns = folded ? table_.fold->period->period.clamped() : heaps_per_row;
    const std::uint64_t blanks = (((table_.from[0] % columns) + columns) % columns).clamped();
    write_rows({.corner = number_names(table_)[0],
                .columns = columns,
                .skipped = blanks,
                .first_row = table_.from[0] - blanks,
                .row_step = columns,
                .heading = [](std::uint64_t column) { return '+' + std::to_string(column); }});
  }

  void write_grid() {
    write_rows({.corner = join(number_names(table_), "\\"),
                .columns = std::min(table_.to[1] - table_.from[1] + 1, table_.size()).clamped(),
                .skipped = 0,
                .first_row = table_.from[0],
                .row_step = 1,
                .heading = [this](std::uint64_t column) {
                  return (table_.from[1] + column).to_string();
                }});
  }

  const Table& table_;
  const Style& style_;
  Writer& out_;
  const Summary& summary_;
  bool marked_ = false;
};

}  // namespace

void write_table_text(const Table& table, const Summary& summary, const Style& style, Writer& out) {
  TextTable(table, summary, style, out).write();
}

}  // namespace grundy
