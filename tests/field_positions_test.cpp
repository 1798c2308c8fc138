// Positions with lists, bags and strings: how they are read, and that what is printed reads back.
#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "model/field_text.hpp"
#include "model/traits.hpp"
#include "support/support.hpp"

namespace grundy::test {
namespace {

// Only the parameters matter.
constexpr std::string_view shaped_rules = R"(row(a: list) -> end
candy(a: bag) -> end
flip(a: str) -> end
two(a: str, b: str) -> end
limit(a, b: list) -> end
front(a: list, b) -> end
word(a: str, b: bag) -> end
mixed(a, b: bag, c: str, d: list) -> end
)";

Context with_shapes(std::map<std::string, std::string> files = {}) {
  Context context = context_with(std::move(files));
  add_rules(shaped_rules, {}, context);
  return context;
}

// One word is a whole position, and several are a command line.
std::string reprinted(const Strings& words, Context context = with_shapes()) {
  try {
    return parse_position(words, context).to_string();
  } catch (const Error& error) {
    return concat("error: ", error.what());
  }
}

TEST(FieldPositions, ListsAreTypedLoosely) {
  for (const auto& [typed, printed] : Cases{{"row 3 1 2", "row 3 1 2"},
                                            {"candy 3 1 2 + nim 2", "candy 1 2 3 + nim 2"},
                                            {"row [3,1,2]+row[]+row", "row 3 1 2 + row + row"},
                                            {"row(3, 1e3, 0xF)", "row 3 1000 15"},
                                            {"row([1,234])", "row 1 234"},
                                            {"row 【１，２】", "row 1 2"},
                                            {"limit 2 5 6", "limit 2 5 6"},
                                            {"limit (2, [5, 6])", "limit 2 5 6"},
                                            {"limit 2", "limit 2"},
                                            {"front [1, 234] 5", "front 1,234 5"},
                                            {"front 1, 2 5", "front 1,2 5"},
                                            {"front 1 5", "front 1 5"},
                                            {"front([], 5)", "front % 5"},
                                            {"mixed(1, [3,2], xo, 4, 5)", "mixed 1 2,3 xo 4 5"},
                                            {"mixed 1 [] '' []", "mixed 1 % %"}})
    EXPECT_EQ(reprinted({typed}), printed);
  EXPECT_EQ(reprinted({"front", "1 2", "5"}), "front 1,2 5");
  EXPECT_EQ(reprinted({"front", "[1,", "2]", "5"}), "front 1,2 5");
  EXPECT_EQ(reprinted({"front", "", "5", "+", "row", ""}), "front % 5 + row");
}

TEST(FieldPositions, AStringIsTakenAsItIsWritten) {
  for (const std::string word : {"0011", "1e5", "Xo", "end", "misere", "nim", "win", "黑白黑",
                                 "++--", "--++", "-", "a+b", "1,000", "@.@"}) {
    const std::string position = "flip " + word + " + nim 2";
    EXPECT_EQ(reprinted({position}), position);
    EXPECT_EQ(reprinted({"flip \"" + word + "\"+nim 2"}), position);
    EXPECT_EQ(reprinted({"flip", word, "+", "nim", "2"}), position);
  }
  for (const auto& [typed, printed] : Cases{{"flip +", "flip %2B"},
                                            {"flip + + nim 2", "flip %2B + nim 2"},
                                            {"flip + nim 2", "flip + nim 2"},
                                            {"flip '' + flip %", "flip + flip"},
                                            {"two + nim", "two %2B nim"},
                                            {"two(ab, 'c d')", "two ab c%20d"},
                                            {"flip (())", "flip %28%28%29%29"},
                                            {"flip --x", "flip %2D-x"},
                                            {"flip ｘ", "flip %EF%BD%98"},
                                            {"flip '%41'", "flip %2541"}}) {
    EXPECT_EQ(reprinted({typed}), printed);
  }
  EXPECT_EQ(reprinted({"flip", "+"}), "flip %2B");
  EXPECT_EQ(reprinted({"flip", "+", "+", "nim", "2"}), "flip %2B + nim 2");
  EXPECT_EQ(reprinted({"flip", "+", "nim", "2"}), "flip + nim 2");
  EXPECT_EQ(reprinted({"two", "", " a b", "+", "flip", ""}), "two % %20a%20b + flip");
}

TEST(FieldPositions, AnErrorNamesTheParameter) {
  for (const auto& [typed, complaint] :
       Cases{{"row 1 x", "in 'row 1 x', column 7: the list a of row: "},
             {"candy 1 -2", "the bag a of candy: '-2' is negative"},
             {"front 1,2", "the number b of front: it is missing"},
             {"two x", "the string b of two: it is missing; write '%'"},
             {"flip \"xx", "the string a of flip: the quote is not closed"},
             {"flip xx+nim 2", "'xx+nim' is one word; put spaces around"},
             {"flip %FF", "is not UTF-8"},
             {"flip xx oo", "expected '+' or the end, but found 'oo'"},
             {"row [1, 2", "the bracket is not closed"},
             {"row 1,,2", "missing before the comma"},
             {"row 1,000", "ambiguous"},
             {"row 1 nim 2", "put a '+' before 'nim'"},
             {"front(1, 2, 3)", "expected a closing bracket"}})
    EXPECT_TRUE(contains(reprinted({typed}), complaint));
}

TEST(FieldPositions, ALongListFromAFilePrintsAsTheFile) {
  std::string column;
  for (int i = 0; i < 1500; ++i) column += "7\n";
  const auto context = [&] { return with_shapes({{"few", "3 1 2"}, {"many", column}}); };
  EXPECT_EQ(reprinted({"candy @few 0"}, context()), "candy 0 1 2 3");
  EXPECT_EQ(reprinted({"front @few 4"}, context()), "front 3,1,2 4");
  EXPECT_EQ(reprinted({"mixed 1 [3,2] 'a b' @many"}, context()), "mixed 1 2,3 a%20b @many");
}

TEST(FieldPositions, ATermChecksItsLayout) {
  Context context = with_shapes();
  const auto term = [&](std::string_view name, std::vector<Integer> key) {
    return Term(parse_game(name, context).game, std::move(key)).to_string();
  };
  EXPECT_EQ(term("mixed", {1, 2, 9, 8, 1, 'x', 5, 4}), "mixed 1 8,9 x 5 4");
  EXPECT_TRUE(contains(error_of([&] { term("front", {3, 1, 2}); }), "not laid out"));
  EXPECT_TRUE(contains(error_of([&] { term("candy", {1, -2}); }), "bag a of candy takes no neg"));
  EXPECT_TRUE(contains(error_of([&] { term("flip", {0xD800}); }), "no letter's code"));
  EXPECT_TRUE(contains(error_of([&] { term("flip", {0x110000}); }), "no letter's code"));
}

Position random_field_position(Random& random, Context& context) {
  const Strings names{"row", "candy", "flip", "flip", "two", "limit", "front", "word", "mixed"};
  const Strings pieces{"+",    "+",   "-", "-",  "%",  "%41", "x",     "h",
                       "json", "end", " ", "＋", "黑", "😀",  "\u3000"};
  std::vector<Term> terms;
  for (std::size_t count = 1 + random.upto(2); terms.size() < count;) {
    const auto game = parse_game(names[random.upto(names.size() - 1)], context).game;
    std::vector<std::vector<Integer>> items;
    for (const Field field : traits_of(*game).fields) {
      std::vector<Integer>& some = items.emplace_back();
      for (std::size_t left = field == Field::number ? 1 : random.upto(3); left-- > 0;) {
        if (field != Field::string || random.upto(1) == 0) {
          some.emplace_back(random.upto(field == Field::string ? 127 : random.upto(2) * 500));
        } else {
          for (const Integer& code : letters_of(pieces[random.upto(pieces.size() - 1)]))
            some.push_back(code);
        }
      }
    }
    terms.emplace_back(game, join_fields(traits_of(*game).fields, items));
  }
  return Position(std::move(terms));
}

TEST(FieldPositions, WhatIsPrintedReadsBack) {
  Context context = with_shapes();
  Random random(1);
  for (int i = 0; i < 3000; ++i) {
    const Position position = random_field_position(random, context);
    const std::string text = position.to_string();
    const std::vector<std::string_view> pieces = split(text, ' ');
    for (const Strings& words : {Strings{text}, Strings(pieces.begin(), pieces.end())}) {
      const Position back = parse_position(words, context);
      ASSERT_EQ(back.part_count(), position.part_count()) << text;
      for (std::size_t part = 0; part < back.part_count(); ++part)
        ASSERT_TRUE(std::ranges::equal(back.part(part).key, position.part(part).key)) << text;
    }
  }
}

TEST(FieldPositions, WhatIsPrintedPassesThroughAShell) {
  Context context = with_shapes();
  Random random(2);
  Scratch scratch;
  const std::string rules = scratch.write("shapes.rules", std::string(shaped_rules));
  Strings printed;
  std::string script;
  while (printed.size() < 12) {
    Position position;
    for (int i = 0; i < 25; ++i) position = position + random_field_position(random, context);
    script += concat(GRUNDY_PROGRAM_DIR "/grundy solve --json --rules ", rules, ' ',
                     printed.emplace_back(position.to_string()), '\n');
  }
  const std::string path = scratch.write("pasted", script);
  for (const std::string name : {"bash", "zsh -f -o extendedglob"}) {
    if (shell(name + " -c true").status != 0) continue;
    const Ran ran = shell(concat(name, ' ', path));
    const std::vector<std::string_view> lines = tokens_of(ran.out, "\n");
    ASSERT_EQ(lines.size(), printed.size()) << name << ran.err;
    for (std::size_t i = 0; i < lines.size(); ++i)
      EXPECT_EQ(nlohmann::json::parse(lines[i])["position"], printed[i]) << name;
  }
}

TEST(FieldPositions, AStringMayLookLikeAnOptionOrAComment) {
  const std::string solve = "grundy solve --moves 0 --rule 'flip(s: str) -> end' ";
  for (const auto& [typed, printed] : Cases{{"flip -- + nim 1", "flip %2D- + nim 1"},
                                            {"flip --x-- --time 5", "flip %2D-x--"},
                                            {"flip '' + flip +", "flip + flip %2B"},
                                            {"-- flip --json", "flip %2D-json"}})
    EXPECT_EQ(split(shell(solve + typed).out, '\n')[0], printed);
  const Ran batch = shell(solve + "flip --batch", "# a comment\n#..#\n");
  EXPECT_EQ(nlohmann::json::parse(batch.out)["position"], "flip %23..%23");
  // With no string in the rules, such words mean what they do on any other line.
  const std::string numbers = "grundy solve --rule 'h(n) -> h(n-1)' ";
  EXPECT_EQ(shell(numbers + "h -- 3").status, 0);
  EXPECT_TRUE(contains(shell(numbers + "h 3 --jsn").err, "did you mean '--json'"));
}

TEST(FieldPositions, ChangesAreNeverLettersOrLengths) {
  Context context;
  add_rules(R"(up(s: str) -> up("b" + s[1:]) if s[:1] == "a"
               down(a: list) -> down([x-1 for x in a]))",
            {}, context);
  const auto first = [&](const std::string& text) {
    return legal_moves(parse_position(text, context), 1, context).at(0);
  };
  EXPECT_TRUE(first("up aa").changes().empty());
  EXPECT_EQ(first("up aa").to().to_string(), "up ba");
  EXPECT_EQ(first("down 4 2").changes().size(), 2U);
  const Answer answer = solve(parse_position("up aa", context), {.explain = true}, context);
  EXPECT_TRUE(contains(render(answer, {}), "up aa has nimber 1"));
}

}  // namespace
}  // namespace grundy::test
