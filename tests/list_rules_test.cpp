// Rules over lists, bags and strings: their meaning, their errors, and the games that they state.
#include "base/text.hpp"
#include "lang/evaluator.hpp"
#include "lang/formula.hpp"
#include "support/brute_force.hpp"
#include "support/support.hpp"

namespace grundy::test {
namespace {

std::int64_t formula_value(const std::string& text) {
  return rules::Formula({.name = "it", .text = text}, {}, /*is_test=*/false)
      .at({}, [](std::uint64_t) {});
}

Answer answer_to(const std::string& rule, const std::string& position,
                 const std::map<std::string, std::string>& constants = {},
                 const std::string& file = "") {
  Context context = context_with({{"f", file}});
  add_rules(rule, {.constants = constants}, context);
  return solve(parse_position(position, context), {.moves = all_moves}, context);
}

// Python prints each value, and the language must find it equal, in a formula and in a move.
TEST(Lists, MeanWhatPythonMeans) {
  Strings texts{"[3, 1, 2][-1]",
                "[0] * 3 + 2 * [1, 2] + [5] * -1",
                "[x * y for x in [1, 2, 3] if x != 2 for y in range(x)]",
                "[[x] * x for x in range(4)]",
                "[x if x % 2 else -x for x in range(7, 0, -2)]",
                "[1, 2] < [1, 2, 0] < [1, 3] <= [1, 3]",
                "([] or [4]) + ([1] and [2])",
                "(not []) + (not [0]) + (not '')",
                "sum(x * x for x in [1, 2, 3]) + len([[], [1]]) + sum([])",
                "[min([4, 2, 9]), max([4, 2, 9]), max([], default=7), min(3, 1, 2)]",
                "max([[1, 9], [2], [2, 0]]) + min([3], [2, 5])",
                "[any([0, 2]), any([]), all([]), all(x for x in [1, 0])]",
                "any(x == 0 or 1 // (x - 1) for x in [0, 1])",
                "sorted([[2], [1, 5], [1]]) + [sorted([2, 3, 1], reverse=True)]",
                "list(reversed([1, 2, 3]))",
                "[a * b for a, b in zip([1, 2, 3], [4, 5])]",
                "[i * len(s) for i, s in enumerate(['ab', 'c'], 1)]",
                "[a + b * c for a, (b, c) in enumerate([(1, 2), (3, 4)])]",
                "[[1, 2, 1].count(1), [1, 2, 1].index(2), [[1], []].index([])]",
                "[[2] in [[1], [2]], 3 not in [], 'b' in 'abc', 'ac' in 'abc', '' in '']",
                "['aaaa'.count('aa'), 'abc'.count(''), 'abab'.find('ba'), 'a'.find('b')]",
                "'x#y'[1] + 'ab' * 2 + '棋子'[1:] + max('abc')",
                "[c + c for c in 'ab' if c > 'a']",
                "'-'.join(['a', 'bc']) + ''.join(sorted('cab')) + 'xxox'.replace('xo', '')",
                "'xxoxoo'.split('o')",
                "int('-012') + len(str(10**9)) + ord('a')"};
  for (const char* first : {"", "0", "2", "-1", "-9", "9"}) {
    for (const char* last : {"", "0", "3", "-2", "-9", "9"}) {
      for (const char* step : {"", ":2", ":-1", ":-3"})
        texts.push_back(concat("[1, 2, 3, 4, 5][", first, ':', last, step, ']'));
    }
  }
  const std::string printed =
      shell("python3 -X utf8 -", "for x in [" + join(texts, ", ") + "]: print(repr(x))").out;
  const std::vector<std::string_view> values = tokens_of(printed, "\n");
  ASSERT_EQ(values.size(), texts.size());
  for (std::size_t i = 0; i < texts.size(); ++i) {
    const std::string test = concat('(', texts[i], ") == ", values[i]);
    EXPECT_EQ(formula_value(test), 1) << test;
    EXPECT_EQ(answer_to("g(a: list) -> end if " + test, "g 1").outcome, Outcome::win) << test;
  }
}

TEST(Lists, HaveFunctionsOfTheirOwn) {
  for (const char* test :
       {"xor([1, 2, 7]) == 4 and xor([]) == 0", "mex([0, 1, 3, -1]) == 2 and mex([]) == 0",
        "distinct([3, 1, 3, 2, 1]) == [3, 1, 2]", "[1, 2, 1, 1] - [1, 5, 1] == [2, 1]",
        "(1..99) + (1..99) - (1..99) == list(1..99)", "[[1], [2], [1]] - [[1]] == [[2], [1]]",
        "choose([2, 1, 2, 1], 2) == [[1, 1], [1, 2], [2, 2]]", "len(choose(1..10, 4)) == 210",
        "choose([1], 0) == [[]] and not choose([1], 2) and choose('aba', 2) == ['aa', 'ab']",
        "product([[1, 2], [3], [4, 5]]) == [[1, 3, 4], [1, 3, 5], [2, 3, 4], [2, 3, 5]]",
        "product([0..1, 2..2]) == product(0..1, [2]) == [[0, 2], [1, 2]]",
        "product([]) == [[]] and not product([[1], []])", "[1, 3..5] == [1, 3, 4, 5]",
        "[y for x in 1..3 let y = x * x if y > 1] == [4, 9]",
        "def f(n) = 1 if n < 2 else n * f(n-1) % (2**61 - 1); f(400) > 0 and f(5) == 120",
        "def g(n, s) = s if n == 0 else g(n-1, s+n); g(100000, 0) == 5000050000",
        "def odd(n) = n > 0 and even(n-1); def even(n) = n == 0 or odd(n-1); odd(7)",
        "def r(a) = r(a[1:]) + [a[0]] if a else []; r([1, 2]) == [2, 1] and r(['a']) == ['a']",
        "def m(a) = b[0] + b[-1] let b = sorted(a); m([5, 1, 3]) == 6"}) {
    EXPECT_NE(formula_value(test), 0) << test;
  }
  for (const char* text : {"[1][-2]", "max([])", "[1].index(2)", "sum([2**62, 2**62])", "int('x')",
                           "len([a for a, b in [[1, 2], [3]]])", "len([1][::0])"})
    EXPECT_THROW(formula_value(text), rules::Fault) << text;
  for (const char* text :
       {"len([0] * 10**12)", "len(choose(1..60, 30))", "def f(n) = n and 1 + f(n-1); f(9999)",
        "len(product([1..999] * 1, 1..99999))"})
    EXPECT_THROW(formula_value(text), LimitReached) << text;
}

TEST(Lists, TypeErrorsPointAtTheirColumn) {
  for (const auto& [rule, complaint] :
       Cases{{"g(a: list) -> g(a + 1)",
              "column 21: expected a list of numbers, but this is a number"},
             {"g(a: list) -> g(len(a))",
              "column 17: expected a list of numbers, but this is a number"},
             {"g(a: list) -> g([a])", "but this is a list of lists of numbers"},
             {"g(a: list) -> end if a == 'x'", "column 24: expected two values of one type"},
             {"g(a: str) -> end if a[0] + 1", "expected a string, but this is a number"},
             {"g(a) -> end if a[0]", "column 16: expected a list"},
             {"g(a: set) -> end", "column 6: expected list, bag or str"},
             {"g(a: bag) -> end; g(a: str) -> end", "first rule marks this parameter otherwise"},
             {"g(a: list) -> end for x, y in a", "there are 2 names for a number"},
             {"g(a: list) -> g(srted(a))", "did you mean 'sorted'"},
             {"g(a: list) -> g(choose(a))", "this is written choose(a, k)"},
             {"def f(x) = x + [1]\ng(n) -> g(f(n))", "line 1, column 16: expected a number"},
             {"def f(x) = f([x]); g(n) -> g(f(n))", "nested"},
             {"g(n) -> win + g(n-1)", "a move by itself"},
             {"g(s: str) -> g(\"ab)", "no closing quote"},
             {"g(a: list) -> g([x if x for x in a])", "needs its else"},
             {"g(a: list) -> g(a[1:]) if a[7]", "at g 1: there is no place 7 in a list of 1"}}) {
    EXPECT_TRUE(contains(error_of([&] { answer_to(rule, "g 1"); }), complaint)) << rule;
  }
}

TEST(Lists, NewWordsStayFreeAsNames) {
  const auto nimber = [](const std::string& rule, const std::string& position) {
    return answer_to(rule, position).nimber;
  };
  EXPECT_EQ(nimber("win(len) -> win(len - let) for let in 1..len", "win 5"), 5);
  EXPECT_EQ(nimber("let = 2\ndef = 1\nlen(list) -> len(list - k) for k in [def, let]", "len 5"), 2);
  EXPECT_EQ(nimber("h(win) -> win * nim(1) if win > 0", "h 2"), 1);
  EXPECT_EQ(nimber("def(n) -> let(n-1)\nlet(n) -> def(n-1)", "def 3"), 1);
  EXPECT_EQ(nimber("def len(a) = 3; g(a: list) -> nim(k) for k in 0..len(a)", "g 1"), 4);
  EXPECT_EQ(
      nimber("g(a: list) -> len(a) * nim(1) + sum(a) * nim(2) | sum(nim(x) for x in a)", "g 1 1"),
      1);
}

TEST(Constants, ComeFromTextsAndFiles) {
  const auto holds = [](const std::string& declared, const std::string& test,
                        const std::string& value, const std::string& file = "") {
    return answer_to(declared + "\nh(n) -> end if " + test, "h 1", {{"G", value}}, file).outcome ==
           Outcome::win;
  };
  EXPECT_TRUE(holds("G = 'x'", "G == '0011'", "0011"));
  EXPECT_TRUE(holds("", "G == 'x.#'", "x.#"));
  EXPECT_TRUE(holds("", "G[1][0] == 3", "[[1, 2], [3]]"));
  EXPECT_TRUE(holds("G = 0", "len(G) == 3", "1..3"));
  EXPECT_TRUE(holds("", "G == ['.#', '#.']", "@f", "\xEF\xBB\xBF.#\r\n#.\r\n\r\n"));
  EXPECT_TRUE(holds("G = ['']", "G == ['01', '10']", "@f", "01\n10"));
  EXPECT_TRUE(holds("G = []", "G == [[1, 2], [3, -4]]", "@f", "1 2\n\n3\t-4\n"));
  EXPECT_TRUE(holds("G = [[0]]", "G == [[1, 2], [3]]", "@f", "a;b\n1;2\n3;\n"));
  EXPECT_TRUE(holds("G = [0]", "G == [1, 3, 4]", "@f", "amount\n1\n3\n4\n"));
  EXPECT_TRUE(holds("", "G == [1, 3, 4]", "@f", "1, 3, 4\n"));
  EXPECT_TRUE(holds("G = 0", "G == 12", "@f", "12\n"));
  EXPECT_TRUE(holds("", "G == [[1], [2, 3]]", "@f", "[[1],\n [2, 3]]\n"));
  EXPECT_TRUE(contains(error_of([&] { holds("", "G", "@f", "01\n10\n"); }), "may be a number or"));
  EXPECT_TRUE(contains(error_of([&] { holds("G = [[0]]", "G", "@f", "1 2\n3 x\n"); }), "line 2"));
  EXPECT_TRUE(contains(error_of([&] { holds("G = [0]", "1 in G", "3"); }), "as a list of numbers"));
  EXPECT_TRUE(contains(error_of([&] { holds("G = 1", "G > 1", "1..3"); }), "try several values"));
}

struct ContestGame {
  std::string rule;
  std::string arguments;
};

// Each law is the published one, so this also shows that every game is stated correctly.
TEST(Contests, EveryGameTakesAtMostThreeLines) {
  const auto example = [](const std::string& name) {
    return read_file("examples/rules/" + name + ".rules");
  };
  const std::vector<ContestGame> games{
      {example("candy"),
       "--misere --length 1..5 --from 1 --to 5 --losing 'def f(b) = (b[i] - i) % 2 == 1 and "
       "b[i+1:].count(i+1) % 2 == 0 let i = sum(x > j for j, x in enumerate(b)) - 1; f(a[::-1])'"},
      {example("half-the-heaps"),
       "--length 2..4 --to 4 --where 'len(a) % 2 == 0' --losing '2 * a.count(min(a)) > len(a)'"},
      {example("not-that-heap"),
       "--length 1..4 --from 0,1 --to 0,5 --losing '2 * max(a) <= sum(a) and sum(a) % 2 == 0'"},
      {example("no-equal-neighbours"),
       "--length 2..7 --alphabet abc --where 'all(x != y for x, y in zip(s, s[1:]))' "
       "--losing 'len(s) % 2 == (s[0] == s[-1])'"},
      {"g(n) -> g(n-d) for d in divisors(n) if 1 < d < n",
       "--from 1 --to 300 --losing 'n % 2 or popcount(n) == 1 and ctz(n) % 2'"},
      {"K = 3\ng(n) -> g(n-k) for k in [1, 2, K]",
       "--set K=3..9 --to 60 --losing 'n % 3 == 0 if K % 3 else n % (K+1) % 3 == 0 and n % (K+1) "
       "!= K'"},
      {"K = 1\ng(d, x, y) -> g(d, p, q) for p, q in [(x+K, y), (x, y+K)] if p*p + q*q <= d*d",
       "--set K=1..3 --to 20,0,0 --losing 'def f(z) = K*K * (z*z + (z+1)**2); f(isqrt(d*d // "
       "(2*K*K))) > d*d'"},
      {"L = 2; R = 4\ncycle(n) -> path(n-k) for k in L..R\n"
       "path(n) -> path(i) + path(n-k-i) for k in L..R for i in 0..n-k",
       "cycle --to 60 --nimber 'n // L if n < L + R else 0'"},
      {"P = 2; Q = 5\ng(n) -> g(max(n-k, 0)) for k in P..Q if k <= n or 0 < n < P",
       "--misere --to 90 --losing '1 <= n % (P+Q) <= P'"},
      {"g(a, b) -> g(a-2*i, b+i) | g(a+i, b-2*i) for i in 1..max(a, b)",
       "--to 20 --losing 'abs(a-b) <= 1'"},
      {"g(a, b) -> g(a-i, b-j) let m = min(a, b) for i in 0..m let j = m-i if i < a and j < b",
       "--from 1 --to 40 --losing 'ctz(max(a, b) + 1) >= bit_length(min(a, b))'"},
      {"g(a, b) -> g(i, n-i) for n in [a, b] for i in 1..n-1",
       "--from 1 --to 40 --nimber 'ctz(((a-1) | (b-1)) + 1)'"},
      {"K = 2\ng(n) -> g(n-k) for k in 1..n//K",
       "--set K=1..5 --to 90 --nimber 'def f(n) = f(n - n//K - 1) if n % K else n // K; f(n)'"},
      {"K = 3\ng(n) -> g(n-1)\ng(n) -> K * g(n//2) if n > 0 and n % 2 == 0",
       "--to 200 --nimber 'def f(n) = [0, 1, 0, 1, 2][n] if n < 5 else 0 if n % 2 else 1 + "
       "(f(n//2) == 1); f(n)'"}};
  Scratch scratch;
  for (const ContestGame& game : games) {
    EXPECT_LE(std::ranges::count_if(tokens_of(game.rule, "\n"),
                                    [](std::string_view line) { return line[0] != '#'; }),
              3);
    const Ran ran =
        shell(concat("grundy check --rules ", scratch.write("r", game.rule), ' ', game.arguments));
    EXPECT_EQ(ran.status, 0) << game.rule << ran.out;
    EXPECT_EQ(ran.err, "") << game.rule;
  }
}

TEST(Contests, SylverCoinageHasItsPublishedNimbers) {
  REQUIRE_REFERENCE(path, "more-games.tsv");
  int tried = 0;
  for (const Strings& row : read_rows(path)) {
    if (!row[0].starts_with("sylver")) continue;
    const Answer answer = answer_to(read_file("examples/rules/sylver-coinage.rules"), row[0]);
    EXPECT_EQ(answer.nimber, big(row[2])) << row[0];
    ++tried;
  }
  EXPECT_GT(tried, 5);
}

TEST(ListGames, AgreeWithBruteForceInSumsAndBothConventions) {
  Context context;
  add_rules(
      "candy(a: bag) -> candy(a - [max(a)]) | candy([x-1 for x in a if x > 1]) if a\n"
      "flip(s: str) -> flip(s[:i]) + flip(s[i+2:]) for i in 0..len(s)-2 if s[i:i+2] == \"xx\"\n"
      "two(a: list, s: str, n) -> two(a[1:], s + 'x', n-1) | flip(s) + candy(a) | nim(n) if a\n"
      "huge(a: list) -> huge([x // 2**31 for x in a]) | huge(a[1:]) if any(a)",
      {}, context);
  for (const char* text :
       {"candy 2 1 3 + flip xxoxxx", "two [2,1] xx 2 + nim 1", "flip xxxxxxx + candy 3 3",
        "huge 9223372036854775807 4611686018427387904 5", "two [1,2,3] x 3"}) {
    for (const Convention convention : {Convention::normal, Convention::misere}) {
      const Position position = parse_position(text, context, convention);
      BruteForce brute;
      EXPECT_EQ(solve(position, {.moves = 0, .outcomes = true}, context).outcome == Outcome::win,
                brute.wins(position))
          << text;
      const Answer answer = solve(position, {.moves = all_moves}, context);
      EXPECT_EQ(answer.moves.size(), brute.moves(position, true).size()) << text;
      if (convention == Convention::misere) continue;
      EXPECT_EQ(answer.nimber, brute.nimber(position));
    }
  }
}

// The second move leads to a fault, which only a search for the nimber has to meet.
TEST(ListGames, WhoWinsStopsAtTheFirstLosingOption) {
  Context context;
  add_rules("g(a: list) -> g([]) | g([0]) if a and 1 // a[0] >= 0", {}, context);
  const Position position = parse_position("g 5", context);
  EXPECT_EQ(solve(position, {.moves = 0, .outcomes = true}, context).outcome, Outcome::win);
  EXPECT_THROW(solve(position, {.need_nimber = true}, context), Error);
}

}  // namespace
}  // namespace grundy::test
