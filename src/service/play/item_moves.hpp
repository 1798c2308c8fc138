// Moves that are typed as what becomes of one item of a list or bag, as in `5 -> 2`.
#pragma once

#include <vector>

#include "grundy/position.hpp"
#include "solve/workspace.hpp"

namespace grundy {

struct ListItem {
  std::size_t field = 0;
  std::size_t place = 0;
  Integer value;
};

/// The items of the part's lists and bags. Equal items of a bag count once.
std::vector<ListItem> list_items(Part part);

/// The move that puts `values` in the item's place. Their zeros may be dropped, as many rules drop
/// them. Throws Error with the reason if there is no such move.
Move replace_item(const Position& position, std::size_t index, const ListItem& item, Key values,
                  Workspace& workspace);

}  // namespace grundy
