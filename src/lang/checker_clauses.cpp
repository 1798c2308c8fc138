// Clauses, and the names that they bind. Whatever is written, each checked clause binds one slot or
// one local: patterns, `zip` and `enumerate` become a plain loop and some lets.
#include <algorithm>

#include "base/text.hpp"
#include "lang/checker.hpp"
#include "lang/expression_parser.hpp"

namespace grundy::rules {
namespace {

constexpr std::size_t most_slots = 256;

bool is_atom(const Expr& expr) { return expr.args.empty() && expr.op != Op::invoke; }

}  // namespace

void Checker::declare(const std::string& name, const Type& type) {
  Expr meaning = variable(name, slots_++);
  meaning.type = type;
  names_.push_back({.name = name, .meaning = std::move(meaning)});
  most_slots_ = std::max(most_slots_, slots_);
  numbers_only_ = numbers_only_ && type.is_number();
}

std::pair<std::size_t, bool> Checker::take_slots() {
  locals_ = 0;
  return {std::exchange(most_slots_, 0), std::exchange(numbers_only_, true)};
}

Expr Checker::bind(Clause::Kind kind, const std::string& name, Expr expr, bool in_rule,
                   std::vector<Clause>& out) {
  Expr bound{.op = in_rule ? Op::variable : Op::local,
             .value = in_rule ? static_cast<std::int64_t>(slots_++) : locals_++,
             .name = name,
             .place = expr.place,
             .type = kind == Clause::Kind::loop ? expr.type.item() : expr.type};
  if (slots_ > most_slots) refuse(expr.place, tr("there are too many nested loops"));
  most_slots_ = std::max(most_slots_, slots_);
  numbers_only_ = numbers_only_ && (!in_rule || bound.type.is_number());
  out.push_back({.kind = kind,
                 .name = name,
                 .slot = static_cast<std::size_t>(bound.value),
                 .expr = std::move(expr)});
  return bound;
}

Expr Checker::share(Expr expr, bool in_rule, std::vector<Clause>& out) {
  if (is_atom(expr)) return expr;
  // A letter stays a number for as long as it can.
  if (is_step(expr, ListStep::letter))
    return seen_item(share(std::move(expr.args[0]), in_rule, out), expr.type);
  return bind(Clause::Kind::let, "_", std::move(expr), in_rule, out);
}

void Checker::bind_pattern(const Expr& pattern, Expr value, bool in_rule,
                           std::vector<Clause>& out) {
  if (pattern.op == Op::variable) {
    Expr meaning = share(std::move(value), in_rule, out);
    names_.push_back({.name = pattern.name, .meaning = std::move(meaning)});
    return;
  }
  const Place place = pattern.place;
  const std::int64_t size = std::ssize(pattern.args);
  std::vector<Expr> items;
  const bool spelled_out = is_spelled_out(value);
  const bool unlike = value.type.is(Type::Kind::tuple);
  if (spelled_out || unlike) {
    const std::size_t given = unlike ? value.type.parts().size() : value.args.size();
    if (given != pattern.args.size())
      refuse(place, tr("there are {} names for {}", size, counted(given, "{} item", "{} items")));
  } else if (value.type.is_number()) {
    refuse(place, tr("there are {} names for {}", size, value.type.described()));
  }
  if (spelled_out) {
    items = std::move(value.args);
  } else {
    if (!unlike) value = expect_sequence(std::move(value));
    const Type type = value.type;
    const Expr whole =
        share(step(ListStep::unpack, place, exprs(std::move(value), rules::number(size)), type),
              in_rule, out);
    for (std::int64_t i = 0; i < size; ++i) items.push_back(index(place, whole, rules::number(i)));
  }
  for (std::size_t i = 0; i < items.size(); ++i)
    bind_pattern(pattern.args[i], std::move(items[i]), in_rule, out);
}

Expr Checker::each_item_of(Expr list, const std::string& name, bool in_rule,
                           std::vector<Clause>& out) {
  list = expect_sequence(std::move(list));
  const Type type = list.type;
  return seen_item(bind(Clause::Kind::loop, name, std::move(list), in_rule, out), type);
}

Expr Checker::each_item(const Expr& written, const std::string& name, bool in_rule,
                        std::vector<Clause>& out) {
  const bool built_in = written.op == Op::apply && find_def(written.name) == nullptr;
  const bool counts = built_in && written.name == "enumerate";
  if (!counts && !(built_in && written.name == "zip"))
    return each_item_of(any(written), name, in_rule, out);

  const Place place = written.place;
  if (written.args.empty() || (counts && written.args.size() > 2))
    refuse(place, tr("this is written {}", counts ? "enumerate(a)" : "zip(a, b, ...)"));
  std::vector<Expr> lists;
  Expr length;
  for (const Expr& arg : std::span(written.args).first(counts ? 1 : written.args.size())) {
    lists.push_back(share(expect_sequence(any(arg)), in_rule, out));
    Expr own = step(ListStep::length, place, {lists.back()});
    length = lists.size() == 1 ? own : rules::call("min", exprs(std::move(length), own));
  }
  Expr last = node(Op::subtract, place, exprs(std::move(length), rules::number(1)));
  const Expr turn = bind(Clause::Kind::loop, "_",
                         node(Op::range, place, exprs(rules::number(0), last)), in_rule, out);
  std::vector<Expr> row;
  if (counts) {
    row.push_back(written.args.size() == 1 ? turn
                                           : node(Op::add, place, {turn, number(written.args[1])}));
  }
  for (const Expr& list : lists) row.push_back(index(place, list, turn));
  return list_of(std::move(row), place);
}

std::vector<Clause> Checker::clauses(std::span<const Expr> written, bool in_rule) {
  std::vector<Clause> out;
  for (const Expr& clause : written) {
    if (clause.op == Op::choose) {
      out.push_back({.kind = Clause::Kind::test, .expr = test(clause.args[0])});
      continue;
    }
    const Expr& pattern = clause.args[1];
    const bool loop = clause.op == Op::for_each;
    Expr value =
        loop ? each_item(clause.args[0], pattern.name.empty() ? "_" : pattern.name, in_rule, out)
             : any(clause.args[0]);
    if (loop && in_rule && pattern.name != "_" &&
        std::ranges::count(names_, pattern.name, &Name::name) > 0) {
      refuse(clause.args[0].place,
             tr("{} is already in use, so the loop needs another name", quote(pattern.name)));
    }
    bind_pattern(pattern, std::move(value), in_rule, out);
  }
  return out;
}

Expr Checker::under(std::vector<Clause> clauses, Expr body) {
  for (; !clauses.empty(); clauses.pop_back()) {
    Clause& clause = clauses.back();
    const Type type = body.type;
    const Place place = clause.expr.place;
    if (clause.kind == Clause::Kind::test) {
      body = node(Op::choose, place,
                  exprs(std::move(clause.expr), std::move(body), list_of({}, place)), type);
    } else {
      body = node(clause.is_loop() ? Op::for_each : Op::let, place,
                  exprs(std::move(clause.expr), std::move(body)), type);
      body.value = static_cast<std::int64_t>(clause.slot);
    }
  }
  return body;
}

Expr Checker::all_natural(Expr list) {
  const Place place = list.place;
  std::vector<Clause> loop;
  Expr item = each_item_of(std::move(list), "_", /*in_rule=*/false, loop);
  Expr signs = under(std::move(loop),
                     list_of({node(Op::less, place, exprs(item, rules::number(0)))}, place));
  return node(Op::logical_not, place, {member(place, rules::number(1), std::move(signs))});
}

}  // namespace grundy::rules
