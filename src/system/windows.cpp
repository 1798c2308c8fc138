// Windows takes paths, arguments and keys in UTF-16. Files go through the C runtime, which sets
// `errno`.
#ifdef _WIN32

#define NOMINMAX 1
#define WIN32_LEAN_AND_MEAN
#include <fcntl.h>
#include <io.h>
#include <sys/stat.h>
#include <windows.h>
// This needs the one above.
#include <shellapi.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <cerrno>
#include <charconv>
#include <cstdlib>
#include <thread>
#include <utility>

#include "system/system.hpp"

namespace grundy::sys {
namespace {

std::wstring widened(std::string_view text) {
  const int size = static_cast<int>(text.size());
  std::wstring wide(text.size(), L'\0');
  wide.resize(static_cast<std::size_t>(
      MultiByteToWideChar(CP_UTF8, 0, text.data(), size, wide.data(), size)));
  return wide;
}

std::string narrowed(std::wstring_view wide) {
  const int size = static_cast<int>(wide.size());
  std::string text(3 * wide.size(), '\0');
  text.resize(static_cast<std::size_t>(
      WideCharToMultiByte(CP_UTF8, 0, wide.data(), size, text.data(), 3 * size, nullptr, nullptr)));
  return text;
}

HANDLE handle_of(int descriptor) { return reinterpret_cast<HANDLE>(_get_osfhandle(descriptor)); }

// The C runtime counts bytes in an int.
unsigned at_once(std::size_t bytes) {
  return static_cast<unsigned>(std::min<std::size_t>(bytes, 1U << 30U));
}

std::optional<std::size_t> transferred(int count) {
  return count < 0 ? std::nullopt : std::optional(static_cast<std::size_t>(count));
}

// A lock here also keeps readers out, so it is on a byte far past the end of any file.
OVERLAPPED locked_byte() {
  OVERLAPPED place{};
  place.OffsetHigh = 1U << 30U;
  return place;
}

// Windows numbers these forms of Unicode too, but leaves them to the program.
constexpr UINT utf16le = 1200;
constexpr UINT utf32le = 12000;

// 0 if there is none. Names are compared without case or punctuation, as iconv nearly does.
UINT code_page_of(std::string_view encoding) {
  constexpr std::array<std::pair<std::string_view, UINT>, 18> named{{{"utf8", CP_UTF8},
                                                                     {"utf16", utf16le},
                                                                     {"utf16le", utf16le},
                                                                     {"utf16be", utf16le + 1},
                                                                     {"utf32", utf32le},
                                                                     {"utf32le", utf32le},
                                                                     {"utf32be", utf32le + 1},
                                                                     {"gbk", 936},
                                                                     {"gb2312", 936},
                                                                     {"gb18030", 54936},
                                                                     {"big5", 950},
                                                                     {"shiftjis", 932},
                                                                     {"sjis", 932},
                                                                     {"eucjp", 20932},
                                                                     {"euckr", 949},
                                                                     {"koi8r", 20866},
                                                                     {"latin1", 28591},
                                                                     {"ascii", 20127}}};
  constexpr std::array<std::pair<std::string_view, UINT>, 3> numbered{
      {{"windows", 0}, {"cp", 0}, {"iso8859", 28590}}};
  std::string name;
  for (const char c : encoding) {
    if (c != '-' && c != '_')
      name += static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  }
  for (const auto& [known, page] : named) {
    if (name == known) return page;
  }
  for (const auto& [prefix, first] : numbered) {
    UINT number = 0;
    const char* const end = name.data() + name.size();
    if (name.starts_with(prefix) &&
        std::from_chars(name.data() + prefix.size(), end, number).ptr == end && number > 0)
      return first + number;
  }
  return 0;
}

// The character that these bytes spell, all of them. Empty if they spell none.
std::wstring character_of(UINT page, std::string_view bytes) {
  const std::size_t unit = page / 2 == utf16le / 2 ? 2 : page / 2 == utf32le / 2 ? 4 : 1;
  std::wstring wide;
  if (unit == 1) {
    wide.resize(4);
    wide.resize(static_cast<std::size_t>(MultiByteToWideChar(
        page, MB_ERR_INVALID_CHARS, bytes.data(), static_cast<int>(bytes.size()), wide.data(), 4)));
  }
  for (; unit > 1 && bytes.size() % unit == 0 && !bytes.empty(); bytes.remove_prefix(unit)) {
    std::uint32_t code = 0;
    for (std::size_t i = 0; i < unit; ++i)
      code = (code << 8U) | static_cast<unsigned char>(bytes[page % 2 == 0 ? unit - 1 - i : i]);
    if (code > 0x10FFFF) return {};
    if (code > 0xFFFF) wide += static_cast<wchar_t>(0xD7C0 + (code >> 10U));
    wide += static_cast<wchar_t>(code > 0xFFFF ? 0xDC00 + (code & 0x3FFU) : code);
  }
  const bool whole =
      WideCharToMultiByte(CP_UTF8, WC_ERR_INVALID_CHARS, wide.data(), static_cast<int>(wide.size()),
                          nullptr, 0, nullptr, nullptr) > 0;
  return whole ? wide : std::wstring();
}

bool (*interrupt_asked)() = nullptr;
UINT first_code_page = 0;
std::string typed_ahead;

// A line of keys, which the console lets the user edit. Ctrl-Z ends the input.
std::optional<std::size_t> read_console(std::span<char> buffer) {
  if (typed_ahead.empty()) {
    std::array<wchar_t, 4096> line{};
    DWORD count = 0;
    const bool read = ReadConsoleW(handle_of(0), line.data(), line.size(), &count, nullptr) != 0;
    if (!read || count == 0) {
      errno = read || GetLastError() == ERROR_OPERATION_ABORTED ? EINTR : EIO;
      Sleep(50);  // The handler of Ctrl-C runs on another thread, and must come first.
      return std::nullopt;
    }
    if (line[0] != L'\x1A') typed_ahead = narrowed({line.data(), count});
  }
  const std::size_t count = typed_ahead.copy(buffer.data(), buffer.size());
  typed_ahead.erase(0, count);
  return count;
}

}  // namespace

bool File::open(const std::string& path, Access access) {
  constexpr std::array flags{_O_RDWR, _O_WRONLY | _O_CREAT | _O_EXCL,
                             _O_RDWR | _O_CREAT | _O_APPEND, _O_WRONLY};
  descriptor_ = _wopen(widened(path).c_str(),
                       flags.at(static_cast<std::size_t>(access)) | _O_BINARY | _O_NOINHERIT,
                       _S_IREAD | _S_IWRITE);
  if (descriptor_ < 0 && errno == EACCES) {
    // Windows says that of a folder too.
    const DWORD kind = GetFileAttributesW(widened(path).c_str());
    if (kind != INVALID_FILE_ATTRIBUTES && (kind & FILE_ATTRIBUTE_DIRECTORY) != 0) errno = EISDIR;
  }
  return descriptor_ >= 0;
}

void File::close() {
  OVERLAPPED place = locked_byte();
  if (std::exchange(locker_, 0) != 0) UnlockFileEx(handle_of(descriptor_), 0, 1, 0, &place);
  if (descriptor_ >= 0) _close(std::exchange(descriptor_, -1));
}

Lock File::lock() {
  OVERLAPPED place = locked_byte();
  if (LockFileEx(handle_of(descriptor_), LOCKFILE_EXCLUSIVE_LOCK | LOCKFILE_FAIL_IMMEDIATELY, 0, 1,
                 0, &place) == 0) {
    errno = ENOLCK;
    return GetLastError() == ERROR_LOCK_VIOLATION ? Lock::taken : Lock::unsupported;
  }
  locker_ = process_id();
  return Lock::held;
}

std::optional<std::uint64_t> File::size() const {
  LARGE_INTEGER size{};
  if (GetFileType(handle_of(descriptor_)) != FILE_TYPE_DISK ||
      GetFileSizeEx(handle_of(descriptor_), &size) == 0)
    return std::nullopt;
  return static_cast<std::uint64_t>(size.QuadPart);
}

bool File::seek(std::uint64_t offset) const {
  return _lseeki64(descriptor_, static_cast<std::int64_t>(offset), SEEK_SET) >= 0;
}

std::optional<std::size_t> File::read(std::span<char> buffer) const {
  return transferred(_read(descriptor_, buffer.data(), at_once(buffer.size())));
}

std::optional<std::size_t> File::write(std::string_view bytes) const {
  return transferred(_write(descriptor_, bytes.data(), at_once(bytes.size())));
}

bool File::truncate(std::uint64_t size) const {
  if (seek(size) && SetEndOfFile(handle_of(descriptor_)) != 0) return true;
  errno = EIO;
  return false;
}

bool File::sync() const { return _commit(descriptor_) == 0; }

std::FILE* open_stream(const std::string& path, const char* mode) {
  std::FILE* const file = _wfopen(widened(path).c_str(), widened(mode).c_str());
  // No file has a name with such characters as * or ? in it.
  if (file == nullptr && errno == EINVAL) errno = ENOENT;
  return file;
}

bool is_special(const std::string& path) {
  File file;
  return file.open(path, Access::stream) && !file.size();
}

bool is_writable(const std::string& path) {
  const std::string folder = path.substr(0, path.find_last_of("/\\:") + 1) + '.';
  return _waccess(widened(path).c_str(), 2) == 0 ||
         (errno == ENOENT && _waccess(widened(folder).c_str(), 0) == 0);
}

bool publish(const std::string& draft, const std::string& path) {
  if (MoveFileExW(widened(draft).c_str(), widened(path).c_str(), MOVEFILE_WRITE_THROUGH) != 0)
    return true;
  errno = EACCES;
  return GetLastError() == ERROR_ALREADY_EXISTS;
}

void remove_file(const std::string& path) { _wunlink(widened(path).c_str()); }

Converter converter_from(const std::string& encoding) {
  const UINT page = code_page_of(encoding);
  if (page == 0 ||
      (IsValidCodePage(page) == 0 && page / 2 != utf16le / 2 && page / 2 != utf32le / 2))
    return {};
  return [page](std::string_view& bytes, std::string& text) {
    constexpr std::size_t longest = 4;
    for (std::size_t size = 1; size <= std::min(longest, bytes.size());) {
      const std::wstring character = character_of(page, bytes.substr(0, size));
      text += narrowed(character);
      bytes.remove_prefix(character.empty() ? 0 : size);
      size = character.empty() ? size + 1 : 1;
    }
    return bytes.size() < longest;
  };
}

int process_id() { return static_cast<int>(GetCurrentProcessId()); }

std::uint64_t physical_memory() {
  MEMORYSTATUSEX status{};
  status.dwLength = sizeof status;
  return GlobalMemoryStatusEx(&status) != 0 ? status.ullTotalPhys : 0;
}

unsigned allowed_cores() { return std::thread::hardware_concurrency(); }

// Large pages need a privilege that users lack, and neither optional library is usual here.
void ask_for_huge_pages(void* /*begin*/, std::size_t /*bytes*/) {}
void* load_library(std::initializer_list<const char*> /*names*/) { return nullptr; }
void* find_symbol(void* /*library*/, const char* /*name*/) { return nullptr; }

std::vector<std::string> start_program(int /*argc*/, char** /*argv*/) {
  for (std::FILE* const stream : {stdin, stdout, stderr}) _setmode(_fileno(stream), _O_BINARY);
  first_code_page = GetConsoleOutputCP();
  if (SetConsoleOutputCP(CP_UTF8) != 0)
    std::atexit([] { std::fflush(stdout), SetConsoleOutputCP(first_code_page); });
  int count = 0;
  wchar_t** const words = CommandLineToArgvW(GetCommandLineW(), &count);
  std::vector<std::string> arguments;
  for (int i = 1; i < count; ++i) arguments.push_back(narrowed(words[i]));
  LocalFree(words);
  return arguments;
}

std::string default_locale() {
  return PRIMARYLANGID(GetUserDefaultUILanguage()) == LANG_CHINESE ? "zh" : "en";
}

bool is_terminal(std::FILE* stream) {
  DWORD mode = 0;
  return GetConsoleMode(handle_of(_fileno(stream)), &mode) != 0;
}

bool takes_escapes(std::FILE* stream) {
  DWORD mode = 0;
  HANDLE console = handle_of(_fileno(stream));
  return GetConsoleMode(console, &mode) != 0 &&
         SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING) != 0;
}

void on_interrupt(bool (*asked)()) {
  interrupt_asked = asked;
  SetConsoleCtrlHandler(
      [](DWORD event) -> BOOL { return event <= CTRL_BREAK_EVENT && interrupt_asked(); }, TRUE);
}

// Only a pipe can be asked whether it has something, and it cannot be waited for.
bool wait_for_input(int milliseconds) {
  DWORD waiting = 0;
  if (PeekNamedPipe(handle_of(0), nullptr, 0, nullptr, &waiting, nullptr) == 0 || waiting > 0)
    return true;
  Sleep(milliseconds > 0 ? 1 : 0);
  return false;
}

std::optional<std::size_t> read_input(std::span<char> buffer) {
  return is_terminal(stdin) ? read_console(buffer)
                            : transferred(_read(0, buffer.data(), at_once(buffer.size())));
}

}  // namespace grundy::sys

#endif
