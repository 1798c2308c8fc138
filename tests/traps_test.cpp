// Input that may not mean what its writer thinks, and numbers as contestants type them.
#include "base/text.hpp"
#include "support/support.hpp"

namespace grundy::test {
namespace {

std::string notes_on_rule(const std::string& rule, const RuleOptions& options = {}) {
  std::string notes;
  Context context({.on_note = [&](std::string_view note) { notes += note; }});
  add_rules(rule, options, context);
  return notes;
}

TEST(Traps, ANotThatCoversMoreThanInCppGetsAWarning) {
  const std::string rule = "h(n) -> h(n-k) for k in 1..3 if ";
  for (const char* test :
       {"!k == 2", "!k > 1", "!k % 2", "!n & 1", "!(n) + 1", "!min(n, k) < 2", "!-k != 1",
        "!k in [1]", "!k not in [1]", "![1, 0][k % 2] * 2", "n && !!k == 2", "！k == 2"}) {
    EXPECT_TRUE(contains(notes_on_rule(rule + test), "binds like Python's not")) << test;
  }
  for (const char* test : {"!k", "!(k == 2)", "(!k) == 2", "not k == 2", "k != 2", "!k && n > 1",
                           "!is_prime(n - k) || n", "!!k", "!k for j in 1..2", "!not k"}) {
    EXPECT_EQ(notes_on_rule(rule + test), "") << test;
  }
  EXPECT_TRUE(contains(notes_on_rule("L = 1; h(n) -> h(n-L)", {.constants = {{"L", "!1 == 2"}}}),
                       "binds like"));
  EXPECT_TRUE(contains(shell("grundy check nim --to 3 --losing '!n % 2'").err, "binds like"));
  EXPECT_TRUE(contains(shell("grundy check nim --to 3 --nimber 'n^2'").err, "^ is xor"));

  Context context;
  const auto game = add_rules(rule + "!k == 2", {}, context)[0];
  EXPECT_EQ(solve(Position(game, {2}), {}, context).nimber, solve("subtract:1,3 2").nimber);
}

TEST(Traps, AValueOfTheWrongShapeIsBlamed) {
  const auto error = [](const std::string& rule, const std::string& value) {
    return error_of([&] {
      Context context;
      add_rules(rule, {.constants = {{"L", value}}}, context);
      solve(parse_position("h 3", context), {}, context);
    });
  };
  EXPECT_TRUE(
      contains(error("L = 1; h(n) -> h(n-L)", "1..5"), "--set L: the rules use L as a number"));
  EXPECT_TRUE(contains(error("L = 1; M = L + 1; h(n) -> h(n-M)", "[1, 2]"), "--set L"));
  EXPECT_TRUE(contains(error("L = [1]; h(n) -> h(n-k) for k in L", "3"),
                       "--set L: the rules use L as a list"));
  EXPECT_TRUE(contains(error("L = [1]; h(n) -> h(n-j) for k in L", "[3]"), "'j' is not known"));
  EXPECT_TRUE(contains(error("L = 1; h(n) -> h(n-j)", "1..5"), "'j' is not known"));
  EXPECT_EQ(error("L = 0; h(n) -> h(n-k) for k in L", "1..5"), "no error");
}

TEST(Traps, PositionsTakeNumbersAsContestantsWriteThem) {
  for (const auto& [typed, meant] : std::map<std::string, std::string>{
           {"nim 10^18-1 2**30-1 0b101", "nim 999999999999999999 1073741823 5"},
           {"nim 1e+3-1+nim 2^4-2^2", "nim 999 + nim 12"},
           {"wythoff(0B1_0,0xfF)", "wythoff 2 255"},
           {"nim 0x1_0000_0000_0000_0000 010", "nim 18446744073709551616 10"},
           {"bash:2^3-1 0b0", "bash:7 0"},
           {"subtract:1..2^3-1 9", "subtract:1..7 9"},
           {"turtles 2^4-1 0b11", "turtles 15 3"},
           {"cram 2^2-1x0b11", "cram 3x3"},
           {"cram 0x5", "cram 0 5"}}) {
    EXPECT_EQ(parse_position(typed).to_string(), parse_position(meant).to_string());
  }
  for (const char* typed : {"nim 9-5-3", "nim 10-3", "nim 2^3-9", "nim 2^3-", "nim 2^5-1-1",
                            "nim 0b", "nim 0b12", "nim 0x", "nim 0xg", "nim 3x5", "chomp 2*10**3"})
    EXPECT_THROW(parse_position(typed), Error) << typed;
  EXPECT_TRUE(contains(error_of([] { parse_position("nim 1e9+7"); }), "write the total"));
  EXPECT_TRUE(contains(error_of([] { parse_position("nim 0b1" + std::string(700'000, '0')); }),
                       "too large"));
}

TEST(Traps, AGridsBFileGoesByAntidiagonals) {
  const auto bfile = [](const TableOptions& options) {
    return render(table("wythoff", options), {.format = Format::bfile});
  };
  const std::string square =
      "# Read by antidiagonals: (a,b) = (0,0), (0,1), (1,0), (0,2), ...\n0 0\n1 1\n2 1\n3 2\n4 "
      "2\n5 2\n";
  EXPECT_EQ(bfile({.to = {2}}), square);
  // Whatever the shape of the grid, the terms are the start of one sequence.
  const std::string whole = bfile({.from = {1, 3}, .to = {20}});
  EXPECT_TRUE(contains(whole, "(1,3), (1,4), (2,3), (1,5), ...\n1 4\n2 5\n3 5\n4 3\n"));
  for (int rows = 1; rows < 6; ++rows) {
    for (int columns = 1; columns < 6; ++columns) {
      const std::string part = bfile({.from = {1, 3}, .to = {rows, 2 + columns}});
      const int side = std::min(rows, columns);
      EXPECT_TRUE(whole.starts_with(part));
      EXPECT_EQ(std::ranges::count(part, '\n') - 1,
                (side * (side + 1) / 2) + (columns > rows ? rows : 0));
    }
  }
  EXPECT_THROW(
      render(table("wythoff", {.to = {2}}), {.format = Format::bfile, .only_losing = true}), Error);
  EXPECT_THROW(render(table("staircase", {.to = {2}, .length = 3}), {.format = Format::bfile}),
               Error);
}

}  // namespace
}  // namespace grundy::test
