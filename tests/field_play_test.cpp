// Playing games of lists, bags and strings: typed moves, pictures, and the move `win`.
#include "base/text.hpp"
#include "support/brute_force.hpp"
#include "support/support.hpp"

namespace grundy::test {
namespace {

constexpr std::string_view playable_rules = R"(
pile(a: bag) -> pile([y for y in a - [x] + [x-k] if y > 0]) for x in a for k in 1..2 if k <= x
front(a: list) -> front([a[0]-k] + a[1:]) if a for k in 1..a[0]
part(a: bag) -> part(a - [x] + [i, x-i]) for x in a for i in 1..x//2
flip(s: str) -> flip(s[:i] + "--" + s[i+2:]) for i in 0..len(s)-2 if s[i:i+2] == "++"
cut(s: str) -> cut(s[:i]) + cut(s[i+1:]) for i in 0..len(s)-1
both(n, a: list, s: str) -> both(n-1, a[1:], s) | both(n, a, s[1:]) if s
row(s: str) -> row(s[:i] + "x" + s[i+1:]) for i in 0..len(s)-1 if s[i] == "."
row(s: str) -> win if "xx." in s or "x.x" in s or ".xx" in s
)";

class FieldPlay : public ::testing::Test {
 protected:
  FieldPlay() { add_rules(playable_rules, {}, context_); }

  std::string after(const std::string& text, const std::string& typed) {
    const Position position = parse_position(text, context_);
    std::string result;
    const std::string error = error_of(
        [&] { result = read_move(position, typed, context_).apply(position).to_string(); });
    return result.empty() ? error : result;
  }

  static std::string played(const std::string& arguments, const std::string& input) {
    return shell(concat("grundy play --rule '", playable_rules, "' ", arguments), input).out;
  }

  Context context_;
};

TEST_F(FieldPlay, AMoveIsTypedInManyWays) {
  for (const Strings& row :
       std::vector<Strings>{{"pile 2 5", "2 3", "pile 2 3"},
                            {"pile 2 5", "[4, 2]", "pile 2 4"},
                            {"pile 4 5", "5 -> 3", "pile 3 4"},
                            {"pile 2 5", "take 2 from 2", "pile 5"},
                            {"pile 2", "[]", "pile"},
                            {"pile 2", "2 -> 0", "pile"},
                            {"front 3 3", "take 3", "front 0 3"},
                            {"part 2 5", "5 -> 2 3", "part 2 2 3"},
                            {"flip ++++", "+--+", "flip +--+"},
                            {"flip ++++ + nim 2", "\"++++\" -> \"--++\"", "flip --++ + nim 2"},
                            {"flip ++++ + nim 2", "flip ++-- + nim 2", "flip ++-- + nim 2"},
                            {"flip ++++ + nim 2", "2->1", "flip ++++ + nim 1"},
                            {"cut aBc", "a + c", "cut a + cut c"},
                            {"cut aBc", "Bc", "cut + cut Bc"},
                            {"cut xend", "'end'", "cut + cut end"},
                            {"cut ａ>ｂ", "ａ>", "cut %EF%BD%81%3E + cut"},
                            {"both 1 4,5 ab", "0 5 ab", "both 0 5 ab"},
                            {"nim 3 + row xx.", "win", "end"},
                            {"nim 3 + row xx.", "xx. -> win", "end"},
                            {"row ...", "win", "no move wins at once here"},
                            {"pile 4 5", "take 1", "that could mean"},
                            {"pile 4 5", "take 9", "there are not 9 stones"},
                            {"flip +++", "---", "it can become 'flip --+', 'flip +--'"}}) {
    const std::string result = after(row[0], row[1]);
    const bool is_position = error_of([&] { parse_position(row[2], context_); }) == "no error";
    EXPECT_TRUE(is_position ? result == row[2] : result.find(row[2]) != std::string::npos)
        << row[0] << " | " << row[1] << " | " << result;
  }
}

TEST_F(FieldPlay, EveryPrintedMoveReadsBack) {
  for (const std::string text : {"pile 1 2 2 + front 2 1 + part 4", "flip ++-+++ + flip ++ + nim 2",
                                 "cut +->%20+ + cut 1e+5", "cut (1:2) + cut '黑，白'",
                                 "both 2 3,1 --x + row x.x.. + row ..."}) {
    const Position position = parse_position(text, context_);
    for (const Move& move : legal_moves(position, all_moves, context_)) {
      const std::string line = concat("part ", move.part(), ": ", move.from().to_string(), " -> ",
                                      move.to().to_string());
      SCOPED_TRACE(line);
      const std::string next = move.apply(position).to_string();
      EXPECT_EQ(BruteForce::text_of(read_move(position, line, context_)),
                BruteForce::text_of(move));
      // The page replays a game from the positions that it went through.
      if (next != "end") {
        EXPECT_EQ(BruteForce::text_of(read_move(position, next, context_)).first, move.part());
      }
    }
  }
}

TEST_F(FieldPlay, PicturesShowHeapsAndLetters) {
  EXPECT_TRUE(contains(played("pile 3 1", ""), "    1 o\n    3 o o o\n"));
  EXPECT_TRUE(contains(played("cut 'a b'", ""), "    0   1 2\n      a %20 b\n"));
  const std::string both = played("both 7 2,1 xo", "");
  for (const std::string line : {"n: 7\n", "2 o o\n", "s:\n", "x o\n"})
    EXPECT_TRUE(contains(both, line));
  const std::string svg = render(parse_position("cut <&", context_), {.format = Format::svg});
  EXPECT_TRUE(contains(svg, "spot letter"));
  EXPECT_TRUE(contains(svg, ">&#60;</text>"));
}

TEST_F(FieldPlay, WinEndsTheMatch) {
  EXPECT_TRUE(
      contains(played("row xx. + nim 5", "hint\nwin\n"), "You can win: part 0: row xx. -> win"));
  EXPECT_TRUE(contains(played("row xx. + nim 5", "win\n"), "That move ends the game. You win."));
  EXPECT_TRUE(contains(played("row x.... + nim 5", "x.x..\n"), "That move ends the game. I win."));
  // From a loss, the program does not hand over the win at once while it has another move.
  const Position lost = parse_position("row x.... + nim 1", context_);
  const Advice advice = advise(lost, context_);
  ASSERT_EQ(advice.outcome, Outcome::loss);
  EXPECT_FALSE(solve(advice.move.value().apply(lost), {}, context_).sudden_win);
  EXPECT_EQ(advice.length, 4U);
}

}  // namespace
}  // namespace grundy::test
