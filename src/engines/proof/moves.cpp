#include "engines/proof/moves.hpp"

#include <algorithm>
#include <map>

#include "base/text.hpp"
#include "lang/code_range.hpp"
#include "lang/evaluator.hpp"
#include "lang/linear_form.hpp"
#include "lang/list_steps.hpp"

namespace grundy::proof {
namespace {

using rules::Clause;
using rules::make;
using rules::number;

constexpr std::size_t most_families = 4096;
constexpr std::size_t most_terms = 200'000;
constexpr std::size_t most_unrolled = 512;

[[noreturn]] void too_large() { throw OutOfReach(tr("the rule has too many cases")); }

Expr both(std::optional<Expr> a, Expr b) {
  return a ? make(Op::logical_and, std::move(*a), std::move(b)) : std::move(b);
}

// Puts expressions in the place of names, and computes whatever no longer has a variable.
class Flattener {
 public:
  Flattener(std::size_t arity, Budget& budget) : slots(first_variables(arity)), budget_(budget) {}

  std::vector<Expr> slots;
  /// Expressions that were computed on the way, though the result may not mention them.
  std::vector<Expr> dropped;

  Expr flat(const Expr& expr) {
    budget_.charge(100);
    if (expr.op == Op::variable) return slots[static_cast<std::size_t>(expr.value)];
    if (expr.op == Op::local) return locals_.at(expr.value);
    if (expr.op == Op::data) return spelled_out(expr.value, expr.type);
    if (expr.op == Op::let) {
      dropped.push_back(locals_[expr.value] = flat(expr.args[0]));
      return flat(expr.args[1]);
    }
    if (expr.op == Op::for_each) return unrolled(expr);
    Expr copy = make(expr.op, {});
    copy.value = expr.value;
    copy.name = expr.name;
    copy.place = expr.place;
    copy.type = expr.type;
    for (const Expr& arg : expr.args) {
      const Expr& part = copy.args.emplace_back(flat(arg));
      if (expr.op == Op::choose && copy.args[0].op == Op::constant)
        return flat(expr.args[copy.args[0].value != 0 ? 1 : 2]);
      copy.depth = std::max(copy.depth, part.depth + 1);
      copy.size += part.size;
    }
    if (copy.size > most_terms || copy.depth > 2 * rules::max_depth) too_large();
    return expr.op == Op::invoke ? body_of(*expr.routine, std::move(copy.args))
                                 : folded(std::move(copy));
  }

  /// The items of a list, if it has few and the text shows them.
  std::optional<std::vector<Expr>> items(const Expr& list) {
    if (rules::is_spelled_out(list)) return list.args;
    if (rules::has_variables(list)) return std::nullopt;
    std::vector<Expr> all;
    const bool few = rules::Evaluator({}, charge_).each(list, [&](rules::Value item) {
      all.push_back(spelled_out(item, list.type.item()));
      return all.size() <= most_unrolled;
    });
    return few ? std::optional(std::move(all)) : std::nullopt;
  }

 private:
  static Expr spelled_out(rules::Value value, const rules::Type& type) {
    if (!type.is_sequence()) return number(value);
    std::vector<Expr> all;
    std::size_t size = 0;
    for (const rules::Value item : rules::items_of(value)) {
      size += all.emplace_back(spelled_out(item, type.item(all.size()))).size;
      if (size > most_terms) too_large();
    }
    Expr list = make(Op::list, std::move(all));
    list.type = type;
    return list;
  }

  Expr body_of(const rules::Routine& routine, std::vector<Expr> args) {
    constexpr std::size_t deepest_call = 8;
    if (++calls_ > deepest_call)
      throw OutOfReach(tr("no method covers {}, which calls itself", routine.name));
    std::map<std::int64_t, Expr> locals;
    for (Expr& arg : args) dropped.push_back(locals[std::ssize(locals)] = std::move(arg));
    std::swap(locals, locals_);
    Expr body = flat(routine.body);
    locals_ = std::move(locals);
    --calls_;
    return body;
  }

  Expr unrolled(const Expr& loop) {
    const std::optional<std::vector<Expr>> turns = items(flat(loop.args[0]));
    std::vector<Expr> all;
    for (const Expr& turn : turns ? *turns : refuse_lists()) {
      dropped.push_back(locals_[loop.value] = turn);
      const std::optional<std::vector<Expr>> added = items(flat(loop.args[1]));
      for (const Expr& item : added ? *added : refuse_lists()) all.push_back(item);
      if (all.size() > most_terms) too_large();
    }
    Expr list = make(Op::list, std::move(all));
    list.type = loop.type;
    return list;
  }

  [[noreturn]] static const std::vector<Expr>& refuse_lists() {
    throw OutOfReach(tr("no method covers a list that is built from the position"));
  }

  Expr folded(Expr expr) {
    const std::vector<Expr>& args = expr.args;
    const bool is_lazy = expr.op == Op::range || expr.op == Op::list || expr.op == Op::list_call;
    if (!is_lazy && !args.empty() && !rules::has_variables(expr)) {
      try {
        rules::Evaluator evaluator({}, charge_);
        return spelled_out(evaluator.value(expr), expr.type);
      } catch (const rules::Fault&) {
        // It may be too large for 64 bits, or never be reached. The logic will tell.
        if (expr.op == Op::step) throw;
      }
    }
    if (expr.op == Op::index && rules::is_spelled_out(args[0]) && args[1].op == Op::constant &&
        args[1].value >= 0 && args[1].value < std::ssize(args[0].args))
      return args[0].args[static_cast<std::size_t>(args[1].value)];
    if (expr.op == Op::index && (!rules::is_spelled_out(args[0]) || expr.is_list())) refuse_lists();
    if (expr.op == Op::choose && expr.is_list()) refuse_lists();
    return expr.op == Op::step ? of_spelled_out(expr) : std::move(expr);
  }

  // The functions of a short list that are operators of its items.
  Expr of_spelled_out(const Expr& step) {
    using rules::ListStep;
    if (!rules::is_spelled_out(step.args[0])) refuse_lists();
    const std::vector<Expr>& all = step.args[0].args;
    const ListStep which = rules::step_of(step);
    if (which == ListStep::unpack && step.args[1].value == std::ssize(all)) return step.args[0];
    const bool extreme = which == ListStep::least || which == ListStep::greatest;
    if (all.empty() || all.size() > rules::max_depth / 2 || step.is_list() ||
        !(extreme || which == ListStep::total || which == ListStep::nim_sum))
      refuse_lists();
    Expr result = all[0];
    for (const Expr& item : std::span(all).subspan(1)) {
      result = extreme ? rules::call(which == ListStep::least ? "min" : "max", {result, item})
                       : make(which == ListStep::total ? Op::add : Op::bit_xor, result, item);
    }
    return result;
  }

  Budget& budget_;
  rules::Charge charge_ = [this](std::uint64_t work) { budget_.charge(work); };
  std::map<std::int64_t, Expr> locals_;
  std::size_t calls_ = 0;
};

// Whether a loop's variable is a factor, a divisor, an exponent or a place in a list. Such a loop
// must be written out to be of any use.
bool is_nonlinear_in(const Expr& expr, std::size_t slot) {
  if (!rules::mentions(expr, slot)) return false;
  const bool product =
      expr.op == Op::multiply && std::ranges::all_of(expr.args, rules::has_variables);
  const bool right =
      expr.op >= Op::divide && expr.op <= Op::shift_right && rules::mentions(expr.args[1], slot);
  return product || right || expr.op == Op::index || expr.op == Op::invoke ||
         std::ranges::any_of(expr.args,
                             [&](const Expr& arg) { return is_nonlinear_in(arg, slot); });
}

class MoveLister {
 public:
  MoveLister(std::size_t arity, std::size_t game, Budget& budget)
      : moves{.arity = arity}, game_(game), flattener_(arity, budget) {}

  void add(const rules::Rule& rule) {
    flattener_.slots.resize(std::max(rule.slots, moves.arity));
    // A message about what is out of reach then speaks in the rule's own names.
    for (std::size_t i = 0; i < moves.arity; ++i) flattener_.slots[i].name = rule.parameters[i];
    walk(rule, rule.clauses, {});
  }

  Moves moves;

 private:
  Expr flat(const Expr& written, const MoveFamily& so_far) {
    Expr expr = flattener_.flat(written);
    flattener_.dropped.push_back(expr);
    for (const Expr& each : std::exchange(flattener_.dropped, {})) {
      const std::optional<Expr> sound = has_value(each);
      if (!sound) continue;
      if (moves.faults.size() == most_families) too_large();
      MoveFamily& fault = moves.faults.emplace_back(MoveFamily{so_far.chosen, so_far.tests});
      fault.tests.push_back(make(Op::logical_not, *sound));
    }
    return expr;
  }

  // False if the test can never hold.
  static bool require(Expr test, MoveFamily& family) {
    if (test.op == Op::constant) return test.value != 0;
    family.tests.push_back(std::move(test));
    return true;
  }

  void walk(const rules::Rule& rule, std::span<const Clause> clauses, MoveFamily family) {
    if (clauses.empty()) {
      for (const std::vector<rules::Piece>& pieces : rule.alternatives) finish(pieces, family);
      return;
    }
    const Clause& clause = clauses[0];
    Expr expr = flat(clause.expr, family);
    if (clause.is_loop()) return loop(rule, clauses, expr, std::move(family));
    if (clause.kind == Clause::Kind::let) flattener_.slots[clause.slot] = expr;
    if (clause.kind == Clause::Kind::let || require(std::move(expr), family))
      walk(rule, clauses.subspan(1), std::move(family));
  }

  static bool uses_nonlinearly(const rules::Rule& rule, std::size_t slot) {
    const auto in = [slot](const Expr& expr) { return is_nonlinear_in(expr, slot); };
    const auto in_piece = [&](const rules::Piece& piece) {
      return rules::mentions(piece.copies, slot) || std::ranges::any_of(piece.args, in);
    };
    return std::ranges::any_of(rule.clauses, in, &Clause::expr) ||
           std::ranges::any_of(rule.alternatives, [&](const auto& pieces) {
             return std::ranges::any_of(pieces, in_piece);
           });
  }

  void loop(const rules::Rule& rule, std::span<const Clause> clauses, const Expr& list,
            MoveFamily family) {
    const std::size_t slot = clauses[0].slot;
    const auto go_on_with = [&](const Expr& value) {
      flattener_.slots[slot] = value;
      walk(rule, clauses.subspan(1), family);
    };
    if (list.op == Op::list) {
      for (const Expr& item : list.args)
        item.op == Op::range ? loop(rule, clauses, item, family) : go_on_with(item);
      return;
    }
    const bool written_out = list.op != Op::range || uses_nonlinearly(rule, slot);
    if (const auto items = written_out ? flattener_.items(list) : std::nullopt) {
      std::ranges::for_each(*items, go_on_with);
      return;
    }
    // No variable is negative, so one that may be counts from the start of its range.
    const std::size_t fresh = moves.arity + family.chosen.size();
    family.chosen.push_back(fresh);
    Expr value = rules::variable(clauses[0].name, fresh);
    if (list.op != Op::range) {
      family.tests.push_back(make(Op::member, value, list));
    } else {
      const Expr& first = list.args[0];
      if (first.op != Op::constant || first.value < 0) value = make(Op::add, first, value);
      family.tests.push_back(make(Op::less_equal, first, value));
      family.tests.push_back(make(Op::less_equal, value, list.args[1]));
    }
    go_on_with(value);
  }

  void finish(std::span<const rules::Piece> pieces, MoveFamily family) {
    for (const rules::Piece& piece : pieces) {
      const Expr copies = flat(piece.copies, family);
      if (piece.name.empty() || copies.op != Op::constant)
        throw OutOfReach(tr("no method covers a move whose number of parts varies"));
      if (copies.value < 0) return;
      if (copies.value == 0) continue;
      if (piece.game != game_)
        throw OutOfReach(tr("no method covers a move into another game, such as {}", piece.name));
      std::vector<Expr> part;
      for (const Expr& arg : piece.args) {
        const Expr& value = part.emplace_back(flat(arg, family));
        if (!require(value.op == Op::constant ? number(value.value >= 0 ? 1 : 0)
                                              : make(Op::less_equal, number(0), value),
                     family))
          return;
      }
      // Two copies cancel in normal play, but they must still end, and they still split.
      const std::int64_t kept = copies.value == 1 ? 1 : 2 + (copies.value % 2);
      family.parts.insert(family.parts.end(), static_cast<std::size_t>(kept), part);
    }
    if (moves.families.size() == most_families) too_large();
    moves.families.push_back(std::move(family));
  }

  std::size_t game_;
  Flattener flattener_;
};

// What the operator itself needs of its operands.
std::optional<Expr> own_condition(const Expr& expr) {
  const std::vector<Expr>& args = expr.args;
  std::optional<Expr> all;
  const auto at_least = [&](std::int64_t least, const Expr& value) {
    if (value.op == Op::constant ? value.value < least : least > 0 || !rules::never_negative(value))
      all = both(std::move(all), make(Op::less_equal, number(least), value));
  };
  if (expr.op == Op::divide || expr.op == Op::modulo) {
    if (args[1].op != Op::constant || args[1].value == 0)
      all = make(Op::not_equal, args[1], number(0));
  } else if (expr.op >= Op::power && expr.op <= Op::bit_xor) {
    if (expr.op >= Op::bit_and) at_least(0, args[0]);
    at_least(0, args[1]);
  } else if (expr.op == Op::index) {
    at_least(-std::ssize(args[0].args), args[1]);
    all = both(std::move(all), make(Op::less, args[1], number(std::ssize(args[0].args))));
  } else if (expr.op == Op::call) {
    for (const char* const name : {"ctz", "popcount", "bit_length", "isqrt", "zeckendorf_least"}) {
      if (expr.name == name) at_least(expr.name == "ctz" ? 1 : 0, args[0]);
    }
  }
  return all;
}

}  // namespace

std::optional<Expr> has_value(const Expr& expr) {
  const std::vector<Expr>& args = expr.args;
  const bool lazy =
      expr.op == Op::logical_and || expr.op == Op::logical_or || expr.op == Op::choose;
  std::optional<Expr> all;
  for (std::size_t i = 0; i < args.size(); ++i) {
    std::optional<Expr> part = has_value(args[i]);
    if (!part) continue;
    if (lazy && i > 0) {
      const bool skipped_if_true = expr.op == Op::logical_or || i == 2;
      part =
          make(Op::logical_or, skipped_if_true ? args[0] : make(Op::logical_not, args[0]), *part);
    }
    all = both(std::move(all), std::move(*part));
    if (all->size > most_terms || all->depth > 4 * rules::max_depth) too_large();
  }
  std::optional<Expr> own = own_condition(expr);
  return own ? both(std::move(all), std::move(*own)) : all;
}

Sentence MoveFamily::some(std::vector<Sentence> also) const {
  std::vector<Sentence> all;
  for (const Expr& test : tests) all.push_back(holds(test));
  std::ranges::move(also, std::back_inserter(all));
  return exists(chosen, all_of(std::move(all)));
}

bool Moves::splits() const {
  return std::ranges::any_of(families,
                             [](const MoveFamily& each) { return each.parts.size() > 1; });
}

Sentence Moves::any_move() const {
  std::vector<Sentence> all;
  for (const MoveFamily& family : families) all.push_back(family.some());
  return any_of(std::move(all));
}

Moves moves_of(std::span<const rules::Rule> rules, std::size_t game, Budget& budget) try {
  if (std::ranges::count(rules[0].fields, Field::number) < std::ssize(rules[0].fields))
    throw OutOfReach(tr("no method proves a law of lists, bags or strings"));
  MoveLister lister(rules[0].parameters.size(), game, budget);
  for (const rules::Rule& rule : rules) lister.add(rule);
  return std::move(lister.moves);
} catch (const rules::Fault& fault) {
  throw OutOfReach(fault.text());
}

Expr flattened(const Expr& formula, std::size_t arity, Budget& budget) try {
  return Flattener(arity, budget).flat(formula);
} catch (const rules::Fault& fault) {
  throw OutOfReach(fault.text());
}

}  // namespace grundy::proof
