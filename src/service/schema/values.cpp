#include "service/schema/values.hpp"

#include <algorithm>

#include "base/number_text.hpp"
#include "base/text.hpp"
#include "grundy/style.hpp"

namespace grundy {
namespace {

// A number with perhaps a decimal point, times `unit`, rounded up.
Integer scaled(std::string_view text, const Integer& unit) {
  const std::size_t point = text.find('.');
  const std::string_view fraction =
      text.substr(std::min(text.size(), point) + (point < text.size() ? 1 : 0));
  if (!all_digits(fraction) || (point > 0 && !all_digits(text.substr(0, point)))) {
    return Integer::evaluate(text) * unit;
  }
  const Integer scale = Integer::parse(concat("1e", fraction.size()));
  return ((Integer::parse(concat(text.substr(0, point), fraction)) * unit) + scale - 1) / scale;
}

// The enumerator in the same place as the name.
template <class Choice>
Choice choose(std::string_view name, std::string_view names, std::string_view complaint) {
  const std::vector<std::string_view> all = split(names, ' ');
  const auto found = std::ranges::find(all, lower_case(name));
  if (found == all.end()) throw Error(tr(complaint, quote(name), join(all, ", ")));
  return static_cast<Choice>(found - all.begin());
}

}  // namespace

// Not translated: the names of formats.
Format parse_format(std::string_view name) {
  return choose<Format>(name, "text json csv bfile cpp svg python dot",
                        translatable("there is no format called {}; the choices are {}"));
}

// Not translated: the names of choices.
Digits parse_digits(std::string_view name) {
  return choose<Digits>(
      name, "decimal binary zeckendorf",
      translatable("there is no way of writing numbers called {}; the choices are {}"));
}

std::chrono::milliseconds parse_seconds(std::string_view text) {
  if (text.size() > 1 && text.ends_with('s')) text.remove_suffix(1);
  return std::chrono::milliseconds(scaled(text, 1000).to_int64().value_or(INT64_MAX));
}

std::uint64_t parse_size(std::string_view text) {
  const std::string lower = lower_case(text);
  std::string_view number = lower;
  for (const char suffix : {'b', 'i'}) {
    if (number.ends_with(suffix)) number.remove_suffix(1);
  }
  const std::size_t unit =
      number.empty() ? std::string_view::npos : std::string_view("kmgt").find(number.back());
  if (unit != std::string_view::npos) number.remove_suffix(1);
  number = trim(number);
  const bool numeric = !number.empty() && is_digit(number.back()) && number[0] != '-';
  const Integer bytes =
      numeric ? scaled(number, Integer(1) << (unit == std::string_view::npos ? 0 : 10 * (unit + 1)))
              : 0;
  // A small number with no unit was hardly meant as bytes.
  if (bytes < 1024) throw Error(tr("{} is not a size; write one like 512M or 2G", quote(text)));
  return bytes.clamped();
}

std::vector<Integer> parse_bounds(std::string_view text) {
  const std::string folded = fold_width(text);
  check_commas(folded, /*listed=*/true);
  std::vector<Integer> bounds;
  for (const std::string_view bound : split(folded, ','))
    bounds.push_back(Integer::evaluate(bound));
  return bounds;
}

std::vector<Integer> parse_lengths(std::string_view text, std::size_t most) {
  const std::string folded = fold_width(text);
  const std::size_t dots = folded.find("..");
  if (dots == std::string::npos) return {parse_count(text, 0, most)};
  const std::string shortest = folded.substr(0, dots);
  const std::string longest = folded.substr(dots + 2);
  if (trim(shortest).empty() || trim(longest).empty())
    throw Error(tr("{} needs both of its ends, as in 0..4", quote(text)));
  return {parse_count(shortest, 0, most), parse_count(longest, 0, most)};
}

std::size_t parse_count(std::string_view text, std::size_t least, std::size_t most) {
  const Integer value = Integer::evaluate(text);
  const std::size_t count = std::min<std::uint64_t>(value.clamped(), SIZE_MAX);
  if (value < 0 || count < least || count > most)
    throw Error(tr("{} is not between {} and {}", quote(text), least, most));
  return count;
}

}  // namespace grundy
