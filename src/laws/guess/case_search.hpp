// Finds a law of the form `x if p else y if q else z`, by setting one true case apart after another
// until a single formula fits the rest. The most promising remainder is always taken up next.
//
// A law's length must be earned. The values of the rows that are left hold only so many bits of
// surprise, and a formula that takes more bits than those to write could have fitted any values.
#pragma once

#include "laws/guess/matcher.hpp"

namespace grundy::laws {

/// The cheapest law found that costs less than `limit`, in about `work`. Its cases are Op::choose.
std::optional<CostedLaw> search_cases(const Columns& columns, int limit, std::uint64_t work,
                                      Budget& budget);

/// The most that a law of all the rows may cost.
int earned_cost(const Columns& columns);

bool calls_itself(const Expr& law);

}  // namespace grundy::laws
