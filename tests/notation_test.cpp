// Positions as people type them, and the files that they name.
#include "core/text.hpp"
#include "support/support.hpp"

namespace grundy::test {
namespace {

using Cases = std::vector<std::pair<std::string, std::string>>;

std::string read(const std::string& position, const std::string& file = "") {
  Context context = context_with({{"f", file}});
  try {
    return parse_position(position, context).to_string();
  } catch (const Error& error) {
    return message("error: ", error.what());
  }
}

std::string utf16(const std::u16string& text, bool little) {
  std::string bytes;
  for (const char16_t unit : text) {
    bytes += {static_cast<char>(little ? unit : unit >> 8U),
              static_cast<char>(little ? unit >> 8U : unit)};
  }
  return bytes;
}

TEST(Notation, LooseTypingMeansTheSame) {
  for (const auto& [typed, printed] :
       Cases{{"Wythoff(3, 5)", "wythoff 3 5"},
             {"威佐夫（３，５）", "wythoff 3 5"},
             {"威佐夫博奕3 5", "wythoff 3 5"},
             {"wythoff(100,162)", "wythoff 100 162"},
             {"尼姆博弈 [3,4,5]", "nim 3 4 5"},
             {"巴什：3　010", "bash:3 10"},
             {"阶梯Nim博弈 1 0 2", "staircase 1 0 2"},
             {"反nim 1 1", "misere nim 1 1"},
             {"斐波那契 8", "fibonacci 8"},
             {"nim 1e+2+nim 2", "nim 100 + nim 2"},
             {"  MISERE anti-nim 1 + bash:2 3 ", "misere nim 1 + bash:2 3"},
             {"subtract:5,2,5 2", "subtract:2,5 2"},
             {"subtract:{1, 3, 4} 9", "subtract:1,3,4 9"},
             {"subtract:6..9,1,5..7 9", "subtract:1,5..9 9"},
             {"subtract:1,100 9", "subtract:1,100 9"},
             {"end", "end"}}) {
    EXPECT_EQ(read(typed), printed);
  }
}

TEST(Notation, BadInputIsQuotedWithItsPlaceAndCause) {
  for (const auto& [typed, complaint] : Cases{{"nim 1,000", "column 5: '1,000' is ambiguous"},
                                              {"nim [1,000]", "ambiguous"},
                                              {"nim [1,234, 5]", "ambiguous"},
                                              {"nim 3 x", "column 7: 'x' is not a whole number"},
                                              {"nim -3", "negative"},
                                              {"nim", "at least 1 number"},
                                              {"", "expected a game"},
                                              {"nim 3 +", "found nothing"},
                                              {"nim 1e9+7", "does not add numbers"},
                                              {"wytoff 1 2", "did you mean 'wythoff'"},
                                              {"wythoff 1 2 3", "takes 2 numbers, not 3"},
                                              {"bash 3 4", "bash:M"},
                                              {"bash:0 4", "at least 1"},
                                              {"nim:2 3", "no parameter"},
                                              {"subtract:0,1 4", "holds 0"},
                                              {"subtract:7..2 4", "empty"},
                                              {"subtract:1, 3 4", "without spaces"},
                                              {"subtract:square 4", "did you mean 'squares'"},
                                              {"anti-nim 1 + nim 2", "one convention"},
                                              {"nim 1 + misere nim 2", "comes first"},
                                              {"nim 3 wythoff 1 2", "put a '+'"},
                                              {"nim (3 4", "not closed"},
                                              {"nim 3,,4", "missing"},
                                              {"nim 3 misere", "comes first"},
                                              {"nim 1 000", "ambiguous"},
                                              {"nim @nowhere", "no file 'nowhere'"},
                                              {"nim \x1b[2J", "\\x1B"}}) {
    EXPECT_TRUE(contains(read(typed), complaint));
  }
}

TEST(Notation, NamesWithSpacesPrintWithoutQuotes) {
  Context context = context_with({{"My Graph (1).csv", "New York,a+b\na+b,-x%41\n"}});
  const Strings words{"graph:My Graph (1).csv", "New York", "a+b", "\"-x%41\""};
  const std::string printed = parse_position(words, context).to_string();
  EXPECT_EQ(printed, "graph:My%20Graph%20%281%29.csv New%20York a%2Bb %2Dx%2541");
  EXPECT_EQ(parse_position(printed, context).to_string(), printed);
}

TEST(Notation, ALoneWordMayEndInAFileNameWithSpaces) {
  Context context =
      context_with({{"my file", "a b\nb c\n"}, {"my", "a b\n"}, {"two heaps", "3 4"}});
  EXPECT_EQ(parse_game("graph:my file", context).game->label_count(), 3U);
  EXPECT_EQ(parse_position("graph:my a", context).to_string(), "graph:my a");
  EXPECT_EQ(parse_position("nim @two heaps", context).to_string(), "nim 3 4");
}

TEST(Notation, ALargeBoardFromAFileIsPrintedAsTheFile) {
  std::string bar;
  std::string board;
  for (int row = 2000; row > 0; --row) {
    bar += message(row, '\n');
    board += "..x.x\n";
  }
  EXPECT_EQ(read("chomp @f", bar), "chomp @f");
  EXPECT_EQ(read("cram @f", board), "cram @f");
  EXPECT_EQ(read("cram @f", "..x\n...\n"), "cram ..x/...");
}

TEST(NumberFiles, ReadLikeACleanOne) {
  for (const std::string& file : Strings{"3\n4\n5\n",
                                         "3 4 5",
                                         "3.000e+00\n4.000e+00\n5.000e+00",
                                         "3,4,5\n",
                                         "3;4;5",
                                         "3\t4\t5\r\n",
                                         "[3, 4, 5]",
                                         "[\n 3,\n 4,\n 5\n]\n",
                                         "heaps = [3,4,5]",
                                         "array([3, 4, 5])",
                                         "\xEF\xBB\xBFheap\r\n3\r\n4\r\n\r\n5\r\n",
                                         "3\r4\r5",
                                         "Round 2\n\nsize\n\"3\"\n\"4\"\n\"5\"\n",
                                         "a,b,c\n3,4,5\n",
                                         "# heaps\n3 # first\n4\n5.0\n",
                                         "3,\n4,\n5,\n",
                                         "３，４，５",
                                         "\xB6\xD1\n3\n4\n5",
                                         "3 4\n5\n",
                                         utf16(u"\uFEFF堆\r\n3\r\n4\r\n5\r\n", true),
                                         utf16(u"\uFEFF3,4,5", false),
                                         utf16(u"3\n4\n5\n", true)}) {
    EXPECT_EQ(read("nim @f", file), "nim 3 4 5") << quote(file);
  }
  EXPECT_EQ(read("subtract:@f 1 @f 2", "5\n2\n"), "subtract:2,5 1 5 2 2");
}

TEST(NumberFiles, AmbiguityIsRefusedWithTheCause) {
  for (const auto& [file, complaint] :
       Cases{{"", "no numbers"},
             {"heap\n", "only text"},
             {"3\n4\nfive\n", "line 3: 'five'"},
             {"3x\n4\n", "line 1"},
             {"1,000\n", "thousands"},
             {"7\n\"1,234\"\n", "thousands"},
             {"7\n1 234\n", "thousands"},
             {"1\u00A0234", "thousands"},
             {"1.234\n", "thousands"},
             {"id,heap\n1,3\n2,4\n", "columns"},
             {"0 3\n1 4\n2 5\n", "columns"},
             {"3\n3 4 5\n", "count of the rest"},
             {"[3, 4", "never closed"},
             {"[[1,2],[3,4]]", "more than one list"},
             {"3,,5", "missing"},
             {"3,#N/A,5", "'#N/A'"},
             {"3\n#REF!\n5", "line 2"},
             {"3\n#######\n5", "line 2"},
             {"3;1 500;27", "thousands"},
             {"10\t3\n20\t4\n", "columns"},
             {"heap size\n1,500", "thousands"},
             {"1.234568e+17", "lost digits"},
             {"3\n3 6 9\n0", "count of the rest"},
             {"heap\nNaN\n14", "'NaN'"},
             {"heap\nabout 3\n14", "mistyped"},
             {"$30\n14", "mistyped"},
             {"heaps: 3\n14", "mistyped"},
             {"1.23457E+18\n", "lost digits"},
             {"x 3 4\n5\n", "header"},
             {"3\n-4\n", "negative"},
             {std::string("PK\3\4\0\0zip file contents", 23), "not text"},
             {utf16(u"\uFEFF34", true) + "5", "cut short"}}) {
    EXPECT_TRUE(contains(read("nim @f", file), complaint)) << quote(file);
  }
}

TEST(NumberFiles, ALongRowSurvivesAnyCutting) {
  std::string row;
  std::vector<Integer> numbers;
  for (int i = 0; i < 60'000; ++i) row += message(numbers.emplace_back(100 + (i % 900)), ',');
  for (const std::size_t piece : {1U, 4099U, 1U << 20}) {
    Context context({.open_file = [&](const std::string& /*path*/) -> Input {
      return [whole = text_input(row + "\r\n"), piece](std::span<char> buffer) {
        return whole(buffer.first(std::min(piece, buffer.size())));
      };
    }});
    const Position position = parse_position("nim @f", context);
    EXPECT_TRUE(std::ranges::equal(position.terms()[0].numbers(), numbers));
    EXPECT_EQ(position.to_string(), "nim @f");
  }
}

std::string nimbers_of(const std::string& file) {
  Context context = context_with({{"f", file}});
  std::string text;
  for (const char* vertex : {"a", "B", "c"}) {
    text += solve(parse_position(message("graph:f ", vertex), context), {}, context)
                .nimber->to_string();
  }
  return text;
}

TEST(EdgeLists, ReadLikeACleanOne) {
  for (const std::string& file : Strings{
           "a B\na c\nB c\n", "a,B\r\na,c\r\n\r\nB,c",
           "\xEF\xBB\xBF"
           "from;to\na;B\na;c\nB;c\n;\n",
           "a\tB\na c\nB\tc\n", "a -> B -> c\na→c\n",
           "Edges of my game\nSource,Target,Weight\n\"a\",\"B\",1\na, c ,2\nB,c,3\n",
           "to,from\nB,a\nc,a\nc,B\n", ",from,to\n0,a,B\n1,a,c\n2,B,c\n",
           "# a graph\nc\na B # first\na B\na c\nB c\n", "起点，终点\na，B\na，c\nB，c\n",
           "u v\na B\na c\nB c\n", "('a', 'B'),\n(a, c)\n[B,c]\n",
           "start end\nend c\na end\na c\nB c\n", utf16(u"\uFEFFa\tB\r\na\tc\r\nB\tc\r\n", true)}) {
    EXPECT_EQ(nimbers_of(file), "210") << quote(file);
  }
  EXPECT_EQ(read("graph:f 2 @f", "2\n010\n"), "graph:f 2 2 010");
}

TEST(EdgeLists, TrimmingsAreNotVertices) {
  for (const std::string& file : Strings{
           "```csv\nfrom,to\na,b\n```\n", "Doors,\nfrom,to\na,b\n", "from,to,cost\n-,-,-\na,b,1\n",
           "u v\n1 2\n", "% sym\n1 2\n", "| from | to |\n|---|:--:|\n| a | b |\n"}) {
    Context context = context_with({{"f", file}});
    EXPECT_EQ(parse_game("graph:f", context).game->label_count(), 2) << quote(file);
  }
}

TEST(EdgeLists, NamesThatLookAlikeAreNoted) {
  for (const auto& [file, noted] : std::map<std::string, bool>{{"hall HALL", true},
                                                               {"Hall HALL", true},
                                                               {"hall. hall", true},
                                                               {"caf\u00E9 cafe\u0301", true},
                                                               {"caf\u00E9 caf\u00E8", false},
                                                               {"Hall Yard", false}}) {
    std::string notes;
    Context context(
        {.on_note = [&](std::string_view note) { notes += note; },
         .open_file = [text = file](const std::string& /*path*/) { return text_input(text); }});
    EXPECT_EQ(parse_game("graph:f", context).game->label_count(), 2);
    EXPECT_EQ(notes.find("look alike") != std::string::npos, noted) << file;
  }
}

TEST(EdgeLists, AmbiguityIsRefused) {
  for (const auto& [file, complaint] :
       Cases{{"", "no edges"},
             {"a b\nb c d\n", "line 2"},
             {"a b c\nb c\n", "line 1"},
             {"a,b\nb,c\nc d\n", "line 3"},
             {"a -> b, c\n", "one edge a line"},
             {"a ->\n", "lacks a vertex"},
             {"a,b\nb,#2\n", "vertex or a comment"},
             {"a->b 3\nb->c 4\n", "'b 3' is ambiguous"},
             {"a -> b: 3\nb -> c\n", "ambiguous"},
             {"a -> b // first\nb -> c\n", "ambiguous"},
             {"a b\nb c;\nc d\n", "line 2"},
             {"a <-> b\nb -> a\n", "ambiguous"},
             {"a <-> b\n", "both ways"},
             {"a-b\nb-c\n", "'a-b' is no edge"},
             {"a -- b\nb -- c\n", "'a -- b' is no edge"},
             {"a -> b c\nb -> d\nc -> d\n", "one vertex or several"},
             {"a b 5\nb c\n", "line 1"},
             {"[[0,1],\n[1,2]]\n", "opens a bracket"},
             {"a,1.2E+01\n12,3\n", "'1.2E+01' is ambiguous"},
             {"a,2.0\n2,3.0\n", "'2.0' is ambiguous"},
             {"a ２\n2 b\n", "ambiguous"},
             {"a,\"b\n", "not closed"},
             {"3 2\n1 2\n2 3\n", "counts of vertices and edges"},
             {"A b\n", "no vertex 'a' (did you mean 'A'?)"}}) {
    EXPECT_TRUE(contains(read("graph:f a", file), complaint)) << quote(file);
  }
}

}  // namespace
}  // namespace grundy::test
