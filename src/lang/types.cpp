#include "lang/types.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace grundy::rules {

Type::Type(Kind kind, std::vector<Type> parts)
    : kind_(kind),
      parts_(parts.empty() ? nullptr : std::make_shared<std::vector<Type>>(std::move(parts))) {}

const Type& Type::numbers() {
  static const Type type = list_of({});
  return type;
}

Type Type::of(Field field) {
  if (field == Field::number) return {};
  return field == Field::string ? string() : numbers();
}

const Type& Type::item(std::size_t place) const {
  return parts_ ? (*parts_)[is(Kind::tuple) ? place : 0] : numbers().item();
}

std::span<const Type> Type::parts() const { return parts_ ? *parts_ : std::span<const Type>(); }

std::size_t Type::size() const {
  std::size_t total = 1;
  for (const Type& part : parts()) total += part.size();
  return total;
}

Message Type::described() const {
  if (is_number()) return tr("a number");
  if (is_string()) return tr("a string");
  if (is(Kind::tuple)) return tr("a list of unlike items");
  if (!is(Kind::list) || item().is(Kind::nothing)) return tr("an empty list");
  if (item().is_number()) return tr("a list of numbers");
  if (item().is_string()) return tr("a list of strings");
  return item() == numbers() ? tr("a list of lists of numbers") : tr("a list of lists");
}

bool operator==(const Type& a, const Type& b) {
  return a.kind_ == b.kind_ && std::ranges::equal(a.parts(), b.parts());
}

std::optional<Type> common_type(const Type& a, const Type& b) {
  if (b.is(Type::Kind::nothing) || a == b) return a;
  if (a.is(Type::Kind::nothing)) return b;
  if (a.kind_ != b.kind_ || a.parts().size() != b.parts().size()) return std::nullopt;
  std::vector<Type> parts;
  for (std::size_t i = 0; i < a.parts().size(); ++i) {
    const std::optional<Type> part = common_type(a.parts()[i], b.parts()[i]);
    if (!part) return std::nullopt;
    parts.push_back(*part);
  }
  return Type(a.kind_, std::move(parts));
}

}  // namespace grundy::rules
