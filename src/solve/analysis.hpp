// A whole position, put together from what is known of its parts. Making an analysis settles the
// outcome; everything else is asked afterwards. Any step may throw LimitReached.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "grundy/position.hpp"
#include "solve/planner.hpp"

namespace grundy {

class Analysis;

/// Carries out the planner's choice. The position must outlive its analysis.
std::unique_ptr<Analysis> analyse(const Position& position, Workspace& workspace,
                                  NimberWanted wanted = NimberWanted::surely);

class Analysis {
 public:
  Analysis() = default;
  Analysis(const Analysis&) = delete;
  Analysis& operator=(const Analysis&) = delete;
  virtual ~Analysis() = default;

  [[nodiscard]] SumMethod sum_method() const { return sum_method_; }
  [[nodiscard]] virtual bool wins() const = 0;
  [[nodiscard]] virtual Outcome outcome() const { return wins() ? Outcome::win : Outcome::loss; }
  /// Nothing in misere play, or when it is not known yet and the caller does not insist.
  virtual std::optional<Integer> nimber(bool /*insist*/) { return std::nullopt; }
  /// Whether the nimber is a search that was put off until the outcome was known.
  [[nodiscard]] virtual bool owes_nimber() const { return false; }
  /// Lists the winning moves in one part of a position that is won.
  virtual void winning_moves(std::size_t index, Key key, Solver& solver, OptionSink& sink) = 0;
  /// How many those are, where that can be told without listing them.
  virtual std::optional<Integer> count_winning_moves(std::size_t /*index*/, Key /*key*/,
                                                     Solver& /*solver*/) {
    return std::nullopt;
  }
  virtual Message method() = 0;
  virtual void explain(Steps& steps) = 0;

  /// The rest is for graphs. The moves in best play, where they are known:
  [[nodiscard]] virtual std::optional<std::uint64_t> length() const { return std::nullopt; }
  /// Whether the value is known to be infinite. `nimber` may find that out.
  [[nodiscard]] virtual bool infinite() const { return false; }
  /// The finite values that an infinite position can move to, rising.
  virtual std::vector<Integer> finite_options() { return {}; }
  /// In a position that is won, a part whose first winning move makes progress. Nothing if any
  /// does.
  virtual std::optional<std::size_t> leading_part() { return std::nullopt; }
  /// Lists the moves in one part of a drawn position that keep the draw.
  virtual void drawing_moves(std::size_t /*index*/, Key /*key*/, Solver& /*solver*/,
                             OptionSink& /*sink*/) {}

 private:
  friend std::unique_ptr<Analysis> analyse(const Position& position, Workspace& workspace,
                                           NimberWanted wanted);
  SumMethod sum_method_ = SumMethod::nim_sum;
};

}  // namespace grundy
