// A message's id is its English text, as in gettext. The build turns the catalogue in po/ into a
// table, so that the program stays one file, and {fmt} fills the gaps.
#include "grundy/message.hpp"

#define FMT_HEADER_ONLY
#include <fmt/args.h>
#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <unordered_map>

#include "base/text.hpp"
#include "grundy/error.hpp"
#include "system/system.hpp"

namespace grundy {
namespace {

std::string_view in_chinese(std::string_view id) {
  // NOLINTNEXTLINE(modernize-avoid-c-arrays): the catalogue decides the length.
  static constexpr std::pair<const char*, const char*> entries[]{
#include "catalogue_zh.inc"
  };
  static const std::unordered_map<std::string_view, std::string_view> catalogue(std::begin(entries),
                                                                                std::end(entries));
  const auto found = catalogue.find(id);
  return found == catalogue.end() || found->second.empty() ? id : found->second;
}

// NOLINTNEXTLINE(misc-no-recursion): it goes only as deep as one message lies within another.
std::string filled(std::string_view pattern, std::span<const Message> arguments,
                   Language language) {
  if (arguments.empty()) return std::string(pattern);
  if (pattern.empty()) {
    std::string text;
    for (const Message& each : arguments)
      language == Language::english ? text += each : text += each.in(language);
    return text;
  }
  fmt::dynamic_format_arg_store<fmt::format_context> gaps;
  for (const Message& each : arguments) gaps.push_back(each.in(language));
  return fmt::vformat(pattern, gaps);
}

bool names_language(std::string_view locale, std::string_view code) {
  return lower_case(locale.substr(0, locale.find_first_of("_-.:@"))) == code;
}

}  // namespace

struct Message::Parts {
  std::string id;
  std::vector<Message> arguments;
};

Message Message::compose(std::string_view id, std::vector<Message> arguments) {
  Message message = filled(id, arguments, Language::english);
  if (!id.empty() && arguments.empty()) {
    // Most messages are their own id. They all point at this, which nobody owns.
    static const Parts own_id;
    message.parts_ = {std::shared_ptr<Parts>(), &own_id};
  } else if (!id.empty() ||
             std::ranges::any_of(arguments, [](const Message& each) { return !!each.parts_; })) {
    message.parts_ =
        std::make_shared<Parts>(Parts{.id = std::string(id), .arguments = std::move(arguments)});
  }
  return message;
}

std::string_view Message::id() const {
  if (!parts_) return {};
  return parts_->arguments.empty() ? std::string_view(*this) : parts_->id;
}

std::span<const Message> Message::arguments() const {
  return parts_ ? parts_->arguments : std::span<const Message>();
}

std::string Message::in(Language language) const {  // NOLINT(misc-no-recursion)
  // Text that was altered as a string no longer says what its parts do.
  if (language == Language::english || !parts_ ||
      filled(id(), arguments(), Language::english) != *this)
    return *this;
  return filled(id().empty() ? "" : in_chinese(id()), arguments(), language);
}

detail::Failure::Failure(const Message& text)
    : std::runtime_error(text), text_(std::make_shared<Message>(text)) {}

Language parse_language(std::string_view name) {
  if (names_language(name, "zh")) return Language::chinese;
  if (names_language(name, "en")) return Language::english;
  throw Error(tr("there is no language {}; give en or zh", quote(name)));
}

// As in gettext: the first variable that is set names the locale, and LANGUAGE overrules any but C.
Language locale_language() {
  const std::string fallback = sys::default_locale();
  const auto first_set = [&](std::initializer_list<const char*> names) -> std::string_view {
    for (const char* const name : names) {
      // NOLINTNEXTLINE(concurrency-mt-unsafe): the library never sets a variable.
      if (const char* const value = std::getenv(name); value != nullptr && *value != '\0')
        return value;
    }
    return fallback;
  };
  const std::string_view locale = first_set({"LC_ALL", "LC_MESSAGES", "LANG"});
  const bool plain = names_language(locale, "c") || locale == "POSIX";
  return !plain && names_language(first_set({"LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"}), "zh")
             ? Language::chinese
             : Language::english;
}

}  // namespace grundy
