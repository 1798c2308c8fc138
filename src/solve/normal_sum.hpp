// Sums in normal play, by the Sprague-Grundy theorem.
//
// A part whose nimber is out of reach stays "open". Two equal open parts cancel. With one left, the
// sum is lost only if that part's nimber is the xor of the rest, which its solver may still be able
// to tell. With two, the outcome is unknown.
#pragma once

#include <vector>

#include "solve/analysis.hpp"

namespace grundy {

class NormalSum final : public Analysis {
 public:
  NormalSum(const Position& position, Workspace& workspace,
            NimberWanted wanted = NimberWanted::surely);
  /// The position plus a Nim heap, with the outcome left open. Until `settle` is called, only
  /// `has_nimber`, `value` and `method` may be.
  NormalSum(const Position& position, Integer heap, Workspace& workspace,
            NimberWanted wanted = NimberWanted::surely);

  void settle() { wins_ = !has_nimber(0); }
  bool has_nimber(const Integer& value);
  /// The nimber, if every part's is known or the caller insists.
  std::optional<Integer> value(bool insist);

  [[nodiscard]] bool wins() const override { return wins_; }
  std::optional<Integer> nimber(bool insist) override;
  [[nodiscard]] bool owes_nimber() const override { return !open_.empty() && open_[0].deferred; }
  void winning_moves(std::size_t index, Key key, Solver& solver, OptionSink& sink) override;
  std::optional<Integer> count_winning_moves(std::size_t index, Key key, Solver& solver) override;
  Message method() override;
  void explain(Steps& steps) override;

  /// The steps that lead to the nim-sum, without the verdict.
  void explain_nim_sum(Steps& steps);

 private:
  struct OpenPart {
    std::size_t index = 0;
    Key key;
    Solver* solver = nullptr;
    // Why the nimber was declined, if it was.
    std::optional<Stop> declined;
    // Whether a search for it is still to come. If neither, a theorem says that it is not zero.
    bool deferred = false;
  };

  void evaluate_parts(NimberWanted wanted);
  void cancel_twins();
  void close_open_parts();
  [[nodiscard]] bool is_open(std::size_t index) const;
  std::optional<Goal> goal(std::size_t index, Key key, Solver& solver);

  const Position& position_;
  Workspace& workspace_;
  Integer known_;  // The xor of all but the open parts.
  std::vector<OpenPart> open_;
  std::vector<OpenPart> twins_;
  bool wins_ = false;
};

}  // namespace grundy
