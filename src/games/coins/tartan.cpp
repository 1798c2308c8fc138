// The product of two coin-turning games. A move takes a turn of the first among the rows and a turn
// of the second among the columns, and turns every coin where they cross. By the Tartan theorem, it
// changes the nimber by the nim-product of the two turns' worths.
#include <array>

#include "base/nim_factors.hpp"
#include "base/nim_field.hpp"
#include "base/text.hpp"
#include "games/catalog.hpp"
#include "games/coins/coin_blocks.hpp"
#include "games/coins/coin_heads.hpp"
#include "games/coins/coin_rule.hpp"
#include "model/canvas.hpp"
#include "model/referee.hpp"
#include "solve/explain.hpp"
#include "solve/solver.hpp"

namespace grundy {
namespace {

bool can_list(const Turn& rows, const Turn& columns) {
  return rows.size() * columns.size() <= max_coins_turned;
}

std::vector<Integer> crossings(const Turn& rows, const Turn& columns) {
  const std::vector<Integer> across = columns.places();
  std::vector<Integer> places;
  for (const Integer& row : rows.places()) {
    for (const Integer& column : across) places.insert(places.end(), {row, column});
  }
  return places;
}

Integer count_crossed_turns(const Axes& axes, const Heads& heads) {
  Integer count;
  for (std::size_t i = 0; i < heads.size(); ++i)
    count += axes[0]->turn_count(heads[i][0]) * axes[1]->turn_count(heads[i][1]);
  return count;
}

// Lists the moves of one worth. Where it passes some over, it lists what it can and then throws.
class TartanMoves {
 public:
  TartanMoves(const Game& game, const Axes& axes, Key key, Integer worth, Budget& budget,
              OptionSink& sink)
      : game_(game),
        axes_(axes),
        heads_(key, 2),
        worth_(std::move(worth)),
        budget_(budget),
        sink_(sink) {}

  void list() {
    for (std::size_t i = 0; i < heads_.size() && wanted_ && worth_ != 0; ++i) {
      const Key head = heads_[i];
      axes_[0]->long_turns() || axes_[1]->long_turns() ? divide(head) : factor(head);
    }
    if (wanted_) report_gaps();
  }

 private:
  // Trials in a row that may fail before one line of search is dropped, and before all are. Both
  // are rough estimates; the second is a tenth of a second at `work_per_trial`.
  static constexpr std::uint64_t patience = 2'000;
  static constexpr std::uint64_t last_patience = 500'000;
  static constexpr std::uint64_t work_per_trial = 200;
  static constexpr std::uint64_t work_per_move = 1000;
  static constexpr std::uint64_t work_per_coin = 100;

  void report_gaps() const {
    if (too_long_) refuse_long_turn();
    if (dropped_)
      throw LimitReached(Limit::size, tr("the search for more moves found none in reach"));
  }

  void count_trial() {
    budget_.charge(work_per_trial);
    if (++trials_ > last_patience) report_gaps();
  }

  bool offer(const Turn& rows, const Turn& columns) {
    if (!can_list(rows, columns)) {
      too_long_ = true;
      return false;
    }
    trials_ = 0;
    budget_.charge(work_per_move + (work_per_coin * (rows.size() * columns.size()).clamped()));
    return wanted_ = sink_.add_part(game_, heads_.turned(crossings(rows, columns)));
  }

  // Tries each turn of one side, shortest first, and divides to find the worth of the other.
  void divide(Key head) {
    const auto trials = [&](std::size_t side) {
      const Integer count = axes_[side]->turn_count(head[side]);
      return axes_[side]->long_turns() ? std::min<Integer>(count, max_coins_turned + 1) : count;
    };
    const std::size_t side = trials(0) <= trials(1) ? 0 : 1;
    const CoinRule& rule = *axes_[side];
    std::ignore = rule.turns(head[side], [&](const Turn& turn) {
      if (turn.size() > max_coins_turned) {
        too_long_ = true;
        return false;
      }
      count_trial();
      const Integer rest = nim_product(worth_, nim_inverse(rule.worth(turn), budget_), budget_);
      std::ignore = axes_[1 - side]->turns_worth(head[1 - side], rest, [&](const Turn& other) {
        return side == 0 ? offer(turn, other) : offer(other, turn);
      });
      return wanted_;
    });
  }

  // Every turn is short, so any factors of the worth will do, and their top bits say much of
  // whether they belong to turns.
  void factor(Key head) {
    const Integer row_bits = axes_[0]->top_bits(head[0]);
    const Integer column_bits = axes_[1]->top_bits(head[1]);
    std::uint64_t misses = 0;
    const auto missed = [&] {
      count_trial();
      dropped_ = dropped_ || ++misses > patience;
      return misses <= patience;
    };
    const auto found = [&](const Integer& u, const Integer& v) {
      bool any = false;
      std::ignore = axes_[0]->turns_worth(head[0], u, [&](const Turn& rows) {
        std::ignore = axes_[1]->turns_worth(head[1], v, [&](const Turn& columns) {
          any = true;
          return offer(rows, columns);
        });
        return any && wanted_;
      });
      if (any) misses = 0;
      return any ? wanted_ : missed();
    };
    const FactorSearch search{.budget = budget_, .found = found, .missed = missed};
    for (std::size_t i = 0; i < row_bits.bit_length(); ++i) {
      for (std::size_t j = 0; wanted_ && row_bits.bit(i) && j < column_bits.bit_length(); ++j) {
        misses = 0;
        if (column_bits.bit(j)) nim_factors(worth_, i, j, search);
      }
    }
  }

  const Game& game_;
  const Axes& axes_;
  Heads heads_;
  Integer worth_;
  Budget& budget_;
  OptionSink& sink_;
  std::uint64_t trials_ = 0;  // Since the last move was listed.
  bool wanted_ = true;
  bool too_long_ = false;
  bool dropped_ = false;
};

class TartanSolver final : public Solver, public SearchAids {
 public:
  TartanSolver(const Game& game, Workspace& workspace, const Axes& axes)
      : Solver(game, workspace), axes_(axes) {}

  Message method(Key /*key*/) override { return tr("Tartan theorem"); }

  void explain(Key key, Steps& steps) override {
    Step step{
        tr("By the Tartan theorem, a head is worth the nim-product of its row's value in {} and "
           "its column's in {}. Heads add by xor.",
           axes_[0]->name(), axes_[1]->name())};
    const Heads heads(CoinBlocks::is_key(key) ? Key() : key, 2);
    std::vector<Addend> addends;
    for (std::size_t i = 0; i < std::min(heads.size(), most_addends_shown + 1); ++i) {
      addends.push_back({.label = join(heads[i], ","), .value = nimber(heads[i])});
      if (heads.size() > most_addends_shown) continue;
      if (i == 0)
        step.cells.push_back(
            {tr("head"), tr("row's value"), tr("column's value"), tr("nim-product")});
      step.cells.push_back({addends[i].label, brief(axes_[0]->value(heads[i][0])),
                            brief(axes_[1]->value(heads[i][1])), brief(addends[i].value)});
    }
    steps.push_back(std::move(step));
    if (addends.size() > 1) explain_xor(addends, nimber(key), steps, tr("head"));
  }

  Integer nimber(Key key) override {
    if (CoinBlocks::is_key(key)) return CoinBlocks(key).nimber(axes_, budget());
    Integer sum;
    for (std::size_t i = 0; i + 1 < key.size(); i += 2) {
      if (key[i] != 0 && key[i + 1] != 0)
        sum ^= nim_product(axes_[0]->value(key[i]), axes_[1]->value(key[i + 1]), budget());
    }
    return sum;
  }

  void moves_to(Key key, const Goal& goal, OptionSink& sink) override {
    const Integer worth = nimber(key) ^ goal.nimber;
    if (!CoinBlocks::is_key(key))
      return TartanMoves(game(), axes_, key, worth, budget(), sink).list();
    CoinBlocks(key).moves(axes_, worth, [&](Key after) { return sink.add_part(game(), after); });
  }

  std::optional<Integer> count_moves_to(Key key, const Goal& goal) override {
    if (!CoinBlocks::is_key(key)) return std::nullopt;
    return CoinBlocks(key).count_moves(axes_, nimber(key) ^ goal.nimber, budget());
  }

  [[nodiscard]] Integer breadth(Key key) const override {
    return CoinBlocks::is_key(key) ? 0 : count_crossed_turns(axes_, Heads(key, 2));
  }

 private:
  Axes axes_;
};

class Tartan final : public SolvedGame, public NamedPlaces, public Drawable, private Notation {
 public:
  explicit Tartan(const Axes& axes)
      : SolvedGame(concat("tartan:", axes[0]->name(), ',', axes[1]->name()), KeyShape::board,
                   CoinNotation(2).arity()),
        axes_(axes) {}

  void options(Key key, OptionSink& sink) const override {
    if (CoinBlocks::is_key(key))
      return CoinBlocks(key).moves(axes_, std::nullopt,
                                   [&](Key after) { return sink.add_part(*this, after); });
    const Heads heads(key, 2);
    each_move(heads, [&](Key places) { return sink.add_part(*this, heads.turned(places)); });
  }

  void validate(Key key) const override {
    if (CoinBlocks::is_key(key)) return static_cast<void>(CoinBlocks(key));
    Game::validate(key);
    notation_.validate(key);
  }
  [[nodiscard]] const Notation* notation() const override { return this; }

  void draw(Key key, Canvas& canvas) const override {
    Canvas::expect(CoinBlocks::is_key(key) ? max_coins_turned : key.size() / 2);
    const Heads heads(key, 2);
    CoinPicture picture(*this, heads, count_crossed_turns(axes_, heads), canvas);
    each_move(heads, [&](Key places) { return picture.add(places); });
  }

  [[nodiscard]] std::optional<std::vector<Integer>> after_choosing(
      Key from, std::span<const std::string> names) const override {
    return CoinBlocks::is_key(from) ? std::nullopt : notation_.after_turning(from, names);
  }

 private:
  [[nodiscard]] std::string spell(Key key) const override {
    return CoinBlocks::is_key(key) ? CoinBlocks(key).spell() : notation_.spell(key);
  }
  [[nodiscard]] std::optional<std::vector<Integer>> read(std::string_view text) const override {
    const std::optional<std::vector<Integer>> blocks = CoinBlocks::read(text);
    return blocks ? blocks : notation_.read(text);
  }

  void each_move(const Heads& heads, const std::function<bool(Key)>& visit) const {
    bool wanted = true;
    for (std::size_t i = 0; i < heads.size() && wanted; ++i) {
      wanted = axes_[0]->turns(heads[i][0], [&](const Turn& rows) {
        return axes_[1]->turns(heads[i][1], [&](const Turn& columns) {
          if (!can_list(rows, columns)) refuse_long_turn();
          return visit(crossings(rows, columns));
        });
      });
    }
  }

  [[nodiscard]] GameTraits stated_traits() const override {
    return {.places = this, .drawing = this};
  }
  std::unique_ptr<Solver> solver(Workspace& workspace) const override {
    return make_solver<TartanSolver>(*this, workspace, axes_);
  }

  Axes axes_;
  CoinNotation notation_{2};
};

// A comma before a digit goes on with a set of lengths.
std::shared_ptr<const Game> make_tartan(GameRequest& request) {
  std::vector<std::string> games;
  for (const std::string_view item : split(request.text, ',')) {
    const bool goes_on = !games.empty() && !trim(item).empty() && is_digit(trim(item)[0]);
    (goes_on ? games.back() += ',' : games.emplace_back()) += trim(item);
  }
  if (request.file || games.size() != 2)
    throw Error(
        tr("tartan needs two games, for the rows and the columns, as in tartan:ruler,turtles"));
  const auto rule = [&](const std::string& game) {
    const std::size_t colon = game.find(':');
    GameRequest lengths{.text = colon == std::string::npos ? "" : game.substr(colon + 1),
                        .file = {},
                        .budget = request.budget};
    return make_coin_rule(game.substr(0, colon), lengths);
  };
  return std::make_shared<Tartan>(Axes{rule(games[0]), rule(games[1])});
}

}  // namespace

extern constexpr GameEntry tartan_entry{
    .info = {.name = "tartan",
             .aliases = "二维翻硬币 格子呢",
             .usage = "tartan:ROWS,COLUMNS ROW,COLUMN...",
             .rules = translatable(
                 "Choose rows as the game ROWS turns coins, and columns as COLUMNS does; each "
                 "is turtles, mock-turtles, ruler or ruler:LENGTHS. Turn the coins where they "
                 "cross, of "
                 "which the last must be a head. Give the heads, rows such as HT/TH, a board of "
                 "heads such as 8x8, or blocks such as 1..9,2..5."),
             .theorem = translatable(
                 "A head is worth the nim-product of its values in the two games, and heads "
                 "add by xor (the Tartan theorem)."),
             .limits = translatable(
                 "Places of up to 157,000 digits, and 10,000,000 heads. A move that turns "
                 "more than 100,000 coins is not listed. Misere play is by search."),
             .example = "tartan:ruler,turtles 2,3 4,2"},
    .parameter = Parameter::required,
    .make = make_tartan,
    .starts =
        "tartan:ruler,turtles TH/HT/HH;tartan:turtles,mock-turtles "
        "HTH/THH;tartan:ruler:1,3,ruler:2 3x3"};

}  // namespace grundy
