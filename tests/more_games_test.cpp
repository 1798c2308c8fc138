// The theorems and engines of the later games, past the sizes that the conformance suite tries.
#include <bit>

#include "base/text.hpp"
#include "engines/boards/partition_table.hpp"
#include "engines/graphs/matching.hpp"
#include "solve/workspace.hpp"
#include "support/support.hpp"

namespace grundy::test {
namespace {

void expect_same_table(const std::string& game, const std::string& rule,
                       const TableOptions& range) {
  Context context;
  add_rules(rule, {}, context);
  for (const Convention convention : {Convention::normal, Convention::misere}) {
    const Table ours = table({parse_game(game, context).game, convention}, range, context);
    const Table plain = table({parse_game("g", context).game, convention}, range, context);
    ASSERT_EQ(ours.size(), plain.size());
    for (Integer cell = 0; cell < ours.size(); ++cell) {
      ASSERT_EQ(ours.losing(cell), plain.losing(cell)) << game << ' ' << cell.to_string();
      if (ours.outcomes) continue;
      ASSERT_EQ(ours.nimber(cell), plain.nimber(cell)) << game << ' ' << cell.to_string();
    }
  }
}

// Every move listed leaves a loss, and a win has one.
void expect_sound_moves(const std::string& position) {
  const Answer answer = solve(position, {.moves = all_moves, .outcomes = true});
  ASSERT_TRUE(answer.moves_complete);
  EXPECT_EQ(answer.moves.empty(), answer.outcome == Outcome::loss);
  for (const Move& move : answer.moves)
    EXPECT_EQ(solve(move.apply(answer.position), {.moves = 0, .outcomes = true}).outcome,
              Outcome::loss);
}

TEST(MoreGames, PublishedValues) {
  REQUIRE_REFERENCE(path, "more-games.tsv");
  int checked = 0;
  for (const Strings& row : read_rows(path)) {
    if (row[0].starts_with("sylver") || row[0].starts_with("misere") ||
        row[0].starts_with("node-kayles"))
      continue;
    EXPECT_EQ(solve(row[0], {.moves = 0, .need_nimber = true}).nimber, big(row[2])) << row[0];
    ++checked;
  }
  EXPECT_GT(checked, 20);
}

TEST(MoreGames, EuclidAndWideWythoffAgreeWithTheirRules) {
  const std::string euclid =
      "g(a, b) -> g(a - k * b, b) | g(a, b - k * a) if a > 0 and b > 0 for k in 1..";
  expect_same_table("euclid:zero", euclid + "max(a, b)", {.to = {120}});
  expect_same_table("euclid", euclid + "(max(a, b) - 1) // min(a, b)", {.to = {120}});
  for (const int k : {2, 3, 7}) {
    expect_same_table(concat("wythoff:", k),
                      concat("g(a, b) -> g(a - i, b - j) for i in 0..a for j in 0..b if i + j > 0 "
                             "and (i * j == 0 or abs(i - j) < ",
                             k, ')'),
                      {.to = {k == 2 ? 30 : 18}, .outcomes = k == 2});
  }
  EXPECT_EQ(parse_position("wythoff:1 3 5").to_string(), "wythoff 3 5");
}

TEST(MoreGames, TheoremsHoldForLongNumbers) {
  Random random(16);
  for (int round = 0; round < 10; ++round) {
    const std::string pair =
        random.bits(300).to_string() + ' ' + random.bits(290 + random.upto(20)).to_string();
    for (const std::string game : {"wythoff:2 ", "wythoff:1e40 ", "euclid ", "euclid:zero ",
                                   "misere euclid ", "welter 3 77 ", "welter "})
      expect_sound_moves(game + pair);
  }
}

TEST(MoreGames, ATableOfWelterHasRisingSquares) {
  const Table cells = table("welter", {.to = {6}, .length = 3});
  EXPECT_EQ(cells.size(), 35);
  EXPECT_EQ(cells.numbers(0), (std::vector<Integer>{0, 1, 2}));
  EXPECT_TRUE(contains(read("welter 4 2 4"), "square 4 holds one coin"));
}

TEST(MoreGames, BlossomsAgreeWithEveryMatching) {
  Random random(5);
  Budget budget({});
  for (int round = 0; round < 400; ++round) {
    const auto size = static_cast<Vertex>(2 + random.upto(11));
    std::vector<Edge> edges(random.upto(2 * size));
    for (Edge& edge : edges)
      edge = {static_cast<Vertex>(random.upto(size - 1)),
              static_cast<Vertex>(random.upto(size - 1))};
    const Digraph graph = Digraph::both_ways(size, edges, budget);
    std::vector<int> largest(std::size_t{1} << size);
    for (unsigned set = 1; set < largest.size(); ++set) {
      const unsigned rest = set & (set - 1);
      largest[set] = largest[rest];
      for (const Vertex other : graph.successors(static_cast<Vertex>(std::countr_zero(set)))) {
        if (((rest >> other) & 1U) != 0)
          largest[set] = std::max(largest[set], 1 + largest[rest ^ (1U << other)]);
      }
    }
    const std::vector<bool> avoidable = avoidable_vertices(graph, std::vector(size, true), budget);
    for (Vertex vertex = 0; vertex < size; ++vertex)
      ASSERT_EQ(avoidable[vertex], largest[(largest.size() - 1) ^ (1U << vertex)] == largest.back())
          << round;
  }
}

// Deep blossoms need larger graphs. There a start wins just when it has a move to a loss.
TEST(MoreGames, GeographyIsConsistentOnLargerGraphs) {
  Random random(6);
  for (int round = 0; round < 30; ++round) {
    std::string graph = "geography edges:0-1";
    for (int edge = 0; edge < 150 + (4 * round); ++edge)
      graph += concat(',', random.upto(140), '-', random.upto(140));
    expect_sound_moves(graph + " at:0");
    expect_sound_moves(graph + " at:1");
  }
}

TEST(MoreGames, GeographyGivesEveryStartAndRefusesArrows) {
  const Table starts = table("geography grid:101x101", {.outcomes = true});
  EXPECT_EQ(starts.size(), 101 * 101);
  EXPECT_EQ(starts.summary().losing, (101 * 101 / 2) + 1);
  EXPECT_EQ(table("geography edges:a-b-c", {}).nimber(1), 1);
  EXPECT_EQ(table("geography grid:100x100", {}).stop.value().limit, Limit::size);
  for (const std::string file : {"a -> b\n", "a b\nb c\nc -> d\n"})
    EXPECT_TRUE(contains(read("geography file:f at:a", file), "has arrows"));
  EXPECT_TRUE(contains(read("geography edges:a->b at:a"), "has arrows"));
  EXPECT_TRUE(contains(read("geography path:3"), "at:0"));
}

TEST(MoreGames, PosetsAreChompAndDivisors) {
  for (const std::string size : {"3x7", "5x6", "4x9"}) {
    EXPECT_EQ(solve("poset grid:" + size, {.need_nimber = true}).nimber,
              *solve("chomp " + size, {.need_nimber = true}).nimber + 1);
  }
  EXPECT_EQ(solve("divisors 2592", {.need_nimber = true}).nimber,
            solve("chomp 6x5", {.need_nimber = true}).nimber);
  EXPECT_EQ(solve("divisors 1e1000", {.moves = 0}).outcome, Outcome::win);
  EXPECT_EQ(solve("poset path:5000", {.moves = 0, .need_nimber = true}).nimber, 5000);
  EXPECT_EQ(table("divisors", {.to = {30}}).nimber(29), 3);
  EXPECT_EQ(read("divisors 360 named:12,9,4"), "divisors 360 named:4,9");
  EXPECT_EQ(read("poset edges:a-b-c without:b"), "poset edges:a-b-c without:b,c");
  EXPECT_TRUE(contains(read("poset cycle:4"), "not a partial order"));
  EXPECT_TRUE(contains(read("divisors 30 6"), "one number"));
}

// A list of edges is searched by its vertices, and a grid by the shapes of its pieces.
TEST(MoreGames, GridsAgreeWithTheirEdgeLists) {
  for (const auto& [rows, columns] : {std::pair{3, 10}, {4, 5}, {5, 5}, {2, 13}}) {
    std::string edges = " edges:0";
    for (int v = 0; v < rows * columns; ++v) {
      if ((v + 1) % columns != 0) edges += concat(',', v, '-', v + 1);
      if (v >= columns) edges += concat(',', v, '-', v - columns);
    }
    for (const std::string game : {"node-kayles", "arc-kayles"}) {
      const SolveOptions asked{
          .moves = 0, .need_nimber = true, .misere_nimber = rows * columns <= 25};
      const Answer grid = solve(concat(game, " grid:", rows, 'x', columns), asked);
      const Answer listed = solve(game + edges, asked);
      EXPECT_EQ(grid.nimber.value(), listed.nimber) << game << rows;
      EXPECT_EQ(grid.misere_nimber, listed.misere_nimber) << game << rows;
    }
  }
}

TEST(MoreGames, ThreeRowsOfChompAgreeWithTheirNimbers) {
  Random random(3);
  Budget budget({});
  const PartitionTable nimbers({125, 125, 125}, Convention::normal, budget);
  int lost = 0;
  for (int round = 0; round < 60; ++round) {
    Partition bar{static_cast<std::uint32_t>(105 + random.upto(20))};
    for (int row = 0; row < 2; ++row)
      bar.push_back(static_cast<std::uint32_t>(bar.back() - random.upto(bar.back() - 1)));
    std::size_t winning = 0;
    for (std::size_t row = 0; row < 3; ++row) {
      for (Partition left = bar; left[row]-- > (row == 0 ? 1U : 0U);) {
        for (std::size_t below = row; below < 3; ++below)
          left[below] = std::min(left[below], left[row]);
        Partition shape = left;
        std::erase(shape, 0U);
        winning += nimbers.nimber(shape) == 0 ? 1 : 0;
      }
    }
    for (const Partition& shape : {bar, conjugate(bar)}) {
      const Answer answer =
          solve(concat("chomp ", join(shape, " ")), {.moves = all_moves, .outcomes = true});
      ASSERT_EQ(answer.moves.size(), winning);
      for (const Move& move : answer.moves)
        lost += solve(move.apply(answer.position), {.outcomes = true}).outcome == Outcome::loss
                    ? 1
                    : -1000;
    }
  }
  EXPECT_GT(lost, 100);
}

TEST(MoreGames, BlocksOfCoinsAgreeWithTheirHeads) {
  for (const std::string name : {"tartan:ruler:triangular,ruler:squares",
                                 "tartan:turtles,ruler:2,3", "tartan:mock-turtles,ruler"}) {
    Context context;
    const auto game = parse_game(name, context).game;
    for (const std::vector<Integer>& blocks :
         {std::vector<Integer>{-1, -5, -1, -5}, {-1, -7, -2, -6, -3, -9, -4, -4}}) {
      const Position whole(game, blocks);
      const SolveOptions asked{.moves = all_moves, .need_nimber = true};
      const Answer answer = solve(whole, asked, context);
      const Answer by_heads = solve(whole.to_string(), asked);
      EXPECT_EQ(answer.nimber, by_heads.nimber);
      EXPECT_EQ(answer.move_count, by_heads.move_count);
      EXPECT_EQ(solve(whole, {.moves = 0, .count_moves = true}, context).move_count,
                by_heads.move_count);
      for (const Move& move : answer.moves)
        EXPECT_EQ(solve(move.apply(whole).to_string()).outcome, Outcome::loss);
      EXPECT_EQ(legal_moves(whole, all_moves, context).size(),
                legal_moves(by_heads.position, all_moves, context).size());
    }
  }
  // Project Euler 459 gives this count.
  EXPECT_EQ(
      solve("tartan:ruler:triangular,ruler:squares 100x100", {.moves = 0, .count_moves = true})
          .move_count,
      31395);
  EXPECT_EQ(read("tartan:ruler,ruler 1000x2000"), "tartan:ruler,ruler 1..1000,1..2000");
}

TEST(Families, RunOverN) {
  const Table grids = table("node-kayles grid:3xN", {.to = {12}});
  EXPECT_EQ(grids.from, std::vector<Integer>{1});
  for (int n = 1; n <= 12; ++n)
    EXPECT_EQ(grids.nimber(n - 1),
              solve(concat("node-kayles grid:3x", n), {.need_nimber = true}).nimber);
  EXPECT_EQ(Position(grids.game.game, {5}).to_string(), "node-kayles grid:3x5");
  const Table misere = table("misere cram 3xN", {.from = {1}, .to = {6}});
  for (int n = 1; n <= 6; ++n)
    EXPECT_EQ(misere.outcome(n - 1), solve(concat("misere cram 3x", n)).outcome);
  EXPECT_EQ(shell("grundy table 'arc-kayles cycle:N' --to 5 --format bfile | tail -3").out,
            "3 1\n4 0\n5 0\n");
  EXPECT_TRUE(contains(error_of([] { table("nim N 3", {.to = {4}}); }), "is a sum"));
  EXPECT_TRUE(contains(error_of([] { table("node-kayles grid:3xN", {.from = {0}, .to = {4}}); }),
                       "no vertex"));
}

class SearchCheckpoint : public ::testing::Test {
 protected:
  // Returns the answer, and the work that it took.
  std::pair<Answer, std::uint64_t> run(const std::string& position) {
    Context context({.threads = 1});
    Budget& budget = context.workspace().budget();
    const Position parsed = parse_position(position, context);
    Answer answer = solve(parsed,
                          {.moves = 0,
                           .need_nimber = true,
                           .checkpoint = CheckpointOptions{.path = path_, .every = {}}},
                          context);
    return {answer, budget.spent()};
  }

  Scratch folder_;
  std::string path_ = folder_.path("search.ckpt");
};

TEST_F(SearchCheckpoint, SparesTheWorkThatWasDone) {
  const auto [first, work] = run("cram 5x7");
  EXPECT_EQ(first.resumed_from, 0U);
  const auto [again, less] = run("cram 5x7");
  EXPECT_EQ(again.nimber, first.nimber.value());
  EXPECT_GT(again.resumed_from, 5U);
  EXPECT_LT(less, work / 100);
  EXPECT_EQ(run("cram 3x11").first.nimber, solve("cram 3x11", {.need_nimber = true}).nimber);
}

TEST_F(SearchCheckpoint, SurvivesKills) {
  const std::string command =
      "grundy solve cram 5x8 --need-nimber --moves 0 --threads 1 --checkpoint-every 0.01 "
      "--checkpoint " +
      path_;
  for (int kill = 0; kill < 3; ++kill) shell(command + " & sleep 0.2; kill -9 $!; wait");
  EXPECT_TRUE(contains(shell(command).out, "nimber: 1\n"));
}

TEST_F(SearchCheckpoint, RefusesWhatIsNotItsOwn) {
  run("node-kayles petersen:17,2");
  const std::string saved = read_file(path_);
  EXPECT_EQ(saved[8], 2);  // The format's version.
  EXPECT_NE(error_of([&] { run("cram 3x3"); }), "no error");
  EXPECT_NE(error_of([&] { table("kayles", {.to = {9}, .checkpoint = CheckpointOptions{path_}}); }),
            "no error");
  EXPECT_TRUE(contains(error_of([&] { run("nim 3"); }), "nothing to save"));
  for (std::size_t at = 0; at < saved.size(); at += 1 + (saved.size() / 60)) {
    std::string damaged = saved;
    damaged[at] = static_cast<char>(damaged[at] ^ 4);
    folder_.write("search.ckpt", damaged);
    EXPECT_NE(error_of([&] { run("node-kayles petersen:17,2"); }), "no error") << at;
    EXPECT_EQ(read_file(path_), damaged);
  }
}

TEST_F(SearchCheckpoint, ServesATableOfAFamily) {
  const TableOptions asked{.to = {16}, .checkpoint = CheckpointOptions{path_}};
  const Integer sum = table("node-kayles grid:3xN", asked).summary().sum;
  const Table again = table("node-kayles grid:3xN", asked);
  EXPECT_GT(again.resumed_from, 0U);
  EXPECT_EQ(again.summary().sum, sum);
}

}  // namespace
}  // namespace grundy::test
