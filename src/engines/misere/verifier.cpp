#include "engines/misere/verifier.hpp"

namespace grundy::misere {

Verifier::Verifier(const Monoid& monoid, Budget& budget)
    : monoid_(monoid),
      budget_(budget),
      memory_(budget, translatable("the quotient")),
      lost_with_(monoid.order(), monoid.order()),
      covered_(lost_with_.width()),
      gaps_(0, monoid.order()),
      sums_of_(monoid.order()) {
  for (std::size_t x = 0; x < monoid.order(); ++x) {
    budget.charge(monoid.order());
    if (!monoid.is_lost(x)) own_.push_back(static_cast<Element>(x));
    for (std::size_t z = 0; z < monoid.order(); ++z) {
      if (monoid.is_lost(monoid.times(x, z))) lost_with_.set(x, z);
    }
  }
  if (monoid.is_lost(identity))
    throw LimitReached(Limit::size, tr("the quotient failed its check"));
  keep(identity, own_);  // The empty sum.
  settled_ = 1;
}

void Verifier::consider(std::span<const Element> options) {
  budget_.charge(options.size() * covered_.size());
  forget_from(settled_);
  std::ranges::fill(covered_, 0);
  for (const Element option : options) unite(covered_, lost_with_[option]);
}

bool Verifier::find_own_gaps(Element x) {
  if (overlap(covered_, lost_with_[x])) return false;
  if (!has(covered_, identity) && !monoid_.is_lost(x)) return false;
  budget_.charge(monoid_.order());
  own_.clear();
  for (std::size_t z = 0; z < monoid_.order(); ++z) {
    if (!has(covered_, z) && !has(lost_with_[x], z)) own_.push_back(static_cast<Element>(z));
  }
  return true;
}

bool Verifier::is_known(Element x, std::span<const Element> gaps) const {
  budget_.charge(4 * sums_of_[x].size());
  return gaps.empty() || std::ranges::any_of(sums_of_[x], [&](std::size_t sum) {
           return std::ranges::all_of(gaps, [row = gaps_[sum]](Element z) { return has(row, z); });
         });
}

void Verifier::keep(Element x, std::span<const Element> gaps) {
  constexpr std::size_t bytes_per_sum = 32;
  memory_.resize(lost_with_.bytes() + (2 * gaps_.bytes()) + (bytes_per_sum * classes_.size()));
  const std::size_t sum = classes_.size();
  gaps_.resize(sum + 1);
  for (const Element z : gaps) gaps_.set(sum, z);
  classes_.push_back(x);
  sums_of_[x].push_back(sum);
}

bool Verifier::is_implied(Element x) { return find_own_gaps(x) && is_known(x, own_); }

bool Verifier::admit(Element x) {
  if (!find_own_gaps(x)) return false;
  if (is_known(x, own_)) return true;
  const bool holds = add_to_every_sum(x);
  if (holds) drop_needless(settled_);
  forget_from(settled_);
  return holds;
}

// If Y has class y, then z is a gap of X + Y when yz is a gap of X, and xz is a gap of Y. The loop
// also meets the sums that it adds, and so tries any number of copies of the part.
bool Verifier::add_to_every_sum(Element x) {
  std::vector<std::vector<Element>> divided_by_x(monoid_.order());
  for (std::size_t z = 0; z < monoid_.order(); ++z)
    divided_by_x[monoid_.times(x, z)].push_back(static_cast<Element>(z));
  std::vector<std::uint8_t> is_own(monoid_.order());
  for (const Element z : own_) is_own[z] = 1;
  std::vector<Element> gaps;
  for (std::size_t sum = 0; sum < classes_.size(); ++sum) {
    const std::span<const Element> times_y = monoid_.row(classes_[sum]);
    std::size_t work = 20 + gaps_.width();
    gaps.clear();
    all_members(gaps_[sum], [&](std::size_t xz) {
      work += 2 + (2 * divided_by_x[xz].size());
      for (const Element z : divided_by_x[xz]) {
        if (is_own[times_y[z]] != 0) gaps.push_back(z);
      }
      return true;
    });
    budget_.charge(work);
    if (std::ranges::find(gaps, identity) != gaps.end()) return false;
    if (!is_known(times_y[x], gaps)) keep(times_y[x], gaps);
  }
  return true;
}

void Verifier::forget_from(std::size_t first) {
  for (; classes_.size() > first; classes_.pop_back()) sums_of_[classes_.back()].pop_back();
  gaps_.resize(first);
}

// An older sum may have become needless. Nothing here can throw for a limit.
void Verifier::drop_needless(std::size_t first_new) {
  BitRows kept(0, monoid_.order());
  std::vector<Element> classes;
  for (std::size_t sum = 0; sum < classes_.size(); ++sum) {
    const auto stands_for_it = [&](std::size_t other) {
      return other > sum && other >= first_new &&
             std::ranges::equal(gaps_[sum], gaps_[other],
                                [](std::uint64_t a, std::uint64_t b) { return (a & ~b) == 0; });
    };
    budget_.hasten(4 * sums_of_[classes_[sum]].size());
    if (std::ranges::any_of(sums_of_[classes_[sum]], stands_for_it)) continue;
    kept.push_back(gaps_[sum]);
    classes.push_back(classes_[sum]);
  }
  gaps_ = std::move(kept);
  classes_ = std::move(classes);
  settled_ = classes_.size();
  for (std::vector<std::size_t>& sums : sums_of_) sums.clear();
  for (std::size_t sum = 0; sum < settled_; ++sum) sums_of_[classes_[sum]].push_back(sum);
}

}  // namespace grundy::misere
