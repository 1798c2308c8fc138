#include "io/file.hpp"

#include <cerrno>
#include <map>
#include <system_error>

namespace grundy {

Message system_reason(int code) {
  // The commonest reasons, as the GNU C library words them. Any other is left in English.
  static const std::map<int, std::string_view> reasons{
      {ENOENT, translatable("No such file or directory")},
      {EACCES, translatable("Permission denied")},
      {EPERM, translatable("Operation not permitted")},
      {EISDIR, translatable("Is a directory")},
      {ENOTDIR, translatable("Not a directory")},
      {ENOSPC, translatable("No space left on device")},
      {EFBIG, translatable("File too large")},
      {EROFS, translatable("Read-only file system")},
      {EIO, translatable("Input/output error")}};
  const auto found = reasons.find(code);
  return found != reasons.end() ? tr(found->second)
                                : Message(std::generic_category().message(code));
}

void lock_file(sys::File& file, const std::string& path, const Message& if_taken,
               const Budget& budget) {
  const sys::Lock lock = file.lock();
  if (lock == sys::Lock::taken) throw Error(if_taken);
  if (lock == sys::Lock::held) return;
  const Message why = system_reason(errno);
  budget.note(tr("cannot lock {} ({}); going on without a lock, so let no other run use this file",
                 quote(path), why));
}

}  // namespace grundy
