#include "service/schema/schema.hpp"

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "service/schema/values.hpp"

namespace grundy::schema {

bool Option::applies_to(const Command* command) const {
  if (commands.empty() || command == nullptr) return commands.empty();
  const std::vector<std::string_view> names = split(commands, ' ');
  return std::ranges::find(names, command->name) != names.end();
}

void Option::read(std::string_view text, Request& request) const {
  Value value{.text = std::string(text)};
  if (kind == Kind::number) value.number = Integer::evaluate(text);
  if (kind == Kind::count)
    value.number = text == "all" && most == SIZE_MAX ? most : parse_count(text, least, most);
  if (kind == Kind::bounds) value.numbers = parse_bounds(text);
  if (kind == Kind::lengths) value.numbers = parse_lengths(text, most);
  if (kind == Kind::seconds) value.number = parse_seconds(text).count();
  if (kind == Kind::size) value.number = parse_size(text);
  set(request, value);
}

const Command* find_command(std::string_view name) {
  const auto found = std::ranges::find(commands(), name, &Command::name);
  return found == commands().end() ? nullptr : &*found;
}

const Option* find_option(std::string_view name, const Command* command) {
  for (const Option& option : options()) {
    if (option.name == name && option.applies_to(command)) return &option;
  }
  return nullptr;
}

void apply(std::string_view name, std::string_view text, Request& request) {
  const Option* const option = find_option(name, request.command);
  if (option == nullptr) throw Error(tr("there is no option {}{}", quote(name), ""));
  option->read(text, request);
}

Language language_for(Format format, std::optional<Language> named) {
  if (named) return *named;
  return format == Format::text || format == Format::svg ? locale_language() : Language::english;
}

Message progress_in_words(std::string_view amount, std::string_view unit) {
  constexpr std::array counts{translatable("{} heaps"),    translatable("{} positions"),
                              translatable("{} vertices"), translatable("{} games"),
                              translatable("{} rows"),     translatable("{} rows read back"),
                              translatable("{} terms"),    translatable("{} bits")};
  for (const std::string_view count : counts) {
    if (count.substr(3) == unit) return tr(count, amount);
  }
  return concat(amount, ' ', unit);
}

}  // namespace grundy::schema
