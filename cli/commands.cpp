#include "commands.hpp"

#include "grundy/batch.hpp"
#include "values.hpp"

namespace grundy::cli {
namespace {

constexpr std::size_t most_threads = 1024;

ExitStatus status_of(const Answer& answer, const SolveOptions& options) {
  const bool owed =
      (options.need_nimber && !answer.nimber) || (options.count_moves && !answer.move_count);
  return answer.outcome == Outcome::unknown || owed ? unfinished : answered;
}

int run_batch(Invocation& invocation, const SolveOptions& options) {
  if (!invocation.words().empty()) {
    throw Error(message("--batch reads positions from standard input, so ",
                        quote(invocation.words()[0]), " has no place here"));
  }
  invocation.style().format = Format::json;
  bool any_bad = false;
  bool any_unfinished = false;
  solve_batch(read_standard_input, invocation.convention(), options, invocation.context(),
              [&](const BatchResult& result) {
                std::visit([&](const auto& subject) { invocation.show(subject); }, result);
                const Answer* const answer = std::get_if<Answer>(&result);
                any_bad = any_bad || std::holds_alternative<Error>(result);
                any_unfinished = any_unfinished || answer == nullptr ||
                                 status_of(*answer, options) == unfinished;
              });
  if (any_bad) return bad_input;
  return any_unfinished ? unfinished : answered;
}

std::optional<CheckpointOptions> checkpoint_of(const Invocation& invocation) {
  const auto every = invocation.value("checkpoint-every", parse_seconds);
  const auto path = invocation.text("checkpoint");
  if (every && !path) throw Error("--checkpoint-every needs --checkpoint FILE");
  if (!path) return std::nullopt;
  CheckpointOptions options{.path = *path};
  options.every = every.value_or(options.every);
  return options;
}

// Before the work, so that a long run does not end with nowhere to put its picture.
void check_plot_path(const std::string& path) {
  if (!lower_case(path).ends_with(".svg"))
    throw Error(message("--plot: ", quote(path), " must end in .svg, the only kind of picture"));
  check_writable(path);
}

// A plot is for tables too long to read, so such a table is not also listed unless that is asked.
bool plot_replaces_list(const Table& table, const Style& style) {
  constexpr std::uint64_t longest_listed = 1000;
  return style.format == Format::text && !style.only_losing && !table.fold &&
         table.size() > longest_listed;
}

}  // namespace

Invocation::Invocation(const Arguments& arguments)
    : arguments_(arguments),
      context_(settings()),
      style_{.format = has("json") ? Format::json : Format::text, .color = wants_color(stdout)} {}

Settings Invocation::settings() {
  Settings settings;
  settings.time_limit = value("time", parse_seconds);
  settings.memory_limit = value("memory", parse_size).value_or(0);
  settings.threads = static_cast<unsigned>(value("threads", [](std::string_view text) {
                                             return parse_count(text, 1, most_threads);
                                           }).value_or(0));
  settings.vector_code = !has("portable");
  settings.should_stop = interrupted;
  settings.on_progress = [this](const Progress& progress) { progress_.update(progress); };
  settings.on_note = [this](std::string_view note) {
    progress_.clear();
    write_standard_error(message("note: ", note, '\n'));
  };
  settings.open_file = [this](const std::string& path) -> Input {
    if (path != "-") return file_input(path);
    if (has("batch"))
      throw Error("standard input holds the batch, so '-' cannot be read as a file");
    return read_standard_input;
  };
  return settings;
}

void Invocation::require_words() const {
  if (!words().empty()) return;
  const Command& command = *arguments_.command;
  throw Error(message(command.name, " needs ", command.arguments, ", as in 'grundy ",
                      split(command.examples, '\n')[0], "'"));
}

GameChoice Invocation::game() {
  require_words();
  GameChoice choice = parse_game(words(), context_);
  if (has("misere")) choice.convention = Convention::misere;
  return choice;
}

int run_solve(Invocation& invocation) {
  SolveOptions options{.count_moves = invocation.has("count-moves"),
                       .need_nimber = invocation.has("need-nimber"),
                       .explain = invocation.has("explain")};
  const auto parse_moves = [](std::string_view text) {
    return text == "all" ? all_moves : parse_count(text, 0, all_moves);
  };
  options.moves = invocation.value("moves", parse_moves).value_or(options.moves);
  if (invocation.has("batch")) return run_batch(invocation, options);

  invocation.require_words();
  Context& context = invocation.context();
  const Answer answer =
      solve(parse_position(invocation.words(), context, invocation.convention()), options, context);
  invocation.show(answer);
  return status_of(answer, options);
}

int run_table(Invocation& invocation) {
  Style& style = invocation.style();
  style.format = invocation.value("format", parse_format).value_or(style.format);
  if (invocation.has("json") && style.format != Format::json)
    throw Error("--json and --format disagree; give one of them");
  style.summary = invocation.has("summary");
  style.only_losing = invocation.has("only-losing");
  const std::optional<std::string> plot = invocation.text("plot");
  if (plot) check_plot_path(*plot);
  const TableOptions options{
      .from = invocation.value("from", parse_bounds).value_or(std::vector<Integer>{}),
      .to = invocation.value("to", parse_bounds).value_or(std::vector<Integer>{}),
      .length = invocation.value(
          "length", [](std::string_view text) { return parse_count(text, 1, max_table_length); }),
      .outcomes = invocation.has("outcomes") || (style.only_losing && !style.summary && !plot),
      .checkpoint = checkpoint_of(invocation),
      .fold = invocation.has("fold")};
  if (options.fold && (style.format != Format::text || style.summary || style.only_losing))
    throw Error("--fold lays out a whole table as text");
  if (const auto limit = invocation.value("time", parse_seconds)) limit_output_time(*limit);
  const Table result = table(invocation.game(), options, invocation.context());
  if (plot && result.size() > 0) {
    write_file(*plot, render(result, {.format = Format::svg}));
    style.summary = style.summary || plot_replaces_list(result, style);
  }
  invocation.show(result);
  // The other formats have no place for the reason.
  if (result.stop && style.format != Format::text && style.format != Format::json) {
    write_standard_error(message("unfinished: ", result.stop->reason, '\n'));
  }
  return result.complete() ? answered : unfinished;
}

int run_period(Invocation& invocation) {
  const PeriodOptions options{.to = invocation.value("to", Integer::evaluate),
                              .outcomes = invocation.has("outcomes"),
                              .checkpoint = checkpoint_of(invocation)};
  const PeriodAnswer answer = period(invocation.game(), options, invocation.context());
  invocation.show(answer);
  return answer.status == PeriodStatus::proved && !answer.stop ? answered : unfinished;
}

int run_games(Invocation& invocation) {
  if (invocation.words().empty()) {
    invocation.show(games());
  } else {
    invocation.show(game_info(join(invocation.words(), " ")));
  }
  return answered;
}

int run_judge(Invocation& invocation) {
  if (invocation.words().empty()) {
    invocation.show(judges());
    return answered;
  }
  if (invocation.has("json") || invocation.has("misere")) {
    throw Error(
        "a judge's problem fixes its own rules and output, so --json and --misere do not apply");
  }
  judge(join(invocation.words(), " "), read_standard_input, write_standard_output,
        invocation.context());
  return answered;
}

}  // namespace grundy::cli
