// The positions that a range chooses, and the tables, checks and counts over them.
#include <nlohmann/json.hpp>

#include "engines/dense/dense_table.hpp"
#include "model/field_text.hpp"
#include "model/sudden_win.hpp"
#include "model/traits.hpp"
#include "service/questions/positions_in_range.hpp"
#include "solve/search_solver.hpp"
#include "solve/sudden_win.hpp"
#include "support/support.hpp"

namespace grundy::test {
namespace {

using RangeKey = std::vector<Integer>;

// A move drops the last item of the last field, so the nimber is the parity of that field's length.
class DropLast final : public Game {
 public:
  explicit DropLast(std::vector<Field> fields)
      : Game("drop", {.least = 0, .most = SIZE_MAX}), fields_(std::move(fields)) {
    for (std::size_t i = 0; i < fields_.size(); ++i) names_.emplace_back(1, char('a' + i));
  }
  [[nodiscard]] KeyShape key_shape() const override { return KeyShape::fields; }
  void options(Key key, OptionSink& sink) const override {
    if (fields_.back() != Field::number && !split_fields(fields_, key).back().empty())
      sink.add_part(*this, key.first(key.size() - 1));
  }

 private:
  [[nodiscard]] GameTraits stated_traits() const override {
    return {.number_names = names_, .fields = fields_};
  }
  std::vector<Field> fields_;
  std::vector<std::string> names_;
};

GameChoice drop_last(std::vector<Field> fields) {
  return {.game = std::make_shared<DropLast>(std::move(fields))};
}

// Every value of one field, from all the lists that there are.
std::vector<RangeKey> values_of_field(Field field, const Range& range) {
  RangeKey items = letters_of(range.alphabet);
  if (field != Field::string) {
    items.clear();
    for (Integer item = range.from[0]; item <= range.to[0]; ++item) items.push_back(item);
  }
  const std::size_t longest = field == Field::number ? 1 : range.max_length.value();
  std::vector<RangeKey> all{{}};
  for (std::size_t i = 0; i < all.size() && all[i].size() < longest; ++i) {
    for (const Integer& item : items) {
      RangeKey longer = all[i];
      longer.push_back(item);
      all.push_back(std::move(longer));
    }
  }
  std::erase_if(all, [&](const RangeKey& list) {
    return list.size() < (field == Field::number ? 1 : range.length.value()) ||
           (field == Field::bag && !std::ranges::is_sorted(list));
  });
  return all;
}

std::vector<RangeKey> plainly_listed(const std::vector<Field>& fields, const Range& range) {
  std::vector<std::vector<RangeKey>> positions{{}};
  for (const Field field : fields) {
    for (const std::vector<RangeKey>& start : std::exchange(positions, {})) {
      for (const RangeKey& value : values_of_field(field, range))
        positions.emplace_back(start).push_back(value);
    }
  }
  std::ranges::sort(positions, {}, [](const std::vector<RangeKey>& position) {
    std::vector<std::size_t> lengths{0};
    for (const RangeKey& value : position) {
      lengths.push_back(value.size());
      lengths[0] += value.size();
    }
    return std::pair(lengths, position);
  });
  std::vector<RangeKey> keys;
  keys.reserve(positions.size());
  for (const std::vector<RangeKey>& position : positions)
    keys.push_back(join_fields(fields, position));
  return keys;
}

nlohmann::json range_json(const std::string& arguments) {
  const Ran ran = shell("grundy " + arguments + " --json");
  EXPECT_EQ(ran.err, "") << arguments;
  return nlohmann::json::parse(ran.out);
}

TEST(Ranges, ListEveryPositionOnceAndInOrder) {
  Random random(13);
  for (int trial = 0; trial < 80; ++trial) {
    std::vector<Field> fields{static_cast<Field>(1 + random.upto(2))};
    for (std::uint64_t more = random.upto(2); more > 0; --more) {
      fields.insert(random.upto(1) == 0 ? fields.begin() : fields.end(),
                    static_cast<Field>(random.upto(3)));
    }
    Range range{.length = random.upto(1)};
    range.max_length = *range.length + random.upto(fields.size() > 2 ? 1 : 2);
    if (has_string(fields)) range.alphabet = "象a";
    if (std::ranges::count(fields, Field::string) < std::ssize(fields)) {
      range.from = {random.upto(2)};
      range.to = {range.from[0] + random.upto(2)};
    }
    const std::vector<RangeKey> expected = plainly_listed(fields, range);
    Budget budget({});
    PositionsInRange positions(drop_last(fields), range, budget);
    EXPECT_EQ(positions.candidates(), expected.size());
    std::vector<RangeKey> found;
    while (positions.next()) found.push_back(positions.key());
    ASSERT_EQ(found, expected) << trial;
    EXPECT_FALSE(positions.next());
  }
}

TEST(Ranges, ATableListsItsPositions) {
  Context context;
  const Table strings = table(drop_last({Field::number, Field::string}),
                              {.from = {7}, .to = {7}, .max_length = 1, .alphabet = ",x"}, context);
  const auto written = nlohmann::json::parse(render(strings, {.format = Format::json}));
  EXPECT_EQ(written["positions"].dump(), R"([[7,""],[7,","],[7,"x"]])");
  EXPECT_EQ(written["nimbers"].dump(), "[0,1,1]");
  EXPECT_EQ(render(strings, {.format = Format::csv}), "a,b,nimber\n7,,0\n7,\",\",1\n7,x,1\n");
  EXPECT_TRUE(contains(render(strings, {}), "drop 7 x: 1\n"));
  EXPECT_TRUE(contains(render(strings, {.format = Format::svg}), "place in the table"));
  for (const Format format : {Format::bfile, Format::cpp, Format::dot})
    EXPECT_TRUE(contains(error_of([&] { render(strings, {.format = format}); }), "use csv"));

  const Table empty = table(drop_last({Field::bag}), {.to = {3}, .length = 0}, context);
  EXPECT_TRUE(contains(render(empty, {.format = Format::json, .summary = true}), R"("max_at":[])"));
}

TEST(Ranges, SeveralLengthsAndFiltersSuitAnyGame) {
  const auto nim = range_json("table nim --length 0..2 --from 1 --to 2");
  EXPECT_EQ(nim["positions"].dump(), "[[1],[2],[1,1],[1,2],[2,1],[2,2]]");
  EXPECT_EQ(nim["nimbers"].dump(), "[1,2,0,3,3,0]");
  EXPECT_EQ(
      range_json("table wythoff --to 5 --where 'a < b' --only-losing")["losing_positions"].dump(),
      "[[1,2],[3,5]]");
  EXPECT_EQ(range_json("table wythoff --to 1 --length 1..3"), range_json("table wythoff --to 1"));
  EXPECT_EQ(range_json("table nim --to 9 --where 'n > 9'")["nimbers"].dump(), "[]");
  // Of staircases of 1, 2 and 3 steps, 1, 4 and 16 are lost.
  EXPECT_EQ(range_json("count staircase --length 1..3 --to 3")["losing"], "21");
  EXPECT_EQ(range_json("count nim --to 9 --where 'n % 2' --heaps 2")["losing"], "5");
  EXPECT_EQ(range_json("check nim --to 99 --nimber 'n % 10' --where 'n < 10'")["checked"], "10");
  const auto guessed = range_json("guess bash:3 --to 199 --where 'n % 2 == 0'")["guesses"][0];
  EXPECT_EQ(guessed["formula"], "n % 4");
  EXPECT_EQ(guessed["checked"], "100");
}

TEST(Ranges, BadOnesSayWhatIsMissing) {
  Context context;
  const auto refusal = [&](Field field, const TableOptions& options) {
    return error_of([&] { table(drop_last({field}), options, context); });
  };
  EXPECT_TRUE(contains(refusal(Field::list, {.to = {3}}), "--length 0..4"));
  EXPECT_TRUE(contains(refusal(Field::list, {.length = 3}), "--to 20"));
  EXPECT_TRUE(contains(refusal(Field::string, {.length = 3}), "--alphabet ab"));
  EXPECT_TRUE(contains(refusal(Field::bag, {.to = {1}, .length = 3, .max_length = 2}), "empty"));
  for (const auto& [options, why] : Cases{{"--alphabet ab", "hold no string"},
                                          {"--length 3..4", "no position of wythoff"},
                                          {"--length 1..", "both of its ends"},
                                          {"--where 'a // b'", "at wythoff 0 0"},
                                          {"--where 'a +'", "--where"}}) {
    const Ran ran = shell("grundy table wythoff --to 3 " + options);
    EXPECT_EQ(ran.status, 2) << options;
    EXPECT_TRUE(contains(ran.err, why));
  }
  const Table vast =
      table(drop_last({Field::bag}), {.to = {big("1e18")}, .max_length = max_table_items}, context);
  EXPECT_EQ(vast.stop.value().limit, Limit::size);
}

TEST(Ranges, ALimitLeavesTheCellsFinished) {
  std::uint64_t seen = 0;
  Context context({.should_stop = [&] { return seen > 100; }});
  const Table cells =
      table(drop_last({Field::list}),
            {.to = {9}, .max_length = 9, .keep = [&](Key) { return ++seen > 0; }}, context);
  EXPECT_EQ(cells.stop.value().limit, Limit::cancelled);
  ASSERT_GE(cells.size(), 100);
  const Integer last = cells.size() - 1;
  EXPECT_EQ(cells.nimber(last), cells.numbers(last).size() % 2);
}

TEST(Ranges, ListedPositionsCountTowardsTheMemoryLimit) {
  constexpr std::uint64_t limit = 100'000;
  Context context({.memory_limit = limit});
  const Table cells =
      table(parse_game("staircase", context), {.to = {9}, .length = 6, .where = "1"}, context);
  EXPECT_EQ(cells.stop.value().limit, Limit::memory);
  // Six numbers, the end of the key and the nimber take at least nine bytes.
  EXPECT_GT(cells.size(), 1000);
  EXPECT_LT(cells.size() * 9, limit);
}

TEST(Ranges, AFunctionMayBeTheLaw) {
  Context context;
  const auto law = [&](const LawFunction& function) {
    return check(drop_last({Field::bag}), LawKind::nimber, function,
                 {.from = {1}, .to = {3}, .max_length = 3}, context);
  };
  EXPECT_EQ(law([](Key key) { return key.size() % 2; }).checked, 1 + 3 + 6 + 10);
  EXPECT_EQ(law([](Key key) { return key.size(); }).counterexample.value().position.to_string(),
            "drop 1 1");
}

// Take 1 or 2; a heap that is 3 modulo 5 also has the move `win`.
class TakeOrWin final : public Game, private SuddenWins {
 public:
  explicit TakeOrWin(bool careful)
      : Game("sudden", {}), careful_(careful ? nullptr : std::make_shared<TakeOrWin>(true)) {}
  void options(Key key, OptionSink& sink) const override {
    if (careful_ && has_win(key, sink) && !sink.add_part(win_game(), {})) return;
    for (const Integer& left : {key[0] - 1, key[0] - 2}) {
      if (left >= 0 && (careful_ || left % 5 != 3) && !sink.add_heap(*this, left)) return;
    }
  }

 private:
  [[nodiscard]] bool has_win(Key key, OptionSink& /*sink*/) const override {
    return key[0] % 5 == 3;
  }
  [[nodiscard]] std::shared_ptr<const Game> careful() const override { return careful_; }
  [[nodiscard]] GameTraits stated_traits() const override {
    return {.sudden_wins = careful_ ? this : static_cast<const SuddenWins*>(nullptr)};
  }
  Solver* new_solver(Workspace& workspace) const override {
    return (careful_ ? make_sudden_win_solver(*this, workspace)
                     : make_search_solver(*this, workspace, nullptr))
        .release();
  }
  std::shared_ptr<const Game> careful_;
};

TEST(Ranges, APartWithTheMoveWinHasNoNimber) {
  Context context;
  const GameChoice game{.game = std::make_shared<TakeOrWin>(false)};
  for (const char* const where : {"", "n >= 0"}) {
    const Table cells = table(game, {.to = {5}, .where = where}, context);
    EXPECT_TRUE(contains(render(cells, {.format = Format::json}), "[0,1,2,null,0,1]"));
    EXPECT_TRUE(contains(render(cells, {.format = Format::csv}), "\n3,\n4,0\n"));
    EXPECT_TRUE(contains(render(cells, {}), "won at once"));
    EXPECT_TRUE(contains(render(cells, {.format = Format::svg}), "at once"));
    EXPECT_EQ(cells.outcome(3), Outcome::win);
    EXPECT_EQ(cells.summary().sudden_wins, 1);
    EXPECT_EQ(cells.summary().sum, 4);
    EXPECT_THROW(std::ignore = cells.nimber(3), Error);
  }
  const CheckAnswer nimbers = check(game, LawKind::nimber, "n % 4", {.to = {5}}, context);
  EXPECT_EQ(nimbers.holds, true);
  EXPECT_EQ(nimbers.checked, 5);
  const CheckAnswer losing = check(game, LawKind::losing, "n % 3 == 0", {.to = {5}}, context);
  EXPECT_TRUE(contains(render(losing, {}), "sudden 3: the formula gives a loss"));
  EXPECT_TRUE(contains(render(losing, {}), "\n  win"));
  EXPECT_THROW(table({game.game, Convention::misere}, {.to = {5}}, context), Error);
}

TEST(Ranges, SumsWithTheMoveWinAreCountedAsTheyAreSolved) {
  Context context;
  const GameChoice game{.game = std::make_shared<TakeOrWin>(false)};
  const Table sums = table(game, {.to = {8}, .length = 3}, context);
  for (const bool unordered : {false, true}) {
    std::map<Outcome, int> solved;
    for (Integer cell = 0; cell < sums.size(); ++cell) {
      const RangeKey heaps = sums.numbers(cell);
      const Answer answer = solve(Position(game.game, heaps), {}, context);
      EXPECT_EQ(sums.has_nimber(cell) ? std::optional(sums.nimber(cell)) : std::nullopt,
                answer.nimber);
      if (!unordered || std::ranges::is_sorted(heaps)) ++solved[answer.outcome];
    }
    const CountAnswer counted =
        count(game, {.range = {.to = {8}}, .heaps = 3, .unordered = unordered}, context);
    EXPECT_EQ(counted.losing, solved[Outcome::loss]);
    EXPECT_EQ(counted.winning, solved[Outcome::win]);
  }
}

}  // namespace
}  // namespace grundy::test
