// A search that is hopeless and a proof that is not there both take seconds to give up. So a part
// goes to the prover only if the box below it would take long, and a few milliseconds of search do
// not finish it. The prover then gets a fraction of what the box would cost, which for a huge part
// is all that it can use.
#include "solve/law_planner.hpp"

#include <algorithm>

#include "base/box.hpp"
#include "engines/dense/dense_table.hpp"
#include "solve/explain.hpp"
#include "solve/nimber_search.hpp"
#include "solve/sinks.hpp"

namespace grundy {
namespace {

// These are rough estimates, and affect only the time taken.
constexpr std::uint64_t least_cells_for_a_law = 1 << 14;
constexpr std::uint64_t probe_work = quick_work / 20;
// Boards seldom have laws, and a pruned search often solves them however large their numbers are.
constexpr std::uint64_t law_work_for_a_board = quick_work / 5;
constexpr std::uint64_t most_law_work = 50 * quick_work;

// Every part that a table or a sum asks about comes through here, so this test is cheap.
bool is_large(Key key) {
  std::uint64_t cells = 1;
  return std::ranges::any_of(key, [&](const Integer& number) {
    cells *= 1 + std::min(number.clamped(), least_cells_for_a_law);
    return cells >= least_cells_for_a_law;
  });
}

bool is_rule_of_numbers(const Game& game) {
  return game.key_shape() != KeyShape::fields && traits_of(game).program != nullptr;
}

// Null unless the part is one that a law might serve.
LawTrials* law_trials(Solver& solver, Key key, Values values) {
  Trials* const trials = solver.offers().trials;
  if (trials == nullptr || !is_large(key)) return nullptr;
  for (const Values held : {values, values == Values::outcomes ? Values::nimbers : values}) {
    const rules::DenseTable* const table = trials->box(held).table;
    if (table != nullptr && table->covers(key)) return nullptr;
  }
  return &trials->laws;
}

// A law of nimbers says more, so it comes first.
ProvedLaw* covering(const LawTrials& laws, Key key, Values values) {
  ProvedLaw* found = nullptr;
  for (const auto& [misere, law] : laws.known) {
    const bool suits = misere == (values == Values::misere_outcomes) &&
                       (law->of_nimbers() || (values != Values::nimbers && found == nullptr));
    if (suits && law->covers(key)) found = law.get();
  }
  return found;
}

// What fails for the first few rows of a game will fail for more of them. And where no law tells
// who wins, none gives the nimbers.
bool has_failed(const LawTrials& laws, Key key, Values values, std::uint64_t work, bool rationed) {
  const auto no_easier = [](const Integer& now, const Integer& then) {
    return now >= then || now > LawSource::largest_row;
  };
  return std::ranges::any_of(laws.failures, [&](const LawTrials::Failure& failure) {
    const bool implied = failure.values == Values::outcomes && values == Values::nimbers;
    return (failure.values == values || implied) && work / 4 < failure.work &&
           (rationed || !failure.rationed) && std::ranges::equal(key, failure.key, no_easier);
  });
}

// Whether search finishes at once. All the probes of a game share one allowance.
bool is_easy_to_search(Part part, LawTrials& laws, Workspace& workspace) {
  constexpr std::size_t least_board = 4;
  constexpr std::size_t largest_board = 256;
  if (laws.like_a_board || is_past_its_rule(part)) return false;
  Budget& budget = workspace.budget();
  NimberSearch& search = workspace.nimber_search();
  const std::uint64_t before = budget.spent();
  try {
    if (attempt_within(budget, probe_work - std::min(laws.probed, probe_work),
                       [&] { search.nimber(part); })) {
      laws.probed += budget.spent() - before;
      return true;
    }
    laws.like_a_board = search.deepest() >= least_board &&
                        std::max(search.deepest(), search.widest()) <= largest_board;
  } catch (const Error&) {
    // A law does not overflow. If the fault is real, there is no law, and search meets it again.
    laws.like_a_board = false;
  }
  return false;
}

ProvedLaw* try_to_prove(Solver& solver, LawTrials& laws, Key key, Values values,
                        std::uint64_t work) {
  Workspace& workspace = solver.workspace();
  const bool rationed = workspace.budget().rationed();
  std::unique_ptr<ProvedLaw> law;
  const Allowance allowance(workspace.budget(), work);
  const auto end_proof = [](bool* proving) { *proving = false; };
  const std::unique_ptr<bool, decltype(end_proof)> proof(&(laws.proving = true));
  const std::optional<Stop> stop = attempt(
      [&] { law = workspace.law_source()->find_law(solver.game(), values, key, key, workspace); });
  if (stop && !is_local(*stop)) throw LimitReached(stop->limit, stop->reason);
  if (law)
    return laws.known
        .emplace_back(LawTrials::Known{values == Values::misere_outcomes, std::move(law)})
        .law.get();
  laws.failures.push_back(
      {.values = values, .key = {key.begin(), key.end()}, .work = work, .rationed = rationed});
  return nullptr;
}

class LoneLaw final : public Analysis {
 public:
  LoneLaw(Part part, ProvedLaw& law) : part_(part), law_(law), wins_(law.value(part.key) != 0) {}

  [[nodiscard]] bool wins() const override { return wins_; }
  void winning_moves(std::size_t /*index*/, Key /*key*/, Solver& /*solver*/,
                     OptionSink& sink) override {
    law_.list_moves(part_, {.value = 0}, sink);
  }
  std::optional<Integer> count_winning_moves(std::size_t /*index*/, Key key,
                                             Solver& /*solver*/) override {
    return law_.count_moves_to(key, 0);
  }
  Message method() override { return law_.method(); }
  void explain(Steps& steps) override {
    law_.explain(part_, steps);
    steps.push_back({tr("So this is {}.", verdict_of(outcome()))});
  }

 private:
  Part part_;
  ProvedLaw& law_;
  bool wins_;
};

}  // namespace

Integer work_up_to(Solver& solver, Key corner, Values values) {
  constexpr std::uint64_t most_listed = 1'000'000;
  constexpr std::uint64_t work_per_slide = 20;
  // A box reads an option so many times faster than the rule lists one.
  constexpr std::uint64_t speed_of_a_box = 32;
  const Part part{.game = &solver.game(), .key = corner};
  Integer cells = box_volume(corner);
  if (is_past_its_rule(part)) return cells;
  Trials* const trials = solver.offers().trials;
  rules::DenseTable* const box = trials != nullptr ? trials->box(values).table : nullptr;
  const bool boxed = box != nullptr && box->could_cover(corner);
  if (boxed && box->has_lines(corner)) return cells / 8;
  if (boxed && box->has_ranges(corner)) return cells * work_per_slide;
  const std::uint64_t before = solver.budget().spent();
  try {
    attempt_within(solver.budget(), most_listed, [&] {
      for_each_option(part, solver.workspace(), [](Option /*option*/) { return true; });
    });
  } catch (const Error&) {
    return cells;
  }
  return cells * (1 + ((solver.budget().spent() - before) / (boxed ? speed_of_a_box : 1)));
}

ProvedLaw* known_law(Solver& solver, Key key, Values values) {
  const LawTrials* const laws = law_trials(solver, key, values);
  return laws != nullptr ? covering(*laws, key, values) : nullptr;
}

ProvedLaw* plan_law(Solver& solver, Key key, Values values) {
  LawTrials* const laws = law_trials(solver, key, values);
  if (laws == nullptr) return nullptr;
  if (ProvedLaw* const law = covering(*laws, key, values)) return law;
  Workspace& workspace = solver.workspace();
  // An allowance is too short for a proof, but for the nimbers of a game that has shown its kind.
  const bool rationed = workspace.budget().rationed();
  if (laws->proving || (rationed && laws->known.empty()) || workspace.law_source() == nullptr ||
      !is_rule_of_numbers(solver.game()))
    return nullptr;
  const Part part{.game = &solver.game(), .key = key};
  const auto limit = [&] {
    return laws->like_a_board == true && !is_past_its_rule(part) ? law_work_for_a_board
                                                                 : most_law_work;
  };
  const Integer cells = box_volume(key);
  if (cells < laws->easy_below || has_failed(*laws, key, values, limit(), rationed)) return nullptr;
  const Integer saved = work_up_to(solver, key, values);
  if (saved < work_worth_a_law) {
    laws->easy_below = cells + (cells / 4);
    return nullptr;
  }
  if (is_easy_to_search(part, *laws, workspace)) return nullptr;
  const std::uint64_t work = std::min((saved / provers_share).clamped(), limit());
  if (!has_failed(*laws, key, values, work, rationed))
    return try_to_prove(solver, *laws, key, values, work);
  laws->easy_below = cells + (cells / 4);
  return nullptr;
}

bool is_past_its_rule(Part part) {
  return std::ranges::any_of(part.key,
                             [](const Integer& number) { return number.clamped() > INT64_MAX; }) &&
         is_rule_of_numbers(*part.game);
}

void list_options(Part part, Workspace& workspace, OptionSink& sink) {
  ProvedLaw* law = nullptr;
  if (is_past_its_rule(part)) {
    // A law of either convention has the same moves.
    Solver& solver = workspace.solver(*part.game);
    law = known_law(solver, part.key, Values::misere_outcomes);
    if (law == nullptr) law = plan_law(solver, part.key, Values::outcomes);
  }
  law != nullptr && law->knows_moves() ? law->list_moves(part, {}, sink)
                                       : part.game->options(part.key, sink);
}

std::unique_ptr<Analysis> analyse_by_law(const Position& position, Workspace& workspace) {
  const Part part = position.part(0);
  return std::make_unique<LoneLaw>(
      part, *known_law(workspace.solver(*part.game), part.key, Values::misere_outcomes));
}

}  // namespace grundy
