#include "grundy/io.hpp"

#include <cerrno>
#include <cstdio>
#include <memory>

#include "io/file.hpp"

namespace grundy {
namespace {

[[noreturn]] void refuse(const std::string& path, int code) {
  throw Error(tr("cannot read {}: {}", quote(path), system_reason(code)));
}

}  // namespace

Input text_input(std::string text) {
  return [text = std::move(text), next = std::size_t{0}](std::span<char> buffer) mutable {
    const std::size_t count = text.copy(buffer.data(), buffer.size(), next);
    next += count;
    return count;
  };
}

Input file_input(const std::string& path) {
  if (path.find('\0') != std::string::npos) return {};
  std::FILE* const opened = sys::open_stream(path, "rb");
  if (opened == nullptr) {
    if (errno == ENOENT || errno == ENOTDIR || errno == ENAMETOOLONG) return {};
    refuse(path, errno);
  }
  const std::shared_ptr<std::FILE> file(opened, [](std::FILE* f) { std::ignore = std::fclose(f); });
  return [file, path](std::span<char> buffer) {
    const std::size_t count = std::fread(buffer.data(), 1, buffer.size(), file.get());
    if (std::ferror(file.get()) != 0) {
      if (errno == EINTR) throw LimitReached(Limit::cancelled, tr("cancelled"));
      refuse(path, errno);
    }
    return count;
  };
}

}  // namespace grundy
