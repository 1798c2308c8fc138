// The prover, as the source of laws for positions that are past the reach of tables and search.
#pragma once

#include "laws/prover/law_in_use.hpp"

namespace grundy {

/// It keeps no state, so every context has the same one.
const LawSource& prover_as_source();

/// As `LawSource::find_law`, for any game that has a rule. Where there is the move `win`, it covers
/// the positions that lack it.
std::unique_ptr<laws::LawInUse> law_between(const Game& game, Values values, Key from, Key to,
                                            Workspace& workspace);

}  // namespace grundy
