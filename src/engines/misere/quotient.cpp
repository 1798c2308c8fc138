#include "engines/misere/quotient.hpp"

namespace grundy::misere {

Quotient::Quotient(Lister lister, Budget& budget)
    : lister_(std::move(lister)),
      budget_(budget),
      diagram_(budget),
      known_(std::make_unique<Verified>(diagram_.actions(), diagram_.lost(), budget)) {}

const OptionList& Quotient::options_of(std::size_t part) {
  options_.clear();
  lister_(static_cast<std::uint32_t>(part), options_);
  return options_;
}

bool Quotient::consider_next(Verified& known) {
  std::vector<std::uint8_t> seen(known.monoid.order());
  std::vector<Element> reached;
  for_each_listed(options_of(known.classes.size()), [&](Pieces pieces) {
    Element product = identity;
    for (const std::uint32_t piece : pieces)
      product = known.monoid.times(product, known.classes[piece]);
    if (std::exchange(seen[product], 1) == 0) reached.push_back(product);
  });
  budget_.charge(options_.size() + (2 * seen.size()));
  known.verifier.consider(reached);
  return !reached.empty();
}

void Quotient::add_part() {
  if (outgrown_) return enlarge();
  Verified& known = *known_;
  if (!consider_next(known)) return known.classes.push_back(identity);
  for (const auto fits : {&Verifier::is_implied, &Verifier::admit}) {
    for (Element x = 0; x < known.monoid.order(); ++x) {
      if ((known.verifier.*fits)(x)) return known.classes.push_back(x);
    }
  }
  outgrown_ = true;
  enlarge();
}

void Quotient::enlarge() {
  while (diagram_.parts() <= classes().size()) diagram_.add_part(options_of(diagram_.parts()));
  const std::vector<Action> actions = diagram_.actions();
  auto larger = std::make_unique<Verified>(actions, diagram_.lost(), budget_);
  for (const Action& action : actions) {
    const Element x = action[identity];
    if (consider_next(*larger) ? !larger->verifier.admit(x) : x != identity)
      throw LimitReached(Limit::size, tr("the quotient failed its check"));
    larger->classes.push_back(x);
  }
  known_ = std::move(larger);
  outgrown_ = false;
}

}  // namespace grundy::misere
