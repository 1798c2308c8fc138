// The simplifier and the engines for rules of plain numbers, against the rules as they are written.
#include <map>
#include <set>

#include "base/box.hpp"
#include "base/text.hpp"
#include "engines/dense/dense_table.hpp"
#include "lang/evaluator.hpp"
#include "lang/parser.hpp"
#include "lang/printer.hpp"
#include "lang/recognise.hpp"
#include "lang/simplify.hpp"
#include "solve/planner.hpp"
#include "support/support.hpp"

namespace grundy::test {
namespace {

using rules::BoxMethod;
using RuleKey = std::vector<Integer>;
using RuleOption = std::vector<RuleKey>;

rules::Program simplified_program(const std::string& text) {
  const auto nim = [](std::string_view) {
    Context context;
    return parse_game("nim", context).game;
  };
  rules::Program program = rules::parse_program({.name = "it", .text = text}, {}, nim);
  rules::simplify(program);
  return program;
}

// Nothing if the rules have a fault there.
std::optional<std::vector<RuleOption>> options_by_rules(const std::vector<rules::Rule>& game,
                                                        const RuleKey& key) {
  struct Collector final : OptionSink {
    bool add(Option option) override {
      options.emplace_back();
      for (const Part& part : option) options.back().emplace_back(part.key.begin(), part.key.end());
      return true;
    }
    void charge(std::uint64_t /*work*/) override {}
    void charge_memory(std::uint64_t /*bytes*/) override {}
    std::vector<RuleOption> options;
  } collector;
  static Context context;
  static const std::shared_ptr<const Game> any = parse_game("nim", context).game;
  try {
    rules::list_options(game, key, [](std::size_t) -> const Game& { return *any; }, collector);
  } catch (const rules::Fault&) {
    return std::nullopt;
  }
  return collector.options;
}

// The definitions of a nimber and of an outcome, on the rules as written.
class WrittenValues {
 public:
  WrittenValues(const rules::Program& program, Values values)
      : rules_(program.games[0].written), values_(values) {}

  std::uint32_t at(const RuleKey& key) {  // NOLINT(misc-no-recursion)
    if (const auto found = known_.find(key); found != known_.end()) return found->second;
    const bool misere = values_ == Values::misere_outcomes;
    std::set<std::uint32_t> seen;
    const std::vector<RuleOption> options = options_by_rules(rules_, key).value();
    for (const RuleOption& option : options) {
      std::uint32_t value = misere && option.empty() ? 1 : 0;
      for (const RuleKey& part : option) value ^= at(part);
      seen.insert(value);
    }
    std::uint32_t mex = 0;
    while (seen.contains(mex)) ++mex;
    if (values_ != Values::nimbers) mex = mex > 0 || (misere && seen.empty()) ? 1 : 0;
    return known_[key] = mex;
  }

 private:
  const std::vector<rules::Rule>& rules_;
  Values values_;
  std::map<RuleKey, std::uint32_t> known_;
};

// Returns the method that the planner chose, or nothing if the engine gave up.
std::optional<BoxMethod> expect_written_values(const std::string& rule, const RuleKey& corner,
                                               Values values, bool vector_code = true) {
  SCOPED_TRACE(concat(rule, " for values ", static_cast<int>(values)));
  const rules::Program program = simplified_program(rule);
  Budget budget({.vector_code = vector_code});
  rules::DenseTable box(program.games[0], 0, budget, values);
  if (!box.could_cover(corner)) return std::nullopt;
  const BoxMethod method = plan_box(box, corner);
  if (!box.build(corner, method)) return std::nullopt;
  WrittenValues plain(program, values);
  const RuleKey origin(corner.size());
  RuleKey key = origin;
  do {
    EXPECT_EQ(box.at(key), plain.at(key)) << join(key, " ");
  } while (!testing::Test::HasFailure() && next_in_box(key, origin, corner));
  return method;
}

constexpr std::array every_kind_of_values{Values::nimbers, Values::outcomes,
                                          Values::misere_outcomes};

class RuleMaker {
 public:
  explicit RuleMaker(std::uint64_t seed) : random_(seed) {}

  std::string pick(const Strings& choices) { return choices[random_.upto(choices.size() - 1)]; }

  std::string number(int depth) {  // NOLINT(misc-no-recursion)
    if (depth == 0 || random_.upto(3) == 0)
      return random_.upto(2) == 0 ? pick({"0", "1", "2", "3", "5", "(-1)"}) : pick(names_);
    const std::string a = number(depth - 1);
    const std::string b = number(depth - 1);
    const std::string op = pick({"+", "+", "-", "-", "*", "//", "%", "&", "|", ">>", "and", "or"});
    const std::string small = pick({"2", "3", "7"});
    const std::string truth = test(depth - 1);
    return pick({concat('(', a, ' ', op, ' ', b, ')'), concat('(', a, ' ', op, ' ', b, ')'),
                 concat('(', a, ' ', op, ' ', small, ')'), concat("((", a, ") ^ (", b, "))"),
                 concat("min(", a, ", ", b, ')'), concat("max(", a, ", ", b, ')'),
                 concat("gcd(", a, ", ", b, ')'), concat("abs(", a, ')'), concat("(~", a, ')'),
                 concat("popcount(", a, ')'), concat("(", a, " * 3000000000 % 7)"),
                 concat("[3, 0, 2][", a, " % 3]"), concat("(", a, " ** 2)"),
                 concat("(2 ** (", a, " & 3))"), concat('(', a, " if ", truth, " else ", b, ')')});
  }

  std::string test(int depth) {  // NOLINT(misc-no-recursion)
    const std::string a = number(depth);
    if (depth == 0 || random_.upto(2) > 0) {
      const std::string op = pick({" < ", " <= ", " == ", " != ", " > ", " >= "});
      return concat(a, op, number(depth));
    }
    const std::string& k = names_.back();
    const std::string x = test(depth - 1);
    const std::string y = test(depth - 1);
    return pick({concat("not (", x, ')'), concat('(', x, " and ", y, ')'),
                 concat('(', x, " or ", y, ')'), concat('(', k, " == 4 or ", k, " == 1)"),
                 concat(k, " % 3 == 1"), concat(k, " % 2"), concat(a, " in [1, 2, 6]"),
                 concat(k, " not in 2..4"), concat("a == ", k, " + ", k),
                 concat("is_square(", k, ')'), concat("a % ", k, " == 0"), a});
  }

  // Each move makes the first number smaller, or keeps it and makes the second smaller.
  std::string rule() {
    names_ = {"a", "b"};
    std::string clauses;
    for (const char* name : {"k", "j"}) {
      if (random_.upto(3) == 0) clauses += " if " + test(1);
      if (names_.size() == 3 && random_.upto(2) > 0) break;
      const std::string first = pick({"0", "1", "1", "-2", number(1)});
      const std::string last =
          pick({"a", "b", "a + b", "9", names_.size() == 2 ? "70" : "3", number(1)});
      const std::string range = concat(first, "..", last);
      clauses += concat(" for ", name, " in ",
                        pick({range, range, range, range, "[2, 1, 4]", "[a // 2, 1]", "bits(a + b)",
                              "squares(a)", "divisors(b)"}));
      names_.emplace_back(name);
      if (names_.size() == 3 && random_.upto(4) == 0) {
        clauses += " let x = " + number(2);
        names_.insert(names_.begin(), "x");
      }
      for (std::uint64_t tests = random_.upto(2); tests > 0; --tests)
        clauses += " if " + test(1 + static_cast<int>(random_.upto(3) / 3));
    }
    Strings moves;
    for (std::uint64_t count = 1 + (random_.upto(2) / 2); count > 0; --count) {
      const std::string x = number(2);
      moves.push_back(pick({"g(a - 1 - abs(k), b)", concat("g(a, b - max(1, ", x, "))"),
                            concat("g(a - 1, min(b, ", x, "))"), "g(a - 1, b - abs(k))",
                            "g(a - 2, 9 - 2*k)", "g(a - 1, k) + g(a - 1, b - k)", "end"}));
    }
    return concat("g(a, b) -> ", join(moves, " | "), clauses);
  }

 private:
  Random random_;
  Strings names_;
};

std::string simplified_clauses(const std::string& text) {
  Strings clauses;
  const rules::Program program = simplified_program(text);
  for (const rules::Clause& clause : program.games[0].rules[0].clauses) {
    const rules::Expr& expr = clause.expr;
    Strings items;
    for (const rules::Expr& arg : expr.args)
      items.push_back(clause.is_loop() ? rules::print(arg) : "");
    clauses.push_back(clause.is_loop()
                          ? "for " + join(items, expr.op == rules::Op::range ? ".." : ",")
                          : "if " + rules::print(expr));
  }
  return join(clauses, "; ");
}

TEST(Simplifier, TurnsTestsIntoLoops) {
  for (const auto& [rule, clauses] : std::vector<std::pair<std::string, std::string>>{
           {"g(n) -> g(n-k) for k in 0..n if n >= k and (k == 2 or k == 1) and not (n == 0)",
            "for 1,2"},
           {"g(n) -> g(n-k) for k in 0..n+30 if k != 0 and k + k <= n", "for 1..n // 2"},
           {"g(n) -> g(k) for k in 0..n if n == k+k+k and n > k",
            "if n % 3 == 0; if n // 3 + 1 <= n"},
           {"g(n, m) -> g(n-k, m) for k in 1..n if m > 2 and n >= 0", "if 3 <= m; for 1..n"},
           {"g(n) -> g(n-k) for k in 1..n if 6 // (n-2) > 0 and n > 4",
            "for 1..n; if 0 < 6 // (n - 2); if 5 <= n"}}) {
    EXPECT_EQ(simplified_clauses(rule), clauses) << rule;
  }
}

TEST(Simplifier, KeepsTheOptionsOfRandomRules) {
  RuleMaker maker(1);
  for (int round = 0; round < 250; ++round) {
    const std::string rule = maker.rule();
    const rules::Program program = simplified_program(rule);
    for (int cell = 0; cell < 40; ++cell) {
      const RuleKey key{cell % 10, cell * 7 % 11};
      ASSERT_EQ(options_by_rules(program.games[0].rules, key),
                options_by_rules(program.games[0].written, key))
          << rule << " at " << join(key, " ");
    }
  }
}

TEST(Simplifier, AddsNoOverflow) {
  for (const char* rule :
       {"g(a, b) -> g(k, 0) for k in 0..3 if k > a",
        "g(a, b) -> g(k, 0) for k in 0..3 if k < 0 - a - b",
        "g(a, b) -> g(k, 0) for k in 0..3 if k == a + b", "g(a, b) -> g(a + 1, 5 - b) if b <= 5",
        "g(a, b) -> g(k, 0) for k in a-2..a if k % 2 == 1",
        "g(a, b) -> end if a < 9 for k in a+1..8"}) {
    const rules::Program program = simplified_program(rule);
    const RuleKey key{INT64_MAX, INT64_MAX};
    EXPECT_EQ(options_by_rules(program.games[0].rules, key),
              options_by_rules(program.games[0].written, key).value())
        << rule;
  }
}

TEST(Simplifier, LetsAnyWordingBeRecognised) {
  for (const auto& [rule, game] : std::vector<std::pair<std::string, std::string>>{
           {"h(n) -> h(n-k) for k in [1,3,4]; h(n) -> nim(0) if n < 0", "subtract:1,3,4"},
           {"h(n) -> h(n-1) | nim(-1-n) | h(n-3) if not n == 0", "subtract:1,3"},
           {"h(n) -> h(n-k) for k in 0..n if k in [2, 6] and not (n >= 0 and n < 2)",
            "subtract:2,6"},
           {"h(n) -> h(n-k) for k in 1..min(n, 9) if k % 4 == 1", "subtract:1,5,9"},
           {"h(n) -> h(n-k) for k in 1..n if is_square(k)", "subtract:squares"},
           {"h(n) -> h(i) + h(j) for i in 0..n for j in 0..n if 0 < n-i-j < 3", "octal:0.77"},
           // Every heap of 64 bits passes this test, but the game has larger ones.
           {"h(n) -> h(n-1) if n <= 9223372036854775807", ""}}) {
    const auto found = rules::recognise(simplified_program(rule), 0);
    Context context;
    EXPECT_EQ(found ? parse_game(found->game, context).game->name() : "", game) << rule;
  }
}

// These rules were translated by machine, so their loops are loose and their tests many.
TEST(SimplifierLarge, KeepsTheOptionsOfPublishedGames) {
  REQUIRE_REFERENCE(path, "synthesis-games.tsv");
  Random random(4);
  std::size_t count = 0;
  for (const Strings& row : read_rows(path)) {
    const bool subtracts = row[0] == "Subtraction" || row[0] == "Take-away";
    if (++count % 16 != 0 && !subtracts) continue;
    const rules::Program program = simplified_program(row[2]);
    const rules::Definition& game = program.games[0];
    EXPECT_TRUE(!subtracts || rules::recognise(program, 0)) << row[2];
    for (int round = 0; round < 2; ++round) {
      RuleKey key;
      while (key.size() < game.rules[0].parameters.size()) key.emplace_back(random.upto(4));
      ASSERT_EQ(options_by_rules(game.rules, key), options_by_rules(game.written, key)) << row[2];
    }
  }
}

TEST(RangesOfSplits, MatchTheRulesAsWritten) {
  for (const char* rule : {"s(n) -> s(i) + s(n-k-i) for k in 1..40 for i in 0..n-k",
                           "s(n) -> s(i) + s(n-k-i) for k in 7..5000 for i in 1..n-k-1",
                           "s(n) -> s(i) + s(n-k-i) for k in 3..n for i in 0..(n-k)//2",
                           "s(n) -> s(i) + s(n-k-i) for k in [2, 1500] for i in 0..n-k",
                           "s(n) -> s(n-k) for k in 9..n; s(n) -> s(i) + s(n-1-i) for i in 1..n-2",
                           "s(n) -> s(i) + s(j) for i in 1..n for j in i..n-i-2"}) {
    SCOPED_TRACE(rule);
    const rules::Program program = simplified_program(rule);
    EXPECT_TRUE(rules::recognise(program, 0));
    WrittenValues plain(program, Values::nimbers);
    Context context;
    const auto game = add_rules(rule, {}, context)[0];
    const Table ours = table({game}, {.to = {70}}, context);
    for (int heap = 0; heap <= 70; ++heap) ASSERT_EQ(ours.nimber(heap), plain.at({heap})) << heap;
    std::set<std::multiset<RuleKey>> winning;
    const std::vector<RuleOption> options =
        options_by_rules(program.games[0].written, {45}).value();
    for (const RuleOption& option : options) {
      if (plain.at(option[0]) == (option.size() == 1 ? 0 : plain.at(option[1])))
        winning.emplace(option.begin(), option.end());
    }
    EXPECT_EQ(solve({game, RuleKey{45}}, {.moves = all_moves}, context).moves.size(),
              winning.size());
  }
}

TEST(DenseEngine, MatchesRandomRulesAsWritten) {
  RuleMaker maker(2);
  int built = 0;
  for (std::size_t round = 0; round < 120 && !HasFailure(); ++round) {
    const std::string first = maker.rule();
    const std::string rule =
        round % 3 == 0 ? first : concat(first, "; g(a, b) -> g(a, b-1) | g(a-2, b)");
    // Where a fault comes after a loss, only the engine for outcomes can answer.
    if (!expect_written_values(rule, {4, 19}, Values::nimbers, round % 2 == 0)) continue;
    ++built;
    if (round % 2 == 0)
      expect_written_values(rule, {3, 19}, every_kind_of_values[1 + (round / 2 % 2)]);
  }
  EXPECT_GT(built, 60);
}

TEST(DenseEngine, SweepsLongLoops) {
  for (const char* rule :
       {"g(n) -> g(n-k) for k in 1..n if (n ^ k) % 37 == 1",
        "g(n) -> g(k) + g(n-k-1) | end for k in 0..n-1 if n & k == 0 and k % 5 > 2",
        "g(n) -> g(n % k) for k in 1..n if k*k*k*k*k % 11 == 1",
        "g(n) -> g(n - k*k % 29 - 1) for k in n % 3..(300 if n % 7 == 0 else n % 12)"}) {
    for (const Values values : every_kind_of_values) {
      const bool splits = std::string_view(rule).find('+') != std::string_view::npos;
      EXPECT_EQ(expect_written_values(rule, {420}, values, values != Values::outcomes).has_value(),
                !splits || values == Values::nimbers);
    }
  }
}

TEST(RangesEngine, MatchesTheRulesAsWritten) {
  for (const char* rule :
       {"g(n) -> g(n-k) for k in 1..n//2", "g(n) -> g(i) for i in n//5..n-3 if 3*i < 2*n",
        "g(n) -> g(n-k) for k in 1..n % 97; g(n) -> g(n//3) | end if n > 4",
        "g(n) -> g(n-k) | g(k-1) for k in 1..n//3 if n % 50 > 0"}) {
    for (const Values values : every_kind_of_values)
      EXPECT_EQ(expect_written_values(rule, {400}, values), BoxMethod::ranges);
  }
  EXPECT_EQ(expect_written_values("g(a, b) -> g(a, b-k) for k in 1..b//(a+1); g(a, b) -> g(a-1, b)",
                                  {2, 200}, Values::nimbers),
            BoxMethod::ranges);
}

TEST(LinesEngine, KnowsThreeHeapsInAnyWording) {
  for (const char* rule :
       {"g(a,b,c) -> g(a-k,b,c) | g(a,b-k,c) | g(a,b,c-k) | g(a-k,b-k,c) | g(a-k,b,c-k) | "
        "g(a,b-k,c-k) | g(a-k,b-k,c-k) for k in 1..max(a,b,c)",
        "g(a,b,c) -> g(a-k*(s&1), b-k*(s>>1&1), c-k*(s>>2)) for k in 1..a+b+c for s in subsets(7)",
        "g(a,b,c) -> g(a-k*x, b-k*y, c-k*z) for x in 0..1 for y in 0..1 for z in 0..1 if x+y+z > 0 "
        "for k in 1..40",
        "g(a,b,c) -> g((a-k if s & 1 else a), (b-k if s & 2 else b), (c-k if s & 4 else c)) for s "
        "in 1..7 for k in 0..a+b+c if k and not (a == 0 and b == 0 and c == 0)",
        "g(a,b,c) -> g(i,b,c) | g(i,b-a+i,c) | g(i,b,c-a+i) for i in 0..a-1; g(a,b,c) -> "
        "g(a,b,c-k) for k in 1..c if k % 2 == 1"}) {
    for (const Values values : {Values::outcomes, Values::misere_outcomes})
      EXPECT_EQ(expect_written_values(rule, {4, 5, 6}, values), BoxMethod::lines);
  }
  for (const char* rule :
       {"g(a,b) -> g(a-k,b-k) for k in 1..a//2", "g(a,b) -> g(a-k,b) for k in 1..a if b != 3"})
    EXPECT_NE(expect_written_values(rule, {9, 9}, Values::outcomes), BoxMethod::lines);
}

TEST(LinesEngine, MatchesRandomLines) {
  RuleMaker maker(3);
  for (std::size_t round = 0; round < 60; ++round) {
    Strings lines;
    for (std::size_t i = 0; i <= round % 4; ++i) {
      const std::string offset =
          maker.pick({"a-1-k*X, b", "a-k*X, b-1", "a-2-k*X, b-65", "a-k*X, b-3", "a-1-k*X, b-1"});
      const std::string direction = maker.pick({"01", "10", "11", "03", "21", "12"});
      lines.push_back(concat("g(a,b) -> g(", offset.substr(0, offset.find('X')), direction[0],
                             offset.substr(offset.find('X') + 1), "-k*", direction[1],
                             ") for k in 0..", maker.pick({"a+b", "a+b", "2"})));
    }
    EXPECT_EQ(expect_written_values(join(lines, "\n"), {4, 70},
                                    every_kind_of_values[1 + (round % 3 % 2)]),
              BoxMethod::lines);
  }
}

TEST(RuleTables, KeepTheCellsFinishedBeforeALimit) {
  struct Case {
    std::string rule;
    RuleKey from;
    RuleKey to;
    bool outcomes;
  };
  for (const Case& each : {Case{"g(n) -> g(n-k) for k in 1..n if n & k == 0", {3}, {3000}, false},
                           Case{"g(n) -> g(n-k) for k in 1..n//2", {0}, {300'000}, false},
                           Case{"g(a,b) -> g(a-k,b) | g(a,b-k) | g(a-k,b-k) for k in 1..a+b",
                                {1, 3},
                                {30'000, 2000},
                                true}}) {
    SCOPED_TRACE(each.rule);
    const TableOptions options{.from = each.from, .to = each.to, .outcomes = each.outcomes};
    std::uint64_t done = 0;
    Context stopping(
        {.on_progress = [&](const Progress& progress) { done = progress.done; },
         .should_stop = [&] { return done > 10'000 || (done > 500 && !each.outcomes); }});
    const Table part = table({add_rules(each.rule, {}, stopping)[0]}, options, stopping);
    ASSERT_TRUE(part.stop);
    ASSERT_GT(part.size(), 400);
    Context context;
    const Table whole = table({add_rules(each.rule, {}, context)[0]}, options, context);
    for (Integer cell = part.size() - 1; cell >= 0; cell -= 1 + (part.size() / 2000))
      ASSERT_EQ(each.outcomes ? Integer(part.losing(cell)) : part.nimber(cell),
                each.outcomes ? Integer(whole.losing(cell)) : whole.nimber(cell));
  }
}

TEST(RuleTables, OfOutcomesAgreeWithWythoffsTheorem) {
  for (const Convention convention : {Convention::normal, Convention::misere}) {
    Context context;
    const auto game = add_rules("w(a,b) -> w(a-k,b) | w(a,b-k) | w(a-k,b-k) for k in 1..max(a,b)",
                                {}, context)[0];
    const TableOptions options{.from = {0, 1}, .to = {90, 133}, .outcomes = true};
    const Table ours = table({.game = game, .convention = convention}, options, context);
    const Table theirs = table(
        {.game = parse_game("wythoff", context).game, .convention = convention}, options, context);
    for (Integer cell = 0; cell < theirs.size(); ++cell)
      ASSERT_EQ(ours.losing(cell), theirs.losing(cell)) << cell.to_string();
  }
}

TEST(RuleTables, ServeOneMiserePositionThatSearchCouldNotHold) {
  Context context({.memory_limit = 32 << 20});
  const auto game =
      add_rules("w(a,b) -> w(a-k,b) | w(a,b-k) | w(a-k,b-k) for k in 1..a+b", {}, context)[0];
  EXPECT_EQ(
      solve(Position(game, RuleKey{1618, 2618}).under(Convention::misere), {.moves = 0}, context)
          .outcome,
      Outcome::loss);
}

}  // namespace
}  // namespace grundy::test
