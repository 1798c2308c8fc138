// Sums with the move `win`, against a search of the whole sum that knows no theory.
#include <nlohmann/json.hpp>
#include <set>

#include "base/text.hpp"
#include "solve/sum_graph.hpp"
#include "solve/token_game.hpp"
#include "support/brute_force.hpp"
#include "support/support.hpp"

namespace grundy::test {
namespace {

constexpr std::string_view sudden_rules = R"(
sheet(a, b) -> sheet(i, b) + sheet(a-i, b) for i in 1..a-1
sheet(a, b) -> sheet(a, i) + sheet(a, b-i) for i in 1..b-1
sheet(a, b) -> win if a == 1 and b > 1 or b == 1 and a > 1
row(s: str) -> row(s[:i] + "x" + s[i+1:]) for i in 0..len(s)-1 if s[i] == "."
row(s: str) -> win if "xx." in s or "x.x" in s or ".xx" in s
hot(n) -> hot(n-k) for k in 1..3
hot(n) -> win if n == 3
)";

class WholeSearch {
 public:
  explicit WholeSearch(Context& context) : context_(context) {}

  bool wins(const Position& position) {
    std::multiset<std::string> parts;
    for (std::size_t i = 0; i < position.part_count(); ++i) {
      const Part part = position.part(i);
      parts.insert(Position(Option(&part, 1)).to_string());
    }
    if (const auto found = known_.find(parts); found != known_.end()) return found->second;
    const bool won = std::ranges::any_of(legal_moves(position, all_moves, context_),
                                         [&](const Move& move) { return wins_by(position, move); });
    return known_[parts] = won;
  }

  std::set<BruteForce::MoveText> winning_moves(const Position& position) {
    std::set<BruteForce::MoveText> moves;
    for (const Move& move : legal_moves(position, all_moves, context_)) {
      if (wins_by(position, move)) moves.insert(BruteForce::text_of(move));
    }
    return moves;
  }

 private:
  bool wins_by(const Position& position, const Move& move) {
    return move.to().to_string() == "win" || !wins(move.apply(position));
  }

  Context& context_;
  std::map<std::multiset<std::string>, bool> known_;
};

void expect_as_searched(const std::string& text, WholeSearch& search, Context& context) {
  SCOPED_TRACE(text);
  const Position position = parse_position(text, context);
  const Answer answer =
      solve(position, {.moves = all_moves, .need_nimber = true, .explain = true}, context);
  ASSERT_EQ(answer.outcome, search.wins(position) ? Outcome::win : Outcome::loss);
  EXPECT_FALSE(answer.stop);
  std::set<BruteForce::MoveText> listed;
  for (const Move& move : answer.moves) listed.insert(BruteForce::text_of(move));
  EXPECT_EQ(listed, search.winning_moves(position));
  EXPECT_EQ(answer.move_count, Integer(listed.size()));
  EXPECT_EQ(answer.sudden_win, std::ranges::count(results(answer), "win") > 0);
  ASSERT_NE(answer.sudden_win, answer.nimber.has_value());
  if (answer.nimber) {
    EXPECT_FALSE(search.wins(parse_position(concat(text, " + nim ", *answer.nimber), context)));
  }
  const Advice advice = advise(position, context);
  EXPECT_EQ(advice.outcome, answer.outcome);
  if (advice.outcome == Outcome::win) {
    EXPECT_TRUE(listed.contains(BruteForce::text_of(advice.move.value())));
  }
}

TEST(SuddenWin, RandomRulesMatchASearchOfTheWholeSum) {
  Random random(3);
  for (int round = 0; round < 25; ++round) {
    const auto small = [&] { return 1 + random.upto(3); };
    const std::string rules =
        concat("p(n) -> p(n-k) for k in [", small(), ',', small(), "]\n", "p(n) -> q(n-", small(),
               ") + p(", random.upto(1), ") if n > 2\n", "p(n) -> win if n % ", 2 + small(),
               " == ", random.upto(3), '\n', "q(n) -> p(n-1) | nim(n-", small(), ") | q(n-2)\n",
               "q(n) -> win if n == ", random.upto(6));
    SCOPED_TRACE(rules);
    Context context;
    add_rules(rules, {}, context);
    WholeSearch search(context);
    for (int i = 0; i < 6; ++i) {
      expect_as_searched(
          concat("p ", random.upto(6), " + q ", random.upto(5), " + nim ", random.upto(2)), search,
          context);
    }
    for (int n = 0; n < 5; ++n) expect_as_searched(concat("p ", n, ' ', n), search, context);
  }
}

TEST(SuddenWin, BoardsAndStringsMatchItToo) {
  Context context;
  add_rules(sudden_rules, {}, context);
  WholeSearch search(context);
  for (const std::string text :
       {"sheet 2 2", "sheet 4 2", "sheet 4 3 + nim 1", "sheet 1 3 + sheet 2 4",
        "sheet 1 2 + sheet 1 2", "row .....", "row ...... + hot 5", "row x.x + nim 2",
        "hot 3 + nim 2", "hot 3 + wythoff 1 2"})
    expect_as_searched(text, search, context);
}

TEST(SuddenWin, ASumWithCyclesMatchesRetrogradeAnalysis) {
  Random random(4);
  for (int round = 0; round < 60; ++round) {
    std::string edges = "from,to\na,b\nb,a\n";
    for (int i = 0; i < 5; ++i)
      edges += concat("abcde"[random.upto(4)], ',', "abcde"[random.upto(4)], '\n');
    Context context = context_with({{"f", edges}});
    add_rules(sudden_rules, {}, context);
    const Position position = parse_position(
        concat("hot ", random.upto(8), " + graph:f a", round % 3 == 0 ? " b" : ""), context);
    SCOPED_TRACE(edges + position.to_string());
    const Answer answer = solve(position, {.moves = all_moves}, context);
    const std::vector<Move> legal = legal_moves(position, all_moves, context);
    const Question question(context, /*bounded=*/true);
    SumGraph sums(position, question.workspace(), /*allows_win=*/true);
    GraphFacts facts(sums.graph(), question.workspace().budget());
    const BestPlay& play = facts.play(Convention::normal);
    ASSERT_EQ(answer.outcome, play.outcome(SumGraph::root));
    const bool drawn = answer.outcome == Outcome::draw;
    std::set<BruteForce::MoveText> wanted;
    for (const Move& move : legal) {
      const Position to = move.to();
      const Part part = to.part(0);
      if (play.outcome(sums.after(move.part(), {&part, 1})) ==
          (drawn ? Outcome::draw : Outcome::loss))
        wanted.insert(BruteForce::text_of(move));
    }
    std::set<BruteForce::MoveText> listed;
    for (const Move& move : drawn ? answer.drawing_moves : answer.moves)
      listed.insert(BruteForce::text_of(move));
    EXPECT_EQ(listed, wanted);
  }
}

// It moves to some copies of one part of another game.
class Doorway final : public Game {
 public:
  explicit Doorway(Position inside) : Game("door", {}), inside_(std::move(inside)) {}
  void options(Key key, OptionSink& sink) const override {
    sink.add(std::vector(key[0].clamped(), inside_.part(0)));
  }

 private:
  Position inside_;
};

TEST(SuddenWin, AnotherGameThatMovesIntoItIsRightOrUnknown) {
  Context context;
  add_rules(sudden_rules, {}, context);
  const auto door = [&](const std::string& inside, int copies) {
    return solve(Position(std::make_shared<Doorway>(parse_position(inside, context)), {copies}), {},
                 context);
  };
  EXPECT_EQ(door("hot 0", 1).nimber, Integer(1));
  EXPECT_EQ(door("hot 5", 1).outcome, Outcome::loss);
  for (const int copies : {1, 2}) {
    const Answer answer = door("hot 3", copies);
    EXPECT_EQ(answer.outcome, Outcome::unknown);
    EXPECT_TRUE(contains(answer.stop.value().reason, "hot 3, which has the move win"));
  }
}

TEST(SuddenWin, TheMoveEndsTheWholeGame) {
  Context context;
  add_rules(sudden_rules, {}, context);
  // The other part is out of reach, and does not matter.
  const Position position = parse_position("subtract:squares 1e18 + hot 3 3", context);
  const Answer answer = solve(position, {}, context);
  ASSERT_EQ(results(answer), (Strings{"win", "win"}));
  EXPECT_TRUE(answer.moves_complete);
  EXPECT_EQ(answer.moves[0].apply(position).to_string(), "end");
  for (const Position& over : {answer.moves[0].to(), parse_position("nim 5 + win", context)}) {
    EXPECT_EQ(solve(over, {}, context).outcome, Outcome::loss);
    EXPECT_TRUE(legal_moves(over, 5, context).empty());
    EXPECT_FALSE(advise(over, context).move);
  }
}

TEST(SuddenWin, TheProgramMeetsNeedNimberAndRefusesMisere) {
  const std::string rules = concat(" --rule '", sudden_rules, "' ");
  const Ran ran = shell("grundy solve hot 3 + nim 2 --need-nimber --json" + rules);
  EXPECT_EQ(ran.status, 0);
  const auto answer = nlohmann::json::parse(ran.out);
  EXPECT_TRUE(answer["nimber"].is_null());
  EXPECT_EQ(answer["moves"], nlohmann::json::parse(R"([{"part":0,"from":"hot 3","to":"win"},
                                                       {"part":0,"from":"hot 3","to":"hot 2"}])"));
  EXPECT_TRUE(contains(shell("grundy solve hot 3" + rules).out, "none; a move wins at once"));
  for (const std::string command :
       {"solve misere hot 0", "solve misere nim 1 + hot 9", "play misere hot 2"}) {
    const Ran refused = shell(concat("grundy ", command, rules));
    EXPECT_EQ(refused.status, 2) << command;
    EXPECT_TRUE(contains(refused.err, "no meaning in misere play"));
  }
}

}  // namespace
}  // namespace grundy::test
