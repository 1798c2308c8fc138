// All the logics together: each sentence goes to the first that can decide it.
#pragma once

#include <memory>
#include <vector>

#include "engines/proof/linear_logic.hpp"

namespace grundy::laws {

class Logics final : public proof::Logic {
 public:
  explicit Logics(Budget& budget);

  std::optional<proof::Point> find(const proof::Sentence& sentence, std::size_t count,
                                   std::span<const rules::Expr> order) override;
  /// Those that have decided a sentence since `forget_use`.
  [[nodiscard]] Message name() const override;
  void forget_use() { used_.assign(all_.size(), false); }
  /// Null where isl is not installed.
  [[nodiscard]] proof::LinearLogic* linear() const { return linear_; }

 private:
  std::vector<std::unique_ptr<proof::Logic>> all_;
  std::vector<bool> used_;
  proof::LinearLogic* linear_ = nullptr;
};

}  // namespace grundy::laws
