// What printed code needs for the laws of lists and strings.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "model/fields.hpp"

namespace grundy::rules {

/// A function of lists. Either text is empty where that language has no need of it.
struct ListHelper {
  std::string_view name;
  std::string_view cpp;
  /// The body of a function of `a`.
  std::string_view python = {};
};

std::span<const ListHelper> list_helpers();

/// A list is passed as a vector and a string as UTF-8. The function first makes each a `List`.
struct CppParameter {
  std::string declaration;
  std::string preparation;
};

CppParameter cpp_parameter(const std::string& name, Field field);

}  // namespace grundy::rules
