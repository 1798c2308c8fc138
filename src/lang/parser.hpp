// Reads rules by recursive descent, with one function for each line of this grammar:
//
//     statement   = NAME "=" expression
//                 | "def" NAME "(" names ")" "=" expression
//                 | NAME "(" parameters ")" "->" move {"|" move} clauses
//     parameter   = NAME [":" ("list" | "bag" | "str")]
//     move        = alternative | "win"
//     alternative = piece {"+" piece}
//     piece       = {factor "*"} (NAME "(" expressions ")" | "sum" "(" alternative clauses ")")
//                 | "end"
//     clauses     = {"for" names "in" list | "let" names "=" expression | "if" expression}
#pragma once

#include <map>
#include <string>

#include "lang/written.hpp"

namespace grundy::rules {

/// Reads and checks a text. `overrides` gives some of the constants other values, as text.
Program parse_program(Source source, const std::map<std::string, std::string>& overrides,
                      const FindGame& find_built_in);

}  // namespace grundy::rules
