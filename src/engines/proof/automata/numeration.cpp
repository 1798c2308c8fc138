#include "engines/proof/automata/numeration.hpp"

namespace grundy::proof {

Integer Numeration::place_value(std::size_t place) const {
  Integer low = 1;
  for (Integer high = radix(); place > 0; --place)
    low = std::exchange(high, (a * high) + (b * low));
  return low;
}

Digits Numeration::digits(Integer number, Budget& budget) const {
  Digits all;
  if (*this == base(2)) {
    for (std::size_t i = number.bit_length(); i-- > 0;) all.push_back(number.bit(i) ? 1 : 0);
    return all;
  }
  std::size_t length = 0;
  Integer low = 1;
  Integer high = radix();
  for (; low <= number; ++length) {
    budget.charge(20 + extra_bytes(low));
    low = std::exchange(high, (a * high) + (b * low));
  }
  for (; length > 0; --length) {
    budget.charge(50 + (2 * extra_bytes(low)));
    high = std::exchange(low, b == 0 ? low / a : (high - (a * low)) / b);
    std::uint8_t& digit = all.emplace_back(0);
    for (; number >= low; number -= low) ++digit;
  }
  return all;
}

// With k digits to come, those that were read are worth u U(k + 1) + v U(k).
Integer Numeration::value(std::span<const std::uint8_t> digits, Budget& budget) const {
  Integer u = 0;
  Integer v = 0;
  for (const std::uint8_t digit : digits) {
    budget.charge(20 + extra_bytes(u));
    v = (b * std::exchange(u, (a * u) + v)) + digit;
  }
  return (u * radix()) + v;
}

Message Numeration::name() const {
  if (b == 0) return tr("base {}", a);
  if (a == 1) return tr("Zeckendorf form");
  return tr("the numeration with places {}, {}, {}, {} and so on", 1, radix(),
            place_value(2).to_string(), place_value(3).to_string());
}

}  // namespace grundy::proof
