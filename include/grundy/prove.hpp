// Laws that are proved for every position of a game made from rules.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "grundy/laws.hpp"

namespace grundy {

namespace laws {
struct Theorem;
}

enum class ProofStatus : std::uint8_t { unknown, proved, refuted };

std::string_view to_string(ProofStatus status);

struct ProveOptions {
  /// Without this, it proves a law of nimbers where it finds one, and else who wins.
  std::optional<LawKind> kind = {};
  /// The law to decide, which needs a `kind`. If it is empty, a law is sought.
  std::string formula = {};
  /// The positions to start from. Every bound is optional.
  Range range = {};
  /// Also write the proof out, for a separate checker.
  bool certificate = false;
};

struct ProveAnswer {
  GameChoice game;
  ProofStatus status = ProofStatus::unknown;
  LawKind kind = LawKind::losing;
  std::vector<std::string> names;
  /// Absent if no law was found, or if the law is only an automaton.
  std::optional<std::string> formula;
  /// A formula for the positions that the proof covers, unless those are all. They include the ones
  /// asked about, and no move leaves them.
  std::optional<std::string> domain;
  /// A position at which the law is wrong, and the values there of any variables of the rules.
  std::optional<Position> counterexample;
  std::vector<Variable> variables;
  /// At the counterexample, as in `Counterexample`. Each is absent where it is not quick to find.
  std::optional<Integer> claimed;
  std::optional<Integer> actual;
  Message method;
  /// If one was asked for. For a linear law it is an SMT-LIB script.
  std::string certificate;
  /// Why the status is unknown, or why there is no certificate.
  std::optional<Stop> stop;
  /// What was proved, for each choice of the variables. Its type is not public.
  std::vector<std::shared_ptr<const laws::Theorem>> theorems;
};

/// `proved` includes that play ends, and depends on no limit of size. Throws Error for a bad
/// formula.
ProveAnswer prove(const GameChoice& game, const ProveOptions& options, Context& context);

}  // namespace grundy
