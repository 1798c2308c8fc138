// Cram through `define_game`, with the moves of the benchmark's rule. Prints the nimber of 5 by 5.
#include <cstdint>
#include <iostream>

#include "grundy/grundy.hpp"

int main() {
  constexpr int width = 5;
  constexpr int squares = 25;
  const auto cram =
      grundy::define_game<std::uint64_t>("board", [](std::uint64_t free, auto& moves) {
        for (int i = 0; i < squares; ++i) {
          const std::uint64_t across = std::uint64_t{3} << i;
          if (i % width != width - 1 && (free & across) == across) moves(free ^ across);
        }
        for (int i = 0; i < squares - width; ++i) {
          const std::uint64_t down = std::uint64_t{33} << i;
          if ((free & down) == down) moves(free ^ down);
        }
      });
  grundy::Context context({.threads = 1});
  const grundy::Answer answer =
      grundy::solve(cram((1U << squares) - 1), {.moves = 0, .need_nimber = true}, context);
  std::cout << answer.nimber.value_or(-1).to_string() << '\n';
}
