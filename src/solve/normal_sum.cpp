#include "solve/normal_sum.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "solve/explain.hpp"
#include "solve/law_planner.hpp"
#include "solve/sinks.hpp"
#include "solve/sudden_win.hpp"
#include "solve/token_game.hpp"

namespace grundy {
namespace {

// Past this many, parts are not kept open in the hope that they cancel.
constexpr std::size_t most_open_parts = 1000;
// Up to this many options are each put to the open part, rather than computing its nimber.
constexpr std::uint64_t few_options = 64;
constexpr std::size_t most_parts_explained = 8;

}  // namespace

NormalSum::NormalSum(const Position& position, Workspace& workspace, NimberWanted wanted)
    : NormalSum(position, 0, workspace, wanted) {
  settle();
}

NormalSum::NormalSum(const Position& position, Integer heap, Workspace& workspace,
                     NimberWanted wanted)
    : position_(position), workspace_(workspace), known_(std::move(heap)) {
  evaluate_parts(wanted);
  cancel_twins();
  if (open_.size() > 1 || wanted != NimberWanted::no) close_open_parts();
}

bool NormalSum::has_nimber(const Integer& value) {
  if (open_.empty()) return known_ == value;
  const OpenPart& part = open_[0];
  if (known_ != value || part.deferred) return part.solver->has_nimber(part.key, known_ ^ value);
  if (part.declined) throw LimitReached(part.declined->limit, part.declined->reason);
  return false;
}

void NormalSum::evaluate_parts(NimberWanted wanted) {
  for_each_part(position_, workspace_, [&](std::size_t index, Part part, Solver& solver) {
    const std::optional<bool> wins = solver.wins(part.key);
    const bool room = open_.size() < most_open_parts;
    if (wins == false) return true;
    std::optional<Stop> declined;
    bool deferred = false;
    if (!wins || !room) {
      declined = attempt([&] {
        deferred = room && is_deferred(solver, part.key, wanted);
        if (!deferred) known_ ^= solver.nimber(part.key);
      });
      if (!declined && !deferred) return true;
      if (declined && (!is_local(*declined) || !room))
        throw LimitReached(declined->limit, declined->reason);
    }
    open_.push_back({.index = index,
                     .key = part.key,
                     .solver = &solver,
                     .declined = declined,
                     .deferred = deferred});
    return true;
  });
}

void NormalSum::cancel_twins() {
  std::vector<OpenPart> single;
  for (const OpenPart& part : open_) {
    const auto twin = std::ranges::find_if(single, [&](const OpenPart& other) {
      return other.solver == part.solver && std::ranges::equal(other.key, part.key);
    });
    // Mirroring the opponent wins only if play must end.
    if (twin == single.end() || may_enter_cycles(part.solver->game(), workspace_)) {
      single.push_back(part);
    } else {
      twins_.insert(twins_.end(), {*twin, part});
      single.erase(twin);
    }
  }
  open_ = std::move(single);
}

void NormalSum::close_open_parts() {
  // A quick attempt runs on one thread, which would only hold up a lone search.
  if (open_.size() == 1 && open_[0].deferred) return;
  std::erase_if(open_, [&](const OpenPart& part) {
    return !part.declined && attempt_within(workspace_.budget(), quick_work,
                                            [&] { known_ ^= part.solver->nimber(part.key); });
  });
  // All but one must be computed, whatever it costs.
  for (std::size_t failed = 0; open_.size() > 1;) {
    OpenPart& part = open_[failed];
    const std::optional<Stop> stop =
        part.declined ? part.declined : attempt([&] { known_ ^= part.solver->nimber(part.key); });
    if (!stop) {
      open_.erase(open_.begin() + static_cast<std::ptrdiff_t>(failed));
    } else if (!is_local(*stop)) {
      throw LimitReached(stop->limit, stop->reason);
    } else if (++failed == 2) {
      throw LimitReached(stop->limit, tr("parts {} and {} need their nimbers, and {}",
                                         open_[0].index, part.index, stop->reason));
    }
  }
}

std::optional<Integer> NormalSum::nimber(bool insist) { return wins_ ? value(insist) : Integer(0); }

std::optional<Integer> NormalSum::value(bool insist) {
  if (!open_.empty() && insist) {
    known_ ^= open_[0].solver->nimber(open_[0].key);
    open_.clear();
  }
  return open_.empty() ? std::optional(known_) : std::nullopt;
}

bool NormalSum::is_open(std::size_t index) const {
  return !open_.empty() && open_[0].index == index;
}

std::optional<Goal> NormalSum::goal(std::size_t index, Key key, Solver& solver) {
  if (is_open(index)) return Goal{.nimber = known_};
  if (!open_.empty() && (solver.offers().breadth(key) > few_options ||
                         known_law(source_of_values(solver), key, Values::outcomes) != nullptr))
    nimber(/*insist=*/true);
  if (!open_.empty()) return std::nullopt;
  return Goal{.nimber = known_ ^ solver.nimber(key)};
}

void NormalSum::winning_moves(std::size_t index, Key key, Solver& solver, OptionSink& sink) {
  if (const std::optional<Goal> wanted = goal(index, key, solver)) {
    solver.moves_to(key, *wanted, sink);
    return;
  }
  const Integer rest = known_ ^ solver.nimber(key);
  filter_options({.game = &solver.game(), .key = key}, workspace_, sink, [&](Option option) {
    return is_careful(option, workspace_) &&
           open_[0].solver->has_nimber(open_[0].key, rest ^ nim_sum(option, workspace_));
  });
}

std::optional<Integer> NormalSum::count_winning_moves(std::size_t index, Key key, Solver& solver) {
  const std::optional<Goal> wanted = goal(index, key, solver);
  return wanted ? solver.count_moves_to(key, *wanted) : std::nullopt;
}

Message NormalSum::method() {
  std::vector<Message> methods;
  if (position_.terms().size() > 1) methods.push_back(tr("Sprague-Grundy theorem"));
  if (!twins_.empty()) methods.push_back(tr("equal parts cancel"));
  for (const Term& term : position_.terms()) {
    Message name = workspace_.solver(term.game()).method(largest_part(term));
    if (std::ranges::find(methods, name) == methods.end()) methods.push_back(std::move(name));
  }
  if (methods.size() == 1) return std::move(methods[0]);
  return methods.empty() ? tr("there is no move") : join(methods, tr("; "));
}

void NormalSum::explain_nim_sum(Steps& steps) {
  std::vector<Addend> addends;
  for_each_part(position_, workspace_, [&](std::size_t index, Part part, Solver& solver) {
    const bool twin = std::ranges::find(twins_, index, &OpenPart::index) != twins_.end();
    if (twin && index < most_parts_explained) {
      steps.push_back(
          {tr("Part {} has an equal twin. The second player can answer each move in one by the "
              "same move in the other, so they cancel.",
              index)});
    } else if (index < most_parts_explained) {
      const std::size_t before = steps.size();
      solver.explain(part.key, steps);
      drop_repeated_steps(steps, before);
    }
    if (!twin && !is_open(index)) addends.push_back({describe(part), solver.nimber(part.key)});
    return addends.size() <= most_addends_shown;
  });
  if (addends.size() > 1) explain_xor(addends, known_, steps, tr("part"));
  if (!open_.empty() && position_.part_count() > 1) {
    steps.push_back(
        {tr("The nimber of part {} was not computed. The other parts xor to {}, and {}.",
            open_[0].index, known_,
            wins_ ? tr("its nimber is not that") : tr("its nimber is the same"))});
  }
}

void NormalSum::explain(Steps& steps) {
  explain_nim_sum(steps);
  const std::optional<Integer> value = nimber(/*insist=*/false);
  if (!wins_) {
    steps.push_back(
        {tr("The nimber (SG value) is 0, so this is {}. Every move makes it non-zero, and the "
            "opponent can restore 0.",
            verdict_of(outcome()))});
  } else {
    steps.push_back({tr("{}, so this is {}. The winning moves are those that make it 0.",
                        value ? tr("The nimber (SG value) is {}, not 0", *value)
                              : tr("The nimber (SG value) is not 0"),
                        verdict_of(outcome()))});
  }
}

}  // namespace grundy
