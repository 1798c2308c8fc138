// Time, memory and cancelling. Engines charge their work here, and a limit unwinds them as
// LimitReached. Work is counted in rough nanoseconds, the same on every machine, so that what is
// given "only when it is quick" does not depend on the load.
#pragma once

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <new>
#include <optional>
#include <string_view>
#include <vector>

#include "base/text.hpp"
#include "grundy/context.hpp"
#include "grundy/error.hpp"
#include "grundy/integer.hpp"

namespace grundy {

/// The work allowed for what is given only when it is quick: about a fifth of a second, which a
/// person hardly notices.
inline constexpr std::uint64_t quick_work = 200'000'000;

class Journal;

/// Only the thread that asked the question may use it.
class Budget {
 public:
  explicit Budget(Settings settings);

  [[nodiscard]] const Settings& settings() const { return settings_; }
  [[nodiscard]] unsigned threads() const;

  /// The budget of the question that this thread is answering, for code that is handed none, such
  /// as a game's notation. Outside a question it sets no limit.
  static Budget& current();

  /// Starts the clock, with `used` already gone. `bounded` says that the caller has put an end to
  /// the work.
  void start(bool bounded, std::chrono::nanoseconds used = {});
  /// The time since the clock started.
  [[nodiscard]] std::chrono::nanoseconds elapsed() const;

  void charge(std::uint64_t work) {
    spent_ += work;
    if (spent_ >= next_check_) check();
  }
  /// As `charge`, for upkeep such as copying and sorting, which no allowance counts.
  void tick(std::uint64_t work) {
    hasten(work);
    charge(0);
  }
  /// Brings the next check nearer, for work that cannot stop where it is. It never throws.
  void hasten(std::uint64_t work) { next_check_ -= std::min(next_check_, work); }
  /// Ends the question earlier by the work that writing its answer will take.
  void set_aside(std::uint64_t work);
  /// Declines at once work that plainly exceeds the allowance or the time left. `task` names it in
  /// the refusal, and is marked with `translatable`.
  void expect(const Integer& work, std::string_view task) const;
  /// Declines at once, naming `task`, memory that would exceed the limit.
  void expect_memory(const Integer& bytes, std::string_view task) const;
  [[nodiscard]] bool fits(const Integer& bytes) const;

  /// What the next progress report will say.
  void report(const Progress& progress) { progress_ = progress; }
  void advance(std::uint64_t done) { progress_.done = done; }
  void note(const Message& text) const;

  /// Whether an Allowance is in force.
  [[nodiscard]] bool rationed() const { return allowed_ != UINT64_MAX; }
  [[nodiscard]] std::uint64_t spent() const { return spent_; }
  [[nodiscard]] std::uint64_t memory_limit() const;
  [[nodiscard]] std::uint64_t memory_held() const { return held_; }

  /// The checkpoint that searches are to keep, if there is one.
  Journal* journal = nullptr;

 private:
  friend class Allowance;
  friend class Reservation;
  void check();

  Settings settings_;
  std::optional<std::chrono::steady_clock::time_point> deadline_;
  std::chrono::steady_clock::time_point started_;
  std::chrono::milliseconds time_limit_{};
  std::uint64_t set_aside_ = 0;
  std::uint64_t spent_ = 0;
  std::uint64_t next_check_ = 0;
  std::uint64_t allowed_ = UINT64_MAX;
  std::uint64_t held_ = 0;
  mutable std::uint64_t memory_limit_;
  Progress progress_;
};

/// While it lives, `budget` is this thread's current one.
class CurrentBudget {
 public:
  explicit CurrentBudget(Budget& budget);
  CurrentBudget(const CurrentBudget&) = delete;
  CurrentBudget& operator=(const CurrentBudget&) = delete;
  ~CurrentBudget();

 private:
  Budget* outer_;
};

/// While it lives, no more than `work` may be spent.
class Allowance {
 public:
  Allowance(Budget& budget, std::uint64_t work);
  Allowance(const Allowance&) = delete;
  Allowance& operator=(const Allowance&) = delete;
  ~Allowance() { budget_.allowed_ = previous_; }

  [[nodiscard]] bool used_up() const { return budget_.spent_ > budget_.allowed_; }

 private:
  Budget& budget_;
  std::uint64_t previous_;
};

/// Memory counted against the limit for as long as this lives.
class Reservation {
 public:
  /// `task` names the memory's use in a refusal. It is a literal, marked with `translatable`.
  Reservation(Budget& budget, std::string_view task) : budget_(budget), task_(task) {}
  Reservation(const Reservation&) = delete;
  Reservation& operator=(const Reservation&) = delete;
  ~Reservation() { budget_.held_ -= bytes_; }

  void resize(const Integer& bytes);
  void add(const Integer& bytes) { resize(bytes + bytes_); }
  /// As `resize`, for memory that is taken already. It is never refused, but leaves less for
  /// others.
  void hold(std::uint64_t bytes) {
    budget_.held_ += bytes - bytes_;
    bytes_ = bytes;
  }
  [[nodiscard]] std::uint64_t bytes() const { return bytes_; }

  /// Makes room for `more` items. It counts a vector's capacity, which doubles.
  template <class Vector>
  void grow(Vector& items, std::size_t more = 1) {
    if (items.size() + more <= items.capacity()) return;
    const std::size_t capacity = std::max(items.size() + more, 2 * items.capacity());
    add(Integer(capacity - items.capacity()) * sizeof(items[0]));
    items.reserve(capacity);
  }

  template <class Vector, class Item>
  void push(Vector& items, Item&& item) {
    grow(items);
    items.push_back(std::forward<Item>(item));
  }

 private:
  Budget& budget_;
  std::string_view task_;
  std::uint64_t bytes_ = 0;
};

/// The bytes that a number keeps outside its own word.
inline std::size_t extra_bytes(const Integer& number) {
  constexpr std::size_t overhead = 64;
  return number.clamped() < (std::uint64_t{1} << 62) ? 0 : overhead + (number.bit_length() / 8);
}

inline std::uint64_t work_to_read(const Integer& number) {
  const std::uint64_t bytes = extra_bytes(number);
  return bytes * (1 + (bytes / 500));
}

/// A sort that a limit can interrupt, after which the items are of no use.
template <class Items, class Less>
void sort_within(Budget& budget, Items& items, Less less) {
  constexpr std::uint64_t work_per_comparison = 5;
  const auto counted_less = [&](const auto& a, const auto& b) {
    budget.tick(work_per_comparison);
    return less(a, b);
  };
  // A few stragglers, such as the edge that closes a cycle, are the worst case of std::sort.
  constexpr std::ptrdiff_t few = 4;
  auto next = std::is_sorted_until(items.begin(), items.end(), counted_less);
  if (items.end() - next > few) return std::sort(items.begin(), items.end(), counted_less);
  for (; next != items.end(); ++next)
    std::rotate(std::upper_bound(items.begin(), next, *next, less), next, next + 1);
}

/// Runs `work`, and returns the limit that ended it, if one did.
template <class Work>
std::optional<Stop> attempt(Work&& work) {
  try {
    std::forward<Work>(work)();
    return std::nullopt;
  } catch (const LimitReached& limit) {
    return limit.stop();
  } catch (const std::bad_alloc&) {
    return Stop{.limit = Limit::memory, .reason = tr("the machine ran out of memory")};
  }
}

/// Runs `work` within an allowance, and says whether it finished.
template <class Work>
bool attempt_within(Budget& budget, std::uint64_t allowed, Work&& work) {
  const Allowance allowance(budget, allowed);
  return !attempt(std::forward<Work>(work));
}

/// Whether other work may still succeed after this stop.
inline bool is_local(const Stop& stop) {
  return stop.limit == Limit::size || stop.limit == Limit::memory;
}

}  // namespace grundy
