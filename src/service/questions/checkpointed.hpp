#pragma once

#include <optional>

#include "base/text.hpp"
#include "engines/search/journal.hpp"
#include "engines/tables/heap_table.hpp"

namespace grundy {

[[noreturn]] inline void refuse_checkpoint(const GameChoice& game) {
  throw Error(
      tr("a checkpoint is for a table of heaps that an engine computes, or a search of a built-in "
         "board or graph; "
         "{} in {} is neither, so there is nothing to save",
         game.game->name(),
         game.convention == Convention::normal ? tr("normal play") : tr("misere play")));
}

/// Runs `work`, which meets its own limits, and keeps what its searches learn. Returns the results
/// read back. The file serves any board or graph of the same game, as each result says whose it is.
template <class Work>
std::optional<std::uint64_t> journalled(const CheckpointOptions& options, const Game& game,
                                        Budget& budget, std::optional<Stop>& stop, Work work) {
  std::optional<std::uint64_t> resumed;
  if (auto failure = attempt([&] {
        Journal journal(options, split(game.name(), ' ')[0], budget);
        resumed = journal.results_read();
        work();
        journal.save();
      }))
    stop = std::move(failure);
  return resumed;
}

/// Runs `work` on the table, under the checkpoint if there is one, and returns the heaps read back.
/// `table` is null where the game has none.
template <class Work>
std::optional<std::uint64_t> checkpointed(const std::optional<CheckpointOptions>& options,
                                          const GameChoice& game, HeapTable* table,
                                          std::optional<Stop>& stop, Work work) {
  if (!options) {
    work();
    return std::nullopt;
  }
  if (table == nullptr) refuse_checkpoint(game);
  std::optional<std::uint64_t> resumed;
  if (auto failure = attempt([&] { resumed = table->with_checkpoint(*options, stop, work); }))
    stop = std::move(failure);
  return resumed;
}

}  // namespace grundy
