// No theorem gives these values, so they are tabulated. The table holds the xor of the values up to
// each place, which makes the worth of any run the xor of two entries.
#include "games/coins/run_rule.hpp"

#include <algorithm>
#include <bit>
#include <mutex>

namespace grundy {
namespace {

struct RunTable {
  std::vector<std::uint32_t> lengths;
  std::vector<std::uint32_t> sums{0};
  std::uint32_t bound = 1;  // A power of two above every sum.

  // Calls `visit` with the length and the worth of each run that ends at `head`.
  template <class Visit>
  void for_each_run(std::size_t head, Visit visit) const {
    const std::span fitting(lengths.begin(), std::ranges::upper_bound(lengths, head));
    Budget::current().charge(10 + fitting.size());
    const std::uint32_t* const end = &sums[head];
    const std::uint32_t whole = *end;
    for (const std::uint32_t length : fitting) visit(length, whole ^ *(end - length));
  }
};

class RunRule final : public CoinRule {
 public:
  explicit RunRule(SubtractionSet lengths)
      : set_(std::move(lengths)), name_("ruler:" + set_.text) {}

  [[nodiscard]] std::string_view name() const override { return name_; }
  [[nodiscard]] bool long_turns() const override { return true; }

  [[nodiscard]] bool turns(const Integer& head, const TurnVisitor& visit) const override {
    bool wanted = true;
    set_.list([&](const Integer& length) {
      return length <= head && (wanted = visit(run(head, length)));
    });
    return wanted;
  }

  [[nodiscard]] Integer turn_count(const Integer& head) const override {
    if (set_.named != nullptr) return std::max<Integer>(0, set_.named->count_below(head) - 1);
    Integer count;
    for (const auto& [first, last] : set_.ranges)
      count += std::max<Integer>(0, std::min(last, head) - first + 1);
    return count;
  }

  [[nodiscard]] Integer value(const Integer& place) const override { return worth(run(place, 1)); }
  [[nodiscard]] Message law() const override {
    return tr(
        "the mex, over the runs that end there, of the xor of the values of their other coins");
  }

  [[nodiscard]] Integer worth(const Turn& turn) const override {
    const std::shared_ptr<const RunTable> table = table_to(turn.head);
    return table->sums[turn.head.clamped()] ^ table->sums[turn.first.clamped() - 1];
  }

  [[nodiscard]] bool turns_worth(const Integer& head, const Integer& worth,
                                 const TurnVisitor& visit) const override {
    bool wanted = true;
    table_to(head)->for_each_run(
        head.clamped(), [&, sought = worth.clamped()](std::uint32_t length, std::uint32_t found) {
          if (found == sought && wanted) wanted = visit(run(head, length));
        });
    return wanted;
  }

  [[nodiscard]] WorthCounts count_worths(const Integer& first, const Integer& last) const override {
    const std::shared_ptr<const RunTable> table = table_to(last);
    std::vector<std::uint64_t> counts(table->bound);
    for (std::size_t head = first.clamped(); head <= last; ++head)
      table->for_each_run(head,
                          [&](std::uint32_t /*length*/, std::uint32_t found) { ++counts[found]; });
    WorthCounts all;
    for (std::size_t found = 0; found < counts.size(); ++found) {
      if (counts[found] > 0) all.emplace(found, counts[found]);
    }
    return all;
  }

 private:
  static Turn run(const Integer& head, const Integer& length) {
    return {.singles = {}, .first = head - length + 1, .head = head};
  }

  // A table that has been handed out never changes, so other threads may go on reading it.
  std::shared_ptr<const RunTable> table_to(const Integer& place) const {
    constexpr std::uint64_t last_place = 1'000'000'000;
    const std::scoped_lock lock(mutex_);
    if (place < table_->sums.size()) return table_;
    if (place > last_place)
      throw LimitReached(Limit::size,
                         tr("the values of {} are tabulated, up to place {}", name_, last_place));
    Budget& budget = Budget::current();
    const std::size_t last = std::max<std::size_t>(place.clamped(), table_->sums.size() * 9 / 8);
    budget.expect_memory(Integer(last) * (3 * sizeof(std::uint32_t)), translatable("the table"));
    budget.expect((last - table_->sums.size()) * (5 + (turn_count(last) / 4)),
                  translatable("the table"));
    const auto table = std::make_shared<RunTable>(*table_);
    table->lengths.clear();
    set_.list([&](const Integer& length) {
      if (length <= last) table->lengths.push_back(static_cast<std::uint32_t>(length.clamped()));
      return length < last;
    });
    table->sums.reserve(last + 1);
    for (std::vector<std::uint32_t> met_at; table->sums.size() <= last;) {
      const auto head = static_cast<std::uint32_t>(table->sums.size());
      met_at.resize(table->bound + 1);
      table->sums.push_back(table->sums.back());
      table->for_each_run(head,
                          [&, at = met_at.data()](std::uint32_t /*length*/, std::uint32_t others) {
                            at[others] = head;
                          });
      std::uint32_t mex = 0;
      while (met_at[mex] == head) ++mex;
      table->sums.back() ^= mex;
      table->bound = std::max(table->bound, std::bit_ceil(mex + 1));
      budget.report({.unit = translatable("positions"), .done = head, .total = last});
    }
    return table_ = table;
  }

  SubtractionSet set_;
  std::string name_;
  mutable std::mutex mutex_;
  mutable std::shared_ptr<const RunTable> table_ = std::make_shared<RunTable>();
};

}  // namespace

std::shared_ptr<const CoinRule> make_run_rule(SubtractionSet lengths) {
  return std::make_shared<RunRule>(std::move(lengths));
}

}  // namespace grundy
