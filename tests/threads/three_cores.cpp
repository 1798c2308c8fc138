// Under the thread sanitizer, the linker puts this in place of sched_getaffinity. Work that asks
// for all cores then gets three threads, however small or large the machine is.
#include <sched.h>

extern "C" int __wrap_sched_getaffinity(pid_t /*process*/, size_t size, cpu_set_t* granted) {
  CPU_ZERO_S(size, granted);
  for (size_t core = 0; core < 3; ++core) CPU_SET_S(core, size, granted);
  return 0;
}
