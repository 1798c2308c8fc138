#include "base/budget.hpp"
#include "commands.hpp"
#include "grundy/version.hpp"
#include "system/system.hpp"

namespace grundy::cli {
namespace {

void run(const Request& request) {
  if (request.version) {
    write_standard_output(concat("grundy ", version(), '\n'));
  } else if (request.help || request.command == nullptr) {
    write_help(request.command, schema::language_for(Format::text, request.language),
               write_standard_output);
  } else {
    catch_interrupts();
    Invocation invocation(request);
    const int status = run_command(invocation);
    invocation.clear_progress();
    leave(status);
  }
  flush_standard_output();
}

// A limit that left no answer to carry it, as while a position is read, still gets one. Formats
// other than text and JSON have no place for it, and neither has a judge's output or a survey's.
void answer_unknown(const Request& request, const Stop& stop) {
  const std::string_view command = request.command == nullptr ? "" : request.command->name;
  const bool json_rows = request.survey.format == SurveyFormat::json_lines;
  const Format format =
      request.json || request.batch || json_rows ? Format::json : request.style.format;
  const Language language = schema::language_for(format, request.language);
  if (format == Format::json) {
    render(stop, {.format = format, .language = language}, write_standard_output);
  } else if (format == Format::text && !output_begun() && command != "judge" &&
             command != "survey") {
    const Message line = command == "solve" ? tr("outcome: unknown") : tr("answer: unknown");
    write_standard_output(line.in(language) + '\n');
  }
}

template <class Failure>
void report(const Failure& failure, std::span<const char* const> words) {
  render(failure, {.color = wants_color(stderr), .language = language_of(words)},
         write_standard_error);
}

}  // namespace
}  // namespace grundy::cli

// NOLINTNEXTLINE(bugprone-exception-escape): reporting needs little memory.
int main(int argc, char** argv) {
  using namespace grundy;
  const std::vector<std::string> arguments = sys::start_program(argc, argv);
  std::vector<const char*> words;
  words.reserve(arguments.size());
  for (const std::string& argument : arguments) words.push_back(argument.c_str());
  try {
    // Reading a value, such as a huge power, may itself meet a limit.
    cli::Request request;
    const std::optional<Stop> stop = attempt([&] {
      cli::parse_arguments(words, request);
      cli::run(request);
    });
    if (!stop) return cli::answered;
    // The output may be the very thing that failed.
    attempt([&] { cli::answer_unknown(request, *stop); });
    cli::report(*stop, words);
    return cli::unfinished;
  } catch (const Error& error) {
    cli::report(error, words);
    return cli::bad_input;
  }
}
