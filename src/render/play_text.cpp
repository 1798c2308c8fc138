#include "render/play_text.hpp"

#include <algorithm>
#include <set>

#include "base/text.hpp"
#include "games/catalog.hpp"
#include "model/referee.hpp"
#include "model/traits.hpp"
#include "render/layout.hpp"
#include "render/picture_text.hpp"

namespace grundy {
namespace {

// Rough limits on what a player can take in at each turn.
constexpr std::size_t most_boards_in_play = 24;
constexpr std::size_t longest_position_in_play = 2000;

template <class Write>
std::string written_by(const Style& style, Write write) {
  std::string text;
  const Output output = [&text](std::string_view piece) { text += piece; };
  Writer out(output, style.language);
  write(out);
  out.flush();
  return text;
}

std::string within_reason(std::string text) {
  if (text.size() <= longest_position_in_play) return text;
  const std::size_t gap = text.find_last_of(" ,/", longest_position_in_play);
  text.resize(gap == std::string::npos ? longest_position_in_play : gap);
  return text + " ...";
}

// "bash" for `bash:3`.
std::string family_of(const Game& game) {
  return game.name().substr(0, game.name().find_first_of(": "));
}

// The name by which `NamedPlaces` knows a spot.
std::string place_name(const Picture& picture, const Spot& spot) {
  if (spot.shape == Shape::cut) return spot.label;
  if (!spot.label.empty()) return escape_name(spot.label);
  if (spot.shape != Shape::head && spot.shape != Shape::tail)
    return concat(column_name(spot.column), spot.row + 1);
  // A grid of coins has a margin for the numbers of its rows, and a single row has none.
  return picture.spots[0].column > 0 ? concat(spot.row, ',', spot.column) : concat(spot.column + 1);
}

}  // namespace

PlayView::PlayView(Position position, const Style& style)
    : position_(std::move(position)), style_(style) {
  std::size_t end = 0;
  for (std::size_t term = 0; term < std::min(position_.terms().size(), most_boards_in_play);
       ++term) {
    const std::size_t first = std::exchange(end, end + position_.terms()[term].part_count());
    if (std::optional<Picture> drawn = picture(position_, term))
      boards_.push_back({.term = term, .first_part = first, .picture = std::move(*drawn)});
  }
}

const PlayView::Board* PlayView::board_of(const Move& move) const {
  const auto found = std::ranges::find_if(boards_, [&](const Board& board) {
    return move.part() >= board.first_part &&
           move.part() < board.first_part + position_.terms()[board.term].part_count();
  });
  return found == boards_.end() ? nullptr : &*found;
}

std::string PlayView::boards() const {
  std::vector<TextPicture> pictures;
  for (const Board& board : boards_) {
    TextPicture text = picture_for_play(board.picture, nullptr, style_);
    if (!fits_terminal(text)) continue;
    if (position_.terms().size() > 1) {
      const Term& term = position_.terms()[board.term];
      const std::string name = family_of(term.game());
      const std::size_t last = board.first_part + term.part_count() - 1;
      const Message caption = last > board.first_part
                                  ? tr("parts {}-{}: {}", board.first_part, last, name)
                                  : tr("part {}: {}", last, name);
      add_caption(text, caption.in(style_.language));
    }
    pictures.push_back(std::move(text));
  }
  return written_by(style_, [&](Writer& out) {
    write_side_by_side(out, pictures);
    out << '\n' << within_reason(position_.to_string()) << '\n';
  });
}

std::string PlayView::board_with(const Move& move) const {
  const Board* const board = board_of(move);
  const Gesture* const gesture = board != nullptr ? board->picture.gesture_of(move) : nullptr;
  if (gesture == nullptr || board->picture.ordered) return {};
  const TextPicture text = picture_for_play(board->picture, gesture, style_);
  if (!fits_terminal(text)) return {};
  return written_by(style_, [&](Writer& out) {
    write_side_by_side(out, {&text, 1});
    out << '\n';
  });
}

std::string PlayView::describe(const Move& move) const {
  // Not translated: `part` is a word of the notation for moves.
  const std::string part = position_.part_count() > 1 ? concat("part ", move.part(), ": ") : "";
  const auto [game, key] = position_.part(move.part());
  const Board* const board = traits_of(*game).places != nullptr ? board_of(move) : nullptr;
  std::vector<std::string> words;
  if (const Gesture* const gesture = board != nullptr ? board->picture.gesture_of(move) : nullptr) {
    for (const std::size_t spot : gesture->clicks)
      words.push_back(place_name(board->picture, board->picture.spots[spot]));
    return part + join(words, " ");
  }
  if (game->key_shape() == KeyShape::vertex) {
    const Position to = move.to();
    const auto vertex = [](Part token) {
      return escape_name(token.game->label(token.key[0].clamped()));
    };
    if (to.part_count() == 1 && to.part(0).game == game)
      return concat(part, vertex(position_.part(move.part())), " -> ", vertex(to.part(0)));
  }
  constexpr std::size_t most_numbers = 100;
  if (key.size() <= most_numbers || move.changes().empty() ||
      game->key_shape() == KeyShape::board) {
    return concat(part, within_reason(move.from().to_string()), " -> ",
                  within_reason(move.to().to_string()));
  }
  for (const Move::Change& change : move.changes())
    words.push_back(tr("number {}: {} -> {}", change.index + 1, key[change.index], change.value)
                        .in(style_.language));
  return part + within_reason(join(words, ", "));
}

std::string PlayView::rules() const {
  std::set<const GameEntry*> told;
  return written_by(style_, [&](Writer& out) {
    for (const Term& term : position_.terms()) {
      const GameEntry* const entry = entry_of(term.game());
      if (entry != nullptr && told.insert(entry).second)
        write_paragraph(out, tr(entry->info.rules).in(style_.language),
                        concat(entry->info.name, ": "));
    }
  });
}

}  // namespace grundy
