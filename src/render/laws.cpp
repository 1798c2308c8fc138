// The answers to `check`, `guess` and `count`, and laws as code.
#include "render/laws.hpp"

#include <deque>
#include <set>

#include "base/text.hpp"
#include "lang/formula.hpp"
#include "lang/printer.hpp"
#include "lang/written_law.hpp"
#include "model/traits.hpp"
#include "render/table.hpp"
#include "service/questions/positions_in_range.hpp"

namespace grundy {
namespace {

Message nimber_in_words(const Integer& nimber) { return tr("nimber {}", nimber); }

// "K = 1 to 8" or "K = 2,4,8", for rules that have variables.
std::vector<Message> describe_variables(const Variants* variants) {
  std::vector<Message> ranges;
  for (std::size_t i = 0; variants != nullptr && i < variants->names.size(); ++i) {
    std::set<Integer> values;
    for (const Variants::Variant& each : variants->all) values.emplace(each.values[i]);
    const std::string& name = variants->names[i];
    const Integer& first = *values.begin();
    const Integer& last = *values.rbegin();
    ranges.push_back(
        last - first + 1 == values.size()
            ? tr("{} = {} to {}", name, first, last)
            : Message(concat(name, " = ", join(std::vector(values.begin(), values.end()), ","))));
  }
  return ranges;
}

const Game& first_variant(const GameChoice& game) {
  const Variants* const variants = traits_of(*game.game).variants;
  return *(variants != nullptr ? variants->all[0].game : game.game);
}

Message with_variables_in_words(const GameChoice& game, const Message& positions) {
  std::vector<Message> ranges = describe_variables(traits_of(*game.game).variants);
  ranges.push_back(positions);
  return join(ranges, tr(" and "));
}

Message what_was_checked(const CheckAnswer& answer) {
  if (answer.range.is_box() && traits_of(*answer.game.game).variants == nullptr)
    return tr("checked up to {}", join(answer.to, ","));
  return tr("checked for {}",
            with_variables_in_words(answer.game,
                                    describe_range(first_variant(answer.game), answer.range)));
}

void check_as_text(const CheckAnswer& answer, const Style& style, Writer& out) {
  out << tr("{}, {}: {}", game_in_play(answer.game), law_name(answer.kind),
            answer.formula.empty() ? tr("a function") : Message(std::string(trim(answer.formula))))
      << '\n';
  const std::optional<Counterexample>& found = answer.counterexample;
  if (answer.holds == true) {
    out << tr("{}: {}, which is {}", colored(tr("holds"), Color::green, style),
              what_was_checked(answer), counted(answer.checked, "{} position", "{} positions"))
        << '\n';
  } else if (found) {
    const auto said = [&](const Integer& value) { return value_in_words(answer.kind, value); };
    out << tr("{} at {}: the formula gives {}, but the game gives {}",
              colored(tr("fails"), Color::red, style),
              where_it_fails(found->position, found->variables), said(found->claimed),
              said(found->actual))
        << '\n';
    out << (found->options.empty() && found->options_complete ? tr("it has no move")
                                                              : tr("its options:"))
        << '\n';
    for (const auto& [position, outcome, nimber] : found->options) {
      out << "  "
          << labelled(position.to_string(), nimber ? nimber_in_words(*nimber) : in_words(outcome))
          << '\n';
    }
    if (!found->options_complete) out << "  ...\n";
  }
  if (answer.stop) out << unfinished_after(answer.checked, *answer.stop, style) << '\n';
}

Message fitted_range(const GuessAnswer& answer) {
  return with_variables_in_words(answer.game,
                                 describe_range(first_variant(answer.game), answer.range));
}

// A line for what is known of the law, and a line for each further trial.
std::vector<Message> standing(const Guess& guess, const GuessAnswer& answer) {
  const Message covered = guess.domain.empty() ? tr("every position") : Message(guess.domain);
  std::vector<Message> lines{
      guess.proved
          ? tr("proved for {}, by {}", with_variables_in_words(answer.game, covered), guess.method)
          : tr("checked for {}, not proved", fitted_range(answer))};
  if (guess.furthest) {
    lines.push_back(tr("it also holds at {} further out, as far as {}",
                       counted(guess.further, "{} position", "{} positions"),
                       guess.furthest->to_string()));
  }
  for (const Variable& each : guess.other_values)
    lines.push_back(tr("it also passes trials with {} up to {}", each.name, each.value));
  return lines;
}

// A bare 0 or 1 would read as a heap.
Message guess_in_words(const Guess& guess) {
  if (guess.kind == LawKind::nimber || (guess.formula != "0" && guess.formula != "1"))
    return guess.formula;
  return guess.formula == "0" ? tr("no position (the formula is 0)")
                              : tr("every position (the formula is 1)");
}

void guess_as_text(const GuessAnswer& answer, const Style& style, Writer& out) {
  out << game_in_play(answer.game) << '\n';
  for (const Guess& guess : answer.guesses) {
    out << labelled(law_name(guess.kind), colored(guess_in_words(guess), Color::green, style))
        << '\n';
    for (const Message& line : standing(guess, answer)) out << "  " << line << '\n';
  }
  for (const LawKind kind : answer.not_found) {
    out << labelled(law_name(kind),
                    tr("{} for {}", colored(tr("no law found"), Color::yellow, style),
                       fitted_range(answer)))
        << '\n';
  }
  if (answer.stop) out << render(*answer.stop, style);
}

// The variables of the rules follow the position's own parameters.
std::string guess_as_code(const GuessAnswer& answer, const Style& style) {
  const bool cpp = style.format == Format::cpp;
  auto [names, fields] = parameters_of(first_variant(answer.game), answer.range);
  if (const Variants* const variants = traits_of(*answer.game.game).variants)
    names.insert(names.end(), variants->names.begin(), variants->names.end());
  std::deque<rules::WrittenLaw> laws;
  std::vector<rules::FunctionText> functions;
  for (const Guess& guess : answer.guesses) {
    const rules::WrittenLaw& law = laws.emplace_back(rules::read_law(guess.formula, names));
    functions.push_back(
        {.name = std::string(to_string(guess.kind)),
         .comment = tr("{}: {}.", game_in_play(answer.game), standing(guess, answer)[0])
                        .in(style.language),
         .formula = law.value,
         .is_test = guess.kind == LawKind::losing,
         .def = law.def ? &*law.def : nullptr});
  }
  return cpp ? rules::print_cpp(functions, names, fields)
             : rules::print_python(functions, names, fields);
}

void count_as_text(const CountAnswer& answer, const Style& style, Writer& out) {
  const auto& [range, heaps, unordered, modulus] = answer.options;
  const Game& game = *answer.game.game;
  Message title = game_in_play(answer.game);
  if (heaps > 1) {
    title = unordered ? tr("{}, unordered sums of {}", title, heaps.to_string())
                      : tr("{}, ordered sums of {}", title, heaps.to_string());
  }
  if (game.key_shape() != KeyShape::vertex)
    title = tr("{}, for {}", title, describe_range(game, range));
  out << (modulus ? tr("{}, modulo {}", title, modulus->to_string()) : title) << '\n';
  if (answer.losing && answer.winning)
    out << tr("losing: ") << *answer.losing << '\n' << tr("winning: ") << *answer.winning << '\n';
  if (answer.drawn) out << tr("drawn: ") << *answer.drawn << '\n';
  if (answer.method) out << tr("proved by: {}", *answer.method) << '\n';
  if (answer.stop)
    out << labelled(colored(tr("unknown"), Color::yellow, style), answer.stop->reason) << '\n';
}

}  // namespace

Message game_in_play(const GameChoice& game) {
  return tr("{} in {}", game.game->name(), play_of(game.convention));
}

Message law_name(LawKind kind) { return kind == LawKind::losing ? tr("losing") : tr("nimber"); }

Message where_it_fails(const Position& at, std::span<const Variable> variables) {
  std::vector<std::string> values;
  values.reserve(variables.size());
  for (const Variable& each : variables) values.push_back(concat(each.name, " = ", each.value));
  const std::string position = at.to_string();
  return values.empty() ? Message(position) : tr("{} with {}", position, join(values, ", "));
}

Message value_in_words(LawKind kind, const Integer& value) {
  if (kind == LawKind::nimber) return nimber_in_words(value);
  return value != 0 ? tr("a loss") : tr("a win");
}

void write_code(const GameChoice& game, std::span<const std::string> names,
                std::span<const Law> laws, const Style& style, const Output& output) {
  const bool cpp = style.format == Format::cpp;
  if (laws.empty())
    return output((cpp ? "// " : "# ") + tr("No law was found.").in(style.language) + '\n');
  std::deque<rules::Expr> formulas;
  std::vector<rules::FunctionText> functions;
  for (const Law& law : laws) {
    formulas.push_back(
        rules::parse_formula({.name = tr("the formula"), .text = law.formula}, names, {}));
    functions.push_back(
        {.name = std::string(to_string(law.kind)),
         .comment = tr("{}: {}.", game_in_play(game), law.standing).in(style.language),
         .formula = formulas.back(),
         .is_test = law.kind == LawKind::losing});
  }
  output(cpp ? rules::print_cpp(functions, names) : rules::print_python(functions, names));
}

void render(const CheckAnswer& answer, const Style& style, const Output& output) {
  render_either(answer, style, output, [&](Writer& out) { check_as_text(answer, style, out); });
}

void render(const GuessAnswer& answer, const Style& style, const Output& output) {
  if (is_code(style.format) && answer.guesses.empty())
    return write_code(answer.game, {}, {}, style, output);
  if (is_code(style.format)) return output(guess_as_code(answer, style));
  render_either(answer, style, output, [&](Writer& out) { guess_as_text(answer, style, out); });
}

void render(const CountAnswer& answer, const Style& style, const Output& output) {
  render_either(answer, style, output, [&](Writer& out) { count_as_text(answer, style, out); });
}

}  // namespace grundy
