#include "service/play/item_moves.hpp"

#include <algorithm>

#include "service/play/readings.hpp"
#include "service/play/ruling.hpp"

namespace grundy {

std::vector<ListItem> list_items(Part part) {
  const Fields fields = traits_of(*part.game).fields;
  if (fields.empty()) return {};
  const std::vector<Key> all = split_fields(fields, part.key);
  std::vector<ListItem> items;
  for (std::size_t field = 0; field < fields.size(); ++field) {
    if (fields[field] != Field::list && fields[field] != Field::bag) continue;
    for (std::size_t place = 0; place < all[field].size(); ++place) {
      if (fields[field] == Field::list || place == 0 || all[field][place] != all[field][place - 1])
        items.push_back({.field = field, .place = place, .value = all[field][place]});
    }
  }
  return items;
}

Move replace_item(const Position& position, std::size_t index, const ListItem& item, Key values,
                  Workspace& workspace) {
  const Part part = position.part(index);
  const Fields fields = traits_of(*part.game).fields;
  Readings readings;
  const auto propose = [&](Key replacement) {
    workspace.budget().charge(100 + (20 * part.key.size()));
    std::vector<std::vector<Integer>> all;
    for (const Key field : split_fields(fields, part.key))
      all.emplace_back(field.begin(), field.end());
    std::vector<Integer>& list = all[item.field];
    list.insert(list.erase(list.begin() + static_cast<std::ptrdiff_t>(item.place)),
                replacement.begin(), replacement.end());
    const std::vector<Integer> key = join_fields(fields, all);
    const Part left{.game = part.game, .key = key};
    readings.attempt([&] { readings.add(rule_on(position, index, {&left, 1}, workspace)); });
  };
  propose(values);
  std::vector<Integer> kept(values.begin(), values.end());
  if (!readings.any_legal() && std::erase(kept, 0) > 0) propose(kept);
  return readings.settle();
}

}  // namespace grundy
