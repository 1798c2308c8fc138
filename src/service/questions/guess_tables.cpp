#include "service/questions/guess_tables.hpp"

#include <algorithm>
#include <array>

#include "model/field_text.hpp"

namespace grundy {
namespace {

// How far each number goes, by how many there are.
constexpr std::array<std::int64_t, 7> usual_extents{4096, 160, 32, 15, 9, 6, 4};
constexpr std::uint64_t work_for_a_table = 4 * quick_work;
constexpr std::uint64_t most_lists_tabulated = 20'000;

bool takes_bounds(const Game& game) {
  const Fields fields = traits_of(game).fields;
  return fields.empty() || std::ranges::count(fields, Field::string) < std::ssize(fields);
}

std::vector<Integer> raised(std::vector<Integer> from, std::int64_t extent) {
  if (from.empty()) from = {0};
  for (Integer& bound : from) bound = (bound <= 1 ? 0 : bound) + extent;
  return from;
}

}  // namespace

GuessSubject::GuessSubject(const GameChoice& whole, const Range& given)
    : game(whole),
      variants{.names = {}, .all = {{.values = {}, .game = whole.game}}},
      asked(given),
      range(given) {
  if (game.game && traits_of(*game.game).variants != nullptr)
    variants = *traits_of(*game.game).variants;
  if (range.to.empty()) range.to = range.from.empty() ? std::vector<Integer>{0} : range.from;
  if (game.game && game.game->key_shape() == KeyShape::fields && !range.length && !range.max_length)
    range.length = 1;
  range = settle_range(first(), range);
  require_formula_range(*first().game, range);
}

bool GuessSubject::is_bounded() const {
  return (!asked.to.empty() || !takes_bounds(*game.game)) &&
         (asked.length || asked.max_length || game.game->key_shape() != KeyShape::fields);
}

bool GuessSubject::is_pinned(std::size_t bound) const {
  constexpr int far_shorter = 8;
  const auto extent = [&](std::size_t i) { return range.to[i] - range.from[i]; };
  bool pinned = extent(bound) == 0 || (range.max_length && extent(bound) == 1);
  for (std::size_t i = 0; i < range.to.size(); ++i)
    pinned = pinned || (extent(bound) < far_shorter && extent(bound) * far_shorter <= extent(i));
  return pinned && !asked.to.empty();
}

std::optional<Range> GuessSubject::range_at(std::size_t step) const {
  Range wider = asked;
  if (is_bounded()) return step == 0 ? std::optional(range) : std::nullopt;
  if (range.max_length) {
    // Lengths and items grow together, where both are open.
    const bool open_length = !asked.length && !asked.max_length;
    const bool open_items = asked.to.empty() && takes_bounds(*game.game);
    if (open_length) {
      wider.length = 1;
      wider.max_length = 3 + (open_items ? step / 2 : step);
    }
    const auto items = static_cast<std::int64_t>(2 + step + (open_length ? 0 : step * step / 8));
    if (open_items) wider.to = raised(asked.from, items);
    constexpr std::size_t most_steps = 40;
    return step < most_steps ? std::optional(settle_range(first(), wider)) : std::nullopt;
  }
  const std::size_t count = range.from.size();
  std::int64_t extent = count <= usual_extents.size() ? usual_extents[count - 1] : 2;
  if (variants.all.size() > 1) extent /= count > 1 ? 3 : variants.all.size() > 8 ? 16 : 8;
  // A board is soon out of reach.
  const std::size_t halvings = count == 1 ? 6 : game.game->key_shape() == KeyShape::board ? 5 : 2;
  if (step > halvings) return std::nullopt;
  wider = range;
  wider.to = raised(range.from, std::max<std::int64_t>(2, extent >> (halvings - step)));
  return wider;
}

bool GuessSubject::observe(const Variants::Variant& variant, const Range& over, bool outcomes,
                           Workspace& workspace,
                           const std::function<bool(laws::Observation)>& visit) const {
  TableOptions options = table_options(over, {});
  options.outcomes = outcomes;
  if (over.keep && !variant.values.empty()) {
    options.keep = [&](Key key) {
      std::vector<Integer> whole(key.begin(), key.end());
      whole.insert(whole.end(), variant.values.begin(), variant.values.end());
      return over.keep(whole);
    };
  }
  const Table table = tabulate(choice(variant), options, workspace);
  if (table.stop) throw LimitReached(table.stop->limit, table.stop->reason);
  require_formula_range(*variant.game, table.range);
  for (Integer cell = 0; cell < table.size(); ++cell) {
    workspace.budget().charge(200);
    laws::Observation at{.numbers = variant.values};
    for (const Integer& number : table.numbers(cell))
      at.numbers.push_back(number.to_int64().value());
    at.value = table.wins_at_once(cell) ? has_win
               : table.outcomes         ? std::int64_t{!table.losing(cell)}
                                        : table.nimber(cell).to_int64().value_or(INT64_MAX);
    if (!visit(std::move(at))) return false;
  }
  return true;
}

std::vector<laws::Observation> GuessSubject::sample(Workspace& workspace) {
  Budget& budget = workspace.budget();
  std::vector<laws::Observation> largest;
  for (std::size_t step = 0;; ++step) {
    const std::optional<Range> next = range_at(step);
    if (!next) break;
    const Integer size =
        Integer(PositionsInRange(first(), *next, budget).candidates()) * variants.all.size();
    if (step > 0 && size > (next->max_length ? most_lists_tabulated : most_guessed_positions))
      break;
    if (size > most_guessed_positions)
      throw Error(
          tr("a guess looks at {} positions at most; give a smaller range, and check its formula "
             "on a larger one",
             most_guessed_positions));
    // There are up to three copies.
    budget.expect_memory(size * 3 * (64 + (8 * next->max_length.value_or(next->to.size()))),
                         translatable("the guess"));
    // The first table is made whatever it costs.
    const Allowance allowance(budget, step > 0 ? work_for_a_table : UINT64_MAX);
    if (step == 0) range = *next;
    std::vector<laws::Observation> all;
    const std::optional<Stop> stop = attempt([&] {
      for (const Variants::Variant& variant : variants.all) {
        observe(variant, *next, /*outcomes=*/false, workspace, [&](laws::Observation at) {
          all.push_back(std::move(at));
          return true;
        });
      }
    });
    if (stop && step > 0 && is_local(*stop)) break;
    if (stop) throw LimitReached(stop->limit, stop->reason);
    largest = std::move(all);
    range = *next;
  }
  return largest;
}

bool as_claim(laws::Observation& at, bool is_test) {
  if (is_test) at.value = at.value == 0 ? 1 : 0;
  return at.value != GuessSubject::has_win;
}

}  // namespace grundy
