#include "io/checkpoint_format.hpp"

#include <algorithm>
#include <boost/crc.hpp>

#include "base/text.hpp"

namespace grundy {
namespace {

// The first bytes show up a transfer that took the file for text.
constexpr std::string_view checkpoint_magic = "\x89grundy\n";

// CRC-64/ECMA-182, which starts from 0 and needs no finishing, so it can go on from any value.
std::uint64_t checksum(std::uint64_t so_far, std::string_view bytes) {
  boost::crc_optimal<64, 0x42F0E1EBA9EA3693> crc(so_far);
  crc.process_bytes(bytes.data(), bytes.size());
  return crc.checksum();
}

[[noreturn]] void refuse_format(const std::string& name, std::uint64_t format) {
  throw Error(
      tr("the checkpoint {} has format {}, which needs a newer grundy; it was left as it is",
         quote(name), format));
}

}  // namespace

void put_number(std::string& bytes, std::uint64_t value, std::size_t size) {
  for (std::size_t i = 0; i < size; ++i) bytes += static_cast<char>(value >> (8 * i));
}

std::uint64_t get_number(std::string_view bytes, std::size_t at, std::size_t size) {
  std::uint64_t value = 0;
  for (std::size_t i = size; i-- > 0;)
    value = (value << 8U) | static_cast<unsigned char>(bytes[at + i]);
  return value;
}

std::string CheckpointHeader::encode() const {
  std::string bytes(checkpoint_magic);
  put_number(bytes, static_cast<std::uint64_t>(format), 4);
  put_number(bytes, rule_bytes, 4);
  for (const std::uint64_t field : {items, body_bytes, body_checksum}) put_number(bytes, field, 8);
  put_number(bytes, checksum(0, bytes), 8);
  return bytes;
}

void CheckpointHeader::add(std::string_view bytes) {
  body_bytes += bytes.size();
  body_checksum = checksum(body_checksum, bytes);
}

CheckpointHeader CheckpointReader::read(CheckpointFormat format, std::string_view rule,
                                        const BlockReader& read_block) {
  const std::uint64_t saved_format = read_header();
  if (const std::string saved_rule = text(header_.rule_bytes); saved_rule != rule) {
    // Only a sound file can be said to be another game's.
    while (read_.body_bytes < header_.body_bytes)
      body(std::min<std::uint64_t>(chunk, header_.body_bytes - read_.body_bytes));
    check_body();
    throw Error(tr("{} is the checkpoint of {}, not of {}; it was left as it is", quote(name_),
                   quote(saved_rule), quote(rule)));
  }
  if (saved_format != static_cast<std::uint64_t>(format)) refuse_format(name_, saved_format);
  header_.format = format;
  std::uint64_t items = 0;
  while (read_.body_bytes < header_.body_bytes) items = read_block(*this);
  check_body();
  if (items != header_.items) refuse(tr("its blocks do not add up"));
  return header_;
}

void CheckpointReader::refuse(const Message& why) const {
  throw Error(tr(
      "the checkpoint {} is damaged: {}; it was left as it is, so remove it or name another file",
      quote(name_), why));
}

std::string_view CheckpointReader::some(std::size_t count) {
  buffer_.resize(count);
  std::size_t size = 0;
  for (std::size_t got = 1; size < count && got > 0; size += got)
    got = input_(std::span(buffer_).subspan(size));
  budget_.charge(4 * size);
  return std::string_view(buffer_).substr(0, size);
}

void CheckpointReader::expect(const Integer& bytes) const {
  if (bytes > header_.body_bytes - read_.body_bytes) refuse(tr("a block runs past its end"));
}

std::string_view CheckpointReader::body(std::size_t count) {
  expect(count);
  const std::string_view bytes = some(count);
  if (bytes.size() < count) refuse(tr("it is cut short"));
  read_.add(bytes);
  return bytes;
}

std::string CheckpointReader::text(std::uint64_t count) {
  std::string all;
  while (all.size() < count) all += body(std::min<std::uint64_t>(chunk, count - all.size()));
  return all;
}

void CheckpointReader::check_body() const {
  if (read_.body_checksum != header_.body_checksum) refuse(tr("its checksum does not match"));
}

std::uint64_t CheckpointReader::read_header() {
  const std::string_view bytes = some(CheckpointHeader::size);
  if (!bytes.starts_with(checkpoint_magic))
    throw Error(
        tr("{} is not a checkpoint, or its start is damaged; it was left as it is", quote(name_)));
  if (bytes.size() < CheckpointHeader::size) refuse(tr("it is cut short"));
  if (get_number(bytes, 40, 8) != checksum(0, bytes.substr(0, 40)))
    refuse(tr("its header's checksum does not match"));
  const std::uint64_t format = get_number(bytes, 8, 4);
  if (format > static_cast<std::uint64_t>(CheckpointFormat::search)) refuse_format(name_, format);
  header_ = {.rule_bytes = static_cast<std::uint32_t>(get_number(bytes, 12, 4)),
             .items = get_number(bytes, 16, 8),
             .body_bytes = get_number(bytes, 24, 8),
             .body_checksum = get_number(bytes, 32, 8)};
  return format;
}

}  // namespace grundy
