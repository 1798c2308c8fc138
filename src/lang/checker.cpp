// Names and operators. An operand of type `nothing` never gets a value, so wherever one is met, it
// stands for the whole operation.
#include "lang/checker.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "lang/operators.hpp"

namespace grundy::rules {
namespace {

constexpr std::size_t largest_type = 64;
// Checking adds nodes of its own, and follows calls into their defs.
constexpr std::size_t deepest_checked = 2 * max_depth;

bool is_nothing(const Expr& expr) { return expr.type.is(Type::Kind::nothing); }

// The code of a string that is plainly one letter long.
std::optional<Expr> code_of(const Expr& expr) {
  if (is_step(expr, ListStep::letter)) return expr.args[0];
  if (expr.op == Op::data && expr.type.is_string() && items_of(expr.value).size() == 1)
    return number(items_of(expr.value)[0]);
  return std::nullopt;
}

}  // namespace

void Checker::count(std::size_t nodes, Place place) {
  if ((nodes_ += nodes) > 4 * max_nodes)
    refuse(place, tr("there are more than {} terms", max_nodes));
}

Expr Checker::node(Op op, Place place, std::vector<Expr> args, const std::optional<Type>& type) {
  Expr expr = make(op, std::move(args));
  expr.place = place;
  if (type) expr.type = *type;
  count(1, place);
  if (expr.depth > deepest_checked)
    refuse(place, tr("this chains more than {} operators", max_depth));
  if (expr.type.size() > largest_type) refuse(place, tr("these lists are nested too deeply"));
  return expr;
}

Expr Checker::step(ListStep step, Place place, std::vector<Expr> args, Type type) {
  Expr expr = node(Op::step, place, std::move(args), std::move(type));
  expr.value = static_cast<std::int64_t>(step);
  return expr;
}

Expr Checker::expect_number(Expr expr) {
  if (expr.type.is_sequence())
    refuse(expr.place, tr("expected a number, but this is {}", expr.type.described()));
  return expr;
}

Expr Checker::expect_sequence(Expr expr) {
  if (expr.type.is_number())
    refuse(expr.place, tr("expected a list, such as 1..n, [1, 3, 4] or divisors(n)"));
  if (expr.type.is(Type::Kind::tuple))
    refuse(expr.place, tr("expected a list whose items are all of one type"));
  if (is_nothing(expr)) return node(Op::list, expr.place, {expr}, Type::list_of(Type::nothing()));
  return expr;
}

Expr Checker::expect_type(Expr expr, const Type& type) {
  if (!common_type(expr.type, type))
    refuse(expr.place, tr("expected {}, but this is {}", type.described(), expr.type.described()));
  return expr;
}

Type Checker::expect_alike(const Type& a, const Type& b, Place place) {
  const std::optional<Type> both = common_type(a, b);
  if (!both) {
    refuse(place, tr("expected two values of one type, but these are {} and {}", a.described(),
                     b.described()));
  }
  return *both;
}

Expr Checker::number(const Expr& written) { return expect_number(any(written)); }

Expr Checker::truth(Expr expr) {
  if (!expr.type.is_sequence()) return expr;
  const Place place = expr.place;
  Expr length = step(ListStep::length, place, exprs(std::move(expr)));
  return node(Op::not_equal, place, exprs(std::move(length), rules::number(0)));
}

Expr Checker::test(const Expr& written) {
  if (written.op != Op::logical_and && written.op != Op::logical_or) return truth(any(written));
  Expr first = test(written.args[0]);
  return node(written.op, written.place, exprs(std::move(first), test(written.args[1])));
}

Expr Checker::field(const Expr& written, Field field) {
  if (field == Field::number) return number(written);
  Expr value = any(written);
  if (field == Field::string && common_type(value.type, Type::list_of(Type::string()))) {
    return step(ListStep::glue, written.place,
                exprs(text("", written.place), expect_sequence(std::move(value))), Type::string());
  }
  return expect_sequence(expect_type(std::move(value), Type::of(field)));
}

Expr Checker::any(const Expr& written) {
  if (depth_ == deepest_checked)
    refuse(written.place, tr("this is nested more than {} deep", deepest_checked));
  ++depth_;
  const Place place = written.place;
  const std::vector<Expr>& args = written.args;
  const auto checked = [&]() -> Expr {
    switch (written.op) {
      case Op::constant:
        return written;
      case Op::text:
        return text(written.name, place);
      case Op::variable:
        return name(written);
      case Op::logical_not:
        return node(written.op, place, exprs(test(args[0])));
      case Op::logical_and:
      case Op::logical_or:
        return logic(written);
      case Op::choose: {
        Expr condition = test(args[0]);
        Expr first = any(args[1]);
        return choice(place, std::move(condition), std::move(first), any(args[2]));
      }
      case Op::range: {
        Expr first = number(args[0]);
        return node(Op::range, place, exprs(std::move(first), number(args[1])));
      }
      case Op::list:
        return list(written);
      case Op::slice:
        return slice(written);
      case Op::apply:
        return call(written);
      case Op::keyword:
        refuse(place, tr("{} has no meaning here{}{}", quote(written.name + '='), "", ""));
      case Op::let:
      case Op::comprehension: {
        const Scope scope(*this);
        const bool let = written.op == Op::let;
        std::vector<Clause> bound =
            clauses(let ? std::span(&written, 1) : std::span(args).subspan(1), /*in_rule=*/false);
        Expr item = any(args[let ? 2 : 0]);
        return under(std::move(bound), let ? std::move(item) : list_of({item}, place));
      }
      default:
        return arithmetic(written);
    }
  };
  Expr result = checked();
  result.place = place;
  --depth_;
  return result;
}

Expr Checker::name(const Expr& written) {
  const auto bound = std::ranges::find(names_.rbegin(), names_.rend(), written.name, &Name::name);
  const auto constant = constants_.find(written.name);
  if (bound != names_.rend()) return bound->meaning;
  if (constant != constants_.end()) {
    count(constant->second.size, written.place);
    used_constants.insert(written.name);
    return constant->second;
  }
  if (is_reserved_function(written.name) || find_def(written.name) != nullptr)
    refuse(written.place, tr("{} is a function, so write {}(n)", written.name, written.name));
  std::vector<std::string_view> known;
  for (const Name& each : names_) known.push_back(each.name);
  for (const auto& [each, value] : constants_) known.push_back(each);
  refuse(written.place, tr("the name {} is not known here{}", quote(written.name),
                           known.empty() ? "" : tr("; the names are {}", join(known, ", "))));
}

Expr Checker::text(std::string_view letters, Place place) {
  if (library_.data.empty()) library_.data.emplace_back();
  count(letters.size() / 4, place);
  Expr expr = node(Op::data, place, {}, Type::string());
  expr.value = library_.data.back().string(letters);
  expr.name = letters;
  return expr;
}

// A range that is written among numbers is spliced in, as in [1, 3..5].
Expr Checker::list(const Expr& written) {
  std::vector<Expr> items;
  items.reserve(written.args.size());
  bool has_range = false;
  bool has_rows = false;
  for (const Expr& item : written.args) {
    const bool is_row = items.emplace_back(any(item)).is_list() && item.op != Op::range;
    has_range = has_range || item.op == Op::range;
    has_rows = has_rows || is_row;
  }
  return has_range && !has_rows ? node(Op::list, written.place, std::move(items))
                                : list_of(std::move(items), written.place);
}

Expr Checker::list_of(std::vector<Expr> items, Place place) {
  std::optional<Type> alike = Type::nothing();
  std::vector<Type> types;
  for (Expr& item : items) {
    if (item.op == Op::range) item = step(ListStep::copy, item.place, {item}, item.type);
    if (alike) alike = common_type(*alike, item.type);
    types.push_back(item.type);
  }
  return node(Op::list, place, std::move(items),
              alike ? Type::list_of(*alike) : Type(Type::Kind::tuple, std::move(types)));
}

Expr Checker::arithmetic(const Expr& written) {
  const Op op = written.op;
  const Place place = written.place;
  Expr a = any(written.args[0]);
  if (written.args.size() == 1) return node(op, place, exprs(expect_number(std::move(a))));
  Expr b = op == Op::index ? number(written.args[1]) : any(written.args[1]);
  if (op == Op::member) return member(place, std::move(a), expect_sequence(std::move(b)));
  if (is_nothing(a) || is_nothing(b)) return is_nothing(a) ? a : b;
  if (op == Op::index) return index(place, std::move(a), std::move(b));
  if (op >= Op::less) return comparison(op, place, std::move(a), std::move(b));
  if (op == Op::multiply && a.type.is_number() != b.type.is_number()) {
    if (a.type.is_number()) std::swap(a, b);
    const Type type = a.type;
    return step(ListStep::repeat, place, exprs(expect_sequence(std::move(a)), std::move(b)), type);
  }
  if ((op != Op::add && op != Op::subtract) || a.type.is_number())
    return node(op, place, exprs(expect_number(std::move(a)), expect_number(std::move(b))));
  a = expect_sequence(std::move(a));
  // What `choose` takes from a string is a string, so it can be taken out of one.
  const Type type = expect_alike(a.type, expect_type(b, a.type).type, place);
  return step(op == Op::add ? ListStep::join : ListStep::remove, place,
              exprs(std::move(a), std::move(b)), type);
}

Expr Checker::comparison(Op op, Place place, Expr a, Expr b) {
  const Type type = expect_alike(a.type, b.type, place);
  if (!type.is_sequence()) return node(op, place, exprs(std::move(a), std::move(b)));
  if (auto x = code_of(a), y = code_of(b); x && y) return node(op, place, {*x, *y});
  a.type = type;
  Expr order = step(ListStep::compare, place, exprs(std::move(a), std::move(b)));
  return node(op, place, exprs(std::move(order), rules::number(0)));
}

// As in Python, the value is one of the operands, provided that their types allow it.
Expr Checker::logic(const Expr& written) {
  const Place place = written.place;
  Expr a = any(written.args[0]);
  Expr b = any(written.args[1]);
  if (is_nothing(a)) return a;
  if (a.type.is_number() || !common_type(a.type, b.type))
    return node(written.op, place, exprs(truth(std::move(a)), truth(std::move(b))));
  std::vector<Clause> lets;
  a = share(std::move(a), /*in_rule=*/false, lets);
  return under(std::move(lets), written.op == Op::logical_and
                                    ? choice(place, truth(a), std::move(b), a)
                                    : choice(place, truth(a), a, std::move(b)));
}

Expr Checker::choice(Place place, Expr condition, Expr a, Expr b) {
  if (auto x = code_of(a), y = code_of(b); x && y)
    return seen_item(node(Op::choose, place, {condition, *x, *y}), Type::string());
  const Type type = expect_alike(a.type, b.type, place);
  return node(Op::choose, place, exprs(std::move(condition), std::move(a), std::move(b)), type);
}

Expr Checker::member(Place place, Expr item, Expr list) {
  if (is_nothing(item)) return item;
  const bool string = list.type.is_string();
  item = expect_type(std::move(item), string ? list.type : list.type.item());
  if (const std::optional<Expr> code = string ? code_of(item) : std::nullopt) item = *code;
  if (item.type.is_number())
    return node(Op::member, place, exprs(std::move(item), std::move(list)));
  if (!string) list.type = Type::list_of(expect_alike(item.type, list.type.item(), place));
  Expr found = step(ListStep::find, place, exprs(std::move(list), std::move(item)));
  return node(Op::less_equal, place, exprs(rules::number(0), std::move(found)));
}

Expr Checker::seen_item(Expr stored, const Type& sequence) {
  if (!sequence.is_string()) return stored;
  const Place place = stored.place;
  return step(ListStep::letter, place, exprs(std::move(stored)), sequence);
}

Expr Checker::index(Place place, Expr list, Expr where) {
  std::int64_t part = 0;
  if (list.type.is(Type::Kind::tuple)) {
    const std::int64_t size = std::ssize(list.type.parts());
    const bool from_end = where.op == Op::negate;
    const Expr& given = from_end ? where.args[0] : where;
    part = from_end ? size - given.value : given.value;
    if (given.op != Op::constant || given.value < 0 || part < 0 || part >= size) {
      refuse(where.place,
             tr("these items differ in type, so the place must be a plain number below {}", size));
    }
  } else {
    list = expect_sequence(std::move(list));
  }
  const Type type = list.type;
  return seen_item(node(Op::index, place, exprs(std::move(list), std::move(where)),
                        type.item(static_cast<std::size_t>(part))),
                   type);
}

Expr Checker::slice(const Expr& written) {
  std::vector<Expr> args = exprs(any(written.args[0]));
  if (is_nothing(args[0])) return args[0];
  args[0] = expect_sequence(std::move(args[0]));
  const bool strides = written.args[3].op != Op::omitted;
  for (std::size_t i = 1; i < (strides ? 4 : 3); ++i) {
    const Expr& bound = written.args[i];
    const Value usual = strides ? left_out : i == 1 ? 0 : INT64_MAX;
    args.push_back(bound.op == Op::omitted ? rules::number(usual) : number(bound));
  }
  const Type type = args[0].type;
  return step(strides ? ListStep::stride : ListStep::slice, written.place, std::move(args), type);
}

}  // namespace grundy::rules
