#include "laws/prover/law_in_use.hpp"

#include <algorithm>
#include <numeric>
#include <set>

#include "base/text.hpp"
#include "lang/evaluator.hpp"
#include "lang/printer.hpp"
#include "solve/explain.hpp"

namespace grundy::laws {
namespace {

// Every order of a move's parts is tried, to list the move once.
constexpr std::size_t most_parts_ordered = 4;
// A count of sums takes one count for each nimber.
constexpr std::size_t most_nimbers_counted = 4096;

// The checker shortens a run of over three equal parts, which changes no value but does change the
// move.
bool states_moves_exactly(const Game& game, const proof::Moves& moves) {
  const rules::Program* const program = traits_of(game).program;
  if (program == nullptr) return false;
  const auto is_exact = [](const rules::Piece& piece) {
    return piece.copies.op == rules::Op::constant && piece.copies.value <= 3;
  };
  for (const rules::Rule& rule :
       std::ranges::find(program->games, game.name(), &rules::Definition::name)->written) {
    for (const std::vector<rules::Piece>& pieces : rule.alternatives) {
      if (!std::ranges::all_of(pieces, is_exact)) return false;
    }
  }
  return std::ranges::all_of(moves.families, [](const proof::MoveFamily& family) {
    return family.parts.size() <= most_parts_ordered;
  });
}

// In dictionary order.
rules::Expr comes_before(std::span<const rules::Expr> a, std::span<const rules::Expr> b) {
  using rules::Op;
  rules::Expr test = rules::number(0);
  for (std::size_t i = a.size(); i-- > 0;) {
    test = make(Op::logical_or, make(Op::less, a[i], b[i]),
                make(Op::logical_and, make(Op::equal, a[i], b[i]), std::move(test)));
  }
  return test;
}

// The family's moves from the position `at`, where they leave just the pieces `left`, in some
// order. Those are the first variables, so the family's own come after them.
proof::Sentence leaves_pieces(const proof::MoveFamily& family, std::vector<rules::Expr> at,
                              const std::vector<std::vector<rules::Expr>>& left,
                              std::size_t fresh) {
  proof::MoveFamily placed;
  for (std::size_t i = 0; i < family.chosen.size(); ++i)
    at.push_back(rules::variable(concat('x', fresh + i), placed.chosen.emplace_back(fresh + i)));
  for (const rules::Expr& test : family.tests) placed.tests.push_back(proof::applied(test, at));
  std::vector<std::size_t> order(left.size());
  std::iota(order.begin(), order.end(), std::size_t{0});
  std::vector<proof::Sentence> orders;
  do {
    std::vector<proof::Sentence> same;
    for (std::size_t part = 0; part < left.size(); ++part) {
      for (std::size_t i = 0; i < left[part].size(); ++i) {
        same.push_back(proof::holds(make(rules::Op::equal, left[part][i],
                                         proof::applied(family.parts[order[part]][i], at))));
      }
    }
    orders.push_back(placed.some(std::move(same)));
  } while (std::ranges::next_permutation(order).found);
  return proof::any_of(std::move(orders));
}

template <class Ask>
auto within_reach(Ask ask) {
  try {
    return ask();
  } catch (const proof::OutOfReach& refusal) {
    throw LimitReached(Limit::size, refusal.text());
  }
}

}  // namespace

std::vector<rules::Expr> constants_for(Key key) {
  std::vector<rules::Expr> all;
  for (const Integer& each : key) all.push_back(proof::constant(each));
  return all;
}

LawInUse::LawInUse(Theorem theorem, const Game& game, Budget& budget)
    : theorem_(std::move(theorem)),
      law_(theorem_.basis ? *theorem_.basis : theorem_.law),
      knows_moves_(theorem_.has_rank && (law_.of_nimbers || !theorem_.claim.moves.splits()) &&
                   states_moves_exactly(game, theorem_.claim.moves)),
      budget_(budget),
      logics_(budget) {}

// The rule's own evaluator is far quicker, where 64 bits are enough.
Integer LawInUse::evaluated(const rules::Expr& formula, Key key, bool is_test) {
  constexpr std::uint64_t work_per_term = 5;
  if (formula.op == rules::Op::constant) return formula.value;
  budget_.charge(work_per_term * formula.size);
  std::vector<rules::Value> slots;
  for (const Integer& each : key) {
    if (const std::optional<std::int64_t> small = each.to_int64()) slots.push_back(*small);
  }
  try {
    const rules::Charge charge = [this](std::uint64_t work) { budget_.charge(work); };
    if (slots.size() == key.size()) return rules::Evaluator(slots, charge).value(formula);
  } catch (const rules::Fault&) {  // NOLINT(bugprone-empty-catch): it can only be an overflow.
  }
  const proof::Law stated{.of_nimbers = !is_test, .formula = formula};
  std::vector<rules::Expr> args = constants_for(key);
  if (!is_test) args.push_back(proof::first_variables(1)[0]);
  const std::optional<proof::Point> found =
      within_reach([&] { return logics_.find(proof::obeys(stated, std::move(args)), 1, {}); });
  return is_test ? Integer(found.has_value()) : found.value()[0];
}

Integer LawInUse::value(Key key) {
  const Integer said = law_.formula ? evaluated(*law_.formula, key, !law_.of_nimbers)
                                    : law_.automaton->at(key, budget_).value();
  return law_.of_nimbers ? said : Integer(said == 0);
}

rules::Expr LawInUse::written(const Integer& nimber) const {
  return proof::constant(law_.as_power ? Integer(1) << nimber.clamped() : nimber);
}

Integer LawInUse::read(const Integer& written) const {
  return law_.as_power ? Integer(written.bit_length() - 1) : written;
}

std::vector<std::size_t> LawInUse::counts_of_parts() const {
  std::set<std::size_t> counts;
  for (const proof::MoveFamily& family : theorem_.claim.moves.families)
    counts.insert(family.parts.size());
  return {counts.begin(), counts.end()};
}

// The free variables are the numbers that the move leaves, with the parts in rising order. So each
// option is one solution, however many ways the rule has of making it.
proof::Sentence LawInUse::moves_leaving(std::size_t parts, Key key, const Sought& sought) {
  using proof::holds;
  using rules::Op;
  const std::size_t count = std::max<std::size_t>(parts * arity(), 1);
  const std::vector<rules::Expr> numbers = proof::first_variables(count + 1);
  proof::MoveFamily left;
  std::vector<proof::Sentence> all;
  for (std::size_t i = 0; i < parts; ++i) {
    const auto piece = std::span(numbers).subspan(i * arity(), arity());
    if (i > 0) all.push_back(proof::negation(holds(comes_before(piece, left.parts.back()))));
    left.parts.emplace_back(piece.begin(), piece.end());
  }
  if (parts == 0) all.push_back(holds(make(Op::equal, numbers[0], rules::number(0))));
  std::vector<proof::Sentence> families;
  for (const proof::MoveFamily& family : theorem_.claim.moves.families) {
    if (family.parts.size() == parts)
      families.push_back(leaves_pieces(family, constants_for(key), left.parts, count));
  }
  all.push_back(proof::any_of(std::move(families)));
  if (sought.pieces) {
    proof::MoveFamily named;
    for (const Part& piece : *sought.pieces) {
      if (piece.key.size() != arity()) return proof::any_of({});
      named.parts.push_back(constants_for(piece.key));
    }
    if (named.parts.size() > parts) return proof::any_of({});
    named.parts.resize(parts, std::vector(arity(), rules::number(0)));
    all.push_back(leaves_pieces(named, {}, left.parts, count));
  }
  if (!sought.value) return proof::all_of(std::move(all));
  // 2^g cannot be written for a huge g. It is enough that no option comes near it.
  const Integer far = 1000 + std::ranges::max(key).bit_length();
  if (law_.as_power && *sought.value > far) {
    all.push_back(proof::exists(
        {count},
        proof::all_of({holds(make(Op::less, written(far), numbers[count])),
                       proof::reaches(theorem_.claim, left, law_, numbers[count], count + 1)})));
    if (!logics_.is_satisfiable(proof::all_of(std::move(all)), count)) return proof::any_of({});
    throw proof::OutOfReach(tr("the nimbers of the options are too large for the law to compare"));
  }
  all.push_back(proof::reaches(theorem_.claim, left, law_, written(*sought.value), count));
  return proof::all_of(std::move(all));
}

void LawInUse::list_moves(Part from, const Sought& sought, OptionSink& sink) {
  within_reach([&] {
    for (const std::size_t parts : counts_of_parts()) {
      const std::vector<rules::Expr> numbers =
          proof::first_variables(std::max<std::size_t>(parts * arity(), 1));
      proof::Sentence later =
          proof::all_of({moves_leaving(parts, from.key, sought), proof::all_of({})});
      while (const std::optional<proof::Point> left =
                 logics_.find(later, numbers.size(), numbers)) {
        std::vector<Part> option;
        option.reserve(parts);
        for (std::size_t i = 0; i < parts; ++i)
          option.push_back({.game = from.game, .key = Key(*left).subspan(i * arity(), arity())});
        if (!sink.add(option)) return;
        later.parts[1] = proof::holds(comes_before(constants_for(*left), numbers));
      }
    }
  });
}

std::optional<Integer> LawInUse::count_moves_to(Key key, const Integer& value) try {
  Integer total;
  for (const std::size_t parts : counts_of_parts()) {
    const proof::Sentence moves = moves_leaving(parts, key, {.value = value});
    total +=
        logics_.digits_for(moves).count_solutions(moves, std::max<std::size_t>(parts * arity(), 1));
  }
  return total;
} catch (const proof::OutOfReach&) {
  return std::nullopt;
}

LawInUse::Census LawInUse::count(const rules::Expr& test, bool by_nimber) {
  const auto solutions = [&](const proof::Sentence& sentence) {
    return logics_.digits_for(sentence).count_solutions(sentence, arity());
  };
  const auto valued = [&](rules::Expr value) {
    std::vector<rules::Expr> args = proof::first_variables(arity());
    if (law_.of_nimbers) args.push_back(std::move(value));
    return proof::all_of(
        {proof::holds(test),
         proof::negation(proof::holds(theorem_.has_win.value_or(rules::number(0)))),
         proof::obeys(law_, std::move(args))});
  };
  Integer largest;
  if (by_nimber) {
    const rules::Expr nimber = proof::first_variables(arity() + 1).back();
    const auto above = [&](const Integer& bound) {
      return logics_.find(
          proof::all_of(
              {valued(nimber), proof::holds(make(rules::Op::less, written(bound), nimber))}),
          arity() + 1, {&nimber, 1});
    };
    if (above(most_nimbers_counted))
      throw proof::OutOfReach(
          tr("the range has nimbers above {}, too many to count sums by", most_nimbers_counted));
    while (const std::optional<proof::Point> next = above(largest)) largest = read(next->back());
  }
  Census census{.all = solutions(proof::holds(test)), .by_value = {}};
  for (Integer nimber; nimber <= largest; ++nimber)
    census.by_value.push_back(solutions(valued(written(nimber))));
  return census;
}

Message LawInUse::statement(std::size_t longest) const {
  Message said;
  if (law_.formula) {
    std::string text = rules::print_law(*law_.formula);
    if (text.size() > longest) text = text.substr(0, text.rfind(' ', longest)) + " ...";
    said = law_.of_nimbers ? tr("the nimber is {}", text) : tr("lost when {}", text);
  } else {
    const Message digits = law_.automaton->numeration().name();
    said = law_.of_nimbers ? tr("an automaton in {} gives the nimber", digits)
                           : tr("an automaton in {} tells who wins", digits);
  }
  const rules::Expr& domain = theorem_.claim.domain;
  return domain.op == rules::Op::constant ? said : tr("where {}, {}", rules::print(domain), said);
}

Message LawInUse::method() const {
  constexpr std::size_t longest = 120;
  return tr("a proved law: {}", statement(longest));
}

void LawInUse::explain(Part part, Steps& steps) {
  steps.push_back({tr("A law was found for {}: {}. It was proved by {}.", part.game->name(),
                      statement(SIZE_MAX), theorem_.method)});
  const Integer own = value(part.key);
  steps.push_back({law_.of_nimbers ? tr("By that law, {} has nimber {}.", describe(part), own)
                   : own == 0      ? tr("By that law, {} is lost.", describe(part))
                                   : tr("By that law, {} is won.", describe(part))});
}

}  // namespace grundy::laws
