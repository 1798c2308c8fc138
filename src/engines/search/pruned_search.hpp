// Nimbers by pruned search, on as many threads as the settings allow. Every thread walks from the
// root, and they meet in one table. All that a thread records is true, so the answer is the same
// however they interleave.
//
// `Rules` is copied for each thread, and has:
//   State                      a piece in canonical form
//   expand(state, expansion)   lists its options
//   weight(state)              below 2^15; options with lighter pieces are tried first
//   hash, prefetch, find, add  its place in the table
//   crowded(), grow()          the table's growth
//   work_per_option            in rough nanoseconds
//   may_cycle                  if true, also refuse_cycle(path)
//   helper()                   the copy for another thread, or nothing
#pragma once

#include <memory>
#include <optional>

#include "base/budget.hpp"
#include "base/parallel.hpp"
#include "engines/search/journal.hpp"
#include "engines/search/knowledge_table.hpp"
#include "engines/search/pruned_walk.hpp"
#include "grundy/position.hpp"

namespace grundy {

/// A search that is shorter than this starts no thread. It is about a millisecond, a rough estimate
/// of where the gain outweighs the cost of starting them.
inline constexpr std::uint64_t work_before_threads = 1'000'000;

/// Thrown by a helper's rules at an option that only the asking thread may evaluate.
struct NeedsMainThread : std::exception {};

/// A piece of a board: its canonical form, and itself as it lies, where moves keep their numbers.
template <class Cells>
struct BoardPiece {
  Cells canonical;
  Cells cells;

  [[nodiscard]] auto key() const { return canonical.key(); }
  friend bool operator==(const BoardPiece& a, const BoardPiece& b) {
    return a.canonical == b.canonical;
  }
};

/// A game on a set of bits gets the table's part of `Rules` from this.
template <class Cells>
class TabledRules {
 public:
  using State = BoardPiece<Cells>;
  static constexpr bool may_cycle = false;

  /// `name` says exactly which game a key stands for. Not translated: checkpoints hold it.
  TabledRules(const std::string& name, Convention convention, Budget& budget)
      : table_(std::make_shared<KnowledgeTable>(Cells::word_count, budget,
                                                concat(to_string(convention), ' ', name))),
        misere_(convention == Convention::misere) {}

  [[nodiscard]] bool misere() const { return misere_; }

  [[nodiscard]] const std::shared_ptr<KnowledgeTable>& table() const { return table_; }

  static std::uint64_t hash(const State& state) { return hash_words(state.key()); }
  void prefetch(const State& state) const { table_->prefetch(state.key()); }
  [[nodiscard]] Knowledge find(const State& state) const { return table_->find(state.key()); }
  void add(const State& state, Knowledge known, std::uint64_t work) {
    table_->add(state.key(), known, work);
  }
  [[nodiscard]] bool crowded() const { return table_->crowded(); }
  void grow() { table_->grow(); }

 private:
  std::shared_ptr<KnowledgeTable> table_;
  bool misere_;
};

/// For a game in which any move takes the whole of a piece with one or two cells.
template <class Cells>
std::optional<std::uint32_t> heap_of_one(const Cells& piece) {
  return piece.more_than_two() ? std::nullopt : std::optional(1U);
}

/// Calls `play` with each cell, the likely ones first, until it returns false.
template <class Cells, class Play>
void for_each_cell(Cells untried, std::span<const MoveId> likely, Play play) {
  for (const MoveId cell : likely) {
    if (!untried.has(cell)) continue;
    untried -= Cells::only(cell);
    if (!play(cell)) return;
  }
  while (untried.any() && play(untried.pop_lowest())) {
  }
}

/// Lists the pieces that `take_piece` takes out of `rest`, and returns the xor of those that need
/// no search, because `rules.as_heap` knows them for Nim heaps.
///
/// In misere play the values are misere nimbers, where a position without moves counts as 1. Those
/// do not add, so the pieces stay together as one. Only a heap of 1 can be set apart, as it still
/// flips the last bit (Conway).
template <class Rules, class Cells, class TakePiece>
std::uint32_t add_pieces(const Rules& rules, Cells rest, Expansion<Rules>& out,
                         TakePiece take_piece) {
  std::uint32_t solved = 0;
  Cells together;
  while (rest.any()) {
    const Cells piece = take_piece(rest);
    if (const auto heap = rules.as_heap(piece); heap && (*heap <= 1 || !rules.misere())) {
      solved ^= *heap;
    } else if (rules.misere()) {
      together |= piece;
    } else if (const auto [state, known] = rules.orient(piece); !known.exact()) {
      out.piece(state, known);
    }
  }
  if (!rules.misere()) return solved;
  if (!together.any()) return solved ^ 1U;
  out.piece(rules.orient(together).first);
  return solved;
}

template <class Rules>
class PrunedSearch {
 public:
  using State = typename Rules::State;

  PrunedSearch(Rules rules, Budget& budget) : rules_(std::move(rules)), budget_(budget) {}

  Rules& rules() { return rules_; }
  /// How many positions have been expanded. With one thread it is the same on every run.
  [[nodiscard]] std::uint64_t positions() const { return positions_; }

  /// Learns enough to tell whether the nimber is `target`; for `any_nimber`, learns the nimber.
  Knowledge settle(const State& root, std::uint32_t target, Knowledge known = {}) {
    if constexpr (requires { rules_.table(); }) {
      if (budget_.journal != nullptr) budget_.journal->adopt(rules_.table());
    }
    known.merge(rules_.find(root));
    if (settles(known, target)) return known;
    Reservation memory(budget_, translatable("the search stack"));
    std::vector<std::unique_ptr<Walk>> walks;
    if (rules_.crowded()) rules_.grow();
    walks.push_back(std::make_unique<Walk>(rules_, root, known, target));
    std::unique_ptr<BusyMarks> marks;
    bool alone = true;
    for (const std::uint64_t start = budget_.spent();;) {
      if (rules_.crowded()) rules_.grow();
      if (walks.size() == 1) {
        lead(walks, memory);
      } else {
        run_together(walks, memory);
      }
      const auto done =
          std::ranges::find_if(walks, [](const auto& walk) { return walk && walk->done(); });
      if (done != walks.end()) return finish(walks, root, (*done)->result());
      // What is given only when quick must not hang on the luck of threads.
      if (alone && !budget_.rationed() && budget_.spent() - start > work_before_threads) {
        alone = false;
        marks = std::make_unique<BusyMarks>();
        walks.resize(walks[0]->rules().helper() ? budget_.threads() : 1);
        if (walks.size() > 1) walks[0]->share(*marks);
        recruit(walks, *marks, root, known, target);
      }
    }
  }

 private:
  using Walk = PrunedWalk<Rules>;
  using Walks = std::vector<std::unique_ptr<Walk>>;

  Knowledge finish(const Walks& walks, const State& root, Knowledge result) {
    for (const auto& walk : walks) positions_ += walk ? walk->positions() : 0;
    if (budget_.journal != nullptr) rules_.add(root, result, KnowledgeTable::costly_work);
    return result;
  }

  // A rough balance: turns are long enough to make the checks between them cheap, and short enough
  // that a thread soon sees what the others have settled.
  static constexpr std::uint64_t options_per_turn = 2000;

  void recruit(Walks& walks, BusyMarks& marks, const State& root, Knowledge known,
               std::uint32_t target) {
    try {
      for (std::size_t i = 1; i < walks.size(); ++i) {
        if (std::optional<Rules> rules = walks[0]->rules().helper())
          walks[i] = std::make_unique<Walk>(std::move(*rules), root, known, target);
        if (walks[i]) walks[i]->share(marks);
      }
    } catch (const NeedsMainThread&) {
      walks.resize(1);
    }
  }

  // One turn of the thread that answers for time and memory. The others are taken to be like it.
  void lead(Walks& walks, Reservation& memory) {
    Walk& walk = *walks[0];
    const std::uint64_t options = walk.advance(options_per_turn);
    budget_.report({.unit = translatable("positions"),
                    .done = positions_ + (walk.positions() * walks.size())});
    memory.resize(walk.stack_bytes() * walks.size());
    budget_.charge(options * Rules::work_per_option);
    if (budget_.journal != nullptr) budget_.journal->save_if_due();
  }

  // Until a thread is done, or the table must grow.
  void run_together(Walks& walks, Reservation& memory) {
    std::atomic<bool> over = false;
    run_workers(static_cast<unsigned>(walks.size()), over, [&](unsigned worker) {
      std::unique_ptr<Walk>& walk = walks[worker];
      try {
        while (walk && !over.load(std::memory_order_relaxed)) {
          walk->catch_up();
          worker == 0 ? lead(walks, memory) : static_cast<void>(walk->advance(options_per_turn));
          if (walk->done() || walk->rules().crowded()) over = true;
        }
      } catch (const NeedsMainThread&) {
        walk.reset();
      }
    });
  }

  Rules rules_;
  Budget& budget_;
  std::uint64_t positions_ = 0;
};

}  // namespace grundy
