// A game is its rules: the function that lists what a move may replace a part by.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "grundy/integer.hpp"

namespace grundy {

class Game;
struct GameTraits;
class Solver;
class Workspace;

/// The numbers that identify a position of one game exactly.
using Key = std::span<const Integer>;

/// One of the independent games in a sum. A view: it owns nothing.
struct Part {
  const Game* game = nullptr;
  Key key;
};

/// What replaces a part after a move: no parts, one, or several.
using Option = std::span<const Part>;

/// Receives options one by one. Each call returns false once no more are wanted.
class OptionSink {
 public:
  OptionSink() = default;
  OptionSink(const OptionSink&) = delete;
  OptionSink& operator=(const OptionSink&) = delete;
  virtual ~OptionSink() = default;

  virtual bool add(Option option) = 0;
  /// Accounts for work, in rough nanoseconds, that yielded no option, so that limits still hold.
  virtual void charge(std::uint64_t work) = 0;
  /// Accounts for memory that the game keeps from now on.
  virtual void charge_memory(std::uint64_t bytes) = 0;

  bool add_part(const Game& game, Key key) {
    const Part part{.game = &game, .key = key};
    return add({&part, 1});
  }
  bool add_heap(const Game& game, const Integer& heap) { return add_part(game, {&heap, 1}); }
};

/// How many numbers make one part.
struct Arity {
  std::size_t least = 1;
  std::size_t most = 1;

  /// In a game of one number, every number written is a part of its own.
  [[nodiscard]] bool is_one() const { return least == 1 && most == 1; }
};

/// What the numbers of a part stand for.
enum class KeyShape : std::uint8_t {
  heap,    ///< One size. Every number written is a part of its own.
  vertex,  ///< One named place, by its number. Every name written is a part of its own.
  tuple,   ///< A fixed count of numbers.
  list,    ///< Any count of numbers.
  board,   ///< Something that the game's `Notation` writes, such as a board or what is left of a
           ///< graph.
  fields,  ///< Numbers, lists, bags and strings, as a rule's parameters declare them.
};

/// How a game writes its positions, where that is not as plain numbers.
class Notation {
 public:
  Notation() = default;
  Notation(const Notation&) = delete;
  Notation& operator=(const Notation&) = delete;
  virtual ~Notation() = default;

  /// What follows the game's name. It may be empty, and `read` must take it back.
  [[nodiscard]] virtual std::string spell(Key key) const = 0;
  /// The key for what was typed after the name, up to the next `+`, or for the lines of an `@FILE`.
  /// Nothing leaves the text to be read as plain numbers. Throws Error if it is neither.
  [[nodiscard]] virtual std::optional<std::vector<Integer>> read(std::string_view text) const = 0;
};

/// The rules of a finite impartial game. A game is always owned by a `std::shared_ptr`.
/// `define_game` in <grundy/define.hpp> makes one from a function.
class Game : public std::enable_shared_from_this<Game> {
 public:
  Game(std::string name, Arity arity) : name_(std::move(name)), arity_(arity) {}
  Game(const Game&) = delete;
  Game& operator=(const Game&) = delete;
  virtual ~Game() = default;

  /// The name with its parameters, as a position prints it: `bash:3`.
  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] Arity arity() const { return arity_; }
  /// By default, what the arity, the labels and the notation imply.
  [[nodiscard]] virtual KeyShape key_shape() const;

  /// Lists every option of a part, in a fixed order, until the sink declines.
  virtual void options(Key key, OptionSink& sink) const = 0;

  /// Throws Error unless the key is a position of this game. By default, no number is negative.
  virtual void validate(Key key) const;

  /// The key under which search remembers this position: one that is the same game, such as the
  /// least of its reflections. The result may refer to `spare`.
  virtual Key canonical(Key key, std::vector<Integer>& /*spare*/) const { return key; }

  /// How large the position is, such as its number of moves, from 0 to about 2000. Search tries the
  /// lightest options first. It affects only the time taken.
  [[nodiscard]] virtual std::optional<std::uint64_t> weight(Key /*key*/) const {
    return std::nullopt;
  }

  /// Whether `options`, `canonical` and `weight` may run on several threads at once.
  [[nodiscard]] virtual bool thread_safe() const { return false; }

  /// Null if positions are plain numbers. A game with a notation has one part to a term, so its
  /// arity is not one.
  [[nodiscard]] virtual const Notation* notation() const { return nullptr; }

  /// A game whose positions have names, as a graph's vertices do, numbers them from 0.
  [[nodiscard]] virtual std::size_t label_count() const { return 0; }
  [[nodiscard]] virtual std::string_view label(std::size_t /*number*/) const { return {}; }
  [[nodiscard]] virtual std::optional<std::size_t> find_label(std::string_view /*label*/) const {
    return std::nullopt;
  }

 private:
  friend class Workspace;
  friend GameTraits traits_of(const Game& game);
  // What the built-in games offer besides their rules, such as a referee or a picture.
  [[nodiscard]] virtual GameTraits stated_traits() const;
  // The built-in games' theorems and tables. Without them, a game is solved by search.
  virtual Solver* new_solver(Workspace& workspace) const;

  std::string name_;
  Arity arity_;
};

}  // namespace grundy
