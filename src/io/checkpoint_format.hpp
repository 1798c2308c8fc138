// The bytes of a checkpoint, which docs/long-runs.md describes: a header, a rule that says whose it
// is, and blocks that only their engine understands.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include "base/budget.hpp"
#include "grundy/io.hpp"

namespace grundy {

enum class CheckpointFormat : std::uint8_t { table = 1, search = 2 };

/// Numbers are little-endian, and `size` bytes long.
void put_number(std::string& bytes, std::uint64_t value, std::size_t size);
std::uint64_t get_number(std::string_view bytes, std::size_t at, std::size_t size);

struct CheckpointHeader {
  static constexpr std::size_t size = 48;

  CheckpointFormat format = CheckpointFormat::table;
  std::uint32_t rule_bytes = 0;
  std::uint64_t items = 0;  ///< Heaps, or results of a search.
  std::uint64_t body_bytes = 0;
  std::uint64_t body_checksum = 0;

  [[nodiscard]] std::string encode() const;
  /// Counts these bytes into the body.
  void add(std::string_view bytes);
};

/// Each function throws Error, naming `name`, unless the input is a sound checkpoint with this
/// rule.
class CheckpointReader {
 public:
  static constexpr std::size_t chunk = std::size_t{1} << 16;
  /// Reads one block, and returns how many items there are with it.
  using BlockReader = std::function<std::uint64_t(CheckpointReader&)>;

  CheckpointReader(const Input& input, const std::string& name, Budget& budget)
      : input_(input), name_(name), budget_(budget) {}

  /// After an Error, what the blocks gave must be thrown away.
  CheckpointHeader read(CheckpointFormat format, std::string_view rule,
                        const BlockReader& read_block);

  /// The rest are for reading a block. The bytes last until the next call.
  std::string_view body(std::size_t count);
  std::string text(std::uint64_t count);
  /// Refuses a block that is to have so many more bytes, if the body has not.
  void expect(const Integer& bytes) const;
  [[nodiscard]] std::uint64_t items() const { return header_.items; }
  [[noreturn]] void refuse(const Message& why) const;

 private:
  std::string_view some(std::size_t count);
  void check_body() const;
  std::uint64_t read_header();

  const Input& input_;
  const std::string& name_;
  Budget& budget_;
  std::string buffer_;
  CheckpointHeader header_;
  CheckpointHeader read_;
};

}  // namespace grundy
