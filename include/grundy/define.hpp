// A game of your own, from a position type and a function that lists a position's options.
//
//     auto halves = grundy::define_game<int>("halves", [](int n, auto& move) {
//       for (int k = 1; 2 * k <= n; ++k) move(n - k);
//     });
//     grundy::Answer answer = grundy::solve(halves(100));
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "grundy/detail/codec.hpp"
#include "grundy/game.hpp"
#include "grundy/position.hpp"

namespace grundy {

template <class State>
class DefinedGame;

/// Takes the options of one position. Each call is one move, and returns false once no more are
/// wanted; a function that ignores this is still correct.
template <class State>
class Moves {
 public:
  /// A move that leaves these parts: `move(a)`, `move(a, b)` for a split, `move()` for nothing.
  template <class... Parts>
    requires(std::is_convertible_v<const Parts&, State> && ...)
  bool operator()(const Parts&... parts) {
    (push(parts), ...);
    return send();
  }

  /// A move to a position written out, such as `{a, b}` for a pair.
  bool operator()(const State& part) {
    push(part);
    return send();
  }

  /// A move that leaves any number of parts.
  bool sum(const std::vector<State>& parts) {
    for (const State& part : parts) push(part);
    return send();
  }

  /// A move into other games, built-in or defined.
  bool into(const Position& position) {
    parts_.clear();
    for (std::size_t i = 0; i < position.part_count(); ++i) parts_.push_back(position.part(i));
    return wanted_ = wanted_ && sink_.add(parts_);
  }

 private:
  friend class DefinedGame<State>;
  Moves(const Game& game, detail::Codec<State>& codec, OptionSink& sink)
      : game_(game), codec_(codec), sink_(sink) {}

  void push(const State& part) {
    if (!wanted_) return;
    if (const std::size_t bytes = codec_.encode(part, numbers_)) sink_.charge_memory(bytes);
    ends_.push_back(numbers_.size());
  }

  bool send() {
    if (!wanted_) {
      sink_.charge(1);
      return false;
    }
    parts_.clear();
    std::size_t begin = 0;
    for (const std::size_t end : ends_) {
      parts_.push_back({.game = &game_, .key = Key(numbers_).subspan(begin, end - begin)});
      begin = end;
    }
    wanted_ = sink_.add(parts_);
    numbers_.clear();
    ends_.clear();
    return wanted_;
  }

  const Game& game_;
  detail::Codec<State>& codec_;
  OptionSink& sink_;
  std::vector<Integer> numbers_;
  std::vector<std::size_t> ends_;
  std::vector<Part> parts_;
  bool wanted_ = true;
};

/// What makes the search of a large game quicker. Each may be left out.
template <class State>
struct SearchHints {
  /// One position for all that are the same game, such as the least of a board's reflections.
  std::function<State(const State&)> canonical = {};
  /// A position's size, from 0 to about 2000. The lightest options are tried first.
  std::function<std::uint64_t(const State&)> weight = {};
  /// Whether these and the game's own function may run on several threads at once.
  bool thread_safe = false;
};

/// A handle to a defined game. Copies refer to the same game.
template <class State>
class DefinedGame {
 public:
  using Options = std::function<void(const State&, Moves<State>&)>;

  DefinedGame(std::string name, Options options, SearchHints<State> hints = {})
      : rules_(std::make_shared<Rules>(std::move(name), std::move(options), std::move(hints))) {}

  /// The position of one part. Join positions with `+`.
  Position operator()(const State& state) const {
    std::vector<Integer> key;
    rules_->codec.encode(state, key);
    return {rules_, std::move(key)};
  }

  /// The parts of a position that belong to this game, as in `game.states(move.to())`.
  [[nodiscard]] std::vector<State> states(const Position& position) const {
    std::vector<State> states;
    for (std::size_t i = 0; i < position.part_count(); ++i) {
      const Part part = position.part(i);
      if (part.game == rules_.get()) states.push_back(rules_->codec.decode(part.key));
    }
    return states;
  }

  /// For `Context::add_game`, `table` and `period`.
  [[nodiscard]] std::shared_ptr<const Game> game() const { return rules_; }

 private:
  struct Rules final : Game {
    Rules(std::string name, Options function, SearchHints<State> given)
        : Game(std::move(name), detail::Codec<State>::arity),
          list(std::move(function)),
          hints(std::move(given)) {}

    void options(Key key, OptionSink& sink) const override {
      Moves<State> moves(*this, codec, sink);
      list(codec.decode(key), moves);
    }
    void validate(Key key) const override { static_cast<void>(codec.decode(key)); }

    Key canonical(Key key, std::vector<Integer>& spare) const override {
      if (!hints.canonical) return key;
      const State state = hints.canonical(codec.decode(key));
      spare.clear();
      codec.encode(state, spare);
      return spare;
    }
    [[nodiscard]] std::optional<std::uint64_t> weight(Key key) const override {
      return hints.weight ? std::optional(hints.weight(codec.decode(key))) : std::nullopt;
    }
    [[nodiscard]] bool thread_safe() const override { return hints.thread_safe; }

    Options list;
    SearchHints<State> hints;
    mutable detail::Codec<State> codec;
  };

  std::shared_ptr<Rules> rules_;
};

/// `State` is an integer type; a pair, tuple, array or vector of integers; or any copyable type
/// with `operator<`, or with `operator==` and `std::hash`. Every sequence of moves must end.
template <class State>
DefinedGame<State> define_game(std::string name, typename DefinedGame<State>::Options options,
                               SearchHints<State> hints = {}) {
  return {std::move(name), std::move(options), std::move(hints)};
}

}  // namespace grundy
