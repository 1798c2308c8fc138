// The dialogue of `grundy play` on a terminal. Windows has no pseudo-terminal of this kind.
#ifndef _WIN32

#include <fcntl.h>
#include <poll.h>
#include <sys/wait.h>
#include <termios.h>
#include <unistd.h>

#include <csignal>

#include "base/text.hpp"
#include "support/support.hpp"

namespace grundy::test {
namespace {

// The program on a pseudo-terminal, as a person meets it.
class PseudoTerminal {
 public:
  explicit PseudoTerminal(const std::string& arguments, const std::string& variables = "")
      : master_(posix_openpt(O_RDWR | O_NOCTTY)) {
    std::array<char, 128> name{};
    if (master_ < 0 || grantpt(master_) != 0 || unlockpt(master_) != 0 ||
        ptsname_r(master_, name.data(), name.size()) != 0)
      throw std::runtime_error("there is no pseudo-terminal");
    const std::string command =
        variables + " TERM=xterm NO_COLOR= exec '" GRUNDY_PROGRAM_DIR "/grundy' play " + arguments;
    child_ = fork();
    if (child_ != 0) return;
    setsid();
    const int terminal = open(name.data(), O_RDWR);
    for (const int stream : {0, 1, 2}) dup2(terminal, stream);
    close(master_);
    execl("/bin/sh", "sh", "-c", command.c_str(), nullptr);
    _exit(127);
  }
  PseudoTerminal(const PseudoTerminal&) = delete;
  PseudoTerminal& operator=(const PseudoTerminal&) = delete;
  ~PseudoTerminal() {
    if (child_ > 0) kill(child_, SIGKILL);
    std::ignore = status();
    close(master_);
  }

  /// Types the keys, and returns what appears up to and including `until`.
  std::string type(std::string_view keys, std::string_view until = "you> ") {
    constexpr int patience_ms = 30'000;
    EXPECT_EQ(write(master_, keys.data(), keys.size()), std::ssize(keys));
    std::string seen;
    pollfd ready{.fd = master_, .events = POLLIN, .revents = 0};
    for (char c = 0; !seen.ends_with(until) && poll(&ready, 1, patience_ms) > 0 &&
                     ::read(master_, &c, 1) == 1;) {
      if (c != '\r') seen += c;
    }
    EXPECT_TRUE(seen.ends_with(until)) << seen;
    return seen;
  }

  /// Whether the terminal echoes and gathers whole lines, as a shell expects to find it.
  [[nodiscard]] bool in_usual_mode() const {
    termios modes{};
    return tcgetattr(master_, &modes) == 0 && (modes.c_lflag & ECHO) != 0 &&
           (modes.c_lflag & ICANON) != 0;
  }

  int status() {
    int status = 0;
    if (child_ <= 0 || waitpid(std::exchange(child_, 0), &status, 0) < 0) return -1;
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
  }

 private:
  int master_;
  pid_t child_ = 0;
};

TEST(Play, AWholeGameOnATerminal) {
  PseudoTerminal terminal("chomp 2x2");
  EXPECT_TRUE(contains(terminal.type(""), "  a b\n    1 P #\n    2 # #\n"));
  EXPECT_EQ(terminal.type("\n"), "\nyou> ");
  EXPECT_TRUE(contains(terminal.type("a1\n"), "poisoned"));
  EXPECT_TRUE(contains(terminal.type("hnit\n"), "did you mean 'hint'"));
  EXPECT_TRUE(contains(terminal.type("help\n"), "chomp: Take a square"));
  EXPECT_TRUE(contains(terminal.type("moves\n"), "#3  a2"));
  EXPECT_TRUE(contains(terminal.type("hint\n"), "You can win: b2"));
  EXPECT_TRUE(contains(terminal.type("b2\n"), "I play "));
  EXPECT_TRUE(contains(terminal.type("undo\n"), "chomp 2 2"));
  terminal.type("b2\n");
  terminal.type("#1\n", "I cannot move. \x1b[1;32mYou win.");
  EXPECT_EQ(terminal.status(), 0);
}

TEST(Play, ControlCAndControlDOnATerminal) {
  PseudoTerminal waiting("nim 3 4");
  waiting.type("");
  waiting.type("\x03", "Stopped, with you to move in: nim 3 4\n");
  EXPECT_EQ(waiting.status(), 3);
  EXPECT_TRUE(waiting.in_usual_mode());

  PseudoTerminal thinking("misere staircase 90 90 90 90 90 --second --time 0");
  thinking.type("", "quit.\n");
  EXPECT_FALSE(contains(thinking.type("\x03", "Stopped, with me to move"), "I play"));
  EXPECT_EQ(thinking.status(), 3);

  PseudoTerminal closing("nim 3 4");
  closing.type("");
  closing.type("\x04", "Stopped, with you to move in: nim 3 4\n");
  EXPECT_EQ(closing.status(), 0);
  EXPECT_TRUE(closing.in_usual_mode());
}

TEST(Play, LinesAreEditedAndRecalledOnATerminal) {
#if !__has_include(<histedit.h>)
  GTEST_SKIP() << "the program was built without libedit";
#endif
  const std::string left = "\x1b[D";
  const std::string up = "\x1b[A";
  PseudoTerminal terminal("nim 3 4", "LC_ALL=C");
  terminal.type("");
  EXPECT_TRUE(contains(terminal.type("hnt" + left + left + "i\n"), "You can win"));
  EXPECT_TRUE(contains(terminal.type("moves\n"), "#7"));
  EXPECT_TRUE(contains(terminal.type(up + up + "\n"), "You can win"));
  // Backspace removes a whole character, and not one of its bytes.
  EXPECT_TRUE(contains(terminal.type("提示错\x7f\n"), "You can win"));
  EXPECT_TRUE(contains(terminal.type("\xff\n"), "Not a move"));
  terminal.type("3 ->", "3 ->");
  terminal.type("\x03", "Stopped, with you to move in: nim 3 4\n");
  EXPECT_EQ(terminal.status(), 3);
  EXPECT_TRUE(terminal.in_usual_mode());
}

TEST(Play, ATerminalWorksWhereLibeditCannotBeLoaded) {
  Scratch scratch;
  for (const char* const name : {"libedit.so.0", "libedit.so.2"}) scratch.write(name, "no library");
  PseudoTerminal terminal("nim 3 4", "LD_LIBRARY_PATH=" + scratch.path(""));
  terminal.type("");
  EXPECT_TRUE(terminal.in_usual_mode());
  EXPECT_TRUE(contains(terminal.type("提示\n"), "You can win"));
  terminal.type("\x04", "Stopped, with you to move in: nim 3 4\n");
  EXPECT_EQ(terminal.status(), 0);
}

TEST(Play, AWholeGameInChinese) {
  PseudoTerminal terminal("nim 1 2 --lang zh");
  EXPECT_TRUE(terminal.type("", "你> ").starts_with("无法行动者负。"));
  EXPECT_TRUE(contains(terminal.type("帮助\n", "你> "), "走法可以这样输入"));
  EXPECT_TRUE(contains(terminal.type("提示\n", "你> "), "你有必胜走法：part 1: nim 2 -> nim 1"));
  EXPECT_TRUE(contains(terminal.type("1 0\n", "我赢了。"), "这一步丢掉了胜局。"));
  EXPECT_EQ(terminal.status(), 0);
}

}  // namespace
}  // namespace grundy::test

#endif
