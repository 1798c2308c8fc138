// Many positions, one to a line.
#pragma once

#include <cstdint>
#include <functional>
#include <string_view>
#include <variant>

#include "grundy/context.hpp"
#include "grundy/error.hpp"
#include "grundy/io.hpp"
#include "grundy/solve.hpp"

namespace grundy {

/// A line's answer, or why it could not be read: bad input, or a limit.
using BatchResult = std::variant<Answer, Error, Stop>;

/// Solves each line as soon as it arrives, with a time limit of its own. Blank lines and lines
/// that start with `#` are passed over. A bad line does not end the run; cancelling does.
void solve_batch(Input input, Convention convention, const SolveOptions& options, Context& context,
                 const std::function<void(const BatchResult&)>& on_result);

/// The same, where each line completes `opening`: `node-kayles`, say, before a graph on each line.
/// If some game in the context has a string, only `#` and a space then start a comment.
void solve_batch(std::string_view opening, Input input, Convention convention,
                 const SolveOptions& options, Context& context,
                 const std::function<void(const BatchResult&)>& on_result);

}  // namespace grundy
