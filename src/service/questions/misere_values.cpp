#include "service/questions/misere_values.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "engines/misere/forms.hpp"
#include "games/catalog.hpp"
#include "solve/planner.hpp"
#include "solve/quotient_planner.hpp"
#include "solve/sinks.hpp"
#include "solve/token_game.hpp"

namespace grundy {

void require_misere_play(const Game& game) {
  if (is_cyclic(game))
    throw Error(
        tr("the theory of misere play is for games that end, and {} has a cycle", game.name()));
  if (traits_of(game).sudden_wins != nullptr)
    throw Error(tr("{} has the move win, which misere play lacks", game.name()));
}

MisereTheory::MisereTheory(Workspace& workspace)
    : workspace_(workspace), genera_(workspace.budget()), genus_of_sums_(genera_, workspace) {}

std::optional<misere::Genus> MisereTheory::genus_by_theorem(Option parts) {
  const auto tameness = [this](const Part& part) {
    return workspace_.solver(*part.game).offers().tame;
  };
  if (!std::ranges::all_of(parts, tameness)) return std::nullopt;
  const bool fickle = std::ranges::all_of(
      parts, [&](const Part& part) { return tameness(part)->fickle(part.key); });
  return misere::Genus::of_tame(nim_sum(parts, workspace_), fickle);
}

misere::Genus MisereTheory::genus(const Position& position) {
  const std::vector<Part> parts = parts_of(position, workspace_);
  const std::optional<misere::Genus> tame = genus_by_theorem(parts);
  return tame ? *tame : genera_[genus_of_sums_.of(parts)];
}

Integer MisereTheory::misere_nimber(const Position& position) {
  std::vector<Part> parts = parts_of(position, workspace_);
  std::optional<misere::Genus> known = genus_by_theorem(parts);
  MisereValues* const own =
      parts.size() == 1 ? workspace_.solver(*parts[0].game).offers().misere : nullptr;
  if (std::optional<Integer> value =
          !known && own != nullptr ? own->misere_nimber(parts[0].key) : std::nullopt)
    return *value;
  // The genus needs every sum that play can reach, but it spends very little on each.
  if (known ||
      attempt_within(workspace_.budget(), 5 * quick_work, [&] { known = genus(position); }))
    return known.value().digits[0];
  GameRequest request{.text = {}, .file = {}, .budget = workspace_.budget()};
  const std::shared_ptr<const Game> nim = find_game("nim")->make(request);
  Integer heap;
  parts.push_back({.game = nim.get(), .key = {&heap, 1}});
  while (wins_misere(parts, workspace_)) ++heap;
  return heap;
}

std::string MisereTheory::form(const Position& position) {
  misere::Forms forms(workspace_.budget());
  return forms.to_string(SumValues(forms, workspace_).of(parts_of(position, workspace_)));
}

}  // namespace grundy
