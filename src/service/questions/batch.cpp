#include "grundy/batch.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "io/line_reader.hpp"
#include "model/field_text.hpp"
#include "solve/workspace.hpp"

namespace grundy {

void solve_batch(Input input, Convention convention, const SolveOptions& options, Context& context,
                 const std::function<void(const BatchResult&)>& on_result) {
  solve_batch("", std::move(input), convention, options, context, on_result);
}

void solve_batch(std::string_view opening, Input input, Convention convention,
                 const SolveOptions& options, Context& context,
                 const std::function<void(const BatchResult&)>& on_result) {
  // Waiting for a line is no part of any question, so reading has no time limit.
  const Settings& settings = context.workspace().budget().settings();
  Budget reading({.should_stop = settings.should_stop, .encoding = settings.encoding});
  LineReader lines(std::move(input), tr("the batch"), reading, /*cut_lines=*/false);
  // After an opening, a line may start with a string such as #..#, so a comment needs a space.
  const bool strings =
      !opening.empty() &&
      std::ranges::any_of(context.workspace().added_games(), [](const auto& added) {
        return has_string(traits_of(*added.second).fields);
      });
  while (lines.next()) {
    const std::string_view text = trim(lines.text());
    if (text.empty() || text.starts_with(strings ? "# " : "#")) continue;
    BatchResult result;
    try {
      if (auto stop = attempt([&] {
            const std::string line = concat(opening, opening.empty() ? "" : " ", text);
            result = solve(parse_position(line, context, convention), options, context);
          })) {
        result = std::move(*stop);
      }
    } catch (const Error& error) {
      result = Error(tr("line {}: {}{}", lines.line(), error.text(), encoding_advice(text)),
                     lines.line(), error.column());
    }
    on_result(result);
    if (settings.should_stop && settings.should_stop())
      throw LimitReached(Limit::cancelled, tr("cancelled"));
  }
}

}  // namespace grundy
