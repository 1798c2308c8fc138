// The rule of a game played on one row of coins, which says which sets may be turned over together.
//
// The last coin turned, the head, goes from heads to tails. A position's nimber is the xor of the
// values of its heads, each as if it were alone. So a turn changes the nimber by the xor of the
// values of all its coins, which we call its worth.
#pragma once

#include <functional>
#include <map>
#include <string_view>
#include <vector>

#include "games/catalog.hpp"
#include "grundy/integer.hpp"
#include "grundy/message.hpp"

namespace grundy {

/// Places, counted from 1: up to two single coins, and after them the run from `first` to `head`.
struct Turn {
  std::vector<Integer> singles;
  Integer first;
  Integer head;

  [[nodiscard]] Integer size() const { return head - first + 1 + singles.size(); }
  /// In rising order.
  [[nodiscard]] std::vector<Integer> places() const;
};

/// Returns whether to go on. So does each function that takes one.
using TurnVisitor = std::function<bool(const Turn&)>;

/// How many turns have each worth.
using WorthCounts = std::map<Integer, Integer>;

class CoinRule {
 public:
  CoinRule() = default;
  CoinRule(const CoinRule&) = delete;
  CoinRule& operator=(const CoinRule&) = delete;
  virtual ~CoinRule() = default;

  [[nodiscard]] virtual std::string_view name() const = 0;
  /// The rules themselves. Smaller turns come first.
  [[nodiscard]] virtual bool turns(const Integer& head, const TurnVisitor& visit) const = 0;
  [[nodiscard]] virtual Integer turn_count(const Integer& head) const { return head; }
  /// Whether a turn may hold any number of coins.
  [[nodiscard]] virtual bool long_turns() const { return false; }

  /// The nimber of a lone head, and the words that complete "A lone head at place n is worth".
  [[nodiscard]] virtual Integer value(const Integer& place) const = 0;
  [[nodiscard]] virtual Message law() const = 0;

  [[nodiscard]] virtual Integer worth(const Turn& turn) const;
  /// The turns of one worth.
  [[nodiscard]] virtual bool turns_worth(const Integer& head, const Integer& worth,
                                         const TurnVisitor& visit) const = 0;
  [[nodiscard]] virtual Integer count_worth(const Integer& head, const Integer& worth) const;
  /// Among the turns of all the heads from `first` to `last`.
  [[nodiscard]] virtual WorthCounts count_worths(const Integer& first, const Integer& last) const;
  /// The bits that are the top bit of some turn's worth.
  [[nodiscard]] virtual Integer top_bits(const Integer& head) const { return head; }
};

/// The rule of a game such as `turtles`. For `ruler`, the request may give a set of lengths.
std::shared_ptr<const CoinRule> make_coin_rule(std::string_view game, GameRequest& request);

}  // namespace grundy
