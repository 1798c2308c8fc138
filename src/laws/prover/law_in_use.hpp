// What a theorem says of particular positions: their values, their moves, and how many in a range
// are lost. Each question is a sentence with the position's numbers put in, for the same logics
// that checked the proof.
#pragma once

#include "laws/prover/logics.hpp"
#include "laws/prover/prover.hpp"
#include "solve/proved_law.hpp"

namespace grundy::laws {

/// The numbers as expressions.
std::vector<rules::Expr> constants_for(Key key);

class LawInUse final : public ProvedLaw {
 public:
  /// The theorem is about `game`, and is not one that the prover was given.
  LawInUse(Theorem theorem, const Game& game, Budget& budget);

  [[nodiscard]] bool of_nimbers() const override { return law_.of_nimbers; }
  bool covers(Key key) override {
    return evaluated(theorem_.claim.domain, key, /*is_test=*/true) != 0;
  }
  Integer value(Key key) override;

  [[nodiscard]] bool knows_moves() const override { return knows_moves_; }
  void list_moves(Part from, const Sought& sought, OptionSink& sink) override;
  std::optional<Integer> count_moves_to(Key key, const Integer& value) override;

  [[nodiscard]] Message method() const override;
  void explain(Part part, Steps& steps) override;

  struct Census {
    Integer all;
    /// How many have each nimber; or if only the losses were asked for, that one count. A position
    /// with the move `win` is in none of these.
    std::vector<Integer> by_value;
  };
  /// Of the positions that pass a flat test. They must be finitely many, and in the domain. Throws
  /// OutOfReach.
  Census count(const rules::Expr& test, bool by_nimber);

 private:
  [[nodiscard]] std::size_t arity() const { return theorem_.claim.moves.arity; }
  Integer evaluated(const rules::Expr& formula, Key key, bool is_test);
  [[nodiscard]] rules::Expr written(const Integer& nimber) const;
  [[nodiscard]] Integer read(const Integer& written) const;
  [[nodiscard]] std::vector<std::size_t> counts_of_parts() const;
  proof::Sentence moves_leaving(std::size_t parts, Key key, const Sought& sought);
  [[nodiscard]] Message statement(std::size_t longest) const;

  Theorem theorem_;
  const proof::Law& law_;
  bool knows_moves_;
  Budget& budget_;
  Logics logics_;
};

}  // namespace grundy::laws
