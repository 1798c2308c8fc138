// The periods of a whole family of games, a row each.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "grundy/context.hpp"
#include "grundy/error.hpp"
#include "grundy/integer.hpp"
#include "grundy/io.hpp"
#include "grundy/position.hpp"
#include "grundy/rules.hpp"

namespace grundy {

enum class SurveyFormat : std::uint8_t { csv, json_lines, tsv };

/// JSON Lines for a name that ends in `.jsonl`, `.ndjson` or `.json`, tabs for `.tsv`, and
/// otherwise CSV.
SurveyFormat survey_format_for(std::string_view path);
/// Reads `csv`, `tsv`, or any of `jsonl`, `ndjson` and `json`. Throws Error for another name.
SurveyFormat parse_survey_format(std::string_view name);

/// Which rows of a larger survey these are. Only `Survey::batch` fills it in.
struct SurveyBatch {
  std::uint64_t first = 0;
  std::uint64_t count = 0;
  std::string survey;
};

struct SurveyOptions {
  /// Taken in turn, each is a game, a pattern such as `octal:0.???`, all the sets of some amounts
  /// as in `subtract:3-of-200`, or `@FILE`. It may be empty if the rules define one game.
  std::vector<std::string> family = {};
  /// Games in the rule language. A constant that is a number may be given several values, as in
  /// `1..9` or `2,3,5..7`, and each combination of them gets a row.
  std::string rules = {};
  RuleOptions rule_options = {};
  Convention convention = Convention::normal;
  /// As in PeriodOptions.
  std::optional<Integer> to = {};
  bool outcomes = false;
  SurveyFormat format = SurveyFormat::csv;
  std::optional<SurveyBatch> batch = {};
  /// Find each game's misère quotient, in the place of its period.
  bool quotients = false;
};

struct SurveySummary {
  /// In the whole family.
  std::uint64_t games = 0;
  /// The rows that a file already held. They are counted below too.
  std::uint64_t resumed_from = 0;
  std::uint64_t proved = 0;
  std::uint64_t observed = 0;
  std::uint64_t unknown = 0;
  /// Games whose rules failed, as by dividing by zero.
  std::uint64_t errors = 0;
  /// Why some games have no row.
  std::optional<Stop> stop = {};
  /// Quotients that are proved only up to some heap.
  std::uint64_t partial = 0;

  [[nodiscard]] std::uint64_t rows() const {
    return proved + observed + partial + unknown + errors;
  }
};

/// A family, with the question to ask of each game. Copies are cheap, and threads may share one.
class Survey {
 public:
  /// Reads any files now, and throws Error for a bad family. It keeps the context's limits: the
  /// time is for each game, and a game may take half of the memory.
  Survey(SurveyOptions options, Context& context);

  /// The number of rows.
  [[nodiscard]] std::uint64_t size() const;

  /// Options for a survey of just these rows, which needs no file and writes no header. Made under
  /// the same limits, on any machine, it writes the very text that the whole survey has there.
  [[nodiscard]] SurveyOptions batch(std::uint64_t first, std::uint64_t count) const;

  /// Writes the header and the rows, in order, in pieces of whole lines. The context gives the
  /// threads and the callbacks.
  SurveySummary run(const Output& output, Context& context) const;

  /// For the library's own use.
  struct Plan;

 private:
  friend class SurveyFile;
  std::shared_ptr<const Plan> plan_;
};

/// A survey's output, from which it resumes. Other surveys are kept out while it is open.
class SurveyFile {
 public:
  /// Creates the file, or checks its rows and drops a torn last line. Throws Error, and changes
  /// nothing, if it holds anything but the start of this survey. A file that was begun with commas
  /// keeps them, though the survey asks for tabs.
  SurveyFile(const Survey& survey, const std::string& path, Context& context);
  SurveyFile(const SurveyFile&) = delete;
  SurveyFile& operator=(const SurveyFile&) = delete;
  ~SurveyFile();

  /// What the file holds so far.
  [[nodiscard]] const SurveySummary& summary() const;

  /// Computes the missing rows here.
  SurveySummary finish(Context& context);

  /// Adds the text of the next batch. Throws Error, and adds nothing, if it is any other text.
  void append(std::string_view rows);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// One line, such as "512 games: 400 proved, 112 unknown".
Message to_string(const SurveySummary& summary);

}  // namespace grundy
