// The answer to `prove`.
#include "base/text.hpp"
#include "grundy/prove.hpp"
#include "laws/prover/prover.hpp"
#include "render/laws.hpp"

namespace grundy {
namespace {

Message covered(const ProveAnswer& answer) {
  return answer.domain ? tr("every position with {}", *answer.domain) : tr("every position");
}

void proof_as_text(const ProveAnswer& answer, const Style& style, Writer& out) {
  out << game_in_play(answer.game) << '\n';
  const bool proved = answer.status == ProofStatus::proved;
  if (answer.formula || proved) {
    const Message law = answer.formula
                            ? Message(std::string(trim(*answer.formula)))
                            : tr("an automaton that reads the digits; --format python prints it");
    out << labelled(law_name(answer.kind), law) << '\n';
  }
  if (proved) {
    out << tr("{} for {}, by {}", colored(tr("proved"), Color::green, style), covered(answer),
              answer.method)
        << '\n';
  } else if (answer.counterexample) {
    const Message where = where_it_fails(*answer.counterexample, answer.variables);
    const Message refuted = colored(tr("refuted"), Color::red, style);
    const Message claimed = value_in_words(answer.kind, answer.claimed.value());
    out << (answer.actual ? tr("{} at {}: the formula gives {}, but the game gives {}", refuted,
                               where, claimed, value_in_words(answer.kind, *answer.actual))
                          : tr("{} at {}: the formula gives {}, but the game does not", refuted,
                               where, claimed))
        << '\n';
  }
  if (answer.stop)
    out << (proved ? answer.stop->reason
                   : labelled(colored(tr("unknown"), Color::yellow, style), answer.stop->reason))
        << '\n';
}

}  // namespace

void render(const ProveAnswer& answer, const Style& style, const Output& output) {
  if (!is_code(style.format))
    return render_either(answer, style, output,
                         [&](Writer& out) { proof_as_text(answer, style, out); });
  if (answer.status == ProofStatus::proved && !answer.formula) {
    if (answer.theorems.size() > 1)
      throw Error(
          tr("the law is an automaton for each value of the constants; set one value at a time to "
             "print it"));
    const Message comment =
        tr("{}: {}.", game_in_play(answer.game), tr("proved for {}", covered(answer)));
    return output(automaton_code(*answer.theorems[0]->law.automaton, answer.names,
                                 comment.in(style.language), style.format));
  }
  std::vector<Law> laws;
  if (answer.status == ProofStatus::proved && answer.formula)
    laws.push_back({.kind = answer.kind,
                    .formula = *answer.formula,
                    .standing = tr("proved for {}", covered(answer))});
  write_code(answer.game, answer.names, laws, style, output);
}

}  // namespace grundy
