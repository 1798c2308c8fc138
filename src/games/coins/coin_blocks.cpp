#include "games/coins/coin_blocks.hpp"

#include <algorithm>
#include <set>

#include "base/nim_field.hpp"
#include "base/number_text.hpp"
#include "base/text.hpp"
#include "games/coins/coin_heads.hpp"
#include "grundy/spots.hpp"

namespace grundy {
namespace {

constexpr std::size_t most_blocks = 1000;

Turn run_of(Integer first, Integer last) {
  return {.singles = {}, .first = std::move(first), .head = std::move(last)};
}

// Calls `visit` with each coin of a block, from the last, until it returns false.
template <class Visit>
bool for_each_coin(const std::array<Turn, 2>& block, Visit visit) {
  for (Integer row = block[0].head; row >= block[0].first; row -= 1) {
    for (Integer column = block[1].head; column >= block[1].first; column -= 1) {
      Budget::current().charge(20);
      if (!visit(row, column)) return false;
    }
  }
  return true;
}

}  // namespace

std::optional<std::vector<Integer>> CoinBlocks::read(std::string_view text) {
  const std::string plain = fold_width(text);
  std::vector<Integer> key;
  if (const std::optional<Dimensions> size = parse_dimensions(plain)) {
    key = {-1, 0 - size->rows, -1, 0 - size->columns};
  } else if (plain.find("..") == std::string::npos) {
    return std::nullopt;
  } else {
    for (const std::string_view word : tokens_of(plain, " \t\n")) {
      const std::vector<std::string_view> sides = split(word, ',');
      if (sides.size() != 2)
        throw Error(tr("a block is written by its rows and columns, as in 1..9,2..5, not as {}",
                       quote(word)));
      for (const std::string_view side : sides) {
        const std::size_t dots = side.find("..");
        key.push_back(0 - Integer::parse(side.substr(0, dots)));
        key.push_back(dots == std::string_view::npos ? key.back()
                                                     : 0 - Integer::parse(side.substr(dots + 2)));
      }
    }
  }
  const CoinBlocks blocks(key);
  Integer coins;
  for (const auto& [rows, columns] : blocks.blocks_) coins += rows.size() * columns.size();
  if (coins > max_spots) return key;
  std::vector<Integer> places;
  for (const Block& block : blocks.blocks_) {
    for_each_coin(block, [&](const Integer& row, const Integer& column) {
      places.insert(places.end(), {row, column});
      return true;
    });
  }
  return Heads(places, 2).turned({});
}

CoinBlocks::CoinBlocks(Key key) : key_(key) {
  if (key.size() % 4 != 0 || key.size() > 4 * most_blocks)
    throw Error(tr("a grid has at most {} blocks, of four numbers each", most_blocks));
  for (; !key.empty(); key = key.subspan(4)) {
    for (const Turn& side : blocks_.emplace_back(
             Block{run_of(0 - key[0], 0 - key[1]), run_of(0 - key[2], 0 - key[3])})) {
      if (side.first < 1) throw Error(tr("coins count from 1"));
      if (side.head < side.first)
        throw Error(tr("the run {} is empty", quote(concat(side.first, "..", side.head))));
    }
  }
}

std::string CoinBlocks::spell() const {
  std::string text;
  for (const Block& block : blocks_) {
    for (const Turn& side : block) {
      if (!text.empty()) text += &side == block.data() ? ' ' : ',';
      text += side.first.to_string() + (side.size() > 1 ? ".." + side.head.to_string() : "");
    }
  }
  return text;
}

Integer CoinBlocks::nimber(const Axes& axes, Budget& budget) const {
  Integer sum;
  for (const auto& [rows, columns] : blocks_)
    sum ^= nim_product(axes[0]->worth(rows), axes[1]->worth(columns), budget);
  return sum;
}

// The blocks' edges cut the grid into smaller blocks, each of which is all heads or all tails.
std::vector<CoinBlocks::Block> CoinBlocks::head_blocks() const {
  std::array<std::vector<Turn>, 2> stripes;
  for (std::size_t side = 0; side < 2; ++side) {
    std::set<Integer, std::greater<>> ends;
    for (const Block& block : blocks_) ends.insert({block[side].first - 1, block[side].head});
    for (auto end = ends.begin(); std::next(end) != ends.end(); ++end)
      stripes[side].push_back(run_of(*std::next(end) + 1, *end));
  }
  const auto holds = [](const Turn& side, const Turn& stripe) {
    return side.first <= stripe.head && stripe.head <= side.head;
  };
  std::vector<Block> heads;
  for (const Turn& rows : stripes[0]) {
    for (const Turn& columns : stripes[1]) {
      Budget::current().charge(100 + (5 * blocks_.size()));
      if (std::ranges::count_if(blocks_,
                                [&](const Block& block) {
                                  return holds(block[0], rows) && holds(block[1], columns);
                                }) %
              2 ==
          1)
        heads.push_back({rows, columns});
    }
  }
  return heads;
}

std::vector<Integer> CoinBlocks::turned(const Turn& rows, const Turn& columns) const {
  const auto runs = [](const Turn& turn) {
    std::vector<Turn> all{run_of(turn.first, turn.head)};
    for (const Integer& single : turn.singles) all.push_back(run_of(single, single));
    return all;
  };
  std::vector<Integer> key(key_.begin(), key_.end());
  for (const Turn& down : runs(rows)) {
    for (const Turn& across : runs(columns))
      key.insert(key.end(), {0 - down.first, 0 - down.head, 0 - across.first, 0 - across.head});
  }
  if (key.size() > 4 * most_blocks)
    throw LimitReached(Limit::size,
                       tr("a grid has at most {} blocks, of four numbers each", most_blocks));
  return key;
}

void CoinBlocks::moves(const Axes& axes, const std::optional<Integer>& worth,
                       const MoveVisitor& visit) const {
  Budget& budget = Budget::current();
  const auto from_head = [&](const Integer& row, const Integer& column) {
    return axes[0]->turns(row, [&](const Turn& rows) {
      const TurnVisitor offer = [&](const Turn& columns) { return visit(turned(rows, columns)); };
      if (!worth) return axes[1]->turns(column, offer);
      budget.charge(200);
      return axes[1]->turns_worth(
          column, nim_product(*worth, nim_inverse(axes[0]->worth(rows), budget), budget), offer);
    });
  };
  if (worth == 0) return;
  std::ignore = std::ranges::all_of(
      head_blocks(), [&](const Block& block) { return for_each_coin(block, from_head); });
}

// Within a block any turn of the rows goes with any turn of the columns, so it is enough to know
// how many of each have each worth.
Integer CoinBlocks::count_moves(const Axes& axes, const Integer& worth, Budget& budget) const {
  std::array<std::map<Integer, WorthCounts>, 2> known;
  const auto counts = [&](const Block& block, std::size_t side) -> const WorthCounts& {
    const auto [stripe, fresh] = known[side].try_emplace(block[side].first);
    if (fresh) stripe->second = axes[side]->count_worths(block[side].first, block[side].head);
    return stripe->second;
  };
  Integer total;
  for (const Block& block : head_blocks()) {
    const WorthCounts& across = counts(block, 1);
    for (const auto& [factor, count] : counts(block, 0)) {
      const auto other = across.find(nim_product(worth, nim_inverse(factor, budget), budget));
      if (other != across.end()) total += count * other->second;
    }
  }
  return total;
}

}  // namespace grundy
