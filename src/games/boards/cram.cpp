// Cram: mirror strategies at any size, and otherwise search on each region of free squares.
#include <algorithm>

#include "base/text.hpp"
#include "engines/boards/region_search.hpp"
#include "games/boards/cram_board.hpp"
#include "games/path_nimbers.hpp"
#include "games/position_family.hpp"
#include "model/canvas.hpp"
#include "model/referee.hpp"
#include "solve/pruned_solver.hpp"

namespace grundy {
namespace {

// A round figure. A larger board is never listed square by square, so only the theorems serve it.
constexpr std::size_t most_squares_listed = std::size_t{1} << 16;

using Domino = std::pair<Integer, Integer>;

// The domino that a half turn of the board leaves in place, if the board has one.
std::optional<Domino> central_domino(const CramBoard& board) {
  if (board.rows() % 2 == board.columns() % 2 || board.squares() == 0) return std::nullopt;
  const Integer first = ((board.rows() - 1) / 2 * board.columns()) + ((board.columns() - 1) / 2);
  return Domino{first, board.squares() - 1 - first};
}

// The free squares whose images under a half turn are covered: all of them, or three.
std::vector<Integer> unmatched_squares(const CramBoard& board) {
  const Integer last = board.squares() - 1;
  std::vector<Integer> squares;
  for (const Integer& square : board.covered()) {
    if (board.is_free(last - square)) squares.insert(squares.begin(), last - square);
    if (squares.size() > 2) break;
  }
  return squares;
}

// Whether the second player can answer each domino with its image under a half turn.
bool is_mirrored(const CramBoard& board) {
  const Integer last = board.squares() - 1;
  if (last % 2 == 0 && board.is_free(last / 2)) return false;
  const std::optional<Domino> centre = central_domino(board);
  return !(centre && board.is_free(centre->first)) && unmatched_squares(board).empty();
}

bool side_by_side(const Domino& squares, const CramBoard& board) {
  const Integer apart = squares.second - squares.first;
  return apart == board.columns() || (apart == 1 && squares.second % board.columns() != 0);
}

// The domino that leaves such a board: the image of the opponent's, or the one at the centre.
std::optional<Domino> mirroring_domino(const CramBoard& board) {
  std::vector<Integer> squares = unmatched_squares(board);
  if (const std::optional<Domino> centre = central_domino(board); centre && squares.empty())
    squares = {centre->first, centre->second};
  if (squares.size() != 2 || !board.is_free(squares[0])) return std::nullopt;
  Domino domino{squares[0], squares[1]};
  const std::vector<Integer> after = board.with_domino(domino.first, domino.second);
  if (!side_by_side(domino, board) || !is_mirrored(CramBoard(after))) return std::nullopt;
  return domino;
}

std::optional<bool> wins_by_mirroring(const CramBoard& board) {
  if (is_mirrored(board)) return false;
  return mirroring_domino(board) ? std::optional(true) : std::nullopt;
}

std::vector<Integer> open_board(const Integer& rows, const Integer& columns) {
  return {rows, columns};
}

bool is_strip(const CramBoard& board) { return board.rows() == 1 || board.columns() == 1; }

class CramSolver final : public PrunedSolver, public SearchAids {
 public:
  CramSolver(const Game& game, Workspace& workspace)
      : PrunedSolver(game, workspace), path_nimber_(path_nimbers(workspace)) {}

  Message method(Key key) override {
    const std::optional<bool> won = wins(key);
    if (is_strip(CramBoard(key))) return tr("a strip is Dawson's Kayles");
    if (!won) return PrunedSolver::method(key);
    return *won ? tr("mirror strategy, and search for the rest") : tr("mirror strategy");
  }

  void explain(Key key, Steps& steps) override {
    const std::optional<bool> won = wins(key);
    if (!won) return PrunedSolver::explain(key, steps);
    if (!unmatched_squares(CramBoard(key)).empty()) {
      steps.push_back(
          {tr("One domino gives a board that a half turn leaves as it is. After it, answer each "
              "domino with its image under the turn.")});
      return;
    }
    steps.push_back(
        {*won ? tr("A half turn leaves the board as it is. The first player covers the two squares "
                   "at the centre, and then answers each domino with its image under the turn, and "
                   "so always has a move.")
              : tr("A half turn leaves the board as it is. The second player answers each domino "
                   "with its image under the turn, and so always has a move.")});
  }

  std::optional<bool> wins(Key key) override { return wins_by_mirroring(CramBoard(key)); }

  // Each region becomes a board of its own, in one standard orientation.
  bool split(Key key, OptionSink& sink) const override {
    const CramBoard board(key);
    if (board.squares() > most_squares_listed) return false;
    sink.charge(work_per_square * board.squares().clamped());
    std::vector<std::vector<Integer>> keys;
    for (const Region& region : regions_of(board.free_squares(), board.columns().clamped())) {
      std::vector<Integer>& piece =
          keys.emplace_back(std::vector<Integer>{region.rows, region.columns});
      auto next = region.squares.begin();
      for (std::uint32_t square = 0; square < region.rows * region.columns; ++square) {
        if (next != region.squares.end() && (next->row * region.columns) + next->column == square) {
          ++next;
        } else {
          piece.emplace_back(square);
        }
      }
    }
    std::vector<Part> parts;
    parts.reserve(keys.size());
    for (const std::vector<Integer>& piece : keys) parts.push_back({.game = &game(), .key = piece});
    sink.add(parts);
    return true;
  }

  [[nodiscard]] Integer breadth(Key key) const override {
    const CramBoard board(key);
    return std::max(Integer(0), (board.squares() / 2) - board.covered().size());
  }

 private:
  static constexpr std::uint64_t work_per_square = 400;

  Knowledge settle(Key key, std::uint32_t target) override {
    const CramBoard board(key);
    const std::optional<bool> won = wins_by_mirroring(board);
    if (won == false) return Knowledge::exactly(0);
    if (won && target == 0) return Knowledge::anything_but(0);
    if (is_strip(board)) return Knowledge::exactly(strip_nimber(board));
    if (board.squares() > most_squares_listed)
      throw LimitReached(Limit::size, tr("searching a board this large is out of reach"));
    budget().charge(work_per_square * board.squares().clamped());
    return settle_sum(
        regions_of(board.free_squares(), board.columns().clamped()), target,
        [&](const Region& region, std::uint32_t wanted) {
          return region_search(workspace()).settle(region, Deletion::edge_ends, wanted);
        });
  }

  // The general search knows a piece wherever it lies, which matters more where there are many.
  std::optional<Knowledge> settle_misere(Key key, std::uint32_t target) override {
    const CramBoard board(key);
    if (board.squares() > most_squares_listed) return std::nullopt;
    budget().charge(work_per_square * board.squares().clamped());
    const std::optional<Region> whole =
        joint_region(board.free_squares(), board.columns().clamped());
    return whole ? region_search(workspace()).settle_misere(*whole, Deletion::edge_ends, target)
                 : std::nullopt;
  }

  // The dominoes of a run of n squares overlap as a path of n - 1 vertices.
  std::uint32_t strip_nimber(const CramBoard& board) {
    std::uint32_t sum = 0;
    Integer start;
    const auto end_run = [&](const Integer& end) {
      if (end > start) sum ^= path_nimber_(end - start - 1);
      start = end + 1;
    };
    std::ranges::for_each(board.covered(), end_run);
    end_run(board.squares());
    return sum;
  }

  VertexSearch::PathNimber path_nimber_;
};

class Cram final : public SolvedGame, public Referee, public NamedPlaces, public Drawable {
 public:
  Cram() : SolvedGame("cram", KeyShape::board, {.least = 2, .most = SIZE_MAX}) {}

  void options(Key key, OptionSink& sink) const override {
    const CramBoard board(key);
    for_each_domino(board, [&](const Integer& first, const Integer& second) {
      return sink.add_part(*this, board.with_domino(first, second));
    });
  }

  void validate(Key key) const override {
    Game::validate(key);
    const CramBoard board(key);
    const Key covered = board.covered();
    if (std::ranges::adjacent_find(covered, std::greater_equal<>()) != covered.end())
      throw Error(tr("the covered squares of a board are listed in rising order, once each"));
    if (!covered.empty() && covered.back() >= board.squares()) {
      throw Error(tr("a board of {} squares, numbered from 0, has no square {}", board.squares(),
                     covered.back()));
    }
  }

  [[nodiscard]] const Notation* notation() const override { return &notation_; }

  void draw(Key numbers, Canvas& canvas) const override {
    const CramBoard board(numbers);
    Canvas::expect(board.squares());
    const std::vector<bool> free = board.free_squares();
    const std::size_t columns = board.columns().clamped();
    for (std::size_t square = 0; square < free.size(); ++square)
      canvas.add(free[square] ? Shape::cell : Shape::covered, square % columns, square / columns);
    for_each_domino(board, [&](const Integer& first, const Integer& second) {
      const std::vector<std::size_t> both{static_cast<std::size_t>(first.clamped()),
                                          static_cast<std::size_t>(second.clamped())};
      canvas.move(both, both, {this, board.with_domino(first, second)});
      return true;
    });
    canvas.hint(tr("Choose two free squares that are side by side."));
  }

  void judge(Key from, Key left, OptionSink& sink) const override {
    const CramBoard before(from);
    const CramBoard after(left);
    if (before.rows() != after.rows() || before.columns() != after.columns())
      throw Error(tr("the board stays {}x{}", before.rows(), before.columns()));
    std::vector<Integer> fresh;
    std::ranges::set_difference(after.covered(), before.covered(), std::back_inserter(fresh));
    if (before.covered().size() + fresh.size() != after.covered().size())
      throw Error(tr("a covered square stays covered"));
    if (fresh.size() != 2) throw Error(tr("a domino covers 2 squares, not {}", fresh.size()));
    if (!side_by_side({fresh[0], fresh[1]}, before))
      throw Error(tr("the two squares of a domino must be side by side"));
    sink.add_part(*this, left);
  }

  [[nodiscard]] std::optional<std::vector<Integer>> after_choosing(
      Key from, std::span<const std::string> names) const override {
    const std::optional<std::vector<NamedSquare>> squares = read_squares(names);
    if (!squares) return std::nullopt;
    if (squares->size() != 2) throw Error(tr("a domino is named by two squares, as in 'a1 b1'"));
    const CramBoard board(from);
    std::vector<Integer> chosen;
    for (const auto& [column, row] : *squares) {
      const std::string name = quote(concat(column_name(column.clamped()), row + 1));
      if (row < 0 || row >= board.rows() || column >= board.columns())
        throw Error(tr("the board has no square {}", name));
      if (!board.is_free(chosen.emplace_back((row * board.columns()) + column)))
        throw Error(tr("square {} is already covered", name));
    }
    if (chosen[0] == chosen[1]) throw Error(tr("a domino covers two different squares"));
    std::ranges::sort(chosen);
    return board.with_domino(chosen[0], chosen[1]);
  }

 private:
  // A mirror strategy comes first, so that it is listed however large the board is.
  template <class Visit>
  static void for_each_domino(const CramBoard& board, Visit visit) {
    const std::optional<Domino> mirror = mirroring_domino(board);
    const auto offer = [&](const Domino& domino) {
      return !board.is_free(domino.first) || !board.is_free(domino.second) ||
             visit(domino.first, domino.second);
    };
    if (mirror && !offer(*mirror)) return;
    const Integer count = board.squares();
    for (Integer square; square < count; ++square) {
      const Domino across{square, square + 1};
      const Domino down{square, square + board.columns()};
      if (across.second % board.columns() != 0 && across != mirror && !offer(across)) return;
      if (down.second < count && down != mirror && !offer(down)) return;
    }
  }

  [[nodiscard]] GameTraits stated_traits() const override {
    return {.referee = this, .places = this, .drawing = this, .openings = rectangles<open_board>};
  }
  std::unique_ptr<Solver> solver(Workspace& workspace) const override {
    return make_solver<CramSolver>(*this, workspace);
  }

  CramNotation notation_;
};

}  // namespace

extern constexpr GameEntry cram_entry{
    .info = {.name = "cram",
             .aliases = "多米诺 骨牌",
             .usage = "cram ROWSxCOLUMNS | ..x/.../...",
             .rules = translatable(
                 "Cover two free squares that are side by side, across or down. A shape is "
                 "written row by row, with x for a covered square."),
             .theorem = translatable(
                 "By mirroring, an even-by-even board is lost and an even-by-odd one is won. "
                 "A strip is Dawson's Kayles."),
             .limits = translatable(
                 "The theorems hold at any size. Search takes any region of 128 squares, and "
                 "solves open boards of about 42 in a minute, in either convention."),
             .example = "cram 3x5"},
    .make = [](GameRequest& /*request*/) -> std::shared_ptr<const Game> {
      return std::make_shared<Cram>();
    },
    .samples = "cram",
    .starts = "cram 3x4; cram 1x11; cram x..x./...../.x..x"};

}  // namespace grundy
