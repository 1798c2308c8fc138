// Schuh's game of divisors, which is a poset game, and Chomp with a dimension for each prime. A key
// is N, and then the divisors named so far, rising. Those that another one divides are left out.
#include <algorithm>

#include "base/sequences.hpp"
#include "base/text.hpp"
#include "games/graphs/order.hpp"
#include "games/path_nimbers.hpp"
#include "model/referee.hpp"
#include "solve/pruned_solver.hpp"

namespace grundy {
namespace {

// The divisors above 1, rising, and the edges from each to its multiples by a prime.
struct DivisorOrder {
  std::vector<Integer> divisors;
  std::vector<Edge> edges;

  explicit DivisorOrder(const Integer& n) {
    constexpr std::size_t most_divisors = 1 << 20;
    Budget& budget = Budget::current();
    std::vector<Integer> primes;
    divisors = {1};
    Integer rest = n;
    for (Integer trial = 2; rest > 1; trial += trial == 2 ? 1 : 2) {
      // What is left is tested whenever it is new.
      if (rest.to_uint64() && is_prime(rest.clamped())) trial = rest;
      for (; rest % trial != 0; trial += trial == 2 ? 1 : 2) budget.charge(10 + extra_bytes(rest));
      primes.push_back(trial);
      for (const std::size_t without = divisors.size(); rest % trial == 0; rest = rest / trial) {
        if (divisors.size() > most_divisors)
          throw LimitReached(Limit::size, tr("{} has over {} divisors", brief(n), most_divisors));
        budget.charge(without * (20 + extra_bytes(n)));
        budget.expect_memory(
            Integer(divisors.size() + without) * (extra_bytes(n) + (sizeof(Edge) * primes.size())),
            translatable("the divisors"));
        for (std::size_t i = 0; i < without; ++i)
          divisors.push_back(divisors[divisors.size() - without] * trial);
      }
    }
    sort_within(budget, divisors, std::less());
    divisors.erase(divisors.begin());
    for (Vertex from = 0; from < divisors.size(); ++from) {
      budget.charge(100 * primes.size());
      for (const Integer& prime : primes) {
        const auto [to, past] = std::ranges::equal_range(divisors, divisors[from] * prime);
        if (to != past)
          edges.push_back({.from = from, .to = static_cast<Vertex>(to - divisors.begin())});
      }
    }
  }
};

bool is_barred(const Integer& divisor, Key key) {
  return std::ranges::any_of(key.subspan(1),
                             [&](const Integer& named) { return divisor % named == 0; });
}

std::vector<bool> divisors_left(const DivisorOrder& order, Key key) {
  std::vector<bool> alive;
  Budget::current().charge(10 * key.size() * order.divisors.size());
  for (const Integer& divisor : order.divisors) alive.push_back(!is_barred(divisor, key));
  return alive;
}

std::vector<Integer> after_naming(Key key, const Integer& divisor) {
  std::vector<Integer> after{key[0], divisor};
  std::ranges::copy_if(key.subspan(1), std::back_inserter(after),
                       [&](const Integer& named) { return named % divisor != 0; });
  std::sort(after.begin() + 1, after.end());
  return after;
}

void require_divisor(const Integer& divisor, const Integer& n) {
  if (divisor < 2 || n % divisor != 0)
    throw Error(tr("{} is not a divisor of {} above 1", divisor, n));
}

class DivisorsSolver final : public PrunedSolver {
 public:
  using PrunedSolver::PrunedSolver;

  Message method(Key key) override {
    return wins(key) ? tr("strategy stealing, and search for the rest") : PrunedSolver::method(key);
  }

  void explain(Key key, Steps& steps) override {
    if (!wins(key)) return PrunedSolver::explain(key, steps);
    steps.push_back({why_a_greatest_element_wins()});
  }

  std::optional<bool> wins(Key key) override {
    return key.size() == 1 && key[0] > 1 ? std::optional(true) : std::nullopt;
  }

 private:
  struct Board {
    Board(Integer number, Workspace& workspace)
        : n(std::move(number)),
          lattice(n),
          order(lattice.divisors.size(), lattice.edges, workspace.budget()),
          graph(simple_graph(lattice.divisors.size(), lattice.edges, workspace.budget())),
          search(graph, {.deletion = Deletion::above, .order = &order}, path_nimbers(workspace),
                 workspace.budget()) {}

    Integer n;
    DivisorOrder lattice;
    Digraph order;
    Digraph graph;
    VertexSearch search;
  };

  // The last few are kept, as a sum asks about each of its parts in turn.
  Board& board_of(const Integer& n) {
    constexpr std::size_t most_kept = 8;
    for (const auto& board : boards_) {
      if (board->n == n) return *board;
    }
    if (boards_.size() == most_kept) boards_.erase(boards_.begin());
    return *boards_.emplace_back(std::make_unique<Board>(n, workspace()));
  }

  Knowledge settle(Key key, std::uint32_t target) override {
    if (target == 0 && wins(key)) return Knowledge::anything_but(0);
    Board& board = board_of(key[0]);
    return board.search.settle(divisors_left(board.lattice, key), target);
  }

  std::optional<Knowledge> settle_misere(Key key, std::uint32_t target) override {
    Board& board = board_of(key[0]);
    return board.search.settle_misere(divisors_left(board.lattice, key), target);
  }

  std::vector<std::unique_ptr<Board>> boards_;
};

class Divisors final : public SolvedGame, public NamedPlaces, public Drawable, private Notation {
 public:
  Divisors() : SolvedGame("divisors", KeyShape::board, {.least = 1, .most = SIZE_MAX}) {}

  void options(Key key, OptionSink& sink) const override {
    for (const Integer& divisor : DivisorOrder(key[0]).divisors) {
      if (!is_barred(divisor, key) && !sink.add_part(*this, after_naming(key, divisor))) return;
    }
  }

  void validate(Key key) const override {
    if (key[0] < 1)
      throw Error(tr("the number whose divisors are named is at least 1, not {}", key[0]));
    for (const Integer& named : key.subspan(1)) require_divisor(named, key[0]);
  }

  [[nodiscard]] const Notation* notation() const override { return this; }

  void draw(Key key, Canvas& canvas) const override {
    constexpr std::uint64_t largest_drawn = 1'000'000'000'000;
    if (key[0] > largest_drawn) throw LimitReached(Limit::size, tr("there is no picture"));
    const DivisorOrder lattice(key[0]);
    const std::vector<Integer>& divisors = lattice.divisors;
    const Digraph order(divisors.size(), lattice.edges, Budget::current());
    const std::vector<bool> alive = divisors_left(lattice, key);
    draw_order(order, alive, [&](Vertex element) { return divisors[element].to_string(); }, canvas);
    for (Vertex element = 0; element < alive.size(); ++element) {
      if (!alive[element]) continue;
      const std::vector<Vertex> taken = reachable(order, element, alive);
      canvas.move({element}, {taken.begin(), taken.end()},
                  {this, after_naming(key, divisors[element])});
    }
    canvas.hint(tr("Choose a divisor, to take it and its multiples."));
  }

  [[nodiscard]] std::optional<std::vector<Integer>> after_choosing(
      Key from, std::span<const std::string> names) const override {
    if (names.size() > 1 || !is_digit(names[0][0])) return std::nullopt;
    const Integer divisor = Integer::parse(names[0]);
    require_divisor(divisor, from[0]);
    if (is_barred(divisor, from))
      throw Error(tr("{} is a multiple of a divisor that was named", divisor));
    return after_naming(from, divisor);
  }

 private:
  static constexpr std::string_view keyword = "named:";

  [[nodiscard]] std::string spell(Key key) const override {
    return concat(key[0].to_string(), key.size() > 1 ? concat(' ', keyword) : "", [&] {
      std::string list;
      for (const Integer& named : key.subspan(1))
        list += (list.empty() ? "" : ",") + named.to_string();
      return list;
    }());
  }

  [[nodiscard]] std::optional<std::vector<Integer>> read(std::string_view text) const override {
    const std::string plain = lower_case(fold_width(text));
    const std::size_t at = std::min(plain.find(keyword), plain.size());
    const std::vector<std::string_view> numbers =
        tokens_of(std::string_view(plain).substr(0, at), " \t\n");
    if (numbers.size() != 1)
      throw Error(
          tr("divisors takes one number, as in 'divisors 360' or 'divisors 360 named:4,9'; join "
             "several with '+'"));
    std::vector<Integer> key{Integer::parse(numbers[0])};
    for (const std::string_view item :
         tokens_of(std::string_view(plain).substr(std::min(at + keyword.size(), plain.size())),
                   ", \t\n")) {
      const Integer named = Integer::parse(item);
      require_divisor(named, key[0]);
      if (!is_barred(named, key)) key = after_naming(key, named);
    }
    return key;
  }

  static PositionFamily openings(const Game& game) {
    return {.name = game.name(),
            .member = [self = game.shared_from_this()](Key n) { return Term(self, {n[0]}); },
            .first = 1};
  }

  [[nodiscard]] GameTraits stated_traits() const override {
    return {.places = this, .drawing = this, .openings = openings};
  }
  std::unique_ptr<Solver> solver(Workspace& workspace) const override {
    return make_solver<DivisorsSolver>(*this, workspace);
  }
};

}  // namespace

extern constexpr GameEntry divisors_entry{
    .info = {.name = "divisors",
             .aliases = "divisor 约数 因数",
             .usage = "divisors N [named:DIVISOR,...]",
             .rules = translatable(
                 "Name a divisor of N above 1 that is no multiple of one named before."),
             .theorem = translatable(
                 "The first player wins for every N above 1, by strategy stealing (Gale)."),
             .limits = translatable("The outcome at any size. Search takes an N with up to 256 "
                                    "divisors, and solves about 100 in a minute."),
             .example = "divisors 360"},
    .make = [](GameRequest& /*request*/) -> std::shared_ptr<const Game> {
      return std::make_shared<Divisors>();
    },
    .starts = "divisors 60; divisors 72"};

}  // namespace grundy
