// Not translated: all that is written here is code.
#include "lang/printer.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "base/text.hpp"
#include "lang/code_range.hpp"
#include "lang/functions.hpp"
#include "lang/operators.hpp"

namespace grundy::rules {
namespace {

constexpr std::size_t atom_level = 12;
constexpr std::size_t items_per_line = 30;

// Operators that C++ lacks, rounds otherwise, or leaves undefined for some numbers.
struct Helper {
  Op op;
  std::string_view name;
  std::string_view body;
};

constexpr std::array cpp_helpers{
    Helper{Op::divide, "floor_div", "return a / b - (a % b != 0 && (a < 0) != (b < 0));"},
    Helper{Op::modulo, "floor_mod", "return a % b + (a % b != 0 && (a < 0) != (b < 0) ? b : 0);"},
    Helper{Op::power, "power",
           "Int x = 1; for (; b > 0; b /= 2) { if (b % 2 == 1) x *= a; if (b > 1) a *= a; } return "
           "x;"},
    Helper{Op::shift_left, "shift_left", "return a == 0 ? 0 : a * ((Int)1 << b);"},
    Helper{Op::shift_right, "shift_right",
           "return b < (Int)(8 * sizeof a) ? a >> b : a < 0 ? -1 : 0;"},
};

// Null where the operator of C++ will do.
const Helper* helper_for(const Expr& expr) {
  constexpr std::int64_t bits_of_int = 32;
  const Expr& right = expr.args[1];
  if ((expr.op == Op::divide || expr.op == Op::modulo) && never_negative(expr)) return nullptr;
  if (expr.op == Op::shift_right && right.op == Op::constant && right.value >= 0 &&
      right.value < bits_of_int)
    return nullptr;
  const auto* const found = std::ranges::find(cpp_helpers, expr.op, &Helper::op);
  return found == cpp_helpers.end() ? nullptr : found;
}

bool may_grow(Op op) {
  return op == Op::negate || op == Op::invert || (op >= Op::add && op <= Op::multiply);
}

// Whether its C++ surely has the type Int. A literal, a test or a table's item may be narrower.
bool has_full_width(const Expr& expr) {
  if (expr.op == Op::variable || expr.op == Op::call) return true;
  if (expr.op < Op::add || expr.op > Op::bit_xor) return false;
  return may_grow(expr.op) || helper_for(expr) != nullptr || has_full_width(expr.args[0]) ||
         (expr.op != Op::shift_right && has_full_width(expr.args[1]));
}

enum class Dialect : std::uint8_t { formula, python, cpp };

class Printer {
 public:
  // A user's names may be keywords or helpers' names there, so code uses names of its own.
  Printer(Dialect dialect, std::vector<std::string> names)
      : dialect_(dialect), names_(std::move(names)) {}

  std::string text(const Expr& expr, std::size_t least_level = 0) {
    std::size_t level = atom_level;
    const std::string bare = unbracketed(expr, level);
    return level < least_level ? '(' + bare + ')' : bare;
  }

  std::set<std::size_t> functions_used;
  std::vector<std::string> lists;
  std::set<const Helper*> helpers_used;
  bool searches = false;

 private:
  std::string items(std::span<const Expr> args) {
    std::string all;
    for (std::size_t i = 0; i < args.size(); ++i) {
      const bool wraps = dialect_ != Dialect::formula && i % items_per_line == 0;
      all += concat(i == 0 ? "" : wraps ? ",\n    " : ", ", text(args[i]));
    }
    return all;
  }

  // In code, a list of numbers is built once, outside the function.
  std::string list(const Expr& expr) {
    if (dialect_ == Dialect::formula) return '[' + items(expr.args) + ']';
    lists.push_back(items(expr.args));
    return concat("TABLE_", lists.size());
  }

  [[nodiscard]] bool widens(const Expr& expr) const {
    if (expr.op == Op::negate && expr.args[0].op == Op::constant) return false;
    return dialect_ == Dialect::cpp && may_grow(expr.op) &&
           std::ranges::none_of(expr.args, has_full_width);
  }

  std::string binary(const Expr& expr, const Operator& known, std::size_t& level) {
    const bool cpp = dialect_ == Dialect::cpp;
    if (const Helper* const helper = cpp ? helper_for(expr) : nullptr) {
      helpers_used.insert(helper);
      return concat("law::", helper->name, '(', items(expr.args), ')');
    }
    level = known.level;
    // Around bitwise operators the languages differ, and readers hesitate, so brackets are kept.
    const auto operand = [&](const Expr& arg, bool left) {
      const bool chains = left && arg.op == expr.op && level != comparison_level;
      if (level < comparison_level) return text(arg, chains ? level : not_level);
      if (level < sum_level)
        return text(arg, chains ? level : level == comparison_level ? sum_level : unary_level);
      return text(arg, left && expr.op != Op::power ? level : level + 1);
    };
    std::string_view symbol = known.symbol;
    if (cpp && expr.op == Op::divide) symbol = "/";
    if (cpp && level < not_level) symbol = level == or_level ? "||" : "&&";
    const std::string left =
        widens(expr) ? concat("Int(", text(expr.args[0]), ')') : operand(expr.args[0], true);
    return concat(left, ' ', symbol, ' ', operand(expr.args[1], false));
  }

  std::string unbracketed(const Expr& expr, std::size_t& level) {
    const bool cpp = dialect_ == Dialect::cpp;
    if (const auto* const known = std::ranges::find(operators, expr.op, &Operator::op);
        known != operators.end())
      return binary(expr, *known, level);
    std::vector<std::string> args;
    for (const Expr& arg :
         expr.op == Op::list || expr.op == Op::call ? std::span<const Expr>() : expr.args)
      args.push_back(text(arg, expr.op == Op::choose ? 0 : sum_level));
    switch (expr.op) {
      case Op::constant:
        if (expr.value < 0) level = unary_level;
        return std::to_string(expr.value);
      case Op::variable:
        return names_.empty() ? expr.name : names_[static_cast<std::size_t>(expr.value)];
      case Op::list:
        return list(expr);
      case Op::index:
        return concat(args[0], '[', args[1], ']');
      case Op::member:
        searches = true;
        if (cpp) return concat("among(", args[0], ", ", args[1], ')');
        level = comparison_level;
        return concat(args[0], " in ", args[1]);
      case Op::choose:
        return cpp ? concat('(', args[0], " ? ", args[1], " : ", args[2], ')')
                   : concat('(', args[1], " if ", args[0], " else ", args[2], ')');
      case Op::call:
        functions_used.insert(static_cast<std::size_t>(expr.value));
        return concat(cpp ? "law::" : "", expr.name, '(', items(expr.args), ')');
      case Op::logical_not:
        level = not_level;
        return concat(cpp ? "!(" : "not (", args[0], ')');
      default:
        level = unary_level;
        return concat(expr.op == Op::negate ? '-' : '~', widens(expr) ? "Int(" : "(", args[0], ')');
    }
  }

  Dialect dialect_;
  std::vector<std::string> names_;
};

std::string range_comment(const FunctionText& law, const std::vector<std::string>& names,
                          std::size_t bits) {
  const std::optional<std::int64_t> largest = largest_input(law.formula, law.is_test, bits);
  if (!largest) return "// This code may overflow for any input; the formula in Python does not.\n";
  return concat("// This code equals the formula for ", join(names, ", "), " from 0 to ", *largest,
                *largest == INT64_MAX ? ".\n" : ", and may overflow past that.\n");
}

}  // namespace

std::vector<std::string> safe_names(std::span<const std::string> parameters) {
  std::vector<std::string> names(parameters.begin(), parameters.end());
  if (std::ranges::all_of(
          names, [](const std::string& name) { return name.size() == 1 && is_letter(name[0]); }))
    return names;
  for (std::size_t i = 0; i < names.size(); ++i) names[i] = concat('x', i + 1);
  return names;
}

std::string one_line(std::string text) {
  std::erase_if(text, [](char c) { return (c >= 0 && c < ' ') || c == '\\'; });
  return text;
}

std::string print(const Expr& formula) { return Printer(Dialect::formula, {}).text(formula); }

std::string print_cpp(std::span<const FunctionText> laws, std::span<const std::string> parameters) {
  const std::vector<std::string> names = safe_names(parameters);
  Printer printer(Dialect::cpp, names);
  const bool wide = std::ranges::any_of(laws, [](const FunctionText& law) {
    return largest_input(law.formula, law.is_test, 128) >
           largest_input(law.formula, law.is_test, 64);
  });
  std::string bodies;
  for (const FunctionText& law : laws) {
    const std::string formula = printer.text(law.formula);
    bodies += concat(
        "\n// ", one_line(law.comment), '\n', range_comment(law, names, wide ? 128 : 64),
        law.is_test ? "bool " : "long long ", law.name, "(Int ", join(names, ", Int "), ") {\n");
    for (const std::string& name : names) {
      std::vector<bool> used(names.size());
      note_variables(law.formula, used);
      if (!used[static_cast<std::size_t>(&name - names.data())])
        bodies += concat("  (void)", name, ";\n");
    }
    bodies +=
        concat("  return ", law.is_test ? formula : concat("(long long)(", formula, ')'), ";\n}\n");
  }
  std::string text =
      wide ? "typedef __int128 Int;  // Some steps need the room.\n" : "typedef long long Int;\n";
  std::string helpers;
  for (const std::size_t used : printer.functions_used) {
    const Function& function = functions()[used];
    helpers +=
        concat("inline Int ", function.name,
               function.arity == 1 ? "(Int a) { " : "(Int a, Int b) { ", function.cpp, " }\n");
  }
  for (const Helper* const helper : printer.helpers_used)
    helpers += concat("inline Int ", helper->name, "(Int a, Int b) { ", helper->body, " }\n");
  if (!helpers.empty()) text += concat("namespace law {\n", helpers, "}\n");
  if (printer.searches) {
    text +=
        "template <class List> bool among(Int x, const List& list) { for (Int y : list) if (x == "
        "y) return true; return false; }\n";
  }
  for (std::size_t i = 0; i < printer.lists.size(); ++i)
    text += concat("const long long TABLE_", i + 1, "[] = {", printer.lists[i], "};\n");
  return text + bodies;
}

std::string print_python(std::span<const FunctionText> laws,
                         std::span<const std::string> parameters) {
  const std::vector<std::string> names = safe_names(parameters);
  Printer printer(Dialect::python, names);
  std::string bodies;
  for (const FunctionText& law : laws) {
    bodies +=
        concat("\n\n# ", one_line(law.comment), "\ndef ", law.name, '(', join(names, ", "),
               "):\n    return ", law.is_test ? "bool(" : "int(", printer.text(law.formula), ")\n");
  }
  std::string text;
  for (std::size_t i = 0; i < printer.lists.size(); ++i)
    text += concat("TABLE_", i + 1, " = [", printer.lists[i], "]\n");
  for (const std::size_t used : printer.functions_used) {
    const Function& function = functions()[used];
    if (function.python.empty()) continue;
    text += concat("\n\ndef ", function.name, function.arity == 1 ? "(a):" : "(a, b):",
                   function.python[0] == '\n' ? "" : "\n    return ", function.python, '\n');
  }
  text = (text.find("math.") == std::string::npos ? "" : "import math\n") + text + bodies;
  return text.substr(text.find_first_not_of('\n'));
}

}  // namespace grundy::rules
