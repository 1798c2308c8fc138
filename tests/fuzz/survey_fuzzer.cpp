#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <iterator>

#include "fuzz.hpp"

namespace {

void read_as_family(const std::string& text) {
  grundy::Context context = fuzz::context_with(text);
  std::vector<std::string> last;
  fuzz::survives([&] {
    const grundy::Survey survey({.family = {"@f"}}, context);
    last = survey.batch(survey.size() - 1, 1).family;
  });
  if (last.empty()) return;
  try {
    const grundy::GameChoice choice = grundy::parse_game(last[0], context);
    const bool misere = choice.convention == grundy::Convention::misere;
    fuzz::require(last[0] == (misere ? "misere " : "") + choice.game->name());
  } catch (const grundy::LimitReached&) {
    return;
  }
}

// A file is either left as it was, or keeps all of its whole lines.
void read_as_output(const std::string& text) {
  const std::filesystem::path path =
      std::filesystem::temp_directory_path() / ("grundy-survey-" + std::to_string(getpid()));
  std::ofstream(path, std::ios::binary) << text;
  grundy::Context context;
  const grundy::Survey survey({.family = {"subtract:2-of-3"},
                               .format = text.starts_with('{') ? grundy::SurveyFormat::json_lines
                                                               : grundy::SurveyFormat::csv},
                              context);
  const bool opened = fuzz::survives([&] { const grundy::SurveyFile file(survey, path, context); });
  std::ifstream file(path, std::ios::binary);
  const std::string after(std::istreambuf_iterator<char>(file), {});
  std::filesystem::remove(path);
  fuzz::require(opened ? after.starts_with(text.substr(0, text.rfind('\n') + 1)) : after == text);
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string text(data, data + size);
  read_as_family(text);
  read_as_output(text);
  return 0;
}
