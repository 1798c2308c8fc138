#include "service/survey/audit.hpp"

namespace grundy::surveys {

std::optional<Message> Audit::objection(std::uint64_t row, const Finding& stored) {
  constexpr std::uint64_t work_in_all = 1'000'000'000;
  constexpr std::uint64_t work_for_a_row = 100'000'000;
  constexpr std::uint64_t work_to_begin = 20'000;
  constexpr std::uint64_t work_per_rule_byte = 200;
  constexpr std::uint64_t work_between_polls = 500'000;
  if (stored.status != Standing::proved || spent_ >= work_in_all) return std::nullopt;

  std::uint64_t work = work_to_begin + (work_per_rule_byte * plan_.options.rules.size());
  const Finding found =
      plan_.find(plan_.subject(row),
                 {.memory_limit = budget_.memory_limit(),
                  .threads = 1,
                  .vector_code = budget_.settings().vector_code,
                  .should_stop = [&] { return (work += work_between_polls) > work_for_a_row; },
                  .open_file = {}});
  spent_ += work;
  budget_.charge(work);

  if (found.status != Standing::proved) {
    // Any other limit depends on the machine, or is the audit's own.
    if (found.limit != Limit::size) return std::nullopt;
    return tr("these settings give no proof for the game");
  }
  if (const Period& period = found.period.value(); period != stored.period) {
    return tr("the game has period {} from heap {}, with saltus {}", period.period, period.start,
              period.saltus);
  }
  if (found.max_nimber && stored.max_nimber && found.max_nimber != stored.max_nimber)
    return tr("the game's largest nimber is {}", *found.max_nimber);
  if (found.order != stored.order || found.p_size != stored.p_size)
    return tr("the game's quotient has order {}, with {} lost", found.order.value(),
              found.p_size.value());
  return std::nullopt;
}

}  // namespace grundy::surveys
