#include "engines/tables/break_engine.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "engines/tables/break_saltus.hpp"
#include "engines/tables/repeats.hpp"

namespace grundy {
namespace {

// The thresholds and costs in this file are rough estimates for the AVX2 kernels. They only choose
// between exact methods, and the take-and-break cases of bench/run show what a change does.

// Before this many heaps any method is instant, and there are too few nimbers to choose a mask by.
constexpr std::uint64_t first_plan = 512;
// Up to this heap each plan builds the planes again, since a longer table offers better witnesses.
constexpr std::uint64_t last_fresh_planes = 1 << 17;
// Starting a thread costs about a tenth of this.
constexpr std::uint64_t least_threaded_cycles = 1'500'000;
// If one heap takes fewer cycles than this, threads spend their time handing heaps to each other.
constexpr std::uint64_t least_threaded_heap_cycles = 4000;
// About 20 ms of scanning: long enough to repay the threads, and short enough to plan again soon.
constexpr std::uint64_t cycles_per_batch = 60'000'000;
// A new rare heap wastes the rest of its tile, so whole tiles pay only when such heaps are more
// than two tiles apart.
constexpr std::uint64_t least_gap_for_whole_tiles = 600;
// With fewer rare heaps, gathering is too little work to hand to another thread.
constexpr std::size_t least_rare_for_lead = 100;
// Half the values are common, and a plane holds eight.
constexpr std::uint32_t largest_in_planes = (16 * kernels::most_planes) - 1;

}  // namespace

BreakEngine::BreakEngine(const BreakRule& rule, Budget& budget, BreakOverrides overrides)
    : rule_(rule),
      budget_(budget),
      overrides_(overrides),
      threads_(budget.threads()),
      memory_(budget, table_task),
      next_plan_(std::max(first_plan, 4 * rule.largest_take)),
      triples_(budget),
      ranges_(rule, budget) {}

void BreakEngine::extend(Sequence& table, std::uint64_t count) {
  table.reserve(count);
  if (!rule_.triples.empty()) return triples_.extend(rule_, table, count);
  if (ranges_.suits_the_rule()) return ranges_.extend(table, count);
  const BreakJob job{.rule = rule_,
                     .table = table,
                     .budget = budget_,
                     .kernels = kernels::choose(budget_.settings().vector_code)};
  while (table.stored() < count) {
    catch_up(table);
    const bool many_new = rare_ && rare_->heaps.size() > rare_at_plan_ + (rare_at_plan_ / 4) + 16;
    if (!rule_.splits.empty() && (table.stored() >= next_plan_ || many_new)) plan(job);
    const std::uint64_t end = rule_.splits.empty() ? count : std::min(count, next_plan_);
    if (method_ == BreakMethod::sparse_planes && largest_ <= largest_in_planes) {
      tile(job, end);
    } else {
      scan(job, end, rare_ ? costs_.sparse_scan : costs_.dense_scan);
    }
    budget_.advance(table.stored());
  }
}

// Takes in the heaps that the last step added, or that a checkpoint brought.
void BreakEngine::catch_up(const Sequence& table) {
  if (seen_ == table.stored()) return;
  const Integer largest = totals(table, seen_, table.stored()).max;
  budget_.expect_memory(largest * 64, table_task);
  if (largest > INT32_MAX) throw LimitReached(Limit::size, tr("the nimbers have passed 2^31"));
  largest_ = std::max(largest_, static_cast<std::uint32_t>(largest.clamped()));
  seen_ = table.stored();
  if (rare_ && rare_known_ < seen_) adopt(rare_->space, table);
}

void BreakEngine::adopt(const SparseSpace& space, const Sequence& table) {
  planes_.reset();
  rare_.reset();
  RareHeaps rare{.space = space, .heaps = {}};
  for (std::uint64_t heap = 1; heap < table.stored(); ++heap) {
    budget_.charge(2);
    if (!space.common(table.get(heap), heap)) rare.heaps.push_back(heap);
  }
  rare_ = std::move(rare);
  rare_known_ = table.stored();
}

// Each term counts the steps of one loop, and its factor estimates the cycles of a step. About one
// heap in `gap` is a new rare one.
BreakEngine::Costs BreakEngine::costs(std::uint64_t heaps, std::uint64_t rare_count,
                                      std::uint64_t gap, std::uint64_t planes) const {
  const std::uint64_t takes = rule_.splits.size();
  // 300 cycles to start on a heap, and 4 to mark each split of the sample.
  const std::uint64_t sampling = 300 + (4 * takes * std::min(scan_sample(largest_), heaps / 2));
  // The heaps / 2 splits are sifted 32 at a time, in 6 cycles, and in more as the nimbers grow.
  const std::uint64_t full_scan = takes * heaps * (6 + (largest_ / 200)) / 64;
  // The sample, as much again to find the rare values, and 2 cycles for each split with a rare
  // heap. Only a heap that is itself rare needs the full scan.
  const std::uint64_t sparse_scan = (2 * sampling) + (2 * takes * rare_count) + (full_scan / gap);
  // 50 cycles to settle a heap. Each rare heap, and each of some 400 witnesses, takes one load from
  // every plane; a load serves 32 heaps in about 1.5 cycles, which makes 22 heaps a cycle.
  const std::uint64_t tiled = 50 + ((rare_count + 400) * planes / 22);
  // A miss throws away about two steps of guesses, needs a full scan to be sure, and leaves the
  // next few heaps to the sparse scan. Starting the tiles again takes the 5,000.
  const std::uint64_t per_miss =
      (2 * kernels::step_heaps * tiled) + (rule_.largest_take * sparse_scan) + full_scan + 5000;
  return {.dense_scan = sampling + full_scan,
          .sparse_scan = sparse_scan,
          .sparse_planes = tiled + (per_miss / gap)};
}

void BreakEngine::plan(const BreakJob& job) {
  const std::uint64_t heaps = job.table.stored();
  // If no rare heap has come since the last plan, the mask is still good, and the next plan can
  // wait.
  const bool settled = rare_ && rare_->heaps.size() == rare_at_plan_;
  next_plan_ = heaps + (settled ? heaps : heaps / 4);
  // Planes with short tiles are built again too, since whole tiles may pay by now.
  if (heaps < last_fresh_planes || (planes_ && planes_->shape().tile < kernels::tile_heaps))
    planes_.reset();
  if (!settled) {
    census_.update(job.table, budget_);
    const SparseSpace space = census_.sparsest(rule_).space;
    if (!rare_ || rare_->space != space) adopt(space, job.table);
  }
  const std::vector<std::uint64_t>& rare = rare_->heaps;
  rare_at_plan_ = rare.size();
  const auto recent =
      static_cast<std::uint64_t>(rare.end() - std::ranges::lower_bound(rare, heaps - (heaps / 8)));
  gap_ = std::max<std::uint64_t>(1, heaps / 8 / (recent + 1));
  costs_ = costs(heaps, rare.size(), gap_,
                 SparsePlanes::planes_for(rare_->space, std::min(largest_, largest_in_planes)));

  method_ =
      costs_.sparse_scan < costs_.dense_scan ? BreakMethod::sparse_scan : BreakMethod::dense_scan;
  if (largest_ <= largest_in_planes &&
      costs_.sparse_planes < std::min(costs_.sparse_scan, costs_.dense_scan)) {
    method_ = BreakMethod::sparse_planes;
  }
  method_ = overrides_.method.value_or(method_);
  if (method_ == BreakMethod::dense_scan) rare_.reset();
  if (method_ != BreakMethod::sparse_planes) planes_.reset();
  memory_.resize(rare_ ? Integer(rare_at_plan_) * (4 * sizeof(std::uint64_t)) : 0);
}

unsigned BreakEngine::threads_for(std::uint64_t cycles) const {
  if (overrides_.always_threads) return threads_;
  return static_cast<unsigned>(
      std::clamp<std::uint64_t>(1 + (cycles / least_threaded_cycles), 1, threads_));
}

void BreakEngine::scan(const BreakJob& job, std::uint64_t end, std::uint64_t cost) {
  const std::uint64_t heaps =
      std::min(end - job.table.stored(), 64 + (cycles_per_batch / (cost + 1000)));
  const auto useful = static_cast<unsigned>(
      std::min<std::uint64_t>(threads_, 1 + (cost / least_threaded_heap_cycles)));
  const unsigned threads =
      overrides_.always_threads ? threads_ : std::min(useful, threads_for(heaps * cost));
  scan_heaps(job, job.table.stored() + heaps, largest_, rare_ ? &*rare_ : nullptr, threads);
  rare_known_ = job.table.stored();
}

void BreakEngine::tile(const BreakJob& job, std::uint64_t end) {
  Sequence& table = job.table;
  // Right after a rare heap, leaving just that heap is an option that the planes lack.
  const std::uint64_t clear =
      rare_->heaps.empty() ? 0 : rare_->heaps.back() + rule_.largest_take + 1;
  if (table.stored() < clear) return scan(job, std::min(end, clear), costs_.sparse_scan);

  if (!planes_ || !planes_->fits(*rare_, largest_)) {
    SparsePlanes::Shape shape;
    if (gap_ < least_gap_for_whole_tiles) shape.tile = kernels::step_heaps;
    if (threads_ > 1 && rare_->heaps.size() > least_rare_for_lead)
      shape.lead = std::min(threads_, 8U) + 1;
    planes_.reset();
    planes_ =
        std::make_unique<SparsePlanes>(job, *rare_, largest_, overrides_.shape.value_or(shape));
  }
  const std::uint64_t begin = table.stored();
  end = std::min(end, begin + planes_->prepare(job, *rare_));
  const std::uint64_t cycles = std::min(end - begin, gap_) * planes_->loads() / kernels::step_heaps;
  const std::optional<SparsePlanes::Miss> miss = run_tiles(job, *planes_, end, threads_for(cycles));
  if (miss) {
    table.append(miss->value);
    rare_->heaps.push_back(miss->heap);
  }
  rare_known_ = table.stored();
  if (!miss && table.stored() < end) {
    catch_up(table);
    scan(job, table.stored() + 1, costs_.sparse_scan);
  }
}

std::uint64_t BreakEngine::most_pieces() const {
  if (!rule_.triples.empty()) return 3;
  return rule_.splits.empty() && rule_.ranges.empty() ? 1 : 2;
}

// Any bound will do, and a game with no move at all still needs a heap to repeat.
std::uint64_t BreakEngine::most_taken() const {
  return std::max<std::uint64_t>(rule_.largest_take, most_pieces() == 1 ? 1 : 0);
}

std::optional<std::uint64_t> BreakEngine::shortest_proof() const {
  if (rule_.unequal || rule_.largest_take >= endless_amount) return std::nullopt;
  return (2 * most_pieces()) + most_taken();
}

std::optional<Proof> BreakEngine::prove(const Sequence& table, std::uint64_t count) {
  if (count < shortest_proof().value_or(UINT64_MAX)) return std::nullopt;
  if (std::optional<Proof> proof = prove_plain_period(table, count)) return proof;
  return rule_.triples.empty() ? std::nullopt : prove_saltus(rule_, table, count, budget_);
}

// Guy and Smith: with at most s pieces and t taken, a period p from heap n0 goes on for ever once
// it holds for the first s (n0 + p) + t heaps. Beyond those, each move leaves a piece of n0 + p or
// more, which can lose p. It must still be a piece then, so n0 counts as at least 1.
std::optional<Proof> BreakEngine::prove_plain_period(const Sequence& table, std::uint64_t count) {
  const std::uint64_t repeat_from = (count - most_taken()) / most_pieces();
  const std::optional<Period> period = find_repeat(table, count, count - repeat_from, budget_);
  if (!period) return std::nullopt;
  const std::uint64_t lap_end = (std::max(period->start, Integer(1)) + period->period).clamped();
  if (lap_end > repeat_from) return std::nullopt;
  return Proof{.period = *period,
               .heaps = (most_pieces() * lap_end) + most_taken(),
               .theorem = translatable("Guy-Smith periodicity theorem")};
}

}  // namespace grundy
