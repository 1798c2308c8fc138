// A law that is an automaton, as a function to paste into a program.
// Not translated: all that is written here is code.
#include "base/text.hpp"
#include "engines/proof/automata/digit_law.hpp"
#include "lang/printer.hpp"
#include "render/laws.hpp"

namespace grundy {
namespace {

using proof::DigitLaw;

// Items with commas between them, in indented lines of a usual width.
std::string wrapped_items(const std::vector<std::string>& items) {
  constexpr std::size_t width = 96;
  std::string text;
  for (std::size_t i = 0, used = width; i < items.size(); ++i) {
    const bool breaks = used + items[i].size() + 2 > width;
    text += concat(breaks ? "\n    " : " ", items[i], ',');
    used = (breaks ? 3 : used) + items[i].size() + 2;
  }
  return text + '\n';
}

class DigitCode {
 public:
  DigitCode(const DigitLaw& law, std::span<const std::string> parameters)
      : law_(law), machine_(law.automaton()), names_(rules::safe_names(parameters)) {}

  [[nodiscard]] std::string python(const std::string& comment) const {
    const proof::Numeration& numeration = law_.numeration();
    const std::string head = concat(
        explanation("#"), "NEXT = [", rows('[', ']'), "]\nACCEPTS = [", accepting(), "]\n\n\n# ",
        comment, "\ndef ", is_losing() ? "losing(" : "nimber(", join(names_, ", "), "):\n",
        "    rest = [", join(names_, ", "), "]\n    places = [1, ", numeration.radix(), "]\n",
        "    while places[-1] <= max(rest):\n        ", next_place(), '\n');
    if (is_losing()) {
      return concat(head, "    state = ", machine_.start(), R"(
    for place in reversed(places):
        for i, number in enumerate(rest):
            digit, rest[i] = divmod(number, place)
            state = NEXT[state][digit]
    return ACCEPTS[state] == 1
)");
    }
    return concat(head, "    for _ in range(", spare_places(), "):\n        ", next_place(), R"(
    ways = {1: 0}
    for at, place in reversed(list(enumerate(places))):
        digits = [number // place for number in rest]
        rest = [number % place for number in rest]
        before, ways = ways, {}
        for state, value in before.items():
            for digit in digits:
                state = NEXT[state][digit]
            for digit, after in enumerate(NEXT[state]):
                ways[after] = value + digit * )",
                  is_power() ? "at" : "place", R"(
    return next((value for state, value in ways.items() if ACCEPTS[state]), -1)
)");
  }

  [[nodiscard]] std::string cpp(const std::string& comment) const {
    std::vector<std::string> places;
    while (law_.numeration().place_value(places.size()).to_int64())
      places.push_back(law_.numeration().place_value(places.size()).to_string());
    const std::string head =
        concat(is_losing() ? "" : "#include <map>\n\n", "typedef long long Int;\n",
               explanation("//"), "const int NEXT[][", machine_.radix, "] = {", rows('{', '}'),
               "};\nconst char ACCEPTS[] = {", accepting(), "};\nconst Int PLACE[] = {",
               wrapped_items(places), "};\n\n// ", comment, "\n// This code equals the law for ",
               join(names_, ", "), " from 0 to ", INT64_MAX,
               law_.kind() == DigitLaw::Kind::nimber ? ", where the nimber is no larger.\n" : ".\n",
               is_losing() ? "bool losing(Int " : "long long nimber(Int ", join(names_, ", Int "),
               ") {\n  Int rest[] = {", join(names_, ", "), "};\n");
    if (is_losing()) {
      return concat(head, "  int state = ", machine_.start(),
                    ";\n  for (int at = ", places.size() - 1, R"(; at >= 0; --at) {
    for (Int& number : rest) {
      state = NEXT[state][number / PLACE[at]];
      number %= PLACE[at];
    }
  }
  return ACCEPTS[state] != 0;
}
)");
    }
    return concat(head, "  std::map<int, unsigned long long> ways = {{1, 0}};\n  for (int at = ",
                  places.size() + spare_places(), "; at >= 0; --at) {\n    const Int place = at < ",
                  places.size(), R"( ? PLACE[at] : 0;
    std::map<int, unsigned long long> before;
    before.swap(ways);
    for (const auto& way : before) {
      int state = way.first;
      for (Int number : rest) state = NEXT[state][place ? number / place : 0];
      for (unsigned digit = 0; digit < )",
                  machine_.radix, R"(; ++digit)
        ways[NEXT[state][digit]] = way.second + digit * (unsigned long long))",
                  is_power() ? "at" : "place", R"(;
    }
    for (Int& number : rest) number = place ? number % place : number;
  }
  for (const auto& way : ways) {
    if (ACCEPTS[way.first]) return (long long)way.second;
  }
  return -1;
}
)");
  }

 private:
  [[nodiscard]] bool is_losing() const { return law_.kind() == DigitLaw::Kind::losing; }
  [[nodiscard]] bool is_power() const { return law_.kind() == DigitLaw::Kind::power; }

  // A nimber is longer than its position by fewer places than there are states between places.
  [[nodiscard]] std::size_t spare_places() const {
    return static_cast<std::size_t>(std::ranges::count(machine_.turn, 0));
  }

  [[nodiscard]] std::string next_place() const {
    const auto [a, b] = law_.numeration();
    const auto times = [](std::uint32_t factor) {
      return factor == 1 ? "" : concat(factor, " * ");
    };
    return concat("places.append(", times(a), "places[-1]",
                  b == 0 ? "" : concat(" + ", times(b), "places[-2]"), ')');
  }

  [[nodiscard]] std::string explanation(std::string_view mark) const {
    std::string reads =
        concat(mark, " An automaton reads the numbers in ", law_.numeration().name(),
               ", highest place first, a digit of each in turn.\n");
    if (is_losing()) return reads;
    return concat(reads, mark, " Each place ends with a digit of ",
                  is_power() ? "2 ** nimber" : "the nimber",
                  ", so the code follows every choice of that digit.\n");
  }

  [[nodiscard]] std::string rows(char open, char close) const {
    std::vector<std::string> all;
    const std::span successors(machine_.successors);
    for (std::size_t at = 0; at < successors.size(); at += machine_.radix)
      all.push_back(concat(open, join(successors.subspan(at, machine_.radix), ", "), close));
    return wrapped_items(all);
  }

  [[nodiscard]] std::string accepting() const {
    std::vector<std::string> all;
    for (const std::uint8_t accepts : machine_.accepts) all.emplace_back(accepts != 0 ? "1" : "0");
    return wrapped_items(all);
  }

  const DigitLaw& law_;
  const proof::Automaton& machine_;
  std::vector<std::string> names_;
};

}  // namespace

std::string automaton_code(const DigitLaw& law, std::span<const std::string> names,
                           const std::string& comment, Format format) {
  const DigitCode code(law, names);
  return format == Format::cpp ? code.cpp(rules::one_line(comment))
                               : code.python(rules::one_line(comment));
}

}  // namespace grundy
