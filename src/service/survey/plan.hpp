// A survey with its input read: which game each row is about, and how to find the row.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "grundy/period.hpp"
#include "grundy/survey.hpp"
#include "service/survey/family.hpp"

namespace grundy {
namespace surveys {

/// A constant of the rules that takes several values.
struct Sweep {
  std::string name;
  std::vector<std::pair<Integer, Integer>> ranges;
  std::uint64_t size = 0;
};

/// What a row is about.
struct Subject {
  std::string game;
  std::vector<Integer> values;  // One for each sweep.
};

/// The first three are as in PeriodStatus.
enum class Standing : std::uint8_t { unknown, observed, proved, error, partial };

struct Finding {
  Standing status = Standing::unknown;
  std::optional<Period> period = {};
  std::uint64_t computed = 0;
  std::optional<Integer> max_nimber = {};
  /// Of a quotient, and of its lost part.
  std::optional<Integer> order = {};
  std::optional<Integer> p_size = {};
  std::optional<Limit> limit = {};
  std::string error = {};
};

}  // namespace surveys

struct Survey::Plan {
  Plan(SurveyOptions given, Context& context);

  [[nodiscard]] surveys::Subject subject(std::uint64_t row) const;
  /// Works in a context of its own, so that no row depends on those before it.
  [[nodiscard]] surveys::Finding find(const surveys::Subject& subject, Settings settings) const;

  /// Without the family, and with only the constants that have one value.
  SurveyOptions options;
  surveys::Family family;
  std::vector<surveys::Sweep> sweeps;
  std::uint64_t rows_per_game = 1;
  std::uint64_t size = 0;
  std::optional<std::chrono::milliseconds> time_limit;
  std::uint64_t memory_limit = 0;
  /// Ends every row, and differs for another family or other settings.
  std::string mark;
  /// The sweeps as they were written.
  std::map<std::string, std::string> swept;
};

namespace surveys {

/// Computes the rows from `summary.rows()` on, writes them in order, and counts them there.
void run_rows(const Survey::Plan& plan, const Output& output, SurveySummary& summary,
              Context& context);

}  // namespace surveys
}  // namespace grundy
