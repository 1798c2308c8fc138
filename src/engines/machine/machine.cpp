#include "engines/machine/machine.hpp"

#include <algorithm>

#include "lang/evaluator.hpp"
#include "lang/list_steps.hpp"

namespace grundy::rules {
namespace {

// Work is handed to the budget in lots of this size, which take some microseconds.
constexpr std::uint64_t work_between_charges = 8192;

// Passes on all but the first few options.
class Resumed final : public OptionSink {
 public:
  Resumed(OptionSink& sink, std::uint64_t skipped) : sink_(sink), skipped_(skipped) {}

  bool add(Option option) override { return skipped_ > 0 ? skipped_-- > 0 : sink_.add(option); }
  void charge(std::uint64_t work) override { sink_.charge(work); }
  void charge_memory(std::uint64_t bytes) override { sink_.charge_memory(bytes); }

 private:
  OptionSink& sink_;
  std::uint64_t skipped_;
};

}  // namespace

class OptionLister::Machine {
 public:
  explicit Machine(const Bytecode& bytecode)
      : bytecode_(bytecode), registers_(bytecode.registers) {}

  /// False if it gave up, after `offered` options.
  bool run(Fields fields, Key key, const std::function<const Game&(std::size_t)>& games,
           OptionSink& sink) {
    sink_ = &sink;
    games_ = &games;
    last_game_ = SIZE_MAX;
    offered = top_ = part_count_ = 0;
    arena_.release(start_);
    load_key(fields, key, arena_, registers_);
    work_ = 2 * bytecode_.code.size();
    const bool finished = execute();
    sink.charge(work_);
    return finished;
  }

  std::uint64_t offered = 0;

 private:
  // Room for more items, or null if the stack would be too tall.
  Value* grow(std::uint64_t more) {
    if (more > stack_.size() - top_) [[unlikely]] {
      if (more > max_items - top_) return nullptr;
      stack_.resize(std::min(max_items, 2 * (top_ + static_cast<std::size_t>(more))));
    }
    return stack_.data() + std::exchange(top_, top_ + static_cast<std::size_t>(more));
  }
  bool push(Items items) {
    Value* out = grow(items.size());
    if (out == nullptr) return false;
    work_ += items.size();
    // The lists are short, so a call of memmove would cost more than the copying.
    for (const Value item : items) {
      *out++ = item;
      asm("");  // NOLINT(hicpp-no-assembler)
    }
    return true;
  }
  std::span<Value> above(Value height) {
    return std::span(stack_).first(top_).subspan(static_cast<std::size_t>(height));
  }
  void settle_work() { sink_->charge(std::exchange(work_, 0)); }

  // One case for each instruction, in one loop, is the quickest portable form of an interpreter.
  // NOLINTNEXTLINE(readability-function-cognitive-complexity,readability-function-size)
  bool execute() {
    Value* const r = registers_.data();
    const Instruction* const code = bytecode_.code.data();
    for (const Instruction* next = code;;) {
      const Instruction& now = *next++;
      const auto jump_if = [&](bool holds) {
        if (holds) next = code + now.to;
      };
      switch (now.code) {
        case Code::move:
          r[now.a] = r[now.b];
          break;
        case Code::add:
          if (__builtin_add_overflow(r[now.b], r[now.c], &r[now.a])) return false;
          break;
        case Code::subtract:
          if (__builtin_sub_overflow(r[now.b], r[now.c], &r[now.a])) return false;
          break;
        case Code::multiply:
          if (__builtin_mul_overflow(r[now.b], r[now.c], &r[now.a])) return false;
          break;
        case Code::divide:
        case Code::modulo:
          if (r[now.b] >= 0 && r[now.c] > 0) {
            r[now.a] = now.code == Code::divide ? r[now.b] / r[now.c] : r[now.b] % r[now.c];
          } else if (!apply(now)) {
            return false;
          }
          break;
        case Code::bit_and:
          r[now.a] = r[now.b] & r[now.c];
          break;
        case Code::bit_or:
          r[now.a] = r[now.b] | r[now.c];
          break;
        case Code::bit_xor:
          r[now.a] = r[now.b] ^ r[now.c];
          break;
        case Code::shift_left:
          if (static_cast<std::uint64_t>(r[now.c]) > 63) return false;
          r[now.a] = r[now.b] << r[now.c];
          if (r[now.a] >> r[now.c] != r[now.b]) return false;
          break;
        case Code::shift_right:
          if (r[now.c] < 0) return false;
          r[now.a] = r[now.b] >> std::min<Value>(r[now.c], 63);
          break;
        case Code::apply:
          if (!apply(now)) return false;
          break;
        case Code::jump:
          jump_if(true);
          break;
        case Code::if_less:
          jump_if(r[now.a] < r[now.b]);
          break;
        case Code::if_less_equal:
          jump_if(r[now.a] <= r[now.b]);
          break;
        case Code::if_equal:
          jump_if(r[now.a] == r[now.b]);
          break;
        case Code::if_not_equal:
          jump_if(r[now.a] != r[now.b]);
          break;
        case Code::if_same_items: {
          const Items a = items_of(r[now.a]);
          const Items b = items_of(r[now.b]);
          work_ += a.size();
          jump_if(a.size() == b.size() && std::ranges::mismatch(a, b).in1 == a.end());
          break;
        }
        case Code::if_among: {
          const Items items = items_of(r[now.b]);
          work_ += items.size();
          jump_if(std::ranges::find(items, r[now.a]) != items.end());
          break;
        }
        case Code::next:
          if (r[now.a] == r[now.b]) break;
          ++r[now.a];
          jump_if(true);
          if ((work_ += 2 + now.c) > work_between_charges) settle_work();
          break;
        case Code::length:
          r[now.a] = std::ssize(items_of(r[now.b]));
          break;
        case Code::item: {
          const Items items = items_of(r[now.b]);
          const auto place =
              static_cast<std::uint64_t>(r[now.c] < 0 ? r[now.c] + std::ssize(items) : r[now.c]);
          if (place >= items.size()) return false;
          r[now.a] = items[static_cast<std::size_t>(place)];
          break;
        }
        case Code::known_item:
          r[now.a] = items_of(r[now.b])[static_cast<std::size_t>(r[now.c])];
          break;
        case Code::mark:
          r[now.a] = arena_.mark();
          break;
        case Code::release:
          arena_.release(r[now.a]);
          break;
        case Code::height:
          r[now.a] = static_cast<Value>(top_);
          break;
        case Code::push_natural:
          jump_if(r[now.a] < 0);
          [[fallthrough]];
        case Code::push:
          if (Value* const out = grow(1)) {
            *out = r[now.a];
            break;
          }
          return false;
        case Code::push_all:
          if (!push(items_of(r[now.a]))) return false;
          break;
        case Code::push_slice: {
          const Items items = items_of(r[now.a]);
          const auto [first, last] = slice_bounds(items.size(), r[now.b], r[now.c]);
          if (!push(items.subspan(first, last - first))) return false;
          break;
        }
        case Code::sort:
          work_ += 4 * above(r[now.a]).size();
          sort_numbers(above(r[now.a]));
          break;
        case Code::remove_one:
        case Code::remove_all: {
          constexpr std::size_t most_removed = 256;
          const Items removed =
              now.code == Code::remove_one ? Items(&r[now.b], 1) : items_of(r[now.b]);
          if (removed.size() > most_removed) return false;
          work_ += removed.size() * above(r[now.a]).size() / 2;
          top_ = static_cast<std::size_t>(r[now.a]) + remove_numbers(above(r[now.a]), removed);
          break;
        }
        case Code::finish:
          r[now.a] = arena_.copy(above(r[now.b]));
          top_ = static_cast<std::size_t>(r[now.b]);
          break;
        case Code::if_negative: {
          Value signs = 0;
          for (const Value item : above(r[now.a])) signs |= item;
          jump_if(signs < 0);
          break;
        }
        case Code::set_length:
          above(r[now.a])[0] = std::ssize(above(r[now.a])) - 1;
          break;
        case Code::part:
          if (!add_part(now.b)) return false;
          break;
        case Code::offer:
          if (!offer()) return true;
          ++next;
          [[fallthrough]];
        case Code::clear:
          top_ = part_count_ = 0;
          break;
        case Code::stop:
          return true;
        default:
          if (!slow_step(now)) return false;
      }
    }
  }

  bool apply(const Instruction& now) {
    const Expr& node = *now.node;
    const Value a = registers_[now.b];
    const Value b = registers_[now.c];
    work_ += 8;
    const Checked result = node.op == Op::call
                               ? functions()[static_cast<std::size_t>(node.value)].apply(a, b)
                               : rules::apply(node.op, a, b);
    registers_[now.a] = result.value_or(0);
    return result.has_value();
  }

  bool slow_step(const Instruction& now) {
    const Expr& node = *now.node;
    const Value first = registers_[now.a];
    bool fits = true;
    if (now.code == Code::push_listed) {
      const NumberSink add = [&](Value item) { return fits = push({&item, 1}); };
      list_functions()[static_cast<std::size_t>(node.value)].list(first, add, charge_);
      return fits;
    }
    if (now.code == Code::push_range) {
      const Value last = registers_[now.b];
      if (last < first) return true;
      const std::uint64_t gap =
          static_cast<std::uint64_t>(last) - static_cast<std::uint64_t>(first);
      Value* const out = gap < max_items ? grow(gap + 1) : nullptr;
      for (std::uint64_t i = 0; out != nullptr && i <= gap; ++i, ++work_)
        out[i] = first + static_cast<Value>(i);
      return out != nullptr;
    }
    arguments_.resize(node.args.size());
    for (std::size_t i = 0; i < arguments_.size(); ++i)
      arguments_[i] = registers_[bytecode_.operands[now.b + i]];
    registers_[now.a] = now.code == Code::step ? apply_step(node, arguments_.data(), arena_, work_)
                                               : evaluator_.call(*node.routine, arguments_);
    return true;
  }

  bool add_part(std::size_t game) {
    if (part_count_ == most_parts) return false;
    if (game != last_game_) {
      game_ = &(*games_)(game);
      last_game_ = game;
    }
    if (part_count_ == parts_.size()) {
      parts_.emplace_back();
      ends_.emplace_back();
    }
    parts_[part_count_].game = game_;
    ends_[part_count_++] = top_;
    return true;
  }

  bool offer() {
    if (numbers_.size() < top_) numbers_.resize(top_);
    Integer* const numbers = numbers_.data();
    const Value* const stack = stack_.data();
    for (std::size_t i = 0, count = top_; i < count; ++i) numbers[i] = stack[i];
    for (std::size_t i = 0, begin = 0; i < part_count_; begin = ends_[i++])
      parts_[i].key = {numbers + begin, ends_[i] - begin};
    ++offered;
    return sink_->add({parts_.data(), part_count_});
  }

  const Bytecode& bytecode_;
  std::vector<Value> registers_;
  OptionSink* sink_ = nullptr;
  const std::function<const Game&(std::size_t)>* games_ = nullptr;
  std::uint64_t work_ = 0;
  Charge charge_ = [this](std::uint64_t work) { sink_->charge(work); };
  Evaluator evaluator_{{}, charge_};
  Arena& arena_ = evaluator_.arena();
  // One list is made first, so that starting afresh stays within a block.
  Value start_ = (arena_.allocate(0), arena_.mark());
  std::vector<Value> stack_ = std::vector<Value>(64);
  std::size_t top_ = 0;
  std::vector<Value> arguments_;
  std::vector<Integer> numbers_;
  std::vector<Part> parts_;
  std::vector<std::size_t> ends_;
  std::size_t part_count_ = 0;
  std::size_t last_game_ = SIZE_MAX;
  const Game* game_ = nullptr;
};

OptionLister::OptionLister(std::span<const Rule> rules)
    : rules_(rules), bytecode_(compile(rules)) {}

OptionLister::~OptionLister() = default;

void OptionLister::list(Key key, const std::function<const Game&(std::size_t)>& games,
                        OptionSink& sink) const {
  std::unique_ptr<Machine> machine;
  if (const std::scoped_lock lock(mutex_); !idle_.empty()) {
    machine = std::move(idle_.back());
    idle_.pop_back();
  }
  if (!machine) machine = std::make_unique<Machine>(bytecode_);
  // A machine that an exception has stopped is not used again. A fault may lie in a part of a list
  // that the plain evaluator never computes, so only that one reports faults.
  std::uint64_t offered = 0;
  try {
    const bool finished = machine->run(rules_[0].fields, key, games, sink);
    offered = machine->offered;
    const std::scoped_lock lock(mutex_);
    idle_.push_back(std::move(machine));
    if (finished) return;
  } catch (const Fault&) {
    offered = machine->offered;
  }
  Resumed rest(sink, offered);
  list_options(rules_, key, games, rest);
}

}  // namespace grundy::rules
