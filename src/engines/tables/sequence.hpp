// A list of nimbers or outcomes, each stored in as few bytes as the largest needs. Once a period is
// set, the list goes on for ever, and places past the stored ones are found by their remainders.
#pragma once

#include <cstdint>
#include <cstdlib>
#include <memory>
#include <optional>
#include <vector>

#include "base/budget.hpp"
#include "grundy/period.hpp"

namespace grundy {

/// What a limit calls the work and the memory of a table.
inline constexpr std::string_view table_task = translatable("the table");

/// Outcomes take a bit each and read as 0 for a loss, 1 for a win. Nimbers take 1, 2, 4 or 8 bytes
/// each, and the whole list widens when a larger one arrives.
class Sequence {
 public:
  /// Vector code may read this far past the last value.
  static constexpr std::size_t padding = 256;

  /// Only changes touch `memory`, so a finished sequence may outlive it.
  Sequence(bool outcomes, Reservation& memory) : width_(outcomes ? 0 : 1), memory_(&memory) {}
  Sequence(const Sequence& other);
  /// Takes over the values, and counts them in `memory` from now on.
  Sequence(Sequence&& other, Reservation& memory);
  Sequence& operator=(const Sequence&) = delete;
  ~Sequence() = default;

  [[nodiscard]] bool outcomes() const { return width_ == 0; }
  /// Bytes a value; 0 for outcomes.
  [[nodiscard]] unsigned width() const { return width_; }
  [[nodiscard]] std::uint64_t stored() const { return stored_; }
  [[nodiscard]] const std::optional<Period>& period() const { return period_; }
  [[nodiscard]] bool covers(const Integer& index) const { return period_ || index < stored_; }
  /// Whether every value fits 64 bits, as `get` and `visit` require.
  [[nodiscard]] bool narrow() const { return wide_.empty(); }
  /// The memory for `count` values at the present width.
  [[nodiscard]] Integer bytes_for(const Integer& count) const {
    return outcomes() ? (count + 7) / 8 : count * width_;
  }

  /// Requires `covers(index)`.
  [[nodiscard]] Integer at(const Integer& index) const;

  /// Calls `function` with something that `[]` reads stored values from.
  template <class Function>
  decltype(auto) visit(Function function) const {
    switch (width_) {
      case 0:
        return function(Bits{data<std::uint8_t>()});
      case 1:
        return function(data<std::uint8_t>());
      case 2:
        return function(data<std::uint16_t>());
      case 4:
        return function(data<std::uint32_t>());
      default:
        return function(data<std::uint64_t>());
    }
  }
  [[nodiscard]] std::uint64_t get(std::uint64_t index) const {
    return visit([index](auto values) -> std::uint64_t { return values[index]; });
  }
  template <class T>
  [[nodiscard]] const T* data() const {
    return static_cast<const T*>(data_.get());
  }

  void reserve(std::uint64_t count);
  void append(const Integer& value);
  /// Appends `count` values that lie `step` apart. Outcomes keep only whether each is 0.
  template <class T>
  void append_every(const T* values, std::size_t step, std::size_t count);
  /// Appends `count` outcomes, which are the bits of `words` from place `first` on.
  void append_bits(const std::uint64_t* words, std::uint64_t first, std::uint64_t count);
  /// Makes room for `largest`, widening the values if need be.
  void admit(std::uint64_t largest);
  /// For engines: write into reserved room, then `commit` the new count.
  template <class T>
  T* writable() {
    return static_cast<T*>(data_.get());
  }
  void commit(std::uint64_t count) { stored_ = count; }
  /// Requires one whole period to be stored.
  void set_period(Period period) { period_ = std::move(period); }

 private:
  struct Bits {
    const std::uint8_t* bytes;
    std::uint8_t operator[](std::uint64_t index) const {
      return (bytes[index / 8] >> (index % 8)) & 1;
    }
  };
  struct Free {
    void operator()(void* data) const { std::free(data); }
  };

  void reallocate(const Integer& bytes);
  void put(std::uint64_t index, std::uint64_t value, unsigned width);

  // From realloc, which can grow a large table without holding two copies.
  std::unique_ptr<void, Free> data_;
  std::vector<Integer> wide_;  // All the values, once one needs more than 64 bits.
  std::uint64_t stored_ = 0;
  std::uint64_t capacity_ = 0;
  unsigned width_;
  std::optional<Period> period_;
  Reservation* memory_;
};

struct Totals {
  Integer zeros;
  Integer sum;
  Integer max;
  std::optional<Integer> max_at;  // The first place; nothing for an empty range.
};

/// Over `begin <= index < end`, all of which the sequence must cover.
Totals totals(const Sequence& sequence, const Integer& begin, const Integer& end);

}  // namespace grundy
