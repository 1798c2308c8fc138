// Misere theory: quotients, genera and canonical forms, against brute force and published values.
#include "engines/misere/forms.hpp"
#include "engines/misere/verifier.hpp"
#include "support/brute_force.hpp"
#include "support/support.hpp"

namespace grundy::test {
namespace {

// Multiplies by rewriting with the printed relations, as a reader would.
class PrintedMonoid {
 public:
  explicit PrintedMonoid(const QuotientAnswer& answer) : answer_(answer) {}

  [[nodiscard]] bool is_lost(const std::vector<std::uint64_t>& heaps) const {
    Powers product;
    for (std::uint64_t heap : heaps) {
      while (heap >= answer_.heaps.size()) heap -= answer_.period.value().period.clamped();
      for (const auto& [letter, power] : read_word(answer_.heaps[heap])) product[letter] += power;
    }
    while (std::ranges::any_of(answer_.relations,
                               [&](const std::string& each) { return rewrite(each, product); })) {
    }
    std::erase_if(product, [](const auto& factor) { return factor.second == 0; });
    return std::ranges::any_of(answer_.losing,
                               [&](const std::string& each) { return read_word(each) == product; });
  }

 private:
  using Powers = std::map<char, int>;

  static Powers read_word(const std::string& word) {
    Powers powers;
    for (std::size_t i = 0; i < word.size(); ++i) {
      if (word[i] >= 'a') powers[word[i]] = word[i + 1] == '^' ? std::stoi(word.substr(i + 2)) : 1;
    }
    return powers;
  }

  static bool rewrite(const std::string& relation, Powers& product) {
    const Powers left = read_word(relation.substr(0, relation.find('=')));
    if (std::ranges::any_of(
            left, [&](const auto& factor) { return product[factor.first] < factor.second; }))
      return false;
    for (const auto& [letter, power] : left) product[letter] -= power;
    for (const auto& [letter, power] : read_word(relation.substr(relation.find('=') + 1)))
      product[letter] += power;
    return true;
  }

  const QuotientAnswer& answer_;
};

std::string random_octal_game(Random& random) {
  std::string code = random.upto(3) == 0 ? "octal:4." : "octal:0.";
  for (std::uint64_t i = random.upto(2); i > 0; --i) code += std::to_string(random.upto(7));
  return code + std::to_string(1 + random.upto(6));
}

std::vector<std::uint64_t> random_heaps(Random& random, std::uint64_t largest,
                                        std::uint64_t tokens) {
  std::vector<std::uint64_t> heaps;
  while (tokens > 0) tokens -= heaps.emplace_back(1 + random.upto(std::min(tokens, largest) - 1));
  return heaps;
}

std::string spelled(std::string game, const std::vector<std::uint64_t>& heaps) {
  for (const std::uint64_t heap : heaps) game += " " + std::to_string(heap);
  return game;
}

// The least Nim heap that makes the sum lost, by brute force.
int plain_misere_nimber(BruteForce& plain, const std::string& position, Context& context) {
  int heap = 0;
  while (
      plain.wins(parse_position("misere " + position + " + nim " + std::to_string(heap), context)))
    ++heap;
  return heap;
}

TEST(Quotients, AsPrintedAgreeWithBruteForceOnSums) {
  Random random(1);
  for (int round = 0; round < 60; ++round) {
    // Some of these quotients are infinite.
    Context context({.memory_limit = 1 << 20});
    const std::string game = round == 0 ? "grundy" : random_octal_game(random);
    const QuotientAnswer answer = quotient(parse_game(game, context), {.to = 12}, context);
    BruteForce plain;
    for (int trial = 0; trial < 30; ++trial) {
      const std::vector<std::uint64_t> heaps =
          random_heaps(random, answer.period ? 16 : answer.to.value(), 1 + random.upto(17));
      const std::string text = "misere " + spelled(game, heaps);
      ASSERT_EQ(PrintedMonoid(answer).is_lost(heaps), !plain.wins(parse_position(text, context)))
          << text;
    }
  }
}

TEST(Quotients, GiveEveryWinningMoveInSumsOfDifferentGames) {
  Random random(2);
  for (int round = 0; round < 25; ++round) {
    Context context;
    add_rules("own(n) -> own(i) + own(n-1-i) for i in 0..n//3 if n > 0", {}, context);
    const std::string second = round % 3 == 0 ? "own" : round % 3 == 1 ? "nim" : "octal:0.123";
    // The huge heap forces a quotient, and the context then uses it for the small sums too.
    solve(parse_position("misere kayles 1e18 + " + second + " 3", context), {}, context);
    const Position position = parse_position(
        "misere " + spelled("kayles", random_heaps(random, 12, 1 + random.upto(13))) + " + " +
            spelled(second, random_heaps(random, 3, 6)),
        context);
    const Answer answer = solve(position, {.moves = all_moves}, context);
    ASSERT_TRUE(contains(answer.method, "quotient")) << position.to_string();
    std::set<BruteForce::MoveText> moves;
    for (const Move& move : answer.moves) moves.insert(BruteForce::text_of(move));
    EXPECT_EQ(moves.size(), answer.moves.size());
    EXPECT_EQ(moves, BruteForce().moves(position, /*winning_only=*/true)) << position.to_string();
  }
}

TEST(Quotients, ListAndCountTheMovesOfLargeHeapsByThePeriod) {
  Context context;
  const Position position = parse_position("misere kayles 3 9 1000", context);
  const Answer answer = solve(position, {.moves = all_moves}, context);
  std::set<BruteForce::MoveText> listed;
  std::set<BruteForce::MoveText> tried;
  for (const Move& move : answer.moves) listed.insert(BruteForce::text_of(move));
  for (const Move& move : legal_moves(position, all_moves, context)) {
    if (solve(move.apply(position), {.moves = 0}, context).outcome == Outcome::loss)
      tried.insert(BruteForce::text_of(move));
  }
  EXPECT_EQ(listed, tried);
  EXPECT_EQ(solve(position, {.moves = 1}, context).move_count, tried.size());
  EXPECT_TRUE(solve("misere kayles 30 40 1e18").move_count);
}

TEST(Quotients, TheVerifierRefusesWrongClasses) {
  // The monoid {1, a} with a lost is that of Nim heaps of 1, and has no class for a heap of 2.
  Budget budget({});
  const std::vector<misere::Action> actions{{1, 0}};
  const misere::Monoid monoid(actions, {false, true}, budget);
  misere::Verifier verifier(monoid, budget);
  verifier.consider(std::vector<misere::Element>{0});
  EXPECT_FALSE(verifier.admit(0));
  EXPECT_TRUE(verifier.admit(1));
  verifier.consider(std::vector<misere::Element>{0, 1});
  EXPECT_FALSE(verifier.admit(0));
  EXPECT_FALSE(verifier.admit(1));
}

TEST(Quotients, ALimitLeavesTheLastVerifiedHeap) {
  Context context({.memory_limit = 4 << 20});
  const QuotientAnswer cut = quotient(parse_game("dawson-kayles", context), {}, context);
  ASSERT_EQ(cut.status, QuotientStatus::partial);
  EXPECT_EQ(cut.stop.value().limit, Limit::memory);
  EXPECT_EQ(cut.heaps, quotient("dawson-kayles", {.to = cut.to.value()}).heaps);
  EXPECT_EQ(solve(parse_position("misere dawson-kayles 1e18", context), {}, context).outcome,
            Outcome::unknown);
  EXPECT_TRUE(contains(error_of([] { quotient("wythoff"); }), "not a game of single heaps"));
}

TEST(Quotients, ServeTablesPeriodsAndCounts) {
  Context context;
  const GameChoice game = parse_game("misere kayles", context);
  const PeriodAnswer found = period(game, {}, context);
  EXPECT_EQ(found.status, PeriodStatus::proved);
  const Table far = table(game, {.to = {big("1e18")}}, context);
  ASSERT_TRUE(far.complete());
  BruteForce plain;
  for (int heap = 0; heap < 22; ++heap)
    EXPECT_EQ(far.losing(heap), !plain.wins(Position(game.game, {heap}).under(Convention::misere)));
  for (const std::string name :
       {"misere kayles", "misere nim", "misere subtract:1,3", "misere wythoff", "misere chomp"}) {
    const GameChoice each = parse_game(name, context);
    const int last = each.game->arity().is_one() ? 6 : 2;
    const Table cells = table(each, {.from = {1}, .to = {last}}, context);
    std::vector<Position> all;
    for (Integer cell = 0; cell < cells.size(); ++cell)
      all.push_back(Position(each.game, cells.numbers(cell)).under(Convention::misere));
    std::array<int, 2> lost{};
    for (std::size_t i = 0; i < all.size() * all.size() * all.size(); ++i) {
      const std::array at{i % all.size(), i / all.size() % all.size(), i / all.size() / all.size()};
      if (plain.wins(all[at[0]] + all[at[1]] + all[at[2]])) continue;
      ++lost[0];
      lost[1] += std::ranges::is_sorted(at) ? 1 : 0;
    }
    for (const bool unordered : {false, true}) {
      const CountOptions options{
          .range = {.from = {1}, .to = {last}}, .heaps = 3, .unordered = unordered};
      EXPECT_EQ(count(each, options, context).losing, lost.at(unordered ? 1 : 0)) << name;
    }
  }
  EXPECT_EQ(count(game, {.range = {.from = {5}, .to = {130}}, .heaps = 2}, context).losing,
            count(game, {.range = {.from = {5}, .to = {130}, .length = 2}}, context).losing);
}

TEST(Quotients, AreSurveyedAndResumed) {
  Scratch scratch;
  const std::string file = scratch.path("rows.csv");
  const std::string command = "grundy survey 'octal:0.7?' --quotients --to 11 --out " + file;
  ASSERT_EQ(shell(command).status, 0);
  const std::string whole = read_file(file);
  EXPECT_TRUE(contains(whole, "game,status,period,start,to,order,p_size,"));
  EXPECT_TRUE(contains(whole, "octal:0.77,partial,,,11,18,6,"));
  scratch.write("rows.csv", whole.substr(0, whole.size() - 70));
  EXPECT_EQ(shell(command).status, 0);
  EXPECT_EQ(read_file(file), whole);
}

TEST(Genus, AgreesWithBruteForce) {
  Random random(3);
  Context context;
  Strings positions{"cram 2x4", "chomp 3 2", "wythoff 2 3 + nim 2", "nim 1 1",
                    "nim 2 3",  "grundy 13", "node-kayles cycle:6"};
  for (int round = 0; round < 30; ++round)
    positions.push_back(spelled(random_octal_game(random), random_heaps(random, 9, 9)));
  for (const std::string& text : positions) {
    BruteForce plain;
    const Position position = parse_position(text, context);
    const Answer answer = solve(position, {.moves = 0, .genus = true}, context);
    std::string digits = answer.genus.value().substr(answer.genus.value().find('^') + 1);
    while (digits.size() < 4) digits += digits[digits.size() - 2];
    std::string expected = std::to_string(plain.nimber(position)) + '^';
    for (std::string sum = text; expected.size() < 6; sum += " + nim 2")
      expected += std::to_string(plain_misere_nimber(plain, sum, context));
    EXPECT_EQ(answer.genus.value().substr(0, 2) + digits.substr(0, 4), expected) << text;
    EXPECT_EQ(solve(position, {.misere_nimber = true}, context).misere_nimber, answer.misere_nimber)
        << text;
  }
  EXPECT_EQ(solve("kayles 4", {.genus = true}).tame, true);
  EXPECT_EQ(solve("kayles 5", {.genus = true}).tame, false);
  // Its own genus is that of a position of Nim, but it can move to the wild heap 5.
  EXPECT_EQ(solve("kayles 6", {.genus = true}).tame, false);
}

TEST(Forms, AreBornInTheKnownNumbers) {
  Budget budget({});
  misere::Forms forms(budget);
  std::vector<misere::Forms::Id> born{misere::Forms::zero};
  for (const std::size_t expected : {2U, 3U, 5U, 22U, 4'171'780U}) {
    std::vector<misere::Forms::Id> next;
    std::vector<misere::Forms::Id> options;
    std::size_t count = 0;
    for (std::size_t set = 0; set < std::size_t{1} << born.size(); ++set) {
      options.clear();
      for (std::size_t i = 0; i < born.size(); ++i) {
        if (((set >> i) & 1U) != 0) options.push_back(born[i]);
      }
      if (forms.simpler(options)) continue;
      ++count;
      if (born.size() < 22) next.push_back(forms.of_options(options));
    }
    EXPECT_EQ(count, expected);
    std::ranges::sort(born = next);
  }
}

TEST(Forms, PrintInTheUsualNotation) {
  for (const auto& [position, form] : Cases{{"nim 0", "*0"},
                                            {"nim 1 1", "*0"},
                                            {"nim 3 1", "*2"},
                                            {"kayles 4", "*1"},
                                            {"nim 2 2", "*2_2"},
                                            {"kayles 5", "*(2_2 3 2 1)"}})
    EXPECT_EQ(solve(position, {.form = true}).form, form) << position;
}

TEST(MisereLarge, MatchesThePublishedValues) {
  REQUIRE_REFERENCE(quotients, "quotients.tsv");
  for (const Strings& row : read_rows(quotients)) {
    const QuotientAnswer answer =
        quotient(row[0], {.to = row[1].empty() ? std::nullopt : std::optional(big(row[1]))});
    EXPECT_EQ(answer.order, big(row[2])) << row[0];
    EXPECT_EQ(answer.losing.size(), big(row[3])) << row[0];
    if (!row[1].empty()) continue;
    EXPECT_EQ(answer.period, (Period{.period = big(row[4]), .start = big(row[5]), .saltus = 0}))
        << row[0];
  }
  std::map<std::string, Strings> genera;
  for (const Strings& row : read_rows(reference_path("genus.tsv")))
    genera[row[0]].push_back(row[2]);
  for (const auto& [game, expected] : genera)
    EXPECT_EQ(table(game, {.to = {expected.size() - 1}, .genus = true}).genera, expected) << game;
  Context context;
  for (const Strings& row : read_rows(reference_path("misere-outcomes.tsv")))
    EXPECT_EQ(to_string(solve(parse_position(row[0], context), {}, context).outcome), row[1])
        << row[0];
}

}  // namespace
}  // namespace grundy::test
