#include "solve/quotient_sum.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "solve/explain.hpp"
#include "solve/sinks.hpp"

namespace grundy {

QuotientSum::QuotientSum(std::vector<Part> parts, std::shared_ptr<JointQuotient> quotient,
                         Workspace& workspace)
    : parts_(std::move(parts)),
      quotient_(std::move(quotient)),
      workspace_(workspace),
      before_(parts_.size() + 1),
      after_(parts_.size() + 1) {
  const misere::Monoid& monoid = quotient_->monoid();
  for (std::size_t i = 0; i < parts_.size(); ++i) {
    workspace.budget().charge(40 + work_to_read(parts_[i].key.empty() ? 0 : parts_[i].key[0]));
    after_[i] = quotient_->class_of({&parts_[i], 1});
    before_[i + 1] = monoid.times(before_[i], after_[i]);
  }
  for (std::size_t i = parts_.size(); i-- > 0;) after_[i] = monoid.times(after_[i], after_[i + 1]);
}

bool QuotientSum::is_lost_with(std::size_t index, Element replacement) const {
  const misere::Monoid& monoid = quotient_->monoid();
  return monoid.is_lost(monoid.times(monoid.times(before_[index], after_[index + 1]), replacement));
}

BoundedMoves::HeapTest QuotientSum::heap_test(std::size_t index) {
  return [this, index](std::initializer_list<Integer> heaps) {
    workspace_.budget().charge(40);
    Element product = misere::identity;
    for (const Integer& heap : heaps)
      product = quotient_->monoid().times(product, quotient_->class_of(*parts_[index].game, heap));
    return is_lost_with(index, product);
  };
}

void QuotientSum::winning_moves(std::size_t index, Key key, Solver& solver, OptionSink& sink) {
  const std::optional<Period> period = quotient_->period_of(solver.game());
  if (period && solver.offers().bounded->moves_by_period(key, *period, heap_test(index), sink))
    return;
  filter_options(parts_[index], workspace_, sink,
                 [&](Option option) { return is_lost_with(index, quotient_->class_of(option)); });
}

std::optional<Integer> QuotientSum::count_winning_moves(std::size_t index, Key key,
                                                        Solver& solver) {
  const std::optional<Period> period = quotient_->period_of(solver.game());
  return period ? solver.offers().bounded->count_by_period(key, *period, heap_test(index))
                : std::nullopt;
}

Message QuotientSum::method() {
  std::vector<Message> steps{tr("misere quotient of order {}", quotient_->monoid().order())};
  for (const Part& part : parts_) {
    const std::optional<Period>& period = quotient_->period_of(*part.game);
    if (!period || part.key[0] < quotient_->heaps_of(*part.game)) continue;
    Message step = tr("proved period {} from heap {}", period->period, period->start);
    if (std::ranges::count(steps, step) == 0) steps.push_back(std::move(step));
  }
  return join(steps, tr("; "));
}

void QuotientSum::explain(Steps& steps) {
  const misere::Monoid& monoid = quotient_->monoid();
  const misere::Presentation named = present(monoid);
  const auto some_of = [](std::vector<std::string> items) {
    if (items.size() > most_options_shown) {
      items.resize(most_options_shown);
      items.emplace_back("...");
    }
    return join(items, ", ");
  };
  Step classes{.text = tr("In misere play nimbers do not add, but these games have a quotient. "
                          "Every sum has a class, one of {}, "
                          "and the class of a sum is the product of those of its parts.",
                          monoid.order()),
               .cells = {{tr("part"), tr("class")}}};
  for (const Part& part : std::span(parts_).first(std::min(parts_.size(), most_addends_shown)))
    classes.cells.push_back(
        {describe(part), name_of(named.names[quotient_->class_of({&part, 1})])});
  if (parts_.size() > most_addends_shown) classes.cells.push_back({"...", ""});
  steps.push_back(std::move(classes));
  std::vector<std::string> relations;
  for (const auto& [word, element] : named.relations)
    relations.push_back(concat(name_of(word), '=', name_of(named.names[element])));
  std::vector<std::string> lost;
  for (const misere::Element element : named.in_order) {
    if (monoid.is_lost(element)) lost.push_back(name_of(named.names[element]));
  }
  if (!relations.empty()) {
    steps.push_back({tr("Products are simplified by the rules {}. The lost classes are {}.",
                        some_of(relations), some_of(lost))});
  }
  const std::string product = name_of(named.names[before_.back()]);
  steps.push_back({wins() ? tr("The product is {}, which is not a lost class, so this is {}.",
                               product, verdict_of(outcome()))
                          : tr("The product is {}, which is a lost class, so this is {}.", product,
                               verdict_of(outcome()))});
}

}  // namespace grundy
