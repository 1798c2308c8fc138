// Cram, Chomp and Node Kayles: each fast path against a plain twin, and against published values.
#include "base/text.hpp"
#include "engines/boards/automorphisms.hpp"
#include "engines/boards/lattice.hpp"
#include "engines/boards/region_search.hpp"
#include "engines/search/expansion.hpp"
#include "games/graphs/undirected.hpp"
#include "games/path_nimbers.hpp"
#include "support/brute_force.hpp"
#include "support/support.hpp"

namespace grundy::test {
namespace {

// The plain twin: the mex over sets of items, where a move needs some and takes some.
class SetGame {
 public:
  using Items = std::set<std::size_t>;

  void add_move(Items needs, Items takes) {
    moves_.emplace_back(std::move(needs), std::move(takes));
  }

  std::uint32_t nimber(const Items& items, Convention convention = Convention::normal) {
    if (const auto known = nimbers_.find({convention, items}); known != nimbers_.end())
      return known->second;
    std::set<std::uint32_t> seen;
    for (const auto& [needs, takes] : moves_) {
      if (!std::ranges::includes(items, needs)) continue;
      Items left = items;
      for (const std::size_t item : takes) left.erase(item);
      seen.insert(nimber(left, convention));
    }
    std::uint32_t mex = seen.empty() && convention == Convention::misere ? 1 : 0;
    while (seen.contains(mex)) ++mex;
    return nimbers_[{convention, items}] = mex;
  }

 private:
  std::vector<std::pair<Items, Items>> moves_;
  std::map<std::pair<Convention, Items>, std::uint32_t> nimbers_;
};

Integer nimber_of(const std::string& position, Context& context) {
  const Answer answer =
      solve(parse_position(position, context), {.moves = 0, .need_nimber = true}, context);
  EXPECT_TRUE(answer.nimber) << position;
  return answer.nimber.value_or(-1);
}

// A heap of 0 changes nothing, but sends the position to the general search.
void expect_misere_outcome(const std::string& position, bool wins, Context& context) {
  for (const char* rest : {"", " + nim 0"}) {
    const Position whole = parse_position(position + rest, context, Convention::misere);
    EXPECT_EQ(solve(whole, {.moves = 0}, context).outcome, wins ? Outcome::win : Outcome::loss)
        << whole.to_string();
  }
}

std::string spell_board(const SetGame::Items& free, std::size_t rows, std::size_t columns) {
  std::string text = "cram ";
  for (std::size_t square = 0; square < rows * columns; ++square)
    text +=
        concat(square > 0 && square % columns == 0 ? "/" : "", free.contains(square) ? '.' : 'x');
  return text;
}

TEST(Boards, CramOnRandomShapes) {
  Random random(5);
  Context context;
  for (int round = 0; round < 150; ++round) {
    const std::size_t rows = 1 + random.upto(4);
    const std::size_t columns = 1 + random.upto(13);
    SetGame::Items free;
    for (std::size_t at = 0, step = 0; step < 60 && free.size() < 14; ++step) {
      free.insert(at);
      // Symmetric shapes, and some that are two squares short of that.
      if (round % 4 == 0 || (round % 4 == 1 && step > 1)) free.insert((rows * columns) - 1 - at);
      at = (at + std::array{std::size_t{1}, columns, (rows - 1) * columns}[random.upto(2)]) %
           (rows * columns);
    }
    SetGame plain;
    for (const std::size_t square : free) {
      if ((square + 1) % columns != 0) plain.add_move({square, square + 1}, {square, square + 1});
      plain.add_move({square, square + columns}, {square, square + columns});
    }
    const std::string board = spell_board(free, rows, columns);
    ASSERT_EQ(nimber_of(board, context), plain.nimber(free)) << board;
    expect_misere_outcome(board, plain.nimber(free, Convention::misere) != 0, context);
  }
}

// A bent strip is still a strip, and each of these bends needs another lattice, or none.
TEST(Boards, CramOnLongShapes) {
  Context context;
  for (const auto& [rows, columns] : {std::pair<std::size_t, std::size_t>{8, 8},
                                      {3, 16},
                                      {2, 41},
                                      {10, 11},
                                      {15, 16},
                                      {4, 51},
                                      {64, 65}}) {
    SetGame::Items free;
    for (std::size_t row = 0; row < rows; ++row) free.insert(row * columns);
    for (std::size_t column = 0; column < columns; ++column) free.insert(column);
    EXPECT_EQ(nimber_of(spell_board(free, rows, columns), context),
              nimber_of(concat("dawson-kayles ", free.size()), context));
    // With a spur, it is Node Kayles on the graph of its dominoes.
    free.insert(columns + 2);
    std::string edges = "node-kayles edges:s-a1,s-a2,d0-a0";
    for (std::size_t i = 0; i + 2 < columns; ++i) edges += concat(",a", i, "-a", i + 1);
    for (std::size_t i = 0; i + 2 < rows; ++i) edges += concat(",d", i, "-d", i + 1);
    if (rows > 20) continue;
    EXPECT_EQ(nimber_of(spell_board(free, rows, columns), context), nimber_of(edges, context));
  }
  EXPECT_EQ(nimber_of("cram 1x1e18", context), nimber_of("dawson-kayles 1e18", context));
}

TEST(Boards, EveryTurnOfAShapeHasOneCanonicalForm) {
  Random random(8);
  for (int round = 0; round < 300; ++round) {
    std::array<Bits<1>, 8> square{};
    std::array<Bits<2>, 4> strip{};
    for (int cell = 0; cell < 6; ++cell) {
      const auto r = static_cast<unsigned>(random.upto(7));
      const auto c = static_cast<unsigned>(random.upto(7));
      for (unsigned way = 0; way < 4; ++way) {
        const unsigned row = way % 2 == 0 ? r : 7 - r;
        const unsigned column = way < 2 ? c : 7 - c;
        square[way] |= Bits<1>::only((8 * row) + column);
        square[way + 4] |= Bits<1>::only((8 * column) + row);
        strip[way] |= Bits<2>::only((9 * (row + way)) + column + (way % 2));
      }
    }
    const StripLattice<2> lattice(9);
    EXPECT_EQ(SquareLattice::orient(square[0]).cells.count(), square[0].count());
    for (const auto& image : square)
      ASSERT_EQ(SquareLattice::orient(image).cells, SquareLattice::orient(square[0]).cells);
    for (const auto& image : strip)
      ASSERT_EQ(lattice.orient(image).cells, lattice.orient(strip[0]).cells);
  }
}

// The count is the same on every machine, so a change that spoils the pruning shows here.
TEST(Boards, CramExpandsFewPositions) {
  Context context({.threads = 1});
  RegionSearch search(path_nimbers(context.workspace()), context.workspace().budget());
  EXPECT_EQ(search.settle(regions_of(std::vector(28, true), 7)[0], Deletion::edge_ends, any_nimber)
                .value(),
            3U);
  EXPECT_LT(search.positions(), 30'000U);
}

TEST(BoardsLarge, MirrorStrategiesHoldAtAnySize) {
  EXPECT_EQ(solve("cram 1e30x1e30").outcome, Outcome::loss);
  const Answer answer = solve("cram 1000x1001");
  EXPECT_EQ(answer.outcome, Outcome::win);
  EXPECT_EQ(results(answer), Strings{"cram 1000x1001 without:499999,501000"});
  EXPECT_FALSE(answer.moves_complete || answer.nimber);
  EXPECT_EQ(solve("cram 13x13").outcome, Outcome::unknown);
  EXPECT_EQ(solve("cram 13x13 + cram 13x13").outcome, Outcome::loss);
}

TEST(BoardsLarge, AMirrorStrategyGoesOnAfterAnyReply) {
  Context context;
  Random random(4);
  for (const char* start : {"cram 22x22", "cram 22x21", "cram 21x21 without:220"}) {
    Position position = parse_position(start, context);
    if (solve(position, {.moves = 0}, context).outcome == Outcome::win)
      position = advise(position, context).move.value().apply(position);
    for (int round = 0; round < 10; ++round) {
      const std::vector<Move> moves = legal_moves(position, all_moves, context);
      position = moves[random.upto(moves.size() - 1)].apply(position);
      const Advice advice = advise(position, context);
      ASSERT_TRUE(advice.outcome == Outcome::win && !advice.stop) << position.to_string();
      position = advice.move.value().apply(position);
    }
  }
}

TEST(Boards, ThreadsAndMemoryChangeNothing) {
  for (const std::string text :
       {"cram 3x9 + nim 2", "cram 5x5", "node-kayles grid:3x9", "chomp 9x10", "misere cram 4x6",
        "misere node-kayles grid:3x9", "misere chomp 9x10"}) {
    std::optional<std::string> first;
    for (const auto& [threads, memory] : {std::pair{1U, 0U}, {2U, 0U}, {5U, 0U}, {3U, 200'000U}}) {
      Context context({.memory_limit = memory, .threads = threads});
      const Answer answer = solve(parse_position(text, context), {}, context);
      const std::string json = render(answer, {.format = Format::json});
      EXPECT_FALSE(answer.stop) << json;
      EXPECT_NE(answer.nimber.has_value(), text.starts_with("misere")) << json;
      EXPECT_EQ(json, first.value_or(json));
      first = json;
    }
  }
}

TEST(Boards, ASmallBoardIsAnsweredAlikeAfterALongSearch) {
  Context used;
  EXPECT_EQ(solve(parse_position("cram 4x7", used), {.need_nimber = true}, used).nimber, 3);
  for (const std::string text : {"cram 3x5", "misere cram 3x3", "misere cram 3x4"}) {
    const auto explained = [&](Context& context) {
      return render(solve(parse_position(text, context), {.moves = 1, .explain = true}, context),
                    {});
    };
    Context fresh;
    EXPECT_EQ(explained(used), explained(fresh));
  }
}

TEST(Boards, CancellingGivesUnknown) {
  for (const std::string text :
       {"cram 7x7", "node-kayles queens:16", "chomp 13 13 13 12 12 12 12 12 12 9 9 9"}) {
    int checks = 0;
    Context context({.threads = 2, .should_stop = [&] { return ++checks > 20; }});
    const Answer answer = solve(parse_position(text), {}, context);
    EXPECT_EQ(answer.outcome, Outcome::unknown) << text;
    EXPECT_EQ(answer.stop.value().limit, Limit::cancelled);
  }
}

TEST(Boards, NodeKaylesOnRandomAndSymmetricGraphs) {
  Random random(3);
  Context context;
  for (int round = 0; round < 60; ++round) {
    // Odd rounds are circulant. Unused vertices carry some graphs past a word, or past the limit.
    const std::size_t size = round % 2 == 0 ? 4 + random.upto(9) : 20 + random.upto(3);
    const std::size_t unused = std::array<std::size_t, 4>{0, 60, 130, 300}[random.upto(3)];
    std::vector<SetGame::Items> reach(size);
    std::string text = "node-kayles edges:";
    for (std::size_t v = 0; v < unused; ++v) text += concat('u', v, ',');
    const std::array skips{1 + random.upto(2), 3 + random.upto(3), 7 + random.upto(3)};
    for (std::size_t v = 0; v < size; ++v) {
      reach[v].insert(v);
      for (const std::size_t skip : skips) {
        const std::size_t w = round % 2 != 0        ? (v + skip) % size
                              : random.upto(1) == 0 ? v
                                                    : random.upto(size - 1);
        reach[v].insert(w);
        reach[w].insert(v);
        text += concat(v, '-', w, ',');
      }
    }
    text.pop_back();
    SetGame plain;
    SetGame::Items all;
    for (std::size_t v = 0; v < size; ++v) plain.add_move({*all.insert(v).first}, reach[v]);
    ASSERT_EQ(nimber_of(text, context), plain.nimber(all)) << text;
    if (unused < 130)
      expect_misere_outcome(text, plain.nimber(all, Convention::misere) != 0, context);
  }
  EXPECT_EQ(nimber_of("node-kayles path:100000", context), nimber_of("dawson 100000", context));
  EXPECT_EQ(solve("node-kayles grid:20x21").outcome, Outcome::unknown);
}

TEST(Boards, SymmetriesOfTheFamilies) {
  Budget budget({});
  for (const auto& [name, order] : {std::pair{"petersen:5,2", 120U},
                                    {"petersen:11,2", 22U},
                                    {"petersen:29,2", 58U},
                                    {"grid:3x8", 4U},
                                    {"queens:6", 8U}}) {
    const Undirected graph = named_graph(name, budget);
    EXPECT_EQ(
        automorphisms(simple_graph(graph.vertex_count, graph.edges, budget), 1000, budget).size() +
            1,
        order)
        << name;
  }
}

TEST(Chomp, TablesAndTheoremsAgreeWithTheRules) {
  BruteForce brute;
  Context context;
  for (const std::string start : {"chomp 5x6", "chomp 2x9", "chomp 9x2"}) {
    std::map<std::string, Position> seen{{start, parse_position(start, context)}};
    for (std::vector<Position> open{seen.at(start)}; !open.empty();) {
      const Position position = open.back();
      open.pop_back();
      Context fresh;
      const Answer answer = solve(position, {.moves = all_moves, .need_nimber = true}, fresh);
      ASSERT_EQ(answer.nimber, brute.nimber(position)) << position.to_string();
      ASSERT_EQ(answer.moves.size(), brute.moves(position, /*winning_only=*/true).size());
      const Position misere = position.under(Convention::misere);
      ASSERT_EQ(solve(misere, {.moves = all_moves}, fresh).moves.size(),
                brute.moves(misere, /*winning_only=*/true).size());
      for (const Move& move : legal_moves(position, all_moves, context)) {
        if (seen.emplace(move.to().to_string(), move.to()).second) open.push_back(move.to());
      }
    }
  }
}

TEST(Chomp, LargeBars) {
  EXPECT_EQ(results(solve("chomp 2x1e18")),
            Strings{"chomp 1000000000000000000 999999999999999999"});
  EXPECT_EQ(solve("chomp 1000x1000").move_count, 1);
  const Answer stolen = solve("chomp 100x101");
  EXPECT_EQ(stolen.outcome, Outcome::win);
  EXPECT_FALSE(stolen.moves_complete || stolen.nimber);
  EXPECT_EQ(solve("chomp 1e9 1e9 5").outcome, Outcome::unknown);
  // These nimbers pass 255.
  const auto plain =
      define_game<std::pair<int, int>>("rows", [](std::pair<int, int> p, auto& move) {
        for (int k = 1; k < p.first; ++k) move({k, std::min(k, p.second)});
        for (int k = 0; k < p.second; ++k) move({p.first, k});
      });
  EXPECT_EQ(solve("chomp 260 9", {.need_nimber = true}).nimber, solve(plain({260, 9})).nimber);
}

TEST(BoardNotation, LooseSpellingsAndErrors) {
  Context context = context_with({{"b.txt", "\xEF\xBB\xBF. . x\r\n\r\n. . .\r\n"},
                                  {"g.g6", ">>graph6<<DQc\n"},
                                  {"two.g6", "DQc\nDQo\n"},
                                  {"e.csv", "from,to\r\na,b\r\nb,c\r\n"}});
  const auto printed = [&](const char* text) { return parse_position(text, context).to_string(); };
  for (const char* text :
       {"cram 2X3", "Cram(2, 3)", "cram ２×３", "cram 2 x 3", "cram .../...", "cram 2 3"})
    EXPECT_EQ(printed(text), "cram 2x3");
  for (const char* text : {"cram ..X/...", "cram ..# ...", "cram @b.txt", "cram 2x3 without:2"})
    EXPECT_EQ(printed(text), "cram ..x/...");
  EXPECT_EQ(printed("chomp 3x2+chomp(3,1,0)"), "chomp 2 2 2 + chomp 3 1 0");
  EXPECT_EQ(printed("node-kayles GRID:3×8 without:8, 0,1"), "node-kayles grid:3x8 without:0,1,8");
  EXPECT_EQ(printed("node-kayles D?{"), "node-kayles graph6:D%3F%7B");
  EXPECT_EQ(printed("node-kayles file:e.csv without:c"), "node-kayles file:e.csv without:c");
  EXPECT_EQ(nimber_of("node-kayles file:g.g6", context),
            nimber_of("node-kayles edges:2-0-4-3-1", context));
  for (const auto& [text, cause] : {std::pair{"cram ../...", "row 2, '...', has 3 squares"},
                                    {"cram .o.", "'o' in row 1"},
                                    {"cram 2x2 without:4", "no square 4"},
                                    {"cram", "a board is written as"},
                                    {"chomp 3 7", "a full bar is 3x7"},
                                    {"node-kayles", "needs a graph"},
                                    {"node-kayles path", "needs more, as in path:9"},
                                    {"node-kayles gird:3x3", "did you mean 'grid'"},
                                    {"node-kayles path:3 without:3", "no vertex '3'"},
                                    {"node-kayles path:3 1", "without:0,1,8"},
                                    {"node-kayles path:1e18", "over 50000000"},
                                    {"node-kayles graph6:DQ", "take 3 characters"},
                                    {"node-kayles file:two.g6", "--batch"}}) {
    EXPECT_TRUE(contains(error_of([&, t = text] { printed(t); }), cause)) << text;
  }
}

TEST(BoardNotation, FilesAreReadAsMeantOrRefused) {
  const auto read = [](const std::string& game, const std::string& file) {
    Context context = context_with({{"f", file}});
    std::string nimber;
    const std::string error = error_of([&] { nimber = nimber_of(game, context).to_string(); });
    return nimber.empty() ? error : nimber;
  };
  for (const char* board :
       {"3 3\n...\n...\n..x\n", "# board\n ...\n ...\n ..#\n", ".,.,.\n.,.,.\n.,.,x\n,,\n"})
    EXPECT_EQ(read("cram @f", board), "2") << board;
  for (const char* board : {",,\n,,\n,,x\n", "..\n ..\n", ".,,.\n.,,.\n"})
    EXPECT_TRUE(contains(read("cram @f", board), "is ambiguous")) << board;
  EXPECT_TRUE(contains(read("cram @f", "2 3\n...\n"), "not the size"));
}

TEST(BoardNotation, AGraphHasNoTable) {
  Context context;
  const GameChoice game = parse_game("node-kayles path:5", context);
  EXPECT_TRUE(contains(error_of([&] { table(game, {.to = {3}}, context); }), "grid:3xN"));
}

TEST(BoardNotation, GengCanBePipedThrough) {
  if (shell("command -v nauty-geng").status != 0) GTEST_SKIP() << "nauty is not installed";
  const Ran ran =
      shell("for n in 1 4; do nauty-geng -q $n; done | grundy solve node-kayles --batch --moves 0");
  EXPECT_EQ(ran.status, 0) << ran.out;
  EXPECT_EQ(std::ranges::count(ran.out, '\n'), 12);
  EXPECT_TRUE(
      contains(ran.out, R"("node-kayles graph6:C%3F","convention":"normal","outcome":"loss")"));
}

// The benchmark takes the long rows.
TEST(ReferenceLarge, Boards) {
  REQUIRE_REFERENCE(path, "boards.tsv");
  int checked = 0;
  for (const Strings& row : read_rows(path)) {
    Context context;
    const bool misere = row[1] == "misere";
    const Position position =
        parse_position(row[0], context, misere ? Convention::misere : Convention::normal);
    if (!row[0].starts_with("chomp") &&
        legal_moves(position, all_moves, context).size() > (row[0].starts_with("cram") ? 54 : 36))
      continue;
    const Answer answer = solve(position, {.moves = 0, .need_nimber = !misere}, context);
    EXPECT_EQ(to_string(answer.outcome), row[2]) << row[0];
    EXPECT_EQ(answer.nimber, misere ? std::nullopt : std::optional(big(row[3]))) << row[0];
    ++checked;
  }
  EXPECT_GE(checked, 100);
}

}  // namespace
}  // namespace grundy::test
