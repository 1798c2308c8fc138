// Fills a table. A box goes to the game's quickest method, and any other range is listed position
// by position.
#include "service/questions/tabulate.hpp"

#include <algorithm>
#include <list>

#include "base/text.hpp"
#include "engines/tables/sequence.hpp"
#include "service/questions/checkpointed.hpp"
#include "service/questions/endless_cells.hpp"
#include "service/questions/listed_keys.hpp"
#include "service/questions/misere_values.hpp"
#include "solve/heap_values.hpp"
#include "solve/law_planner.hpp"
#include "solve/quotient_planner.hpp"
#include "solve/token_game.hpp"

namespace grundy {
namespace {

// Even to pass over more positions than this would take hours.
constexpr std::uint64_t most_candidates = 100'000'000'000;

// Charges for finding the cells that have the move `win`. Once a limit has ended the table, it has
// an allowance of its own instead, so that the cells computed are not lost.
class MaskMeter final : public OptionSink {
 public:
  MaskMeter(Budget& budget, std::optional<Stop> stop) : budget_(budget), stop_(std::move(stop)) {}

  bool add(Option /*option*/) override { return true; }
  void charge(std::uint64_t work) override {
    if (!stop_) return budget_.charge(work);
    if ((spent_ += work) > quick_work) throw LimitReached(stop_->limit, stop_->reason);
  }
  void charge_memory(std::uint64_t /*bytes*/) override {}

 private:
  Budget& budget_;
  std::optional<Stop> stop_;
  std::uint64_t spent_ = 0;
};

}  // namespace

class Tabulator {
 public:
  Tabulator(const GameChoice& game, const TableOptions& options, Workspace& workspace)
      : options_(options),
        workspace_(workspace),
        budget_(workspace.budget()),
        values_(values_for(game.convention, options.outcomes)) {
    table_.game = game;
    table_.outcomes = values_ != Values::nimbers;
    table_.range = settle_range(game, {.from = options.from,
                                       .to = options.to,
                                       .length = options.length,
                                       .max_length = options.max_length,
                                       .alphabet = options.alphabet,
                                       .where = options.where,
                                       .keep = options.keep});
    table_.has_genera = options.genus;
    table_.from = table_.range.from;
    table_.to = table_.range.to;
  }

  Table make() && {
    const Game& game = *table_.game.game;
    const SuddenWins* const wins = traits_of(game).sudden_wins;
    const bool heaps = game.key_shape() == KeyShape::heap && table_.to.size() == 1;
    if (options_.fold && (!heaps || table_.from[0] < 0))
      throw Error(tr("only a table of single heaps can be folded by its period"));
    if (options_.fold && (table_.listed() || wins != nullptr))
      throw Error(tr("a table with gaps cannot be folded by its period"));
    if (options_.checkpoint && table_.listed())
      throw Error(tr("a checkpoint is for a table of every heap in a range"));
    if (options_.genus) require_misere_play(game);
    if (table_.listed()) {
      fill_list();
    } else if (options_.checkpoint && workspace_.solver(game).offers().prunes) {
      table_.resumed_from = journalled(*options_.checkpoint, game, budget_, table_.stop, [&] {
        fill_sequence([&](Sequence& sequence) {
          fill_cells(table_.range, TableMethod::cell_by_cell, sequence);
        });
      });
    } else {
      wins != nullptr ? mask_careful_box(*wins) : fill_box();
    }
    if (options_.genus) add_genera();
    if (options_.fold && !table_.stop) find_fold();
    if (table_.size() > 0 && table_.to.size() == game.arity().most) {
      Solver& solver = source_of_values(workspace_.solver(game));
      attempt([&] {
        if (const ProvedLaw* const law =
                known_law(solver, table_.numbers(table_.size() - 1), values_))
          table_.method = law->method();
      });
    }
    return std::move(table_);
  }

 private:
  // A sequence sets the whole size of its reservation, so none may share one.
  Reservation& new_memory() { return memory_.emplace_back(budget_, table_task); }

  [[nodiscard]] std::shared_ptr<Sequence> new_sequence(bool outcomes) {
    return std::make_shared<Sequence>(outcomes, new_memory());
  }

  void make_room(Sequence& sequence, const Integer& cells) {
    budget_.expect_memory(sequence.bytes_for(cells), table_task);
    sequence.reserve(cells.clamped());
  }

  // Appends the value of each position, and to `keys`, if there are any, the position.
  void fill_one_by_one(PositionsInRange& positions, Sequence& sequence, ListedKeys* keys) {
    const Game& game = *table_.game.game;
    const PositionValues values(table_.game, table_.outcomes, workspace_);
    const auto endless = is_cyclic(game) ? std::make_shared<EndlessCells>() : nullptr;
    const auto sudden = traits_of(game).sudden_wins != nullptr ? new_sequence(true) : nullptr;
    Reservation& endless_memory = new_memory();
    table_.endless_ = endless;
    table_.sudden_ = sudden;
    while (positions.next()) {
      const std::vector<Integer>& key = positions.key();
      const std::optional<Integer> value =
          endless ? endless->value(table_, key, sequence.stored(), workspace_, endless_memory)
                  : values.at(key);
      if (keys != nullptr) keys->append(key);
      if (sudden) sudden->append(value ? 0 : 1);
      // Last, since the values say how many cells are whole.
      sequence.append(value.value_or(1));
    }
  }

  template <class Fill>
  void fill_sequence(Fill fill) {
    const std::shared_ptr<Sequence> sequence = new_sequence(table_.outcomes);
    if (std::optional<Stop> stop = attempt([&] { fill(*sequence); })) table_.stop = std::move(stop);
    table_.values_ = sequence;
    table_.offset_ = 0;
    table_.size_ = sequence->stored();
  }

  void fill_list() {
    const Range& range = table_.range;
    const auto keys = std::make_shared<ListedKeys>(range, new_memory(), new_memory());
    table_.keys_ = keys;
    fill_sequence([&](Sequence& sequence) {
      PositionsInRange positions(table_.game, range, budget_);
      if (positions.candidates() > most_candidates) {
        throw LimitReached(Limit::size, tr("the range has over {} positions; give a smaller one",
                                           most_candidates));
      }
      // Each takes a few bytes to say where its key ends, and one or more for each number.
      if (range.where.empty() && !range.keep)
        budget_.expect_memory(Integer(positions.candidates()) * (4 + *range.length), table_task);
      fill_one_by_one(positions, sequence, keys.get());
    });
  }

  void fill_cells(const Range& box, TableMethod method, Sequence& sequence) {
    make_room(sequence, box_volume(box.from, box.to));
    const Capabilities& offers = workspace_.solver(*table_.game.game).offers();
    if (method == TableMethod::box && offers.box->fill(box.from, box.to, values_, sequence)) return;
    PositionsInRange positions(table_.game, box, budget_);
    fill_one_by_one(positions, sequence, nullptr);
  }

  std::optional<Period> period_to_repeat(Solver& solver, TableMethod method) {
    constexpr std::uint64_t few_heaps = 255;
    if (method == TableMethod::repeated_period)
      return solver.offers().period->period_by_theorem(values_);
    if (method != TableMethod::cell_by_cell || values_ != Values::misere_outcomes ||
        table_.to[0] <= few_heaps)
      return std::nullopt;
    PeriodAnswer found;
    table_.stop = attempt([&] {
      if (prove_misere_period(solver, table_.to[0], found)) table_.method = found.method;
    });
    return found.period;
  }

  // The table is cut to the cells whose genus is found.
  void add_genera() {
    MisereTheory theory(workspace_);
    Reservation& memory = new_memory();
    std::optional<Stop> stop = attempt([&] {
      for (Integer cell = 0; cell < table_.size(); ++cell) {
        const misere::Genus genus = theory.genus(Position(table_.game.game, table_.numbers(cell)));
        memory.push(table_.genera, genus.to_string());
        table_.tame.push_back(genus.tame);
      }
    });
    table_.size_ = table_.genera.size();
    if (stop) table_.stop = std::move(stop);
  }

  void fill_box() {
    Solver& solver = workspace_.solver(*table_.game.game);
    const TableMethod method = plan_table(solver, values_, table_.to);
    HeapTable* const engine =
        method == TableMethod::heap_table ? heap_table(solver, values_) : nullptr;
    table_.resumed_from = checkpointed(options_.checkpoint, table_.game, engine, table_.stop, [&] {
      if (engine != nullptr) table_.values_ = engine->sequence(table_.to[0], table_.stop);
    });
    if (const std::optional<Period> period = period_to_repeat(solver, method))
      table_.values_ = first_period(solver, values_, *period, table_.stop);
    if (table_.values_) {
      const Integer cells = box_volume(table_.from, table_.to);
      table_.offset_ = table_.from[0];
      table_.period = table_.values_->period();
      const Integer stored = table_.values_->stored();
      table_.size_ = table_.period ? cells : std::clamp(stored - table_.offset_, Integer(0), cells);
    } else if (!table_.stop) {
      fill_sequence([&](Sequence& sequence) { fill_cells(table_.range, method, sequence); });
    }
  }

  // The careful game is an ordinary one, so it has the quick methods for a box.
  void mask_careful_box(const SuddenWins& wins) {
    Tabulator inner({.game = wins.careful()}, options_, workspace_);
    inner.fill_box();
    const Table& careful = inner.table_;
    const std::shared_ptr<Sequence> sudden = new_sequence(/*outcomes=*/true);
    table_.sudden_ = sudden;
    table_.stop = careful.stop;
    table_.resumed_from = careful.resumed_from;
    fill_sequence([&](Sequence& sequence) {
      constexpr std::uint64_t work_per_cell = 20;
      MaskMeter meter(budget_, careful.stop);
      make_room(sequence, careful.size());
      std::vector<Integer> key = table_.from;
      for (std::uint64_t cell = 0; cell < careful.size(); ++cell) {
        meter.charge(work_per_cell);
        const bool won = has_sudden_win(*table_.game.game, wins, key, meter);
        sudden->append(won ? 1 : 0);
        if (table_.outcomes) {
          sequence.append(won || !careful.losing(cell) ? 1 : 0);
        } else {
          sequence.append(won ? 1 : careful.nimber(cell));
        }
        next_in_box(key, table_.from, table_.to);
      }
    });
  }

  // Keeps the values from heap 0 to the end of the first period, if there is one.
  void find_fold() {
    // A proof takes about twice the heaps that show the period. A search is too slow to go further.
    constexpr std::uint64_t least_heaps = 1000;
    Solver& solver = workspace_.solver(*table_.game.game);
    const bool engine = plan_period(solver, values_) == PeriodMethod::heap_table;
    PeriodAnswer& fold = table_.fold.emplace();
    fold.game = table_.game;
    fold.outcomes = table_.outcomes;
    find_period(solver, engine ? (3 * table_.to[0]) + least_heaps : table_.to[0], values_, fold);
    if (!fold.period) return;

    const Range lap{
        .from = {0},
        .to = {fold.period->start == 0 ? 0 : fold.period->start + fold.period->period - 1}};
    const std::shared_ptr<Sequence> sequence = new_sequence(table_.outcomes);
    const TableMethod method = plan_table(solver, values_, lap.to);
    if (auto stop = attempt([&] { fill_cells(lap, method, *sequence); })) {
      fold.status = PeriodStatus::unknown;
      fold.period.reset();
      fold.stop = std::move(stop);
    }
    table_.fold_values_ = sequence;
  }

  const TableOptions& options_;
  Workspace& workspace_;
  Budget& budget_;
  Values values_;
  std::list<Reservation> memory_;
  Table table_;
};

TableOptions table_options(const Range& range, TableOptions options) {
  options.from = range.from;
  options.to = range.to;
  options.length = range.length;
  options.max_length = range.max_length;
  options.alphabet = range.alphabet;
  options.where = range.where;
  options.keep = range.keep;
  return options;
}

Table tabulate(const GameChoice& game, const TableOptions& options, Workspace& workspace) {
  return Tabulator(game, options, workspace).make();
}

}  // namespace grundy
