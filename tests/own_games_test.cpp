// Games that users define, and the limits that end a search.
#include <set>

#include "base/text.hpp"
#include "support/support.hpp"

namespace grundy::test {
namespace {

DefinedGame<int> countdown() {
  return define_game<int>("countdown", [](int n, auto& move) {
    if (n > 0) move(n - 1);
  });
}

DefinedGame<Integer> endless() {
  return define_game<Integer>("endless", [](const Integer& n, auto& move) { move(n + 1); });
}

TEST(OwnGames, TakeManyKindsOfPosition) {
  const auto word = define_game<std::string>("word", [](const std::string& s, auto& move) {
    for (std::size_t i = 0; i + 1 < s.size(); ++i) {
      if (s[i] == s[i + 1]) move(s.substr(0, i), s.substr(i + 2));
    }
  });
  const Answer answer = solve(word("abbbbc"));
  EXPECT_EQ(answer.nimber, 2);
  EXPECT_EQ(word.states(answer.moves.at(0).to()), (Strings{"ab", "bc"}));

  const auto items = define_game<std::set<int>>("items", [](const std::set<int>& set, auto& move) {
    for (const int item : set) move(std::set<int>(set.begin(), set.find(item)));
  });
  EXPECT_EQ(solve(items({2, 3, 5})).nimber, 3);

  const auto walk = define_game<std::tuple<int, bool>>("walk", [](auto at, auto& move) {
    if (std::get<0>(at) < 0) move({std::get<0>(at) + 1, !std::get<1>(at)});
  });
  EXPECT_EQ(results(solve(walk({-3, false}))), Strings{"walk -2 1"});

  const auto stack = define_game<std::vector<std::uint64_t>>("stack", [](auto v, auto& move) {
    if (!v.empty()) v.pop_back(), move(v);
  });
  EXPECT_EQ(results(solve(stack({UINT64_MAX, 1, 2}))), Strings{"stack 18446744073709551615 1"});
}

TEST(OwnGames, MoveIntoHugePositionsOfOthers) {
  const Position huge = parse_position("nim 1e30");
  const auto door = define_game<int>("door", [&](int n, auto& move) {
    if (n > 0) move.into(huge), move.into(huge + huge);
  });
  EXPECT_EQ(solve(door(1)).nimber, 1);
  EXPECT_EQ(solve(door(1).under(Convention::misere)).moves.size(), 1U);
}

TEST(OwnGames, HaveNamesOfTheirOwn) {
  Context context;
  context.add_game(countdown().game());
  EXPECT_EQ(solve(parse_position("countdown 3 4", context), {}, context).nimber, 1);
  EXPECT_TRUE(
      contains(error_of([&] { parse_position("countdown 1e10", context); }), "does not fit"));
  EXPECT_THROW(context.add_game(countdown().game()), Error);
  for (const char* name : {"Nim", "end", "two words", ""}) {
    EXPECT_THROW(context.add_game(define_game<int>(name, [](int, auto&) {}).game()), Error) << name;
  }
}

TEST(OwnGames, ACycleIsShown) {
  const auto ring = define_game<int>("ring", [](int n, auto& move) { move((n + 1) % 3); });
  for (const Convention convention : {Convention::normal, Convention::misere}) {
    EXPECT_TRUE(contains(error_of([&] { solve(ring(0).under(convention)); }),
                         "ring 0 -> ring 1 -> ring 2 -> ring 0"));
  }
}

TEST(OwnGames, AnExceptionPassesThroughAndLeavesNothingHalfDone) {
  for (const Convention convention : {Convention::normal, Convention::misere}) {
    bool broken = true;
    const auto game = define_game<int>("game", [&](int n, auto& move) {
      if (n > 0) move(n - 1);
      if (n == 5 && broken) throw std::domain_error("broken");
      if (n > 1) move(n - 2);
    });
    Context context;
    EXPECT_THROW(solve(game(30).under(convention), {}, context), std::domain_error);
    broken = false;
    EXPECT_EQ(solve(game(30).under(convention), {}, context).outcome,
              convention == Convention::normal ? Outcome::loss : Outcome::win);
  }
}

TEST(Limits, GiveUnknownAndNeverALoss) {
  int asked = 0;
  const std::vector<std::pair<Settings, Limit>> limits{
      {{.time_limit = std::chrono::milliseconds(20)}, Limit::time},
      {{.memory_limit = 1 << 20}, Limit::memory},
      {{.should_stop = [&] { return ++asked % 5 == 0; }}, Limit::cancelled}};
  for (const auto& [settings, limit] : limits) {
    for (const Convention convention : {Convention::normal, Convention::misere}) {
      Context context(settings);
      const Answer answer = solve(endless()(0).under(convention), {}, context);
      EXPECT_EQ(answer.outcome, Outcome::unknown);
      EXPECT_EQ(answer.stop->limit, limit);
      EXPECT_FALSE(answer.moves_complete);
      EXPECT_EQ(solve(countdown()(3), {}, context).outcome, Outcome::win);
    }
  }
}

TEST(Limits, ACancelledTableKeepsWhatItHasAndCanGoOn) {
  std::uint64_t done = 0;
  bool armed = true;
  Context context({.on_progress = [&](const Progress& progress) { done = progress.done; },
                   .should_stop = [&] { return armed && done > 10'000; }});
  const GameChoice game = parse_game("subtract:squares", context);
  const Table part = table(game, {.to = {300'000}}, context);
  ASSERT_EQ(part.stop->limit, Limit::cancelled);
  ASSERT_GT(part.size(), 10'000);
  armed = false;
  EXPECT_EQ(part.summary().sum, table("subtract:squares", {.to = {part.size() - 1}}).summary().sum);
  EXPECT_EQ(table(game, {.to = {300'000}}, context).summary().sum,
            table("subtract:squares", {.to = {300'000}}).summary().sum);
}

TEST(Limits, HopelessSearchIsDeclined) {
  for (const char* position :
       {"misere staircase 1e18 3", "misere fibonacci 1e18", "moore:2 1e9 2e9 3e9 + nim 1"}) {
    const Answer answer = solve(position);
    EXPECT_EQ(answer.outcome, Outcome::unknown) << position;
    EXPECT_NE(answer.stop->limit, Limit::time) << position;
  }
}

TEST(Large, AGameAMillionMovesDeep) {
  const Position deep = countdown()(1'000'001);
  Context context({.time_limit = std::chrono::milliseconds(0)});
  EXPECT_EQ(solve(deep, {}, context).nimber, 1);
  EXPECT_EQ(solve(deep.under(Convention::misere), {}, context).outcome, Outcome::loss);
}

TEST(Large, AGraphAMillionMovesDeep) {
  std::string path;
  for (int i = 0; i < 1'000'001; ++i) path += concat('v', i, " v", i + 1, '\n');
  Context context = context_with({{"f", path}});
  EXPECT_EQ(solve(parse_position("graph:f v0", context), {}, context).nimber, 1);
}

}  // namespace
}  // namespace grundy::test
