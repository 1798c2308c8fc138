#include <bit>
#include <set>

#include "base/nim_factors.hpp"
#include "base/text.hpp"
#include "grundy/picture.hpp"
#include "support/support.hpp"

namespace grundy::test {
namespace {

const std::array<std::string, 3> coin_games{"turtles", "mock-turtles", "ruler"};

std::string respelled(const std::string& position) { return parse_position(position).to_string(); }

// The sets of coins, as bits, that a game may turn: from its description alone.
bool may_turn(const std::string& game, unsigned coins) {
  if (game != "ruler") return std::popcount(coins) <= (game == "turtles" ? 2 : 3);
  return std::has_single_bit((coins >> std::countr_zero(coins)) + 1);
}

TEST(Coins, TheRulesTurnCoins) {
  for (const std::string& game : coin_games) {
    const unsigned heads = 0b1011001;
    std::set<std::string> expected;
    for (unsigned coins = 1; coins < 128; ++coins) {
      if (!may_turn(game, coins) || (heads & std::bit_floor(coins)) == 0) continue;
      std::string faces = " ";
      for (unsigned i = 0; i < 7; ++i) faces += (((heads ^ coins) >> i) & 1U) != 0 ? 'H' : 'T';
      expected.insert(respelled(game + faces));
    }
    Context context;
    std::set<std::string> found;
    for (const Move& move : legal_moves(parse_position(game + " HTTHHTH"), all_moves, context))
      found.insert(move.to().to_string());
    EXPECT_EQ(found, expected);
  }
}

// The theorem's moves are just the legal ones that lose, whatever nimber the rest of a sum has.
void check_against_legal_moves(const std::string& text, std::uint64_t goals) {
  Context context;
  const Position position = parse_position(text, context);
  std::map<Integer, std::multiset<std::string>> options;
  for (const Move& move : legal_moves(position, all_moves, context))
    options[*solve(move.to(), {.moves = 0}, context).nimber].insert(move.to().to_string());
  Integer mex;
  while (options.contains(mex)) ++mex;
  EXPECT_EQ(solve(position).nimber, mex) << text;
  for (std::uint64_t goal = 0; goal < goals; ++goal) {
    const Position sum = position + parse_position(concat("nim ", goal), context);
    const Answer answer = solve(sum, {.moves = all_moves}, context);
    std::multiset<std::string> found;
    for (const Move& move : answer.moves) {
      if (move.part() == 0) found.insert(move.to().to_string());
    }
    ASSERT_EQ(found, options[goal]) << sum.to_string();
    EXPECT_EQ(solve(sum, {.moves = 0, .count_moves = true}, context).move_count,
              answer.moves.size());
  }
}

TEST(Coins, WinningMovesAreThoseOfTheRules) {
  for (const std::string& game : coin_games) {
    check_against_legal_moves(game + " 1 2 9 17 22 32 37", 130);
    for (const std::string& other : coin_games)
      check_against_legal_moves(concat("tartan:", game, ',', other, " 1,1 2,9 5,6 10,3"), 256);
  }
  check_against_legal_moves("tartan:turtles,turtles 23,37 3,260", 300);
}

TEST(Coins, FactorsOfANimberAreAllFound) {
  Budget budget({});
  for (const unsigned product : {1U, 2U, 7U, 16U, 133U, 255U, 256U, 40'000U}) {
    using Pairs = std::multiset<std::pair<Integer, Integer>>;
    Pairs expected;
    for (Integer u = 1; u < 1024; ++u) {
      if (const Integer v = nim_product(product, nim_inverse(u)); v < 1024) expected.emplace(u, v);
    }
    Pairs found;
    for (std::size_t bits = 0; bits < 100; ++bits) {
      const auto keep = [&](const Integer& u, const Integer& v) {
        found.emplace(u, v);
        return u.bit_length() == (bits / 10) + 1 && v.bit_length() == (bits % 10) + 1;
      };
      EXPECT_TRUE(nim_factors(product, bits / 10, bits % 10, {budget, keep, [] { return true; }}));
    }
    EXPECT_EQ(found, expected) << product;
  }
}

TEST(CoinsLarge, HugePlacesHaveWinningMoves) {
  for (const std::string text :
       {"turtles 5 1e18 10^100", "mock-turtles 1e18 2e18", "mock-turtles 10^100 7",
        "ruler 3 10^100", "tartan:turtles,turtles 1e18,1e18 3,5",
        "tartan:turtles,turtles 5e9,5e9 4e9,3e9", "tartan:mock-turtles,turtles 10^40,10^30 10^39,7",
        "tartan:ruler,ruler 1e18,1e18", "tartan:ruler,mock-turtles 10^30,1e18 2,2"}) {
    const Answer answer = solve(text, {.moves = 2});
    EXPECT_FALSE(answer.moves.empty()) << text;
    for (const Move& move : answer.moves)
      EXPECT_EQ(solve(move.to().to_string()).outcome, Outcome::loss) << text;
  }
  // Here the nimber must change by just 1, which few large factors can do.
  const std::string close = "tartan:turtles,mock-turtles 170396290628,2^47";
  const Integer less = *solve(close, {.moves = 0}).nimber - 1;
  const Answer answer = solve(close + " + nim " + less.to_string(), {.moves = 1});
  EXPECT_EQ(solve(answer.moves.at(0).to(), {.moves = 0}).nimber, less);
  EXPECT_EQ(results(solve("ruler 1024 2048")), Strings{"ruler 1..1023 1025..2047"});
}

TEST(Coins, AMoveTooLongToListIsLeftUnfinished) {
  const Answer answer = solve("ruler 2^60 2^61", {.count_moves = true});
  EXPECT_EQ(answer.outcome, Outcome::win);
  EXPECT_TRUE(answer.moves.empty());
  EXPECT_FALSE(answer.moves_complete);
  EXPECT_EQ(answer.move_count, 1);
  EXPECT_EQ(solve("misere ruler 1e18").outcome, Outcome::unknown);
}

TEST(Coins, TablesHoldLoneHeads) {
  const Table grid = table("tartan:ruler,mock-turtles", {.to = {6}});
  const Table rows = table("ruler", {.to = {6}});
  const Table columns = table("mock-turtles", {.to = {6}});
  ASSERT_EQ(grid.size(), 49);
  EXPECT_EQ(rows.nimber(0), 0);
  for (int cell = 0; cell < 49; ++cell)
    EXPECT_EQ(grid.nimber(cell), nim_product(rows.nimber(cell / 7), columns.nimber(cell % 7)));
  const Table misere = table("misere turtles", {.to = {3}});
  for (int place = 0; place <= 3; ++place) EXPECT_EQ(misere.losing(place), place == 1);
}

TEST(Coins, MatchPublishedValues) {
  REQUIRE_REFERENCE(path, "other-sequences.tsv");
  int checked = 0;
  for (const Strings& row : read_rows(path)) {
    const std::vector<std::string_view> values = split(row[3], ',');
    if (row[0] == "Ruler" || row[0] == "Mock Turtles") {
      const Table cells =
          table(join(split(row[0], ' '), "-"), {.from = {1}, .to = {values.size()}});
      for (std::size_t i = 0; i < values.size(); ++i) EXPECT_EQ(cells.nimber(i), big(values[i]));
      ++checked;
    } else if (row[0] == "nimmul_table") {
      const Table cells = table("tartan:turtles,turtles", {.to = {199}});
      for (std::size_t i = 0, a = 0, diagonal = 0; i < values.size(); ++i) {
        EXPECT_EQ(cells.nimber((200 * a) + diagonal - a), big(values[i]));
        if (++a > diagonal) a = 0, ++diagonal;
      }
      ++checked;
    }
  }
  EXPECT_EQ(checked, 3);
}

TEST(Coins, PicturesShowTheFaces) {
  const Picture drawn = picture(parse_position("tartan:ruler,turtles TTH/HTT"), 0).value();
  std::string faces;
  for (const Spot& spot : drawn.spots) {
    if (spot.shape != Shape::text) faces += spot.shape == Shape::head ? 'H' : 'T';
  }
  EXPECT_EQ(faces, "TTHHTT");
  EXPECT_EQ(picture(parse_position("ruler THH"), 0).value().gestures.size(), 5);
  EXPECT_FALSE(picture(parse_position("ruler 1e18"), 0));
}

TEST(Coins, Notation) {
  for (const std::string text : {"turtles HTTH", "Turning-Turtles h t t h t", "turtles(4, 1)",
                                 "翻硬币 正反反正", "turtles [1,4]", "turtles 1..1 4"})
    EXPECT_EQ(respelled(text), "turtles 1 4");
  for (const std::string heads : {"HT/TH", "2,2 1,1", "1 1 2 2", "(h t; t h)", "H/TH/T"})
    EXPECT_EQ(respelled("tartan:尺子,turtles " + heads), "tartan:ruler,turtles 1,1 2,2");
  EXPECT_EQ(respelled("ruler TTT + ruler 2..9 + tartan:ruler,ruler 3,500"),
            "ruler 0 + ruler 2..9 + tartan:ruler,ruler 3,500");
  Context context =
      context_with({{"grid", "H;T\r\n\r\nT;H\r\n"}, {"pairs", "row;column\n1; 1\n2\t2"}});
  for (const std::string file : {"@grid", "@pairs"}) {
    EXPECT_EQ(parse_position("tartan:ruler,ruler " + file, context).to_string(),
              "tartan:ruler,ruler 1,1 2,2");
  }
  Context turned = context_with({{"pairs", "column,row\n1,2\n"}, {"list", "1\n2\n"}});
  EXPECT_EQ(parse_position("tartan:ruler,ruler @pairs", turned).to_string(),
            "tartan:ruler,ruler 2,1");
  EXPECT_TRUE(
      contains(error_of([&] { parse_position("tartan:ruler,ruler @list", turned); }), "line '1'"));
  for (const auto& [text, complaint] : std::vector<std::array<std::string, 2>>{
           {"ruler", "missing"},
           {"ruler 3 3", "twice"},
           {"ruler 0 3", "count from 1"},
           {"tartan:ruler,ruler 0,3", "count from 1"},
           {"ruler 0110", "H and T"},
           {"ruler HTX", "H or T"},
           {"ruler HT/TH", "one row"},
           {"ruler 1..1e18", "too many"},
           {"ruler 1,000", "thousands"},
           {"tartan:ruler 1,1", "two games"},
           {"tartan:ruler,nim 1,1", "not a coin-turning game"},
           {"tartan:ruler,ruler HT TH", "between rows"},
           {"tartan:ruler,ruler 1 2 3", "a row and a column"}}) {
    EXPECT_TRUE(contains(error_of([&] { parse_position(text); }), complaint));
  }
}

}  // namespace
}  // namespace grundy::test
