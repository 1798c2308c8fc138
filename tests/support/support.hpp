// What the tests share.
#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <filesystem>
#include <map>
#include <ostream>
#include <random>
#include <string>
#include <vector>

#include "grundy/grundy.hpp"

namespace grundy {

inline void PrintTo(const Integer& number, std::ostream* out) { *out << number.to_string(); }
inline void PrintTo(Outcome outcome, std::ostream* out) { *out << to_string(outcome); }
inline void PrintTo(const Period& p, std::ostream* out) {
  *out << p.period.to_string() << " from " << p.start.to_string() << " + " << p.saltus.to_string();
}

namespace test {

using Strings = std::vector<std::string>;

using Cases = std::vector<std::pair<std::string, std::string>>;

inline Integer big(std::string_view text) { return Integer::evaluate(text); }

class Random {
 public:
  explicit Random(std::uint64_t seed) : engine_(seed) {}
  /// From 0 to `last`.
  std::uint64_t upto(std::uint64_t last) {
    return last == UINT64_MAX ? engine_() : engine_() % (last + 1);
  }
  Integer bits(std::size_t count);

 private:
  std::mt19937_64 engine_;
};

/// A context whose only files are these.
Context context_with(std::map<std::string, std::string> files, Settings settings = {});

/// The position as it prints, or "error: " and the message. The file "f" holds `file`.
std::string read(const std::string& position, const std::string& file = "", Settings settings = {});

std::string utf16(const std::u16string& text, bool little);

/// What each listed move leaves of its part.
Strings results(const Answer& answer);

/// The message of the Error that `work` throws, or "no error".
std::string error_of(const std::function<void()>& work);

::testing::AssertionResult contains(const std::string& text, const std::string& piece);

/// From a path in UTF-8.
std::filesystem::path native(const std::string& path);
std::string read_file(const std::string& path);

/// The path of a file of published values; empty where they are absent.
std::string reference_path(const std::string& name);
/// The rows under a tab-separated file's header.
std::vector<Strings> read_rows(const std::string& path);

/// A folder that is removed afterwards.
class Scratch {
 public:
  Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch();

  [[nodiscard]] std::string path(const std::string& name) const { return folder_ + "/" + name; }
  /// Returns the path.
  std::string write(const std::string& name, const std::string& text);

 private:
  std::string folder_;
};

struct Ran {
  int status = 0;
  std::string out;
  std::string err;
};

/// Runs a shell command in which `grundy` is the program just built.
Ran shell(const std::string& command, const std::string& input = "");

}  // namespace test
}  // namespace grundy

#define REQUIRE_REFERENCE(variable, name)                          \
  const std::string variable = grundy::test::reference_path(name); \
  if ((variable).empty()) GTEST_SKIP() << "the published values are not beside the checkout"
