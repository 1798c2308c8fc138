// Tables for programs to read: JSON, CSV, the OEIS's b-files, and C++.
#include "render/table.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "io/csv.hpp"
#include "model/field_text.hpp"
#include "model/traits.hpp"
#include "render/cut_short.hpp"
#include "render/dot.hpp"
#include "service/questions/positions_in_range.hpp"
#include "solve/token_game.hpp"

namespace grundy {
namespace {

// Walks the first `cells` cells as lists nested by the first number, then the second, and so on.
template <class Open, class Close, class Cell>
void walk_nested(const Table& table, std::uint64_t cells, Open open, Close close, Cell cell) {
  std::vector<std::uint64_t> spans;  // The cells in a list at each inner depth, innermost first.
  Integer span = 1;
  for (std::size_t i = table.listed() ? 0 : table.to.size(); i-- > 1;) {
    span *= table.to[i] - table.from[i] + 1;
    spans.push_back(span.clamped());
  }
  open();
  Budget& budget = Budget::current();
  for (std::uint64_t at = 0; at < cells; ++at) {
    budget.tick(work_per_cell);
    for (const std::uint64_t size : spans) {
      if (at % size == 0) open();
    }
    cell(at);
    for (const std::uint64_t size : spans) {
      if ((at + 1) % size == 0 || at + 1 == cells) close();
    }
  }
  close();
}

// Writes a table's positions, parameter by parameter.
class KeyWriter {
 public:
  explicit KeyWriter(const Table& table)
      : game_(*table.game.game), fields_(parameters_of(game_, table.range).fields) {}

  // One parameter stands bare, and several make a list.
  void as_json(Key key, Json& json) const {
    if (fields_.size() > 1) json.open('[');
    for_each_field(key, [&](Field field, Key items) {
      if (field == Field::string) return void(json.string(text_of(items)));
      if (field != Field::number) json.open('[');
      for (const Integer& item : items)
        vertices_ ? json.string(game_.label(item.clamped())) : json.number(item);
      if (field != Field::number) json.close(']');
    });
    if (fields_.size() > 1) json.close(']');
  }

  // A column for each parameter, and a list as a position writes it.
  void as_csv(Key key, Writer& out) const {
    for_each_field(key, [&](Field field, Key items) {
      if (field == Field::string) {
        write_csv_text(out, text_of(items));
      } else if (field == Field::number) {
        vertices_ ? write_csv_text(out, game_.label(items[0].clamped())) : void(out << items[0]);
      } else {
        std::vector<std::string> words;
        for (const Integer& item : items)
          words.push_back(vertices_ ? escape_name(game_.label(item.clamped())) : item.to_string());
        write_csv_text(out, concat('[', join(words, ","), ']'));
      }
      out << ',';
    });
  }

 private:
  template <class Visit>
  void for_each_field(Key key, Visit visit) const {
    if (!has_lists_) {
      for (const Integer& number : key) visit(Field::number, Key(&number, 1));
      return;
    }
    const std::vector<Key> items = split_fields(fields_, key);
    for (std::size_t i = 0; i < items.size(); ++i) visit(fields_[i], items[i]);
  }

  const Game& game_;
  std::vector<Field> fields_;
  bool vertices_ = game_.key_shape() == KeyShape::vertex;
  bool has_lists_ = std::ranges::count(fields_, Field::number) < std::ssize(fields_);
};

void summary_as_json(const Table& table, const Summary& summary, Json& json) {
  if (summary.max_cell) {
    table.has_nimber(table.size() - 1) ? json.key("last").number(summary.last)
                                       : json.key("last").null();
    json.key("sum").number(summary.sum).key("max").number(summary.max);
    KeyWriter(table).as_json(summary.max_at, json.key("max_at"));
  } else {
    for (const std::string_view field : {"last", "sum", "max", "max_at"}) json.key(field).null();
  }
  json.key("losing").number(summary.losing);
  if (has_sudden_wins(table)) json.key("sudden_wins").number(summary.sudden_wins);
  if (!has_cycles(table)) return;
  json.key("drawn").number(summary.drawn).key("infinite");
  table.outcomes ? json.null() : json.number(summary.infinite);
}

// A list for each cell that is infinite, and null for any other.
void finite_options_as_json(const Table& table, std::uint64_t cell, Json& json) {
  if (!table.infinite(cell)) {
    json.null();
    return;
  }
  json.open('[');
  for (const Integer& value : table.finite_options(cell)) json.number(value);
  json.close(']');
}

// What was written of a table: its first `cells` cells, and why no more.
struct Listed {
  Integer cells;
  std::optional<Stop> stop;
};

void losing_as_json(const Table& table, const Summary& summary, const Style& style, Json& json,
                    Listed& listed) {
  const KeyWriter keys(table);
  std::uint64_t passed = 0;
  json.key("losing_positions").open('[');
  const std::optional<Stop> cut = until_cut_short(style, [&] {
    for_each_listed(table, summary, style, [&](std::uint64_t cell) {
      keys.as_json(table.numbers(cell), json);
      passed = cell + 1;
    });
  });
  json.close(']');
  if (cut) listed = {.cells = passed, .stop = cut};
}

void cells_as_json(const Table& table, const Style& style, Json& json, Listed& listed) {
  const Game& game = *table.game.game;
  if (game.key_shape() == KeyShape::vertex && !table.listed()) {
    json.key("vertices").open('[');
    for (Integer vertex = table.from[0]; vertex <= table.to[0]; ++vertex)
      json.string(game.label(vertex.clamped()));
    json.close(']');
  }
  // The fields are of one length, so only the first can be cut short.
  bool first = true;
  const auto field = [&](std::string_view name, auto write_cell) {
    json.key(name);
    std::size_t depth = 0;
    std::uint64_t written = 0;
    const auto open = [&] {
      ++depth;
      json.open('[');
    };
    const auto close = [&] {
      --depth;
      json.close(']');
    };
    const std::optional<Stop> cut =
        until_cut_short(std::exchange(first, false) ? style : Style(), [&] {
          walk_nested(table, listed.cells.clamped(), open, close, [&](std::uint64_t cell) {
            write_cell(cell);
            ++written;
          });
        });
    for (; depth > 0; --depth) json.close(']');
    if (cut) listed = {.cells = written, .stop = cut};
  };
  if (table.listed()) {
    const KeyWriter keys(table);
    field("positions", [&](std::uint64_t cell) { keys.as_json(table.numbers(cell), json); });
  }
  if (!table.outcomes) {
    field("nimbers", [&](std::uint64_t cell) {
      table.has_nimber(cell) ? json.number(table.nimber(cell)) : json.null();
    });
  }
  if (table.outcomes || has_cycles(table)) {
    field("outcomes", [&](std::uint64_t cell) { json.string(to_string(table.outcome(cell))); });
  }
  if (!table.outcomes && has_cycles(table)) {
    field("finite_options", [&](std::uint64_t cell) { finite_options_as_json(table, cell, json); });
  }
  if (table.has_genera) {
    field("genera", [&](std::uint64_t cell) { json.string(table.genera[cell]); });
    field("tame", [&](std::uint64_t cell) { json.boolean(table.tame[cell]); });
  }
}

void write_csv(const Table& table, const Summary& summary, const Style& style, Writer& out) {
  const KeyWriter keys(table);
  const bool outcomes = table.outcomes || has_cycles(table);
  out << join(number_names(table), ",") << (table.outcomes ? "" : ",nimber")
      << (outcomes ? ",outcome" : "") << (table.has_genera ? ",genus,tame\n" : "\n");
  for_each_listed(table, summary, style, [&](std::uint64_t cell) {
    keys.as_csv(table.numbers(cell), out);
    if (!table.outcomes) {
      if (table.has_nimber(cell)) out << table.nimber(cell);
      if (table.infinite(cell)) out << nimber_text(table, cell);
      if (outcomes) out << ',';
    }
    if (outcomes) out << to_string(table.outcome(cell));
    if (table.has_genera) {
      write_csv_text(out << ',', table.genera[cell]);
      out << (table.tame[cell] ? ",true" : ",false");
    }
    out << '\n';
  });
}

// Formats that hold only numbers mark the cells that have none by negative ones.
constexpr int drawn_code = -1;
constexpr int other_win_code = -2;

bool needs_codes(const Table& table) {
  return has_cycles(table) || (has_sudden_wins(table) && !table.outcomes);
}

Integer value_at(const Table& table, std::uint64_t cell) {
  if (table.has_nimber(cell)) return table.nimber(cell);
  const Outcome outcome = table.outcome(cell);
  if (outcome == Outcome::draw) return drawn_code;
  return table.outcomes ? Integer(outcome == Outcome::win) : Integer(other_win_code);
}

Message key_to_codes(const Table& table) {
  if (has_sudden_wins(table))
    return tr("{} marks a position that has the move win.\n", other_win_code);
  if (table.outcomes) return tr("1 is a win, 0 a loss and {} a draw.\n", drawn_code);
  return tr("An infinite value is {} if it is a draw, and {} if it is a win.\n", drawn_code,
            other_win_code);
}

[[noreturn]] void refuse_listed(std::string_view format) {
  throw Error(
      tr("the {} format has no place for the positions that this table lists; use csv or json",
         format));
}

// The OEIS reads a grid as one sequence. Its terms are numbered, so the list ends where the first
// one is missing, though later ones may be known.
void write_antidiagonals(const Table& table, Writer& out) {
  const std::vector<std::string> names = number_names(table);
  const auto cell_name = [&](int row, int column) {
    return concat('(', table.from[0] + row, ',', table.from[1] + column, ')');
  };
  out << "# " << tr("Read by antidiagonals: ") << '(' << join(names, ",")
      << ") = " << cell_name(0, 0) << ", " << cell_name(0, 1) << ", " << cell_name(1, 0) << ", "
      << cell_name(0, 2) << ", ...\n";
  const Integer columns = table.to[1] - table.from[1] + 1;
  Integer index = table.from[0];
  for (std::uint64_t diagonal = 0; diagonal < columns; ++diagonal) {
    for (std::uint64_t row = 0; row <= diagonal; ++row, ++index) {
      const Integer cell = (row * columns) + (diagonal - row);
      if (cell >= table.size()) return;
      Budget::current().tick(work_per_cell);
      out << index << ' ' << value_at(table, cell.clamped()) << '\n';
    }
  }
}

void write_bfile(const Table& table, const Summary& summary, const Style& style, Writer& out) {
  // Its lines are numbered without gaps, as the losing heaps can always be.
  if (table.listed() && (table.range.max_length || table.to.size() > 1 || !style.only_losing))
    refuse_listed("bfile");
  if (table.to.size() > 2)
    throw Error(
        tr("a b-file holds a row or a grid, but these positions have more numbers; use csv"));
  if (table.to.size() == 2 && style.only_losing)
    throw Error(tr(
        "a b-file lists one number a line, so it cannot hold a grid's losing positions; use csv"));
  if (needs_codes(table) && !style.only_losing) out << "# " << key_to_codes(table);
  if (table.to.size() == 2) return write_antidiagonals(table, out);
  std::uint64_t listed = 0;
  for_each_listed(table, summary, style, [&](std::uint64_t cell) {
    const Integer heap = table.listed() ? table.numbers(cell)[0] : table.from[0] + cell;
    (style.only_losing ? out << ++listed << ' ' << heap
                       : out << heap << ' ' << value_at(table, cell))
        << '\n';
  });
}

// Not translated: it is C++.
std::string_view cpp_type(const Table& table, const Summary& summary) {
  if (needs_codes(table)) return table.outcomes ? "signed char outcomes" : "int nimbers";
  if (table.outcomes) return "bool wins";
  const std::size_t bits = summary.max.bit_length();
  if (bits > 64) throw Error(tr("these nimbers do not fit a C++ integer; use csv"));
  if (bits > 16) return bits > 32 ? "unsigned long long nimbers" : "unsigned nimbers";
  return bits > 8 ? "unsigned short nimbers" : "unsigned char nimbers";
}

void write_cpp(const Table& table, const Summary& summary, const Style& style, Writer& out) {
  constexpr std::uint64_t per_line = 30;
  if (table.listed()) refuse_listed("cpp");
  if (style.only_losing)
    throw Error(tr("the cpp format holds a whole table, not the losing positions alone"));
  const std::string_view declaration = cpp_type(table, summary);
  std::string extents;
  Integer slice = 1;
  for (std::size_t i = 1; i < table.to.size(); ++i) {
    const Integer extent = table.to[i] - table.from[i] + 1;
    slice *= extent;
    extents += concat('[', extent, ']');
  }
  // C++ would fill a half-finished row with zeros, which would read as losses.
  const Integer rows = table.size() / slice;
  std::string title = tr("{}.", finished_title(table, style)).in(style.language);
  std::erase_if(title, [](char c) { return c == '\n' || c == '\r' || c == '\\'; });
  out << "// " << title << '\n';
  if (rows == 0) return;
  if (needs_codes(table)) out << "// " << key_to_codes(table);
  out << "constexpr " << declaration << '[' << rows << ']' << extents << " = ";
  std::size_t depth = 0;
  std::uint64_t in_line = 0;
  walk_nested(
      table, (rows * slice).clamped(),
      [&] {
        out << (depth++ == 0 ? "{" : "\n  {");
        in_line = 0;
      },
      [&] { out << (--depth == 0 ? "\n};\n" : "},"); },
      [&](std::uint64_t cell) {
        const bool fresh_line = in_line % per_line == 0 && (in_line > 0 || depth == 1);
        const Integer value = value_at(table, cell);
        out << (fresh_line ? "\n  " : "") << value << (value > INT64_MAX ? "u," : ",");
        ++in_line;
      });
}

void write_table(const Table& table, const Summary& summary, const Style& style, Writer& out) {
  switch (style.format) {
    case Format::text:
      write_table_text(table, summary, style, out);
      break;
    case Format::csv:
      write_csv(table, summary, style, out);
      break;
    case Format::bfile:
      write_bfile(table, summary, style, out);
      break;
    case Format::svg:
      write_plot(table, summary, out);
      break;
    case Format::dot:
      if (table.listed()) refuse_listed("dot");
      write_dot(table, style, out);
      break;
    default:
      throw Error(tr("a table does not come in python, but its json reads as a Python list"));
    case Format::cpp:
      write_cpp(table, summary, style, out);
      break;
  }
}

}  // namespace

std::optional<Stop> write_cells(const Table& table, const Style& style, Json& json) {
  Listed listed{.cells = table.size(), .stop = std::nullopt};
  if (style.summary) {
    summary_as_json(table, table.summary(), json);
  } else if (style.only_losing) {
    losing_as_json(table, table.summary(), style, json, listed);
  } else {
    cells_as_json(table, style, json, listed);
  }
  // A table that lists its positions has given them in the place of their number.
  if (!table.listed() || style.summary || style.only_losing)
    json.key("positions").number(listed.cells);
  json.key("complete").boolean(!listed.stop && table.complete());
  return listed.stop;
}

bool has_cycles(const Table& table) { return is_cyclic(*table.game.game); }

bool has_sudden_wins(const Table& table) {
  return traits_of(*table.game.game).sudden_wins != nullptr;
}

std::string nimber_text(const Table& table, std::uint64_t cell) {
  if (table.wins_at_once(cell)) return "!";
  return table.infinite(cell) ? describe_infinite(table.finite_options(cell))
                              : table.nimber(cell).to_string();
}

std::vector<std::string> number_names(const Table& table) {
  return parameters_of(*table.game.game, table.range).names;
}

void for_each_listed(const Table& table, const Summary& summary, const Style& style,
                     const std::function<void(std::uint64_t)>& visit) {
  std::uint64_t unlisted = (style.only_losing ? summary.losing : table.size()).clamped();
  Budget& budget = Budget::current();
  for (std::uint64_t cell = 0; unlisted > 0; ++cell) {
    budget.tick(work_per_cell);
    if (style.only_losing && !table.losing(cell)) continue;
    visit(cell);
    --unlisted;
  }
}

void render(const Table& table, const Style& style, const Output& output) {
  if (style.summary && style.format != Format::text && style.format != Format::json) {
    throw Error(tr("a summary is written as text or json"));
  }
  if (table.has_genera && (style.format == Format::bfile || is_code(style.format)))
    throw Error(tr("that format has no place for a genus; use text, csv or json"));
  if (!style.summary && style.format != Format::svg && table.size() > max_listed_cells) {
    throw Error(tr(
        "the table has {} cells, past the {} that can be listed; ask for a summary, or start later",
        table.size(), max_listed_cells));
  }
  if (style.format == Format::json)
    return write_json([&](schema::Fields& fields) { describe(table, fields); }, style, output);
  // Totals take a pass over the table, which a plain list can do without.
  const bool plain_list =
      !style.only_losing && (style.format == Format::csv || style.format == Format::bfile);
  const Summary summary = plain_list ? Summary() : table.summary();
  Writer out(output, style.language);
  const std::optional<Stop> cut =
      until_cut_short(style, [&] { write_table(table, summary, style, out); });
  if (cut && style.format == Format::text) out << '\n';
  out.flush();
  if (cut) throw LimitReached(cut->limit, cut->reason);
}

}  // namespace grundy
