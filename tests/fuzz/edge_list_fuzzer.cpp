#include "fuzz.hpp"

namespace {

using grundy::Outcome;

// One token is solved by retrograde analysis and a sum by generalised values, so each checks the
// other. A listed move must leave the opponent what it promises.
void check_play(const grundy::Position& token, grundy::Context& context) {
  const grundy::Answer alone = grundy::solve(token, {.explain = true}, context);
  const grundy::Position sum = token + grundy::parse_position("nim 0", context);
  const Outcome in_sum = grundy::solve(sum, {}, context).outcome;
  const auto agree = [](Outcome a, Outcome b) {
    return a == b || a == Outcome::unknown || b == Outcome::unknown;
  };
  fuzz::require(agree(alone.outcome, in_sum));
  for (const grundy::Position& position :
       {token, token + token, (token + token).under(grundy::Convention::misere)}) {
    const grundy::Answer answer = grundy::solve(position, {.moves = 1}, context);
    const bool drawn = answer.outcome == Outcome::draw;
    for (const grundy::Move& move : drawn ? answer.drawing_moves : answer.moves) {
      fuzz::require(agree(grundy::solve(move.apply(position), {}, context).outcome,
                          drawn ? Outcome::draw : Outcome::loss));
    }
  }
  grundy::render(alone, {.format = grundy::Format::dot});
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  grundy::Context context = fuzz::context_with({data, data + size});
  fuzz::survives([&] {
    const grundy::GameChoice graph = grundy::parse_game("graph:f", context);
    grundy::render(grundy::table(graph, {}, context), {.format = grundy::Format::csv});
    for (std::size_t vertex = 0; vertex < graph.game->label_count(); ++vertex) {
      fuzz::require_round_trip({graph.game, {vertex, vertex, 0}}, context);
    }
    check_play({graph.game, {0}}, context);
  });
  return 0;
}
