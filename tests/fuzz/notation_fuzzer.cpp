#include "fuzz.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string text(data, data + size);
  grundy::Context context = fuzz::context_with("1 2\n");
  fuzz::survives([&] { grundy::Integer::evaluate(text); });
  fuzz::survives([&] {
    const grundy::Position position = grundy::parse_position(text, context);
    // Long numbers are slow, and hide no other paths.
    if (position.to_string().size() > 2000) return;
    fuzz::require_round_trip(position, context);
    grundy::render(grundy::solve(position, {.moves = 3, .explain = true}, context));
  });
  return 0;
}
