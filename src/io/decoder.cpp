// RapidJSON's stream tells Unicode's forms apart by their first four bytes, and the system
// converts.
#include "io/decoder.hpp"

#include <rapidjson/encodedstream.h>

#include <array>

#include "base/text.hpp"
#include "grundy/error.hpp"

namespace grundy {
namespace {

sys::Converter converter_from(const std::string& encoding) {
  sys::Converter converter = sys::converter_from(encoding);
  if (!converter) {
    throw Error(
        tr("{} is not a known encoding; give one such as gbk, big5, utf-16le or windows-1252",
           quote(encoding)));
  }
  return converter;
}

}  // namespace

void check_encoding(const std::string& encoding) {
  if (!encoding.empty()) converter_from(encoding);
}

void Decoder::open() {
  constexpr std::array forms{"", "UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE"};
  rapidjson::MemoryStream start(bytes_.data(), bytes_.size());
  const rapidjson::AutoUTFInputStream<unsigned, rapidjson::MemoryStream> unicode(start);
  if (encoding_.empty() || unicode.HasBOM()) encoding_ = forms.at(unicode.GetType());
  if (!encoding_.empty()) converter_ = converter_from(encoding_);
  opened_ = true;
}

bool Decoder::read(std::string& text) {
  constexpr std::size_t chunk = std::size_t{1} << 16;
  const std::size_t kept = bytes_.size();
  bytes_.resize(kept + chunk);
  bytes_.resize(kept + input_(std::span(bytes_).subspan(kept)));
  const bool more = bytes_.size() > kept;
  // A short first line from a terminal or a pipe must not wait for a fourth byte.
  if (!opened_ && more && bytes_.size() < 4 && !bytes_.ends_with('\n')) return true;
  if (!opened_) open();
  if (!converter_) {
    text += bytes_;
    bytes_.clear();
    return more;
  }
  std::string_view left = bytes_;
  const bool damaged = !converter_(left, text) || (!more && !left.empty());
  bytes_.erase(0, bytes_.size() - left.size());
  if (damaged) {
    throw Error(tr("{} is not {}, or is cut short; name the file's encoding with --encoding",
                   quote(bytes_.substr(0, 4)), encoding_));
  }
  return more;
}

}  // namespace grundy
