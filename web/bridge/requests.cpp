#include "requests.hpp"

#include "base/budget.hpp"
#include "base/text.hpp"

namespace grundy::web {
namespace {

using Handler = void (*)(const Request&, Session&, Json&);

void reply_games(const Request& request, Session& /*session*/, Json& json) {
  embed(games(), request, json);
  json.key("version").string(version());
}

Handler handler_for(const std::string& kind) {
  const std::map<std::string_view, Handler> handlers{
      {"games", reply_games},      {"solve", reply_solve},     {"turn", reply_turn},
      {"advice", reply_advice},    {"move", reply_typed_move}, {"table", reply_table},
      {"csv", reply_csv},          {"period", reply_period},   {"guess", reply_guess},
      {"check", reply_check},      {"prove", reply_prove},     {"genus", reply_genus},
      {"quotient", reply_quotient}};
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

std::string bad_input(const Request& request, const Error& error, std::string_view field) {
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
      // A formula's warnings belong to its own reply, and must not outlast the formula.
      const bool of_formula = request["kind"] == "check" || request["kind"] == "prove";
      const std::size_t earlier = of_formula ? session.begin_passing_notes() : 0;
      reply = json_object(request, [&](Json& json) {
        handler_for(request["kind"])(request, session, json);
        json.key("notes").open('[');
        for (const std::string& note : std::span(session.notes()).subspan(earlier))
          json.string(note);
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
