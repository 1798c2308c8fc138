#include "solve/sinks.hpp"

#include <algorithm>
#include <set>

#include "solve/key_table.hpp"
#include "solve/law_planner.hpp"

namespace grundy {

void filter_options(Part part, Workspace& workspace, OptionSink& sink,
                    const std::function<bool(Option)>& keep) {
  // A rough size for the set's node and the strings' headers.
  constexpr std::size_t overhead = 128;
  Reservation memory(workspace.budget(), translatable("the list of moves"));
  std::set<std::vector<std::string>> seen;
  Visitor visitor(workspace, [&](Option option) {
    if (!keep(option)) return true;
    std::vector<std::string> pieces;
    for (const Part& piece : option) {
      pack_key(piece.key, pieces.emplace_back(piece.game->name() + ' '));
      memory.add(overhead + pieces.back().size());
    }
    std::ranges::sort(pieces);
    return !seen.insert(std::move(pieces)).second || sink.add(option);
  });
  list_options(part, workspace, visitor);
}

Integer nim_sum(Option parts, Workspace& workspace) {
  Integer sum;
  for (const Part& part : parts) sum ^= workspace.solver(*part.game).nimber(part.key);
  return sum;
}

bool sums_to(Option parts, const Integer& value, Workspace& workspace) {
  return parts.size() == 1 ? workspace.solver(*parts[0].game).has_nimber(parts[0].key, value)
                           : nim_sum(parts, workspace) == value;
}

}  // namespace grundy
