// Proofs: against brute force, on laws with one thing changed, and by solvers of other authors.
#include "base/text.hpp"
#include "support/brute_force.hpp"
#include "support/support.hpp"

namespace grundy::test {
namespace {

struct Asked {
  std::string rule;
  std::string losing = {};
  std::string nimber = {};
  Range range = {};
  Convention convention = Convention::normal;
  std::map<std::string, std::string> constants = {};
};

ProveAnswer proved(const Asked& asked, bool certificate = false) {
  Context context({.time_limit = std::chrono::milliseconds(0)});
  const auto game = add_rules(asked.rule, {.constants = asked.constants}, context)[0];
  return prove({game, asked.convention},
               {.kind = asked.nimber.empty() ? LawKind::losing : LawKind::nimber,
                .formula = asked.losing + (asked.nimber == "?" ? "" : asked.nimber),
                .range = asked.range,
                .certificate = certificate},
               context);
}

std::string verdict(const Asked& asked) {
  const ProveAnswer answer = proved(asked);
  if (answer.counterexample) return answer.counterexample->to_string();
  return answer.stop ? std::string(answer.stop->reason) : answer.formula.value_or("automaton");
}

constexpr const char* give_half = "g(a,b) -> g(a-2*k,b+k) | g(a+k,b-2*k) for k in 1..max(a,b)";
constexpr const char* up_to_16 = "g(a,b) -> g(a-k,b) | g(a,b-k) for k in 1..16";

std::vector<Asked> true_laws() {
  return {{.rule = give_half, .losing = "abs(a-b) <= 1"},
          {.rule = up_to_16, .losing = "(a - b) % 17 == 0"},
          {.rule = "h(n) -> h(n-k) for k in [1,3,4]", .nimber = "[0, 1, 0, 1, 2, 3, 2][n % 7]"},
          {.rule = "h(n) -> h(n-k) for k in 1..n", .nimber = "n"},
          {.rule = "h(n) -> h(n-k) for k in 1..3",
           .losing = "n % 4 == 1",
           .convention = Convention::misere},
          {.rule = "h(n) -> h(i) + h(n-i) for i in 1..n-1",
           .nimber = "(n + 1) % 2",
           .range = {.from = {1}}},
          {.rule = "h(n) -> h(n+k) for k in 1..10 if n + k <= 100",
           .losing = "n >= 100 or n % 11 == 1"},
          {.rule = "g(a,b) -> g(a+k,b-k) for k in 1..b; g(a,b) -> g(a-k,b) for k in 1..a",
           .losing = "a == 0"},
          {.rule = "g(x,y) -> g(x-p,y-q) for p, q in [(1,0), (0,1), (1,1)]",
           .losing = "x % 2 + y % 2 == 0"},
          {.rule = "h(n) -> h(n-k) for k in 1..10**12", .losing = "n % (10**12 + 1) == 0"}};
}

TEST(Proofs, DecideTrueLawsAndRefuteEachWithOneThingChanged) {
  for (const Asked& asked : true_laws()) {
    ASSERT_EQ(proved(asked).status, ProofStatus::proved) << asked.rule << verdict(asked);
    const std::string name = asked.rule[0] == 'h' ? "n" : asked.rule.substr(2, 1);
    for (const char* place : {"7", "10**15 + 3"}) {
      Asked changed = asked;
      std::string& law = asked.losing.empty() ? changed.nimber : changed.losing;
      law = concat(asked.losing.empty() ? "(" : "(not not (", law,
                   asked.losing.empty() ? ") + (" : ")) != (", name, " == ", place, ')');
      const ProveAnswer answer = proved(changed);
      ASSERT_EQ(answer.status, ProofStatus::refuted) << law << verdict(changed);
      EXPECT_EQ(answer.counterexample->part(0).key[0], big(place)) << law;
    }
  }
}

TEST(Proofs, SeeARuleThatDepartsOnlyFarOut) {
  const std::string rule = "h(n) -> h(n-k) for k in 1..3; h(n) -> h(n-4) if n > 10**12";
  EXPECT_EQ(verdict({.rule = rule, .losing = "n % 4 == 0"}), "h 1000000000004");
  EXPECT_EQ(proved({.rule = rule, .losing = "n % 4 == 0 if n <= 10**12 else n % 5 == 0"}).status,
            ProofStatus::proved);
  const ProveAnswer found = proved({.rule = rule});
  EXPECT_TRUE(found.status == ProofStatus::unknown || found.formula != "n % 4 == 0");
  EXPECT_TRUE(contains(
      verdict({.rule = "h(n) -> h(n-1); h(n) -> h(n-2) if n > 2**70", .losing = "n % 2 == 0"}),
      "1180591620717411303426"));
}

TEST(Proofs, NeedPlayToEndAndEveryExpressionToHaveAValue) {
  EXPECT_TRUE(contains(verdict({.rule = "h(n) -> h(n+1)", .losing = "n % 2 == 0"}), "no rank"));
  EXPECT_TRUE(contains(
      verdict({.rule = "h(n) -> h(n-1); h(n) -> h(n) if n == 10**13 + 1", .losing = "n % 2 == 0"}),
      "no rank"));
  EXPECT_TRUE(
      contains(verdict({.rule = "h(n) -> h(n-1) if [1, 1][n // 10**13]", .losing = "n % 2 == 0"}),
               "h 20000000000000"));
  EXPECT_TRUE(contains(
      error_of([] { proved({.rule = "h(n) -> h(n-1)", .losing = "[1, 0][n % 2 + n // 10**13]"}); }),
      "no place"));
}

TEST(Proofs, SayWhatIsOutOfReach) {
  EXPECT_TRUE(contains(verdict({.rule = "h(n) -> h(n-d) for d in divisors(n)", .losing = "n == 0"}),
                       "divisors("));
  EXPECT_TRUE(contains(verdict({.rule = "h(n) -> nim(n)"}), "another game"));
  EXPECT_EQ(verdict({.rule = "h(n) -> h(n-k*k) for k in 1..n", .losing = "n % 5 in [0, 2]"}),
            "h 25");
  EXPECT_EQ(verdict({.rule = "g(a: list) -> g(a[1:]) if a", .losing = "len(a) == 2"}), "g 0 0 0 0");
}

TEST(Proofs, KeepToAClosedDomain) {
  const std::string rule = "g(a,b) -> g(i,n-i) for n in [a,b] for i in 1..n-1";
  const ProveAnswer answer =
      proved({.rule = rule, .losing = "a % 2 and b % 2", .range = {.from = {5}}});
  EXPECT_EQ(answer.status, ProofStatus::proved);
  EXPECT_EQ(answer.domain, "1 <= a and 1 <= b");
  EXPECT_EQ(verdict({.rule = rule, .losing = "a % 2 and b % 2"}), "g 0 0");
  // The law is wrong at 0, which is reached but not asked about.
  const Asked later{.rule = "h(n) -> h(n-k) for k in 1..3",
                    .losing = "n > 0 and n % 4 == 0",
                    .range = {.from = {1}}};
  EXPECT_EQ(proved({.rule = later.rule, .losing = verdict(later)}).status, ProofStatus::proved);
  EXPECT_EQ(verdict({.rule = later.rule, .losing = "n % 4 == 1", .range = {.from = {6}}}), "h 8");
}

TEST(Proofs, CoverVariablesAndTheMoveWin) {
  Asked bash{.rule = "K = 1; h(n) -> h(n-k) for k in 1..K",
             .losing = "n % (K+1) == 0",
             .constants = {{"K", "1..6"}}};
  EXPECT_EQ(proved(bash).status, ProofStatus::proved);
  bash.losing = "n % min(K+1, 5) == 0";
  EXPECT_EQ(proved(bash).variables.at(0).value, 5);
  bash.losing = "";
  bash.losing = verdict(bash);
  EXPECT_EQ(proved(bash).status, ProofStatus::proved) << bash.losing;
  Asked race{.rule = "h(n) -> h(n-1) | h(n-2); h(n) -> win if n == 3"};
  race.losing = verdict(race);
  EXPECT_EQ(proved(race).status, ProofStatus::proved) << race.losing;
  EXPECT_EQ(verdict({.rule = race.rule, .losing = "n % 3 == 0"}), "h 3");
}

std::string random_linear_rule(Random& random) {
  const auto pick = [&](const Strings& choices) {
    return choices[random.upto(choices.size() - 1)];
  };
  Strings lines;
  for (std::uint64_t count = 1 + random.upto(2); count > 0; --count) {
    lines.push_back(concat("g(a,b) -> ",
                           pick({"g(a-k,b)", "g(a,b-k)", "g(a-k,b-k)", "g(a-k-1,b+k)",
                                 "g(a-k,min(b,k))", "g(b-k,a)", "end"}),
                           " for k in ",
                           pick({"1..2", "1..3", "[1,4]", "[2]", "1..a", "2..b", "a//2+1..a"}),
                           pick({"", "", " if b <= 3", " if a % 2 == 0", " if a >= b",
                                 " if k % 2 == 1", " if a + b > 5 and b < 3"})));
  }
  return join(lines, "\n");
}

TEST(ProofsLarge, FoundLawsMatchBruteForce) {
  Random random(7);
  int found = 0;
  for (int round = 0; round < 40; ++round) {
    const std::string rule = random_linear_rule(random);
    Context context({.time_limit = std::chrono::milliseconds(500)});
    const GameChoice game{add_rules(rule, {}, context)[0],
                          round % 3 == 0 ? Convention::misere : Convention::normal};
    const LawKind kind = round % 3 == 1 ? LawKind::nimber : LawKind::losing;
    const ProveAnswer answer = prove(game, {.kind = kind}, context);
    if (answer.status != ProofStatus::proved || !answer.formula) continue;
    ++found;
    BruteForce brute;
    Context calm;
    const LawFunction truth = [&](Key key) {
      const Position position =
          Position(game.game, {key.begin(), key.end()}).under(game.convention);
      return kind == LawKind::nimber ? brute.nimber(position) : int{!brute.wins(position)};
    };
    EXPECT_EQ(check(game, kind, truth, {.to = {9}}, calm).holds, true) << rule;
    EXPECT_EQ(check(game, kind, *answer.formula, {.to = {150}}, calm).holds, true)
        << rule << *answer.formula;
  }
  EXPECT_GT(found, 0);
}

std::string solver_says(const std::string& solver, const std::string& script) {
  Scratch scratch;
  return shell(concat(solver, ' ', scratch.write("proof.smt2", script))).out;
}

TEST(Certificates, AreAcceptedByZ3AndCvc5) {
  if (shell("command -v z3 && command -v cvc5").status != 0)
    GTEST_SKIP() << "z3 or cvc5 is missing";
  std::vector<Asked> all = true_laws();
  all.push_back(
      {.rule = "g(a,b) -> g(a-k,b) | g(a,b-k) | g(a-k,b-k) for k in 1..max(a,b) if b <= 4"});
  all.push_back({.rule = "h(n) -> h(i) + h(n-i) for i in 1..n-1", .losing = "n == 0 or n % 2"});
  for (const Asked& asked : all) {
    const std::string script = proved(asked, /*certificate=*/true).certificate;
    std::string expected;
    for (const std::string_view line : tokens_of(script, "\n"))
      expected += line == "(check-sat)" ? "unsat\n" : "";
    ASSERT_GT(expected.size(), 40U) << asked.rule;
    for (const char* solver : {"z3", "cvc5"})
      EXPECT_EQ(solver_says(solver, script), expected) << solver << asked.rule;
  }
  // A script for another law must fail, or passing would mean nothing.
  std::string forged =
      proved({.rule = up_to_16, .losing = "(a - b) % 17 == 0"}, /*certificate=*/true).certificate;
  for (std::size_t at = 0; (at = forged.find("p2) 17)", at)) != std::string::npos;)
    forged.replace(at, 7, "p2) 18)");
  EXPECT_TRUE(contains(solver_says("z3", forged), "\nsat\n"));
}

}  // namespace
}  // namespace grundy::test
