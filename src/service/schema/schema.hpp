// The schema: every command and option is declared once, in commands.cpp, and the fields of every
// answer in answers.hpp. A front end fills a Request from options that it knows only by name, asks
// the command, and passes the Reply on. So a new option or field needs no change to a front end.
#pragma once

#include <any>
#include <span>

#include "grundy/count.hpp"
#include "grundy/quotient.hpp"
#include "grundy/style.hpp"
#include "grundy/survey.hpp"
#include "grundy/table.hpp"

namespace grundy::schema {

class Fields;
struct Command;

/// One question. It holds the library's own option structures, so that a new member of one of them
/// needs only a row in the table of options.
struct Request {
  const Command* command = nullptr;
  /// What the question is about. The front end fills the one that the command's `subject` names.
  std::vector<std::string> words = {};
  /// Some word looks like an option, and is right only if it is a game's string.
  bool dashed_words = false;
  Position position = {};
  GameChoice game = {};

  Settings settings = {};
  Style style = {};
  SolveOptions solve = {};
  TableOptions table = {};
  PeriodOptions period = {};
  QuotientOptions quotient = {};
  CountOptions count = {};
  SurveyOptions survey = {};

  /// What several commands share.
  Convention convention = Convention::normal;
  Range range = {};
  bool outcomes = false;
  std::optional<std::string> losing = {}, nimber = {};
  /// Stands in for whichever of those two is given.
  LawFunction law = {};
  std::optional<std::string> certificate = {};
  std::optional<std::string> checkpoint = {};
  std::optional<std::chrono::milliseconds> checkpoint_every = {};
  /// Absent unless the user named one.
  std::optional<Language> language = {};

  /// What only the program acts on.
  std::vector<std::string> rule_texts = {}, rule_files = {};
  RuleOptions rules = {};
  std::optional<std::string> plot = {}, out = {};
  bool format_given = false, digits_given = false;
  bool json = false, batch = false, second = false, friends = false, help = false, version = false;
};

/// How a question ended. The numbers are the program's exit statuses.
enum Status : std::uint8_t { answered = 0, refuted = 1, bad_input = 2, unfinished = 3 };

/// The answer of any command.
struct Reply {
  std::any answer;
  void (*describe)(const std::any& answer, Fields& fields);
  Status status;
  /// For a front end to report, where the format asked for has no place for it.
  std::optional<Stop> stop;
};

enum class Subject : std::uint8_t { words, position, game };

struct Command {
  std::string_view name;
  std::string_view arguments;
  Subject subject;
  std::string_view help;
  std::string_view examples;  ///< One a line.
  /// Null for a command that streams or converses, which each front end runs in its own way.
  Reply (*ask)(const Request& request, Context& context) = nullptr;
};

enum class Kind : std::uint8_t {
  flag,
  number,   ///< Of any size.
  count,    ///< From the option's `least` to its `most`. Where it has no most, also `all`.
  bounds,   ///< One number or several.
  seconds,  ///< Held as milliseconds.
  size,     ///< In bytes.
  text,
  texts,  ///< Text that may be given again and again.
  file,
  files,
  lengths,  ///< One count, or the two ends of `A..B`.
  formula,  ///< Text, for which Python may give a function.
};

/// An option's value, in the member that suits its kind.
struct Value {
  Integer number = {};
  std::vector<Integer> numbers = {};
  std::string text = {};
};

/// Who offers an option. The program's own are about its streams and files, which Python handles
/// in its own way.
enum class Offered : std::uint8_t { everywhere, program, python };

struct Option {
  std::string_view name;
  Kind kind;
  std::string_view usage;     ///< How help shows the value.
  std::string_view commands;  ///< Separated by spaces; empty for every command.
  std::string_view help;
  /// Puts the value where it goes. Throws Error for a bad one.
  void (*set)(Request& request, const Value& value);
  Offered offered = Offered::everywhere;
  std::string_view choices = {};  ///< What a shell completes, where `usage` does not list it.
  std::size_t least = 0;
  std::size_t most = SIZE_MAX;

  /// With no command, whether every command takes it.
  [[nodiscard]] bool applies_to(const Command* command) const;
  /// Reads the value as a person types it, and sets it. A flag ignores the text.
  void read(std::string_view text, Request& request) const;
};

std::span<const Command> commands();
/// Two rows share a name where commands read it differently.
std::span<const Option> options();

/// Each gives null if there is none.
const Command* find_command(std::string_view name);
const Option* find_option(std::string_view name, const Command* command);

/// Sets an option of the request's command by its name, from text. Throws Error if the command has
/// no such option, or the value is bad.
void apply(std::string_view name, std::string_view text, Request& request);

Status status_of(const Answer& answer, const SolveOptions& options);

/// Text and pictures are for people, and follow the locale. The other formats are for scripts, and
/// stay English. A language that the user names holds for both.
Language language_for(Format format, std::optional<Language> named);

/// "12 heaps", for the unit of a Progress.
Message progress_in_words(std::string_view amount, std::string_view unit);

}  // namespace grundy::schema
