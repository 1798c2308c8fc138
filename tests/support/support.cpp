#include "support/support.hpp"

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <thread>

#include "base/text.hpp"

namespace grundy::test {

Integer Random::bits(std::size_t count) {
  std::vector<std::uint64_t> words((count + 63) / 64);
  for (std::uint64_t& word : words) word = engine_();
  if (count % 64 != 0) words.back() >>= 64 - (count % 64);
  return Integer::from_words(words);
}

Context context_with(std::map<std::string, std::string> files, Settings settings) {
  settings.open_file = [files = std::move(files)](const std::string& path) {
    const auto found = files.find(path);
    return found == files.end() ? Input() : text_input(found->second);
  };
  return Context(std::move(settings));
}

std::string read(const std::string& position, const std::string& file, Settings settings) {
  Context context = context_with({{"f", file}}, std::move(settings));
  try {
    return parse_position(position, context).to_string();
  } catch (const Error& error) {
    return std::string("error: ") + error.what();
  }
}

std::string utf16(const std::u16string& text, bool little) {
  std::string bytes;
  for (const char16_t unit : text) {
    bytes += {static_cast<char>(little ? unit : unit >> 8U),
              static_cast<char>(little ? unit >> 8U : unit)};
  }
  return bytes;
}

Strings results(const Answer& answer) {
  Strings texts;
  for (const Move& move : answer.moves) texts.push_back(move.to().to_string());
  return texts;
}

std::string error_of(const std::function<void()>& work) {
  try {
    work();
  } catch (const Error& error) {
    return error.what();
  }
  return "no error";
}

::testing::AssertionResult contains(const std::string& text, const std::string& piece) {
  if (text.find(piece) != std::string::npos) return ::testing::AssertionSuccess();
  return ::testing::AssertionFailure() << '"' << text << "\" lacks \"" << piece << '"';
}

std::filesystem::path native(const std::string& path) {
  return std::u8string(path.begin(), path.end());
}

std::string read_file(const std::string& path) {
  std::ostringstream text;
  text << std::ifstream(native(path), std::ios::binary).rdbuf();
  return text.str();
}

std::string reference_path(const std::string& name) {
  const std::string path = GRUNDY_SOURCE_DIR "/../shared/reference/" + name;
  return std::filesystem::exists(path) ? path : "";
}

std::vector<Strings> read_rows(const std::string& path) {
  const std::string text = read_file(path);
  std::vector<Strings> rows;
  for (const std::string_view line : tokens_of(text, "\r\n")) {
    const std::vector<std::string_view> fields = split(line, '\t');
    rows.emplace_back(fields.begin(), fields.end());
  }
  rows.erase(rows.begin());
  return rows;
}

// Under Wine, the test and the shell both understand a path that starts with a slash.
Scratch::Scratch() {
#ifdef _WIN32
  const std::string base = GRUNDY_BINARY_DIR;
#else
  const std::string base = std::filesystem::temp_directory_path().string();
#endif
  do {
    folder_ = concat(base, "/grundy-", std::chrono::steady_clock::now().time_since_epoch().count());
  } while (!std::filesystem::create_directory(native(folder_)));
}

Scratch::~Scratch() {
  std::error_code ignored;
  std::filesystem::remove_all(native(folder_), ignored);
}

std::string Scratch::write(const std::string& name, const std::string& text) {
  std::ofstream(native(path(name)), std::ios::binary) << text;
  return path(name);
}

// The status comes back in a file, as Wine cannot wait for a shell.
Ran shell(const std::string& command, const std::string& input) {
  Scratch scratch;
  scratch.write("script", "cd '" GRUNDY_SOURCE_DIR "'\nPATH='" GRUNDY_PROGRAM_DIR
                          "':$PATH\nexport LC_ALL=C.UTF-8\n" +
                              command);
  scratch.write("in", input);
  const std::string runner = scratch.write(
      "run",
      "at=${0%/*}\nmkdir $at/begun || exit 0\nbash $at/script <$at/in >$at/out 2>$at/err\necho $? "
      ">$at/ended\nmv $at/ended $at/status\n");
  // Now and then Wine says that it could not start one. A script that has begun is not run again.
  for (int tries = 1; std::system((GRUNDY_BASH " " + runner).c_str()) != 0; ++tries) {
    if (tries == 3) throw std::runtime_error("cannot run " + runner);
  }
  while (!std::filesystem::exists(native(scratch.path("status"))))
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
  return {.status = std::stoi(read_file(scratch.path("status"))),
          .out = read_file(scratch.path("out")),
          .err = read_file(scratch.path("err"))};
}

}  // namespace grundy::test
