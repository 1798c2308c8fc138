// The range of positions that a request means.
#pragma once

#include "session.hpp"

namespace grundy::web {

/// What the request leaves out is chosen so that the table is quick, and small enough to read.
/// Throws FieldError, for the field that is at fault, if the range does not suit the game.
Range table_range(const Request& request, const GameChoice& game);

/// Positions of the same kind as the table's, from where that starts, and with no end.
Range open_range(const Request& request, const GameChoice& game);

/// Just what the request says.
Range given_range(const Request& request);

}  // namespace grundy::web
