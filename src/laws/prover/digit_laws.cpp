// The search for a law that is an automaton: learn one from a table in each numeration, let the
// checker try the smallest, and learn again once a larger table holds the counterexample.
#include <algorithm>

#include "laws/digit_learner.hpp"
#include "laws/prover/law_finder.hpp"

namespace grundy::laws {
namespace {

using proof::DigitLaw;
using proof::Numeration;

// With fewer places, a table cannot show a state, its successors and how to tell them apart.
constexpr std::size_t fewest_places = 3;
// An automaton in the right numeration is far smaller than those in the wrong ones.
constexpr std::size_t checks_per_table = 2;
constexpr std::uint64_t work_for_a_check = 10 * quick_work;

// A base that is a power of another adds nothing to it.
std::vector<Numeration> numerations_for(const proof::Claim& claim, bool of_nimbers) {
  const proof::Law any{.formula = number(1)};
  std::vector<proof::Sentence> said{proof::holds(claim.domain)};
  for (const proof::MoveFamily& family : claim.moves.families) {
    said.push_back(family.some());
    for (const std::vector<Expr>& part : family.parts) said.push_back(proof::obeys(any, part));
  }
  if (claim.moves.splits()) return {Numeration::base(2)};
  std::vector<Numeration> all{
      proof::numeration_of(proof::all_of(std::move(said))).value_or(Numeration::base(2))};
  const auto add = [&](Numeration numeration) {
    if (numeration != all[0]) all.push_back(numeration);
  };
  for (const std::uint32_t base : {3U, 5U, 6U, 7U, 10U}) add(Numeration::base(base));
  for (std::uint32_t a = 1; a <= (of_nimbers ? 1U : 6U); ++a) {
    for (std::uint32_t b = 1; b <= a; ++b) add({.a = a, .b = b});
  }
  return all;
}

// Holds a law against a sample of the cells. Lost positions may be rare, so they and their
// neighbours have a sample of their own. A wrong automaton would cost the checker dearly.
bool predicts(const DigitLaw& law, const Grid& grid, Budget& budget) {
  proof::Point point(grid.extents.size());
  const auto agrees = [&](std::size_t cell) {
    for (std::size_t i = point.size(), rest = cell; i-- > 0; rest /= grid.extents[i])
      point[i] = rest % grid.extents[i];
    return grid.cells[cell] == Grid::unknown || law.at(point, budget) == grid.cells[cell];
  };
  constexpr std::size_t sample = 400;
  const std::size_t size = grid.cells.size();
  const std::size_t stride = (size / sample) | 1U;
  for (std::size_t cell = size; cell > 0; cell -= std::min(cell, stride)) {
    if (!agrees(cell - 1)) return false;
  }
  budget.charge(size);
  const auto rare_stride =
      static_cast<std::size_t>(std::ranges::count(grid.cells, 1)) / sample | 1U;
  for (std::size_t cell = size, met = 0; cell-- > 1;) {
    if (grid.cells[cell] == 1 && ++met % rare_stride == 0 && !(agrees(cell) && agrees(cell - 1)))
      return false;
  }
  return true;
}

}  // namespace

// A table holds only the first values of a bounded number. Past them no position has a move.
proof::Law LawFinder::completed(const proof::Law& learned) {
  if (std::ranges::none_of(bounds_, [](const auto& bound) { return bound.has_value(); }))
    return learned;
  const DigitLaw& law = *learned.automaton;
  const std::size_t tracks = law.automaton().tracks.size();
  const proof::Sentence accepts = proof::obeys(learned, proof::first_variables(tracks));
  const proof::Sentence can_move = claim_.moves.any_move();
  const Expr at_the_end =
      learned.of_nimbers
          ? make(Op::equal, proof::first_variables(tracks).back(), number(learned.as_power ? 1 : 0))
          : number(claim_.misere ? 0 : 1);
  const proof::Sentence whole =
      proof::any_of({proof::all_of({can_move, accepts}),
                     proof::all_of({proof::negation(can_move), proof::holds(at_the_end)})});
  return logics_.as_automaton(whole, tracks, law.kind());
}

std::optional<proof::Law> LawFinder::in_digits(bool of_nimbers, std::size_t cells) {
  const Grid& grid = table(cells, of_nimbers);
  // The outer part of the table is kept back, to test what is learned from the rest.
  const std::size_t side = std::ranges::max(grid.extents) * 5 / 6;
  struct Candidate {
    std::shared_ptr<const DigitLaw> law;
    Integer* wrong_below;
  };
  std::vector<Candidate> candidates;
  for (const Numeration numeration : numerations_for(claim_, of_nimbers)) {
    std::size_t places = 0;
    while (numeration.place_value(places + 1) <= side) ++places;
    const Integer reach = numeration.place_value(places);
    std::vector kinds{of_nimbers ? DigitLaw::Kind::nimber : DigitLaw::Kind::losing};
    if (of_nimbers && numeration == Numeration::base(2) && !claim_.moves.splits() &&
        std::cmp_less_equal(std::ranges::max(grid.cells), 2 * places))
      kinds.push_back(DigitLaw::Kind::power);
    for (const DigitLaw::Kind kind : kinds) {
      Integer& wrong_below = wrong_below_[{numeration.a, numeration.b, kind}];
      if (places < fewest_places || reach <= wrong_below) continue;
      wrong_below = reach;
      const std::optional<proof::Automaton> machine =
          learn_automaton(grid, kind, numeration, places, budget_);
      if (!machine) continue;
      proof::Automata automata(numeration, budget_);
      auto law = std::make_shared<DigitLaw>(automata, *machine, kind);
      if (predicts(*law, grid, budget_))
        candidates.push_back({.law = std::move(law), .wrong_below = &wrong_below});
    }
  }
  std::ranges::sort(candidates, {}, [](const Candidate& each) {
    const auto [a, b] = each.law->numeration();
    return std::tuple(each.law->automaton().size(), a, b, each.law->kind());
  });
  candidates.resize(std::min(candidates.size(), checks_per_table));
  for (const Candidate& each : candidates) {
    std::optional<proof::Law> proved = tried(work_for_a_check, [&] {
      proof::Law law = completed(proof::law_of(each.law));
      const proof::Verdict verdict = proof::try_law(claim_, law, logics_);
      for (const Integer& number : verdict.position)
        *each.wrong_below = std::max(*each.wrong_below, number);
      return verdict.kind == proof::Verdict::Kind::proved ? std::optional(std::move(law))
                                                          : std::nullopt;
    });
    if (proved) return proved;
  }
  return std::nullopt;
}

}  // namespace grundy::laws
