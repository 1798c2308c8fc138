#include "grundy/rules.hpp"

#include "base/text.hpp"
#include "games/catalog.hpp"
#include "games/rules/rule_game.hpp"
#include "games/rules/swept_game.hpp"
#include "io/line_reader.hpp"
#include "lang/parser.hpp"
#include "service/notation/parser.hpp"

namespace grundy {
namespace {

using GameList = std::vector<std::shared_ptr<const Game>>;

rules::ReadGame game_reader(Workspace& workspace) {
  return [&workspace](const std::string& name) { return read_game({&name, 1}, workspace).game; };
}

// Only a bare name reaches the notation, so a rule can name no file.
rules::FindGame built_in_finder(Workspace& workspace) {
  return [&workspace](const std::string& name) -> std::shared_ptr<const Game> {
    const GameEntry* const entry = find_game(name);
    const bool plain = entry != nullptr && entry->parameter < Parameter::required &&
                       entry->convention == Convention::normal;
    return plain ? game_reader(workspace)(std::string(entry->info.name)) : nullptr;
  };
}

// The rules are read once for each choice of the values, so that each variant has plain constants.
struct VariantReader {
  rules::Source source;
  std::map<std::string, std::string> constants;
  std::vector<std::string> names;

  GameList read(std::span<const std::int64_t> values, Workspace& workspace) const {
    std::map<std::string, std::string> set = constants;
    for (std::size_t i = 0; i < names.size(); ++i) set[names[i]] = std::to_string(values[i]);
    workspace.budget().charge(100 * source.text.size());
    return rules::make_games(rules::parse_program(source, set, built_in_finder(workspace)),
                             game_reader(workspace));
  }
};

GameList swept_games(const rules::Program& program,
                     const std::map<std::string, std::string>& constants, Workspace& workspace) {
  const std::vector<rules::Sweep>& sweeps = program.sweeps;
  Variants empty;
  std::size_t choices = 1;
  for (const rules::Sweep& sweep : sweeps) {
    empty.names.push_back(sweep.name);
    if ((choices *= sweep.values.size()) > rules::max_variants)
      throw Error(tr("--set gives more than {} choices of values", rules::max_variants));
  }
  const auto reader =
      std::make_shared<VariantReader>(VariantReader{program.source, constants, empty.names});
  std::vector<Variants> variants;
  for (std::size_t choice = 0; choice < choices; ++choice) {
    std::vector<std::int64_t> values(sweeps.size());
    for (std::size_t i = sweeps.size(), rest = choice; i-- > 0; rest /= sweeps[i].values.size())
      values[i] = sweeps[i].values[rest % sweeps[i].values.size()];
    const GameList games = reader->read(values, workspace);
    variants.resize(games.size(), empty);
    for (std::size_t i = 0; i < games.size(); ++i) variants[i].all.push_back({values, games[i]});
  }
  GameList games;
  for (Variants& each : variants) {
    games.push_back(rules::make_swept_game(
        std::move(each),
        [reader, i = games.size()](std::span<const std::int64_t> values, Workspace& within) {
          return reader->read(values, within)[i];
        }));
  }
  return games;
}

}  // namespace

std::vector<std::shared_ptr<const Game>> add_rules(std::string_view text,
                                                   const RuleOptions& options, Context& context) {
  const Question question(context, /*bounded=*/false);
  Workspace& workspace = question.workspace();
  // A file's name is the same in every language, but what stands in for one is not.
  const bool unnamed = options.source == translatable("the rule") ||
                       options.source == translatable("the rules together");
  const Message name = unnamed ? tr(options.source) : Message(options.source);
  rules::Program program = rules::parse_program({.name = name, .text = std::string(text)},
                                                options.constants, built_in_finder(workspace));
  for (const rules::Definition& game : program.games) {
    if (game.built_in ||
        (is_free_game_name(game.name) && !workspace.added_games().contains(game.name)))
      continue;
    program.source.refuse(
        game.rules[0].place,
        tr("the name {} is taken, or is not one that a position can hold; choose another",
           quote(game.name)));
  }
  for (const Message& warning : program.warnings) workspace.budget().note(warning);
  GameList games = program.sweeps.empty()
                       ? rules::make_games(std::move(program), game_reader(workspace))
                       : swept_games(program, options.constants, workspace);
  for (const std::shared_ptr<const Game>& game : games) context.add_game(game);
  return games;
}

std::string read_rules(Input input, const std::string& name) {
  return read_rules(std::move(input), name, "");
}

std::string read_rules(Input input, const std::string& name, const std::string& encoding) {
  Budget budget({.encoding = encoding});
  LineReader lines(std::move(input), name, budget, /*cut_lines=*/false);
  std::string text;
  while (lines.next()) {
    if (const std::string_view code = lines.text().substr(0, lines.text().find('#'));
        !is_text(code))
      lines.refuse(tr("{} is not text", quote(code)));
    text += concat(lines.text(), '\n');
    if (text.size() > rules::max_text_bytes)
      lines.refuse(
          tr("the rules are longer than the limit of {} MiB", rules::max_text_bytes >> 20U));
  }
  return text;
}

}  // namespace grundy
