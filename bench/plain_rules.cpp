// The rules of own_rules.py, written by hand. Usage: plain_rules NAME LAST. Prints the sum of the
// nimbers.
#include <algorithm>
#include <bit>
#include <cstdint>
#include <iostream>
#include <numeric>
#include <string>
#include <vector>

namespace {

// `options(a, b, at, see)` calls `see` with each option's nimber; `at(a, b)` is a known nimber.
template <class Options>
std::uint64_t total(int rows, int columns, Options options) {
  std::vector<int> nimbers(static_cast<std::size_t>(rows) * static_cast<std::size_t>(columns));
  std::vector<int> stamps(1 << 20, -1);
  int* const g = nimbers.data();
  int* const stamp = stamps.data();
  for (int cell = 0, a = 0; a < rows; ++a) {
    for (int b = 0; b < columns; ++b, ++cell) {
      options(
          a, b, [=](int x, int y) { return g[(x * columns) + y]; },
          [=](int value) { stamp[value] = cell; });
      int mex = 0;
      while (stamp[mex] == cell) ++mex;
      g[cell] = mex;
    }
  }
  return std::accumulate(nimbers.begin(), nimbers.end(), std::uint64_t{0});
}

std::uint64_t run_pairs(const std::string& name, int size) {
  if (name == "queen") {
    return total(size, size, [](int a, int b, auto at, auto see) {
      for (int k = 1; k <= a; ++k) see(at(a - k, b));
      for (int k = 1; k <= b; ++k) see(at(a, b - k));
      for (int k = 1; k <= std::min(a, b); ++k) see(at(a - k, b - k));
    });
  }
  return total(size, size, [](int w, int h, auto at, auto see) {
    for (int i = 2; i <= w / 2; ++i) see(at(i, h) ^ at(w - i, h));
    for (int j = 2; j <= h / 2; ++j) see(at(w, j) ^ at(w, h - j));
  });
}

// The first two heaps make the row.
std::uint64_t run_triples(int size) {
  return total(size * size, size, [size](int row, int c, auto at, auto see) {
    const int a = row / size;
    const int b = row % size;
    for (int k = 1; k <= a; ++k) see(at(row - (k * size), c));
    for (int k = 1; k <= b; ++k) see(at(row - k, c));
    for (int k = 1; k <= c; ++k) see(at(row, c - k));
    for (int k = 1; k <= std::min({a, b, c}); ++k) see(at(row - (k * (size + 1)), c - k));
  });
}

// NOLINTNEXTLINE(readability-function-cognitive-complexity): it is a list of separate loops.
std::uint64_t run(const std::string& name, int size) {
  if (name == "three") return run_triples(size);
  if (name == "modular") {
    return total(1, size, [](int, int n, auto at, auto see) {
      for (int k = 1; k <= n; ++k) {
        if ((n ^ k) % 7 < 3) see(at(0, n - k));
      }
    });
  }
  if (name == "remainder") {
    return total(1, size, [](int, int n, auto at, auto see) {
      for (int k = 1; k <= n; ++k) {
        if (n % k != 1) see(at(0, (n ^ k) % n));
      }
    });
  }
  if (name == "dominoes") {
    return total(1, size, [](int, int m, auto at, auto see) {
      for (int i = 0; m >> i != 0; ++i) {
        if ((m >> i & 3) == 3) see(at(0, m ^ (3 << i)));
      }
    });
  }
  if (name == "coins") {
    return total(1, size, [](int, int m, auto at, auto see) {
      for (int rest = m; rest != 0; rest &= rest - 1) {
        const int i = std::countr_zero(static_cast<unsigned>(rest));
        see(at(0, m ^ (1 << i)));
        see(at(0, m ^ ((7 << i) >> 2)));
      }
    });
  }
  if (name == "queen" || name == "sheet") return run_pairs(name, size);
  if (name == "half") {
    return total(1, size, [](int, int n, auto at, auto see) {
      for (int k = 1; k <= n / 2; ++k) see(at(0, n - k));
    });
  }
  if (name == "masked") {
    return total(1, size, [](int, int n, auto at, auto see) {
      for (int k = 1; k <= n; ++k) {
        if ((n & k) == 0) see(at(0, n - k));
      }
    });
  }
  return total(1, size, [](int, int n, auto at, auto see) {
    if (n >= 1) see(at(0, n - 1));
    if (n >= 4) see(at(0, n - 4));
    if (n > 0 && n % 3 == 0) see(at(0, n / 3));
  });
}

}  // namespace

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape)
  if (argc != 3) return 2;
  std::cout << run(argv[1], std::stoi(argv[2]) + 1) << '\n';
}
