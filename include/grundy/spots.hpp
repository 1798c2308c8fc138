// A term as spots and links, with the clicks that make each move. Whatever can show these can show
// any game, and take a move in it, without knowing its rules.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "grundy/message.hpp"
#include "grundy/position.hpp"

namespace grundy {

enum class Shape : std::uint8_t {
  text,     ///< Only its label.
  stone,    ///< One of a heap.
  pin,      ///< One of a row.
  cell,     ///< A free square of a board.
  covered,  ///< A square that is out of play.
  piece,    ///< A square of a bar of chocolate.
  poison,   ///< The square of the bar that cannot be taken.
  queen,    ///< A square with the queen on it.
  step,     ///< One of a staircase.
  vertex,
  deleted,  ///< A vertex that is out of play.
  token,    ///< A vertex with as many tokens on it as `count` says.
  ground,   ///< The vertex from which a graph grows.
  cut,      ///< The place to cut a link.
  head,     ///< A coin that shows heads.
  tail,
  letter,  ///< One of a string.
};

std::string_view to_string(Shape shape);

struct Spot {
  Shape shape = Shape::text;
  std::string label = {};
  std::size_t count = 1;
  /// Its place in text, from the top left. No two spots share one.
  std::size_t column = 0;
  std::size_t row = 0;
  /// Its centre in a drawing, where a spot is one unit wide and y grows downwards.
  double x = 0;
  double y = 0;
};

/// A line between two spots, by their indices.
struct Link {
  std::size_t from = 0;
  std::size_t to = 0;
  bool directed = false;
  /// A spot that the line bends to pass through.
  std::optional<std::size_t> through = {};
};

/// One way to make a move. A move may have several, and one's clicks may be among another's.
struct Gesture {
  /// The spots to choose, in any order unless `Picture::ordered` is set.
  std::vector<std::size_t> clicks;
  /// The spots that the move takes or alters.
  std::vector<std::size_t> touches;
  Move move;
};

struct Picture {
  std::vector<Spot> spots;
  std::vector<Link> links;
  std::vector<Gesture> gestures;
  /// Whether the order of a gesture's clicks matters, as from a token to where it goes.
  bool ordered = false;
  /// What to click, in a sentence.
  Message hint;

  /// The first gesture that makes the move; null if there is none.
  [[nodiscard]] const Gesture* gesture_of(const Move& move) const;
};

inline constexpr std::size_t max_spots = 2000;
inline constexpr std::size_t max_gestures = 20'000;

/// The picture of one term, with every legal move in it. A plain picture, as of a rule over lists
/// or strings, has no gestures and no hint. Nothing if its game has no picture, or if it would have
/// more spots or gestures than the limits above. Throws Error past the last term.
std::optional<Picture> picture(const Position& position, std::size_t term);

}  // namespace grundy
