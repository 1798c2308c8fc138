// All that differs between operating systems. posix.cpp and windows.cpp each define the whole of
// it.
//
// Paths and text are UTF-8 on every system. A function that fails leaves the cause in `errno`.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <functional>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace grundy::sys {

// Files.

enum class Access : std::uint8_t {
  update,  ///< Read and write a file that exists. Opening a pipe or a terminal does not wait.
  create,  ///< Write a file that does not exist yet.
  append,  ///< Read, and write at the end. It is made if need be.
  stream,  ///< Write to a pipe or a device.
};

enum class Lock : std::uint8_t { held, taken, unsupported };

/// An open file, which is unlocked and closed when this ends.
class File {
 public:
  File() = default;
  File(const File&) = delete;
  File& operator=(const File&) = delete;
  ~File() { close(); }

  [[nodiscard]] bool open(const std::string& path, Access access);
  void close();
  /// The lock belongs to the open file, and not to the process. So it keeps out other threads too,
  /// and it lasts however often the program opens and closes the same file elsewhere.
  Lock lock();

  /// Nothing unless it is an ordinary file.
  [[nodiscard]] std::optional<std::uint64_t> size() const;
  [[nodiscard]] bool seek(std::uint64_t offset) const;
  [[nodiscard]] std::optional<std::size_t> read(std::span<char> buffer) const;
  /// It may write only the first bytes, and says how many.
  [[nodiscard]] std::optional<std::size_t> write(std::string_view bytes) const;
  [[nodiscard]] bool truncate(std::uint64_t size) const;
  /// Waits until what was written would outlast a power cut.
  [[nodiscard]] bool sync() const;

 private:
  int descriptor_ = -1;
  int locker_ = 0;  // The process that took the lock, if one did.
};

std::FILE* open_stream(const std::string& path, const char* mode);
/// Whether it exists, and is something other than an ordinary file.
bool is_special(const std::string& path);
/// Whether it, or else a new file of that name, could plainly be written.
bool is_writable(const std::string& path);
/// Gives a closed file its name for good, unless another file has taken that name.
bool publish(const std::string& draft, const std::string& path);
void remove_file(const std::string& path);

// Text.

/// Takes whole characters off the front of `bytes`, and appends them to `text`. It returns false
/// once the bytes at the front are such as the encoding forbids.
using Converter = std::function<bool(std::string_view& bytes, std::string& text)>;
/// Empty if the system knows no such encoding.
Converter converter_from(const std::string& encoding);

// The machine.

int process_id();
/// Each is 0 if it is not known.
std::uint64_t physical_memory();
unsigned allowed_cores();
/// The locale where no variable names one, such as `C` or `zh_CN`.
std::string default_locale();
/// Only advice. Both ends are multiples of 2 MiB.
void ask_for_huge_pages(void* begin, std::size_t bytes);
/// The first of these shared libraries that loads, or null.
void* load_library(std::initializer_list<const char*> names);
void* find_symbol(void* library, const char* name);

// The terminal. These are for the program alone.

/// Makes the standard streams carry UTF-8 unchanged, and returns the arguments after the first.
std::vector<std::string> start_program(int argc, char** argv);
bool is_terminal(std::FILE* stream);
/// Whether a terminal takes the codes for colour and for erasing a line.
bool takes_escapes(std::FILE* stream);
/// `asked` is called at Ctrl-C or a request to end, and must be safe in a signal's handler. If it
/// returns false, the process ends at once.
void on_interrupt(bool (*asked)());
/// False if the time ran out, or an interrupt came first.
bool wait_for_input(int milliseconds);
/// What is there, without waiting for a full buffer. An interrupt gives EINTR.
std::optional<std::size_t> read_input(std::span<char> buffer);

}  // namespace grundy::sys
