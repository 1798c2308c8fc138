// Take-and-break tables against the plain loop, their periods, and their moves at any size.
#include "games/heaps/take_and_break.hpp"

#include "base/text.hpp"
#include "engines/tables/break_engine.hpp"
#include "support/support.hpp"

namespace grundy::test {
namespace {

using HeapNimbers = std::vector<std::uint32_t>;

// Reads the digits itself, and stamps every option. "grundy" is Grundy's game.
HeapNimbers plain_table(const std::string& code, std::size_t count) {
  const bool unequal = code == "grundy";
  const std::string digits = unequal ? "4" : code.substr(0, 1) + code.substr(2);
  HeapNimbers table(count);
  HeapNimbers stamps(1 << 16, UINT32_MAX);
  std::uint32_t* const g = table.data();
  std::uint32_t* const stamp = stamps.data();
  for (std::uint32_t n = 0; n < count; ++n) {
    for (std::uint32_t take = 0; take < digits.size() && take <= n; ++take) {
      const int digit = std::stoi(digits.substr(take, 1), nullptr, 16);
      const std::uint32_t rest = n - take;
      if ((digit & (rest == 0 ? 1 : 2)) != 0) stamp[rest == 0 ? 0 : g[rest]] = n;
      for (std::uint32_t a = 1; (digit & 4) != 0 && 2 * a + (unequal ? 1 : 0) <= rest; ++a)
        stamp[g[a] ^ g[rest - a]] = n;
      for (std::uint32_t a = 1; (digit & 8) != 0 && 3 * a <= rest; ++a) {
        for (std::uint32_t b = a; a + (2 * b) <= rest; ++b)
          stamp[g[a] ^ g[b] ^ g[rest - a - b]] = n;
      }
    }
    while (stamp[g[n]] == n) ++g[n];
  }
  return table;
}

struct Way {
  BreakOverrides overrides;
  Settings settings;
};

HeapNimbers engine_table(const std::string& code, std::size_t count, const Way& way) {
  const BreakRule rule = code == "grundy" ? unequal_splits() : parse_octal_code(code);
  Budget budget(way.settings);
  Reservation memory(budget, "test");
  Sequence table(/*outcomes=*/false, memory);
  BreakEngine engine(rule, budget, way.overrides);
  for (const std::size_t end : {count / 3, (count / 3) + 1, count}) engine.extend(table, end);
  HeapNimbers values(count);
  for (std::size_t n = 0; n < count; ++n) values[n] = static_cast<std::uint32_t>(table.get(n));
  return values;
}

std::vector<Way> every_way() {
  using enum BreakMethod;
  using Shape = SparsePlanes::Shape;
  return {{{}, {.threads = 1}},
          {{.method = dense_scan, .always_threads = true}, {.threads = 2}},
          {{.method = sparse_scan, .always_threads = true}, {.threads = 3}},
          {{.method = sparse_scan}, {.threads = 1, .vector_code = false}},
          {{.method = sparse_planes}, {.threads = 1}},
          {{.method = sparse_planes, .shape = Shape{}}, {.threads = 1, .vector_code = false}},
          {{.method = sparse_planes, .shape = Shape{.tile = 32, .lead = 3}, .always_threads = true},
           {.threads = 2}},
          {{.method = sparse_planes, .shape = Shape{.lead = 2, .most_bytes = 0}}, {.threads = 1}}};
}

void expect_same(const HeapNimbers& found, const HeapNimbers& expected, const std::string& what) {
  const auto differs = std::ranges::mismatch(found, expected).in1;
  EXPECT_TRUE(differs == found.end()) << what << " differs at heap " << differs - found.begin();
}

void expect_every_way_matches(const std::string& code, std::size_t count) {
  const HeapNimbers expected = plain_table(code, count);
  int number = 0;
  for (const Way& way : every_way())
    expect_same(engine_table(code, count, way), expected, concat(code, " way ", number++));
}

std::string random_code(Random& random, std::size_t length, std::uint64_t largest_digit) {
  std::string code = random.upto(3) == 0 ? "4." : "0.";
  while (length-- > 0) code += "0123456789ABCDEF"[random.upto(largest_digit)];
  return code;
}

TEST(BreakEngine, EveryMethodMatchesThePlainLoopOnRandomCodes) {
  Random random(12);
  for (std::size_t round = 0; round < 24; ++round)
    expect_every_way_matches(random_code(random, 2 + (round % 4), 7), 1500);
  expect_every_way_matches("0.1" + std::string(40, '0') + "204" + std::string(300, '0') + "6",
                           2500);
}

TEST(BreakEngine, EveryMethodMatchesWhereParityOrUnequalSplitsMatter) {
  for (const char* code : {"0.104", "0.106", "0.127", "0.16", "0.454", "0.56", "grundy"})
    expect_every_way_matches(code, 5000);
}

TEST(BreakEngine, ThreeWaySplitsMatchThePlainLoop) {
  Random random(13);
  for (int round = 0; round < 30; ++round) {
    const std::string code = random_code(random, 2, 15) + "8";
    expect_same(engine_table(code, 150, {}), plain_table(code, 150), code);
  }
}

// These pass one byte and one window of values, and keep meeting rare heaps and record values.
TEST(Large, LongRunsMatchThePlainLoop) {
  for (const auto& [code, count] : {std::pair{"0.6", 50'000},
                                    {"0.376", 60'000},
                                    {"0.564", 16'000},
                                    {"0.06", 25'000},
                                    {"grundy", 60'000}}) {
    const HeapNimbers expected = plain_table(code, static_cast<std::size_t>(count));
    expect_same(engine_table(code, expected.size(), {{}, {.threads = 2}}), expected, code);
    expect_same(engine_table(code, expected.size(), {{}, {.threads = 1, .vector_code = false}}),
                expected, code);
  }
}

// Far beyond the plain loop, the planes answer to the scan, which shares none of their code. 0.376
// has rare heaps past a million, and 0.6 a record at 1,274,955.
TEST(Large, LongerRunsMatchTheScan) {
  const Way scan{{.method = BreakMethod::sparse_scan}, {}};
  const Way cramped{{.shape = SparsePlanes::Shape{.lead = 3, .most_bytes = 0}}, {.threads = 2}};
  for (const auto& [code, count] :
       {std::pair{"0.376", 1'200'000U}, {"0.6", 1'300'000U}, {"0.106", 600'000U}}) {
    const HeapNimbers expected = engine_table(code, count, scan);
    expect_same(engine_table(code, count, {}), expected, code);
    expect_same(engine_table(code, count / 2, cramped), expected, code);
  }
}

TEST(Census, FindsTheSparsestSpace) {
  for (const char* code : {"0.6", "0.106", "0.454"}) {
    const BreakRule rule = parse_octal_code(code);
    Budget budget({});
    Reservation memory(budget, "test");
    Sequence table(/*outcomes=*/false, memory);
    for (const std::uint32_t value : plain_table(code, 1500)) table.append(value);
    const auto rare_in = [&](SparseSpace space) {
      std::uint64_t count = 0;
      for (std::uint64_t heap = 1; heap < table.stored(); ++heap)
        count += space.common(table.get(heap), heap) ? 0U : 1U;
      return count;
    };
    Census census;
    census.update(table, budget);
    const Census::Choice choice = census.sparsest(rule);
    EXPECT_EQ(choice.rare_count, rare_in(choice.space));
    EXPECT_EQ(choice.space.parity, std::string(code) == "0.106" ? 1U : 0U);
    for (std::uint32_t mask = 1; mask < 128; ++mask)
      EXPECT_LE(choice.rare_count, rare_in({.mask = mask}));
  }
}

TEST(BreakPeriods, HaveTheirLeastStart) {
  EXPECT_EQ(period("octal:0.0").status, PeriodStatus::proved);
  EXPECT_EQ(period("octal:0.07").period, (Period{34, 53, 0}));
  EXPECT_EQ(period("octal:0.127").period, (Period{4, 46'578, 0}));
  EXPECT_EQ(period("kayles").period, (Period{12, 71, 0}));
  EXPECT_EQ(period("kayles").computed, 168U);
  EXPECT_EQ(period("kayles", {.to = 167}).status, PeriodStatus::proved);
  EXPECT_NE(period("kayles", {.to = 166}).status, PeriodStatus::proved);
  EXPECT_EQ(period("kayles", {.outcomes = true}).period, (Period{1, 1, 0}));
  EXPECT_EQ(period("lasker").period, (Period{4, 1, 4}));
  EXPECT_NE(period("octal:0.004", {.to = 4}).status, PeriodStatus::proved);
}

void expect_no_false_proof(const std::string& code, std::size_t bounds, std::size_t checked) {
  const HeapNimbers truth = plain_table(code, checked);
  Context context;
  const GameChoice game = parse_game("octal:" + code, context);
  bool proved_before = false;
  for (std::size_t last = 0; last < bounds; ++last) {
    Context fresh;
    const PeriodAnswer answer = period(game, {.to = last}, fresh);
    if (answer.status != PeriodStatus::proved) {
      ASSERT_FALSE(proved_before) << code << " to " << last;
      continue;
    }
    if (std::exchange(proved_before, true)) continue;
    ASSERT_EQ(answer.computed, last + 1) << code;
    const std::size_t start = answer.period->start.clamped();
    const std::size_t lap = answer.period->period.clamped();
    const std::uint64_t saltus = answer.period->saltus.clamped();
    ASSERT_TRUE(start == 0 || truth[start - 1] + saltus != truth[start - 1 + lap]) << code;
    for (std::size_t n = start; n + lap < truth.size(); ++n)
      ASSERT_EQ(truth[n] + saltus, truth[n + lap]) << code << " to " << last;
  }
}

TEST(BreakPeriods, NoThreeDigitCodeIsProvedFalselyAtAnySmallBound) {
  for (int code = 0; code < 1024; ++code) {
    expect_no_false_proof(concat(code / 512 * 4, '.', code / 64 % 8, code / 8 % 8, code % 8), 48,
                          400);
  }
  for (int code = 0; code < 256; ++code) {
    expect_no_false_proof(
        concat("0.", "0123456789ABCDEF"[code / 16], "0123456789ABCDEF"[code % 16]), 36, 110);
  }
}

TEST(BreakPeriods, ASaltusOfThreeIsOnlyObserved) {
  const PeriodAnswer answer = period("octal:0.3F", {.to = 300});
  EXPECT_EQ(answer.status, PeriodStatus::observed);
  EXPECT_EQ(answer.period, (Period{6, 0, 3}));
  for (const char* position : {"octal:0.3F 1e18", "officers 1e18"}) {
    Context context({.time_limit = std::chrono::milliseconds(100)});
    const Answer unknown = solve(parse_position(position), {}, context);
    EXPECT_EQ(unknown.outcome, Outcome::unknown);
    EXPECT_TRUE(contains(unknown.stop->reason, "heaps with no period proved"));
  }
}

// Every option of one heap is put to a table of nimbers, which may run through a period.
TEST(BreakMoves, MatchTheOptionsPastThePeriod) {
  Random random(14);
  for (const char* name : {"kayles", "dawson", "octal:0.51", "octal:4.7", "octal:0.152",
                           "octal:0.A", "octal:0.F", "lasker"}) {
    Context context;
    const GameChoice game = parse_game(name, context);
    ASSERT_EQ(period(game, {.to = 1000}, context).status, PeriodStatus::proved) << name;
    for (int round = 0; round < 12; ++round) {
      const std::uint64_t heap =
          random.upto(std::string(name).size() == 9 && name[8] > '9' ? 90 : 700);
      const Table nimbers = table(game, {.to = {heap}}, context);
      const Integer wanted = random.upto(std::string(name) == "lasker" ? 700 : 5);
      const Position position =
          Position(game.game, {heap}) + parse_position(concat("nim ", wanted));
      Strings expected;
      for (const Move& move : legal_moves(position, all_moves, context)) {
        const Position to = move.to();
        Integer value;
        for (const Integer& piece : to.terms()[0].numbers())
          value ^= move.part() == 0 ? nimbers.nimber(piece) : piece ^ nimbers.nimber(heap) ^ wanted;
        if (value == wanted) expected.push_back(to.to_string());
      }
      EXPECT_EQ(results(solve(position, {.moves = all_moves}, context)), expected)
          << position.to_string();
      EXPECT_EQ(solve(position, {.moves = 0, .count_moves = true}, context).move_count,
                expected.size())
          << position.to_string();
    }
  }
}

TEST(BreakMoves, ComeAtOnceAtAnySize) {
  for (const char* text :
       {"kayles 1e18 + dawson 10^50", "lasker 7^100 + nim 3^150", "octal:0.F 1e30 + nim 3"}) {
    const Position position = parse_position(text);
    const Answer answer = solve(position);
    ASSERT_FALSE(answer.moves.empty()) << text;
    for (const Move& move : answer.moves)
      EXPECT_EQ(solve(move.apply(position)).outcome, Outcome::loss);
  }
  EXPECT_EQ(results(solve("kayles 1")), Strings{"kayles 0"});
}

TEST(BreakGames, MisereKaylesIsNotAntiNim) {
  EXPECT_EQ(solve("misere kayles 8").outcome, Outcome::win);
  EXPECT_EQ(solve("misere kayles 9").outcome, Outcome::loss);
  EXPECT_EQ(solve("misere kayles 1 5").outcome, Outcome::loss);
}

TEST(BreakGames, CodesHaveOneSpellingAndBadOnesAreRefused) {
  EXPECT_EQ(parse_position("octal:.60 3 + octal:4. 1 + octal:0.3f 2").to_string(),
            "octal:0.6 3 + octal:4.0 1 + octal:0.3F 2");
  for (const char* code : {"137", "0.1g", "1.7", "10.7", ".", "0.1.2"})
    EXPECT_TRUE(contains(error_of([&] { parse_octal_code(code); }), code));
  EXPECT_THROW(parse_octal_code("0." + std::string(1001, '7')), Error);
}

}  // namespace
}  // namespace grundy::test
