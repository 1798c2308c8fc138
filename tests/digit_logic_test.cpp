// The automata against the evaluator of rules, on generated sentences in each numeration.
#include "engines/proof/automata/digit_logic.hpp"

#include <gtest/gtest.h>

#include <random>

#include "engines/proof/linear_logic.hpp"
#include "engines/proof/moves.hpp"
#include "lang/formula.hpp"

namespace grundy::proof {
namespace {

const std::array<std::string, 3> sentence_names = {"x", "y", "z"};

Expr sentence_term(const std::string& text) {
  Budget budget({});
  return flattened(rules::parse_formula({.name = tr("the formula"), .text = text}, sentence_names),
                   3, budget);
}

class SentenceMaker {
 public:
  SentenceMaker(Numeration numeration, unsigned seed) : numeration_(numeration), random_(seed) {}

  std::string test(int depth) {
    const auto term = [&] { return number(depth); };
    switch (below(depth == 0 ? 3 : 9)) {
      case 3:
        return concat('(', test(depth - 1), pick({" and ", " or ", " and not "}), test(depth - 1),
                      ')');
      case 4:
        return concat('(', term(), " in [", small(), ", ", number(0), ", 9..12])");
      case 5:
      case 6:
        if (numeration_ == Numeration::base(2)) return of_bits(depth - 1);
        if (numeration_ == Numeration::zeckendorf())
          return pick(
              {concat("is_fibonacci(", term(), ')'), concat("(x in fibonaccis(", number(0), "))")});
        [[fallthrough]];
      default:
        return concat('(', term(), pick({" < ", " <= ", " == ", " != ", " > "}), number(0), ')');
    }
  }

 private:
  std::string of_bits(int depth) {
    const auto place = [&] {
      return pick(
          {concat("ctz(abs(", number(depth), ") + 1)"), concat("bit_length(", number(depth), ')')});
    };
    return '(' +
           pick({concat(place(), pick({" < ", " == "}), place(), " + ", small()),
                 concat("(popcount(", number(depth), ") + ", place(), ") % 3 == 1"),
                 concat("popcount(", number(depth), ") + popcount(y) <= 3"),
                 concat(pick({"2 ** ", "3 << "}), place(), " > y"),
                 concat("y in subsets(", number(depth), ')'), concat(place(), " in bits(y)")}) +
           ')';
  }

  std::string number(int depth) {
    if (depth == 0) return pick({"x", "y", "z", "x", "y", small()});
    const std::string a = number(depth - 1);
    switch (below(10)) {
      case 0:
        return concat('(', a, pick({" * ", " // ", " % "}), pick({"2", "3", "-2"}), ')');
      case 1:
        return concat(pick({"min(", "max("}), a, ", ", number(depth - 1), ')');
      case 2:
        return concat(pick({"abs(", "(-", "(~"}), a, ')');
      case 3:
        return concat('(', a, " if ", test(0), " else ", number(0), ')');
      case 4:
        return concat("[2, y, -1][", a, " % 5 - 2]");
      case 5:
        return concat('(', a, pick({" >> 1", " << 1", " and y", " or 2", " < y", " - 120"}), ')');
      case 6:
      case 7:
        if (numeration_ == Numeration::base(2))
          return concat('(', a, pick({" & ", " | ", " ^ "}), number(depth - 1), ')');
        if (numeration_ == Numeration::zeckendorf())
          return pick({concat("floor_phi(", a, ')'), concat("zeckendorf_least(abs(", a, "))")});
        [[fallthrough]];
      default:
        return concat('(', a, pick({" + ", " - "}), number(0), ')');
    }
  }

  std::size_t below(std::size_t count) { return random_() % count; }
  std::string small() { return std::to_string(static_cast<int>(below(9)) - 2); }
  std::string pick(const std::vector<std::string>& choices) {
    return choices[below(choices.size())];
  }

  Numeration numeration_;
  std::mt19937 random_;
};

class DigitLogicIn : public testing::TestWithParam<Numeration> {
 protected:
  Budget budget{{}};
  std::unique_ptr<DigitLogic> logic = make_digit_logic(GetParam(), budget);
};

// The set of x and y for which some z up to 5 passes a test, or every such z does.
TEST_P(DigitLogicIn, AgreesWithTheEvaluator) {
  constexpr int side = 14;
  Automata automata(GetParam(), budget);
  const bool has_more = GetParam().radix() == 2;
  const unsigned rounds = has_more ? 40 : 12;
  for (unsigned seed = 0; seed < rounds; ++seed) {
    const std::string text =
        SentenceMaker(GetParam(), seed).test(has_more || seed % 4 == 0 ? 2 : 1);
    SCOPED_TRACE(text);
    const bool every = seed % 2 == 1;
    const Sentence passes = holds(sentence_term(text));
    const Sentence some =
        exists({2}, all_of({holds(sentence_term("z <= 5")), every ? negation(passes) : passes}));
    const Sentence sentence = every ? negation(some) : some;
    const DigitLaw set(automata, logic->solutions(sentence, 2), DigitLaw::Kind::losing);
    const rules::Formula plain({.name = tr("the formula"), .text = text}, {.names = sentence_names},
                               true);
    std::vector<std::array<int, 3>> inside;
    for (int i = 0; i < side * side; ++i) {
      for (const int scale : {1, 37}) {
        const int x = i / side * scale;
        const int y = i % side * scale;
        int passed = 0;
        for (int z = 0; z <= 5; ++z)
          passed += plain.at(Point{x, y, z}, [](std::uint64_t) {}) != 0 ? 1 : 0;
        const bool expected = every ? passed == 6 : passed > 0;
        ASSERT_EQ(set.at(Point{x, y}, budget), Integer(expected ? 1 : 0)) << x << ' ' << y;
        if (expected && scale == 1) inside.push_back({std::abs(x - y - 3), y, x});
      }
    }
    const Sentence boxed = all_of({sentence, holds(sentence_term(concat("max(x, y) < ", side)))});
    EXPECT_EQ(logic->count_solutions(boxed, 2), inside.size());
    const std::optional<Point> least =
        logic->find(boxed, 2, std::array{sentence_term("abs(x - y - 3)"), sentence_term("y")});
    ASSERT_EQ(least.has_value(), !inside.empty());
    if (least) {
      EXPECT_EQ(*least, (Point{std::ranges::min(inside)[2], std::ranges::min(inside)[1]}));
    }
  }
}

TEST_P(DigitLogicIn, TakesConstantsOfAnySize) {
  const Integer large = Integer(1) << 70;
  EXPECT_EQ(logic->find(holds(sentence_term("x > 1 << 70 and x % 3 == 0")), 1, {}),
            Point{large + 2});
  EXPECT_EQ(logic->count_solutions(holds(sentence_term("x + y < 10**12")), 2),
            Integer::parse("1e12") * (Integer::parse("1e12") + 1) / 2);
  EXPECT_THROW(logic->count_solutions(holds(sentence_term("x % 5 == 2")), 1), OutOfReach);
}

TEST_P(DigitLogicIn, AHiddenNumberMayBeTheLongest) {
  EXPECT_FALSE(logic->is_satisfiable(
      negation(exists({1}, holds(sentence_term("2 * y > 3 * x + 1000")))), 1));
}

TEST_P(DigitLogicIn, NamesWhatIsOutOfReach) {
  for (const std::string text : {"x * y", "isqrt(x)", "x % y", "primes(y)"}) {
    try {
      logic->is_satisfiable(holds(sentence_term((text[0] == 'p' ? "x in " : "3 == ") + text)), 2);
      ADD_FAILURE() << text;
    } catch (const OutOfReach& failure) {
      EXPECT_NE(std::string(failure.what()).find(" is out of the reach of automata"),
                std::string::npos);
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Numerations, DigitLogicIn,
                         testing::Values(Numeration::base(2), Numeration::base(3),
                                         Numeration::zeckendorf(), Numeration{.a = 2, .b = 1},
                                         Numeration{.a = 2, .b = 2}),
                         [](const auto& each) {
                           return concat('a', each.param.a, 'b', each.param.b);
                         });

// Neither has a limit of size here, so they check each other where no brute force can.
TEST(DigitLogic, AgreesWithIslOnLinearSentences) {
  Budget budget({});
  const auto linear = make_linear_logic(budget);
  if (!linear) GTEST_SKIP() << "isl is not installed";
  const auto logic = make_digit_logic(Numeration::base(2), budget);
  std::size_t solved = 0;
  for (unsigned seed = 0; seed < 60; ++seed) {
    // Base 3 adds no operators of its own.
    SentenceMaker maker(Numeration::base(3), seed);
    const std::string inner = maker.test(1);
    const std::string outer = concat(maker.test(1), " and x > 10**15 + ", seed);
    const Sentence some = exists({2}, holds(sentence_term(inner)));
    const Sentence sentence =
        all_of({exists({2}, holds(sentence_term(outer))), seed % 2 == 0 ? some : negation(some)});
    const std::optional<Point> least = linear->find(sentence, 2, first_variables(2));
    EXPECT_EQ(logic->find(sentence, 2, first_variables(2)), least) << outer << ' ' << inner;
    solved += least ? 1 : 0;
  }
  EXPECT_GT(solved, 15U);
}

TEST(DigitLogic, CarriesAPlaceAsANumberThatLong) {
  Budget budget({});
  const auto logic = make_digit_logic(Numeration::base(3), budget);
  const Sentence odd_power =
      exists({1}, holds(sentence_term("x == 3 ** y and y % 2 == 1 and x < 10**6")));
  EXPECT_EQ(logic->count_solutions(odd_power, 1), 6);
  // No automaton compares two counts of bits.
  EXPECT_THROW(make_digit_logic(Numeration::base(2), budget)
                   ->is_satisfiable(holds(sentence_term("popcount(x) == popcount(y)")), 2),
               OutOfReach);
}

TEST(DigitLogic, KeepsToItsAllowance) {
  Budget budget({});
  const auto logic = make_digit_logic(Numeration::zeckendorf(), budget);
  EXPECT_FALSE(attempt_within(
      budget, 1'000'000, [&] { logic->is_satisfiable(holds(sentence_term("x % 1009 == 7")), 1); }));
  EXPECT_EQ(logic->find(holds(sentence_term("x % 9 == 7")), 1, {}), Point{7});
}

}  // namespace
}  // namespace grundy::proof
