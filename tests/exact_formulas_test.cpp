// Formulas near and past 64 bits: the evaluator and the printed code, against Python's integers.
#include "base/text.hpp"
#include "lang/evaluator.hpp"
#include "lang/formula.hpp"
#include "lang/printer.hpp"
#include "support/support.hpp"

namespace grundy::test {
namespace {

rules::Expr formula_of(const std::string& text) {
  return rules::parse_formula({.name = "it", .text = text}, Strings{"a", "b"}, {});
}

std::optional<std::int64_t> formula_value(const rules::Expr& formula, std::int64_t a = 0,
                                          std::int64_t b = 0) {
  std::vector<std::int64_t> slots{a, b};
  try {
    return rules::Evaluator(slots, [](std::uint64_t /*work*/) {}).value(formula);
  } catch (const rules::Fault&) {
    return std::nullopt;
  }
}

template <class Item>
const Item& any_item(const std::vector<Item>& items, Random& random) {
  return items[random.upto(items.size() - 1)];
}

// Exponents and left shifts stay small enough for Python to work out.
std::string random_formula(Random& random, int depth, const Strings& leaves,
                           const Strings& exponents, const Strings& functions) {
  if (depth == 0) return any_item(leaves, random);
  const std::string x = random_formula(random, depth - 1, leaves, exponents, functions);
  const std::string y = random_formula(random, static_cast<int>(random.upto(1)) * (depth - 1),
                                       leaves, exponents, functions);
  switch (random.upto(11)) {
    case 0:
      return concat('(', x, random.upto(1) == 0 ? " ** " : " << ", any_item(exponents, random),
                    ')');
    case 1:
      return concat('(', any_item<std::string>({"-", "~", "not "}, random), x, ')');
    case 2:
      return concat(any_item<std::string>({"min(", "max(", "gcd("}, random), x, ", ", y, ')');
    case 3:
    case 4:
      return concat(any_item(functions, random), '(', x, ')');
    case 5:
      return concat('(', x, " if ", y, " else ", any_item(leaves, random), ')');
    default:
      return concat(
          '(', x, ' ',
          any_item<std::string>(
              {"+", "-", "*", "*", "//", "%", ">>", "&", "|", "^", "<", "<=", "==", "!="}, random),
          " (", y, "))");
  }
}

TEST(WideSteps, ClearAnswersAreGiven) {
  for (const char* text :
       {"not 239**8 <= 239",       "10**18 * 10**18 > 5",    "1 << 64 != 0",
        "9e18 + 9e18 > 9e18",      "-9e18 - 9e18 < 0",       "min(7**99, 5) == 5",
        "max(-(7**1e18), 5) == 5", "2**1e18 > 2**999",       "(-2)**(1e18 + 1) < 0",
        "5 // 3**1e9 == 0",        "-5 >> 2**70 == -1",      "5 % 3**1e9 == 5",
        "0 * 9**1e9 == 0",         "2**64 % 7 == 2",         "3 in 1..2**99",
        "2**99 not in [1, 2..5]",  "2**99 not in primes(9)", "2**64 + 1 > 2**64",
        "1 < 2**1e9 - 3",          "(2**99 and 1)",          "isqrt(5 * 9e18 * 9e18) > 9e18",
        "[4, 1][2**70 > 0]"}) {
    EXPECT_EQ(formula_value(formula_of(text)), 1) << text;
  }
  for (const char* text :
       {"2**5000 < 3**5000", "2**5000 == 2**5001", "2**5000 - 2**5000 == 0", "2**5000 % 3 == 1",
        "(-1)**(3**5000) > 0", "2**99 > 1 // 0", "0 * (1 // 0)", "max(2**64, 1)"}) {
    EXPECT_EQ(formula_value(formula_of(text)), std::nullopt) << text;
  }
}

TEST(WideSteps, NeverDisagreeWithPython) {
  Random random(11);
  std::string script = "from math import gcd, isqrt\ndef bit_length(a): return a.bit_length()\n";
  std::size_t answered = 0;
  for (int round = 0; round < 6000; ++round) {
    const auto side = [&] {
      return random_formula(random, 1 + (round % 2),
                            {"0", "1", "(-1)", "3", "(-7)", "9223372036854775807", "(2**64)",
                             "(-3**70)", "(2**1023)", "(2**1024)", "(3**700)", "(-5**500)"},
                            {"0", "1", "2", "3", "17"}, {"abs", "isqrt", "bit_length"});
    };
    const std::string left = side();
    const std::string text =
        concat(left, any_item<std::string>({" < ", " == ", " % 1009 + 0 * "}, random), side());
    if (const std::optional<std::int64_t> value = formula_value(formula_of(text))) {
      ++answered;
      script += concat("if (", text, ") != ", *value, ": print('", text, "')\n");
    }
  }
  EXPECT_GT(answered, 3000U);
  const Ran ran = shell("python3 -W ignore -", script);
  EXPECT_EQ(ran.out + ran.err, "");
}

TEST(WideSteps, TablesAndSearchAgreeWithTheMovesListedSafely) {
  for (const auto& [rule, twin] : std::vector<std::pair<std::string, std::string>>{
           {"h(n-p**e) for p in primes(n) for e in 1..bit_length(n) if p**e <= n",
            "h(n-p**e) for p in primes(n) for e in 1..bit_length(n) if e <= 6 or p < 3 if p**e <= "
            "n"},
           {"h(n-k) for k in 1..n if 1 << k <= n", "h(n-k) for k in 1..bit_length(n)-1"},
           {"h(n-k) for k in 1..n if k * 4e18 < 9e18 + n", "h(n-k) for k in 1..2"},
           {"h(n-min(3**k, n)) for k in 0..n-1", "h(max(0, n-3**k)) for k in 0..min(n-1, 9)"},
           {"h(n-2**k) for k in 0..n", "h(n-2**k) for k in 0..9"}}) {
    Context context;
    const auto game = add_rules("h(n) -> " + rule, {}, context)[0];
    const Table values = table({game}, {.to = {300}}, context);
    Context other;
    const Table expected =
        table({add_rules("h(n) -> " + twin, {}, other)[0]}, {.to = {300}}, other);
    for (int heap = 0; heap <= 300; ++heap)
      ASSERT_EQ(values.nimber(heap), expected.nimber(heap)) << rule << " at " << heap;
    Context fresh;
    EXPECT_EQ(solve(Position(game, {250}), {.need_nimber = true}, fresh).nimber,
              expected.nimber(250));
  }
}

// The inputs that a function's comment vouches for.
std::int64_t stated_range(const std::string& code) {
  constexpr std::string_view before = "from 0 to ";
  const std::size_t at = code.find(before);
  return at == std::string::npos ? -1 : std::stoll(code.substr(at + before.size()));
}

TEST(PrintedCode, SaysItsRange) {
  for (const auto& [text, largest] :
       std::map<std::string, std::int64_t>{{"a >> b", INT64_MAX},
                                           {"(a + b) % 3", INT64_MAX},
                                           {"a * b % 7", INT64_MAX},
                                           {"floor_phi(a) == b", INT64_MAX},
                                           {"a + 1", INT64_MAX - 1},
                                           {"a * a", 3'037'000'499},
                                           {"2 ** a", 62}}) {
    const rules::Expr formula = formula_of(text);
    const std::vector<rules::FunctionText> laws{
        {.name = "f", .comment = "", .formula = formula, .is_test = false}};
    EXPECT_EQ(stated_range(rules::print_cpp(laws, Strings{"a", "b"})), largest) << text;
  }
}

TEST(PrintedCodeLarge, EqualsTheFormulaThroughoutItsRange) {
  const Strings functions{"abs",      "isqrt",     "popcount",     "ctz",       "bit_length",
                          "is_prime", "is_square", "is_fibonacci", "floor_phi", "zeckendorf_least"};
  Strings texts{"1 >> a",
                "a >> b",
                "1 << a",
                "(a < b) << 40",
                "100000 * 100000 + a % 2",
                "(a - b) % 9223372036854775807",
                "(a - b) // 3",
                "isqrt(5 * a * a) == b",
                "floor_phi(a) - a",
                "floor_phi(-a) + a",
                "a + [-1, 0, 0, 1][a % 4]",
                "[3000000000000, 1][a % 2] * 3000000000000 % 7",
                "a % 9 in [1, 4] and a < b or not b"};
  for (const std::string& function : functions) texts.push_back(function + "(a)");
  Random random(12);
  for (int round = 0; round < 300; ++round)
    texts.push_back(random_formula(random, 1 + (round % 3),
                                   {"a", "a", "b", "b", "1", "2", "64", "2147483647", "(a - b)"},
                                   {"2", "3", "(b % 70)"}, functions));

  std::string cpp = "#include <cstdio>\n";
  std::string calls;
  std::string python;
  std::size_t cases = 0;
  for (std::size_t i = 0; i < texts.size(); ++i) {
    const rules::Expr formula = formula_of(texts[i]);
    const bool is_test = i % 4 == 3;
    const std::vector<rules::FunctionText> laws{
        {.name = "f", .comment = texts[i], .formula = formula, .is_test = is_test}};
    const std::string code = rules::print_cpp(laws, Strings{"a", "b"});
    const std::int64_t last = stated_range(code);
    std::vector<std::int64_t> inputs{0,
                                     1,
                                     2,
                                     37,
                                     63,
                                     64,
                                     128,
                                     1024,
                                     INT32_MAX,
                                     3'215'031'751,
                                     3'825'123'056'546'413'051,
                                     7'540'113'804'746'346'429,
                                     INT64_MAX - 24,
                                     last / 2,
                                     last - 1,
                                     last};
    std::erase_if(inputs, [&](std::int64_t input) { return input < 0 || input > last; });
    std::string rows;
    for (std::size_t k = 0; k < 2 * inputs.size(); ++k) {
      const std::int64_t a = inputs[k / 2];
      const std::int64_t b = k % 2 == 0 ? last : any_item(inputs, random);
      const std::optional<std::int64_t> value = formula_value(formula, a, b);
      if (!value) continue;
      rows += concat(a, ", ", b, ", ", is_test ? std::int64_t{*value != 0} : *value, ", ");
      ++cases;
    }
    if (rows.empty()) continue;
    cpp += concat("namespace n", i, " {\n", code, "const long long rows[] = {", rows, "};\n",
                  "long long g(long long a, long long b) { return f(a, b); }\n}\n");
    calls += concat("check(", i, ", n", i, "::g, n", i, "::rows, sizeof n", i, "::rows / 8);\n");
    python += concat(rules::print_python(laws, Strings{"a", "b"}), "r = [", rows, "]\n",
                     "if any(f(*r[k:k+2]) != r[k+2] for k in range(0, len(r), 3)): print('",
                     texts[i], "')\n");
  }
  EXPECT_GT(cases, 5000U);
  Scratch folder;
  folder.write("laws.cpp", concat(cpp,
                                  "void check(int i, long long (*f)(long long, long long), const "
                                  "long long* r, int size) {\n"
                                  "  for (int k = 0; k < size; k += 3)\n"
                                  "    if (f(r[k], r[k + 1]) != r[k + 2]) printf(\"%d at %lld, "
                                  "%lld\\n\", i, r[k], r[k + 1]);\n"
                                  "}\nint main() {\n",
                                  calls, "}\n"));
  const Ran compiled = shell(concat(
      "cd ", folder.path(""), " && c++ -std=c++11 -w -fsanitize=undefined laws.cpp && ./a.out"));
  EXPECT_EQ(compiled.status, 0);
  EXPECT_EQ(compiled.out + compiled.err, "");
  const Ran interpreted = shell("python3 -W ignore -", python);
  EXPECT_EQ(interpreted.out + interpreted.err, "");
}

}  // namespace
}  // namespace grundy::test
