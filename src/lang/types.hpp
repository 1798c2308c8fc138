// What an expression holds. Every type is known before a rule runs, so values carry no tags.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "grundy/message.hpp"
#include "model/fields.hpp"

namespace grundy::rules {

class Type {  // NOLINT(misc-no-recursion)
 public:
  enum class Kind : std::uint8_t {
    number,
    string,
    list,
    /// A short list whose items differ in type, such as a pair from `enumerate` of a string.
    tuple,
    /// No value has this type. It is that of the items of `[]`, so it goes with any other.
    nothing,
  };

  Type() = default;
  explicit Type(Kind kind, std::vector<Type> parts = {});
  static Type string() { return Type(Kind::string); }
  static Type nothing() { return Type(Kind::nothing); }
  static Type list_of(Type item) { return Type(Kind::list, {std::move(item)}); }
  static const Type& numbers();
  static Type of(Field field);

  [[nodiscard]] bool is(Kind kind) const { return kind_ == kind; }
  [[nodiscard]] bool is_number() const { return is(Kind::number); }
  [[nodiscard]] bool is_string() const { return is(Kind::string); }
  [[nodiscard]] bool is_sequence() const { return !is_number() && !is(Kind::nothing); }
  /// What a sequence stores at this place. A string stores numbers, the codes of its letters.
  [[nodiscard]] const Type& item(std::size_t place = 0) const;
  [[nodiscard]] std::span<const Type> parts() const;
  /// How many types it is built from. The checker keeps this small.
  [[nodiscard]] std::size_t size() const;
  /// Such as "a list of strings".
  [[nodiscard]] Message described() const;

  friend bool operator==(const Type& a, const Type& b);
  /// The type that holds the values of both, if there is one.
  friend std::optional<Type> common_type(const Type& a, const Type& b);

 private:
  Kind kind_ = Kind::number;
  std::shared_ptr<const std::vector<Type>> parts_;
};

}  // namespace grundy::rules
