#include "core/budget.hpp"

#include <unistd.h>

#include <algorithm>
#include <thread>

#if __has_include(<sched.h>)
#include <sched.h>
#endif

#include "core/text.hpp"

namespace grundy {
namespace {

using std::chrono::milliseconds;
using Clock = std::chrono::steady_clock;

constexpr milliseconds default_time_limit{60'000};
// Longer limits count as none; this keeps the deadline within the clock's range.
constexpr milliseconds longest_time_limit = std::chrono::years(100);
// Reading the clock this often costs nothing, and Ctrl-C still feels instant.
constexpr std::uint64_t work_between_checks = 500'000;
// Estimates are rough, so work is declined only when it exceeds the time left by this factor.
constexpr std::uint64_t estimate_slack = 10;
// With no time limit, work past about a year is still declined.
constexpr std::uint64_t most_work = std::uint64_t{1} << 55;

std::string describe_bytes(const Integer& bytes) {
  constexpr std::uint64_t kib = 1024;
  if (bytes < 10 * kib * kib) return message((bytes + (kib - 1)) / kib, " KiB");
  if (bytes < 10 * kib * kib * kib) return message(bytes / (kib * kib), " MiB");
  if (bytes < kib * kib * kib * kib * kib) return message(bytes / (kib * kib * kib), " GiB");
  return "over a million GiB";
}

std::string describe_time(milliseconds time) {
  return time.count() % 1000 == 0 ? message(time.count() / 1000, " s")
                                  : message(time.count(), " ms");
}

}  // namespace

Budget::Budget(Settings settings)
    : settings_(std::move(settings)), memory_limit_(settings_.memory_limit) {}

unsigned Budget::threads() const {
  if (settings_.threads != 0) return settings_.threads;
#if defined(CPU_COUNT) && !defined(__EMSCRIPTEN__)
  // A container or a batch scheduler may grant fewer cores than the machine has.
  cpu_set_t granted;
  if (sched_getaffinity(0, sizeof granted, &granted) == 0) {
    return static_cast<unsigned>(CPU_COUNT(&granted));
  }
#endif
  return std::max(1U, std::thread::hardware_concurrency());
}

std::uint64_t Budget::memory_limit() const {
  if (memory_limit_ == 0) {
    const long pages = sysconf(_SC_PHYS_PAGES);
    const long page = sysconf(_SC_PAGESIZE);
    memory_limit_ = pages > 0 && page > 0
                        ? static_cast<std::uint64_t>(pages) * static_cast<std::uint64_t>(page) / 2
                        : std::uint64_t{1} << 30;
  }
  return std::min<std::uint64_t>(memory_limit_, PTRDIFF_MAX);
}

void Budget::start(bool bounded) {
  time_limit_ = settings_.time_limit.value_or(bounded ? milliseconds{} : default_time_limit);
  deadline_.reset();
  if (time_limit_ != milliseconds{} && time_limit_ < longest_time_limit) {
    deadline_ = Clock::now() + time_limit_;
  }
  spent_ = 0;
  next_check_ = work_between_checks;
  progress_ = {};
}

void Budget::check() {
  next_check_ = spent_ + work_between_checks;
  if (settings_.should_stop && settings_.should_stop()) {
    throw LimitReached(Limit::cancelled, "cancelled");
  }
  if (deadline_ && Clock::now() >= *deadline_) {
    throw LimitReached(Limit::time,
                       message("the time limit of ", describe_time(time_limit_), " was reached"));
  }
  if (spent_ > allowed_) throw LimitReached(Limit::size, "it would be slow");
  if (settings_.on_progress && !progress_.unit.empty()) settings_.on_progress(progress_);
}

void Budget::expect(const Integer& work, std::string_view task) const {
  if (work > most_work || work + spent_ > allowed_) {
    throw LimitReached(Limit::size, message(task, " is out of reach at this size"));
  }
  if (deadline_ && work > Integer(time_limit_.count()) * (1'000'000 * estimate_slack)) {
    throw LimitReached(Limit::size, message(task, " would take far longer than the time limit of ",
                                            describe_time(time_limit_)));
  }
}

bool Budget::fits(const Integer& bytes) const { return bytes + held_ <= memory_limit(); }

void Budget::expect_memory(const Integer& bytes, std::string_view task) const {
  if (fits(bytes)) return;
  throw LimitReached(Limit::memory,
                     message(task, " would bring memory to ", describe_bytes(bytes + held_),
                             ", past the limit of ", describe_bytes(memory_limit())));
}

void Budget::note(std::string_view text) const {
  if (settings_.on_note) settings_.on_note(text);
}

Allowance::Allowance(Budget& budget, std::uint64_t work)
    : budget_(budget), previous_(budget.allowed_) {
  budget.allowed_ = std::min(previous_, (Integer(budget.spent_) + work).clamped());
}

void Reservation::resize(const Integer& bytes) {
  if (bytes > bytes_) budget_.expect_memory(bytes - bytes_, task_);
  budget_.held_ -= bytes_;
  bytes_ = bytes.clamped();
  budget_.held_ += bytes_;
}

}  // namespace grundy
