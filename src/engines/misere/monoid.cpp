#include "engines/misere/monoid.hpp"

#include <algorithm>
#include <numeric>

namespace grundy::misere {
namespace {

void require_monoid(bool holds) {
  if (!holds) throw LimitReached(Limit::size, tr("the quotient failed its check"));
}

}  // namespace

Monoid::Monoid(std::span<const Action> actions, std::vector<bool> lost, Budget& budget)
    : memory_(budget, translatable("the quotient")), lost_(std::move(lost)) {
  memory_.resize(Integer(order()) * order() * sizeof(Element));
  products_.resize(order() * order());
  std::iota(products_.data(), products_.data() + order(), identity);
  std::vector<Element> reached{identity};
  std::vector<bool> is_reached(order());
  is_reached[identity] = true;
  for (const Action& action : actions) {
    if (is_reached[action[identity]]) continue;
    for (const Element earlier : generators_) {
      for (std::size_t x = 0; x < order(); ++x)
        require_monoid(action[times(earlier, x)] == times(earlier, action[x]));
    }
    generators_.push_back(action[identity]);
    for (std::size_t i = 0; i < reached.size(); ++i) {
      const Element next = action[reached[i]];
      if (is_reached[next]) continue;
      budget.charge(order());
      is_reached[next] = true;
      std::ranges::transform(row(reached[i]), &products_[next * order()],
                             [&](Element x) { return action[x]; });
      reached.push_back(next);
    }
  }
  require_monoid(reached.size() == order());
}

Presentation present(const Monoid& monoid) {
  const std::vector<Element>& generators = monoid.generators();
  Presentation result{
      .names = std::vector<Word>(monoid.order()), .in_order = {identity}, .relations = {}};
  const auto stays_a_name = [&](Word word, std::size_t dropped) {
    word.erase(word.begin() + static_cast<std::ptrdiff_t>(dropped));
    Element product = identity;
    for (const std::uint16_t letter : word) product = monoid.times(product, generators[letter]);
    return result.names[product] == word;
  };
  std::vector<Element>& named = result.in_order;
  for (std::size_t i = 0; i < named.size(); ++i) {
    const Word stem = result.names[named[i]];
    for (std::size_t letter = stem.empty() ? 0 : stem.back(); letter < generators.size();
         ++letter) {
      Word word = stem;
      word.push_back(static_cast<std::uint16_t>(letter));
      const Element product = monoid.times(named[i], generators[letter]);
      if (product != identity && result.names[product].empty()) {
        result.names[product] = std::move(word);
        named.push_back(product);
        continue;
      }
      std::size_t dropped = 0;
      while (dropped < stem.size() && stays_a_name(word, dropped)) ++dropped;
      if (dropped == stem.size()) result.relations.emplace_back(std::move(word), product);
    }
  }
  return result;
}

}  // namespace grundy::misere
