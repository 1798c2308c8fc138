#include "solve/heap_values.hpp"

#include "engines/tables/heap_table.hpp"
#include "solve/quotient_planner.hpp"

namespace grundy {
namespace {

// Lets a game with no engine of its own fill a table of heaps.
class HeapByHeap final : public HeapEngine {
 public:
  HeapByHeap(Solver& solver, Values values) : solver_(solver), values_(values) {}

  void extend(Sequence& table, std::uint64_t count) override {
    while (table.stored() < count) {
      const Integer heap = table.stored();
      table.append(cell_value(solver_, {&heap, 1}, values_));
    }
  }

 private:
  Solver& solver_;
  Values values_;
};

}  // namespace

std::shared_ptr<const Sequence> first_period(Solver& solver, Values values, const Period& period,
                                             std::optional<Stop>& stop) {
  Reservation memory(solver.budget(), translatable("the table"));
  auto table = std::make_shared<Sequence>(values != Values::nimbers, memory);
  stop = attempt([&] {
    HeapByHeap(solver, values).extend(*table, (period.start + period.period).clamped());
    table->set_period(period);
  });
  return table;
}

void find_period(Solver& solver, const std::optional<Integer>& last, Values values,
                 PeriodAnswer& answer) {
  // With no proof to wait for, a sample is all that there is to give. It is kept small, as each
  // heap may take a search.
  constexpr std::uint64_t sample = 4095;
  const Capabilities& offers = solver.offers();
  switch (plan_period(solver, values)) {
    case PeriodMethod::theorem:
      answer.period = offers.period->period_by_theorem(values);
      answer.status = PeriodStatus::proved;
      answer.method = offers.period->method({&answer.period.value().start, 1});
      break;
    case PeriodMethod::heap_table:
      answer.stop = offers.tables->beyond_proof();
      if (!answer.stop) offers.tables->heap_table(values)->find_period(last, answer);
      break;
    case PeriodMethod::observation:
      if (values == Values::misere_outcomes) {
        answer.stop = attempt([&] { prove_misere_period(solver, last, answer); });
        if (answer.stop || answer.period) break;
      }
      HeapTable(std::make_unique<HeapByHeap>(solver, values), values, solver.budget())
          .find_period(last.value_or(sample), answer);
  }
}

}  // namespace grundy
