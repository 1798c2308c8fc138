#include "fuzz.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  grundy::Context context = fuzz::context_with({data, data + size});
  fuzz::survives([&] {
    const grundy::GameChoice graph = grundy::parse_game("graph:f", context);
    grundy::render(grundy::table(graph, {}, context), {.format = grundy::Format::csv});
    for (std::size_t vertex = 0; vertex < graph.game->label_count(); ++vertex) {
      fuzz::require_round_trip({graph.game, {vertex, vertex, 0}}, context);
    }
  });
  return 0;
}
