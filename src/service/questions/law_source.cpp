#include "service/questions/law_source.hpp"

#include <algorithm>

#include "service/questions/proof_task.hpp"

namespace grundy {
namespace {

class ProverAsSource final : public LawSource {
 public:
  std::unique_ptr<ProvedLaw> find_law(const Game& game, Values values, Key from, Key to,
                                      Workspace& workspace) const override {
    return law_between(game, values, from, to, workspace);
  }

  bool has_win(Part part, Workspace& workspace) const override try {
    const auto& games = traits_of(*part.game).program->games;
    const rules::Expr test = proof::applied(
        proof::flattened(
            std::ranges::find(games, part.game->name(), &rules::Definition::name)->has_win.value(),
            part.key.size(), workspace.budget()),
        laws::constants_for(part.key));
    laws::Logics logics(workspace.budget());
    if (!logics.is_satisfiable(proof::holds(proof::has_value(test).value_or(rules::number(1))), 1))
      throw proof::OutOfReach(tr("the test for the move win has no value there"));
    return logics.is_satisfiable(proof::holds(test), 1);
  } catch (const proof::OutOfReach& refusal) {
    throw LimitReached(Limit::size, refusal.text());
  }
};

}  // namespace

const LawSource& prover_as_source() {
  static const ProverAsSource source;
  return source;
}

// A law of the whole game serves every later position, so it is sought first, though briefly if a
// few rows would do. Lower bounds leave out the edges, where a rule may have no value. The prover
// keeps only those bounds that no move can cross.
std::unique_ptr<laws::LawInUse> law_between(const Game& game, Values values, Key from, Key to,
                                            Workspace& workspace) {
  constexpr int highest_edge = 3;
  const GameChoice choice{
      .game = game.shared_from_this(),
      .convention = values == Values::misere_outcomes ? Convention::misere : Convention::normal};
  laws::ProofTask whole =
      proof_task(choice, values == Values::nimbers ? LawKind::nimber : LawKind::losing, "",
                 {.from = {0}}, workspace);
  std::vector<rules::Expr> rows;
  for (std::size_t i = 0; i < to.size(); ++i) {
    const rules::Expr number = rules::variable(whole.names[i], i);
    if (from[i] > 0)
      whole.start.push_back(make(rules::Op::less_equal,
                                 proof::constant(std::min(from[i], Integer(highest_edge))),
                                 number));
    if (to[i] <= LawSource::largest_row)
      rows.push_back(make(rules::Op::less_equal, number, proof::constant(to[i])));
  }
  std::optional<laws::Theorem> theorem;
  try {
    if (!rows.empty()) {
      attempt_within(workspace.budget(), quick_work,
                     [&] { theorem = laws::prove_law(whole, workspace).theorem; });
      laws::ProofTask some = whole;
      some.start.insert(some.start.end(), rows.begin(), rows.end());
      if (!theorem) theorem = laws::prove_law(some, workspace).theorem;
    }
    if (!theorem) theorem = laws::prove_law(whole, workspace).theorem;
  } catch (const Error&) {
    // The prover's tables met a fault in the rule, perhaps where this question's play never comes.
    return nullptr;
  }
  return theorem ? std::make_unique<laws::LawInUse>(std::move(*theorem), game, workspace.budget())
                 : nullptr;
}

}  // namespace grundy
