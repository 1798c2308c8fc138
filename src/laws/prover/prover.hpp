// From a game's rules to a theorem: it decides a given law, or finds one.
#pragma once

#include <functional>

#include "engines/proof/conditions.hpp"
#include "grundy/position.hpp"
#include "solve/workspace.hpp"

namespace grundy::laws {

struct ProofTask {
  GameChoice game;
  std::vector<std::string> names;
  /// Nothing asks for the nimbers where a law of them is found, and else for who wins.
  std::optional<bool> of_nimbers = {};
  /// The law to decide, as a checked formula. With it, `of_nimbers` must be given.
  std::optional<rules::Expr> formula = {};
  /// Tests that the positions asked about pass.
  std::vector<rules::Expr> start = {};
  /// For a game of heaps: the law of nimbers, or of losing heaps, that a proved period gives.
  std::function<std::optional<rules::Expr>(bool of_nimbers, Message& method)> by_period = {};
};

struct Theorem {
  /// It is true throughout the claim's domain.
  proof::Law law;
  /// Without rules, or where the proof is by a period, it may have no moves and no rank.
  proof::Claim claim;
  /// The law that was held against the definition, where `law` follows from it.
  std::optional<proof::Law> basis = {};
  /// For a game with the move `win`, the positions that have it. They are outside the claim.
  std::optional<rules::Expr> has_win = {};
  /// Whether `law.formula` is the task's own.
  bool as_given = false;
  bool has_rank = false;
  Message method = {};
};

/// At most one of the first two is set. With neither, `reason` says what was out of reach.
struct ProofResult {
  std::optional<Theorem> theorem = {};
  std::optional<proof::Point> counterexample = {};
  Message reason = {};
};

/// Throws LimitReached.
ProofResult prove_law(const ProofTask& task, Workspace& workspace);

/// All the theorem's conditions: an SMT-LIB script where they are linear, and else the text of
/// `digit_certificate`. Throws OutOfReach for a proof by a period.
std::string certificate_of(const Theorem& theorem, std::span<const std::string> names,
                           Budget& budget);

}  // namespace grundy::laws
