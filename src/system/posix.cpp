// Linux, macOS, and the page.
#ifndef _WIN32

#include <dlfcn.h>
#include <fcntl.h>
#include <iconv.h>
#include <poll.h>
#include <pthread.h>
#include <sched.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <map>
#include <memory>
#include <mutex>
#include <thread>
#include <tuple>
#include <utility>

#include "system/system.hpp"

namespace grundy::sys {
namespace {

// A forked child shares its parent's open files, and so their locks. A pool's worker that outlived
// a killed survey would then keep the survey from resuming. So a child opens each such file afresh.
class LockedFiles {
 public:
  static LockedFiles& all() {
    static auto* const files = new LockedFiles;  // A fork may come while the program exits.
    return *files;
  }

  void add(int descriptor) {
    const std::scoped_lock lock(mutex_);
    names_[descriptor] = "/proc/self/fd/" + std::to_string(descriptor);
  }
  void remove(int descriptor) {
    const std::scoped_lock lock(mutex_);
    names_.erase(descriptor);
  }

 private:
#ifdef __linux__
  LockedFiles() {
    pthread_atfork([] { all().mutex_.lock(); }, [] { all().mutex_.unlock(); },
                   [] { all().reopen(); });
  }

  void reopen() {
    for (const auto& [descriptor, name] : names_) {
      const int fresh = open(name.c_str(), fcntl(descriptor, F_GETFL) | O_CLOEXEC);
      if (fresh < 0) continue;
      dup3(fresh, descriptor, O_CLOEXEC);
      close(fresh);
    }
    mutex_.unlock();
  }
#endif

  std::mutex mutex_;
  std::map<int, std::string> names_;
};

// The surveys of the first release hold a record lock, which `flock` does not see.
bool has_record_lock(int descriptor) {
  struct flock whole{};
  whole.l_type = F_WRLCK;
  return fcntl(descriptor, F_GETLK, &whole) == 0 && whole.l_type != F_UNLCK;
}

std::optional<std::size_t> transferred(ssize_t count) {
  return count < 0 ? std::nullopt : std::optional(static_cast<std::size_t>(count));
}

std::string folder_of(const std::string& path) { return path.substr(0, path.rfind('/') + 1) + '.'; }

std::string environment(const char* name) {
  const char* const value = std::getenv(name);  // NOLINT(concurrency-mt-unsafe): nothing sets it.
  return value == nullptr ? "" : value;
}

bool (*interrupt_asked)() = nullptr;

void handle_signal(int signal) {
  if (interrupt_asked()) return;
  std::ignore = std::signal(signal, SIG_DFL);
  std::ignore = std::raise(signal);
}

}  // namespace

bool File::open(const std::string& path, Access access) {
  constexpr std::array flags{O_RDWR | O_NONBLOCK | O_NOCTTY, O_WRONLY | O_CREAT | O_EXCL,
                             O_RDWR | O_CREAT | O_APPEND, O_WRONLY | O_APPEND};
  descriptor_ = ::open(path.c_str(), flags.at(static_cast<std::size_t>(access)) | O_CLOEXEC, 0666);
  return descriptor_ >= 0;
}

void File::close() {
  // Closing would not be enough while a child shares the open file.
  if (locker_ == getpid()) flock(descriptor_, LOCK_UN);
  if (std::exchange(locker_, 0) != 0) LockedFiles::all().remove(descriptor_);
  if (descriptor_ >= 0) ::close(std::exchange(descriptor_, -1));
}

Lock File::lock() {
  if (has_record_lock(descriptor_)) return Lock::taken;
  if (flock(descriptor_, LOCK_EX | LOCK_NB) != 0)
    return errno == EWOULDBLOCK || errno == EACCES ? Lock::taken : Lock::unsupported;
  locker_ = getpid();
  LockedFiles::all().add(descriptor_);
  return Lock::held;
}

std::optional<std::uint64_t> File::size() const {
  struct stat status{};
  if (fstat(descriptor_, &status) != 0 || !S_ISREG(status.st_mode)) return std::nullopt;
  return static_cast<std::uint64_t>(status.st_size);
}

bool File::seek(std::uint64_t offset) const {
  return lseek(descriptor_, static_cast<off_t>(offset), SEEK_SET) >= 0;
}

std::optional<std::size_t> File::read(std::span<char> buffer) const {
  return transferred(::read(descriptor_, buffer.data(), buffer.size()));
}

std::optional<std::size_t> File::write(std::string_view bytes) const {
  // macOS refuses 2 GiB at once.
  return transferred(
      ::write(descriptor_, bytes.data(), std::min<std::size_t>(bytes.size(), 1U << 30U)));
}

bool File::truncate(std::uint64_t size) const {
  return ftruncate(descriptor_, static_cast<off_t>(size)) == 0;
}

bool File::sync() const {
#ifdef F_FULLFSYNC
  // On macOS, fsync leaves the bytes in the drive's cache. Some file systems have only that.
  if (fcntl(descriptor_, F_FULLFSYNC) == 0) return true;
#endif
  return fsync(descriptor_) == 0;
}

std::FILE* open_stream(const std::string& path, const char* mode) {
  return std::fopen(path.c_str(), mode);
}

bool is_special(const std::string& path) {
  struct stat status{};
  return stat(path.c_str(), &status) == 0 && !S_ISREG(status.st_mode);
}

bool is_writable(const std::string& path) {
  return access(path.c_str(), W_OK) == 0 ||
         (errno == ENOENT && access(folder_of(path).c_str(), W_OK) == 0);
}

bool publish(const std::string& draft, const std::string& path) {
  // Some file systems have no links.
  if (link(draft.c_str(), path.c_str()) != 0 && errno != EEXIST &&
      access(path.c_str(), F_OK) != 0 && rename(draft.c_str(), path.c_str()) != 0)
    return false;
  if (const int folder = open(folder_of(path).c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC);
      folder >= 0) {
    fsync(folder);
    close(folder);
  }
  return true;
}

void remove_file(const std::string& path) { unlink(path.c_str()); }

Converter converter_from(const std::string& encoding) {
  // A suffix such as //IGNORE would drop bytes in silence.
  if (encoding.find('/') != std::string::npos) return {};
  iconv_t opened = iconv_open("UTF-8", encoding.c_str());
  if (reinterpret_cast<std::intptr_t>(opened) == -1) return {};
  const std::shared_ptr<std::remove_pointer_t<iconv_t>> state(opened, iconv_close);
  return [state](std::string_view& bytes, std::string& text) {
    char* from = const_cast<char*>(bytes.data());  // NOLINT(*-const-cast): iconv only reads it.
    std::size_t left = bytes.size();
    std::size_t room = 4 * left;  // No byte becomes more than one character.
    text.resize(text.size() + room);
    char* to = text.data() + text.size() - room;
    const bool forbidden =
        iconv(state.get(), &from, &left, &to, &room) == SIZE_MAX && errno == EILSEQ;
    text.resize(text.size() - room);
    bytes.remove_prefix(bytes.size() - left);
    return !forbidden;
  };
}

int process_id() { return getpid(); }

std::uint64_t physical_memory() {
  return static_cast<std::uint64_t>(std::max(0L, sysconf(_SC_PHYS_PAGES))) *
         static_cast<std::uint64_t>(std::max(0L, sysconf(_SC_PAGESIZE)));
}

unsigned allowed_cores() {
#if defined(CPU_COUNT) && !defined(__EMSCRIPTEN__)
  // This also tells of a cgroup's set of cores.
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
    return static_cast<unsigned>(CPU_COUNT(&allowed));
#endif
  return std::thread::hardware_concurrency();
}

void ask_for_huge_pages([[maybe_unused]] void* begin, [[maybe_unused]] std::size_t bytes) {
#ifdef __linux__
  madvise(begin, bytes, MADV_HUGEPAGE);
#endif
}

void* load_library(std::initializer_list<const char*> names) {
  for (const char* const name : names) {
    if (void* const library = dlopen(name, RTLD_LAZY | RTLD_LOCAL)) return library;
  }
  return nullptr;
}

void* find_symbol(void* library, const char* name) { return dlsym(library, name); }

std::vector<std::string> start_program(int argc, char** argv) {
  return {argv + std::min(argc, 1), argv + argc};
}

std::string default_locale() { return "C"; }

bool is_terminal(std::FILE* stream) { return isatty(fileno(stream)) != 0; }
bool takes_escapes(std::FILE* stream) {
  return is_terminal(stream) && environment("TERM") != "dumb";
}

void on_interrupt(bool (*asked)()) {
  interrupt_asked = asked;
  struct sigaction action{};
  action.sa_handler = handle_signal;
  for (const int signal : {SIGINT, SIGTERM}) sigaction(signal, &action, nullptr);
  // A file that reaches its size limit is then a failed write, like a full disk.
  std::ignore = std::signal(SIGXFSZ, SIG_IGN);
}

bool wait_for_input(int milliseconds) {
  pollfd input{.fd = STDIN_FILENO, .events = POLLIN, .revents = 0};
  const int ready = poll(&input, 1, milliseconds);
  return ready > 0 || (ready < 0 && errno != EINTR);
}

std::optional<std::size_t> read_input(std::span<char> buffer) {
  return transferred(read(STDIN_FILENO, buffer.data(), buffer.size()));
}

}  // namespace grundy::sys

#endif
