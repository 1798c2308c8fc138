#include "laws/prover/prover.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "engines/proof/automata/digit_certificate.hpp"
#include "engines/proof/certificate.hpp"
#include "lang/printer.hpp"
#include "laws/prover/law_finder.hpp"
#include "model/sudden_win.hpp"

namespace grundy::laws {
namespace {

using proof::Law;
using proof::OutOfReach;
using proof::Sentence;

// A law of nimbers is welcome, but who wins is known by then, so it is not sought for long.
constexpr std::uint64_t work_for_nimbers = 8 * quick_work;

const rules::Definition* definition_of(const Game& game) {
  const rules::Program* const program = traits_of(game).program;
  return program == nullptr
             ? nullptr
             : &*std::ranges::find(program->games, game.name(), &rules::Definition::name);
}

// The positions at which a formula has no value, or differs from a true law.
Sentence differs(const Law& stated, const Law& truth, std::size_t arity) {
  std::vector<Expr> args = proof::first_variables(arity);
  const std::optional<Expr> sound =
      stated.formula ? proof::has_value(*stated.formula) : std::nullopt;
  const Sentence lost = proof::obeys(stated, args);
  std::vector<Sentence> cases{proof::negation(proof::holds(sound.value_or(number(1))))};
  if (truth.of_nimbers) {
    const Expr value = stated.of_nimbers ? stated.formula.value() : number(0);
    args.push_back(truth.as_power ? make(Op::shift_left, number(1), value) : value);
  }
  const Sentence agrees = proof::obeys(truth, std::move(args));
  if (stated.of_nimbers) {
    cases.push_back(proof::holds(make(Op::less, stated.formula.value(), number(0))));
    cases.push_back(proof::negation(agrees));
  } else {
    cases.push_back(proof::all_of({lost, proof::negation(agrees)}));
    cases.push_back(proof::all_of({proof::negation(lost), agrees}));
  }
  return proof::any_of(std::move(cases));
}

Message rank_in_words(std::span<const Expr> rank) {
  std::vector<std::string> terms;
  for (const Expr& term : rank) terms.push_back(rules::print(term));
  if (terms.size() > 1) return concat('(', join(terms, ", "), ')');
  return terms.empty() ? "0" : terms[0];
}

class Prover {
 public:
  Prover(const ProofTask& task, Workspace& workspace)
      : task_(task),
        game_(task.game),
        workspace_(workspace),
        budget_(workspace.budget()),
        logics_(budget_) {
    for (const std::string& name : task.names)
      variables_.push_back(rules::variable(name, variables_.size()));
    claim_.misere = game_.convention == Convention::misere;
    claim_.moves.arity = arity();
  }

  ProofResult prove() {
    for (const Expr& test : task_.start) start_.push_back(proof::flattened(test, arity(), budget_));
    if (task_.formula) {
      given_ = Law{.of_nimbers = task_.of_nimbers.value(),
                   .formula = proof::flattened(*task_.formula, arity(), budget_)};
    }
    try {
      prepare();
    } catch (const OutOfReach& refusal) {
      obstacle_ = refusal.text();
    }
    if (given_) return decide();
    const bool nimbers_first = task_.of_nimbers.value_or(claim_.moves.splits() && !claim_.misere);
    std::optional<Theorem> found = discover(nimbers_first);
    if (!task_.of_nimbers && !claim_.misere && !nimbers_first) {
      const Allowance allowance(budget_, found ? work_for_nimbers : UINT64_MAX);
      const std::optional<Stop> stop = attempt([&] {
        if (std::optional<Theorem> better = discover(/*of_nimbers=*/true))
          found = std::move(better);
      });
      if (stop && (!found || stop->limit == Limit::cancelled))
        throw LimitReached(stop->limit, stop->reason);
    }
    return {.theorem = std::move(found), .reason = why_not()};
  }

 private:
  [[nodiscard]] std::size_t arity() const { return variables_.size(); }

  [[nodiscard]] Message why_not() const {
    return obstacle_.value_or(tr("no law of remainders and cases, or in the digits, was found"));
  }

  // A game with the move `win` is proved in its careful form, over the positions that lack it.
  void prepare() {
    if (definition_of(*game_.game) == nullptr)
      throw OutOfReach(tr("a proof starts from a rule, and {} has none", game_.game->name()));
    std::vector<Expr> start = start_;
    if (const SuddenWins* const wins = traits_of(*game_.game).sudden_wins) {
      has_win_ = proof::applied(
          proof::flattened(definition_of(*game_.game)->has_win.value(), arity(), budget_),
          variables_);
      start.push_back(make(Op::logical_not, *has_win_));
      game_.game = wins->careful();
    }
    const rules::Definition& definition = *definition_of(*game_.game);
    const auto index =
        static_cast<std::size_t>(&definition - traits_of(*game_.game).program->games.data());
    proof::Claim claim{.moves = proof::moves_of(definition.written, index, budget_),
                       .misere = claim_.misere};
    if (arity() == 0) throw OutOfReach(tr("{} has only one position", game_.game->name()));
    if (claim.misere && claim.moves.splits())
      throw OutOfReach(tr("no method covers a rule that splits in misere play"));
    for (Expr& test : start) test = proof::applied(test, variables_);
    claim.domain = find_domain(claim.moves, start, variables_, logics_);
    for (const proof::Condition& condition : proof::domain_conditions(claim)) {
      if (const auto at = logics_.find(condition.failure, arity(), variables_))
        throw OutOfReach(
            tr("it could not be shown that {}; see {}", condition.says, described(*at)));
    }
    claim.rank = find_rank(claim, variables_, logics_);
    claim_ = std::move(claim);
    finder_.emplace(game_, claim_, variables_, logics_, workspace_);
  }

  [[nodiscard]] std::string described(const proof::Point& at) const {
    return concat(game_.game->name(), ' ', join(at, " "));
  }

  [[nodiscard]] Theorem theorem_of(Law law) const {
    return {.law = std::move(law),
            .claim = claim_,
            .has_win = has_win_,
            .has_rank = finder_.has_value(),
            .method = tr("induction on the rank {}, decided by {}", rank_in_words(claim_.rank),
                         logics_.name())};
  }

  proof::Verdict check(const Law& law) {
    logics_.forget_use();
    return proof::check_claim(claim_, law, logics_);
  }

  std::optional<Theorem> from_period(bool of_nimbers) {
    Message method;
    std::optional<Expr> formula =
        task_.by_period && !has_win_ ? task_.by_period(of_nimbers, method) : std::nullopt;
    if (!formula) return std::nullopt;
    Theorem theorem = theorem_of({.of_nimbers = of_nimbers, .formula = std::move(formula)});
    theorem.method = method;
    // A certificate of a rule that splits must state its nimbers.
    if (of_nimbers || !claim_.moves.splits()) return theorem;
    if (std::optional<Expr> nimbers = task_.by_period(/*of_nimbers=*/true, method))
      theorem.basis = Law{.of_nimbers = true, .formula = std::move(nimbers)};
    return theorem;
  }

  std::optional<Theorem> discover(bool of_nimbers) {
    const bool splits = claim_.moves.splits();
    std::optional<Theorem> found = splits || !finder_ ? from_period(of_nimbers) : std::nullopt;
    if (found || !finder_) return found;
    std::optional<Law> law = finder_->find(of_nimbers || splits);
    // An automaton says nothing true outside its domain, but its code must not call a win lost.
    if (law && law->automaton && !law->of_nimbers && has_win_)
      law = lost_where(proof::obeys(*law, variables_));
    if (!law || check(*law).kind != proof::Verdict::Kind::proved)
      return splits ? found : from_period(of_nimbers);
    found = theorem_of(std::move(*law));
    if (of_nimbers || !splits) return found;
    const Law& nimbers = found->basis.emplace(found->law);
    std::vector<Expr> at_zero = variables_;
    at_zero.push_back(number(0));
    found->law = nimbers.formula ? Law{.formula = make(Op::equal, *nimbers.formula, number(0))}
                                 : lost_where(proof::obeys(nimbers, std::move(at_zero)));
    return found;
  }

  Law lost_where(Sentence sentence) {
    const Sentence has_win = proof::holds(has_win_.value_or(number(0)));
    return logics_.as_automaton(proof::all_of({std::move(sentence), proof::negation(has_win)}),
                                arity(), proof::DigitLaw::Kind::losing);
  }

  std::optional<proof::Point> first_at(const Expr& test, Sentence sentence) {
    std::vector<Expr> order = claim_.rank;
    order.insert(order.end(), variables_.begin(), variables_.end());
    return logics_.find(proof::all_of({proof::holds(test), std::move(sentence)}), arity(), order);
  }

  [[nodiscard]] Expr asked_about() const {
    std::vector<Expr> tests = start_;
    if (has_win_) tests.push_back(make(Op::logical_not, *has_win_));
    return all_tests(tests);
  }

  ProofResult decide() {
    const Law& law = given_.value();
    if (has_win_ && !law.of_nimbers) {
      const Law none{.formula = number(0)};
      if (auto at = first_at(make(Op::logical_and, all_tests(start_), *has_win_),
                             differs(law, none, arity())))
        return {.counterexample = std::move(at)};
    }
    const bool by_nimbers = claim_.moves.splits();
    // A period is by far the quicker way for a rule that splits.
    if (const std::optional<Theorem> truth =
            by_nimbers ? from_period(law.of_nimbers) : std::nullopt)
      return compare_with(*truth);
    if (finder_ && (law.of_nimbers || !by_nimbers)) {
      try {
        if (std::optional<ProofResult> result = decide_directly(law)) return std::move(*result);
      } catch (const OutOfReach& refusal) {
        obstacle_ = refusal.text();
      }
    }
    const std::optional<Theorem> truth = discover(law.of_nimbers);
    return truth ? compare_with(*truth) : ProofResult{.reason = why_not()};
  }

  // Nothing if the law fails only at a position that was not asked about.
  std::optional<ProofResult> decide_directly(Law law) {
    proof::Verdict verdict;
    try {
      verdict = check(law);
    } catch (const OutOfReach& first) {
      if (!law.of_nimbers) throw;
      law.as_power = true;
      try {
        verdict = check(law);
      } catch (const OutOfReach&) {
        throw OutOfReach(first.text());
      }
    }
    if (verdict.kind == proof::Verdict::Kind::proved) {
      Theorem theorem = theorem_of(std::move(law));
      theorem.as_given = true;
      return ProofResult{.theorem = std::move(theorem)};
    }
    std::vector<Expr> at;
    for (const Integer& each : verdict.position) at.push_back(proof::constant(each));
    if (logics_.is_satisfiable(proof::holds(proof::applied(asked_about(), at)), arity()))
      return ProofResult{.counterexample = std::move(verdict.position)};
    obstacle_ = tr("the law fails at {}, which is not asked about, but which play may reach",
                   described(verdict.position));
    return std::nullopt;
  }

  // Where the given law is wrong only outside the positions asked about, the true one fills in.
  ProofResult compare_with(Theorem truth) {
    const Law& law = given_.value();
    const Sentence wrong = differs(law, truth.law, arity());
    if (auto at = first_at(asked_about(), wrong)) return {.counterexample = std::move(at)};
    Law stated = law;
    truth.as_given = !first_at(claim_.domain, wrong);
    if (!truth.as_given) {
      if (!truth.law.formula || truth.law.of_nimbers != law.of_nimbers)
        return {.reason = why_not()};
      stated.formula = proof::applied(
          make(Op::choose, all_tests(start_), *law.formula, *truth.law.formula), variables_);
    }
    if (!truth.basis) truth.basis = std::move(truth.law);
    truth.law = std::move(stated);
    return {.theorem = std::move(truth)};
  }

  const ProofTask& task_;
  GameChoice game_;
  Workspace& workspace_;
  Budget& budget_;
  Logics logics_;
  std::vector<Expr> variables_;
  std::vector<Expr> start_;
  std::optional<Law> given_;
  std::optional<Expr> has_win_;
  proof::Claim claim_;
  std::optional<LawFinder> finder_;  // Once the claim has its moves, its domain and its rank.
  std::optional<Message> obstacle_;
};

}  // namespace

ProofResult prove_law(const ProofTask& task, Workspace& workspace) {
  try {
    return Prover(task, workspace).prove();
  } catch (const OutOfReach& refusal) {
    return {.reason = refusal.text()};
  }
}

// Not translated: the script is for a program.
std::string certificate_of(const Theorem& theorem, std::span<const std::string> names,
                           Budget& budget) {
  if (!theorem.has_rank) throw OutOfReach(tr("the proof is by a period, and has no rule to state"));
  const proof::Claim& claim = theorem.claim;
  const Law& basis = theorem.basis ? *theorem.basis : theorem.law;
  std::vector<proof::Condition> all;
  for (const auto& some :
       {proof::domain_conditions(claim), proof::rank_conditions(claim),
        proof::value_conditions(claim, basis), proof::law_conditions(claim, basis)})
    all.insert(all.end(), some.begin(), some.end());
  if (theorem.basis) {
    all.push_back(
        {tr("the law follows from the one above"),
         proof::all_of({proof::holds(claim.domain), differs(theorem.law, basis, names.size())})});
  }
  const std::string head =
      concat("; The position (", join(names, ", "),
             ") is x1, x2 and so on.\n; Rank: ", rank_in_words(claim.rank), '\n');
  try {
    return concat(head, "; Every check-sat must give unsat.\n",
                  proof::smt_script(all, names.size(), Logics(budget).linear()));
  } catch (const OutOfReach&) {
    return head + proof::digit_certificate(all, names.size());
  }
}

}  // namespace grundy::laws
