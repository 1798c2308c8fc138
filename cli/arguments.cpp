// An option is `--name`, `--name VALUE` or `--name=VALUE`, anywhere on the line. Every other word
// is left just as it is for the notation, so `-5` and `[1,2]` are never taken for syntax.
#include "arguments.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "games/catalog.hpp"

namespace grundy::cli {
namespace {

using schema::Kind;

struct Given {
  std::string_view name;
  std::string_view value;
};

const Command& command_called(std::string_view name) {
  if (const Command* const command = schema::find_command(name)) return *command;
  std::vector<std::string_view> names;
  for (const Command& command : schema::commands()) names.push_back(command.name);
  const bool is_game = find_game(name.substr(0, name.find_first_of(": ("))) != nullptr;
  throw Error(tr("there is no command called {}{}; the commands are {}", quote(name),
                 is_game ? tr(" (did you mean 'solve {} ...'?)", name) : suggestion(name, names),
                 join(names, ", ")));
}

bool is_dashed(std::string_view word) {
  return word.size() > 1 && word[0] == '-' && !is_digit(word[1]);
}

// The word may go on with `=VALUE`.
bool is_option(std::string_view word) {
  return word.starts_with("--") &&
         std::ranges::any_of(schema::options(), [&](const Option& option) {
           return option.name == word.substr(2, word.find('=') - 2);
         });
}

const Option& option_called(std::string_view word) {
  const std::string_view flag = word.substr(0, word.find('='));
  std::vector<std::string> flags;
  for (const Option& option : schema::options()) {
    if (option.offered == schema::Offered::python) continue;
    flags.push_back("--" + std::string(option.name));
    if (flags.back() == flag) return option;
  }
  const std::vector<std::string_view> choices(flags.begin(), flags.end());
  throw Error(tr("there is no option {}{}", quote(word), suggestion(flag, choices)));
}

// Takes the option at the front of `words` off it, with its value.
Given take_option(std::span<const char* const>& words) {
  const std::string_view word = words[0];
  const Option& option = option_called(word);
  std::string_view value = word.substr(std::min(word.size(), option.name.size() + 3));
  words = words.subspan(1);
  if (option.kind == Kind::flag) {
    if (!value.empty() && value != "true")
      throw Error(tr("--{} takes no value, but was given {}", option.name, quote(value)));
  } else if (value.empty()) {
    if (words.empty()) throw Error(tr("--{} needs a value: {}", option.name, option.usage));
    value = words[0];
    words = words.subspan(1);
  }
  return {.name = option.name, .value = value};
}

[[noreturn]] void refuse_option(std::string_view name, const Command& command) {
  std::vector<std::string_view> takers;
  for (const Command& each : schema::commands()) {
    if (schema::find_option(name, &each) != nullptr) takers.push_back(each.name);
  }
  throw Error(tr("--{} is an option of {}, not of {}", name, join(takers, ", "), command.name));
}

void set_options(std::span<const Given> all, Request& request) {
  const auto is_given = [](std::span<const Given> among, std::string_view name) {
    return std::ranges::find(among, name, &Given::name) != among.end();
  };
  const bool only_text =
      request.command == nullptr || is_given(all, "help") || is_given(all, "version");
  // The form of the answer must be known even if reading a huge number meets a limit.
  request.json = is_given(all, "json");
  request.batch = is_given(all, "batch");
  for (std::size_t i = 0; i < all.size(); ++i) {
    const auto [name, value] = all[i];
    const Option* const option = schema::find_option(name, request.command);
    if (option == nullptr && request.command != nullptr) refuse_option(name, *request.command);
    // Help is given even where a value is bad, since that is when it is wanted.
    if (option == nullptr || (only_text && option->kind != Kind::flag && name != "lang")) continue;
    // Where only one value makes sense, the last counts.
    const bool repeats = option->kind == Kind::texts || option->kind == Kind::files;
    if (!repeats && is_given(all.subspan(i + 1), name)) continue;
    try {
      option->read(value, request);
    } catch (const Error& error) {
      throw Error(tr("--{}: {}", name, error.text()));
    }
  }
}

}  // namespace

void parse_arguments(std::span<const char* const> words, Request& request) {
  std::vector<Given> given;
  const bool has_rules =
      std::ranges::any_of(words, [](std::string_view word) { return word.starts_with("--rule"); });
  for (bool options_ended = false; !words.empty();) {
    const std::string_view word = words[0];
    const bool in_position = has_rules && !options_ended && !request.words.empty() &&
                             request.command->subject == schema::Subject::position;
    if (in_position && is_dashed(word) && word != "-h" && !is_option(word)) {
      request.dashed_words = true;
      request.words.emplace_back(word);
    } else if (word == "--" && !options_ended) {
      options_ended = true;
    } else if (word == "-h" || (request.command == nullptr && word == "help")) {
      given.push_back({.name = "help", .value = ""});
    } else if (!options_ended && is_dashed(word)) {
      given.push_back(take_option(words));
      continue;
    } else if (request.command == nullptr) {
      request.command = &command_called(word);
    } else {
      request.words.emplace_back(word);
    }
    words = words.subspan(1);
  }
  set_options(given, request);
}

void refuse_dashed_words(std::vector<std::string>& words) {
  const auto found = std::ranges::find_if(words, is_dashed);
  if (found == words.end()) return;
  if (*found != "--") option_called(*found);
  words.erase(found);
}

Language language_of(std::span<const char* const> words) {
  Language language = locale_language();
  for (; !words.empty(); words = words.subspan(1)) {
    try {
      std::span rest = words;
      if (std::string_view(words[0]).starts_with("--lang"))
        language = parse_language(take_option(rest).value);
    } catch (const Error&) {
      continue;  // It may be the very thing that is wrong.
    }
  }
  return language;
}

}  // namespace grundy::cli
