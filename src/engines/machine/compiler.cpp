#include <algorithm>
#include <functional>
#include <map>

#include "engines/machine/bytecode.hpp"
#include "lang/evaluator.hpp"
#include "lang/list_steps.hpp"

namespace grundy::rules {
namespace {

using Register = std::uint32_t;

// Past these, a def is left to the plain evaluator, so the code and the compiler's stack stay
// small.
constexpr std::size_t longest_expanded_code = 20'000;
constexpr std::size_t deepest_expansion = 400;

bool is_literal(const Expr& expr) {
  const bool gathers = expr.op == Op::list || (expr.op == Op::negate && expr.args[0].value >= 0);
  return expr.op == Op::constant || expr.op == Op::data ||
         (gathers && std::ranges::all_of(expr.args, is_literal));
}

bool holds_numbers(const Expr& list) {
  return list.type.is_string() || list.type == Type::numbers();
}

class Compiler {
 public:
  Bytecode compile(std::span<const Rule> rules) {
    out_.registers.resize(rules[0].parameters.size());
    for (const Rule& rule : rules) {
      slots_.resize(std::max(rule.slots, rule.parameters.size()));
      for (Register i = 0; i < rule.parameters.size(); ++i) slots_[i] = i;
      cases(rule.clauses, [&] {
        for (const std::vector<Piece>& move : rule.alternatives) {
          Label void_move;
          pieces(move, void_move);
          emit({Code::offer});
          land(void_move);
          emit({Code::clear});
        }
      });
    }
    emit({Code::stop});
    return std::move(out_);
  }

 private:
  // The jumps that wait for one place in the code.
  using Label = std::vector<std::size_t>;
  using Body = std::function<void()>;
  using Turn = std::function<void(Register)>;

  Register fresh(Value initial = 0) {
    out_.registers.push_back(initial);
    return static_cast<Register>(out_.registers.size() - 1);
  }
  Register constant(Value value) {
    const auto found = constants_.find(value);
    return found != constants_.end() ? found->second : constants_[value] = fresh(value);
  }
  [[nodiscard]] std::uint32_t here() const { return static_cast<std::uint32_t>(out_.code.size()); }
  void emit(const Instruction& instruction) { out_.code.push_back(instruction); }
  Register compute(Code code, Register b = 0, Register c = 0, const Expr* node = nullptr) {
    allocations_ += code == Code::finish || code == Code::step || code == Code::invoke ? 1 : 0;
    const Register result = fresh();
    emit({.code = code, .a = result, .b = b, .c = c, .node = node});
    return result;
  }
  void jump(Label& label, Code code = Code::jump, Register a = 0, Register b = 0) {
    label.push_back(here());
    emit({code, a, b});
  }
  void land(const Label& label) {
    for (const std::size_t from : label) out_.code[from].to = here();
  }

  // Runs `then` if the condition holds, and `otherwise`, if there is one, if it does not.
  void branch(const Expr& condition, const Body& then, const Body& otherwise = {}) {
    Label no;
    Label end;
    jump_if(condition, /*wanted=*/false, no);
    then();
    if (otherwise) jump(end);
    land(no);
    if (otherwise) otherwise();
    land(end);
  }

  void jump_if(const Expr& test, bool wanted, Label& label) {
    const std::vector<Expr>& args = test.args;
    Label past;
    if (test.op == Op::logical_not) {
      jump_if(args[0], !wanted, label);
    } else if (test.op == Op::logical_and || test.op == Op::logical_or) {
      const bool decisive = test.op == Op::logical_or;
      jump_if(args[0], decisive, decisive == wanted ? label : past);
      jump_if(args[1], wanted, label);
    } else if (test.op == Op::member) {
      jump_if_among(value(args[0]), args[1], wanted ? label : past);
      if (!wanted) jump(label);
    } else if (test.op >= Op::less && test.op <= Op::not_equal) {
      jump_if_ordered(test, wanted, label, past);
    } else {
      jump(label, wanted ? Code::if_not_equal : Code::if_equal, value(test), constant(0));
    }
    land(past);
  }

  void jump_if_ordered(const Expr& test, bool wanted, Label& label, Label& past) {
    const bool equality = test.op == Op::equal || test.op == Op::not_equal;
    const bool if_equal = (test.op == Op::equal) == wanted;
    const Expr& left = test.args[0];
    const bool lists = equality && is_step(left, ListStep::compare) && holds_numbers(left.args[0]);
    const Register a = value(lists ? left.args[0] : left);
    const Register b = value(lists ? left.args[1] : test.args[1]);
    if (lists) {
      jump(if_equal ? label : past, Code::if_same_items, a, b);
      if (!if_equal) jump(label);
    } else if (equality) {
      jump(label, if_equal ? Code::if_equal : Code::if_not_equal, a, b);
    } else {
      jump(label, (test.op == Op::less) == wanted ? Code::if_less : Code::if_less_equal,
           wanted ? a : b, wanted ? b : a);
    }
  }

  void jump_if_among(Register number, const Expr& list, Label& found) {
    if (list.op == Op::range) {
      Label below;
      jump(below, Code::if_less, number, value(list.args[0]));
      jump(found, Code::if_less_equal, number, value(list.args[1]));
      land(below);
    } else if (list.op == Op::list && !is_literal(list)) {
      for (const Expr& item : list.args) {
        item.op == Op::range ? jump_if_among(number, item, found)
                             : jump(found, Code::if_equal, number, value(item));
      }
    } else if (list.op == Op::for_each || list.op == Op::let) {
      each(list, [&](Register item) { jump(found, Code::if_equal, number, item); });
    } else {
      jump(found, Code::if_among, number, value(list));
    }
  }

  void bind(const Expr& binder, Register value) { locals_[binder.value] = value; }

  // Compiles the def's body in place of a call, unless that is one of its own.
  bool expand(const Expr& call, const std::function<void(const Expr&)>& use) {
    const Expr& body = call.routine->body;
    if (std::ranges::count(expanding_, call.routine) > 0 ||
        here() + body.size > longest_expanded_code || depth_ + body.depth > deepest_expansion)
      return false;
    std::map<Value, Register> locals;
    for (const Expr& arg : call.args) locals.emplace(std::ssize(locals), value(arg));
    std::swap(locals, locals_);
    expanding_.push_back(call.routine);
    depth_ += body.depth;
    use(body);
    depth_ -= body.depth;
    expanding_.pop_back();
    locals_ = std::move(locals);
    return true;
  }

  Register with_operands(Code code, const Expr& expr) {
    std::vector<Register> operands;
    for (const Expr& arg : expr.args) operands.push_back(value(arg));
    const auto first = static_cast<Register>(out_.operands.size());
    out_.operands.insert(out_.operands.end(), operands.begin(), operands.end());
    return compute(code, first, 0, &expr);
  }

  Value literal(const Expr& expr) {
    if (expr.op != Op::list) return expr.op == Op::negate ? -literal(expr.args[0]) : expr.value;
    std::vector<Value> items;
    for (const Expr& item : expr.args) items.push_back(literal(item));
    return out_.constants.copy(items);
  }

  // Whether `append` has a way of its own to build this list.
  static bool is_built(const Expr& expr) {
    const bool rearranges = is_step(expr, ListStep::sorted) || is_step(expr, ListStep::remove);
    return expr.op == Op::range || expr.op == Op::list || expr.op == Op::list_call ||
           expr.op == Op::for_each || is_step(expr, ListStep::join) ||
           is_step(expr, ListStep::slice) || (rearranges && holds_numbers(expr));
  }

  Register value(const Expr& expr) {
    const std::vector<Expr>& args = expr.args;
    if (is_literal(expr)) return constant(literal(expr));
    if (is_built(expr)) {
      const Register bottom = compute(Code::height);
      const bool outer = std::exchange(keeps_lists_, !holds_numbers(expr));
      append(expr);
      keeps_lists_ = outer;
      return compute(Code::finish, bottom);
    }
    Register result = 0;
    const auto set = [&](Register from) { emit({Code::move, result, from}); };
    switch (expr.op) {
      case Op::variable:
        return slots_[static_cast<std::size_t>(expr.value)];
      case Op::local:
        return locals_.at(expr.value);
      case Op::let:
        bind(expr, value(args[0]));
        return value(args[1]);
      case Op::invoke:
        return expand(expr, [&](const Expr& body) { result = value(body); })
                   ? result
                   : with_operands(Code::invoke, expr);
      case Op::step:
        if (is_step(expr, ListStep::length)) return compute(Code::length, value(args[0]));
        return with_operands(Code::step, expr);
      case Op::choose:
        result = fresh();
        branch(args[0], [&] { set(value(args[1])); }, [&] { set(value(args[2])); });
        return result;
      case Op::logical_and:
      case Op::logical_or: {
        Label end;
        result = fresh();
        set(value(args[0]));
        jump(end, expr.op == Op::logical_or ? Code::if_not_equal : Code::if_equal, result,
             constant(0));
        set(value(args[1]));
        land(end);
        return result;
      }
      case Op::logical_not:
      case Op::member:
      case Op::less:
      case Op::less_equal:
      case Op::equal:
      case Op::not_equal:
        result = fresh();
        branch(expr, [&] { set(constant(1)); }, [&] { set(constant(0)); });
        return result;
      default:
        result = value(args[0]);
        return compute(code_for(expr.op), result, args.size() > 1 ? value(args[1]) : result, &expr);
    }
  }

  static Code code_for(Op op) {
    constexpr std::array<std::pair<Op, Code>, 11> codes{{{Op::add, Code::add},
                                                         {Op::subtract, Code::subtract},
                                                         {Op::multiply, Code::multiply},
                                                         {Op::divide, Code::divide},
                                                         {Op::modulo, Code::modulo},
                                                         {Op::bit_and, Code::bit_and},
                                                         {Op::bit_or, Code::bit_or},
                                                         {Op::bit_xor, Code::bit_xor},
                                                         {Op::shift_left, Code::shift_left},
                                                         {Op::shift_right, Code::shift_right},
                                                         {Op::index, Code::item}}};
    const auto* const found = std::ranges::find(codes, op, &std::pair<Op, Code>::first);
    return found == codes.end() ? Code::apply : found->second;
  }

  // Pushes the items of a list.
  void append(const Expr& list) {
    const std::vector<Expr>& args = list.args;
    const auto operands = [&](Code code) {
      std::array<Register, 3> all{};
      for (std::size_t i = 0; i < args.size(); ++i) all[i] = value(args[i]);
      emit({.code = code, .a = all[0], .b = all[1], .c = all[2], .node = &list});
    };
    if (list.op == Op::list) {
      for (const Expr& item : args)
        item.op == Op::range ? append(item) : emit({Code::push, value(item)});
    } else if (list.op == Op::range || list.op == Op::list_call) {
      operands(list.op == Op::range ? Code::push_range : Code::push_listed);
    } else if (is_step(list, ListStep::slice)) {
      operands(Code::push_slice);
    } else if (is_step(list, ListStep::join)) {
      for (const Expr& half : args) append(half);
    } else if (list.op == Op::choose && args[2].op == Op::list && args[2].args.empty()) {
      branch(args[0], [&] { append(args[1]); });
    } else if (list.op == Op::choose) {
      branch(args[0], [&] { append(args[1]); }, [&] { append(args[2]); });
    } else if (list.op == Op::let || list.op == Op::for_each) {
      const Turn turn = [&](Register item) {
        bind(list, item);
        append(args[1]);
      };
      list.op == Op::let ? turn(value(args[0])) : each(args[0], turn);
    } else if (is_built(list)) {
      rearrange(list);
    } else if (list.op != Op::invoke || !expand(list, [&](const Expr& body) { append(body); })) {
      emit({Code::push_all, value(list)});
    }
  }

  // Sorting and removing are done in place, on the stack.
  void rearrange(const Expr& list) {
    const Register bottom = compute(Code::height);
    append(list.args[0]);
    if (is_step(list, ListStep::sorted)) return emit({Code::sort, bottom});
    const Expr& removed = list.args[1];
    if (!is_spelled_out(removed)) return emit({Code::remove_all, bottom, value(removed)});
    for (const Expr& item : removed.args) emit({Code::remove_one, bottom, value(item)});
  }

  void count(Register first, Register last, const Turn& turn) {
    Label end;
    jump(end, Code::if_less, last, first);
    const Register counter = compute(Code::move, first);
    const Register mark = compute(Code::mark);
    const std::uint32_t top = here();
    const std::size_t before = allocations_;
    turn(counter);
    if (allocations_ != before && !keeps_lists_) emit({Code::release, mark});
    emit({.code = Code::next, .a = counter, .b = last, .c = here() - top, .to = top});
    land(end);
  }

  // The turn is compiled once, so a list that has several sources is built first.
  void each(const Expr& list, const Turn& turn) {
    const std::vector<Expr>& args = list.args;
    if (list.op == Op::range) {
      const Register first = value(args[0]);
      count(first, value(args[1]), turn);
    } else if (list.op == Op::let || list.op == Op::for_each) {
      const Turn outer = [&](Register item) {
        bind(list, item);
        each(args[1], turn);
      };
      list.op == Op::let ? outer(value(args[0])) : each(args[0], outer);
    } else if (list.op == Op::choose && args[2].op == Op::list && args[2].args.empty()) {
      branch(args[0], [&] { each(args[1], turn); });
    } else if (is_spelled_out(list) && args.size() == 1) {
      turn(value(args[0]));
    } else {
      const Register items = value(list);
      const Register last = compute(Code::subtract, compute(Code::length, items), constant(1));
      count(constant(0), last,
            [&](Register place) { turn(compute(Code::known_item, items, place)); });
    }
  }

  void cases(std::span<const Clause> clauses, const Body& body) {
    if (clauses.empty()) return body();
    const Clause& clause = clauses[0];
    const Body rest = [&] { cases(clauses.subspan(1), body); };
    const Turn turn = [&](Register item) {
      slots_[clause.slot] = item;
      rest();
    };
    if (clause.kind == Clause::Kind::test) return branch(clause.expr, rest);
    clause.is_loop() ? each(clause.expr, turn) : turn(value(clause.expr));
  }

  void pieces(std::span<const Piece> all, Label& void_move) {
    for (const Piece& piece : all) {
      const Turn once = [&](Register /*copy*/) {
        piece.name.empty() ? cases(piece.clauses, [&] { pieces(piece.pieces, void_move); })
                           : part(piece, void_move);
      };
      if (piece.copies.op == Op::constant && piece.copies.value == 1) {
        once(0);
        continue;
      }
      const Register copies = value(piece.copies);
      jump(void_move, Code::if_less, copies, constant(0));
      count(constant(1), copies, once);
    }
  }

  void part(const Piece& piece, Label& void_move) {
    for (const Expr& arg : piece.args) {
      if (!arg.is_list()) {
        jump(void_move, Code::push_natural, value(arg));
        continue;
      }
      const Register bottom = compute(Code::height);
      const bool last = &arg == &piece.args.back();
      if (!last) emit({Code::push, constant(0)});
      append(arg);
      if (!arg.type.is_string()) jump(void_move, Code::if_negative, bottom);
      if (!last) emit({Code::set_length, bottom});
    }
    emit({.code = Code::part, .b = static_cast<Register>(piece.game)});
  }

  Bytecode out_;
  std::vector<Register> slots_;
  std::map<Value, Register> locals_;
  std::map<Value, Register> constants_;
  std::vector<const Routine*> expanding_;
  std::size_t depth_ = 0;
  std::size_t allocations_ = 0;
  // While a list of lists is being built, its items must outlive the turns that make them.
  bool keeps_lists_ = false;
};

}  // namespace

Bytecode compile(std::span<const Rule> rules) { return Compiler().compile(rules); }

}  // namespace grundy::rules
