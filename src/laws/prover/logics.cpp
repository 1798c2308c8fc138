#include "laws/prover/logics.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace grundy::laws {

Logics::Logics(Budget& budget) {
  if (std::unique_ptr<proof::LinearLogic> linear = proof::make_linear_logic(budget)) {
    linear_ = linear.get();
    all_.push_back(std::move(linear));
  }
  // DIGIT LOGICS GO HERE.
  forget_use();
}

std::optional<proof::Point> Logics::find(const proof::Sentence& sentence, std::size_t count,
                                         std::span<const rules::Expr> order) {
  std::vector<Message> reasons;
  for (std::size_t i = 0; i < all_.size(); ++i) {
    try {
      std::optional<proof::Point> found = all_[i]->find(sentence, count, order);
      used_[i] = true;
      return found;
    } catch (const proof::OutOfReach& refusal) {
      if (std::ranges::count(reasons, refusal.text()) == 0) reasons.push_back(refusal.text());
    }
  }
  throw proof::OutOfReach(join(reasons, tr("; ")));
}

Message Logics::name() const {
  std::vector<Message> names;
  for (std::size_t i = 0; i < all_.size(); ++i) {
    if (used_[i]) names.push_back(all_[i]->name());
  }
  return join(names, tr(" and "));
}

}  // namespace grundy::laws
