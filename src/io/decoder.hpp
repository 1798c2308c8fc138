// Turns a file's bytes into UTF-8, a piece at a time.
#pragma once

#include <string>

#include "grundy/io.hpp"
#include "system/system.hpp"

namespace grundy {

/// Throws Error unless `encoding` is empty or a name that the system knows.
void check_encoding(const std::string& encoding);

class Decoder {
 public:
  /// With no `encoding`, the bytes are one of Unicode's forms. A byte-order mark overrules it.
  Decoder(Input input, std::string encoding)
      : input_(std::move(input)), encoding_(std::move(encoding)) {}

  /// Appends what comes next, which may be nothing; false at the end. Throws Error at bytes that
  /// the encoding forbids. UTF-8 passes through unchecked, since a stray byte may be harmless.
  bool read(std::string& text);

 private:
  void open();

  Input input_;
  std::string encoding_;
  std::string bytes_;  // Read, and not yet decoded.
  sys::Converter converter_;
  bool opened_ = false;
};

}  // namespace grundy
