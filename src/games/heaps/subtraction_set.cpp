#include "games/heaps/subtraction_set.hpp"

#include <algorithm>
#include <array>

#include "base/number_text.hpp"
#include "base/text.hpp"
#include "io/number_file.hpp"

namespace grundy {
namespace {

// A longer set is printed as the file that it came from.
constexpr std::size_t most_amounts_printed = 1000;

void list_cubes(const AmountSink& sink) {
  for (Integer i = 1; sink(i * i * i);) ++i;
}

void list_triangular(const AmountSink& sink) {
  for (Integer i = 1; sink(i * (i + 1) / 2);) ++i;
}

void list_powers_of_two(const AmountSink& sink) {
  for (Integer power = 1; sink(power);) power += power;
}

void list_factorials(const AmountSink& sink) {
  for (Integer i = 1, factorial = 1; sink(factorial);) factorial *= ++i;
}

bool is_cube(const Integer& number, OptionSink& account) {
  Integer root;
  for (std::size_t bit = (number.bit_length() / 3) + 1; bit-- > 0;) {
    account.charge(100 + work_to_read(number));
    const Integer larger = root + (Integer(1) << bit);
    if (larger * larger * larger <= number) root = larger;
  }
  return root * root * root == number;
}

bool is_prime_amount(const Integer& number, OptionSink& account) {
  if (const std::optional<std::uint64_t> small = number.to_uint64()) return is_prime(*small);
  const Integer root = isqrt(number);
  for (Integer divisor = 2; divisor <= root; divisor += divisor == 2 ? 1 : 2) {
    account.charge(10 + extra_bytes(number));
    if (number % divisor == 0) return false;
  }
  return number > 1;
}

Integer few(const Integer& /*bound*/) { return 1; }

// Not translated: the rules are written in the rule language.
constexpr std::array named_sets{
    NamedSet{"squares", list_squares, [](const Integer& n) { return isqrt(n); },
             "g(n) -> g(n - k) for k in squares(n)"},
    NamedSet{"cubes", list_cubes,
             [](const Integer& n) { return Integer(1) << (n.bit_length() / 3); },
             "g(n) -> g(n - k**3) for k in 1..isqrt(n)"},
    NamedSet{"triangular", list_triangular, [](const Integer& n) { return isqrt(2 * n); },
             "g(n) -> g(n - k * (k + 1) // 2) for k in 1..isqrt(2 * n)"},
    NamedSet{"primes", list_primes, [](const Integer& n) { return n / (n.bit_length() + 1); },
             "g(n) -> g(n - k) for k in primes(n)"},
    NamedSet{"fibonacci", list_fibonacci, few, "g(n) -> g(n - k) for k in fibonaccis(n)"},
    NamedSet{"powers-of-2", list_powers_of_two, few,
             "g(n) -> g(n - k) for k in 1..n if popcount(k) == 1"},
    NamedSet{"factorials", list_factorials, few, ""},
};

std::vector<AmountRange> parse_ranges(std::string_view text) {
  check_commas(text, /*listed=*/true);
  std::vector<AmountRange> ranges;
  for (const std::string_view item : split(text, ',')) {
    if (trim(item).empty()) {
      throw Error(tr("an amount is missing in {}; write the set without spaces", quote(text)));
    }
    const std::size_t dots = item.find("..");
    const Integer first = Integer::parse(item.substr(0, dots));
    ranges.push_back(
        {.first = first,
         .last = dots == std::string_view::npos ? first : Integer::parse(item.substr(dots + 2))});
    if (ranges.back().last < first) throw Error(tr("the range {} is empty", quote(item)));
  }
  return ranges;
}

std::vector<AmountRange> merged(std::vector<AmountRange> ranges, Budget& budget) {
  sort_within(budget, ranges,
              [](const AmountRange& a, const AmountRange& b) { return a.first < b.first; });
  std::size_t kept = 0;
  for (const AmountRange& range : ranges) {
    if (kept > 0 && range.first <= ranges[kept - 1].last + 1) {
      ranges[kept - 1].last = std::max(ranges[kept - 1].last, range.last);
    } else {
      ranges[kept++] = range;
    }
  }
  ranges.resize(kept);
  return ranges;
}

}  // namespace

std::string print_ranges(std::span<const AmountRange> ranges, bool use_dots) {
  std::vector<std::string> items;
  for (const auto& [first, last] : ranges) {
    if (use_dots && last > first) {
      items.push_back(first.to_string() + ".." + last.to_string());
      continue;
    }
    for (Integer amount = first; amount <= last; ++amount) items.push_back(amount.to_string());
  }
  return join(items, ",");
}

const NamedSet& find_named_set(std::string_view text) {
  std::string name = lower_case(text);
  std::ranges::replace(name, '_', '-');
  std::vector<std::string_view> names;
  for (const NamedSet& set : named_sets) {
    if (set.name == name) return set;
    names.push_back(set.name);
  }
  throw Error(tr("there is no set called {}{}; give amounts such as 1,3,5..9, or one of {}",
                 quote(text), suggestion(name, names), join(names, ", ")));
}

// Not translated: it is written in the rule language.
std::string subtraction_rule(std::span<const AmountRange> ranges) {
  if (ranges.size() > most_amounts_in_a_rule || !ranges.back().last.to_int64()) return "";
  return concat("g(n) -> g(n - k) for k in [", print_ranges(ranges, /*use_dots=*/true), ']');
}

bool SubtractionSet::contains(const Integer& amount, OptionSink& account) const {
  if (named == nullptr) {
    const auto range = std::ranges::lower_bound(ranges, amount, {}, &AmountRange::last);
    return range != ranges.end() && range->first <= amount;
  }
  if (named->list == list_squares) return isqrt(amount) * isqrt(amount) == amount;
  if (const Integer root = isqrt(2 * amount); named->list == list_triangular)
    return root * (root + 1) == 2 * amount;
  if (named->list == list_cubes) return is_cube(amount, account);
  if (named->list == list_primes) return is_prime_amount(amount, account);
  // The other sets grow fast enough to be listed.
  bool found = false;
  list([&](const Integer& member) {
    account.charge(20 + extra_bytes(member));
    found = member == amount;
    return member < amount;
  });
  return found;
}

void SubtractionSet::list(const AmountSink& sink) const {
  if (named != nullptr) return named->list(sink);
  for (const auto& [first, last] : ranges) {
    for (Integer amount = first; amount <= last; ++amount) {
      if (!sink(amount)) return;
    }
  }
}

SubtractionSet parse_subtraction_set(GameRequest& request) {
  SubtractionSet set;
  const std::string& text = request.text;
  if (request.file) {
    std::vector<Integer> amounts;
    read_number_file(std::move(request.file), text, request.budget, amounts);
    request.budget.expect_memory(amounts.size() * (sizeof(Integer) + sizeof(AmountRange)),
                                 translatable("the set"));
    set.ranges.reserve(amounts.size());
    for (const Integer& amount : amounts) set.ranges.push_back({.first = amount, .last = amount});
    if (amounts.size() > most_amounts_printed) set.text = '@' + escape_path(text);
  } else if (is_letter(text[0])) {
    set.named = &find_named_set(text);
    set.text = set.named->name;
    return set;
  } else {
    set.ranges = parse_ranges(text);
  }
  const std::size_t items = set.ranges.size();
  const bool dots = std::ranges::any_of(set.ranges, [](const auto& r) { return r.last > r.first; });
  set.ranges = merged(std::move(set.ranges), request.budget);
  if (set.ranges[0].first == 0) {
    throw Error(tr("the set {} holds 0, but a move must take at least 1", quote(text)));
  }
  // A set that was written amount by amount is printed that way.
  if (set.text.empty()) set.text = print_ranges(set.ranges, dots || items > most_amounts_printed);
  return set;
}

}  // namespace grundy
