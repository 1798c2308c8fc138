// Coin-turning games on one row. `coin_rule.cpp` holds what tells them apart.
#include <ranges>

#include "base/text.hpp"
#include "games/catalog.hpp"
#include "games/coins/coin_heads.hpp"
#include "games/coins/coin_rule.hpp"
#include "model/canvas.hpp"
#include "model/referee.hpp"
#include "solve/explain.hpp"
#include "solve/solver.hpp"

namespace grundy {
namespace {

class CoinRowSolver final : public Solver, public SearchAids {
 public:
  CoinRowSolver(const Game& game, Workspace& workspace, const CoinRule& rule)
      : Solver(game, workspace), rule_(rule) {}

  Message method(Key /*key*/) override { return tr("coin-turning theorem"); }

  void explain(Key key, Steps& steps) override {
    steps.push_back(
        {tr("Two heads in one place would cancel, as equal games do, so each head is a game of its "
            "own and their nimbers add by xor. A lone head at place n is worth {}.",
            rule_.law())});
    const Heads heads(key, 1);
    std::vector<Addend> addends;
    for (std::size_t i = 0; i < std::min(heads.size(), most_addends_shown + 1); ++i)
      addends.push_back({.label = brief(heads[i][0]), .value = rule_.value(heads[i][0])});
    if (!addends.empty()) explain_xor(addends, nimber(key), steps, tr("head"));
  }

  Integer nimber(Key key) override {
    Integer sum;
    // A rule that tabulates then does so once.
    for (const Integer& place : std::views::reverse(key)) {
      charge(place);
      if (place != 0) sum ^= rule_.value(place);
    }
    return sum;
  }

  // A move that is too long to list does not hide the later ones.
  void moves_to(Key key, const Goal& goal, OptionSink& sink) override {
    const Integer worth = nimber(key) ^ goal.nimber;
    const Heads heads(key, 1);
    bool skipped = false;
    const TurnVisitor offer = [&](const Turn& turn) {
      if (turn.size() <= max_coins_turned)
        return sink.add_part(game(), heads.turned(turn.places()));
      return skipped = true;
    };
    for (std::size_t i = 0; i < heads.size(); ++i) {
      charge(heads[i][0]);
      if (!rule_.turns_worth(heads[i][0], worth, offer)) return;
    }
    if (skipped) refuse_long_turn();
  }

  std::optional<Integer> count_moves_to(Key key, const Goal& goal) override {
    const Integer worth = nimber(key) ^ goal.nimber;
    const Heads heads(key, 1);
    Integer count;
    for (std::size_t i = 0; i < heads.size(); ++i) {
      budget().tick(20);
      count += rule_.count_worth(heads[i][0], worth);
    }
    return count;
  }

  [[nodiscard]] Integer breadth(Key key) const override { return turns_from(rule_, Heads(key, 1)); }

  static Integer turns_from(const CoinRule& rule, const Heads& heads) {
    Integer count;
    for (std::size_t i = 0; i < heads.size(); ++i) {
      Budget::current().tick(20);
      count += rule.turn_count(heads[i][0]);
    }
    return count;
  }

 private:
  void charge(const Integer& place) const {
    constexpr std::uint64_t work_per_head = 10;
    budget().charge(work_per_head + extra_bytes(place));
  }

  const CoinRule& rule_;
};

class CoinRow final : public SolvedGame, public NamedPlaces, public Drawable {
 public:
  explicit CoinRow(std::shared_ptr<const CoinRule> rule)
      : SolvedGame(std::string(rule->name()), KeyShape::board, CoinNotation(1).arity()),
        rule_(std::move(rule)) {}

  void options(Key key, OptionSink& sink) const override {
    const Heads heads(key, 1);
    each_turn(heads, [&](const Turn& turn) {
      if (turn.size() > max_coins_turned) refuse_long_turn();
      return sink.add_part(*this, heads.turned(turn.places()));
    });
  }

  void validate(Key key) const override {
    Game::validate(key);
    notation_.validate(key);
  }
  [[nodiscard]] const Notation* notation() const override { return &notation_; }

  void draw(Key key, Canvas& canvas) const override {
    Canvas::expect(key.size());
    const Heads heads(key, 1);
    CoinPicture picture(*this, heads, CoinRowSolver::turns_from(*rule_, heads), canvas);
    each_turn(heads, [&](const Turn& turn) { return picture.add(turn.places()); });
  }

  [[nodiscard]] std::optional<std::vector<Integer>> after_choosing(
      Key from, std::span<const std::string> names) const override {
    return notation_.after_turning(from, names);
  }

 private:
  void each_turn(const Heads& heads, const TurnVisitor& visit) const {
    for (std::size_t i = 0; i < heads.size(); ++i) {
      if (!rule_->turns(heads[i][0], visit)) return;
    }
  }

  [[nodiscard]] GameTraits stated_traits() const override {
    return {.places = this, .drawing = this};
  }
  std::unique_ptr<Solver> solver(Workspace& workspace) const override {
    return make_solver<CoinRowSolver>(*this, workspace, *rule_);
  }

  std::shared_ptr<const CoinRule> rule_;
  CoinNotation notation_{1};
};

std::shared_ptr<const Game> make_coin_row(std::string_view name, GameRequest& request) {
  return std::make_shared<CoinRow>(make_coin_rule(name, request));
}

constexpr std::string_view coin_row_limits =
    translatable("Places of any size, and 10,000,000 heads. Misere play is by search.");

}  // namespace

extern constexpr GameEntry turtles_entry{
    .info = {.name = "turtles",
             .aliases = "turning-turtles 翻乌龟 翻海龟 翻硬币",
             .usage = "turtles HEAD...",
             .rules = translatable(
                 "In a row of coins, turn a head to a tail, and at most one coin to its left "
                 "as well. Give the places of the heads, from 1, or coins such as HTTH."),
             .theorem = translatable("A head at place n is worth n, and heads add by xor."),
             .limits = coin_row_limits,
             .example = "turtles 3 4 6 8"},
    .make = [](GameRequest& request) { return make_coin_row("turtles", request); },
    .starts = "turtles HTHHTHH"};

extern constexpr GameEntry mock_turtles_entry{
    .info = {.name = "mock-turtles",
             // Not translated: these are names.
             .aliases = "mockturtles mock-turtle 假海龟 素甲鱼",
             .usage = "mock-turtles HEAD...",
             .rules = translatable(
                 "In a row of coins, turn a head to a tail, and at most two coins to its left "
                 "as well. Give the places of the heads, from 1, or coins such as HTTH."),
             .theorem = translatable(
                 "A head at place n is worth the nth odious number (1, 2, 4, 7, 8, 11...), "
                 "and heads add by xor."),
             .limits = coin_row_limits,
             .example = "mock-turtles THHTH"},
    .make = [](GameRequest& request) { return make_coin_row("mock-turtles", request); },
    .starts = "mock-turtles THHTHH"};

extern constexpr GameEntry ruler_entry{
    .info = {.name = "ruler",
             .aliases = "尺子 直尺 标尺",
             .usage = "ruler[:LENGTHS] HEAD...",
             .rules =
                 translatable("In a row of coins, turn any run of neighbours whose last is a head. "
                              "LENGTHS, a set as for subtract, are those that a run may have. Give "
                              "the places of the heads, from 1, or coins such as HTTH."),
             .theorem = translatable(
                 "A head at place n is worth the largest power of 2 that divides n, and "
                 "heads add by xor."),
             .limits = translatable("Places of any size, or of some millions with LENGTHS, and "
                                    "10,000,000 heads. A move that turns more than 100,000 "
                                    "coins is counted but not listed. Misere play is by search."),
             .example = "ruler 3 6 8"},
    .parameter = Parameter::optional,
    .make = [](GameRequest& request) { return make_coin_row("ruler", request); },
    .starts = "ruler HTHHTHTH; ruler:2,3,6 HTHHTHTH"};

}  // namespace grundy
