// The solver of a game whose nimbers come from pruned search.
#pragma once

#include "base/text.hpp"
#include "engines/search/expansion.hpp"
#include "solve/solver.hpp"

namespace grundy {

class PrunedSolver : public Solver, public MisereValues {
 public:
  PrunedSolver(const Game& game, Workspace& workspace) : Solver(game, workspace) {
    offer({.prunes = true});
  }

  Message method(Key /*key*/) override { return tr("exhaustive search, pruned by nimbers"); }
  void explain(Key key, Steps& steps) override;

  Integer nimber(Key key) override { return learn(key, any_nimber).value(); }
  bool has_nimber(Key key, const Integer& value) override;
  std::optional<bool> wins_misere(Key key) override;
  std::optional<Integer> misere_nimber(Key key) override;
  std::optional<Integer> count_moves_to(Key key, const Goal& goal) override;

 protected:
  /// Enough to tell whether the nimber is `target`; for `any_nimber`, the nimber.
  virtual Knowledge settle(Key key, std::uint32_t target) = 0;
  /// The same for the misere nimber. Nothing leaves the part to the general search.
  virtual std::optional<Knowledge> settle_misere(Key /*key*/, std::uint32_t /*target*/) {
    return std::nullopt;
  }

 private:
  Knowledge learn(Key key, std::uint32_t target);
  std::optional<Knowledge> learn_misere(Key key, std::uint32_t target);
  void note_work_since(std::uint64_t before);
  void decline_if_rationed(Key key);

  // After a search long enough for threads, what the table holds differs from run to run. So from
  // then on, nothing is given for a large position merely because it turned out to be quick.
  bool searched_long_ = false;
};

}  // namespace grundy
