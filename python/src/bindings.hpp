// What the files of the native module share. The module passes plain data; the package in
// python/grundy gives it types.
#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/stl/map.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/vector.h>

#include <functional>
#include <memory>
#include <optional>
#include <string_view>

#include "base/text.hpp"
#include "grundy/grundy.hpp"
#include "io/json.hpp"
#include "render/fields.hpp"

namespace grundy::python {

namespace nb = nanobind;

/// Large values cross as bytes, as decimal text is slow and Python limits its length.
Integer to_integer(nb::handle number);
nb::object to_python(const Integer& number);
/// Bytes that are not UTF-8, as a file's may be, become escapes.
nb::str to_text(std::string_view text);

/// With the options that `values` names set. Without a command, they are those of every command.
schema::Request request_of(std::string_view command, const nb::dict& values);

/// `source` is the rules' file, or empty for rules given as text.
inline RuleOptions rule_options(const std::string& source,
                                std::map<std::string, std::string> constants) {
  RuleOptions options{.constants = std::move(constants)};
  if (!source.empty()) options.source = source;
  return options;
}

struct GameHandle {
  std::shared_ptr<const Game> game;
};

/// Writes one answer in any of its formats.
struct Printer {
  std::function<void(const Style&, const Output&)> print;
  /// The one that the caller named, if any.
  std::optional<Language> language;
};

template <class Subject>
Printer printer_of(Subject subject, std::optional<Language> language = {}) {
  return {[subject = std::move(subject)](const Style& style, const Output& output) {
            render(subject, style, output);
          },
          language};
}

/// The Python object behind a game that is a Python function; None for any other game.
nb::object python_owner(const Game& game);

/// A Python function from a list of numbers to an int. It borrows the function, so it may be called
/// only while the caller holds that.
LawFunction function_of_keys(nb::handle function);

void bind_messages(nb::module_& module);
void bind_session(nb::module_& module);
void bind_positions(nb::module_& module);
void bind_function_game(nb::module_& module);
void bind_questions(nb::module_& module);
void bind_tables(nb::module_& module);
void bind_printing(nb::module_& module);
void bind_catalog(nb::module_& module);
void bind_survey(nb::module_& module);

}  // namespace grundy::python

template <>
struct nanobind::detail::type_caster<grundy::Integer> {
  NB_TYPE_CASTER(grundy::Integer, const_name("int"))

  bool from_python(handle source, std::uint32_t /*flags*/, cleanup_list* /*cleanup*/) noexcept {
    if (!PyLong_Check(source.ptr())) return false;
    try {
      value = grundy::python::to_integer(source);
      return true;
    } catch (const std::exception&) {
      return false;
    }
  }

  static handle from_cpp(const grundy::Integer& number, rv_policy /*policy*/,
                         cleanup_list* /*cleanup*/) noexcept {
    try {
      return grundy::python::to_python(number).release();
    } catch (const std::exception&) {
      return PyErr_NoMemory();
    }
  }
};
