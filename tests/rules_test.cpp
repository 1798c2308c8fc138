// The rule language: its meaning, its errors, and its fast paths against the plain evaluator.
#include "base/text.hpp"
#include "engines/dense/dense_table.hpp"
#include "lang/evaluator.hpp"
#include "lang/formula.hpp"
#include "lang/parser.hpp"
#include "lang/printer.hpp"
#include "lang/recognise.hpp"
#include "support/brute_force.hpp"
#include "support/support.hpp"

namespace grundy::test {
namespace {

Answer solved(const std::string& rule, const std::string& position,
              const RuleOptions& options = {}) {
  Context context;
  add_rules(rule, options, context);
  return solve(parse_position(position, context), {.moves = all_moves}, context);
}

std::int64_t value(const std::string& text) {
  return rules::Evaluator({}, [](std::uint64_t) {})
      .value(rules::parse_formula({.name = "it", .text = text}, {}, {}));
}

std::string recognised(const std::string& rule) {
  const auto found =
      rules::recognise(rules::parse_program({.name = "it", .text = rule}, {}, {}), 0);
  if (found && found->game.empty()) return "take-and-break";
  Context context;
  return found ? parse_game(found->game, context).game->name() : "";
}

TEST(Expressions, MeanWhatPythonMeans) {
  const Strings texts{"-7 // 2",
                      "-7 % 3",
                      "7 % -3",
                      "-2 ** 2",
                      "2 ** 3 ** 2",
                      "1 + 2 << 3 & 28 | 1",
                      "3 > 2 > 1",
                      "1 < 3 < 2",
                      "0 or 5",
                      "2 and 7",
                      "not 1 == 2",
                      "~5 >> 1",
                      "(4 if 0 else 5) * -1",
                      "3 in [1, 3]",
                      "3 not in [1, 3]",
                      "[5, 6, 7][1]",
                      "(6) ^ 3 + 1",
                      "min(3, 1, 2) - abs(-4)"};
  std::string ours;
  for (const std::string& text : texts) {
    ours += concat(value(text), '\n');
    EXPECT_EQ(value(rules::print(rules::parse_formula({.name = "it", .text = text}, {}, {}))),
              value(text))
        << text;
  }
  EXPECT_EQ(ours, shell("python3 -", "for x in [" + join(texts, ", ") + "]: print(int(x))").out);
  EXPECT_EQ(value("7 / 2 + (1 && !0 || 0) + 1e18"), 1'000'000'000'000'000'004);
  EXPECT_EQ(value("is_prime(2**61 - 1) + 2 * is_prime(3215031751) + 4 * (5 in 1..5) + 8 * (9 in "
                  "squares(9))"),
            13);
  EXPECT_EQ(value("isqrt(9223372036854775807)"), 3'037'000'499);
  for (const char* text : {"2**63", "1 << 63", "4e18 + 6e18", "-(-9223372036854775807 - 1)",
                           "1 % 0", "isqrt(-1)", "ctz(0)", "[1][1]", "2 ** -1"}) {
    EXPECT_THROW(value(text), rules::Fault) << text;
  }
}

TEST(Rules, ErrorsPointAtTheirPlace) {
  for (const auto& [rule, complaint] :
       Cases{{"h(n) -> h(n-k)", "line 1, column 13: the name 'k' is not known"},
             {"L = 1\nh(n) -> h(n-1) if n = 2", "line 2, column 21"},
             {"h(n) -> h(n - 10^9)", "^ is xor"},
             {"h(n) -> n - 1", "names its game"},
             {"h(n) -> g(n)", "no rule for a game called 'g'"},
             {"h(n) -> h(n, 1)", "takes 1 number"},
             {"nim(n) -> end", "taken"},
             {"h(n) -> h(n-k) for k in rang(3)", "range"},
             {"h(n) -> h(n-k) for k in 3", "expected a list"},
             {"h(n) -> h(n-2k)", "2*k"},
             {"h(n) -> h(1 if n)", "else"},
             {"h(n) -> h(n-1", "expected"},
             {"h(n) -> h(n) for n in 1..2", "already in use"},
             {"L = 1//0", "division by zero"},
             {"", "no game"},
             {"h(n) -> graph(n)", "no rule"},
             {"h(n) -> h(" + std::string(100, '(') + "1", "nested"},
             {"h(n) -> h(1" + join(Strings(300, "+1"), "") + ")", "chains"},
             {"h(n) -> h(n-1) if 6 // (n-2) > -9", "at h 2: division by zero"},
             {"h(n) -> h(n*n*n)", "overflow"},
             {"h(n) -> h(n % 3 + 1)", "h 3 -> h 1 -> h 2 -> h 3"}}) {
    EXPECT_TRUE(contains(error_of([&] { solved(rule, "h 5"); }), complaint));
  }
  EXPECT_TRUE(
      contains(error_of([] { solved("L = 1; h(n) -> end", "h 1", {.constants = {{"M", "2"}}}); }),
               "no constant 'M'"));
}

TEST(Rules, AFaultThatIsNeverReachedDoesNotSurface) {
  EXPECT_EQ(solved("h(n) -> h(n-2) if 6 // (n-3) != 99", "h 200000").outcome, Outcome::loss);
}

TEST(Rules, ConstantsWarningsAndOtherGames) {
  EXPECT_EQ(solved("L = 2; S = [1, L..4]\nt(n) -> t(n-k)\n  for k in S", "t 9",
                   {.constants = {{"L", "3"}}})
                .nimber,
            solve("subtract:1,3,4 9").nimber);
  EXPECT_EQ(
      results(solved("a(n) -> b(n) + nim(2) | end if n > 0; b(n) -> 2 * a(n-1)", "a 3 + nim 3")),
      (Strings{"b 3 + nim 2", "nim 1"}));
  Strings notes;
  Context context({.time_limit = std::chrono::milliseconds(30),
                   .on_note = [&](std::string_view note) { notes.emplace_back(note); }});
  add_rules("w(a, b) -> w(a-k, b) | w(a, b-k) for k in 1..9 if k != 2; up(n) -> up(n+1)", {},
            context);
  EXPECT_TRUE(notes.empty());
  add_rules("c(n) -> c(n-1) | c(n//2) if n % 2 == 0", {}, context);
  EXPECT_TRUE(contains(notes.at(0), "governs every move"));
  add_rules("x(n) -> x(n-k) for k in 1..n if k^2 <= n", {}, context);
  EXPECT_TRUE(contains(notes.at(1), "a power is written **"));
  EXPECT_EQ(solve(parse_position("up 0", context), {}, context).outcome, Outcome::unknown);
}

TEST(Recognition, FindsTheGameAndNeverAnother) {
  for (const auto& [rule, game] :
       Cases{{"h(n) -> h(n-k) for k in [1,3,4] if k <= n", "subtract:1,3,4"},
             {"h(n) -> h(i) for i in n-1e12..n-2", "subtract:2..1000000000000"},
             {"h(n) -> h(n-k) for k in 1..min(n, 5)", "subtract:1..5"},
             {"h(n) -> h(i) for i in 0..n-1", "nim"},
             {"h(n) -> h(n-k) for k in squares(n)", "subtract:squares"},
             {"h(n) -> h(i) + h(n-t-i) for t in 1..2 for i in 0..n-t", "octal:0.77"},
             {"h(n) -> h(k) + h(n-k) for k in 1..n-1 if 2*k < n", "grundy"},
             {"h(n) -> h(n-1) if n > 1; h(n) -> h(i) + h(n-1-i) for i in 1..(n-1)//2", "octal:0.6"},
             {"h(n) -> h(n-k) for k in 1..n; h(n) -> h(k) + h(n-k) for k in 1..n-1", "lasker"},
             {"h(n) -> end if n == 1; h(n) -> h(n-2)", "octal:0.13"},
             {"h(n) -> h(n-k) for k in [1,3,4] if n != 100000", ""},
             {"h(n) -> h(n-k) for k in [1,3] if n < 100000", ""},
             {"h(n) -> h(n-k) for k in 1..n//2", ""},
             {"h(n) -> h(n-k) for k in 0..3", ""},
             {"h(n) -> h(n+1) | h(n-1)", ""},
             {"h(n) -> h(n-k) for k in -1e9..3", ""},
             {"h(n) -> h(k) + h(n-k) for k in 2..n-1", ""},
             {"h(n) -> h(k) + h(n-k) for k in 0..n", ""}}) {
    EXPECT_EQ(recognised(rule), game) << rule;
  }
  EXPECT_EQ(solved("h(n) -> h(n-k) for k in [1,3,4]", "h 1e18 + nim 3").nimber, 2);
}

// A condition that is always true, and that recognition cannot see through, gives the plain twin.
TEST(Recognition, KeepsEveryMoveOfRandomRules) {
  Random random(15);
  const auto pick = [&](const Strings& choices) {
    return choices[random.upto(choices.size() - 1)];
  };
  int found = 0;
  for (int round = 0; round < 1500; ++round) {
    Strings lines;
    for (std::uint64_t count = 1 + random.upto(1); count > 0; --count) {
      const std::string t = std::to_string(random.upto(3));
      lines.push_back(
          "h(n) -> " +
          pick({"h(n-i)", "h(n-i-" + t + ")", "h(i)", "h(i) + h(n-i-" + t + ")",
                "h(n-i-" + t + ") + h(i-1)", "h(n-1-" + t + ")", "end"}) +
          " for i in " + pick({"0", "1", "1", "2", "n-3", "-1"}) + ".." +
          pick({"n", "n-1", "n-" + t, "3", "n//2", "(n-" + t + ")//2", "min(n,2)", "5000"}) +
          pick({"", "", "", " if i <= n", " if n > i", " if 2*i < n", " if n == 2", " if n >= 2",
                " if n > 1", " if i == n"}));
    }
    const std::string rule = join(lines, "\n");
    if (recognised(rule).empty()) continue;
    SCOPED_TRACE(rule);
    ++found;
    Context fast;
    Context plain;
    add_rules(rule, {}, fast);
    add_rules(join(lines, " if n*n >= 0\n") + " if n*n >= 0", {}, plain);
    BruteForce brute;
    for (int heap = 0; heap < 11; ++heap) {
      const Position position = parse_position(concat("h ", heap, " + nim ", heap % 3), fast);
      const Position twin = parse_position(position.to_string(), plain);
      ASSERT_EQ(BruteForce().moves(position, false), brute.moves(twin, false)) << heap;
      const Answer answer = solve(position, {.moves = 0, .count_moves = true}, fast);
      ASSERT_EQ(answer.nimber, brute.nimber(twin));
      ASSERT_EQ(answer.move_count, brute.moves(twin, true).size());
    }
  }
  EXPECT_GT(found, 100);
}

TEST(DenseTables, MatchThePlainEvaluator) {
  for (const char* rule :
       {"g(a,b) -> g(a-k,b) | g(a,b-k) | g(a-k,b-k) for k in 1..max(a,b)",
        "g(a,b) -> g(a-k, min(a, 2*k)) for k in 1..b", "g(a,b) -> g(a-k, 2*k) for k in 1..b",
        "g(a,b) -> g(b-1, b-1) | g(a-1, b) if a % 3 != 1 or b > 4",
        "g(a,b) -> g(i,b) + g(a-i-2,b) + g(0,b//2) for i in 0..a if i > 0 and a % i != 1; g(a,b) "
        "-> end if a & b == 2",
        "g(a,b) -> g(a-d,b) for d in divisors(a+b) if (d * 3000000000 + b) % 7 < 5",
        "g(a,b) -> g(a, b-k) for k in [1, 3..5] if not abs(a-b) >> 1 == k"}) {
    SCOPED_TRACE(rule);
    const rules::Program program = rules::parse_program({.name = "it", .text = rule}, {}, {});
    Budget budget({.vector_code = std::string_view(rule).size() % 2 == 0});
    rules::DenseTable dense(program.games[0], 0, budget);
    ASSERT_TRUE(dense.build(std::vector<Integer>{12, 11}));
    Context context;
    const auto game = add_rules(rule, {}, context)[0];
    for (int cell = 0; cell < 13 * 12; ++cell) {
      const std::vector<Integer> key{cell / 12, cell % 12};
      // A small position is settled by search.
      ASSERT_EQ(dense.at(key), solve({game, key}, {.moves = 0}, context).nimber) << cell;
    }
  }
  Context context;
  const Table ours =
      table({add_rules("w(a,b) -> w(a-k,b) | w(a,b-k) | w(a-k,b-k) for k in 1..max(a,b)", {},
                       context)[0]},
            {.from = {1}, .to = {30, 1100}}, context);
  EXPECT_EQ(ours.summary().sum, table("wythoff", {.from = {1}, .to = {30, 1100}}).summary().sum);
}

// Each line "# try: POSITION -> OUTCOME" is a test.
TEST(Examples, EveryRuleFileGivesWhatItSays) {
  const std::string files = shell("ls examples/rules/*.rules").out;
  EXPECT_GE(tokens_of(files, "\n").size(), 20U);
  for (const std::string_view file : tokens_of(files, "\n")) {
    const std::string text = read_file(std::string(file));
    EXPECT_TRUE(contains(text, "# try: "));
    for (const std::string_view line : split(text, '\n')) {
      if (!line.starts_with("# try: ")) continue;
      const std::size_t arrow = line.find(" -> ");
      const Ran ran = shell(concat("grundy solve --rules ", file, ' ', line.substr(7, arrow - 7)));
      EXPECT_TRUE(contains(ran.out, concat("outcome: ", line.substr(arrow + 4)))) << file;
      EXPECT_EQ(ran.err, "");
    }
  }
}

}  // namespace
}  // namespace grundy::test
