#include "solve/misere_sum.hpp"

#include "base/text.hpp"
#include "solve/explain.hpp"
#include "solve/quotient_planner.hpp"
#include "solve/quotient_sum.hpp"
#include "solve/sinks.hpp"

namespace grundy {

TameSum::TameSum(const Position& position, Workspace& workspace) : normal_(position, workspace) {
  for_each_part(position, workspace, [&](std::size_t index, Part part, Solver& solver) {
    if (!solver.offers().tame->fickle(part.key)) {
      ++firm_count_;
      last_firm_ = index;
    } else if (!solver.has_nimber(part.key, 0)) {
      fickle_ones_odd_ = !fickle_ones_odd_;
    }
    return true;
  });
}

std::optional<Goal> TameSum::goal(std::size_t index, Key key, Solver& solver) const {
  if (firm_count_ > 1 || (firm_count_ == 1 && last_firm_ != index)) return std::nullopt;
  const bool own_one = firm_count_ == 0 && !solver.has_nimber(key, 0);
  return Goal{.nimber = fickle_ones_odd_ != own_one, .convention = Convention::misere};
}

void TameSum::winning_moves(std::size_t index, Key key, Solver& solver, OptionSink& sink) {
  if (const std::optional<Goal> wanted = goal(index, key, solver)) {
    solver.moves_to(key, *wanted, sink);
  } else {
    normal_.winning_moves(index, key, solver, sink);
  }
}

std::optional<Integer> TameSum::count_winning_moves(std::size_t index, Key key, Solver& solver) {
  const std::optional<Goal> wanted = goal(index, key, solver);
  return wanted ? solver.count_moves_to(key, *wanted)
                : normal_.count_winning_moves(index, key, solver);
}

Message TameSum::method() { return tr("misere rule for tame games; {}", normal_.method()); }

void TameSum::explain(Steps& steps) {
  steps.push_back(
      {tr("In misere play, whoever cannot move wins. These games are tame: they go as in normal "
          "play unless every part is fickle, as a Nim heap of 0 or 1 is, and then the result is "
          "reversed. So first take normal play.")});
  normal_.explain_nim_sum(steps);
  steps.push_back(
      {tr("{}, and {}: this is {}.",
          normal_.wins() ? tr("The nim-sum is not 0") : tr("The nim-sum is 0"),
          firm_count_ == 0 ? tr("every part is fickle, so the normal result is reversed")
                           : tr("part {} is not fickle, so the normal result stands", last_firm_),
          verdict_of(outcome()))});
}

SearchedSum::SearchedSum(const Position& position, Workspace& workspace)
    : workspace_(workspace),
      parts_(parts_of(position, workspace)),
      wins_(search_misere(parts_, workspace)) {}

bool SearchedSum::wins_after(std::size_t index, Option option) {
  std::vector<Part> after = parts_;
  after.erase(after.begin() + static_cast<std::ptrdiff_t>(index));
  after.insert(after.end(), option.begin(), option.end());
  return wins_misere(after, workspace_);
}

void SearchedSum::winning_moves(std::size_t index, Key /*key*/, Solver& /*solver*/,
                                OptionSink& sink) {
  filter_options(parts_[index], workspace_, sink,
                 [&](Option option) { return !wins_after(index, option); });
}

void SearchedSum::explain(Steps& steps) {
  Step step{
      .text = tr("In misere play, whoever cannot move wins, and nimbers do not add. So the whole "
                 "position is searched: it is won if there is no move, or a move to a loss."),
      .cells = {{tr("part"), tr("move to"), tr("opponent")}}};
  // A long list is cut, but never before the move that shows the win.
  bool cut = false;
  bool owes_win = wins_;
  for (std::size_t index = 0; index < parts_.size() && (owes_win || !cut); ++index) {
    for_each_option(parts_[index], workspace_, [&](Option option) {
      const bool full = step.cells.size() > most_options_shown;
      const bool loses = (!full || owes_win) && !wins_after(index, option);
      if (full && !cut) step.cells.push_back({"...", "", ""});
      cut = full;
      if (!full || loses)
        step.cells.push_back(
            {std::to_string(index), describe(option), loses ? tr("loses") : tr("wins")});
      owes_win = owes_win && !loses;
      return owes_win || !cut;
    });
  }
  if (step.cells.size() == 1) step.cells.clear();
  steps.push_back(std::move(step));
  steps.push_back({tr("So this is {}.", verdict_of(outcome()))});
  if (std::shared_ptr<JointQuotient> quotient = quick_quotient(parts_, workspace_))
    QuotientSum(parts_, std::move(quotient), workspace_).explain(steps);
}

}  // namespace grundy
