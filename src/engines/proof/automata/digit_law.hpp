// A law that is a finite automaton.
#pragma once

#include "engines/proof/automata/automaton.hpp"
#include "engines/proof/logic.hpp"

namespace grundy::proof {

class DigitLaw {
 public:
  enum class Kind : std::uint8_t {
    losing,  ///< It accepts the lost positions.
    nimber,  ///< It accepts each position with its nimber on one more track.
    power,   ///< The same with 2^g for the nimber g, in base 2.
  };

  /// The machine is tidied, so whoever proposes one need not be trusted. Its tracks are 0, 1 and so
  /// on.
  DigitLaw(Automata& automata, const Automaton& machine, Kind kind)
      : numeration_(automata.numeration()), automaton_(automata.tidied(machine)), kind_(kind) {}

  [[nodiscard]] const Numeration& numeration() const { return numeration_; }
  [[nodiscard]] const Automaton& automaton() const { return automaton_; }
  [[nodiscard]] Kind kind() const { return kind_; }
  [[nodiscard]] std::size_t arity() const {
    return automaton_.tracks.size() - (kind_ == Kind::losing ? 0 : 1);
  }

  /// The nimber; or 1 if the position is lost, and else 0. Nothing where the law gives no nimber.
  [[nodiscard]] std::optional<Integer> at(std::span<const Integer> position, Budget& budget) const;

 private:
  Numeration numeration_;
  Automaton automaton_;
  Kind kind_;
};

inline Law law_of(std::shared_ptr<const DigitLaw> automaton) {
  const DigitLaw::Kind kind = automaton->kind();
  return {.of_nimbers = kind != DigitLaw::Kind::losing,
          .automaton = std::move(automaton),
          .as_power = kind == DigitLaw::Kind::power};
}

}  // namespace grundy::proof
