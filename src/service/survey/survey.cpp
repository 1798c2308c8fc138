#include "grundy/survey.hpp"

#include "base/text.hpp"
#include "service/survey/rows.hpp"

namespace grundy {
namespace {

std::optional<SurveyFormat> survey_format_named(std::string_view text) {
  const std::string name = lower_case(text);
  if (name == "jsonl" || name == "ndjson" || name == "json") return SurveyFormat::json_lines;
  if (name == "tsv") return SurveyFormat::tsv;
  return name == "csv" ? std::optional(SurveyFormat::csv) : std::nullopt;
}

}  // namespace

SurveyFormat survey_format_for(std::string_view path) {
  const std::size_t dot = path.rfind('.');
  if (dot == std::string_view::npos) return SurveyFormat::csv;
  return survey_format_named(path.substr(dot + 1)).value_or(SurveyFormat::csv);
}

SurveyFormat parse_survey_format(std::string_view name) {
  if (const std::optional<SurveyFormat> format = survey_format_named(name)) return *format;
  throw Error(tr("a survey is written as csv, tsv or jsonl, not {}", quote(name)));
}

Survey::Survey(SurveyOptions options, Context& context)
    : plan_(std::make_shared<const Plan>(std::move(options), context)) {}

std::uint64_t Survey::size() const { return plan_->size; }

SurveyOptions Survey::batch(std::uint64_t first, std::uint64_t count) const {
  if (count == 0 || first > size() || count > size() - first) {
    throw Error(tr("a survey of {} has no batch of {} from row {}",
                   counted(size(), "{} row", "{} rows"), count, first));
  }
  SurveyOptions options = plan_->options;
  if (options.batch) first += options.batch->first;
  const std::uint64_t per_game = plan_->rows_per_game;
  for (std::uint64_t game = first / per_game; game <= (first + count - 1) / per_game; ++game)
    options.family.push_back(plan_->family.game(game));
  options.rule_options.constants.insert(plan_->swept.begin(), plan_->swept.end());
  options.batch = {.first = first % per_game, .count = count, .survey = plan_->mark};
  return options;
}

SurveySummary Survey::run(const Output& output, Context& context) const {
  SurveySummary summary{.games = size()};
  if (const std::string header = surveys::header_of(*plan_); !header.empty()) output(header);
  surveys::run_rows(*plan_, output, summary, context);
  return summary;
}

Message to_string(const SurveySummary& summary) {
  std::vector<Message> parts{tr("{} proved", summary.proved)};
  if (summary.observed > 0) parts.push_back(tr("{} observed", summary.observed));
  if (summary.partial > 0) parts.push_back(tr("{} partial", summary.partial));
  if (summary.unknown > 0) parts.push_back(tr("{} unknown", summary.unknown));
  if (summary.errors > 0) parts.push_back(counted(summary.errors, "{} error", "{} errors"));
  const Message games = counted(summary.games, "{} game", "{} games");
  const Message tallies = join(parts, tr(", "));
  Message text = summary.rows() < summary.games ? tr("{} of {}: {}", summary.rows(), games, tallies)
                                                : tr("{}: {}", games, tallies);
  if (summary.resumed_from == 0) return text;
  return tr("{}; resumed from {}", text, counted(summary.resumed_from, "{} row", "{} rows"));
}

}  // namespace grundy
