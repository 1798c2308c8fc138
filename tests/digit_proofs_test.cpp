// Proofs by automata. Above all, nothing false may be proved.
#include "base/text.hpp"
#include "engines/proof/automata/digit_law.hpp"
#include "lang/formula.hpp"
#include "lang/printer.hpp"
#include "laws/prover/sieve.hpp"
#include "render/laws.hpp"
#include "service/questions/proof_task.hpp"
#include "support/brute_force.hpp"
#include "support/support.hpp"

namespace grundy::test {
namespace {

using proof::Point;

struct KnownLaw {
  std::string rule;
  LawKind kind;
  std::string formula;
};

const std::vector<KnownLaw>& digit_laws() {
  static const std::vector<KnownLaw> all = {
      {"g(a) -> g(a-k) for k in 1..a//2", LawKind::losing, "(a & (a + 1)) == 0"},
      {"g(a,b) -> g(a-k,b) | g(a,b-k) | g(a-k,b-k) for k in 1..max(a,b)", LawKind::losing,
       "min(a,b) == floor_phi(abs(a-b))"},
      {"g(a,b,c) -> g(a-k,b,c) | g(a,b-k,c) | g(a,b,c-k) for k in 1..a+b+c", LawKind::nimber,
       "a ^ b ^ c"},
      {"g(a,b) -> g(i,n-i) for n in [a,b] for i in 1..n-1", LawKind::nimber,
       "ctz((max(a-1, 0) | max(b-1, 0)) + 1)"}};
  return all;
}

// One question to the prover. Its allowance is of work, so the answer is the same on any machine.
class ProofTrial {
 public:
  ProofTrial(const std::string& rule, LawKind kind, const std::string& formula = "",
             Convention convention = Convention::normal, std::uint64_t work = 10 * quick_work)
      : game{.game = add_rules(rule, {}, context_)[0], .convention = convention} {
    const Question question(context_, /*bounded=*/true);
    const laws::ProofTask task = proof_task(game, kind, formula, {}, question.workspace());
    names = task.names;
    attempt_within(question.workspace().budget(), work,
                   [&] { result = laws::prove_law(task, question.workspace()); });
  }

  [[nodiscard]] Integer value_at(const std::string& formula, bool is_test, const Point& at) const {
    const Integer value =
        rules::Formula({.name = tr("the formula"), .text = formula}, {.names = names}, is_test)
            .at(at, [](std::uint64_t) {});
    return is_test ? Integer(value != 0) : value;
  }

  /// The proved law's nimber, or 1 for a loss.
  Integer law_at(const Point& at) {
    const proof::Law& law = result.theorem.value().law;
    return law.formula ? value_at(rules::print(*law.formula), !law.of_nimbers, at)
                       : law.automaton->at(at, budget).value();
  }

 private:
  Context context_{{.time_limit = std::chrono::milliseconds(0)}};

 public:
  GameChoice game;
  Strings names;
  laws::ProofResult result;
  Budget budget{{}};
};

std::vector<Point> points_of_box(std::size_t arity, int side) {
  std::vector<Point> all(1);
  for (std::size_t i = 0; i < arity; ++i) {
    for (const Point& shorter : std::exchange(all, {})) {
      for (int number = 0; number < side; ++number) all.emplace_back(shorter).emplace_back(number);
    }
  }
  return all;
}

// Small positions, large ones at random, and large ones that are lost in one of the games.
std::vector<Point> near_and_far(std::size_t arity) {
  std::vector<Point> all = points_of_box(arity, arity == 1 ? 70 : 6);
  Random random(arity);
  for (std::size_t i = 4; i < 59; i += 5) {
    Point& point = all.emplace_back();
    while (point.size() < arity) point.push_back(random.bits(i + 4));
    all.emplace_back(arity, (Integer(1) << (i + 4)) - 1);
    all.emplace_back(arity, Integer(1) << (i + 3));
  }
  if (arity == 2) all.push_back({big("1618033988749894848"), big("2618033988749894848")});
  return all;
}

TEST(DigitProofs, FindLawsFromTheRuleAlone) {
  for (const auto& [rule, kind, formula] : digit_laws()) {
    ProofTrial trial(rule, kind);
    ASSERT_TRUE(trial.result.theorem) << rule << trial.result.reason;
    for (const Point& at : near_and_far(trial.names.size()))
      ASSERT_EQ(trial.law_at(at), trial.value_at(formula, kind == LawKind::losing, at))
          << rule << join(at, " ");
  }
}

TEST(DigitProofs, DecideTrueLawsAndRefuteEachWithOneThingChanged) {
  for (const auto& [rule, kind, formula] : digit_laws()) {
    EXPECT_TRUE(ProofTrial(rule, kind, formula).result.theorem) << rule;
    for (const std::string place : {"6", "2**41 + 3"}) {
      const std::string changed = concat("0 if a == ", place, " and (", formula,
                                         ") else 1 if a == ", place, " else ", formula);
      const ProofTrial trial(rule, kind, changed);
      ASSERT_TRUE(trial.result.counterexample) << changed << trial.result.reason;
      EXPECT_EQ(trial.result.counterexample->at(0), big(place)) << changed;
    }
  }
}

// A game has one law, and equal sets have equal automata, so every other automaton must fail.
TEST(DigitProofs, RejectEveryAutomatonWithOneArrowChanged) {
  std::size_t rejected = 0;
  for (const KnownLaw& known : digit_laws()) {
    ProofTrial trial(known.rule, known.kind, known.formula);
    const laws::Theorem& theorem = trial.result.theorem.value();
    laws::Logics logics(trial.budget);
    using Kind = proof::DigitLaw::Kind;
    const Kind kind = theorem.law.as_power     ? Kind::power
                      : theorem.law.of_nimbers ? Kind::nimber
                                               : Kind::losing;
    const std::size_t tracks = trial.names.size() + (theorem.law.of_nimbers ? 1 : 0);
    const proof::Law truth = logics.as_automaton(
        proof::obeys(theorem.law, proof::first_variables(tracks)), tracks, kind);
    const proof::Automaton& right = truth.automaton->automaton();
    proof::Automata automata(truth.automaton->numeration(), trial.budget);
    Random random(1);
    for (int round = 0; round < 25; ++round) {
      proof::Automaton machine = right;
      const auto pick = [&] {
        return static_cast<proof::State>(1 + random.upto(right.size() - 2));
      };
      const proof::State from = pick();
      const proof::State to = pick();
      const bool fits = right.turn[to] == (right.turn[from] + 1U) % tracks;
      machine.successors[(from * right.radix) + static_cast<std::size_t>(random.upto(1))] =
          fits ? to : proof::Automaton::dead;
      const proof::Law law =
          proof::law_of(std::make_shared<proof::DigitLaw>(automata, machine, kind));
      const bool same = law.automaton->automaton() == right;
      EXPECT_EQ(proof::check_claim(theorem.claim, law, logics).kind == proof::Verdict::Kind::proved,
                same)
          << known.rule;
      rejected += same ? 0 : 1;
    }
  }
  EXPECT_GT(rejected, 30U);
}

// Each extra move joins two positions to which the old law gives one value. No table reaches them.
TEST(DigitProofs, SeeARuleThatDepartsOnlyFarOut) {
  const std::vector<std::pair<std::string, Point>> departures = {
      {"g(a) -> g(1) if a > 10**12", {big("2**40 - 1")}},
      {"g(a,b) -> g(0,0) if b - a == 10**12", {big("1618033988749"), big("2618033988749")}},
      {"g(a,b,c) -> g(0,0,0) if a > 10**12 and c == 0", {big("10**12 + 1"), big("10**12 + 1"), 0}},
      {"g(a,b) -> g(1,1) if a == 10**13 + 1 and b == 3", {big("10**13 + 1"), 3}}};
  for (std::size_t i = 0; i < departures.size(); ++i) {
    const auto& [rule, kind, formula] = digit_laws()[i];
    const auto& [extra, first] = departures[i];
    EXPECT_EQ(ProofTrial(concat(rule, "; ", extra), kind, formula).result.counterexample, first)
        << extra;
    EXPECT_FALSE(ProofTrial(concat(rule, "; ", extra), kind, "", Convention::normal, quick_work)
                     .result.theorem)
        << extra;
  }
}

std::string generated_digit_rule(Random& random, std::size_t arity) {
  const auto pick = [&](const Strings& choices) {
    return choices[static_cast<std::size_t>(random.upto(choices.size() - 1))];
  };
  Strings lines;
  for (std::uint64_t count = 1 + random.upto(arity); count > 0; --count) {
    const std::string move = arity == 1
                                 ? pick({"g(a-k)", "g(a-k)", "g(a-2*k)", "g(a//2)", "g(a//3)",
                                         "g(a & (a-1))", "g(k-1)", "g(k-1) + g(a-k)"})
                                 : pick({"g(a-k,b)", "g(a,b-k)", "g(a-k,b) | g(a,b-k)",
                                         "g(a-k,b-k)", "g(a-2*k,b+k)", "g(b,a-k)", "g(k-1,a-k)"});
    const std::string last = pick({"a", "a", "a//2", "(a+2)//3", "min(a,3)",
                                   arity == 1 ? "a-1" : "b", arity == 1 ? "a//4" : "a+b"});
    const std::string test = pick({"", "", "", " and k % 2 == 1", " and (k & a) == k",
                                   " and popcount(k) == 1", " and a % 3 != 1", " and a <= 5"});
    lines.push_back(concat(arity == 1 ? "g(a) -> " : "g(a,b) -> ", move, " for k in 1..", last,
                           " if k > 0", test));
  }
  return join(lines, "; ");
}

TEST(DigitProofsLarge, AgreeWithBruteForceOnGeneratedRules) {
  std::size_t automata = 0;
  std::size_t sieved = 0;
  const std::uint64_t rounds = 60;
  for (std::uint64_t seed = 0; seed < rounds; ++seed) {
    Random random(seed);
    const std::size_t arity = 1 + (seed % 2);
    const std::string rule = generated_digit_rule(random, arity);
    const LawKind kind = seed % 3 == 0 ? LawKind::nimber : LawKind::losing;
    const Convention convention = seed % 3 == 1 ? Convention::misere : Convention::normal;
    SCOPED_TRACE(concat(seed, ' ', rule));
    ProofTrial trial(rule, kind, "", convention, quick_work / 5);
    if (!trial.result.theorem || !trial.result.theorem->has_rank) continue;
    const laws::Theorem& theorem = *trial.result.theorem;
    automata += theorem.law.formula ? 0 : 1;
    const int side = theorem.claim.moves.splits() ? 10 : arity == 1 ? 300 : 18;
    laws::Logics logics(trial.budget);
    const laws::Sieve sieve(theorem.claim, logics, trial.budget);
    const std::vector<bool> lost =
        sieve.applies() ? sieve.lost_in(std::vector(arity, static_cast<std::size_t>(side)))
                        : std::vector<bool>();
    sieved += lost.empty() ? 0 : 1;
    BruteForce plain;
    std::size_t cell = 0;
    for (const Point& at : points_of_box(arity, side)) {
      const Position position = Position(trial.game.game, at).under(convention);
      const bool loses = !plain.wins(position);
      ASSERT_EQ(trial.law_at(at),
                Integer(kind == LawKind::nimber ? plain.nimber(position) : int{loses}))
          << join(at, " ");
      ASSERT_TRUE(lost.empty() || lost[cell++] == loses) << join(at, " ");
    }
  }
  EXPECT_GE(automata, 4U);
  EXPECT_GE(sieved, 20U);
}

TEST(DigitProofs, PrintAutomataAsCodeThatRuns) {
  Budget budget({});
  laws::Logics logics(budget);
  const Strings names{"a", "b"};
  using Kind = proof::DigitLaw::Kind;
  const std::vector<std::pair<Kind, std::string>> cases = {
      {Kind::losing, "min(a,b) == floor_phi(abs(a-b))"},
      {Kind::losing, "a < 0"},
      {Kind::nimber, "(a // 2) ^ b"},
      {Kind::nimber, "floor_phi(a // 2) + 1000"},
      {Kind::power, "bit_length(a | b) + 3"}};
  std::string cpp = "#include <map>\n#include <cstdio>\n";
  std::string calls;
  std::string python;
  for (std::size_t i = 0; i < cases.size(); ++i) {
    const auto& [kind, text] = cases[i];
    const bool is_test = kind == Kind::losing;
    const rules::Formula plain({.name = tr("the formula"), .text = text}, {.names = names},
                               is_test);
    const proof::Law given{.of_nimbers = !is_test,
                           .formula = proof::flattened(plain.expr(), 2, budget),
                           .as_power = kind == Kind::power};
    const std::size_t tracks = is_test ? 2 : 3;
    const proof::Law law =
        logics.as_automaton(proof::obeys(given, proof::first_variables(tracks)), tracks, kind);
    cpp += concat("namespace n", i, " {\n", automaton_code(*law.automaton, names, "", Format::cpp),
                  "}\n");
    python += automaton_code(*law.automaton, names, "", Format::python);
    for (const Point& at : near_and_far(2)) {
      const std::string wrong = concat(is_test ? "losing(" : "nimber(", join(at, ", "),
                                       ") != ", plain.at(at, [](std::uint64_t) {}));
      calls += concat("if (n", i, "::", wrong, ") puts(\"", wrong, "\");\n");
      python += concat("if ", wrong, ": print('", wrong, "')\n");
    }
  }
  Scratch folder;
  folder.write("laws.cpp", concat(cpp, "int main() {\n", calls, "}\n"));
  const Ran compiled =
      shell(concat("cd ", folder.path(""), " && c++ -std=c++11 -Wall -Wextra laws.cpp && ./a.out"));
  EXPECT_EQ(compiled.status, 0);
  EXPECT_EQ(compiled.out + compiled.err, "");
  const Ran interpreted = shell("python3 -", python);
  EXPECT_EQ(interpreted.out + interpreted.err, "");
}

// Wythoff's game, which ends once at most 2 stones are left. It has no short formula.
constexpr const char* guarded_wythoff =
    "grundy prove --outcomes --rule 'g(a,b) -> g(a-k,b) | g(a,b-k) | g(a-k,b-k) "
    "for k in 1..max(a,b) if a + b > 2' ";

TEST(DigitProofs, TheProgramPrintsAnAutomaton) {
  const std::string code = shell(concat(guarded_wythoff, "--format python")).out;
  EXPECT_TRUE(contains(code, "Zeckendorf form"));
  const Ran ran = shell("python3 -", code + R"(
lost = set()
for a in range(150):
    for b in range(150):
        if a + b <= 2 or not any(x == a or y == b or a - x == b - y for x, y in lost):
            lost.add((a, b))
print(lost == {(a, b) for a in range(150) for b in range(150) if losing(a, b)})
)");
  EXPECT_EQ(ran.out + ran.err, "True\n");
}

// A reader of the certificate that goes by its legend alone. It tries only small numbers.
constexpr const char* certificate_reader = R"(
import itertools, sys
def exists(body):
    return any(body(*x) for x in itertools.product(range(14), repeat=body.__code__.co_argcount))
def accepts(a, b, states, *numbers):
    places, state, rest = [1, a + min(b, 1)], 1, list(numbers)
    while places[-1] <= max(numbers):
        places.append(a * places[-1] + b * places[-2])
    for place in reversed(places) if min(numbers) >= 0 else []:
        for i in range(len(rest)):
            digit, rest[i] = divmod(rest[i], place)
            state = states[state][1 + digit]
    return min(numbers) >= 0 and states[state][0]
for kind, _, rest in (line.strip().partition(" ") for line in open(sys.argv[1])):
    if kind == "automaton":
        name, a, b = rest.split()
        states = []
        globals()[name] = lambda *x: accepts(int(a), int(b), states, *x)
    elif kind == "state":
        states.append([int(word) for word in rest.split()])
    elif kind == "false":
        print(int(eval(rest)), end="")
)";

TEST(DigitProofs, WriteACertificateThatAnotherProgramReads) {
  Scratch folder;
  ASSERT_EQ(shell(concat(guarded_wythoff, "--certificate ", folder.path("proof"))).status, 0);
  const auto verdicts = [&](const std::string& path) {
    const Ran ran = shell("python3 - " + path, certificate_reader);
    return ran.out + ran.err;
  };
  EXPECT_EQ(verdicts(folder.path("proof")), "00000000");
  std::string text = read_file(folder.path("proof"));
  text.replace(text.find("\nstate 1"), 8, "\nstate 0");
  EXPECT_TRUE(contains(verdicts(folder.write("broken", text)), "1"));
}

}  // namespace
}  // namespace grundy::test
