#include "solve/joint_quotient.hpp"

#include <algorithm>
#include <map>

#include "base/text.hpp"
#include "solve/explain.hpp"
#include "solve/sinks.hpp"

namespace grundy {

JointQuotient::JointQuotient(Workspace& workspace)
    : workspace_(workspace),
      memory_(workspace.budget(), translatable("the quotient")),
      others_(workspace),
      quotient_(
          [this](std::uint32_t number, misere::OptionList& options) {
            if (number + 1 < parts_.size() || !last_options_)
              return list(parts_[number].part(), options, [](Part /*piece*/) {});
            options = *std::exchange(last_options_, std::nullopt);
          },
          workspace.budget()) {}

JointQuotient::Line& JointQuotient::line_of(const Game& game) {
  if (last_line_ != nullptr && last_line_->game == &game) return *last_line_;
  const auto found = std::ranges::find(lines_, &game, &Line::game);
  if (found != lines_.end()) return *(last_line_ = &*found);
  const BoundedMoves* const bounded = workspace_.solver(game).offers().bounded;
  return lines_.emplace_back(Line{.game = &game,
                                  .of_heaps = game.key_shape() == KeyShape::heap,
                                  .reach = bounded != nullptr ? bounded->reach() : std::nullopt});
}

std::uint32_t& JointQuotient::number_of(Part part) {
  constexpr std::uint64_t small_heaps = 1 << 16;
  Line& line = line_of(*part.game);
  const std::uint64_t heap =
      line.of_heaps ? part.key[0].to_uint64().value_or(small_heaps) : small_heaps;
  std::vector<std::uint32_t>& numbers = heap < small_heaps ? line.numbers : other_numbers_;
  const std::size_t place =
      heap < small_heaps ? static_cast<std::size_t>(heap) : others_.intern(part);
  while (numbers.size() <= place) memory_.push(numbers, absent);
  return numbers[place];
}

// Calls `missing` with each piece that is not in yet.
template <class Missing>
void JointQuotient::list(Part part, misere::OptionList& options, Missing missing) {
  // Splits are most of the work, so small heaps of the same game are looked up at once.
  const std::vector<std::uint32_t>& own = line_of(*part.game).numbers;
  const auto number = [&](Part piece) {
    const std::uint64_t heap = piece.game == part.game && !own.empty()
                                   ? piece.key[0].to_uint64().value_or(UINT64_MAX)
                                   : UINT64_MAX;
    return heap < own.size() ? own[heap] : number_of(piece);
  };
  for_each_option(part, workspace_, [&](Option option) {
    if (options.size() == options.capacity())
      workspace_.budget().expect_memory(Integer(options.size()) * 64, translatable("the quotient"));
    options.push_back(static_cast<std::uint32_t>(option.size()));
    for (const Part& piece : option) {
      if (options.emplace_back(number(piece)) == absent) missing(piece);
    }
    return true;
  });
}

void JointQuotient::finish_last() {
  const std::size_t number = quotient_.classes().size();
  if (number == parts_.size()) return;
  quotient_.add_part();
  number_of(parts_.back().part()) = static_cast<std::uint32_t>(number);
}

// Every part goes in after all that follow it.
void JointQuotient::include(Part root) {
  constexpr std::size_t bytes_per_part = 96;
  if (number_of(root) != absent) return;
  finish_last();
  Reservation memory(workspace_.budget(), translatable("the search stack"));
  std::vector<Stored> stack{Stored(root)};
  std::map<Stored, std::size_t> entered;  // The places in the stack of those that wait for others.
  while (!stack.empty()) {
    const Stored top = stack.back();
    const std::size_t place = stack.size() - 1;
    if (number_of(top.part()) != absent) {
      stack.pop_back();
      continue;
    }
    const Integer breadth = workspace_.solver(*top.game).offers().breadth(top.key);
    workspace_.budget().expect_memory(breadth * bytes_per_part, translatable("the quotient"));
    misere::OptionList options;
    list(top.part(), options, [&](Part piece) {
      workspace_.budget().charge(500);
      memory.add(2 * (bytes_per_part + piece.key.size_bytes()));
      stack.emplace_back(piece);
    });
    if (stack.size() == place + 1) {
      memory_.add(bytes_per_part + top.part().key.size_bytes());
      parts_.push_back(top);
      last_options_ = std::move(options);
      finish_last();
    } else if (const auto [first, is_new] = entered.emplace(top, place); !is_new) {
      std::vector<std::string> cycle;
      for (std::size_t i = first->second; i < place; ++i) {
        if (const auto found = entered.find(stack[i]); found != entered.end() && found->second == i)
          cycle.push_back(describe(stack[i].part()));
      }
      const std::size_t length = cycle.size();
      cycle.resize(std::min(length, most_cycle_steps_shown));
      throw cycle_error(cycle, length);
    }
  }
}

// The misere periodicity theorem. Let a move take at most k stones and leave at most m heaps, and
// let the classes repeat with period p from heap s >= 1 up to heap m(s + p) + k. Every option of
// that heap leaves one of s + p or more, so it has just the classes of options that the heap p
// smaller has. It then adds nothing to the quotient, and the same goes for each heap after it.
void JointQuotient::seek_period(Line& line) {
  const BoundedMoves::Reach reach = line.reach.value();
  if (line.count <= reach.most_taken) return;
  std::vector<Element> classes;
  for (std::size_t heap = 0; heap < line.count; ++heap)
    classes.push_back(class_of(*line.game, heap));
  const std::size_t span = (line.count - static_cast<std::size_t>(reach.most_taken)) /
                           std::max<std::size_t>(reach.most_heaps, 1);
  for (std::size_t period = 1; period < span; ++period) {
    std::size_t heap = span;
    while (heap < line.count && classes[heap] == classes[heap - period]) ++heap;
    workspace_.budget().charge(4 + heap - span);
    if (heap < line.count) continue;
    std::size_t start = span - period;
    while (start > 0 && classes[start - 1] == classes[start - 1 + period]) --start;
    line.period = {.period = period, .start = start, .saltus = 0};
    line.order_at_proof = monoid().order();
    return;
  }
}

// A larger monoid may tell apart heaps that the period joined.
const std::optional<Period>& JointQuotient::period_of(const Game& game) {
  Line& line = line_of(game);
  if (line.order_at_proof != monoid().order()) line.period.reset();
  return line.period;
}

bool JointQuotient::cover_heaps(const Game& game, const std::optional<Integer>& last) {
  Line& line = line_of(game);
  for (std::size_t next_look = line.count; !period_of(game);) {
    const bool done = last && line.count > *last;
    if (line.reach && (done || line.count >= next_look)) {
      seek_period(line);
      next_look = line.count + 1 + (line.count / 32);
    }
    if (done || line.period) break;
    workspace_.budget().report({.unit = translatable("heaps"), .done = line.count});
    const Integer heap = line.count;
    include({.game = &game, .key = {&heap, 1}});
    ++line.count;
  }
  return line.period.has_value();
}

bool JointQuotient::covers(Option parts) {
  return std::ranges::all_of(parts, [this](const Part& part) {
    workspace_.budget().charge(20);
    return period_of(*part.game) || number_of(part) != absent;
  });
}

void JointQuotient::cover(Option parts) {
  while (!covers(parts)) {
    for (const Part& part : parts) {
      if (covers({&part, 1})) continue;
      line_of(*part.game).reach ? static_cast<void>(cover_heaps(*part.game, part.key[0]))
                                : include(part);
    }
  }
}

JointQuotient::Element JointQuotient::class_of(const Game& game, const Integer& heap) {
  const Part part{.game = &game, .key = {&heap, 1}};
  return class_of({&part, 1});
}

JointQuotient::Element JointQuotient::class_of(Option parts) {
  Element product = misere::identity;
  for (Part part : parts) {
    Integer like;
    if (const std::optional<Period>& period = period_of(*part.game);
        period && part.key[0] > period->start) {
      like = period->start + ((part.key[0] - period->start) % period->period);
      part.key = {&like, 1};
    }
    product = monoid().times(product, quotient_.classes().at(number_of(part)));
  }
  return product;
}

std::string name_of(const misere::Word& word) {
  constexpr unsigned letters = 26;
  std::string name;
  for (auto first = word.begin(); first != word.end();) {
    const auto last = std::upper_bound(first, word.end(), *first);
    name += static_cast<char>('a' + (*first % letters));
    if (*first >= letters) name += std::to_string(1 + (*first / letters));
    if (last - first > 1) name += '^' + std::to_string(last - first);
    first = last;
  }
  return name.empty() ? "1" : name;
}

}  // namespace grundy
