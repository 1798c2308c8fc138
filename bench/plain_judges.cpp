// Ordinary scanf and printf solutions. Usage: plain_judges poj1067|hdu2176 < input.
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <string_view>
#include <vector>

// NOLINTBEGIN(bugprone-unchecked-string-to-number-conversion): scanf is the point of comparison.
namespace {

// A long double is exact enough up to the judge's bound of 10^9.
void poj1067() {
  const long double phi = (1 + std::sqrt(5.0L)) / 2;
  for (long long a = 0, b = 0; std::scanf("%lld %lld", &a, &b) == 2;) {
    const auto lost = static_cast<long long>(static_cast<long double>(std::abs(a - b)) * phi);
    std::printf("%d\n", std::min(a, b) == lost ? 0 : 1);
  }
}

void hdu2176() {
  std::vector<long long> heaps;
  for (std::size_t count = 0; std::scanf("%zu", &count) == 1 && count > 0;) {
    heaps.resize(count);
    long long sum = 0;
    for (long long& heap : heaps) {
      if (std::scanf("%lld", &heap) == 1) sum ^= heap;
    }
    std::printf("%s\n", sum == 0 ? "No" : "Yes");
    for (const long long heap : heaps) {
      if ((heap ^ sum) < heap) std::printf("%lld %lld\n", heap, heap ^ sum);
    }
  }
}

}  // namespace
// NOLINTEND(bugprone-unchecked-string-to-number-conversion)

int main(int argc, char** argv) {
  if (argc != 2) return 2;
  std::string_view(argv[1]) == "poj1067" ? poj1067() : hdu2176();
}
