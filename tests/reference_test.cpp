// Against values published elsewhere, where those are at hand.
#include <nlohmann/json.hpp>

#include "core/text.hpp"
#include "support/support.hpp"

namespace grundy::test {
namespace {

std::vector<Integer> numbers_in(const std::string& list) {
  std::vector<Integer> numbers;
  for (const std::string_view item : split(list, ',')) numbers.push_back(Integer::parse(item));
  return numbers;
}

TEST(Reference, Sequences) {
  REQUIRE_REFERENCE(path, "sequences.tsv");
  int checked = 0;
  for (const Strings& row : read_rows(path)) {
    const std::vector<Integer> expected = numbers_in(row[2]);
    const Table cells =
        table(row[0], {.from = {big(row[1])}, .to = {big(row[1]) + expected.size() - 1}});
    for (std::size_t i = 0; i < expected.size(); ++i)
      ASSERT_EQ(cells.nimber(i), expected[i]) << row[0];
    ++checked;
  }
  EXPECT_GT(checked, 0);
}

// The benchmark takes the long rows.
TEST(Reference, Periods) {
  REQUIRE_REFERENCE(path, "periods.tsv");
  int checked = 0;
  for (const Strings& row : read_rows(path)) {
    if (big(row[1]) + big(row[2]) > 400'000) continue;
    const PeriodAnswer answer = period(row[0]);
    EXPECT_EQ(answer.status, PeriodStatus::proved) << row[0];
    EXPECT_EQ(answer.period, (Period{big(row[1]), big(row[2]), 0})) << row[0];
    ++checked;
  }
  EXPECT_GT(checked, 0);
}

TEST(Reference, OtherSequences) {
  REQUIRE_REFERENCE(path, "other-sequences.tsv");
  std::map<std::string, std::vector<Integer>> published;
  for (const Strings& row : read_rows(path)) published[row[0]] = numbers_in(row[3]);

  for (const auto& [name, game] : {std::pair{"square_cold", "subtract:squares"},
                                   {"prime_cold", "subtract:primes"},
                                   {"grundy_cold", "grundy"}}) {
    const Table cells = table(game, {.to = {published.at(name).back()}, .outcomes = true});
    std::vector<Integer> lost;
    for (Integer heap = 0; heap < cells.size(); ++heap) {
      if (cells.losing(heap)) lost.push_back(heap);
    }
    EXPECT_EQ(lost, published.at(name));
  }
  for (std::size_t k = 0; k < published.at("wythoff_upper").size(); ++k) {
    const Integer& upper = published.at("wythoff_upper")[k];
    EXPECT_EQ(solve(message("wythoff ", upper - k - 1, ' ', upper)).outcome, Outcome::loss);
  }
  for (std::size_t k = 1; k <= 20; ++k) {
    EXPECT_EQ(solve(message("wythoff 10 ", k)).nimber, published.at("Wythoff row 10")[k]);
    EXPECT_EQ(solve(message("fibonacci 10 ", 2 * k)).nimber,
              published.at("Fibonacci Nim, heap 10")[k]);
    EXPECT_EQ(solve(message("fibonacci:3 10 ", 3 * k)).nimber,
              published.at("Take-away x3, heap 10")[k]);
    EXPECT_EQ(solve(message("subtract:1,4..6,8..1e9 ", k)).nimber,
              published.at("all-but {2,3,7}")[k - 1]);
  }
}

TEST(Reference, JudgesSamples) {
  REQUIRE_REFERENCE(path, "judges.json");
  std::size_t checked = 0;
  for (const nlohmann::json& problem : nlohmann::json::parse(read_file(path))) {
    const std::vector<JudgeInfo> ours = judges();
    if (std::ranges::find(ours, problem["ids"][0].get<std::string>(), &JudgeInfo::id) == ours.end())
      continue;
    ++checked;
    for (const nlohmann::json& id : problem["ids"]) {
      const std::string input = problem["sample_input"];
      const std::string command = "grundy judge " + id.get<std::string>();
      EXPECT_EQ(shell(command, input).out, problem["sample_output"]) << id;
      EXPECT_EQ(shell(command, input.substr(0, input.find_last_of(" \n", input.size() - 2))).status,
                2)
          << id;
    }
  }
  EXPECT_EQ(checked, judges().size());
}

}  // namespace
}  // namespace grundy::test
