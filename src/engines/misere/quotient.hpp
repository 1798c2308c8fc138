// The misere quotient of a growing list of parts: the classes of their sums, where two sums are
// alike if adding any third gives both the same outcome (Plambeck and Siegel).
//
// Most new parts fit a class that is there already, which the verifier alone can show. Only when
// none fits does the diagram find the larger quotient, and the verifier then checks it from the
// start.
#pragma once

#include <functional>
#include <memory>

#include "engines/misere/outcome_diagram.hpp"
#include "engines/misere/verifier.hpp"

namespace grundy::misere {

class Quotient {
 public:
  /// Lists a part's options into an empty list. Every piece comes before the part.
  using Lister = std::function<void(std::uint32_t part, OptionList& options)>;

  Quotient(Lister lister, Budget& budget);

  /// The parts are numbered from 0. After LimitReached, the quotient is as it was.
  void add_part();

  [[nodiscard]] const Monoid& monoid() const { return known_->monoid; }
  /// The class of each part.
  [[nodiscard]] const std::vector<Element>& classes() const { return known_->classes; }

 private:
  struct Verified {
    Verified(std::span<const Action> actions, std::vector<bool> lost, Budget& budget)
        : monoid(actions, std::move(lost), budget), verifier(monoid, budget) {}

    Monoid monoid;
    Verifier verifier;
    std::vector<Element> classes;
  };

  using Product = std::vector<std::uint32_t>;

  const OptionList& options_of(std::size_t part);
  std::vector<Element> option_classes(const Verified& known, std::size_t part);
  // Shows the verifier the next part. False if that has no move.
  bool consider_next(Verified& known);
  // Null unless the diagram's monoid is right with these classes, which are products of its parts.
  std::unique_ptr<Verified> verified(const OutcomeDiagram& diagram,
                                     std::span<const Product> products);
  std::unique_ptr<Verified> enlarged_by_generators();
  void enlarge();

  Lister lister_;
  Budget& budget_;
  OutcomeDiagram diagram_;
  std::unique_ptr<Verified> known_;
  OptionList options_;
  bool outgrown_ = false;  // The next part is known to fit no class.
};

}  // namespace grundy::misere
