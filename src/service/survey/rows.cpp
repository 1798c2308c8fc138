#include "service/survey/rows.hpp"

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "io/csv.hpp"
#include "io/json.hpp"

namespace grundy::surveys {
namespace {

using namespace std::string_view_literals;

// In the order of Standing.
constexpr std::array status_names{"unknown"sv, "observed"sv, "proved"sv, "error"sv, "partial"sv};
constexpr std::array status_tallies{&SurveySummary::unknown, &SurveySummary::observed,
                                    &SurveySummary::proved, &SurveySummary::errors,
                                    &SurveySummary::partial};
constexpr std::array<std::string_view, 3> limit_names{"time", "memory", "size"};
using Numbers = std::array<std::optional<Integer>, 5>;

std::array<std::string_view, 5> number_columns(const Survey::Plan& plan) {
  if (plan.options.quotients) return {"period", "start", "to", "order", "p_size"};
  return {"period", "start", "saltus", "computed", "max_nimber"};
}

Numbers numbers_of(const Survey::Plan& plan, const Finding& finding) {
  const auto field = [&](Integer Period::* member) {
    return finding.period ? std::optional((*finding.period).*member) : std::nullopt;
  };
  if (!plan.options.quotients)
    return {field(&Period::period), field(&Period::start), field(&Period::saltus), finding.computed,
            finding.max_nimber};
  return {field(&Period::period), field(&Period::start),
          finding.order ? std::optional<Integer>(finding.computed - 1) : std::nullopt,
          finding.order, finding.p_size};
}

std::size_t status_index(const Finding& finding) {
  return static_cast<std::size_t>(finding.status);
}

bool is_json(const Survey::Plan& plan) { return plan.options.format == SurveyFormat::json_lines; }
char separator_of(const Survey::Plan& plan) {
  return plan.options.format == SurveyFormat::tsv ? '\t' : ',';
}

void write_text(const Survey::Plan& plan, std::string_view text, Writer& out) {
  if (is_json(plan)) {
    text.empty() ? Json(out).null() : Json(out).string(text);
  } else {
    write_csv_text(out, text, separator_of(plan));
  }
}

void write_number(const Survey::Plan& plan, const std::optional<Integer>& number, Writer& out) {
  if (is_json(plan)) {
    number ? Json(out).number(*number) : Json(out).null();
  } else if (number) {
    out << *number;
  }
}

void next_column(const Survey::Plan& plan, std::string_view name, Writer& out) {
  out << separator_of(plan);
  if (is_json(plan)) out << '"' << name << "\":";
}

// The game as `grundy period` takes it.
void write_opening(const Survey::Plan& plan, const Subject& subject, Writer& out) {
  std::string game = subject.game;
  for (std::size_t i = 0; i < plan.sweeps.size(); ++i)
    game.append(" --set ").append(plan.sweeps[i].name).append("=") += subject.values[i].to_string();
  if (is_json(plan)) out << "{\"game\":";
  write_text(plan, game, out);
  next_column(plan, "status", out);
}

// What follows the error's cell.
void write_closing(const Survey::Plan& plan, const Subject& subject, Writer& out) {
  for (std::size_t i = 0; i < plan.sweeps.size(); ++i) {
    next_column(plan, "set_" + plan.sweeps[i].name, out);
    write_number(plan, subject.values[i], out);
  }
  next_column(plan, "survey", out);
  write_text(plan, plan.mark, out);
  out << (is_json(plan) ? "}\n" : "\n");
}

// Takes the cells of a row from the left.
class CellReader {
 public:
  CellReader(const Survey::Plan& plan, std::string_view cells) : plan_(plan), rest_(cells) {}

  // The place of the cell's word among the names, if it has a word.
  std::optional<std::size_t> word(std::span<const std::string_view> names) {
    std::string_view cell = next();
    if (is_empty(cell)) return std::nullopt;
    if (is_json(plan_)) cell = unquoted(cell);
    const auto found = std::ranges::find(names, cell);
    require(found != names.end());
    return sound ? std::optional(static_cast<std::size_t>(found - names.begin())) : std::nullopt;
  }

  std::optional<Integer> number(std::string_view column) {
    enter(column);
    std::string_view cell = next();
    if (is_empty(cell)) return std::nullopt;
    if (is_json(plan_) && cell.starts_with('"')) cell = unquoted(cell);
    require(all_digits(cell) && cell.size() <= max_digits && (cell == "0" || cell[0] != '0'));
    return sound ? std::optional(Integer::parse(cell)) : std::nullopt;
  }

  // All that is left, which may hold separators if it is in quotes.
  std::string last_text(std::string_view column) {
    enter(column);
    if (is_empty(rest_)) return {};
    if (is_json(plan_)) return std::string(unquoted(rest_));
    if (!rest_.starts_with('"')) {
      std::string text(next());
      require(rest_.empty());
      return text;
    }
    std::string text;
    const std::string_view inside = unquoted(rest_);
    for (std::size_t i = 0; i < inside.size(); i += inside[i] == '"' ? 2U : 1U) text += inside[i];
    return text;
  }

  void enter(std::string_view column) {
    skip(std::string(1, separator_of(plan_)));
    if (!is_json(plan_)) return;
    for (const std::string_view piece : {"\""sv, column, "\":"sv}) skip(piece);
  }

  bool sound = true;

 private:
  void require(bool holds) { sound = sound && holds; }

  [[nodiscard]] bool is_empty(std::string_view cell) const {
    return cell == (is_json(plan_) ? "null" : "");
  }

  std::string_view next() {
    const std::string_view cell = rest_.substr(0, rest_.find(separator_of(plan_)));
    rest_.remove_prefix(cell.size());
    return cell;
  }

  void skip(std::string_view text) {
    require(rest_.starts_with(text));
    if (sound) rest_.remove_prefix(text.size());
  }

  std::string_view unquoted(std::string_view cell) {
    require(cell.size() > 2 && cell.starts_with('"') && cell.ends_with('"'));
    return sound ? cell.substr(1, cell.size() - 2) : cell;
  }

  const Survey::Plan& plan_;
  std::string_view rest_;
};

// Whether a survey could have found this.
bool is_consistent(const Survey::Plan& plan, const Finding& finding) {
  const Standing status = finding.status;
  const bool quotients = plan.options.quotients;
  const bool has_period = status == Standing::proved || status == Standing::observed;
  const bool has_order = quotients && (has_period || status == Standing::partial);
  if (status == (quotients ? Standing::observed : Standing::partial) ||
      (status == Standing::error) == finding.error.empty() ||
      has_period != finding.period.has_value() || has_order != finding.order.has_value() ||
      has_order != finding.p_size.has_value() || (plan.options.outcomes && finding.max_nimber))
    return false;
  if (!finding.period) return true;
  // Only a formula gives a period that was not seen whole.
  const bool by_formula = status == Standing::proved && finding.computed == 0;
  const Period& period = *finding.period;
  return period.period > 0 && (by_formula || period.start + period.period <= finding.computed);
}

// The cells from the status to the error.
std::optional<Finding> read_finding(const Survey::Plan& plan, std::string_view text) {
  CellReader cells(plan, text);
  const std::optional<std::size_t> status = cells.word(status_names);
  Numbers numbers;
  for (std::size_t i = 0; i < numbers.size(); ++i)
    numbers[i] = cells.number(number_columns(plan)[i]);
  cells.enter("limit");
  const std::optional<std::size_t> limit = cells.word(limit_names);
  Finding finding{.error = cells.last_text("error")};
  if (!cells.sound || !status) return std::nullopt;

  finding.status = static_cast<Standing>(*status);
  if (limit) finding.limit = static_cast<Limit>(*limit);
  const auto& [period, start, third, fourth, fifth] = numbers;
  const bool quotients = plan.options.quotients;
  if (period && start)
    finding.period = {
        .period = *period, .start = *start, .saltus = quotients ? 0 : third.value_or(0)};
  finding.computed = (quotients ? third.value_or(-1) + 1 : fourth.value_or(0)).clamped();
  (quotients ? finding.p_size : finding.max_nimber) = fifth;
  if (quotients) finding.order = fourth;
  if (numbers_of(plan, finding) != numbers || !is_consistent(plan, finding)) return std::nullopt;
  return finding;
}

}  // namespace

std::string header_of(const Survey::Plan& plan) {
  if (is_json(plan) || plan.options.batch) return {};
  std::string header = concat("game,status,", join(number_columns(plan), ","), ",limit,error");
  for (const Sweep& sweep : plan.sweeps) header += ",set_" + sweep.name;
  header += ",survey\n";
  std::ranges::replace(header, ',', separator_of(plan));
  return header;
}

void write_row(const Survey::Plan& plan, const Subject& subject, const Finding& finding,
               Writer& out) {
  const Numbers numbers = numbers_of(plan, finding);
  write_opening(plan, subject, out);
  write_text(plan, status_names[status_index(finding)], out);
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    next_column(plan, number_columns(plan)[i], out);
    write_number(plan, numbers[i], out);
  }
  next_column(plan, "limit", out);
  write_text(plan, finding.limit ? limit_names.at(static_cast<std::size_t>(*finding.limit)) : "",
             out);
  next_column(plan, "error", out);
  write_text(plan, finding.error, out);
  write_closing(plan, subject, out);
}

Tally tally_of(const Finding& finding) { return status_tallies[status_index(finding)]; }

std::string_view RowChecker::opening(std::uint64_t row) {
  text_.clear();
  subject_ = plan_.subject(row);
  write_opening(plan_, subject_, out_);
  out_.flush();
  return text_;
}

std::optional<Finding> RowChecker::read(std::uint64_t row, std::string_view line) {
  if (row >= plan_.size || !line.starts_with(opening(row))) return std::nullopt;
  line.remove_prefix(text_.size());
  text_.clear();
  write_closing(plan_, subject_, out_);
  out_.flush();
  if (!line.ends_with(text_) || line.find('\0') != std::string_view::npos) return std::nullopt;
  line.remove_suffix(text_.size());
  return read_finding(plan_, line);
}

}  // namespace grundy::surveys
