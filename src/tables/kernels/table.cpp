#include "tables/kernels/target.hpp"

namespace grundy::kernels::GRUNDY_TARGET {

extern const Kernels table;
const Kernels table{.sieve = sieve, .mark_equal = mark_equal};

}  // namespace grundy::kernels::GRUNDY_TARGET
