#include "rules/evaluator.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "rules/operators.hpp"

namespace grundy::rules {
namespace {

constexpr std::uint64_t work_per_node = 4;
constexpr std::size_t most_parts = 100'000;

[[noreturn]] void fail(const Expr& expr, std::int64_t a, std::int64_t b) {
  if (expr.op == Op::call)
    throw Fault(expr.place, message(expr.name, '(', a, expr.args.size() > 1 ? message(", ", b) : "",
                                    ") has no value", a > 0 ? " in 64 bits: overflow" : ""));
  const auto* const known = std::ranges::find(operators, expr.op, &Operator::op);
  const std::string sum =
      known == operators.end() ? message("-(", a, ')') : message(a, ' ', known->symbol, ' ', b);
  if (b == 0 && (expr.op == Op::divide || expr.op == Op::modulo))
    throw Fault(expr.place, "division by zero in " + sum);
  const bool negative = b < 0 && expr.op >= Op::power && expr.op <= Op::shift_right;
  throw Fault(expr.place, negative ? sum + " has no whole value"
                                   : "overflow: " + sum + " does not fit 64 bits");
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
    if (!add(pieces)) return true;
    for (std::size_t i = 0, begin = 0; i < parts_.size(); begin = ends_[i++])
      parts_[i].key = Key(numbers_).subspan(begin, ends_[i] - begin);
    return sink_.add(parts_);
  }

 private:
  // False if the move does not exist, for want of a number that is not negative.
  bool add(std::span<const Piece> pieces) {
    for (const Piece& piece : pieces) {
      const std::int64_t copies = evaluator_.value(piece.copies);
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
      throw LimitReached(Limit::size, message("a move leaves more than ", most_parts, " parts"));
    for (const Expr& arg : piece.args) {
      sink_.charge(work_per_node * arg.size);
      if (numbers_.emplace_back(evaluator_.value(arg)) < 0) return false;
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
  if (expr.op == Op::index) {
    const std::int64_t place = value(args[1]);
    if (place < 0 || place >= std::ssize(args[0].args))
      throw Fault(expr.place,
                  message("there is no place ", place, " in a list of ", args[0].args.size()));
    return value(args[0].args[static_cast<std::size_t>(place)]);
  }
  const std::int64_t a = value(args[0]);
  switch (expr.op) {
    case Op::logical_and:
      return a != 0 ? value(args[1]) : a;
    case Op::logical_or:
      return a != 0 ? a : value(args[1]);
    case Op::choose:
      return value(args[a != 0 ? 1 : 2]);
    case Op::member:
      return contains(args[1], a) ? 1 : 0;
    default:
      break;
  }
  const std::int64_t b = args.size() > 1 ? value(args[1]) : 0;
  const Checked result = expr.op == Op::call
                             ? functions()[static_cast<std::size_t>(expr.value)].apply(a, b)
                             : apply(expr.op, a, b);
  if (!result) fail(expr, a, b);
  return *result;
}

bool Evaluator::contains(const Expr& list, std::int64_t number) {
  if (list.op == Op::range) return value(list.args[0]) <= number && number <= value(list.args[1]);
  if (list.op == Op::list)
    return std::ranges::any_of(list.args, [&](const Expr& item) {
      return item.is_list() ? contains(item, number) : value(item) == number;
    });
  return !each(list, [number](std::int64_t item) { return item != number; });
}

bool Evaluator::each(const Expr& list, const NumberSink& sink) {
  if (list.op == Op::list) {
    return std::ranges::all_of(list.args, [&](const Expr& item) {
      return item.is_list() ? each(item, sink) : sink(value(item));
    });
  }
  const std::int64_t first = value(list.args[0]);
  bool wanted = true;
  const auto offer = [&](std::int64_t item) {
    charge_(2 * work_per_node);
    return wanted = sink(item);
  };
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
  if (!clause.is_loop()) return value(clause.expr) == 0 || each_case(clauses.subspan(1), body);
  return each(clause.expr, [&](std::int64_t item) {
    slots_[clause.slot] = item;
    return each_case(clauses.subspan(1), body);
  });
}

void list_options(std::span<const Rule> rules, Key key,
                  const std::function<const Game&(std::size_t)>& games, OptionSink& sink) {
  std::vector<std::int64_t> slots(std::ranges::max_element(rules, {}, &Rule::slots)->slots);
  for (std::size_t i = 0; i < key.size(); ++i) slots[i] = key[i].to_int64().value();
  const Charge charge = [&sink](std::uint64_t work) { sink.charge(work); };
  Evaluator evaluator(slots, charge);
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
