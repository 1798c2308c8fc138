// The dialogue of `grundy play`, through pipes.
#include "base/text.hpp"
#include "support/support.hpp"

namespace grundy::test {
namespace {

TEST(Play, PipedMovesMakeAWholeGame) {
  const Ran ran = shell("grundy play nim 1 2", "9 9\r\n\r\n2 -> 0\r\n");
  EXPECT_EQ(ran.status, 0);
  for (const char* const said :
       {"you> 9 9\nNot a move", "threw the win away", "You cannot move. I win."})
    EXPECT_TRUE(contains(ran.out, said));
  EXPECT_TRUE(contains(shell("grundy play misere nim 2", "1").out, "You cannot move. You win."));
  EXPECT_TRUE(
      contains(shell("grundy play --second --rule 'h(n) -> h(n-2)' h 3").out, "I play h 3 -> h 1"));
  EXPECT_TRUE(contains(shell("grundy play nim 0").out, "I win."));
  EXPECT_EQ(shell("grundy play nim 1 --json").status, 2);
  EXPECT_EQ(shell("grundy play nim 1 --friend --second").status, 2);
}

TEST(Play, UndoAndTheEndOfInputLeaveThePosition) {
  const Ran ran = shell("grundy play nim 3 4 5", "undo\n#1\nundo\n");
  EXPECT_EQ(ran.status, 0);
  EXPECT_TRUE(contains(ran.out, "no move of yours"));
  EXPECT_TRUE(ran.out.ends_with("Stopped, with you to move in: nim 3 4 5\n")) << ran.out;
  const std::string friends =
      shell("grundy play nim 1 2 --friend", "0 2\nundo\n1 1\n#1\n0 0\n").out;
  EXPECT_TRUE(contains(friends, "player 1> 0 2\nThat move threw the win away"));
  EXPECT_TRUE(contains(friends, "Player 2 cannot move. Player 1 wins."));
}

TEST(Play, SaysWhatItHasNotProved) {
  const Ran ran =
      shell("grundy play misere staircase 90 90 90 90 90 --time 0.05", "hint\nmoves 1\nquit\n");
  EXPECT_TRUE(contains(ran.out, "Who wins is unknown: "));
  EXPECT_TRUE(
      contains(shell("grundy play misere staircase 90 90 90 90 90 --time 0.05 --second").out,
               "That move is a guess: "));
  EXPECT_TRUE(
      contains(shell("grundy play graph:examples/roundabout.txt ring --second").out, "for ever"));
}

}  // namespace
}  // namespace grundy::test
