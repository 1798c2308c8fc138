// Who wins a position, its nimber, and its winning moves.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "grundy/checkpoint.hpp"
#include "grundy/context.hpp"
#include "grundy/error.hpp"
#include "grundy/integer.hpp"
#include "grundy/position.hpp"

namespace grundy {

/// For the player to move. Anything but `unknown` is proved.
enum class Outcome : std::uint8_t { unknown, win, loss, draw };

std::string_view to_string(Outcome outcome);

inline constexpr std::size_t all_moves = SIZE_MAX;

struct SolveOptions {
  /// How many winning moves to list. Zero skips the work.
  std::size_t moves = 10;
  /// Spend the whole budget, if need be, on what is otherwise given only when it is quick.
  bool count_moves = false;
  bool need_nimber = false;
  bool explain = false;
  /// Search only for who wins, which stops at the first losing option. The nimber may be left out.
  bool outcomes = false;
  /// What the position is in misère play, whichever way it is to be played. The genus comes with
  /// the misère nimber, and says whether the position is tame.
  bool genus = false;
  bool misere_nimber = false;
  bool form = false;
  /// For a search of a built-in board or graph. Throws Error if the position has none.
  std::optional<CheckpointOptions> checkpoint = {};
};

/// One step of an explanation: a paragraph, and perhaps a table whose first row is its heading.
struct Step {
  Message text;
  std::vector<std::vector<std::string>> rows = {};
  /// The same table, as messages. `rows` is its English.
  std::vector<std::vector<Message>> cells = {};
};

struct Answer {
  Position position;
  Outcome outcome = Outcome::unknown;
  /// Absent in misère play, where it is `infinite` or a `sudden_win`, and where a theorem gives the
  /// outcome but the value would be slow.
  std::optional<Integer> nimber;
  /// Every move listed wins. They come by part, and for heaps by the amount taken.
  /// With a graph that has cycles, or a lone token, the first makes progress: always playing it
  /// ends the game. Its part then comes before the others.
  std::vector<Move> moves;
  bool moves_complete = false;
  std::optional<Integer> move_count;
  /// The theorems and searches that the answer rests on.
  Message method;
  /// The limit that left the outcome, the moves or something insisted on unfinished.
  std::optional<Stop> stop;
  std::vector<Step> explanation;

  /// The moves in best play, where the winner hurries and the loser delays. Given for a lone token
  /// on a graph, and for a sum with cycles that was solved as a whole. Absent in a draw.
  std::optional<std::uint64_t> length = {};
  /// The value is proved infinite through a cycle, so there is no nimber. Every draw in normal play
  /// is so, and a win may be.
  bool infinite = false;
  /// In a draw, the moves that keep it; any other loses. By part, and bounded as `moves` is.
  std::vector<Move> drawing_moves = {};
  bool drawing_moves_complete = false;
  /// With an explanation: the methods that were chosen. Empty for one term that needs no search.
  std::vector<Step> plan = {};
  /// Some part has the move `win`, so the position is won and has no nimber.
  bool sudden_win = false;
  /// Such as `4^146`: the nimber, then the misère nimbers with 0, 1, 2... Nim heaps of 2 added.
  std::optional<std::string> genus = {};
  std::optional<Integer> misere_nimber = {};
  /// Whether it, and all that follow it, have the genus of some position of Nim.
  std::optional<bool> tame = {};
  /// The misère canonical form.
  std::optional<std::string> form = {};
  /// With a checkpoint, the results of searches that were read back from it.
  std::optional<std::uint64_t> resumed_from = {};
};

/// A limit makes the answer unknown or unfinished; it is not thrown. Throws Error for bad input,
/// including a game other than a graph that turns out to have a cycle. A game's own exceptions
/// pass through.
Answer solve(const Position& position, const SolveOptions& options, Context& context);
Answer solve(const Position& position, const SolveOptions& options = {});
Answer solve(std::string_view position, const SolveOptions& options = {});

}  // namespace grundy
