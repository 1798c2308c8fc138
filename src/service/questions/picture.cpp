
#include "base/budget.hpp"
#include "base/text.hpp"
#include "games/heaps/heap_pictures.hpp"
#include "grundy/spots.hpp"
#include "model/canvas.hpp"
#include "model/traits.hpp"

namespace grundy {

std::optional<Picture> picture(const Position& position, std::size_t term) {
  const std::span<const Term> terms = position.terms();
  if (term >= terms.size()) {
    throw Error(tr("there is no term {} in a position of {}", term,
                   counted(terms.size(), "{} term", "{} terms")));
  }
  const Game& game = terms[term].game();
  const GameTraits traits = traits_of(game);
  // A game of single heaps is drawn from its rules alone. In a user's code, one number may stand
  // for anything.
  const bool heaps = game.key_shape() == KeyShape::heap && !traits.from_user_code;
  const bool plain =
      game.key_shape() == KeyShape::fields || (heaps && traits.sudden_wins != nullptr);
  if (!plain && !heaps && traits.drawing == nullptr) return std::nullopt;
  std::size_t first_part = 0;
  for (const Term& earlier : terms.first(term)) first_part += earlier.part_count();
  Picture drawn;
  Canvas canvas(position, first_part, drawn);
  const Key numbers = terms[term].numbers();
  const auto draw = [&] {
    if (plain) return draw_plainly(game, numbers, canvas);
    heaps ? draw_heaps(game, numbers, canvas) : traits.drawing->draw(numbers, canvas);
  };
  if (attempt(draw) || drawn.spots.empty()) return std::nullopt;
  return drawn;
}

}  // namespace grundy
