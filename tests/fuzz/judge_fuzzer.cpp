#include "fuzz.hpp"

// The first byte picks the judge.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  if (size == 0) return 0;
  const std::vector<grundy::JudgeInfo> judges = grundy::judges();
  grundy::Context context = fuzz::context_with("");
  fuzz::survives([&] {
    grundy::judge(
        judges[data[0] % judges.size()].id, grundy::text_input({data + 1, data + size}),
        [](std::string_view /*text*/) {}, context);
  });
  return 0;
}
