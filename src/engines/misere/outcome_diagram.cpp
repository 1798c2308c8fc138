#include "engines/misere/outcome_diagram.hpp"

#include <numeric>
#include <optional>
#include <string>

#include "base/flat_hash.hpp"
#include "engines/misere/bit_rows.hpp"

namespace grundy::misere {
namespace {

using Node = Element;
using Nodes = std::vector<Node>;

// A sequence that ends in a cycle. Its last item is the length of the tail before that cycle.
using Run = std::u16string;

std::size_t tail_of(const Run& run) { return run.back(); }
std::size_t period_of(const Run& run) { return run.size() - 1 - tail_of(run); }
Node item_of(const Run& run, std::size_t k) {
  return run[k + 1 < run.size() ? k : tail_of(run) + ((k - tail_of(run)) % period_of(run))];
}

// Makes the run of items that repeat from `tail` on, in its one shortest form.
void close_run(Run& items, std::size_t tail) {
  const std::u16string_view cycle = std::u16string_view(items).substr(tail);
  std::size_t period = 1;
  while (period < cycle.size() &&
         (cycle.size() % period != 0 || !cycle.starts_with(cycle.substr(period))))
    ++period;
  while (tail > 0 && items[tail - 1] == items[tail - 1 + period]) --tail;
  items.resize(tail + period + 1);
  items.back() = static_cast<char16_t>(tail);
}

[[noreturn]] void too_many_classes() {
  throw LimitReached(Limit::size, tr("the search for the quotient passed its limit of {} elements",
                                     largest_order));
}

}  // namespace

struct OutcomeDiagram::Solution {
  Node node;
  Nodes needed;
};

// The nodes of one level. Adding any part up to this level to a node gives another of them.
class OutcomeDiagram::Level {
 public:
  // With no parts there is one sum. Node 0 lacks it, and node 1 has it.
  explicit Level(Budget& budget)
      : budget_(budget), runs_(2), lost_{false, true}, closed_(2), meets_(2) {
    solved_ = {{.node = 0, .needs = {{1}}}, {.node = 1, .needs = {{}}}};
    place_ = {0, 1};
    meets_.set(1, 1);
    checked_nodes_ = checked_solved_ = 2;
  }
  Level(Level& below, OptionList options)
      : budget_(below.budget_),
        below_(&below),
        height_(below.height_ + 1),
        options_(std::move(options)) {}

  [[nodiscard]] std::size_t size() const { return runs_.size(); }
  [[nodiscard]] const Run& run(Node node) const { return runs_[node]; }
  [[nodiscard]] const std::vector<bool>& lost() const { return lost_; }
  // The node after adding the part of this level, or a lower one.
  [[nodiscard]] Node plus(Node node, std::size_t level) const {
    return sums_[(node * height_) + level - 1];
  }
  [[nodiscard]] std::size_t bytes() const {
    return bytes_ + meets_.bytes() + (sums_.capacity() * sizeof(Node)) +
           (options_.size() * sizeof(options_[0]));
  }

  Node intern(const Run& run) {
    if (const auto found = index_.find(run); found != index_.end()) return found->second;
    if (size() == largest_order) too_many_classes();
    constexpr std::size_t bytes_per_node = 200;
    bytes_ += bytes_per_node + (4 * run.size());
    const auto node = static_cast<Node>(size());
    runs_.push_back(run);
    lost_.push_back(below_->lost_[run[0]]);
    return index_[run] = node;
  }

  // Adds every part to one more node. False if none was left.
  bool close_one() {
    if (closed_ == size()) return false;
    const Run run = runs_[closed_];
    const std::size_t length = run.size() - 1;
    budget_.charge(height_ * (25 + (8 * length)));
    sums_.resize((closed_ + 1) * height_);
    Run sum;
    for (std::size_t level = 1; level <= height_; ++level) {
      sum.resize(length);
      for (std::size_t k = 0; k < length; ++k)
        sum[k] = level < height_ ? below_->plus(run[k], level) : item_of(run, k + 1);
      close_run(sum, tail_of(run));
      sums_[(closed_ * height_) + level - 1] = intern(sum);
    }
    ++closed_;
    return true;
  }

  // Where moves in one copy of this level's part lead, from a node of the level below. It is
  // sorted.
  const Nodes& moves_from(Node lower) {
    if (lower >= moves_.size()) moves_.resize(below_->size());
    Nodes& nodes = moves_[lower];
    if (!nodes.empty()) return nodes;
    budget_.charge(4 * options_.size());
    for_each_listed(options_, [&](Pieces pieces) {
      Node node = lower;
      for (const std::uint32_t level : pieces) node = below_->plus(node, level);
      nodes.push_back(node);
    });
    below_->make_distinct(nodes);
    std::ranges::sort(nodes);
    nodes.shrink_to_fit();
    bytes_ += nodes.size() * sizeof(Node);
    return nodes;
  }

  // It also marks them, for `recall`.
  void make_distinct(Nodes& nodes) {
    marks_.resize(size());
    ++mark_;
    std::erase_if(nodes, [this](Node node) { return std::exchange(marks_[node], mark_) == mark_; });
  }

  // The solution for these nodes, if an earlier one serves. They were the last to be marked.
  std::optional<Solution> recall(const Nodes& reached) {
    budget_.charge(250 + (reached.size() * (10 + meets_.width())));
    free_.assign(meets_.width(), 0);
    for (const Node node : reached) unite(free_, meets_[node]);
    for (std::uint64_t& word : free_) word = ~word;
    std::optional<Solution> found;
    all_members(free_, [&](std::size_t place) {
      if (place >= checked_solved_) return false;
      budget_.charge(4 * solved_[place].needs.size());
      for (const Nodes& needed : solved_[place].needs) {
        if (!std::ranges::all_of(needed, [this](Node node) { return marks_[node] == mark_; }))
          continue;
        found = {.node = solved_[place].node, .needed = needed};
        return false;
      }
      return true;
    });
    return found;
  }

  void remember(const Solution& solution) {
    place_.resize(size(), unsolved);
    std::size_t& place = place_[solution.node];
    if (place == unsolved) {
      place = solved_.size();
      solved_.push_back({.node = solution.node, .needs = {}});
    }
    solved_[place].needs.push_back(solution.needed);
    bytes_ += 2 * (sizeof(Nodes) + (solution.needed.size() * sizeof(Node)));
  }

  // Notes which solved nodes one more node meets, or the reverse. False if none was left.
  bool compare_one() {
    if (checked_nodes_ < size()) {
      budget_.charge(std::exchange(work_, 0));
      meets_.resize(checked_nodes_ + 1);
      for (std::size_t place = 0; place < checked_solved_; ++place) compare(checked_nodes_, place);
      ++checked_nodes_;
    } else if (checked_solved_ < solved_.size()) {
      budget_.charge(std::exchange(work_, 0));
      meets_.widen_for(checked_solved_);
      for (std::size_t node = 0; node < size(); ++node) compare(node, checked_solved_);
      ++checked_solved_;
    } else {
      return false;
    }
    return true;
  }

 private:
  static constexpr std::size_t unsolved = SIZE_MAX;

  struct Solved {
    Node node;
    std::vector<Nodes> needs;
  };

  // The children of a solved node are solved too.
  void compare(std::size_t node, std::size_t place) {
    const Run& a = runs_[node];
    const Run& b = runs_[solved_[place].node];
    const std::size_t periods =
        period_of(a) == period_of(b) ? period_of(a) : std::lcm(period_of(a), period_of(b));
    const std::size_t length = std::max(tail_of(a), tail_of(b)) + periods;
    work_ += 10 + (2 * length);
    for (std::size_t k = 0, i = 0, j = 0; k < length; ++k) {
      if (has(below_->meets_[a[i]], below_->place_[b[j]])) return meets_.set(node, place);
      if (++i == a.size() - 1) i = tail_of(a);
      if (++j == b.size() - 1) j = tail_of(b);
    }
  }

  Budget& budget_;
  Level* below_ = nullptr;
  std::size_t height_ = 0;
  OptionList options_;  // The pieces are levels.
  std::size_t bytes_ = 0;

  std::vector<Run> runs_;
  std::vector<bool> lost_;
  FlatMap<Run, Node> index_;
  Nodes sums_;
  std::size_t closed_ = 0;
  std::vector<Nodes> moves_;

  std::vector<Solved> solved_;
  std::vector<std::size_t> place_;  // Of each node, in `solved_`.
  BitRows meets_;                   // For each node, the places of those that share a sum with it.
  std::size_t checked_nodes_ = 0;
  std::size_t checked_solved_ = 0;
  std::uint64_t work_ = 0;  // On comparing, and not charged yet.
  std::vector<std::uint64_t> marks_;
  std::uint64_t mark_ = 0;
  std::vector<std::uint64_t> free_;
};

// A node that is being worked out, child by child.
struct OutcomeDiagram::Problem {
  Level* level;
  Nodes reached;
  // From `tail` on, the children of all that is reached repeat with this period.
  std::size_t tail = 1;
  std::size_t period = 1;
  Run children = {};
  Nodes needed = {};

  // The next child depends only on the last one, and on the place in that period.
  [[nodiscard]] std::optional<std::size_t> start_of_cycle() const {
    for (std::size_t k = children.size(); k >= tail + period;) {
      k -= period;
      if (children[k - 1] == children.back()) return k;
    }
    return std::nullopt;
  }

  [[nodiscard]] Nodes reached_below() const {
    Nodes nodes = children.empty() ? Nodes() : level->moves_from(children.back());
    nodes.reserve(nodes.size() + reached.size());
    for (const Node node : reached) nodes.push_back(item_of(level->run(node), children.size()));
    return nodes;
  }

  void take(const Solution& child) {
    for (const Node lower : child.needed) {
      const auto gives_it = [&](Node node) {
        return item_of(level->run(node), children.size()) == lower;
      };
      const bool own = !children.empty() &&
                       std::ranges::binary_search(level->moves_from(children.back()), lower);
      if (!own && std::ranges::none_of(needed, gives_it))
        needed.push_back(*std::ranges::find_if(reached, gives_it));
    }
    if (children.size() == largest_order) too_many_classes();
    children.push_back(child.node);
  }
};

OutcomeDiagram::OutcomeDiagram(Budget& budget)
    : budget_(budget), memory_(budget, translatable("the quotient")) {
  levels_.push_back(std::make_unique<Level>(budget));
}

OutcomeDiagram::~OutcomeDiagram() = default;

OutcomeDiagram::Problem OutcomeDiagram::pose(std::size_t level, std::vector<Node> reached) {
  Problem problem{.level = levels_[level].get(), .reached = std::move(reached)};
  for (const Node node : problem.reached) {
    const Run& run = problem.level->run(node);
    problem.tail = std::max(problem.tail, tail_of(run));
    if (problem.period % period_of(run) != 0)
      problem.period = std::lcm(problem.period, period_of(run));
    if (problem.period > largest_order) too_many_classes();
  }
  return problem;
}

// Does what the level's new nodes call for, in steps that a limit may come between.
void OutcomeDiagram::settle(Level& level) {
  std::size_t counted = level.bytes();
  while (level.close_one() || level.compare_one()) {
    memory_.add(Integer(level.bytes()) - counted);
    counted = level.bytes();
  }
}

void OutcomeDiagram::add_part(const OptionList& options) {
  if (options.empty()) return level_of_.push_back(0);
  if (levels_.size() == top_ + 1) {
    OptionList by_level;
    for_each_listed(options, [&](Pieces pieces) {
      const std::size_t head = by_level.size();
      by_level.push_back(0);
      for (const std::uint32_t piece : pieces) {
        if (level_of_[piece] != 0) by_level.push_back(level_of_[piece]);
      }
      by_level[head] = static_cast<std::uint32_t>(by_level.size() - head - 1);
    });
    levels_.push_back(std::make_unique<Level>(*levels_.back(), std::move(by_level)));
  }
  std::size_t bytes = 0;
  for (const std::unique_ptr<Level>& level : levels_) {
    settle(*level);
    bytes += level->bytes();
  }
  memory_.resize(bytes);

  // The whole lost set is the first node of each level. With none of the new part, it is the old
  // one.
  std::vector<Problem> stack{pose(top_ + 1, {})};
  stack[0].children.push_back(0);
  while (true) {
    Problem& problem = stack.back();
    const std::size_t height = top_ + 2 - stack.size();
    if (const std::optional<std::size_t> tail = problem.start_of_cycle()) {
      close_run(problem.children, *tail);
      const Solution solution{.node = problem.level->intern(problem.children),
                              .needed = std::move(problem.needed)};
      if (stack.size() > 1) problem.level->remember(solution);
      settle(*problem.level);
      stack.pop_back();
      if (stack.empty()) break;
      stack.back().take(solution);
      continue;
    }
    budget_.charge(problem.children.size());
    Nodes reached = problem.reached_below();
    Level& below = *levels_[height - 1];
    below.make_distinct(reached);
    if (const std::optional<Solution> known = below.recall(reached)) {
      problem.take(*known);
    } else {
      stack.push_back(pose(height - 1, std::move(reached)));
    }
  }
  level_of_.push_back(static_cast<std::uint32_t>(++top_));
}

std::vector<Action> OutcomeDiagram::actions() const {
  const Level& top = *levels_[top_];
  std::vector<Action> all;
  for (const std::uint32_t level : level_of_) {
    Action& action = all.emplace_back(top_ == 0 ? 1 : top.size());
    Node node = 0;
    for (auto& image : action) {
      image = level == 0 ? node : top.plus(node, level);
      ++node;
    }
  }
  return all;
}

std::vector<bool> OutcomeDiagram::lost() const {
  return top_ == 0 ? std::vector<bool>{false} : levels_[top_]->lost();
}

}  // namespace grundy::misere
