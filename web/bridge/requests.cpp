#include "requests.hpp"

#include <array>

#include "base/budget.hpp"
#include "base/text.hpp"
#include "games/catalog.hpp"

namespace grundy::web {
namespace {

using Handler = void (*)(const Request&, Session&, Json&);

void reply_games(const Request& request, Session& session, Json& json) {
  embed(games(), request, json);
  json.key("version").string(version()).key("misere_names").open('{');
  for (const GameEntry* const entry : catalog()) {
    if (entry->convention == Convention::misere)
      json.key(entry->info.name)
          .string(parse_game(entry->info.name, session.context()).game->name());
  }
  json.close('}');
}

Handler handler_for(const std::string& kind) {
  const std::map<std::string_view, Handler> handlers{
      {"games", reply_games},       {"solve", reply_solve},     {"turn", reply_turn},
      {"advice", reply_advice},     {"move", reply_typed_move}, {"table", reply_table},
      {"csv", reply_csv},           {"period", reply_period},   {"guess", reply_guess},
      {"check", reply_check},       {"prove", reply_prove},     {"genus", reply_genus},
      {"quotient", reply_quotient}, {"saved", reply_saved_move}};
  const auto found = handlers.find(kind);
  if (found == handlers.end()) throw Error(tr("there is no request {}", quote(kind)));
  return found->second;
}

template <class Fields>
std::string json_object(const Request& request, Fields fields) {
  std::string text;
  const Output output = [&text](std::string_view piece) { text += piece; };
  Writer out(output, request.language());
  Json json(out);
  fields(json.open('{'));
  json.close('}');
  out.flush();
  return text;
}

// A question may fail in a text other than the one that it was reading, as when a table runs into a
// fault of a rule. The message then begins with that text's name.
std::string_view field_at_fault(const Error& error, std::string_view being_read) {
  const std::array<std::pair<Message, std::string_view>, 4> texts{
      {{tr("the formula of --where"), "where"},
       {tr("the formula"), "formula"},
       {tr("the rule"), "rules"},
       {"edges", "edges"}}};
  for (const auto& [name, field] : texts) {
    if (error.text().starts_with(name + ',') ||
        (field == "edges" && error.text().starts_with(name)))
      return field;
  }
  return being_read;
}

std::string bad_input(const Request& request, const Error& error, std::string_view being_read) {
  const std::string_view field = field_at_fault(error, being_read);
  return json_object(request, [&](Json& json) {
    json.key("failure").string(error.text()).key("field").string(field);
    json.key("line").number(error.line()).key("column").number(error.column());
  });
}

}  // namespace

std::string reply_to(const Request& request, Session& session) {
  std::string reply;
  try {
    const std::optional<Stop> stop = attempt([&] {
      session.prepare(request);
      // These stand beside the table, which has the warnings about the rules.
      const bool of_formula = request["kind"] == "check" || request["kind"] == "prove";
      reply = json_object(request, [&](Json& json) {
        handler_for(request["kind"])(request, session, json);
        json.key("notes").open('[');
        for (const std::string& note : session.notes(/*with_rules=*/!of_formula)) json.string(note);
        json.close(']');
      });
    });
    if (!stop && session.notes_are_readable()) return reply;
    session.reset();
    if (!stop) return reply_to(request, session);  // Once, as a new context's notes are readable.
    return json_object(request,
                       [&](Json& json) { json.key("failure").string(stop->reason).stop(stop); });
  } catch (const FieldError& error) {
    return bad_input(request, error, error.field());
  } catch (const Error& error) {
    return bad_input(request, error, "");
  }
}

}  // namespace grundy::web
