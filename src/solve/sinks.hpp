// Ways to walk over options.
#pragma once

#include <functional>
#include <utility>

#include "grundy/game.hpp"
#include "solve/workspace.hpp"

namespace grundy {

/// Hands each option to a function that returns whether to go on, and charges the budget for it.
template <class Function>
class Visitor final : public OptionSink {
 public:
  Visitor(Workspace& workspace, Function function)
      : workspace_(workspace), function_(std::move(function)) {}

  bool add(Option option) override {
    constexpr std::uint64_t work_per_option = 40;
    std::uint64_t work = work_per_option;
    for (const Part& part : option) {
      work += 4 * part.key.size();
      if (!part.key.empty()) work += extra_bytes(part.key[0]);
    }
    charge(work);
    return wanted_ = wanted_ && function_(option);
  }
  void charge(std::uint64_t work) override { workspace_.budget().charge(work); }
  void charge_memory(std::uint64_t bytes) override { workspace_.game_memory().add(bytes); }

 private:
  Workspace& workspace_;
  Function function_;
  bool wanted_ = true;
};

template <class Function>
void for_each_option(Part part, Workspace& workspace, Function function) {
  Visitor visitor(workspace, std::move(function));
  part.game->options(part.key, visitor);
}

/// Passes on the options that `keep` accepts. An option that the rules list twice, even with its
/// pieces in another order, is passed on once.
void filter_options(Part part, Workspace& workspace, OptionSink& sink,
                    const std::function<bool(Option)>& keep);

/// Calls `visit(index, part, solver)` for each part, until it returns false.
template <class Visit>
void for_each_part(const Position& position, Workspace& workspace, Visit visit) {
  constexpr std::uint64_t work_per_part = 10;
  std::size_t index = 0;
  for (const Term& term : position.terms()) {
    Solver& solver = workspace.solver(term.game());
    for (std::size_t i = 0, count = term.part_count(); i < count; ++i) {
      workspace.budget().charge(work_per_part);
      if (!visit(index++, term.part(i), solver)) return;
    }
  }
}

/// The xor of the parts' nimbers.
Integer nim_sum(Option parts, Workspace& workspace);
/// Whether that xor is `value`, which for one part may be far cheaper to know.
bool sums_to(Option parts, const Integer& value, Workspace& workspace);

}  // namespace grundy
