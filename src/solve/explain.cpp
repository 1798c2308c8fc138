#include "solve/explain.hpp"

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "model/field_text.hpp"
#include "solve/sinks.hpp"

namespace grundy {
namespace {

constexpr std::size_t most_numbers_shown = 12;
constexpr std::size_t most_bytes_shown = 100;
constexpr std::size_t most_bits_shown = 64;

// In the order of SumMethod.
constexpr std::array sum_plans{
    translatable("The plan is to find each part's nimber, and to add those by xor."),
    translatable("The plan is to add generalised values, as a graph has cycles."),
    translatable(
        "The plan is to find each part's nimber, and to apply the misere rule for tame games."),
    translatable(
        "The plan is to search the whole position, as some game in it is not known to be tame."),
    translatable("The plan is to work backwards through the token's graph."),
    translatable("The plan is to work backwards through every position that play can reach."),
    translatable("The plan is to look for a move that wins at once."),
    translatable("The plan is to prove a law of who wins, and to apply it."),
    translatable("The plan is to find the misere quotient of these games, and to multiply in it.")};
// In the order of PartMethod.
constexpr std::array part_plans{translatable("the game's own theory"),
                                translatable("a table of heaps, or its period"),
                                translatable("the values of the graph's vertices"),
                                translatable("a table of all positions with smaller numbers"),
                                translatable("a search that takes the mex everywhere"),
                                translatable("a pruned search"),
                                translatable("a proved law")};

}  // namespace

Message verdict_of(Outcome outcome) {
  if (outcome == Outcome::draw) return tr("a D-position (平局): best play goes on for ever");
  return outcome == Outcome::win ? tr("an N-position (必胜态): the player to move wins")
                                 : tr("a P-position (必败态): the player to move loses");
}

std::string describe(Part part) {
  if (part.game->label_count() > 0) return Position(Option(&part, 1)).to_string();
  std::string text = part.game->name();
  if (part.game->notation() != nullptr || part.game->key_shape() == KeyShape::fields) {
    constexpr std::size_t longest_uncounted = 1 << 16;
    if (part.key.size() > longest_uncounted)
      Budget::current().expect_memory(part.key.size_bytes(), translatable("describing a position"));
    // A message about a key that is no position must not itself be refused for that.
    text = part.game->notation() != nullptr
               ? Position(Option(&part, 1)).to_string()
               : text + spell_fields(traits_of(*part.game).fields, part.key);
    if (text.size() <= most_bytes_shown) return text;
    std::size_t end = 0;
    while (end < most_bytes_shown) end += first_character(std::string_view(text).substr(end)).size;
    return text.substr(0, end) + " ...";
  }
  for (const Integer& number : part.key.first(std::min(part.key.size(), most_numbers_shown))) {
    text += concat(' ', number);
  }
  return part.key.size() > most_numbers_shown ? text + " ..." : text;
}

std::string describe(Option option) {
  std::string text;
  for (std::size_t i = 0; i < option.size(); ++i) {
    const Game& game = *option[i].game;
    if (i > 0 && option[i - 1].game == &game && game.arity().is_one()) {
      text += describe(option[i]).substr(game.name().size());
    } else {
      text += (i > 0 ? " + " : "") + describe(option[i]);
    }
  }
  return option.empty() ? "end" : text;
}

std::vector<std::vector<Message>> binary_columns(std::span<const Addend> addends,
                                                 const Message& label_heading,
                                                 const Message& value_heading) {
  std::size_t width = 1;
  for (const Addend& addend : addends) width = std::max(width, addend.value.bit_length());
  if (width > most_bits_shown || addends.size() > most_addends_shown + 1) return {};
  std::vector<std::vector<Message>> rows{{label_heading, value_heading, tr("binary")}};
  for (const Addend& addend : addends) {
    std::string bits;
    for (std::size_t bit = width; bit-- > 0;) bits += addend.value.bit(bit) ? '1' : '0';
    rows.push_back({addend.label, brief(addend.value), bits});
  }
  return rows;
}

void explain_xor(std::span<const Addend> addends, const Integer& total, Steps& steps,
                 const Message& label_heading, const Message& value_heading) {
  std::vector<Addend> all(addends.begin(), addends.end());
  all.push_back({.label = tr("xor"), .value = total});
  steps.push_back({.text = tr("Write each {} in binary and add the columns without carrying. This "
                              "xor, or nim-sum, is {}.",
                              value_heading, total),
                   .cells = binary_columns(all, label_heading, value_heading)});
}

void explain_plan(const Plan& plan, const Position& position, Steps& steps) {
  const std::span<const Term> terms = position.terms();
  const auto is_search = [](PartMethod method) { return method >= PartMethod::dense_box; };
  if (terms.size() < 2 && std::ranges::none_of(plan.terms, is_search)) return;
  Step step{tr(sum_plans.at(static_cast<std::size_t>(plan.sum)))};
  for (std::size_t i = 0; i < std::min(plan.terms.size(), most_addends_shown); ++i) {
    if (i == 0) step.cells.push_back({tr("game"), tr("solved by")});
    const std::string& name = terms[i].game().name();
    step.cells.push_back({name.substr(0, name.find_first_of(": ")),
                          tr(part_plans.at(static_cast<std::size_t>(plan.terms[i])))});
  }
  if (plan.terms.size() > most_addends_shown) step.cells.push_back({"...", ""});
  steps.push_back(std::move(step));
}

void explain_mex(Part part, Workspace& workspace, Steps& steps) {
  Step step{.text = {}, .cells = {{tr("option"), tr("nimber")}}};
  bool more = false;
  for_each_option(part, workspace, [&](Option option) {
    more = step.cells.size() > most_options_shown;
    if (!more) step.cells.push_back({describe(option), brief(nim_sum(option, workspace))});
    return !more;
  });
  if (step.cells.size() == 1) {
    steps.push_back({tr("{} has no move, so its nimber is 0.", describe(part))});
    return;
  }
  if (more) step.cells.push_back({"...", ""});
  step.text =
      tr("{} has nimber {}. That is the mex of its options' nimbers: the least of 0, 1, 2, ... "
         "that is not among them.",
         describe(part), nim_sum({&part, 1}, workspace));
  steps.push_back(std::move(step));
}

void explain_period(const Period& period, const Integer& heap, const Message& why, Steps& steps) {
  if (period.saltus != 0) {
    steps.push_back(
        {tr("From heap {} on, the nimbers rise by {} every {} heaps, because {}. So the nimber of "
            "heap {} is that of heap {}, plus {}.",
            period.start, period.saltus, period.period, why, heap,
            period.start + ((heap - period.start) % period.period),
            (heap - period.start) / period.period * period.saltus)});
    return;
  }
  steps.push_back(
      {tr("From heap {} on, the nimbers repeat every {}, because {}. So heap {} is like heap {}.",
          period.start, period.period, why, heap,
          period.start + ((heap - period.start) % period.period))});
}

void drop_repeated_steps(Steps& steps, std::size_t first) {
  const auto fresh = steps.begin() + static_cast<std::ptrdiff_t>(first);
  const auto repeated = [&](const Step& step) {
    return std::any_of(steps.begin(), fresh, [&](const Step& earlier) {
      return earlier.text == step.text && earlier.cells == step.cells;
    });
  };
  steps.erase(std::remove_if(fresh, steps.end(), repeated), steps.end());
}

}  // namespace grundy
