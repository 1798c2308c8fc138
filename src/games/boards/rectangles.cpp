#include "games/boards/rectangles.hpp"

#include "solve/workspace.hpp"

namespace grundy {
namespace {

class RectangleSolver final : public Solver, public MisereValues {
 public:
  RectangleSolver(const Game& game, Workspace& workspace, const Game& board, FullBoard full_board)
      : Solver(game, workspace), board_(workspace.solver(board)), full_board_(full_board) {
    offer({.prunes = board_.offers().prunes});
  }

  Message method(Key key) override { return board_.method(full(key)); }
  void explain(Key key, Steps& steps) override { board_.explain(full(key), steps); }
  Integer nimber(Key key) override { return board_.nimber(full(key)); }
  std::optional<bool> wins(Key key) override { return board_.wins(full(key)); }
  std::optional<bool> wins_misere(Key key) override {
    MisereValues* const misere = board_.offers().misere;
    return misere != nullptr ? misere->wins_misere(full(key)) : std::nullopt;
  }
  std::optional<Integer> misere_nimber(Key key) override {
    MisereValues* const misere = board_.offers().misere;
    return misere != nullptr ? misere->misere_nimber(full(key)) : std::nullopt;
  }
  bool has_nimber(Key key, const Integer& value) override {
    return board_.has_nimber(full(key), value);
  }
  void moves_to(Key key, const Goal& goal, OptionSink& sink) override {
    board_.moves_to(full(key), goal, sink);
  }

 private:
  [[nodiscard]] std::vector<Integer> full(Key key) const { return full_board_(key[0], key[1]); }

  Solver& board_;
  FullBoard full_board_;
};

class Rectangles final : public SolvedGame, private Notation {
 public:
  Rectangles(std::shared_ptr<const Game> board, FullBoard full_board)
      : SolvedGame(board->name(), KeyShape::board, {.least = 2, .most = 2}),
        board_(std::move(board)),
        full_board_(full_board) {}

  void options(Key key, OptionSink& sink) const override {
    board_->options(full_board_(key[0], key[1]), sink);
  }
  [[nodiscard]] const Notation* notation() const override { return this; }

 private:
  [[nodiscard]] std::string spell(Key key) const override {
    return board_->notation()->spell(full_board_(key[0], key[1]));
  }
  [[nodiscard]] std::optional<std::vector<Integer>> read(std::string_view /*text*/) const override {
    return std::nullopt;
  }
  std::unique_ptr<Solver> solver(Workspace& workspace) const override {
    return make_solver<RectangleSolver>(*this, workspace, *board_, full_board_);
  }

  std::shared_ptr<const Game> board_;
  FullBoard full_board_;
};

}  // namespace

std::shared_ptr<const Game> make_rectangles(std::shared_ptr<const Game> board,
                                            FullBoard full_board) {
  return std::make_shared<Rectangles>(std::move(board), full_board);
}

}  // namespace grundy
