// The man page and the shells' completions, written from the tables that the program itself reads.
#pragma once

#include <string>

namespace grundy::cli {

std::string man_page();
std::string bash_completion();
std::string zsh_completion();

}  // namespace grundy::cli
