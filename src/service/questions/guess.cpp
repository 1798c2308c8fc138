// Fits a law to a table, and then tries to prove it or to break it. A position that breaks a law
// joins the evidence for the next.
#include <algorithm>
#include <set>

#include "base/text.hpp"
#include "lang/printer.hpp"
#include "lang/written_law.hpp"
#include "service/questions/guess_tables.hpp"
#include "service/questions/period_law.hpp"
#include "service/questions/proof_task.hpp"
#include "solve/heap_values.hpp"

namespace grundy {
namespace {

using rules::Expr;
using rules::Op;

constexpr std::uint64_t work_for_a_law = 10 * quick_work;
constexpr std::uint64_t work_for_a_proof = 2 * quick_work;
constexpr int most_laws_tried = 4;
// With fewer, any small expression might fit by chance.
constexpr std::uint64_t least_positions = 24;
// A longer law is for `period` to report.
constexpr std::uint32_t largest_period_law = 1000;

// NOLINTBEGIN(misc-no-recursion): the parser bounds the depth of a rule.
void note_numbers(const Expr& expr, std::set<std::int64_t>& numbers) {
  if (expr.op == Op::constant) numbers.insert(expr.value);
  for (const Expr& arg : expr.args) note_numbers(arg, numbers);
}
// NOLINTEND(misc-no-recursion)

// The numbers in a game's rules, or else in its name, as in subtract:1,2,6000.
std::set<std::int64_t> numbers_in(const Game& game) {
  std::set<std::int64_t> numbers;
  const rules::Program* const program = traits_of(game).program;
  if (program == nullptr) {
    std::string name(game.name());
    std::ranges::replace_if(name, [](char c) { return !is_digit(c); }, ' ');
    for (const std::string_view digits : tokens_of(name, " ")) {
      if (digits.size() < 19) numbers.insert(std::stoll(std::string(digits)));
    }
    return numbers;
  }
  for (const rules::Definition& definition : program->games) {
    for (const rules::Rule& rule :
         definition.written.empty() ? definition.rules : definition.written) {
      for (const rules::Clause& clause : rule.clauses) note_numbers(clause.expr, numbers);
      for (const std::vector<rules::Piece>& move : rule.alternatives) {
        for (const rules::Piece& piece : move) {
          for (const Expr& arg : piece.args) note_numbers(arg, numbers);
        }
      }
    }
  }
  return numbers;
}

// Periods are most often a move's length plus one, or the sum of the longest and the shortest.
std::vector<std::int64_t> likely_constants(const Variants& variants) {
  constexpr std::size_t most_named = 3;
  const std::set<std::int64_t> in_last = numbers_in(*variants.all.back().game);
  std::vector<std::int64_t> named;
  for (const std::int64_t number : numbers_in(*variants.all[0].game)) {
    if (number >= 2 && number < INT64_MAX / 2 && in_last.contains(number)) named.push_back(number);
  }
  std::set<std::int64_t> likely;
  for (const std::int64_t number : std::span(named).last(std::min(named.size(), most_named)))
    likely.insert({number, number + 1});
  if (named.size() > 1) likely.insert(named[0] + named.back());
  return {likely.begin(), likely.end()};
}

class Guesser {
 public:
  Guesser(const GuessSubject& subject, const std::vector<laws::Observation>& table, LawKind kind,
          Workspace& workspace)
      : subject_(subject),
        game_(subject.first()),
        kind_(kind),
        workspace_(workspace),
        budget_(workspace.budget()),
        parameters_(parameters_of(*game_.game, subject.range)),
        evidence_{.names = subject.variants.names,
                  .fields = std::vector(subject.variants.names.size(), Field::number),
                  .variables = subject.variants.names.size(),
                  .alphabet = subject.range.alphabet,
                  .constants = likely_constants(subject.variants),
                  .is_test = kind == LawKind::losing},
        landmarks_(evidence_.constants) {
    evidence_.names.insert(evidence_.names.end(), parameters_.names.begin(),
                           parameters_.names.end());
    evidence_.fields.insert(evidence_.fields.end(), parameters_.fields.begin(),
                            parameters_.fields.end());
    for (laws::Observation at : table) {
      if (as_claim(at, evidence_.is_test)) evidence_.table.push_back(std::move(at));
    }
  }

  std::optional<Guess> guess() {
    if (std::optional<Guess> law = by_period()) return law;
    std::optional<Guess> fitted = by_fitting();
    std::optional<Guess> proved = fitted && fitted->proved ? std::nullopt : by_prover();
    return proved ? proved : fitted;
  }

 private:
  std::optional<Guess> by_fitting() {
    // A law that is proved for the values that were set stands, unless one serves others too.
    std::optional<Guess> narrow;
    std::uint64_t work = work_for_a_law;
    for (int tries = 0; tries < most_laws_tried && evidence_.table.size() >= least_positions;
         ++tries) {
      const std::uint64_t before = budget_.spent();
      const std::optional<laws::FoundLaw> found = laws::find_law(evidence_, work, budget_);
      if (!found) break;
      work -= std::min(budget_.spent() - before, work / 2);
      const laws::StatedLaw law(found->formula, evidence_, budget_);
      Guess result = stated(found->formula);
      FarTrial trial;
      if (!means_the_same_in_check(found->formula) || !try_proof(law, result, trial) ||
          (!result.proved && !found->earned))
        break;
      if (!result.proved && !trial.failure)
        trial = try_further(subject_, evidence_, law, landmarks_, workspace_);
      if (result.proved && !narrow) narrow = result;
      result.other_values = try_other_values(subject_, evidence_, law, trial, workspace_);
      result.further = trial.positions;
      result.furthest = trial.furthest;
      if (!trial.failure) return result;
      evidence_.further.push_back(std::move(*trial.failure));
    }
    return narrow;
  }

  // The prover has searches of its own, and may do where the shortest law is out of its reach.
  std::optional<Guess> by_prover() {
    constexpr std::size_t longest_text = 300;
    std::optional<Guess> result;
    if (!is_provable() || subject_.variants.all.size() > 1 ||
        traits_of(*game_.game).sudden_wins != nullptr)
      return result;
    attempt_within(budget_, work_for_a_proof, [&] {
      const laws::ProofResult proof = laws::prove_law(task_for(game_, ""), workspace_);
      if (!proof.theorem || !proof.theorem->law.formula) return;
      Guess law = stated(rules::print_law(*proof.theorem->law.formula));
      if (law.formula.size() > longest_text || !means_the_same_in_check(law.formula)) return;
      law.proved = true;
      law.method = proof.theorem->method;
      law.domain = open_range();
      result = std::move(law);
    });
    return result;
  }

  [[nodiscard]] bool is_provable() const {
    const Range& range = subject_.range;
    return traits_of(*game_.game).program != nullptr && !range.max_length && !range.keep &&
           range.to.size() == game_.game->arity().least;
  }

  laws::ProofTask task_for(const GameChoice& game, const std::string& formula) {
    const Range& range = subject_.range;
    laws::ProofTask task =
        proof_task(game, kind_, formula, {.from = range.from, .where = range.where}, workspace_);
    for (std::size_t i = 0; i < range.to.size(); ++i) {
      if (subject_.is_pinned(i))
        task.start.push_back(rules::make(Op::less_equal, rules::variable(task.names[i], i),
                                         proof::constant(range.to[i])));
    }
    return task;
  }

  [[nodiscard]] Guess stated(std::string formula) const {
    return {.kind = kind_, .formula = std::move(formula), .checked = evidence_.table.size()};
  }

  // A rule's own def may hide a function that the law uses.
  bool means_the_same_in_check(const std::string& formula) {
    const rules::Program* const program = traits_of(*game_.game).program;
    return program == nullptr || program->library->defs.empty() ||
           laws::StatedLaw(formula, evidence_, budget_, program).misfit() == nullptr;
  }

  std::optional<Guess> by_period() {
    const Range& range = subject_.range;
    if (evidence_.names.size() != 1 || game_.game->key_shape() != KeyShape::heap ||
        !range.is_box() || traits_of(*game_.game).sudden_wins != nullptr ||
        range.from[0] > INT32_MAX)
      return std::nullopt;
    PeriodAnswer known;
    known.game = game_;
    known.outcomes = evidence_.is_test;
    const Values values = values_for(game_.convention, known.outcomes);
    Solver& solver = workspace_.solver(*game_.game);
    if (plan_period(solver, values) == PeriodMethod::observation) return std::nullopt;
    std::optional<Expr> law;
    attempt_within(budget_, quick_work, [&] {
      find_period(solver, most_guessed_positions, values, known);
      if (known.status != PeriodStatus::proved) return;
      // A period too long to write out still says where a law from a short table will break.
      const Period& period = known.period.value();
      landmarks_.push_back((period.start + period.period).to_int64().value_or(0));
      law = period_law(known, range.from[0], workspace_);
    });
    if (law) law = laws::with_short_lookups(std::move(*law), evidence_.constants, budget_);
    if (!law || law->size > largest_period_law) return std::nullopt;
    Guess result = stated(rules::print_law(*law));
    result.proved = laws::StatedLaw(result.formula, evidence_, budget_).misfit() == nullptr;
    result.domain = concat(evidence_.names[0], " >= ", range.from[0]);
    result.method = tr("its period");
    return result.proved ? std::optional(std::move(result)) : std::nullopt;
  }

  // The positions of the range, with no end to it. Not translated: the text is a formula.
  [[nodiscard]] std::string open_range() const {
    const Range& range = subject_.range;
    std::vector<std::string> tests;
    for (std::size_t i = 0; i < range.to.size(); ++i) {
      const std::string& name = parameters_.names[i];
      if (range.from[i] > 0) tests.push_back(concat(name, " >= ", range.from[i]));
      if (subject_.is_pinned(i)) tests.push_back(concat(name, " <= ", range.to[i]));
    }
    if (const std::string_view where = trim(range.where); !where.empty())
      tests.push_back(tests.empty() ? concat(where) : concat('(', where, ')'));
    return join(tests, " and ");
  }

  // Marks the law as proved, or notes where the prover refutes it. False if it is refuted at a
  // position whose value is out of reach.
  bool try_proof(const laws::StatedLaw& law, Guess& result, FarTrial& trial) {
    if (!is_provable()) return true;
    bool refuted = false;
    attempt_within(budget_, work_for_a_proof, [&] {
      for (const Variants::Variant& variant : subject_.variants.all) {
        const laws::ProofResult proof =
            laws::prove_law(task_for(subject_.choice(variant), result.formula), workspace_);
        refuted = proof.counterexample.has_value();
        if (refuted) trial.failure = observed(variant, *proof.counterexample, law);
        if (!proof.theorem) return;
        if (result.method.empty()) result.method = proof.theorem->method;
      }
      result.proved = true;
      result.domain = open_range();
    });
    if (!result.proved) result.method = {};
    return !refuted || trial.failure;
  }

  std::optional<laws::Observation> observed(const Variants::Variant& variant,
                                            const std::vector<Integer>& key,
                                            const laws::StatedLaw& refuted) {
    laws::Observation at{.numbers = variant.values};
    for (const Integer& number : key) {
      if (!number.to_int64()) return std::nullopt;
      at.numbers.push_back(number.to_int64().value());
    }
    if (const auto claim = refuted.at(at.numbers); claim && evidence_.is_test) {
      at.value = 1 - *claim;
      return at;
    }
    const std::optional<Integer> value =
        PositionValues(subject_.choice(variant), evidence_.is_test, workspace_).at(key);
    at.value = value ? value->to_int64().value_or(INT64_MAX) : GuessSubject::has_win;
    return as_claim(at, evidence_.is_test) ? std::optional(at) : std::nullopt;
  }

  const GuessSubject& subject_;
  GameChoice game_;
  LawKind kind_;
  Workspace& workspace_;
  Budget& budget_;
  Parameters parameters_;
  laws::Evidence evidence_;
  std::vector<std::int64_t> landmarks_;
};

// The losing positions are those of nimber 0. Not translated: the text is a formula.
Guess losing_by(Guess nimber) {
  const rules::WrittenLaw law = rules::read_law(nimber.formula, {});
  nimber.kind = LawKind::losing;
  nimber.formula = law.def ? nimber.formula + " == 0"
                           : rules::print_law(rules::make(Op::equal, law.value, rules::number(0)));
  return nimber;
}

void guess_both(GuessSubject& subject, GuessAnswer& answer, Workspace& workspace) {
  const std::vector<laws::Observation> table = subject.sample(workspace);
  std::vector<Guess>& guesses = answer.guesses;
  if (auto law = Guesser(subject, table, LawKind::losing, workspace).guess())
    guesses.push_back(std::move(*law));
  if (subject.game.convention == Convention::normal) {
    if (std::optional<Guess> law = Guesser(subject, table, LawKind::nimber, workspace).guess()) {
      const auto rank = [](const Guess& each) {
        return std::pair(!each.proved, each.formula.size());
      };
      const Guess derived = losing_by(*law);
      if (traits_of(*subject.first().game).sudden_wins == nullptr &&
          (guesses.empty() || rank(derived) < rank(guesses[0])))
        guesses = {derived};
      const bool simpler = guesses.empty() || law->formula.size() <= guesses[0].formula.size();
      guesses.insert(simpler ? guesses.begin() : guesses.end(), std::move(*law));
    } else {
      answer.not_found.push_back(LawKind::nimber);
    }
  }
  if (std::ranges::count(guesses, LawKind::losing, &Guess::kind) == 0)
    answer.not_found.push_back(LawKind::losing);
}

}  // namespace

GuessAnswer guess(const GameChoice& game, const Range& range, Context& context) {
  GuessSubject subject(game, range);
  const Question question(context, subject.is_bounded());
  GuessAnswer answer;
  answer.game = game;
  answer.names = parameters_of(*subject.first().game, subject.range).names;
  answer.stop = attempt([&] { guess_both(subject, answer, question.workspace()); });
  answer.range = subject.range;
  answer.from = subject.range.from;
  answer.to = subject.range.to;
  return answer;
}

}  // namespace grundy
