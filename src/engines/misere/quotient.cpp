#include "engines/misere/quotient.hpp"

#include <optional>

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

std::vector<Element> Quotient::option_classes(const Verified& known, std::size_t part) {
  std::vector<std::uint8_t> seen(known.monoid.order());
  std::vector<Element> reached;
  for_each_listed(options_of(part), [&](Pieces pieces) {
    Element product = identity;
    for (const std::uint32_t piece : pieces)
      product = known.monoid.times(product, known.classes[piece]);
    if (std::exchange(seen[product], 1) == 0) reached.push_back(product);
  });
  budget_.charge(options_.size() + (2 * seen.size()));
  return reached;
}

bool Quotient::consider_next(Verified& known) {
  const std::vector<Element> reached = option_classes(known, known.classes.size());
  known.verifier.consider(reached);
  return !reached.empty();
}

void Quotient::add_part() {
  if (outgrown_) return enlarge();
  Verified& known = *known_;
  if (!consider_next(known)) return known.classes.push_back(identity);
  for (const auto fits : {&Verifier::is_implied, &Verifier::admit}) {
    for (std::size_t i = 0; i < known.monoid.order(); ++i) {
      const auto x = static_cast<Element>(i);
      if ((known.verifier.*fits)(x)) return known.classes.push_back(x);
    }
  }
  outgrown_ = true;
  enlarge();
}

std::unique_ptr<Quotient::Verified> Quotient::verified(const OutcomeDiagram& diagram,
                                                       std::span<const Product> products) {
  const std::vector<Action> actions = diagram.actions();
  auto candidate = std::make_unique<Verified>(actions, diagram.lost(), budget_);
  for (const Product& product : products) {
    Element x = identity;
    for (const std::uint32_t factor : product) x = actions[factor][x];
    if (consider_next(*candidate) ? !candidate->verifier.admit(x) : x != identity) return nullptr;
    candidate->classes.push_back(x);
  }
  return candidate;
}

// A late part seldom tells the earlier ones apart. So a diagram of just the generators and that
// part, with every option written as a product of them, most often has the answer.
std::unique_ptr<Quotient::Verified> Quotient::enlarged_by_generators() {
  constexpr std::size_t few_parts = 64;
  if (classes().size() <= few_parts) return nullptr;
  OutcomeDiagram diagram(budget_);
  std::vector<std::optional<Product>> product_of(monoid().order());
  std::vector<Element> reached{identity};
  product_of[identity].emplace();
  const auto add = [&](std::size_t part) {
    OptionList options;
    for (const Element x : option_classes(*known_, part)) {
      const Product& product = product_of[x].value();
      options.push_back(static_cast<std::uint32_t>(product.size()));
      options.insert(options.end(), product.begin(), product.end());
    }
    diagram.add_part(options);
    return static_cast<std::uint32_t>(diagram.parts() - 1);
  };
  std::vector<Product> products;
  const bool found = attempt_within(budget_, 10 * quick_work, [&] {
    for (const Element x : classes()) {
      if (!product_of[x]) {
        const std::uint32_t generator = add(products.size());
        for (std::size_t i = 0; i < reached.size(); ++i) {
          const Element next = monoid().times(x, reached[i]);
          if (product_of[next]) continue;
          product_of[next].emplace(product_of[reached[i]].value()).push_back(generator);
          reached.push_back(next);
        }
      }
      products.push_back(product_of[x].value());
    }
    products.push_back({add(products.size())});
  });
  return found ? verified(diagram, products) : nullptr;
}

void Quotient::enlarge() {
  std::unique_ptr<Verified> larger = enlarged_by_generators();
  if (!larger) {
    while (diagram_.parts() <= classes().size()) diagram_.add_part(options_of(diagram_.parts()));
    std::vector<Product> products;
    for (std::uint32_t part = 0; part < diagram_.parts(); ++part) products.push_back({part});
    larger = verified(diagram_, products);
  }
  if (!larger) throw LimitReached(Limit::size, tr("the quotient failed its check"));
  known_ = std::move(larger);
  outgrown_ = false;
}

}  // namespace grundy::misere
