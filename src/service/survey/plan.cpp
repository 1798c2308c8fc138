#include "service/survey/plan.hpp"

#include <algorithm>

#include "base/number_text.hpp"
#include "base/text.hpp"
#include "engines/tables/heap_table.hpp"
#include "games/rules/rule_game.hpp"
#include "grundy/quotient.hpp"
#include "io/line_reader.hpp"
#include "solve/heap_values.hpp"
#include "solve/workspace.hpp"

namespace grundy {
namespace surveys {
namespace {

Integer signed_value(std::string_view text) {
  text = trim(text);
  return text.starts_with('-') ? Integer(0) - Integer::parse(text.substr(1))
                               : Integer::evaluate(text);
}

bool is_sweep(std::string_view text) {
  return text.find_first_of("([") == std::string_view::npos &&
         (text.find("..") != std::string_view::npos || text.find(',') != std::string_view::npos);
}

Sweep read_sweep(const std::string& name, std::string_view text) try {
  check_commas(text, /*listed=*/true);
  Sweep sweep{.name = name, .ranges = {}};
  for (const std::string_view item : split(text, ',')) {
    const std::size_t dots = item.find("..");
    const Integer first = signed_value(item.substr(0, dots));
    const Integer last =
        dots == std::string_view::npos ? first : signed_value(item.substr(dots + 2));
    if (last < first) throw Error(tr("the range {} is empty", quote(item)));
    if (!first.to_int64() || !last.to_int64())
      throw Error(tr("{} does not fit the 64 bits that rules compute in", quote(item)));
    sweep.size = (last - first + 1 + sweep.size).clamped();
    sweep.ranges.emplace_back(first, last);
  }
  return sweep;
} catch (const Error& error) {
  throw Error(tr("the values of {}: {}", name, error.text()));
}

// Adds the rules' games to the context, and moves the constants with several values to `sweeps`.
std::vector<std::shared_ptr<const Game>> read_constants(Survey::Plan& plan, Context& context) {
  RuleOptions& rule_options = plan.options.rule_options;
  if (plan.options.rules.empty()) {
    if (!rule_options.constants.empty())
      throw Error(tr("there are constants to set, but no rules"));
    return {};
  }
  // A constant that is a list takes `1..9` as its one value.
  Context plain({.open_file = {}});
  const auto games = add_rules(plan.options.rules, {.source = rule_options.source}, plain);
  const rules::Constants defaults =
      games.empty() ? rules::Constants{} : rules::constants_of(*games[0]);
  for (auto& [name, given] : rule_options.constants) {
    const auto found = defaults.find(name);
    // The rules do without this name, so it is the name that they are to refuse, not its values.
    if (found == defaults.end()) given = "0";
    const std::string text = fold_width(given);
    if (found == defaults.end() || found->second.is_list() || !is_sweep(text)) continue;
    plan.sweeps.push_back(read_sweep(name, text));
    plan.rows_per_game = capped_product(plan.rows_per_game, plan.sweeps.back().size);
    plan.swept[name] = text;
  }
  for (const Sweep& sweep : plan.sweeps) rule_options.constants.erase(sweep.name);
  return add_rules(plan.options.rules, rule_options, context);
}

void read_family(const std::vector<std::string>& words, Convention convention, Family& family,
                 Context& context) {
  for (const std::string& word : words) {
    const std::string_view text = trim(word);
    if (&word == words.data() && words.size() > 1 && lower_case(text) == "misere") {
      convention = Convention::misere;
    } else if (!text.starts_with('@')) {
      family.add(text, convention, context);
    } else {
      const std::string path(text.substr(1));
      const auto& open_file = context.workspace().budget().settings().open_file;
      if (!open_file) throw Error(tr("files cannot be read here"));
      Input input = open_file(path);
      if (!input) throw Error(tr("there is no file {}", quote(path)));
      read_family_file(std::move(input), file_name(path), convention, family, context);
    }
  }
}

// FNV-1a of all that decides the rows, in letters, which no spreadsheet takes for a number.
// Not translated: stored surveys depend on every byte of this.
std::string mark_of(const Survey::Plan& plan) {
  const SurveyOptions& options = plan.options;
  std::string text = plan.family.identity();
  for (const std::string_view line : tokens_of(options.rules, "\r\n"))
    text += concat(trim(line), '\n');
  for (const auto& [name, value] : options.rule_options.constants)
    text += concat(name, '=', trim(value), '\n');
  for (const Sweep& sweep : plan.sweeps) {
    for (const auto& [first, last] : sweep.ranges)
      text += concat(sweep.name, '=', first.to_string(), "..", last.to_string(), '\n');
  }
  if (options.to) text += "to " + options.to->to_string() + '\n';
  if (options.outcomes) text += "outcomes\n";
  if (options.quotients) text += "quotients\n";
  if (plan.time_limit) text += concat("time ", plan.time_limit->count(), '\n');
  if (plan.memory_limit != 0) text += concat("memory ", plan.memory_limit, '\n');

  std::uint64_t hash = 0xCBF29CE484222325;
  for (const char c : text) hash = (hash ^ static_cast<unsigned char>(c)) * 0x100000001B3;
  std::string mark;
  for (; mark.size() < 8; hash /= 26) mark += static_cast<char>('a' + (hash % 26));
  return mark;
}

// The rest of `totals` would cost a tiny game a seventh of its time.
Integer largest_stored(const Sequence& table, std::uint64_t heaps) {
  if (!table.narrow()) return totals(table, 0, heaps).max;
  return table.visit([end = std::min(heaps, table.stored())](auto values) -> Integer {
    auto largest = values[0];
    for (std::uint64_t heap = 0; heap < end; ++heap) largest = std::max(largest, values[heap]);
    return largest;
  });
}

std::optional<Integer> largest_nimber(const PeriodAnswer& answer, Workspace& workspace) {
  // A theorem may give a period far too long to go through.
  constexpr std::uint64_t longest_lap = 1 << 20;
  const bool proved = answer.status == PeriodStatus::proved;
  if (answer.outcomes || (proved && answer.period.value().saltus != 0)) return std::nullopt;
  const Integer heaps =
      proved ? answer.period.value().start + answer.period.value().period : answer.computed;
  if (heaps == 0) return std::nullopt;
  Solver& solver = workspace.solver(*answer.game.game);
  if (answer.computed > 0) {
    if (const HeapTable* const table = heap_table(solver, Values::nimbers))
      return largest_stored(table->values(), heaps.clamped());
  } else if (heaps > longest_lap) {
    return std::nullopt;
  }
  // These are known by now, so the time that the game has used up does not count.
  workspace.budget().start(/*bounded=*/true);
  Integer largest;
  const std::optional<Stop> stop = attempt([&] {
    for (Integer heap; heap < heaps; ++heap) largest = std::max(largest, solver.nimber({&heap, 1}));
  });
  if (stop && stop->limit == Limit::cancelled) throw LimitReached(stop->limit, stop->reason);
  return stop ? std::nullopt : std::optional(largest);
}

Finding finding_of(const QuotientAnswer& answer) {
  Finding finding;
  if (answer.to) {
    finding = {.status = answer.period ? Standing::proved : Standing::partial,
               .period = answer.period,
               .computed = *answer.to + 1,
               .order = answer.order,
               .p_size = answer.losing.size()};
  }
  if (answer.stop) finding.limit = answer.stop->limit;
  return finding;
}

}  // namespace
}  // namespace surveys

Survey::Plan::Plan(SurveyOptions given, Context& context) : options(std::move(given)) {
  Settings settings = context.workspace().budget().settings();
  time_limit = settings.time_limit;
  memory_limit = settings.memory_limit;
  if (options.to && *options.to < 0) throw Error(tr("the last heap, {}, is negative", *options.to));
  if (options.quotients && options.outcomes)
    throw Error(tr("a survey is of quotients or of outcomes, not both"));

  // The whole survey has given the rules' warnings.
  if (options.batch) settings.on_note = {};
  // The rules' games must not stay behind in the caller's context.
  Context reading(std::move(settings));
  const auto own_games = surveys::read_constants(*this, reading);
  std::vector<std::string> words = std::exchange(options.family, {});
  if (words.empty() && own_games.size() == 1) words.push_back(own_games[0]->name());
  if (options.batch) {
    for (std::string& word : words) family.add_checked(std::move(word));
  } else {
    surveys::read_family(words, options.convention, family, reading);
  }
  if (family.size() == 0)
    throw Error(
        tr("a survey needs a family, such as 'octal:0.?\?', subtract:3-of-20 or @games.txt"));
  size = surveys::capped_product(family.size(), rows_per_game);
  if (size > surveys::most_games) surveys::refuse_size(tr("the survey"));
  if (!options.batch) {
    mark = surveys::mark_of(*this);
    return;
  }
  if (options.batch->first > size || options.batch->count > size - options.batch->first)
    throw Error(tr("the batch lies outside its games"));
  size = options.batch->count;
  mark = options.batch->survey;
}

surveys::Subject Survey::Plan::subject(std::uint64_t row) const {
  if (options.batch) row += options.batch->first;
  surveys::Subject subject{.game = family.game(row / rows_per_game),
                           .values = std::vector<Integer>(sweeps.size())};
  for (std::size_t i = sweeps.size(); i-- > 0; row /= sweeps[i].size) {
    Integer offset = row % sweeps[i].size;
    for (const auto& [first, last] : sweeps[i].ranges) {
      subject.values[i] = first + offset;
      if (subject.values[i] <= last) break;
      offset -= last - first + 1;
    }
  }
  return subject;
}

surveys::Finding Survey::Plan::find(const surveys::Subject& subject, Settings settings) const {
  settings.time_limit = time_limit;
  Context context(std::move(settings));
  surveys::Finding finding;
  std::optional<Stop> stop;
  try {
    stop = attempt([&] {
      if (!options.rules.empty()) {
        RuleOptions rule_options = options.rule_options;
        // Not translated: a row is the same in any language, and wherever the rules were kept.
        rule_options.source = "the rules";
        for (std::size_t i = 0; i < sweeps.size(); ++i)
          rule_options.constants[sweeps[i].name] = subject.values[i].to_string();
        add_rules(options.rules, rule_options, context);
      }
      const GameChoice game = parse_game(subject.game, context);
      if (options.quotients) {
        finding = surveys::finding_of(quotient(game, {.to = options.to}, context));
        return;
      }
      const PeriodAnswer answer =
          period(game, {.to = options.to, .outcomes = options.outcomes}, context);
      finding = {.status = static_cast<surveys::Standing>(answer.status),
                 .period = answer.period,
                 .computed = answer.computed};
      if (answer.stop) finding.limit = answer.stop->limit;
      if (finding.limit != Limit::cancelled)
        finding.max_nimber = surveys::largest_nimber(answer, context.workspace());
    });
  } catch (const Error& error) {
    return {.status = surveys::Standing::error, .error = std::string(split(error.what(), '\n')[0])};
  }
  if (stop) finding.limit = stop->limit;
  return finding;
}

}  // namespace grundy
