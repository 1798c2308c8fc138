// Holds every shortcut of every listed game against the game's own rules.
#include "base/text.hpp"
#include "games/catalog.hpp"
#include "grundy/picture.hpp"
#include "solve/workspace.hpp"
#include "support/brute_force.hpp"
#include "support/support.hpp"

namespace grundy::test {
namespace {

// Each game's example, its further samples, two games that move into others, and rules.
Strings sample_games() {
  Strings games{"ladder", "portal", "pins", "steps", "pair", "copies"};
  for (const GameEntry* entry : catalog()) {
    if (entry->starts.empty()) games.emplace_back(split(entry->info.example, ' ')[0]);
    for (const std::string_view start : tokens_of(entry->starts, ";"))
      games.emplace_back(trim(start));
    for (const std::string_view sample : tokens_of(entry->samples, " ")) games.emplace_back(sample);
  }
  return games;
}

// A sample is a game's name, or a position to play from.
bool is_start(const std::string& sample) { return sample.find(' ') != std::string::npos; }

class Conformance : public ::testing::TestWithParam<std::string> {
 protected:
  void SetUp() override {
    const auto ladder = define_game<int>("ladder", [](int n, auto& move) {
      if (n >= 1) move(n - 1);
      if (n >= 3) move(1, n - 3), move(n - 3, 1);
      if (n == 4) move();
    });
    const auto nim = parse_game("nim", context_).game;
    const auto moore = parse_game("moore:2", context_).game;
    const auto portal = define_game<int>("portal", [=](int n, auto& move) {
      if (n >= 1) move.into(Position(nim, {n / 4}));
      if (n >= 2) move(n - 2);
      if (n % 3 == 2) move.into(ladder(n / 2) + Position(moore, {1, 2, n % 2}));
    });
    context_.add_game(ladder.game());
    context_.add_game(portal.game());
    add_rules(
        "pins(n) -> pins(i) + pins(n-t-i) for t in 1..2 for i in 0..n-t; pins(n) -> end if n == 3\n"
        "steps(n) -> steps(n-k) for k in [2, 3]\n"
        "pair(a, b) -> pair(a-k, k) | pair(a, b-k) for k in 1..2\n"
        "copies(n) -> 2 * copies(n//3) + nim(n % 2) | steps(n-2) | sum(pair(d, 0) for d in "
        "divisors(n) if d < 4) for k in 1..min(n, 1) if k > 0",
        {}, context_);
    game_ = GetParam();
  }

  // Plays at random until there are at most `size` moves, or a little longer. 16 is any number.
  Position play_from(const std::string& start, std::uint64_t size) {
    Position position = parse_position(start, context_);
    for (;;) {
      const std::vector<Move> moves = legal_moves(position, all_moves, context_);
      const bool small = size >= 16 || moves.size() <= size;
      if (moves.empty() || (small && random_.upto(2) != 0)) return position;
      position = moves[random_.upto(moves.size() - 1)].apply(position);
    }
  }

  // `size` is roughly how many stones the part holds.
  Position draw(const std::string& sample, std::uint64_t size) {
    if (is_start(sample)) return play_from(sample, size);
    const std::shared_ptr<const Game> game = parse_game(sample, context_).game;
    const Arity arity = game->arity();
    const std::size_t length =
        arity.least + random_.upto(std::min<std::size_t>(arity.most, 4) - arity.least);
    const std::uint64_t most =
        game->label_count() > 0 ? game->label_count() - 1 : (size + length - 1) / length;
    const bool board =
        game->key_shape() == KeyShape::board && arity.most == 2;  // Its numbers multiply.
    std::vector<Integer> numbers(length);
    for (Integer& number : numbers) number = random_.upto(board ? (most + 1) / 3 : most);
    return {game, numbers};
  }

  void check(const Position& position) {
    SCOPED_TRACE(position.to_string());
    const bool normal = position.convention() == Convention::normal;
    const Answer answer =
        solve(position, {.moves = all_moves, .need_nimber = normal, .explain = true}, context_);
    ASSERT_EQ(answer.outcome, brute_.wins(position) ? Outcome::win : Outcome::loss);
    EXPECT_EQ(answer.nimber,
              normal ? std::optional<Integer>(brute_.nimber(position)) : std::nullopt);
    EXPECT_TRUE(answer.moves_complete);
    EXPECT_EQ(texts(answer.moves), brute_.moves(position, /*winning_only=*/true));
    EXPECT_EQ(answer.move_count, answer.moves.size());
    EXPECT_TRUE(contains(answer.explanation.back().text,
                         answer.outcome == Outcome::win ? "N-position" : "P-position"));
    for (const Move& move : answer.moves) EXPECT_FALSE(brute_.wins(move.apply(position)));

    // With no tables to start from, and counting without listing.
    Context fresh;
    const Answer brief = solve(position, {.moves = 1, .count_moves = true}, fresh);
    EXPECT_EQ(brief.move_count, answer.move_count);
    EXPECT_EQ(brief.moves_complete, answer.moves.size() <= 1);
    if (!answer.moves.empty()) {
      EXPECT_EQ(results(brief), Strings{results(answer)[0]});
    }
  }

  void check_both(const Position& position) {
    check(position);
    check(position.under(Convention::misere));
  }

  static std::set<BruteForce::MoveText> texts(const std::vector<Move>& moves) {
    std::set<BruteForce::MoveText> found;
    for (const Move& move : moves)
      EXPECT_TRUE(found.insert(BruteForce::text_of(move)).second) << "listed twice";
    return found;
  }

  Context context_;
  std::string game_;
  BruteForce brute_;
  Random random_{2026};
};

TEST_P(Conformance, OnePart) {
  for (int round = 0; round < 80; ++round) check_both(draw(game_, 16));
}

TEST_P(Conformance, SumsWithItself) {
  for (int round = 0; round < 30; ++round)
    check_both(draw(game_, 6) + draw(game_, 5) + draw(game_, 2));
}

TEST_P(Conformance, SumsWithOtherGames) {
  for (const std::string& name : sample_games()) {
    check_both(draw(game_, 7) + draw(name, 5));
  }
  for (int round = 0; round < 40; ++round) {
    check_both(draw(game_, 9) + parse_position(concat("nim ", round % 4), context_));
  }
}

TEST_P(Conformance, PrintsWhatItParses) {
  for (int round = 0; round < 20; ++round) {
    const Position position =
        draw(game_, 9).under(round % 2 == 0 ? Convention::normal : Convention::misere);
    const std::vector<Move> moves = legal_moves(position, all_moves, context_);
    EXPECT_EQ(texts(moves), brute_.moves(position, /*winning_only=*/false));
    Strings printed{position.to_string()};
    for (const Move& move : moves) printed.push_back(move.apply(position).to_string());
    for (const std::string& text : printed) {
      EXPECT_EQ(parse_position(text, context_).to_string(), text);
      EXPECT_EQ(text.find_first_of("\"'`$&|;<>()[]{}*?!~#\\"), std::string::npos) << text;
    }
  }
}

TEST_P(Conformance, PicturesOfferExactlyTheLegalMoves) {
  for (int round = 0; round < 20; ++round) {
    const Position position = draw(game_, 16);
    if (position.terms().size() != 1) continue;
    const std::optional<Picture> drawn = picture(position, 0);
    if (!drawn) continue;
    SCOPED_TRACE(position.to_string());
    std::set<std::pair<std::size_t, std::size_t>> places;
    for (const Spot& spot : drawn->spots) EXPECT_TRUE(places.emplace(spot.row, spot.column).second);
    std::set<BruteForce::MoveText> offered;
    for (const Gesture& gesture : drawn->gestures) {
      offered.insert(BruteForce::text_of(gesture.move));
      ASSERT_FALSE(gesture.clicks.empty());
      EXPECT_LT(std::ranges::max(gesture.clicks), drawn->spots.size());
    }
    EXPECT_EQ(offered, brute_.moves(position, /*winning_only=*/false));
    for (const Move& move : legal_moves(position, all_moves, context_))
      EXPECT_NE(drawn->gesture_of(move), nullptr);
  }
}

class TableConformance : public Conformance {};

TEST_P(TableConformance, Tables) {
  const std::shared_ptr<const Game> game = parse_game(game_, context_).game;
  const Integer last = game->label_count() > 0                ? game->label_count() - 1
                       : game->key_shape() == KeyShape::board ? 3
                       : game->arity().most == 1              ? 16
                                                              : 5;
  for (const Convention convention : {Convention::normal, Convention::misere}) {
    for (const bool outcomes : {false, true}) {
      const Table cells =
          table({game, convention}, {.from = {1}, .to = {last}, .outcomes = outcomes}, context_);
      ASSERT_TRUE(cells.complete());
      ASSERT_GT(cells.size(), 1);
      for (Integer cell = 0; cell < cells.size(); ++cell) {
        const Position position = Position(game, cells.numbers(cell)).under(convention);
        EXPECT_EQ(cells.losing(cell), !brute_.wins(position)) << position.to_string();
        if (cells.outcomes) continue;
        EXPECT_EQ(cells.nimber(cell), brute_.nimber(position)) << position.to_string();
      }
    }
  }
}

// The period holds, no shorter one does, and it starts no earlier.
void expect_least_period(const Period& claim, const std::function<Integer(const Integer&)>& value) {
  constexpr int last_heap = 22;
  const auto holds = [&](const Integer& heap, const Integer& period, const Integer& saltus) {
    return value(heap + period) == value(heap) + saltus;
  };
  const Integer last = std::max<Integer>(last_heap - claim.period, claim.start + claim.period);
  const auto holds_throughout = [&](const Integer& period, const Integer& saltus) {
    for (Integer heap = claim.start; heap <= last; ++heap) {
      if (!holds(heap, period, saltus)) return false;
    }
    return true;
  };
  EXPECT_TRUE(holds_throughout(claim.period, claim.saltus));
  EXPECT_TRUE(claim.start == 0 || !holds(claim.start - 1, claim.period, claim.saltus));
  for (Integer shorter = 1; shorter < claim.period; ++shorter)
    EXPECT_FALSE(holds_throughout(shorter, value(claim.start + shorter) - value(claim.start)));
}

class PeriodConformance : public Conformance {};

TEST_P(PeriodConformance, ATheoremHoldsForTheRules) {
  const std::shared_ptr<const Game> game = parse_game(game_, context_).game;
  for (const Values values : {Values::nimbers, Values::outcomes, Values::misere_outcomes}) {
    const PeriodTheorem* const theorem = context_.workspace().solver(*game).offers().period;
    const std::optional<Period> claim =
        theorem != nullptr ? theorem->period_by_theorem(values) : std::nullopt;
    ASSERT_TRUE(claim || values != Values::nimbers || !game_.starts_with("bash:"));
    // Brute force cannot go round a long period.
    if (!claim || claim->start + claim->period > 100) continue;
    SCOPED_TRACE(static_cast<int>(values));
    expect_least_period(*claim, [&](const Integer& heap) -> Integer {
      const Position position(game, {heap});
      if (values == Values::nimbers) return brute_.nimber(position);
      return brute_.wins(
          position.under(values == Values::outcomes ? Convention::normal : Convention::misere));
    });
  }
}

std::string test_name(const ::testing::TestParamInfo<std::string>& sample) {
  std::string name = sample.param;
  std::ranges::replace_if(name, [](char c) { return !is_letter(c) && !is_digit(c); }, '_');
  return name;
}

Strings named_games() {
  Strings games = sample_games();
  std::erase_if(games, is_start);
  return games;
}

// The theorems of these families turn on their parameters, so more of them are tried.
Strings games_with_periods() {
  const Strings named = named_games();
  std::set<std::string> games(named.begin(), named.end());
  for (int least = 1; least <= 4; ++least) {
    games.insert(concat("bash:", least));
    for (int most = least; most <= 7; most += 2)
      games.insert(concat("subtract:", least, "..", most));
  }
  return {games.begin(), games.end()};
}

INSTANTIATE_TEST_SUITE_P(Games, PeriodConformance, ::testing::ValuesIn(games_with_periods()),
                         test_name);
INSTANTIATE_TEST_SUITE_P(Games, Conformance, ::testing::ValuesIn(sample_games()), test_name);
INSTANTIATE_TEST_SUITE_P(Games, TableConformance, ::testing::ValuesIn(named_games()), test_name);

TEST(Catalog, EveryExampleIsSolvedAndEveryNameIsFound) {
  for (const GameInfo& game : games()) {
    EXPECT_NE(solve(game.example).outcome, Outcome::unknown) << game.example;
    EXPECT_EQ(game_info(game.name).name, game.name);
    for (const std::string_view alias : tokens_of(game.aliases, " "))
      EXPECT_EQ(game_info(alias).name, game.name);
  }
}

}  // namespace
}  // namespace grundy::test
