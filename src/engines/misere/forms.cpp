#include "engines/misere/forms.hpp"

#include <algorithm>
#include <variant>

namespace grundy::misere {

Forms::Forms(Budget& budget)
    : budget_(budget), memory_(budget, translatable("the canonical form")) {
  known_.push_back({.options = &ids_.emplace(std::vector<Id>(), zero).first->first});
}

// G equals H if it has all of H's options, and each other option has a move to H. If H has no move,
// G must also be won. Those other options are later than H, so the last option is one of them.
std::optional<Forms::Id> Forms::simpler(std::span<const Id> given) const {
  if (given.empty()) return std::nullopt;
  for (const Id form : options(given.back())) {
    const std::vector<Id>& own = options(form);
    if (own.size() >= given.size() || !std::equal(own.begin(), own.end(), given.begin())) continue;
    const auto reverts = [&](Id other) { return std::ranges::binary_search(options(other), form); };
    if (std::ranges::all_of(given.subspan(own.size()), reverts) &&
        (form != zero ||
         std::ranges::any_of(given, [this](Id option) { return known_[option].lost; })))
      return form;
  }
  return std::nullopt;
}

Forms::Id Forms::of_options(const std::vector<Id>& options) {
  budget_.charge(400 + (20 * options.size()));
  if (const std::optional<Id> form = simpler(options)) return *form;
  if (const auto found = ids_.find(options); found != ids_.end()) return found->second;
  if (known_.size() == unknown)
    throw LimitReached(Limit::size, tr("there are over 2^31 positions"));
  constexpr std::size_t overhead = 96;
  memory_.grow(known_);
  memory_.add(overhead + (options.size() * sizeof(Id)));
  const auto id = static_cast<Id>(known_.size());
  Known form{.options = &ids_.emplace(options, id).first->first, .lost = true};
  for (const Id option : options) {
    form.lost = form.lost && !known_[option].lost;
    form.heap = form.heap && known_[option].heap == form.heap ? std::optional(*form.heap + 1)
                                                              : std::nullopt;
  }
  known_.push_back(form);
  return id;
}

Forms::Id Forms::plus_heap(Id value, unsigned heap) {
  if (const Id sum = sum_of(value, heap); sum != unknown) return sum;
  std::vector<std::pair<Id, unsigned>> stack{{value, heap}};
  std::vector<Id> sums;
  while (!stack.empty()) {
    const auto [form, size] = stack.back();
    const std::size_t height = stack.size();
    if (sum_of(form, size) == unknown) {
      budget_.charge(10 * options(form).size());
      sums = {form};
      const auto need = [&](Id other, unsigned its_size) {
        if (sums.emplace_back(sum_of(other, its_size)) == unknown)
          stack.emplace_back(other, its_size);
      };
      for (unsigned less = 1; less < size; ++less) need(form, less);
      for (const Id option : options(form)) need(option, size);
      if (stack.size() > height) continue;
      std::ranges::sort(sums);
      sums.erase(std::unique(sums.begin(), sums.end()), sums.end());
      const Id sum = of_options(sums);
      sum_of(form, size) = sum;
    }
    stack.pop_back();
  }
  return sum_of(value, heap);
}

std::optional<std::pair<Forms::Id, unsigned>> Forms::as_sum(Id form) {
  for (const Id option : options(form)) {
    for (unsigned heap = 1; heap <= 3 && option != zero; ++heap) {
      if (plus_heap(option, heap) == form) return std::pair(option, heap);
    }
  }
  return std::nullopt;
}

std::string Forms::to_string(Id form) {
  std::string text = "*";
  std::vector<std::variant<Id, std::string>> left{form};
  while (!left.empty()) {
    const std::variant<Id, std::string> next = std::move(left.back());
    left.pop_back();
    budget_.charge(100);
    if (text.size() + left.size() > longest_text)
      throw LimitReached(Limit::size,
                         tr("the canonical form has over {} characters", longest_text));
    const Id* const id = std::get_if<Id>(&next);
    if (id == nullptr) {
      text += std::get<std::string>(next);
    } else if (const std::optional<std::uint32_t> heap = known_[*id].heap) {
      text += std::to_string(*heap);
    } else if (options(*id).size() == 1) {
      left.insert(left.end(), {"#", options(*id)[0]});
    } else if (const auto sum = as_sum(*id)) {
      left.insert(left.end(), {'_' + std::to_string(sum->second), sum->first});
    } else {
      // The heaps come last, and the largest of them first.
      std::vector<Id> listed = options(*id);
      std::ranges::sort(listed, {},
                        [this](Id option) { return std::pair(!known_[option].heap, option); });
      for (const Id option : listed)
        left.insert(left.end(), {option == listed[0] ? ")" : " ", option});
      text += '(';
    }
  }
  return text;
}

}  // namespace grundy::misere
