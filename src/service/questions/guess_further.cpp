// Tries a law past the range that it was fitted to.
//
// A table finds every fault up to its end, but soon grows too dear. Single positions go on from
// there as long as they are quick to solve, which for some games is to the end of 64 bits. They are
// drawn where false laws are known to break: beside powers of two, squares and Fibonacci numbers,
// beside the numbers that the rule names, where two numbers are nearly equal, and in longer lists.
#include <algorithm>
#include <bit>
#include <random>
#include <set>

#include "games/rules/swept_game.hpp"
#include "model/field_text.hpp"
#include "service/questions/guess_tables.hpp"

namespace grundy {
namespace {

constexpr std::uint64_t work_for_far_tables = 2 * quick_work;
constexpr std::uint64_t work_for_probes = quick_work;
constexpr std::uint64_t most_far_cells = 120'000;

// Past the range, a rule may overflow or cycle. That ends the trial and is no fault of the law.
void within_reach(Budget& budget, std::uint64_t work, const std::function<void()>& trial) {
  const Allowance allowance(budget, work);
  try {
    const std::optional<Stop> stop = attempt(trial);
    if (stop && !is_local(*stop)) throw LimitReached(stop->limit, stop->reason);
  } catch (const Error&) {
    return;
  }
}

class FarTester {
 public:
  // NOLINTNEXTLINE(bugprone-random-generator-seed): a question has the same answer every time.
  FarTester(const GuessSubject& subject, const laws::Evidence& evidence, const laws::StatedLaw& law,
            FarTrial& trial, Workspace& workspace)
      : subject_(subject),
        range_(subject.range),
        evidence_(evidence),
        fields_(Fields(evidence.fields).subspan(evidence.variables)),
        letters_(letters_of(subject.range.alphabet)),
        law_(law),
        trial_(trial),
        workspace_(workspace),
        budget_(workspace.budget()) {}

  void larger_tables() {
    const std::size_t count = range_.to.size();
    within_reach(budget_, work_for_far_tables, [&] {
      for (Range inner = range_, outer = range_;; inner = outer) {
        for (std::size_t i = 0; i < count; ++i) {
          const Integer extent = outer.to[i] - outer.from[i];
          if (!subject_.is_pinned(i))
            outer.to[i] += count == 1 ? 3 * extent : 1 + (extent / (count - 1));
        }
        if (outer.to == inner.to || std::ranges::max(outer.to) > INT64_MAX ||
            box_volume(outer.from, outer.to) * subject_.variants.all.size() > most_far_cells)
          return;
        const auto is_new = [&](const laws::Observation& at) {
          return !std::ranges::equal(std::span(at.numbers).last(count), inner.to,
                                     std::less_equal{});
        };
        for (const Variants::Variant& variant : subject_.variants.all) {
          if (!subject_.observe(variant, outer, evidence_.is_test, workspace_,
                                [&](laws::Observation at) {
                                  return !is_new(at) || passes(variant, std::move(at));
                                }))
            return;
        }
        reached_ = outer.to;
      }
    });
  }

  void around(std::int64_t landmark) {
    within_reach(budget_, work_for_probes / 8, [&] {
      probe(0, 0, [&](std::int64_t from, std::int64_t to, std::int64_t /*other*/) {
        return below(4) == 0 ? from + below(to - from + 1)
                             : (landmark * (1 + below(2))) + below(8) - 2;
      });
    });
  }

  void larger_numbers() {
    within_reach(budget_, work_for_probes, [&] {
      const std::int64_t start = std::ranges::max(reached_).to_int64().value();
      // Lists that are as long as in the table would be too slow with larger items.
      const std::size_t shortest = range_.length.value_or(0);
      const std::size_t longest =
          std::max(shortest, std::min<std::size_t>(range_.max_length.value_or(0), 4));
      for (std::int64_t size = std::max<std::int64_t>(start, 2);
           size < INT64_MAX / 8 && !trial_.failure;) {
        size += size > 1 << 12 ? size : 1 + (size / 2);
        probe(shortest, longest,
              [&](std::int64_t, std::int64_t, std::int64_t other) { return special(size, other); });
      }
    });
  }

  void longer_lists() {
    const std::size_t longest = range_.max_length.value();
    if (range_.length == longest) return;
    within_reach(budget_, work_for_probes, [&] {
      for (std::size_t length = longest + 1; length <= 2 * longest + 8 && !trial_.failure;
           ++length) {
        for (const std::int64_t items : {2, 3, 1000}) {
          probe(length, length, [&](std::int64_t from, std::int64_t to, std::int64_t /*other*/) {
            return from + below(std::min(to - from + 1, items));
          });
        }
      }
    });
  }

  /// False, once it has noted the failure, if the law is wrong there.
  bool passes(const Variants::Variant& variant, laws::Observation at) {
    if (!as_claim(at, evidence_.is_test)) return true;
    ++trial_.positions;
    const auto key = std::span(at.numbers).subspan(evidence_.variables);
    Integer size = key.size();
    for (const std::int64_t number : key) size += number;
    if (size > furthest_size_) {
      furthest_size_ = size;
      furthest_ = {variant.game, {key.begin(), key.end()}};
    }
    if (!law_.gives(at)) trial_.failure = std::move(at);
    return !trial_.failure;
  }

  [[nodiscard]] std::optional<Position> furthest() const {
    if (!furthest_.first) return std::nullopt;
    return Position(furthest_.first, furthest_.second).under(subject_.game.convention);
  }

 private:
  /// Gives a number or an item, from its bounds in the table and the number drawn before it.
  using Draw = std::function<std::int64_t(std::int64_t from, std::int64_t to, std::int64_t other)>;

  std::int64_t below(std::int64_t end) {
    return static_cast<std::int64_t>(random_() % static_cast<std::uint64_t>(end));
  }

  std::int64_t special(std::int64_t size, std::int64_t other) {
    const std::int64_t any = (size / 2) + below(1 + (size / 2));
    const std::int64_t root = isqrt(Integer(any)).to_int64().value();
    std::int64_t fibonacci = 1;
    for (std::int64_t next = 2; next <= any;) next += std::exchange(fibonacci, next);
    const auto power = static_cast<std::int64_t>(std::bit_floor(static_cast<std::uint64_t>(size)));
    const std::array<std::int64_t, 8> kinds{any,   power,     root * root, fibonacci,
                                            other, other / 2, below(size), below(16)};
    const auto kind = static_cast<std::size_t>(below(other > 0 ? 8 : 4));
    return kinds[kind] + (below(2) == 0 ? 0 : below(5) - 2);
  }

  std::vector<Integer> draw_key(std::size_t length, const Draw& draw) {
    std::vector<std::vector<Integer>> items;
    std::int64_t other = 0;
    std::size_t bound = 0;
    for (const Field field : fields_) {
      std::vector<Integer>& each = items.emplace_back();
      while (each.size() < (field == Field::number ? 1 : length)) {
        if (field == Field::string) {
          each.push_back(letters_[static_cast<std::size_t>(below(std::ssize(letters_)))]);
          continue;
        }
        // The one list of a game such as `staircase` has a bound for each place.
        const std::size_t i =
            fields_.size() == 1 ? std::min(each.size(), range_.to.size() - 1) : bound;
        const std::int64_t from = range_.from[i].to_int64().value();
        const std::int64_t to = range_.to[i].to_int64().value();
        each.emplace_back(subject_.is_pinned(i) ? from + below(to - from + 1)
                                                : other = std::max(from, draw(from, to, other)));
      }
      if (field != Field::string) ++bound;
    }
    return join_fields(fields_, items);
  }

  [[nodiscard]] bool is_new(const std::vector<Integer>& key, std::size_t length) const {
    if (!range_.max_length) return !std::ranges::equal(key, reached_, std::less_equal{});
    if (length > range_.max_length) return true;
    const std::vector<Key> items = split_fields(fields_, key);
    for (std::size_t i = 0; i < fields_.size(); ++i) {
      if (fields_[i] != Field::string && !items[i].empty() &&
          std::ranges::max(items[i]) > std::ranges::max(reached_))
        return true;
    }
    return false;
  }

  // Losing positions may be scarce, so some draws are kept only if the law claims a loss.
  void probe(std::size_t shortest, std::size_t longest, const Draw& draw) {
    constexpr std::size_t probes = 48;
    const auto& all = subject_.variants.all;
    const Variants::Variant& variant = all[static_cast<std::size_t>(below(std::ssize(all)))];
    const GameChoice game = subject_.choice(variant);
    const PositionValues values(game, evidence_.is_test, workspace_);
    std::optional<PositionFormula> where;
    if (!range_.where.empty())
      where.emplace(rules::Source{.name = {}, .text = range_.where}, /*is_test=*/true, game, range_,
                    budget_);
    for (std::size_t tries = 0, done = 0; tries < 8 * probes && done < probes && !trial_.failure;
         ++tries) {
      budget_.charge(2000);
      const std::size_t length =
          shortest + static_cast<std::size_t>(below(std::int64_t(longest - shortest) + 1));
      const std::vector<Integer> key = draw_key(length, draw);
      if (!is_new(key, length) || (where && where->at(key) == 0)) continue;
      std::vector<Integer> whole = key;
      whole.insert(whole.end(), variant.values.begin(), variant.values.end());
      if ((range_.keep && !range_.keep(whole)) || !drawn_.insert(std::move(whole)).second) continue;
      laws::Observation at{.numbers = variant.values};
      for (const Integer& number : key) at.numbers.push_back(number.to_int64().value());
      const std::optional<std::int64_t> claim = law_.at(at.numbers);
      if (2 * done >= probes && claim && (*claim != 0) != evidence_.is_test) continue;
      std::ignore = Term(game.game, key);
      const std::optional<Integer> value = values.at(key);
      if (value && !value->to_int64()) continue;
      at.value = value ? value->to_int64().value() : GuessSubject::has_win;
      ++done;
      passes(variant, std::move(at));
    }
  }

  const GuessSubject& subject_;
  const Range& range_;
  const laws::Evidence& evidence_;
  Fields fields_;
  std::vector<Integer> letters_;
  const laws::StatedLaw& law_;
  FarTrial& trial_;
  Workspace& workspace_;
  Budget& budget_;
  /// The far corner of the largest table.
  std::vector<Integer> reached_ = range_.to;
  std::set<std::vector<Integer>> drawn_;
  Integer furthest_size_ = -1;
  std::pair<std::shared_ptr<const Game>, std::vector<Integer>> furthest_;
  // NOLINTNEXTLINE(bugprone-random-generator-seed): a guess must be the same every time.
  std::mt19937_64 random_;
};

}  // namespace

FarTrial try_further(const GuessSubject& subject, const laws::Evidence& evidence,
                     const laws::StatedLaw& law, std::span<const std::int64_t> landmarks,
                     Workspace& workspace) {
  FarTrial trial;
  // A user's own function need not work outside the range that the user gave it.
  if (subject.is_bounded() && (traits_of(*subject.game.game).from_user_code || subject.range.keep))
    return trial;
  FarTester tester(subject, evidence, law, trial, workspace);
  subject.range.max_length ? tester.longer_lists() : tester.larger_tables();
  if (!subject.range.to.empty()) tester.larger_numbers();
  for (const std::int64_t landmark : landmarks) {
    if (!subject.range.max_length && landmark < INT64_MAX / 4) tester.around(landmark);
  }
  trial.furthest = tester.furthest();
  return trial;
}

std::vector<Variable> try_other_values(const GuessSubject& subject, const laws::Evidence& evidence,
                                       const laws::StatedLaw& law, FarTrial& trial,
                                       Workspace& workspace) {
  constexpr std::int64_t most_added = 12;
  const Variants& variants = subject.variants;
  std::vector<Variable> largest;
  if (subject.range.keep) return largest;
  FarTester tester(subject, evidence, law, trial, workspace);
  for (std::size_t i = 0; i < variants.names.size() && !trial.failure; ++i) {
    std::set<std::int64_t> values;
    for (const Variants::Variant& variant : variants.all) values.insert(variant.values[i]);
    const std::int64_t last = *values.rbegin();
    // Values that were picked one by one may be the only ones of interest.
    if (values.size() < 3 || Integer(last) - *values.begin() >= values.size() || last > INT32_MAX)
      continue;
    std::int64_t reached = last;
    within_reach(workspace.budget(), work_for_probes, [&] {
      for (; reached < last + most_added; ++reached) {
        // The other variables take turns through their own values.
        Variants::Variant other =
            variants.all[static_cast<std::size_t>(reached - last) * 7 % variants.all.size()];
        other.values[i] = reached + 1;
        other.game = rules::other_variant(*subject.game.game, other.values, workspace);
        if (!subject.observe(
                other, subject.range, evidence.is_test, workspace,
                [&](laws::Observation at) { return tester.passes(other, std::move(at)); }))
          return;
      }
    });
    if (reached > last) largest.push_back({.name = variants.names[i], .value = reached});
  }
  return largest;
}

}  // namespace grundy
