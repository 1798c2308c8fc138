#include "commands.hpp"
#include "grundy/survey.hpp"
#include "system/system.hpp"

namespace grundy::cli {
namespace {

SurveyFormat survey_format(const Request& request) {
  if (request.json && request.format_given && request.survey.format != SurveyFormat::json_lines)
    throw Error(tr("--json and --format disagree; give one of them"));
  if (request.json) return SurveyFormat::json_lines;
  return request.format_given ? request.survey.format : survey_format_for(request.out.value_or(""));
}

SurveySummary print_rows(const Survey& survey, Invocation& invocation) {
  const bool beside_progress = sys::is_terminal(stdout);
  return survey.run(
      [&](std::string_view rows) {
        if (beside_progress) invocation.clear_progress();
        write_standard_output(rows);
        flush_standard_output();
      },
      invocation.context());
}

}  // namespace

int run_survey(Invocation& invocation) {
  const Request& request = invocation.request();
  const std::optional<std::string> out = request.out == "-" ? std::nullopt : request.out;
  SurveyOptions options = request.survey;
  options.family = request.words;
  std::tie(options.rules, options.rule_options) = invocation.rules();
  options.format = survey_format(request);
  Context& context = invocation.context();
  const Survey survey(std::move(options), context);
  const SurveySummary summary =
      out ? SurveyFile(survey, *out, context).finish(context) : print_rows(survey, invocation);
  invocation.clear_progress();
  if (out || summary.stop || summary.errors > 0) invocation.remark(to_string(summary));
  if (summary.stop) {
    if (request.json) invocation.show(*summary.stop);
    render(*summary.stop, {.language = invocation.language()}, write_standard_error);
    if (out) invocation.remark(tr("the same command goes on from here"));
  }
  if (summary.errors > 0) return bad_input;
  return summary.stop ? unfinished : answered;
}

}  // namespace grundy::cli
