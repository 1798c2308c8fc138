// The words of laws: the numbers themselves, and the usual ways to sum up several numbers, a list
// or a string. Each is a formula, so the language's own evaluator gives its meaning.
// Not translated: all the text here is formulas.
#include <array>

#include "base/text.hpp"
#include "laws/guess/quantities.hpp"
#include "model/field_text.hpp"

namespace grundy::laws {
namespace {

// In these, @ is the list or string, # an item, ? a place, and $ a modulus or a letter.
struct Pattern {
  std::string_view text;
  int cost;
};

constexpr std::array of_any_sequence{
    Pattern{"len(@)", 2},
    Pattern{"len(distinct(@))", 4},
    Pattern{"max(@.count(#) for # in @)", 5},
    Pattern{"sum(@.count(#) % 2 for # in distinct(@))", 5},
};

constexpr std::array of_any_numbers{
    Pattern{"sum(@)", 2},
    Pattern{"xor(@)", 2},
    Pattern{"min(@)", 2},
    Pattern{"max(@)", 2},
    Pattern{"mex(@)", 4},
    Pattern{"@.count(min(@))", 4},
    Pattern{"@.count(max(@))", 4},
    Pattern{"@.count(0)", 4},
    Pattern{"@.count(1)", 4},
    Pattern{"@.count(2)", 5},
    Pattern{"min(? for ? in range(1, len(@) + 2) if @.count(?) == 0)", 5},
    Pattern{"sum(# > 1 for # in @)", 5},
};

// These serve a list as it stands, and any numbers once they are sorted.
constexpr std::array of_places{
    Pattern{"@[1]", 4},
    Pattern{"@[-2]", 4},
    Pattern{"@[len(@) // 2]", 5},
    Pattern{"xor(@[::2])", 4},
    Pattern{"xor(@[1::2])", 4},
    Pattern{"xor(@[::-2])", 5},
    Pattern{"xor(@[-2::-2])", 5},
    Pattern{"sum(@[::2])", 5},
    Pattern{"sum(@[1::2])", 5},
    Pattern{"sum(@[::-2])", 5},
    Pattern{"xor(@[?] - (@[? - 1] if ? > 0 else 0) for ? in range(len(@) - 1, -1, -2))", 7},
    Pattern{"xor(@[?] - (@[? - 1] + 1 if ? > 0 else 0) for ? in range(len(@) - 1, -1, -2))", 7},
    Pattern{"xor(@[?] - (@[? - 1] if ? > 0 else 0) - 1 for ? in range(len(@) - 1, -1, -2))", 7},
};

// The runs of equal items, and the order of the whole.
constexpr std::array of_order{
    Pattern{"@[0] == @[-1]", 4},
    Pattern{"@ == @[::-1]", 5},
    Pattern{"sum(@[?] != @[? - 1] for ? in range(1, len(@)))", 5},
    Pattern{"min(? for ? in range(len(@) + 1) if ? == len(@) or @[?] != @[0])", 6},
    Pattern{"min(? for ? in range(len(@) + 1) if ? == len(@) or @[-1 - ?] != @[-1])", 6},
};

constexpr std::array of_lists{
    Pattern{"@[0]", 2},
    Pattern{"@[-1]", 2},
    Pattern{"min(? for ? in range(len(@)) if ? == len(@) - 1 or @[?] != 1)", 6},
    Pattern{"min(? for ? in range(len(@)) if ? == len(@) - 1 or @[-1 - ?] != 1)", 6},
    Pattern{"sum(sum(# > @[?] for # in @[? + 1:]) for ? in range(len(@)))", 7},
};

constexpr std::array of_a_letter{
    Pattern{"@.count($)", 3},
    Pattern{"@[0] == $", 4},
    Pattern{"@[-1] == $", 4},
    Pattern{"sum(? for ? in range(len(@)) if @[?] == $)", 6},
    Pattern{"xor(? + 1 for ? in range(len(@)) if @[?] == $)", 6},
};

// What is done to each number before all are summed or xored.
constexpr std::array of_an_item{
    Pattern{"# - 1", 1},  Pattern{"# + 1", 1},       Pattern{"# // 2", 1},
    Pattern{"ctz(#)", 2}, Pattern{"popcount(#)", 2}, Pattern{"bit_length(#)", 2},
};

// Xor adds each column of binary digits modulo 2. This asks the same modulo another number.
constexpr Pattern of_columns{
    "all(sum(# >> ? & 1 for # in @) % $ == 0 for ? in range(bit_length(max(@))))", 8};

std::string replaced(std::string_view text, char mark, const std::string& filling) {
  return join(split(text, mark), filling);
}

class Vocabulary {
 public:
  explicit Vocabulary(const Evidence& evidence)
      : evidence_(evidence),
        item_(unused_name(evidence, "xyzw")),
        place_(unused_name(evidence, "ijkm")) {
    moduli_ = {{"2", 1}, {"3", 2}, {"4", 3}};
    for (const std::int64_t constant : evidence.constants) {
      if (constant > 4) moduli_.push_back({std::to_string(constant), 3});
    }
  }

  std::vector<Phrase> all() && {
    std::vector<std::string> numbers;
    std::int64_t least = INT64_MAX;
    for (std::size_t i = 0; i < evidence_.names.size(); ++i) {
      const std::string& name = evidence_.names[i];
      if (evidence_.fields[i] != Field::number) continue;
      const auto [low, high] = bounds_of(i);
      if (low == high) continue;
      phrases_.push_back({name, 2});
      if (i < evidence_.variables) {
        add_variable(name, low);
      } else {
        numbers.push_back(name);
        least = std::min(least, low);
      }
    }
    if (numbers.size() > 1) add_numbers(numbers);
    if (!evidence_.has_lists() && !numbers.empty()) add_edges(numbers, least);
    for (std::size_t i = 0; i < evidence_.names.size(); ++i) {
      if (evidence_.fields[i] != Field::number)
        add_sequence(evidence_.names[i], evidence_.fields[i]);
    }
    return std::move(phrases_);
  }

 private:
  // A number after a list has no fixed place in the key, and is taken to vary.
  [[nodiscard]] std::pair<std::int64_t, std::int64_t> bounds_of(std::size_t slot) const {
    const auto before = std::span(evidence_.fields).first(slot);
    if (std::ranges::count(before, Field::number) != std::ssize(before)) return {0, 1};
    const auto [low, high] = std::ranges::minmax_element(
        evidence_.table, {}, [slot](const Observation& at) { return at.numbers[slot]; });
    return {low->numbers[slot], high->numbers[slot]};
  }

  void add_variable(const std::string& name, std::int64_t least) {
    moduli_.push_back({name, 2});
    moduli_.push_back({concat('(', name, " + 1)"), 2});
    phrases_.push_back({concat(name, " == ", least), 5, Phrase::Role::edge});
    phrases_.push_back({concat(name, " % 2 == 0"), 6, Phrase::Role::split});
    phrases_.push_back({concat(name, " % 3 == 0"), 7, Phrase::Role::split});
  }

  [[nodiscard]] std::vector<Phrase> item_functions() const {
    std::vector<Phrase> functions;
    for (const Pattern& each : of_an_item) functions.push_back({std::string(each.text), each.cost});
    for (const Phrase& modulus : moduli_)
      functions.push_back({"# % " + modulus.text, modulus.cost});
    return functions;
  }

  void add_numbers(const std::vector<std::string>& names) {
    const auto fold = [&](const Phrase& each, std::string_view between, int cost) {
      std::vector<std::string> items;
      for (const std::string& name : names)
        items.push_back(concat('(', replaced(each.text, '#', name), ')'));
      phrases_.push_back({join(items, std::string(between)), cost + each.cost});
    };
    const std::string all = join(names, ", ");
    phrases_.push_back({concat("min(", all, ')'), 2});
    phrases_.push_back({concat("max(", all, ')'), 2});
    phrases_.push_back({concat("gcd(", all, ')'), 5});
    if (names.size() == 2) phrases_.push_back({concat("abs(", join(names, " - "), ')'), 3});
    for (const std::string_view between : {" + ", " ^ ", " | ", " & ", " * "}) {
      const int cost = between == " + " || between == " ^ " ? 3 : 4;
      fold({"#", 0}, between, cost);
      for (const Phrase& each : item_functions()) {
        if (between == " ^ " ||
            (between != " * " && each.cost == 1 && (between == " + " || each.text != "# % 2")))
          fold(each, between, between == " | " || between == " & " ? cost : cost + 2);
      }
    }
  }

  void add_edges(const std::vector<std::string>& names, std::int64_t least) {
    const auto extreme = [&](std::string_view which) -> std::string {
      return names.size() == 1 ? names[0] : concat(which, '(', join(names, ", "), ')');
    };
    const auto edge = [&](std::string text) {
      phrases_.push_back({std::move(text), 3, Phrase::Role::edge});
    };
    edge(concat(extreme("min"), " == ", least));
    edge(concat(extreme("max"), " <= ", Integer(least) + 1));
    if (names.size() != 2) return;
    edge(join(names, " == "));
    for (const std::string& name : names) edge(concat(name, " == ", least));
  }

  void add(std::span<const Pattern> patterns, const std::string& list, int extra = 0,
           const std::string& other = "") {
    for (const auto& [pattern, cost] : patterns) {
      const std::string text =
          replaced(replaced(replaced(pattern, '@', list), '#', item_), '?', place_);
      phrases_.push_back({replaced(text, '$', other), cost + extra});
    }
  }

  void add_sequence(const std::string& name, Field field) {
    constexpr std::size_t most_letters = 4;
    add(of_any_sequence, name);
    phrases_.push_back({concat("len(", name, ") == 0"), 3, Phrase::Role::edge});
    phrases_.push_back({concat("len(", name, ") == 1"), 4, Phrase::Role::edge});
    phrases_.push_back({concat("len(", name, ") % 2 == 0"), 6, Phrase::Role::split});
    if (field != Field::bag) add(of_order, name);
    if (field == Field::string) {
      const std::vector<Integer> letters = letters_of(evidence_.alphabet);
      for (const Integer& code : std::span(letters).first(std::min(letters.size(), most_letters))) {
        // Such a letter would need an escape, in the formula and in code.
        if (code != '"' && code != '\\' && is_printable(static_cast<char32_t>(code.clamped())))
          add(of_a_letter, name, 0, concat('"', text_of({&code, 1}), '"'));
      }
      return;
    }
    phrases_.push_back({concat("max(", name, ") <= 1"), 4, Phrase::Role::edge});
    add(of_any_numbers, name);
    add(of_places, name);
    if (field == Field::list) {
      add(of_lists, name);
      add(of_places, concat("sorted(", name, ')'), 1);
    }
    for (const Phrase& each : item_functions()) {
      for (const std::string_view total : {"xor", "sum"}) {
        const std::string text = concat(total, '(', each.text, " for # in @)");
        add(std::array{Pattern{text, 4 + each.cost}}, name);
      }
    }
    for (const Phrase& modulus : std::span(moduli_).subspan(1))
      add({&of_columns, 1}, name, 0, modulus.text);
  }

  const Evidence& evidence_;
  std::string item_;
  std::string place_;
  std::vector<Phrase> moduli_;
  std::vector<Phrase> phrases_;
};

}  // namespace

std::string unused_name(const Evidence& evidence, std::string_view letters) {
  for (std::size_t i = 0;; ++i) {
    std::string name(1 + (i / letters.size()), letters[i % letters.size()]);
    if (std::ranges::count(evidence.names, name) == 0) return name;
  }
}

std::vector<Phrase> vocabulary(const Evidence& evidence) { return Vocabulary(evidence).all(); }

}  // namespace grundy::laws
