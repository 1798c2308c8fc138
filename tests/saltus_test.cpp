// Periods with a saltus, each against nimbers that come straight from the rules.
#include <set>

#include "base/text.hpp"
#include "engines/tables/break_engine.hpp"
#include "engines/tables/rising_splits.hpp"
#include "games/catalog.hpp"
#include "games/heaps/take_and_break.hpp"
#include "support/support.hpp"

namespace grundy::test {
namespace {

using PlainNimbers = std::vector<std::size_t>;

std::size_t first_unmarked(const std::vector<char>& marks) {
  return static_cast<std::size_t>(std::ranges::find(marks, 0) - marks.begin());
}

PlainNimbers plain_hexadecimal(const std::string& code, std::size_t count) {
  const BreakRule rule = parse_octal_code(code);
  PlainNimbers g;
  for (std::size_t n = 0; n < count; ++n) {
    std::vector<char> marks((4 * n) + 4);
    for (std::size_t take = 0; take <= std::min<std::size_t>(n, rule.largest_take); ++take) {
      const std::size_t rest = n - take;
      if (rule.allows(take, rest == 0 ? 0 : 1)) marks.at(rest == 0 ? 0 : g[rest]) = 1;
      for (std::size_t a = 1; rule.allows(take, 2) && 2 * a <= rest; ++a)
        marks.at(g[a] ^ g[rest - a]) = 1;
      for (std::size_t a = 1; rule.allows(take, 3) && 3 * a <= rest; ++a) {
        for (std::size_t b = a; a + b + b <= rest; ++b) marks.at(g[a] ^ g[b] ^ g[rest - a - b]) = 1;
      }
    }
    g.push_back(first_unmarked(marks));
  }
  return g;
}

// The law holds, starts no earlier, and has no shorter period.
void expect_least_law(const Period& law, const PlainNimbers& g) {
  const std::size_t start = law.start.clamped();
  const std::size_t lap = law.period.clamped();
  ASSERT_LT(start + (2 * lap), g.size());
  const auto holds = [&](std::size_t from, std::size_t shift) {
    for (std::size_t n = from; n + shift < g.size(); ++n) {
      if (g[n + shift] - g[n] != g[start + shift] - g[start]) return false;
    }
    return true;
  };
  EXPECT_EQ(law.saltus, g[start + lap] - g[start]);
  EXPECT_TRUE(holds(start, lap));
  EXPECT_TRUE(start == 0 || !holds(start - 1, lap));
  for (std::size_t shorter = 1; shorter < lap; ++shorter) EXPECT_FALSE(holds(start, shorter));
}

TEST(Saltus, HexadecimalLawsHoldFarPastTheirProof) {
  Random random(31);
  int rising = 0;
  for (int round = 0; round < 120; ++round) {
    std::string code = concat("0048C"[random.upto(4)], '.');
    for (std::uint64_t digits = 1 + random.upto(3); digits > 0; --digits)
      code += "0123456789ABCDEF"[random.upto(15)];
    SCOPED_TRACE(code);
    const PeriodAnswer answer = period("octal:" + code, {.to = 80});
    if (answer.status != PeriodStatus::proved || answer.period->saltus == 0) continue;
    expect_least_law(*answer.period, plain_hexadecimal(code, 200));
    EXPECT_EQ(period("octal:" + code, {.to = answer.computed - 1}).status, PeriodStatus::proved);
    ++rising;
  }
  EXPECT_GT(rising, 10);
}

TEST(Saltus, LawsThatBreakLateAreNotProved) {
  const PeriodAnswer trap = period("octal:0.F6", {.to = 1900});
  EXPECT_EQ(trap.status, PeriodStatus::observed);
  EXPECT_EQ(trap.period, (Period{43, 604, 32}));
  EXPECT_NE(period("octal:0.91", {.to = 1990}).status, PeriodStatus::proved);
}

TEST(Saltus, SplitsByDigitsAreAllTheSplits) {
  Random random(32);
  for (const char* code : {"0.8", "0.AA", "0.1B", "0.8B", "0.083", "0.3DA"}) {
    const PlainNimbers g = plain_hexadecimal(code, 160);
    Budget budget({});
    Reservation memory(budget, table_task);
    Sequence nimbers(/*outcomes=*/false, memory);
    for (const std::size_t value : g) nimbers.append(value);
    nimbers.set_period(period(concat("octal:", code)).period.value());
    for (std::size_t round = 0; round < 40; ++round) {
      const std::size_t total = 45 + random.upto(110);
      const std::size_t value = random.upto(g[total] + 2);
      const std::size_t pieces = 2 + (round % 2);
      std::vector<SplitHeaps> expected;
      for (std::size_t a = pieces - 2; a <= (pieces == 2 ? 0 : total); ++a) {
        for (std::size_t b = std::max<std::size_t>(a, 1); a + b + b <= total; ++b) {
          if ((g[a] ^ g[b] ^ g[total - a - b]) == value) expected.push_back({a, b, total - a - b});
        }
      }
      std::vector<SplitHeaps> found;
      rising_splits(nimbers, total, pieces, value, budget, [&](const SplitHeaps& heaps) {
        found.push_back(heaps);
        return true;
      });
      std::ranges::sort(found);
      EXPECT_EQ(found, expected) << code << ' ' << total << ' ' << value;
    }
  }
}

TEST(Saltus, AllButLawsMatchThePlainTable) {
  Random random(33);
  for (int round = 0; round < 60; ++round) {
    std::set<std::size_t> barred;
    for (std::uint64_t left = 1 + random.upto(4); left > 0; --left)
      barred.insert(1 + random.upto(11));
    const std::string game = "all-but:" + join(std::vector(barred.begin(), barred.end()), ",");
    SCOPED_TRACE(game);
    const PeriodAnswer answer = period(game);
    ASSERT_EQ(answer.status, PeriodStatus::proved);
    PlainNimbers g;
    for (std::size_t n = 0; n < 100 + (3 * answer.computed); ++n) {
      std::vector<char> marks(n + 1);
      for (std::size_t take = 1; take <= n; ++take) {
        if (!barred.contains(take)) marks[g[n - take]] = 1;
      }
      g.push_back(first_unmarked(marks));
    }
    expect_least_law(*answer.period, g);
    const auto last_loss = std::find(g.rbegin(), g.rend(), 0);
    EXPECT_EQ(period(game, {.outcomes = true}).period, (Period{1, g.rend() - last_loss, 0}));

    const std::size_t heap = g.size() - 1;
    const std::size_t value = random.upto(1) == 0 ? random.upto(g[heap]) : g[heap - 1];
    Strings expected;
    for (std::size_t take = 1; take <= heap; ++take) {
      if (!barred.contains(take) && g[heap - take] == value)
        expected.push_back(concat(game, ' ', heap - take));
    }
    Strings found = results(solve(concat(game, ' ', heap, " + nim ", value), {.moves = all_moves}));
    std::erase_if(found, [](const std::string& to) { return to.starts_with("nim"); });
    EXPECT_EQ(found, expected);
  }
}

TEST(Saltus, RowsOfWythoffMatchTheGrid) {
  constexpr std::size_t columns = 1500;
  const Table grid = table("wythoff", {.to = {10, columns - 1}});
  for (std::size_t row = 0; row <= 10; ++row) {
    SCOPED_TRACE(row);
    PlainNimbers g;
    for (std::size_t n = 0; n < columns; ++n)
      g.push_back(grid.nimber((row * columns) + n).clamped());
    const PeriodAnswer answer = period("wythoff", {.row = row});
    ASSERT_EQ(answer.status, PeriodStatus::proved);
    expect_least_law(*answer.period, g);
  }
  EXPECT_TRUE(contains(error_of([] { period("wythoff"); }), "--row"));
  EXPECT_TRUE(contains(error_of([] { period("kayles", {.row = 1}); }), "no rows"));
  EXPECT_EQ(period("wythoff", {.row = big("1e30")}).status, PeriodStatus::unknown);
}

TEST(Saltus, WinningMovesComeAtAnySize) {
  for (const char* text :
       {"octal:0.8 1e18", "octal:0.1F9 7^90 + nim 3^100", "octal:0.28 1e30 + nim 1e29",
        "all-but:2,3,5 1e40 + nim 1e30", "wythoff 5 1e18 + nim 1e17",
        "wythoff 1e18 7 + nim 10^18-3", "wythoff 5 1e18 + wythoff 1e18 3"}) {
    const Position position = parse_position(text);
    const Answer answer = solve(position, {.need_nimber = true});
    ASSERT_FALSE(answer.moves.empty()) << text;
    for (const Move& move : answer.moves)
      EXPECT_EQ(solve(move.apply(position)).outcome, Outcome::loss) << text;
  }
  EXPECT_EQ(period("octal:0.8", {.outcomes = true}).period, (Period{1, 4, 0}));
}

TEST(Saltus, ARuleIsRecognisedAsAllBut) {
  for (const char* condition : {"k not in [3, 2]", "k != 2 and k != 3"}) {
    Context context;
    add_rules(concat("h(n) -> h(n-k) for k in 1..n if ", condition), {}, context);
    const Answer answer = solve(parse_position("h 1e30", context), {}, context);
    EXPECT_TRUE(contains(answer.method, "recognised as all-but:2..3"));
    EXPECT_EQ(answer.nimber, solve("all-but:2,3 1e30").nimber);
  }
}

TEST(Saltus, AUsersNameHidesANewerBuiltInGame) {
  Context context;
  const auto games = add_rules("allbut(n) -> allbut(n-1)", {}, context);
  EXPECT_EQ(solve(parse_position("allbut 6", context), {}, context).nimber, 0);
  EXPECT_EQ(solve(parse_position("allbut:1 6", context), {}, context).nimber, 3);
  EXPECT_EQ(entry_of(*games[0]), nullptr);
  EXPECT_EQ(entry_of(*parse_game("allbut:1", context).game), find_game("all-but"));
  EXPECT_TRUE(contains(error_of([&] { add_rules("Nim(n) -> Nim(n-1)", {}, context); }), "taken"));
}

TEST(SaltusLarge, Reference) {
  REQUIRE_REFERENCE(path, "saltus.tsv");
  int checked = 0;
  for (const Strings& row : read_rows(path)) {
    const std::string mark = "wythoff-row:";
    const PeriodAnswer answer = row[0].starts_with(mark)
                                    ? period("wythoff", {.row = big(row[0].substr(mark.size()))})
                                    : period(row[0], {.to = 20'000});
    EXPECT_EQ(answer.status, PeriodStatus::proved) << row[0];
    EXPECT_EQ(answer.period, (Period{big(row[1]), big(row[3]), big(row[2])})) << row[0];
    ++checked;
  }
  EXPECT_GT(checked, 0);
}

}  // namespace
}  // namespace grundy::test
