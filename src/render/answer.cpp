// The answers to `solve`, `period` and `nimber`, and questions that failed.
#include "base/text.hpp"
#include "base/text_cost.hpp"
#include "model/traits.hpp"
#include "render/cut_short.hpp"
#include "render/dot.hpp"
#include "render/laws.hpp"
#include "render/layout.hpp"
#include "render/picture_svg.hpp"
#include "render/picture_text.hpp"

namespace grundy {
namespace {

// In text, a move in a longer part is shown by the numbers that it changes.
constexpr std::size_t longest_part_shown = 100;

// A message with a gap for a number, put into words once for a list of perhaps millions.
class Label {
 public:
  Label(std::string_view id, Language language)
      : text_(tr(id, "{}").in(language)), gap_(text_.find("{}")) {}

  void append_to(std::string& line, std::size_t number) const {
    line.append(text_, 0, gap_).append(std::to_string(number)).append(text_, gap_ + 2);
  }

 private:
  std::string text_;
  std::size_t gap_;
};

void write_list(const std::vector<Move>& moves, const Position& position, const Style& style,
                std::optional<Stop>& stop, Writer& out) {
  if (moves.empty()) return;
  const Label part(translatable("part {}: "), style.language);
  const Label number(translatable("number {}: "), style.language);
  std::string line;
  const bool all = write_each(moves, style, stop, [&](const Move& move) {
    const auto [game, from] = position.part(move.part());
    line = "  ";
    if (position.part_count() > 1) part.append_to(line, move.part());
    if (from.size() <= longest_part_shown || move.changes().empty() ||
        game->key_shape() == KeyShape::board) {
      line.append(move.from().to_string()).append(" -> ").append(move.to().to_string());
    } else {
      for (const Move::Change& change : move.changes()) {
        if (&change != move.changes().data()) line += ", ";
        number.append_to(line, change.index + 1);
        append_number(line, from[change.index]);
        append_number(line += " -> ", change.value);
      }
    }
    out << line << '\n';
  });
  if (!all) out << "  ...\n";
}

Message with_shown(const Message& count, std::size_t listed) {
  return tr("{} ({} shown)", count, listed);
}

// The numbers in an answer are written whole, where a message would shorten a long one.
void write_move_count(const Answer& answer, Writer& out) {
  const std::size_t listed = answer.moves.size();
  if (listed == 0 && !answer.move_count && !answer.stop) return;
  Message count = tr("at least {}", listed + (answer.stop && listed > 0 ? 0 : 1));
  if (answer.move_count) count = answer.move_count->to_string();
  if (answer.move_count == 0 && answer.outcome != Outcome::win) count = tr("none");
  if (!answer.moves_complete && listed > 0) count = with_shown(count, listed);
  out << tr("winning moves: {}", count) << '\n';
}

void write_drawing_count(const Answer& answer, Writer& out) {
  const std::size_t listed = answer.drawing_moves.size();
  if (listed == 0) return;
  const Message count = answer.drawing_moves_complete
                            ? concat(listed)
                            : with_shown(tr("at least {}", listed + (answer.stop ? 0 : 1)), listed);
  out << tr("drawing moves: {}", count) << '\n';
}

Message outcome_line(const Answer& answer, const Style& style) {
  const Message play = play_of(answer.position.convention());
  const Message outcome = in_words(answer.outcome);
  if (answer.outcome != Outcome::win && answer.outcome != Outcome::loss)
    return tr("outcome: {}, in {}", colored(outcome, Color::yellow, style), play);
  const Color color = answer.outcome == Outcome::win ? Color::green : Color::red;
  return tr("outcome: {} for the player to move, in {}", colored(outcome, color, style), play);
}

void write_steps(const std::vector<Step>& steps, Writer& out) {
  for (const Step& step : steps) {
    const Rows cells = schema::cells_of(step);
    out << '\n';
    write_paragraph(out, step.text);
    if (!cells.empty()) out << '\n';
    write_columns(out, cells, "  ");
  }
}

void answer_as_text(const Answer& answer, const Style& style, Writer& out) {
  std::optional<Stop> stop = answer.stop;
  const bool known = answer.outcome != Outcome::unknown;
  out << answer.position.to_string() << '\n';
  const BoardPictures boards(answer.position, style);
  boards.write_position(out);
  out << outcome_line(answer, style) << '\n';
  if (known) {
    out << tr("proved by: {}", answer.method) << '\n';
    if (answer.nimber) {
      out << tr("nimber: ") << *answer.nimber << '\n';
    } else if (answer.sudden_win) {
      out << tr("nimber: none; a move wins at once") << '\n';
    } else if (answer.infinite) {
      out << tr("nimber: none; the value is infinite through a cycle") << '\n';
    } else if (answer.position.convention() == Convention::normal) {
      out << tr("nimber: not 0; the value was not computed") << '\n';
    }
    if (answer.genus)
      out << (answer.tame == true ? tr("genus: {}, tame", *answer.genus)
                                  : tr("genus: {}, wild", *answer.genus))
          << '\n';
    if (answer.misere_nimber) out << tr("misere nimber: ") << *answer.misere_nimber << '\n';
    if (answer.form) out << tr("misere form: ") << *answer.form << '\n';
    if (answer.length)
      out << tr("best play: {}", counted(*answer.length, "{} move", "{} moves")) << '\n';
    write_move_count(answer, out);
    write_list(answer.moves, answer.position, style, stop, out);
    boards.write_moves(answer.moves, out);
    write_drawing_count(answer, out);
    write_list(answer.drawing_moves, answer.position, style, stop, out);
  }
  if (answer.resumed_from)
    out << tr("resumed from: {}", counted(*answer.resumed_from, "{} position", "{} positions"))
        << '\n';
  if (stop) out << labelled(known ? tr("unfinished") : tr("reason"), stop->reason) << '\n';
  write_steps(answer.plan, out);
  write_steps(answer.explanation, out);
}

void period_as_text(const PeriodAnswer& answer, const Style& style, Writer& out) {
  const bool proved = answer.status == PeriodStatus::proved;
  const Message game(answer.game.game->name());
  const Message name = answer.row ? tr("row {} of {}", *answer.row, game) : game;
  const Message play = play_of(answer.game.convention);
  out << (answer.outcomes ? tr("{}, outcomes in {}", name, play)
                          : tr("{}, nimbers in {}", name, play))
      << '\n';
  if (answer.status == PeriodStatus::observed) {
    out << tr("status: {}, not proved", colored(tr("observed"), Color::yellow, style)) << '\n';
  } else {
    out << tr("status: {}", colored(proved ? tr("proved") : tr("unknown"),
                                    proved ? Color::green : Color::yellow, style))
        << '\n';
  }
  if (const std::optional<Period>& period = answer.period) {
    out << tr("period: {}, from heap {}", period->period.to_string(), period->start.to_string())
        << '\n';
    if (period->saltus != 0) out << tr("saltus: ") << period->saltus << '\n';
  }
  if (proved) out << tr("proved by: {}", answer.method) << '\n';
  if (answer.computed > 0) {
    const std::uint64_t last = answer.computed - 1;
    out << (proved ? tr("rests on: heaps 0 to {}", last) : tr("checked: heaps 0 to {}", last))
        << '\n';
  }
  if (answer.resumed_from)
    out << tr("resumed from: {}", counted(*answer.resumed_from, "{} heap", "{} heaps")) << '\n';
  if (answer.stop) out << labelled(tr("reason"), answer.stop->reason) << '\n';
}

}  // namespace

void render(const Answer& answer, const Style& style, const Output& output) {
  if (style.format == Format::dot) return write_dot(answer, style, output);
  if (style.format == Format::svg) return output(position_as_svg(answer.position, answer.moves));
  render_either(answer, style, output, [&](Writer& out) { answer_as_text(answer, style, out); });
}

void render(const PeriodAnswer& answer, const Style& style, const Output& output) {
  if (is_code(style.format)) {
    if (answer.period && answer.formula.empty() && !answer.stop)
      throw Error(tr("a period is written as code only if its formula was asked for"));
    const Message standing =
        answer.status == PeriodStatus::proved
            ? tr("proved by its period")
            : tr("observed on {}, not proved", counted(answer.computed, "{} heap", "{} heaps"));
    const std::vector<Law> laws(
        answer.formula.empty() ? 0 : 1,
        {.kind = answer.outcomes ? LawKind::losing : LawKind::nimber,
         .formula = answer.formula,
         .standing = answer.row ? tr("in row {}, {}", *answer.row, standing) : standing});
    return write_code(answer.game, number_names(*answer.game.game, 1), laws, style, output);
  }
  render_either(answer, style, output, [&](Writer& out) { period_as_text(answer, style, out); });
}

// As text it is the bare number, for use in scripts.
void render(const NimberAnswer& answer, const Style& style, const Output& output) {
  render_either(answer, style, output, [&](Writer& out) {
    if (answer.nimber) out << *answer.nimber << '\n';
    if (answer.stop) out << render(*answer.stop, style);
  });
}

void render(const Error& error, const Style& style, const Output& output) {
  render_either(error, style, output, [&](Writer& out) {
    out << labelled(colored(tr("error"), Color::red, style), error.text()) << '\n';
  });
}

void render(const Stop& stop, const Style& style, const Output& output) {
  render_either(stop, style, output, [&](Writer& out) {
    out << labelled(colored(tr("unfinished"), Color::yellow, style), stop.reason) << '\n';
  });
}

}  // namespace grundy
