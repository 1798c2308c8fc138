// Any command of the schema: its options come in by name, and its answer's fields go out by name.
#include <array>

#include "model/traits.hpp"
#include "service/schema/fields.hpp"
#include "session.hpp"

namespace grundy::python {
namespace {

using schema::Field;

// Gathers fields in a dict. The package's `wrap` gives positions, moves and records their classes.
class PythonFields final : public schema::Fields {
 public:
  PythonFields(nb::object fields, nb::handle wrap, const Session& session)
      : into_(std::move(fields)),
        wrap_(wrap),
        language_(session.language().value_or(Language::english)) {}

  void flag(Field field, std::optional<bool> value) override { put(field, value); }
  void number(Field field, const std::optional<Integer>& value) override { put(field, value); }
  void decimal(Field field, const std::optional<Integer>& value) override { put(field, value); }
  void bounds(Field field, std::span<const Integer> values) override {
    put(field, nb::tuple(nb::cast(std::vector(values.begin(), values.end()))));
  }
  void word(Field field, std::optional<std::string_view> value) override {
    if (field.in_python) put(field, value ? nb::object(to_text(*value)) : nb::none());
  }
  void prose(Field field, const Message& value) override { word(field, value.in(language_)); }
  void position(Field field, const Position& value) override {
    if (field.in_python) put(field, wrap_("Position", Position(value)));
  }
  void moves(Field field, const std::vector<Move>& values, bool complete) override {
    put(field, values.empty() ? nb::list() : wrap_("moves", std::vector(values)));
    put((std::string(field.name) + "_complete").c_str(), complete);
  }
  void stop(Field field, const std::optional<Stop>& value) override {
    if (!value) return put(field, nb::none());
    record(field, "Stop", [&] {
      word("limit", to_string(value->limit));
      prose("reason", value->reason);
    });
  }
  void list(Field field, const std::function<void()>& inside) override {
    put(field, nb::tuple(gather(nb::list(), inside)));
  }
  void record(Field field, const char* type, const std::function<void()>& inside) override {
    put(field, wrap_(type, gather(nb::dict(), inside)));
  }

 private:
  template <class Value>
  void put(Field field, const Value& value) {
    const std::string_view name = field.name;
    if (!field.in_python) return;
    if (name.empty()) return nb::borrow<nb::list>(into_).append(value);
    into_[name == "from" ? "from_" : field.name] = value;
  }

  nb::object gather(nb::object empty, const std::function<void()>& inside) {
    std::swap(into_, empty);
    inside();
    return std::exchange(into_, empty);
  }

  nb::object into_;
  nb::handle wrap_;
  Language language_;
};

nb::dict ask(Session& session, std::string_view command, nb::handle subject, const nb::dict& values,
             nb::handle wrap) {
  schema::Request request = request_of(command, values);
  if (request.command->subject == schema::Subject::position) {
    request.position = nb::cast<const Position&>(subject);
  } else if (request.command->subject == schema::Subject::game) {
    request.game = {.game = nb::cast<GameHandle>(subject).game, .convention = request.convention};
  } else {
    request.words = nb::cast<std::vector<std::string>>(subject);
  }
  schema::Reply reply =
      session.ask([&](Context& context) { return request.command->ask(request, context); });
  const nb::dict fields;
  PythonFields gathered(fields, wrap, session);
  reply.describe(reply.answer, gathered);
  if (const auto* const table = std::any_cast<Table>(&reply.answer))
    fields["_native"] = Table(*table);
  fields["_printer"] = printer_of(std::move(reply), session.language());
  return fields;
}

nb::dict ask_advice(Session& session, const Position& position, nb::handle wrap) {
  const Advice advice = session.ask([&](Context& context) { return advise(position, context); });
  const nb::dict fields;
  PythonFields gathered(fields, wrap, session);
  gathered.word("outcome", to_string(advice.outcome));
  gathered.number("length", advice.length);
  gathered.stop("stop", advice.stop);
  fields["move"] = advice.move;
  return fields;
}

// What Python offers of a command's options; with no command, of those that every one takes.
nb::list options_of(std::string_view command) {
  constexpr std::array kinds{"flag", "number", "count", "bounds", "seconds", "size",
                             "text", "texts",  "file",  "files",  "lengths", "formula"};
  nb::list all;
  for (const schema::Option& each : schema::options()) {
    if (each.offered != schema::Offered::program && each.commands.empty() == command.empty() &&
        each.applies_to(schema::find_command(command))) {
      all.append(nb::make_tuple(each.name, kinds.at(static_cast<std::size_t>(each.kind)),
                                each.least,
                                each.most == SIZE_MAX ? std::nullopt : std::optional(each.most)));
    }
  }
  return all;
}

}  // namespace

schema::Request request_of(std::string_view command, const nb::dict& values) {
  schema::Request request{.command = schema::find_command(command)};
  for (const auto [name, value] : values) {
    const schema::Option& option =
        *schema::find_option(nb::cast<std::string_view>(name), request.command);
    if (nb::isinstance<nb::str>(value)) {
      option.read(nb::cast<std::string_view>(value), request);
    } else if (PyCallable_Check(value.ptr()) != 0) {
      const LawFunction function = function_of_keys(value);
      if (option.name == "where") {
        request.range.keep = [function](Key key) { return function(key) != 0; };
      } else {
        option.set(request, {});
        request.law = function;
      }
    } else if (nb::isinstance<nb::list>(value)) {
      option.set(request, {.numbers = nb::cast<std::vector<Integer>>(value)});
    } else if (!value.is(Py_False)) {
      option.set(request, {.number = to_integer(value)});
    }
  }
  return request;
}

void bind_questions(nb::module_& module) {
  module.def("commands", [] {
    constexpr std::array subjects{"words", "position", "game"};
    std::map<std::string_view, std::string_view> all;
    for (const schema::Command& each : schema::commands()) {
      if (each.ask != nullptr) all[each.name] = subjects.at(static_cast<std::size_t>(each.subject));
    }
    return all;
  });
  // The names of the rules' variables, and a game in which each has a value.
  module.def("variables", [](const GameHandle& self) {
    const Variants* const variants = traits_of(*self.game).variants;
    if (variants == nullptr) return std::pair(std::vector<std::string>(), self);
    return std::pair(variants->names, GameHandle{variants->all.at(0).game});
  });
  module.def("options", &options_of);
  module.def("ask", &ask);
  module.def("advise", &ask_advice);
}

}  // namespace grundy::python
