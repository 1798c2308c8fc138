// Guessing laws, trying them further out, and printing them as code.
#include <deque>
#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "lang/printer.hpp"
#include "lang/written_law.hpp"
#include "laws/guess/quantities.hpp"
#include "support/support.hpp"

namespace grundy::test {
namespace {

using nlohmann::json;

json guessed(const std::string& rule, const std::string& options = "") {
  return json::parse(shell(concat("grundy guess --json --rule '", rule, "' ", options)).out);
}

// Empty if there is none of that kind.
std::string guessed_law(const json& answer, const std::string& kind) {
  for (const json& law : answer["guesses"]) {
    if (law["kind"] == kind) return law["formula"];
  }
  return "";
}

int status_of_check(const std::string& rule, const std::string& options, const std::string& kind,
                    const std::string& law) {
  return shell(concat("grundy check --rule '", rule, "' ", options, " --", kind, " '", law, "'"))
      .status;
}

struct Puzzle {
  std::string rule;
  std::string game;
  Integer further;
};

class Guessing : public ::testing::TestWithParam<Puzzle> {};

TEST_P(Guessing, FindsALawThatHoldsFurtherOut) {
  Context context;
  add_rules(GetParam().rule, {}, context);
  const GameChoice game = parse_game(GetParam().game, context);
  const GuessAnswer answer = guess(game, {}, context);
  ASSERT_FALSE(answer.guesses.empty());
  for (const Guess& law : answer.guesses) {
    EXPECT_EQ(check(game, law.kind, law.formula, {.to = {GetParam().further}}, context).holds, true)
        << law.formula;
  }
}

const std::string three_heaps =
    "g(a,b,c) -> g(a-k,b,c) | g(a,b-k,c) | g(a,b,c-k) for k in 1..max(a,b,c)";

INSTANTIATE_TEST_SUITE_P(
    Large, Guessing,
    ::testing::ValuesIn(std::vector<Puzzle>{
        {three_heaps, "g", 40},
        {"g(n) -> g(n-k) for k in 3..7", "g", 9000},
        {"g(n) -> g(n - 2**e) for e in 0..bit_length(n)", "g", 9000},
        {"g(n) -> f(n-k, 2*k) for k in 1..n-1; f(n,c) -> f(n-k, 2*k) for k in 1..min(n,c)", "g",
         400},
        {"g(a,b) -> g(a-k,b) | g(a,b-k) | g(a-k,b-k) for k in 1..max(a,b)", "g", 250},
        {"g(n) -> g(n-k) for k in 1..n if n*n > 0; g(n) -> g(k) + g(n-k) for k in 1..n-1", "g",
         5000},
        {"g(n) -> g(n-d) for d in divisors(n) if d < n", "g", 9000},
        {"g(n) -> g(n-k) for k in 1..n//2", "g", 9000},
        {"g(a,b,c) -> g(a-i,b-j,c-k) for i in 0..1 for j in 0..1 for k in 0..1 if i+j+k > 0", "g",
         40},
        {"g(a,b,c,d) -> g(a-k,b,c,d) | g(a+k,b-k,c,d) | g(a,b+k,c-k,d) | g(a,b,c+k,d-k) for k in "
         "1..max(a,b,c,d)",
         "g", 7},
        {three_heaps, "misere g", 36},
        {"g(a,b) -> g(a-k*b,b) | g(a,b-k*a) if a*b > 0 for k in 1..max(a,b)", "g", 250},
        {"g(a,b) -> g(a-k,b) | g(a,b-k) for k in 1..max(a,b); g(a,b) -> g(a-i,b-j) for i in 1..a "
         "for j in max(1,i-1)..i+1",
         "g", 200},
        {"g(n,c) -> g(n-k, 2*k) for k in 1..min(n,c)", "g", 200}}),
    [](const auto& puzzle) { return std::to_string(puzzle.index); });

TEST(Guess, SaysWhatIsProved) {
  const json divisors = json::parse(
      shell("grundy guess --rule 'h(n) -> h(n-d) for d in divisors(n) if d < n' h --from 1 --json")
          .out);
  const json& first = divisors["guesses"][0];
  EXPECT_EQ(first["formula"], "ctz(n)");
  EXPECT_EQ(first["status"], "checked");
  EXPECT_EQ(first["checked"], "4096");
  EXPECT_GT(big(first["further"].get<std::string>()), 10'000);
  EXPECT_GT(big(first["furthest"].get<std::string>().substr(2)), 16'000);
  const json linear =
      guessed("g(a, b) -> g(a-2*i, b+i) | g(a+i, b-2*i) for i in 1..max(a, b)", "--misere --to 60");
  EXPECT_EQ(linear["guesses"][0]["status"], "proved");
  EXPECT_TRUE(contains(linear["guesses"][0]["method"], "induction"));
  EXPECT_EQ(json::parse(shell("grundy guess subtract:1,3,4 --json").out)["guesses"][0]["status"],
            "proved");
  Context context;
  EXPECT_EQ(guess(parse_game("bash:5000", context), {}, context).guesses.at(0).formula, "n % 5001");
  EXPECT_EQ(guess(parse_game("kayles", context), {}, context).guesses.at(0).formula, "n == 0");
}

TEST(GuessLarge, SaysWhenItFindsNothing) {
  Context context;
  EXPECT_TRUE(guess(parse_game("bash:1e12", context), {}, context).guesses.empty());
  const Ran nothing = shell("grundy guess octal:0.6 --to 1000");
  EXPECT_EQ(nothing.status, 3);
  EXPECT_TRUE(contains(nothing.out, "nimber: no law found"));
  EXPECT_TRUE(contains(nothing.out, "losing: no law found"));
  EXPECT_EQ(json::parse(shell("grundy guess wythoff --to 30 --json").out)["not_found"],
            json({"nimber"}));
  EXPECT_TRUE(contains(shell("grundy guess kayles --from 200").out, "losing: no position"));
}

TEST(Guess, WritesPlainConstants) {
  // The test on n keeps the rule from being recognised, so no period is proved.
  const json answer = guessed("h(n) -> h(n-k) for k in 1..16 if n*n > 0");
  EXPECT_EQ(guessed_law(answer, "nimber"), "n % 17");
  EXPECT_EQ(guessed_law(answer, "losing"), "n % 17 == 0");
}

TEST(Guess, WritesALongPeriodAsAShortFormula) {
  const json answer = json::parse(shell("grundy guess subtract:1,2,6000 --to 100000 --json").out);
  ASSERT_EQ(answer["guesses"].size(), 2U);
  for (const json& law : answer["guesses"]) {
    const std::string formula = law["formula"];
    EXPECT_EQ(law["status"], "proved");
    EXPECT_LT(formula.size(), 50U);
    EXPECT_EQ(shell(concat("grundy check subtract:1,2,6000 --from 1e15 --to 1e15+7000 --",
                           law["kind"].get<std::string>(), " '", formula, "'"))
                  .status,
              0)
        << formula;
  }
}

TEST(GuessLarge, PrintsNoLawThatBreaksFurtherOut) {
  // The nimber rises at 65,536, and a short formula for the table fails at 16,384.
  const std::string roots = "h(x) -> h(y) for y in 0..isqrt(x) if y < x";
  const std::string law = guessed_law(guessed(roots), "nimber");
  EXPECT_EQ(status_of_check(roots, "--to 70000", "nimber", law), 0) << law;
  // A larger table finds the first change, and only the prover the second.
  for (const std::string change : {"n*n > 10**8", "n > 10**13"}) {
    const json answer =
        guessed("h(n) -> h(n-k) for k in 1..2; h(n) -> h(n-3) if " + change, "--misere --to 200");
    EXPECT_NE(guessed_law(answer, "losing"), "n % 3 == 1") << change;
  }
  // Up to the length of the table, and for the values that are set, these have a plain law.
  const json longer = guessed("g(a: list) -> g(a[1:]) if a; g(a: list) -> g(a[2:]) if len(a) > 6",
                              "--misere --length 1..5 --to 2");
  EXPECT_NE(guessed_law(longer, "losing"), "len(a) % 2 == 1");
  const json capped = guessed("K = 1; g(n) -> g(n-k) for k in 1..min(K, 6) if n*n > 0",
                              "--misere --set K=1..5 --to 60");
  EXPECT_NE(guessed_law(capped, "losing"), "n % (K + 1) == 1");
}

TEST(Guess, KeepsToTheMeaningThatARuleGivesAName) {
  const std::string rule = "def len(a) = 0; g(a: list) -> g(a[1:]) if a";
  const std::string law = guessed_law(guessed(rule, "--misere --length 1..4 --to 2"), "losing");
  EXPECT_FALSE(law.starts_with("len(")) << law;
}

struct ShortLaw {
  std::string rule;
  std::string options;
  std::string kind;
  std::string formula;
};

TEST(GuessLarge, FindsLawsOfListsStringsAndConstants) {
  const std::string heaps = "g(a: bag) -> g(a - [x] + [y]) for x in distinct(a) for y in 0..x-1";
  for (const auto& [rule, options, kind, formula] : std::vector<ShortLaw>{
           {heaps, "--length 0..4 --to 5", "nimber", "xor(a)"},
           {heaps, "--misere --length 1..4 --to 5", "losing", "xor(a) == (max(a) <= 1)"},
           {"g(s: str) -> g(s[:i] + s[i+1:]) for i in 1..len(s)-2 if s[i-1] != s[i+1]",
            "--alphabet abc --where 'len(s) > 1 and all(x != y for x, y in zip(s, s[1:]))'",
            "losing", "(s[0] == s[-1]) == len(s) % 2"},
           {"K = 3; g(n) -> g(n-k) for k in 1..K", "--set K=1..8", "nimber", "n % (K + 1)"},
           {"g(n) -> g(n-k) for k in 1..n//2", "--to 1000", "nimber",
            "def f(n) = n // 2 if n % 2 == 0 else f(n // 2); f(n)"}}) {
    EXPECT_EQ(guessed_law(guessed(rule, options), kind), formula);
    const bool open = options.find("--to") == std::string::npos;
    const char* const end = !open                          ? ""
                            : options.starts_with("--set") ? " --to 99"
                                                           : " --length 2..6";
    EXPECT_EQ(status_of_check(rule, options + end, kind, formula), 0) << formula;
  }
}

TEST(Prove, GivesAShortFormulaRatherThanAnAutomaton) {
  const json answer = json::parse(shell("grundy prove --json --rule '" + three_heaps + "'").out);
  EXPECT_EQ(answer["status"], "proved");
  EXPECT_EQ(answer["formula"], "a ^ b ^ c");
}

// Runs both programs, each of which is to print `expected`.
void expect_programs_print(const std::string& cpp, const std::string& python,
                           const std::string& expected) {
  Scratch folder;
  folder.write("law.cpp", "#include <cstdio>\n" + cpp);
  const Ran compiled = shell(concat("cd ", folder.path(""),
                                    " && c++ -std=c++11 -Wall -Wextra -Werror law.cpp && ./a.out"));
  EXPECT_EQ(compiled.out, expected) << compiled.err << cpp;
  const Ran read = shell("python3 -", python);
  EXPECT_EQ(read.out, expected) << read.err << python;
}

TEST(GuessLarge, CodeTakesConstantsAfterTheParametersAndMayRecurseDeeply) {
  const std::string question =
      "grundy guess --rule 'K = 2; g(n) -> g(n-k) for k in 1..n//K' --set K=1..6 --to 300 "
      "--format ";
  const Ran solved =
      shell("grundy solve --rule 'K = 2000; g(n) -> g(n-k) for k in 1..n//K' g 150001 --json");
  expect_programs_print(
      shell(question + "cpp").out +
          R"(int main() { printf("%lld %d\n", nimber(150001, 2000), losing(7, 2)); })",
      shell(question + "python").out + "print(nimber(150001, 2000), int(losing(7, 2)))",
      json::parse(solved.out)["nimber"].get<std::string>() + " 1\n");
}

// Every phrase that a law may hold, in the formula, in C++ and in Python.
TEST(GuessLarge, EveryPhraseMeansTheSameInEachLanguage) {
  const laws::Evidence evidence{.names = {"K", "x", "i", "s"},
                                .fields = {Field::number, Field::list, Field::bag, Field::string},
                                .variables = 1,
                                .alphabet = "a\u00e9\u4e2d",
                                .constants = {7},
                                .table = {{.numbers = {1}}, {.numbers = {2}}}};
  const Strings names{"x", "i", "s", "K"};
  const std::vector<Field> fields{Field::list, Field::bag, Field::string, Field::number};
  const std::vector<std::vector<std::int64_t>> keys{
      {3, 5, 1, 1, 9, 4, 4, 4, 1, 2, 2, 7, 'a', 'a', 0x4e2d, 0xe9, 'a'},
      {2, 2, 6, 6, 3, 1, 1, 12, 0xe9, 0x4e2d, 0xe9}};
  const Strings cpp_calls{"({1, 1, 9, 4, 4}, {7, 2, 1, 2}, \"aa\u4e2d\u00e9a\", 3)",
                          "({6, 6}, {1, 12, 1}, \"\u00e9\u4e2d\u00e9\", 2)"};
  Budget budget({});
  std::deque<rules::WrittenLaw> written;
  std::vector<rules::FunctionText> functions;
  std::string cpp = "int main() {\n";
  std::string python;
  std::string expected;
  for (const laws::Phrase& phrase : laws::vocabulary(evidence)) {
    const std::string name = concat("phrase", functions.size());
    const rules::Expr& tree = written.emplace_back(rules::read_law(phrase.text, names)).value;
    functions.push_back({.name = name, .comment = "", .formula = tree, .is_test = false});
    for (std::size_t i = 0; i < keys.size(); ++i) {
      const std::int64_t value = laws::StatedLaw(phrase.text, evidence, budget).at(keys[i]).value();
      EXPECT_EQ(laws::StatedLaw(rules::print_law(tree), evidence, budget).at(keys[i]), value)
          << phrase.text;
      expected += concat(value, '\n');
      cpp += concat(R"(printf("%lld\n", )", name, cpp_calls[i], ");\n");
      std::string call = cpp_calls[i];
      std::ranges::replace(call, '{', '[');
      std::ranges::replace(call, '}', ']');
      python += concat("print(", name, call, ")\n");
    }
  }
  EXPECT_GT(functions.size(), 100U);
  expect_programs_print(rules::print_cpp(functions, names, fields) + cpp + '}',
                        rules::print_python(functions, names, fields) + python, expected);
}

}  // namespace
}  // namespace grundy::test
