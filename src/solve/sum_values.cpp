#include "solve/sum_values.hpp"

#include <algorithm>
#include <set>

#include "solve/workspace.hpp"

namespace grundy {
namespace {

// Two heaps of 1 cancel, but heaps of 2 pile up.
std::uint64_t add_adders(std::uint64_t a, std::uint64_t b) {
  // Past this, counting them out again would take for ever anyway.
  constexpr std::uint64_t most = std::uint64_t{1} << 40;
  if (a > most) throw LimitReached(Limit::size, tr("there are over 2^31 positions"));
  return ((a & ~std::uint64_t{1}) + b) ^ (a & 1U);
}

}  // namespace

SumValues::SumValues(misere::Valuation& valuation, Workspace& workspace)
    : valuation_(valuation),
      budget_(workspace.budget()),
      graph_(workspace),
      memory_(budget_, translatable("misere search")) {}

SumValues::Adder& SumValues::adder_of(std::uint32_t part) {
  while (adders_.size() <= part) memory_.push(adders_, unseen);
  return adders_[part];
}

std::uint32_t SumValues::intern(const PartGraph::Sum& sum) {
  memory_.grow(values_);
  const std::uint32_t id = graph_.intern_sum(sum);
  if (id == values_.size()) values_.push_back(unvisited);
  return id;
}

SumValues::Id SumValues::value_with(PartGraph::Sum& rest, std::span<const std::uint32_t> pieces) {
  budget_.charge(80 + (4 * (rest.size() + pieces.size())));
  Adder added = 0;
  for (const std::uint32_t piece : pieces) {
    const Adder adder = adder_of(piece);
    if (adder == unseen) {
      awaited_ = intern({piece});
      return unvisited;
    }
    if (adder != no_adder) {
      added = add_adders(added, adder);
    } else {
      rest.insert(std::ranges::upper_bound(rest, piece), piece);
    }
  }
  awaited_ = intern(rest);
  Id value = values_[awaited_];
  if (value >= on_stack) return unvisited;
  for (; added >= 2; added -= 2) {
    budget_.charge(4);
    value = valuation_.plus_heap(value, 2);
  }
  return added == 1 ? valuation_.plus_heap(value, 1) : value;
}

// False if it had to stop at an option.
bool SumValues::take_options(Frame& frame) {
  const std::vector<std::uint32_t>& words = graph_.words();
  for (; frame.part < sum_.size(); ++frame.part, frame.next = SIZE_MAX) {
    if (frame.part > 0 && sum_[frame.part] == sum_[frame.part - 1]) continue;
    if (frame.next == SIZE_MAX) frame.next = graph_.options_of(sum_[frame.part]);
    for (; words[frame.next] != PartGraph::end_of_options; frame.next += 1 + words[frame.next]) {
      child_ = sum_;
      child_.erase(child_.begin() + static_cast<std::ptrdiff_t>(frame.part));
      const Id value =
          value_with(child_, std::span(words).subspan(frame.next + 1, words[frame.next]));
      if (value == unvisited) return false;
      memory_.push(option_values_, value);
    }
  }
  return true;
}

// Conway's rule of simplifying, for a part whose options are all adders. It equals the adder a if
// it has a's options, and each other option has a move to a. For 0, it must also have a move to 1.
SumValues::Adder SumValues::find_adder(std::uint32_t part) {
  std::set<Adder> options;
  const std::vector<std::uint32_t>& words = graph_.words();
  for (std::size_t at = graph_.options_of(part); words[at] != PartGraph::end_of_options;
       at += 1 + words[at]) {
    Adder sum = 0;
    for (const std::uint32_t piece : std::span(words).subspan(at + 1, words[at])) {
      if (adders_[piece] == no_adder) return no_adder;
      sum = add_adders(sum, adders_[piece]);
    }
    options.insert(sum);
  }
  if (options.empty()) return 0;
  const auto moves = [](Adder from, Adder to) { return to < from && to + 2 >= (from & ~Adder{1}); };
  const Adder least = *options.begin();
  for (Adder a = least < 2 ? 0 : least + 2; a <= least + 3; ++a) {
    const auto own = std::ranges::count_if(options, [&](Adder option) { return moves(a, option); });
    const auto back =
        std::ranges::count_if(options, [&](Adder option) { return moves(option, a); });
    if (std::cmp_equal(own, a < 2 ? a : 2 + (a % 2)) && own + back == std::ssize(options) &&
        (a > 0 || least == 1))
      return a;
  }
  return no_adder;
}

void SumValues::evaluate(std::uint32_t root) {
  const auto enter = [this](std::uint32_t id) {
    if (values_[id] == on_stack) graph_.refuse_cycle(path_, id);
    memory_.push(frames_, Frame{.first_value = option_values_.size()});
    memory_.push(path_, id);
    values_[id] = on_stack;
    budget_.report({.unit = translatable("positions"), .done = graph_.sum_count()});
  };
  std::vector<Id> options;
  for (enter(root); !path_.empty();) {
    graph_.load_sum(path_.back(), sum_);
    if (!take_options(frames_.back())) {
      enter(awaited_);
      continue;
    }
    const std::size_t first = frames_.back().first_value;
    options.assign(option_values_.begin() + static_cast<std::ptrdiff_t>(first),
                   option_values_.end());
    std::ranges::sort(options);
    options.erase(std::unique(options.begin(), options.end()), options.end());
    const Id value = valuation_.of_options(options);
    if (sum_.size() == 1) adders_[sum_[0]] = find_adder(sum_[0]);
    values_[path_.back()] = value;
    option_values_.resize(first);
    path_.pop_back();
    frames_.pop_back();
  }
}

SumValues::Id SumValues::of(Option parts) {
  for (const std::uint32_t id : std::exchange(path_, {})) values_[id] = unvisited;
  frames_.clear();
  option_values_.clear();
  PartGraph::Sum pieces;
  for (const Part& part : parts) graph_.intern(part, pieces);
  std::ranges::sort(pieces);
  for (const std::uint32_t piece : pieces) {
    if (adder_of(piece) == unseen) evaluate(intern({piece}));
  }
  for (;; evaluate(awaited_)) {
    PartGraph::Sum sum;
    if (const Id value = value_with(sum, pieces); value != unvisited) return value;
  }
}

}  // namespace grundy
