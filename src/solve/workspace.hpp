// The inside of a Context: the budget, the games, and each game's solver with its tables.
#pragma once

#include <map>
#include <memory>
#include <set>
#include <string>

#include "base/budget.hpp"
#include "solve/solver.hpp"

namespace grundy {

class JointQuotient;
class LawSource;
class NimberSearch;
class MisereSearch;
class RegionSearch;

class Workspace {
 public:
  using Games = std::map<std::string, std::shared_ptr<const Game>, std::less<>>;

  explicit Workspace(Settings settings, const LawSource* law_source = nullptr);
  Workspace(const Workspace&) = delete;
  Workspace& operator=(const Workspace&) = delete;
  ~Workspace();

  Budget& budget() { return budget_; }
  /// Keeps the game alive, so that parts remembered by address stay valid.
  Solver& solver(const Game& game);
  NimberSearch& nimber_search();
  /// Frees its memory, unless it is in the middle of a search.
  void forget_nimber_search();
  MisereSearch& misere_search();
  /// The quotient that is kept for just the games of these parts. It may not cover them yet.
  std::shared_ptr<JointQuotient> quotient(Option parts);
  void forget_quotients() { quotients_.clear(); }
  /// The searches of boards, which every game on a grid shares. Null until one makes it.
  std::shared_ptr<RegionSearch>& region_search() { return region_search_; }
  /// Frees all that is known of a game, and lets it go. No search may be under way.
  void forget_game(const Game& game);
  /// Null if no law is to be proved here.
  [[nodiscard]] const LawSource* law_source() const { return law_source_; }
  /// The memory that users' games say they keep.
  Reservation& game_memory() { return game_memory_; }

  /// Games given to `Context::add_game`, by name.
  Games& added_games() { return added_games_; }
  /// Built-in games already made, by the text that named them. That ends in " @PATH" for a file.
  Games& made_games() { return made_games_; }
  /// Counts a game that was just made against the memory limit, for as long as it lives.
  void count_memory_of(const std::shared_ptr<const Game>& game);
  /// After this, the file is read again. Positions that were made from it stay as they are.
  void forget_games_from(const std::string& path);
  /// Whether some game that was made or solved here passes the test.
  [[nodiscard]] bool knows_game(bool (*test)(const Game&)) const;

  /// Frees what earlier work has left, if that is much. No solver may be in use.
  void make_room();

 private:
  friend class Question;
  struct Entry {
    std::shared_ptr<const Game> game;
    std::unique_ptr<Solver> solver;
  };

  struct LargeGame {
    std::weak_ptr<const Game> game;
    std::uint64_t bytes;
  };
  void recount_large_games();

  Budget budget_;
  const LawSource* law_source_;
  std::vector<LargeGame> large_games_;
  Reservation large_games_memory_{budget_, translatable("the game")};
  Reservation game_memory_{budget_, translatable("the game's positions")};
  Games added_games_;
  Games made_games_;
  std::map<const Game*, Entry> solvers_;
  std::shared_ptr<RegionSearch> region_search_;
  std::unique_ptr<NimberSearch> nimber_search_;
  std::unique_ptr<MisereSearch> misere_search_;
  std::map<std::set<const Game*>, std::shared_ptr<JointQuotient>> quotients_;
  std::chrono::nanoseconds reading_time_{};
  bool busy_ = false;
};

/// Spans one question: it starts the clock, and frees what earlier ones left if that is much.
class Question {
 public:
  /// `bounded` says that the caller has put an end to the work.
  Question(Context& context, bool bounded);
  Question(const Question&) = delete;
  Question& operator=(const Question&) = delete;
  ~Question() { workspace_.busy_ = false; }

  /// For a question that only reads what the next one will be about: the two share one time limit.
  template <class Subject>
  [[nodiscard]] Subject prepared(Subject subject) const {
    workspace_.reading_time_ = workspace_.budget_.elapsed();
    return subject;
  }

  [[nodiscard]] Workspace& workspace() const { return workspace_; }

 private:
  Workspace& workspace_;
  CurrentBudget current_{workspace_.budget()};
};

}  // namespace grundy
