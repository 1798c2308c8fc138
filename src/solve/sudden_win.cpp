#include "solve/sudden_win.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "model/sudden_win.hpp"
#include "solve/explain.hpp"
#include "solve/law_planner.hpp"
#include "solve/normal_sum.hpp"
#include "solve/sinks.hpp"
#include "solve/token_game.hpp"

namespace grundy {
namespace {

[[noreturn]] void refuse_misere_win(const Game& game) {
  throw Error(tr("{} has the move win, which has no meaning in misere play", game.name()));
}

// The law of the careful game that lists the moves to this nimber, if the part is one for a law.
ProvedLaw* careful_law(Solver& solver, Key key, const Integer& nimber) {
  ProvedLaw* const law =
      plan_law(source_of_values(solver), key, nimber == 0 ? Values::outcomes : Values::nimbers);
  return law != nullptr && law->knows_moves() ? law : nullptr;
}

class SuddenWinSolver final : public Solver, public MisereValues {
 public:
  SuddenWinSolver(const Game& game, Workspace& workspace)
      : Solver(game, workspace),
        careful_(workspace.solver(*traits_of(game).sudden_wins->careful())) {
    offer({.careful = &careful_});
  }

  Message method(Key key) override {
    return tr("{}, over the moves that allow no win at once", careful_.method(key));
  }
  void explain(Key key, Steps& steps) override {
    steps.push_back(
        {tr("In {}, a move that allows the opponent the move win loses at once. Only "
            "the other moves count towards a nimber.",
            game().name())});
    careful_.explain(valued(key), steps);
  }

  Integer nimber(Key key) override { return careful_.nimber(valued(key)); }
  std::optional<bool> wins(Key key) override { return careful_.wins(valued(key)); }
  bool has_nimber(Key key, const Integer& value) override {
    return careful_.has_nimber(valued(key), value);
  }
  // The careful game's own options would be parts of that game, where `win` is gone.
  void moves_to(Key key, const Goal& goal, OptionSink& sink) override {
    if (ProvedLaw* const law = careful_law(*this, key, goal.nimber))
      return law->list_moves({.game = &game(), .key = key}, {.value = goal.nimber}, sink);
    filter_options({.game = &game(), .key = key}, workspace(), sink, [&](Option option) {
      return is_careful(option, workspace()) && sums_to(option, goal.nimber, workspace());
    });
  }

  std::optional<Integer> count_moves_to(Key key, const Goal& goal) override {
    ProvedLaw* const law = careful_law(*this, key, goal.nimber);
    return law != nullptr ? law->count_moves_to(key, goal.nimber) : std::nullopt;
  }

  std::optional<bool> wins_misere(Key /*key*/) override { refuse_misere_win(game()); }

 private:
  Key valued(Key key) {
    const Part part{.game = &game(), .key = key};
    if (has_win(part, workspace())) {
      throw LimitReached(
          Limit::size,
          tr("play may reach {}, which has the move win and so no nimber", describe(part)));
    }
    return key;
  }

  Solver& careful_;
};

class WonAtOnce final : public Analysis {
 public:
  WonAtOnce(const Position& position, Workspace& workspace)
      : position_(position), workspace_(workspace) {
    for_each_part(position, workspace, [&](std::size_t index, Part part, Solver& /*solver*/) {
      if (has_win(part, workspace)) first_two_.push_back(index);
      return first_two_.size() < 2;
    });
  }

  [[nodiscard]] bool wins() const override { return true; }
  Message method() override { return tr("a move that wins at once"); }

  // An ordinary move must take `win` from every part that has it, and it changes only one.
  void winning_moves(std::size_t index, Key key, Solver& solver, OptionSink& sink) override {
    const Part part{.game = &solver.game(), .key = key};
    if (!has_win(part, workspace_) || !sink.add_part(win_game(), {}) || first_two_.size() > 1)
      return;
    if (!has_cycles() && careful_law(solver, key, 0) != nullptr)
      return solver.moves_to(key, {.nimber = rest_without(index).value(/*insist=*/true).value()},
                             sink);
    filter_options(part, workspace_, sink, [&](Option option) {
      return is_careful(option, workspace_) && leaves_loss(index, option);
    });
  }

  void explain(Steps& steps) override {
    steps.push_back(
        {tr("{} has the move win, which ends the whole game at once. So this is {}. "
            "It has no nimber, as nothing that is added to it makes it a loss.",
            describe(position_.part(first_two_[0])), verdict_of(outcome()))});
    steps.push_back(
        {first_two_.size() > 1
             ? tr("Parts {} and {} both have that move, so any other move leaves it to the "
                  "opponent.",
                  first_two_[0], first_two_[1])
             : tr("Another move in that part wins too, if it leaves no part with the move win and "
                  "makes the xor of the nimbers 0.")});
  }

 private:
  [[nodiscard]] bool has_cycles() const {
    return std::ranges::any_of(position_.terms(), is_cyclic, &Term::game);
  }

  NormalSum& rest_without(std::size_t index) {
    if (rest_) return *rest_;
    others_ = Move(position_, index, {}).apply(position_);
    return rest_.emplace(others_, 0, workspace_);
  }

  bool leaves_loss(std::size_t index, Option option) {
    if (has_cycles()) {
      const Position after = Move(position_, index, option).apply(position_);
      return analyse(after, workspace_)->outcome() == Outcome::loss;
    }
    NormalSum& rest = rest_without(index);
    const std::optional<Integer> value = rest.value(/*insist=*/false);
    return value ? sums_to(option, *value, workspace_)
                 : rest.has_nimber(nim_sum(option, workspace_));
  }

  const Position& position_;
  Workspace& workspace_;
  std::vector<std::size_t> first_two_;  // Of the parts that have `win`.
  Position others_;
  std::optional<NormalSum> rest_;  // Of `others_`, made only if some ordinary move might win.
};

// What the move leaves. Whatever else is in the sum, the game is over.
class AlreadyWon final : public Analysis {
 public:
  [[nodiscard]] bool wins() const override { return false; }
  std::optional<Integer> nimber(bool /*insist*/) override { return Integer(0); }
  void winning_moves(std::size_t /*index*/, Key /*key*/, Solver& /*solver*/,
                     OptionSink& /*sink*/) override {}
  Message method() override { return tr("there is no move"); }
  void explain(Steps& steps) override {
    steps.push_back({tr("The move win has ended the game. So this is {}.", verdict_of(outcome()))});
  }
};

}  // namespace

std::unique_ptr<Solver> make_sudden_win_solver(const Game& game, Workspace& workspace) {
  return make_solver<SuddenWinSolver>(game, workspace);
}

bool has_win(Part part, Workspace& workspace) {
  const SuddenWins* const wins = traits_of(*part.game).sudden_wins;
  if (wins == nullptr) return false;
  if (is_past_its_rule(part) && workspace.law_source() != nullptr)
    return workspace.law_source()->has_win(part, workspace);
  Visitor meter(workspace, [](Option /*option*/) { return true; });
  return wins->has_win(part.key, meter);
}

bool is_careful(Option option, Workspace& workspace) {
  return !is_win(option) &&
         std::ranges::none_of(option, [&](const Part& part) { return has_win(part, workspace); });
}

bool may_end_suddenly(const Position& position) {
  return std::ranges::any_of(position.terms(), [&](const Term& term) {
    if (&term.game() != &win_game() && traits_of(term.game()).sudden_wins == nullptr) return false;
    if (position.convention() == Convention::misere) refuse_misere_win(term.game());
    return true;
  });
}

bool ends_suddenly(const Position& position, Workspace& workspace) {
  if (!may_end_suddenly(position)) return false;
  bool found = is_over(position);
  for_each_part(position, workspace, [&](std::size_t /*index*/, Part part, Solver& /*solver*/) {
    found = found || has_win(part, workspace);
    return !found;
  });
  return found;
}

std::unique_ptr<Analysis> analyse_sudden_win(const Position& position, Workspace& workspace) {
  if (is_over(position)) return std::make_unique<AlreadyWon>();
  return std::make_unique<WonAtOnce>(position, workspace);
}

}  // namespace grundy
