// Tabulates a range, fits laws to its near corner, and keeps those that hold over all of it.
#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "engines/tables/repeats.hpp"
#include "lang/printer.hpp"
#include "laws/observations.hpp"
#include "model/traits.hpp"
#include "service/questions/period_law.hpp"
#include "service/questions/tabulate.hpp"
#include "solve/heap_values.hpp"

namespace grundy {
namespace {

using laws::Observations;
using rules::Expr;

// How far each number goes, by how many there are.
constexpr std::array<std::int64_t, 7> usual_extents{4096, 160, 32, 15, 9, 6, 4};
constexpr std::uint64_t work_for_a_table = 1'500'000'000;
constexpr std::uint64_t most_positions = 5'000'000;
// With fewer, any small expression might fit by chance.
constexpr std::uint64_t least_positions = 24;
// A longer period is for `period` to report.
constexpr std::int64_t longest_guessed_period = 1000;

// As large a table as a second or two allows.
Table sample_table(const GameChoice& game, const Range& range, bool bounded, Workspace& workspace) {
  TableOptions options = table_options(range, {});
  if (bounded) return tabulate(game, options, workspace);
  const std::vector<Integer>& from = range.from;
  const std::int64_t extent =
      from.size() <= usual_extents.size() ? usual_extents[from.size() - 1] : 2;
  std::optional<Table> largest;
  // The first table is made whatever it costs, and a board is soon out of reach.
  const bool board = game.game->key_shape() == KeyShape::board;
  const std::int64_t first_part = from.size() == 1 ? 64 : board ? 32 : 4;
  for (std::int64_t part = first_part; part > 0; part /= 2) {
    options.to = from;
    for (Integer& bound : options.to)
      bound = (bound <= 1 ? 0 : bound) + std::max<std::int64_t>(2, extent / part);
    const Allowance allowance(workspace.budget(), largest ? work_for_a_table : UINT64_MAX);
    Table table = tabulate(game, options, workspace);
    if (table.stop && largest && is_local(*table.stop)) break;
    if (largest = std::move(table); largest->stop) break;
  }
  return std::move(largest).value();
}

// Whether some positions of the box have no value here, so that no period can be read off it.
bool has_gaps(const Table& table) {
  return table.listed() || traits_of(*table.game.game).sudden_wins != nullptr;
}

Observations observe(const Table& table, LawKind kind, const std::vector<std::string>& names,
                     Budget& budget) {
  budget.expect_memory(table.size() * (64 + (8 * names.size())), translatable("the guess"));
  Observations data{.terms = {}, .is_test = kind == LawKind::losing, .all = {}, .fitted = 0};
  for (std::size_t i = 0; i < names.size(); ++i) data.terms.push_back(rules::variable(names[i], i));
  for (Integer cell = 0; cell < table.size(); ++cell) {
    budget.charge(100);
    if (!data.is_test && table.wins_at_once(cell)) continue;
    laws::Observation& at = data.all.emplace_back();
    for (const Integer& number : table.numbers(cell))
      at.numbers.push_back(number.to_int64().value());
    at.value = data.is_test ? std::int64_t{table.losing(cell)}
                            : table.nimber(cell).to_int64().value_or(INT64_MAX);
  }
  const auto near = [&](const laws::Observation& at) {
    for (std::size_t i = 0; i < names.size(); ++i) {
      if ((at.numbers[i] - table.from[i]) * (names.size() == 1 ? 4 : 2) >
          table.to[i] - table.from[i] + 1)
        return false;
    }
    return true;
  };
  // The fitted ones go first, in their own order.
  for (laws::Observation& at : data.all) {
    if (near(at)) std::swap(at, data.all[data.fitted++]);
  }
  // A filter may leave the near corner all but empty.
  if (has_gaps(table) && data.fitted < least_positions / 2) data.fitted = data.all.size() / 2;
  return data;
}

// A period seen in the fitted heaps. "Nothing is lost after heap 400" is one too, but is no law.
std::optional<Expr> observed_period(const Observations& data, Budget& budget) {
  constexpr std::int64_t longest_opening = 16;
  Reservation memory(budget, translatable("the guess"));
  Sequence values(/*outcomes=*/false, memory);
  for (const laws::Observation& at : data.fit()) values.append(at.value);
  const std::optional<Period> period = observe_period(values, values.stored(), /*outcomes=*/false);
  if (!period || period->start + period->period > longest_guessed_period ||
      (period->period == 1 && period->start > longest_opening))
    return std::nullopt;
  std::vector<std::int64_t> lap;
  while (lap.size() < period->start + period->period) lap.push_back(data.all[lap.size()].value);
  Expr law =
      laws::periodic_law(data.terms[0], *period, data.all[0].numbers[0], lap, data.is_test, budget);
  return data.satisfy(law, budget) ? std::optional(std::move(law)) : std::nullopt;
}

class Guesser {
 public:
  Guesser(GuessAnswer& answer, const Table& table, Workspace& workspace)
      : answer_(answer), table_(table), workspace_(workspace), budget_(workspace.budget()) {}

  void guess(LawKind kind) {
    const Observations data = observe(table_, kind, answer_.names, budget_);
    const bool heaps = answer_.names.size() == 1 &&
                       table_.game.game->key_shape() == KeyShape::heap && !has_gaps(table_);
    const PeriodAnswer known = heaps ? seek_period(kind) : PeriodAnswer{};
    std::optional<Expr> law = proved_law(known);
    const bool proved = law && data.satisfy(*law, budget_);
    if (!proved) law = data.all.size() >= least_positions ? fitted_law(data) : std::nullopt;
    if (law && !proved && fails_at_period(*law, known)) return;
    if (!law) return;
    const bool simpler = !answer_.guesses.empty() && law->size < first_size_;
    first_size_ = law->size;
    answer_.guesses.insert(simpler ? answer_.guesses.begin() : answer_.guesses.end(),
                           {.kind = kind,
                            .formula = rules::print(*law),
                            .proved = proved,
                            .checked = data.all.size()});
  }

 private:
  PeriodAnswer seek_period(LawKind kind) {
    PeriodAnswer found;
    found.game = table_.game;
    found.outcomes = kind == LawKind::losing;
    const Values values = values_for(table_.game.convention, found.outcomes);
    Solver& solver = workspace_.solver(*table_.game.game);
    const Allowance allowance(budget_, work_for_a_table / 8);
    if (plan_period(solver, values) != PeriodMethod::observation)
      find_period(solver, most_positions, values, found);
    return found;
  }

  std::optional<Expr> proved_law(const PeriodAnswer& known) {
    std::optional<Expr> law;
    if (known.status != PeriodStatus::proved || table_.from[0] > INT32_MAX) return law;
    const bool written = !attempt([&] { law = period_law(known, table_.from[0], workspace_); });
    return written && law->size <= longest_guessed_period ? law : std::nullopt;
  }

  // A period too long to write out still says where a law from a short table is likely to break.
  bool fails_at_period(const Expr& law, const PeriodAnswer& known) {
    constexpr int heaps_tried = 256;
    for (int i = 0; known.status == PeriodStatus::proved && i < heaps_tried; ++i) {
      const Integer heap = table_.from[0] + known.period->start + known.period->period + i;
      if (!heap.to_int64()) return false;
      const Integer value =
          PositionValues(table_.game, table_.outcomes, workspace_).at({&heap, 1}).value();
      const std::optional<std::int64_t> claim =
          laws::value_at(law, {.numbers = {*heap.to_int64()}});
      if (!claim || (known.outcomes ? (*claim != 0) != (value == 0) : *claim != value)) return true;
    }
    return false;
  }

  std::optional<Expr> fitted_law(const Observations& data) {
    constexpr std::uint32_t simple_enough = 5;
    std::optional<Expr> law =
        data.terms.size() == 1 && !has_gaps(table_) ? observed_period(data, budget_) : std::nullopt;
    if (law && law->size <= simple_enough) return law;
    if (std::optional<Expr> found = laws::search_expressions(data, budget_);
        found && (!law || found->size < law->size))
      law = std::move(found);
    return law ? law : laws::fit_beatty(data, budget_);
  }

  GuessAnswer& answer_;
  const Table& table_;
  Workspace& workspace_;
  Budget& budget_;
  std::uint32_t first_size_ = 0;
};

GuessAnswer no_law_of_lists(const GameChoice& game, const Range& range) {
  return {
      .game = game,
      .names = parameters_of(*game.game, range).names,
      .from = range.from,
      .to = range.to,
      .guesses = {},
      .stop = Stop{.limit = Limit::size,
                   .reason = tr("no law was found, as guess knows none for lists, bags or strings; "
                                "check can test one of your own")},
      .range = range};
}

}  // namespace

GuessAnswer guess(const GameChoice& game, const Range& range, Context& context) {
  Range bounds = range;
  if (game.game && game.game->key_shape() == KeyShape::fields) return no_law_of_lists(game, range);
  if (bounds.to.empty()) bounds.to = range.from.empty() ? std::vector<Integer>{0} : range.from;
  const Range box = settle_range(game, bounds);
  if (box.max_length) return no_law_of_lists(game, box);
  require_formula_range(*game.game, box);
  const Question question(context, /*bounded=*/!range.to.empty());
  GuessAnswer answer{.game = game,
                     .names = parameters_of(*game.game, box).names,
                     .from = box.from,
                     .to = box.to,
                     .guesses = {},
                     .stop = {},
                     .range = box};
  answer.stop = attempt([&] {
    if (box_volume(box.from, box.to) > most_positions)
      throw Error(
          tr("a guess looks at {} positions at most; give a smaller range, and check its formula "
             "on a larger one",
             most_positions));
    const Table table = sample_table(game, box, !range.to.empty(), question.workspace());
    answer.range.to = answer.to = table.to;
    if (table.stop) throw LimitReached(table.stop->limit, table.stop->reason);
    require_formula_range(*game.game, table.range);
    Guesser guesser(answer, table, question.workspace());
    if (!table.outcomes) guesser.guess(LawKind::nimber);
    guesser.guess(LawKind::losing);
  });
  return answer;
}

}  // namespace grundy
