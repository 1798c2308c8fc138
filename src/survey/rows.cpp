#include "survey/rows.hpp"

#include <algorithm>
#include <array>

#include "core/text.hpp"
#include "render/json.hpp"

namespace grundy::surveys {
namespace {

constexpr std::array<std::string_view, 4> status_names{"unknown", "observed", "proved", "error"};
constexpr std::array<Tally, 4> status_tallies{&SurveySummary::unknown, &SurveySummary::observed,
                                              &SurveySummary::proved, &SurveySummary::errors};
constexpr std::array<std::string_view, 3> limit_names{"time", "memory", "size"};
constexpr std::array<std::string_view, 5> number_columns{"period", "start", "saltus", "computed",
                                                         "max_nimber"};

std::size_t status_index(const Finding& finding) {
  return finding.error.empty() ? static_cast<std::size_t>(finding.status) : status_names.size() - 1;
}

bool is_csv(const Survey::Plan& plan) { return plan.options.format == SurveyFormat::csv; }

// Names and errors start with a letter, so none can be taken for a formula.
void write_text(const Survey::Plan& plan, std::string_view text, Writer& out) {
  if (!is_csv(plan)) {
    text.empty() ? Json(out).null() : Json(out).string(text);
  } else if (text.find_first_of(",;\"") == std::string_view::npos) {
    out << text;
  } else if (text.find('"') == std::string_view::npos) {
    out << '"' << text << '"';
  } else {
    out << '"' << join(split(text, '"'), "\"\"") << '"';
  }
}

void write_number(const Survey::Plan& plan, const std::optional<Integer>& number, Writer& out) {
  if (!is_csv(plan)) {
    number ? Json(out).number(*number) : Json(out).null();
  } else if (number) {
    out << *number;
  }
}

void next_column(const Survey::Plan& plan, std::string_view name, Writer& out) {
  out << ',';
  if (!is_csv(plan)) out << '"' << name << "\":";
}

// The game as `grundy period` takes it.
void write_opening(const Survey::Plan& plan, const Subject& subject, Writer& out) {
  std::string game = subject.game;
  for (std::size_t i = 0; i < plan.sweeps.size(); ++i)
    game += message(" --set ", plan.sweeps[i].name, '=', subject.values[i]);
  if (!is_csv(plan)) out << "{\"game\":";
  write_text(plan, game, out);
  next_column(plan, "status", out);
}

}  // namespace

std::string header_of(const Survey::Plan& plan) {
  if (!is_csv(plan) || plan.options.batch) return {};
  std::string header = message("game,status,", join(number_columns, ","), ",limit,error");
  for (const Sweep& sweep : plan.sweeps) header += ",set_" + sweep.name;
  return header + ",survey\n";
}

void write_row(const Survey::Plan& plan, const Subject& subject, const Finding& finding,
               Writer& out) {
  const auto field = [&](Integer Period::* member) {
    return finding.period ? std::optional((*finding.period).*member) : std::nullopt;
  };
  const std::array<std::optional<Integer>, number_columns.size()> numbers{
      field(&Period::period), field(&Period::start), field(&Period::saltus),
      Integer(finding.computed), finding.max_nimber};

  write_opening(plan, subject, out);
  write_text(plan, status_names[status_index(finding)], out);
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    next_column(plan, number_columns[i], out);
    write_number(plan, numbers[i], out);
  }
  next_column(plan, "limit", out);
  write_text(plan, finding.limit ? limit_names.at(static_cast<std::size_t>(*finding.limit)) : "",
             out);
  next_column(plan, "error", out);
  write_text(plan, finding.error, out);
  for (std::size_t i = 0; i < plan.sweeps.size(); ++i) {
    next_column(plan, "set_" + plan.sweeps[i].name, out);
    write_number(plan, subject.values[i], out);
  }
  next_column(plan, "survey", out);
  write_text(plan, plan.mark, out);
  out << (is_csv(plan) ? "\n" : "}\n");
}

Tally tally_of(const Finding& finding) { return status_tallies[status_index(finding)]; }

std::string_view RowChecker::opening(std::uint64_t row) {
  text_.clear();
  write_opening(plan_, plan_.subject(row), out_);
  out_.flush();
  return text_;
}

Tally RowChecker::check(std::uint64_t row, std::string_view line) {
  const bool csv = is_csv(plan_);
  if (row >= plan_.size || !line.starts_with(opening(row))) return nullptr;
  line.remove_prefix(text_.size());
  if (!line.ends_with(csv ? message(',', plan_.mark, '\n') : message('"', plan_.mark, "\"}\n")))
    return nullptr;
  const auto commas = static_cast<std::size_t>(std::ranges::count(line, ','));
  const std::size_t expected = number_columns.size() + plan_.sweeps.size() + 3;
  if (!csv && line.starts_with('"')) line.remove_prefix(1);
  const auto* const status =
      std::ranges::find(status_names, line.substr(0, line.find(csv ? ',' : '"')));
  if (status == status_names.end() || line.find('\0') != std::string_view::npos) return nullptr;
  // Only an error's text may hold commas of its own.
  if (commas < expected || (commas > expected && *status != "error")) return nullptr;
  return status_tallies[static_cast<std::size_t>(status - status_names.begin())];
}

}  // namespace grundy::surveys
