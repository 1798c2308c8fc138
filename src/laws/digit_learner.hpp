// Learns a finite automaton from a table, after Trakhtenbrot and Barzdin. Two beginnings of a word
// lead to one state if no ending that the table holds can tell them apart. A large enough table
// gives the true automaton, if there is one, and a smaller table gives a guess for the checker.
#pragma once

#include "engines/proof/automata/digit_law.hpp"
#include "laws/piecewise.hpp"

namespace grundy::laws {

/// A machine for DigitLaw that agrees with the grid wherever every number has at most `places`
/// digits. It rejects the cells that are unknown or beyond the grid. Nothing if the table shows too
/// little repetition to go by.
std::optional<proof::Automaton> learn_automaton(const Grid& grid, proof::DigitLaw::Kind kind,
                                                proof::Numeration numeration, std::size_t places,
                                                Budget& budget);

}  // namespace grundy::laws
