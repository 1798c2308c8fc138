// What the questions that start from a table share.
#pragma once

#include "base/box.hpp"
#include "grundy/laws.hpp"
#include "grundy/table.hpp"
#include "service/questions/position_values.hpp"
#include "service/questions/positions_in_range.hpp"

namespace grundy {

/// These options, over that range.
TableOptions table_options(const Range& range, TableOptions options);

/// As `table`, within a question.
Table tabulate(const GameChoice& game, const TableOptions& options, Workspace& workspace);

}  // namespace grundy
