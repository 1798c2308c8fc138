// The solver of a game that has only its rules, whether in the rule language, C++ or Python. For
// each part it asks the planner, and then reads a dense box, runs one of the two searches or
// applies a proved law.
#include "solve/search_solver.hpp"

#include <algorithm>

#include "base/box.hpp"
#include "engines/dense/dense_table.hpp"
#include "engines/tables/sequence.hpp"
#include "solve/explain.hpp"
#include "solve/law_planner.hpp"
#include "solve/nimber_search.hpp"
#include "solve/option_rules.hpp"
#include "solve/pruned_solver.hpp"

namespace grundy {
namespace {

class SearchSolver final : public PrunedSolver {
 public:
  SearchSolver(const Game& game, Workspace& workspace, std::unique_ptr<rules::DenseTable> box)
      : PrunedSolver(game, workspace), box_(std::move(box)) {
    if (box_) {
      trials_.box(Values::nimbers).table = box_.get();
      trials_.box(Values::outcomes).table = &outcomes_.emplace(*box_, Values::outcomes);
      trials_.box(Values::misere_outcomes).table =
          &misere_outcomes_.emplace(*box_, Values::misere_outcomes);
    }
    offer({.box = box_ ? &filler_ : nullptr, .trials = &trials_});
  }

  Message method(Key key) override {
    if (const ProvedLaw* const law = known_law(*this, key, Values::outcomes)) return law->method();
    return prunes() ? PrunedSolver::method(key) : tr("exhaustive search");
  }
  void explain(Key key, Steps& steps) override {
    if (ProvedLaw* const law = known_law(*this, key, Values::outcomes))
      return law->explain({.game = &game(), .key = key}, steps);
    // NOLINTNEXTLINE(bugprone-parent-virtual-call): a plain search has the plain explanation.
    prunes() ? PrunedSolver::explain(key, steps) : Solver::explain(key, steps);
  }

  std::optional<bool> wins(Key key) override {
    ProvedLaw* const law = plan_law(*this, key, Values::outcomes);
    return law != nullptr ? std::optional(law->value(key) != 0) : std::nullopt;
  }
  Integer nimber(Key key) override {
    if (box_ && box_->covers(key)) return box_->at(key);
    if (ProvedLaw* const law = known_law(*this, key, Values::outcomes);
        law != nullptr && law->value(key) == 0)
      return 0;
    if (ProvedLaw* const law = law_of_nimbers(key)) return law->value(key);
    const std::optional<std::uint32_t> value = unpruned(key);
    return value ? Integer(*value) : PrunedSolver::nimber(key);
  }
  bool has_nimber(Key key, const Integer& value) override {
    if (const std::optional<bool> wins =
            value == 0 ? wins_without_nimber(*this, key) : std::nullopt)
      return !*wins;
    if (known_law(*this, key, Values::outcomes) != nullptr || law_of_nimbers(key) != nullptr)
      return nimber(key) == value;
    const std::optional<std::uint32_t> found = unpruned(key);
    return found ? *found == value : PrunedSolver::has_nimber(key, value);
  }

  void moves_to(Key key, const Goal& goal, OptionSink& sink) override {
    ProvedLaw* const law = law_of_moves(key, goal);
    if (law == nullptr) return PrunedSolver::moves_to(key, goal, sink);
    law->list_moves({.game = &game(), .key = key}, {.value = goal.nimber}, sink);
  }
  std::optional<Integer> count_moves_to(Key key, const Goal& goal) override {
    ProvedLaw* const law = law_of_moves(key, goal);
    return law != nullptr ? law->count_moves_to(key, goal.nimber)
                          : PrunedSolver::count_moves_to(key, goal);
  }

 private:
  class Filler final : public BoxValues {
   public:
    explicit Filler(SearchSolver& solver) : solver_(solver) {}

    bool fill(Key from, Key to, Values values, Sequence& table) override {
      // Nimbers give the outcomes too, where they are known or the rules need them.
      const bool by_nimbers = values == Values::outcomes &&
                              (solver_.box_->covers(to) || !solver_.outcomes_->could_cover(to));
      rules::DenseTable& box = *solver_.trials_.box(by_nimbers ? Values::nimbers : values).table;
      // A table that starts far out should not pay for all that lies before it.
      const bool near = std::ranges::equal(from, to, [](const Integer& first, const Integer& last) {
        return 2 * first <= last + 2;
      });
      bool known = box.covers(to);
      // A law takes about this long for each cell, so it is no match for a box with few moves.
      constexpr std::uint64_t work_per_cell = 500;
      if (!known && (!near || work_up_to(solver_, to, values) > box_volume(to) * work_per_cell) &&
          plan_law(solver_, to, values) != nullptr)
        return false;
      const std::optional<Stop> stop = attempt([&] {
        known = known || (near && box.could_cover(to) && box.build(to, plan_box(box, to)));
      });
      if (known || stop) box.append(from, to, table);
      if (stop) throw LimitReached(stop->limit, stop->reason);
      return known;
    }

   private:
    SearchSolver& solver_;
  };

  [[nodiscard]] bool prunes() const { return trials_.search == PartMethod::pruned_search; }

  // Where it took a law to tell who wins a huge part, no search will find its nimber.
  ProvedLaw* law_of_nimbers(Key key) {
    constexpr std::uint64_t huge = std::uint64_t{1} << 32;
    ProvedLaw* const law = plan_law(*this, key, Values::nimbers);
    if (law == nullptr && known_law(*this, key, Values::outcomes) != nullptr &&
        std::ranges::max(key) > huge) {
      throw LimitReached(Limit::size,
                         tr("a law tells who wins {}, but none was found for its nimber",
                            describe({.game = &game(), .key = key})));
    }
    return law;
  }

  // Once a law has told who wins, the answer should not wait long for one that only adds moves.
  ProvedLaw* law_of_moves(Key key, const Goal& goal) {
    if (goal.nimber != 0 && known_law(*this, key, Values::outcomes) != nullptr) {
      const Allowance allowance(budget(), 3 * quick_work);
      ProvedLaw* const law = law_of_nimbers(key);
      return law != nullptr && law->knows_moves() ? law : nullptr;
    }
    ProvedLaw* const law =
        plan_law(*this, key, goal.nimber == 0 ? Values::outcomes : Values::nimbers);
    return law != nullptr && law->knows_moves() ? law : nullptr;
  }

  // The nimber, unless the part is one for the pruned search.
  std::optional<std::uint32_t> unpruned(Key key) {
    PartPlan chosen = plan_part(*this, key);
    if (chosen.method == PartMethod::dense_box) return box_->at(key);
    if (chosen.nimber || chosen.method == PartMethod::pruned_search) return chosen.nimber;
    const std::optional<Stop> stop = attempt(
        [&] { chosen.nimber = workspace().nimber_search().nimber({.game = &game(), .key = key}); });
    if (stop && !replan_part(*this, stop->limit)) throw LimitReached(stop->limit, stop->reason);
    return chosen.nimber;
  }

  Knowledge settle(Key key, std::uint32_t target) override {
    if (!pruned_) pruned_.emplace(OptionRules(workspace()), budget());
    return pruned_->settle(pruned_->rules().state_of({.game = &game(), .key = key}), target);
  }

  std::unique_ptr<rules::DenseTable> box_;
  std::optional<rules::DenseTable> outcomes_;
  std::optional<rules::DenseTable> misere_outcomes_;
  Filler filler_{*this};
  Trials trials_;
  std::optional<PrunedSearch<OptionRules>> pruned_;
};

}  // namespace

std::unique_ptr<Solver> make_search_solver(const Game& game, Workspace& workspace,
                                           std::unique_ptr<rules::DenseTable> box) {
  return make_solver<SearchSolver>(game, workspace, std::move(box));
}

Solver* Game::new_solver(Workspace& workspace) const {
  return make_search_solver(*this, workspace, nullptr).release();
}

}  // namespace grundy
