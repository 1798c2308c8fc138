#include "engines/tables/checkpoint.hpp"
#include "fuzz.hpp"

// The input is tried as a whole file, and as the blocks of a file whose checksums are right.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  if (size < 2) return 0;
  const std::string bytes(data, data + size);
  const std::string body = "rule" + bytes.substr(2);
  grundy::CheckpointHeader header{.rule_bytes = 4, .items = data[1]};
  header.add(body);
  for (const std::string& file : {bytes, header.encode() + body}) {
    grundy::Budget budget({.memory_limit = 16 << 20});
    grundy::Reservation memory(budget, "the table");
    grundy::Sequence table(/*outcomes=*/data[0] % 2 == 1, memory);
    fuzz::survives([&] {
      const grundy::Input input = grundy::text_input(file);
      const std::string name = "f";
      const std::uint64_t heaps =
          grundy::CheckpointReader(input, name, budget)
              .read(grundy::CheckpointFormat::table, "rule", table_reader(table))
              .items;
      fuzz::require(heaps == table.stored() && totals(table, 0, heaps).zeros <= heaps);
    });
  }
  return 0;
}
