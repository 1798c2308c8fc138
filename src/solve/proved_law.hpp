// Laws that the prover has shown to hold, as the planner sees them. The prover works from tables,
// so it stands above the solvers, and a context hands it down as a `LawSource`.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "solve/solver.hpp"

namespace grundy {

/// The values of one game throughout a domain that no move leaves. Keys may have any size.
class ProvedLaw : public Capability {
 public:
  /// Which options to list. With neither member, it is all of them.
  struct Sought {
    /// Those of this nimber. A law of who wins knows only 0, for the options that are lost.
    std::optional<Integer> value = {};
    /// Those that are these pieces, in any order, but for heaps of 0.
    std::optional<Option> pieces = {};
  };

  [[nodiscard]] virtual bool of_nimbers() const = 0;
  virtual bool covers(Key key) = 0;
  /// The nimber, or else 0 for a loss and 1 for a win.
  virtual Integer value(Key key) = 0;

  /// The rest solve for the moves, so their time does not depend on how many there are. They
  /// require `knows_moves`. The pieces are parts of the same game as `from`.
  [[nodiscard]] virtual bool knows_moves() const = 0;
  virtual void list_moves(Part from, const Sought& sought, OptionSink& sink) = 0;
  virtual std::optional<Integer> count_moves_to(Key key, const Integer& value) = 0;

  /// It quotes the law.
  [[nodiscard]] virtual Message method() const = 0;
  virtual void explain(Part part, Steps& steps) = 0;
};

class LawSource : public Capability {
 public:
  /// A number up to this may be what lets a law be found, as one row of a game may have one.
  static constexpr int largest_row = 255;

  /// A law that covers the positions between two corners, or null if none is found. Where outcomes
  /// are asked for, it may be a law of nimbers.
  virtual std::unique_ptr<ProvedLaw> find_law(const Game& game, Values values, Key from, Key to,
                                              Workspace& workspace) const = 0;
  /// Whether a part has the move `win`, where its numbers are too large for its rule to compute.
  virtual bool has_win(Part part, Workspace& workspace) const = 0;
};

/// The laws that have been proved of one game, and the tries that failed.
struct LawTrials {
  struct Known {
    bool misere;
    std::unique_ptr<ProvedLaw> law;
  };
  struct Failure {
    Values values;
    std::vector<Integer> key;
    /// How much work it had. Only a position that earns far more gets another try.
    std::uint64_t work;
    bool rationed;
  };

  std::vector<Known> known = {};
  std::vector<Failure> failures = {};
  /// In a box with fewer cells than this, a table or a search is expected to do.
  Integer easy_below = 0;
  /// The work that has gone into finding out whether search would be quick.
  std::uint64_t probed = 0;
  /// Whether play looks like that on a board, once such a search has not been quick.
  std::optional<bool> like_a_board = {};
  /// The prover asks for tables of the same game, which must not send for it again.
  bool proving = false;
};

}  // namespace grundy
