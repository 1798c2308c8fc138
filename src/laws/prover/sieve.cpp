#include "laws/prover/sieve.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

#include "lang/evaluator.hpp"
#include "laws/prover/setting.hpp"

namespace grundy::laws {
namespace {

using proof::Automaton;
using proof::Sentence;
using rules::Expr;
using rules::make;
using rules::Op;
using Cell = std::vector<std::size_t>;

// The position is the first variables, and the option is as many again.
Sentence move_relation(const proof::Moves& moves) {
  const std::size_t arity = moves.arity;
  std::vector<Sentence> cases;
  for (const proof::MoveFamily& family : moves.families) {
    if (family.parts.empty()) continue;
    const std::vector<Expr> all = proof::first_variables((2 * arity) + family.chosen.size());
    std::vector<Expr> renamed = all;
    renamed.erase(renamed.begin() + std::ptrdiff_t(arity),
                  renamed.begin() + std::ptrdiff_t(2 * arity));
    proof::MoveFamily moved;
    for (const std::size_t slot : family.chosen) moved.chosen.push_back(slot + arity);
    for (const Expr& test : family.tests) moved.tests.push_back(proof::applied(test, renamed));
    for (std::size_t i = 0; i < arity; ++i)
      moved.tests.push_back(
          make(Op::equal, all[arity + i], proof::applied(family.parts[0][i], renamed)));
    cases.push_back(moved.some());
  }
  return proof::any_of(std::move(cases));
}

// Calls `visit` for each cell of a box, with the last number running fastest.
template <class Visit>
void each_cell(std::span<const std::size_t> extents, Visit visit) {
  Cell cell(extents.size());
  for (std::size_t carry = 0; carry < cell.size();) {
    visit(cell);
    carry = 0;
    for (std::size_t i = cell.size(); i-- > 0 && ++cell[i] == extents[i]; ++carry) cell[i] = 0;
  }
}

// The cells of a box as the leaves of a binary tree, which branches on their bits in reading order.
// Node n has the children 2n and 2n + 1, and is struck out when all its leaves are.
class StruckCells {
 public:
  StruckCells(std::span<const std::size_t> extents, Budget& budget)
      : budget_(budget),
        memory_(budget, translatable("the table")),
        spread_(extents.size(), Cell{0}) {
    const auto places = static_cast<std::size_t>(std::bit_width(std::ranges::max(extents) - 1));
    Integer leaves = 1;
    for (const std::size_t extent : extents) leaves *= std::bit_ceil(extent);
    memory_.add(2 * leaves);
    for (std::size_t place = 0; place < places; ++place) {
      for (std::size_t i = extents.size(); i-- > 0;) {
        const bool branches = spread_[i].size() < extents[i];
        steps_.push_back(
            {.place = place, .branches = branches, .ends_place = i + 1 == extents.size()});
        for (std::size_t low = 0; branches && low < (std::size_t{1} << place); ++low)
          spread_[i].push_back(spread_[i][low] + first_leaf_);
        if (branches) first_leaf_ *= 2;
      }
    }
    budget.charge(3 * std::uint64_t{first_leaf_});
    struck_.assign(2 * first_leaf_, 1);
    each_cell(extents, [&](const Cell& cell) { struck_[leaf_of(cell)] = 0; });
    for (std::size_t node = first_leaf_; node-- > 1;) gather(node);
  }

  [[nodiscard]] std::size_t leaves() const { return first_leaf_; }
  [[nodiscard]] std::size_t leaf_of(const Cell& cell) const {
    std::size_t node = first_leaf_;
    for (std::size_t i = 0; i < cell.size(); ++i) node += spread_[i][cell[i]];
    return node;
  }
  [[nodiscard]] bool has(std::size_t node) const { return struck_[node] != 0; }

  void strike(std::size_t node) {
    for (struck_[node] = 1; node > 1 && has(node);) gather(node /= 2);
  }

  /// Strikes out every cell that the automaton accepts with this option.
  void strike(const Automaton& moves, const Cell& option) {
    visits_ = 0;
    if (!has(1)) descend(moves, option, moves.start(), 1, steps_.size());
    budget_.charge(10 * visits_);
  }

 private:
  /// The reading of one bit. A number that is too short to have it reads 0, and does not branch.
  struct Step {
    std::size_t place;
    bool branches;
    bool ends_place;
  };

  void gather(std::size_t node) { struck_[node] = struck_[2 * node] & struck_[(2 * node) + 1]; }

  void descend(const Automaton& moves, const Cell& option, proof::State state, std::size_t node,
               std::size_t left) {
    ++visits_;
    if (left == 0) {
      struck_[node] = moves.accepts[state];
      return;
    }
    const Step& step = steps_[left - 1];
    for (std::uint32_t bit = 0; bit <= (step.branches ? 1U : 0U); ++bit) {
      const std::size_t child = step.branches ? (2 * node) + bit : node;
      if (has(child)) continue;
      proof::State next = moves.next(state, bit);
      for (std::size_t i = 0; step.ends_place && i < option.size(); ++i)
        next = moves.next(next, (option[i] >> step.place) & 1U);
      if (next != Automaton::dead) descend(moves, option, next, child, left - 1);
    }
    if (step.branches) gather(node);
  }

  Budget& budget_;
  Reservation memory_;
  /// For each number, what each of its values adds to a leaf.
  std::vector<Cell> spread_;
  /// The last to be read comes first.
  std::vector<Step> steps_;
  std::vector<std::uint8_t> struck_;
  std::size_t first_leaf_ = 1;
  std::uint64_t visits_ = 0;
};

// Calls `visit` for each cell of a box whose numbers add up to at most `total`, in order of rank.
template <class Visit>
void each_by_rank(std::span<const std::size_t> extents, std::size_t total,
                  std::span<const Expr> rank, Budget& budget, Visit visit) {
  // A row is the terms of the rank, and then the cell.
  const std::size_t width = rank.size() + extents.size();
  Reservation memory(budget, translatable("the table"));
  std::vector<rules::Value> rows;
  std::vector<std::size_t> order;
  std::vector<rules::Value> slots(extents.size());
  const rules::Charge charge = [&budget](std::uint64_t work) { budget.charge(work); };
  rules::Evaluator evaluator(slots, charge);
  each_cell(extents, [&](const Cell& cell) {
    if (std::reduce(cell.begin(), cell.end()) > total) return;
    budget.charge(300);
    memory.push(order, rows.size());
    for (std::size_t i = 0; i < cell.size(); ++i) slots[i] = static_cast<rules::Value>(cell[i]);
    for (const Expr& term : rank) memory.push(rows, evaluator.value(term));
    for (const rules::Value number : slots) memory.push(rows, number);
  });
  const auto row = [&](std::size_t at) { return std::span(rows).subspan(at, width); };
  sort_within(budget, order, [&](std::size_t a, std::size_t b) {
    return std::ranges::lexicographical_compare(row(a), row(b));
  });
  Cell cell(extents.size());
  for (const std::size_t at : order) {
    for (std::size_t i = 0; i < cell.size(); ++i)
      cell[i] = static_cast<std::size_t>(row(at)[rank.size() + i]);
    visit(cell);
  }
}

}  // namespace

Sieve::Sieve(const proof::Claim& claim, Logics& logics, Budget& budget)
    : arity_(claim.moves.arity), logic_(logics.digits_for(proof::all_of({}))), budget_(budget) {
  if (claim.moves.splits()) return;
  std::vector<Sentence> never_lost{proof::negation(proof::holds(claim.domain))};
  if (claim.misere) never_lost.push_back(proof::negation(claim.moves.any_move()));
  for (const proof::MoveFamily& family : claim.moves.families) {
    if (family.parts.empty() && !claim.misere) never_lost.push_back(family.some());
  }
  never_lost_ = proof::any_of(std::move(never_lost));
  moves_ = logic_.solutions(proof::all_of({proof::holds(claim.domain), move_relation(claim.moves)}),
                            2 * arity_);
  const std::vector<Expr> numbers = proof::first_variables(2 * arity_);
  for (std::size_t i = 0; i < arity_ && rank_.empty(); ++i) {
    if (some_move({make(Op::less, numbers[i], numbers[arity_ + i])})) rank_ = claim.rank;
  }
  const std::span all(numbers);
  applies_ = rank_.empty() ||
             !some_move({make(Op::less, sum_of(all.first(arity_)), sum_of(all.last(arity_)))});
}

bool Sieve::some_move(const std::vector<Expr>& tests) const {
  proof::Automata automata(proof::Numeration::base(2), budget_);
  return !automata.both(moves_, logic_.solutions(proof::holds(all_tests(tests)), 2 * arity_))
              .is_empty();
}

// A number may stay within its own extent or within the longest, and else within the sum.
std::vector<std::size_t> Sieve::closed_box(std::span<const std::size_t> extents,
                                           std::size_t total) const {
  Cell reach(extents.begin(), extents.end());
  const std::vector<Expr> numbers = proof::first_variables(2 * arity_);
  const std::size_t longest = std::ranges::max(extents);
  for (bool grew = !rank_.empty(); std::exchange(grew, false);) {
    for (std::size_t i = 0; i < arity_; ++i) {
      std::vector<Expr> leaves{
          make(Op::less_equal, proof::constant(reach[i]), numbers[arity_ + i])};
      for (std::size_t j = 0; j < arity_; ++j)
        leaves.push_back(make(Op::less, numbers[j], proof::constant(reach[j])));
      if (reach[i] > total || !some_move(leaves)) continue;
      reach[i] = reach[i] < longest ? longest : total + 1;
      grew = true;
    }
  }
  return reach;
}

std::vector<bool> Sieve::lost_in(std::span<const std::size_t> extents) const {
  const std::size_t total = std::reduce(extents.begin(), extents.end()) - arity_;
  const Cell reach = closed_box(extents, total);
  const Sentence too_far =
      proof::holds(make(Op::less, proof::constant(total), sum_of(proof::first_variables(arity_))));
  StruckCells struck(reach, budget_);
  struck.strike(logic_.solutions(never_lost_, 2 * arity_), Cell(arity_));
  if (!rank_.empty()) struck.strike(logic_.solutions(too_far, 2 * arity_), Cell(arity_));
  std::vector<bool> lost(struck.leaves());
  const auto visit = [&](const Cell& cell) {
    budget_.charge(8);
    const std::size_t node = struck.leaf_of(cell);
    if (struck.has(node)) return;
    lost[node - lost.size()] = true;
    struck.strike(node);
    struck.strike(moves_, cell);
  };
  if (rank_.empty()) {
    each_cell(reach, visit);
  } else {
    each_by_rank(reach, total, rank_, budget_, visit);
  }
  std::vector<bool> cells;
  each_cell(extents,
            [&](const Cell& cell) { cells.push_back(lost[struck.leaf_of(cell) - lost.size()]); });
  return cells;
}

}  // namespace grundy::laws
