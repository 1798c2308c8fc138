#include "fuzz.hpp"

// The table may take a fast path that solving one small position does not, and they must agree.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string text(data, data + size);
  grundy::Context context = fuzz::context_with("");
  fuzz::survives([&] {
    grundy::check(grundy::parse_game("nim", context), grundy::LawKind::losing, text, {.to = {3}},
                  context);
  });
  fuzz::survives([&] {
    const auto game = grundy::add_rules(text, {}, context)[0];
    if (game->key_shape() == grundy::KeyShape::fields) {
      grundy::table({game}, {.to = {2}, .length = 2, .alphabet = "xo"}, context);
      return;
    }
    const grundy::Answer alone =
        grundy::solve({game, std::vector<grundy::Integer>(game->arity().least, 4)}, {}, context);
    const grundy::Table table = grundy::table({game}, {.to = {4}}, context);
    if (table.complete() && alone.nimber) fuzz::require(table.summary().last == *alone.nimber);
  });
  return 0;
}
