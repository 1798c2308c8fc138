// The fields of every answer, in the order of its JSON. They are Python's attributes too.
#pragma once

#include "base/text.hpp"
#include "grundy/catalog.hpp"
#include "grundy/count.hpp"
#include "grundy/judge.hpp"
#include "grundy/nimbers.hpp"
#include "grundy/prove.hpp"
#include "grundy/quotient.hpp"
#include "service/schema/fields.hpp"

namespace grundy::schema {

template <class Items, class Each>
void list_of(Fields& fields, Field field, const Items& items, Each each) {
  fields.list(field, [&] {
    for (const auto& item : items) each(item);
  });
}

template <class Items, class Each>
void records_of(Fields& fields, Field field, const char* type, const Items& items, Each each) {
  list_of(fields, field, items,
          [&](const auto& item) { fields.record("", type, [&] { each(item); }); });
}

/// A step that a user's own program made may have only its `rows`.
inline std::vector<std::vector<Message>> cells_of(const Step& step) {
  std::vector<std::vector<Message>> cells = step.cells;
  for (const std::vector<std::string>& row :
       std::span(step.rows).subspan(std::min(cells.size(), step.rows.size())))
    cells.emplace_back(row.begin(), row.end());
  return cells;
}

inline void steps_of(Fields& f, const char* name, const std::vector<Step>& steps) {
  records_of(f, when(!steps.empty(), name), "Step", steps, [&](const Step& step) {
    f.prose("text", step.text);
    list_of(f, "rows", cells_of(step), [&](const std::vector<Message>& row) {
      list_of(f, "", row, [&](const Message& cell) { f.prose("", cell); });
    });
  });
}

inline void law_used(Fields& f, const std::optional<Message>& method) {
  method ? f.prose("method", *method) : f.word(python_only("method"), std::nullopt);
}

inline void describe(const GameChoice& choice, Fields& f) {
  f.word(json_only("game"), choice.game->name());
  f.word(json_only("convention"), to_string(choice.convention));
}

inline void describe(const Position& position, Fields& f) { f.position("position", position); }

inline void describe(const Answer& answer, Fields& f) {
  f.position(json_only("position"), answer.position);
  f.word(json_only("convention"), to_string(answer.position.convention()));
  f.word("outcome", to_string(answer.outcome));
  f.decimal("nimber", answer.nimber);
  f.moves("moves", answer.moves, answer.moves_complete);
  f.decimal("move_count", answer.move_count);
  f.prose("method", answer.method);
  f.decimal(when(answer.length.has_value(), "length"), answer.length);
  f.flag(when(answer.infinite, "infinite"), answer.infinite);
  f.moves(when(answer.outcome == Outcome::draw, "drawing_moves"), answer.drawing_moves,
          answer.drawing_moves_complete);
  f.word(when(answer.genus.has_value(), "genus"), answer.genus);
  f.decimal(when(answer.misere_nimber.has_value(), "misere_nimber"), answer.misere_nimber);
  f.flag(when(answer.tame.has_value(), "tame"), answer.tame);
  f.word(when(answer.form.has_value(), "form"), answer.form);
  f.number(when(answer.resumed_from.has_value(), "resumed_from"), answer.resumed_from);
  f.stop("stop", answer.stop);
  steps_of(f, "explanation", answer.explanation);
  steps_of(f, "plan", answer.plan);
}

inline void describe(const Table& table, Fields& f) {
  describe(table.game, f);
  f.bounds("from", table.from);
  f.bounds("to", table.to);
  const Range& range = table.range;
  if (range.max_length) {
    f.bounds(json_only("length"),
             std::vector<Integer>{range.length.value_or(0), *range.max_length});
  }
  if (!range.alphabet.empty()) f.word(json_only("alphabet"), range.alphabet);
  if (!range.where.empty()) f.word(json_only("where"), range.where);
  f.cells(table);
  list_of(f, python_only("genera"), table.genera,
          [&](const std::string& genus) { f.word(python_only(""), genus); });
  list_of(f, python_only("tame"), table.tame, [&](bool tame) { f.flag(python_only(""), tame); });
  f.flag(python_only("outcomes"), table.outcomes);
  f.number(python_only("size"), table.size());
  if (const std::optional<Period>& period = table.period) {
    f.record(python_only("period"), "Period", [&] {
      f.number(python_only("period"), period->period);
      f.number(python_only("start"), period->start);
      f.number(python_only("saltus"), period->saltus);
    });
  } else {
    f.word(python_only("period"), std::nullopt);
  }
  f.number(when(table.resumed_from.has_value(), "resumed_from"), table.resumed_from);
  law_used(f, table.method);
  f.stop("stop", table.stop);
}

inline void describe(const PeriodAnswer& answer, Fields& f) {
  const auto of_period = [&](Integer Period::* member) {
    return answer.period ? std::optional((*answer.period).*member) : std::nullopt;
  };
  f.word(json_only("game"), answer.game.game->name());
  f.word("status", to_string(answer.status));
  f.number("period", of_period(&Period::period));
  f.number("start", of_period(&Period::start));
  f.number("saltus", of_period(&Period::saltus));
  f.number("computed", answer.computed);
  f.word(json_only("convention"), to_string(answer.game.convention));
  f.word(json_only("of"), answer.outcomes ? "outcomes" : "nimbers");
  f.number(when(answer.row.has_value(), "row"), answer.row);
  f.flag(python_only("outcomes"), answer.outcomes);
  f.prose(python_only("method"), answer.method);
  f.word(python_only("formula"),
         answer.formula.empty() ? std::nullopt : std::optional<std::string_view>(answer.formula));
  f.number(when(answer.resumed_from.has_value(), "resumed_from"), answer.resumed_from);
  f.stop("stop", answer.stop);
}

inline void describe(const QuotientAnswer& answer, Fields& f) {
  const auto if_known = [&](const Integer& value) {
    return answer.to ? std::optional(value) : std::nullopt;
  };
  const auto elements = [&](const char* name, const std::vector<std::string>& all) {
    list_of(f, name, all, [&](const std::string& each) { f.word("", each); });
  };
  f.word(json_only("game"), answer.game.game->name());
  f.word("status", to_string(answer.status));
  f.number("to", answer.to);
  f.number("order", if_known(answer.order));
  f.number("p_size", if_known(answer.losing.size()));
  f.number("period", answer.period ? if_known(answer.period->period) : std::nullopt);
  f.number("start", answer.period ? if_known(answer.period->start) : std::nullopt);
  elements("generators", answer.generators);
  elements("relations", answer.relations);
  elements("losing", answer.losing);
  elements("heaps", answer.heaps);
  f.stop("stop", answer.stop);
}

inline void describe(const Counterexample& found, Fields& f) {
  f.position(json_only("counterexample"), found.position);
  f.position(python_only("position"), found.position);
  f.record(when(!found.variables.empty(), "constants"), "dict", [&] {
    for (const Variable& each : found.variables) f.number(each.name.c_str(), each.value);
  });
  f.decimal("claimed", found.claimed);
  f.decimal("actual", found.actual);
  records_of(f, "options", "Successor", found.options, [&](const Counterexample::Successor& each) {
    f.position("position", each.position);
    f.word("outcome", to_string(each.outcome));
    f.decimal("nimber", each.nimber);
  });
  f.flag("options_complete", found.options_complete);
}

inline void describe(const CheckAnswer& answer, Fields& f) {
  f.word(python_only("kind"), to_string(answer.kind));
  f.word(python_only("formula"), answer.formula);
  f.flag("holds", answer.holds);
  f.decimal("checked", answer.checked);
  if (const std::optional<Counterexample>& found = answer.counterexample) {
    f.record(python_only("counterexample"), "Counterexample", [&] { describe(*found, f); });
  } else {
    f.word("counterexample", std::nullopt);
  }
  describe(answer.game, f);
  f.stop("stop", answer.stop);
}

inline void describe(const GuessAnswer& answer, Fields& f) {
  records_of(f, "guesses", "Guess", answer.guesses, [&](const Guess& guess) {
    f.word("kind", to_string(guess.kind));
    f.word("formula", guess.formula);
    f.word("status", guess.proved ? "proved" : "checked");
    f.decimal("checked", guess.checked);
    f.decimal("further", guess.further);
    f.word("furthest", guess.furthest ? std::optional(guess.furthest->to_string()) : std::nullopt);
    f.prose("method", guess.method);
  });
  list_of(f, "not_found", answer.not_found, [&](LawKind kind) { f.word("", to_string(kind)); });
  describe(answer.game, f);
  list_of(f, python_only("names"), answer.names,
          [&](const std::string& name) { f.word(python_only(""), name); });
  f.bounds(python_only("from"), answer.from);
  f.bounds(python_only("to"), answer.to);
  f.stop("stop", answer.stop);
  // The program's status is then that of an unknown answer, which always comes with a reason.
  if (answer.guesses.empty() && !answer.stop)
    f.stop(json_only("stop"), Stop{.limit = Limit::size, .reason = tr("no law was found")});
}

inline void describe(const ProveAnswer& answer, Fields& f) {
  f.word("status", to_string(answer.status));
  f.word("kind", to_string(answer.kind));
  f.word("formula", answer.formula);
  answer.counterexample ? f.position("counterexample", *answer.counterexample)
                        : f.word("counterexample", std::nullopt);
  f.record(when(!answer.variables.empty(), "constants"), "dict", [&] {
    for (const Variable& each : answer.variables) f.number(each.name.c_str(), each.value);
  });
  f.decimal(when(answer.claimed.has_value(), "claimed"), answer.claimed);
  f.decimal(when(answer.claimed.has_value(), "actual"), answer.actual);
  f.prose("method", answer.method);
  f.word("domain", answer.domain);
  describe(answer.game, f);
  list_of(f, python_only("names"), answer.names,
          [&](const std::string& name) { f.word(python_only(""), name); });
  f.word(python_only("certificate"), answer.certificate.empty()
                                         ? std::nullopt
                                         : std::optional<std::string_view>(answer.certificate));
  f.stop("stop", answer.stop);
}

inline void describe(const CountAnswer& answer, Fields& f) {
  f.decimal("losing", answer.losing);
  f.decimal("winning", answer.winning);
  describe(answer.game, f);
  f.decimal(when(answer.drawn.has_value(), "drawn"), answer.drawn);
  law_used(f, answer.method);
  f.stop("stop", answer.stop);
}

inline void describe(const NimberAnswer& answer, Fields& f) {
  f.word("operation", to_string(answer.operation));
  f.decimal("nimber", answer.nimber);
  f.stop("stop", answer.stop);
}

inline void describe(const GameInfo& game, Fields& f) {
  f.word("name", game.name);
  list_of(f, "aliases", tokens_of(game.aliases, " "),
          [&](std::string_view alias) { f.word("", alias); });
  f.word("usage", game.usage);
  f.prose("rules", tr(game.rules));
  f.prose("theorem", tr(game.theorem));
  f.prose("limits", tr(game.limits));
  f.word("example", game.example);
}

inline void describe(std::span<const GameInfo> games, Fields& f) {
  records_of(f, "games", "GameInfo", games, [&](const GameInfo& game) { describe(game, f); });
}

inline void describe(std::span<const JudgeInfo> judges, Fields& f) {
  records_of(f, "judges", "JudgeInfo", judges, [&](const JudgeInfo& judge) {
    f.word("id", judge.id);
    f.prose("alias", Message(judge.alias));
    f.prose("problem", tr(judge.problem));
  });
}

/// A question that failed, in the place of its answer.
inline void describe(const Error& error, Fields& f) { f.prose("error", error.text()); }

inline void describe(const Stop& stop, Fields& f) {
  f.word("outcome", "unknown");
  f.stop("stop", stop);
}

}  // namespace grundy::schema
