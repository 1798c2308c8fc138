#include "laws/guess/case_search.hpp"

#include <numeric>
#include <set>

namespace grundy::laws {
namespace {

// Each round lists more expressions, and is skipped if the law so far is short enough.
struct SearchRound {
  std::size_t expressions;
  int share_in_tenths;
  int short_enough;
};

constexpr std::array search_rounds{SearchRound{1200, 2, 0}, SearchRound{12'000, 4, 13},
                                   SearchRound{120'000, 4, 26}};
constexpr int cost_of_recursion = 8;
constexpr std::int32_t longest_opening = 8;

// A rare value takes many bits to place. Long runs of one value take only the bits of their ends.
std::size_t bits_of_surprise(const Columns& columns, const Rows& rows) {
  std::unordered_map<std::int32_t, std::size_t> counts;
  std::size_t changes = 0;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    ++counts[columns.target[rows[i]]];
    if (i > 0 && columns.target[rows[i]] != columns.target[rows[i - 1]]) ++changes;
  }
  const auto bits = [&](std::size_t count) {
    return count * std::size_t(std::bit_width(rows.size() / count));
  };
  std::size_t total = 0;
  std::size_t commonest = 1;
  for (const auto& [value, count] : counts) {
    total += bits(count);
    commonest = std::max(commonest, count);
  }
  return std::min(total - bits(commonest), changes * bits(1));
}

int cost_earned_by(std::size_t bits) {
  return 8 + static_cast<int>(std::min<std::size_t>(bits / 3, 1U << 20U));
}

Rows every_row(const Columns& columns) {
  Rows rows(columns.target.size());
  std::iota(rows.begin(), rows.end(), 0);
  return rows;
}

class CaseSearch {
 public:
  /// Which of the likely cases are still to be tried. Each stage includes those before it.
  enum class Stage : std::uint8_t { plain, edges, splits };

  CaseSearch(const Columns& columns, std::size_t expressions, Rows& hard, Budget& budget)
      : columns_(columns), expressions_(expressions), hard_(hard), budget_(budget) {}

  std::optional<CostedLaw> run(Rows rows, Stage stage, int limit, std::uint64_t work) {
    const std::uint64_t end = budget_.spent() + work;
    limit_ = limit;
    work_ = work;
    all_bits_ = std::max<std::size_t>(1, bits_of_surprise(columns_, rows));
    enqueue({.rows = std::move(rows), .stage = stage, .limit = limit}, /*first=*/true);
    for (bool started = false; !open_.empty() && (!started || budget_.spent() < end);
         started = true)
      expand(open_.extract(open_.begin()).mapped());
    return std::move(best_);
  }

 private:
  struct Remainder {
    Rows rows;
    Stage stage = Stage::plain;
    /// The cases so far, and their cost.
    std::vector<std::pair<Expr, Expr>> cases = {};
    int cost = 0;
    int limit = 0;
  };

  void finish(const Remainder& left, CostedLaw law) {
    for (std::size_t i = left.cases.size(); i-- > 0;)
      law.expr = make(Op::choose, left.cases[i].first, left.cases[i].second, std::move(law.expr));
    law.cost += left.cost + (calls_itself(law.expr) ? cost_of_recursion : 0);
    if (law.cost >= limit_) return;
    limit_ = law.cost;
    best_ = std::move(law);
  }

  void enqueue(Remainder left, bool first) {
    constexpr std::size_t cost_of_the_unexplained = 16;
    budget_.charge(30 * left.rows.size());
    const std::size_t bits = bits_of_surprise(columns_, left.rows);
    if (bits == 0) {
      const std::int32_t value = columns_.target[left.rows[0]];
      if (left.cost < left.limit)
        finish(left, {.expr = number(value), .cost = cost_of_number(value)});
      return;
    }
    left.limit = std::min(left.limit, left.cost + cost_earned_by(bits));
    std::uint64_t print = 0;
    for (const Row row : left.rows) print = (print + row + 1) * 0x9E3779B97F4A7C15;
    const auto [known, is_new] = costs_seen_.try_emplace(print, left.cost);
    if (!is_new && known->second <= left.cost) return;
    known->second = left.cost;
    // The likely cases explain next to nothing, and would otherwise never have their turn.
    const int promise =
        left.cost +
        static_cast<int>(first ? 0 : std::uint64_t{cost_of_the_unexplained} * bits / all_bits_);
    open_.emplace(promise, std::move(left));
  }

  void set_apart(const Remainder& from, LawCase each, Stage stage, bool first) {
    Remainder left{.rows = std::move(each.rest),
                   .stage = stage,
                   .cases = from.cases,
                   .cost = from.cost + each.cost,
                   .limit = from.limit};
    left.cases.emplace_back(std::move(each.condition), std::move(each.value));
    if (!left.rows.empty() && room_in(left) > 1) enqueue(std::move(left), first);
  }

  [[nodiscard]] int room_in(const Remainder& left) const {
    return std::min(limit_, left.limit) - left.cost;
  }

  void expand(const Remainder& left) {
    constexpr int least_formula = 3;
    constexpr int least_with_a_case = 8;
    if (room_in(left) < least_formula) return;
    std::optional<Matcher> matcher;
    for (int draws = expressions_ > search_rounds[1].expressions ? 1 : 3; draws > 0; --draws) {
      matcher.emplace(columns_, left.rows, expressions_, room_in(left), hard_, budget_);
      std::optional<CostedLaw> law = matcher->whole();
      if (!matcher->was_misled()) draws = 0;
      if (law) finish(left, std::move(*law));
      if (room_in(left) < least_formula) return;
    }
    if (left.stage != Stage::plain || left.cases.size() == 1) {
      if (auto law = matcher.value().by_one_expression()) finish(left, std::move(*law));
    }
    if (room_in(left) < least_with_a_case) return;
    for (LawCase& each : matcher.value().cases(room_in(left)))
      set_apart(left, std::move(each), Stage::plain, /*first=*/false);
    matcher.reset();
    if (left.stage == Stage::plain) return;
    for (const Quantity& edge : columns_.edges) try_case(left, edge, /*is_split=*/false);
    try_opening(left);
    if (left.stage != Stage::splits || expressions_ > search_rounds[1].expressions) return;
    for (const Quantity& split : columns_.splits) try_case(left, split, /*is_split=*/true);
  }

  // The rows that pass the test get a search of their own.
  void try_case(const Remainder& left, const Quantity& test, bool is_split) {
    std::array<Rows, 2> sides;
    for (const Row row : left.rows) {
      if (test.at(row) == undefined) return;
      sides[test.at(row) != 0 ? 1 : 0].push_back(row);
    }
    const int cost = test.cost + cost_of_a_case;
    if (sides[0].empty() || sides[1].empty() || room_in(left) < cost + 3) return;
    const bool lone = sides[1].size() == 1 && left.cases.empty() && !columns_.heap;
    std::optional<CostedLaw> law =
        CaseSearch(columns_, is_split ? expressions_ : search_rounds[0].expressions, hard_, budget_)
            .run(std::move(sides[1]), is_split ? Stage::edges : Stage::plain,
                 room_in(left) - cost - 1, is_split ? work_ / 5 : 0);
    if (!law) return;
    // Setting one position apart, such as the empty list, leaves every likely case open.
    const Stage next = lone ? left.stage : is_split ? Stage::edges : Stage::plain;
    set_apart(left,
              {.condition = test.expr,
               .value = std::move(law->expr),
               .cost = cost + law->cost,
               .rest = std::move(sides[0])},
              next, /*first=*/true);
  }

  // The first few heaps often follow no law, and are listed. The list is cut to size afterwards.
  void try_opening(const Remainder& left) {
    if (!columns_.heap) return;
    const Quantity& heap = *columns_.heap;
    std::vector<std::int32_t> values(longest_opening, undefined);
    Rows rest;
    for (const Row row : left.rows) {
      if (heap.at(row) >= longest_opening || heap.at(row) < 0) {
        rest.push_back(row);
        continue;
      }
      const std::int32_t before =
          std::exchange(values[static_cast<std::size_t>(heap.at(row))], columns_.target[row]);
      if (before != undefined && before != columns_.target[row]) return;
    }
    std::vector<Expr> items;
    for (const std::int32_t value : values) items.push_back(number(std::max(0, value)));
    set_apart(left,
              {.condition = make(Op::less, heap.expr, number(longest_opening)),
               .value = make(Op::index, make(Op::list, std::move(items)), heap.expr),
               .cost = cost_of_a_case + longest_opening + 2,
               .rest = std::move(rest)},
              Stage::plain, /*first=*/true);
  }

  const Columns& columns_;
  std::size_t expressions_;
  Rows& hard_;
  Budget& budget_;
  int limit_ = 0;
  std::uint64_t work_ = 0;
  std::size_t all_bits_ = 1;
  std::multimap<int, Remainder> open_;
  std::map<std::uint64_t, int> costs_seen_;
  std::optional<CostedLaw> best_;
};

}  // namespace

bool calls_itself(const Expr& law) {
  return law.op == Op::invoke || std::ranges::any_of(law.args, calls_itself);
}

int earned_cost(const Columns& columns) {
  // The whole law is held to more than its last cases, as symmetry may tell each fact twice.
  return 6 + static_cast<int>(bits_of_surprise(columns, every_row(columns)) / 5);
}

std::optional<CostedLaw> search_cases(const Columns& columns, int limit, std::uint64_t work,
                                      Budget& budget) {
  std::optional<CostedLaw> best;
  Rows hard;
  limit = std::min(limit, earned_cost(columns));
  for (const SearchRound& round : search_rounds) {
    const std::uint64_t share = work / 10 * static_cast<std::uint64_t>(round.share_in_tenths);
    // A round lists its expressions at least once, whatever its share.
    const bool affordable = round.expressions * 2000 <= share || &round == search_rounds.data();
    if (columns.target.empty() || limit <= round.short_enough || !affordable) break;
    if (auto law = CaseSearch(columns, round.expressions, hard, budget)
                       .run(every_row(columns), CaseSearch::Stage::splits, limit, share)) {
      limit = law->cost;
      best = std::move(law);
    }
  }
  return best;
}

}  // namespace grundy::laws
