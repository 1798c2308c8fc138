#pragma once

#include "boards/vertex_search.hpp"
#include "games/catalog.hpp"
#include "sums/workspace.hpp"

namespace grundy {

/// Node Kayles on a path is Dawson's chess, whose period gives a path of any length.
inline VertexSearch::PathNimber path_nimbers(Workspace& workspace) {
  return [&workspace, dawson = static_cast<Solver*>(nullptr)](const Integer& row) mutable {
    if (dawson == nullptr) {
      GameRequest request{.text = {}, .file = {}, .budget = workspace.budget()};
      const GameEntry* const entry = find_game("dawson");
      auto& game = workspace.made_games()[std::string(entry->info.name)];
      if (!game) game = entry->make(request);
      dawson = &workspace.solver(*game);
    }
    return static_cast<std::uint32_t>(dawson->nimber({&row, 1}).clamped());
  };
}

}  // namespace grundy
