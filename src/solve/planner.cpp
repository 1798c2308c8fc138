// A theorem comes before a table, and a table before a search. Three methods serve a game that has
// only its rules:
//
// - A dense box is by far the quickest for each position, but it computes every position with
//   smaller numbers, and play may reach only a sliver of those.
// - The mex search visits just the positions that play can reach. It suits games like heaps, which
//   are deep or have large nimbers, and anything small.
// - The pruned search suits games like boards, which are shallow and have small nimbers, so that
//   most of their positions need never be seen.
//
// A short run of the mex search tells which kind a game is, and often gives the answer. Past the
// reach of all three, law_planner.cpp turns to a proved law.
#include "solve/planner.hpp"

#include <algorithm>

#include "base/box.hpp"
#include "engines/dense/dense_table.hpp"
#include "engines/search/knowledge.hpp"
#include "solve/law_planner.hpp"
#include "solve/misere_search.hpp"
#include "solve/nimber_search.hpp"
#include "solve/quotient_planner.hpp"
#include "solve/sinks.hpp"
#include "solve/sudden_win.hpp"
#include "solve/token_game.hpp"

namespace grundy {
namespace {

// These are rough estimates, and affect only the time taken.
// The trial by mex takes a twentieth of a second, which is lost if the pruned search takes over.
constexpr std::uint64_t trial_work = quick_work / 4;
// Lists pack so well that the mex search is the quicker one for longer, and for good unless their
// nimbers are tiny.
constexpr std::uint64_t trial_work_for_lists = 10 * quick_work;
constexpr std::uint32_t largest_pruned_in_lists = 10;
// No board that search can solve lasts this many moves, while a heap worth a trial lasts longer.
constexpr std::size_t deepest_board = 256;
// A rule's position is a few 64-bit numbers, which hold no board with more moves than this. So a
// wider rule is a game of heaps, however shallow it looks.
constexpr std::size_t widest_board_in_a_rule = 256;
// Search may always have a few milliseconds before a box is built.
constexpr std::uint64_t least_work_before_box = 3'000'000;
// A box of masks below this size is filled about as quickly as the trial would run.
constexpr std::uint64_t least_pruned_box = std::uint64_t{1} << 22;

std::uint64_t trial_work_for(const Game& game) {
  return game.key_shape() == KeyShape::fields ? trial_work_for_lists : trial_work;
}

bool is_shallow(Workspace& workspace) {
  return workspace.nimber_search().deepest() <= deepest_board;
}

// Whether the moves along one line of play only clear bits, as they do when a number is the set of
// a board's free squares. Taking stones from a heap soon sets a bit, as from 4 to 3.
bool moves_clear_bits(Part part, Workspace& workspace) {
  const auto is_subset = [](const Integer& some, const Integer& all) {
    return (some.clamped() & ~all.clamped()) == 0;
  };
  bool clears = true;
  std::vector<Integer> next(part.key.begin(), part.key.end());
  const bool ended = attempt_within(workspace.budget(), least_work_before_box, [&] {
    while (clears && !next.empty()) {
      const std::vector<Integer> key = std::exchange(next, {});
      for_each_option({.game = part.game, .key = key}, workspace, [&](Option option) {
        for (const Part& piece : option) {
          clears = clears && std::ranges::equal(piece.key, key, is_subset);
          if (next.empty()) next.assign(piece.key.begin(), piece.key.end());
        }
        return clears;
      });
    }
  });
  return ended && clears;
}

void choose_pruning(Trials& trials, Workspace& workspace) {
  trials.search = PartMethod::pruned_search;
  workspace.forget_nimber_search();
}

// Returns the nimber if it is quick. If it is not, the better search is known afterwards.
std::optional<std::uint32_t> try_by_mex(Trials& trials, Part part, Workspace& workspace) {
  std::uint32_t nimber = 0;
  const bool of_lists = part.game->key_shape() == KeyShape::fields;
  const Allowance allowance(workspace.budget(), trial_work_for(*part.game));
  const std::optional<Stop> stop =
      attempt([&] { nimber = workspace.nimber_search().nimber(part); });
  if (!stop) return nimber;
  if (!is_local(*stop)) throw LimitReached(stop->limit, stop->reason);
  // It may instead have met a part of another game that is out of reach.
  if (!allowance.used_up() && stop->limit != Limit::memory) return std::nullopt;
  trials.search = PartMethod::mex_search;
  const NimberSearch& search = workspace.nimber_search();
  const bool narrow =
      traits_of(*part.game).program == nullptr || search.widest() <= widest_board_in_a_rule;
  if (narrow && is_shallow(workspace) &&
      search.largest() < (of_lists ? largest_pruned_in_lists : Knowledge::small_values))
    choose_pruning(trials, workspace);
  return std::nullopt;
}

// Overshooting by half keeps a run of rising requests cheap.
Key grown_corner(BoxTrial& box, Key key) {
  std::vector<Integer> corner(key.begin(), key.end());
  for (std::size_t i = 0; i < box.last_corner.size(); ++i) {
    const Integer& last = box.last_corner[i];
    corner[i] = corner[i] > last ? std::max(corner[i], last * 3 / 2) : last;
  }
  if (!box.table->could_cover(corner)) corner.assign(key.begin(), key.end());
  return box.last_corner = std::move(corner);
}

// Search goes first, until all its tries have cost a fraction of what the box would. Returns
// whether the box was built instead.
template <class Search>
bool search_or_build(BoxTrial& box, Key key, Budget& budget, Search search) {
  const Integer cells = box_volume(key);
  const Integer allowed =
      (box.table->has_lines(key) ? cells / 8 : cells) + least_work_before_box - box.searched;
  const std::uint64_t before = budget.spent();
  const bool found = allowed > 0 && attempt_within(budget, allowed.clamped(), search);
  box.searched += budget.spent() - before;
  if (found) return false;
  const Key corner = grown_corner(box, key);
  return box.table->build(corner, plan_box(*box.table, corner));
}

// Nothing if the rules turn out to suit no box.
std::optional<PartPlan> try_box(BoxTrial& box, Part part, Workspace& workspace) {
  PartPlan found{.method = PartMethod::mex_search};
  if (search_or_build(box, part.key, workspace.budget(),
                      [&] { found.nimber = workspace.nimber_search().nimber(part); }))
    return PartPlan{.method = PartMethod::dense_box};
  return found.nimber ? std::optional(found) : std::nullopt;
}

bool plays_on_masks(Trials& trials, Part part, Workspace& workspace) {
  if (!trials.masks && !workspace.budget().rationed() && box_volume(part.key) >= least_pruned_box)
    trials.masks = moves_clear_bits(part, workspace);
  return trials.masks == true;
}

// Who wins a lone part, where a law or a box of outcomes is the way to know.
std::optional<bool> wins_by_law_or_box(Solver& solver, Key key, Values values) {
  Trials* const trials = solver.offers().trials;
  if (trials == nullptr) return std::nullopt;
  BoxTrial& box = trials->box(values);
  if (box.table != nullptr && box.table->covers(key)) return box.table->at(key) != 0;
  if (ProvedLaw* const law = plan_law(solver, key, values)) return law->value(key) != 0;
  if (box.table == nullptr) return std::nullopt;
  Workspace& workspace = solver.workspace();
  const Part part{.game = &solver.game(), .key = key};
  const bool misere = values == Values::misere_outcomes;
  if ((!misere && trials->box(Values::nimbers).table->covers(key)) ||
      !box.table->could_cover(key) || plays_on_masks(*trials, part, workspace))
    return std::nullopt;
  std::optional<bool> wins;
  const bool built = search_or_build(box, key, solver.budget(), [&] {
    wins =
        misere ? workspace.misere_search().wins({&part, 1}) : workspace.nimber_search().wins(part);
  });
  return built ? box.table->at(key) != 0 : wins;
}

// What is learnt within an allowance says more about the allowance than about the game, so neither
// this nor `plan_search` learns anything there.
PartPlan choose_search(Trials& trials, Part part, Workspace& workspace) {
  std::optional<std::uint32_t> nimber;
  if (!trials.search && !workspace.budget().rationed())
    nimber = try_by_mex(trials, part, workspace);
  return {.method = trials.search.value_or(PartMethod::mex_search), .nimber = nimber};
}

PartPlan plan_search(Trials& trials, Part part, Workspace& workspace) {
  BoxTrial& box = trials.box(Values::nimbers);
  if (box.table != nullptr && box.table->covers(part.key)) return {.method = PartMethod::dense_box};
  if (box.table == nullptr || !box.table->could_cover(part.key))
    return choose_search(trials, part, workspace);
  if (plays_on_masks(trials, part, workspace)) {
    const PartPlan search = choose_search(trials, part, workspace);
    if (search.nimber || search.method == PartMethod::pruned_search) return search;
  }
  const std::optional<PartPlan> boxed = try_box(box, part, workspace);
  return boxed ? *boxed : choose_search(trials, part, workspace);
}

std::optional<Period> stated_period(const Solver& solver, Values values) {
  const PeriodTheorem* const theorem = solver.offers().period;
  return theorem != nullptr ? theorem->period_by_theorem(values) : std::nullopt;
}

bool has_heap_table(const Solver& solver, Values values) {
  return solver.offers().tables != nullptr && solver.offers().tables->heap_table(values) != nullptr;
}

}  // namespace

SumMethod plan_sum(const Position& position, Workspace& workspace) {
  if (ends_suddenly(position, workspace)) return SumMethod::sudden_win;
  if (position.part_count() == 1 && as_token_game(*position.part(0).game) != nullptr)
    return SumMethod::lone_token;
  const bool cyclic = std::ranges::any_of(position.terms(), is_cyclic, &Term::game);
  if (position.convention() == Convention::normal)
    return cyclic ? SumMethod::generalised_values : SumMethod::nim_sum;
  if (cyclic) return SumMethod::whole_sum;
  const bool tame = std::ranges::all_of(position.terms(), [&](const Term& term) {
    return workspace.solver(term.game()).offers().tame != nullptr;
  });
  if (tame) return SumMethod::tame_rule;
  if (position.part_count() == 1) {
    const Part part = position.part(0);
    const ProvedLaw* const law =
        plan_law(workspace.solver(*part.game), part.key, Values::misere_outcomes);
    if (law != nullptr && law->knows_moves()) return SumMethod::lone_law;
  }
  return plan_quotient(parts_of(position, workspace), workspace) != nullptr
             ? SumMethod::quotient
             : SumMethod::misere_search;
}

// Nimbers fail where a user's game leads to an infinite value, but a small sum can still be listed.
std::optional<SumMethod> replan_sum(const Position& position, Limit limit, Workspace& workspace) {
  const auto may_enter = [&](const Term& term) { return may_enter_cycles(term.game(), workspace); };
  if (position.convention() == Convention::normal && limit == Limit::size &&
      std::ranges::any_of(position.terms(), may_enter))
    return SumMethod::whole_sum;
  return std::nullopt;
}

PartPlan plan_part(Solver& asked, Key key) {
  Solver& solver = source_of_values(asked);
  const Capabilities& offers = solver.offers();
  if (offers.trials != nullptr)
    return plan_search(*offers.trials, {.game = &solver.game(), .key = key}, solver.workspace());
  if (offers.prunes && !solver.wins(key)) return {.method = PartMethod::pruned_search};
  if (offers.graph != nullptr) return {.method = PartMethod::graph};
  return {.method = offers.tables != nullptr ? PartMethod::heap_table : PartMethod::theory};
}

// A table that forgets can go on where one that keeps everything is full.
bool replan_part(Solver& solver, Limit limit) {
  if (limit != Limit::memory || !is_shallow(solver.workspace())) return false;
  choose_pruning(*solver.offers().trials, solver.workspace());
  return true;
}

std::optional<bool> wins_without_nimber(Solver& solver, Key key) {
  Trials& trials = *solver.offers().trials;
  rules::DenseTable* const nimbers = trials.box(Values::nimbers).table;
  std::optional<bool> wins = wins_by_law_or_box(solver, key, Values::outcomes);
  if (wins || (nimbers != nullptr && nimbers->could_cover(key))) return wins;
  const auto search = [&] {
    wins = solver.workspace().nimber_search().wins({.game = &solver.game(), .key = key});
  };
  if (!trials.search && attempt_within(solver.budget(), trial_work_for(solver.game()), search))
    return wins;
  const PartPlan chosen = plan_part(solver, key);
  if (chosen.nimber || chosen.method != PartMethod::mex_search) return std::nullopt;
  const std::optional<Stop> stop = attempt(search);
  if (stop && !replan_part(solver, stop->limit)) throw LimitReached(stop->limit, stop->reason);
  return wins;
}

bool is_deferred(Solver& solver, Key key, NimberWanted wanted) {
  const Capabilities& offers = source_of_values(solver).offers();
  if (offers.trials == nullptr && !offers.prunes) return false;
  if (offers.trials != nullptr && wanted == NimberWanted::no) return true;
  // Lists have so many positions that the outcome is often in reach where the nimber is not.
  if (wanted == NimberWanted::if_possible && solver.game().key_shape() == KeyShape::fields)
    return !attempt_within(solver.budget(), trial_work, [&] { solver.nimber(key); });
  return plan_part(solver, key).method == PartMethod::pruned_search;
}

Key largest_part(const Term& term) {
  if (term.part_count() == 1) return term.numbers();
  return {&*std::ranges::max_element(term.numbers()), 1};
}

Plan plan(const Position& position, SumMethod sum, Workspace& workspace) {
  Plan whole{.sum = sum, .terms = {}};
  if (sum != SumMethod::nim_sum && sum != SumMethod::generalised_values &&
      sum != SumMethod::tame_rule)
    return whole;
  for (const Term& term : position.terms()) {
    Solver& solver = source_of_values(workspace.solver(term.game()));
    const Key key = largest_part(term);
    whole.terms.push_back(known_law(solver, key, Values::outcomes) != nullptr
                              ? PartMethod::proved_law
                              : plan_part(solver, key).method);
  }
  return whole;
}

TableMethod plan_table(Solver& solver, Values values, Key to) {
  // A longer period is cheaper to compute cell by cell than to hold in memory.
  constexpr std::uint64_t longest_stored_period = 100'000'000;
  if (is_cyclic(solver.game())) return TableMethod::with_cycles;
  if (solver.game().arity().is_one() && to.size() > 1) return TableMethod::sum_by_sum;
  if (has_heap_table(solver, values)) return TableMethod::heap_table;
  if (const std::optional<Period> period = stated_period(solver, values);
      period && period->start + period->period <= std::min(to[0], Integer(longest_stored_period)))
    return TableMethod::repeated_period;
  const bool boxed = solver.offers().box != nullptr &&
                     (values != Values::misere_outcomes || solver.offers().trials != nullptr);
  return boxed ? TableMethod::box : TableMethod::cell_by_cell;
}

rules::BoxMethod plan_box(rules::DenseTable& box, Key corner) {
  if (box.has_lines(corner)) return rules::BoxMethod::lines;
  return box.has_ranges(corner) ? rules::BoxMethod::ranges : rules::BoxMethod::options;
}

PeriodMethod plan_period(Solver& solver, Values values) {
  if (stated_period(solver, values)) return PeriodMethod::theorem;
  return has_heap_table(solver, values) ? PeriodMethod::heap_table : PeriodMethod::observation;
}

Integer cell_value(Solver& solver, Key key, Values values) {
  constexpr std::uint64_t work_per_cell = 20;
  solver.budget().charge(work_per_cell);
  if (values == Values::nimbers) return solver.nimber(key);
  const bool misere = values == Values::misere_outcomes;
  Tameness* const tame = solver.offers().tame;
  if (misere && tame == nullptr) {
    const Part part{.game = &solver.game(), .key = key};
    return wins_misere({&part, 1}, solver.workspace());
  }
  std::optional<bool> known = wins_by_law_or_box(solver, key, Values::outcomes);
  if (!known) known = solver.wins(key);
  const bool wins = known ? *known : !solver.has_nimber(key, 0);
  return wins != (misere && tame->fickle(key));
}

bool wins_misere(Option parts, Workspace& workspace) {
  const std::shared_ptr<JointQuotient> quotient = plan_quotient(parts, workspace);
  return quotient ? !quotient->monoid().is_lost(quotient->class_of(parts))
                  : search_misere(parts, workspace);
}

bool search_misere(Option parts, Workspace& workspace) {
  std::optional<bool> known;
  if (parts.size() == 1) {
    Solver& solver = workspace.solver(*parts[0].game);
    MisereValues* const own = solver.offers().misere;
    known = wins_by_law_or_box(solver, parts[0].key, Values::misere_outcomes);
    if (!known && own != nullptr) known = own->wins_misere(parts[0].key);
  }
  return known ? *known : workspace.misere_search().wins(parts);
}

}  // namespace grundy
