// Numbers, text and exceptions, between C++ and Python.
#include <array>
#include <bit>
#include <cstring>

#include "bindings.hpp"

namespace grundy::python {
namespace {

static_assert(std::endian::native == std::endian::little);

std::string_view limit_name(Limit limit) {
  constexpr std::array<std::string_view, 4> names{"time", "memory", "size", "cancelled"};
  return names.at(static_cast<std::size_t>(limit));
}

template <class... Arguments>
void raise_own(const char* name, const Arguments&... arguments) {
  const nb::object type = nb::module_::import_("grundy._errors").attr(name);
  PyErr_SetObject(type.ptr(), type(arguments...).ptr());
}

}  // namespace

Integer to_integer(nb::handle number) {
  int overflow = 0;
  const std::int64_t small = PyLong_AsLongLongAndOverflow(number.ptr(), &overflow);
  if (overflow == 0) return small;
  const nb::object magnitude = number.attr("__abs__")();
  const auto bits = nb::cast<std::size_t>(magnitude.attr("bit_length")());
  std::vector<std::uint64_t> words((bits + 63) / 64);
  const auto bytes = nb::cast<nb::bytes>(magnitude.attr("to_bytes")(8 * words.size(), "little"));
  std::memcpy(words.data(), bytes.data(), bytes.size());
  const Integer value = Integer::from_words(words);
  return overflow < 0 ? 0 - value : value;
}

nb::object to_python(const Integer& number) {
  if (const std::optional<std::int64_t> small = number.to_int64()) return nb::int_(*small);
  std::vector<std::uint64_t> words((number.bit_length() + 63) / 64);
  for (std::size_t i = 0; i < words.size(); ++i) words[i] = number.word(i);
  const nb::object magnitude =
      nb::int_(0).attr("from_bytes")(nb::bytes(words.data(), 8 * words.size()), "little");
  return number < 0 ? -magnitude : magnitude;
}

nb::str to_text(std::string_view text) {
  // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): the size is passed too.
  PyObject* const decoded = PyUnicode_DecodeUTF8(text.data(), std::ssize(text), "backslashreplace");
  if (decoded == nullptr) throw nb::python_error();
  return nb::steal<nb::str>(decoded);
}

nb::object to_python(const std::optional<Stop>& stop) {
  if (!stop) return nb::none();
  return nb::make_tuple(limit_name(stop->limit), to_text(stop->reason));
}

nb::object to_python(const std::optional<Period>& period) {
  if (!period) return nb::none();
  return nb::make_tuple(period->period, period->start, period->saltus);
}

void bind_errors() {
  nb::register_exception_translator([](const std::exception_ptr& thrown, void* /*payload*/) {
    try {
      std::rethrow_exception(thrown);
    } catch (const Error& error) {
      raise_own("InputError", to_text(error.what()), error.line(), error.column());
    } catch (const LimitReached& limit) {
      raise_own("LimitReached", to_text(limit.what()), limit_name(limit.limit()));
    }
  });
}

}  // namespace grundy::python
