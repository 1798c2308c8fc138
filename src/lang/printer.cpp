// Not translated: all that is written here is code.
#include "lang/printer.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "base/text.hpp"
#include "lang/code_range.hpp"
#include "lang/functions.hpp"
#include "lang/linear_form.hpp"
#include "lang/list_code.hpp"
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
  if (expr.op == Op::variable || expr.op == Op::call || expr.op == Op::apply) return true;
  if (expr.op < Op::add || expr.op > Op::bit_xor) return false;
  return may_grow(expr.op) || helper_for(expr) != nullptr || has_full_width(expr.args[0]) ||
         (expr.op != Op::shift_right && has_full_width(expr.args[1]));
}

enum class Dialect : std::uint8_t { formula, law, python, cpp };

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

  /// With no brackets around a chain of cases.
  std::string whole(const Expr& expr) {
    if (expr.op != Op::choose) return text(expr);
    return concat(text(expr.args[1]), " if ", text(expr.args[0]), " else ", whole(expr.args[2]));
  }

  /// The statements of a def. A call that is its whole value is a loop, as it may go deep.
  std::string statements(const Expr& expr, const std::string& indent) {
    const bool cpp = dialect_ == Dialect::cpp;
    const char* const end = cpp ? ";\n" : "\n";
    if (expr.op == Op::invoke)
      return concat(indent, names_[0], " = ", text(expr.args[0]), end, indent, "continue", end);
    if (expr.op != Op::choose) return concat(indent, "return ", text(expr), end);
    const std::string test = text(expr.args[0]);
    const std::string then = statements(expr.args[1], indent + (cpp ? "  " : "    "));
    return concat(
        indent,
        cpp ? concat("if (", test, ") {\n", then, indent, "}\n") : concat("if ", test, ":\n", then),
        statements(expr.args[2], indent));
  }

  /// What code calls the def of the law that is being printed.
  std::string def_name;
  std::set<std::string> list_helpers_used;
  std::set<std::size_t> functions_used;
  std::vector<std::string> lists;
  std::set<const Helper*> helpers_used;
  bool searches = false;

 private:
  [[nodiscard]] bool is_code() const { return dialect_ >= Dialect::python; }

  std::string items(std::span<const Expr> args) {
    std::string all;
    for (std::size_t i = 0; i < args.size(); ++i) {
      const bool wraps = is_code() && i % items_per_line == 0;
      all += concat(i == 0 ? "" : wraps ? ",\n    " : ", ", text(args[i]));
    }
    return all;
  }

  // In code, a list of numbers is built once, outside the function.
  std::string list(const Expr& expr) {
    if (!is_code()) return '[' + items(expr.args) + ']';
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
    if (dialect_ != Dialect::formula && symbol[0] == '<' && level == comparison_level &&
        expr.args[0].op == Op::constant)
      return concat(operand(expr.args[1], true), " >", symbol.substr(1), ' ', text(expr.args[0]));
    const std::string left =
        widens(expr) ? concat("Int(", text(expr.args[0]), ')') : operand(expr.args[0], true);
    return concat(left, ' ', symbol, ' ', operand(expr.args[1], false));
  }

  std::string list_helper(const std::string& name, const std::string& args) {
    list_helpers_used.insert(name);
    return concat(dialect_ == Dialect::cpp ? "law::" : "", name, '(', args, ')');
  }

  std::string comprehension(const Expr& expr) {
    const bool cpp = dialect_ == Dialect::cpp;
    std::string clauses;
    for (const Expr& clause : std::span(expr.args).subspan(1)) {
      const std::string first = text(clause.args[0]);
      if (clause.op != Op::for_each) {
        clauses += concat(" if ", cpp ? '(' + first + ')' : first);
      } else {
        const std::string& name = clause.args[1].name;
        clauses += cpp ? concat(" for (Int ", name, " : ", first, ')')
                       : concat(" for ", name, " in ", first);
      }
    }
    const std::string item = text(expr.args[0]);
    return cpp ? concat("[&] { List items;", clauses, " items.push_back(", item,
                        "); return items; }()")
               : concat(item, clauses);
  }

  // What only a written law has. A comprehension is always a function's one argument, and a slice
  // runs to the end.
  std::string of_lists(const Expr& expr) {
    const bool cpp = dialect_ == Dialect::cpp;
    const auto bound = [&](std::size_t i, const char* otherwise) {
      return expr.args[i].op == Op::omitted ? otherwise : text(expr.args[i]);
    };
    switch (expr.op) {
      case Op::text:
        return cpp ? concat(std::uint32_t{first_character(expr.name).code})
                   : concat('"', expr.name, '"');
      case Op::comprehension:
        return comprehension(expr);
      case Op::slice:
        if (cpp) {
          return list_helper("onward", concat(text(expr.args[0]), ", ",
                                              bound(1, expr.args[3].op == Op::negate ? "-1" : "0"),
                                              ", ", bound(3, "1")));
        }
        return concat(text(expr.args[0]), '[', bound(1, ""),
                      expr.args[3].op == Op::omitted ? ":" : "::", bound(3, ""), ']');
      case Op::invoke:
        if (!is_code()) return concat(expr.name, '(', items(expr.args), ')');
        return concat(def_name, '(', items(expr.args), names_.size() > 1 ? ", " : "",
                      join(std::span(names_).subspan(1), ", "), ')');
      default:
        if (expr.value == 0 || cpp)
          return list_helper(cpp && expr.name == "xor" ? "nim_sum" : expr.name, items(expr.args));
        return concat(text(expr.args[0]), '.', expr.name, '(',
                      items(std::span(expr.args).subspan(1)), ')');
    }
  }

  std::string unbracketed(const Expr& expr, std::size_t& level) {
    if (expr.op >= Op::invoke) return of_lists(expr);
    if (is_code() && expr.op == Op::call && expr.args.size() > 2) {
      return text(call(expr.name, {call(expr.name, {expr.args.begin(), expr.args.end() - 1}),
                                   expr.args.back()}));
    }
    if (dialect_ == Dialect::law && expr.op == Op::logical_not) {
      const Expr& test = expr.args[0];
      level = not_level;
      return test.op == Op::member
                 ? concat(text(test.args[0], sum_level), " not in ", text(test.args[1]))
                 : concat("not ", text(test, sum_level));
    }
    if (const auto* const known = std::ranges::find(operators, expr.op, &Operator::op);
        known != operators.end())
      return binary(expr, *known, level);
    return of_its_own_form(expr, level);
  }

  std::string of_its_own_form(const Expr& expr, std::size_t& level) {
    const bool cpp = dialect_ == Dialect::cpp;
    std::vector<std::string> args;
    for (const Expr& arg :
         expr.op == Op::list || expr.op == Op::call ? std::span<const Expr>() : expr.args)
      args.push_back(text(arg, expr.op == Op::choose ? 0 : sum_level));
    switch (expr.op) {
      case Op::constant:
        if (expr.value < 0) level = unary_level;
        return std::to_string(expr.value);
      case Op::variable:
        return names_.empty() || expr.value < 0 ? expr.name
                                                : names_[static_cast<std::size_t>(expr.value)];
      case Op::list:
        return list(expr);
      case Op::index:
        if (cpp && expr.args[0].op != Op::list)
          return list_helper("at", concat(args[0], ", ", args[1]));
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
      // These come only from a rule's clauses, which messages and certificates quote.
      case Op::range:
        return concat('(', args[0], ")..(", args[1], ')');
      case Op::list_call:
        return concat(list_functions()[static_cast<std::size_t>(expr.value)].name, '(', args[0],
                      ')');
      case Op::data:
      case Op::local:
      case Op::let:
      case Op::for_each:
      case Op::step:
        return expr.name.empty() ? "[…]" : expr.name;
      default:
        level = unary_level;
        if (expr.op == Op::negate && expr.args[0].op == Op::constant && expr.args[0].value >= 0)
          return '-' + args[0];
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

std::string cpp_number_helpers(const Printer& printer) {
  std::string helpers;
  for (const std::size_t used : printer.functions_used) {
    const Function& function = functions()[used];
    helpers +=
        concat("inline Int ", function.name,
               function.arity == 1 ? "(Int a) { " : "(Int a, Int b) { ", function.cpp, " }\n");
  }
  for (const Helper* const helper : printer.helpers_used)
    helpers += concat("inline Int ", helper->name, "(Int a, Int b) { ", helper->body, " }\n");
  return helpers;
}

// A compiler would warn of each parameter that the formula leaves out.
std::string cpp_unused(const Expr& formula, const std::vector<std::string>& names) {
  std::string marks;
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (!mentions(formula, i)) marks += concat("  (void)", names[i], ";\n");
  }
  return marks;
}

bool holds_list(Fields fields, std::size_t i) {
  return i < fields.size() && fields[i] != Field::number;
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
  std::erase_if(text, [](unsigned char c) { return c < ' ' || c == '\\'; });
  return text;
}

std::string print(const Expr& formula) { return Printer(Dialect::formula, {}).text(formula); }
std::string print_law(const Expr& formula) { return Printer(Dialect::law, {}).whole(formula); }

std::string print_cpp(std::span<const FunctionText> laws, std::span<const std::string> parameters,
                      Fields fields) {
  const std::vector<std::string> names = safe_names(parameters);
  Printer printer(Dialect::cpp, names);
  const bool lists = std::ranges::count(fields, Field::number) != std::ssize(fields);
  const auto has_range = [&](const FunctionText& law) { return !lists && law.def == nullptr; };
  const bool wide = std::ranges::any_of(laws, [&](const FunctionText& law) {
    return !has_range(law) || largest_input(law.formula, law.is_test, 128) >
                                  largest_input(law.formula, law.is_test, 64);
  });
  std::vector<std::string> declared;
  std::string opening;
  for (std::size_t i = 0; i < names.size(); ++i) {
    const CppParameter parameter =
        cpp_parameter(names[i], holds_list(fields, i) ? fields[i] : Field::number);
    declared.push_back(parameter.declaration);
    opening += parameter.preparation;
    if (holds_list(fields, i) && fields[i] == Field::string)
      printer.list_helpers_used.insert("letters");
  }
  const std::string signature = concat('(', join(declared, ", "), ") {\n", opening);
  std::string bodies;
  for (const FunctionText& law : laws) {
    printer.def_name = law.name + "_of";
    if (law.def != nullptr) {
      bodies += concat("\nInt ", printer.def_name, signature, cpp_unused(*law.def, names),
                       "  for (;;) {\n", printer.statements(*law.def, "    "), "  }\n}\n");
    }
    const std::string formula = printer.text(law.formula);
    bodies +=
        concat("\n// ", one_line(law.comment), '\n',
               has_range(law)
                   ? range_comment(law, names, wide ? 128 : 64)
                   : "// This code equals the formula wherever each of its steps fits 64 bits.\n",
               law.is_test ? "bool " : "long long ", law.name, signature,
               law.def != nullptr ? "" : cpp_unused(law.formula, names), "  return ",
               law.is_test ? formula : concat("(long long)(", formula, ')'), ";\n}\n");
  }
  std::string text = concat(
      lists ? "#include <algorithm>\n#include <string>\n#include <vector>\n" : "",
      wide ? "typedef __int128 Int;  // Some steps need the room.\n" : "typedef long long Int;\n",
      lists ? "typedef std::vector<Int> List;\n" : "");
  std::string helpers = cpp_number_helpers(printer);
  for (const ListHelper& helper : list_helpers()) {
    if (printer.list_helpers_used.contains(std::string(helper.name)) && !helper.cpp.empty())
      helpers += concat("inline ", helper.cpp, '\n');
  }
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
                         std::span<const std::string> parameters, Fields fields) {
  const std::vector<std::string> names = safe_names(parameters);
  Printer printer(Dialect::python, names);
  std::string signature = concat('(', join(names, ", "), "):\n");
  for (std::size_t i = 0; i < fields.size(); ++i) {
    if (fields[i] == Field::bag)
      signature += concat("    ", names[i], " = sorted(", names[i], ")\n");
  }
  std::string bodies;
  for (const FunctionText& law : laws) {
    printer.def_name = law.name + "_of";
    if (law.def != nullptr) {
      bodies += concat("\n\ndef ", printer.def_name, signature, "    while True:\n",
                       printer.statements(*law.def, "        "));
    }
    bodies += concat("\n\n# ", one_line(law.comment), "\ndef ", law.name, signature, "    return ",
                     law.is_test ? "bool(" : "int(", printer.text(law.formula), ")\n");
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
  for (const ListHelper& helper : list_helpers()) {
    if (printer.list_helpers_used.contains(std::string(helper.name)) && !helper.python.empty())
      text += concat("\n\ndef ", helper.name, "(a):\n    ", helper.python, '\n');
  }
  text = (text.find("math.") == std::string::npos ? "" : "import math\n") + text + bodies;
  return text.substr(text.find_first_not_of('\n'));
}

}  // namespace grundy::rules
