// All the logics together. A sentence goes to automata, in the numeration that its law or its
// operators call for, and a linear one may go to isl instead.
#pragma once

#include <memory>
#include <vector>

#include "engines/proof/automata/digit_logic.hpp"
#include "engines/proof/linear_logic.hpp"

namespace grundy::laws {

class Logics final : public proof::Logic {
 public:
  explicit Logics(Budget& budget) : budget_(budget), linear_(proof::make_linear_logic(budget)) {}

  std::optional<proof::Point> find(const proof::Sentence& sentence, std::size_t count,
                                   std::span<const rules::Expr> order) override;
  /// The kinds of sentence that were decided since `forget_use`.
  [[nodiscard]] Message name() const override;
  void forget_use() { used_.clear(); }
  /// Null where isl is not installed.
  [[nodiscard]] proof::LinearLogic* linear() const { return linear_.get(); }
  /// The automata for this sentence. They can also count its solutions.
  proof::DigitLogic& digits_for(const proof::Sentence& sentence);
  /// The law of this kind that holds where the sentence does, as an automaton of `count` numbers.
  proof::Law as_automaton(const proof::Sentence& sentence, std::size_t count,
                          proof::DigitLaw::Kind kind);

 private:
  void note_use(const Message& name);

  Budget& budget_;
  std::unique_ptr<proof::LinearLogic> linear_;
  std::vector<std::pair<proof::Numeration, std::unique_ptr<proof::DigitLogic>>> digits_;
  std::vector<Message> used_;
  bool linear_first_ = false;
};

}  // namespace grundy::laws
