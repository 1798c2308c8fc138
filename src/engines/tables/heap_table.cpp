#include "engines/tables/heap_table.hpp"

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "engines/tables/checkpoint.hpp"
#include "engines/tables/repeats.hpp"

namespace grundy {
namespace {

// The fewest new heaps between two searches for a proof. Like the next two, it is a rough choice.
constexpr std::uint64_t least_step = 256;
// A table that cannot fit is possible only through a period. Unless the caller has set a time
// limit, a few seconds go to looking for one.
constexpr std::uint64_t work_on_a_long_shot = 4'000'000'000;
// With no proof to wait for and no bound given, a period is observed on this many heaps.
constexpr std::uint64_t sample_size = 100'000;

}  // namespace

HeapTable::HeapTable(std::unique_ptr<HeapEngine> engine, Values values, Budget& budget)
    : engine_(std::move(engine)),
      kind_(values),
      budget_(budget),
      memory_(budget, table_task),
      values_(std::make_shared<Sequence>(values != Values::nimbers, memory_)) {}

// The table grows by at least an eighth, so that asking for one heap after another stays cheap.
void HeapTable::reach_beyond(const Integer& heap) {
  const std::uint64_t step = values_->stored() / 8;
  const bool room = budget_.fits(values_->bytes_for(2 * step));
  reach(std::max(heap + 1, Integer(room ? values_->stored() + step : 0)));
}

void HeapTable::reach(const Integer& count, bool eager) {
  const std::optional<std::uint64_t> shortest = engine_->shortest_proof();
  const Integer needed = shortest ? std::min(count, Integer(*shortest)) : count;
  if (proof_ || count <= values_->stored()) return;
  if (needed > values_->stored()) {
    budget_.expect_memory(values_->bytes_for(needed - values_->stored()), table_task);
    budget_.expect(engine_->least_work(needed) - engine_->least_work(values_->stored()),
                   table_task);
  }
  // A finished Table may be sharing the values, and must not see them move.
  if (values_.use_count() > 1) values_ = std::make_shared<Sequence>(*values_);
  if (const std::optional<Stop> stop = attempt([&] { grow(count, eager); })) {
    const bool no_period = shortest && values_->stored() >= *shortest;
    const Message heaps = counted(values_->stored(), "{} heap", "{} heaps");
    throw LimitReached(stop->limit,
                       no_period ? tr("{}, after {} with no period proved", stop->reason, heaps)
                                 : tr("{}, after {}", stop->reason, heaps));
  }
}

// A search for a proof costs a pass over the table, and can save only what is still to come. So it
// is made often while the end is far off, then seldom, and not at all near the end.
void HeapTable::grow(const Integer& count, bool eager) {
  const std::uint64_t end = count.clamped();
  const std::uint64_t horizon = eager ? UINT64_MAX - 1 : end;
  const std::uint64_t shortest = engine_->shortest_proof().value_or(UINT64_MAX);
  const std::uint64_t total = budget_.fits(values_->bytes_for(count)) ? end : 0;
  while (!proof_ && values_->stored() < end) {
    const std::uint64_t step = horizon / 16 > sought_at_ ? sought_at_ / 8 : sought_at_;
    const std::uint64_t due = std::max(shortest, sought_at_ + std::max(step, least_step));
    const std::uint64_t target =
        std::max(values_->stored(), due > horizon / 2 ? end : std::min(due, end));
    budget_.report({.unit = translatable("heaps"), .done = values_->stored(), .total = total});
    extend(target);
    if (target < end) seek_proof(target);
  }
}

void HeapTable::extend(std::uint64_t count) {
  values_->reserve(count);
  if (checkpoint_ == nullptr) return engine_->extend(*values_, count);
  while (values_->stored() < count) {
    const std::uint64_t heaps = std::min(count - values_->stored(), checkpoint_->slice());
    engine_->extend(*values_, values_->stored() + heaps);
    checkpoint_->save_if_due(*values_, heaps);
  }
}

std::uint64_t HeapTable::with_checkpoint(const CheckpointOptions& options,
                                         std::optional<Stop>& stop,
                                         const std::function<void()>& work) {
  // Not translated: a checkpoint knows its game by these words.
  constexpr std::array<std::string_view, 3> kinds{"nimbers of ", "outcomes of ",
                                                  "misere outcomes of "};
  Reservation reading(budget_, table_task);
  Sequence saved(values_->outcomes(), reading);
  Checkpoint checkpoint(
      options, concat(kinds[static_cast<std::size_t>(kind_)], engine_->identity()), saved, budget_);
  const std::uint64_t resumed = saved.stored();
  if (!proof_ && resumed > values_->stored())
    values_ = std::make_shared<Sequence>(std::move(saved), memory_);

  checkpoint_ = &checkpoint;
  const std::unique_ptr<HeapTable, void (*)(HeapTable*)> detach(
      this, [](HeapTable* table) { table->checkpoint_ = nullptr; });
  work();
  if (auto failure = attempt([&] { checkpoint.save(*values_); })) stop = std::move(failure);
  return resumed;
}

void HeapTable::seek_proof(std::uint64_t count) {
  if (proof_ || count <= sought_at_) return;
  proof_ = engine_->prove(*values_, count);
  sought_at_ = count;
  if (!proof_) return;
  if (values_.use_count() > 1) values_ = std::make_shared<Sequence>(*values_);
  values_->set_period(proof_->period);
}

std::shared_ptr<const Sequence> HeapTable::sequence(const Integer& last,
                                                    std::optional<Stop>& stop) {
  const Integer missing = values_->bytes_for(last + 1 - values_->stored());
  const bool long_shot =
      !budget_.fits(missing) && !budget_.settings().time_limit && checkpoint_ == nullptr;
  const Allowance allowance(budget_, long_shot ? work_on_a_long_shot : UINT64_MAX);
  stop = attempt([&] { reach(last + 1); });
  if (stop && long_shot && stop->limit == Limit::size) {
    stop = attempt([&] { budget_.expect_memory(missing, table_task); });
    if (stop && engine_->shortest_proof()) {
      stop->reason = tr("{}, and {} prove no period", stop->reason,
                        counted(values_->stored(), "{} heap", "{} heaps"));
    }
  }
  return values_;
}

void HeapTable::find_period(const std::optional<Integer>& last, PeriodAnswer& answer) {
  const bool provable = engine_->shortest_proof().has_value();
  const std::uint64_t unbounded = provable ? UINT64_MAX : sample_size;
  const std::uint64_t count = last ? (*last + 1).clamped() : unbounded;
  answer.stop = attempt([&] {
    reach(count, /*eager=*/true);
    seek_proof(std::min(count, values_->stored()));
  });
  if (proof_ && proof_->heaps <= count) {
    answer.status = PeriodStatus::proved;
    answer.stop.reset();
    answer.period = proof_->period;
    if (answer.outcomes) answer.period = least_period_of_outcomes(*values_, proof_->period);
    answer.computed = proof_->heaps;
    answer.method = tr(proof_->theorem);
    return;
  }
  answer.computed = proof_ ? count : std::min(count, values_->stored());
  if (!answer.stop) {
    answer.stop = {.limit = Limit::size,
                   .reason = provable ? tr("heaps 0 to {} hold no proof", count - 1)
                                      : tr("no theorem proves a period of this game")};
  }
  if (answer.stop->limit == Limit::cancelled) return;
  answer.period = observe_period(*values_, answer.computed, answer.outcomes);
  if (answer.period) answer.status = PeriodStatus::observed;
}

std::optional<Period> HeapTable::period_used(const Integer& heap) const {
  return proof_ && heap >= proof_->heaps ? std::optional(proof_->period) : std::nullopt;
}

Message HeapTable::method(const Integer& heap) const {
  const std::optional<Period> period = period_used(heap);
  if (!period) return values_->outcomes() ? tr("table of outcomes") : tr("table of nimbers");
  if (period->saltus == 0)
    return tr("proved period {} from heap {}", period->period, period->start);
  return tr("proved period {} from heap {} with saltus {}", period->period, period->start,
            period->saltus);
}

}  // namespace grundy
