#pragma once

#include "grundy/laws.hpp"
#include "laws/prover/prover.hpp"

namespace grundy {

/// Whether the prover has a rule to start from: the game's own, or one that it states.
bool has_rule(const Game& game);

/// The game that the prover reads. For a built-in game that states its rule, it is made from that.
std::shared_ptr<const Game> as_rule(const std::shared_ptr<const Game>& game, Workspace& workspace);

/// What to ask the prover, for a game whose positions are a fixed count of numbers and that has no
/// variables. An empty formula asks it to find a law. Throws Error for a bad formula or range.
laws::ProofTask proof_task(const GameChoice& game, std::optional<LawKind> kind,
                           const std::string& formula, const Range& range, Workspace& workspace);

}  // namespace grundy
