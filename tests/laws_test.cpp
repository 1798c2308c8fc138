// Checking and counting, and laws as code.
#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "lang/formula.hpp"
#include "lang/functions.hpp"
#include "lang/printer.hpp"
#include "support/support.hpp"

namespace grundy::test {
namespace {

using nlohmann::json;

CheckAnswer checked(const std::string& game, LawKind kind, const std::string& formula,
                    const Range& range) {
  Context context;
  return check(parse_game(game, context), kind, formula, range, context);
}

TEST(Check, HoldsOrShowsTheLeastCounterexample) {
  EXPECT_EQ(
      checked("wythoff", LawKind::losing, "min(a,b) == floor_phi(abs(a-b))", {.to = {200}}).checked,
      40'401);
  const CheckAnswer wrong =
      checked("wythoff", LawKind::losing, "a + b == 0", {.to = {big("1e18")}});
  EXPECT_EQ(wrong.counterexample->position.to_string(), "wythoff 1 2");
  EXPECT_EQ(wrong.checked, 8);
  EXPECT_EQ(wrong.counterexample->options.size(), 4U);
  EXPECT_EQ(
      checked("nim", LawKind::nimber, "a ^ b ^ c", {.from = {1, 0, 2}, .to = {3, 5, 4}}).checked,
      54);
  EXPECT_EQ(checked("misere nim", LawKind::losing, "n == 1", {.to = {9}}).holds, true);
  EXPECT_TRUE(contains(error_of([] { checked("nim", LawKind::nimber, "n * n // n", {.to = {9}}); }),
                       "at nim 0: division by zero"));

  const Ran ran = shell("grundy check kayles --to 100 --nimber 'n % 4' --json");
  EXPECT_EQ(ran.status, 1);
  EXPECT_TRUE(ran.out.starts_with(R"({"holds":false,"checked":"5","counterexample":"kayles 4")"));
  const Ran cut = shell("grundy check nim --to 1e15 --nimber n --time 0.05 --json");
  EXPECT_EQ(cut.status, 3);
  EXPECT_TRUE(json::parse(cut.out)["holds"].is_null());
}

TEST(Count, MatchesTryingEverySum) {
  Context context;
  for (const char* name : {"subtract:2,3,7", "kayles", "nim"}) {
    const GameChoice game = parse_game(name, context);
    const Table cells = table(game, {.from = {3}, .to = {11}}, context);
    std::array<std::array<Integer, 2>, 2> expected;  // By order, and by outcome.
    for (int code = 0; code < 9 * 9 * 9 * 9; ++code) {
      const std::array<int, 4> heaps{code % 9, code / 9 % 9, code / 81 % 9, code / 729};
      Integer sum;
      for (const int heap : heaps) sum ^= cells.nimber(heap);
      ++expected[0][sum == 0 ? 0 : 1];
      expected[1][sum == 0 ? 0 : 1] += std::ranges::is_sorted(heaps);
    }
    for (const bool unordered : {false, true}) {
      for (const int modulus : {1, 2, 12, 64, 1'000'000'007}) {
        const CountAnswer answer = count(game,
                                         {.range = {.from = {3}, .to = {11}},
                                          .heaps = 4,
                                          .unordered = unordered,
                                          .modulus = modulus},
                                         context);
        EXPECT_EQ(answer.losing, expected[unordered ? 1 : 0][0] % modulus);
        EXPECT_EQ(answer.winning, expected[unordered ? 1 : 0][1] % modulus);
      }
    }
  }
}

TEST(Count, KnownValuesAndHugeOnes) {
  Context context;
  const auto divisors = add_rules("h(n) -> h(n-d) for d in divisors(n) if d < n", {}, context)[0];
  EXPECT_EQ(count({divisors}, {.range = {.from = {1}, .to = {10}}, .heaps = 3}, context).winning,
            692);
  EXPECT_EQ(count(parse_game("subtract:squares", context),
                  {.range = {.to = {29}}, .heaps = 3, .unordered = true}, context)
                .losing,
            1160);
  // A quarter of the sums are lost when the four nimbers are equally common.
  EXPECT_EQ(
      count(parse_game("bash:3", context), {.range = {.to = {big("4e18-1")}}, .heaps = 2}, context)
          .losing,
      big("4e36"));
  EXPECT_EQ(count(parse_game("nim", context),
                  {.range = {.to = {1}}, .heaps = big("1e18"), .modulus = 6}, context)
                .losing,
            2);
  EXPECT_EQ(count(parse_game("nim", context), {.range = {.to = {3}}, .heaps = big("1e18")}, context)
                .losing,
            std::nullopt);
  EXPECT_EQ(count(parse_game("misere nim", context), {.range = {.to = {9}}}, context).losing, 1);
  EXPECT_THROW(
      count(parse_game("wythoff", context), {.range = {.to = {9}}, .unordered = true}, context),
      Error);
}

// Both languages must print `expected` for `call`, with n from 1 to 300 and then 10^18.
void expect_code_gives(const std::string& cpp, const std::string& python, const std::string& call,
                       const std::string& expected) {
  Scratch folder;
  folder.write(
      "law.cpp",
      concat(cpp,
             "#include <cstdio>\nint main() { for (long long i = 1; i <= 301; ++i) { long long n "
             "= i > 300 ? 1000000000000000000 : i; printf(\"%lld\\n\", (long long)",
             call, "); } }"));
  const Ran compiled = shell(concat("cd ", folder.path(""),
                                    " && c++ -std=c++11 -Wall -Wextra -Werror law.cpp && ./a.out"));
  EXPECT_EQ(compiled.out, expected) << cpp << compiled.err;
  EXPECT_EQ(shell("python3 -",
                  concat(python, "for n in [*range(1, 301), 10**18]: print(int(", call, "))"))
                .out,
            expected)
      << python;
}

TEST(Code, CompilesAndGivesTheLaw) {
  for (const auto& [question, call] :
       std::vector<std::pair<std::string, std::string>>{{"period kayles", "nimber"},
                                                        {"period lasker", "nimber"},
                                                        {"period misere subtract:2,4,7", "losing"},
                                                        {"guess subtract:3..7", "nimber"}}) {
    const std::string game = question.substr(question.find(' '));
    std::string expected;
    for (int i = 1; i <= 301; ++i) {
      const Answer answer = solve(concat(game, ' ', i > 300 ? big("1e18") : i), {.moves = 0});
      expected += concat(
          call == "losing" ? Integer(answer.outcome == Outcome::loss) : *answer.nimber, '\n');
    }
    expect_code_gives(shell("grundy " + question + " --format cpp").out,
                      shell("grundy " + question + " --format python").out, call + "(n)", expected);
  }
}

TEST(Code, EveryFunctionMeansTheSameInEachLanguage) {
  std::string text = "(n - 7) // 5 % 1000 + (n - 9) % 4 + floor_phi(9 - n) % 7";
  for (const rules::Function& function : rules::functions())
    text += concat(" + ", function.name, function.arity == 1 ? "(n) % 1009" : "(n, 84)% 1009");
  const Strings names{"n"};
  const rules::Expr formula = rules::parse_formula({.name = "it", .text = text}, names, {});
  std::string expected;
  for (int i = 1; i <= 301; ++i) {
    const std::string n = i > 300 ? "1e18" : std::to_string(i);
    expected += concat(
        checked("bash:1e18", LawKind::nimber, text + " - 1e9", {.from = {big(n)}, .to = {big(n)}})
                .counterexample->claimed +
            big("1e9"),
        '\n');
  }
  const std::vector<rules::FunctionText> laws{
      {.name = "mixed", .comment = "", .formula = formula, .is_test = false}};
  expect_code_gives(rules::print_cpp(laws, names), rules::print_python(laws, names), "mixed(n)",
                    expected);
}

}  // namespace
}  // namespace grundy::test
