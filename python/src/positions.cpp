// Games, positions and moves, and reading them from text.
#include <array>

#include "model/traits.hpp"
#include "session.hpp"

namespace grundy::python {
namespace {

Convention convention_of(bool misere) { return misere ? Convention::misere : Convention::normal; }

std::vector<Part> parts_of(const Position& position) {
  std::vector<Part> parts;
  for (std::size_t i = 0; i < position.part_count(); ++i) parts.push_back(position.part(i));
  return parts;
}

void bind_game(nb::module_& module) {
  nb::class_<GameHandle>(module, "Game")
      .def("name", [](const GameHandle& self) { return to_text(self.game->name()); })
      .def("address",
           [](const GameHandle& self) { return reinterpret_cast<std::uintptr_t>(self.game.get()); })
      .def("owner", [](const GameHandle& self) { return python_owner(*self.game); })
      .def("shape",
           [](const GameHandle& self) {
             constexpr std::array shapes{"heap", "vertex", "tuple", "list", "board", "fields"};
             return shapes.at(static_cast<std::size_t>(self.game->key_shape()));
           })
      .def("label",
           [](const GameHandle& self, std::size_t number) {
             if (number >= self.game->label_count()) throw nb::index_error();
             return to_text(self.game->label(number));
           })
      .def("fields",
           [](const GameHandle& self) {
             constexpr std::array kinds{"number", "list", "bag", "string"};
             const GameTraits traits = traits_of(*self.game);
             std::vector<std::pair<std::string, std::string>> fields;
             for (std::size_t i = 0; i < traits.fields.size(); ++i)
               fields.emplace_back(traits.number_names[i],
                                   kinds.at(static_cast<std::size_t>(traits.fields[i])));
             return fields;
           })
      .def("split",
           [](const GameHandle& self, const std::vector<Integer>& key) {
             std::vector<std::vector<Integer>> items;
             for (const Key field : split_fields(traits_of(*self.game).fields, key))
               items.emplace_back(field.begin(), field.end());
             return items;
           })
      .def("join",
           [](const GameHandle& self, const std::vector<std::vector<Integer>>& items) {
             const Fields fields = traits_of(*self.game).fields;
             if (items.size() != fields.size()) throw nb::index_error();
             return join_fields(fields, items);
           })
      .def("position", [](const GameHandle& self, std::vector<Integer> numbers) {
        return Position(self.game, std::move(numbers));
      });
}

void bind_position(nb::module_& module) {
  nb::class_<Position>(module, "Position")
      .def("text",
           [](const Position& self) {
             return to_text([&] {
               const WithoutGil released;
               return self.to_string();
             }());
           })
      .def("misere", [](const Position& self) { return self.convention() == Convention::misere; })
      .def("under",
           [](const Position& self, bool misere) { return self.under(convention_of(misere)); })
      .def("terms",
           [](const Position& self) {
             nb::list terms;
             for (const Term& term : self.terms()) {
               const Key numbers = term.numbers();
               terms.append(nb::make_tuple(GameHandle{term.game().shared_from_this()},
                                           std::vector(numbers.begin(), numbers.end()),
                                           Position(std::vector{term})));
             }
             return terms;
           })
      .def("printer", [](const Position& self) { return printer_of(self); });
  module.def("add", [](const std::vector<Position>& positions) {
    std::vector<Term> terms;
    for (const Position& position : positions) {
      if (position.convention() != positions[0].convention())
        throw Error(tr("a normal-play position and a misere one cannot be added"));
      terms.insert(terms.end(), position.terms().begin(), position.terms().end());
    }
    return Position(std::move(terms),
                    positions.empty() ? Convention::normal : positions[0].convention());
  });

  nb::class_<Move>(module, "Move")
      .def("__init__", [](Move* self, const Position& position, std::size_t part,
                          const Position& to) { new (self) Move(position, part, parts_of(to)); })
      .def("part", &Move::part)
      .def("before", &Move::from)
      .def("after", &Move::to)
      .def("apply", &Move::apply);
}

}  // namespace

void bind_positions(nb::module_& module) {
  bind_game(module);
  bind_position(module);
  module.def("parse_position",
             [](Session& session, const std::vector<std::string>& words, bool misere) {
               return session.ask([&](Context& context) {
                 return parse_position(words, context, convention_of(misere));
               });
             });
  module.def("parse_game", [](Session& session, std::string_view text) {
    const GameChoice choice =
        session.ask([&](Context& context) { return parse_game(text, context); });
    return std::pair(GameHandle{choice.game}, choice.convention == Convention::misere);
  });
  module.def("legal_moves", [](Session& session, const Position& position, std::size_t limit) {
    return session.ask([&](Context& context) { return legal_moves(position, limit, context); });
  });
  module.def("read_move", [](Session& session, const Position& position, std::string_view typed) {
    return session.ask([&](Context& context) { return read_move(position, typed, context); });
  });
  module.def("read_rules", [](const std::string& path, const std::string& encoding) {
    Input input = file_input(path);
    if (!input) throw Error(tr("there is no file {}", quote(path)));
    return to_text(read_rules(std::move(input), path, encoding));
  });
  module.def("add_rules", [](Session& session, std::string_view text, const std::string& source,
                             std::map<std::string, std::string> constants) {
    const RuleOptions options = rule_options(source, std::move(constants));
    std::vector<GameHandle> games;
    for (auto& game :
         session.ask([&](Context& context) { return add_rules(text, options, context); })) {
      games.push_back({std::move(game)});
    }
    return games;
  });
}

}  // namespace grundy::python
