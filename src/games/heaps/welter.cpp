// Welter's game: coins on distinct squares of a strip, each of which may move left to a free
// square.
//
// The nimber is the xor of the squares and, for each pair, of (a ^ b) ^ ((a ^ b) - 1) (Welter,
// 1954). So bit k is flipped once for each pair of coins that agree in their lowest k bits.
#include <algorithm>

#include "base/text.hpp"
#include "games/catalog.hpp"
#include "model/canvas.hpp"
#include "model/referee.hpp"
#include "solve/solver.hpp"

namespace grundy {
namespace {

// The coins, ordered by their bits from the lowest up, so that those which agree lie together.
class CoinsByLowBits {
 public:
  CoinsByLowBits(Key key, Budget& budget)
      : budget_(budget), memory_(budget, translatable("the coins")) {
    memory_.resize(key.size_bytes());
    coins_.assign(key.begin(), key.end());
    std::vector<std::uint64_t> pairs;
    for (std::vector<std::pair<std::span<Integer>, std::size_t>> groups{{coins_, 0}};
         !groups.empty();) {
      const auto [group, bit] = groups.back();
      groups.pop_back();
      if (group.size() < 2) continue;
      budget.charge(work_per_bit * group.size());
      if (group.size() % 4 >= 2) flip(pairs, bit);
      const auto ones = std::ranges::partition(
          group, [&, at = bit](const Integer& coin) { return !coin.bit(at); });
      groups.emplace_back(group.first(group.size() - ones.size()), bit + 1);
      groups.emplace_back(group.last(ones.size()), bit + 1);
    }
    nimber_ = Integer::from_words(pairs);
    for (const Integer& coin : key) nimber_ ^= coin;
  }

  [[nodiscard]] const Integer& nimber() const { return nimber_; }

  // The one square, to the left or to the right, at which this coin would change the nimber by
  // `change`. Each of its bits follows from how many coins agree with the bits below.
  [[nodiscard]] Integer square_for(const Integer& coin, const Integer& change) const {
    std::vector<std::uint64_t> flips;
    Key like_old = coins_;
    Key like_new = coins_;
    bool apart = false;
    for (std::size_t bit = 0; bit < change.bit_length() || like_old.size() > 1 || !like_new.empty();
         ++bit) {
      budget_.charge(work_per_bit);
      const bool flipped =
          change.bit(bit) != (apart && (like_old.size() - 1 + like_new.size()) % 2 == 1);
      if (flipped) flip(flips, bit);
      apart = apart || flipped;
      like_old = having(like_old, bit, coin.bit(bit));
      like_new = having(like_new, bit, coin.bit(bit) != flipped);
    }
    return coin ^ Integer::from_words(flips);
  }

 private:
  static constexpr std::uint64_t work_per_bit = 20;

  static void flip(std::vector<std::uint64_t>& words, std::size_t bit) {
    words.resize(std::max(words.size(), (bit / 64) + 1));
    words[bit / 64] ^= std::uint64_t{1} << (bit % 64);
  }

  static Key having(Key group, std::size_t bit, bool value) {
    const auto ones =
        std::ranges::partition_point(group, [&](const Integer& coin) { return !coin.bit(bit); });
    return value ? Key(ones, group.end()) : Key(group.begin(), ones);
  }

  Budget& budget_;
  Reservation memory_;
  std::vector<Integer> coins_;
  Integer nimber_;
};

class WelterSolver final : public Solver, public SearchAids {
 public:
  using Solver::Solver;

  Message method(Key /*key*/) override { return tr("Welter's function"); }

  void explain(Key key, Steps& steps) override {
    Integer squares;
    for (const Integer& coin : key) squares ^= coin;
    steps.push_back(
        {tr("In Welter's game the coins would be Nim heaps if they could share a square, and those "
            "xor to {}. Each "
            "pair of coins, a and b, corrects that by d xor (d - 1), where d is a xor b. The "
            "corrections xor to {}, "
            "which leaves {}.",
            squares, squares ^ nimber(key), nimber(key))});
  }

  Integer nimber(Key key) override { return CoinsByLowBits(key, budget()).nimber(); }

  void moves_to(Key key, const Goal& goal, OptionSink& sink) override {
    for_each_move(key, goal, [&](std::size_t coin, const Integer& to) {
      return sink.add_part(game(), replaced(key, coin, to));
    });
  }

  std::optional<Integer> count_moves_to(Key key, const Goal& goal) override {
    Integer count;
    for_each_move(key, goal,
                  [&](std::size_t /*coin*/, const Integer& /*to*/) { return ++count > 0; });
    return count;
  }

  [[nodiscard]] Integer breadth(Key key) const override {
    return std::ranges::max(key) + 1 - key.size();
  }

 private:
  template <class Visit>
  void for_each_move(Key key, const Goal& goal, Visit visit) {
    const CoinsByLowBits coins(key, budget());
    const Integer change = coins.nimber() ^ goal.nimber;
    for (std::size_t i = 0; change != 0 && i < key.size(); ++i) {
      if (const Integer to = coins.square_for(key[i], change); to < key[i] && !visit(i, to)) return;
    }
  }
};

class Welter final : public SolvedGame, public Referee, public Drawable {
 public:
  Welter() : SolvedGame("welter", KeyShape::list, {.least = 1, .most = SIZE_MAX}) {}

  void options(Key key, OptionSink& sink) const override {
    for_each_move(key, [&](std::size_t coin, const Integer& to) {
      return sink.add_part(*this, replaced(key, coin, to));
    });
  }

  void validate(Key key) const override {
    Game::validate(key);
    const std::vector<Integer> squares = in_order(key);
    if (const auto twice = std::ranges::adjacent_find(squares); twice != squares.end())
      throw Error(tr("square {} holds one coin, not two", *twice));
  }

  Key canonical(Key key, std::vector<Integer>& spare) const override {
    return spare = in_order(key);
  }

  void draw(Key key, Canvas& canvas) const override {
    constexpr std::size_t longest_strip = 64;
    if (std::ranges::max(key) >= longest_strip)
      throw LimitReached(Limit::size, tr("there are too many coins to draw"));
    const std::size_t squares = std::ranges::max(key).clamped() + 1;
    for (std::size_t square = 0; square < squares; ++square)
      canvas.add(std::ranges::count(key, square) > 0 ? Shape::stone : Shape::cell, square, 1);
    for (std::size_t square = 0; square < squares; ++square)
      canvas.add(Shape::text, square, 0, std::to_string(square));
    for_each_move(key, [&](std::size_t coin, const Integer& to) {
      const std::vector<std::size_t> both{static_cast<std::size_t>(key[coin].clamped()),
                                          static_cast<std::size_t>(to.clamped())};
      canvas.move(both, both, {this, replaced(key, coin, to)});
      return true;
    });
    canvas.hint(tr("Choose a coin, and then a free square to its left."), /*ordered=*/true);
  }

  // The coins may be given in any order.
  void judge(Key from, Key left, OptionSink& sink) const override {
    places_changed(from, left);
    validate(left);
    std::vector<Integer> gone;
    std::vector<Integer> come;
    std::ranges::set_difference(in_order(from), in_order(left), std::back_inserter(gone));
    std::ranges::set_difference(in_order(left), in_order(from), std::back_inserter(come));
    if (gone.size() != 1 || come[0] > gone[0])
      throw Error(tr("a move takes one coin to a free square on its left"));
    sink.add_part(
        *this,
        replaced(from, static_cast<std::size_t>(std::ranges::find(from, gone[0]) - from.begin()),
                 come[0]));
  }

 private:
  static std::vector<Integer> in_order(Key key) {
    std::vector<Integer> squares(key.begin(), key.end());
    sort_within(Budget::current(), squares, std::less());
    return squares;
  }

  template <class Visit>
  static void for_each_move(Key key, Visit visit) {
    const std::vector<Integer> taken = in_order(key);
    for (std::size_t coin = 0; coin < key.size(); ++coin) {
      for (Integer to = key[coin] - 1; to >= 0; to -= 1) {
        Budget::current().tick(20);
        if (!std::ranges::binary_search(taken, to) && !visit(coin, to)) return;
      }
    }
  }

  [[nodiscard]] GameTraits stated_traits() const override {
    return {.referee = this, .drawing = this, .distinct_numbers = true};
  }
  std::unique_ptr<Solver> solver(Workspace& workspace) const override {
    return make_solver<WelterSolver>(*this, workspace);
  }
};

}  // namespace

extern constexpr GameEntry welter_entry{
    .info = {.name = "welter",
             .aliases = "韦尔特",
             .usage = "welter SQUARE...",
             .rules = translatable("Coins lie on distinct squares, numbered from 0. Move a coin "
                                   "left to any free square."),
             .theorem = translatable("The nimber is the xor of the squares and, for each pair with "
                                     "xor d, of d xor (d - 1) (Welter)."),
             .limits = translatable("Any size, and millions of coins. Misere play is by search."),
             .example = "welter 2 5 6"},
    .make = [](GameRequest& /*request*/) -> std::shared_ptr<const Game> {
      return std::make_shared<Welter>();
    },
    .starts = "welter 1 4 6 7; welter 9 2 5"};

}  // namespace grundy
