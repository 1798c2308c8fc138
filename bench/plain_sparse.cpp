// The sparse-space method in plain scalar code: the twin of the take-and-break engine.
// Usage: plain_sparse CODE LAST_HEAP, for an octal code 0.xyz. Prints the last nimber and the sum.
#include <algorithm>
#include <bit>
#include <cstdint>
#include <iostream>
#include <string>
#include <tuple>
#include <vector>

namespace {

class PlainSparse {
 public:
  explicit PlainSparse(const std::string& code) : digits_("0" + code.substr(2)) {
    for (std::size_t take = 1; take < digits_.size(); ++take) {
      if (allows(take, 4)) splits_.push_back(take);
    }
  }

  std::uint32_t next() {
    const std::size_t heap = nimbers_.size();
    if (heap >= 256 && std::has_single_bit(heap)) choose_space();
    std::fill(seen_.begin(), seen_.end(), 0);
    for (std::size_t take = 1; take < digits_.size() && take <= heap; ++take) {
      if (allows(take, take == heap ? 1 : 2)) seen_[nimbers_[heap - take]] = 1;
    }
    const std::uint32_t value = mask_ == 0 ? dense_mex(heap) : sparse_mex(heap);
    nimbers_.push_back(static_cast<std::uint16_t>(value));
    if (2 * std::bit_ceil(value + 1) > seen_.size()) seen_.resize(2 * seen_.size());
    if (mask_ != 0 && !common(value, heap)) rare_.push_back(heap);
    return value;
  }

 private:
  [[nodiscard]] bool allows(std::size_t take, int bit) const {
    return ((digits_[take] - '0') & bit) != 0;
  }

  [[nodiscard]] bool common(std::uint32_t value, std::size_t heap) const {
    return ((static_cast<std::size_t>(std::popcount(value & mask_)) +
             (parity_ * (heap + splits_[0]))) %
            2) != 0;
  }

  std::uint32_t dense_mex(std::size_t heap) {
    char* const seen = seen_.data();
    const std::uint16_t* const g = nimbers_.data();
    for (const std::size_t take : splits_) {
      for (std::size_t piece = 1; (2 * piece) + take <= heap; ++piece)
        seen[g[piece] ^ g[heap - take - piece]] = 1;
    }
    return static_cast<std::uint32_t>(std::ranges::find(seen_, 0) - seen_.begin());
  }

  std::uint32_t sparse_mex(std::size_t heap) {
    char* const seen = seen_.data();
    const std::uint16_t* const g = nimbers_.data();
    for (const std::size_t take : splits_) {
      for (const std::size_t piece : rare_) {
        if (piece + take < heap) seen[g[piece] ^ g[heap - take - piece]] = 1;
      }
    }
    std::uint32_t value = 0;
    for (std::size_t piece = 1; 2 * piece <= heap; ++piece) {
      while (seen[value] != 0) ++value;
      if (common(value, heap)) return value;
      for (const std::size_t take : splits_) {
        if ((2 * piece) + take <= heap) seen[g[piece] ^ g[heap - take - piece]] = 1;
      }
    }
    while (seen[value] != 0) ++value;
    return value;
  }

  // Tries every mask, and keeps none if even the best leaves a tenth of the heaps rare.
  void choose_space() {
    std::vector<std::size_t> counts(2 * seen_.size());
    for (std::size_t heap = 1; heap < nimbers_.size(); ++heap)
      ++counts[(2 * std::size_t{nimbers_[heap]}) + (heap % 2)];
    const bool one_parity = std::ranges::all_of(
        splits_, [&](std::size_t take) { return (take + splits_[0]) % 2 == 0; });
    std::size_t fewest = nimbers_.size() / 10;
    std::pair<std::uint32_t, std::size_t> best;
    for (parity_ = 0; parity_ <= (one_parity ? 1U : 0U); ++parity_) {
      for (mask_ = 1; mask_ < seen_.size() / 2; ++mask_) {
        std::size_t rare = 0;
        for (std::uint32_t i = 0; i < counts.size(); ++i)
          rare += common(i / 2, i % 2) ? 0 : counts[i];
        if (rare >= fewest) continue;
        fewest = rare;
        best = {mask_, parity_};
      }
    }
    std::tie(mask_, parity_) = best;
    rare_.clear();
    for (std::size_t heap = 1; mask_ != 0 && heap < nimbers_.size(); ++heap) {
      if (!common(nimbers_[heap], heap)) rare_.push_back(heap);
    }
  }

  std::string digits_;
  std::vector<std::size_t> splits_;
  std::vector<std::uint16_t> nimbers_{0};
  std::vector<char> seen_ = std::vector<char>(4);
  std::uint32_t mask_ = 0;
  std::size_t parity_ = 0;
  std::vector<std::size_t> rare_;
};

}  // namespace

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape)
  if (argc != 3) return 2;
  PlainSparse game(argv[1]);
  std::uint64_t sum = 0;
  std::uint32_t last = 0;
  for (std::size_t left = std::stoul(argv[2]); left > 0; --left) sum += last = game.next();
  std::cout << last << ' ' << sum << '\n';
}
