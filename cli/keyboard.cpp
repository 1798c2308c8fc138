// Line editing comes from libedit. Linking it would have every command load it, and the libraries
// that it needs, and the program would not start where they are absent. So it is loaded only when
// a game is played on a terminal. Without it, lines are read as the terminal delivers them.
#include "keyboard.hpp"

#include "base/text.hpp"
#include "system/system.hpp"
#include "terminal.hpp"

#if __has_include(<histedit.h>)
#include <histedit.h>

#include <clocale>
#include <cwchar>
#include <exception>
#endif

namespace grundy::cli {

#if __has_include(<histedit.h>)

class LineEditor {
 public:
  /// Null if it cannot be had.
  static std::unique_ptr<LineEditor> load() {
    // Debian gives the library the number 2, and other systems give it 0.
    void* const library = sys::load_library({"libedit.so.2", "libedit.so.0", "libedit.3.dylib"});
    // libedit follows the locale, but the program reads UTF-8 whatever the locale is.
    // NOLINTNEXTLINE(concurrency-mt-unsafe): no other thread has started.
    if (library == nullptr || std::setlocale(LC_CTYPE, "C.UTF-8") == nullptr) return nullptr;
    auto editor = std::make_unique<LineEditor>(library);
    return editor->start() ? std::move(editor) : nullptr;
  }

  explicit LineEditor(void* library) : library_(library) {}
  LineEditor(const LineEditor&) = delete;
  LineEditor& operator=(const LineEditor&) = delete;
  ~LineEditor() {
    if (state_ != nullptr) find<decltype(el_end)>("el_end")(state_);
    if (history_ != nullptr) find<decltype(history_end)>("history_end")(history_);
    active = nullptr;
  }

  std::optional<std::string> read(const std::string& prompt) {
    prompt_ = prompt;
    // The terminal changes its mode before the prompt shows, so that no key arrives in between.
    set_(state_, EL_PREP_TERM, 1);
    int length = 0;
    const char* const line = find<decltype(el_gets)>("el_gets")(state_, &length);
    if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
    if (line == nullptr) return std::nullopt;
    HistEvent event{};
    if (!trim(line).empty()) remember_(history_, &event, H_ENTER, line);
    return line;
  }

 private:
  template <class Function>
  Function* find(const char* name) const {
    return reinterpret_cast<Function*>(sys::find_symbol(library_, name));
  }

  bool start() {
    constexpr int lines_remembered = 1000;  // More than a game by hand ever has.
    active = this;
    state_ = find<decltype(el_init)>("el_init")("grundy", stdin, stdout, stderr);
    history_ = find<decltype(history_init)>("history_init")();
    if (state_ == nullptr || history_ == nullptr) return false;
    HistEvent event{};
    remember_(history_, &event, H_SETSIZE, lines_remembered);
    set_(state_, EL_HIST, remember_, history_);
    set_(state_, EL_EDITOR, "emacs");
    set_(state_, EL_PROMPT, +[](EditLine* /*state*/) { return active->prompt_.data(); });
    set_(state_, EL_GETCFN, next_key);
    return true;
  }

  // Keys come through the program's own reader, which ends at Ctrl-C. An exception must not pass
  // through libedit, which has yet to restore the terminal, so it waits in `failure_`.
  static int next_key(EditLine* /*state*/, wchar_t* key) {
    constexpr std::size_t invalid = SIZE_MAX;
    constexpr std::size_t incomplete = SIZE_MAX - 1;
    try {
      std::mbstate_t begun{};
      for (char byte = 0; read_standard_input({&byte, 1}) == 1;) {
        // NOLINTNEXTLINE(concurrency-mt-unsafe): it is given a state of its own.
        const std::size_t result = std::mbrtowc(key, &byte, 1, &begun);
        if (result == invalid) *key = L'\uFFFD';
        if (result != incomplete) return 1;
      }
      return 0;
    } catch (...) {
      active->failure_ = std::current_exception();
      return -1;
    }
  }

  // For the two callbacks. A process has one terminal, and so one editor.
  static inline LineEditor* active = nullptr;

  void* library_;
  decltype(el_set)* set_ = find<decltype(el_set)>("el_set");
  decltype(history)* remember_ = find<decltype(history)>("history");
  EditLine* state_ = nullptr;
  History* history_ = nullptr;
  std::string prompt_;
  std::exception_ptr failure_;
};

#else

class LineEditor {
 public:
  static std::unique_ptr<LineEditor> load() { return nullptr; }
  static std::optional<std::string> read(const std::string& /*prompt*/) { return std::nullopt; }
};

#endif

Keyboard::Keyboard()
    : interactive_(sys::is_terminal(stdin)),
      editor_(interactive_ && sys::is_terminal(stdout) ? LineEditor::load() : nullptr),
      lines_(read_standard_input, tr("standard input"), budget_, /*cut_lines=*/false) {}

Keyboard::~Keyboard() = default;

std::optional<std::string> Keyboard::read(const std::string& prompt) {
  if (editor_) return editor_->read(prompt);
  write_standard_output(prompt);
  return lines_.next() ? std::optional<std::string>(lines_.text()) : std::nullopt;
}

std::optional<std::string> Keyboard::ask(const std::string& prompt) {
  std::optional<std::string> line;
  const std::optional<Stop> stop = attempt([&] { line = read(prompt); });
  if (line) line = std::string(trim(*line));
  if (!line || !interactive_) {
    std::string echo = line.value_or("");
    for (char& c : echo) c = is_ascii(c) && !is_printable(static_cast<char32_t>(c)) ? ' ' : c;
    write_standard_output(echo + '\n');
  }
  if (stop) throw LimitReached(stop->limit, stop->reason);
  return line;
}

}  // namespace grundy::cli
