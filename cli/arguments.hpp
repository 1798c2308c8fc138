// The command line, read and explained by the schema's tables.
#pragma once

#include "service/schema/schema.hpp"

namespace grundy::cli {

using schema::Command;
using schema::Option;
using schema::Request;

/// Takes the words after the program's name. The request has no command if none was named. Throws
/// Error for an unknown command or option, or a bad value.
void parse_arguments(std::span<const char* const> words, Request& request);

/// A string in a position may start with a dash, so on a line with rules `parse_arguments` leaves
/// such words among the others. Where no game has a string, this treats them as on any other line.
void refuse_dashed_words(std::vector<std::string>& words);

/// The language for a complaint about these words, however wrong the rest of them are.
Language language_of(std::span<const char* const> words);

/// The options that only some commands take, this one among them; with none, those of every one.
std::vector<const Option*> own_options(const Command* command);

/// For one command, or for the program if it is null.
void write_help(const Command* command, Language language, const Output& output);

}  // namespace grundy::cli
