// Euclid's game: take a multiple of the smaller number from the larger.
//
// Where both must stay positive, the nimber is floor(b / a - a / b) (Nivasch, 2006). Where making 0
// wins, it differs just when the continued fraction of b / a has one digit throughout (Cairns, Ho
// and Lengyel, 2011). Either way it is q or q - 1, where q is floor(b / a).
#include <algorithm>
#include <set>

#include "base/text.hpp"
#include "games/catalog.hpp"
#include "games/heaps/heap_pictures.hpp"
#include "model/referee.hpp"
#include "solve/solver.hpp"

namespace grundy {
namespace {

// Whether b / a is q + 1 / (q + 1 / ...), cut off somewhere. In lowest terms those are the
// solutions of b^2 - q a b - a^2 = +-1, so no gcd is needed.
bool has_one_digit(const Integer& a, const Integer& b, const Integer& q) {
  const Integer norm = (b * (b - (q * a))) - (a * a);
  const Integer size = std::max(norm, 0 - norm);
  const Integer root = isqrt(size);
  return root * root == size && a % root == 0 && b % root == 0;
}

std::vector<Integer> with_larger(Key key, const Integer& value) {
  return replaced(key, key[0] > key[1] ? 0 : 1, value);
}

class EuclidSolver final : public Solver, public Tameness, public SearchAids {
 public:
  EuclidSolver(const Game& game, Workspace& workspace, bool to_zero)
      : Solver(game, workspace), to_zero_(to_zero) {}

  Message method(Key /*key*/) override { return tr("the formula of Euclid's game"); }

  void explain(Key key, Steps& steps) override {
    const auto& [a, b] = std::minmax(key[0], key[1]);
    if (a == 0) return Solver::explain(key, steps);
    steps.push_back(
        {tr("In Euclid's game, a player who has a choice can decide who meets the next remainder. "
            "So the "
            "nimber of a <= b is floor(b / a - a / b), which here is {}.",
            between_positives(a, b))});
    if (nimber(key) != between_positives(a, b)) {
      steps.push_back(
          {tr("But every quotient in Euclid's algorithm on these numbers is the same. The move "
              "that makes 0 "
              "then changes the nimber to {}.",
              nimber(key))});
    }
  }

  Integer nimber(Key key) override {
    const auto& [a, b] = std::minmax(key[0], key[1]);
    if (a == 0) return 0;
    budget().charge(50 + (10 * work_to_read(b)));
    const Integer q = b / a;
    const Integer value = between_positives(a, b);
    return to_zero_ && (q > 1 || a == b) && has_one_digit(a, b, q) ? (2 * q) - 1 - value : value;
  }

  // The option that holds the smaller number j times has nimber j or j - 1, unless j is 0.
  void moves_to(Key key, const Goal& goal, OptionSink& sink) override {
    const auto& [a, b] = std::minmax(key[0], key[1]);
    if (a == 0) return;
    for (const Integer& j :
         std::set<Integer, std::greater<>>{goal.nimber + 1, goal.nimber, 2, 1, 0}) {
      const Integer left = (b % a) + (j * a);
      if (left >= b || (left == 0 && !to_zero_)) continue;
      const std::vector<Integer> option = with_larger(key, left);
      const bool swapped = goal.convention == Convention::misere && fickle(option);
      if (nimber(option) == (swapped ? goal.in_normal_play() : goal.nimber) &&
          !sink.add_part(game(), option))
        return;
    }
  }

  // The fickle positions are those from which every move is forced (Gurvich, 2007).
  bool fickle(Key key) override {
    const auto& [a, b] = std::minmax(key[0], key[1]);
    return a == 0 || a == b || (!to_zero_ && has_one_digit(a, b, 1));
  }

  [[nodiscard]] Integer breadth(Key key) const override {
    const auto& [a, b] = std::minmax(key[0], key[1]);
    return a == 0 ? 0 : (b / a) - 1;
  }

 private:
  static Integer between_positives(const Integer& a, const Integer& b) {
    return (b - a) * (b + a) / (a * b);
  }

  bool to_zero_;
};

class Euclid final : public SolvedGame, public Referee, public Drawable {
 public:
  explicit Euclid(bool to_zero)
      : SolvedGame(to_zero ? "euclid:zero" : "euclid", KeyShape::tuple, {.least = 2, .most = 2}),
        to_zero_(to_zero) {}

  void options(Key key, OptionSink& sink) const override {
    const auto& [a, b] = std::minmax(key[0], key[1]);
    for (Integer left = b - a; a > 0 && left >= (to_zero_ ? 0 : 1); left -= a) {
      if (!sink.add_part(*this, with_larger(key, left))) return;
    }
  }

  void draw(Key key, Canvas& canvas) const override { draw_joint_heaps(*this, key, 2, canvas); }

  void judge(Key from, Key left, OptionSink& sink) const override {
    const std::vector<std::size_t> changed = places_changed(from, left);
    const std::size_t at = changed[0];
    const Integer& other = from[1 - at];
    if (other == 0 || from[at] == 0) throw Error(tr("there is no move"));
    const Integer taken = amount_lost(from[at], left[at]);
    if (changed.size() > 1 || from[at] < other)
      throw Error(tr("a move takes from the larger number alone"));
    if (taken % other != 0) throw Error(tr("a move takes a multiple of {}, not {}", other, taken));
    if (left[at] == 0 && !to_zero_)
      throw Error(tr("both numbers stay positive; in euclid:zero, making 0 is allowed"));
    sink.add_part(*this, with_larger(from, left[at]));
  }

 private:
  [[nodiscard]] GameTraits stated_traits() const override {
    return {.referee = this, .drawing = this};
  }
  std::unique_ptr<Solver> solver(Workspace& workspace) const override {
    return make_solver<EuclidSolver>(*this, workspace, to_zero_);
  }

  bool to_zero_;
};

std::shared_ptr<const Game> make_euclid(GameRequest& request) {
  if (request.file || (!request.text.empty() && lower_case(request.text) != "zero"))
    throw Error(tr("the one variant of euclid is euclid:zero, not {}", quote(request.text)));
  return std::make_shared<Euclid>(!request.text.empty());
}

}  // namespace

extern constexpr GameEntry euclid_entry{
    .info = {.name = "euclid",
             .aliases = "欧几里得 欧几里德",
             .usage = "euclid[:zero] A B",
             .rules = translatable(
                 "Take a multiple of the smaller number from the larger, so that both stay "
                 "positive. In "
                 "euclid:zero, as in contests, making 0 is allowed and ends the game."),
             .theorem = translatable("The nimber is floor(|a/b - b/a|). In euclid:zero it differs "
                                     "by 1 where every quotient in "
                                     "Euclid's algorithm is the same."),
             .limits = translatable("Any size, in either convention."),
             .example = "euclid 7 25"},
    .parameter = Parameter::optional,
    .make = make_euclid,
    .samples = "euclid:zero"};

}  // namespace grundy
