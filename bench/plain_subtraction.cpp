// The loop that everyone writes: stamp the options' nimbers, and take the first not stamped.
// Usage: plain_subtraction LAST_HEAP < amounts, in rising order. Prints the sum of the nimbers.
#include <cstdint>
#include <iostream>
#include <string>
#include <vector>

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape)
  if (argc != 2) return 2;
  const std::size_t last = std::stoul(argv[1]);
  std::vector<std::uint32_t> amounts;
  for (std::uint32_t amount = 0; std::cin >> amount;) amounts.push_back(amount);

  std::vector<std::uint16_t> nimbers(last + 1);
  std::vector<std::uint32_t> stamps(amounts.size() + 2, UINT32_MAX);
  std::uint64_t sum = 0;
  std::size_t usable = 0;
  for (std::uint32_t heap = 0; heap <= last; ++heap) {
    while (usable < amounts.size() && amounts[usable] <= heap) ++usable;
    for (std::size_t i = 0; i < usable; ++i) stamps[nimbers[heap - amounts[i]]] = heap;
    std::uint16_t mex = 0;
    while (stamps[mex] == heap) ++mex;
    nimbers[heap] = mex;
    sum += mex;
  }
  std::cout << sum << '\n';
}
