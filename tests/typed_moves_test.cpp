// Moves as people type them, against the rules.
#include <set>

#include "base/text.hpp"
#include "grundy/play.hpp"
#include "render/play_text.hpp"
#include "support/brute_force.hpp"
#include "support/small_games.hpp"

namespace grundy::test {
namespace {

// The position after the move, or the reason for refusing it.
std::string after_typing(const std::string& start, const std::string& typed) {
  Context context = play_context();
  const Position position = parse_position(start, context);
  try {
    return read_move(position, typed, context).apply(position).to_string();
  } catch (const Error& error) {
    return concat("refused: ", error.what());
  }
}

std::multiset<std::string> parts_in_any_order(const Position& position) {
  std::multiset<std::string> parts;
  for (std::size_t i = 0; i < position.part_count(); ++i) {
    const Part part = position.part(i);
    if (!part.game->arity().is_one() || part.key[0] != 0)
      parts.insert(Position(Option(&part, 1)).to_string());
  }
  return parts;
}

TEST(TypedMoves, EveryLegalMoveReadsBackAsItIsPrinted) {
  Context context = play_context();
  along_random_games(context, [&](const Position& position, const std::vector<Move>& moves) {
    const PlayView view(position, {});
    for (std::size_t i = 0; i < moves.size(); i += 1 + (moves.size() / 12)) {
      const Move& move = moves[i];
      for (const std::string& typed :
           Strings{concat('#', i + 1), view.describe(move), move.apply(position).to_string(),
                   concat("part ", move.part(), ": ", move.from().to_string(), " -> ",
                          move.to().to_string())}) {
        std::multiset<std::string> left;
        EXPECT_EQ(error_of([&] {
                    left = parts_in_any_order(read_move(position, typed, context).apply(position));
                  }),
                  "no error")
            << typed;
        EXPECT_EQ(left, parts_in_any_order(move.apply(position))) << typed;
      }
    }
  });
}

// Every list of `length` numbers up to `most`.
Strings number_lists(std::size_t length, int most) {
  Strings lists{""};
  for (; length > 0; --length) {
    for (const std::string& list : std::exchange(lists, {})) {
      for (int number = 0; number <= most; ++number) lists.push_back(concat(list, ' ', number));
    }
  }
  return lists;
}

TEST(TypedMoves, ARefereeAllowsJustWhatTheRulesList) {
  Context context = play_context();
  const std::vector<std::tuple<std::string, std::size_t, int>> cases{
      {"nim 4", 2, 5},
      {"bash:2 4", 2, 5},
      {"subtract:2..3 5", 1, 6},
      {"subtract:1,4..6 9", 1, 10},
      {"subtract:squares 40", 1, 41},
      {"subtract:cubes 70", 1, 71},
      {"subtract:primes 50", 1, 51},
      {"subtract:fibonacci 22", 1, 23},
      {"lasker 6", 3, 6},
      {"kayles 6", 3, 6},
      {"kayles 2", 2, 3},
      {"grundy 6", 3, 6},
      {"octal:4.3F 6", 3, 6},
      {"wythoff 3 4", 2, 5},
      {"moore:2 2 1 2", 3, 3},
      {"staircase 1 2 1", 3, 3},
      {"fibonacci 6 3", 2, 8},
      {"fibonacci:1 5", 2, 6},
      {"chomp 3 3 1", 3, 4}};
  for (const auto& [start, length, most] : cases) {
    const Position position = parse_position(start, context);
    std::set<std::multiset<std::string>> listed;
    for (const Move& move : legal_moves(position, all_moves, context))
      listed.insert(parts_in_any_order(move.to()));
    std::set<std::multiset<std::string>> allowed;
    for (const std::string& typed : number_lists(length, most)) {
      error_of([&] {
        const auto left = parts_in_any_order(read_move(position, typed, context).to());
        EXPECT_EQ(left, parts_in_any_order(
                            parse_position(position.part(0).game->name() + typed, context)))
            << start << " to" << typed;
        allowed.insert(left);
      });
    }
    EXPECT_EQ(allowed, listed) << start;
  }
  const Position board = parse_position("cram ..x/.../...", context);
  std::size_t dominoes = 0;
  for (int pair = 0; pair < 256; ++pair) {
    const auto square = [](int n) { return concat(static_cast<char>('a' + (n % 4)), 1 + (n / 4)); };
    dominoes += error_of([&] {
                  read_move(board, square(pair % 16) + ' ' + square(pair / 16), context);
                }) == "no error"
                    ? 1U
                    : 0U;
  }
  EXPECT_EQ(dominoes, 2 * legal_moves(board, all_moves, context).size());
}

TEST(TypedMoves, ComeInTheFormsThatPeopleTry) {
  for (const Strings& row : std::vector<Strings>{
           {"nim 3 4 5", "nim 1 4 5", "1 4 5", "Nim(1, 4, 5)", "3 -> 1", "3→1", "３－＞１",
            "3 to 1", "4 5 1", "take 2 from 3", "part 0: 1", "0: take 2", "#2",
            "#2  part 0: nim 3 -> nim 1", "nim 3 4 5 -> nim 1 4 5"},
           {"misere nim 0 4", "misere nim 0 2", "misere nim 0 2", "2", "take 2"},
           {"nim 2 2", "nim 2 1", "2 1", "part 1: 2 -> 1"},
           {"kayles 5 3", "kayles 1 2 3", "5 -> 2 1", "1 2 3", "5 -> 1 + 2"},
           {"nim 3 + wythoff 4 6", "nim 3 + wythoff 2 4", "3 2 4", "3 + 2 4", "wythoff 2 4",
            "(4,6) -> (2,4)", "take 2 from both"},
           {"wythoff 4 6", "wythoff 4 1", "6 -> 1", "take 5"},
           {"staircase 1 2 3", "staircase 1 4 1", "3 -> 1", "1 4 1"},
           {"fibonacci 10 4", "fibonacci 7 6", "7", "7 6", "10 -> 7", "take 3"},
           {"chomp 3x4", "chomp 4 2 2", "c2", "C2", "4 2 2"},
           {"chomp 3x4", "chomp 4 0 0", "a2", "4"},
           {"nim 2 + cram 2x3", "nim 2 + cram .xx/...", "b1 c1", "c1,b1", "B1-C1", "b1c1",
            "b1 -> c1", ".xx/..."},
           {"turtles 1 4", "turtles 1 2", "2 4", "4 -> 2", "HH", "turtles 2 1", "-> 1 2"},
           {"tartan:turtles,turtles 2,2", "tartan:turtles,turtles 1,2", "1,2 2,2"},
           {"node-kayles path:5", "node-kayles path:5 without:0,1,2", "1", "without:0,1,2"},
           {"graph:g a x", "graph:g b x", "a b", "a -> b", "b", "b x"},
           {"graph:g a x", "graph:g a x", "x x", "x -> x", "a x"},
           {"graph:odd a%3Eb", "graph:odd %EF%BC%88甲%EF%BC%89", "（甲）", "a>b （甲）",
            "a>b -> （甲）"},
           {"graph:odd a%3Eb", "graph:odd New%20York", "New York", "a%3Eb -> New%20York",
            "a>b 'New York'"},
           {"nim 1e18", "nim 5", "5", "1e18 -> 5"},
           {"any 1e18", "any 5", "5"},
           {"wythoff 1e30 2e30", "wythoff 0 1000000000000000000000000000000", "0 1e30"},
           {"turtles 1e18", "turtles 100000000000000000", "1e17 1e18"},
           {"chomp 2x1e18", "chomp 1000000000000000000 2", "c2"}}) {
    for (const std::string& typed : std::span(row).subspan(2))
      EXPECT_EQ(after_typing(row[0], typed), row[1]) << row[0] << ": " << typed;
  }
}

TEST(TypedMoves, AnIllegalOneGetsItsReason) {
  for (const Strings& row : std::vector<Strings>{
           {"nim 3 4 5", "1 2 5", "change both 'nim 3' and 'nim 4'"},
           {"nim 3 4 5", "3 4 5", "as it is"},
           {"nim 3 4 5", "7 -> 1", "no heap of 7"},
           {"nim 3 4 5", "take 1", "could mean 'part 0: nim 3 -> nim 2' or"},
           {"nim 3 4 5", "take 9", "not 9 stones"},
           {"nim 3 4 5", "part 3: 1", "no part 3"},
           {"nim 3 4 5", "#13", "among 12 moves"},
           {"nim 3 4 5", "5 -> 1 2", "cannot be split"},
           {"nim 3", "kayles 1", "cannot leave 'kayles 1'"},
           {"nim 1e18", "2e18", "cannot grow"},
           {"nim 1e18", "1,000", "ambiguous"},
           {"any 1e18", "2e18", "no move leads"},
           {"bash:3 1e18", "take 4", "takes 1 to 3 stones, not 4"},
           {"subtract:squares 1e30", "take 1e29", "not in the set 'squares'"},
           {"wythoff 1e30 2e30", "take 0 from both", "as it is"},
           {"wythoff 1e30 2e30", "1 1", "the same from each"},
           {"moore:2 5 5 5", "1 1 1", "at most 2 heaps, not 3"},
           {"staircase 1 2 3", "1 2 1", "leaves '1 4 1'"},
           {"fibonacci 1e18", "0", "first move cannot take the whole heap"},
           {"kayles 1e18", "5 5", "two heaps takes 1 or 2"},
           {"grundy 8", "4 4", "unequal"},
           {"chomp 3x4", "a1", "poisoned"},
           {"cram xx./...", "a1 a2", "'a1' is already covered"},
           {"cram 2x3", "c1 a2", "side by side"},
           {"turtles 1 4", "1 3", "coin 3 does not"},
           {"turtles 1 4", "1 2 4", "at most one coin"},
           {"node-kayles path:5 without:0,1", "1", "already deleted"},
           {"hackenbush path:3", "0-2", "no edge '0-2'"},
           {"graph:g a", "home", "no edge leads from 'a' to 'home'; that token can go to 'b'"},
           {"graph:g a", "b -> home", "no token on 'b'"},
           {"h 5", "3", "it can become 'h 4', 'h 2', 'h 1', 'h 0'"},
           {"end", "1", "over"}}) {
    const std::string result = after_typing(row[0], row[1]);
    EXPECT_TRUE(result.starts_with("refused: ") && contains(result, row[2]))
        << row[0] << ": " << row[1] << " gave " << result;
  }
}

TEST(TypedMoves, AnyTextIsALegalMoveOrAnError) {
  Context context = play_context();
  Random random(11);
  const Strings pieces{"0",   "1",        "2",       "3", " ",     " ",     "->",     "+",
                       ",",   ":",        "#",       "(", "\"",    "%",     "..",     "a",
                       "b1",  "a1",       "x",       "-", "part ", "take ", " from ", "nim ",
                       "end", "without:", "misere ", "H", "\xff"};
  Strings starts = small_games_to_play();
  starts.emplace_back("graph:trap s v + chomp 2x2 + nim 2");
  for (const std::string& start : starts) {
    const Position position = parse_position(start, context);
    const auto legal = BruteForce().moves(position, /*winning_only=*/false);
    for (int round = 0; round < 150; ++round) {
      std::string typed;
      for (std::uint64_t count = random.upto(5); count > 0; --count)
        typed += pieces[random.upto(pieces.size() - 1)];
      SCOPED_TRACE(concat(start, ": ", typed));
      EXPECT_NE(
          error_of([&] {
            EXPECT_TRUE(legal.contains(BruteForce::text_of(read_move(position, typed, context))));
          }),
          "");
    }
  }
}

}  // namespace
}  // namespace grundy::test
