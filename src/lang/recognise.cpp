#include "lang/recognise.hpp"

#include <algorithm>
#include <iterator>
#include <set>

#include "base/text.hpp"
#include "lang/evaluator.hpp"

namespace grundy::rules {
namespace {

constexpr std::uint64_t most_work = 20'000'000;
constexpr std::size_t most_code_digits = 1000;

struct NotRecognised : std::exception {};

void require(bool holds) {
  if (!holds) throw NotRecognised();
}

// heap * n + free * i + inner * j + constant, for the variables i and j of two loops. As a
// condition, it says that this is not negative.
struct Linear {
  Integer heap = 0;
  Integer free = 0;
  Integer inner = 0;
  Integer constant = 0;

  Linear operator+(const Linear& o) const {
    return {heap + o.heap, free + o.free, inner + o.inner, constant + o.constant};
  }
  Linear operator*(const Integer& k) const { return {heap * k, free * k, inner * k, constant * k}; }
  Linear operator-(const Linear& o) const { return *this + (o * -1); }
};

using Conditions = std::vector<Linear>;

// The whole numbers from `least` to `most` that satisfy some bounds.
struct Span {
  Integer least = 0;
  std::optional<Integer> most = {};

  // Keeps those x with slope * x + constant >= 0.
  void bound(const Integer& slope, const Integer& constant) {
    if (slope > 0) {
      if (constant < 0) least = std::max(least, (slope - constant - 1) / slope);
    } else if (constant < 0 || slope < 0) {
      const Integer limit = constant < 0 ? -1 : constant / (0 - slope);
      most = std::min(most.value_or(limit), limit);
    }
  }
  [[nodiscard]] bool empty() const { return most && *most < least; }
};

// Conditions on two numbers that are not negative, each as x * first + y * second + constant.
struct Region {
  explicit Region(const Conditions& conditions) {
    for (const Linear& c : conditions) {
      if (c.free == 0) first.bound(c.heap, c.constant);
      if (c.heap == 0) second.bound(c.free, c.constant);
    }
    for (const Linear& c : conditions) {
      const bool implied = c.heap > 0 && c.free > 0 &&
                           (c.heap * first.least) + (c.free * second.least) + c.constant >= 0;
      if (c.heap != 0 && c.free != 0 && !implied) others.push_back(c);
    }
  }
  [[nodiscard]] bool empty() const { return first.empty() || second.empty(); }

  Span first;
  Span second;
  Conditions others;
};

class Recogniser {
 public:
  explicit Recogniser(std::size_t game) : game_(game) {}

  void add(const Rule& rule) {
    slots_.assign(rule.slots, 0);
    free_slots_.clear();
    walk(rule, rule.clauses, {});
  }

  std::vector<MoveForm> forms;

 private:
  [[nodiscard]] bool is_fixed(const Expr& expr) const {
    if (expr.op == Op::variable)
      return expr.value != 0 && std::ranges::count(free_slots_, expr.value) == 0;
    return std::ranges::all_of(expr.args, [this](const Expr& arg) { return is_fixed(arg); });
  }

  Linear linear(const Expr& expr) {
    charge_(expr.size);
    if (is_fixed(expr)) return {.constant = Evaluator(slots_, charge_).value(expr)};
    if (expr.op == Op::variable) {
      if (expr.value == 0) return {.heap = 1};
      return expr.value == free_slots_[0] ? Linear{.free = 1} : Linear{.inner = 1};
    }
    if (expr.op == Op::negate) return linear(expr.args[0]) * -1;
    require(expr.op == Op::add || expr.op == Op::subtract || expr.op == Op::multiply);
    const Linear a = linear(expr.args[0]);
    const Linear b = linear(expr.args[1]);
    if (expr.op != Op::multiply) return expr.op == Op::add ? a + b : a - b;
    require(is_fixed(expr.args[0]) || is_fixed(expr.args[1]));
    return is_fixed(expr.args[0]) ? b * a.constant : a * b.constant;
  }

  // Adds value <= bound, or with a sign of -1, value >= bound.
  void compare(const Linear& value, const Expr& bound, int sign, Conditions& conditions) {
    if (!is_fixed(bound) && bound.op == Op::call && bound.name == (sign > 0 ? "min" : "max")) {
      for (const Expr& arg : bound.args) compare(value, arg, sign, conditions);
    } else if (!is_fixed(bound) && bound.op == Op::divide && is_fixed(bound.args[1])) {
      const Integer divisor = linear(bound.args[1]).constant;
      require(divisor > 0);
      compare((value * divisor) + Linear{.constant = sign > 0 ? 0 : divisor - 1}, bound.args[0],
              sign, conditions);
    } else {
      conditions.push_back((linear(bound) - value) * sign);
    }
  }

  void condition(const Expr& expr, Conditions& conditions) {
    if (is_fixed(expr)) {
      if (linear(expr).constant == 0) conditions.push_back({.constant = -1});
    } else if (expr.op == Op::logical_and) {
      for (const Expr& arg : expr.args) condition(arg, conditions);
    } else {
      require(expr.op == Op::less || expr.op == Op::less_equal || expr.op == Op::equal);
      const Linear left = linear(expr.args[0]);
      compare(left + Linear{.constant = expr.op == Op::less ? 1 : 0}, expr.args[1], 1, conditions);
      if (expr.op == Op::equal) compare(left, expr.args[1], -1, conditions);
    }
  }

  // Adds a condition, which may hold in several cases. A number that avoids some fixed values lies
  // in one of the gaps between them.
  std::vector<Conditions> cases(const Expr& expr, Conditions conditions) {
    std::vector<Conditions> all;
    if (!is_fixed(expr) && expr.op == Op::logical_and) {
      all.push_back(std::move(conditions));
      for (const Expr& arg : expr.args) {
        for (Conditions& before : std::exchange(all, {}))
          std::ranges::move(cases(arg, std::move(before)), std::back_inserter(all));
      }
      return all;
    }
    const bool not_in = expr.op == Op::logical_not && expr.args[0].op == Op::member;
    if (is_fixed(expr) || (!not_in && expr.op != Op::not_equal)) {
      condition(expr, conditions);
      return {std::move(conditions)};
    }
    const std::vector<Expr>& sides = not_in ? expr.args[0].args : expr.args;
    const Linear number = linear(sides[0]) - (not_in ? Linear{} : linear(sides[1]));
    std::set<std::int64_t> avoided;
    if (not_in) {
      require(is_fixed(sides[1]));
      Evaluator(slots_, charge_).each(sides[1], [&](std::int64_t item) {
        charge_(100);
        avoided.insert(item);
        return true;
      });
    } else {
      avoided.insert(0);
    }
    Conditions above = conditions;
    for (const Integer value : avoided) {
      charge_(100 * above.size());
      above.push_back(Linear{.constant = value - 1} - number);
      all.push_back(std::exchange(above, conditions));
      above.push_back(number - Linear{.constant = value + 1});
    }
    all.push_back(std::move(above));
    return all;
  }

  void walk(const Rule& rule, std::span<const Clause> clauses, Conditions conditions) {
    charge_(100);
    if (clauses.empty()) {
      for (const std::vector<Piece>& pieces : rule.alternatives) move(pieces, conditions);
      return;
    }
    const Clause& clause = clauses[0];
    require(clause.kind != Clause::Kind::let);
    if (!clause.is_loop()) {
      for (Conditions& one : cases(clause.expr, std::move(conditions)))
        walk(rule, clauses.subspan(1), std::move(one));
      return;
    }
    const bool parts_of_list =
        clause.expr.op == Op::list && std::ranges::any_of(clause.expr.args, &Expr::is_list);
    for (const Expr& list :
         parts_of_list ? std::span(clause.expr.args) : std::span(&clause.expr, 1))
      loop(rule, clauses, list, conditions);
  }

  void loop(const Rule& rule, std::span<const Clause> clauses, const Expr& list,
            Conditions conditions) {
    const auto with = [&](std::int64_t item) {
      slots_[clauses[0].slot] = item;
      walk(rule, clauses.subspan(1), conditions);
      return true;
    };
    constexpr std::int64_t longest_unrolled = 2000;
    if (is_fixed(list) && !list.is_list()) {
      with(Evaluator(slots_, charge_).value(list));
    } else if (is_fixed(list) &&
               (list.op != Op::range ||
                (linear(list.args[1]) - linear(list.args[0])).constant < longest_unrolled)) {
      Evaluator(slots_, charge_).each(list, with);
    } else {
      require(list.op == Op::range && free_slots_.size() < 2);
      const Linear own = free_slots_.empty() ? Linear{.free = 1} : Linear{.inner = 1};
      compare(own, list.args[0], -1, conditions);
      compare(own, list.args[1], 1, conditions);
      free_slots_.push_back(static_cast<std::int64_t>(clauses[0].slot));
      walk(rule, clauses.subspan(1), std::move(conditions));
      free_slots_.pop_back();
    }
  }

  void move(const std::vector<Piece>& pieces, Conditions conditions) {
    require(pieces.size() <= 2 && std::ranges::all_of(pieces, [&](const Piece& piece) {
              return piece.is_plain() && piece.game == game_;
            }));
    if (free_slots_.size() == 2) {
      require(pieces.size() == 2);
      return split_any_amount(linear(pieces[0].args[0]), linear(pieces[1].args[0]), conditions);
    }
    Linear first = pieces.empty() ? Linear{} : linear(pieces[0].args[0]);
    const Linear both = first + (pieces.size() == 2 ? linear(pieces[1].args[0]) : Linear{});
    require(pieces.size() < 2 || (both.heap == 1 && both.free == 0));
    if (free_slots_.empty()) {
      // With no variable of its own, the first heap stands as one.
      conditions.insert(conditions.end(), {Linear{.free = 1} - first, first - Linear{.free = 1}});
      first = {.free = 1};
    }
    require(first.free == 1 || first.free == -1);
    // Restate each condition in the first heap a, and in b = n - a - offset.
    const Integer offset = pieces.size() == 2 ? 0 - both.constant : 0;
    const Linear n{.heap = 1, .free = 1, .constant = offset};
    const Linear i =
        (Linear{.heap = 1} - (n * first.heap) - Linear{.constant = first.constant}) * first.free;
    for (Linear& c : conditions) c = (n * c.heap) + (i * c.free) + Linear{.constant = c.constant};
    pieces.size() == 2 ? split(Region(conditions), {.least = offset, .most = offset})
                       : take(conditions, pieces.size());
  }

  // Here b is the amount taken. It is not known to be positive until a condition says so.
  void take(const Conditions& conditions, std::size_t parts) {
    const auto fixes_a = [](const Linear& c) {
      return c.free == 0 && c.heap < 0 && c.constant == 0;
    };
    const bool clears_only = std::ranges::any_of(conditions, fixes_a);
    Conditions stated = conditions;
    for (Linear& c : stated) {
      if (clears_only) c.heap = 0;
    }
    const Region region(stated);
    if (std::ranges::any_of(
            stated, [](const Linear& c) { return c.heap == 0 && c.free == 0 && c.constant < 0; }))
      return;
    require(region.second.least >= 1);
    if (region.empty()) return;
    Span amounts = region.second;
    Span left = region.first;
    for (const Linear& c : region.others) {
      // With one amount, a condition on the heap is one on what is left.
      require(amounts.most == amounts.least);
      left.bound(c.heap, (c.free * amounts.least) + c.constant);
    }
    if (clears_only) left.most = 0;
    if (left.empty()) return;
    require(left.least <= 1 && (!left.most || left.most == 0));
    forms.push_back({.least = amounts.least,
                     .most = amounts.most,
                     .digit = (left.least == 0 ? 1U : 0U) + (left.most ? 0U : 2U),
                     .parts = parts});
  }

  // With two loops, the heaps a and b and the amount t = n - a - b take the places of n, i and j.
  void split_any_amount(const Linear& a, const Linear& b, const Conditions& conditions) {
    const Integer determinant = (a.free * b.inner) - (a.inner * b.free);
    require(determinant == 1 || determinant == -1);
    const Linear n{.heap = 1, .free = 1, .inner = 1};
    const Linear x = Linear{.heap = 1, .constant = 0 - a.constant} - (n * a.heap);
    const Linear y = Linear{.free = 1, .constant = 0 - b.constant} - (n * b.heap);
    const Linear i = ((x * b.inner) - (y * a.inner)) * determinant;
    const Linear j = ((y * a.free) - (x * b.free)) * determinant;
    Span amounts;
    bool never_adds = false;
    Conditions on_heaps;
    Conditions mixed;
    for (const Linear& old : conditions) {
      const Linear c =
          (n * old.heap) + (i * old.free) + (j * old.inner) + Linear{.constant = old.constant};
      if (c.inner != 0 && c.heap == 0 && c.free == 0) {
        amounts.bound(c.inner, c.constant);
        never_adds = never_adds || (c.inner > 0 && c.constant < c.inner);
      } else {
        (c.inner == 0 ? on_heaps : mixed).push_back(c);
      }
    }
    const Region region(on_heaps);
    require(never_adds && std::ranges::all_of(mixed, [&](const Linear& c) {
              return c.heap >= 0 && c.free >= 0 && c.inner > 0 &&
                     (c.heap * region.first.least) + (c.free * region.second.least) +
                             (c.inner * amounts.least) + c.constant >=
                         0;
            }));
    split(region, amounts);
  }

  void split(const Region& region, const Span& amounts) {
    if (region.empty() || amounts.empty()) return;
    require(!region.first.most && !region.second.most && region.first.least <= 1 &&
            region.second.least <= 1 && region.others.size() <= 1);
    const bool first_may_vanish = region.first.least == 0;
    const bool second_may_vanish = region.second.least == 0;
    bool one_left = first_may_vanish || second_may_vanish;
    bool unequal = false;
    if (!region.others.empty()) {
      // An order between the two heaps loses no split, and a strict one loses only the even ones.
      const Linear& order = region.others[0];
      require(order.heap * order.free == -1 && (order.constant == 0 || order.constant == -1));
      unequal = order.constant == -1;
      one_left = order.heap < 0 ? first_may_vanish : second_may_vanish;
    }
    const bool none_left = first_may_vanish && second_may_vanish && !unequal;
    require(amounts.least > 0 || (amounts.least == 0 && !one_left));
    forms.push_back({.least = amounts.least,
                     .most = amounts.most,
                     .digit = 4U + (one_left ? 2U : 0U) + (none_left ? 1U : 0U),
                     .parts = 2,
                     .unequal = unequal});
  }

  std::size_t game_;
  std::vector<std::int64_t> slots_;
  std::vector<std::int64_t> free_slots_;
  std::uint64_t work_ = 0;
  Charge charge_ = [this](std::uint64_t work) { require((work_ += work) < most_work); };
};

// Splits that differ only in amounts that follow each other are one.
std::vector<MoveForm> merged_forms(const std::vector<MoveForm>& forms) {
  std::vector<MoveForm> merged;
  for (const MoveForm& form : forms) {
    const auto same_kind = std::find_if(merged.rbegin(), merged.rend(), [&](const MoveForm& old) {
      return old.digit == form.digit && old.parts == form.parts && old.unequal == form.unequal;
    });
    if (form.digit >= 4 && same_kind != merged.rend() && same_kind->most == form.least - 1) {
      same_kind->most = form.most;
    } else {
      merged.push_back(form);
    }
  }
  return merged;
}

// Moves that leave one heap or none, with no largest amount: the gaps between them are barred.
std::string name_all_but(std::vector<MoveForm> forms) {
  std::ranges::sort(forms, {}, &MoveForm::least);
  std::vector<std::string> gaps;
  Integer next = 1;
  for (const MoveForm& form : forms) {
    if (form.least > next) {
      require(form.least - 1 <= largest_barred_amount);
      gaps.push_back(form.least == next + 1
                         ? next.to_string()
                         : next.to_string() + ".." + (form.least - 1).to_string());
    }
    if (!form.most) break;
    next = std::max(next, *form.most + 1);
  }
  return gaps.empty() ? "nim" : "all-but:" + join(gaps, ",");
}

// Empty for a take-and-break game whose code would be too long.
std::string name_game(const std::vector<MoveForm>& forms) {
  require(!forms.empty());
  const auto all = [&](auto holds) { return std::ranges::all_of(forms, holds); };
  const auto takes_any = [](const MoveForm& form) {
    return form.least == 1 && !form.most && form.digit == 3;
  };
  const auto only_splits = [](const MoveForm& form) { return form.most == 0 && form.digit == 4; };
  if (all([&](const MoveForm& form) { return only_splits(form) && form.unequal; })) return "grundy";
  require(all([](const MoveForm& form) { return !form.unequal; }));
  if (all(takes_any)) return "nim";
  if (!all(only_splits) &&
      all([&](const MoveForm& form) { return takes_any(form) || only_splits(form); }))
    return "lasker";

  if (all([](const MoveForm& form) { return form.digit == 3 && form.most; })) {
    std::string game = "subtract:";
    for (const MoveForm& form : forms)
      game += concat(&form == forms.data() ? "" : ",", form.least.to_string(), "..",
                     form.most->to_string());
    return game;
  }
  if (all([](const MoveForm& form) { return form.digit == 3; })) return name_all_but(forms);
  if (!all([](const MoveForm& form) { return form.most && form.most <= most_code_digits; })) {
    require(!all([](const MoveForm& form) { return form.digit < 4; }));
    return "";
  }
  std::vector<unsigned> digits(2);
  for (const MoveForm& form : forms) {
    digits.resize(std::max<std::size_t>(digits.size(), form.most->clamped() + 1));
    for (std::size_t take = form.least.clamped(); take <= form.most; ++take)
      digits[take] |= form.digit;
  }
  return concat("octal:", digits[0], '.', join(std::span(digits).subspan(1), ""));
}

// h(n) -> h(n-k) for k in squares(n), and the like.
std::optional<Recognised> recognise_named_set(const std::vector<Rule>& rules, std::size_t game) {
  if (rules.size() != 1 || rules[0].clauses.size() != 1 || rules[0].alternatives.size() != 1 ||
      rules[0].alternatives[0].size() != 1)
    return std::nullopt;
  const auto is_slot = [](const Expr& expr, std::int64_t slot) {
    return expr.op == Op::variable && expr.value == slot;
  };
  const Expr& list = rules[0].clauses[0].expr;
  const Piece& piece = rules[0].alternatives[0][0];
  if (list.op != Op::list_call || !is_slot(list.args[0], 0) || !piece.is_plain() ||
      piece.game != game)
    return std::nullopt;
  const std::string_view set = list_functions()[static_cast<std::size_t>(list.value)].set;
  const Expr& left = piece.args[0];
  if (set.empty() || left.op != Op::subtract || !is_slot(left.args[0], 0) ||
      !is_slot(left.args[1], static_cast<std::int64_t>(rules[0].clauses[0].slot)))
    return std::nullopt;
  return Recognised{.game = concat("subtract:", set),
                    .forms = {{.least = 1, .most = std::nullopt, .digit = 3}}};
}

std::optional<Recognised> recognise_rules(const std::vector<Rule>& rules, std::size_t game) {
  if (rules.empty() || rules[0].parameters.size() != 1 ||
      !std::ranges::all_of(rules, &Rule::numbers_only))
    return std::nullopt;
  if (std::optional<Recognised> named = recognise_named_set(rules, game)) return named;
  try {
    Recogniser recogniser(game);
    for (const Rule& rule : rules) recogniser.add(rule);
    const std::vector<MoveForm> forms = merged_forms(recogniser.forms);
    return Recognised{.game = name_game(forms), .forms = forms};
  } catch (const NotRecognised&) {
    return std::nullopt;
  } catch (const Fault&) {
    return std::nullopt;
  }
}

}  // namespace

// The simplifier may turn a short fixed loop, which can be unrolled, into one that depends on the
// heap. So the rules as written get a second try.
std::optional<Recognised> recognise(const Program& program, std::size_t game) {
  const std::optional<Recognised> found = recognise_rules(program.games[game].rules, game);
  return found ? found : recognise_rules(program.games[game].written, game);
}

}  // namespace grundy::rules
