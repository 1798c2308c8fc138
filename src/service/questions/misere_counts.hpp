#pragma once

#include "grundy/count.hpp"
#include "solve/workspace.hpp"

namespace grundy {

/// Fills in the counts of sums in misere play, over the answer's settled range.
void count_misere_sums(CountAnswer& answer, Workspace& workspace);

}  // namespace grundy
