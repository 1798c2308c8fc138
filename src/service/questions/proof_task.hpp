#pragma once

#include "grundy/laws.hpp"
#include "laws/prover/prover.hpp"

namespace grundy {

/// What to ask the prover, for a game whose positions are a fixed count of numbers and that has no
/// variables. An empty formula asks it to find a law. Throws Error for a bad formula or range.
laws::ProofTask proof_task(const GameChoice& game, std::optional<LawKind> kind,
                           const std::string& formula, const Range& range, Workspace& workspace);

}  // namespace grundy
