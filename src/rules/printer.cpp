#include "rules/printer.hpp"

#include <algorithm>
#include <set>

#include "core/text.hpp"
#include "rules/functions.hpp"
#include "rules/operators.hpp"

namespace grundy::rules {
namespace {

constexpr std::size_t atom_level = 12;
constexpr std::size_t items_per_line = 30;

bool never_negative(const Expr& expr) {
  if (expr.op == Op::constant) return expr.value >= 0;
  if (expr.op == Op::subtract || expr.op == Op::negate || expr.op == Op::invert) return false;
  return (expr.op == Op::call && expr.name == "abs") ||
         std::ranges::all_of(expr.args, never_negative);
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
  bool floors = false;
  bool searches = false;
  bool multiplies = false;

 private:
  std::string items(std::span<const Expr> args) {
    std::string all;
    for (std::size_t i = 0; i < args.size(); ++i) {
      const bool wraps = dialect_ != Dialect::formula && i % items_per_line == 0;
      all += message(i == 0 ? "" : wraps ? ",\n    " : ", ", text(args[i]));
    }
    return all;
  }

  // In code, a list of numbers is built once, outside the function.
  std::string list(const Expr& expr) {
    if (dialect_ == Dialect::formula) return '[' + items(expr.args) + ']';
    lists.push_back(items(expr.args));
    return message("TABLE_", lists.size());
  }

  std::string binary(const Expr& expr, const Operator& known, std::size_t& level) {
    const bool cpp = dialect_ == Dialect::cpp;
    multiplies = multiplies || expr.op == Op::multiply || expr.op == Op::shift_left;
    if (cpp && (expr.op == Op::divide || expr.op == Op::modulo) && !never_negative(expr)) {
      floors = true;
      return message(expr.op == Op::divide ? "floor_div(" : "floor_mod(", items(expr.args), ')');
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
    const std::string left = operand(expr.args[0], true);
    return message(left, ' ', symbol, ' ', operand(expr.args[1], false));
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
        return message(args[0], '[', args[1], ']');
      case Op::member:
        searches = true;
        if (cpp) return message("among(", args[0], ", ", args[1], ')');
        level = comparison_level;
        return message(args[0], " in ", args[1]);
      case Op::choose:
        return cpp ? message('(', args[0], " ? ", args[1], " : ", args[2], ')')
                   : message('(', args[1], " if ", args[0], " else ", args[2], ')');
      case Op::call:
        functions_used.insert(static_cast<std::size_t>(expr.value));
        return message(cpp ? "law::" : "", expr.name, '(', items(expr.args), ')');
      case Op::logical_not:
        level = not_level;
        return message(cpp ? "!(" : "not (", args[0], ')');
      default:
        level = unary_level;
        return message(expr.op == Op::negate ? "-(" : "~(", args[0], ')');
    }
  }

  Dialect dialect_;
  std::vector<std::string> names_;
};

std::vector<std::string> safe_names(std::span<const std::string> parameters) {
  std::vector<std::string> names(parameters.begin(), parameters.end());
  if (std::ranges::all_of(
          names, [](const std::string& name) { return name.size() == 1 && is_letter(name[0]); }))
    return names;
  for (std::size_t i = 0; i < names.size(); ++i) names[i] = message('x', i + 1);
  return names;
}

std::string one_line(std::string text) {
  std::erase_if(text, [](char c) { return (c >= 0 && c < ' ') || c == '\\'; });
  return text;
}

}  // namespace

std::string print(const Expr& formula) { return Printer(Dialect::formula, {}).text(formula); }

std::string print_cpp(std::span<const FunctionText> laws, std::span<const std::string> parameters) {
  const std::vector<std::string> names = safe_names(parameters);
  Printer printer(Dialect::cpp, names);
  std::string bodies;
  for (const FunctionText& law : laws) {
    const std::string formula = printer.text(law.formula);
    bodies += message("\n// ", one_line(law.comment), '\n', law.is_test ? "bool " : "long long ",
                      law.name, "(Int ", join(names, ", Int "), ") {\n");
    for (const std::string& name : names) {
      std::vector<bool> used(names.size());
      note_variables(law.formula, used);
      if (!used[static_cast<std::size_t>(&name - names.data())])
        bodies += message("  (void)", name, ";\n");
    }
    bodies += message("  return ", law.is_test ? formula : message("(long long)(", formula, ')'),
                      ";\n}\n");
  }
  std::string text = printer.multiplies ? "typedef __int128 Int;  // Products need the room.\n"
                                        : "typedef long long Int;\n";
  if (!printer.functions_used.empty()) text += "namespace law {\n";
  for (const std::size_t used : printer.functions_used) {
    const Function& function = functions()[used];
    text += message("inline Int ", function.name,
                    function.arity == 1 ? "(Int a) { " : "(Int a, Int b) { ", function.cpp, " }\n");
  }
  if (!printer.functions_used.empty()) text += "}\n";
  if (printer.floors) {
    text +=
        "inline Int floor_mod(Int a, Int b) { return (a % b + b) % b; }\n"
        "inline Int floor_div(Int a, Int b) { return (a - floor_mod(a, b)) / b; }\n";
  }
  if (printer.searches) {
    text +=
        "template <class List> bool among(Int x, const List& list) { for (Int y : list) if (x == "
        "y) return true; return false; }\n";
  }
  for (std::size_t i = 0; i < printer.lists.size(); ++i)
    text += message("const long long TABLE_", i + 1, "[] = {", printer.lists[i], "};\n");
  return text + bodies;
}

std::string print_python(std::span<const FunctionText> laws,
                         std::span<const std::string> parameters) {
  const std::vector<std::string> names = safe_names(parameters);
  Printer printer(Dialect::python, names);
  std::string bodies;
  for (const FunctionText& law : laws) {
    bodies += message("\n\n# ", one_line(law.comment), "\ndef ", law.name, '(', join(names, ", "),
                      "):\n    return ", law.is_test ? "bool(" : "int(", printer.text(law.formula),
                      ")\n");
  }
  std::string text;
  for (std::size_t i = 0; i < printer.lists.size(); ++i)
    text += message("TABLE_", i + 1, " = [", printer.lists[i], "]\n");
  for (const std::size_t used : printer.functions_used) {
    const Function& function = functions()[used];
    if (function.python.empty()) continue;
    text += message("\n\ndef ", function.name, function.arity == 1 ? "(a):" : "(a, b):",
                    function.python[0] == '\n' ? "" : "\n    return ", function.python, '\n');
  }
  text = (text.find("math.") == std::string::npos ? "" : "import math\n") + text + bodies;
  return text.substr(text.find_first_not_of('\n'));
}

}  // namespace grundy::rules
