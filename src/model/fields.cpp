#include "model/fields.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "grundy/error.hpp"

namespace grundy {

std::vector<Key> split_fields(Fields fields, Key key) {
  const auto require = [](bool holds) {
    if (!holds) throw Error(tr("these numbers are not laid out as the game's lists and strings"));
  };
  std::vector<Key> items;
  for (const Field& field : fields) {
    std::size_t length = field == Field::number ? 1 : key.size();
    if (field != Field::number && &field != &fields.back()) {
      require(!key.empty() && key[0] >= 0);
      length = key[0].clamped();
      key = key.subspan(1);
    }
    require(length <= key.size());
    items.push_back(key.first(length));
    key = key.subspan(length);
  }
  require(key.empty());
  return items;
}

std::vector<Integer> join_fields(Fields fields, std::span<const std::vector<Integer>> items) {
  std::vector<Integer> key;
  for (std::size_t i = 0; i < fields.size(); ++i) {
    if (fields[i] != Field::number && i + 1 < fields.size()) key.emplace_back(items[i].size());
    const auto first = key.insert(key.end(), items[i].begin(), items[i].end());
    if (fields[i] == Field::bag) std::sort(first, key.end());
  }
  return key;
}

}  // namespace grundy
