#include "solve/workspace.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "solve/joint_quotient.hpp"
#include "solve/misere_search.hpp"
#include "solve/nimber_search.hpp"

namespace grundy {

Workspace::Workspace(Settings settings, const LawSource* law_source)
    : budget_(std::move(settings)), law_source_(law_source) {}

Workspace::~Workspace() = default;

Solver& Workspace::solver(const Game& game) {
  auto found = solvers_.find(&game);
  if (found == solvers_.end()) {
    Entry entry{.game = game.shared_from_this(),
                .solver = std::unique_ptr<Solver>(game.new_solver(*this))};
    found = solvers_.emplace(&game, std::move(entry)).first;
  }
  return *found->second.solver;
}

NimberSearch& Workspace::nimber_search() {
  if (!nimber_search_) nimber_search_ = std::make_unique<NimberSearch>(*this);
  return *nimber_search_;
}

void Workspace::forget_nimber_search() {
  if (nimber_search_ && nimber_search_->idle()) nimber_search_.reset();
}

void Workspace::forget_game(const Game& game) {
  nimber_search_.reset();
  misere_search_.reset();
  quotients_.clear();
  solvers_.erase(&game);
}

MisereSearch& Workspace::misere_search() {
  if (!misere_search_) misere_search_ = std::make_unique<MisereSearch>(*this);
  return *misere_search_;
}

std::shared_ptr<JointQuotient> Workspace::quotient(Option parts) {
  std::set<const Game*> games;
  for (const Part& part : parts) {
    // Its solver keeps the game alive.
    if (games.insert(part.game).second) solver(*part.game);
  }
  std::shared_ptr<JointQuotient>& kept = quotients_[games];
  if (!kept) kept = std::make_shared<JointQuotient>(*this);
  return kept;
}

bool Workspace::knows_game(bool (*test)(const Game&)) const {
  return std::ranges::any_of(made_games_, [&](const auto& made) { return test(*made.second); }) ||
         std::ranges::any_of(solvers_, [&](const auto& solved) { return test(*solved.first); });
}

void Workspace::forget_games_from(const std::string& path) {
  const std::string ending = " @" + path;
  std::vector<std::shared_ptr<const Game>> stale;
  for (const auto& [spelling, game] : made_games_) {
    if (spelling.ends_with(ending)) stale.push_back(game);
  }
  std::erase_if(made_games_,
                [&](const auto& made) { return std::ranges::count(stale, made.second) > 0; });
}

void Workspace::count_memory_of(const std::shared_ptr<const Game>& game) {
  // A round figure. A batch may name very many small games, which are not worth a record each.
  constexpr std::uint64_t least_counted = 16 << 10;
  const std::uint64_t bytes = traits_of(*game).bytes;
  if (bytes < least_counted) return;
  large_games_.push_back({.game = game, .bytes = bytes});
  large_games_memory_.hold(large_games_memory_.bytes() + bytes);
}

void Workspace::recount_large_games() {
  std::erase_if(large_games_, [](const LargeGame& large) { return large.game.expired(); });
  std::uint64_t bytes = 0;
  for (const LargeGame& large : large_games_) bytes += large.bytes;
  large_games_memory_.hold(bytes);
}

// A long batch must not starve its later lines, nor grow with the number of games it names.
void Workspace::make_room() {
  // A round figure, far above what one position names.
  constexpr std::size_t most_games = 1024;
  if (made_games_.size() > most_games) made_games_.clear();
  recount_large_games();
  // Asking in this way spares a small question from looking up the default limit.
  const auto is_much = [&](std::uint64_t bytes) {
    return !budget_.fits((Integer(bytes) * 4) - budget_.memory_held());
  };
  const bool many_large = large_games_.size() > 1 && is_much(large_games_memory_.bytes());
  if (!many_large && !is_much(budget_.memory_held() - large_games_memory_.bytes()) &&
      solvers_.size() <= most_games)
    return;
  // The newest stays, as the next question is likely to be about it.
  for (std::size_t i = 0; many_large && i + 1 < large_games_.size(); ++i) {
    const std::shared_ptr<const Game> game = large_games_[i].game.lock();
    std::erase_if(made_games_, [&](const auto& made) { return made.second == game; });
  }
  nimber_search_.reset();
  misere_search_.reset();
  quotients_.clear();
  region_search_.reset();
  solvers_.clear();
  game_memory_.resize(0);
  recount_large_games();
}

Question::Question(Context& context, bool bounded) : workspace_(context.workspace()) {
  if (workspace_.busy_)
    throw Error(tr("a context cannot take a question while it answers another"));
  workspace_.make_room();
  workspace_.budget().start(bounded, std::exchange(workspace_.reading_time_, {}));
  workspace_.busy_ = true;
}

}  // namespace grundy
