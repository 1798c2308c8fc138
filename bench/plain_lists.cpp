// Games of lists, bags and strings written by hand, each with a memo in std::unordered_map.
// Usage: plain_lists NAME POSITION... Prints the nimber.
#include <algorithm>
#include <cstdint>
#include <iostream>
#include <string>
#include <unordered_map>
#include <vector>

// NOLINTBEGIN(misc-no-recursion): this is the memoised recursion that one would write by hand.
namespace {

using List = std::vector<int>;

struct Hash : std::hash<std::string> {
  using std::hash<std::string>::operator();
  std::size_t operator()(const List& list) const {
    std::uint64_t mix = list.size();
    for (const int item : list) mix = (mix + static_cast<unsigned>(item)) * 0x9E3779B97F4A7C15U;
    return mix ^ (mix >> 32U);
  }
};

// `options(state, nimber, see)` calls `see` with each option's nimber. All of these stay below 64.
template <class State, class Options>
int solve(const State& start, Options options) {
  std::unordered_map<State, int, Hash> memo;
  const auto nimber = [&](const auto& self, const State& state) -> int {
    if (const auto known = memo.find(state); known != memo.end()) return known->second;
    std::uint64_t seen = 0;
    options(
        state, [&](const State& next) { return self(self, next); },
        [&](int value) { seen |= std::uint64_t{1} << value; });
    return memo[state] = __builtin_ctzll(~seen);
  };
  return nimber(nimber, start);
}

void tidy(List& bag) {
  std::erase(bag, 0);
  std::ranges::sort(bag);
}

int of_list(const std::string& name, const List& start) {
  if (name == "pair") {
    return solve(start, [](const List& a, auto nimber, auto see) {
      for (std::size_t i = 0; i < a.size(); ++i) {
        for (std::size_t j = i + 1; j < a.size() && (i == 0 || a[i] != a[i - 1]); ++j) {
          if (j > i + 1 && a[j] == a[j - 1]) continue;
          List next = a;
          --next[i];
          --next[j];
          tidy(next);
          see(nimber(next));
        }
      }
    });
  }
  if (name == "unequal") {
    return solve(start, [](const List& a, auto nimber, auto see) {
      for (std::size_t i = 0; i < a.size(); ++i) {
        for (int y = 0; y < a[i]; ++y) {
          if (std::ranges::find(a, y) != a.end()) continue;
          List next = a;
          next[i] = y;
          std::ranges::sort(next);
          see(nimber(next));
        }
      }
    });
  }
  return solve(start, [](const List& a, auto nimber, auto see) {
    for (std::size_t i = 0; i + 1 < a.size(); ++i) {
      for (int k = 1; k <= std::min(a[i], a[i + 1]); ++k) {
        List next = a;
        next[i] -= k;
        next[i + 1] -= k;
        see(nimber(next));
      }
    }
  });
}

int of_string(const std::string& name, const std::string& start) {
  if (name == "word") {
    return solve(start, [](const std::string& s, auto nimber, auto see) {
      for (std::size_t i = 1; i + 1 < s.size(); ++i) {
        if (s[i - 1] != s[i + 1]) see(nimber(std::string(s).erase(i, 1)));
      }
    });
  }
  return solve(start, [](const std::string& s, auto nimber, auto see) {
    for (std::size_t i = 0; i + 1 < s.size(); ++i) {
      if (s[i] != 'x' || s[i + 1] != 'x') continue;
      std::string next = s;
      next[i] = next[i + 1] = 'o';
      see(nimber(next));
    }
  });
}

}  // namespace

int main(int argc, char** argv) {
  const std::vector<std::string> words(argv + 1, argv + argc);
  const bool string = words.at(0) == "word" || words[0] == "flip";
  List numbers;
  for (std::size_t i = 1; !string && i < words.size(); ++i) numbers.push_back(std::stoi(words[i]));
  std::cout << (string ? of_string(words[0], words.at(1)) : of_list(words[0], numbers)) << '\n';
}
// NOLINTEND(misc-no-recursion)
