#include "terminal.hpp"

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <cstdlib>

#include "base/text.hpp"
#include "io/file.hpp"
#include "service/schema/schema.hpp"

namespace grundy::cli {
namespace {

std::atomic<std::int64_t> interrupt_ms = 0;  // When the first came; 0 if none has.
std::int64_t output_deadline_ms = INT64_MAX;
bool output_written = false;

// A signal's handler may call this.
std::int64_t monotonic_ms() {
  const auto now = std::chrono::steady_clock::now().time_since_epoch();
  return std::chrono::duration_cast<std::chrono::milliseconds>(now).count() + 1;
}

// One request may arrive twice, as `timeout` signals both the process and its group. So only a
// later one ends the process.
bool note_interrupt() {
  constexpr std::int64_t same_request_ms = 300;
  const std::int64_t now_ms = monotonic_ms();
  std::int64_t first = 0;
  return interrupt_ms.compare_exchange_strong(first, now_ms) || now_ms - first < same_request_ms;
}

Message cannot_write(const Piece& what) {
  return tr("cannot write {}: {}", what, system_reason(errno));
}

[[noreturn]] void fail_output() {
  if (errno == EINTR) throw LimitReached(Limit::cancelled, tr("cancelled"));
  throw LimitReached(Limit::size, cannot_write(tr("the answer")));
}

// 1234567 is "1.2M".
std::string rounded(std::uint64_t count) {
  constexpr std::string_view units = "kMGTPE";
  if (count < 10'000) return std::to_string(count);
  std::size_t unit = 0;
  for (; count >= 1'000'000; count /= 1000) ++unit;
  return concat(count / 1000, '.', count % 1000 / 100, units[unit]);
}

Message duration(std::uint64_t seconds) {
  if (seconds >= 3600) return tr("{} h {} min", seconds / 3600, seconds % 3600 / 60);
  return seconds >= 60 ? tr("{} min {} s", seconds / 60, seconds % 60) : tr("{} s", seconds);
}

}  // namespace

void catch_interrupts() { sys::on_interrupt(note_interrupt); }

bool interrupted() { return interrupt_ms != 0; }

std::size_t read_standard_input(std::span<char> buffer) {
  flush_standard_output();
  while (!interrupted()) {
    // A silent pipe must not outlast the time limit.
    if (output_deadline_ms != INT64_MAX) {
      const auto left = std::clamp<std::int64_t>(output_deadline_ms - monotonic_ms(), 0, INT32_MAX);
      if (!sys::wait_for_input(static_cast<int>(left))) {
        if (left > 0) continue;
        throw LimitReached(Limit::time, tr("the time limit was reached while waiting for input"));
      }
    }
    if (const std::optional<std::size_t> count = sys::read_input(buffer)) return *count;
    if (errno != EINTR) throw Error(tr("cannot read standard input: {}", system_reason(errno)));
  }
  throw LimitReached(Limit::cancelled, tr("cancelled"));
}

void write_standard_output(std::string_view text) {
  output_written = true;
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size()) fail_output();
}

bool output_begun() { return output_written; }

void limit_output_time(std::chrono::milliseconds limit) {
  if (limit.count() > 0 && limit < std::chrono::years(1))
    output_deadline_ms = monotonic_ms() + limit.count();
}

std::optional<Stop> output_overdue() {
  // What was found before an interrupt or a limit is still worth printing, but not without end.
  constexpr std::int64_t grace_ms = 500;
  const std::int64_t late = monotonic_ms() - grace_ms;
  if (interrupted() && late > interrupt_ms)
    return Stop{.limit = Limit::cancelled, .reason = tr("cancelled")};
  if (late <= output_deadline_ms) return std::nullopt;
  return Stop{.limit = Limit::time,
              .reason = tr("the time limit was reached while the answer was being written")};
}

void flush_standard_output() {
  if (std::fflush(stdout) != 0) fail_output();
}

void write_standard_error(std::string_view text) {
  std::ignore = std::fflush(stdout);
  std::ignore = std::fwrite(text.data(), 1, text.size(), stderr);
}

void check_writable(const std::string& path) {
  if (!sys::is_writable(path)) throw Error(cannot_write(quote(path)));
}

void write_file(const std::string& path, std::string_view text) {
  std::FILE* const file = sys::open_stream(path, "wb");
  if (file == nullptr) throw Error(cannot_write(quote(path)));
  const bool written = std::fwrite(text.data(), 1, text.size(), file) == text.size();
  if (std::fclose(file) != 0 || !written)
    throw LimitReached(Limit::size, cannot_write(quote(path)));
}

bool wants_color(std::FILE* stream) {
  const char* const refusal =
      std::getenv("NO_COLOR");  // NOLINT(concurrency-mt-unsafe): nothing sets it.
  return (refusal == nullptr || *refusal == '\0') && sys::takes_escapes(stream);
}

void ProgressBar::update(const Progress& progress) {
  using std::chrono::milliseconds;
  constexpr std::uint64_t width = 20;
  const Clock::time_point now = Clock::now();
  if (!std::exchange(begun_, true))
    next_draw_ = sys::takes_escapes(stderr) ? now + milliseconds(400) : Clock::time_point::max();
  if (progress.unit != unit_ || progress.done < done_at_start_) {
    unit_ = progress.unit;
    done_at_start_ = progress.done;
    start_ = now;
  }
  if (now < next_draw_) return;
  next_draw_ = now + milliseconds(200);

  const auto elapsed = std::chrono::duration_cast<milliseconds>(now - start_).count();
  const std::uint64_t rate =
      (Integer(progress.done - done_at_start_) * 1000 / (elapsed + 1)).clamped();
  Message line = tr("{}, {}/s", schema::progress_in_words(rounded(progress.done), progress.unit),
                    rounded(rate));
  if (progress.total > progress.done) {
    const std::uint64_t percent = (Integer(progress.done) * 100 / progress.total).clamped();
    const std::size_t filled = percent * width / 100;
    line = concat('[', std::string(filled, '#'), std::string(width - filled, '.'), "] ", percent,
                  "% ", line);
    if (rate > 0)
      line = tr("{}, {} left", line, duration(((progress.total - progress.done) / rate) + 1));
  }
  write_standard_error("\r" + line.in(language_) + "\x1b[K");
  shown_ = true;
}

void ProgressBar::clear() {
  if (std::exchange(shown_, false)) write_standard_error("\r\x1b[K");
  begun_ = false;
  unit_ = {};
}

}  // namespace grundy::cli
