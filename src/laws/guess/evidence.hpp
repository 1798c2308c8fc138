// What a guess works from, and what it gives.
#pragma once

#include <map>

#include "lang/formula.hpp"
#include "laws/piecewise.hpp"

namespace grundy::laws {

struct Evidence {
  /// What a law may name: first the variables of the rules, as from `--set K=1..8`, and then the
  /// position's parameters. An observation holds the variables' values and then the key.
  std::vector<std::string> names = {};
  std::vector<Field> fields = {};
  std::size_t variables = 0;
  std::string alphabet = {};
  /// Numbers that the rule mentions, which its law is likely to mention too.
  std::vector<std::int64_t> constants = {};
  /// A test's values are 1 and 0, and its formula need only be true or false.
  bool is_test = false;
  std::vector<Observation> table = {};
  /// Positions past the table, at which earlier laws failed.
  std::vector<Observation> further = {};

  [[nodiscard]] bool has_lists() const;
};

/// A law, read as `check` reads one.
class StatedLaw {
 public:
  /// With a `program`, that one's defs hide the language's functions of the same names.
  StatedLaw(std::string text, const Evidence& evidence, Budget& budget,
            const rules::Program* program = nullptr);

  /// Nothing where the formula has no value.
  [[nodiscard]] std::optional<std::int64_t> at(std::span<const std::int64_t> numbers) const;
  [[nodiscard]] bool gives(const Observation& seen) const { return at(seen.numbers) == seen.value; }
  /// The first observation that it gets wrong, or null.
  [[nodiscard]] const Observation* misfit() const;

 private:
  [[nodiscard]] const rules::Formula& formula_for(std::span<const std::int64_t> variables) const;

  std::string text_;
  const Evidence& evidence_;
  Budget& budget_;
  const rules::Program* rules_;
  /// A def sees the variables only as constants, so the text is read once for each choice of them.
  mutable std::map<std::vector<std::int64_t>,
                   std::pair<rules::Program, std::optional<rules::Formula>>>
      read_;
  mutable std::vector<Integer> key_;
};

struct FoundLaw {
  std::string formula;
  /// False for a law that is too long for the evidence to vouch for it, and so needs a proof.
  bool earned = true;
};

/// The shortest law found that gives all the evidence. Its searches end after about `work`.
std::optional<FoundLaw> find_law(const Evidence& evidence, std::uint64_t work, Budget& budget);

/// A short formula for a grid of a game's own numbers, which does not call itself.
std::optional<Expr> fit_formula(const Grid& grid, bool is_test, std::uint64_t work, Budget& budget);

/// The same law of numbers, with a short formula in place of each long list of remainders that has
/// one. Remainders are few, so a formula that fits them all holds for every position.
Expr with_short_lookups(Expr law, std::span<const std::int64_t> constants, Budget& budget);

}  // namespace grundy::laws
