// What guards a survey's file and a checkpoint: locks, and the checks of stored rows.
#ifdef __linux__
#include <fcntl.h>
#include <sys/file.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>
#endif

#include <array>
#include <csignal>
#include <filesystem>

#include "base/text.hpp"
#include "support/support.hpp"

#ifdef __linux__
namespace {
int flock_failure = 0;
}  // namespace

// The library calls this in place of the system's, so a test can act as a file system without
// locks.
extern "C" int flock(int fd, int operation) noexcept {
  if (flock_failure == 0) return static_cast<int>(syscall(SYS_flock, fd, operation));
  errno = flock_failure;
  return -1;
}
#endif

namespace grundy::test {
namespace {

SurveyOptions small_survey(SurveyFormat format = SurveyFormat::csv) {
  return {.family = {"subtract:2,3", "kayles", "officers"}, .to = 200, .format = format};
}

// Returns the file's text.
std::string finish_file(const std::string& path, const SurveyOptions& options,
                        Strings* notes = nullptr) {
  Context context({.threads = 1, .on_note = [&](std::string_view note) {
                     if (notes != nullptr) notes->emplace_back(note);
                   }});
  SurveyFile(Survey(options, context), path, context).finish(context);
  return read_file(path);
}

TEST(Locks, BelongToTheOpenFile) {
  Scratch folder;
  const std::string path = folder.path("out");
  Context context;
  {
    const SurveyFile file(Survey(small_survey(), context), path, context);
    EXPECT_TRUE(contains(error_of([&] { finish_file(path, small_survey()); }), "another survey"));
    EXPECT_TRUE(read_file(path).starts_with("game,"));
    EXPECT_TRUE(contains(shell("grundy survey kayles --out " + path).err, "another survey"));
    EXPECT_TRUE(
        contains(error_of([&] { period("kayles", {.checkpoint = {{.path = path}}}); }), "in use"));
  }
  EXPECT_TRUE(contains(finish_file(path, small_survey()), "kayles,proved"));
}

#ifdef __linux__
TEST(Locks, KeepOutOfAFileThatTheFirstReleaseIsWriting) {
  Scratch folder;
  const std::string path = folder.write("out", "");
  const int descriptor = open(path.c_str(), O_RDWR);
  struct flock whole{};
  whole.l_type = F_WRLCK;
  ASSERT_EQ(fcntl(descriptor, F_SETLK, &whole), 0);
  EXPECT_TRUE(contains(shell("grundy survey kayles --out " + path).err, "another survey"));
  close(descriptor);
}

TEST(Locks, DoNotLiveOnInTheWorkerOfAKilledSurvey) {
  Scratch folder;
  const std::string path = folder.path("out");
  std::array<int, 2> test_runs{};
  ASSERT_EQ(pipe(test_runs.data()), 0);
  const pid_t owner = fork();
  if (owner == 0) {
    Context context;
    const SurveyFile file(Survey(small_survey(), context), path, context);
    if (fork() == 0) {
      kill(getppid(), SIGKILL);
      close(test_runs[1]);
      char byte = 0;
      _exit(static_cast<int>(::read(test_runs[0], &byte, 1)));
    }
    while (true) pause();
  }
  waitpid(owner, nullptr, 0);
  EXPECT_EQ(error_of([&] { finish_file(path, small_survey()); }), "no error");
  for (const int end : test_runs) close(end);
}

TEST(Locks, WorkGoesOnWithANoteWhereThereAreNone) {
  for (const int failure : {ENOLCK, ENOSYS, EOPNOTSUPP}) {
    Scratch folder;
    Strings notes;
    Context context({.on_note = [&](std::string_view note) { notes.emplace_back(note); }});
    flock_failure = failure;
    const std::string error = error_of([&] {
      EXPECT_TRUE(contains(finish_file(folder.path("out"), small_survey(), &notes), "officers"));
      EXPECT_TRUE(table(parse_game("officers", context),
                        {.to = {500}, .checkpoint = {{.path = folder.path("saved")}}}, context)
                      .complete());
    });
    flock_failure = 0;
    EXPECT_EQ(error, "no error");
    ASSERT_EQ(notes.size(), 2U);
    for (const std::string& note : notes) EXPECT_TRUE(contains(note, "without a lock"));
    EXPECT_EQ(table("officers", {.to = {500}, .checkpoint = {{.path = folder.path("saved")}}})
                  .resumed_from,
              501U);
  }
}
#endif

TEST(StoredRows, AChangedCellIsRefused) {
  Scratch folder;
  const std::vector<std::tuple<SurveyFormat, std::string, std::string>> changes{
      {SurveyFormat::csv, "proved,12,71", "proved,24,71"},
      {SurveyFormat::csv, "proved,12,71", "proved,12,70"},
      {SurveyFormat::csv, "proved,12,71,0", "proved,12,71,1"},
      {SurveyFormat::csv, "proved,12,71", "proved,12.0,71"},
      {SurveyFormat::csv, "proved,12,71", "proved,012,71"},
      {SurveyFormat::csv, "proved,12,71", "proved,,71"},
      {SurveyFormat::csv, "proved,12,71", "unknown,12,71"},
      {SurveyFormat::csv, "proved,5,", "proved,0,"},
      {SurveyFormat::csv, "proved,5,", "proved,6,"},
      {SurveyFormat::csv, "168,8", "168,9"},
      {SurveyFormat::csv, "unknown,,,", "proved,,,"},
      {SurveyFormat::csv, "unknown,,,", "observed,300,0,0"},
      {SurveyFormat::csv, "unknown,,,", "proved,3,0,0"},
      {SurveyFormat::csv, "unknown,", "error,"},
      {SurveyFormat::csv, "size,", "sizes,"},
      {SurveyFormat::csv, "size,", "size,why"},
      {SurveyFormat::tsv, "\t12\t", "\t13\t"},
      {SurveyFormat::json_lines, ":12,", ":13,"},
      {SurveyFormat::json_lines, "\"start\"", "\"begin\""}};
  for (const auto& [format, before, after] : changes) {
    const SurveyOptions options = small_survey(format);
    std::filesystem::remove(folder.path("out"));
    std::string text = finish_file(folder.path("out"), options);
    text.replace(text.find(before), before.size(), after);
    const std::string path = folder.write("out", text);
    EXPECT_TRUE(contains(error_of([&] { finish_file(path, options); }), "been changed")) << after;
    EXPECT_EQ(read_file(path), text);
  }
}

SurveyOptions survey_with_errors(SurveyFormat format) {
  return {.family = {"t", "subtract:2,3", "subtract:squares", "lasker", "bash:1e30",
                     "misere subtract:2-of-4"},
          .rules = "L = 1; t(n) -> t(n - 2 // L)",
          .rule_options = {.constants = {{"L", "0..1"}}},
          .to = 60,
          .format = format};
}

TEST(StoredRows, EveryKindOfRowResumesInEveryFormat) {
  for (const SurveyFormat format :
       {SurveyFormat::csv, SurveyFormat::tsv, SurveyFormat::json_lines}) {
    Scratch folder;
    const std::string whole = finish_file(folder.path("out"), survey_with_errors(format));
    EXPECT_TRUE(contains(whole, "division by zero"));
    EXPECT_EQ(finish_file(folder.path("out"), survey_with_errors(format)), whole);
  }
}

TEST(StoredRows, AFileBegunWithCommasKeepsThem) {
  Scratch folder;
  const std::string whole =
      finish_file(folder.path("whole"), survey_with_errors(SurveyFormat::csv));
  const SurveyOptions options = survey_with_errors(survey_format_for("x.tsv"));
  for (const std::size_t cut : {std::size_t{5}, whole.size() / 2, whole.size()}) {
    Strings notes;
    EXPECT_EQ(finish_file(folder.write("x.tsv", whole.substr(0, cut)), options, &notes), whole);
    EXPECT_TRUE(contains(join(notes, ""), "commas"));
  }

  Context context;
  const Survey survey(options, context);
  SurveyFile file(survey, folder.write("x.tsv", whole.substr(0, 9)), context);
  Survey(survey.batch(0, survey.size()), context)
      .run([&](std::string_view rows) { file.append(rows); }, context);
  EXPECT_EQ(read_file(folder.path("x.tsv")), whole);
}

TEST(StoredRows, TheProgramWritesTabsAndJsonLines) {
  Scratch folder;
  const std::string survey = "grundy survey subtract:2,3 ";
  const std::string tabs = shell(survey + "--format tsv").out;
  EXPECT_TRUE(tabs.starts_with(
      "game\tstatus\tperiod\tstart\tsaltus\tcomputed\tmax_nimber\tlimit\terror\tsurvey\n"
      "subtract:2,3\tproved\t5\t0\t0\t0\t2\t\t\t"));
  EXPECT_EQ(shell(survey + "--out " + folder.path("x.TSV")).status, 0);
  EXPECT_EQ(read_file(folder.path("x.TSV")), tabs);
  const std::string lines = shell(survey + "--json").out;
  for (const char* flags : {"--format jsonl", "--format json", "--json --format jsonl"})
    EXPECT_EQ(shell(survey + flags).out, lines);
  EXPECT_TRUE(contains(shell(survey + "--json --format tsv").err, "disagree"));
  EXPECT_TRUE(contains(shell(survey + "--format svg").err, "csv, tsv or jsonl"));
}

}  // namespace
}  // namespace grundy::test
