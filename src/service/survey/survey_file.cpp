// Rows are only ever appended, in order. So whenever a survey dies, its file is a prefix of the
// finished one, and is all that it needs to go on.
#include <array>
#include <cerrno>

#include "io/file.hpp"
#include "service/survey/audit.hpp"
#include "service/survey/rows.hpp"
#include "solve/workspace.hpp"

namespace grundy {

struct SurveyFile::State {
  State(std::shared_ptr<const Survey::Plan> survey, std::string name)
      : asked(std::move(survey)), path(std::move(name)) {}

  // The sentence has gaps for the path and for the reason in `errno`.
  [[nodiscard]] Message failure(
      std::string_view sentence = translatable("cannot write {}: {}")) const {
    const Message why = system_reason(errno);
    return tr(sentence, quote(path), why);
  }

  // The first release wrote commas under any name, and such a file goes on as it began.
  void keep_commas(const Budget& budget) {
    std::array<char, 5> start{};
    if (asked->options.format != SurveyFormat::tsv) return;
    if (!file.read(start) || !file.seek(0))
      throw Error(failure(translatable("cannot read {}: {}")));
    if (std::string_view(start.data(), start.size()) != "game,") return;
    const auto with_commas = std::make_shared<Survey::Plan>(*asked);
    with_commas->options.format = SurveyFormat::csv;
    plan = with_commas;
    header = surveys::header_of(*plan);
    checker.emplace(*plan);
    budget.note(tr("{} was begun with commas, so it goes on with commas and not tabs", path));
  }

  [[noreturn]] void refuse(std::string_view line) const {
    std::string_view why = translatable("{} was written for another family or other settings");
    if (line.ends_with("\r\n") || line.starts_with("\xEF\xBB\xBF")) {
      why = translatable("{} has other line ends or another encoding than a survey writes");
    } else if (at_header()) {
      why = translatable("{} is not this survey's header");
    } else if (summary.rows() < plan->size && line.find(plan->mark) != std::string_view::npos) {
      why = translatable("{} is out of place, or has been changed");
    } else if (summary.rows() > 0) {
      why = translatable("{} is not the next row of this survey");
    }
    refuse_because(tr(why, quote(trim(line))));
  }

  [[noreturn]] void refuse_because(const Message& why) const {
    const std::size_t number = summary.rows() + (header.empty() || length == 0 ? 1 : 2);
    throw Error(tr("{}, line {}: {}; the file is unchanged, so repeat the command that began "
                   "it, or choose another file",
                   path, number, why),
                number);
  }

  [[nodiscard]] bool at_header() const { return length == 0 && !header.empty(); }

  void accept(std::string_view line, surveys::Audit& audit) {
    if (at_header()) {
      if (line != header) refuse(line);
    } else {
      const std::optional<surveys::Finding> finding = checker->read(summary.rows(), line);
      if (!finding) refuse(line);
      if (const std::optional<Message> why = audit.objection(summary.rows(), *finding))
        refuse_because(tr("{} has been changed: {}", quote(trim(line)), *why));
      ++(summary.*surveys::tally_of(*finding));
    }
    length += line.size();
  }

  // After a power cut, a file may end in zero bytes.
  void check_torn(std::string_view tail) {
    const std::string_view text = tail.substr(0, tail.find_last_not_of('\0') + 1);
    if (text.empty() && (length > 0 || tail.empty())) return;
    if (text.empty() || summary.rows() == plan->size) refuse(tail);
    if (at_header()) {
      if (!header.starts_with(text)) refuse(tail);
      return;
    }
    const std::string_view opening = checker->opening(summary.rows());
    if (!text.starts_with(opening) && !opening.starts_with(text)) refuse(tail);
  }

  void read_back(Budget& budget) {
    constexpr std::size_t chunk = std::size_t{1} << 16;
    constexpr std::size_t longest_line = std::size_t{64} << 20;
    constexpr std::uint64_t work_per_byte = 10;
    surveys::Audit audit(*plan, budget);
    std::string pending;
    while (true) {
      const std::size_t kept = pending.size();
      if (kept > longest_line) refuse(pending);
      pending.resize(kept + chunk);
      const std::optional<std::size_t> count = file.read(std::span(pending).subspan(kept));
      if (!count && errno != EINTR) throw Error(failure(translatable("cannot read {}: {}")));
      pending.resize(kept + count.value_or(0));
      if (count == 0U) break;
      std::size_t begin = 0;
      for (std::size_t end = pending.find('\n', kept); end != std::string::npos;
           end = pending.find('\n', begin)) {
        accept(std::string_view(pending).substr(begin, end + 1 - begin), audit);
        begin = end + 1;
      }
      pending.erase(0, begin);
      budget.report({.unit = translatable("rows read back"), .done = summary.rows()});
      budget.charge(work_per_byte * chunk);
    }
    check_torn(pending);
    if (!pending.empty() && !file.truncate(length)) throw Error(failure());
    summary.resumed_from = summary.rows();
  }

  void put(std::string_view text) {
    for (std::string_view left = text; !left.empty();) {
      const std::optional<std::size_t> count = file.write(left);
      if (!count && errno == EINTR) throw LimitReached(Limit::cancelled, tr("cancelled"));
      if (!count) {
        const Message reason = failure();
        // The file then holds just the rows that the summary counts.
        std::ignore = file.truncate(length);
        throw LimitReached(Limit::size, reason);
      }
      left.remove_prefix(*count);
    }
    length += text.size();
  }

  std::shared_ptr<const Survey::Plan> asked;
  std::shared_ptr<const Survey::Plan> plan = asked;  // The same, in the format of the file.
  std::string path;
  std::string header = surveys::header_of(*plan);
  std::optional<surveys::RowChecker> checker{std::in_place, *plan};
  SurveySummary summary{.games = plan->size};
  sys::File file;
  std::uint64_t length = 0;  // Of the whole lines.
};

SurveyFile::SurveyFile(const Survey& survey, const std::string& path, Context& context)
    : state_(std::make_unique<State>(survey.plan_, path)) {
  if (path.find('\0') != std::string::npos)
    throw Error(tr("a file's name cannot hold a zero byte"));
  // A pipe or a device has nothing to resume from.
  const bool regular = !sys::is_special(path);
  if (!state_->file.open(path, regular ? sys::Access::append : sys::Access::stream))
    throw Error(state_->failure());
  if (regular) {
    // The time limit is for each game.
    Settings settings = context.workspace().budget().settings();
    settings.time_limit.reset();
    Budget budget(std::move(settings));
    budget.start(/*bounded=*/true);
    lock_file(state_->file, path, tr("another survey is writing {}", quote(path)), budget);
    state_->keep_commas(budget);
    state_->read_back(budget);
  }
  if (state_->length == 0) state_->put(state_->header);
}

SurveyFile::~SurveyFile() = default;

const SurveySummary& SurveyFile::summary() const { return state_->summary; }

SurveySummary SurveyFile::finish(Context& context) {
  surveys::run_rows(
      *state_->plan, [this](std::string_view rows) { state_->put(rows); }, state_->summary,
      context);
  return state_->summary;
}

void SurveyFile::append(std::string_view rows) {
  SurveySummary after = state_->summary;
  surveys::RowChecker checker(*state_->asked);
  const bool converts = state_->plan != state_->asked;
  std::string converted;
  const Output collect = [&](std::string_view text) { converted += text; };
  Writer out(collect);
  for (std::string_view left = rows; !left.empty();) {
    const std::string_view line = left.substr(0, std::min(left.find('\n'), left.size() - 1) + 1);
    const std::optional<surveys::Finding> finding = checker.read(after.rows(), line);
    if (!finding)
      throw Error(tr("{} is not the next row of {}", quote(trim(line)), quote(state_->path)));
    if (converts)
      surveys::write_row(*state_->plan, state_->plan->subject(after.rows()), *finding, out);
    ++(after.*surveys::tally_of(*finding));
    left.remove_prefix(line.size());
  }
  out.flush();
  state_->put(converts ? converted : rows);
  state_->summary = std::move(after);
}

}  // namespace grundy
