// A sum in misere play is lost just when the product of its parts' classes in their quotient is.
#pragma once

#include <memory>
#include <vector>

#include "solve/analysis.hpp"
#include "solve/joint_quotient.hpp"

namespace grundy {

class QuotientSum final : public Analysis {
 public:
  /// The quotient must cover the parts.
  QuotientSum(std::vector<Part> parts, std::shared_ptr<JointQuotient> quotient,
              Workspace& workspace);

  [[nodiscard]] bool wins() const override { return !quotient_->monoid().is_lost(before_.back()); }
  void winning_moves(std::size_t index, Key key, Solver& solver, OptionSink& sink) override;
  std::optional<Integer> count_winning_moves(std::size_t index, Key key, Solver& solver) override;
  Message method() override;
  void explain(Steps& steps) override;

 private:
  using Element = JointQuotient::Element;

  // Whether the sum is lost once this part is replaced by something of that class.
  [[nodiscard]] bool is_lost_with(std::size_t index, Element replacement) const;
  BoundedMoves::HeapTest heap_test(std::size_t index);

  std::vector<Part> parts_;
  std::shared_ptr<JointQuotient> quotient_;
  Workspace& workspace_;
  // The products of the parts before each place, and of those from there on.
  std::vector<Element> before_;
  std::vector<Element> after_;
};

}  // namespace grundy
