#include "solve/cyclic_sum.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "solve/explain.hpp"
#include "solve/sinks.hpp"
#include "solve/sudden_win.hpp"

namespace grundy {
namespace {

constexpr std::uint64_t work_per_token_step = 30;

// Whether the test holds for some value. One that is out of reach matters only if none does.
template <class Test>
bool holds_for_some(const std::vector<Integer>& values, Test test) {
  std::optional<Stop> gap;
  for (const Integer& value : values) {
    bool holds = false;
    if (auto stop = attempt([&] { holds = test(value); })) gap = std::move(stop);
    if (holds) return true;
    if (gap && !is_local(*gap)) break;
  }
  if (gap) throw LimitReached(gap->limit, gap->reason);
  return false;
}

}  // namespace

CyclicSum::CyclicSum(const Position& position, Workspace& workspace)
    : position_(position),
      workspace_(workspace),
      memory_(workspace.budget(), translatable("the tokens")) {
  std::vector<Term> others;
  std::size_t index = 0;
  for (const Term& term : position.terms()) {
    if (!is_cyclic(term.game())) {
      others.push_back(term);
      index += term.part_count();
      continue;
    }
    GraphFacts& facts = as_token_game(term.game())->facts(workspace);
    for (const Integer& number : term.numbers()) {
      workspace.budget().charge(work_per_token_step);
      const Token token{.index = index++, .facts = &facts, .vertex = vertex_of({&number, 1})};
      memory_.push(tokens_, token);
      token_xor_ ^= token.addend();
      if (!token.finite() && infinite_.size() < 3) infinite_.push_back(token);
    }
  }
  others_ = Position(std::move(others));
  if (infinite_.empty()) {
    finite_parts().settle();
    outcome_ = finite_parts().outcome();
  } else if (infinite_.size() == 1 && escapes(infinite_[0], 0)) {
    outcome_ = Outcome::win;
  }
}

const CyclicSum::Token* CyclicSum::token_at(std::size_t index) const {
  const auto found = std::ranges::lower_bound(tokens_, index, {}, &Token::index);
  return found != tokens_.end() && found->index == index ? &*found : nullptr;
}

std::size_t CyclicSum::index_among_others(std::size_t index) const {
  const auto before = std::ranges::lower_bound(tokens_, index, {}, &Token::index) - tokens_.begin();
  return index - static_cast<std::size_t>(before);
}

NormalSum& CyclicSum::finite_parts() {
  if (!finite_) finite_.emplace(others_, token_xor_, workspace_);
  return *finite_;
}

bool CyclicSum::finite_parts_equal(const Integer& value) {
  if (!finite_value_ && finite_parts().has_nimber(value)) finite_value_ = value;
  return finite_value_ == value;
}

// Whether the one infinite token can move to the value of the finite parts, xor `change`.
bool CyclicSum::escapes(const Token& token, const Integer& change) {
  return holds_for_some(token.facts->values().finite_options(token.vertex),
                        [&](const Integer& value) { return finite_parts_equal(value ^ change); });
}

std::optional<Integer> CyclicSum::nimber(bool insist) {
  return infinite() ? std::nullopt : finite_parts().nimber(insist);
}

std::vector<Integer> CyclicSum::finite_options() {
  if (infinite_.size() != 1) return {};
  std::vector<Integer> values = infinite_[0].facts->values().finite_options(infinite_[0].vertex);
  for (Integer& value : values) value ^= finite_parts().value(/*insist=*/true).value();
  std::ranges::sort(values);
  return values;
}

// From the lowest counter up, until `visit` returns false.
template <class Visit>
void CyclicSum::for_each_winning_step(const Token& token, Visit visit) {
  if (infinite() && token.finite()) return;
  const GeneralisedValues& values = token.facts->values();
  std::vector<Vertex> steps;
  for (const Vertex next : token.facts->graph().successors(token.vertex)) {
    workspace_.budget().charge(work_per_token_step);
    if (values.finite(next)) steps.push_back(next);
  }
  std::ranges::sort(steps, {}, [&](Vertex next) { return values.counter(next); });
  for (const Vertex next : steps) {
    if (finite_parts_equal(token.addend() ^ values.value(next)) && !visit(next)) return;
  }
}

std::optional<std::size_t> CyclicSum::other_part_with_a_win(std::optional<Stop>& gap) {
  std::optional<std::size_t> found;
  for_each_part(position_, workspace_, [&](std::size_t index, Part part, Solver& solver) {
    if (token_at(index) != nullptr) return true;
    Visitor sink(workspace_, [&](Option /*option*/) {
      found = index;
      return false;
    });
    if (auto stop = attempt([&] { winning_moves(index, part.key, solver, sink); })) {
      if (!is_local(*stop)) throw LimitReached(stop->limit, stop->reason);
      gap = std::move(stop);
    }
    return !found;
  });
  return found;
}

std::optional<std::size_t> CyclicSum::leading_part() {
  if (infinite()) return infinite_[0].index;
  std::optional<Stop> gap;
  std::optional<std::size_t> best = other_part_with_a_win(gap);
  if (best) return best;
  std::int64_t best_fall = 0;
  for (const Token& token : tokens_) {
    const GeneralisedValues& values = token.facts->values();
    for_each_winning_step(token, [&](Vertex next) {
      const std::int64_t fall = std::int64_t{values.counter(token.vertex)} - values.counter(next);
      if (fall > best_fall) best = token.index;
      best_fall = std::max(best_fall, fall);
      return false;
    });
  }
  if (!best && gap) throw LimitReached(gap->limit, gap->reason);
  return best;
}

void CyclicSum::winning_moves(std::size_t index, Key key, Solver& solver, OptionSink& sink) {
  if (const Token* const token = token_at(index)) {
    for_each_winning_step(*token, [&](Vertex next) { return sink.add_heap(solver.game(), next); });
  } else if (!infinite()) {
    finite_parts().winning_moves(index_among_others(index), key, solver, sink);
  }
}

std::optional<Integer> CyclicSum::count_winning_moves(std::size_t index, Key key, Solver& solver) {
  if (infinite() || token_at(index) != nullptr) return std::nullopt;
  return finite_parts().count_winning_moves(index_among_others(index), key, solver);
}

// No move from a draw leads to a loss, so it is enough that the opponent does not win.
bool CyclicSum::draws_after(const Token& token, Vertex next) {
  const Token moved{.index = token.index, .facts = token.facts, .vertex = next};
  std::vector<Token> left = infinite_;
  std::erase_if(left, [&](const Token& other) { return other.index == token.index; });
  if (!moved.finite()) left.push_back(moved);
  if (left.size() != 1) return !left.empty();
  return !escapes(left[0], token.addend() ^ moved.addend());
}

void CyclicSum::drawing_moves(std::size_t index, Key key, Solver& solver, OptionSink& sink) {
  if (const Token* const token = token_at(index)) {
    for (const Vertex next : token->facts->graph().successors(token->vertex)) {
      workspace_.budget().charge(work_per_token_step);
      if (draws_after(*token, next) && !sink.add_heap(solver.game(), next)) return;
    }
    return;
  }
  const std::vector<Integer> exits =
      infinite_.size() > 1 ? std::vector<Integer>()
                           : infinite_[0].facts->values().finite_options(infinite_[0].vertex);
  filter_options({.game = &solver.game(), .key = key}, workspace_, sink, [&](Option option) {
    if (!is_careful(option, workspace_)) return false;
    if (exits.empty()) return true;
    if (const std::optional<Integer> value = finite_parts().value(/*insist=*/false)) {
      return !std::ranges::binary_search(exits,
                                         *value ^ solver.nimber(key) ^ nim_sum(option, workspace_));
    }
    const Position after = Move(others_, index_among_others(index), option).apply(others_);
    NormalSum sum(after, token_xor_, workspace_);
    return !holds_for_some(exits, [&](const Integer& value) { return sum.has_nimber(value); });
  });
}

Message CyclicSum::method() {
  Message values = tr("generalised Sprague-Grundy values (Smith, Fraenkel)");
  if (finite_ && others_.part_count() > 0) return tr("{}; {}", values, finite_->method());
  return values;
}

Message CyclicSum::value_text(std::size_t index) {
  if (const Token* const token = token_at(index)) {
    return describe_value(token->facts->values(), token->vertex);
  }
  const Part part = position_.part(index);
  Message text = tr("not computed");
  attempt_within(workspace_.budget(), quick_work / most_addends_shown,
                 [&] { text = brief(nim_sum({&part, 1}, workspace_)); });
  return text;
}

void CyclicSum::explain(Steps& steps) {
  Step values{
      .text = tr("With cycles, a vertex has a generalised Sprague-Grundy value. It is the mex of "
                 "its options' finite values, if every other option can be moved back to that "
                 "value without going round for ever. If not, it is infinite, and inf(...) lists "
                 "the finite values that it can move to."),
      .cells = {{tr("part"), tr("value")}}};
  for (std::size_t index = 0; index < std::min(position_.part_count(), most_addends_shown); ++index)
    values.cells.push_back({describe(position_.part(index)), value_text(index)});
  if (position_.part_count() > most_addends_shown) values.cells.push_back({"...", ""});
  steps.push_back(std::move(values));

  if (infinite_.size() > 1) {
    steps.push_back(
        {tr("Parts {} and {} are both infinite. A move can make only one finite, and never has to, "
            "so this is {}.",
            infinite_[0].index, infinite_[1].index, verdict_of(outcome_))});
    return;
  }
  std::optional<Integer> total = outcome_ == Outcome::loss ? Integer(0) : finite_value_;
  if (!total && finite_) total = finite_->value(/*insist=*/false);
  if (infinite()) {
    const Message rest = total ? tr("the xor of the other parts, which is {}", *total)
                               : tr("the xor of the other parts");
    steps.push_back(
        {tr(wins() ? translatable("Only part {} is infinite. It can move to {}. So this is {}.")
                   : translatable("Only part {} is infinite. It cannot move to {}. So this is {}."),
            infinite_[0].index, rest, verdict_of(outcome_))});
    return;
  }
  steps.push_back({tr("Every value is finite, so they add by xor, to {}. So this is {}.",
                      total ? brief(*total) : tr("a value that is not 0"), verdict_of(outcome_))});
}

}  // namespace grundy
