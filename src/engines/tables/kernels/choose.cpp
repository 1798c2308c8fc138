#include "engines/tables/kernels/kernels.hpp"

namespace grundy::kernels {

namespace portable {
extern const Kernels table;
}
namespace avx2 {
extern const Kernels table;
}
namespace avx512 {
extern const Kernels table;
}

const Kernels& choose([[maybe_unused]] bool vector_code) {
#ifdef GRUNDY_HAS_X86_KERNELS
  if (vector_code && __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
      __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt")) {
#ifdef GRUNDY_EMULATE_AVX512
    return avx512::table;
#else
    // VBMI is not used, but it marks the processors that wide vectors do not slow down.
    const bool wide = __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl") &&
                      __builtin_cpu_supports("avx512vbmi");
    return wide ? avx512::table : avx2::table;
#endif
  }
#endif
  return portable::table;
}

}  // namespace grundy::kernels
