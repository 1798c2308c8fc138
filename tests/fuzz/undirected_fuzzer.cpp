#include "fuzz.hpp"

namespace {

// A listed move must print as it reads, and leave a position that is not won.
void check_play(const std::string& text, grundy::Context& context) {
  const grundy::Position position = grundy::parse_position(text, context);
  fuzz::require_round_trip(position, context);
  const grundy::Answer answer = grundy::solve(position, {.moves = 2}, context);
  grundy::render(answer);
  for (const grundy::Move& move : answer.moves) {
    const grundy::Position after = move.apply(position);
    fuzz::require_round_trip(after, context);
    fuzz::require(grundy::solve(after, {.moves = 0}, context).outcome != grundy::Outcome::win);
  }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string text(data, data + size);
  grundy::Context context = fuzz::context_with(text);
  fuzz::survives([&] { check_play("node-kayles file:f", context); });
  fuzz::survives([&] { check_play("node-kayles graph6:" + text, context); });
  return 0;
}
