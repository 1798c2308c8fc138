#include "engines/tables/kernels/target.hpp"

namespace grundy::kernels::GRUNDY_TARGET {

extern const Kernels table;
const Kernels table{.sieve = sieve,
                    .mark_equal = mark_equal,
                    .mark_splits = mark_splits,
                    .sift = sift,
                    .mark_listed = mark_listed,
                    .find_split = find_split,
                    .gather = gather,
                    .settle = settle,
                    .witness = witness,
                    .narrow_columns = &narrow_columns,
                    .wide_columns = &wide_columns,
                    .thin = thin,
                    .index_moves = index_moves,
                    .gather_bits = gather_bits,
                    .run_bits = run_bits};

}  // namespace grundy::kernels::GRUNDY_TARGET
