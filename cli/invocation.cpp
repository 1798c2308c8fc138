// What every command does with its request.
#include <algorithm>
#include <cstdlib>

#include "commands.hpp"
#include "model/field_text.hpp"
#include "model/traits.hpp"

namespace grundy::cli {

Invocation::Invocation(Request request)
    : request_(std::move(request)), progress_(language()), context_(settings()) {
  const std::string_view command = request_.command->name;
  Style& style = request_.style;
  if (request_.json && request_.format_given && style.format != Format::json && command != "survey")
    throw Error(tr("--json and --format disagree; give one of them"));
  if (request_.checkpoint_every && !request_.checkpoint)
    throw Error(tr("--checkpoint-every needs --checkpoint FILE"));
  if (request_.checkpoint && request_.batch)
    throw Error(tr("a checkpoint is for one position, and not for a batch"));
  if (request_.json || request_.batch) style.format = Format::json;
  style.color = wants_color(stdout);
  style.language = schema::language_for(style.format, request_.language);
  // A survey streams its rows, and makes its games afresh for each value of the constants.
  if (command == "survey") return;
  style.cut_short = [this] {
    std::optional<Stop> stop = output_overdue();
    cut_short_ = cut_short_ || stop;
    return stop;
  };
  // Each line of a batch, and each turn of a game, has a time limit of its own.
  const auto limit = request_.settings.time_limit;
  if (limit && !request_.batch && command != "play") limit_output_time(*limit);
  const auto [text, options] = rules();
  if (request_.rule_texts.empty() && request_.rule_files.empty()) return;
  own_games_ = add_rules(text, options, context_);
  if (request_.dashed_words && std::ranges::none_of(own_games_, [](const auto& game) {
        return has_string(traits_of(*game).fields);
      }))
    refuse_dashed_words(request_.words);
}

void leave(int status) {
  flush_standard_output();
  std::exit(status);  // NOLINT(concurrency-mt-unsafe): every other thread has ended.
}

void Invocation::write(std::string_view text) const {
  // A drawing of a graph has no way to say that it is incomplete.
  if (request_.style.format == Format::dot && output_begun()) {
    if (const std::optional<Stop> stop = output_overdue())
      throw LimitReached(stop->limit, stop->reason);
  }
  write_standard_output(text);
}

void Invocation::remark(const Message& line) const {
  write_standard_error(line.in(language()) + '\n');
}

std::pair<std::string, RuleOptions> Invocation::rules() {
  RuleOptions options = request_.rules;
  std::vector<std::string> texts;
  for (const std::string& path : request_.rule_files) {
    const Input input = settings().open_file(path);
    if (!input) throw Error(tr("--rules: there is no file {}", quote(path)));
    texts.push_back(read_rules(input, path, request_.settings.encoding));
    options.source = path;
  }
  texts.insert(texts.end(), request_.rule_texts.begin(), request_.rule_texts.end());
  if (texts.empty() && !options.constants.empty())
    throw Error(tr("--set needs rules, from --rule or --rules"));
  if (texts.size() > 1) options.source = tr("the rules together");
  return {join(texts, "\n"), std::move(options)};
}

Settings Invocation::settings() {
  Settings settings = request_.settings;
  settings.language = language();
  settings.should_stop = interrupted;
  settings.on_progress = [this](const Progress& progress) { progress_.update(progress); };
  settings.on_note = [this](std::string_view note) {
    progress_.clear();
    remark(tr("note: {}", note));
  };
  settings.open_file = [this](const std::string& path) -> Input {
    if (path != "-") return file_input(path);
    if (request_.batch)
      throw Error(tr("standard input holds the batch, so '-' cannot be read as a file"));
    return read_standard_input;
  };
  return settings;
}

void Invocation::require_words() const {
  const Command& command = *request_.command;
  if (!words().empty() || command.arguments.starts_with('[')) return;
  throw Error(tr("{} needs {}, as in 'grundy {}'", command.name, command.arguments,
                 split(command.examples, '\n')[0]));
}

schema::Reply Invocation::ask() {
  const schema::Subject subject = request_.command->subject;
  // With rules that define one game, its name may be left out.
  const bool implied =
      subject == schema::Subject::game && words().empty() && own_games_.size() == 1;
  if (!implied) require_words();
  if (subject == schema::Subject::position)
    request_.position = parse_position(words(), context_, convention());
  if (subject == schema::Subject::game) {
    request_.game = implied ? GameChoice{.game = own_games_[0]} : parse_game(words(), context_);
    if (convention() == Convention::misere) request_.game.convention = Convention::misere;
  }
  return request_.command->ask(request_, context_);
}

void Invocation::finish(const schema::Reply& reply) {
  show(reply);
  // Formats other than text and JSON have no place for the reason.
  if (reply.stop && style().format != Format::text && style().format != Format::json)
    render(*reply.stop, {.language = language()}, write_standard_error);
  // A table is its list, but who wins is known even where the list of moves was cut short.
  leave(cut_short_ && request_.command->name == "table" ? unfinished : reply.status);
}

}  // namespace grundy::cli
