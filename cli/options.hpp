// Every command and option, declared once. Parsing and help both read these tables.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace grundy::cli {

class Invocation;

struct Command {
  std::string_view name;
  std::string_view arguments;
  std::string_view help;
  std::string_view examples;  // One a line.
  int (*run)(Invocation& invocation);
};

struct OptionSpec {
  std::string_view name;
  std::string_view value;     // Empty for a flag.
  std::string_view commands;  // Separated by spaces; empty for every command.
  std::string_view help;

  [[nodiscard]] bool applies_to(std::string_view command) const;
};

std::span<const Command> commands();
std::span<const OptionSpec> option_specs();

struct Arguments {
  /// Null when only `--help` or `--version` was given.
  const Command* command = nullptr;
  std::vector<std::string> words;
  /// Every value given, in order. Where only one makes sense, the last counts.
  std::map<std::string_view, std::vector<std::string>> options;

  [[nodiscard]] bool has(std::string_view name) const { return options.contains(name); }
};

/// Throws Error for an unknown command or option.
Arguments parse_arguments(std::span<const char* const> argv);

/// For one command, or for the program if it is null.
std::string help_text(const Command* command);

}  // namespace grundy::cli
