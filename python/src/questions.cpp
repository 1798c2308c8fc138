// The questions but for tables. Each returns its answer's fields, by their Python names.
#include "questions.hpp"

namespace grundy::python {
namespace {

nb::dict ask_solve(Session& session, const Position& position, std::size_t moves, bool count_moves,
                   bool need_nimber, bool explain) {
  const SolveOptions options{
      .moves = moves, .count_moves = count_moves, .need_nimber = need_nimber, .explain = explain};
  Answer answer = session.ask([&](Context& context) { return solve(position, options, context); });
  nb::list steps;
  for (const Step& step : answer.explanation) {
    nb::list rows;
    for (const std::vector<std::string>& row : step.rows) {
      nb::list cells;
      for (const std::string& cell : row) cells.append(to_text(cell));
      rows.append(nb::tuple(cells));
    }
    steps.append(nb::make_tuple(to_text(step.text), nb::tuple(rows)));
  }
  nb::dict fields;
  fields["outcome"] = to_string(answer.outcome);
  fields["nimber"] = answer.nimber;
  fields["moves"] = answer.moves;
  fields["moves_complete"] = answer.moves_complete;
  fields["move_count"] = answer.move_count;
  fields["method"] = to_text(answer.method);
  fields["explanation"] = steps;
  fields["length"] = answer.length;
  fields["infinite"] = answer.infinite;
  fields["drawing_moves"] = answer.drawing_moves;
  fields["drawing_moves_complete"] = answer.drawing_moves_complete;
  return finished(fields, std::move(answer));
}

nb::dict ask_advice(Session& session, const Position& position) {
  const Advice advice = session.ask([&](Context& context) { return advise(position, context); });
  nb::dict fields;
  fields["outcome"] = to_string(advice.outcome);
  fields["move"] = advice.move;
  fields["length"] = advice.length;
  fields["stop"] = to_python(advice.stop);
  return fields;
}

nb::dict ask_period(Session& session, const Choice& game, std::optional<Integer> to, bool outcomes,
                    const Checkpoint& checkpoint, bool formula) {
  const PeriodOptions options{.to = std::move(to),
                              .outcomes = outcomes,
                              .checkpoint = to_options(checkpoint),
                              .formula = formula};
  PeriodAnswer answer =
      session.ask([&](Context& context) { return period(to_choice(game), options, context); });
  nb::dict fields;
  fields["outcomes"] = answer.outcomes;
  fields["status"] = to_string(answer.status);
  fields["period"] = to_python(answer.period);
  fields["computed"] = answer.computed;
  fields["method"] = to_text(answer.method);
  fields["formula"] = answer.formula.empty() ? nb::none() : nb::object(to_text(answer.formula));
  fields["resumed_from"] = answer.resumed_from;
  return finished(fields, std::move(answer));
}

nb::dict ask_check(Session& session, const Choice& game, const Range& range, bool losing,
                   std::string_view formula) {
  CheckAnswer answer = session.ask([&](Context& context) {
    return check(to_choice(game), losing ? LawKind::losing : LawKind::nimber, formula, range,
                 context);
  });
  nb::dict fields;
  fields["kind"] = to_string(answer.kind);
  fields["formula"] = to_text(answer.formula);
  fields["holds"] = answer.holds;
  fields["checked"] = answer.checked;
  fields["counterexample"] = nb::none();
  if (const std::optional<Counterexample>& found = answer.counterexample) {
    nb::list options;
    for (const Counterexample::Successor& option : found->options)
      options.append(nb::make_tuple(option.position, to_string(option.outcome), option.nimber));
    fields["counterexample"] = nb::make_tuple(found->position, found->claimed, found->actual,
                                              options, found->options_complete);
  }
  return finished(fields, std::move(answer));
}

nb::dict ask_guess(Session& session, const Choice& game, const Range& range) {
  GuessAnswer answer =
      session.ask([&](Context& context) { return guess(to_choice(game), range, context); });
  nb::list guesses;
  for (const Guess& each : answer.guesses) {
    guesses.append(nb::make_tuple(to_string(each.kind), to_text(each.formula),
                                  each.proved ? "proved" : "checked", each.checked));
  }
  nb::dict fields;
  fields["guesses"] = guesses;
  fields["names"] = nb::tuple(nb::cast(answer.names));
  fields["from_"] = nb::tuple(nb::cast(answer.from));
  fields["to"] = nb::tuple(nb::cast(answer.to));
  return finished(fields, std::move(answer));
}

nb::dict ask_count(Session& session, const Choice& game, const Range& range, Integer heaps,
                   bool unordered, std::optional<Integer> modulus) {
  const CountOptions options{.range = range,
                             .heaps = std::move(heaps),
                             .unordered = unordered,
                             .modulus = std::move(modulus)};
  CountAnswer answer =
      session.ask([&](Context& context) { return count(to_choice(game), options, context); });
  nb::dict fields;
  fields["losing"] = answer.losing;
  fields["winning"] = answer.winning;
  fields["drawn"] = answer.drawn;
  return finished(fields, std::move(answer));
}

}  // namespace

void bind_questions(nb::module_& module) {
  const auto given = nb::arg();
  const auto optional = nb::arg().none();
  nb::class_<Range>(module, "Range")
      .def(nb::init<std::vector<Integer>, std::vector<Integer>, std::optional<std::size_t>>(),
           given, given, optional);
  module.def("solve", &ask_solve);
  module.def("advise", &ask_advice);
  module.def("period", &ask_period, given, given, optional, given, optional, given);
  module.def("check", &ask_check);
  module.def("guess", &ask_guess);
  module.def("count", &ask_count, given, given, given, given, given, optional);
}

}  // namespace grundy::python
