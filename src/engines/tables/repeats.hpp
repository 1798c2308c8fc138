// Finding where a sequence repeats itself, in linear time and constant memory.
#pragma once

#include <cstdint>
#include <optional>

#include "engines/tables/sequence.hpp"

namespace grundy {

/// Among the first `count` values: the least shift at which the last `length` of them occurred
/// before, and the least start from which that shift holds to the end. The saltus is 0.
std::optional<Period> find_repeat(const Sequence& sequence, std::uint64_t count,
                                  std::uint64_t length, Budget& budget);

/// The same for the differences between neighbours, which gives a period with a saltus.
std::optional<Period> find_rising_repeat(const Sequence& sequence, std::uint64_t count,
                                         std::uint64_t length, Budget& budget);

/// A period, perhaps with a saltus, that holds over the second half of the first `count` values
/// and repeats there at least three times. It proves nothing.
std::optional<Period> observe_period(const Sequence& sequence, std::uint64_t count, bool outcomes);

/// The period of who wins, where no heap from `end` on is lost.
Period won_after_last_loss(const Sequence& sequence, std::uint64_t end);

/// Who wins may repeat sooner and more often than the nimbers, whose period this is.
Period least_period_of_outcomes(const Sequence& sequence, const Period& period);

}  // namespace grundy
