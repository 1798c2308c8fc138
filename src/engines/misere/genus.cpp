#include "engines/misere/genus.hpp"

#include <algorithm>

namespace grundy::misere {

Genus Genus::of_tame(const Integer& nimber, bool fickle) {
  Genus genus{.nimber = nimber, .digits = {nimber, nimber ^ 2}, .tame = true};
  if (fickle) genus.digits = {nimber ^ 1, nimber ^ 2, nimber};
  return genus;
}

const Integer& Genus::digit(std::size_t place) const {
  const std::size_t tail = digits.size() - 2;
  return digits[place < tail ? place : tail + ((place - tail) % 2)];
}

std::string Genus::to_string() const {
  const bool wide = std::ranges::max(digits) > 9;
  std::string text = nimber.to_string() + (wide ? "^(" : "^");
  for (const Integer& each : digits)
    text += (wide && &each != digits.data() ? "," : "") + each.to_string();
  return wide ? text + ')' : text;
}

Genera::Id Genera::intern(Genus genus) {
  std::vector<Integer>& digits = genus.digits;
  while (digits.size() > 2 && digits.back() == digits[digits.size() - 3]) digits.pop_back();
  if (const auto found = ids_.find(genus); found != ids_.end()) return found->second;
  constexpr std::size_t overhead = 128;
  memory_.add(overhead + (digits.capacity() * sizeof(Integer)));
  const auto id = static_cast<Id>(known_.size());
  known_.push_back({.genus = &ids_.emplace(std::move(genus), id).first->first});
  return id;
}

Genera::Id Genera::of_options(const std::vector<Id>& options) {
  std::vector<bool> seen;
  const auto mex = [&](auto value_of, std::initializer_list<Integer> others) {
    budget_.charge(40 + (8 * options.size()));
    seen.assign(options.size() + 4, false);
    const auto see = [&](const Integer& value) {
      seen[std::min<std::size_t>(value.clamped(), seen.size() - 1)] = true;
    };
    for (const Id option : options) see(value_of((*this)[option]));
    std::ranges::for_each(others, see);
    return Integer(std::ranges::find(seen, false) - seen.begin());
  };
  Genus genus{.nimber = mex([](const Genus& option) { return option.nimber; }, {}), .digits = {}};
  std::vector<Integer>& digits = genus.digits;
  digits.push_back(options.empty() ? 1
                                   : mex([](const Genus& option) { return option.digits[0]; }, {}));
  std::size_t longest = 2;
  for (const Id option : options) longest = std::max(longest, (*this)[option].digits.size());
  // A heap of 2 may also become 0 or 1, and a heap of 1 flips the last bit. Once the options'
  // digits alternate, each digit follows from the one before, so one repeat means that these do
  // too.
  for (std::size_t place = 1; place <= longest || digits[place - 1] != digits[place - 3]; ++place) {
    digits.push_back(mex([&](const Genus& option) { return option.digit(place); },
                         {digits.back(), digits.back() ^ 1}));
  }
  const bool fickle = genus.nimber < 2 && digits[0] != genus.nimber;
  const Genus like_nim = Genus::of_tame(genus.nimber, fickle);
  genus.tame = std::ranges::all_of(options, [this](Id option) { return (*this)[option].tame; });
  for (std::size_t place = 0; place < digits.size(); ++place)
    genus.tame = genus.tame && digits[place] == like_nim.digit(place);
  return intern(std::move(genus));
}

Genera::Id Genera::plus_heap(Id value, unsigned heap) {
  if (const Id sum = known_[value].plus.at(heap - 1); sum != unknown) return sum;
  const Genus& before = (*this)[value];
  Genus genus = before;
  genus.nimber ^= heap;
  for (std::size_t place = 0; place < genus.digits.size(); ++place)
    genus.digits[place] = heap == 1 ? before.digit(place) ^ 1 : before.digit(place + 1);
  const Id sum = intern(std::move(genus));
  return known_[value].plus.at(heap - 1) = sum;
}

}  // namespace grundy::misere
