#include <chrono>

#include "session.hpp"

namespace grundy::python {
namespace {

// A batch of some survey, by its first row, its number of rows, and the survey's mark.
using SurveyPlace = std::optional<std::pair<std::pair<std::uint64_t, std::uint64_t>, std::string>>;

// Python closes the file when it chooses, and not when the collector does.
struct OpenSurvey {
  std::unique_ptr<SurveyFile> file;

  [[nodiscard]] SurveyFile& get() const {
    if (!file) throw Error(tr("the survey's file is closed"));
    return *file;
  }
};

Survey make_survey(Session& session, std::vector<std::string> family, std::string rules,
                   const std::string& source, std::map<std::string, std::string> constants,
                   const nb::dict& values, std::string_view format, const SurveyPlace& place) {
  SurveyOptions options = request_of("survey", values).survey;
  options.family = std::move(family);
  options.rules = std::move(rules);
  options.rule_options = rule_options(source, std::move(constants));
  options.format = parse_survey_format(format);
  if (place) {
    options.batch = {
        .first = place->first.first, .count = place->first.second, .survey = place->second};
  }
  return session.ask([&](Context& context) { return Survey(std::move(options), context); });
}

// The first rows, at least one. It ends just after a row, so little work is thrown away.
nb::bytes rows_within(Session& session, const Survey& survey, std::int64_t milliseconds) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::milliseconds(milliseconds);
  std::string text;
  const SurveySummary summary = session.ask([&](Context& context) {
    return survey.run(
        [&](std::string_view rows) {
          text += rows;
          if (std::chrono::steady_clock::now() > deadline)
            throw LimitReached(Limit::cancelled, tr("cancelled"));
        },
        context);
  });
  if (text.empty() && summary.stop) throw LimitReached(summary.stop->limit, summary.stop->reason);
  return nb::bytes(text.data(), text.size());
}

nb::dict survey_counts(const OpenSurvey& open) {
  const SurveySummary& summary = open.get().summary();
  nb::dict fields;
  fields["games"] = summary.games;
  fields["resumed_from"] = summary.resumed_from;
  fields["proved"] = summary.proved;
  fields["observed"] = summary.observed;
  fields["partial"] = summary.partial;
  fields["unknown"] = summary.unknown;
  fields["errors"] = summary.errors;
  return fields;
}

}  // namespace

void bind_survey(nb::module_& module) {
  nb::class_<Survey>(module, "Survey")
      .def("size", &Survey::size)
      .def("batch", [](const Survey& self, std::uint64_t first, std::uint64_t count) {
        SurveyOptions options = self.batch(first, count);
        const SurveyBatch& batch = options.batch.value();
        return std::pair(std::move(options.family),
                         SurveyPlace({{batch.first, batch.count}, batch.survey}));
      });
  nb::class_<OpenSurvey>(module, "SurveyFile")
      .def("counts", &survey_counts)
      .def("append", [](OpenSurvey& self,
                        const nb::bytes& rows) { self.get().append({rows.c_str(), rows.size()}); })
      .def("close", [](OpenSurvey& self) { self.file.reset(); });
  module.def("make_survey", &make_survey, nb::arg(), nb::arg(), nb::arg(), nb::arg(), nb::arg(),
             nb::arg(), nb::arg(), nb::arg().none());
  module.def("survey_rows_within", &rows_within);
  module.def("survey_format_for", [](std::string_view path) -> const char* {
    const SurveyFormat format = survey_format_for(path);
    if (format == SurveyFormat::json_lines) return "jsonl";
    return format == SurveyFormat::tsv ? "tsv" : "csv";
  });
  module.def("open_survey", [](Session& session, const Survey& survey, const nb::bytes& path) {
    const std::string name(path.c_str(), path.size());
    return session.ask([&](Context& context) {
      return OpenSurvey{std::make_unique<SurveyFile>(survey, name, context)};
    });
  });
  module.def("finish_survey", [](Session& session, OpenSurvey& open) {
    const SurveySummary summary =
        session.ask([&](Context& context) { return open.get().finish(context); });
    if (summary.stop) throw LimitReached(summary.stop->limit, summary.stop->reason);
  });
}

}  // namespace grundy::python
