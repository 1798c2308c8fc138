// Positions and moves, as values, and the notation that reads and prints them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "grundy/context.hpp"
#include "grundy/game.hpp"
#include "grundy/integer.hpp"

namespace grundy {

enum class Convention : std::uint8_t {
  normal,  ///< Whoever cannot move loses.
  misere,  ///< Whoever cannot move wins.
};

std::string_view to_string(Convention convention);

/// A game and its numbers, as in `nim 3 4 5`. Immutable; a copy is O(1).
class Term {
 public:
  /// Throws Error unless the numbers suit the game. `spelling`, if given, is printed in place of
  /// the numbers, and must read back as them. A bag's items are put in order.
  Term(std::shared_ptr<const Game> game, std::vector<Integer> numbers, std::string spelling = {});

  [[nodiscard]] const Game& game() const { return *data_->game; }
  [[nodiscard]] Key numbers() const { return data_->numbers; }
  [[nodiscard]] std::size_t part_count() const {
    return game().arity().is_one() ? numbers().size() : 1;
  }
  /// Requires `index < part_count()`.
  [[nodiscard]] Part part(std::size_t index) const {
    return {.game = &game(),
            .key = game().arity().is_one() ? numbers().subspan(index, 1) : numbers()};
  }
  [[nodiscard]] std::string to_string() const;

 private:
  struct Data {
    std::shared_ptr<const Game> game;
    std::vector<Integer> numbers;
    std::string spelling;
  };
  std::shared_ptr<const Data> data_;
};

/// A sum of games, and the convention under which it is played. With no terms it is `end`.
class Position {
 public:
  Position() = default;
  explicit Position(std::vector<Term> terms, Convention convention = Convention::normal);
  Position(std::shared_ptr<const Game> game, std::vector<Integer> numbers);
  /// Copies the parts. Neighbours from one game of heaps share a term.
  explicit Position(Option parts);

  [[nodiscard]] std::span<const Term> terms() const { return terms_; }
  [[nodiscard]] Convention convention() const { return convention_; }
  [[nodiscard]] Position under(Convention convention) const { return Position(terms_, convention); }

  /// Parts count from 0, in the order written. `part` is O(log terms), and throws Error past the
  /// end.
  [[nodiscard]] std::size_t part_count() const { return ends_.empty() ? 0 : ends_.back(); }
  [[nodiscard]] Part part(std::size_t index) const;

  /// Text that `parse_position` reads back, and that needs no quoting in a shell.
  [[nodiscard]] std::string to_string() const;

  /// Throws Error if the conventions differ.
  friend Position operator+(const Position& left, const Position& right);

 private:
  friend class Move;
  [[nodiscard]] std::size_t term_of(std::size_t part) const;

  std::vector<Term> terms_;
  std::vector<std::size_t> ends_;  // Parts up to and including each term.
  Convention convention_ = Convention::normal;
};

/// The replacement of one part of a position.
class Move {
 public:
  /// One number that the move alters, counted from 0 within the part.
  struct Change {
    std::size_t index = 0;
    Integer value;
  };

  /// Records a move; it does not check that the rules allow it.
  Move(const Position& position, std::size_t part, Option option);

  [[nodiscard]] std::size_t part() const { return part_; }
  [[nodiscard]] Position from() const;
  /// For the move that wins at once, it prints as `win`.
  [[nodiscard]] Position to() const;
  /// Empty unless the move only alters numbers, leaving one part of the same game and length.
  /// It is always empty in a game with a string, or with a list that is not its last parameter.
  [[nodiscard]] std::span<const Change> changes() const { return changes_; }

  /// The whole position after the move, which is `end` after the move `win`. Throws Error if it
  /// lacks the part that the move is in.
  [[nodiscard]] Position apply(const Position& position) const;

 private:
  std::size_t part_;
  Term term_;
  std::size_t index_in_term_;
  // A part may hold millions of numbers, so most moves keep only what differs.
  std::vector<Change> changes_;
  std::shared_ptr<const Position> replacement_;
};

/// Reads a position such as `nim 3 4 + wythoff 3 5`. A leading `misere` overrides `convention`.
/// Throws Error for bad input, and LimitReached if a file exceeds the context's limits.
Position parse_position(std::string_view text, Context& context,
                        Convention convention = Convention::normal);
Position parse_position(std::string_view text);

/// Reads the words of a command line, where a file or vertex name may hold spaces.
Position parse_position(std::span<const std::string> words, Context& context,
                        Convention convention = Convention::normal);

/// A game named without numbers, as in `misere subtract:1,3,4`.
struct GameChoice {
  std::shared_ptr<const Game> game;
  Convention convention = Convention::normal;
};

GameChoice parse_game(std::string_view text, Context& context);
GameChoice parse_game(std::span<const std::string> words, Context& context);

/// The first `limit` legal moves, by part and in each game's own order.
/// Throws LimitReached if they exceed the context's limits.
std::vector<Move> legal_moves(const Position& position, std::size_t limit, Context& context);

}  // namespace grundy
