#include "laws/prover/logics.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace grundy::laws {
namespace {

// isl's steps are slower than it can charge for, and cannot be interrupted.
constexpr std::uint64_t linear_handicap = 16;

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

// Automata are mostly the quicker by far, but they grow with a factor or a divisor, which costs isl
// nothing. So the two take turns with rising allowances, and the last to succeed goes first.
std::optional<proof::Point> Logics::find(const proof::Sentence& sentence, std::size_t count,
                                         std::span<const rules::Expr> order) {
  proof::Logic& digits = digits_for(sentence);
  bool linear_may = linear_ && !proof::has_automaton(sentence);
  std::optional<Message> digits_refusal;
  std::uint64_t work = quick_work / 4;
  for (bool is_linear = linear_may && linear_first_;; is_linear = !is_linear, work *= 2) {
    if (digits_refusal && !linear_may) throw proof::OutOfReach(*digits_refusal);
    if (is_linear ? !linear_may : digits_refusal.has_value()) continue;
    const std::uint64_t share = is_linear ? work / linear_handicap : work;
    const std::uint64_t end = budget_.spent() + share;
    try {
      const Allowance allowance(budget_, digits_refusal || !linear_may ? UINT64_MAX : share);
      std::optional<proof::Point> found =
          (is_linear ? *linear_ : digits).find(sentence, count, order);
      linear_first_ = is_linear;
      note_use(is_linear || !proof::numeration_of(sentence) ? tr("linear arithmetic")
                                                            : digits.name());
      return found;
    } catch (const proof::OutOfReach& refusal) {
      // Automata decide all that is linear and more, so their refusal says best what is in the way.
      if (is_linear) linear_may = false;
      if (!is_linear) digits_refusal = refusal.text();
    } catch (const LimitReached& limit) {
      if (limit.stop().limit != Limit::size || budget_.spent() <= end || digits_refusal ||
          !linear_may)
        throw;
    }
  }
}

void Logics::note_use(const Message& name) {
  if (std::ranges::count(used_, name) == 0) used_.push_back(name);
}

Message Logics::name() const { return join(used_, tr(" and ")); }

}  // namespace grundy::laws
