// Tables, checks and counts of rules that have lists, strings, the move `win` or variables.
#include <nlohmann/json.hpp>

#include "support/support.hpp"

namespace grundy::test {
namespace {

nlohmann::json ask_rule(const std::string& command, const std::string& rule,
                        const std::string& options) {
  const Ran ran = shell("grundy " + command + " --rule '" + rule + "' " + options + " --json");
  EXPECT_EQ(ran.err, "") << options;
  return nlohmann::json::parse(ran.out);
}

TEST(RuleRanges, EveryCellIsWhatSolvingGives) {
  const std::vector<std::pair<std::string, TableOptions>> cases{
      {"g(a: bag) -> g(a - [max(a)]) | g([x-1 for x in a if x > 1]) if a",
       {.from = {1}, .to = {4}, .max_length = 4}},
      {"g(k, s: str) -> g(k-1, s[i:]) for i in 1..len(s) if s[i-1] == \"x\"",
       {.to = {2, 0}, .max_length = 4, .alphabet = "xo", .where = "k < len(s)"}},
      {"g(a: list) -> g(a[1:]) | g(a[:-1]) if a; g(a: list) -> win if sum(a) == 3",
       {.to = {2}, .max_length = 4}},
      {"g(a, b) -> g(a-k, b) | g(a, b-k) for k in 1..3; g(a, b) -> win if a == b + 1",
       {.to = {12}}}};
  for (const auto& [rule, options] : cases) {
    Context context;
    Context apart;
    const GameChoice game{.game = add_rules(rule, {}, context).at(0)};
    const Table cells = table(game, options, context);
    ASSERT_GT(cells.size(), 50) << rule;
    for (Integer cell = 0; cell < cells.size(); ++cell) {
      const Answer answer =
          solve(Position(game.game, cells.numbers(cell)), {.need_nimber = true}, apart);
      ASSERT_EQ(cells.has_nimber(cell) ? std::optional(cells.nimber(cell)) : std::nullopt,
                answer.nimber)
          << answer.position.to_string();
      ASSERT_EQ(cells.outcome(cell), answer.outcome) << answer.position.to_string();
    }
  }
}

TEST(RuleRanges, FormulasSpeakOfListsAndStrings) {
  const std::string heaps = "g(a: bag) -> g(a - [x] + [y]) for x in a for y in 0..x-1";
  EXPECT_EQ(ask_rule("check", heaps, "--length 0..3 --to 3 --nimber 'xor(a)'")["checked"], "35");
  EXPECT_EQ(ask_rule("check", heaps, "--length 0..3 --to 3 --nimber 'sum(a)'")["counterexample"],
            "g 1 1");
  EXPECT_EQ(ask_rule("count", heaps, "--length 3 --to 3 --where 'distinct(a) == a'")["losing"],
            "1");
  const auto strings = ask_rule("table", "g(s: str) -> g(s[1:]) if s",
                                "--length 0..2 --alphabet 10 --where '\"11\" not in s'");
  EXPECT_EQ(strings["positions"].dump(), R"(["","0","1","00","01","10"])");
  EXPECT_TRUE(contains(ask_rule("guess", heaps, "--length 2 --to 3")["reason"], "no law"));
}

TEST(RuleRanges, ALawMayHaveVariables) {
  const std::string take = "K = 3; t(n) -> t(n-k) for k in 1..K";
  EXPECT_EQ(ask_rule("check", take,
                     "--set K=1..8 --to 9 --losing 'n % (K+1) == 0' --where 'n > K'")["checked"],
            "36");
  const auto wrong = ask_rule("check", take, "--set K=1..8 --to 9 --nimber 'n % min(K+1, 5)'");
  EXPECT_EQ(wrong["counterexample"], "t 5");
  EXPECT_EQ(wrong["constants"].dump(), R"({"K":5})");
  for (const char* const options : {"table --to 5", "count --to 5 --where 'n > 1'"}) {
    const Ran ran = shell(std::string("grundy ") + options + " --set K=1..8 --rule '" + take + "'");
    EXPECT_EQ(ran.status, 2) << options;
    EXPECT_TRUE(contains(ran.err, "K")) << options;
  }
}

}  // namespace
}  // namespace grundy::test
