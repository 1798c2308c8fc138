// The bytecode machine against the plain evaluator, on generated programs, and the packed memo.
#include "engines/machine/machine.hpp"

#include "base/text.hpp"
#include "lang/evaluator.hpp"
#include "lang/parser.hpp"
#include "solve/part_memo.hpp"
#include "solve/workspace.hpp"
#include "support/support.hpp"

namespace grundy::test {
namespace {

// In a form, N is a number, L a list, S a string and R a list of lists. Upper-case letters appear
// nowhere else. The forms that end the recursion come first.
class ProgramMaker {
 public:
  explicit ProgramMaker(std::uint64_t seed) : random_(seed) {}

  std::string program() {
    return "def f(v) = [y - 1 for y in v if y]\n"
           "def t(k) = 0 if k <= 0 or k > 9 else k + t(k - 2)\n"
           "def d(x, v) = x * len(v)\n" +
           fill(pick({"g(n, a: list, s: str) -> g(N, L, S) | b(L) + N * b(L) for x in L if N",
                      "g(n, a: list, s: str) -> sum(b(r) for r in R if N) | end let x = N",
                      "g(n, a: list, s: str) -> g(x, r, c) for i, c in enumerate(S) let x = i "
                      "for r in R"}),
                3) +
           "\nb(a: bag) -> end";
  }

 private:
  std::string pick(const Strings& forms, std::size_t among = SIZE_MAX) {
    return forms[random_.upto(std::min(among, forms.size()) - 1)];
  }

  std::string fill(const std::string& form, int depth) {
    static const std::map<char, Strings> forms{
        {'N',
         {"n",
          "0",
          "1",
          "2",
          "len(a)",
          "N + N",
          "N - N",
          "N * N",
          "N // N",
          "N % N",
          "-N",
          "N ^ (N)",
          "N & N | N",
          "N << N",
          "N >> N",
          "N < N",
          "N <= N != N",
          "N and N",
          "N or N",
          "not N",
          "N if L else N",
          "L[N]",
          "len(L)",
          "sum(L)",
          "max(L + [N])",
          "N in L",
          "N in N..N",
          "L == L",
          "L < L",
          "S != S",
          "S in S",
          "L in R",
          "L.count(N)",
          "mex(L)",
          "any(y > N for y in L)",
          "all(L)",
          "t(N)",
          "d(N, L)",
          "gcd(N, N)",
          "2**62 * N // 2**61",
          "[N, N][N]",
          "N in [N, 1..N]"}},
        {'L',
         {"a",
          "[]",
          "[2, 1]",
          "a",
          "[n]",
          "L + L",
          "L - L",
          "L - [N]",
          "L[N:]",
          "L[:N]",
          "L[N:N]",
          "L[::-1]",
          "[N, N]",
          "[N, N..N]",
          "N..N",
          "[y + N for y in L if y != N]",
          "[z for r2 in R for z in r2]",
          "sorted(L)",
          "distinct(L)",
          "L * N",
          "f(L)",
          "L if N else L",
          "L or L",
          "R[N]",
          "divisors(N)",
          "[p * q for p, q in zip(L, L)]",
          "[w for y in L let w = y + N]"}},
        {'S',
         {"s", "'x'", "'xo'", "''", "s", "S + S", "S[N:N]", "S[N]", "reversed(S)", "S if N else S",
          "S - S", "S.replace('x', S)", "''.join(e for e in S if e != 'o')"}},
        {'R',
         {"[a]", "[a, [1]]", "[[2], []]", "[a, a[1:]]", "[[n]]", "[L + [], L]", "choose(L, N)",
          "product(L, L)", "[L + [y] for y in L]", "sorted(R)", "R + R", "R - [L + []]", "R[N:]"}}};
    std::string text;
    for (const char c : form) {
      const auto found = forms.find(c);
      if (found == forms.end()) {
        text += c;
        continue;
      }
      const bool ends = depth == 0 || random_.upto(3) == 0;
      text += '(' + fill(pick(found->second, ends ? 5 : SIZE_MAX), depth - 1) + ')';
    }
    return text;
  }

  Random random_;
};

class Transcript final : public OptionSink {
 public:
  bool add(Option option) override {
    for (const Part& part : option) {
      text += part.game->name();
      for (const Integer& number : part.key) text += ' ' + number.to_string();
    }
    text += '\n';
    return text.size() < 5000;
  }
  void charge(std::uint64_t work) override {
    if ((work_ += work) > 2'000'000) throw LimitReached(Limit::time, "enough");
  }
  void charge_memory(std::uint64_t /*bytes*/) override {}

  std::string text;

 private:
  std::uint64_t work_ = 0;
};

TEST(Machine, ListsWhatThePlainEvaluatorLists) {
  Context context;
  const std::array games{parse_game("nim", context).game, parse_game("kayles", context).game};
  const auto game = [&](std::size_t index) -> const Game& { return *games.at(index); };
  int with_options = 0;
  for (std::uint64_t seed = 0; seed < 3000; ++seed) {
    const std::string text = ProgramMaker(seed).program();
    const rules::Program program = rules::parse_program({.name = "it", .text = text}, {}, {});
    const rules::OptionLister lister(program.games[0].rules);
    for (const std::vector<Integer>& key :
         {std::vector<Integer>{3, 3, 2, 0, 2, 'x', 'o', 'x'}, {0, 0}, {1, 2, 5, 1, 'o'}}) {
      const auto transcript = [&](const auto& list) -> std::optional<std::string> {
        Transcript sink;
        try {
          list(sink);
        } catch (const rules::Fault& fault) {
          sink.text += concat("fault at ", fault.place.column);
        } catch (const LimitReached&) {
          return std::nullopt;
        }
        return sink.text;
      };
      const auto plain = transcript(
          [&](OptionSink& sink) { rules::list_options(program.games[0].rules, key, game, sink); });
      const auto fast = transcript([&](OptionSink& sink) { lister.list(key, game, sink); });
      if (!plain || !fast) continue;
      ASSERT_EQ(*fast, *plain) << text;
      with_options += plain->find('\n') != std::string::npos ? 1 : 0;
    }
  }
  EXPECT_GT(with_options, 3000);
}

TEST(PartMemo, GivesBackEveryKeyAndValue) {
  Context context;
  const std::array games{add_rules("s(t: str) -> end", {}, context)[0],
                         add_rules("l(a: list) -> end", {}, context)[0]};
  PartMemo memo(context.workspace());
  std::map<std::pair<std::size_t, std::vector<Integer>>, std::uint32_t> plain;
  Random random(3);
  for (std::uint32_t round = 1; round < 20'000; ++round) {
    std::vector<Integer> key(random.upto(round % 7 == 0 ? 70 : 5));
    const std::size_t width = random.upto(round % 5 == 0 ? 70 : 8);
    for (Integer& number : key) number = random.bits(width) * (round % 101 == 0 ? -1 : 1);
    const std::size_t game = random.upto(1);
    const PartMemo::Packed packed = memo.pack({.game = games[game].get(), .key = key});
    std::vector<Integer> loaded;
    ASSERT_EQ(memo.load(packed, loaded).game, games[game].get());
    ASSERT_EQ(loaded, key);
    ASSERT_EQ(memo.find(packed), std::exchange(plain[{game, key}], round));
    memo.set(packed, round);
  }
  EXPECT_EQ(memo.size(), plain.size());
}

}  // namespace
}  // namespace grundy::test
