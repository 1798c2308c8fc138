// The misere quotient of some games' positions, with the periods that carry it on to every heap.
#pragma once

#include <deque>
#include <optional>
#include <vector>

#include "engines/misere/quotient.hpp"
#include "solve/key_table.hpp"

namespace grundy {

/// A limit leaves it as the quotient of the parts that were finished.
class JointQuotient {
 public:
  using Element = misere::Element;

  explicit JointQuotient(Workspace& workspace);

  /// Grows until it knows the class of these parts, and of all that follow them.
  void cover(Option parts);
  [[nodiscard]] bool covers(Option parts);
  /// Takes in the heaps of a game in order, until their period is proved or `last` is in. Says
  /// whether the period is proved.
  bool cover_heaps(const Game& game, const std::optional<Integer>& last);

  /// The monoid, and so the meaning of an Element, changes only as parts are covered.
  [[nodiscard]] const misere::Monoid& monoid() const { return quotient_.monoid(); }
  /// The parts must be covered.
  Element class_of(Option parts);
  Element class_of(const Game& game, const Integer& heap);
  /// How many heaps of the game, from 0 on, are in.
  std::size_t heaps_of(const Game& game) { return line_of(game).count; }
  /// The least period of their classes, if it is proved for all heaps.
  const std::optional<Period>& period_of(const Game& game);

 private:
  static constexpr std::uint32_t absent = UINT32_MAX;

  // What is known of one game.
  struct Line {
    const Game* game = nullptr;
    bool of_heaps = false;
    std::optional<BoundedMoves::Reach> reach = {};
    std::vector<std::uint32_t> numbers = {};  // Of small heaps, in the quotient.
    std::size_t count = 0;
    std::optional<Period> period = {};
    std::size_t order_at_proof = 0;
  };
  struct Stored {
    const Game* game;
    std::vector<Integer> key;

    explicit Stored(Part part) : game(part.game), key(part.key.begin(), part.key.end()) {}
    [[nodiscard]] Part part() const { return {.game = game, .key = key}; }
    friend auto operator<=>(const Stored&, const Stored&) = default;
  };

  Line& line_of(const Game& game);
  std::uint32_t& number_of(Part part);
  template <class Missing>
  void list(Part part, misere::OptionList& options, Missing missing);
  void include(Part root);
  void finish_last();
  void seek_period(Line& line);

  Workspace& workspace_;
  Reservation memory_;
  std::deque<Line> lines_;
  Line* last_line_ = nullptr;
  PartTable others_;
  std::vector<std::uint32_t> other_numbers_;
  std::vector<Stored> parts_;  // The last may be one that a limit kept out of the quotient.
  std::optional<misere::OptionList> last_options_;
  misere::Quotient quotient_;
};

/// The generators are called a, b, c and so on, and the identity 1.
std::string name_of(const misere::Word& word);

}  // namespace grundy
