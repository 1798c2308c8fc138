// Proved laws at work in solve, play, table and count, against brute force and by hand.
#include "base/box.hpp"
#include "base/sequences.hpp"
#include "base/text.hpp"
#include "games/catalog.hpp"
#include "laws/prover/setting.hpp"
#include "service/questions/law_source.hpp"
#include "service/questions/proof_task.hpp"
#include "solve/sinks.hpp"
#include "support/brute_force.hpp"
#include "support/support.hpp"

namespace grundy::test {
namespace {

constexpr const char* hand_over = "g(a,b) -> g(a-2*k,b+k) | g(a+k,b-2*k) for k in 1..max(a,b)";
constexpr const char* no_threes = "h(n) -> h(k) for k in 0..n-1 if (n-k) % 3 != 0";

Context context_for(const std::string& rule) {
  Context context;
  add_rules(rule, {}, context);
  return context;
}

Answer solved_with(const std::string& rule, const std::string& position,
                   const SolveOptions& options = {}) {
  Context context = context_for(rule);
  return solve(parse_position(position, context), options, context);
}

// Asks the law itself, at positions so small that the planner would search them.
class LawAgainstBruteForce {
 public:
  LawAgainstBruteForce(const std::string& rule, Values values, const Integer& last,
                       std::uint64_t work)
      : game_(add_rules(rule, {}, context_)[0]),
        values_(values),
        from_(game_->arity().least),
        to_(from_.size(), last) {
    const std::vector<Integer> far(from_.size(), big("1e18"));
    const Question question(context_, /*bounded=*/true);
    attempt_within(question.workspace().budget(), work,
                   [&] { law_ = law_between(*game_, values, from_, far, question.workspace()); });
  }

  [[nodiscard]] bool found() const { return law_ != nullptr; }

  void compare() {
    std::vector<Integer> key = from_;
    std::vector<Integer> by_value(1);
    do {
      const Position position = Position(game_, key).under(convention());
      SCOPED_TRACE(position.to_string());
      const int value = value_of(position);
      ASSERT_TRUE(law_->covers(key));
      ASSERT_EQ(law_->of_nimbers() ? law_->value(key) : Integer(law_->value(key) != 0), value);
      by_value.resize(std::max(by_value.size(), static_cast<std::size_t>(value) + 1));
      ++by_value[static_cast<std::size_t>(value)];
      if (random_.upto(box_volume(to_).clamped() / 8) == 0) compare_moves(position);
    } while (next_in_box(key, from_, to_));
    if (!law_->of_nimbers()) by_value.resize(1);
    const laws::ProofTask box =
        proof_task({game_}, std::nullopt, "", {.to = to_}, context_.workspace());
    const laws::LawInUse::Census census =
        law_->count(laws::all_tests(box.start), law_->of_nimbers());
    EXPECT_EQ(census.all, box_volume(to_));
    EXPECT_EQ(census.by_value, by_value);
  }

 private:
  [[nodiscard]] Convention convention() const {
    return values_ == Values::misere_outcomes ? Convention::misere : Convention::normal;
  }
  int value_of(const Position& position) {
    return law_->of_nimbers() ? brute_.nimber(position) : int{brute_.wins(position)};
  }

  void compare_moves(const Position& position) {
    using Texts = std::multiset<BruteForce::MoveText>;
    const auto listed = [&](const ProvedLaw::Sought& sought) {
      Texts texts;
      Visitor sink(context_.workspace(), [&](Option option) {
        texts.insert(BruteForce::text_of(Move(position, 0, option)));
        return true;
      });
      law_->list_moves(position.part(0), sought, sink);
      return texts;
    };
    const int goal = law_->of_nimbers() ? static_cast<int>(random_.upto(3)) : 0;
    Texts all;
    Texts to_goal;
    for (const Move& move : legal_moves(position, all_moves, context_)) {
      all.insert(BruteForce::text_of(move));
      if (value_of(move.apply(position)) == goal) to_goal.insert(BruteForce::text_of(move));
    }
    EXPECT_EQ(listed({}), all);
    EXPECT_EQ(listed({.value = goal}), to_goal);
    EXPECT_EQ(law_->count_moves_to(position.part(0).key, goal), Integer(to_goal.size()));
  }

  Context context_{{.time_limit = std::chrono::milliseconds(0)}};
  std::shared_ptr<const Game> game_;
  Values values_;
  std::vector<Integer> from_;
  std::vector<Integer> to_;
  std::unique_ptr<laws::LawInUse> law_;
  BruteForce brute_;
  Random random_{5};
};

TEST(LawsInUseLarge, GiveTheValuesMovesAndCountsOfBruteForce) {
  const std::vector<std::pair<std::string, Values>> cases{
      {hand_over, Values::outcomes},
      {hand_over, Values::misere_outcomes},
      {no_threes, Values::nimbers},
      {"h(n) -> h(i) + h(n-i) | h(n-i) + h(i) for i in 1..n-1", Values::nimbers},
      {"h(n) -> 2 * h(n-2) | h(n-1) | end if n % 2 == 1", Values::nimbers},
      {"h(n) -> h(n-k) for k in 1..n//2", Values::outcomes},
      {"g(a,b) -> g(a-k,b) | g(a,b-k) for k in 1..max(a,b)", Values::nimbers},
      {"g(a,b) -> g(a-k,b) | g(a,b-k) | g(a-k,b-k) for k in 1..max(a,b)", Values::outcomes}};
  for (const auto& [rule, values] : cases) {
    SCOPED_TRACE(rule);
    LawAgainstBruteForce both(rule, values, 9, 20 * quick_work);
    ASSERT_TRUE(both.found());
    both.compare();
  }
}

TEST(LawsInUseLarge, MatchBruteForceOnGeneratedRules) {
  Random random(11);
  const auto pick = [&](const Strings& choices) {
    return choices[random.upto(choices.size() - 1)];
  };
  int found = 0;
  for (std::uint8_t round = 0; round < 12; ++round) {
    std::string rule;
    for (int line = 0; line < 2; ++line) {
      rule += concat(
          "g(a,b) -> ",
          pick({"g(a-k,b)", "g(a,b-k)", "g(a-k,b-k)", "g(a-k-1,b+k)", "g(a-k,min(b,k))", "end"}),
          " for k in ", pick({"1..2", "[1,3]", "1..a", "2..b"}),
          pick({"", "", " if b <= 3", " if a % 2 == 0", " if k % 2 == 1"}), '\n');
    }
    SCOPED_TRACE(rule);
    LawAgainstBruteForce both(rule, static_cast<Values>(round % 3), 7, quick_work / 2);
    if (!both.found()) continue;
    ++found;
    both.compare();
  }
  EXPECT_GE(found, 5);
}

TEST(LawsInUse, SolveAtAnySize) {
  const Answer huge = solved_with(hand_over, "g 3e30 0", {.explain = true});
  EXPECT_EQ(results(huge), Strings{concat("g ", big("1e30"), ' ', big("1e30"))});
  EXPECT_EQ(huge.move_count, 1);
  EXPECT_EQ(huge.method, "a proved law: lost when abs(a - b) <= 1");
  EXPECT_TRUE(contains(huge.explanation.at(0).text, "induction on the rank a + b"));
  EXPECT_EQ(huge.plan.at(0).rows.at(1).at(1), "a proved law");
  EXPECT_EQ(solved_with(hand_over, "g 9e18 9e18").outcome, Outcome::loss);
  EXPECT_EQ(solved_with(hand_over, "g 30 20").method, "exhaustive search");

  const Answer sum = solved_with(no_threes, "h 1e18 + nim 2");
  EXPECT_EQ(sum.nimber, 3);
  EXPECT_EQ(sum.move_count, (big("1e18") / 3) + 1);
  EXPECT_EQ(results(sum).at(1), "h 5");
  EXPECT_EQ(results(solved_with(no_threes, "misere h 3e30")).at(1), "h 4");
}

TEST(LawsInUse, SayWhatNoLawCovers) {
  const Answer lawless = solved_with("h(n) -> h(n - isqrt(n)) if n", "h 1e30");
  EXPECT_EQ(lawless.outcome, Outcome::unknown);
  EXPECT_TRUE(contains(lawless.stop.value().reason, "no proved law"));
  // Up to 10^12 its law is that of bash:3, which no answer past there may use.
  const Answer departs =
      solved_with("h(n) -> h(n-k) for k in 1..3 + (n > 10**12 and n % 2 == 0)", "h 1e30");
  EXPECT_FALSE(contains(departs.method, "n % 4"));
  // The checker reads four equal parts as two, which must not show in a move.
  const Answer copies = solved_with("h(n) -> 4 * h(n-1) | h(n-2)", "h 1e18");
  EXPECT_EQ(copies.moves.at(0).apply(copies.position).part_count(), 4U);
}

TEST(LawsInUse, KeepToTheirDomain) {
  Context context = context_for("g(a,b) -> g(a,b-1) | g(a-1,b) if [1, 1, 1][a]");
  const auto outcome = [&](const char* text) {
    return solve(parse_position(text, context), {.moves = 0}, context).outcome;
  };
  EXPECT_EQ(outcome("g 2 1e30"), Outcome::loss);
  EXPECT_EQ(outcome("g 1 1e30"), Outcome::win);
  // The rule has no value in this row, though the law's formula would.
  EXPECT_EQ(outcome("g 4 1e30"), Outcome::unknown);
}

TEST(LawsInUse, AllowForTheMoveWin) {
  // The rule repeats every 7 heaps, so a huge heap plays like a small one.
  const std::string rule = "h(n) -> h(n-1) | h(n-2); h(n) -> win if n % 7 == 3";
  Context context = context_for(rule);
  for (int rest = 0; rest < 14; ++rest) {
    const auto at = [&](const Integer& base) {
      return solve(parse_position(concat("h ", base + rest, " + nim ", rest / 7), context), {},
                   context);
    };
    const Answer small = at(70);
    const Answer huge = at(big("7e30"));
    EXPECT_EQ(huge.outcome, small.outcome) << rest;
    EXPECT_EQ(huge.nimber, small.nimber) << rest;
    EXPECT_EQ(huge.move_count, small.move_count) << rest;
  }
}

TEST(LawsInUse, PlayAtAnySize) {
  Context context = context_for(hand_over);
  const Position start = parse_position("g 4e30 0", context);
  const Position next = read_move(start, "g 4e30 0 -> g 2e30 1e30", context).apply(start);
  EXPECT_EQ(next.part(0).key[1], big("1e30"));
  EXPECT_TRUE(contains(error_of([&] { read_move(start, "g 4e30 0 -> g 2e30 5", context); }),
                       "no move leads"));
  const Position lost = advise(next, context).move.value().apply(next);
  const Advice resistance = advise(lost, context);
  EXPECT_EQ(resistance.outcome, Outcome::loss);
  EXPECT_TRUE(resistance.move.has_value());
}

TEST(LawsInUse, TabulateCheckAndCountFarOut) {
  Context context = context_for(
      concat(hand_over, '\n', no_threes, "\nw(n) -> w(n-1) | w(n-2); w(n) -> win if n % 7 == 3"));
  const GameChoice pair = parse_game("g", context);
  const GameChoice heap = parse_game("h", context);
  const Integer far = big("1e18");
  const Table cells = table(heap, {.from = {big("3e30")}, .to = {big("3e30+4")}}, context);
  EXPECT_EQ(cells.summary().sum, 4);
  EXPECT_EQ(cells.method.value(), "a proved law: the nimber is n % 3");
  const Range corner{.from = {far}, .to = {far + 20}};
  EXPECT_EQ(check(pair, LawKind::losing, "abs(a-b) <= 1", corner, context).holds, true);
  EXPECT_EQ(check(pair, LawKind::losing, "a == b", corner, context).holds, false);

  const auto losing = [&](const GameChoice& game, const CountOptions& options) {
    return count(game, options, context).losing;
  };
  EXPECT_EQ(losing(pair, {.range = {.to = {far}}}), (3 * far) + 1);
  EXPECT_EQ(losing(pair, {.range = {.from = {1}, .to = {far}, .where = "a < b"}}), far - 1);
  EXPECT_EQ(losing(heap, {.range = {.from = {1}, .to = {3 * far}}, .heaps = 2}), 3 * far * far);
  EXPECT_EQ(losing(parse_game("w", context), {.range = {.to = {(7 * far) - 1}}}), 2 * far);
  // Wythoff's pair number k is (floor(k phi), floor(k phi) + k).
  EXPECT_EQ(losing(parse_game("wythoff", context), {.range = {.to = {floor_phi(far) + far}}}),
            (2 * far) + 1);
}

TEST(StatedRules, HaveJustTheMovesOfTheirGames) {
  Context context;
  int stated = 0;
  for (const GameEntry* entry : catalog()) {
    if (!entry->starts.empty()) continue;
    std::vector<std::string_view> names = tokens_of(entry->samples, " ");
    names.push_back(split(entry->info.example, ' ')[0]);
    for (const std::string_view name : names) {
      if (name.starts_with("graph") || name.find('@') != std::string_view::npos) continue;
      const std::shared_ptr<const Game> game = parse_game(name, context).game;
      if (!has_rule(*game)) continue;
      ++stated;
      const std::shared_ptr<const Game> rule = as_rule(game, context.workspace());
      const std::vector<Integer> from(game->arity().least);
      const std::vector<Integer> to(from.size(), from.size() == 1 ? 40 : 8);
      std::vector<Integer> key = from;
      do {
        const auto moves = [&](const std::shared_ptr<const Game>& of) {
          return BruteForce().moves(Position(of, key), /*winning_only=*/false);
        };
        ASSERT_EQ(moves(rule), moves(game)) << name << ' ' << join(key, " ");
      } while (next_in_box(key, from, to));
    }
  }
  EXPECT_GT(stated, 25);
  const ProveAnswer misere = prove(parse_game("misere subtract:1,3,4", context), {}, context);
  EXPECT_EQ(misere.formula, "n % 7 in [1, 3]");
  EXPECT_EQ(
      prove(parse_game("wythoff", context), {.kind = LawKind::losing, .formula = "a == b"}, context)
          .counterexample.value()
          .to_string(),
      "wythoff 1 1");
}

}  // namespace
}  // namespace grundy::test
