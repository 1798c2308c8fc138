#include "model/sudden_win.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "grundy/error.hpp"
#include "grundy/position.hpp"

namespace grundy {
namespace {

class WinGame final : public Game {
 public:
  WinGame() : Game("win", {.least = 0, .most = 0}) {}

  // A search that knows nothing of `win` must not take it for an ordinary end of play.
  void options(Key /*key*/, OptionSink& /*sink*/) const override {
    throw Error(tr("the move win has a meaning only in normal play, in a game made from rules"));
  }
};

}  // namespace

const Game& win_game() {
  static const std::shared_ptr<const Game> game = std::make_shared<WinGame>();
  return *game;
}

bool is_over(const Position& position) {
  return std::ranges::any_of(position.terms(),
                             [](const Term& term) { return &term.game() == &win_game(); });
}

}  // namespace grundy
