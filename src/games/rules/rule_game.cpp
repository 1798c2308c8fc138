#include "games/rules/rule_game.hpp"

#include <algorithm>
#include <array>
#include <mutex>

#include "base/text.hpp"
#include "engines/dense/dense_table.hpp"
#include "engines/machine/machine.hpp"
#include "games/heaps/take_and_break.hpp"
#include "lang/evaluator.hpp"
#include "lang/recognise.hpp"
#include "lang/simplify.hpp"
#include "model/sudden_win.hpp"
#include "solve/explain.hpp"
#include "solve/search_solver.hpp"
#include "solve/sudden_win.hpp"

namespace grundy::rules {
namespace {

// A built-in game with the same moves as a rule.
struct Twin {
  std::shared_ptr<const Game> game;
  std::vector<MoveForm> forms;
};

// The take-and-break game whose amounts go beyond any code. Its name gives each range of amounts
// with its octal digit.
std::shared_ptr<const Game> game_of_forms(const std::vector<MoveForm>& forms) {
  constexpr std::uint64_t most_listed = 32;
  BreakRule rule;
  const std::array lists{&rule.clears, &rule.leaves, &rule.splits};
  for (const MoveForm& form : forms) {
    const std::uint64_t least = std::min(form.least.clamped(), endless_amount);
    const std::uint64_t most =
        std::min(form.most.value_or(endless_amount).clamped(), endless_amount);
    rule.largest_take = std::max(rule.largest_take, most);
    rule.identity += concat(rule.identity.empty() ? "take-and-break:" : ",", form.least.to_string(),
                            "..", form.most ? form.most->to_string() : "", '=', form.digit);
    for (std::size_t heaps = 0; heaps < lists.size(); ++heaps) {
      if ((form.digit >> heaps & 1) == 0) continue;
      if (most - least >= most_listed) {
        rule.ranges.push_back({.least = least, .most = most, .heaps = heaps});
      } else {
        for (std::uint64_t take = least; take <= most; ++take) lists[heaps]->push_back(take);
      }
    }
  }
  for (std::vector<std::uint64_t>* list : lists) {
    std::ranges::sort(*list);
    list->erase(std::unique(list->begin(), list->end()), list->end());
  }
  return make_break_game(rule.identity, rule);
}

// Games may move into each other, so they cannot own each other. They share this instead, and a
// game that nobody holds any more is made again when a move needs it.
class Family : public std::enable_shared_from_this<Family> {
 public:
  explicit Family(Program parsed)
      : program(std::move(parsed)), twins(program.games.size()), games_(program.games.size()) {}
  std::shared_ptr<const Game> game(std::size_t index);

  Program program;
  std::vector<Twin> twins;
  std::deque<OptionLister> listers;
  /// If some rule has `win`, the careful form of each game.
  std::vector<std::shared_ptr<const Game>> careful;

 private:
  std::mutex mutex_;
  std::vector<std::weak_ptr<const Game>> games_;
};

// Turns the twin's options into the rule's own, which may write heaps of 0, or `end`.
class Respelling final : public OptionSink {
 public:
  Respelling(const Game& game, const Twin& twin, Key key, OptionSink& sink)
      : game_(game), twin_(twin), heap_(key[0]), sink_(sink) {}

  bool add(Option option) override {
    std::array<Integer, 2> heaps{option.size() == 2 ? option[0].key[0] : 0, option.back().key[0]};
    const Integer taken = heap_ - heaps[0] - heaps[1];
    const unsigned bit = 1U << (2 - std::ranges::count(heaps, 0));
    const std::array parts{Part{.game = &game_, .key = {heaps.data(), 1}},
                           Part{.game = &game_, .key = {&heaps[1], 1}}};
    std::array<bool, 3> written{};
    sink_.charge(2 * twin_.forms.size());
    for (const MoveForm& form : twin_.forms) {
      if ((form.digit & bit) == 0 || taken < form.least || taken > form.most.value_or(taken) ||
          std::exchange(written[form.parts], true))
        continue;
      if (!sink_.add(Option(parts).last(form.parts))) return false;
    }
    return true;
  }
  void charge(std::uint64_t work) override { sink_.charge(work); }
  void charge_memory(std::uint64_t bytes) override { sink_.charge_memory(bytes); }

 private:
  const Game& game_;
  const Twin& twin_;
  const Integer& heap_;
  OptionSink& sink_;
};

// The twin has the same keys, so all that it offers is passed on. Only its moves need respelling.
class TwinSolver final : public Solver, public MisereValues, public BoundedMoves {
 public:
  TwinSolver(const Game& game, Workspace& workspace, const Twin& twin)
      : Solver(game, workspace), twin_(twin), inner_(workspace.solver(*twin.game)) {
    offer(inner_.offers());
  }

  Message method(Key key) override {
    return tr("recognised as {}; {}", brief_name(), inner_.method(key));
  }
  void explain(Key key, Steps& steps) override {
    steps.push_back({tr("The rule of {} has just the moves of {}.", game().name(), brief_name())});
    inner_.explain(key, steps);
  }

  Integer nimber(Key key) override { return inner_.nimber(key); }
  std::optional<bool> wins(Key key) override { return inner_.wins(key); }
  bool has_nimber(Key key, const Integer& value) override { return inner_.has_nimber(key, value); }
  void moves_to(Key key, const Goal& goal, OptionSink& sink) override {
    Respelling respelling(game(), twin_, key, sink);
    inner_.moves_to(key, goal, respelling);
  }
  std::optional<Integer> count_moves_to(Key key, const Goal& goal) override {
    return counts_alike() ? inner_.count_moves_to(key, goal) : std::nullopt;
  }

  std::optional<bool> wins_misere(Key key) override {
    if (inner_.offers().tame == nullptr) return std::nullopt;
    return cell_value(inner_, key, Values::misere_outcomes) != 0;
  }

  [[nodiscard]] std::optional<Reach> reach() const override {
    return inner_.offers().bounded != nullptr ? inner_.offers().bounded->reach() : std::nullopt;
  }
  bool moves_by_period(Key key, const Period& period, const HeapTest& keep,
                       OptionSink& sink) override {
    Respelling respelling(game(), twin_, key, sink);
    return inner_.offers().bounded->moves_by_period(key, period, keep, respelling);
  }
  std::optional<Integer> count_by_period(Key key, const Period& period,
                                         const HeapTest& keep) override {
    return counts_alike() ? inner_.offers().bounded->count_by_period(key, period, keep)
                          : std::nullopt;
  }

 private:
  // A move that the rule writes in two ways counts twice, and only a move to one heap or none can
  // be.
  [[nodiscard]] bool counts_alike() const {
    std::optional<std::size_t> parts;
    return std::ranges::all_of(twin_.forms, [&](const MoveForm& form) {
      return form.digit == 4 || std::exchange(parts, form.parts).value_or(form.parts) == form.parts;
    });
  }

  [[nodiscard]] std::string brief_name() const {
    constexpr std::size_t longest = 60;
    const std::string& name = twin_.game->name();
    return name.size() <= longest ? name : name.substr(0, longest) + "...";
  }

  const Twin& twin_;
  Solver& inner_;
};

std::span<const std::string> numbers_of(const Definition& definition) {
  return definition.rules[0].parameters;
}

bool holds_lists(const Definition& definition) {
  return std::ranges::any_of(definition.rules[0].fields,
                             [](Field field) { return field != Field::number; });
}

bool in_numbers(const Definition& definition) {
  return std::ranges::all_of(definition.rules, &Rule::numbers_only);
}

KeyShape shape_of(const Definition& definition) {
  if (holds_lists(definition)) return KeyShape::fields;
  return numbers_of(definition).size() == 1 ? KeyShape::heap : KeyShape::tuple;
}

Arity arity_of(const Definition& definition) {
  if (holds_lists(definition)) return {.least = 0, .most = SIZE_MAX};
  return {.least = numbers_of(definition).size(), .most = numbers_of(definition).size()};
}

// Listing options changes nothing that threads share, but for the family's games, under its lock.
class RuleGame final : public SolvedGame, public SuddenWins {
 public:
  RuleGame(std::shared_ptr<Family> family, std::size_t index, const Definition& definition)
      : SolvedGame(definition.name, shape_of(definition), arity_of(definition)),
        family_(std::move(family)),
        index_(index),
        definition_(definition),
        twin_(family_->twins[index]) {}

  [[nodiscard]] bool has_win(Key key, OptionSink& sink) const override {
    require_narrow(key);
    const Fields fields = definition_.rules[0].fields;
    std::vector<Value> slots(fields.size());
    const Charge charge = [&sink](std::uint64_t work) { sink.charge(work); };
    Evaluator evaluator(slots, charge);
    load_key(fields, key, evaluator.arena(), slots);
    try {
      return evaluator.value(definition_.has_win.value()) != 0;
    } catch (const Fault& fault) {
      refuse(key, fault);
    }
  }
  [[nodiscard]] std::shared_ptr<const Game> careful() const override {
    return family_->careful[index_];
  }

  void options(Key key, OptionSink& sink) const override {
    if (twin_.game) {
      Respelling respelling(*this, twin_, key, sink);
      return twin_.game->options(key, respelling);
    }
    require_narrow(key);
    std::map<std::size_t, std::shared_ptr<const Game>> others;
    const auto game = [&](std::size_t index) -> const Game& {
      if (index == index_) return *this;
      std::shared_ptr<const Game>& other = others[index];
      return *(other ? other : other = family_->game(index));
    };
    try {
      family_->listers[index_].list(key, game, sink);
    } catch (const Fault& fault) {
      refuse(key, fault);
    }
  }

  // Plain numbers may have any size, as a law may cover them.
  void validate(Key key) const override {
    Game::validate(key);
    for (const Integer& number : key) {
      if (key_shape() == KeyShape::fields && !number.to_int64())
        throw Error(
            tr("the rule of {} computes in 64 bits, which {} does not fit", name(), number));
    }
  }

 private:
  void require_narrow(Key key) const {
    if (key_shape() == KeyShape::fields) return;
    for (const Integer& number : key) {
      if (number.clamped() > INT64_MAX) {
        throw LimitReached(Limit::size, tr("the rule of {} computes in 64 bits, which {} does not "
                                           "fit, and no proved law covers it",
                                           name(), number));
      }
    }
  }

  [[noreturn]] void refuse(Key key, const Fault& fault) const {
    family_->program.source.refuse(
        fault.place, tr("at {}: {}", describe({.game = this, .key = key}), fault.text()));
  }

  [[nodiscard]] GameTraits stated_traits() const override {
    return {.program = &family_->program,
            .number_names = numbers_of(definition_),
            .fields = holds_lists(definition_) ? Fields(definition_.rules[0].fields) : Fields(),
            .sudden_wins = definition_.has_win ? this : nullptr};
  }
  std::unique_ptr<Solver> solver(Workspace& workspace) const override {
    if (definition_.has_win) return make_sudden_win_solver(*this, workspace);
    if (twin_.game) return make_solver<TwinSolver>(*this, workspace, twin_);
    if (!in_numbers(definition_)) return make_search_solver(*this, workspace, nullptr);
    return make_search_solver(
        *this, workspace, std::make_unique<DenseTable>(definition_, index_, workspace.budget()));
  }

  std::shared_ptr<Family> family_;
  std::size_t index_;
  const Definition& definition_;
  const Twin& twin_;
};

std::shared_ptr<const Game> Family::game(std::size_t index) {
  if (program.games[index].built_in) return program.games[index].built_in;
  const std::scoped_lock lock(mutex_);
  std::shared_ptr<const Game> game = games_[index].lock();
  if (!game)
    games_[index] = game =
        std::make_shared<RuleGame>(shared_from_this(), index, program.games[index]);
  return game;
}

}  // namespace

std::vector<std::shared_ptr<const Game>> make_games(Program program, const ReadGame& read_game) {
  simplify(program);
  const auto family = std::make_shared<Family>(std::move(program));
  if (!family->program.careful.empty()) {
    Program careful = family->program;
    careful.games = std::exchange(careful.careful, {});
    family->careful = make_games(std::move(careful), read_game);
  }
  std::vector<std::shared_ptr<const Game>> games;
  for (std::size_t i = 0; i < family->twins.size() && !family->program.games[i].built_in; ++i) {
    const bool plain = in_numbers(family->program.games[i]) && !family->program.games[i].has_win;
    if (std::optional<Recognised> found = plain ? recognise(family->program, i) : std::nullopt) {
      family->twins[i] = {
          .game = found->game.empty() ? game_of_forms(found->forms) : read_game(found->game),
          .forms = std::move(found->forms)};
    }
    family->listers.emplace_back(family->program.games[i].rules);
    games.push_back(family->game(i));
  }
  return games;
}

Constants constants_of(const Game& game) {
  const Program* const program = traits_of(game).program;
  return program != nullptr ? program->constants : Constants{};
}

}  // namespace grundy::rules
