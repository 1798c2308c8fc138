// The part of the planner that decides when a game's values are to come from a proved law.
#pragma once

#include "solve/analysis.hpp"
#include "solve/proved_law.hpp"

namespace grundy {

/// Below this much work, a table or a search is used with no thought of a law.
inline constexpr std::uint64_t work_worth_a_law = 10 * quick_work;
/// The prover may have this share of the work that it could save.
inline constexpr std::uint64_t provers_share = 8;

/// A rough estimate of the work to find the values of every position up to this one.
Integer work_up_to(Solver& solver, Key corner, Values values);

/// The law to use for this part, which it may have to prove first. Null if the part is within reach
/// of a table or a search, or if no law is found.
ProvedLaw* plan_law(Solver& solver, Key key, Values values);
/// The same, among the laws that are proved already.
ProvedLaw* known_law(Solver& solver, Key key, Values values);

/// Whether this is a part of a game made from rules, with a number that does not fit 64 bits.
bool is_past_its_rule(Part part);
/// As `Game::options`, but a part that is past its rule gets them from a law.
void list_options(Part part, Workspace& workspace, OptionSink& sink);

/// For SumMethod::lone_law.
std::unique_ptr<Analysis> analyse_by_law(const Position& position, Workspace& workspace);

}  // namespace grundy
