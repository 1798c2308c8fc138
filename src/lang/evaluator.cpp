#include "lang/evaluator.hpp"

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "lang/list_steps.hpp"
#include "lang/operators.hpp"
#include "lang/wide.hpp"

namespace grundy::rules {
namespace {

constexpr std::uint64_t work_per_node = 4;

[[noreturn]] void fail(const Expr& expr, std::int64_t a, std::int64_t b) {
  if (expr.op == Op::call) {
    const Message call =
        concat(expr.name, '(', a, expr.args.size() > 1 ? concat(", ", b) : "", ')');
    throw Fault(expr.place, a > 0 ? tr("{} has no value in 64 bits: overflow", call)
                                  : tr("{} has no value", call));
  }
  const auto* const known = std::ranges::find(operators, expr.op, &Operator::op);
  const Message sum =
      known == operators.end() ? concat("-(", a, ')') : concat(a, ' ', known->symbol, ' ', b);
  if (b == 0 && (expr.op == Op::divide || expr.op == Op::modulo))
    throw Fault(expr.place, tr("division by zero in {}", sum));
  const bool negative = b < 0 && expr.op >= Op::power && expr.op <= Op::shift_right;
  throw Fault(expr.place, negative ? tr("{} has no whole value", sum)
                                   : tr("overflow: {} does not fit 64 bits", sum));
}

const Function& function_of(const Expr& call) {
  return functions()[static_cast<std::size_t>(call.value)];
}

std::size_t place_in(std::size_t size, Value given, const Expr& index) {
  const auto place = static_cast<std::size_t>(given < 0 ? given + static_cast<Value>(size) : given);
  if (given < -static_cast<Value>(size) || given >= static_cast<Value>(size))
    throw Fault(index.place, tr("there is no place {} in a list of {}", given, size));
  return place;
}

// Builds one option at a time.
class OptionBuilder {
 public:
  OptionBuilder(Evaluator& evaluator, const std::function<const Game&(std::size_t)>& games,
                OptionSink& sink)
      : evaluator_(evaluator), games_(games), sink_(sink) {}

  bool offer(std::span<const Piece> pieces) {
    numbers_.clear();
    parts_.clear();
    ends_.clear();
    const Value mark = evaluator_.arena().mark();
    const bool exists = add(pieces);
    evaluator_.arena().release(mark);
    if (!exists) return true;
    for (std::size_t i = 0, begin = 0; i < parts_.size(); begin = ends_[i++])
      parts_[i].key = Key(numbers_).subspan(begin, ends_[i] - begin);
    return sink_.add(parts_);
  }

 private:
  // False if the move does not exist, for want of a number that is not negative.
  bool add(std::span<const Piece> pieces) {
    for (const Piece& piece : pieces) {
      const std::int64_t copies = evaluator_.value_or_negative(piece.copies);
      if (copies < 0) return false;
      for (std::int64_t copy = 0; copy < copies; ++copy) {
        if (copy > 0) sink_.charge(20);
        if (!(piece.name.empty()
                  ? evaluator_.each_case(piece.clauses, [&] { return add(piece.pieces); })
                  : add_part(piece)))
          return false;
      }
    }
    return true;
  }

  bool add_part(const Piece& piece) {
    if (parts_.size() == most_parts)
      throw LimitReached(Limit::size, tr("a move leaves more than {} parts", most_parts));
    for (const Expr& arg : piece.args) {
      sink_.charge(work_per_node * arg.size);
      const Value value = evaluator_.value_or_negative(arg);
      const Items items = arg.is_list() ? items_of(value) : Items(&value, 1);
      if (std::ranges::any_of(items, [](Value item) { return item < 0; })) return false;
      require_room(numbers_.size() + items.size());
      sink_.charge(items.size());
      if (arg.is_list() && &arg != &piece.args.back()) numbers_.emplace_back(items.size());
      numbers_.insert(numbers_.end(), items.begin(), items.end());
    }
    parts_.push_back({.game = &games_(piece.game), .key = {}});
    ends_.push_back(numbers_.size());
    return true;
  }

  Evaluator& evaluator_;
  const std::function<const Game&(std::size_t)>& games_;
  OptionSink& sink_;
  std::vector<Integer> numbers_;
  std::vector<Part> parts_;
  std::vector<std::size_t> ends_;
};

}  // namespace

std::int64_t Evaluator::compound(const Expr& expr) {
  const std::vector<Expr>& args = expr.args;
  if (expr.op > Op::index || (expr.op == Op::index && !is_spelled_out(args[0]))) return give_up();
  if (expr.op == Op::index) {
    const std::int64_t place = quick(args[1]);
    if (place < 0 || place >= std::ssize(args[0].args)) return give_up();
    return quick(args[0].args[static_cast<std::size_t>(place)]);
  }
  const std::int64_t a = quick(args[0]);
  switch (expr.op) {
    case Op::logical_and:
      return a != 0 ? quick(args[1]) : a;
    case Op::logical_or:
      return a != 0 ? a : quick(args[1]);
    case Op::choose:
      return quick(args[a != 0 ? 1 : 2]);
    case Op::member:
      return contains(args[1], a) ? 1 : 0;
    default:
      break;
  }
  const std::int64_t b = args.size() > 1 ? quick(args[1]) : 0;
  const auto known = [this](const Checked& result) { return result ? *result : give_up(); };
  if (expr.op == Op::call) return known(function_of(expr).apply(a, b));
  return known(apply(expr.op, a, b));
}

bool Evaluator::contains(const Expr& list, std::int64_t number) {
  if (list.op == Op::range) return quick(list.args[0]) <= number && number <= quick(list.args[1]);
  if (list.op == Op::list)
    return std::ranges::any_of(list.args, [&](const Expr& item) {
      return item.op == Op::range ? contains(item, number) : quick(item) == number;
    });
  if (list.op != Op::list_call && list.op != Op::data) return give_up() != 0;
  // After a failure, this may be a branch that the true values never reach.
  return !failed_ && !each(list, [number](std::int64_t item) { return item != number; });
}

// A wide number, with the step that left 64 bits on the way to it. That step gets the blame if
// nothing can be made of the number.
struct Evaluator::Traced {
  Wide number;
  const Expr* step = nullptr;
  std::int64_t a = 0;
  std::int64_t b = 0;

  [[nodiscard]] std::int64_t narrow() const {
    const Checked result = number.narrow();
    if (!result) fail(*step, a, b);
    return *result;
  }
};

std::int64_t Evaluator::widely(const Expr& expr, bool any_negative) {
  failed_ = false;
  const Traced result = wide(expr);
  return any_negative && !expr.is_list() && result.number.value < 0 ? -1 : result.narrow();
}

Evaluator::Traced Evaluator::wide(const Expr& expr) {
  const std::vector<Expr>& args = expr.args;
  if (expr.op == Op::constant || expr.op == Op::variable) return {.number = {quick(expr)}};
  charge_(10 * work_per_node);
  if (expr.op == Op::index && is_spelled_out(args[0]))
    return wide(args[0].args[place_in(args[0].args.size(), wide(args[1]).narrow(), expr)]);
  if (expr.op == Op::let) {
    bind(expr, value(args[0]));
    return wide(args[1]);
  }
  if (expr.op >= Op::index) {
    const Value mark = arena_.mark();
    const Value result = of_lists(expr);
    if (!expr.is_list()) arena_.release(mark);
    return {.number = {result}};
  }
  const Traced a = wide(args[0]);
  const bool holds = a.number.value != 0;
  switch (expr.op) {
    case Op::logical_and:
      return holds ? wide(args[1]) : a;
    case Op::logical_or:
      return holds ? a : wide(args[1]);
    case Op::choose:
      return wide(args[holds ? 1 : 2]);
    case Op::member:
      return {.number = {wide_contains(args[1], a)}};
    default:
      return wide_step(expr, a, args.size() > 1 ? wide(args[1]) : Traced{});
  }
}

Evaluator::Traced Evaluator::wide_step(const Expr& expr, const Traced& a, const Traced& b) {
  constexpr std::uint64_t work_per_wide_step = 1000;
  const Checked x = a.number.narrow();
  const Checked y = b.number.narrow();
  if (x && y) {
    const Checked result =
        expr.op == Op::call ? function_of(expr).apply(*x, *y) : apply(expr.op, *x, *y);
    if (result) return {.number = {*result}};
  }
  charge_(work_per_wide_step);
  Traced result = !x ? a : !y ? b : Traced{.number = {}, .step = &expr, .a = *x, .b = *y};
  const std::optional<Wide> number = expr.op == Op::call ? apply_wide(expr.name, a.number, b.number)
                                                         : apply_wide(expr.op, a.number, b.number);
  if (!number) fail(*result.step, result.a, result.b);
  result.number = *number;
  return result;
}

bool Evaluator::wide_contains(const Expr& list, const Traced& number) {
  const auto holds = [&](Op op, const Traced& a, const Traced& b) {
    return wide_step({.op = op}, a, b).number.value != 0;
  };
  if (list.op == Op::list)
    return std::ranges::any_of(list.args,
                               [&](const Expr& item) { return wide_contains(item, number); });
  if (list.op == Op::range)
    return holds(Op::less_equal, wide(list.args[0]), number) &&
           holds(Op::less_equal, number, wide(list.args[1]));
  if (!list.is_list()) return holds(Op::equal, number, wide(list));
  return !each(list,
               [&](std::int64_t item) { return !holds(Op::equal, number, {.number = {item}}); });
}

void Evaluator::bind(const Expr& binder, Value value) {
  const auto local = static_cast<std::size_t>(binder.value);
  if (local >= locals_.size()) locals_.resize(local + 1);
  locals_[local] = value;
}

Value Evaluator::of_lists(const Expr& expr) {
  switch (expr.op) {
    case Op::data:
      return expr.value;
    case Op::local:
      return locals_[static_cast<std::size_t>(expr.value)];
    case Op::invoke:
      return call(*expr.routine, arguments(expr));
    case Op::index: {
      const Items items = items_of(value(expr.args[0]));
      return items[place_in(items.size(), value(expr.args[1]), expr)];
    }
    case Op::step: {
      std::array<Value, 4> args{};
      std::ranges::transform(expr.args, args.begin(), [&](const Expr& arg) { return value(arg); });
      std::uint64_t work = 0;
      const Value result = apply_step(expr, args.data(), arena_, work);
      charge_(work);
      return result;
    }
    default:
      return collect(expr);
  }
}

Value Evaluator::collect(const Expr& list) {
  std::vector<Value> items;
  // The items may be lists themselves, which must outlive the turns that made them.
  const bool outer = std::exchange(keeps_lists_, list.type != Type::numbers());
  each(list, [&](Value item) {
    require_room(items.size() + 1);
    items.push_back(item);
    return true;
  });
  keeps_lists_ = outer;
  return arena_.copy(items);
}

std::vector<Value> Evaluator::arguments(const Expr& call) {
  std::vector<Value> args;
  args.reserve(call.args.size());
  for (const Expr& arg : call.args) args.push_back(value(arg));
  return args;
}

Value Evaluator::call(const Routine& routine, std::vector<Value> args) {
  // Each level of an expression takes a few frames of the machine's own stack.
  constexpr std::size_t levels_per_call = 4;
  const std::size_t levels = std::max<std::size_t>(levels_per_call, routine.body.depth / 2);
  if ((depth_ += levels) > levels_per_call * max_call_depth)
    throw LimitReached(Limit::size, tr("the calls of {} nest too deeply", routine.name));
  std::vector<Value> callers = std::exchange(locals_, std::move(args));
  const Expr* next = &routine.body;
  while (next->op == Op::invoke || next->op == Op::choose || next->op == Op::let) {
    charge_(10 * work_per_node);
    if (next->op == Op::invoke) {
      locals_ = arguments(*next);
      next = &next->routine->body;
    } else if (next->op == Op::let) {
      bind(*next, value(next->args[0]));
      next = &next->args[1];
    } else {
      next = &next->args[wide(next->args[0]).number.value != 0 ? 1 : 2];
    }
  }
  const Value result = value(*next);
  locals_ = std::move(callers);
  depth_ -= levels;
  return result;
}

bool Evaluator::each(const Expr& list, const NumberSink& sink) {
  const auto turn = [&](Value item) {
    charge_(2 * work_per_node);
    const Value mark = arena_.mark();
    const bool wanted = sink(item);
    if (!keeps_lists_) arena_.release(mark);
    return wanted;
  };
  const std::vector<Expr>& args = list.args;
  switch (list.op) {
    case Op::list:
      return std::ranges::all_of(args, [&](const Expr& item) {
        return item.op == Op::range ? each(item, sink) : turn(value(item));
      });
    case Op::range:
    case Op::list_call:
      return count_through(list, turn);
    case Op::choose:
      return each(args[wide(args[0]).number.value != 0 ? 1 : 2], sink);
    case Op::let:
      bind(list, value(args[0]));
      return each(args[1], sink);
    case Op::for_each:
      return each(args[0], [&](Value item) {
        bind(list, item);
        return each(args[1], sink);
      });
    default:
      return std::ranges::all_of(items_of(value(list)), turn);
  }
}

bool Evaluator::count_through(const Expr& list, const NumberSink& sink) {
  const std::int64_t first = value(list.args[0]);
  bool wanted = true;
  const auto offer = [&](std::int64_t item) { return wanted = sink(item); };
  if (list.op == Op::list_call) {
    list_functions()[static_cast<std::size_t>(list.value)].list(first, offer, charge_);
  } else {
    const std::int64_t last = value(list.args[1]);
    for (std::int64_t item = first; item <= last && offer(item) && item < last;) ++item;
  }
  return wanted;
}

bool Evaluator::each_case(std::span<const Clause> clauses, const std::function<bool()>& body) {
  if (clauses.empty()) return body();
  const Clause& clause = clauses[0];
  charge_(work_per_node * clause.expr.size);
  const auto with = [&](Value value) {
    if (clause.kind != Clause::Kind::test) slots_[clause.slot] = value;
    return (clause.kind == Clause::Kind::test && value == 0) || each_case(clauses.subspan(1), body);
  };
  return clause.is_loop() ? each(clause.expr, with) : with(value(clause.expr));
}

void load_key(Fields fields, Key key, Arena& arena, std::span<Value> slots) {
  const auto narrow = [](const Integer& number) { return number.to_int64().value(); };
  if (fields.empty()) std::ranges::transform(key, slots.begin(), narrow);
  for (std::size_t i = 0, at = 0; i < fields.size(); ++i) {
    if (fields[i] == Field::number) {
      slots[i] = narrow(key[at++]);
      continue;
    }
    const std::size_t size = i + 1 == fields.size() ? key.size() - at : key[at++].clamped();
    const std::span<Value> items = arena.allocate(size);
    std::ranges::transform(key.subspan(at, size), items.begin(), narrow);
    slots[i] = value_of(items);
    at += size;
  }
}

void list_options(std::span<const Rule> rules, Key key,
                  const std::function<const Game&(std::size_t)>& games, OptionSink& sink) {
  std::vector<std::int64_t> slots(std::ranges::max_element(rules, {}, &Rule::slots)->slots);
  const Charge charge = [&sink](std::uint64_t work) { sink.charge(work); };
  Evaluator evaluator(slots, charge);
  load_key(rules[0].fields, key, evaluator.arena(), slots);
  OptionBuilder builder(evaluator, games, sink);
  for (const Rule& rule : rules) {
    const auto offer_all = [&] {
      return std::ranges::all_of(rule.alternatives,
                                 [&](const auto& pieces) { return builder.offer(pieces); });
    };
    if (!evaluator.each_case(rule.clauses, offer_all)) return;
  }
}

}  // namespace grundy::rules
