// The lists of games and judges, the judges themselves, and nimber arithmetic.
#include "session.hpp"

namespace grundy::python {
namespace {

nb::tuple game_fields(const GameInfo& game) {
  return nb::make_tuple(game.name, game.aliases, game.usage, game.rules, game.theorem, game.limits,
                        game.example);
}

}  // namespace

void bind_catalog(nb::module_& module) {
  module.def("games", [] {
    nb::list all;
    for (const GameInfo& game : games()) all.append(game_fields(game));
    return all;
  });
  module.def("game_info", [](std::string_view name) { return game_fields(game_info(name)); });
  module.def("judges", [] {
    nb::list all;
    for (const JudgeInfo& each : judges())
      all.append(nb::make_tuple(each.id, each.alias, each.problem));
    return all;
  });
  module.def("judge", [](Session& session, std::string_view id, const nb::bytes& input) {
    const Input cases = text_input(std::string(input.c_str(), input.size()));
    return to_text(session.ask([&](Context& context) {
      std::string output;
      judge(id, cases, [&output](std::string_view piece) { output += piece; }, context);
      return output;
    }));
  });
  module.def("nim_calculate",
             [](Session& session, std::string_view operation, const std::vector<Integer>& numbers) {
               const NimberAnswer answer = session.ask([&](Context& context) {
                 return nim_calculate(parse_nimber_operation(operation), numbers, context);
               });
               if (!answer.nimber) throw LimitReached(answer.stop->limit, answer.stop->reason);
               return *answer.nimber;
             });
}

}  // namespace grundy::python
