#include "laws/prover/logics.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace grundy::laws {
namespace {

proof::Numeration numeration_for(const proof::Sentence& sentence) {
  return proof::numeration_of(sentence).value_or(proof::Numeration::base(2));
}

}  // namespace

proof::DigitLogic& Logics::digits_for(const proof::Sentence& sentence) {
  const proof::Numeration wanted = numeration_for(sentence);
  for (const auto& [numeration, logic] : digits_) {
    if (numeration == wanted) return *logic;
  }
  return *digits_.emplace_back(wanted, proof::make_digit_logic(wanted, budget_)).second;
}

proof::Law Logics::as_automaton(const proof::Sentence& sentence, std::size_t count,
                                proof::DigitLaw::Kind kind) {
  proof::Automata automata(numeration_for(sentence), budget_);
  return proof::law_of(std::make_shared<proof::DigitLaw>(
      automata, digits_for(sentence).solutions(sentence, count), kind));
}

std::optional<proof::Point> Logics::find(const proof::Sentence& sentence, std::size_t count,
                                         std::span<const rules::Expr> order) {
  const auto ask = [&](proof::Logic& logic) {
    std::optional<proof::Point> found = logic.find(sentence, count, order);
    if (std::ranges::count(used_, &logic) == 0) used_.push_back(&logic);
    return found;
  };
  try {
    if (linear_ && !proof::has_automaton(sentence)) return ask(*linear_);
  } catch (const proof::OutOfReach&) {  // NOLINT(bugprone-empty-catch)
    // Automata decide all that is linear and more, so their refusal says best what is in the way.
  }
  return ask(digits_for(sentence));
}

Message Logics::name() const {
  std::vector<Message> names;
  for (const proof::Logic* const logic : used_) names.push_back(logic->name());
  return join(names, tr(" and "));
}

}  // namespace grundy::laws
