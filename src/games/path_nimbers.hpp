#pragma once

#include "engines/boards/region_search.hpp"
#include "games/catalog.hpp"
#include "solve/workspace.hpp"

namespace grundy {

/// Node Kayles on a path is Dawson's chess. The workspace keeps the game alive.
inline Solver& path_solver(Workspace& workspace) {
  GameRequest request{.text = {}, .file = {}, .budget = workspace.budget()};
  const GameEntry* const entry = find_game("dawson");
  auto& game = workspace.made_games()[std::string(entry->info.name)];
  if (!game) game = entry->make(request);
  return workspace.solver(*game);
}

/// Its period gives a path of any length.
inline VertexSearch::PathNimber path_nimbers(Workspace& workspace) {
  return [&workspace, dawson = static_cast<Solver*>(nullptr)](const Integer& row) mutable {
    if (dawson == nullptr) dawson = &path_solver(workspace);
    return static_cast<std::uint32_t>(dawson->nimber({&row, 1}).clamped());
  };
}

inline RegionSearch& region_search(Workspace& workspace) {
  std::shared_ptr<RegionSearch>& search = workspace.region_search();
  if (!search) search = std::make_shared<RegionSearch>(path_nimbers(workspace), workspace.budget());
  return *search;
}

}  // namespace grundy
