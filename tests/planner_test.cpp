// The planner's choices, read as data, and the search that a rule's game reaches through them.
#include "solve/planner.hpp"

#include <gtest/gtest.h>

#include "grundy/grundy.hpp"
#include "solve/nimber_search.hpp"
#include "solve/workspace.hpp"

namespace grundy {
namespace {

Plan plan_for(const Position& position, Context& context) {
  const Question question(context, /*bounded=*/true);
  return plan(position, plan_sum(position, question.workspace()), question.workspace());
}

Plan plan_for(std::string_view text, std::string_view rules = "") {
  Context context;
  if (!rules.empty()) add_rules(rules, {}, context);
  return plan_for(parse_position(text, context), context);
}

TEST(Planner, PicksHowToCombineTheParts) {
  const std::string maze = std::string("graph:") + GRUNDY_SOURCE_DIR + "/examples/maze.txt gate";
  const std::string loop = std::string("graph:") + GRUNDY_SOURCE_DIR + "/examples/roundabout.txt ";
  Context context;
  const std::string token = loop + std::string(parse_game(loop, context).game->label(0));
  EXPECT_EQ(plan_for("nim 3 + kayles 4").sum, SumMethod::nim_sum);
  EXPECT_EQ(plan_for("misere nim 3 + wythoff 4 5").sum, SumMethod::tame_rule);
  EXPECT_EQ(plan_for("misere nim 3 + kayles 4").sum, SumMethod::misere_search);
  EXPECT_EQ(plan_for(token).sum, SumMethod::lone_token);
  EXPECT_EQ(plan_for(maze + " + nim 1").sum, SumMethod::nim_sum);
  EXPECT_EQ(plan_for(token + " + nim 1").sum, SumMethod::generalised_values);
  EXPECT_EQ(plan_for("misere " + token + " + nim 1").sum, SumMethod::whole_sum);
}

TEST(Planner, PicksHowToValueEachPart) {
  using enum PartMethod;
  EXPECT_EQ(plan_for("nim 3 + kayles 4 + cram 4x4 + cram 3x5").terms,
            (std::vector{theory, heap_table, theory, pruned_search}));
  const std::string_view pair = "g(a, b) -> g(a - k, b) | g(a, b - k) for k in 1..3";
  EXPECT_EQ(plan_for("g 3 4", pair).terms, std::vector{mex_search});
  EXPECT_EQ(plan_for("g 400 400", pair).terms, std::vector{dense_box});
}

// Such a heap looks like a board to a short search, as its largest moves come first.
TEST(Planner, KeepsTheBoxForABigHeapWithSmallNimbers) {
  EXPECT_EQ(
      plan_for("h 4194303", "h(n) -> h(n - k) for k in [3000000, 100000, 3000, 90, 1] if k != n")
          .terms,
      std::vector{PartMethod::dense_box});
}

TEST(Planner, KeepsTheMexForARuleWithManyOptions) {
  EXPECT_EQ(plan_for("f 963761198400", "f(n) -> f(n // d) for d in divisors(n) if d > 1").terms,
            std::vector{PartMethod::mex_search});
}

TEST(Planner, ARecognisedRuleOffersWhatItsTwinDoes) {
  const std::string_view rule = "h(n) -> h(n - k) for k in [1, 3, 4]";
  EXPECT_EQ(plan_for("misere h 9", rule),
            (Plan{.sum = SumMethod::tame_rule, .terms = {PartMethod::heap_table}}));
}

TEST(Planner, PicksTablesAndPeriods) {
  Context context;
  const auto solver = [&](std::string_view game) -> Solver& {
    return context.workspace().solver(*parse_game(game, context).game);
  };
  const auto table_by = [&](std::string_view game, Values values, const std::vector<Integer>& to) {
    return plan_table(solver(game), values, to);
  };
  EXPECT_EQ(table_by("kayles", Values::nimbers, {99}), TableMethod::heap_table);
  EXPECT_EQ(table_by("kayles", Values::misere_outcomes, {9}), TableMethod::cell_by_cell);
  EXPECT_EQ(table_by("kayles", Values::nimbers, {9, 9}), TableMethod::sum_by_sum);
  EXPECT_EQ(table_by("bash:3", Values::nimbers, {99}), TableMethod::repeated_period);
  EXPECT_EQ(table_by("bash:300", Values::nimbers, {99}), TableMethod::cell_by_cell);
  EXPECT_EQ(table_by("wythoff", Values::nimbers, {9, 9}), TableMethod::box);
  EXPECT_EQ(plan_period(solver("lasker"), Values::nimbers), PeriodMethod::theorem);
  EXPECT_EQ(plan_period(solver("kayles"), Values::outcomes), PeriodMethod::heap_table);
  EXPECT_EQ(plan_period(solver("lasker"), Values::misere_outcomes), PeriodMethod::observation);
}

TEST(Planner, AnExplanationShowsThePlan) {
  const Step first = solve("nim 3 + kayles 4", {.explain = true}).plan.at(0);
  ASSERT_EQ(first.rows.size(), 3U);
  EXPECT_EQ(first.rows[2], (std::vector<std::string>{"kayles", "a table of heaps, or its period"}));
}

// Cram on five columns. A number is the set of free squares, or else of the covered ones.
constexpr std::string_view cram_rules = R"(
free(m) -> free(m ^ (3 << i)) for i in 0..23 if i % 5 < 4 and (m >> i) & 3 == 3
free(m) -> free(m ^ (33 << i)) for i in 0..19 if (m >> i) & 33 == 33
used(m) -> used(m ^ (3 << i)) for i in 0..23 if i % 5 < 4 and (m >> i) & 3 == 0
used(m) -> used(m ^ (33 << i)) for i in 0..19 if (m >> i) & 33 == 0
)";

std::vector<std::string> results_of(const Answer& answer) {
  std::vector<std::string> results;
  results.reserve(answer.moves.size());
  for (const Move& move : answer.moves) results.push_back(move.to().to_string());
  return results;
}

TEST(Planner, ARuleReachesThePrunedSearchAndAgreesWithThePlainOne) {
  for (const std::string_view text : {"free 33554416", "used 15"}) {
    SCOPED_TRACE(text);
    Context plain;
    add_rules(cram_rules, {}, plain);
    const Position start = parse_position(text, plain);
    const auto by_mex = [&](const Position& position) {
      return plain.workspace().nimber_search().nimber(position.part(0));
    };
    const std::uint32_t nimber = by_mex(start);
    Answer expected;
    for (const Move& move : legal_moves(start, all_moves, plain)) {
      if (by_mex(move.to()) == 1) expected.moves.push_back(move);
    }

    for (const unsigned threads : {1U, 2U}) {
      Context context({.threads = threads});
      add_rules(cram_rules, {}, context);
      const Position position = parse_position(text, context);
      EXPECT_EQ(plan_for(position, context).terms, std::vector{PartMethod::pruned_search});
      EXPECT_EQ(solve(position, {.need_nimber = true}, context).nimber, Integer(nimber));
      // Beside a Nim heap of 1, the winning moves on the board are those to the nimber 1.
      Answer sum =
          solve(position + parse_position("nim 1", context), {.moves = all_moves}, context);
      std::erase_if(sum.moves, [](const Move& move) { return move.part() != 0; });
      EXPECT_EQ(results_of(sum), results_of(expected));
    }
  }
}

}  // namespace
}  // namespace grundy
