#include "engines/proof/automata/digit_logic.hpp"

#include <algorithm>
#include <numeric>

#include "engines/proof/automata/translator.hpp"
#include "lang/functions.hpp"

namespace grundy::proof {
namespace {

// Builds the automaton of each form once. It may lack a track that turns out not to matter.
class FormCompiler {
 public:
  using Id = Form::Id;

  explicit FormCompiler(Automata& automata)
      : formulas(automata.budget()),
        translator(automata, formulas),
        automata_(automata),
        memory_(automata.budget(), translatable("an automaton")) {}

  const Automaton& compiled(Id id) {
    if (const auto known = built_.find(id); known != built_.end()) return known->second;
    Automaton made = build(id);
    memory_.add(made.bytes() + 200);
    return built_.emplace(id, std::move(made)).first->second;
  }

  [[nodiscard]] bool is_full() const {
    constexpr std::uint64_t most_kept = 100 << 20;
    return memory_.bytes() + (400 * formulas.size()) >
           std::min(most_kept, automata_.budget().memory_limit() / 4);
  }

  Formulas formulas;
  Translator translator;

 private:
  Automaton build(Id id) {
    const Form& form = formulas[id];
    switch (form.kind) {
      case Form::Kind::linear:
        return linear_relation(automata_, form.sums[0], form.test);
      case Form::Kind::relation:
        return of_sums(*form.relation, form.sums, formulas.tracks(id));
      case Form::Kind::negation:
        return automata_.complement(compiled(form.parts[0]));
      case Form::Kind::exists:
        return automata_.exists(form.bound, compiled(form.parts[0]));
      case Form::Kind::all:
        return conjunction(form.parts);
      default:
        return disjunction(form.parts);
    }
  }

  // An argument that is not a plain track gets one, which an equation ties to it.
  Automaton of_sums(const Automaton& relation, std::span<const Sum> sums,
                    std::span<const Track> used) {
    Track spare = used.empty() ? 0 : used.back() + 1;
    std::vector<Track> names;
    for (const Sum& sum : sums) names.push_back(sum.lone_track().value_or(spare++));
    Automaton made = automata_.renamed(relation, names);
    for (std::size_t i = 0; i < sums.size(); ++i) {
      if (sums[i].lone_track()) continue;
      const Automaton& tie = compiled(formulas.zero(sums[i].minus(Sum::of(names[i]))));
      made = automata_.exists(names[i], automata_.both(made, tie));
    }
    return made;
  }

  Automaton conjunction(std::vector<Id> parts) {
    if (parts.empty()) return automata_.truth(true);
    // The tests of a move come back with every law that is tried, so they are joined apart from it.
    const auto tests =
        std::ranges::partition(parts, [&](Id part) { return !formulas.is_arithmetic(part); });
    if (tests.size() < parts.size()) {
      const Id joined = formulas.all({tests.begin(), tests.end()});
      parts.erase(tests.begin(), tests.end());
      if (joined != Formulas::always) parts.insert(parts.begin(), joined);
    } else {
      std::ranges::sort(parts, {},
                        [&](Id part) { return std::pair(formulas.tracks(part).size(), part); });
    }
    Automaton made = compiled(parts[0]);
    for (std::size_t i = 1; i < parts.size() && !made.is_empty(); ++i)
      made = automata_.both(made, compiled(parts[i]));
    return made;
  }

  // By halves, so that a long list of small sets does not copy their union each time.
  Automaton disjunction(std::span<const Id> parts) {
    if (parts.size() <= 1) return parts.empty() ? automata_.truth(false) : compiled(parts[0]);
    const Automaton first = disjunction(parts.first(parts.size() / 2));
    return automata_.either(first, disjunction(parts.subspan(parts.size() / 2)));
  }

  Automata& automata_;
  Reservation memory_;
  std::map<Id, Automaton> built_;
};

class AutomataLogic final : public DigitLogic {
 public:
  AutomataLogic(Numeration numeration, Budget& budget) : automata_(numeration, budget) {}

  Automaton solutions(const Sentence& sentence, std::size_t count) override {
    if (!compiler_ || compiler_->is_full()) compiler_.emplace(automata_);
    std::vector<Track> tracks(count);
    std::iota(tracks.begin(), tracks.end(), Track{0});
    return automata_.widened(compiler_->compiled(compiler_->translator.translated(sentence, count)),
                             tracks);
  }

  Integer count_solutions(const Sentence& sentence, std::size_t count) override {
    const std::optional<Integer> total = automata_.count(solutions(sentence, count));
    if (!total) throw OutOfReach(tr("there are infinitely many"));
    return *total;
  }

  std::optional<Point> find(const Sentence& sentence, std::size_t count,
                            std::span<const Expr> order) override {
    Automaton left = solutions(sentence, count);
    if (left.is_empty()) return std::nullopt;
    const auto fix = [&](Track track) {
      const Integer least = automata_.least(left, track);
      left = automata_.both(left, automata_.only(track, least));
      return least;
    };
    const auto extra = static_cast<Track>(count);
    for (const Expr& term : order) {
      if (term.op == Op::variable) {
        fix(static_cast<Track>(term.value));
        continue;
      }
      const Sentence tie = holds(rules::make(Op::equal, term, first_variables(count + 1).back()));
      Automaton valued = automata_.both(left, solutions(tie, count + 1));
      // Solutions must never be lost, even if the term has no value at any of them.
      if (valued.is_empty()) continue;
      left = std::move(valued);
      fix(extra);
      left = automata_.exists(extra, left);
    }
    Point point;
    for (Track track = 0; track < extra; ++track) point.push_back(fix(track));
    return point;
  }

  [[nodiscard]] Message name() const override {
    return tr("automata in {}", automata_.numeration().name());
  }

 private:
  Automata automata_;
  std::optional<FormCompiler> compiler_;
};

std::optional<Numeration> numeration_needed(const Expr& expr) {
  const std::string_view name =
      expr.op == Op::list_call ? rules::list_functions()[static_cast<std::size_t>(expr.value)].name
      : expr.op == Op::call    ? std::string_view(expr.name)
                               : "";
  for (const char* const own : {"floor_phi", "is_fibonacci", "zeckendorf_least", "fibonaccis"}) {
    if (name == own) return Numeration::zeckendorf();
  }
  for (const char* const own : {"popcount", "ctz", "bit_length", "subsets", "bits"}) {
    if (name == own) return Numeration::base(2);
  }
  if ((expr.op >= Op::bit_and && expr.op <= Op::bit_xor) ||
      (expr.op == Op::shift_left && expr.args[1].op != Op::constant))
    return Numeration::base(2);
  if (expr.op == Op::power && expr.args[0].op == Op::constant && expr.args[1].op != Op::constant &&
      expr.args[0].value >= 2 && expr.args[0].value <= Numeration::largest_a)
    return Numeration::base(static_cast<std::uint32_t>(expr.args[0].value));
  for (const Expr& arg : expr.args) {
    if (const std::optional<Numeration> needed = numeration_needed(arg)) return needed;
  }
  return std::nullopt;
}

}  // namespace

bool has_automaton(const Sentence& sentence) {
  return (sentence.law != nullptr && !sentence.law->formula) ||
         std::ranges::any_of(sentence.parts, has_automaton);
}

std::optional<Numeration> numeration_of(const Sentence& sentence) {
  std::optional<Numeration> needed;
  if (const Law* const law = sentence.law) {
    if (!law->formula) return law->automaton->numeration();
    needed = law->as_power ? Numeration::base(2) : numeration_needed(*law->formula);
  }
  for (const Expr& arg : sentence.args) needed = needed ? needed : numeration_needed(arg);
  for (const Sentence& part : sentence.parts) {
    if (has_automaton(part)) return numeration_of(part);
    needed = needed ? needed : numeration_of(part);
  }
  return needed;
}

std::unique_ptr<DigitLogic> make_digit_logic(Numeration numeration, Budget& budget) {
  return std::make_unique<AutomataLogic>(numeration, budget);
}

}  // namespace grundy::proof
