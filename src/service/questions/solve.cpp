// The outcome comes first and may use the whole budget. A limit met after it leaves only the
// moves, the count, the nimber or the explanation unfinished.
#include "grundy/solve.hpp"

#include "base/text.hpp"
#include "service/questions/checkpointed.hpp"
#include "service/questions/misere_values.hpp"
#include "service/questions/move_list.hpp"
#include "solve/analysis.hpp"
#include "solve/explain.hpp"
#include "solve/sinks.hpp"

namespace grundy {
namespace {

// A position of ordinary size is left out, like the program's own code.
std::uint64_t counted_bytes(const Position& position) {
  constexpr std::uint64_t uncounted = 4 << 20;
  constexpr std::size_t most_sampled = 10'000;
  std::uint64_t bytes = 0;
  for (const Term& term : position.terms()) {
    const Key numbers = term.numbers();
    bytes += numbers.size_bytes();
    // Among millions of numbers, a sample tells of the long ones. Equal neighbours share digits.
    const std::size_t step = 1 + (numbers.size() / most_sampled);
    for (std::size_t i = 1; i < numbers.size(); i += step) {
      if (numbers[i] != numbers[i - 1]) bytes += step * extra_bytes(numbers[i]);
    }
  }
  return bytes - std::min(bytes, uncounted);
}

NimberWanted nimber_wanted(const SolveOptions& options) {
  if (options.need_nimber) return NimberWanted::surely;
  return options.outcomes ? NimberWanted::no : NimberWanted::if_possible;
}

bool wants_misere_values(const SolveOptions& options) {
  return options.genus || options.misere_nimber || options.form;
}

class Solution {
 public:
  Solution(const SolveOptions& options, Workspace& workspace, Answer& answer)
      : options_(options),
        workspace_(workspace),
        answer_(answer),
        position_(answer.position),
        analysis_(analyse(position_, workspace, nimber_wanted(options))) {}

  void finish() {
    answer_.outcome = analysis_->outcome();
    answer_.sudden_win = analysis_->sum_method() == SumMethod::sudden_win && analysis_->wins();
    answer_.length = analysis_->length();
    if (options_.need_nimber) record(attempt([&] { analysis_->nimber(/*insist=*/true); }));
    if (answer_.outcome == Outcome::win) {
      if (options_.moves > 0) answer_.moves_complete = list_moves(answer_.moves);
      if (answer_.moves_complete) answer_.move_count = answer_.moves.size();
      if (!answer_.move_count) count_moves();
    } else {
      answer_.moves_complete = true;
      answer_.move_count = 0;
    }
    if (answer_.outcome == Outcome::draw && options_.moves > 0) {
      answer_.drawing_moves_complete = list_moves(answer_.drawing_moves);
    }
    if (analysis_->owes_nimber() && !options_.outcomes &&
        (!answer_.stop || is_local(*answer_.stop)))
      record(attempt([&] { analysis_->nimber(/*insist=*/true); }));
    answer_.method = analysis_->method();
    answer_.nimber = analysis_->nimber(/*insist=*/false);
    answer_.infinite = analysis_->infinite();
    if (!answer_.stop || is_local(*answer_.stop)) record(attempt([&] { add_misere_values(); }));
    if (options_.explain) explain();
  }

 private:
  void record(std::optional<Stop> stop) {
    if (stop && (!answer_.stop || !is_local(*stop))) answer_.stop = std::move(stop);
  }

  // Lists the moves that keep the outcome, and says whether those are all. To learn that, it looks
  // for one more than it keeps.
  bool list_moves(std::vector<Move>& moves) {
    MoveList list(position_, workspace_);
    const bool wins = answer_.outcome == Outcome::win;
    bool more = false;
    const auto list_part = [&](std::size_t index, Key key, Solver& solver) {
      Visitor sink(workspace_, [&](Option option) {
        more = list.size() == options_.moves;
        if (!more) list.add(index, option);
        return !more;
      });
      // A part out of reach need not hide the moves in the others.
      const std::optional<Stop> gap = attempt([&] {
        wins ? analysis_->winning_moves(index, key, solver, sink)
             : analysis_->drawing_moves(index, key, solver, sink);
      });
      if (gap && (!is_local(*gap) || ++gap_count_ > most_gaps))
        throw LimitReached(gap->limit, gap->reason);
      record(gap);
    };
    const std::optional<Stop> stop = attempt([&] {
      const std::optional<std::size_t> leader = wins ? analysis_->leading_part() : std::nullopt;
      if (leader) {
        const Part part = position_.part(*leader);
        list_part(*leader, part.key, workspace_.solver(*part.game));
        if (list.size() == 0) return;  // No other move may take the first place.
      }
      for_each_part(position_, workspace_, [&](std::size_t index, Part part, Solver& solver) {
        if (!more && index != leader) list_part(index, part.key, solver);
        return !more;
      });
    });
    record(stop);
    moves = list.release();
    listed_.hold(list.bytes());
    return !more && gap_count_ == 0 && !stop;
  }

  void count_moves() {
    const auto count = [&] {
      Integer total;
      for_each_part(position_, workspace_, [&](std::size_t index, Part part, Solver& solver) {
        if (const auto known = analysis_->count_winning_moves(index, part.key, solver)) {
          total += *known;
        } else {
          Visitor sink(workspace_, [&](Option /*option*/) { return ++total > 0; });
          analysis_->winning_moves(index, part.key, solver, sink);
        }
        return true;
      });
      answer_.move_count = total;
    };
    if (answer_.stop && !is_local(*answer_.stop)) return;
    if (options_.count_moves) {
      record(attempt(count));
    } else if (options_.moves > 0 && !answer_.stop) {
      // Reading the position took a pass over it, so one more pass is always quick enough.
      constexpr std::uint64_t work_per_part = 20;
      attempt_within(workspace_.budget(),
                     (quick_work / 4) + (work_per_part * position_.part_count()), count);
    }
  }

  void add_misere_values() {
    if (!wants_misere_values(options_)) return;
    MisereTheory theory(workspace_);
    if (options_.genus) {
      const misere::Genus genus = theory.genus(position_);
      answer_.genus = genus.to_string();
      answer_.misere_nimber = genus.digits[0];
      answer_.tame = genus.tame;
    } else if (options_.misere_nimber) {
      answer_.misere_nimber = theory.misere_nimber(position_);
    }
    if (options_.form) answer_.form = theory.form(position_);
  }

  void explain() {
    Steps& steps = answer_.explanation;
    if (const std::optional<Stop> stop = attempt([&] { analysis_->explain(steps); }))
      steps.push_back({tr("The explanation ends here: {}.", stop->reason)});
    // Planning again is quick, as the trials have been run. If it is not, the plan is left out.
    attempt_within(workspace_.budget(), quick_work, [&] {
      explain_plan(plan(position_, analysis_->sum_method(), workspace_), position_, answer_.plan);
    });
    for (Steps* const some : {&answer_.plan, &steps}) {
      for (Step& step : *some) {
        for (const std::vector<Message>& row : step.cells)
          step.rows.emplace_back(row.begin(), row.end());
      }
    }
  }

  static constexpr std::size_t most_gaps = 100;

  const SolveOptions& options_;
  Workspace& workspace_;
  Answer& answer_;
  const Position& position_;
  std::unique_ptr<Analysis> analysis_;
  Reservation listed_{workspace_.budget(), translatable("the list of moves")};
  std::size_t gap_count_ = 0;
};

}  // namespace

std::string_view to_string(Outcome outcome) {
  switch (outcome) {
    case Outcome::win:
      return "win";
    case Outcome::loss:
      return "loss";
    case Outcome::draw:
      return "draw";
    default:
      return "unknown";
  }
}

Answer solve(const Position& position, const SolveOptions& options, Context& context) {
  if (options.need_nimber && position.convention() == Convention::misere) {
    throw Error(tr("a nimber was asked for, but there is none in misere play"));
  }
  for (const Term& term : position.terms()) {
    if (wants_misere_values(options)) require_misere_play(term.game());
  }
  const Question question(context, /*bounded=*/false);
  Answer answer;
  answer.position = position;
  Reservation memory(question.workspace().budget(), translatable("the position"));
  memory.hold(counted_bytes(position));
  Workspace& workspace = question.workspace();
  const auto work = [&] {
    if (auto stop = attempt([&] { Solution(options, workspace, answer).finish(); }))
      answer.stop = std::move(stop);
  };
  if (!options.checkpoint || position.terms().empty()) {
    work();
    return answer;
  }
  const std::span<const Term> terms = position.terms();
  const auto searched = std::ranges::find_if(
      terms, [&](const Term& term) { return workspace.solver(term.game()).offers().prunes; });
  if (searched == terms.end())
    refuse_checkpoint(
        {.game = terms[0].game().shared_from_this(), .convention = position.convention()});
  answer.resumed_from =
      journalled(*options.checkpoint, searched->game(), workspace.budget(), answer.stop, work);
  return answer;
}

Answer solve(const Position& position, const SolveOptions& options) {
  Context context;
  return solve(position, options, context);
}

Answer solve(std::string_view position, const SolveOptions& options) {
  Context context;
  return solve(parse_position(position, context), options, context);
}

}  // namespace grundy
