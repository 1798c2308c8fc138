#include "games/position_family.hpp"

#include "base/vertex_names.hpp"
#include "solve/workspace.hpp"

namespace grundy {
namespace {

class FamilySolver final : public Solver, public MisereValues {
 public:
  FamilySolver(const Game& game, Workspace& workspace, const PositionFamily& family)
      : Solver(game, workspace), family_(family) {
    const Term first = family.member(std::vector(family.numbers, family.first));
    offer({.prunes = workspace.solver(first.game()).offers().prunes});
  }

  Message method(Key key) override { return ask(key, &Solver::method); }
  void explain(Key key, Steps& steps) override { ask(key, &Solver::explain, steps); }
  Integer nimber(Key key) override { return ask(key, &Solver::nimber); }
  std::optional<bool> wins(Key key) override { return ask(key, &Solver::wins); }
  bool has_nimber(Key key, const Integer& value) override {
    return ask(key, &Solver::has_nimber, value);
  }
  void moves_to(Key key, const Goal& goal, OptionSink& sink) override {
    ask(key, &Solver::moves_to, goal, sink);
  }
  std::optional<bool> wins_misere(Key key) override {
    return ask_misere(key, &MisereValues::wins_misere);
  }
  std::optional<Integer> misere_nimber(Key key) override {
    return ask_misere(key, &MisereValues::misere_nimber);
  }

 private:
  template <class Result, class... Parameters, class... Arguments>
  Result ask(Key key, Result (Solver::*question)(Key, Parameters...), Arguments&... arguments) {
    const Term member = family_.member(key);
    return (workspace().solver(member.game()).*question)(member.numbers(), arguments...);
  }

  template <class Result>
  Result ask_misere(Key key, Result (MisereValues::*question)(Key)) {
    const Term member = family_.member(key);
    MisereValues* const misere = workspace().solver(member.game()).offers().misere;
    return misere != nullptr ? (misere->*question)(member.numbers()) : std::nullopt;
  }

  const PositionFamily& family_;
};

class FamilyGame final : public SolvedGame {
 public:
  explicit FamilyGame(PositionFamily family)
      : SolvedGame(family.name, family.names != nullptr ? KeyShape::vertex : KeyShape::board,
                   {.least = family.numbers, .most = family.numbers}),
        family_(std::move(family)) {}

  void options(Key key, OptionSink& sink) const override {
    const Term member = family_.member(key);
    member.game().options(member.numbers(), sink);
  }
  void validate(Key key) const override {
    Game::validate(key);
    std::ignore = family_.member(key);
  }
  [[nodiscard]] bool thread_safe() const override { return false; }

  [[nodiscard]] std::size_t label_count() const override {
    return family_.names != nullptr ? family_.names->size() : 0;
  }
  [[nodiscard]] std::string_view label(std::size_t number) const override {
    return (*family_.names)[static_cast<Vertex>(number)];
  }
  [[nodiscard]] std::optional<std::size_t> find_label(std::string_view label) const override {
    return family_.names != nullptr ? family_.names->find(label) : std::nullopt;
  }

 private:
  [[nodiscard]] GameTraits stated_traits() const override { return {.members = &family_}; }
  std::unique_ptr<Solver> solver(Workspace& workspace) const override {
    return make_solver<FamilySolver>(*this, workspace, family_);
  }

  PositionFamily family_;
};

}  // namespace

std::shared_ptr<const Game> make_family_game(PositionFamily family) {
  return std::make_shared<FamilyGame>(std::move(family));
}

}  // namespace grundy
