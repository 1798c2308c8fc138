// Fraenkel's wider Wythoff game, in which a move in both heaps takes amounts that differ by less
// than K. The lost pairs are (floor(n alpha), floor(n alpha) + K n), where alpha is the positive
// root of x^2 + (K - 2) x = K (Fraenkel, 1982). Each number lies in just one of them.
#include <algorithm>

#include "base/text.hpp"
#include "games/heaps/heap_pictures.hpp"
#include "games/heaps/wythoff.hpp"
#include "model/referee.hpp"
#include "solve/nimber_search.hpp"
#include "solve/workspace.hpp"

namespace grundy {
namespace {

bool takes_alike(const Integer& first, const Integer& second, const Integer& k) {
  return first == 0 || second == 0 || (first - second < k && second - first < k);
}

class WideWythoffSolver final : public Solver, public SearchAids {
 public:
  WideWythoffSolver(const Game& game, Workspace& workspace, Integer k)
      : Solver(game, workspace), k_(std::move(k)) {}

  Message method(Key /*key*/) override { return tr("Fraenkel's theorem"); }

  void explain(Key key, Steps& steps) override {
    steps.push_back(
        {tr("In {} the lost pairs are (a, a + {} n), where each a is the least number that is in "
            "no earlier "
            "pair. Every number is in just one pair, and {} goes with {}. {}",
            game().name(), k_, key[0], partner(key[0]),
            wins(key) == true ? tr("That is not this pair.") : tr("That is this pair."))});
  }

  std::optional<bool> wins(Key key) override { return partner(key[0]) != key[1]; }

  Integer nimber(Key key) override {
    const auto& [low, high] = std::minmax(key[0], key[1]);
    if (low == 0 || high <= k_) return low + high;  // Every smaller pair is an option.
    if (wins(key) == false) return 0;
    budget().expect(20 * low * high * (high + (low * std::min(k_, high))),
                    translatable("the grid of nimbers"));
    return workspace().nimber_search().nimber({.game = &game(), .key = key});
  }

  bool has_nimber(Key key, const Integer& value) override {
    return value == 0 ? wins(key) == false : value <= key[0] + key[1] && nimber(key) == value;
  }

  // A move keeps one heap, or else changes the difference by less than K.
  void moves_to(Key key, const Goal& goal, OptionSink& sink) override {
    if (goal.nimber != 0) return Solver::moves_to(key, goal, sink);
    std::vector<HeapPair> lost{{partner(key[1]), key[1]}, {key[0], partner(key[0])}};
    const auto& [low, high] = std::minmax(key[0], key[1]);
    const Integer nearest = (high - low) / k_;
    for (const Integer& n : {nearest, nearest + 1}) {
      HeapPair pair{lower(n), lower(n) + (k_ * n)};
      if (key[0] > key[1]) std::swap(pair[0], pair[1]);
      if (std::ranges::count(lost, pair) == 0) lost.push_back(std::move(pair));
    }
    for (const auto& to : lost) {
      const Integer first = key[0] - to[0];
      const Integer second = key[1] - to[1];
      if (first >= 0 && second >= 0 && first + second > 0 && takes_alike(first, second, k_) &&
          !sink.add_part(game(), to))
        return;
    }
  }

  [[nodiscard]] Integer breadth(Key key) const override { return key[0] + key[1]; }

 private:
  [[nodiscard]] Integer lower(const Integer& n) const {
    return ((n * (2 - k_)) + isqrt(n * n * ((k_ * k_) + 4))) / 2;
  }

  // So many lower numbers lie from 1 to `heap`, as 1 / alpha is (alpha + K - 2) / K.
  [[nodiscard]] Integer partner(const Integer& heap) const {
    const Integer n = (lower(heap + 1) + ((heap + 1) * (k_ - 2))) / k_;
    return lower(n) == heap ? heap + (k_ * n) : heap - (k_ * (heap - n));
  }

  Integer k_;
};

class WideWythoff final : public SolvedGame, public Referee, public Drawable, public StatedRule {
 public:
  explicit WideWythoff(const Integer& k)
      : SolvedGame("wythoff:" + k.to_string(), KeyShape::tuple, {.least = 2, .most = 2}), k_(k) {}

  void options(Key key, OptionSink& sink) const override {
    const auto take = [&](const Integer& first, const Integer& second) {
      return sink.add_part(*this, HeapPair{key[0] - first, key[1] - second});
    };
    for (Integer second = 1; second <= key[1]; ++second) {
      if (!take(0, second)) return;
    }
    for (Integer first = 1; first <= key[0]; ++first) {
      if (!take(first, 0)) return;
      for (Integer second = std::max<Integer>(1, first - k_ + 1);
           second <= key[1] && second < first + k_; ++second) {
        if (!take(first, second)) return;
      }
    }
  }

  Key canonical(Key key, std::vector<Integer>& spare) const override {
    if (key[0] <= key[1]) return key;
    return spare = {key[1], key[0]};
  }

  void draw(Key key, Canvas& canvas) const override { draw_joint_heaps(*this, key, 2, canvas); }

  void judge(Key from, Key left, OptionSink& sink) const override {
    places_changed(from, left);
    const Integer first = amount_lost(from[0], left[0]);
    const Integer second = amount_lost(from[1], left[1]);
    if (!takes_alike(first, second, k_))
      throw Error(
          tr("a move in both heaps takes amounts that differ by less than {}, not {} and {}", k_,
             first, second));
    sink.add_part(*this, left);
  }

  // Not translated: it is written in the rule language.
  [[nodiscard]] std::string rule() const override {
    if (!k_.to_int64()) return "";
    return concat("g(a, b) -> g(a - i, b) | g(a, b - i) for i in 1..max(a, b)\n",
                  "g(a, b) -> g(a - i, b - j) for i in 1..a for j in 1..b if abs(i - j) < ", k_);
  }

 private:
  [[nodiscard]] GameTraits stated_traits() const override {
    return {.referee = this, .drawing = this, .stated_rule = this};
  }
  std::unique_ptr<Solver> solver(Workspace& workspace) const override {
    return make_solver<WideWythoffSolver>(*this, workspace, k_);
  }

  Integer k_;
};

}  // namespace

std::shared_ptr<const Game> make_wide_wythoff(const Integer& k) {
  return std::make_shared<WideWythoff>(k);
}

}  // namespace grundy
