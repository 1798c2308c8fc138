#include "fuzz.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  grundy::Context context = fuzz::context_with({data, data + size});
  fuzz::survives(
      [&] { fuzz::require(grundy::parse_position("nim @f", context).part_count() > 0); });
  return 0;
}
